import json
import random
import shutil
import zipfile
from pathlib import Path

import numpy as np
import pytest

from tests.projects.samples import RECIPE, opened, rows_of, saved
from tests.storage import samples as models
from wordscope.comparison import controlled_change
from wordscope.core.errors import WordscopeError
from wordscope.core.tasks import finish
from wordscope.corpus.loading import load_corpus
from wordscope.projects import sources
from wordscope.projects.contents import describe, rebuild
from wordscope.projects.open_items import OpenModel
from wordscope.projects.project import Project
from wordscope.projects.project_file import relocated
from wordscope.storage.model_writer import content_stamp

FROZEN = Path(__file__).with_name("version-1.wordscope-project")


def rewrite(path, change):
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    manifest = json.loads(members["project.json"])
    change(manifest)
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in (members | {"project.json": json.dumps(manifest)}).items():
            archive.writestr(name, content)


def assert_same_results(project, study):
    for kept, original in zip(project.results, study.results, strict=True):
        result = finish(kept.reopen())
        assert (kept.name, rows_of(result)) == (original.name, rows_of(original.result))
        assert result.caveats == original.result.caveats


def test_everything_comes_back_and_nothing_is_trained(study, path, monkeypatch):
    monkeypatch.delattr(controlled_change, "train_alone")
    again = opened(path)
    project = again.project
    assert (again.notices, again.missing, project.corpus.recipe) == ((), (), RECIPE)
    assert (project.word_lists, project.view) == (study.word_lists, study.view)
    assert project.dictionaries[0].pairs == study.dictionaries[0].pairs
    assert [vars(each) for each in project.own_sets] == [vars(each) for each in study.own_sets]
    assert (project.current.title, project.current.corpus) == (study.current.title, project.corpus)
    np.testing.assert_array_equal(project.current.model.output_matrix, study.current.model.output_matrix)
    assert rows_of(project.results[0].table) == rows_of(study.results[0].table)
    assert_same_results(project, study)


def test_it_holds_no_text_and_each_model_once(study, path):
    sentence = study.results[2].table.rows[0][1]
    again = saved(opened(path).project, path.with_name("again.wordscope-project"))
    for each in (path, again):
        assert sentence.encode() not in each.read_bytes()
        # The open model, which three results share, and the two sides of the comparison.
        assert sum(name.endswith(".wordscope") for name in zipfile.ZipFile(each).namelist()) == 3


def test_it_opens_on_another_computer_after_its_folder_has_moved(study, path, home, tmp_path):
    moved = path.parent.rename(tmp_path / "elsewhere")
    for kept_here in ("cache/corpora", "data/provenance"):
        shutil.rmtree(home / kept_here, ignore_errors=True)
    again = opened(moved / path.name)
    assert (again.missing, again.project.corpus.paths) == ((), (moved / "texts" / "dated.csv",))
    assert again.project.current.model.vocabulary.recipe.drop_words == "quimby"
    assert_same_results(again.project, study)


def test_a_copied_folder_uses_its_own_documents(path, tmp_path):
    copy = shutil.copytree(path.parent, tmp_path / "copy")
    assert opened(copy / path.name).project.corpus.paths == (copy / "texts" / "dated.csv",)


def test_lost_documents_are_named_survive_a_save_and_are_found_again(study, path, home, tmp_path):
    lost = Path("C:/Users/someone/work/texts/dated.csv")
    text = json.dumps(str((path.parent / "texts" / "dated.csv").as_posix()))
    rewrite(path, lambda old: old.update(json.loads(json.dumps(old).replace(text, f'"{lost.as_posix()}"'))))
    folder = (path.parent / "texts").rename(tmp_path / "found")
    shutil.rmtree(home / "cache" / "corpora", ignore_errors=True)
    again = opened(saved(opened(path).project, path))
    assert (again.missing, again.project.corpus, len(again.project.models)) == ((lost,), None, 1)
    assert rows_of(again.project.results[0].table) == rows_of(study.results[0].table)
    found = finish(rebuild(relocated(describe(again.project), lost, folder)))
    assert (found.missing, found.project.corpus.recipe) == ((), RECIPE)
    assert_same_results(found.project, study)


def test_a_result_is_never_reopened_on_other_text(path, home):
    table = path.parent / "texts" / "dated.csv"
    table.write_text(table.read_text() + "\n1930,Quite new words here." * 9)
    shutil.rmtree(home / "cache" / "corpora", ignore_errors=True)
    again = opened(path)
    assert "has changed" in again.notices[0]
    assert again.project.current.corpus is None
    with pytest.raises(WordscopeError, match="have changed"):
        finish(again.project.results[0].reopen())


