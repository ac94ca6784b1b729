"""The commands that remove Wordscope's copies of a text."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from wordscope.core.wording import counted
from wordscope.corpus.forgetting import clear_cached_text, overlaps
from wordscope.projects.forgetting import forget_text
from wordscope.ui.runtime.actions import Action
from wordscope.ui.runtime.session import Session
from wordscope.ui.widgets.dialogs import confirm

FORGET, CLEAR = "text.forget", "text.clear_cache"
_FORGET, _CLEAR = "Forget this text", "Clear all cached text"
_UNTOUCHED = "Your own documents, models and project files stay as they are. Pasted text is deleted for good."


def add_forget_commands(session: Session, window: QWidget) -> None:
    def is_idle() -> bool:
        """A run or a load under way would go on using its text."""
        return session.loading.value is None and not any(opened.training for opened in session.models)

    def can_forget() -> bool:
        return is_idle() and bool(_text_on_show(session)[1])

    session.actions.add(
        Action(
            FORGET, _FORGET, partial(_forget, session, window), "File > Privacy", enabled=can_forget, group=7
        ),
        Action(CLEAR, _CLEAR, partial(_clear, session, window), "File > Privacy", enabled=is_idle, group=7),
    )


def _text_on_show(session: Session) -> tuple[str, tuple[str, ...]]:
    """The name and paths of the open corpus, or else of the current model's."""
    if open_text := session.corpus or (session.current and session.current.corpus):
        return f"“{open_text.corpus.name}”", open_text.corpus.vocabulary.provenance.paths
    model = session.model
    return (f"the text of “{model.name}”", model.vocabulary.provenance.paths) if model else ("", ())


def _forget(session: Session, window: QWidget) -> None:
    name, paths = _text_on_show(session)
    is_unwanted = overlaps(paths)
    results = len(session.project.results_from(is_unwanted))
    kept = f" It also removes {counted(results, 'kept result')} of this text." if results else ""
    question = (
        f"Forget {name}?\n\nWordscope closes the text and removes its own copy, with the names of "
        f"its files and your list of dropped words.{kept} {_UNTOUCHED}"
    )
    if confirm(window, _FORGET, question, "Forget"):
        session.close_texts(is_unwanted, forget=True)
        _run(session, partial(forget_text, paths))


def _clear(session: Session, window: QWidget) -> None:
    question = (
        f"{_CLEAR}?\n\nWordscope closes any open text, and removes its copy of every text "
        f"that it has read. {_UNTOUCHED}"
    )
    if confirm(window, _CLEAR, question, "Clear"):
        session.close_texts(lambda _: True)
        _run(session, clear_cached_text)


def _run(session: Session, work: Callable[[], str]) -> None:
    session.jobs.start(work, finished=session.notify, must_finish=True)
