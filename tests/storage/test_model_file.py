import io
import json
import zipfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from tests.corpus.makers import write
from tests.storage.samples import MATRIX, assert_holds, full_model, opened, saved
from wordscope.core.errors import WordscopeError


def assert_same(model, expected):
    assert model.name == "m"
    assert_holds(model, expected.vocabulary.words, expected.embedding.matrix)
    assert model.vocabulary.recipe == expected.vocabulary.recipe
    np.testing.assert_array_equal(model.vocabulary.counts, expected.vocabulary.counts, strict=True)
    np.testing.assert_array_equal(model.output_matrix, expected.output_matrix, strict=True)
    np.testing.assert_equal(vars(model.run), vars(expected.run))
    np.testing.assert_equal(vars(model.map), vars(expected.map))


def edited(path, name, edit):
    """Packs the file again with one member changed, so that its checksums hold."""
    with zipfile.ZipFile(path) as archive:
        members = {member: archive.read(member) for member in archive.namelist()}
    members[name] = edit(members[name])
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for member in sorted(members):
            archive.writestr(member, members[member])
    return path


def replacing(old, new):
    return lambda content: content.replace(old, new)


def holding(array):
    file = io.BytesIO()
    np.save(file, array)
    return lambda _content: file.getvalue()


@pytest.mark.parametrize("name", ["m.wordscope", "m.wordscope.gz"])
def test_everything_comes_back(tmp_path, name):
    assert_same(opened(saved(full_model(), tmp_path / name)).model, full_model())


def test_the_frozen_sample_of_version_1_still_opens():
    """People have files like this one. If this fails, mend the reader: never write the sample again."""
    model = opened(Path(__file__).with_name("version-1.wordscope")).model
    assert_holds(model, ["oak", "橡树", "=elm", "two words"], MATRIX)
    np.testing.assert_array_equal(model.output_matrix, -MATRIX)
    recipe, run = model.vocabulary.recipe, model.run
    assert (model.name, model.vocabulary.counts.tolist()) == ("plants", [9, 7, 4, 2])
    assert (recipe.min_count, recipe.language, recipe.normalise) == (2, "en", "stem")
    assert all((recipe.keep_links, recipe.keep_boilerplate, recipe.grammar_phrases, recipe.tables_as_text))
    assert (run.settings.architecture, run.settings.learning_rate, run.settings.seed) == ("cbow", 0.05, 7)
    assert (run.epochs_done, run.losses[-1, 1], run.corpus_fingerprint) == (2.5, 3.25, "0123abcd")
    assert (run.sources[0].name, run.scores[0].score) == ("plants.txt", 0.25)
    assert (model.map.method, model.map.rows.tolist(), model.map.points[1, 1]) == ("tsne", [0, 2], 3)


def test_a_tree_has_one_row_fewer_than_its_words(tmp_path):
    model = full_model()
    settings = replace(model.run.settings, objective="hierarchical-softmax")
    model = replace(model, output_matrix=MATRIX[:3], run=replace(model.run, settings=settings))
    assert_same(opened(saved(model, tmp_path / "m.wordscope")).model, model)


def test_it_is_a_plain_zip_that_numpy_reads(tmp_path):
    path = saved(full_model(), tmp_path / "m.wordscope")
    with np.load(path, allow_pickle=False) as members:
        assert json.loads(members["manifest.json"])["version"] == 1
        np.testing.assert_array_equal(members["input"], MATRIX)
    first = path.read_bytes()
    assert saved(full_model(), path).read_bytes() == first


def test_it_opens_when_packed_again_or_sent_in_a_zip(tmp_path):
    path = saved(full_model(), tmp_path / "m.wordscope")
    with zipfile.ZipFile(tmp_path / "mail.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.write(path, path.name)
    assert_same(opened(tmp_path / "mail.zip").model, full_model())
    assert_same(opened(edited(path, "words.json", bytes)).model, full_model())


def test_a_limit_keeps_counts_and_recipe_but_cannot_be_trained_on(tmp_path):
    model = opened(saved(full_model(), tmp_path / "m.wordscope"), 2).model
    assert_holds(model, ["oak", "橡树"], MATRIX[:2])
    assert (model.vocabulary.counts.tolist(), model.vocabulary.recipe.normalise) == ([9, 7], "stem")
    assert (model.run, model.output_matrix, model.map) == (None, None, None)


def test_half_precision_rounds_and_opens_as_float32(tmp_path):
    model = opened(saved(full_model(), tmp_path / "m.wordscope", half_precision=True)).model
    assert_holds(model, full_model().vocabulary.words, MATRIX.astype(np.float16))


@pytest.mark.parametrize(
    ("member", "edit", "cause"),
    [
        ("manifest.json", replacing(b'"version": 1', b'"version": 2'), "newer Wordscope"),
        ("manifest.json", replacing(b'"words": 4', b'"words": 4000000'), "damaged"),
        ("manifest.json", replacing(b'"position": 55', b'"position": 89'), "schedule"),
        ("manifest.json", replacing(b'"position": 55', b'"position": "55"'), "position"),
        ("manifest.json", replacing(b'"window": 5', b'"window": -1'), "damaged.*Window"),
        ("manifest.json", lambda _: b"[" * 100_000, "damaged"),
        ("words.json", replacing(b'"oak"', b"7"), "words"),
        ("counts.npy", holding(np.array([9, 7, 0, -2])), "counts"),
        ("output.npy", holding(MATRIX[:3]), r"output\.npy"),
        ("input.npy", holding(MATRIX.astype(object)), "plain values"),
    ],
)
def test_a_newer_or_inconsistent_file_is_refused_with_its_cause(tmp_path, member, edit, cause):
    with pytest.raises(WordscopeError, match=cause):
        opened(edited(saved(full_model(), tmp_path / "m.wordscope"), member, edit))


def test_a_map_of_rows_that_do_not_exist_is_left_out(tmp_path):
    path = edited(saved(full_model(), tmp_path / "m.wordscope"), "map-rows.npy", holding(np.int32([0, 4])))
    assert opened(path).model.map is None


@pytest.mark.parametrize(
    "fault",
    [
        {"clusters": np.int32([0, 1]), "cluster_names": ("one",)},
        {"components": (1,)},
        {"axes": ("he", "she")},
    ],
)
def test_a_map_that_cannot_be_shown_is_left_out(tmp_path, fault):
    model = replace(full_model(), map=replace(full_model().map, **fault))
    assert opened(saved(model, tmp_path / "m.wordscope")).model.map is None


def test_a_changed_bit_or_a_lost_end_is_noticed(tmp_path):
    content = saved(full_model(), tmp_path / "m.wordscope").read_bytes()
    for damaged in (content.replace(MATRIX.tobytes(), (MATRIX * 2).tobytes()), content[:-40], bytes(500)):
        with pytest.raises(WordscopeError, match="damaged"):
            opened(write(tmp_path / "m.wordscope", damaged))
