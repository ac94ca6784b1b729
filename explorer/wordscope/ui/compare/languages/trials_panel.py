"""Each test word with its expected and its first answer."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from wordscope.analyses.align import Aligned
from wordscope.comparison.accuracy import RANKS, Trial
from wordscope.ui.results.notes import notes_of
from wordscope.ui.results.pane import ResultPane
from wordscope.ui.runtime.query import Query
from wordscope.ui.runtime.session import Session
from wordscope.ui.widgets.containers import column, panel
from wordscope.ui.widgets.export import TableExportButton
from wordscope.ui.widgets.header import PanelHeader
from wordscope.ui.widgets.segmented import Segmented
from wordscope.ui.widgets.table import Column, Table
from wordscope.ui.widgets.text import Text

ALL, MISSES, UNKNOWN = "all", "misses", "unknown"
_NO_TRIALS = "No test words yet", "Words with a known translation will be tried here."
_COLUMNS = (
    Column("Source"),
    Column("Expected"),
    Column("First answer", role="secondary"),
    Column("Rank", numeric=True, width=42),
)


class TrialsPanel(QWidget):
    word_chosen = Signal(str)

    def __init__(self, session: Session, query: Query[Aligned], update: Callable[[], object]) -> None:
        super().__init__()
        self._session, self._query = session, query
        self.which = Segmented("Test words shown", {ALL: "All", MISSES: "Misses", UNKNOWN: "Unknown"})
        self.table = Table("Test words", _COLUMNS)
        self.tally = Text(role="hint")
        self.tally.setContentsMargins(6, 4, 0, 0)
        listing = panel(column(self.table, self.tally, spacing=0, margins=(10, 4, 10, 8)), "")
        self.pane = ResultPane(session, query, listing, update=update, secondary=True)
        self.pane.invite(*_NO_TRIALS)
        self.export = TableExportButton(self.table)
        header = PanelHeader("Test words", self.which, self.export)
        self.setLayout(column(header, self.pane, spacing=0))
        query.answered.connect(self._refresh)
        self.which.changed.connect(self._refresh)
        self.table.row_chosen.connect(self._choose)
        session.selection.changed.connect(self._mark)
        self._refresh()

    def _refresh(self) -> None:
        aligned = self._query.answer
        accuracy = aligned.accuracy if aligned else None
        self.which.setEnabled(accuracy is not None)
        self.table.notes = notes_of(aligned)
        if accuracy is None:
            self.table.set_rows(())
            self.pane.explain(*_NO_TRIALS)
        elif self.which.value == UNKNOWN:
            self.table.set_rows([(word, None, None, None) for word in accuracy.pairs.missing])
            self.tally.setText(f"{len(accuracy.pairs.missing):,} with no pair that both models know")
        else:
            shown = (each for each in accuracy.trials if self.which.value == ALL or each.rank != 1)
            self.table.set_rows([_cells(each) for each in shown])
            self.tally.setText(f"{accuracy.hits(1):,} of {len(accuracy.trials):,} ranked first")
        self._mark()

    def _mark(self) -> None:
        word = self._session.selection.word
        self.table.mark_row(next((n for n, cells in enumerate(self.table.rows) if cells[0] == word), None))

    def _choose(self, number: int) -> None:
        self.word_chosen.emit(self.table.rows[number][0])


def _cells(trial: Trial) -> tuple[str, str, str, int | str]:
    return trial.word, trial.expected, trial.first_answer, trial.rank or f">{max(RANKS)}"
