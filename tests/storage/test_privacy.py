"""What a saved model tells a stranger, and what its owner can still do with it."""

import json
import os
import shutil
import stat
import zipfile
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pytest

import wordscope as api
from tests.corpus.makers import load, write
from tests.storage.samples import MATRIX, full_model, opened, saved
from tests.storage.test_model_file import edited
from wordscope import WordscopeError
from wordscope.core.options import option
from wordscope.core.tasks import finish
from wordscope.corpus.loading import save_pasted
from wordscope.corpus.model_text import find_text
from wordscope.io.atomic import atomic_write
from wordscope.io.folders import cache_folder, data_folder
from wordscope.storage.checkpoints import Checkpointer, abandoned
from wordscope.storage.privacy import owners_manifest, public_manifest
from wordscope.text.lookup import UnknownWord, find_word
from wordscope.training.model import ScorePoint
from wordscope.vectors.embedding import Embedding

VISIT = "Nurse Okafor saw Quimby today. Zelda Quimby's cough is better. Rest helps the cough.\n" * 30
SECRETS = ("clinic", "zelda", "quimb", "okafor", "visit", "spared", "unjoined", "remarks")
TRAINING = ("--dimensions", 8, "--epochs", 1, "--threads", 1)


@pytest.fixture
def folder(tmp_path):
    return write(tmp_path / "Clinic interviews" / "Zelda Quimby" / "visit.txt", VISIT).parents[1]


@pytest.fixture
def shared(folder, tmp_path, wordscope):
    names = write(tmp_path / "names.txt", "Zelda\nQuimby\nOkafor\n")
    options = ("--stop-list", names, "--normalise", "stem", "--phrases", "--where", "folder~Zelda")
    free_text = ("--keep-words", "spared", "--skip-phrases", "left_unjoined", "--text-column", "remarks")
    path = tmp_path / "study.wordscope"
    assert wordscope("train", folder, "-o", path, *options, *free_text, *TRAINING)[0] == 0
    return path


@pytest.fixture
def move_to_another_computer(monkeypatch, tmp_path_factory):
    return lambda: monkeypatch.setenv("WORDSCOPE_HOME", str(tmp_path_factory.mktemp("other")))


def told_by(path, secrets=SECRETS):
    with zipfile.ZipFile(path) as archive:
        content = b"".join(name.encode() + archive.read(name) for name in archive.namelist()).lower()
    return [secret for secret in secrets if secret.lower().encode() in content]


def manifest_of(path):
    with zipfile.ZipFile(path) as archive:
        return json.loads(archive.read("manifest.json"))


def why_missing(model, word):
    with pytest.raises(UnknownWord) as refusal:
        find_word(model.vocabulary, word)
    return refusal.value.reason


def test_a_model_names_no_source_and_no_dropped_word(shared, folder, tmp_path):
    checksum = load(folder).sources[0].fingerprint
    assert told_by(shared, (*SECRETS, tmp_path.name, checksum)) == []
    assert opened(shared).model.name == "study"


def test_its_key_cannot_be_worked_out_from_the_secrets(shared, tmp_path, move_to_another_computer):
    model = opened(shared).model
    move_to_another_computer()
    ours, theirs = manifest_of(shared), manifest_of(saved(model, tmp_path / "study.wordscope"))
    assert {key for key in ours if ours[key] != theirs[key]} == {"owner_key"}


@pytest.mark.parametrize("options", [(), ("--space", "mean"), ("--limit", 3), ("--half-precision",)])
def test_a_converted_model_is_as_clean(shared, tmp_path, wordscope, options):
    assert wordscope("convert", shared, tmp_path / "copy.wordscope", *options)[0] == 0
    assert told_by(tmp_path / "copy.wordscope", (*SECRETS, "study")) == []


def test_a_checkpoint_is_as_clean_and_is_offered_by_name(shared):
    checkpoint = Checkpointer()
    checkpoint.save(replace(opened(shared).model, name="Clinic interviews"))
    checkpoint.release()
    assert told_by(checkpoint.path) == []
    (offer,) = abandoned()
    assert offer.name == opened(checkpoint.path).model.name == "Clinic interviews"
    offer.checkpoint.discard()


