"""The table of any result, with columns made from what it holds."""

from collections.abc import Sequence
from itertools import islice
from numbers import Integral, Real
from typing import Any

from wordscope.analyses import table as tables
from wordscope.analyses.result import Result
from wordscope.analyses.table import decimal_text
from wordscope.core.wording import with_minus_signs
from wordscope.ui.results.notes import notes_of
from wordscope.ui.runtime.session import Session
from wordscope.ui.widgets.table import Column, Table

_ROWS_SAMPLED = 50
_NARROWEST, _WIDEST = 72, 320
_MOST_THAT_FIT = 4


class ResultTable(Table):
    """A click on a row that begins with a word of the current model selects that word."""

    def __init__(self, session: Session, name: str) -> None:
        super().__init__(name, ())
        self._session = session
        self.row_chosen.connect(self._select)

    def show_result(self, result: Result | None) -> None:
        self.notes = notes_of(result)
        self.show_table(result.table if result else None)

    def show_table(self, table: tables.Table | None) -> None:
        names, rows = (table.columns, table.rows) if table else ((), ())
        sample = list(islice(rows, _ROWS_SAMPLED))
        wide = len(names) > _MOST_THAT_FIT
        self.set_columns(
            [self._column(name, [row[n] for row in sample], wide) for n, name in enumerate(names)]
        )
        self.set_rows(rows)

    def _column(self, name: str, cells: Sequence[Any], wide: bool) -> Column:
        """In a `wide` table, which scrolls sideways, text gets the room that it needs and no less."""
        title = name[:1].upper() + name[1:]
        known = [cell for cell in cells if cell is not None]
        if not known or not all(isinstance(cell, Real) for cell in known):
            longest = max(self.fontMetrics().horizontalAdvance(str(text)[:100]) for text in (title, *known))
            return Column(title, width=min(longest + 24, _WIDEST) if wide else 0)
        width = self.horizontalHeader().fontMetrics().horizontalAdvance(title) + 32
        return Column(title, _number, numeric=True, width=max(width, _NARROWEST))

    def _select(self, row: int) -> None:
        first, model = self.rows[row][0], self._session.model
        if isinstance(first, str) and model and model.vocabulary.row_of(first) is not None:
            self._session.selection.select(first)


def _number(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if not isinstance(value, Real):
        return str(value)
    return with_minus_signs(f"{value:,}" if isinstance(value, Integral) else decimal_text(float(value)))
