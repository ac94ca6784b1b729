import shlex
import shutil
import threading
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtWidgets import QApplication, QInputDialog

from tests.ui.fixtures import wait_until
from wordscope.core.tasks import Progress, finish
from wordscope.storage.model_reader import open_model
from wordscope.training.progress import COMPILING
from wordscope.training.trainer import Trainer
from wordscope.ui.explore import training_commands
from wordscope.ui.explore.left_panel import LeftPanel
from wordscope.ui.explore.repeat import RepeatBox
from wordscope.ui.queries.neighbours_panel import NeighboursPanel
from wordscope.ui.text import documents
from wordscope.ui.widgets.text import plain_tip
from wordscope.vectors import evaluation
from wordscope.vectors.steadiness import neighbour_steadiness

# Too long to end by itself while a test looks on.
ENDLESS = {"epochs": 100_000, "threads": 1}


@pytest.fixture
def text(tmp_path):
    words = np.random.default_rng(0).zipf(1.3, (2500, 12)) % 400
    path = tmp_path / "my text.txt"
    path.write_text("\n".join(" ".join(f"w{word}" for word in line) for line in words))
    return path


@pytest.fixture
def left(window, session, settle, text):
    session.paths_requested.emit((text,))
    settle()
    return window.findChild(LeftPanel)


@pytest.fixture
def training(window, left):
    return window.explore.training


def train(training, **chosen):
    training.next.choose({"threads": 1} | chosen)
    training.start()
    wait_until(lambda: not training.active)


def begin_endless(session, training):
    training.next.choose(ENDLESS)
    training.start()
    wait_until(lambda: training.opened is not None)
    QApplication.processEvents()
    return training.opened


def test_pause_holds_the_run_and_stop_keeps_it(session, training, left):
    opened = begin_endless(session, training)
    left.run.pause.click()
    wait_until(lambda: left.run.figures.stage.text().startswith("Paused in run 1 of 5, epoch"))
    assert left.run.pause.text() == "Resume"
    held = training.progress.done
    left.run.pause.click()
    wait_until(lambda: training.progress.done > held)
    left.run.stop.click()
    wait_until(left.run.train.isVisible)
    assert left.run.figures.stage.text().startswith("Stopped in epoch")
    assert (opened.training, opened.saved, opened.model.run.finished) == (False, False, False)
    assert opened.model.run.position > held


def test_train_during_loading_waits_for_the_new_text(session, training, tmp_path):
    (newer := tmp_path / "newer.txt").write_text("the cat sat on the mat\n" * 20)
    session.corpus_requested.emit((newer,), None)
    assert session.actions.run(training_commands.TRAIN)
    wait_until(lambda: session.models and not training.active)
    assert [opened.model.name for opened in session.models] == ["newer"]


def test_train_during_loading_lapses_if_the_text_never_comes(session, training, settle, tmp_path, text):
    session.corpus_requested.emit((tmp_path / "absent.txt",), None)
    session.training_requested.emit()
    settle()
    session.corpus_requested.emit((text,), None)
    settle()
    assert (session.models, training.active) == ([], False)


def test_stop_does_not_wait_for_the_scoring_kernel(session, training, monkeypatch):
    compiling, compiled = threading.Event(), threading.Event()
    monkeypatch.setattr(evaluation, "warm_up", lambda: (compiling.set(), compiled.wait(60)))
    training.start()
    wait_until(compiling.is_set)
    training.stop()
    compiled.set()
    assert (training.active, session.models) == (False, [])


def test_a_stopped_run_resumes_to_the_same_bits_as_an_unbroken_one(session, training, left):
    training.next.choose({"epochs": 60, "threads": 1})
    session.models_changed.connect(training.stop)
    training.start()
    wait_until(lambda: not training.active)
    session.models_changed.disconnect(training.stop)
    assert not session.model.run.finished
    assert session.actions.run(training_commands.RESUME)
    wait_until(lambda: not training.active)
    unbroken = finish(Trainer(session.corpus.corpus, session.model.run.settings).run())
    assert len(session.models) == 1
    assert np.array_equal(session.embedding.matrix, unbroken.embedding.matrix)


def test_a_stop_in_a_later_run_keeps_the_average_so_far_and_resumes(session, training, left):
    session.model_updated.connect(lambda opened: opened.model.runs >= 2 and training.stop())
    train(training, runs=64, epochs=20)
    stopped = session.model
    assert 2 <= stopped.runs < 64
    wait_until(lambda: left.run.figures.stage.text() == f"Stopped in run {stopped.runs + 1} of 64")
    assert left.run.carry_on.text() == "Resume"


def test_typing_the_epochs_changes_no_other_setting(training):
    usual = training.next.settings
    training.next.choose({"epochs": 3})
    assert training.next.settings == replace(usual, epochs=3)
    assert (usual.architecture, usual.runs) == ("cbow", 5)


@pytest.mark.parametrize(
    "chosen", [{"runs": 1}, {"runs": 1, "architecture": "cbow"}, {"architecture": "skip-gram"}]
)
def test_train_again_has_the_same_method(session, training, chosen):
    train(training, epochs=1, **chosen)
    settings = session.model.run.settings
    assert replace(training.next.settings, seed=settings.seed) == settings


