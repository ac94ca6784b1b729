"""One set in detail: its sections and then a section's mistakes, or its pairs."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedWidget, QWidget

from wordscope.ui.runtime.session import Session
from wordscope.ui.scores.score_table import SectionsTable
from wordscope.ui.widgets.buttons import button
from wordscope.ui.widgets.containers import column, panel, row
from wordscope.ui.widgets.table import Column, Table
from wordscope.ui.widgets.text import Text
from wordscope.vectors.arithmetic import Term, proportion, spell
from wordscope.vectors.scores import AnalogyScore, PairScore, Score

_APART = "How many places higher the model ranks the pair than people did."


class Details(QStackedWidget):
    """A click on a mistake puts it to the Analogy panel, and a click on a pair selects both its words."""

    # The mistakes of a section came into view, or went out of it.
    browsed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._score: Score | None = None
        self._section: int | None = None
        self.sections = SectionsTable()
        titles = ("a", "is to b", "as c", "is to")
        self.mistakes = Table("Mistakes", (*map(Column, titles), Column("Model’s answer", role="danger")))
        self.back_button = button("Sections", self._close_section, "link", "back")
        self.caption = Text(role="label")
        self._mistakes_page = panel(
            column(row(self.back_button, self.caption, margins=(4, 2, 0, 0)), self.mistakes, spacing=0), ""
        )
        self.pairs = Table(
            "Pairs by disagreement",
            (
                Column("First word"),
                Column("Second word"),
                Column("Rating", "{:.2f}".format, numeric=True, width=48),
                Column("Cosine", "{:.3f}".format, numeric=True, width=52),
                Column("Apart", "{:+,.0f}".format, numeric=True, width=46, role="hint", tip=_APART),
            ),
        )
        pages: tuple[QWidget, ...] = (self.sections, self._mistakes_page, self.pairs)
        for page in pages:
            self.addWidget(page)
        self.sections.row_chosen.connect(self._open_section)
        self.mistakes.row_chosen.connect(self._ask_again)
        self.pairs.row_chosen.connect(self._select_pair)

    @property
    def table(self) -> Table:
        """The one in view."""
        if isinstance(self._score, PairScore):
            return self.pairs
        return self.sections if self._section is None else self.mistakes

    def show_score(self, score: Score) -> None:
        if score is not self._score:
            if _outline(score) != _outline(self._score):
                self._section = None
            self._score = score
            self._show()

    def forget(self) -> None:
        """Let go of a closed model's words."""
        self._score = self._section = None
        for table in (self.sections, self.mistakes, self.pairs):
            table.set_rows(())

    def _open_section(self, section: int) -> None:
        self._section = section
        self._show()
        self.mistakes.scrollToTop()
        self.mistakes.setFocus()

    def _close_section(self) -> None:
        self._section = None
        self._show()
        self.sections.setFocus()

    def _show(self) -> None:
        score = self._score
        self.browsed.emit()
        if isinstance(score, PairScore):
            self.pairs.set_rows(score.disagreements())
            self.setCurrentWidget(self.pairs)
        elif isinstance(score, AnalogyScore) and self._section is None:
            self.sections.show_sections(score.sections)
            self.setCurrentWidget(self.sections)
        elif isinstance(score, AnalogyScore) and self._section is not None:
            self._show_mistakes(score.sections[self._section])

    def _show_mistakes(self, section: AnalogyScore) -> None:
        # A model in training changes the rows under a reader, who keeps their place.
        place = self.mistakes.verticalScrollBar().value()
        self.mistakes.set_rows(section.mistakes())
        self.mistakes.verticalScrollBar().setValue(place)
        if section.answered:
            self.caption.setText(
                f"{section.name}: {len(section.wrong):,} wrong of {section.answered:,} answered"
            )
        else:
            self.caption.setText(f"{section.name}: every question has a word that the model lacks")
        self.setCurrentWidget(self._mistakes_page)

    def _ask_again(self, row: int) -> None:
        a, b, c, expected, _given = self.mistakes.rows[row]
        self._session.analogy_requested.emit(f"{spell(proportion(a, b, c))} = {spell([Term(expected)])}")

    def _select_pair(self, row: int) -> None:
        first, second = self.pairs.rows[row][:2]
        self._session.selection.select(first)
        self._session.selection.select_second(second)


def _outline(score: Score | None) -> list[str]:
    """A section stays open from one model or epoch to the next, as long as the set is the same."""
    return [each.name for each in (score, *score.sections)] if isinstance(score, AnalogyScore) else []