def test_its_owner_needs_no_cache_to_find_the_text_explain_and_resume(shared, folder, tmp_path, wordscope):
    shutil.rmtree(cache_folder("corpora"))
    model = opened(shared).model
    assert "dropped as a stop word" in why_missing(model, "Quimby's")
    assert finish(find_text(model.vocabulary, model.run.corpus_fingerprint)).name == "Clinic interviews"
    more = tmp_path / "more.wordscope"
    assert wordscope("train", folder, "--resume", shared, "--epochs", 2, "-o", more)[0] == 0
    assert (opened(more).model.run.epochs_done, told_by(more)) == (2, [])


def test_a_stranger_is_not_told_that_a_dropped_word_never_occurred(
    shared, tmp_path, move_to_another_computer
):
    move_to_another_computer()
    for path in (shared, saved(opened(shared).model, tmp_path / "passed on.wordscope")):
        model = opened(path).model
        assert "absent, or dropped" in why_missing(model, "Quimby")
        assert finish(find_text(model.vocabulary, model.run.corpus_fingerprint)) is None


def test_a_colleague_with_the_documents_resumes_without_the_stop_list(
    shared, folder, tmp_path, wordscope, move_to_another_computer
):
    move_to_another_computer()
    more = tmp_path / "more.wordscope"
    assert wordscope("train", folder, "--resume", shared, "--epochs", 2, "-o", more)[0] == 0
    assert (opened(more).model.vocabulary.words, told_by(more)) == (opened(shared).model.vocabulary.words, [])


def test_a_colleague_is_asked_for_a_filter_that_the_file_withholds(
    folder, tmp_path, wordscope, move_to_another_computer
):
    write(folder / "other.txt", "The cough is worse.")
    path, where = tmp_path / "m.wordscope", ("--where", "file~visit")
    assert wordscope("train", folder, "-o", path, *where, *TRAINING)[0] == 0
    move_to_another_computer()
    resume = ("train", folder, "--resume", path, "--epochs", 2, "-o", tmp_path / "more.wordscope")
    assert "as before: --where" in wordscope(*resume)[2]
    status, _, said = wordscope(*resume, *where)
    assert (status, "ignored" in said) == (0, False)
    assert api.train(folder, resume=opened(path).model, epochs=2, where=where[1]).run.epochs_done == 2


def test_a_file_cannot_name_paths_to_be_read(shared, folder, move_to_another_computer):
    move_to_another_computer()
    manifest = manifest_of(shared) | {"provenance": {"paths": [str(folder)]}, "owner_key": "../*"}
    model = opened(edited(shared, "manifest.json", lambda _: json.dumps(manifest))).model
    assert model.vocabulary.provenance.paths == ()


def test_a_damaged_or_unwritable_record_costs_only_the_private_part(shared, tmp_path):
    model = opened(shared).model
    (record,) = data_folder("provenance").iterdir()
    record.write_bytes(record.read_bytes().replace(b'"remarks"', b"7"))
    assert opened(shared).model.vocabulary.recipe.drop_words == ""
    assert opened(saved(model, shared)).model.vocabulary.recipe == model.vocabulary.recipe
    shutil.rmtree(record.parent)
    write(record.parent, "a file where the folder should be")
    assert told_by(saved(model, tmp_path / "again.wordscope")) == []


def test_an_old_file_is_clean_when_saved_again(tmp_path):
    old = opened(Path(__file__).with_name("version-1.wordscope")).model
    path = saved(old, tmp_path / "new.wordscope")
    assert told_by(path, ("plants", "89ef", "pairs")) == []
    assert opened(path).model.run.sources == old.run.sources


