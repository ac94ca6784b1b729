import csv
import json
import logging

import numpy as np
import pytest

import wordscope as api
from wordscope.analyses.sweep import Sweep
from wordscope.core.tasks import finish
from wordscope.training.seed_noise import BEST, Estimate
from wordscope.training.sweep import AGREEMENT, Trial

QUICK = ("--dimensions", 8, "--epochs", 2, "--seeds", 3)


@pytest.fixture
def text(tmp_path):
    topics = [["tea", "coffee", "milk", "sugar", "zorblat"], ["king", "queen", "prince", "crown", "throne"]]
    random = np.random.default_rng(0)
    lines = (f"the {' and the '.join(random.choice(topics[line % 2], 5))}." for line in range(400))
    (path := tmp_path / "text.txt").write_text("\n".join(lines))
    return path


def test_a_sweep_prints_each_choice_and_its_table_repeats_it(wordscope, text, tmp_path):
    grid = "--window", "2,5", "--architecture", "cbow,skip-gram", "--fixed-window", "no"
    status, rows, errors = wordscope("sweep", text, *grid, *QUICK, "-o", tmp_path / "sweep.csv")
    assert status == 0
    choices = [[architecture, window] for architecture in ("cbow", "skip-gram") for window in "25"]
    assert [row[:3] for row in rows] == [[*choice, "Agreement between runs"] for choice in choices]
    assert all(float(row[4]) <= float(row[3]) <= float(row[5]) for row in rows)
    assert "noise" in errors
    first = next(csv.DictReader((tmp_path / "sweep.csv").read_text(encoding="utf-8-sig").splitlines()))
    assert "--window 2,5" in first["command"]
    found = api.sweep(
        text, window=np.array([2, 5]), architecture=["cbow", "skip-gram"], dimensions=8, epochs=2, seeds=3
    )
    assert [f"{row[3]:.6f}" for row in found] == [row[3] for row in rows]
    assert list(found.to_frame().columns[:3]) == ["architecture", "window", "measure"]


def test_an_interval_ends_where_its_scale_does(text):
    request = Sweep(api.load_corpus(text))
    wide = dict.fromkeys([AGREEMENT, "Google analogies", "SimLex-999"], Estimate(0.5, -3, 12, BEST))
    swept = request.result((Trial({}, request.grid[0], wide, 1.0),))
    assert [row[1:4] for row in swept.rows] == [(0.5, 0, 10), (0.5, 0, 1), (0.5, -1, 1)]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("--window", "2,x"), "whole number, not 'x'"),
        (("--window", "0,2"), "between 1"),
        (("--window", ","), "at least one"),
        (("--subwords", "maybe"), "true or false"),
        (("--seeds", 2), "between 3"),
        (("--learning-rate", "9,10", "--seeds", 3), "diverged with every"),
    ],
)
def test_a_bad_sweep_gives_one_line(wordscope, text, arguments, cause):
    status, _, errors = wordscope("sweep", text, *arguments)
    assert (status, errors.count("\n")) == (1, 1)
    assert cause in errors


def test_a_head_start_is_offered_and_then_named_by_every_result(wordscope, text, tmp_path, caplog):
    path = tmp_path / "model.wordscope"
    assert "--start-from" in wordscope("train", text, "-o", path, "--epochs", 1)[2]
    assert api.open_model(path).caveats == ()
    start = "--start-from", "example:general-english"
    status, rows, errors = wordscope("train", text, "-o", path, *start, "--runs", 1, "--json")
    (caveat,) = api.open_model(path).caveats
    assert (status, json.loads(rows[0][0])["start_from"]) == (0, "General English")
    assert "General English" in caveat
    assert caveat in errors
    for command in (("neighbours", path, "planet"), ("moved", path), ("evaluate", path)):
        status, rows, errors = wordscope(*command, "-o", tmp_path / "table.csv")
        assert rows
        assert caveat in errors
        assert caveat in (tmp_path / "table.csv").read_text(encoding="utf-8")
    assert caveat in wordscope("convert", path, tmp_path / "vectors.bin", "--space", "input")[2]
    with caplog.at_level(logging.WARNING):
        assert {"tea", "coffee", "milk", "sugar"} & {word for word, _ in api.neighbours(path, "zorblat", 3)}
    assert caveat in caplog.text
    longer = tmp_path / "longer.wordscope"
    assert wordscope("train", text, "--resume", path, "--epochs", 41, "-o", longer)[0] == 0
    assert api.open_model(longer).caveats == (caveat,)


def test_python_starts_from_its_own_model_and_gives_each_runs_vectors(text):
    earlier = api.train(text, dimensions=8, epochs=2)
    model = api.train(text, start_from=earlier, movement=0, runs=2)
    np.testing.assert_array_equal(model["tea"], earlier["tea"])
    assert model.run_vectors(["tea", "king", "queen"]).shape == (2, 3, 8)
    assert "text" not in model.caveats[0].partition(",")[0]
    with pytest.raises(api.WordscopeError, match="does not go with resume"):
        api.train(text, start_from=earlier, resume=earlier)


def test_a_kept_sweep_comes_back_without_training(text):
    request = Sweep(api.load_corpus(text), {"window": [2, 5], "fixed_window": "yes,no", "epochs": 1}, seeds=3)
    result = finish(request.run())
    restoring = request.restore(json.loads(json.dumps(result.parts)))
    restored = finish(restoring, lambda progress: pytest.fail(progress.stage))
    assert (restored.rows, restored.caveats) == (result.rows, result.caveats)
