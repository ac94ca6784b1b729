"""Puts two models in one space, and scores the translations that this gives."""

from dataclasses import dataclass, replace
from typing import Final, NamedTuple

import numpy as np

from wordscope.comparison.accuracy import Accuracy, score_translations
from wordscope.comparison.dictionary import Dictionary, KnownPairs, look_up, shared_words
from wordscope.comparison.parallel import trained_together
from wordscope.comparison.translation import Translator, mutual_pairs
from wordscope.core.arrays import Floats, Ids
from wordscope.core.errors import WordscopeError
from wordscope.core.tasks import Task
from wordscope.core.wording import counted
from wordscope.text.vocabulary import Vocabulary
from wordscope.training.model import Model
from wordscope.vectors.embedding import Embedding
from wordscope.vectors.procrustes import centred, fit_rotation, rotated

INDUCED_WORDS: Final = 20_000
ON_SHARED_WORDS: Final = "Scored on words spelled alike in both models, which are easier than translations."
_FEWEST_PAIRS = 2
_REFINING_ROUNDS = 5
# Rare words have poor vectors, and would pair up wrongly.
_REFINED_SHARE, _FEWEST_REFINED, _MOST_REFINED = 0.3, 1_000, 15_000
_APART = (
    "These models were not trained together on parallel text. Unless one has already been rotated onto the "
    "other, they share no space: align them by word pairs."
)
_TOGETHER = "These models were trained together on parallel text, so they are taken as they are."


class InducedPair(NamedTuple):
    """`mutual` if the source word is also the best translation of its translation."""

    source: str
    target: str
    csls: float
    mutual: bool


@dataclass(frozen=True, eq=False)
class Alignment:
    """The translators hold both vocabularies centred and in the target's space."""

    source: Model
    target: Model
    forward: Translator
    backward: Translator
    # None where the models were taken as they are.
    rotation: Floats | None
    # The source, centred but not yet rotated.
    before: Embedding
    # The source and target row of each pair that the rotation was given.
    fitted: Ids
    accuracy: Accuracy | None
    notices: tuple[str, ...]

    @property
    def names(self) -> tuple[str, str]:
        return self.source.name, self.target.name

    @property
    def notes(self) -> tuple[str, ...]:
        """The notices, and what the score does not say of itself. Every export carries them."""
        alike = self.accuracy is not None and not self.accuracy.pairs.from_dictionary
        return (*self.notices, ON_SHARED_WORDS) if alike else self.notices

    def aligned_source(self) -> Task[Model]:
        """The source's own vectors, turned. Lengths and cosines among them stay as they were."""
        name, named = " aligned to ".join(self.names), self.source.named and self.target.named
        model = replace(self.source, name=name, named=named)
        if self.rotation is None:
            return model
        matrix = yield from rotated(model.embedding.matrix, self.rotation)
        if subwords := model.embedding.subwords:
            subwords = replace(subwords, matrix=(yield from rotated(subwords.matrix, self.rotation)))
        turned = model.derived(Embedding(model.vocabulary, matrix, subwords=subwords))
        if matrix.shape != model.embedding.matrix.shape:
            return turned
        outputs = None
        if model.output_matrix is not None:
            outputs = yield from rotated(model.output_matrix, self.rotation)
        return replace(turned, output_matrix=outputs, run=model.run, map=model.map)

    def induced_dictionary(self) -> Task[list[InducedPair]]:
        """The best translation of each of the commonest source words."""
        rows = np.flatnonzero(self.forward.source.usable)[:INDUCED_WORDS].astype(np.int32)
        best = yield from self.forward.translate(rows, 1)
        mutual = set((yield from mutual_pairs(self.forward, self.backward, rows))[:, 0].tolist())
        sources, targets = self.source.vocabulary.words, self.target.vocabulary.words
        answers = zip(rows.tolist(), best.rows[:, 0].tolist(), best.scores[:, 0].tolist(), strict=True)
        return [
            InducedPair(sources[row], targets[answer], round(score, 6), row in mutual)
            for row, answer, score in answers
            if answer >= 0
        ]


