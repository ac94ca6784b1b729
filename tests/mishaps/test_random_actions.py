"""A seeded user acts at random, in every workspace and during long work."""

import gc
import weakref

import pytest
from PySide6.QtCore import QObject
from shiboken6 import Shiboken

from tests.mishaps.random_user import RandomUser, at_work
from tests.mishaps.seeds import rounds
from tests.ui.fixtures import wait_until


@pytest.fixture
def user(window, tmp_path, monkeypatch):
    with at_work(RandomUser, window, tmp_path, monkeypatch) as made:
        yield made


def without_an_owner():
    """The Qt objects that Python's collector would destroy, at a time and in an order of its own."""
    made = Shiboken.getAllValidWrappers()
    return {each for each in made if isinstance(each, QObject) and Shiboken.ownedByPython(each)}


def test_nothing_raises_hangs_or_leaks(user, window, session, settle):
    roots = without_an_owner()
    session.paths_requested.emit((user.table,))
    settle()
    session.training_requested.emit()
    actions, names = len(rounds(200)), list(window.workspaces)
    for number in range(actions):
        # Left to chance, nearly every action would land in Explore, where so many commands lead.
        window.show_workspace(names[number // 20 % len(names)])
        user.act()
    user.front.close()
    assert window.isVisible()
    assert without_an_owner() - roots == set()
    assert min(user.visits[name] for name in names) >= actions // 5


def test_closed_runs_let_go_of_their_weights(user, window, session, settle):
    session.paths_requested.emit((user.text,))
    settle()
    training, weights = window.explore.training, []
    training.next.choose({"epochs": 1})
    for _ in range(20):
        training.start()
        wait_until(lambda: not training.active)
        session.selection.select("w1")
        settle()
        weights.append(weakref.ref(session.embedding.matrix))
        session.remove(session.current)
    settle()
    gc.collect()
    assert [each() is None for each in weights[:-1]] == [True] * 19
