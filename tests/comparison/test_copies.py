"""Real paragraphs are dealt to two sides by a coin, and one in twenty is repeated on its own side."""

import csv
import re

import numpy as np
import pytest

from tests.comparison.samples import word, write_dated_table
from wordscope.comparison.controlled_change import SplitOptions, compare_sides
from wordscope.core.tasks import finish
from wordscope.corpus.examples import STATE_OF_THE_UNION
from wordscope.corpus.loading import load_corpus
from wordscope.text.recipe import Recipe

QUICK = {"epochs": 10, "dimensions": 24}


def passages(count, length):
    corpus = finish(load_corpus([STATE_OF_THE_UNION.path], Recipe(where="year>=1980")))
    words = np.array(list(corpus.vocabulary.words))[corpus.ids[: count * length]]
    return [" ".join(each) for each in words.reshape(count, length)]


def misread(random, text):
    return " ".join(f"{each[:-1]}rn" if random.random() < 0.08 else each for each in text.split())


def with_copies(rows, kind, random):
    rows, originals = [list(row) for row in rows], list(rows)
    for chosen in random.permutation(len(rows))[: len(rows) // 20]:
        side, text = originals[chosen]
        hosts = [row for row in rows[: len(originals)] if row[0] == side]
        for number in range(random.integers(2, 21)):
            if kind == "inside":
                hosts[random.integers(len(hosts))][1] += f" {text}"
            elif kind == "retweet":
                rows.append([side, f"RT @reader{random.integers(999)}: {text} https://example.org/{number}"])
            else:
                rows.append(
                    [side, f"Gazette {number}. {misread(random, text)}" if kind == "reprint" else text]
                )
    return [rows[place] for place in random.permutation(len(rows))]


def study_of(path, rows, **settings):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("side", "text"), *rows])
    return finish(compare_sides(finish(load_corpus([path])), SplitOptions(split="side=a"), **settings))


@pytest.mark.parametrize(
    ("kind", "length"), [("exact", 40), ("retweet", 12), ("reprint", 200), ("inside", 40)]
)
def test_copies_are_no_finding(tmp_path, kind, length):
    random = np.random.default_rng(length)
    rows = [(random.choice(["a", "b"]), text) for text in passages(60_000 // length, length)]
    changes = study_of(tmp_path / "coin.csv", with_copies(rows, kind, random), **QUICK).changes
    assert changes.noise.exceeded.mean() <= 0.01
    assert 1 <= changes.noise.by_chance <= 0.02 * len(changes.scores)
    assert re.match(r"Copies count once.* [2-4]\d% of the text", changes.notices[0])


def test_a_planted_change_is_found_among_copies(tmp_path):
    swapped = word(0, 3), word(6, 5)
    lines = write_dated_table(tmp_path / "dated.csv", swapped, 600).read_text().splitlines()[1:]
    rows = [("a" if line[:4] < "1920" else "b", line[5:]) for line in lines]
    rows = with_copies(rows, "reprint", np.random.default_rng(0))
    changes = study_of(tmp_path / "planted.csv", rows, epochs=5, dimensions=16, subsample=0.0).changes
    assert {changes.compared.words[place] for place in np.flatnonzero(changes.noise.exceeded)} == set(swapped)


def test_a_text_on_both_sides_stays_once_on_each(tmp_path):
    texts = passages(40, 50)
    study = study_of(tmp_path / "both.csv", [(side, text) for side in "aab" for text in texts], epochs=1)
    counts = study.changes.compared.counts
    assert (study.left_out.documents, counts[:, 0].tolist()) == (40, counts[:, 1].tolist())
