"""The Learn workspace. Its first lesson is prepared on a worker, because that loads kernels."""

from functools import partial

from PySide6.QtWidgets import QStackedWidget

from wordscope.learn.lesson.file import parse_lesson, read_lesson
from wordscope.learn.lesson.lesson import Lesson, start_lesson
from wordscope.learn.lesson.text import TOY_TEXT
from wordscope.ui.learn.classroom import TYPED_LESSON_KEY
from wordscope.ui.learn.course import Course
from wordscope.ui.learn.sentences_dialog import SENTENCES_KEY
from wordscope.ui.runtime.jobs import Work
from wordscope.ui.runtime.query import Query
from wordscope.ui.runtime.session import Session
from wordscope.ui.widgets.empty import EmptyState
from wordscope.ui.widgets.follow import follow


class LearnWorkspace(QStackedWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.course: Course | None = None
        self.waiting = EmptyState()
        self.addWidget(self.waiting)
        self._opening = Query[object](session.jobs, self)
        session.lesson_to_open.changed.connect(self._read_file)
        follow(self, self._prepare_last_lesson)

    def _prepare_last_lesson(self) -> None:
        preferences = self._session.preferences
        if typed := str(preferences.value(TYPED_LESSON_KEY, "")):
            self._prepare(partial(parse_lesson, typed.encode(), "What you typed last time"))
        else:
            self._prepare(partial(start_lesson, str(preferences.value(SENTENCES_KEY, TOY_TEXT))))

    def _prepare(self, start: Work) -> None:
        self.waiting.show_message("Preparing the lesson…", "The first time takes a few seconds.")
        self._session.jobs.start(start, finished=self._open, failed=self._explain, owner=self)

    def _open(self, lesson: Lesson) -> None:
        self.course = Course(self._session, lesson)
        self.setCurrentIndex(self.addWidget(self.course))
        self._read_file()

    def _read_file(self) -> None:
        """A file that is asked for before the course is ready waits for it."""
        session = self._session
        if self.course and (path := session.lesson_to_open.value):
            session.lesson_to_open.set(None)
            failed = partial(session.notify, problem=True)
            self._opening.run(partial(read_lesson, path), finished=self.course.open_lesson, failed=failed)

    def _explain(self, message: str) -> None:
        cure = "Use the toy sentences", partial(self._prepare, partial(start_lesson, TOY_TEXT))
        self.waiting.show_message("The lesson could not start", message, cure, problem=True)
