"""Text that a program holds in memory, as documents."""

import math
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from wordscope.core.errors import WordscopeError
from wordscope.core.wording import counted
from wordscope.io.tables.workbooks import cell_text

Text = str | Iterable[str]
# A dict of lists, or a data frame.
Columns = Mapping[Any, Iterable[object]]


def is_table(texts: object) -> bool:
    """Such as a data frame. Iterating over one gives its columns or their names, and not its rows."""
    return hasattr(texts, "columns")


def split_table(table: Any, wanted: str | None) -> tuple[Iterable[Text], dict[str, Any]]:
    """Its text, and its other columns by name.

    The text is the wanted column, or else the only one that holds text, or the one called "text".
    """
    columns = list(getattr(table, "column_names", table.columns))
    if wanted is None and len(with_text := [each for each in columns if _holds_text(table[each])]) == 1:
        found = with_text
    else:
        found = [each for each in columns if str(each).casefold() == (wanted or "text").casefold()]
    if len(found) != 1:
        problem = f"has no single column {wanted!r}" if wanted else "does not show which column is its text"
        raise WordscopeError(
            f"The table {problem}. Give text_column, one of {', '.join(repr(str(each)) for each in columns)}."
        )
    return table[found[0]], {str(each): table[each] for each in columns if each != found[0]}


def documents_of(texts: Iterable[Text]) -> tuple[list[str], bool]:
    """Each text as a string, and whether any was a list of tokens. None or NaN is an empty document."""
    if isinstance(texts, Mapping):
        raise WordscopeError("A dict would give its keys as the texts. Give its values, or one of them.")
    documents, tokenised = [], False
    for text in [texts] if isinstance(texts, str) else texts:
        if isinstance(text, Mapping):
            raise WordscopeError("A record would give its keys as the words. Give the text of each record.")
        if isinstance(text, Iterable) and not isinstance(text, str | bytes):
            text, tokenised = " ".join("_".join(str(token).split()) for token in text), True
        elif text is None or (isinstance(text, float) and math.isnan(text)) or str(text) == "<NA>":
            text = ""
        if not isinstance(text, str):
            raise WordscopeError(
                f"Each text must be a string or a list of tokens, not {type(text).__name__}."
            )
        documents.append(text)
    return documents, tokenised


def metadata_rows(metadata: Columns | None, count: int) -> Iterator[dict[str, str]]:
    """The cells that describe each of so many texts. A data frame's missing value is an empty cell."""
    given = {} if metadata is None else metadata
    columns = {str(name): list(map(cell_text, cells)) for name, cells in given.items()}
    for name, cells in columns.items():
        if len(cells) != count:
            sizes = f"{counted(len(cells), 'value')} for {counted(count, 'text')}"
            raise WordscopeError(f"The column “{name}” has {sizes}.")
    return ({name: cells[row].strip() for name, cells in columns.items()} for row in range(count))


def _holds_text(column: Iterable[object]) -> bool:
    return any(isinstance(cell, Iterable) for cell in column)
