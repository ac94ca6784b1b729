"""A model's separate runs in its file."""

from dataclasses import replace
from pathlib import Path
from zipfile import ZipFile

import numpy as np
import pytest

from tests.storage.samples import opened, saved
from tests.training.test_runs import THREE, bits, stopped, train
from wordscope.core.errors import WordscopeError
from wordscope.vectors.steadiness import run_vectors


def reopened(model, folder, limit=None):
    return opened(saved(model, folder / "model.wordscope"), limit).model


@pytest.mark.parametrize("objective", ["negative-sampling", "hierarchical-softmax"])
def test_a_file_saved_at_any_point_of_any_run_resumes_to_the_same_bits(tmp_path, objective):
    settings = replace(THREE, objective=objective)
    whole = train(settings)
    for rounds in range(100):
        part = reopened(stopped(settings, rounds), tmp_path)
        if part.run.finished:
            break
        assert bits(train(settings, part)) == bits(whole)
    assert bits(part) == bits(whole)


def test_the_first_words_open_with_their_runs(tmp_path):
    model = train(THREE)
    first = reopened(model, tmp_path, 7)
    np.testing.assert_array_equal(
        run_vectors(first.embedding, slice(None)), run_vectors(model.embedding, range(7))
    )


def test_a_run_adds_about_a_quarter_of_the_size_of_the_matrices(tmp_path):
    sizes = []
    for runs in (2, 3):
        reopened(train(replace(THREE, dimensions=100, epochs=1, runs=runs)), tmp_path)
        sizes.append((tmp_path / "model.wordscope").stat().st_size)
    assert sizes[1] - sizes[0] < 0.35 * 2 * 40 * 100 * 4


@pytest.mark.parametrize("lost", ["run-2-input", "run-3-output-scales"])
def test_a_file_that_has_lost_part_of_a_run_is_refused_by_name(tmp_path, lost):
    reopened(train(THREE), tmp_path)
    with ZipFile(tmp_path / "model.wordscope") as whole, ZipFile(tmp_path / "part.wordscope", "w") as part:
        for name in whole.namelist():
            if name != f"{lost}.npy":
                part.writestr(name, whole.read(name))
    with pytest.raises(WordscopeError, match=lost):
        opened(tmp_path / "part.wordscope")


def test_a_model_of_the_first_release_is_one_run():
    model = opened(Path(__file__).with_name("version-1.wordscope")).model
    assert (model.runs, model.run.settings.runs, model.run.later_position, model.caveats) == (1, 1, 0, ())
