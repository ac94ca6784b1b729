"""One sentence in full, with all that is known of its document."""

from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QFrame, QLabel, QWidget

from wordscope.corpus.concordance import Occurrence
from wordscope.corpus.corpus import Corpus
from wordscope.figures.fonts import font
from wordscope.ui.text.quoting import about_document, copy_quotation, marked_html
from wordscope.ui.text.reader import read_in_document
from wordscope.ui.widgets.buttons import button
from wordscope.ui.widgets.containers import STRETCH, column, row
from wordscope.ui.widgets.style import current_theme, set_role
from wordscope.ui.widgets.text import Text

_WIDTH = 560


class SentenceCard(QFrame):
    """Escape or a click elsewhere closes it."""

    def __init__(self, occurrence: Occurrence, corpus: Corpus, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Popup)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setAccessibleName("Sentence")
        set_role(self, "popup")
        self._open = partial(read_in_document, parent, corpus, occurrence)
        self._cite = partial(copy_quotation, corpus, occurrence)
        name, facts = corpus.documents.name(occurrence.document), about_document(corpus, occurrence)
        markup = marked_html(occurrence, current_theme())
        self.sentence = QLabel(f'<p style="line-height: 130%">{markup}</p>', wordWrap=True)
        self.sentence.setTextFormat(Qt.TextFormat.RichText)
        self.sentence.setFont(font(14))
        self.facts = Text(facts, "label", wrap=True)
        self.copy = button("Copy", self._copy, "link")
        self.read = button("Read its passage", self._read, "link")
        head = row(Text(name, "title"), STRETCH, self.read, 8, self.copy)
        self.setLayout(column(head, self.sentence, self.facts, spacing=10, margins=16))
        self.facts.setVisible(bool(facts))

    def show_above(self, point: QPoint) -> None:
        """`point` is on the screen. Where there is no room above it, the card goes below."""
        self.setFixedSize(_WIDTH, self.heightForWidth(_WIDTH))
        screen = self.screen().availableGeometry()
        top = point.y() - self.height() - 4
        left = min(max(point.x() - _WIDTH // 2, screen.left()), screen.right() - _WIDTH)
        self.move(left, top if top >= screen.top() else point.y() + 28)
        self.show()

    def _read(self) -> None:
        self.close()
        self._open()

    def _copy(self) -> None:
        self._cite()
        self.close()
