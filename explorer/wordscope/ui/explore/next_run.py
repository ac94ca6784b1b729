"""What the Train button would start: on which text, with which settings and seed."""

import secrets
from dataclasses import replace
from functools import cache, partial
from typing import Any
from weakref import WeakKeyDictionary

from PySide6.QtCore import QObject, Signal

from wordscope.core.options import chosen_options, options_of
from wordscope.core.tasks import finish
from wordscope.corpus.corpus import Corpus
from wordscope.projects.open_items import OpenCorpus, OpenModel
from wordscope.training.defaults import METHOD, head_start_settings, settings_for
from wordscope.training.head_start import GENERAL_ENGLISH
from wordscope.training.model import HeadStart, Model
from wordscope.training.settings import Settings
from wordscope.training.workload import cost_notice
from wordscope.ui.runtime.session import Session

# These are not taken from an earlier run: one belongs to the computer, and the other to that run alone.
_NOT_INHERITED = ("threads", "seed")
FIXED_BY_START = ("dimensions", "subwords")
_DRAWN_SEEDS = range(2, 1_000_000)


class NextRun(QObject):
    """It follows what the user turned to last: a model that was trained here, or newly opened text."""

    changed = Signal()

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self._session = session
        # The model that it would train again.
        self.earlier: OpenModel | None = None
        # The settings that do not follow the text: the user's own, or those of the earlier model.
        self.chosen: dict[str, Any] = {}
        self._own: dict[str, Any] = {}
        # The vectors to start from, and how far their words may move.
        self.start: Model | None = None
        self.movement: float = HeadStart.movement
        # Edits that no run has used yet outlast a look at another model.
        self._edited = False
        self._trained: set[str] = set()
        self._sources = WeakKeyDictionary[HeadStart, Model]()
        self._drawn_seed = secrets.choice(_DRAWN_SEEDS)
        self._followed_corpus: OpenCorpus | None = None
        session.current_changed.connect(self._follow_model)
        session.corpus_changed.connect(self._follow_corpus)
        session.models_changed.connect(self._follow_found_text)
        self.changed.connect(self._share)
        session.keep_view("training", self._view, self._restore)

    @property
    def corpus(self) -> OpenCorpus | None:
        """None also for a reopened model whose text has yet to be found."""
        open_text = self._session.corpus
        if self.earlier is None or (open_text and _was_trained_on(self.earlier, open_text.corpus)):
            return open_text
        return self.earlier.corpus

    @property
    def settings(self) -> Settings:
        return self.settings_with(self.chosen)

    @property
    def cost_notice(self) -> str | None:
        """A warning, if the run would be very slow."""
        open_text = self.corpus
        trainable = open_text is not None and len(open_text.corpus.vocabulary) > 1
        return cost_notice(open_text.corpus, self.settings) if open_text and trainable else None

    def settings_with(self, chosen: dict[str, Any]) -> Settings:
        """Runs that share a seed agree far more than chance allows, so only the first has the usual one."""
        if (open_text := self.corpus) is None:
            return Settings(**chosen)
        settings = _as_shown(open_text.corpus, chosen, self.start)
        is_first = open_text.corpus.fingerprint not in self._trained and not any(
            _was_trained_on(opened, open_text.corpus) for opened in self._session.models
        )
        return settings if is_first or "seed" in chosen else replace(settings, seed=self._drawn_seed)

    def defaults_for(self, chosen: dict[str, Any]) -> Settings:
        """What suits a text depends on the method, and on nothing else that was chosen."""
        method = _method(chosen)
        without = {name: {each: method[each] for each in method if each != name} for name in method}
        own = {name: getattr(self.settings_with(without[name]), name) for name in method}
        return replace(self.settings_with(method), **own)

    def choose(self, chosen: dict[str, Any]) -> None:
        self.chosen = self._own = chosen
        self._edited = True
        self.changed.emit()

    def adopt(self, settings: Settings) -> None:
        """Choose those of these settings that the text would not have given, but for the number of runs."""
        self.start = None
        self.choose(self._inherited(replace(settings, runs=self.settings.runs)))

    def start_from(self, start: Model | None, movement: float = HeadStart.movement) -> None:
        self.start, self.movement = start, movement
        fixed = FIXED_BY_START if start else ()
        self.choose({name: value for name, value in self.chosen.items() if name not in fixed})

    def reset(self) -> None:
        self.start = None
        self.choose({})

    def source_of(self, head_start: HeadStart) -> Model | None:
        """The model that it came from, if that is still at hand."""
        if head_start.name == GENERAL_ENGLISH:
            return general_english()
        known = self._sources.get(head_start)
        named = (each.model for each in self._session.models if each.model.name == head_start.name)
        return known or next(named, None)

    def note_source(self, model: Model, source: Model | None) -> None:
        if model.head_start and source:
            self._sources[model.head_start] = source

    def turn_to_open_text(self) -> None:
        self._follow(None)

    def take(self) -> Settings:
        """The settings, for a run that now begins."""
        settings = self.settings
        if open_text := self.corpus:
            self._trained.add(open_text.corpus.fingerprint)
        self._edited, self._drawn_seed = False, secrets.choice(_DRAWN_SEEDS)
        self.changed.emit()
        return settings

    def _view(self) -> dict[str, Any]:
        """A start that has since been closed is not in the project, and so cannot be kept."""
        start = GENERAL_ENGLISH if self.start and self.start.name == GENERAL_ENGLISH else None
        for opened in self._session.models:
            if self.start and not start and opened.model.embedding is self.start.embedding:
                start = opened.id
        return {"chosen": self._own, "edited": self._edited, "start": start, "movement": self.movement}

    def _restore(self, view: dict[str, Any]) -> None:
        own = chosen_options(Settings, view.get("chosen", {}))
        Settings(**own)
        start, movement = view.get("start"), view.get("movement", HeadStart.movement)
        options_of(HeadStart)["movement"].check(movement)
        self.chosen = self._own = own
        among_models = next((each.model for each in self._session.models if each.id == start), None)
        self.start = general_english() if start == GENERAL_ENGLISH else among_models
        self.movement = float(movement)
        self._edited = bool(view.get("edited"))
        self._follow_model()

    def _follow_model(self) -> None:
        opened = self._session.current
        self._follow(opened if opened and opened.model.run else None)

    def _follow_corpus(self) -> None:
        opened, open_text = self._session.current, self._session.corpus
        self._follow(opened if opened and open_text and _was_trained_on(opened, open_text.corpus) else None)

    def _follow_found_text(self) -> None:
        if self.corpus is not self._followed_corpus:
            self._follow(self.earlier)

    def _follow(self, opened: OpenModel | None) -> None:
        self.earlier = opened
        self._followed_corpus = self.corpus
        if not self._edited:
            head_start = opened.model.head_start if opened else None
            self.start = self.source_of(head_start) if head_start else None
            self.movement = head_start.movement if head_start else HeadStart.movement
            self.chosen = (
                self._inherited(opened.model.run.settings) if opened and opened.model.run else self._own
            )
        self.changed.emit()

    def _inherited(self, settings: Settings) -> dict[str, Any]:
        """Those that the text would have given anyway stay free to follow a change of method."""
        values = {
            name: getattr(settings, name) for name in options_of(Settings) if name not in _NOT_INHERITED
        }
        if self.corpus is not None:
            defaults = self.defaults_for(values)
            values = {name: value for name, value in values.items() if value != getattr(defaults, name)}
        return values | {name: self._own[name] for name in _NOT_INHERITED if name in self._own}

    def _share(self) -> None:
        """The other workspaces work on the open text, whichever model is selected."""
        open_text = self._session.corpus
        chosen = self.chosen if self.corpus is open_text else self._own
        self._session.next_settings.set(
            _as_shown(open_text.corpus, chosen) if open_text else Settings(**chosen)
        )
        self._session.chosen_settings.set(dict(self._own))


def _method(chosen: dict[str, Any]) -> dict[str, Any]:
    return {name: chosen[name] for name in METHOD if name in chosen}


@cache
def general_english() -> Model:
    """It is small enough to open between two frames."""
    from wordscope.storage import examples

    return finish(examples.open_example(examples.GENERAL_ENGLISH))


def _as_shown(corpus: Corpus, chosen: dict[str, Any], start: Model | None = None) -> Settings:
    """The form shows every setting, so typing the epochs must leave the others as they stand."""
    fit = partial(head_start_settings, corpus, start) if start else partial(settings_for, corpus)
    return replace(fit(**_method(chosen)), **chosen)


def _was_trained_on(opened: OpenModel, corpus: Corpus) -> bool:
    return opened.model.run is not None and opened.model.run.corpus_fingerprint == corpus.fingerprint
