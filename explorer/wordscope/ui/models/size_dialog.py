"""Says what a large file will cost before it is read, and offers only its commonest words."""

from PySide6.QtWidgets import QDialog, QRadioButton, QSpinBox, QWidget

from wordscope.core.wording import describe_size
from wordscope.storage.model_reader import Survey
from wordscope.ui.widgets.buttons import button
from wordscope.ui.widgets.containers import STRETCH, column, row
from wordscope.ui.widgets.text import Text

_USUAL_LIMIT = 200_000


class SizeDialog(QDialog):
    def __init__(self, parent: QWidget, name: str, survey: Survey, free: int) -> None:
        super().__init__(parent)
        self._survey = survey
        self.setWindowTitle("Open a large model")
        words = f"{survey.words:,}" if survey.exact else f"About {round(survey.words, -3):,}"
        most = max(1, min(survey.words, int(0.8 * free / survey.memory(1))))

        self.everything = QRadioButton("All the words")
        self.commonest = QRadioButton("Only the commonest")
        self.count = QSpinBox(minimum=1, maximum=most, singleStep=50_000)
        self.count.setGroupSeparatorShown(True)
        self.count.setAccessibleName("Number of words to open")
        self.count.setFixedWidth(120)
        self.count.setValue(min(_USUAL_LIMIT, most, survey.words // 2))
        self.count.valueChanged.connect(self._count_changed)
        self.cost = Text(self._cost_of(self.count.value()), "number")

        fits = survey.memory() <= free
        self.everything.setEnabled(fits)
        (self.everything if survey.memory() <= free / 2 else self.commonest).setChecked(True)
        room = f"{describe_size(free)} is free" + ("." if fits else ", too little for all the words.")
        accept = button("Open", self.accept, "primary")
        accept.setDefault(True)
        self.setLayout(
            column(
                Text(name, "name"),
                Text(f"{words} words × {survey.dimensions:,} dimensions · {survey.format}", "label"),
                8,
                row(self.everything, STRETCH, Text(self._cost_of(None), "number")),
                row(self.commonest, self.count, STRETCH, self.cost),
                4,
                Text(f"{room} The rarest words are often misspellings.", "hint", wrap=True),
                8,
                row(STRETCH, button("Cancel", self.reject), accept),
                margins=24,
            )
        )
        self.setFixedWidth(480)

    @property
    def limit(self) -> int | None:
        return self.count.value() if self.commonest.isChecked() else None

    def _count_changed(self, count: int) -> None:
        self.commonest.setChecked(True)
        self.cost.setText(self._cost_of(count))

    def _cost_of(self, limit: int | None) -> str:
        return f"{describe_size(self._survey.memory(limit))} of memory"
