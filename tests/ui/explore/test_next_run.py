"""The left panel and its main button speak of the model that is selected."""

import shlex

import pytest
from PySide6.QtWidgets import QPushButton

from tests.storage.samples import bare_model, saved
from tests.ui.fixtures import wait_until
from wordscope.ui.explore.left_panel import LeftPanel
from wordscope.ui.explore.next_run import general_english


class Hands:
    def __init__(self, window, settle, folder):
        self.session, self.settle, self._folder = window.session, settle, folder
        self._window = window

    @property
    def left(self):
        return self._window.findChild(LeftPanel)

    @property
    def shown(self):
        self.settle()
        return self.left.corpus.name.text(), self.left.run.train.text()

    @property
    def output(self):
        words = shlex.split(self.left.repeat.command)
        return words[words.index("-o") + 1]

    def open_text(self, name):
        (path := self._folder / f"{name}.txt").write_text(f"the {name} sat on the mat\n" * 20)
        self.session.paths_requested.emit((path,))
        self.settle()

    def open_saved(self, model, name):
        self.session.model_requested.emit(saved(model, self._folder / name))
        self.settle()

    def set(self, name, value):
        settings = self.left.settings
        (settings.common.fields | settings.rare.fields)[name].control.setValue(value)

    def train(self, start=None):
        before = len(self.session.models)
        (start or self.left.run.train.click)()
        wait_until(lambda: len(self.session.models) > before and not self.session.current.training)
        self.settle()
        return self.session.current


@pytest.fixture
def hands(window, settle, tmp_path):
    made = Hands(window, settle, tmp_path)
    made.open_text("cats")
    return made


def test_each_run_has_a_new_seed_unless_one_is_typed(hands):
    seeds = [hands.train().model.run.settings.seed for _ in range(3)]
    assert (seeds[0], len(set(seeds))) == (1, 3)
    hands.set("seed", 1)
    assert [hands.train().model.run.settings.seed for _ in range(2)] == [1, 1]


def test_an_earlier_model_is_trained_again_on_its_own_text_with_its_own_settings(hands):
    hands.set("dimensions", 7)
    first = hands.train()
    hands.open_text("dogs")
    assert hands.shown == ("dogs", "Train")
    hands.set("dimensions", 9)
    hands.train()
    hands.session.set_current(first)
    assert hands.shown == ("cats", "Train again")
    again = hands.train().model
    assert (again.name, again.embedding.dimensions) == ("cats", 7)
    other = hands.train(hands.session.training_requested.emit).model
    assert (other.name, other.embedding.dimensions) == ("dogs", 9)


def test_a_look_at_an_earlier_model_loses_neither_new_text_nor_edits(hands):
    first = hands.train()
    hands.train()
    hands.open_text("dogs")
    hands.set("dimensions", 9)
    hands.session.set_current(first)
    hands.settle()
    hands.left.run.other_text.click()
    assert hands.shown == ("dogs", "Train")
    assert hands.train().model.embedding.dimensions == 9


def test_an_imported_model_cannot_be_trained_again(hands):
    hands.train()
    hands.session.add_model(bare_model())
    assert hands.shown == ("cats", "Train")
    assert hands.left.corpus.title.text() == "Next corpus"


def test_a_reopened_model_finds_its_text_to_train_again(hands):
    hands.set("window", 1)
    first = hands.train()
    hands.session.remove(first)
    hands.left.settings.reset.click()
    hands.open_text("dogs")
    hands.train()
    hands.open_saved(first.model, "cats.wordscope")
    assert hands.shown == ("cats", "Train again")
    run = hands.train().model.run
    assert (run.corpus_fingerprint, run.settings.window) == (first.model.run.corpus_fingerprint, 1)
    assert run.settings.seed != first.model.run.settings.seed


def test_the_command_that_repeats_a_run_writes_over_no_model(hands):
    model = hands.train().model
    suggested = hands.output
    for name in ("mine.wordscope", "model.wordscope", suggested):
        hands.open_saved(model, name)
        assert hands.output != name
    hands.train()
    assert not hands.output.startswith(suggested.removesuffix(".wordscope"))


def test_new_text_does_not_stand_over_the_run_of_another(hands):
    hands.train()
    run = hands.left.run
    assert (run.figures.isVisible(), run.carry_on.isVisible()) == (True, True)
    hands.open_text("dogs")
    assert (run.figures.isVisible(), run.carry_on.isVisible()) == (False, False)
    assert "dogs.txt" in hands.left.repeat.command


def test_every_common_setting_stays_in_view_on_a_projector(hands, window):
    window.resize(1280, 688)
    hands.train()
    fold = hands.left.settings.fold
    assert fold.visibleRegion().boundingRect().height() == fold.height()


def test_the_open_link_offers_every_way_to_other_text(hands):
    next(each for each in hands.left.corpus.findChildren(QPushButton) if each.text() == "Open…").click()
    menu = hands.left.corpus.ways_to_open
    menu.close()
    assert {"Open documents…", "Open a folder…", "Paste text…"} < {each.text() for each in menu.actions()}


@pytest.mark.parametrize("own", [True, False])
def test_a_project_keeps_the_head_start_of_the_next_run(hands, window, save_as, tmp_path, own):
    upcoming, session = window.explore.training.next, hands.session
    start = hands.train().model if own else general_english()
    upcoming.start_from(start, 0.5)
    path = save_as(tmp_path / "cats.wordscope-project")
    session.actions.run("project.save")
    hands.settle()
    session.actions.run("project.new")
    hands.settle()
    assert upcoming.start is None
    session.project_requested.emit(path)
    hands.settle()
    assert (upcoming.start.vocabulary.words, upcoming.movement) == (start.vocabulary.words, 0.5)
