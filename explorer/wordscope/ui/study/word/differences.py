"""The other way round: the words whose use differs most by the chosen column."""

from PySide6.QtCore import QRectF, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from wordscope.analyses.differences import Differences, DifferingWords
from wordscope.core.wording import short_count
from wordscope.ui.results.menu import ResultMenu
from wordscope.ui.results.notes import notes_of
from wordscope.ui.results.pane import ResultPane
from wordscope.ui.runtime.session import Session
from wordscope.ui.study.grouping_form import GroupingForm
from wordscope.ui.study.question import Question
from wordscope.ui.study.subject import Subject
from wordscope.ui.widgets.containers import column, panel
from wordscope.ui.widgets.ranked_words import DOT_ROOM, paint_dot
from wordscope.ui.widgets.style import current_theme
from wordscope.ui.widgets.table import Column, Table
from wordscope.ui.widgets.text import Text

_SIZE = "The share of the variation among the word’s uses that the groups account for."
_Q = "The share of false discoveries to expect if this word, and all with a smaller p, are believed."


class DifferencesPanel(QWidget):
    """It takes seconds, so it starts from a button and goes old when the controls change."""

    word_chosen = Signal(str)

    def __init__(self, session: Session, subject: Subject, grouping: GroupingForm) -> None:
        super().__init__()
        self._session, self._subject, self._grouping = session, subject, grouping
        self.query = Question[DifferingWords](session, self, self._request, "Testing each word")
        self._taken: DifferingWords | None = None
        columns = (
            Column("Word", decorate=self._paint_mark, indent=DOT_ROOM),
            Column("Size", "{:.1%}".format, numeric=True, width=56, tip=_SIZE),
            Column("Uses", short_count, numeric=True, width=48, role="hint"),
            Column("p"),
            Column("q", lambda q: f"{q:.3f}", numeric=True, width=52, role="hint", tip=_Q),
            Column("Differs"),
        )
        self.table = Table("Words that differ", columns)
        for hidden in (3, 5):
            self.table.setColumnHidden(hidden, True)
        self.summary, key = Text(role="label", wrap=True), Text("● differs    ○ may be chance", "hint")
        for text in (self.summary, key):
            text.setContentsMargins(6, 2, 6, 2)
        listing = panel(column(self.summary, self.table, key, spacing=4, margins=10), "")
        self.pane = ResultPane(session, self.query, listing, update=self.query.update, origin=False)
        self.export = ResultMenu(session, "Words that differ", self.query)
        self.setLayout(column(self.pane))
        self.table.row_chosen.connect(lambda number: self.word_chosen.emit(self.table.rows[number][0]))
        self.query.answered.connect(self._show)

    def prepare(self) -> None:
        self.query.note()
        # A project can hand a result over before its text has been found.
        if (taken := self._taken) and taken is self.query.answer and self.query.old and self._fits(taken):
            self.take(taken)
        elif taken is not self.query.answer:
            self._taken = None
        title, by = "Which words differ most?", self._grouping.values()["by"]
        if self._subject.why_not_ready():
            self.pane.invite(title, "With a model and a text, every common word can be tested.")
        elif not self._grouping.has_columns:
            step = "Add metadata…", self._subject.attach_metadata
            self.pane.invite(title, "That takes a column, such as a year or an author.", step)
        elif not by:
            self.pane.invite(title, "That takes a column.", ("Choose a column", self._grouping.by.showPopup))
        else:
            detail = "Every common word gets the same test, with false discoveries controlled."
            self.pane.invite(title, detail, (f"Test every word by {by}", self.query.update))

    def take(self, result: DifferingWords) -> None:
        """Show one that came with a project, and leave the controls as they are."""
        self._taken = result
        self.query.hold(result, self._fits(result))

    def _fits(self, result: DifferingWords) -> bool:
        asked, now, corpus = result.request, self._request(), self._subject.corpus
        return (
            now is not None
            and corpus is not None
            and self._subject.holds(result)
            and (asked.by, asked.months, asked.unit, asked.min_uses)
            == (now.by, now.months, now.unit, now.min_uses)
            and now.every in (None, asked.every)
        )

    def mark(self, word: str) -> None:
        self.table.mark_row(next((at for at, row in enumerate(self.table.rows) if row[0] == word), None))

    def _request(self) -> Differences | None:
        model, corpus, values = self._subject.model, self._subject.corpus, self._grouping.values()
        values.pop("uncorrected", None)
        return Differences(model, corpus, **values) if model and corpus and values["by"] else None

    def _show(self) -> None:
        found = self.query.answer
        self.summary.setText(found.summary if found else "")
        self.table.notes = notes_of(found)
        self.table.set_rows(found.rows if found else ())
        self.table.mark_row(None)

    def _paint_mark(self, painter: QPainter, room: QRectF, number: int) -> QRectF:
        paint_dot(painter, room, current_theme().accent if self.table.rows[number][-1] else None)
        return room
