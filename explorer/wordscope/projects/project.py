"""All that the user has open and has made. The window's session wraps one, and signals its changes."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from wordscope.analyses.request import inputs_of
from wordscope.analyses.result import Result
from wordscope.comparison.dictionary import Dictionary
from wordscope.corpus.corpus import Corpus
from wordscope.projects.kept import KeptResult
from wordscope.projects.manifest import SUFFIX
from wordscope.projects.naming import tell_apart, unused_name
from wordscope.projects.open_items import ModelFiles, OpenCorpus, OpenModel, same_vectors
from wordscope.projects.sources import Record, model_record, paths_of, records_in, text_record, without_text
from wordscope.text.word_lists import WordList
from wordscope.training.model import INPUT, Model
from wordscope.vectors.evaluation_sets import EvaluationSet

# Tells from the paths of a text whether it is one of some texts.
TextTest = Callable[[tuple[str, ...]], bool]
_NUMBERED = "model "


@dataclass(eq=False)
class Project:
    # Its file, and a digest of what that held when it was last read or written.
    path: Path | None = None
    stamp: str | None = None
    # Each corpus that was opened, with its last preparation. The last is the open one, if any is open.
    texts: list[Record] = field(default_factory=list)
    corpus: OpenCorpus | None = None
    # Whether one should be open, though its documents may not have been found.
    text_wanted: bool = False
    models: list[OpenModel] = field(default_factory=list)
    # The records of models whose files were not found. They stay, so that saving does not lose them.
    absent_models: list[Record] = field(default_factory=list)
    current: OpenModel | None = None
    space: str = INPUT
    word_lists: dict[str, WordList] = field(default_factory=dict)
    dictionaries: tuple[Dictionary, ...] = ()
    own_sets: tuple[EvaluationSet, ...] = ()
    results: list[KeptResult] = field(default_factory=list)
    # For each job, the id of the kept result that its workspace shows.
    shown: dict[str, str] = field(default_factory=dict)
    # What each part of the window stores of its controls.
    view: dict[str, Record] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return self.path.name.removesuffix(SUFFIX) if self.path else ""

    @property
    def is_empty(self) -> bool:
        held = self.texts, self.models, self.absent_models, self.word_lists, self.results, self.dictionaries
        return not any(held) and not self.own_sets

    @property
    def model_files(self) -> ModelFiles:
        return ModelFiles(self.models)

    def find_model(self, model: Model) -> OpenModel | None:
        """The open model that has these very vectors, or else a copy of them."""
        same = (each for each in self.models if each.model.embedding is model.embedding)
        equal = (each for each in self.models if same_vectors(each.model, model))
        return next(same, None) or next(equal, None)

    def with_open_models(self, result: Result) -> Result:
        """A kept result may come back with copies of open models, which a command would take as unsaved."""
        request, changes = result.request, dict[str, Any]()
        for name in inputs_of(type(request)):
            value = getattr(request, name)
            if isinstance(value, Result) and (inner := self.with_open_models(value)) is not value:
                changes[name] = inner
            elif isinstance(value, Model) and (opened := self.find_model(value)):
                changes |= {} if opened.model.embedding is value.embedding else {name: opened.model}
        return replace(result, request=replace(request, **changes)) if changes else result

    def add_model(self, opened: OpenModel) -> None:
        if opened.training and not opened.note:
            notes = [each.note for each in self.models if each.model.name == opened.model.name]
            numbers = [int(number) for note in notes if (number := note.removeprefix(_NUMBERED)).isdecimal()]
            opened.note = f"{_NUMBERED}{max(numbers, default=0) + 1}"
        self.models.append(opened)
        tell_apart(self.models)

    def update_model(self, opened: OpenModel, model: Model) -> None:
        opened.model = replace(model, name=opened.model.name, named=True) if opened.renamed else model
        opened.saved, opened.without_text = False, None

    def rename_model(self, opened: OpenModel, name: str) -> None:
        opened.model, opened.note, opened.renamed = replace(opened.model, name=name, named=True), "", True
        tell_apart(self.models)

    def mark_saved(self, opened: OpenModel, path: Path, model: Model, stamp: bytes | None) -> None:
        """`model` is what was written. One that has trained on since then stays unsaved."""
        for other in self.models:
            if other is not opened and other.path == path:
                other.path, other.saved = None, False
        opened.path, opened.saved, opened.stamp = path, model.embedding is opened.model.embedding, stamp
        if not opened.renamed:
            # Until now it was named after its text, and the name goes into exported figures and tables.
            opened.model, opened.note = replace(opened.model, name=path.stem, named=True), ""
        tell_apart(self.models)

    def remove_model(self, opened: OpenModel) -> None:
        self.models.remove(opened)
        tell_apart(self.models)
        # A kept result must not hold a large model in memory. Its record knows where to find it.
        for kept in self.results:
            if kept.result and any(each.embedding is opened.model.embedding for each in kept.result.models):
                kept.result = None

    def choose_model(self, opened: OpenModel | None) -> None:
        self.current = opened
        if opened is None or opened.model.why_only_input:
            self.space = INPUT

    def set_corpus(self, opened: OpenCorpus | None, name: str = "") -> None:
        """Documents keep the name that the user gave them, however they are prepared."""
        if opened and (paths := opened.corpus.vocabulary.provenance.paths):
            name = name or self.given_name(opened.corpus)
            if name and (name, True) != (opened.corpus.name, opened.corpus.named):
                opened = replace(opened, corpus=replace(opened.corpus, name=name, named=True))
            self.texts = [
                *(text for text in self.texts if paths_of(text) != paths),
                text_record(opened.corpus),
            ]
        self.corpus, self.text_wanted = opened, opened is not None

    def given_name(self, corpus: Corpus) -> str:
        """What the user named these documents, whether or not they are the open ones. Empty if nothing."""
        paths = corpus.vocabulary.provenance.paths
        return next(
            (text["name"] for text in self.texts if paths_of(text) == paths and text.get("named")), ""
        )

    def remove_open_text(self) -> None:
        """Its models and results still know where it is."""
        if self.corpus is None or self.corpus.corpus.paths:
            self.texts = self.texts[:-1]
        self.set_corpus(None)

    def close_texts(self, is_unwanted: TextTest) -> None:
        """Let go of these texts. Their models stay open, and the project still knows where they are."""
        for opened in self.models:
            if is_unwanted(_paths_of_text(opened)):
                opened.corpus, opened.text_forgotten = None, True
        if self.corpus and is_unwanted(self.corpus.corpus.vocabulary.provenance.paths):
            self.set_corpus(None)
        for kept in self.results_from(is_unwanted):
            kept.result = None

    def forget_texts(self, is_unwanted: TextTest) -> None:
        """Close these texts, and drop all that could tell their files' names, filters or dropped words."""
        self.texts = [text for text in self.texts if not is_unwanted(paths_of(text))]
        for kept in self.results_from(is_unwanted):
            self.remove_result(kept)
        for opened in self.models:
            if is_unwanted(_paths_of_text(opened)):
                opened.without_text = without_text(opened.model)
                if not opened.model.named:
                    opened.model = replace(opened.model, name="Model")
        tell_apart(self.models)
        self.view = {}
        self.close_texts(is_unwanted)

    def results_from(self, is_text: TextTest) -> list[KeptResult]:
        return [
            kept
            for kept in self.results
            if any(is_text(paths_of(text)) for text in records_in(kept.record, "fingerprint"))
        ]

    def keep(self, result: Result, name: str = "") -> KeptResult:
        """It never takes the place of another. Keeping the very same result twice keeps it once."""
        kept = next((each for each in self.results if each.result is result), None)
        if kept is None:
            name = unused_name(name or result.title, [each.name for each in self.results])
            kept = KeptResult.of(result, name, self._describe, self.model_files)
            self.results.append(kept)
        self.shown[kept.job] = kept.id
        return kept

    def remove_result(self, kept: KeptResult) -> None:
        self.results = [each for each in self.results if each is not kept]
        self.shown = {job: id for job, id in self.shown.items() if id != kept.id}

    def keep_word_list(self, words: WordList, replacing: str | None = None) -> WordList:
        """It stands where the list named `replacing` stood. Any other of its name is spared, by a number."""
        others = self.word_lists.keys() - {replacing}
        words = replace(words, name=unused_name(words.title, others))
        lists = [words if name == replacing else each for name, each in self.word_lists.items()]
        self.word_lists = {each.name: each for each in (*lists, words)}
        return words

    def _describe(self, model: Model) -> Record:
        opened = next((each for each in self.models if each.model.embedding is model.embedding), None)
        return model_record(model, opened)


def _paths_of_text(opened: OpenModel) -> tuple[str, ...]:
    return (opened.corpus.corpus if opened.corpus else opened.model).vocabulary.provenance.paths
