"""Lets any widget write a file without holding up the window."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject

from wordscope.ui.state import Session


def save_in_background(widget: QObject, path: Path, write: Callable[[], object]) -> None:
    """The session of the widget's window runs `write`, and tells the user how it went."""
    holder: QObject | None = widget
    while holder is not None and not isinstance(getattr(holder, "session", None), Session):
        holder = holder.parent()
    session: Session | None = getattr(holder, "session", None)
    if session is None:
        write()
    else:
        session.jobs.start(write, finished=lambda _: session.notify(f"Saved {path}"))
