import inspect
import pickle
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import wordscope

MANUAL = (Path(__file__).parents[2] / "docs" / "python.md").read_text(encoding="utf-8")
CALLS = re.findall(r"^\| `(\w+)\((.*?)\)`", MANUAL[: MANUAL.index("## A model")], re.MULTILINE)


def test_the_manual_lists_exactly_the_public_names():
    table = MANUAL[: MANUAL.index("## A model")]
    assert sorted(re.findall(r"^\| `(\w+)", table, re.MULTILINE)) == dir(wordscope)


@pytest.mark.parametrize(("name", "listed"), CALLS)
def test_the_manual_gives_arguments_in_the_order_that_they_are_taken(name, listed):
    by_place = re.findall(r"(?:^|, )(\w+)", listed.partition("*")[0])
    taken = inspect.signature(getattr(wordscope, name)).parameters.values()
    assert (
        by_place == [each.name for each in taken if each.kind is each.POSITIONAL_OR_KEYWORD][: len(by_place)]
    )


def test_the_manuals_example_runs_without_qt(tmp_path):
    example = re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)[0]
    check = "from wordscope import *; import sys; assert 'PySide6' not in sys.modules"
    subprocess.run([sys.executable, "-c", example + check], cwd=tmp_path, check=True, capture_output=True)
    assert len(wordscope.neighbours(wordscope.open_model(tmp_path / "recent.bin"), "war")) == 10


def test_queries_scores_and_maps(model, tmp_path):
    assert {word[:3] for word, _ in wordscope.neighbours(model, "Seaa")} == {"sea"}
    assert wordscope.analogy(model, "seaa - seab + lawb", k=1)[0][0].startswith("law")
    (tmp_path / "pairs.tsv").write_text("seaa\tseab\t9\nseaa\tlawb\t1\nwara\twarb\t9\nwara\tartb\t1\n")
    (score,) = wordscope.evaluate(model, pairs=tmp_path / "pairs.tsv")
    assert (score.answered, score.score > 0.8) == (4, True)
    for method in ("tsne", "pca"):
        words, points = wordscope.project(model, method, 30)
        assert (words, points.shape) == (model.vocabulary.words[:30], (30, 2))


def test_a_model_is_its_own_translation_and_shows_no_change(model):
    words = model.vocabulary.words
    aligned = wordscope.align(model, model, list(zip(words, words, strict=True)))
    np.testing.assert_allclose(aligned.rotation, np.eye(16), atol=0.01)
    assert wordscope.translate(aligned, "seaa", k=1, reverse=True)[0][0].startswith("sea")
    assert {change for _, change in wordscope.compare(model, model)} == {0}


def test_ctrl_c_keeps_a_model_that_resumes(corpus, model, home):
    def interrupt(progress):
        if progress.done:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt, match="is kept as"):
        wordscope.train(corpus, progress=interrupt, **vars(model.run.settings))
    (kept,) = home.rglob("model.wordscope")
    resumed = wordscope.train(corpus, resume=wordscope.open_model(kept))
    np.testing.assert_array_equal(resumed.embedding.matrix, model.embedding.matrix)


def test_bad_input_raises_the_one_error_and_it_survives_a_process_pool(model):
    with pytest.raises(wordscope.WordscopeError, match="seax") as raised:
        wordscope.neighbours(model, "seax")
    assert str(pickle.loads(pickle.dumps(raised.value))) == str(raised.value)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"vector_size": 50}, "dimensions"),
        ({"min_count": 2}, "load_corpus"),
        ({"epochs": True}, "whole number"),
    ],
)
def test_a_wrong_option_is_named(corpus, options, cause):
    with pytest.raises(wordscope.WordscopeError, match=cause):
        wordscope.train(corpus, **options)


def test_a_path_takes_text_options_and_numpys_numbers(tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    (tmp_path / "text.txt").write_text("Tea and tea and Tea and milk")
    model = wordscope.train("~/text.txt", keep_case=True, min_count=2, epochs=np.int64(3))
    wordscope.save_model(model, "~/tea.wordscope")
    again = wordscope.open_model(tmp_path / "tea.wordscope")
    assert (again.vocabulary.words, again.run.settings.epochs) == (["and", "Tea"], 3)


def test_texts_may_be_lists_of_tokens_or_missing():
    tokenised = wordscope.load_corpus(texts=iter([["C++", "New York"], ("C++", "."), None]), min_count=1)
    assert list(tokenised.vocabulary.words) == ["C++", ".", "New_York"]
    assert list(wordscope.load_corpus(texts=["Tea.", np.nan], min_count=1).vocabulary.words) == ["tea"]
    with pytest.raises(wordscope.WordscopeError, match="texts="):
        wordscope.train(["tea and milk", "milk and tea"])


def test_results_print_in_a_line_or_two(corpus, model):
    assert repr(model) == "<Model 'Pasted text': 64 words × 16>"
    assert all(len(repr(each)) < 120 for each in (corpus, model.vocabulary, *wordscope.evaluate(model)))


def test_a_model_sent_to_another_process_finds_its_words(model):
    row = model.vocabulary.row_of("seaa")
    script = "import pickle, sys; print(pickle.load(sys.stdin.buffer).vocabulary.row_of('seaa'))"
    assert int(subprocess.check_output([sys.executable, "-c", script], input=pickle.dumps(model))) == row


@pytest.mark.parametrize(
    ("columns", "options"),
    [
        ({"year": [1, 2], "speech": ["tea and milk", None]}, {}),
        ({"party": ["red", "blue"], "Text": ["tea", "and milk"]}, {}),
        ({"party": ["red", "blue"], 7: [["tea"], ["and", "milk"]]}, {"text_column": "7"}),
    ],
)
def test_a_data_frame_gives_its_text_column(columns, options):
    corpus = wordscope.load_corpus(texts=pd.DataFrame(columns), min_count=1, **options)
    assert sorted(corpus.vocabulary.words) == ["and", "milk", "tea"]


@pytest.mark.parametrize(
    ("texts", "cause"),
    [
        (
            pd.DataFrame({"party": ["red"], "speech": ["tea and milk"]}),
            "text_column, one of 'party', 'speech'",
        ),
        ({"first": "tea and milk"}, "its keys"),
        ([{"speech": "tea and milk"}], "its keys"),
    ],
)
def test_names_are_never_read_as_the_text(texts, cause):
    with pytest.raises(wordscope.WordscopeError, match=cause):
        wordscope.load_corpus(texts=texts)


def test_a_keyword_that_does_not_apply_is_named(corpus, model, tmp_path, caplog):
    wordscope.load_corpus(texts=["tea and milk"], phrase_passes=2, encoding="cp1252")
    wordscope.train(corpus, objective="softmax", negatives=2, epochs=1, dimensions=16)
    wordscope.project(model, "pca", perplexity=5)
    wordscope.save_model(model, tmp_path / "v.bin")
    wordscope.neighbours(wordscope.open_model(tmp_path / "v.bin"), "seaa", min_count=2)
    wordscope.align(model, model, as_is=True, refine=True)
    named = re.findall(r"(\w+) is ignored", caplog.text)
    assert named == ["phrase_passes", "encoding", "negatives", "perplexity", "min_count", "refine"]
