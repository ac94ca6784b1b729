import tracemalloc
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.linalg import orthogonal_procrustes

from tests.comparison.samples import model_of, random_matrix, turned
from tests.projection.samples import unit
from wordscope.comparison import translation
from wordscope.comparison.alignment import align
from wordscope.comparison.dictionary import Dictionary
from wordscope.comparison.translation import COSINE, Translator
from wordscope.core.errors import WordscopeError
from wordscope.core.tasks import finish


def prepared(matrix):
    return unit(unit(matrix) - unit(matrix).mean(axis=0))


def pairs(rows, name="pairs"):
    return Dictionary(name, [(f"s{row}", f"t{row}") for row in rows])


def held_out(alignment):
    return not np.isin(alignment.accuracy.pairs.rows[:, 0], alignment.fitted[:, 0]).any()


def two_languages(noise=0.0, dimensions=None):
    matrix = random_matrix()
    other = turned(matrix + noise * random_matrix(seed=5), dimensions)
    return model_of(matrix, "s", "Ours"), model_of(other, "t", "Theirs")


def test_a_rotated_copy_scores_full_marks_and_is_turned_back():
    matrix = random_matrix()
    alignment = finish(align(model_of(turned(matrix)), model_of(matrix)))
    assert [share for _, share in alignment.accuracy.shares] == [1, 1, 1, 1]
    assert len(alignment.accuracy.trials) == 80
    assert held_out(alignment)
    assert finish(alignment.aligned_source()).embedding.matrix == pytest.approx(matrix, abs=1e-4)


def test_the_rotation_is_scipys_on_the_prepared_rows():
    source, target = two_languages(noise=0.8)
    alignment = finish(align(source, target, pairs(range(300)), test=pairs(range(300, 400))))
    ours, theirs = (prepared(model.embedding.matrix)[:300] for model in (source, target))
    assert alignment.rotation == pytest.approx(orthogonal_procrustes(ours, theirs)[0], abs=1e-4)


@settings(max_examples=20)
@given(st.integers(1, 300), st.integers(1, 300), st.integers(1, 10**5))
def test_csls_is_the_formula_however_few_cosines_are_worked_out_at_once(sources, targets, few):
    ours, theirs = random_matrix(sources, 8), random_matrix(targets, 8, seed=1)
    cosines = unit(ours) @ unit(theirs).T
    hubness = np.sort(cosines, axis=1)[:, -10:].mean(axis=1), np.sort(cosines, axis=0)[-10:].mean(axis=0)
    expected = 2 * cosines - hubness[0][:, None] - hubness[1]
    translator = Translator(model_of(ours).embedding, model_of(theirs).embedding)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(translation, "_FEW_COSINES", few)
        found = finish(translator.translate(range(sources), 5))
    assert found.scores == pytest.approx(-np.sort(-expected, axis=1)[:, :5], abs=1e-5)
    assert np.take_along_axis(expected, found.rows, axis=1) == pytest.approx(found.scores, abs=1e-5)
    assert finish(translator.translate([0], 1, COSINE)).scores[0, 0] == pytest.approx(
        cosines[0].max(), abs=1e-5
    )


def test_precision_counts_each_known_source_word_once_and_accepts_any_translation():
    source, target = two_languages()
    listed = [("s0", "t7"), ("s0", "t0"), ("s0", "t0"), ("S1", "T1"), ("s3", "nope"), ("nope", "t4")]
    far = int((prepared(source.embedding.matrix) @ prepared(source.embedding.matrix)[2]).argmin())
    test = Dictionary("test", [*listed, ("s2", f"t{far}")])
    accuracy = finish(align(source, target, pairs(range(100, 400)), test=test)).accuracy
    assert [(each.word, each.rank) for each in accuracy.trials] == [("s0", 1), ("s1", 1), ("s2", None)]
    assert dict(accuracy.shares) == pytest.approx(
        {"P@1": 2 / 3, "P@5": 2 / 3, "P@10": 2 / 3, "coverage": 0.6}
    )


def test_test_words_are_always_kept_out_of_the_fit():
    source, target = two_languages()
    apart = finish(align(source, target, pairs(range(400)), test=pairs(range(50), "test")))
    assert (len(apart.fitted), held_out(apart)) == (350, True)
    assert "50 pairs of pairs were left out" in apart.notices[0]
    same = finish(align(source, target, pairs(range(400)), test=pairs(range(400), "test")))
    assert (len(same.fitted), held_out(same)) == (320, True)
    assert "only a fifth" in same.notices[0]


def test_refinement_recovers_from_too_few_pairs():
    source, target = two_languages(noise=0.1)
    rough, refined = (
        finish(align(source, target, pairs(range(12)), test=pairs(range(100, 400)), refine=refine))
        for refine in (False, True)
    )
    assert "partly arbitrary" in rough.notices[0]
    assert rough.accuracy.precision(1) < 0.8
    assert refined.accuracy.precision(1) > 0.99


@pytest.mark.parametrize("step", [1, -1])
def test_different_dimensions_are_aligned_and_explained(step):
    source, target = two_languages(dimensions=32)[::step]
    alignment = finish(align(source, target, pairs(range(400))))
    assert alignment.accuracy.precision(1) == 1
    assert "dimensions" in alignment.notices[0]
    assert ("swapped" in alignment.notices[-1]) == (step == -1)
    assert finish(alignment.aligned_source()).embedding.dimensions == target.embedding.dimensions
    with pytest.raises(WordscopeError, match="do not share a space"):
        finish(align(source, target, as_is=True))


def test_an_exported_source_scores_the_same_as_it_is():
    source, target = two_languages(noise=1.0)
    test = pairs(range(200, 400))
    alignment = finish(align(source, target, pairs(range(200)), test=test))
    again = finish(align(finish(alignment.aligned_source()), target, test=test, as_is=True))
    assert 0.2 < alignment.accuracy.precision(1) < 1
    assert again.accuracy.trials == alignment.accuracy.trials


def test_no_usable_pairs_are_refused():
    source, target = two_languages()
    with pytest.raises(WordscopeError, match="share 0 words"):
        finish(align(source, target))
    with pytest.raises(WordscopeError, match="know 1 of the 2 pairs"):
        finish(align(source, target, pairs([3, 999])))


def test_rows_with_no_direction_take_no_part():
    matrix = random_matrix()
    other = turned(matrix)
    matrix[3], other[3] = np.nan, 0
    alignment = finish(align(model_of(matrix), model_of(other)))
    induced = finish(alignment.induced_dictionary())
    assert [(pair.source, pair.mutual) for pair in induced] == [(f"w{n}", True) for n in range(400) if n != 3]
    assert all(pair.source == pair.target for pair in induced)


def test_large_models_need_no_matrix_of_all_cosines_and_can_be_cancelled():
    matrix = random_matrix(20_000, 16)
    source, target = model_of(matrix), model_of(turned(matrix))
    finish(align(*two_languages(), pairs(range(400))))
    tracemalloc.start()
    reports = []
    assert finish(align(source, target), reports.append).accuracy.precision(1) == 1
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 4 * len(matrix) ** 2 / 40
    task = align(source, target)
    assert next(task).stage == reports[0].stage
    task.close()


def test_what_is_exported_names_no_folder():
    source, target = two_languages(dimensions=30)
    alignment = finish(align(source, replace(target, name="Patients", named=False), pairs(range(200))))
    assert "dimensions" in alignment.notes[0]
    assert "Patients" not in " ".join([*alignment.notes, finish(alignment.aligned_source()).public_name])
