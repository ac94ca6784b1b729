"""A frozen model: its vectors and, where Wordscope trained it, the record of that run."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Final

import numpy as np

from wordscope.core.arrays import Doubles, Floats, Ids
from wordscope.core.errors import WordscopeError, wrong_kind
from wordscope.core.options import check_options, option
from wordscope.core.wording import counted
from wordscope.text.lookup import find_word, try_word
from wordscope.text.provenance import SourceStamp
from wordscope.text.vocabulary import Vocabulary
from wordscope.training.settings import HIERARCHICAL_SOFTMAX, Settings
from wordscope.vectors.embedding import Embedding
from wordscope.vectors.neighbours import vector_of
from wordscope.vectors.runs import PackedRun
from wordscope.vectors.steadiness import run_vectors

INPUT: Final = "input"
OUTPUT: Final = "output"
MEAN: Final = "mean"
SPACE_NAMES: Final = {INPUT: "W", OUTPUT: "W′", MEAN: "Mean"}
SPACE_MEANINGS: Final = {
    INPUT: "Each word is its row of the input matrix W: the usual word vectors.",
    OUTPUT: "Each word is its row of the output matrix W′, which scores it as a prediction.",
    MEAN: "Each word is the mean of its rows of W and W′.",
}


@dataclass(frozen=True)
class ScorePoint:
    """One evaluation during training."""

    epoch: float
    name: str
    score: float
    answered: int
    total: int


@dataclass(frozen=True, eq=False)
class Run:
    """How a model was trained, and how far.

    `position` counts the tokens that the first run has passed, over all epochs. The losses are its too.
    """

    settings: Settings
    tokens_read: int
    tokens_per_epoch: int
    position: int
    # The rate falls from here to the end. It is past zero when a finished run was given more epochs.
    schedule_start: int
    train_seconds: float
    # One row an interval: the epoch at its end, and its mean loss per prediction.
    losses: Doubles
    # Tells whether a corpus is the very one that this run can continue on.
    corpus_fingerprint: str
    sources: tuple[SourceStamp, ...] = ()
    scores: tuple[ScorePoint, ...] = ()
    # The tokens that all the other runs have passed.
    later_position: int = 0

    @property
    def epochs_done(self) -> float:
        return self.position / self.tokens_per_epoch

    @property
    def schedule_ended(self) -> bool:
        """Whether the first run has had all its epochs."""
        return self.position >= self.settings.epochs * self.tokens_per_epoch

    @property
    def tokens_passed(self) -> int:
        return self.position + self.later_position

    @property
    def runs_done(self) -> float:
        return self.tokens_passed / (self.settings.epochs * self.tokens_per_epoch)

    @property
    def finished(self) -> bool:
        return self.runs_done >= self.settings.runs

    @property
    def extent(self) -> str:
        """Such as "5 runs of 15 epochs"."""
        epochs, runs = counted(self.settings.epochs, "epoch"), self.settings.runs
        return f"{runs} runs of {epochs}" if runs > 1 else epochs

    @property
    def place(self) -> str:
        """Where unfinished training stands, such as "epoch 3 of 15" or "run 2 of 5"."""
        if self.schedule_ended:
            return f"run {int(self.runs_done) + 1} of {self.settings.runs}"
        return f"epoch {int(self.epochs_done) + 1:,} of {self.settings.epochs:,}"

    @property
    def final_loss(self) -> float | None:
        """The mean loss over the last epoch's worth of training."""
        recent = self.losses[self.losses[:, 0] > self.epochs_done - 1, 1]
        return float(recent.mean()) if len(recent) else None


@dataclass(frozen=True, eq=False)
class SavedMap:
    """Where the map last put these rows, so that a reopened model shows the same picture."""

    method: str
    rows: Ids
    points: Floats
    # Version 0.1 saved each row's cluster, as a place in the names.
    clusters: Ids | None = None
    cluster_names: tuple[str, ...] = ()
    components: tuple[int, ...] = (0, 1)
    # The words at the left, right, bottom and top of the word axes, as typed.
    axes: tuple[str, ...] = ("", "", "", "")
    # What t-SNE was run with. None in a file that does not record them.
    perplexity: float | None = None
    seed: int | None = None


@dataclass(frozen=True, eq=False)
class LaterRun:
    """A run that has begun but is not yet in its model's average, with its place in its schedule."""

    embedding: Embedding
    output_matrix: Floats
    position: int
    schedule_start: int

    @classmethod
    def of(cls, model: "Model") -> "LaterRun":
        assert model.run is not None
        assert model.output_matrix is not None
        return cls(model.embedding, model.output_matrix, model.run.position, model.run.schedule_start)


