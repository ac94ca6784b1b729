"""Every job that `interfaces` times, and the files that it works on."""

import csv
from pathlib import Path
from typing import NamedTuple

import wordscope
from tests.benchmarks.formats import WRITERS

MODEL, OTHER, STARTED = "a.wordscope", "b.wordscope", "started.wordscope"
TEXT, TABLE, DOCUMENT = "plain.txt", "dated.csv", "word.docx"
ENGLISH = "example:general-english"
PYTHON, COMMAND, WINDOW = EVERY_WAY = "Python", "command", "window"
_LINES_A_DOCUMENT = 40


class Job(NamedTuple):
    """`name` is its function and its command, and `places` and `options` are their arguments."""

    title: str
    name: str
    places: tuple = ()
    options: dict = {}  # noqa: RUF012
    output: str = ""
    ways: tuple = EVERY_WAY


def jobs_on(words, epochs):
    """`words` are twelve of the model's own. The window does the jobs in this order."""
    a, b, c = words[:3]
    low, high, listed = (", ".join(words[start : start + 4]) for start in (0, 4, 8))
    brief, table, model, both = {"epochs": 1}, (TABLE,), (MODEL,), (MODEL, OTHER)
    return [
        Job("read plain text", "vocabulary", (TEXT,)),
        Job("read it as a Word document", "vocabulary", (DOCUMENT,)),
        Job("read it as a table, filtered", "vocabulary", table, {"where": "year<1950"}),
        Job("the whole table, without near-copies", "vocabulary", table, {"drop_duplicates": "near"}),
        Job(f"train {epochs} epochs", "train", table, {"epochs": epochs, "runs": 1}, "c.wordscope"),
        Job("average 3 runs of 1 epoch", "train", table, brief | {"runs": 3}, "c.wordscope"),
        Job("1 epoch with subwords", "train", table, brief | {"runs": 1, "subwords": True}, "c.wordscope"),
        Job(
            "1 epoch with a head start",
            "train",
            table,
            brief | {"runs": 1, "start_from": ENGLISH},
            "c.wordscope",
        ),
        Job("words that moved", "moved", (STARTED,)),
        Job("sweep 6 models of 1 epoch", "sweep", table, brief | {"window": "2,5", "seeds": 3}),
        Job("save as text", "convert", (MODEL, "c.txt")),
        Job("open as text", "convert", ("c.txt", "c.wordscope")),
        Job("map 6,000 words", "map", model),
        Job("themes", "themes", model),
        Job("the map as a figure", "map", model, output="map.pdf"),
        Job("the map as a web page", "map", model, output="map.html"),
        Job("neighbours", "neighbours", (MODEL, a)),
        Job("similarity", "similarity", (MODEL, a, b)),
        Job("analogy", "analogy", (MODEL, f'"{a}" - "{b}" + "{c}"')),
        Job("sentences", "sentences", (MODEL, a)),
        Job("scores", "evaluate", model),
        Job("similarity matrix", "matrix", (MODEL, ", ".join(words))),
        Job("odd one out", "odd_one_out", (MODEL, listed)),
        Job("a word by year", "uses", (MODEL, c), {"by": "year"}),
        Job("all words by year", "differences", model, {"by": "year"}),
        Job("a scale", "scale", model, {"low": low, "high": high, "words": listed}),
        Job("rank documents", "documents", model, {"words": low}),
        Job("rank passages", "passages", model, {"words": high}),
        Job("grow a list", "grow", model, {"words": listed}),
        Job("compare two models", "compare", both),
        Job("align two models", "align", both),
        Job("translate a word", "translate", (*both, b)),
        Job("embed every line", "embed", model, ways=(PYTHON,)),
        Job("save the project", "save_project", output="all.wordscope-project", ways=(WINDOW,)),
        Job("open it", "open_project", ("all.wordscope-project",), ways=(WINDOW,)),
        Job("open Learn", "open_learn", ways=(WINDOW,)),
        Job("a step of Learn", "step", ways=(WINDOW,)),
    ]


def prepare(text, epochs):
    """Write the text in three forms and its models into the current folder, and give the jobs."""
    lines = text.read_text(encoding="utf-8").splitlines()
    Path(TEXT).write_bytes(text.read_bytes())
    Path(DOCUMENT).write_bytes(WRITERS["docx"](lines))
    with Path(TABLE).open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(
            [("year", "text")]
            + [
                (1900 + 100 * start // len(lines), "\n".join(lines[start : start + _LINES_A_DOCUMENT]))
                for start in range(0, len(lines), _LINES_A_DOCUMENT)
            ]
        )
    corpus = wordscope.load_corpus(TABLE)
    for name, options in {MODEL: {}, OTHER: {"seed": 2}, STARTED: {"start_from": ENGLISH}}.items():
        wordscope.save_model(wordscope.train(corpus, epochs=epochs, runs=1, **options), name)
    common = corpus.vocabulary.words[len(corpus.vocabulary) // 50 :]
    return jobs_on([word for word in common[:100] if word.isalpha()][:12], epochs)
