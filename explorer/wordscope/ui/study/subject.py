"""The model and the text that are studied, and the next step where either is missing."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from wordscope.analyses.result import Result
from wordscope.corpus.corpus import Corpus
from wordscope.corpus.examples import STATE_OF_THE_UNION
from wordscope.projects.open_items import OpenCorpus, OpenModel, same_vectors
from wordscope.training.model import Model
from wordscope.ui.runtime.actions import Step
from wordscope.ui.runtime.query import Query
from wordscope.ui.runtime.session import Session
from wordscope.ui.text.documents import choose_documents, choose_metadata, find_text_of, with_documents
from wordscope.ui.widgets.follow import follow


class Subject(QObject):
    """The text is the current model's own, or else the open one. A model that is training does not count."""

    changed = Signal()

    def __init__(self, session: Session, workspace: QWidget) -> None:
        super().__init__(workspace)
        self._session, self._workspace = session, workspace
        self._finding = Query[object](session.jobs, self)
        self._sought: str | None = None
        self._prefers_open = False
        self._known: tuple[object, ...] = ()
        signals = session.current_changed, session.models_changed, session.corpus_changed
        for signal in (*signals, session.vectors_changed, session.loading.changed):
            signal.connect(self._check)
        follow(workspace, self._find_own_text, *signals)

    @property
    def model(self) -> Model | None:
        opened = self._session.current
        return opened.model if opened and not opened.training else None

    @property
    def texts(self) -> list[Corpus]:
        """The model's own and the open one, where they differ."""
        opened = self._session.current
        found = [each.corpus for each in (opened and opened.corpus, self._session.corpus) if each]
        return found[:1] if found and found[0].fingerprint == found[-1].fingerprint else found

    @property
    def corpus(self) -> Corpus | None:
        return texts[-self._prefers_open] if (texts := self.texts) else None

    @property
    def prefers_open(self) -> bool:
        return self._prefers_open

    @property
    def is_example(self) -> bool:
        return self.corpus is not None and tuple(self.corpus.paths) == (STATE_OF_THE_UNION.path,)

    def prefer_open(self, prefers: bool) -> None:
        self._prefers_open = prefers
        self._check()

    def attach_metadata(self) -> None:
        """The text is opened anew with the table, and its models then take that up."""
        if (corpus := self.corpus) and (table := choose_metadata(self._workspace)):
            recipe = replace(corpus.recipe, metadata=table)
            self._session.corpus_requested.emit(tuple(map(Path, corpus.paths)), recipe)

    def holds(self, result: Result) -> bool:
        """Whether a result is of this model and this text."""
        model, corpus = self.model, self.corpus
        same_text = all(corpus and each.fingerprint == corpus.fingerprint for each in result.corpora)
        return model is not None and same_text and same_vectors(model, result.models[0])

    def turn_to(self, result: Result) -> bool:
        """Make current the model and text of a kept result, and say whether both are open."""
        model, session = result.models[0], self._session
        opened = session.project.find_model(model)
        if opened is None:
            return False
        session.set_current(opened)
        prints = [each.fingerprint for each in self.texts]
        for corpus in result.corpora:
            if not prints and model.run and model.run.corpus_fingerprint == corpus.fingerprint:
                session.attach_corpus(opened, OpenCorpus.of(corpus))
            elif corpus.fingerprint not in prints:
                return False
            else:
                self.prefer_open(prints.index(corpus.fingerprint) > 0)
        return True

    def why_not_ready(self, needs_text: bool = True) -> tuple[Any, ...] | None:
        """What to tell the user instead of a study: a title, a sentence and the next steps."""
        session, opened = self._session, self._session.current
        own: Step = "Open documents…", partial(choose_documents, session, self._workspace)
        example: Step = (
            "Try the State of the Union",
            partial(session.example_requested.emit, "state-of-the-union"),
        )
        english: Step = "Use General English", partial(session.example_requested.emit, "general-english")
        if session.loading.value and (opened is None or self.corpus is None):
            return "Opening the documents…", "", ("Cancel", session.loading_cancel_requested.emit)
        if opened is None and session.corpus is None:
            detail = "It follows a word through periods or groups, measures scales, and ranks documents."
            return "A study needs a text and a model", detail, example, own
        if opened is None:
            detail = "Train one on this text, or read the text with the vectors of a ready-made model."
            return "A study needs a model", detail, ("Train", session.training_requested.emit), english
        if opened.training:
            watch = "Watch it train", partial(session.workspace_requested.emit, "explore")
            return "The model is training", "The study begins as soon as it ends.", watch
        if not needs_text or self.corpus is not None:
            return None
        if self._finding.busy:
            return "Looking for the model’s text…", ""
        detail = "A model holds no sentences. Open any documents, and their words are read with its vectors."
        if opened.model.run and opened.note != "example":
            find = (
                "Find its documents…",
                partial(with_documents, session, opened, self._workspace, self._check),
            )
            return "This study needs a text", detail, find, own
        return "This study needs a text", detail, own, example

    def _check(self) -> None:
        session, model = self._session, self.model
        waiting = session.current is None, session.loading.value is None, self._finding.busy
        known = model and id(model.embedding), *map(id, (self.corpus, *self.texts)), *waiting
        if known != self._known:
            self._known = known
            self.changed.emit()

    def _find_own_text(self) -> None:
        opened = self._session.current
        if (
            opened
            and opened.id != self._sought
            and opened.model.run
            and not (opened.corpus or opened.text_forgotten)
        ):
            self._sought = opened.id
            found = partial(self._found, opened)
            self._finding.run(
                partial(find_text_of, opened.model), finished=found, failed=lambda _: found(None)
            )
        self._check()

    def _found(self, opened: OpenModel, corpus: Corpus | None) -> None:
        if corpus is not None and opened.corpus is None:
            self._session.attach_corpus(opened, OpenCorpus.of(corpus))
        self._check()
