"""A model with a known shape, and hands to work the map with."""

import numpy as np
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.ui.fixtures import wait_until
from wordscope.text.vocabulary import Vocabulary
from wordscope.training.model import Model
from wordscope.ui.map.dialogs import Prompt
from wordscope.ui.map.explore_map import ExploreMap
from wordscope.vectors.embedding import Embedding

KINDS = ("bird", "fish", "tree", "ship", "metal", "colour")
LEFT = Qt.MouseButton.LeftButton
NO_KEY = Qt.KeyboardModifier.NoModifier


def grouped_model(count=1500, noise_seed=None, name="Groups"):
    """Six kinds of word, such as bird0 and fish1. The last four words are he, she, poor and rich."""
    vectors = np.tile(np.eye(6, 16), (count // 6, 1)) + np.random.default_rng(1).normal(0, 0.12, (count, 16))
    if noise_seed:
        vectors += np.random.default_rng(noise_seed).normal(0, 0.02, (count, 16))
    words = [f"{KINDS[row % 6]}{row}" for row in range(count - 4)] + ["he", "she", "poor", "rich"]
    vocabulary = Vocabulary(words, np.arange(count, 0, -1) + 4)
    return Model(name, Embedding(vocabulary, vectors.astype(np.float32)))


def kind_of(word):
    return word.rstrip("0123456789")


class MapDriver:
    def __init__(self, window, settle):
        self.session, self._settle = window.session, settle
        self.notices = []
        self.session.noticed.connect(lambda notice: self.notices.append(notice.text))
        self.panel = window.findChild(ExploreMap)
        self.canvas, self.toolbar = self.panel.canvas, self.panel.toolbar

    @property
    def scene(self):
        return self.canvas.scene

    @property
    def layout(self):
        return self.panel.layouts.word_map.layout

    @property
    def frame(self):
        return self.canvas.painted.frame

    @property
    def axis_fields(self):
        return [picker.field for picker in self.panel.axes.pickers.values()]

    def rest(self):
        self._settle()
        wait_until(lambda: not self.canvas.moving)
        self.canvas.grab()

    def open(self, model, **options):
        opened = self.session.add_model(model, **options)
        self.rest()
        return opened

    def words(self, points):
        return [self.scene.words[point] for point in points]

    def label_spot(self, number):
        """A label's point, and a pixel in the middle of it."""
        label = self.canvas.painted.labels[number]
        left, top, right, bottom = label.box
        return label.point, QPointF((left + right) / 2, (top + bottom) / 2).toPoint()

    def click(self, widget, spot=None, key=NO_KEY):
        QTest.mouseClick(widget, LEFT, key, spot or widget.rect().center())
        self.rest()

    def press(self, key, modifier=NO_KEY, widget=None):
        QTest.keyClick(widget or self.canvas, key, modifier)
        self.rest()

    def drag(self, *spots):
        QTest.mousePress(self.canvas, LEFT, NO_KEY, spots[0])
        for spot in spots[1:]:
            QTest.mouseMove(self.canvas, spot)
            self.canvas.repaint()
        QTest.mouseRelease(self.canvas, LEFT, NO_KEY, spots[-1])
        self.rest()

    def wheel(self, spot, notches):
        turn = QPoint(), QPoint(0, 120 * notches)
        rest = Qt.MouseButton.NoButton, NO_KEY, Qt.ScrollPhase.NoScrollPhase, False
        QApplication.sendEvent(self.canvas, QWheelEvent(QPointF(spot), QPointF(spot), *turn, *rest))
        self.rest()

    def choose(self, box, index):
        box.setCurrentIndex(index)
        box.activated.emit(index)
        self.rest()

    def colour_by(self, label):
        self.choose(self.panel.colours, self.panel.colours.findText(label))

    def use_method(self, method):
        self.click(self.toolbar.method.buttons[method])

    def pick(self, menu, label):
        menu.aboutToShow.emit()
        next(action for action in menu.actions() if action.text().startswith(label)).trigger()
        self.rest()

    def map_words(self, label):
        self.pick(self.panel.words.menu, label)

    def question(self):
        return next(each for each in self.panel.window().findChildren(Prompt) if each.isVisible())

    def answer(self, text):
        self.question().field.setPlainText(text)
        self.click(self.question().confirm)
