"""Finds the text that a reopened model was trained on, since its file holds none."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from wordscope.corpus.corpus import Corpus
from wordscope.tasks import Task
from wordscope.training.model import Model, Run
from wordscope.ui.state import Entry, OpenCorpus, Session
from wordscope.ui.widgets.dialogs import ask_folder, ask_open_paths, confirm


def with_documents(session: Session, entry: Entry, parent: QWidget, then: Callable[[], object]) -> None:
    """Call `then` once they are found: open, in the cache, or wherever the user says they are."""
    run = entry.model.run
    if entry.corpus is not None or run is None:
        then()
        return

    def found(corpus: Corpus | None) -> None:
        session.loading.set(None)
        if corpus is None:
            ask()
            return
        opened = OpenCorpus(corpus, tuple(map(Path, corpus.paths)), corpus.recipe)
        session.attach_corpus(entry, opened)
        if session.corpus is None:
            session.set_corpus(opened)
        then()

    def failed(message: str) -> None:
        session.loading.set(None)
        session.notify(message, problem=True, button=("Choose again…", ask))

    def ask() -> None:
        if paths := _ask_where(parent, entry.model, run):
            work = partial(_reload, paths, entry.model, run)
            job = session.jobs.start(work, finished=found, failed=failed, progress=session.loading.set)
            session.loading_cancel_requested.connect(
                lambda: job.cancel(), Qt.ConnectionType.SingleShotConnection
            )

    if session.corpus is not None and session.corpus.corpus.fingerprint == run.corpus_fingerprint:
        found(session.corpus.corpus)
    else:
        session.jobs.start(partial(_find_cached, run), finished=found, owner=parent)


def _ask_where(parent: QWidget, model: Model, run: Run) -> tuple[Path, ...]:
    names = ", ".join(source.name for source in run.sources[:3]) + (", …" if len(run.sources) > 3 else "")
    title, files = "Where are the documents?", "Choose files…"
    text = f"A saved model holds no text. {model.name} needs the documents that it was trained on: {names}"
    answer = confirm(parent, title, text, files, "Choose a folder…")
    if answer == files:
        return ask_open_paths(parent, title)
    folder = ask_folder(parent, title) if answer else None
    return (folder,) if folder else ()


def _find_cached(run: Run) -> Corpus | None:
    from wordscope.corpus.loading import find_corpus

    return find_corpus(run.corpus_fingerprint)


def _reload(paths: tuple[Path, ...], model: Model, run: Run) -> Task[Corpus]:
    from wordscope.corpus.loading import reload_corpus

    return reload_corpus(paths, model.vocabulary, run.corpus_fingerprint, run.sources)
