"""Starts the app again with the work that was open. A new text size needs that."""

import sys

from PySide6.QtCore import QProcess

from wordscope.ui.runtime.session import Session
from wordscope.ui.runtime.text_size import forget_text_size

_CONTINUE_KEY = "continue_at_launch"


def start_again(session: Session) -> None:
    """Call it once the window has closed, and so has kept any unsaved work."""
    path, unsaved = session.project.path, session.modified.value
    if unsaved:
        session.preferences.setValue(_CONTINUE_KEY, "yes")
        session.preferences.sync()
    forget_text_size()
    # An installed app is run with -I, which keeps other Pythons' packages out.
    command = [*["-I"] * sys.flags.isolated, "-m", "wordscope"]
    QProcess.startDetached(sys.executable, [*command, str(path)] if path and not unsaved else command)


def continue_after_restart(session: Session) -> None:
    def resume() -> None:
        session.earlier_work.changed.disconnect(resume)
        session.actions.run("project.continue")

    if session.preferences.contains(_CONTINUE_KEY):
        session.preferences.remove(_CONTINUE_KEY)
        if not session.actions.run("project.continue"):
            session.earlier_work.changed.connect(resume)
