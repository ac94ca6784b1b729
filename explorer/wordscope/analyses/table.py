"""A result's rows, as a DataFrame, a table in a notebook or a plain list."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from html import escape
from itertools import islice
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    import pandas as pd

Item = TypeVar("Item")
Row = Sequence[Any]

_MOST_ROWS_SHOWN = 60


@dataclass(frozen=True, eq=False)
class Table:
    """It holds no model, so a script that keeps many results does not keep their models alive."""

    title: str
    columns: tuple[str, ...]
    rows: Sequence[Row]
    caveats: tuple[str, ...] = ()
    methods: str = ""

    def to_frame(self) -> "pd.DataFrame":
        import pandas as pd

        frame = pd.DataFrame(map(tuple, self.rows), columns=list(self.columns))
        frame.attrs.update(title=self.title, caveats=self.caveats)
        return frame

    def _repr_html_(self) -> str:
        head = "".join(f"<th>{_text(name)}</th>" for name in self.columns)
        body = "".join(f"<tr>{''.join(map(_cell, row))}</tr>" for row in islice(self.rows, _MOST_ROWS_SHOWN))
        more = len(self.rows) - _MOST_ROWS_SHOWN
        notes = [*([f"{more:,} more rows: to_frame() has them all."] if more > 0 else []), *self.caveats]
        return (
            f"<table><caption>{_text(self.title)}</caption><thead><tr>{head}</tr></thead>"
            f"<tbody>{body}</tbody></table>{''.join(f'<p>{_text(note)}</p>' for note in notes)}"
        )


class Listing(list[Item]):
    """A list like any other, which also knows the fuller table that it came from."""

    def __init__(self, items: Iterable[Item], table: Table) -> None:
        super().__init__(items)
        self.table = table

    def to_frame(self) -> "pd.DataFrame":
        return self.table.to_frame()

    def _repr_html_(self) -> str:
        return self.table._repr_html_()

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (list(self),)


def decimal_text(number: float) -> str:
    """To three places, except that a small p must not read as zero."""
    return format(number, ".2g" if 0 < abs(number) < 0.001 else ".3f")


def _cell(value: object) -> str:
    if isinstance(value, str):
        return f'<td style="text-align: left">{_text(value)}</td>'
    return f"<td>{'' if value is None else decimal_text(value) if isinstance(value, float) else value}</td>"


def _text(text: str) -> str:
    # Jupyter typesets whatever stands between two dollar signs of one text node.
    return escape(text).replace("$", "<span>$</span>")
