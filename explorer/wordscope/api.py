"""The Python interface: each job as one blocking call. Notices go to the "wordscope" logger."""

import logging
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from wordscope.arrays import Floats
from wordscope.comparison import alignment
from wordscope.comparison.change import Measure, compare_models
from wordscope.comparison.dictionary import Dictionary, read_dictionary
from wordscope.corpus import loading
from wordscope.corpus.corpus import Corpus
from wordscope.corpus.recipe import Recipe
from wordscope.errors import WordscopeError
from wordscope.projection.layout import USUAL_WORDS
from wordscope.projection.pca import pca
from wordscope.projection.tsne import PERPLEXITY, tsne
from wordscope.storage import opening, saving
from wordscope.storage.checkpoints import Checkpointer
from wordscope.tasks import Progress, finish
from wordscope.training.defaults import settings_for
from wordscope.training.model import INPUT, Model
from wordscope.training.trainer import Trainer
from wordscope.training.workload import cost_notice
from wordscope.vectors import analogy as analogies
from wordscope.vectors import evaluation
from wordscope.vectors import neighbours as nearness
from wordscope.vectors.evaluation_files import read_analogies, read_pairs
from wordscope.vectors.evaluation_sets import EvaluationSet
from wordscope.vectors.scores import Score

Location = str | Path
Pairs = Location | Sequence[tuple[str, str]]


def load_corpus(*paths: Location, texts: Iterable[str] | None = None, **recipe: Any) -> Corpus:
    """Read files and folders, or `texts`, one document a string. Keywords are the text options."""
    if texts is None:
        corpus = finish(loading.load_corpus(paths, Recipe(**recipe)))
    elif paths:
        raise WordscopeError("Give paths or texts, not both.")
    else:
        documents = [texts] if isinstance(texts, str) else list(texts)
        corpus = finish(loading.corpus_from_texts(documents, Recipe(**recipe)))
    _tell(corpus.notices)
    return corpus


def train(
    corpus: Corpus | Location,
    *,
    resume: Model | None = None,
    progress: Callable[[Progress], object] | None = None,
    **settings: Any,
) -> Model:
    """Keywords are the training options; the rest follow the size of the corpus, or the resumed run."""
    run = resume and resume.run
    if not isinstance(corpus, Corpus):
        corpus = load_corpus(corpus, **vars((resume and resume.vocabulary.recipe) or Recipe()))
    chosen = replace(run.settings, **settings) if run else settings_for(corpus, **settings)
    _tell(filter(None, [cost_notice(corpus, chosen)]))
    trainer = Trainer(corpus, chosen, resume_from=resume)
    try:
        return finish(trainer.run(), progress)
    except KeyboardInterrupt as interrupt:
        checkpoint = Checkpointer()
        checkpoint.save(trainer.snapshot())
        checkpoint.release()
        interrupt.add_note(checkpoint.problem or f"What was trained is kept as {checkpoint.path}")
        raise


def open_model(path: Location, limit: int | None = None) -> Model:
    """Open a .wordscope file or any word vectors, or only their first `limit` words."""
    opened = finish(opening.open_model(path, limit))
    _tell(opened.notices)
    return opened.model


def save_model(model: Model, path: Location) -> None:
    """The suffix picks the format."""
    _tell(finish(saving.save_model(model, path)))


def neighbours(
    model: Model, word: str, k: int = 10, *, min_count: int = 0, space: str = INPUT
) -> list[tuple[str, float]]:
    """The k nearest words, with their cosines."""
    embedding = model.vectors(space)
    row = nearness.find_vector(embedding, word).row
    return [(each.word, each.score) for each in nearness.neighbours(embedding, row, k, min_count=min_count)]


def analogy(
    model: Model,
    expression: str,
    k: int = 10,
    *,
    method: str = analogies.ADD,
    allow_inputs: bool = False,
    space: str = INPUT,
) -> list[tuple[str, float]]:
    """The k best answers to arithmetic such as "king - man + woman", with their scores."""
    answer = analogies.analogy(model.vectors(space), expression, k, method=method, allow_inputs=allow_inputs)
    return [(each.word, each.score) for each in answer.ranked]


def evaluate(
    model: Model, *, analogies: Location | None = None, pairs: Location | None = None
) -> list[Score]:
    """Score on your own files or, with neither, on the standard sets."""
    sets: list[EvaluationSet] = [read_analogies(Path(analogies))] if analogies else []
    sets += [read_pairs(Path(pairs))] if pairs else []
    _tell(notice for each in sets for notice in each.notices)
    return finish(evaluation.evaluate(model.embedding, sets or None))


def project(
    model: Model,
    method: str = "tsne",
    words: int = USUAL_WORDS,
    *,
    perplexity: float = PERPLEXITY,
    seed: int = 1,
) -> tuple[list[str], Floats]:
    """The commonest words, and their places on a map by "tsne" or "pca"."""
    if method not in ("tsne", "pca"):
        raise WordscopeError(f"The method must be tsne or pca, not {method!r}.")
    embedding, rows = model.embedding, np.arange(min(words, len(model.embedding)), dtype=np.int32)
    layout = finish(
        pca(embedding, rows) if method == "pca" else tsne(embedding, rows, perplexity=perplexity, seed=seed)
    )
    return [model.vocabulary.words[row] for row in layout.rows.tolist()], layout.points


def align(
    source: Model,
    target: Model,
    dictionary: Pairs | None = None,
    *,
    test: Pairs | None = None,
    as_is: bool = False,
    refine: bool = False,
) -> alignment.Alignment:
    """Rotate the source onto the target, by a dictionary or by the words that they share."""
    task = alignment.align(
        source, target, _dictionary(dictionary), test=_dictionary(test), as_is=as_is, refine=refine
    )
    aligned = finish(task)
    _tell(aligned.notices)
    return aligned


def translate(
    aligned: alignment.Alignment, word: str, k: int = 10, *, reverse: bool = False
) -> list[tuple[str, float]]:
    """The k best translations, with their CSLS scores."""
    translator = aligned.backward if reverse else aligned.forward
    best = finish(translator.translate([nearness.find_vector(translator.source, word).row], k))
    answers = zip(best.rows[0].tolist(), best.scores[0].tolist(), strict=True)
    return [(translator.target.vocabulary.words[row], score) for row, score in answers if row >= 0]


def compare(first: Model, second: Model, k: int = 50, **measure: Any) -> list[tuple[str, float]]:
    """The k words whose neighbours differ most, with their change from 0 to 1."""
    changes = finish(compare_models(first, second, Measure(**measure)))
    _tell(changes.notices)
    return [(changes.compared.words[place], float(changes.scores[place])) for place in changes.ranking[:k]]


def _dictionary(pairs: Pairs | None) -> Dictionary | None:
    if isinstance(pairs, str | Path):
        return read_dictionary(Path(pairs))
    return None if pairs is None else Dictionary("the given pairs", list(pairs))


def _tell(notices: Iterable[str]) -> None:
    for notice in notices:
        logging.getLogger("wordscope").warning(notice)
