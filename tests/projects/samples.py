"""A small study, with something of every kind that a project holds."""

from dataclasses import replace

from tests.comparison.samples import write_dated_table
from wordscope.analyses.align import Align
from wordscope.analyses.compare import CompareSides
from wordscope.analyses.neighbours import Neighbours
from wordscope.analyses.sentences import Sentences
from wordscope.comparison.dictionary import Dictionary
from wordscope.core.tasks import finish
from wordscope.corpus.loading import load_corpus
from wordscope.projects.contents import describe
from wordscope.projects.open_items import OpenCorpus, OpenModel
from wordscope.projects.project import Project
from wordscope.projects.project_file import open_project, save_project
from wordscope.text.recipe import Recipe
from wordscope.text.word_lists import WordList
from wordscope.training.defaults import settings_for
from wordscope.training.trainer import Trainer
from wordscope.vectors.evaluation_sets import AnalogySet, PairSet

RECIPE = Recipe(drop_words="quimby", where="year>1800")
QUICK = {"dimensions": 8, "epochs": 1}


def trained(corpus, **chosen):
    return finish(Trainer(corpus, settings_for(corpus, **(QUICK | {"threads": 1, "runs": 1} | chosen))).run())


def study_in(folder, **size):
    (folder / "texts").mkdir(parents=True)
    corpus = finish(load_corpus([write_dated_table(folder / "texts" / "dated.csv", **size)], RECIPE))
    project, model = Project(), trained(corpus)
    project.set_corpus(OpenCorpus.of(corpus))
    project.add_model(OpenModel(model, project.corpus, saved=False, note="run 1"))
    project.choose_model(project.models[0])
    words = model.vocabulary.words
    project.keep_word_list(WordList((words[0], "ice age"), "Cold"))
    project.dictionaries = (Dictionary("Typed pairs", [(word, word) for word in words[:12]]),)
    project.own_sets = (
        PairSet("pairs.txt", ((words[0], words[1]),), (0.5,)),
        AnalogySet("questions.txt", (tuple(words[:4]),), (("all", 1),)),
    )
    project.view["window"] = {"workspace": "compare", "word": words[1]}
    for request in (
        CompareSides(corpus, question={"split": "year<1920", "runs": 2}, settings=QUICK),
        Neighbours(model, words[0]),
        Sentences(model, words[0]),
        Align(model, replace(model, name="other"), project.dictionaries[0]),
    ):
        project.keep(finish(request.run()))
    return project


def saved(project, path):
    finish(save_project(describe(project), path))
    return path


def opened(path):
    return finish(open_project(path))


def holdings(project):
    """All that the user has made, in a form that can be compared."""
    return {
        "text": project.corpus and (project.corpus.corpus.fingerprint, project.corpus.corpus.recipe),
        "models": [(each.model.name, hash(each.model.embedding.matrix.tobytes())) for each in project.models],
        "lists": list(project.word_lists.values()),
        "word files": [each.name for each in (*project.dictionaries, *project.own_sets)],
        "results": [(kept.id, kept.name, kept.job, kept.table.columns) for kept in project.results],
    }


def rows_of(table):
    return [list(row) for row in table.rows]
