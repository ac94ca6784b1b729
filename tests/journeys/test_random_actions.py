"""A seeded user who clicks, types and commands at random, while loading and training too.

WORDSCOPE_RANDOM_ACTIONS sets how many actions, and WORDSCOPE_RANDOM_SEED which.
"""

import gc
import os
import weakref
from random import Random

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QDialog,
    QFileDialog,
    QInputDialog,
    QLineEdit,
    QMessageBox,
    QPushButton,
    QWidget,
)

from tests.ui.fixtures import wait_until
from wordscope.storage import downloads

TYPED = (
    "w1",
    "w7",
    "cat",
    "the",
    "<b>",
    "=SUM(A1)",
    "&",
    "",
    "w1 - w2 + w3",
    "0",
    "3",
    "12",
    "year<1900",
    '"',
)
KEYS = [
    Qt.Key.Key_Tab,
    Qt.Key.Key_Down,
    Qt.Key.Key_Right,
    Qt.Key.Key_Left,
    Qt.Key.Key_Escape,
    Qt.Key.Key_Plus,
]


class RandomUser:
    def __init__(self, window, folder, seed):
        self.window, self.session, self.folder, self.random = window, window.session, folder, Random(seed)
        words = ["<b>", "=SUM(A1)", "&", *(f"w{number}" for number in range(150))]
        lines = (" ".join(self.random.choices(words, k=10)) for _ in range(3000))
        self.text = folder / "text.txt"
        self.text.write_text("\n".join(lines))

    def answer_dialogs(self, monkeypatch):
        choose = self.random.choice

        def some_file(*_):
            return [str(choose([self.text, *sorted(self.folder.iterdir())]))], ""

        monkeypatch.setattr(QFileDialog, "getOpenFileNames", some_file)
        monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(self.folder / choose("abc")), ""))
        monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: "")
        monkeypatch.setattr(QInputDialog, "getInt", lambda *_: (2, True))
        monkeypatch.setattr(QMessageBox, "exec", lambda box: choose(box.buttons()).click())
        monkeypatch.setattr(downloads, "DOWNLOADS", ())

    def act(self):
        steps = (self.command, self.press, self.click, self.type, self.key, self.pick, self.bring)
        self.random.choices(steps, (4, 8, 4, 3, 2, 1, 2))[0]()
        QApplication.processEvents()
        while popup := QApplication.activePopupWidget():
            popup.close()
        for dialog in self.window.findChildren(QDialog):
            dialog.close()

    def visible(self, kind):
        found = [each for each in self.window.findChildren(kind) if each.isVisible() and each.isEnabled()]
        return self.random.choice(found) if found else None

    def command(self):
        actions = [each for each in self.session.actions.available() if each.title != "Quit"]
        self.random.choice(actions).run()

    def press(self):
        button = self.visible(QAbstractButton)
        if isinstance(button, QPushButton) and (menu := button.menu()):
            menu.aboutToShow.emit()
            if menu.actions():
                self.random.choice(menu.actions()).trigger()
        else:
            button.click()

    def click(self):
        spot = QPoint(
            self.random.randrange(self.window.width()), self.random.randrange(48, self.window.height())
        )
        target = self.window.childAt(spot)
        # A button's menu would wait for an answer.
        if target and not isinstance(target, QAbstractButton):
            keys = self.random.choice([Qt.KeyboardModifier.NoModifier, Qt.KeyboardModifier.ShiftModifier])
            QTest.mouseClick(target, Qt.MouseButton.LeftButton, keys, target.mapFrom(self.window, spot))

    def type(self):
        field = self.visible(QLineEdit)
        if field is not self.window.top_bar.search:
            field.selectAll()
            QTest.keyClicks(field, self.random.choice(TYPED))
            QTest.keyClick(field, Qt.Key.Key_Return)

    def key(self):
        target = self.visible(QWidget)
        if not (isinstance(target, QPushButton) and target.menu()):
            QTest.keyClick(target, self.random.choice(KEYS))

    def pick(self):
        if (box := self.visible(QComboBox)) and box.count():
            box.setCurrentIndex(index := self.random.randrange(box.count()))
            box.activated.emit(index)

    def bring(self):
        session, choose = self.session, self.random.choice
        choose(
            [
                lambda: session.paths_requested.emit((self.text,)),
                session.training_requested.emit,
                lambda: session.model and session.selection.select(choose(session.model.vocabulary.words)),
                lambda: self.window.resize(*choose([(1024, 600), (1280, 720), (1440, 900)])),
            ]
        )()


@pytest.fixture
def user(window, tmp_path, monkeypatch):
    made = RandomUser(window, tmp_path, int(os.environ.get("WORDSCOPE_RANDOM_SEED", 0)))
    made.answer_dialogs(monkeypatch)
    # A stray click in the palette can land on Quit.
    window.session.close_guards.insert(0, lambda: False)
    return made


def test_nothing_raises_hangs_or_leaks(user, window, session, settle):
    session.paths_requested.emit((user.text,))
    settle()
    session.training_requested.emit()
    for _ in range(int(os.environ.get("WORDSCOPE_RANDOM_ACTIONS", 150))):
        user.act()
    assert window.isVisible()


def test_closed_runs_let_go_of_their_weights(user, window, session, settle):
    session.paths_requested.emit((user.text,))
    settle()
    training, weights = window.explore.training, []
    training.choose({"epochs": 1})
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
