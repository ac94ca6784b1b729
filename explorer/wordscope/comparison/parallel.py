"""Two languages in one space from translated text: each line is merged with its translation."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from wordscope.comparison.lines import pair_lines
from wordscope.core.arrays import Doubles, Ids, Longs
from wordscope.core.machine import require_memory
from wordscope.core.tasks import Progress, Task
from wordscope.corpus.corpus import Corpus
from wordscope.text.languages import language_name
from wordscope.text.vocabulary import Vocabulary
from wordscope.training.defaults import single_run_settings
from wordscope.training.model import Model
from wordscope.training.settings import SKIP_GRAM, Settings
from wordscope.vectors.embedding import Embedding

_LINES_AT_ONCE = 10_000
_LARGE_TEXT = 200_000
_TOKENS_TO_PASS = 10_000_000
# A window must reach across another word order, and more dimensions tell a translation from its companions.
_FOR_TRANSLATION = {
    "architecture": SKIP_GRAM,
    "window": 15,
    "dimensions": 300,
    "subsample": 1e-4,
    "learning_rate": 0.04,
}


@dataclass(frozen=True, eq=False)
class ParallelText:
    """`rows` says where each side's words are in the merged vocabulary."""

    sides: tuple[Corpus, Corpus]
    merged: Corpus
    rows: tuple[Ids, Ids]
    notices: tuple[str, ...]

    def settings(self, **chosen: Any) -> Settings:
        """The user's choices, with the rest fitted to translation."""
        tokens = len(self.merged.ids)
        if tokens < _LARGE_TEXT:
            fitted: dict[str, Any] = {"window": _FOR_TRANSLATION["window"]}
        else:
            fitted = _FOR_TRANSLATION | {"epochs": max(5, min(20, round(_TOKENS_TO_PASS / tokens)))}
        return single_run_settings(self.merged, **fitted | chosen)

    def split(self, model: Model) -> tuple[Model, Model]:
        """A model of the merged text as one model a language."""
        return self._side(model, 0), self._side(model, 1)

    def _side(self, model: Model, side: int) -> Model:
        """One language's model. It has no W': training it alone would take it out of the shared space."""
        corpus = self.sides[side]
        run = model.run and replace(model.run, corpus_fingerprint=corpus.fingerprint, sources=corpus.sources)
        return Model(
            corpus.name,
            Embedding(corpus.vocabulary, model.embedding.matrix[self.rows[side]]),
            run=run,
            named=corpus.named,
        )


def merge(source: Corpus, target: Corpus) -> Task[ParallelText]:
    """Both must have been loaded as aligned, one sentence a line."""
    source, target = _told_apart(source, target)
    paired = pair_lines(source, target)
    vocabulary, rows = _joint_vocabulary(source.vocabulary, target.vocabulary)
    starts = paired.starts[0] + paired.starts[1]
    lines = len(starts) - 1
    require_memory(4 * int(starts[-1]), "Merging the two texts", "Use a part of them.")
    ids = np.empty(starts[-1], np.int32)
    for first in range(0, lines, _LINES_AT_ONCE):
        last = min(first + _LINES_AT_ONCE, lines)
        tokens, places = [], []
        for corpus, own_starts, joint_rows in zip((source, target), paired.starts, rows, strict=True):
            bounds = own_starts[first : last + 1]
            tokens.append(joint_rows[corpus.ids[bounds[0] : bounds[-1]]])
            places.append(_relative_places(bounds))
        order = np.concatenate(places).argsort(kind="stable")
        ids[starts[first] : starts[last]] = np.concatenate(tokens)[order]
        yield Progress("Merging the translations", last, lines, "lines")
    merged = Corpus(
        f"{source.name} and {target.name}",
        vocabulary,
        ids,
        starts,
        source.tokens_read + target.tokens_read,
        source.sources + target.sources,
    )
    return ParallelText((source, target), merged, rows, paired.notices)


def trained_together(first: Model, second: Model) -> bool:
    """Whether these are the two sides of one run on parallel text."""
    ours, theirs = first.run, second.run
    if ours is None or theirs is None or ours.corpus_fingerprint == theirs.corpus_fingerprint:
        return False
    return (ours.position, ours.train_seconds) == (theirs.position, theirs.train_seconds)


def _told_apart(source: Corpus, target: Corpus) -> tuple[Corpus, Corpus]:
    """Files such as news.de and news.en give one name twice."""
    if source.name != target.name:
        return source, target
    ours, theirs = (
        language_name((each.vocabulary.recipe or each.recipe).language or "") for each in (source, target)
    )
    if not ours or not theirs or ours == theirs:
        ours, theirs = "Source", "Target"
    return replace(source, name=f"{ours} {source.name}"), replace(target, name=f"{theirs} {target.name}")


def _joint_vocabulary(source: Vocabulary, target: Vocabulary) -> tuple[Vocabulary, tuple[Ids, Ids]]:
    """A spelling that both languages have, such as "pain" in English and French, gets two rows."""
    assert source.counts is not None
    assert target.counts is not None
    # No token holds a space, so the mark cannot make the name of another word.
    marked = (word if source.row_of(word) is None else f"{word} (2)" for word in target.words)
    words, counts = [*source.words, *marked], np.concatenate([source.counts, target.counts])
    order = np.argsort(-counts, kind="stable")
    rows = order.argsort().astype(np.int32)
    joint = Vocabulary([words[row] for row in order.tolist()], counts[order])
    return joint, (rows[: len(source)], rows[len(source) :])


def _relative_places(bounds: Longs) -> Doubles:
    """For each token, its line's number plus how far along that line it is."""
    lengths = np.diff(bounds)
    line = np.repeat(np.arange(len(lengths)), lengths)
    places: Doubles = line + (np.arange(bounds[0], bounds[-1]) - bounds[line] + 0.5) / lengths[line]
    return places