def align(
    source: Model,
    target: Model,
    dictionary: Dictionary | None = None,
    *,
    test: Dictionary | None = None,
    as_is: bool | None = None,
    refine: bool = False,
) -> Task[Alignment]:
    """Rotate the source onto the target by a dictionary or, without one, by the words that they share.

    With no `test`, part of those pairs is held out for the score. `as_is` is for models that already share
    a space: each is centred, and neither is turned. Left open, it is true for the two sides of a parallel
    text, unless a rotation is asked for.
    """
    recognised = as_is is None and dictionary is None and not refine and trained_together(source, target)
    as_is = bool(as_is or recognised)
    notices = [*_about_dimensions(source, target, as_is), *([_TOGETHER] if recognised else [])]
    if as_is and source.run and target.run and not trained_together(source, target):
        notices.append(_APART)
    ours, theirs = (yield from centred(source.embedding)), (yield from centred(target.embedding))
    tested = None
    if test is not None:
        tested = yield from _known(test, ours, theirs, 1)
        notices += tested.notices
    elif as_is:
        tested = (yield from shared_words(ours, theirs)).held_out()
    rotation, turned, pairs = None, ours, np.empty((0, 2), np.int32)
    if not as_is:
        known = yield from _known(dictionary, ours, theirs, _FEWEST_PAIRS)
        pairs, tested = _keep_apart(known, tested, min(ours.dimensions, theirs.dimensions), notices)
        rotation = yield from fit_rotation(ours.matrix, theirs.matrix, pairs)
        if refine:
            rotation = yield from _refined(ours, theirs, pairs, rotation)
        turned = Embedding(ours.vocabulary, (yield from rotated(ours.matrix, rotation)))
    forward, backward = Translator(turned, theirs), Translator(theirs, turned)
    accuracy = None
    if tested is not None and len(tested.rows):
        accuracy = yield from score_translations(forward, tested)
    return Alignment(source, target, forward, backward, rotation, ours, pairs, accuracy, tuple(notices))


def _about_dimensions(source: Model, target: Model, as_is: bool) -> list[str]:
    ours, theirs = source.embedding.dimensions, target.embedding.dimensions
    if ours == theirs:
        return []
    sizes = f"The source has {ours:,} dimensions and the target has {theirs:,}"
    if as_is:
        raise WordscopeError(f"{sizes}, so they do not share a space. Align them by word pairs instead.")
    fate = "nothing is lost in the rotation" if ours < theirs else f"the {theirs:,} that fit best are kept"
    return [f"{sizes}: {fate}."]


def _known(
    dictionary: Dictionary | None, source: Embedding, target: Embedding, fewest: int
) -> Task[KnownPairs]:
    if dictionary is None:
        known = yield from shared_words(source, target)
        problem = (
            f"The models share {counted(len(known.rows), 'word')}, too few to align by. Give a dictionary."
        )
    else:
        known = yield from look_up(dictionary, source, target)
        problem = (
            f"The models know {len(known.rows):,} of the {counted(len(dictionary.pairs), 'pair')} in "
            f"{dictionary.name}, which is too few. Each pair is a source word, then a target word."
        )
    if len(known.rows) < fewest:
        raise WordscopeError(problem)
    return known


def _keep_apart(
    known: KnownPairs, tested: KnownPairs | None, dimensions: int, notices: list[str]
) -> tuple[Ids, KnownPairs]:
    """The pairs to fit on, and the pairs to score on."""
    notices += known.notices
    if known.missing:
        notices.append(
            f"{known.name}: {counted(len(known.missing), 'source word')} had no pair that both models know, "
            f"such as “{known.missing[0]}”."
        )
    test_was_given, tested = tested is not None, tested or known.held_out()
    pairs = known.without(tested.rows[:, 0]).rows
    if test_was_given and len(pairs) < min(dimensions, len(known.rows) / 2):
        notices.append(
            f"Most of the pairs to fit on are also in {tested.name}, so only a fifth of its words "
            "are held out and scored."
        )
        tested = tested.held_out()
        pairs = known.without(tested.rows[:, 0]).rows
    elif len(pairs) < len(known.rows) and test_was_given and known.from_dictionary:
        shared = counted(len(known.rows) - len(pairs), "pair")
        notices.append(f"{shared} of {known.name} were left out of the fit, for their words are in the test.")
    if len(pairs) < dimensions:
        notices.append(
            f"{counted(len(pairs), 'pair')} cannot fix a rotation in {dimensions:,} dimensions, "
            "so it is partly arbitrary. Add pairs, or refine it."
        )
    return pairs, tested


def _refined(source: Embedding, target: Embedding, given: Ids, rotation: Floats) -> Task[Floats]:
    """Fit again and again, adding to the given pairs the common words that now translate each other."""
    ours, theirs = _commonest(source), _commonest(target)
    rows = np.flatnonzero(ours.usable).astype(np.int32)
    for _ in range(_REFINING_ROUNDS):
        turned = Embedding(ours.vocabulary, (yield from rotated(ours.matrix, rotation)))
        found = yield from mutual_pairs(Translator(turned, theirs), Translator(theirs, turned), rows)
        found = found[~np.isin(found[:, 0], given[:, 0])]
        rotation = yield from fit_rotation(source.matrix, target.matrix, np.concatenate([given, found]))
    return rotation


def _commonest(embedding: Embedding) -> Embedding:
    count = int(np.clip(len(embedding) * _REFINED_SHARE, _FEWEST_REFINED, _MOST_REFINED))
    return Embedding(Vocabulary(embedding.vocabulary.words[:count]), embedding.matrix[:count])
