"""Projects, unsaved work and lessons, and the small files that people give beside a text or a model."""

import gzip
import shutil
from contextlib import suppress
from functools import partial

import numpy as np

from tests.corpus.makers import of_text, write, xlsx
from tests.learn.lessons import lesson_after
from tests.mishaps.documents import delimited
from tests.mishaps.readers import Sample
from tests.projects.samples import opened, saved, study_in
from tests.storage.test_vector_layouts import npy
from wordscope.analyses.study_options import Transform
from wordscope.analyses.uses import Uses
from wordscope.comparison.dictionary import read_dictionary
from wordscope.core.errors import WordscopeError
from wordscope.core.tasks import finish
from wordscope.corpus.sources.spelling_tables import read_spellings
from wordscope.corpus.sources.stop_lists import read_stop_list, read_word_list
from wordscope.io.csv_export import clipboard_text
from wordscope.learn.lesson.file import lesson_bytes, read_lesson
from wordscope.learn.lesson.lesson import OBJECTIVES
from wordscope.projects.autosave import Autosave, earlier_work, resume_work, unsaved_tree
from wordscope.projects.contents import describe
from wordscope.projects.manifest import MANIFEST, Encoder
from wordscope.text.word_lists import WordList
from wordscope.vectors.evaluation_files import read_set

COUNTED = [["word", "count"], ["ice age", 12], ["#metoo", 3], ["café", 1]]
PAIRS = [["from", "to"], ["vp", "up"], ["olde", "old"]]
LISTS = {
    "words.txt": "# Cold things\nice age, snow\ncafé | a remark\n",
    "words.txt.gz": gzip.compress(b"ice\nsnow\n", mtime=0),
    "words.csv": delimited(COUNTED),
    "words.xlsx": xlsx(Words=COUNTED),
}


def samples(folder):
    project = study_in(folder, sentences=400)
    model, corpus = project.current.model, project.corpus.corpus
    words = WordList(model.vocabulary.words[:1])
    project.keep(finish(Uses(model, (words,), corpus, by="year", every=20).run()))
    yield Sample(saved(project, folder / "a.wordscope-project"), open_project, 50)
    autosave = Autosave()
    finish(autosave.write(Encoder().encode(unsaved_tree(project, describe(project), modified=True))))
    autosave.release()
    shutil.copytree(autosave.folder, folder / "unsaved")
    yield Sample(folder / "unsaved" / MANIFEST, partial(resume, autosave.folder), 25)
    yield Sample(write(folder / "a.wordscope-lesson", lesson_bytes(lesson_after(3))), teach, 60)
    for name, content in LISTS.items():
        yield Sample(write(folder / name, content), read_words, 20)
    yield Sample(write(folder / "spellings.csv", delimited(PAIRS)), merge_spellings)
    yield Sample(write(folder / "pairs.tsv", delimited(PAIRS[1:], "\t")), read_dictionary, 30)
    yield Sample(write(folder / "questions.txt", ": kin\nman king woman queen\n" * 2), read_set, 30)
    yield Sample(write(folder / "ratings.csv", "a,b,score\ntea,jam,1.5\noak,elm,9\n"), read_set, 30)

    def study(path):
        show(finish(Uses(model, (words,), corpus, near=words, transform=Transform.read(path)).run()))

    matrix = np.eye(model.embedding.matrix.shape[1], dtype=np.float32) + 0.125
    yield Sample(write(folder / "transform.npy", npy(matrix)), study, 40)


def open_project(path):
    use(opened(path), path.with_stem("again"))


def resume(folder, manifest):
    """Damaged work is still listed, so that it can be deleted."""
    shutil.copytree(manifest.parent, folder, dirs_exist_ok=True)
    (work,) = earlier_work()
    f"{work.title}{work.detail}{work.when}".encode()
    try:
        resumed = finish(resume_work(work))
    except WordscopeError as error:
        # The user never sees this file, and knows it only as unsaved work.
        raise WordscopeError(f"{manifest.name}: {error}") from error
    resumed.release()
    use(resumed.opened, manifest.parent.with_suffix(".wordscope-project"))


def use(found, elsewhere):
    """A project that opens can be shown, and saved again. A kept result may still be lost on its own."""
    project = found.project
    "".join([*found.notices, *(each.title for each in project.models), *project.word_lists]).encode()
    for kept in project.results:
        clipboard_text(*kept.exported())
        with suppress(WordscopeError):
            show(finish(kept.reopen()))
    try:
        opened(saved(project, elsewhere))
    except WordscopeError as error:
        raise AssertionError("It opened, but its copy does not.") from error


def show(result):
    assert result.title + result.summary + clipboard_text(*result.exported({}))


def teach(path):
    lesson = finish(read_lesson(path))
    lesson.advance()
    assert np.isfinite([lesson.step(each).loss for each in OBJECTIVES]).all()
    lesson.reset()
    assert finish(read_lesson(write(path.with_stem("again"), lesson_bytes(lesson)))).words == lesson.words


def read_words(path):
    f"{read_word_list(path).text}{read_stop_list(path)}".encode()


def merge_spellings(path):
    of_text("Vp the olde hill", spellings=read_spellings(path))
