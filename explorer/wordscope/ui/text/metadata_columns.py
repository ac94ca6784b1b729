"""Table columns for what is known of documents."""

from wordscope.corpus.documents import Documents
from wordscope.ui.widgets.table import Column

_SAMPLE = 50
_CHARACTER_WIDTH = 7


def metadata_columns(documents: Documents) -> list[Column]:
    """One for each kind of metadata that a document's name does not show, as wide as its usual values."""
    columns = []
    for name in documents.described_by:
        values = documents.columns[name].values
        lengths = sorted(map(len, values[:: 1 + len(values) // _SAMPLE]))
        usual = max(len(name), lengths[len(lengths) * 4 // 5])
        columns.append(Column(name, width=min(180, 20 + _CHARACTER_WIDTH * usual), role="secondary"))
    return columns


def short_name(documents: Documents, document: int) -> str:
    """For a narrow column. A table's row goes by what is known of it, since all rows share their file."""
    if not (row := documents.rows[document]):
        return documents.name(document).rpartition("/")[2]
    return ", ".join([*list(documents.metadata(document).values())[:2], f"row {row}"])
