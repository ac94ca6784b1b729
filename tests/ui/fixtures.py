"""A real session and window. A test fails if it leaves a thread running or a window open."""

import gc
import threading
import time

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox

from wordscope.core.tasks import finish
from wordscope.corpus.examples import TOY_SENTENCES
from wordscope.corpus.loading import corpus_from_texts
from wordscope.training.defaults import settings_for
from wordscope.training.trainer import Trainer
from wordscope.ui.runtime.session import Session
from wordscope.ui.shell.window import MainWindow
from wordscope.ui.widgets.style import use_theme

__all__ = ["answers", "notices", "save_as", "session", "settle", "tiny_corpus", "tiny_model", "window"]

# Long enough for a cold compilation on a busy machine.
PATIENCE = 120


def wait_until(condition, seconds=PATIENCE):
    """Like qtbot.waitUntil, but it lets go of the GIL between turns, so workers run at full speed."""
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "waited too long"
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        time.sleep(0.002)


def leaked_threads(before, seconds=2):
    """Every thread begun since, whatever its name, that does not end within these seconds."""
    deadline = time.monotonic() + seconds
    while (leaked := set(threading.enumerate()) - before) and time.monotonic() < deadline:
        time.sleep(0.01)
    return leaked


@pytest.fixture
def session(qtbot, home):
    # As in the app, no cycle is collected on a worker.
    gc.disable()
    threads = set(threading.enumerate())
    use_theme("light")
    made = Session()
    yield made
    made.jobs.shut_down()
    for opened in made.models:
        if opened.checkpoint:
            opened.checkpoint.discard()
    made.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.collect(1)
    gc.enable()
    assert not leaked_threads(threads)


@pytest.fixture
def window(session):
    others = set(QApplication.topLevelWidgets())
    made = MainWindow(session)
    made.resize(1440, 900)
    made.show()
    made.activateWindow()
    for _ in made.completion():
        pass
    QApplication.processEvents()
    yield made
    session.close_guards.clear()
    made.close()
    made.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    assert not [each for each in set(QApplication.topLevelWidgets()) - others if each.isVisible()]


@pytest.fixture
def settle(session):
    """Wait until no job has run for a few turns of the event loop."""

    def wait():
        for _ in range(5):
            QApplication.processEvents()
            wait_until(lambda: not session.jobs.busy)

    return wait


@pytest.fixture
def save_as(monkeypatch):
    """Answer the next save dialogs with this path."""

    def answer(path):
        monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(path), ""))
        return path

    return answer


@pytest.fixture(scope="session")
def tiny_corpus():
    return finish(corpus_from_texts(["\n".join(TOY_SENTENCES)], name="Toy"))


@pytest.fixture(scope="session")
def tiny_model(tiny_corpus):
    return finish(Trainer(tiny_corpus, settings_for(tiny_corpus, threads=1)).run())


@pytest.fixture
def answers(monkeypatch):
    """Press these buttons in the next message boxes. Gives the list of the questions asked."""
    waiting, questions = [], []

    def press(box):
        questions.append(box.text())
        label = waiting.pop(0)
        next(each for each in box.buttons() if each.text() == label).click()

    def answer(*labels):
        waiting.extend(labels)
        return questions

    monkeypatch.setattr(QMessageBox, "exec", press)
    yield answer
    assert not waiting


@pytest.fixture
def notices(session):
    heard = []
    session.noticed.connect(heard.append)
    return heard
