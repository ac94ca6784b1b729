import threading
from dataclasses import replace

import numpy as np
import pytest

from tests.comparison.samples import model_of, random_matrix, turned, word, write_dated_table
from tests.corpus.makers import load, sentences_of, write
from tests.storage.samples import full_model
from wordscope.comparison.change import Measure, choose_words, compare_models, neighbour_change
from wordscope.comparison.controlled_change import SplitOptions, compare_sides
from wordscope.comparison.evidence import neighbour_lists
from wordscope.comparison.sides import split_corpus
from wordscope.core.errors import WordscopeError
from wordscope.core.tasks import finish
from wordscope.corpus.loading import load_corpus, prepare_again
from wordscope.text.vocabulary import Vocabulary
from wordscope.vectors.embedding import Embedding

SWAPPED = word(0, 3), word(6, 5)
OPTIONS = SplitOptions(split="year<1920")
QUICK = {"epochs": 5, "dimensions": 16, "subsample": 0.0}


def corpus_at(folder, swapped=(), documents=40):
    return finish(load_corpus([write_dated_table(folder / "dated.csv", swapped, documents)]))


def test_change_is_the_share_of_neighbours_lost_at_three_depths():
    first = random_matrix(100, 8)
    second = first + 0.5 * random_matrix(100, 8, seed=1)
    lists = []
    for matrix in (first, second):
        unit = matrix / np.linalg.norm(matrix, axis=1, keepdims=True)
        lists.append(np.argsort(-unit @ unit.T, axis=1)[:, 1:])
    kept = [[len({*a[:k]} & {*b[:k]}) / k for k in (32, 8, 2)] for a, b in zip(*lists, strict=True)]
    assert finish(neighbour_change(first, second, 32)) == pytest.approx(1 - np.mean(kept, axis=1))


def test_two_models_need_no_alignment_and_no_counts():
    matrix = random_matrix(300)
    other = turned(matrix, 24)
    other[[5, 9]] = other[[9, 5]]
    changes = finish(compare_models(model_of(matrix), model_of(other)))
    assert {changes.line(place)[0] for place in changes.ranking[:2]} == {"w5", "w9"}
    assert np.median(changes.scores) < 0.02
    assert "dimensions 20 and 24" in changes.notices[0]


@pytest.mark.parametrize("documents", [40, 2])
def test_two_swapped_words_rank_first_and_exceed_the_noise(tmp_path, documents):
    changes = finish(compare_sides(corpus_at(tmp_path, SWAPPED, documents), OPTIONS, **QUICK)).changes
    top = changes.ranking[:2]
    assert {changes.compared.words[place] for place in top} == set(SWAPPED)
    assert changes.noise.exceeded[top].all()
    assert changes.noise.exceeded.sum() <= 4
    assert any("deals out passages" in each for each in changes.notices) == (documents == 2)
    before, after = finish(neighbour_lists(changes, changes.places[SWAPPED[0]]))
    assert {(each.word[0], each.shared, each.runs) for each in before[:8]} == {("a", False, 3)}
    assert {each.word[0] for each in after[:8]} == {"g"}


def test_two_random_halves_mark_almost_nothing(tmp_path):
    changes = finish(compare_sides(corpus_at(tmp_path), OPTIONS, **QUICK)).changes
    assert len(changes.scores) == 144
    assert changes.noise.exceeded.sum() <= 2


def test_unequal_sides_get_the_same_settings_and_threads_change_nothing(tmp_path):
    corpus, options = corpus_at(tmp_path), SplitOptions(split="year<1901", runs=2)
    one, many = (finish(compare_sides(corpus, options, epochs=2, threads=count)) for count in (1, 3))
    assert one.changes.models[0].run.settings == one.changes.models[1].run.settings
    assert np.array_equal(one.changes.scores, many.changes.scores)
    assert np.array_equal(one.changes.noise.level, many.changes.noise.level)


def test_models_that_were_trained_differently_get_a_notice(tmp_path):
    first, second = finish(
        compare_sides(corpus_at(tmp_path), replace(OPTIONS, runs=2), **QUICK)
    ).changes.models
    assert finish(compare_models(first, second)).notices == ()
    longer = replace(second, run=replace(second.run, settings=replace(second.run.settings, window=9, seed=4)))
    assert "trained differently (window 4 and 9)" in finish(compare_models(first, longer)).notices[0]
    fixed = replace(second, run=replace(second.run, settings=replace(second.run.settings, fixed_window=True)))
    assert "window off and on)" in finish(compare_models(first, fixed)).notices[0]
    with pytest.raises(WordscopeError, match="Lower the frequency floor"):
        finish(compare_models(first, second, Measure(floor=10_000)))


