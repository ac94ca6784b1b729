"""The phrases that were found, best first. Each can be turned down."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QWidget

from wordscope.core.lazy_rows import LazyRows
from wordscope.core.wording import counted
from wordscope.corpus.statistics import Phrase, TermStatistics
from wordscope.ui.corpus.recipe_editor import RecipeEditor
from wordscope.ui.corpus.recipe_form import RecipeForm
from wordscope.ui.runtime.session import Session
from wordscope.ui.widgets.containers import column, panel, row, rule, stack
from wordscope.ui.widgets.empty import EmptyState
from wordscope.ui.widgets.export import TableExportButton
from wordscope.ui.widgets.icons import icon
from wordscope.ui.widgets.style import current_theme
from wordscope.ui.widgets.table import Column, Table
from wordscope.ui.widgets.text import Text

_BOX = 14


class PhrasesPage(QWidget):
    def __init__(self, session: Session, editor: RecipeEditor) -> None:
        super().__init__()
        self._editor = editor
        self._phrases: Sequence[Phrase] = ()
        self._skipped: set[str] = set()
        self.table = Table(
            "Phrases",
            [
                Column("Phrase", decorate=self._paint_box, indent=_BOX + 8),
                Column("Score", "{:.2f}".format, numeric=True, width=48),
                Column("Count", "{:,}".format, numeric=True, width=60, role="secondary"),
                Column("Joined"),
            ],
        )
        self.table.setColumnHidden(3, True)
        self.tools = TableExportButton(self.table)
        self.count = Text(role="hint", wrap=True)
        self.form = RecipeForm(session, editor, ["phrase_score", "phrase_passes", "grammar_phrases"])
        self.message = EmptyState()
        listing = column(row(self.count, margins=(6, 8, 14, 4)), self.table, spacing=0, margins=(10, 0, 2, 0))
        self._pages = stack(self.message, panel(listing, role=""))
        self._settings = panel(column(rule(), row(self.form, margins=16), spacing=0), role="")
        self.setLayout(column(self._pages, self._settings, spacing=0))
        self.table.row_chosen.connect(self._toggle)
        editor.changed.connect(self._show_ticks)

    def show_statistics(self, statistics: TermStatistics) -> None:
        self._phrases = phrases = statistics.phrases
        wanted = statistics.corpus.recipe.phrases
        self.table.set_rows(LazyRows(len(phrases), partial(_phrase_row, phrases)))
        self._pages.setCurrentIndex(bool(phrases))
        self._settings.setVisible(wanted)
        joined = sum(phrase.joined for phrase in phrases)
        self.count.setText(f"{counted(joined, 'phrase')} joined. Click one to leave it apart.")
        if wanted:
            self.message.show_message("No phrases were found", "Try a lower score below, or add more text.")
        else:
            detail = "Words such as united states mean more together. Wordscope finds them, and you choose."
            find = ("Find phrases", partial(self._editor.change, phrases=True))
            self.message.show_message("Phrases are not joined", detail, find)
        self._show_ticks()

    def _toggle(self, place: int) -> None:
        self._editor.change(skip_phrases=" ".join(sorted(self._skipped ^ {self._phrases[place].spelling})))

    def _show_ticks(self) -> None:
        """They follow what was asked for, so a click shows at once."""
        self._skipped = set(self._editor.recipe.skip_phrases.split())
        self.table.viewport().update()

    def _paint_box(self, painter: QPainter, room: QRectF, place: int) -> QRectF:
        theme, ticked = current_theme(), self._phrases[place].spelling not in self._skipped
        box = QRectF(room.left() - _BOX - 8, room.center().y() - _BOX / 2, _BOX, _BOX)
        painter.setPen(Qt.PenStyle.NoPen if ticked else QColor(theme.hint))
        painter.setBrush(QColor(theme.accent if ticked else theme.field))
        painter.drawRoundedRect(box if ticked else box.adjusted(0.5, 0.5, -0.5, -0.5), 4, 4)
        if ticked:
            icon("check", "on_accent").paint(painter, box.adjusted(1, 1, -1, -1).toRect())
        return room


def _phrase_row(phrases: Sequence[Phrase], place: int) -> list[object]:
    phrase = phrases[place]
    return [phrase.spelling, phrase.score, phrase.uses, "yes" if phrase.joined else "no"]
