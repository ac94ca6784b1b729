import csv
import json
import re
import shlex
import shutil

import pytest
from scipy.stats import binomtest

from tests.comparison.samples import topical_sentences, word, write_dated_table, write_parallel_text
from tests.corpus.makers import write
from wordscope import compare
from wordscope.storage.examples import CHINESE, ENGLISH, example_pairs

SWAPPED = word(0, 3), word(6, 5)
QUICK = ("--epochs", 5, "--dimensions", 16, "--subsample", 0)


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def shares(rows):
    assert [name for name, _ in rows] == ["P@1", "P@5", "P@10", "coverage"]
    return [float(share) for _, share in rows]


def read_csv(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_parallel_text_gives_two_models_that_translate_as_they_are(wordscope, tmp_path):
    ours, theirs, pairs = write_parallel_text(tmp_path)
    status, rows, _ = wordscope(
        "train", ours, "--parallel-with", theirs, "-o", "a.wordscope", "--parallel-output", "b.bin", "--json"
    )
    assert (status, json.loads(rows[0][0])["tokens"]) == (0, 24_000)
    status, rows, _ = wordscope(
        "align", "a.wordscope", "b.bin", "--as-is", "--test", pairs, "--induced", "d.csv"
    )
    assert status == 0
    assert shares(rows)[0] > 0.7  # Knowing only the topic would give one in twelve.
    induced = read_csv(tmp_path / "d.csv")
    assert sum(each["source"] == each["target"][::-1] for each in induced) == round(144 * shares(rows)[0])


@pytest.mark.parametrize(
    ("more", "message"),
    [
        ((), "go together"),
        (("--parallel-output", "a.bin"), "same file"),
        (("--parallel-output", "theirs.txt"), "also an input"),
        (("--parallel-output", "ours.txt"), "also an input"),
        (("--parallel-output", "b.bin"), "ours has 1500 lines and theirs has 1501"),
    ],
)
def test_parallel_training_is_refused_before_it_starts(wordscope, tmp_path, more, message):
    ours, theirs, _ = write_parallel_text(tmp_path)
    theirs.write_text(theirs.read_text() + "one more\n")
    status, _, error = wordscope("train", ours, "--parallel-with", theirs, "-o", "a.bin", *more)
    assert (status, error.count("\n")) == (1, 1)
    assert message in error
    assert not (tmp_path / "a.bin").exists()


def test_the_example_starts_apart_and_comes_together_and_its_rotation_can_be_saved(wordscope, tmp_path):
    pairs = tmp_path / "pairs.tsv"
    pairs.write_text(
        "".join(f"{ours}\t{theirs}\n" for ours, theirs in example_pairs().pairs), encoding="utf-8"
    )
    assert shares(wordscope("align", CHINESE.path, ENGLISH.path, "--as-is", "--test", pairs)[1])[2] < 0.05
    first, _, _, coverage = shares(
        wordscope("align", CHINESE.path, ENGLISH.path, "--dictionary", pairs, "--refine")[1]
    )
    assert first > 0.7
    assert coverage > 0.9
    assert CHINESE.path.stat().st_size + ENGLISH.path.stat().st_size < 4.5e6
    status, rows, error = wordscope(
        "align", CHINESE.path, ENGLISH.path, "--dictionary", pairs, "-o", "turned.bin"
    )
    assert (status, "held out of pairs.tsv" in error) == (0, True)
    assert shares(rows)[0] > 0.3
    assert shares(wordscope("align", "turned.bin", CHINESE.path)[1]) == [1, 1, 1, 1]
    assert "also an input" in wordscope("align", "turned.bin", ENGLISH.path, "-o", "turned.bin")[2]


def test_align_gives_intervals_and_counts_as_json_and_csv(wordscope, tmp_path):
    given = "align", CHINESE.path, ENGLISH.path, "--dictionary", example_pairs().path
    status, lines, _ = wordscope(*given, "--json", "-o", "accuracy.csv")
    *ranks, coverage = records = [json.loads(line) for (line,) in lines]
    assert (status, coverage["low"], coverage["words"]) == (0, None, ranks[0]["of"])
    assert all(each["share"] == each["words"] / each["of"] for each in records)
    table = read_csv(tmp_path / "accuracy.csv")
    for record, line in zip(ranks, table[:3], strict=True):
        wilson = binomtest(record["words"], record["of"]).proportion_ci(method="wilson")
        assert (record["low"], record["high"]) == pytest.approx(wilson, abs=1e-4)
        assert {name: line[name] for name in record} == {name: str(cell) for name, cell in record.items()}
    assert table[0]["command"].startswith("wordscope align chinese.wordscope english.wordscope --dictionary")


@pytest.mark.parametrize("suffix", [".wordscope", ".bin"])
def test_compare_puts_swapped_words_first(wordscope, tmp_path, suffix):
    table = write_dated_table(tmp_path / "dated.csv", SWAPPED)
    for name, where in (("old", "year<1920"), ("new", "year>=1920")):
        wordscope("train", table, "--where", where, "-o", name + suffix, *QUICK)
    status, rows, error = wordscope("compare", "old" + suffix, "new" + suffix, "-k", 7)
    assert (status, len(rows), "differently" in error) == (0, 7, False)
    assert {row[0] for row in rows[:2]} == set(SWAPPED)
    assert [row[1] for row in rows] == sorted((row[1] for row in rows), reverse=True)


def test_the_exported_command_repeats_a_split_exactly(wordscope, tmp_path):
    write_dated_table(tmp_path / "dated.csv", SWAPPED)
    status, rows, _ = wordscope(
        "compare", "dated.csv", "--split", "year<1920", "--seed", 7, "-o", "r.csv", *QUICK
    )
    assert (status, [row[5] for row in rows[:2]]) == (0, ["yes", "yes"])
    table = read_csv(tmp_path / "r.csv")
    assert (len(table), table[0]["seeds"], table[0]["count in year<1920"]) == (144, "7 8 9", rows[0][2])
    assert wordscope(*shlex.split(table[0]["command"].replace("CORPUS", "dated.csv"))[1:])[1] == rows


def test_an_exported_ranking_names_no_source_and_no_dropped_word(wordscope, tmp_path):
    (tmp_path / "Clinic").mkdir()
    table = write_dated_table(tmp_path / "Clinic" / "visits.csv")
    models = [tmp_path / "Clinic" / f"{name}.wordscope" for name in "ab"]
    for model, name in zip(models, ("Quimby", "Okafor"), strict=True):
        assert wordscope("train", table, "--drop-words", name, "--epochs", 1, "-o", model)[0] == 0
    split = (table, "--split", "year<1920", "--drop-words", "Quimby", "--where", "file~visits", *QUICK)
    for given in (models, split):
        assert wordscope("compare", *given, "-o", "r.csv")[0] == 0
        exported = (tmp_path / "r.csv").read_text(encoding="utf-8").lower()
        assert [each for each in ("clinic", "visits", "quimby", "okafor") if each in exported] == []


def test_compare_says_what_it_needs(wordscope, tmp_path):
    table = write_dated_table(tmp_path / "dated.csv")
    assert "--split" in wordscope("compare", table)[2]
    assert "also an input" in wordscope("compare", table, "--split", "year<1920", "-o", table)[2]


def test_compare_says_what_chance_would_give_and_lists_findings_before_noise(wordscope, tmp_path):
    table = write_dated_table(tmp_path / "dated.csv", SWAPPED)
    _, rows, error = wordscope("compare", table, "--split", "year<1920", "-k", 144, "-o", "r.csv", *QUICK)
    assert re.search(r"About \d words? would pass by chance", error)
    assert read_csv(tmp_path / "r.csv")[0]["notes"].count("would pass by chance") == 1
    assert [(row[5], row[1]) for row in rows] == sorted(((row[5], row[1]) for row in rows), reverse=True)


def test_no_option_is_ignored_in_silence(wordscope, tmp_path):
    table = write_dated_table(tmp_path / "dated.csv")
    (tmp_path / "stop.txt").write_text("the")
    unused = ("--limit", 9, "--objective", "hierarchical-softmax", "--negatives", 3, "--neighbours", 900)
    error = wordscope("compare", table, "--split", "year<1920", "--runs", 2, *unused, *QUICK)[2]
    assert all(each in error for each in ("--limit is ignored", "--negatives is ignored", "not 900"))
    error = wordscope("train", table, "-o", "a.bin", "--parallel-language", "de", *QUICK)[2]
    assert "--parallel-language is ignored" in error
    unused = ("--stop-list", "stop.txt", "--runs", 4)
    error = wordscope("compare", "a.bin", "a.bin", *unused, "--limit", 50, "-o", "r.csv")[2]
    assert (error.count("--stop-list is ignored"), error.count("--runs is ignored")) == (1, 1)
    assert "--limit 50" in read_csv(tmp_path / "r.csv")[0]["command"]
    assert "No rotation was fitted" in wordscope("align", "a.bin", "a.bin", "--as-is", "-o", "b.bin")[2]


@pytest.mark.parametrize(
    ("given", "files"),
    [
        (("old.txt", "new.txt"), ("old.txt", "new.txt")),
        (("old", "new"), ("old/a.txt", "new/a.txt")),
        (("old", "new"), ("old/x/a.txt old/b.txt", "new/a.txt")),
        (("old/a.txt", "new/a.txt"), ("old/a.txt", "new/a.txt")),
        (("old.zip", "new.txt"), ("old/x/a.txt old/b.txt", "new.txt")),
    ],
)
def test_two_corpora_are_compared_with_a_control(wordscope, tmp_path, given, files):
    for side, trade in enumerate(({}, dict(zip(SWAPPED, SWAPPED[::-1], strict=True)))):
        for number, name in enumerate(names := files[side].split()):
            sentences = topical_sentences(3000 // len(names), 10 * side + number)
            write(tmp_path / name, "\n\n".join(" ".join(trade.get(w, w) for w in s) for s in sentences))
    if given[0] == "old.zip":
        shutil.make_archive("old", "zip", "old")
    status, rows, _ = wordscope("compare", *given, "--runs", 2, *QUICK)
    assert (status, {(row[0], row[5]) for row in rows[:2]}) == (0, {(each, "yes") for each in SWAPPED})
    if given[0] == "old.txt":
        in_python = compare(*given, k=2, runs=2, epochs=5, dimensions=16, subsample=0)
        assert [(each, beyond) for each, _, beyond in in_python] == [(row[0], True) for row in rows[:2]]
