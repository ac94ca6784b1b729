"""Where a teacher types the numbers of their own slides."""

from PySide6.QtWidgets import QDialog, QPlainTextEdit, QSizePolicy, QWidget

from wordscope.core.errors import WordscopeError
from wordscope.learn.lesson.lesson import Weights
from wordscope.learn.lesson.typed_weights import matrix_text, places_to_show, read_weights, typed_order
from wordscope.learn.pictures.arithmetic import WorkedStep
from wordscope.learn.pictures.tree import tree_picture
from wordscope.training.settings import HIERARCHICAL_SOFTMAX
from wordscope.ui.learn.classroom import Classroom
from wordscope.ui.learn.picture_view import PictureView
from wordscope.ui.widgets.buttons import button
from wordscope.ui.widgets.containers import STRETCH, column, row
from wordscope.ui.widgets.style import set_role
from wordscope.ui.widgets.text import Text

_ADVICE = (
    "Type or paste a row on each line, with 2 to 6 numbers. Rows that start with their words keep the order "
    "that you give them. For other words, change Your sentences first."
)


class WeightsDialog(QDialog):
    def __init__(self, classroom: Classroom, parent: QWidget) -> None:
        super().__init__(parent)
        self._classroom, lesson = classroom, classroom.lesson
        weights, outputs = lesson.weights(), WorkedStep.of(lesson).outputs
        self._words, places = lesson.words, places_to_show(weights)
        self._nodes = outputs if lesson.settings.objective == HIERARCHICAL_SOFTMAX else ()
        self._weights: Weights | None = None
        self.input = self._editor("W", matrix_text(lesson.words, weights.input, places))
        self.output = self._editor("W′", matrix_text(outputs, weights.output, places))
        self.output.setPlaceholderText("Empty means all zeros")
        self.verdict = Text(role="label", wrap=True)
        self.verdict.setMinimumHeight(34)
        self.use = button("Use these numbers", self._use, "primary")
        editors = row(
            column(Text("W, the words’ vectors", "title"), self.input),
            column(Text("W′, the output matrix", "title"), self.output),
            spacing=12,
        )
        buttons = row(STRETCH, button("Cancel", self.reject), self.use)
        layout = column(Text(_ADVICE, wrap=True), editors, self.verdict, buttons, margins=16)
        if self._nodes:
            tree = PictureView("The tree", interactive=False, framed=True)
            tree.show_picture(tree_picture(lesson, with_path=False))
            tree.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            tree.setFixedHeight(140)
            layout.insertWidget(2, tree)
        self.setLayout(layout)
        self.setWindowTitle("Your weights")
        self.resize(900, 560)
        self._read()

    def _editor(self, name: str, text: str) -> QPlainTextEdit:
        editor = QPlainTextEdit(text, tabChangesFocus=True)
        editor.setAccessibleName(name)
        editor.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        editor.setTabStopDistance(58)
        editor.textChanged.connect(self._read)
        return editor

    def _read(self) -> None:
        try:
            first, second = self.input.toPlainText(), self.output.toPlainText()
            self._words = typed_order(first, self._classroom.lesson.words)
            self._weights = read_weights(first, second, self._words, self._nodes or self._words)
            words, dimensions = self._weights.input.shape
            verdict = (
                f"{words} words × {dimensions} dimensions. Training starts again from exactly these numbers."
            )
        except WordscopeError as error:
            self._weights, verdict = None, str(error)
        self.use.setEnabled(self._weights is not None)
        set_role(self.verdict, "label" if self._weights else "danger")
        self.verdict.setText(verdict)

    def _use(self) -> None:
        if self._weights:
            self._classroom.set_weights(self._weights, self._words)
            self.accept()
