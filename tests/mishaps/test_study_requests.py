"""Random questions about awkward texts. Each gets one clear error, or a result that is sound and repeats."""

import csv
import json
import re
from contextlib import closing, suppress
from dataclasses import replace
from itertools import islice

import numpy as np
import pytest

from tests.comparison.samples import topical_sentences, word
from tests.corpus.makers import load
from tests.mishaps.seeds import chance_for, rounds
from tests.projects.samples import opened, saved, trained
from tests.storage.samples import bare_model
from wordscope.analyses import request_classes
from wordscope.analyses.binding import Binder
from wordscope.analyses.charts import charts_of
from wordscope.analyses.request import inputs_of
from wordscope.cli.analysis import print_records
from wordscope.core.errors import WordscopeError
from wordscope.core.options import options_of
from wordscope.core.tasks import finish
from wordscope.figures.charts.figure import chart_figure
from wordscope.figures.export import as_image
from wordscope.figures.study import contrast_chart, path_chart
from wordscope.figures.theme import LIGHT
from wordscope.io.csv_export import clipboard_text
from wordscope.projects.project import Project

JOBS = ("uses", "uses", "uses", "differences", "scale", "scale", "documents", "passages", "grow")
WORDS = [word(topic, number) for topic in range(3) for number in range(12)]
ODD_WORDS = ["nonesuch", "hapax", "AXM", "axm axn", "the", "=1+1", "<b>", "ax*", "…"]
# For each column, its usual cells and some strays.
COLUMNS = {
    "year": (range(1900, 1960), ["", "n/a", "9999", "c. 1850", "-44"]),
    "date": ([f"19{n}-0{n % 9 + 1}-1{n % 7}" for n in range(10, 50)], ["", "1920", "3/4/21", "0001-01-01"]),
    "price": ([0.1, 0.3, 2.5, -7, 12, 1e6], ["", "1e300", "1e-300", "12e456"]),
    "party": (["Whig", "Tory", "=Tory"], ["", "whig", "all"]),
    "author": ([f"author {number}" for number in range(30)], [""]),
    "same": (["one"], [""]),
}
RECIPES = [{}, {"min_count": 5}, {"phrases": True}, {"stop_words": True}, {"where": "party=Whig"}]
RECIPES += [{"drop_duplicates": "exact"}, {"keep_case": True}]
OPTIONS = {
    "by": [None, "nonesuch", *COLUMNS, *["year", "party"] * 4],
    "every": [None] * 12 + [1, 20, 20, 0.1, 1e-9, 1e12],
    "months": [False] * 15 + [True],
    "unit": [None] * 6 + [*COLUMNS],
    "min_uses": [None, 1, 1, 2, 5],
    "floor": [1, 5, 20],
    "k": [None, 0, 1, 10**6],
    "suggest": [0, 1, 6],
    "uncorrected": [False, True],
    "rank": ["meaning", "count"],
}


def awkward_table(path, chance):
    """Documents may be copies, a word long or without a word, and any cell may be a stray."""
    texts = []
    for _ in range(chance.choice([1, 2, 3, 12, 40, 40, 40])):
        sentences = topical_sentences(chance.choice([1, 30, 60]), chance.randrange(10**6))
        prose = ". The ".join(" ".join(each[: chance.choice([1, 8, 8])]) for each in sentences)
        texts.append(chance.choice([prose] * 12 + [*texts[:1] * 3, "axm", "axm " * 300, "hapax axm", "?"]))
    strays = chance.choice([0, 0.1, 0.5])
    with path.open("w", encoding="utf-8", newline="") as file:
        rows = (
            [*(chance.choice(each[chance.random() < strays]) for each in COLUMNS.values()), text]
            for text in texts
        )
        csv.writer(file).writerows([[*COLUMNS, "text"], *rows])
    return path


