"""A seeded user who clicks, types and commands at random."""

import sys
import time
from collections import Counter
from contextlib import contextmanager

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QDialog,
    QFileDialog,
    QInputDialog,
    QLineEdit,
    QMenu,
    QMenuBar,
    QMessageBox,
    QPlainTextEdit,
    QPushButton,
    QWidget,
)

from tests.mishaps.seeds import chance_for
from tests.ui.fixtures import wait_until
from wordscope.storage import downloads
from wordscope.ui.runtime.gui_thread_gc import GuiThreadCollector
from wordscope.ui.workarounds import SWITCH_SECONDS

ODD_WORDS = ("<b>", "=SUM(A1)", "&")
TYPED = (*ODD_WORDS, "w1", "w7", "cat", "the", "", "w1 - w2 + w3", "0", "3", "12", "year<1900", '"')
KEYS = [Qt.Key[f"Key_{name}"] for name in ("Tab", "Down", "Right", "Left", "End", "Escape", "Plus", "Space")]
LEFT = Qt.MouseButton.LeftButton


class RandomUser:
    typed = TYPED

    def __init__(self, window, folder):
        self.window, self.session, self.folder, self.random = window, window.session, folder, chance_for()
        self.text, self.table = folder / "text.txt", folder / "table.csv"
        self.visits = Counter()
        self.prepare()

    def prepare(self):
        words = [*ODD_WORDS, *(f"w{number}" for number in range(150))]
        lines = [" ".join(self.random.choices(words, k=10)) for _ in range(3000)]
        self.text.write_text("\n".join(lines))
        rows = (f"{1850 + place % 100},{ODD_WORDS[place % 3]},{line}" for place, line in enumerate(lines))
        self.table.write_text("\n".join(["year,party,text", *rows]))

    def answer_dialogs(self, monkeypatch):
        choose = self.random.choice

        def some_file(*_):
            return [str(choose([self.text, self.table, *sorted(self.folder.iterdir())]))], ""

        def some_kind(_parent, _title, _name, filters):
            return str(self.folder / choose("abc")), choose(filters.split(";;"))

        monkeypatch.setattr(QFileDialog, "getOpenFileNames", some_file)
        monkeypatch.setattr(QFileDialog, "getSaveFileName", some_kind)
        monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: "")
        monkeypatch.setattr(QInputDialog, "getInt", lambda *_: (2, True))
        monkeypatch.setattr(QInputDialog, "getText", lambda *_, **__: (choose(self.typed), True))
        monkeypatch.setattr(QInputDialog, "getItem", lambda *asked: (choose(asked[3]), True))
        monkeypatch.setattr(QMessageBox, "exec", lambda box: choose(box.buttons()).click())
        monkeypatch.setattr(downloads, "DOWNLOADS", ())

    @property
    def front(self):
        """An open dialog, or else the window."""
        return next((each for each in self.window.findChildren(QDialog) if each.isVisible()), self.window)

    def steps(self):
        """Each with its weight."""
        steps = {self.command: 2, self.press: 9, self.click: 4, self.drag: 1, self.roll: 1, self.type: 3}
        return steps | {self.key: 2, self.pick: 1, self.bring: 2, self.wait: 2}

    def act(self):
        steps = self.steps()
        self.visits[self.window.top_bar.workspaces.value] += 1
        self.random.choices([*steps], [*steps.values()])[0]()
        QApplication.processEvents()
        while popup := QApplication.activePopupWidget():
            popup.close()
            if isinstance(popup, QMenu):
                self.choose_from(popup)
        if self.front is not self.window and self.random.random() < 0.25:
            self.front.close()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def visible(self, kind):
        found = [each for each in self.front.findChildren(kind) if each.isVisible() and each.isEnabled()]
        return self.random.choice(found) if found else None

    def spot(self):
        """A widget, and a place in it. Pressing one that has a menu would wait for an answer."""
        front = self.front
        spot = QPoint(self.random.randrange(front.width()), self.random.randrange(front.height()))
        target = front.childAt(spot)
        if target is None or isinstance(target, QAbstractButton | QMenuBar):
            target = front
        return target, target.mapFrom(front, spot)

    def choose_from(self, menu):
        if menu.actions():
            self.random.choice(menu.actions()).trigger()

    def command(self):
        closing = ("window.quit", "text_size")
        actions = [each for each in self.session.actions.available() if not each.id.startswith(closing)]
        if self.front is self.window:
            self.random.choice(actions).run()

    def press(self):
        button = self.visible(QAbstractButton)
        if isinstance(button, QPushButton) and (menu := button.menu()):
            menu.aboutToShow.emit()
            self.choose_from(menu)
        elif button:
            button.click()

    def click(self):
        target, spot = self.spot()
        keys = self.random.choice([Qt.KeyboardModifier.NoModifier, Qt.KeyboardModifier.ShiftModifier])
        self.random.choice([QTest.mouseClick, QTest.mouseClick, QTest.mouseDClick])(target, LEFT, keys, spot)

    def drag(self):
        target, spot = self.spot()
        QTest.mousePress(target, LEFT, pos=spot)
        for _ in range(3):
            spot += QPoint(self.random.randint(-90, 90), self.random.randint(-90, 90))
            QTest.mouseMove(target, spot)
        QTest.mouseRelease(target, LEFT, pos=spot)

    def roll(self):
        target, spot = self.spot()
        places = QPointF(spot), QPointF(target.mapToGlobal(spot))
        turn = QPoint(0, self.random.choice([-1200, -120, 120, 1200]))
        nothing_held = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier
        event = QWheelEvent(*places, QPoint(), turn, *nothing_held, Qt.ScrollPhase.NoScrollPhase, False)
        QApplication.sendEvent(target, event)

    def type(self):
        if field := self.visible(QPlainTextEdit) or self.visible(QLineEdit):
            field.selectAll()
            QTest.keyClicks(field, self.random.choice(self.typed))
            QTest.keyClick(field, Qt.Key.Key_Return)

    def key(self):
        target = self.visible(QWidget)
        if target and not (isinstance(target, QPushButton) and target.menu()):
            QTest.keyClick(target, self.random.choice(KEYS))

    def pick(self):
        if (box := self.visible(QComboBox)) and box.count():
            box.setCurrentIndex(index := self.random.randrange(box.count()))
            box.activated.emit(index)

    def bring(self):
        session, choose = self.session, self.random.choice
        choose(
            [
                lambda: session.paths_requested.emit((choose([self.text, self.table]),)),
                lambda: session.corpus and self.window.explore.training.start(),
                lambda: session.model and session.selection.select(choose(session.model.vocabulary.words)),
                lambda: self.window.resize(*choose([(1024, 600), (1280, 720), (1440, 900)])),
            ]
        )()

    def wait(self):
        """Without this, little would finish, and results would never be touched."""
        enough = time.monotonic() + 0.2
        wait_until(lambda: not self.session.jobs.busy or time.monotonic() > enough)


@contextmanager
def at_work(kind, window, folder, monkeypatch):
    user = kind(window, folder)
    user.answer_dialogs(monkeypatch)
    # A stray click in the palette can land on Quit.
    window.session.close_guards.insert(0, lambda: False)
    # Threads take turns, and cycles are collected, as in the app.
    GuiThreadCollector(window.session)
    usual = sys.getswitchinterval()
    sys.setswitchinterval(SWITCH_SECONDS)
    try:
        yield user
    finally:
        sys.setswitchinterval(usual)
