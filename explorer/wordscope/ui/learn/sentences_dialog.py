"""Where a student types sentences, and hears at once whether they will do."""

from functools import partial

from PySide6.QtWidgets import QDialog, QPlainTextEdit, QWidget

from wordscope.core.wording import counted
from wordscope.learn.lesson.lesson import Lesson
from wordscope.learn.lesson.text import MOST_WORDS, TOY_TEXT, LessonText, read_lesson_text
from wordscope.ui.learn.classroom import Classroom
from wordscope.ui.runtime.query import Query
from wordscope.ui.widgets.buttons import button
from wordscope.ui.widgets.containers import STRETCH, column, row
from wordscope.ui.widgets.style import set_role
from wordscope.ui.widgets.text import Text

SENTENCES_KEY = "learn/sentences"


class SentencesDialog(QDialog):
    def __init__(self, classroom: Classroom, parent: QWidget) -> None:
        super().__init__(parent)
        self._classroom = classroom
        self._checking = Query[object](classroom.session.jobs, self)
        self._text: LessonText | None = None
        self.editor = QPlainTextEdit(tabChangesFocus=True)
        self.editor.setAccessibleName("Sentences")
        self.verdict = Text(role="label", wrap=True)
        self.verdict.setMinimumHeight(34)
        self.use = button("Use these sentences", self._use, "primary")
        self.toy = button("Back to the toy sentences", lambda: self.editor.setPlainText(TOY_TEXT), "link")
        advice = (
            f"One sentence on each line, with up to {MOST_WORDS} different words. Words meet when they "
            "share neighbours."
        )
        buttons = row(self.toy, STRETCH, button("Cancel", self.reject), self.use)
        self.setLayout(column(Text(advice, wrap=True), self.editor, self.verdict, buttons, margins=16))
        self.setWindowTitle("Your sentences")
        self.resize(520, 460)
        self.editor.textChanged.connect(self._read)
        self.editor.setPlainText(classroom.lesson.text.typed)

    def _read(self) -> None:
        self.use.setEnabled(False)
        work = partial(read_lesson_text, self.editor.toPlainText())
        self._checking.run(work, finished=self._approve, failed=self._refuse)

    def _approve(self, text: LessonText) -> None:
        self._text = text
        self.use.setEnabled(True)
        set_role(self.verdict, "label")
        self.verdict.setText(
            f"{counted(len(text.sentences), 'sentence')}, with {len(text.words)} different words."
        )

    def _refuse(self, message: str) -> None:
        set_role(self.verdict, "danger")
        self.verdict.setText(message)

    def _use(self) -> None:
        before, text = self._classroom.lesson, self._text
        if text and self._classroom.begin(Lesson(text, before.settings, trained=before.trained)):
            self._classroom.session.preferences.setValue(SENTENCES_KEY, text.typed)
            self.accept()
