"""Scores a model on analogies and rated pairs, counted as gensim counts them."""

import unicodedata
from collections.abc import Callable, Sequence
from itertools import chain, islice

import numpy as np

from wordscope.core.arrays import Ids, Mask, read_only
from wordscope.core.machine import usable_cores
from wordscope.core.tasks import Task, finish
from wordscope.core.threads import STEP_PRODUCTS, Job, run_jobs
from wordscope.text.frequency import is_shuffled
from wordscope.text.lookup import try_word
from wordscope.text.recipe import NONE
from wordscope.text.tagged_words import bare_words
from wordscope.text.vocabulary import Vocabulary
from wordscope.vectors.embedding import Embedding, inverse_of, row_norms
from wordscope.vectors.evaluation_sets import AnalogySet, EvaluationSet, PairSet, standard_sets
from wordscope.vectors.intervals import accuracy_interval, correlation_interval
from wordscope.vectors.kernel_arrays import aligned_floats
from wordscope.vectors.scores import AnalogyScore, PairScore, Score, spearman
from wordscope_kernels.search import PANEL_COLUMNS, TILE_ROWS

# Words further down a vocabulary count as unknown, and are never given as answers.
SCORED_ROWS = 300_000


def evaluate(
    embedding: Embedding, sets: Sequence[EvaluationSet] | None = None, *, rows: int = SCORED_ROWS
) -> Task[list[Score]]:
    """One score a set, the standard sets by default."""
    scores = []
    for resolved in resolve_sets(embedding.vocabulary, standard_sets() if sets is None else sets, rows):
        scores.append((yield from resolved.score(embedding)))
    return scores


def warm_up() -> None:
    """Compile the kernel, so that the first epoch of a run does not wait for it."""
    words = ("a", "b", "c", "d")
    embedding = Embedding(Vocabulary(words), np.eye(len(words), dtype=np.float32))
    finish(evaluate(embedding, [AnalogySet("", (words,), (("", 1),))]))


def resolve_sets(
    vocabulary: Vocabulary, sets: Sequence[EvaluationSet], rows: int = SCORED_ROWS
) -> list["ResolvedSet"]:
    """Look up the sets' words once, for any number of snapshots of a model."""
    folded = [
        word.upper()
        for word in islice(vocabulary.words if vocabulary.recipe else bare_words(vocabulary), rows)
    ]
    # The earliest row stands for all the letter cases of a word.
    earliest: dict[str, int] = {}
    # A generator, where `dict` and `map` would hold the GIL from the window for a tenth of a second.
    stands_for = np.fromiter((earliest.setdefault(word, row) for row, word in enumerate(folded)), np.int32)
    recipe = vocabulary.recipe

    def find(word: str) -> int:
        row = earliest.get(word.upper(), -1)
        if row < 0:  # an accent typed as a separate character, or letters in full width
            row = earliest.get(unicodedata.normalize("NFKC", word).upper(), -1)
        if row < 0 and recipe and (recipe.normalise != NONE or not (word.isascii() and word.isalpha())):
            match = try_word(vocabulary, word)
            return int(stands_for[match.row]) if match and match.row < rows else -1
        return row

    def resolve(questions: EvaluationSet) -> ResolvedSet:
        found = _question_rows(questions, find)
        if not is_shuffled(vocabulary):
            return ResolvedSet(questions, found, stands_for)
        # The earliest may be KING as well as king, so the set's own spelling stands for the others.
        spelt = map(vocabulary.row_of, dict.fromkeys(chain.from_iterable(questions.questions)))
        own = [row for row in spelt if row is not None and row < rows]
        preferred = np.arange(len(stands_for), dtype=np.int32)
        preferred[stands_for[own]] = own
        return ResolvedSet(questions, np.where(found < 0, found, preferred[found]), preferred[stands_for])

    return [resolve(each) for each in sets]


