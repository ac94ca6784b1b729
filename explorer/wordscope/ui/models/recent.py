"""The models last opened or saved, newest first."""

from pathlib import Path

from wordscope.ui.state import Session

_KEY = "models/recent"
_MOST = 10


def recent_files(session: Session) -> list[Path]:
    stored = session.preferences.value(_KEY, [], list)
    return (
        [Path(name) for name in stored if isinstance(name, str) and name] if isinstance(stored, list) else []
    )


def remember(session: Session, path: Path) -> None:
    paths = [path, *(each for each in recent_files(session) if each != path)]
    session.preferences.setValue(_KEY, [str(each) for each in paths[:_MOST]])


def forget_all(session: Session) -> None:
    session.preferences.remove(_KEY)
