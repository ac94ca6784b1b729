"""The Help window: the way through the app, and its shortcuts."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QLabel, QWidget

from wordscope.ui.runtime.actions import Action, Actions
from wordscope.ui.shell.menus import shortcut_text
from wordscope.ui.widgets.buttons import button
from wordscope.ui.widgets.containers import STRETCH, column, panel, row, rule, scrolling
from wordscope.ui.widgets.icons import app_icon
from wordscope.ui.widgets.table import Column, Table
from wordscope.ui.widgets.text import Text

_GUIDE = {
    "Open some text": "Drop files or a folder on the window, or pick an example. The Corpus workspace shows "
    "how the text was cut into words, and lets you change that.",
    "Train": "The settings already suit the size of the text. Each word gets a vector, and words that are "
    "used alike get similar ones. You can stop at any time and keep the model.",
    "Read the loss": "It measures how badly the model predicts nearby words, and should fall and level off. "
    "Compare it only between runs with the same architecture, objective and text.",
    "Ask": "Click a word anywhere, or search for it. Neighbours lists the words with the nearest vectors, "
    "Analogy adds and subtracts vectors, and Sentences shows the word where it was written.",
    "Trust the numbers over the map": "The map flattens many dimensions into two. Close words are usually "
    "similar, but long distances mean little. Cosines and scores come from the full vectors.",
    "Go further": "Study follows a word over time or between groups. Compare finds the words whose use "
    "changed, and puts two languages on one map. Learn works through the network one step at a time.",
    "Keep your work": "Wordscope keeps your work when you quit, and File > Save project puts it in a file. "
    "Every table exports as CSV, and every plot as PNG, SVG or PDF. Your text never leaves this computer.",
}


class HelpWindow(QDialog):
    def __init__(self, actions: Actions, parent: QWidget) -> None:
        from importlib.metadata import version

        super().__init__(parent)
        self.setWindowTitle("Wordscope Help")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        steps = [
            column(Text(title, "title"), Text(text, "label", wrap=True), spacing=2)
            for title, text in _GUIDE.items()
        ]
        guide = scrolling(panel(column(*steps, STRETCH, spacing=14, margins=(24, 16, 24, 16)), role=""))
        self.shortcuts = Table("Shortcuts", (Column("Command"), Column("Keys", numeric=True, width=110)))
        keyed = [each for each in actions.items if isinstance(each, Action) and each.shortcut]
        self.shortcuts.set_rows([(each.title, shortcut_text(each)) for each in keyed])
        self.shortcuts.setFixedWidth(320)
        badge = QLabel()
        badge.setPixmap(app_icon().pixmap(44))
        name = Text(f"Wordscope {version('wordscope')}", "name")
        about = column(name, Text("See what word2vec learns from your text.", "label"), spacing=2)
        head = row(badge, about, STRETCH, button("Close", self.close), spacing=12, margins=(24, 16, 24, 16))
        body = row(guide, rule(vertical=True), column(self.shortcuts, margins=12), spacing=0)
        self.setLayout(column(head, rule(), body, spacing=0))
        self.resize(860, 620)