@dataclass(frozen=True, eq=False)
class HeadStart:
    """The vectors that training began from: `vectors` are those of the model's `rows`."""

    movement: float = option(
        0.1,
        "Movement",
        "How far known words may move: 0 holds them still, and 1 frees them like new words.",
        bounds=(0, 1),
    )
    # It may be that of a file, so a model that is sent to others has the default.
    name: str = "other vectors"
    rows: Ids = field(default_factory=lambda: np.zeros(0, np.int32))
    vectors: Floats = field(default_factory=lambda: np.zeros((0, 0), np.float32))

    def __post_init__(self) -> None:
        check_options(self)

    @property
    def caveat(self) -> str:
        return f"This model started from {self.name}, so its results are not evidence about your text alone."


@dataclass(frozen=True, eq=False)
class Model:
    name: str
    embedding: Embedding
    # W'. Under hierarchical softmax its rows are the tree's inner nodes, one fewer than the words.
    output_matrix: Floats | None = None
    run: Run | None = None
    map: SavedMap | None = None
    # The W' of each run in the average, as `embedding.runs` has each W.
    output_runs: tuple[PackedRun, ...] = ()
    waiting: tuple[LaterRun, ...] = ()
    head_start: HeadStart | None = None
    # False while its name comes from its text's file or folder, which no export may tell.
    named: bool = True

    @property
    def public_name(self) -> str:
        return self.name if self.named else "Unnamed model"

    def __repr__(self) -> str:
        return f"<Model {self.name!r}: {len(self.embedding):,} words × {self.embedding.dimensions:,}>"

    def __len__(self) -> int:
        return len(self.embedding)

    def __iter__(self) -> Iterator[str]:
        return iter(self.vocabulary.words)

    def __contains__(self, word: object) -> bool:
        """Whether the word has a row, as it is or as the model's text would have been read."""
        return isinstance(word, str) and try_word(self.vocabulary, word) is not None

    def __getitem__(self, words: str | Iterable[str]) -> Floats:
        """A copy of a word's vector as it was trained or, for several words, a matrix of them."""
        if isinstance(words, str):
            return np.array(vector_of(self.embedding, words).vector)
        listed = list(words) if isinstance(words, Iterable) else [words]
        if odd := [word for word in listed if not isinstance(word, str)]:
            raise wrong_kind("A word", "text", odd[0])
        return np.array([self[word] for word in listed], np.float32).reshape(-1, self.embedding.dimensions)

    @property
    def vocabulary(self) -> Vocabulary:
        return self.embedding.vocabulary

    @property
    def runs(self) -> int:
        """How many independent runs the vectors are the average of."""
        return len(self.embedding.runs) or 1

    def run_vectors(self, words: Iterable[str]) -> Floats:
        """These words' vectors in each run, as [run, word, dimension]. They all lie in the model's space."""
        typed = [words] if isinstance(words, str) else words
        return run_vectors(self.embedding, [find_word(self.vocabulary, word).row for word in typed])

    @property
    def trained_words(self) -> int:
        """How many of the first rows are words of its text. A head start brings others along."""
        counts = self.vocabulary.counts
        return len(self.embedding) if counts is None or not self.head_start else int(np.count_nonzero(counts))

    @property
    def caveats(self) -> tuple[str, ...]:
        """What must be said beside every result of this model, on screen and in every export."""
        return (self.head_start.caveat,) if self.head_start else ()

    def derived(self, embedding: Embedding) -> "Model":
        """Other vectors made from this model's, such as rotated ones. They keep its name and its caveats."""
        start = self.head_start and replace(
            self.head_start, rows=self.head_start.rows[:0], vectors=embedding.matrix[:0]
        )
        return Model(self.name, embedding, head_start=start, named=self.named)

    def only(self, space: str) -> "Model":
        """Just the words and one vector for each, without the runs behind them."""
        return self.derived(replace(self.vectors(space), runs=()))

    @property
    def why_only_input(self) -> str | None:
        """Why W' cannot stand for the words, or None if it can."""
        if self.output_matrix is None:
            return "This model holds only W, not W′."
        if self.run and self.run.settings.objective == HIERARCHICAL_SOFTMAX:
            return "Under hierarchical softmax the rows of W′ belong to tree nodes, not words."
        return None

    def vectors(self, space: str = INPUT) -> Embedding:
        """The words as rows of W ("input"), of W' ("output") or of their "mean"."""
        if space not in (INPUT, OUTPUT, MEAN):
            raise WordscopeError(f"The space must be {INPUT}, {OUTPUT} or {MEAN}, not {space!r}.")
        if space == INPUT:
            return self.embedding
        return self._output if space == OUTPUT else self._mean

    @cached_property
    def _output(self) -> Embedding:
        if self.output_matrix is None or self.why_only_input:
            raise WordscopeError(self.why_only_input)
        return Embedding(self.vocabulary, self.output_matrix, self.output_runs)

    @cached_property
    def _mean(self) -> Embedding:
        pairs = zip(self.embedding.runs, self._output.runs, strict=True)
        runs = tuple(PackedRun.of((inputs.vectors() + outputs.vectors()) / 2) for inputs, outputs in pairs)
        mean = (self.embedding.matrix + self._output.matrix) * np.float32(0.5)
        return Embedding(self.vocabulary, mean, runs)