def test_a_model_that_alone_keeps_capitals_gets_a_notice():
    lower, words = model_of(random_matrix()), [f"{'W' if row % 5 else 'w'}{row}" for row in range(400)]
    cased = replace(lower, embedding=Embedding(Vocabulary(words), lower.embedding.matrix))
    assert "Only the second model tells capitals apart" in finish(compare_models(lower, cased)).notices[0]
    assert finish(compare_models(cased, cased)).notices == ()


def test_a_side_is_the_corpus_that_its_filter_gives(tmp_path):
    corpus = corpus_at(tmp_path)
    split = split_corpus(corpus, "year<1901")
    for side in split.sides:
        part = finish(split.part(side.sentences, side.name, side.where))
        assert part.fingerprint == finish(prepare_again(corpus, part.vocabulary.recipe)).fingerprint


def test_a_control_deals_whole_documents_into_sides_of_the_same_sizes(tmp_path):
    corpus = corpus_at(tmp_path)
    split = split_corpus(corpus, "year<1910", "year>=1920")
    dealt = split.at_random(1)
    assert [split.tokens(each) for each in dealt] == [split.tokens(side.sentences) for side in split.sides]
    assert not np.array_equal(dealt[0], split.sides[0].sentences)
    assert not (dealt[0] | dealt[1])[sentences_of(corpus, 15)].any()
    assert all(len(set(dealt[0][sentences_of(corpus, document)])) == 1 for document in range(40))


def test_a_side_of_two_documents_is_set_against_other_whole_documents(tmp_path):
    corpus = corpus_at(tmp_path, documents=4)
    split = split_corpus(corpus, "year<1920")
    for seed in range(10):
        dealt = [set(split.at_random(seed)[0][sentences_of(corpus, document)]) for document in range(4)]
        assert dealt[0] ^ dealt[1] == dealt[2] ^ dealt[3] == {True, False}


@pytest.mark.parametrize(
    ("where", "against", "message"),
    [
        ("year<1800", "", "No document falls under “year<1800”"),
        ("year<2000", "", "No document falls under “year>=2000”"),
        ("year<1920", "year>1915", "4 of the documents in common"),
        ("era=old", "", "no column"),
        (" ", "", "Say which documents"),
    ],
)
def test_a_split_that_divides_nothing_is_refused(tmp_path, where, against, message):
    with pytest.raises(WordscopeError, match=message):
        split_corpus(corpus_at(tmp_path), where, against)


def test_cancelling_in_mid_training_leaves_no_thread(tmp_path):
    threads = threading.active_count()
    task = compare_sides(corpus_at(tmp_path), OPTIONS, epochs=100_000)
    assert next(each for each in task if each.stage.startswith("Training") and each.done).fraction < 1
    task.close()
    assert threading.active_count() == threads


def test_a_notice_names_the_documents_that_fall_on_neither_side(tmp_path):
    corpus = load(write(tmp_path / "a.csv", "year,text\n1850,old mill\n,lost leaf\n1950,new road\n"))
    assert split_corpus(corpus, "year<1900").notices == ("Left out for having no year: 1 document.",)
    assert not split_corpus(corpus, "year<1900", "year>1940").notices


def test_the_notice_of_a_stopped_model_names_no_folder():
    model = full_model()
    stopped = replace(model, name="Patients", named=False, run=replace(model.run, position=1))
    notes = " ".join(finish(compare_models(model, stopped)).notes)
    assert "The second model was stopped" in notes
    assert "Patients" not in notes


def test_the_order_of_a_shuffled_file_does_not_choose_the_words():
    words, matrix = [f"w{row}" for row in range(3000)], random_matrix(3000)
    counted = Embedding(Vocabulary(words, np.arange(3000, 0, -1)), matrix)
    shuffled = Embedding(Vocabulary(np.random.default_rng(0).permutation(words).tolist()), matrix)
    chosen = finish(choose_words(shuffled, counted, Measure())).words
    assert chosen == words[: len(chosen)] != words