@pytest.mark.parametrize("name", ["m.wordscope", "m.txt"])
def test_names_that_an_old_version_let_into_the_vocabulary_are_left_out(tmp_path, name):
    model = full_model()
    recipe = replace(model.vocabulary.recipe, drop_words="Quimby Okafor")
    vocabulary = replace(model.vocabulary, words=["oak", "quimbi", "elm", "nurs_okafor"], recipe=recipe)
    again = opened(saved(replace(model, embedding=Embedding(vocabulary, MATRIX)), tmp_path / name)).model
    assert list(again.vocabulary.words) == ["oak", "elm"]
    np.testing.assert_array_equal(again.embedding.matrix, MATRIX[[0, 2]])


def test_a_model_of_several_runs_stays_whole_without_such_names(folder, tmp_path):
    model = api.train(folder, runs=2, dimensions=8, epochs=1, threads=1)
    vocabulary = replace(model.vocabulary, recipe=replace(model.vocabulary.recipe, drop_words="Quimby"))
    model = replace(model, embedding=replace(model.embedding, vocabulary=vocabulary))
    again = opened(saved(model, tmp_path / "m.wordscope")).model
    assert (len(model.vocabulary) - len(again.vocabulary), len(again.embedding.runs)) == (2, 2)
    rows = [vocabulary.row_of(word) for word in again.vocabulary.words]
    np.testing.assert_array_equal(again.output_runs[1].codes, model.output_runs[1].codes[rows])
    with pytest.raises(WordscopeError, match="without some of its words"):
        api.train(api.load_corpus(folder), resume=again, epochs=2)


def test_own_sets_and_words_typed_for_unused_axes_stay_private(tmp_path):
    model = full_model()
    scores = (ScorePoint(1, "Clinic pairs", 0.5, 3, 9), ScorePoint(1, "SimLex-999", 0.25, 3, 999))
    model = replace(model, run=replace(model.run, scores=scores), map=replace(model.map, axes=("Zelda",) * 4))
    path = saved(model, tmp_path / "m.wordscope")
    assert told_by(path, (*SECRETS, "SimLex")) == ["SimLex"]
    assert (opened(path).model.run.scores, opened(path).model.map.axes) == (scores, model.map.axes)


def test_a_new_field_of_text_is_private_unless_declared_public():
    @dataclass
    class Future:
        needed: str
        notes: tuple[str, ...] = ()
        size: int = 0
        table: str | None = option(None, "", "", kind=str)
        script: str = option("", "", "", public=True)

    manifest = public_manifest({"future": Future("a", ("b",), 3, "c", "Latin")}, {})
    assert list(manifest["future"].values()) == ["", [], 3, None, "Latin"]
    assert list(owners_manifest(manifest)["future"].values()) == ["a", ["b"], 3, "c", "Latin"]


@pytest.mark.skipif(os.name == "nt", reason="Windows keeps each user's folders private by other means.")
class TestPermissions:
    @pytest.fixture(autouse=True)
    def generous_umask(self):
        before = os.umask(0)
        yield
        os.umask(before)

    def open_to_others(self, home):
        return [path for path in home.rglob("*") if stat.S_IMODE(path.stat().st_mode) & 0o077]

    def test_cached_and_pasted_text_and_checkpoints_are_the_owners_alone(self, home, shared):
        save_pasted(VISIT)
        checkpoint = Checkpointer()
        checkpoint.save(full_model())
        checkpoint.release()
        assert {"corpora", "pasted", "checkpoints", "provenance"} <= {each.name for each in home.glob("*/*")}
        assert self.open_to_others(home) == []

    def test_what_an_old_version_left_is_closed_but_no_link_is_followed(self, home, folder, wordscope):
        for name in ("cache/corpora/a/text", "data/pasted/b/Pasted text.txt"):
            write(home / name, VISIT)
        link = home / "cache" / "link"
        link.symlink_to(folder)
        assert wordscope("vocabulary", folder)[0] == 0
        assert self.open_to_others(home) == [link]

    def test_a_draft_is_no_more_readable_than_the_file_that_it_replaces(self, tmp_path):
        path = write(tmp_path / "secret.csv", "old")
        path.chmod(0o600)
        with atomic_write(path):
            assert self.open_to_others(tmp_path) == []
        with atomic_write(tmp_path / "new.csv"):
            pass
        assert self.open_to_others(tmp_path) == [tmp_path / "new.csv"]