def test_a_project_among_its_documents_is_not_read_as_one(study, path):
    folder = path.parent / "texts"
    before = finish(load_corpus([folder])).fingerprint
    saved(study, folder / path.name)
    assert finish(load_corpus([folder])).fingerprint == before


def test_a_large_model_is_only_pointed_to_and_is_not_dropped_when_lost(home, tmp_path, monkeypatch):
    monkeypatch.setattr(sources, "LARGE_BYTES", 1)
    file = models.saved(models.bare_model(), tmp_path / "vectors.bin")
    project = Project()
    project.add_model(OpenModel(models.opened(file).model, opened_from=(file, None)))
    path = saved(project, tmp_path / "p.wordscope-project")
    assert zipfile.ZipFile(path).namelist() == ["project.json"]
    away = file.rename(tmp_path / "away.bin")
    again = opened(path)
    assert (again.missing, again.project.models) == ((file,), [])
    saved(again.project, path)
    away.rename(file)
    models.assert_holds(opened(path).project.current.model)


def test_a_trained_model_whose_file_was_replaced_goes_into_the_project(home, tmp_path, monkeypatch):
    monkeypatch.setattr(sources, "LARGE_BYTES", 1)
    file = models.saved(models.full_model(), tmp_path / "m.wordscope")
    project = Project()
    project.add_model(OpenModel(models.full_model(), path=file, stamp=content_stamp(file)))
    models.saved(models.bare_model(matrix=-models.MATRIX), file)
    current = opened(saved(project, tmp_path / "p.wordscope-project")).project.current
    np.testing.assert_array_equal(current.model.embedding.matrix, models.MATRIX)
    assert (current.saved, current.path) == (False, None)


def test_the_result_of_a_newer_job_is_shown_and_carried_along(study, path):
    rewrite(path, lambda manifest: manifest["results"][0].update(job="prophecy", novelty=[1]))
    kept = opened(saved(opened(path).project, path)).project.results[0]
    assert (kept.job, kept.record["novelty"]) == ("prophecy", [1])
    assert rows_of(kept.table) == rows_of(study.results[0].table)
    np.testing.assert_array_equal(kept.record["parts"]["change"], study.results[0].result.changes.scores)
    with pytest.raises(WordscopeError, match="newer Wordscope"):
        finish(kept.reopen())


def test_a_newer_format_is_refused_with_advice(path):
    rewrite(path, lambda manifest: manifest.update(version=2))
    with pytest.raises(WordscopeError, match="update Wordscope"):
        opened(path)


def test_a_damaged_file_is_refused_by_name_or_opens(path):
    whole, dice = path.read_bytes(), random.Random(1)
    damaged = [b"", b"notes", whole[: len(whole) // 2], whole[:-9]]
    for place in dice.sample(range(len(whole)), 25):
        damaged.append(whole[:place] + bytes([whole[place] ^ 0x55]) + whole[place + 1 :])
    problems = []
    for content in damaged:
        path.write_bytes(content)
        try:
            opened(path)
        except WordscopeError as error:
            problems.append(str(error))
    assert len(problems) > 20
    assert all(path.name in problem and "\n" not in problem for problem in problems)


def test_the_frozen_sample_opens_whole(home, tmp_path):
    shutil.copy(FROZEN, tmp_path)
    (tmp_path / "texts").mkdir()
    shutil.copy(FROZEN.with_name("version-1.csv"), tmp_path / "texts" / "dated.csv")
    again = opened(tmp_path / FROZEN.name)
    project = again.project
    assert (again.notices, again.missing, project.corpus.recipe.where) == ((), (), "year>1800")
    assert (project.current.note, project.current.corpus) == ("run 1", project.corpus)
    assert project.word_lists["Cold"].entries[1] == "ice age"
    assert [len(project.dictionaries[0].pairs), len(project.own_sets)] == [12, 2]
    assert [kept.job for kept in project.results] == ["compare", "neighbours", "sentences", "align"]
    results = [finish(kept.reopen()) for kept in project.results]
    assert rows_of(results[0]) == rows_of(project.results[0].table)
    assert [row[0] for row in results[1].rows] == [row[0] for row in project.results[1].table.rows]
    assert len(results[2].rows) > 0
