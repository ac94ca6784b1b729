"""The form that chooses documents by their metadata, and the conditions that it has made."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QWidget

from wordscope.corpus.documents import Column, Documents
from wordscope.corpus.filters import OPERATORS, Condition, parse_filter, write_filter
from wordscope.ui.corpus.recipe_editor import RecipeEditor
from wordscope.ui.widgets.buttons import button
from wordscope.ui.widgets.layout import STRETCH, clear, column, row, rule
from wordscope.ui.widgets.text import Text, set_tip

_VALUES_OFFERED = 300
_LONGEST_CHIP = 32


class FilterChips(QWidget):
    """Each condition is a button that removes it."""

    def __init__(self, editor: RecipeEditor) -> None:
        super().__init__()
        self._editor = editor
        self._chips = row(spacing=6)
        self.setLayout(row(self._chips, STRETCH, margins=(16, 6, 12, 0)))
        self.hide()
        self.setMinimumWidth(1)
        self._shown = ""
        editor.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        if self._shown == self._editor.recipe.where:
            return
        self._shown = self._editor.recipe.where
        self.setVisible(bool(self._shown))
        clear(self._chips)
        for condition in parse_filter(self._shown):
            value = condition.value.replace("|", " or ") or "empty"
            said = f"{condition.column} {OPERATORS[condition.operator]} {value}"
            short = said if len(said) <= _LONGEST_CHIP else said[: _LONGEST_CHIP - 1] + "…"
            chip = button(short, partial(self._remove, condition), "chip", "close")
            chip.setLayoutDirection(Qt.LayoutDirection.RightToLeft)
            chip.setAccessibleName(f"Remove the filter: {said}")
            set_tip(chip, chip.accessibleName())
            self._chips.addWidget(chip)

    def _remove(self, condition: Condition) -> None:
        others = (each for each in parse_filter(self._shown) if each != condition)
        self._editor.change(where=write_filter(others))


class FilterForm(QWidget):
    def __init__(self, editor: RecipeEditor) -> None:
        super().__init__()
        self._editor = editor
        self._documents: Documents | None = None
        self.column, self.operator, self.value = QComboBox(), QComboBox(), QComboBox(editable=True)
        for box, name, width in (
            (self.column, "Column", 120),
            (self.operator, "Test", 104),
            (self.value, "Value", 144),
        ):
            box.setAccessibleName(f"Filter: {name}")
            box.setFixedWidth(width)
        self.value.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        # Completing as one types would turn 19 into the first year that begins so.
        self.value.setCompleter(None)  # type: ignore[arg-type]
        set_tip(self.value, "For any one of several values, put | between them.")
        for sign, wording in OPERATORS.items():
            self.operator.addItem(wording, sign)
        self.apply = button("Apply", self._apply, "link")
        controls = (self.column, self.operator, self.value, 4, self.apply)
        line = row(Text("Only where", "label"), *controls, STRETCH, margins=(16, 6, 12, 6))
        self.setLayout(column(line, rule(), spacing=0))
        self.column.currentIndexChanged.connect(self._offer_values)
        if line_edit := self.value.lineEdit():
            line_edit.returnPressed.connect(self._apply)

    def set_documents(self, documents: Documents) -> None:
        if documents is not self._documents:
            self._documents = documents
            self.column.clear()
            self.column.addItems(list(dict.fromkeys([*documents.described_by, *documents.columns])))

    def _offer_values(self) -> None:
        self.value.clear()
        if self._documents and (chosen := self._documents.columns.get(self.column.currentText())):
            self.value.addItems(values_to_offer(chosen))

    def _apply(self) -> None:
        condition = Condition(
            self.column.currentText(), self.operator.currentData(), self.value.currentText().strip()
        )
        conditions = dict.fromkeys([*parse_filter(self._editor.recipe.where), condition])
        self._editor.change(where=write_filter(conditions))
        self.hide()


def values_to_offer(metadata: Column) -> list[str]:
    return sorted(metadata.values[1:_VALUES_OFFERED], key=_numbers_in_order)


def _numbers_in_order(value: str) -> str:
    return value.zfill(20) if value.isdecimal() else value.lower()
