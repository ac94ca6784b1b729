import json
import shlex

import numpy as np
import pytest
from gensim.models import KeyedVectors

from wordscope.corpus.loading import load_corpus
from wordscope.corpus.recipe import Recipe
from wordscope.errors import WordscopeError
from wordscope.storage.opening import open_model
from wordscope.tasks import finish
from wordscope.training.command import repeat_command
from wordscope.training.defaults import settings_for
from wordscope.training.engine import Engine
from wordscope.training.trainer import Trainer

THREE_SENTENCES = "The cat sat on the mat. The dog sat on the rug. A cat saw a dog.\n"


@pytest.fixture
def text(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path = tmp_path / "my text.txt"
    path.write_text(THREE_SENTENCES)
    return path


@pytest.fixture
def interrupted(monkeypatch):
    """Ctrl+C arrives as the second round of training ends."""
    advance, rounds = Engine.advance, []

    def advance_then_interrupt(*arguments):
        advance(*arguments)
        rounds.append(1)
        if len(rounds) == 2:
            raise KeyboardInterrupt

    monkeypatch.setattr(Engine, "advance", advance_then_interrupt)


def opened(path):
    return finish(open_model(path)).model


@pytest.mark.parametrize("name", ["out.bin", "out.txt"])
def test_three_sentences_train_by_default_and_gensim_opens_the_result(wordscope, text, name):
    status, rows, _ = wordscope("train", text, "-o", name, "--json")
    ((printed,),) = rows
    summary = json.loads(printed)
    assert status == 0
    assert (summary["tokens"], summary["vocabulary"]) == (17, 9)
    assert summary["train_seconds"] > 0
    assert summary["final_loss"] < 3
    vectors = KeyedVectors.load_word2vec_format(name, binary=name.endswith(".bin"))
    assert vectors.most_similar("mat")[0][0] == "rug"


def test_an_option_of_another_objective_is_ignored_with_a_notice(wordscope, text):
    status, _, said = wordscope("train", text, "-o", "out.bin", "--objective", "softmax", "--negatives", 3)
    assert status == 0
    assert "--negatives is ignored" in said


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["-o", "my text.txt"], "also an input"),
        (["-o", "nowhere/out.bin"], "does not exist"),
        (["-o", "out.pickle"], "suffix"),
        (["-o", "out.bin", "--window", "0"], "Window must be between"),
        (["-o", "out.bin", "--learning-rate", "nan"], "Learning rate"),
        (["-o", "out.bin", "--epochs", "many"], "--epochs"),
        (["-o", "out.bin", "--min-count", "4"], "two different words"),
    ],
)
def test_a_mistake_gets_one_line_and_changes_no_file(wordscope, text, arguments, cause):
    status, rows, said = wordscope("train", text, *arguments)
    assert status != 0
    assert not rows
    assert cause in said
    assert said.count("\n") == 1
    assert [path.read_text() for path in text.parent.iterdir()] == [THREE_SENTENCES]


def test_an_output_among_the_files_of_an_input_folder_is_refused(wordscope, text):
    status, _, said = wordscope("train", text.parent, "-o", text)
    assert status == 1
    assert "also an input" in said


@pytest.mark.usefixtures("interrupted")
def test_ctrl_c_saves_beside_an_existing_output_and_the_run_resumes_to_the_same_bits(wordscope, text):
    existing = text.with_name("out.wordscope")
    existing.write_bytes(b"precious")
    status, _, said = wordscope("train", text, "-o", existing, "--keep-case")
    assert status == 130
    assert "out-interrupted.wordscope" in said
    assert existing.read_bytes() == b"precious"
    assert not opened("out-interrupted.wordscope").run.finished

    assert (
        wordscope("train", text, "--resume", "out-interrupted.wordscope", "-o", "resumed.wordscope")[0] == 0
    )
    assert wordscope("train", text, "-o", existing, "--keep-case")[0] == 0
    np.testing.assert_array_equal(
        opened("resumed.wordscope").embedding.matrix, opened(existing).embedding.matrix
    )


def test_a_failed_save_names_where_the_model_is_kept(wordscope, text, home, monkeypatch):
    def full_disk(*_):
        raise WordscopeError("No space left.")

    monkeypatch.setattr("wordscope.cli.training_run.store_model", full_disk)
    status, _, said = wordscope("train", text, "-o", "out.bin")
    (kept,) = home.rglob("model.wordscope")
    assert status == 1
    assert str(kept) in said
    assert opened(kept).run.finished


def test_divergence_writes_no_output(wordscope, text):
    status, _, said = wordscope("train", text, "-o", "out.bin", "--learning-rate", 10)
    assert status == 1
    assert "diverged" in said
    assert not text.with_name("out.bin").exists()


@pytest.mark.parametrize(
    "chosen",
    [
        {},
        {"architecture": "cbow", "objective": "softmax", "seed": 7},
        {"fixed_window": True, "subsample": 0.1},
    ],
)
def test_the_repeat_command_repeats_the_run(wordscope, text, chosen):
    corpus = finish(load_corpus([text], Recipe(keep_case=True)))
    settings = settings_for(corpus, **chosen)
    _, *arguments = shlex.split(repeat_command(corpus, settings, "again.wordscope"))
    assert wordscope(*arguments)[0] == 0
    again = opened("again.wordscope")
    assert again.run.settings == settings
    np.testing.assert_array_equal(
        again.embedding.matrix, finish(Trainer(corpus, settings).run()).embedding.matrix
    )
