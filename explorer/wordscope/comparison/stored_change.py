"""A ControlledChange in a form that a project can store, so that it reopens with no training."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from wordscope.comparison.change import Changes, Compared, Measure, Noise
from wordscope.comparison.controlled_change import ControlledChange, SplitOptions
from wordscope.comparison.copies import LeftOut
from wordscope.comparison.sides import split_corpus
from wordscope.corpus.corpus import Corpus
from wordscope.text.provenance import SourceStamp
from wordscope.text.recipe import Recipe
from wordscope.training.model import Model


def parts_of(controlled: ControlledChange) -> dict[str, Any]:
    """The names are part of the project file's format."""
    changes, left_out = controlled.changes, controlled.left_out
    assert changes.noise is not None
    return {
        # The corpus has their recipe and the names of their sources, which are private.
        "models": [_with_text(model, None, ()) for model in changes.models],
        "rows": changes.compared.rows,
        "counts": changes.compared.counts,
        "change": changes.scores,
        "run_vectors": [list(pair) for pair in changes.runs],
        "noise": changes.noise.level,
        "beyond_noise": changes.noise.exceeded,
        "by_chance": changes.noise.by_chance,
        "notices": list(changes.notices),
        "copies_left_out": [left_out.documents, left_out.tokens, left_out.total],
    }


def from_parts(parts: Mapping[str, Any], corpus: Corpus, options: SplitOptions) -> ControlledChange:
    """Raises ValueError or LookupError if the parts do not fit together."""
    split = split_corpus(corpus, options.split, options.against)
    recipe = corpus.vocabulary.recipe or corpus.recipe
    first, second = (
        replace(_with_text(model, recipe.narrowed(side.where), corpus.sources), name=side.name)
        for model, side in zip(parts["models"], split.sides, strict=True)
    )
    rows, runs = parts["rows"], tuple((one, other) for one, other in parts["run_vectors"])
    words, size = len(rows), (len(rows), first.embedding.dimensions)
    shapes = [np.shape(parts[name]) for name in ("rows", "counts", "change", "noise", "beyond_noise")]
    fits = shapes == [(words, 2)] * 2 + [(words,)] * 3 and {each.shape for run in runs for each in run} == {
        size
    }
    if not (fits and first.run and ((rows >= 0) & (rows < [len(first), len(second)])).all()):
        raise ValueError("its arrays do not match its words")
    compared = Compared(
        [first.vocabulary.words[row] for row in rows[:, 0].tolist()],
        rows,
        parts["counts"],
        Measure(options.floor, options.neighbours),
    )
    noise = Noise(parts["noise"], parts["beyond_noise"], int(parts["by_chance"]))
    changes = Changes((first, second), compared, parts["change"], runs, noise, tuple(parts["notices"]))
    return ControlledChange(split, options, first.run.settings, changes, LeftOut(*parts["copies_left_out"]))


def _with_text(model: Model, recipe: Recipe | None, sources: tuple[SourceStamp, ...]) -> Model:
    embedding = replace(model.embedding, vocabulary=replace(model.vocabulary, recipe=recipe))
    return replace(model, embedding=embedding, run=model.run and replace(model.run, sources=sources))
