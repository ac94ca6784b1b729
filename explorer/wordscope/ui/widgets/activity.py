"""A card at the foot of the window: progress and Cancel for each file being opened, saved or fetched."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QWidget

from wordscope.core.tasks import Progress
from wordscope.ui.runtime.actions import Step
from wordscope.ui.runtime.jobs import OnResult, Work
from wordscope.ui.runtime.query import Query
from wordscope.ui.runtime.session import Session
from wordscope.ui.widgets.containers import column
from wordscope.ui.widgets.progress import ProgressRow
from wordscope.ui.widgets.style import set_role

_WIDTH = 296
_MARGIN = 12
_ABOVE_STATUS_LINE = 40
# Work that ends sooner shows nothing, rather than a flash.
_DELAY_MS = 150


class Activity(QWidget):
    def __init__(self, session: Session, window: QWidget) -> None:
        super().__init__(window)
        self._session = session
        self._window = window
        self._rows = column(spacing=12, margins=(16, 12, 16, 12))
        self.setLayout(self._rows)
        self.setAccessibleName("Files in progress")
        set_role(self, "notice")
        self.hide()
        window.installEventFilter(self)

    @classmethod
    def of(cls, session: Session, widget: QWidget) -> "Activity":
        """The card of the main window that holds this widget."""
        while (parent := widget.parentWidget()) is not None:
            widget = parent
        return widget.findChild(cls) or cls(session, widget)

    def start(
        self,
        stage: str,
        work: Work,
        finished: OnResult,
        next_step: Step | None = None,
        *,
        progress: OnResult | None = None,
        unfinished: Callable[[], object] | None = None,
        must_finish: bool = False,
    ) -> Query[object]:
        """A failure is shown with `next_step` as its button. `unfinished` is called then, and on Cancel."""
        row = ProgressRow()
        query = Query[object](self._session.jobs, self, must_finish=must_finish)
        self._rows.addWidget(row)
        row.show_progress(Progress(stage))
        # A plain write has no steps to stop between.
        row.cancel_button.setVisible(not must_finish)

        def show(report: Progress) -> None:
            row.show_progress(report)
            row.cancel_button.show()
            if progress:
                progress(report)

        def succeed(result: object) -> None:
            self._remove(row)
            finished(result)
            query.deleteLater()

        def give_up(problem: str = "") -> None:
            self._remove(row)
            if problem:
                self._session.notify(problem, problem=True, button=next_step)
            if unfinished:
                unfinished()
            query.deleteLater()

        query.run(work, finished=succeed, failed=give_up, progress=show, stopped=give_up)
        row.cancelled.connect(query.cancel)
        QTimer.singleShot(_DELAY_MS, row, self._place)
        return query

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize and self.isVisible():
            self._place()
        return False

    def _remove(self, row: ProgressRow) -> None:
        self._rows.removeWidget(row)
        row.hide()
        row.deleteLater()
        if self.isVisible():
            self._place()

    def _place(self) -> None:
        height = self._rows.sizeHint().height()
        top = self._window.height() - _ABOVE_STATUS_LINE - height
        self.setGeometry(self._window.width() - _MARGIN - _WIDTH, top, _WIDTH, height)
        self.setVisible(self._rows.count() > 0)
        self.raise_()
