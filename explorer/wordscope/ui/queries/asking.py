"""Puts a panel's request to the current model, which may be training."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from wordscope.core.blas import one_blas_thread
from wordscope.core.tasks import Task, finish
from wordscope.ui.runtime.jobs import Work
from wordscope.ui.runtime.query import Query
from wordscope.ui.runtime.session import Session


def live_query(session: Session, panel: QWidget) -> Query[Any]:
    """Out of sight it lets go of its answer, which would keep a closed model or an old snapshot in memory."""
    query = Query[Any](session.jobs, panel, live=True)
    session.vectors_changed.connect(partial(_forget_if_hidden, query, panel))
    return query


def ask_current(session: Session, query: Query[Any], request: Any, work: Work | None = None) -> None:
    """A new question drops the old one. A new snapshot lets the answer under way arrive first."""
    earlier: Any = query.wanted
    if request == earlier and (query.busy or query.answer is not None):
        return
    work = work or request.run
    if any(opened.training for opened in session.models):
        work = partial(_on_one_thread, work)
    training = session.current is not None and session.current.training
    next_snapshot = training and earlier is not None and replace(earlier, model=request.model) == request
    query.ask(request, "Searching…", work=work, interrupt=not next_snapshot)


def _forget_if_hidden(query: Query[Any], panel: QWidget) -> None:
    if not panel.isVisible():
        query.clear()


def _on_one_thread(work: Any) -> object:
    task: Task[object] = work()
    with one_blas_thread():
        return finish(task)
