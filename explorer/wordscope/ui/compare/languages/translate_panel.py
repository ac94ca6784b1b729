"""The best translations of the selected word, in either direction."""

from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from wordscope.analyses.align import Aligned
from wordscope.analyses.translate import Translate, Translations
from wordscope.comparison.alignment import Alignment
from wordscope.comparison.translation import COSINE, CSLS
from wordscope.core.wording import short_count, with_minus_signs
from wordscope.figures.fonts import font
from wordscope.ui.compare.model_pair import SideDot
from wordscope.ui.results.menu import ResultMenu
from wordscope.ui.results.notes import notes_of
from wordscope.ui.results.pane import ResultPane, word_offers
from wordscope.ui.runtime.query import Query
from wordscope.ui.runtime.session import Session
from wordscope.ui.widgets.buttons import button
from wordscope.ui.widgets.containers import STRETCH, column, panel, row
from wordscope.ui.widgets.follow import follow
from wordscope.ui.widgets.header import PanelHeader
from wordscope.ui.widgets.ranked_words import paint_bar
from wordscope.ui.widgets.segmented import Segmented
from wordscope.ui.widgets.style import set_role
from wordscope.ui.widgets.table import Column, Table
from wordscope.ui.widgets.text import Text, set_tip
from wordscope.ui.widgets.word_field import WordField

_MEASURES = {CSLS: "CSLS", COSINE: "Cosine"}
_LISTED = 10


class TranslatePanel(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.query = Query[Translations](session.jobs, self, live=True)
        self._aligned: Aligned | None = None
        self._typed: str | None = None
        self._side = 0
        self.measure = Segmented("Rank by", _MEASURES)
        set_tip(self.measure.buttons[CSLS], "Cosine, marked down for words that are near to everything.")
        self._dots, self._names = (SideDot(0), SideDot(1)), (Text(role="number"), Text(role="number"))
        self.reverse = button("Reverse", self._reverse, "link")
        self.field = WordField("Word to translate", "Type a word")
        self.field.setFont(font(18))
        set_role(self.field, "large")
        self.seen = Text(role="hint")
        self.field.setLayout(row(STRETCH, self.seen, margins=(0, 0, 12, 0)))
        self.table = Table("Translations", [])
        self._key = Text("✓ Listed as a translation in the test pairs", "hint")
        self.export = ResultMenu(session, "Translations", self.query)
        self._lay_out()
        self._follower = follow(self, self._refresh, session.selection.changed, self.measure.changed)
        self.query.answered.connect(self._show)
        self.field.chosen.connect(self._look_up)
        self.table.row_chosen.connect(self._choose_candidate)

    def set_alignment(self, aligned: Aligned | None) -> None:
        self._aligned = aligned
        self.query.clear()
        self._follower.request()

    def select(self, side: int, word: str) -> None:
        """The side matters for a spelling that both languages have."""
        self._side, self._typed = side, None
        self._session.selection.select(word)
        self._follower.request()

    def _lay_out(self) -> None:
        header = PanelHeader("Translate", self.measure, self.export)
        arrow = Text("→", "label")
        way = row(self._dots[0], self._names[0], arrow, self._dots[1], self._names[1], STRETCH, self.reverse)
        self._question = panel(column(way, self.field, spacing=10, margins=(16, 12, 16, 8)), "")
        self._key.setContentsMargins(6, 2, 0, 0)
        listing = panel(column(self.table, self._key, spacing=0, margins=(10, 0, 10, 8)), "")
        self.pane = ResultPane(self._session, self.query, listing, correct=self._correct, origin=False)
        self.setLayout(column(header, self._question, self.pane, spacing=0, grows=self.pane))

    def _look_up(self, typed: str) -> None:
        self._typed = typed or None
        self._follower.request()

    def _correct(self, _typed: str, word: str) -> None:
        self.select(self._side, word)

    def _reverse(self) -> None:
        if self.query.answer and self.query.answer.best:
            self._choose_candidate(0)
        else:
            self._side = 1 - self._side
            self._follower.request()

    def _choose_candidate(self, number: int) -> None:
        if found := self.query.answer:
            self.select(1 - found.side, found.best[number].word)

    def _refresh(self) -> None:
        aligned, word = self._aligned, self._typed or self._session.selection.word
        self._typed = None
        self._question.setVisible(aligned is not None)
        if aligned is None:
            self.query.clear()
            self.pane.invite("No translations yet", "Align two models, and type a word of either.")
            return
        self._show_direction(aligned.alignment)
        self.field.setText(word or "")
        offers = word_offers(
            tuple(aligned.alignment.source.vocabulary.words[100:103]), partial(self.select, 0)
        )
        self.pane.invite("Choose a word", "Type one above, or click the map.", *offers)
        if word is None:
            self.query.clear()
        else:
            request = Translate(aligned, word, _LISTED, bool(self._side), self.measure.value)
            self.query.ask(request, "Translating", work=request.run_either_way)

    def _show_direction(self, alignment: Alignment) -> None:
        for place, side in enumerate((self._side, 1 - self._side)):
            self._dots[place].side = side
            self._dots[place].update()
            self._names[place].setText(alignment.names[side])
        self.field.set_vocabulary((alignment.target if self._side else alignment.source).vocabulary)

    def _show(self) -> None:
        found = self.query.answer
        self.seen.setText(f"seen {found.count:,} times" if found and found.count is not None else "")
        if found is None:
            self.table.set_rows(())
            return
        self._side, expected = found.side, found.expected
        self._show_direction(found.request.alignment.alignment)
        self._session.selection.select(found.match.word)
        score = Column(_MEASURES[found.request.measure], _signed, True, 100, decorate=self._paint_bar)
        self.table.set_columns(
            [
                Column("#", numeric=True, width=28, role="hint"),
                Column("Candidate"),
                Column("✓", lambda listed: "✓" * listed, width=24, role="accent"),
                score,
                Column("Count", short_count, numeric=True, width=50, role="hint"),
            ]
        )
        ranked = enumerate(found.best, 1)
        self.table.set_rows(
            [(n, each.word, each.row in expected, each.score, each.count) for n, each in ranked]
        )
        self.table.notes = (*found.request.alignment.alignment.notices, *notes_of(found))
        self.table.mark_row(0)
        ticked = any(each.row in expected for each in found.best)
        self._key.setVisible(ticked)
        self.table.setColumnHidden(2, not ticked)

    def _paint_bar(self, painter: QPainter, room: QRectF, number: int) -> QRectF:
        scores = [cells[3] for cells in self.table.rows]
        low = min(0.0, 1.2 * scores[-1])
        paint_bar(painter, room, (scores[number] - low) / (max(0.6, scores[0]) - low), number == 0)
        return room


def _signed(score: float) -> str:
    return with_minus_signs(f"{score:.3f}")