class ResolvedSet:
    """A set's questions as rows of one vocabulary, with -1 for a word that it lacks."""

    def __init__(self, questions: EvaluationSet, rows: Ids, stands_for: Ids) -> None:
        self.set = questions
        self._rows = rows
        self._stands_for = stands_for

    @property
    def answerable(self) -> int:
        return int((self._rows >= 0).all(axis=1).sum())

    def score(self, embedding: Embedding, threads: int | None = None) -> Task[Score]:
        used = np.unique(self._rows[self._rows >= 0])
        usable = used[row_norms(embedding.matrix[used]) > 0]
        asked: Mask = np.asarray(np.isin(self._rows, usable).all(axis=1))
        if isinstance(self.set, PairSet):
            return self._score_pairs(self.set, embedding, asked)
        given = np.full(len(asked), -1, np.int32)
        if asked.any():
            given[asked] = yield from self._answers(
                embedding, self._rows[asked, :3], threads or usable_cores()
            )
        return self._score_analogies(self.set, embedding.vocabulary.words, asked, given)

    def _score_pairs(self, pairs: PairSet, embedding: Embedding, asked: Mask) -> PairScore:
        rows, ratings = self._rows[asked], np.array(pairs.ratings)[asked]
        cosines = np.vecdot(embedding.unit_rows(rows[:, 0]), embedding.unit_rows(rows[:, 1])).astype(float)
        score = spearman(cosines, ratings)
        words = embedding.vocabulary.words
        interval = None if score is None else correlation_interval(score, len(rows))
        return PairScore(
            pairs.name, score, len(rows), len(asked), words, rows, ratings, cosines, interval=interval
        )

    def _score_analogies(
        self, analogies: AnalogySet, words: Sequence[str], asked: Mask, given: Ids
    ) -> AnalogyScore:
        right = np.zeros_like(asked)
        right[given >= 0] = self._stands_for[given[given >= 0]] == self._rows[given >= 0, 3]
        lines = np.column_stack([self._rows, given])

        def tally(name: str, part: slice, sections: tuple[AnalogyScore, ...] = ()) -> AnalogyScore:
            answered = int(asked[part].sum())
            accuracy = int(right[part].sum()) / answered if answered else None
            wrong = lines[part][asked[part] & ~right[part]]
            questions, outcomes = self._rows[part][asked[part]], right[part][asked[part]]
            interval = accuracy_interval(questions, outcomes) if answered else None
            return AnalogyScore(
                name, accuracy, answered, len(asked[part]), words, wrong, sections, interval=interval
            )

        ends = np.cumsum([size for _, size in analogies.sections])
        sections = zip(analogies.sections, ends, strict=True)
        by_section = tuple(tally(name, slice(end - size, end)) for (name, size), end in sections)
        return tally(analogies.name, slice(None), by_section)

    def _answers(self, embedding: Embedding, inputs: Ids, threads: int) -> Task[Ids]:
        """The best row by 3CosAdd for each line of a, b and c, other than those words in any case."""
        from wordscope_kernels.search.questions import answer_questions

        count = len(self._stands_for)
        used, places = np.unique(inputs, return_inverse=True)
        words, questions = read_only(embedding.unit_rows(used)), places.reshape(-1, 3).astype(np.int32)
        word_of = np.full(count, -1, np.int32)
        word_of[used] = np.arange(len(used))
        candidates = read_only(embedding.matrix[:count])
        search = words, questions, candidates, inverse_of(row_norms(candidates)), word_of[self._stands_for]
        scores = np.full((threads, len(questions)), -np.inf, np.float32)
        rows = np.full(scores.shape, -1, np.int32)
        share = -(-count // (threads * PANEL_COLUMNS)) * PANEL_COLUMNS
        step = (1 + STEP_PRODUCTS // ((words.size + 4 * len(questions)) * PANEL_COLUMNS)) * PANEL_COLUMNS

        def search_share(thread: int) -> Job:
            panel = aligned_floats(embedding.dimensions, PANEL_COLUMNS)
            cosines = aligned_floats((len(words) + TILE_ROWS) * PANEL_COLUMNS)
            end = min((thread + 1) * share, count)
            for start in range(thread * share, end, step):
                stop = min(start + step, end)
                answer_questions(*search, start, stop, scores[thread], rows[thread], panel, cosines)
                yield stop - start

        jobs = [search_share(thread) for thread in range(threads)]
        yield from run_jobs(f"Scoring {self.set.name}", count, [jobs], threads)
        best: Ids = rows[scores.argmax(axis=0), np.arange(len(questions))]
        return best


def _question_rows(questions: EvaluationSet, find: Callable[[str], int]) -> Ids:
    words = list(chain.from_iterable(questions.questions))
    row_of = {word: find(word) for word in set(words)}
    width = 2 if isinstance(questions, PairSet) else 4
    rows = np.fromiter(map(row_of.__getitem__, words), np.int32, len(words)).reshape(-1, width)
    # A model of stems has one word for "walk" and "walked", so a question between them cannot be put to it.
    for line in np.flatnonzero((rows[:, :-1] == rows[:, -1:]).any(axis=1) & (rows[:, -1] >= 0)):
        *others, last = (word.upper() for word in questions.questions[line])
        if last not in others:
            rows[line] = -1
    return rows
