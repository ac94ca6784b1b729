"""The form that chooses documents by their metadata, and the conditions that it has made."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from wordscope.core.wording import shortened
from wordscope.corpus.conditions import Condition, parse_filter, write_filter
from wordscope.corpus.documents import Documents
from wordscope.ui.corpus.recipe_editor import RecipeEditor
from wordscope.ui.text.condition_boxes import ConditionBoxes
from wordscope.ui.widgets.buttons import button
from wordscope.ui.widgets.containers import STRETCH, clear, column, row, rule
from wordscope.ui.widgets.form_fields import narrow_box
from wordscope.ui.widgets.text import Text, set_tip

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
            said = condition.wording
            chip = button(shortened(said, _LONGEST_CHIP), partial(self._remove, condition), "chip", "close")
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
        self.column, self.boxes = narrow_box("Filter: column"), ConditionBoxes("Filter", narrow=False)
        self.column.setFixedWidth(120)
        self.boxes.setMaximumWidth(416)
        self.apply = button("Apply", self._apply, "link")
        controls = (self.column, self.boxes, 4, self.apply)
        line = row(Text("Where", "label"), *controls, STRETCH, margins=(16, 6, 12, 6))
        line.setStretch(2, 100)
        self.setLayout(column(line, rule(), spacing=0))
        self.column.currentIndexChanged.connect(self._offer_values)
        for box in (self.boxes.value, self.boxes.upper):
            if line_edit := box.lineEdit():
                line_edit.returnPressed.connect(self._apply)

    def set_documents(self, documents: Documents) -> None:
        if documents is not self._documents:
            self._documents = documents
            self.column.clear()
            self.column.addItems(documents.dividing_columns)

    def _offer_values(self) -> None:
        if self._documents and (chosen := self._documents.columns.get(self.column.currentText())):
            self.boxes.offer(chosen)

    def _apply(self) -> None:
        conditions = [
            *parse_filter(self._editor.recipe.where),
            self.boxes.condition(self.column.currentText()),
        ]
        self._editor.change(where=write_filter(dict.fromkeys(filter(None, conditions))))
        self.hide()
