"""Opens kept results again, and hands them to their workspaces."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from wordscope.analyses.result import Result
from wordscope.core.errors import WordscopeError
from wordscope.core.tasks import Task
from wordscope.projects.kept import KeptResult
from wordscope.ui.runtime.lazy_widget import build_lazy_widgets
from wordscope.ui.runtime.session import Session
from wordscope.ui.widgets.activity import Activity


def workspace_for(session: Session, window: QWidget, kept: KeptResult) -> str | None:
    """A part says which results it shows when it is built."""
    steps = build_lazy_widgets(window)
    while kept.job not in session.result_views and next(steps, True) is None:
        pass
    return session.result_views[kept.job][0] if kept.job in session.result_views else None


def with_result(
    session: Session, window: QWidget, kept: KeptResult, then: Callable[[], object], *, quietly: bool = False
) -> None:
    """Call `then` once `kept.result` is there."""

    def finished(result: Result | None) -> None:
        if result and kept in session.project.results:
            kept.result = result
            then()

    if kept.result:
        then()
    else:
        table = "Show its table", partial(session.actions.run, "results.show")
        work = partial(_reopen, kept, quietly)
        Activity.of(session, window).start(f"Opening {kept.name}", work, finished, table)


def show_result(session: Session, window: QWidget, kept: KeptResult) -> None:
    def show() -> None:
        session.project.shown[kept.job] = kept.id
        session.workspace_requested.emit(session.result_views[kept.job][0])
        _hand_over(session, kept, with_project=False)

    if workspace_for(session, window, kept):
        with_result(session, window, kept, show)
    else:
        with_result(session, window, kept, lambda: session.result_requested.emit(kept.result))


def show_last_results(session: Session, window: QWidget, *, quietly: bool) -> None:
    """Give each workspace the result that it had, without turning to it."""
    project = session.project
    for kept in project.results:
        if project.shown.get(kept.job) == kept.id and workspace_for(session, window, kept):
            with_result(
                session, window, kept, partial(_hand_over, session, kept, with_project=True), quietly=quietly
            )


def _hand_over(session: Session, kept: KeptResult, *, with_project: bool) -> None:
    # The user may have made a newer one while this was on its way.
    if session.project.shown.get(kept.job) == kept.id:
        session.result_views[kept.job][1](kept.result, with_project)


def _reopen(kept: KeptResult, quietly: bool) -> Task[Result | None]:
    try:
        return (yield from kept.reopen())
    except WordscopeError as error:
        if quietly:
            return None
        raise WordscopeError(f"“{kept.name}” cannot be opened again. {error}") from None
