import csv
import json
import os
import subprocess
import sys

import numpy as np
import pytest

import wordscope_kernels


@pytest.fixture
def model(tmp_path):
    """Three groups of twenty words, whose names say which group they are in."""
    random = np.random.default_rng(1)
    vectors = np.tile(np.eye(3, 10), (20, 1)) + random.normal(0, 0.1, (60, 10))
    words = ["=ant", *(f"{'abc'[row % 3]}word{row}" for row in range(1, 60))]
    path = tmp_path / "model.txt"
    path.write_text(
        "".join(f"{word} {' '.join(map(str, row))}\n" for word, row in zip(words, vectors, strict=True))
    )
    return path


def read(path):
    return list(csv.reader(path.read_text(encoding="utf-8-sig").splitlines()))


@pytest.mark.parametrize("method", ["tsne", "pca"])
def test_the_table_puts_each_word_beside_its_own_kind(wordscope, model, tmp_path, method):
    status, printed, notices = wordscope(
        "map", model, "-o", tmp_path / "map.csv", "--method", method, "--words", 45
    )
    assert (status, printed) == (0, [])
    assert "45 of 60 words shown" in notices
    assert (tmp_path / "map.csv").read_bytes().splitlines()[0] == b"word,x,y"
    rows = read(tmp_path / "map.csv")[1:]
    assert not rows[0][0].startswith("=")
    spots = np.array([complex(float(x), float(y)) for _, x, y in rows])
    assert (np.argsort(np.abs(spots[:, None] - spots))[:, 1] % 3 == np.arange(45) % 3).all()


def test_json_is_printed_beside_a_table(wordscope, model, tmp_path):
    status, printed, _ = wordscope("map", model, "-o", tmp_path / "map.csv", "--method", "pca", "--json")
    assert status == 0
    table = read(tmp_path / "map.csv")
    assert [json.loads(line)["word"] for (line,) in printed[1:]] == [row[0] for row in table[2:]]


def test_a_seed_repeats_the_map_and_clusters_are_added_on_request(wordscope, model, tmp_path):
    for name, seed in (("one", 4), ("two", 4), ("other", 5)):
        wordscope("map", model, "-o", tmp_path / f"{name}.csv", "--seed", seed, "--clusters")
    assert read(tmp_path / "one.csv") == read(tmp_path / "two.csv") != read(tmp_path / "other.csv")
    assert read(tmp_path / "one.csv")[0] == ["word", "x", "y", "cluster", "cluster_name"]


@pytest.mark.usefixtures("qapp")
@pytest.mark.parametrize(("name", "start"), [("a.png", b"\x89PNG"), ("a.SVG", b"<?xml"), ("a.pdf", b"%PDF")])
def test_the_suffix_picks_the_kind_of_picture(wordscope, model, tmp_path, name, start):
    assert wordscope("map", model, "-o", tmp_path / name, "--select", "bword4", "--theme", "dark")[0] == 0
    assert (tmp_path / name).read_bytes().startswith(start)


def test_a_picture_needs_no_display(model, tmp_path):
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    environment = {name: value for name, value in os.environ.items() if name not in hidden}
    command = [
        sys.executable,
        "-m",
        "wordscope",
        "map",
        model,
        "-o",
        tmp_path / "map.svg",
        "--method",
        "pca",
        "--words",
        "9",
    ]
    environment["WORDSCOPE_HOME"] = str(wordscope_kernels.cache_root.parent.parent)
    subprocess.run(command, env=environment, check=True)
    assert ">bword4<" in (tmp_path / "map.svg").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["-o", "map.jpg"], ".csv, .png, .svg, .pdf"),
        (["-o", "nowhere/map.csv"], "folder does not exist"),
        (["-o", "map.csv", "--words", "0"], "1 or more"),
        (["-o", "map.csv", "--perplexity", "0"], "Perplexity must be between"),
        (["-o", "map.png", "--select", "zebra"], "zebra"),
    ],
)
def test_a_mistake_is_refused_in_one_line(wordscope, model, tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    status, _, notices = wordscope("map", model, *arguments)
    assert status != 0
    assert cause in notices
    assert notices.count("\n") == 1
    assert list(tmp_path.iterdir()) == [model]
