"""Asks for documents to open, and finds those of a reopened model, whose file holds no text."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from wordscope.core.tasks import Task
from wordscope.corpus.corpus import Corpus
from wordscope.projects.open_items import OpenCorpus, OpenModel
from wordscope.training.model import Model, Run
from wordscope.ui.runtime.session import Session
from wordscope.ui.widgets.dialogs import ask_folder, ask_open_paths, confirm

_TABLES = "Tables (*.csv *.tsv *.txt *.xlsx *.xlsm *.xls *.ods *.json *.jsonl *.parquet);;All files (*)"


def choose_documents(session: Session, parent: QWidget | None) -> None:
    if paths := ask_open_paths(parent, "Open documents"):
        session.paths_requested.emit(paths)


def choose_folder(session: Session, parent: QWidget | None) -> None:
    if folder := ask_folder(parent, "Open a folder of documents"):
        session.paths_requested.emit((folder,))


def choose_metadata(parent: QWidget) -> str | None:
    paths = ask_open_paths(parent, "Attach a table with a row for each document", _TABLES)
    return str(paths[0]) if paths else None


def with_documents(session: Session, opened: OpenModel, parent: QWidget, then: Callable[[], object]) -> None:
    """Call `then` once they are found: open, where they were, cached, or where the user says."""
    run = opened.model.run
    if opened.corpus is not None or run is None:
        then()
        return

    def found(corpus: Corpus | None) -> None:
        session.loading.set(None)
        if corpus is None:
            ask()
            return
        open_text = OpenCorpus.of(corpus)
        session.attach_corpus(opened, open_text)
        if session.corpus is None:
            session.set_corpus(open_text)
        then()

    def failed(message: str) -> None:
        session.loading.set(None)
        session.notify(message, problem=True, button=("Choose again…", ask))

    def ask() -> None:
        if paths := _ask_where(parent, opened.model, run):
            work = partial(_reload, paths, opened.model, run)
            job = session.jobs.start(work, finished=found, failed=failed, progress=session.loading.set)
            session.loading_cancel_requested.connect(
                lambda: job.cancel(), Qt.ConnectionType.SingleShotConnection
            )

    if session.corpus is not None and session.corpus.corpus.fingerprint == run.corpus_fingerprint:
        found(session.corpus.corpus)
    else:
        session.jobs.start(partial(find_text_of, opened.model), finished=found, owner=parent)


def keep_texts_current(session: Session, window: QWidget) -> None:
    """When documents change or are given a table, the models trained on them get their new metadata."""

    def found(opened: OpenModel, corpus: Corpus | None) -> None:
        if corpus is not None and opened.corpus is not None:
            recipe = replace(opened.corpus.recipe, metadata=corpus.recipe.metadata)
            session.attach_corpus(opened, replace(opened.corpus, corpus=corpus, recipe=recipe))

    def look() -> None:
        for opened in session.models:
            if not (session.corpus and opened.corpus):
                continue
            new, old = session.corpus.corpus, opened.corpus.corpus
            if _is_described_anew(new, old):
                found(opened, new)
            elif _is_read_anew(new, old):
                work = partial(find_text_of, opened.model)
                session.jobs.start(work, finished=partial(found, opened), owner=window)

    session.corpus_changed.connect(look)


def find_text_of(model: Model) -> Task[Corpus | None]:
    from wordscope.corpus.model_text import find_text

    return (yield from find_text(model.vocabulary, model.run.corpus_fingerprint)) if model.run else None


def _is_described_anew(new: Corpus, old: Corpus) -> bool:
    """Whether it is the same text with another table, or with its table corrected."""
    table, recipe = new.recipe.metadata, new.vocabulary.recipe
    if not (table and recipe and new.fingerprint == old.fingerprint):
        return False
    before = old.vocabulary.recipe
    return (
        before is not None and recipe == replace(before, metadata=recipe.metadata) and _is_read_anew(new, old)
    )


def _is_read_anew(new: Corpus, old: Corpus) -> bool:
    if not (new.origin and old.origin) or new.origin.tokenised.entry.key == old.origin.tokenised.entry.key:
        return False
    return not set(new.origin.tokenised.files).isdisjoint(old.origin.tokenised.files)


def _ask_where(parent: QWidget, model: Model, run: Run) -> tuple[Path, ...]:
    names = ", ".join(source.name for source in run.sources[:3]) + (", …" if len(run.sources) > 3 else "")
    title, files = "Where are the documents?", "Choose files…"
    text = f"A saved model holds no text. {model.name} needs the documents that it was trained on"
    text += f": {names}" if names else "."
    answer = confirm(parent, title, text, files, "Choose a folder…")
    if answer == files:
        return ask_open_paths(parent, title)
    folder = ask_folder(parent, title) if answer else None
    return (folder,) if folder else ()


def _reload(paths: tuple[Path, ...], model: Model, run: Run) -> Task[Corpus]:
    from wordscope.corpus.model_text import reload_corpus

    return reload_corpus(paths, model.vocabulary, run.corpus_fingerprint, run.sources)
