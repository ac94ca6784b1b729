"""A word's two lists of neighbours, side by side."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QRectF, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from wordscope.analyses.compare import Comparison
from wordscope.comparison.evidence import Neighbour
from wordscope.ui.compare.model_pair import side_colour
from wordscope.ui.results.notes import notes_of
from wordscope.ui.results.pane import ResultPane
from wordscope.ui.runtime.actions import STUDY_WORD
from wordscope.ui.runtime.query import Query
from wordscope.ui.runtime.session import Session
from wordscope.ui.widgets.buttons import button
from wordscope.ui.widgets.containers import column, panel
from wordscope.ui.widgets.export import TableExportButton
from wordscope.ui.widgets.header import PanelHeader
from wordscope.ui.widgets.ranked_words import DOT_ROOM, paint_dot
from wordscope.ui.widgets.table import Column, Table
from wordscope.ui.widgets.text import Text, set_tip

# A word, its runs and, for exports alone, whether it is shared.
_COLUMNS_A_SIDE = 3


class NeighboursPanel(QWidget):
    word_chosen = Signal(str)

    def __init__(self, session: Session, query: Query[Any]) -> None:
        super().__init__()
        self.lists: Sequence[list[Neighbour]] = ()
        self.table = Table("Neighbours on both sides", [])
        self.verdict = Text(role="label", wrap=True)
        self.verdict.setContentsMargins(6, 0, 6, 4)
        self.key = key = Text(role="hint", wrap=True)
        key.setContentsMargins(6, 4, 0, 0)
        lists = panel(column(self.verdict, self.table, key, spacing=0, margins=10), role="")
        self.pane = ResultPane(session, query, lists)
        self.study = button("Study", partial(session.actions.run, STUDY_WORD), "link")
        set_tip(self.study, "Follow this word through periods or groups, with intervals and senses")
        self.export = TableExportButton(self.table)
        self._header = PanelHeader("Neighbours", self.study, self.export)
        self.study.hide()
        self.setLayout(column(self._header, self.pane, spacing=0))
        self.table.row_chosen.connect(self._choose)

    def show_lists(self, found: Comparison, place: int, lists: Sequence[list[Neighbour]]) -> None:
        changes = found.changes
        self.lists, runs = lists, len(changes.runs)
        self._header.title.setText(f"Neighbours of “{changes.compared.words[place]}”")
        self.study.show()
        self.verdict.setText(changes.verdict(place))
        among = f"The {len(lists[0]):,} nearest of the {len(changes.compared.words):,} ranked words."
        self.key.setText(f"{among}\n● on this side only    ○ on both sides")
        self.table.notes = tuple(dict.fromkeys([among, *found.notes_on(place), *notes_of(found)]))
        columns = []
        for side, name in enumerate(found.public_titles):
            columns += [
                Column(name, decorate=partial(self._paint_mark, side), indent=DOT_ROOM),
                Column("Runs", f"{{}}/{runs}".format, numeric=True, width=40, role="hint"),
                Column("Kind"),
            ]
        self.table.set_columns(columns)
        for number in range(len(columns)):
            self.table.setColumnHidden(number, number % _COLUMNS_A_SIDE > (runs > 1))
        self.table.set_rows([(*_cells(first), *_cells(second)) for first, second in zip(*lists, strict=True)])

    def clear(self) -> None:
        self.table.set_rows(())
        self.study.hide()
        self._header.title.setText("Neighbours")

    def _paint_mark(self, side: int, painter: QPainter, room: QRectF, number: int) -> QRectF:
        paint_dot(painter, room, None if self.lists[side][number].shared else side_colour(side))
        return room

    def _choose(self, number: int) -> None:
        self.word_chosen.emit(self.lists[self.table.currentIndex().column() // _COLUMNS_A_SIDE][number].word)


def _cells(neighbour: Neighbour) -> tuple[str, int, str]:
    return neighbour.word, neighbour.runs, "shared" if neighbour.shared else "distinctive"
