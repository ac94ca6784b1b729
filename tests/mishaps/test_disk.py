"""After a kill or a full disk, what was there is whole, and no litter stays."""

from pathlib import Path

import pytest

from tests.corpus.makers import write
from tests.learn.lessons import lesson_after
from tests.mishaps.disk import contents, full_disks, kills
from tests.projects.samples import holdings, opened, saved, study_in
from tests.storage import samples as models
from wordscope.analyses.uses import Uses
from wordscope.core.tasks import finish
from wordscope.io.csv_export import write_csv
from wordscope.io.folders import data_folder
from wordscope.learn.lesson.file import lesson_bytes, write_lesson
from wordscope.projects.autosave import Autosave, discard_work, earlier_work, resume_work, unsaved_tree
from wordscope.projects.contents import describe
from wordscope.projects.manifest import Encoder
from wordscope.text.word_lists import WordList


@pytest.fixture
def project(tmp_path):
    return study_in(tmp_path / "work", sentences=400)


def change(project):
    project.remove_result(project.results[0])
    project.keep_word_list(WordList(("oak", "elm"), "Trees"))
    words = WordList(project.current.model.vocabulary.words[:1])
    return project.keep(finish(Uses(project.current.model, (words,), by="year", every=20).run())).result


@pytest.fixture(params=["project", "table", "lesson"])
def saving(request, project, tmp_path):
    """A file, a function that writes something else to it, and one that reads it."""
    (path := tmp_path / "out" / "mine").parent.mkdir()
    if request.param == "project":
        saved(project, path)
        change(project)
        return path, lambda: saved(project, path), lambda: holdings(opened(path).project)
    path.write_bytes(b"old")
    if request.param == "table":
        result = change(project)
        return path, lambda: write_csv(path, *result.exported({})), path.read_bytes
    return path, lambda: write_lesson(lesson_bytes(lesson_after()), path), path.read_bytes


def test_a_kill_leaves_the_old_file_or_the_new_one(saving):
    path, save, read = saving
    old, found = read(), []
    for _ in kills(save, path.parent):
        found.append(read())
        save()
        assert list(path.parent.iterdir()) == [path]
    assert found == [old] * (len(found) - 1) + [read()] != [old] * len(found)


def test_a_full_disk_leaves_the_old_file_and_says_why(saving):
    path, save, read = saving
    before, written = contents(path.parent), []
    for refusal in full_disks(save, path.parent):
        if refusal:
            assert refusal.startswith(f"Cannot write {path}: ")
            assert contents(path.parent) == before
        else:
            written.append(read())
    assert written == [read()] * len(written)


def left_behind():
    """What the next window can continue with. Once that is deleted, nothing may be left."""
    found = []
    for work in earlier_work():
        resumed = finish(resume_work(work))
        resumed.release()
        found.append(holdings(resumed.opened.project))
        discard_work(work)
    assert [path.name for path in data_folder("unsaved").rglob("*.*")] == []
    return found


@pytest.mark.parametrize("mishaps", [kills, full_disks])
def test_unsaved_work_is_always_one_whole_version(project, home, mishaps):
    folder, encoder, versions = Autosave().folder, Encoder(), [[]]

    def keep():
        autosave = Autosave(folder)
        try:
            finish(autosave.write(encoder.encode(unsaved_tree(project, describe(project), modified=True))))
        finally:
            autosave.release()

    # The first write, and then one that drops some parts and adds others.
    for _ in range(2):
        versions.append([holdings(project)])
        found = [left_behind() for _ in mishaps(keep, data_folder("unsaved"))]
        assert (found[0], found[-1]) == tuple(versions[-2:])
        assert all(each in versions[-2:] for each in found)
        keep()
        change(project)
    if mishaps is kills:
        whole = versions[-1]
        assert all(left_behind() in (whole, []) for _ in kills(Autosave(folder).discard, folder.parent))


@pytest.mark.parametrize("mishaps", [kills, full_disks])
def test_a_study_gives_the_same_whatever_befell_its_caches(project, home, tmp_path, wordscope, mishaps):
    model, table = project.current.model, project.corpus.corpus.paths[0]
    command = "uses", models.saved(model, tmp_path / "m.wordscope"), model.vocabulary.words[0], "--by", "year"
    # It has been saved again, so it is not in the cache.
    table = write(tmp_path / "again.csv", Path(table).read_bytes())
    printed = []

    def study():
        printed.append(wordscope(*command, "--corpus", table, "--every", 20)[:2])

    for _ in mishaps(study, home):
        study()
    assert printed == [(0, printed[0][1])] * len(printed)
    assert len(printed[0][1]) == 2