def test_runs_added_to_a_single_one_give_each_neighbour_its_agreement(
    window, session, training, settle, monkeypatch
):
    neighbours = window.findChild(NeighboursPanel)
    train(training, runs=1, epochs=2)
    session.selection.select("w3")
    settle()
    assert [each.title for each in neighbours.table.columns] == ["Word", "Cosine", "Count"]
    monkeypatch.setattr(QInputDialog, "getInt", lambda *asked: (asked[3], True))
    assert neighbours.runs.link.isVisible()
    neighbours.runs.link.click()
    settle()
    assert [opened.model.runs for opened in session.models] == [1, 5]
    titles = [each.title.partition(" ±")[0] for each in neighbours.table.columns]
    assert titles == ["Word", "Cosine", "Spread", "Runs", "Count"]
    embedding = session.embedding
    listed = [embedding.vocabulary.row_of(each.word) for each in neighbours.table.words]
    expected = neighbour_steadiness(embedding, embedding.vocabulary.row_of("w3"), listed)
    assert [row[2:4] for row in neighbours.table.rows] == [(each.spread, each.agreeing) for each in expected]
    assert not neighbours.runs.link.isVisible()


def test_training_again_keeps_the_earlier_model(session, training):
    train(training, epochs=2)
    first = session.model
    train(training, epochs=1)
    assert [each.detail for each in session.models] == ["epochs 2, model 1", "epochs 1, model 2"]
    assert session.models[0].model is first


def test_more_epochs_keep_the_finished_model_and_its_checkpoint(session, training):
    train(training, epochs=2)
    opened, before = session.current, session.embedding.matrix.copy()
    training.carry_on(opened, 3)
    wait_until(lambda: not training.active)
    assert [each.model.run.epochs_done for each in session.models] == [2, 5]
    assert np.array_equal(opened.model.embedding.matrix, before)
    assert session.current.checkpoint is not opened.checkpoint


def test_stop_answers_at_once_while_the_kernel_compiles(session, training, monkeypatch):
    compiled = threading.Event()

    def compile_slowly(_trainer):
        yield Progress(COMPILING)
        compiled.wait(60)

    monkeypatch.setattr(Trainer, "run", compile_slowly)
    training.start()
    wait_until(lambda: training.progress.stage == COMPILING)
    training.stop()
    assert not training.active
    compiled.set()
    wait_until(lambda: not session.jobs.busy)
    assert session.models == []


def test_a_rate_that_is_too_high_stops_with_advice_and_no_nan(window, session, training):
    train(training, learning_rate=10.0, epochs=20)
    (card,) = window.notices.cards
    assert "learning rate" in card.notice.text
    assert all(np.isfinite(each.model.embedding.matrix).all() for each in session.models)
    card.button.click()
    assert training.next.chosen == {}


def test_closing_the_model_ends_its_run(session, training):
    session.remove(begin_endless(session, training))
    wait_until(lambda: not training.active)
    assert session.models == []


def test_closing_the_window_mid_run_stops_it_before_asking_about_saving(window, session, training):
    opened, asked = begin_endless(session, training), []
    session.close_guards[:] = [lambda: asked.append(opened.training) is None]
    assert window.close()
    assert asked == [False]
    wait_until(lambda: all(each.name != "wordscope-job" for each in threading.enumerate()))


def test_a_long_softmax_run_says_its_cost_first(session, training, left, monkeypatch):
    training.next.choose(ENDLESS | {"objective": "softmax"})
    wait_until(lambda: "softmax scores all" in left.run.note.text())
    monkeypatch.setattr(training_commands, "confirm", lambda *_: None)
    left.run.train.click()
    assert not training.active
    monkeypatch.setattr(training_commands, "confirm", lambda *_: "Use negative sampling")
    left.run.train.click()
    assert training.task.settings.objective == "negative-sampling"


def test_the_command_shown_trains_the_same_model(session, training, left, wordscope, tmp_path, monkeypatch):
    train(training, epochs=2, architecture="cbow", window=3)
    wait_until(lambda: left.repeat.card.toolTip() == plain_tip(left.repeat.command))
    left.repeat.copy_button.click()
    monkeypatch.chdir(tmp_path)
    assert wordscope(*shlex.split(left.repeat.command)[1:])[0] == 0
    (output,) = tmp_path.glob("*.wordscope")
    repeated = finish(open_model(output)).model
    assert np.array_equal(repeated.embedding.matrix, session.embedding.matrix)


def test_a_reopened_model_asks_for_its_documents_and_refuses_others(
    window, session, training, settle, text, home, monkeypatch
):
    train(training, epochs=2)
    opened = session.add_model(session.model)
    session.set_corpus(None)
    shutil.rmtree(home / "cache", ignore_errors=True)
    other = text.with_name("other.txt")
    other.write_text("a b c\n" * 50)
    answers = [other, text.rename(text.with_name("moved.txt"))]
    monkeypatch.setattr(QInputDialog, "getInt", lambda *_: (3, True))
    monkeypatch.setattr(documents, "confirm", lambda *_: "Choose files…")
    monkeypatch.setattr(documents, "ask_open_paths", lambda *_: (answers.pop(0),))
    session.actions.run(training_commands.MORE_EPOCHS)
    settle()
    (card,) = window.notices.cards
    assert "not the documents" in card.notice.text
    card.button.click()
    settle()
    assert (opened.model.run.epochs_done, session.model.run.epochs_done) == (2, 5)
    assert session.loading.value is None


def test_the_command_breaks_only_between_its_words(window, session, settle):
    session.example_requested.emit("toy")
    settle()
    repeat = window.findChild(RepeatBox)
    wait_until(repeat.lines.text)
    *words, more = repeat.lines.text().split()
    assert (words, more) == (repeat.command.split()[: len(words)], "…")
    assert repeat.lines.sizeHint().width() <= repeat.lines.width()
