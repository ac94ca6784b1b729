"""The test and the value of one condition on documents."""

from PySide6.QtWidgets import QComboBox, QWidget

from wordscope.corpus.documents import Column
from wordscope.corpus.filters import OPERATORS, Condition
from wordscope.ui.widgets.form_fields import narrow_box
from wordscope.ui.widgets.layout import row
from wordscope.ui.widgets.text import set_tip

_VALUES_OFFERED = 300


class ConditionBoxes(QWidget):
    """`otherwise` names a first choice that sets no condition."""

    def __init__(self, name: str, otherwise: str = "") -> None:
        super().__init__()
        self.test, self.value = narrow_box(f"{name}: test"), narrow_box(f"{name}: value")
        for sign, wording in (({"": otherwise} if otherwise else {}) | OPERATORS).items():
            self.test.addItem(wording, sign)
        self.value.setEditable(True)
        self.value.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        # Completing as one types would turn 19 into the first year that begins so.
        self.value.setCompleter(None)  # type: ignore[arg-type]
        set_tip(self.value, "For any one of several values, put | between them.")
        self.setLayout(row(self.test, self.value))
        self.test.currentIndexChanged.connect(self._show_value)
        self._show_value()

    def condition(self, column: str) -> Condition | None:
        sign = self.test.currentData()
        return Condition(column, sign, self.value.currentText().strip()) if sign else None

    def offer(self, metadata: Column) -> list[str]:
        values = sorted(metadata.values[1:_VALUES_OFFERED], key=_numbers_in_order)
        self.value.clear()
        self.value.addItems(values)
        return values

    def choose(self, condition: Condition | None) -> None:
        self.test.setCurrentIndex(self.test.findData(condition.operator) if condition else 0)
        if condition:
            self.value.setCurrentText(condition.value)

    def _show_value(self) -> None:
        self.value.setVisible(bool(self.test.currentData()))


def _numbers_in_order(value: str) -> str:
    return value.zfill(20) if value.isdecimal() else value.lower()
