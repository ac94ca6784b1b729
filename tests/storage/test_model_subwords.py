from dataclasses import replace

import numpy as np
import pytest

from tests.storage.samples import opened, saved
from tests.training.test_subwords import CORPUS, SETTINGS, train
from wordscope.core.errors import WordscopeError
from wordscope.core.tasks import finish
from wordscope.corpus.loading import load_corpus
from wordscope.storage.model_writer import save_model
from wordscope.text.recipe import Recipe
from wordscope.training.model import LaterRun
from wordscope.training.trainer import Trainer
from wordscope.vectors.subwords import ngram_hashes


@pytest.fixture
def reopened(tmp_path):
    return lambda model, limit=None: opened(saved(model, tmp_path / "model.wordscope"), limit).model


def hashes_of(words):
    return set(ngram_hashes(words)[1].tolist())


def test_a_reopened_model_composes_and_trains_on_as_before(reopened):
    model, longer = train(), replace(SETTINGS, epochs=7)
    copy = reopened(model)
    np.testing.assert_array_equal(
        *(each.embedding.subwords.compose("karhunen").vector for each in (model, copy))
    )
    np.testing.assert_array_equal(
        *(train(longer, resume_from=each).embedding.matrix for each in (model, copy))
    )


def test_an_unfinished_later_run_keeps_its_own_ngrams(reopened):
    settings = replace(SETTINGS, runs=2)
    first, begun = train(), Trainer(CORPUS, replace(SETTINGS, seed=9)).snapshot()
    model = replace(first, run=replace(first.run, settings=settings), waiting=(LaterRun.of(begun),))
    ends = [train(settings, resume_from=each).embedding.subwords.matrix for each in (model, reopened(model))]
    np.testing.assert_array_equal(*ends)


def test_no_ngram_tells_of_a_word_that_was_dropped_or_too_rare(tmp_path, reopened):
    (tmp_path / "text.txt").write_text("the jones family walks and talks\n" * 50 + "zygmunt walks\n")
    corpus = finish(load_corpus([tmp_path / "text.txt"], Recipe(min_count=2, drop_words="jones")))
    model = reopened(finish(Trainer(corpus, SETTINGS).run()))
    assert set(model.embedding.subwords.hashes.tolist()) == hashes_of(model.vocabulary.words)
    assert not hashes_of(["jones", "zygmunt"]) & set(model.embedding.subwords.hashes.tolist())


def test_the_first_words_of_a_model_keep_only_their_own_ngrams(reopened):
    whole = train()
    part = reopened(whole, 4)
    assert set(part.embedding.subwords.hashes.tolist()) == hashes_of(part.vocabulary.words)
    np.testing.assert_array_equal(
        *(each.embedding.subwords.compose("karhulle").vector for each in (whole, part))
    )


@pytest.mark.parametrize("fault", ["rows", "hashes", "lengths"])
def test_subwords_out_of_range_are_damage(reopened, fault):
    model = train()
    subwords = model.embedding.subwords
    faults = {"rows": subwords.rows + 1, "hashes": subwords.hashes[::-1].copy(), "lengths": (3, 10**9)}
    embedding = replace(model.embedding, subwords=replace(subwords, **{fault: faults[fault]}))
    with pytest.raises(WordscopeError, match="subwords are out of range"):
        reopened(replace(model, embedding=embedding))


def test_an_export_says_that_it_leaves_the_subwords_behind(tmp_path):
    assert "keeps the subwords" in finish(save_model(train(), tmp_path / "model.bin"))[0]
