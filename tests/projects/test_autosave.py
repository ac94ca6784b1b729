import os
from dataclasses import replace

import pytest

import wordscope
from tests.corpus.test_forgetting import kept_of
from tests.projects.samples import trained
from tests.storage.samples import full_model
from wordscope.core.errors import WordscopeError
from wordscope.core.tasks import finish
from wordscope.corpus.loading import load_corpus
from wordscope.projects.autosave import Autosave, discard_work, earlier_work, resume_work, unsaved_tree
from wordscope.projects.contents import describe
from wordscope.projects.manifest import Encoder
from wordscope.projects.open_items import OpenCorpus, OpenModel
from wordscope.projects.project import Project
from wordscope.storage.checkpoints import Checkpointer
from wordscope.text.word_lists import WordList
from wordscope.training.model import HeadStart


def keep(project, autosave=None, encoder=None):
    autosave, tree = autosave or Autosave(), unsaved_tree(project, describe(project), modified=True)
    finish(autosave.write((encoder or Encoder()).encode(tree)))
    return autosave


def test_work_is_offered_once_its_window_has_gone_and_to_one_window(study):
    autosave = keep(study)
    assert earlier_work() == []
    autosave.release()
    (work,) = earlier_work()
    assert (work.title, work.detail) == ("dated", "1 model, 1 word list, 4 kept results")
    resumed = finish(resume_work(work))
    assert (len(resumed.opened.project.results), earlier_work()) == (4, [])
    with pytest.raises(WordscopeError, match="Another Wordscope window"):
        finish(resume_work(work))
    discard_work(work)
    resumed.release()
    assert len(earlier_work()) == 1


def test_work_is_offered_whether_or_not_its_lock_left_a_file(study):
    (autosave := keep(study)).release()
    (autosave.folder / "lock").unlink(missing_ok=True)
    assert len(earlier_work()) == 1


def test_a_part_is_written_once_and_goes_with_its_result(study):
    encoder = Encoder()
    autosave = keep(study, None, encoder)
    before = {path: path.stat().st_ino for path in autosave.folder.glob("*.wordscope")}
    study.remove_result(study.results[0])
    keep(study, autosave, encoder).release()
    after = {path: path.stat().st_ino for path in autosave.folder.glob("*.wordscope")}
    assert (len(before), len(after), after.items() <= before.items()) == (3, 1, True)


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes")
def test_it_is_private(study):
    folder = keep(study).folder
    assert not any(path.stat().st_mode & 0o077 for path in (folder, *folder.iterdir()))


def test_only_work_that_holds_nothing_of_the_users_makes_way_for_newer(home):
    plain, listed = Project(), Project()
    plain.set_corpus(OpenCorpus.of(finish(load_corpus(["example:toy"]))))
    listed.keep_word_list(WordList(("cat",), "Pets"))
    for age, project in enumerate((plain, plain, listed)):
        (autosave := keep(project)).release()
        os.utime(autosave.folder / "project.json", (1e9 - age, 1e9 - age))
    assert [work.detail for work in earlier_work()] == ["", "1 word list"]
    assert len(list(autosave.folder.parent.iterdir())) == 2


def test_a_checkpoint_with_no_project_is_offered_and_can_be_deleted(home):
    checkpoint = Checkpointer()
    checkpoint.save(full_model())
    checkpoint.release()
    (work,) = earlier_work()
    assert (work.title, work.detail) == ("plants", "4 words, 2.5 of 4 epochs")
    resumed = finish(resume_work(work))
    assert (resumed.opened.project.current.model.run.position, earlier_work()) == (55, [])
    resumed.release()
    discard_work(work)
    assert (earlier_work(), checkpoint.path.exists()) == ([], False)


def test_damaged_work_is_listed_and_left_for_the_user_to_delete(study):
    (autosave := keep(study)).release()
    (autosave.folder / "project.json").write_text("{")
    (work,) = earlier_work()
    with pytest.raises(WordscopeError, match="damaged"):
        finish(resume_work(work))
    discard_work(work)
    assert not autosave.folder.exists()


def test_forgetting_a_text_reaches_unsaved_work_and_spares_its_models(study, home, tmp_path):
    keep(study).release()
    wordscope.forget(tmp_path / "work" / "texts")
    assert [kept_of(home, private) for private in ("dated", "quimby", "year>1800")] == [[], [], []]
    resumed = finish(resume_work(earlier_work()[0]))
    project = resumed.opened.project
    resumed.release()
    assert (project.corpus, project.results, list(project.word_lists)) == (None, [], ["Cold"])
    assert project.current.model.vocabulary.words == study.current.model.vocabulary.words


def test_a_head_start_tells_a_model_apart_before_the_defaults_that_follow_from_it(study):
    corpus, project = study.corpus.corpus, Project()
    alone = trained(corpus, architecture="cbow")
    started = replace(trained(corpus, architecture="skip-gram"), head_start=HeadStart())
    for model in (alone, started):
        project.add_model(OpenModel(model, training=True))
    assert [each.detail for each in project.models] == [
        "year>1800, model 1",
        "year>1800, head start, model 2",
    ]


def test_models_are_named_by_what_tells_them_apart(study):
    corpus, project = study.corpus.corpus, Project()
    for chosen in ({}, {"window": 2}, {"window": 2, "seed": 7}):
        project.add_model(OpenModel(trained(corpus, **{"window": 5} | chosen), training=True))
    details = ["year>1800, window 5, model 1", "year>1800, window 2, model 2", "year>1800, window 2, model 3"]
    assert [each.detail for each in project.models] == details
    for each in project.models[:2]:
        project.rename_model(each, "Mine")
    project.update_model(project.models[0], trained(corpus, window=5))
    assert [each.title for each in project.models[:2]] == ["Mine, window 5", "Mine, window 2"]
    assert project.models[0].model.public_name == "Mine"