def some_model(corpus, chance):
    """Its own, or foreign vectors that lack some words and give others the very same vector."""
    if chance.random() < 0.6:
        return trained(corpus, dimensions=chance.choice([2, 8, 17]), runs=chance.choice([1, 3]))
    words = [each for each in corpus.vocabulary.words if chance.random() < 0.8] or ["axm"]
    random = np.random.default_rng(chance.randrange(10**6))
    vectors = random.standard_normal((chance.choice([1, 3, 1000]), chance.choice([1, 5])), np.float32)
    return bare_model(words, vectors[random.integers(len(vectors), size=len(words))])


def some_request(model, corpus, chance):
    def some_words():
        return ", ".join(chance.sample(WORDS * 3 + ODD_WORDS, chance.choice([1, 1, 2, 4, 9])))

    kind = request_classes(chance.choice(JOBS))[0]
    values = {name: chance.choice(OPTIONS[name]) for name in options_of(kind) if name in OPTIONS}
    for name, declared in inputs_of(kind).items():
        if name in ("model", "corpus"):
            values[name] = model if name == "model" else corpus
        elif name != "transform" and (declared.required or chance.random() < 0.5):
            values[name] = some_words()
    return finish(Binder(values).request(kind))


def answer_to(request):
    try:
        return finish(request.run())
    except WordscopeError as error:
        return str(error)


def table_of(answer):
    return answer if isinstance(answer, str) else clipboard_text(answer.columns, islice(answer.rows, 200))


def follow_up(result):
    """What the window asks of a word next."""
    for study in getattr(result, "studies", ()):
        assert study.typical(0).first(3)
        if last := len(study.groups) - 1:
            yield path_chart(study, LIGHT)
            yield contrast_chart(study, study.set_apart(0, last, 5), LIGHT)


def assert_sound(result, capsys):
    words = " ".join([result.title, result.summary, result.methods, *result.notes])
    assert not re.findall(r".{40}\b(?:nan|inf|None(?! of))\b", words)
    for chart in (*charts_of(result), *follow_up(result)):
        as_image(*chart_figure(chart, LIGHT)[:2], 0.5)
    print_records(result)
    for line in capsys.readouterr().out.splitlines():
        json.loads(line, parse_constant=pytest.fail)
    for row in islice(result.rows, 200):
        assert len(row) == len(result.columns)
        for at, (name, cell) in enumerate(zip(result.columns, row, strict=True)):
            if cell is None or isinstance(cell, str):
                continue
            assert np.isfinite(cell), (name, row)
            assert name not in ("p", "q") or 0 < cell <= 1, (name, row)
            assert not name.endswith("cosine") or abs(cell) < 1.0001, (name, row)
            if name.endswith("low"):
                assert cell - 1e-6 <= row[at - 1] <= row[at + 1] + 1e-6, (name, row)


@pytest.mark.parametrize("number", rounds(10))
def test_any_question_gets_a_sound_answer_or_one_clear_error(number, tmp_path, capsys, qapp):
    chance, project = chance_for("study", number), Project()
    try:
        corpus = load(awkward_table(tmp_path / "a.csv", chance), text_column="text", **chance.choice(RECIPES))
        model = some_model(corpus, chance)
    except WordscopeError:
        pytest.skip("This text is too small to have a model.")
    for _ in range(12):
        request = some_request(model, corpus, chance)
        # It is cancelled first. What that leaves half done must not spoil the next try.
        with closing(request.run()) as task, suppress(WordscopeError):
            list(islice(task, chance.randrange(6)))
        answer = answer_to(request)
        unused = replace(model, embedding=replace(model.embedding))
        assert table_of(answer) == table_of(answer_to(replace(request, model=unused))), request
        if isinstance(answer, str):
            assert (answer[-1] in ".?", "\n" in answer) == (True, False), answer
        else:
            assert_sound(answer, capsys)
            project.keep(answer)
    again = opened(saved(project, tmp_path / "a.wordscope-project")).project
    for kept, original in zip(again.results, project.results, strict=True):
        assert table_of(finish(kept.reopen())) == table_of(original.result), original.result.request
