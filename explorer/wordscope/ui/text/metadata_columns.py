"""Table columns for what is known of documents."""

from wordscope.corpus.documents import Documents
from wordscope.ui.widgets.table import Column

_SAMPLE = 50
_CHARACTER_WIDTH, _ROW_WIDTH = 7, 96


def metadata_columns(documents: Documents) -> list[Column]:
    """One for each kind of metadata that a document's name does not show, as wide as its usual values."""
    columns = []
    for name in documents.described_by:
        values = documents.columns[name].values
        lengths = sorted(map(len, values[:: 1 + len(values) // _SAMPLE]))
        usual = max(len(name), lengths[len(lengths) * 4 // 5])
        columns.append(Column(name, width=min(180, 20 + _CHARACTER_WIDTH * usual), role="secondary"))
    return columns


def document_column(documents: Documents, width: int = 0, role: str = "text") -> Column:
    """Where all are rows of one file, its name would leave no room for their numbers. Exports keep it."""
    files = documents.sources.values[1:]
    if len(files) == 1 and documents.rows.all():
        return Column(
            "Document",
            lambda name: name.removeprefix(f"{files[0]}, "),
            width=min(width, _ROW_WIDTH),
            role=role,
        )
    return Column("Document", width=width, role=role)


def short_name(documents: Documents, document: int) -> str:
    """For a narrow column. A table's row goes by what is known of it, since all rows share their file."""
    if not (row := documents.rows[document]):
        return documents.name(document).rpartition("/")[2]
    known = documents.metadata(document)
    # The time comes first, where a long title cannot push it out of sight.
    when = [name for name in documents.dividing_columns[:1] if documents.columns[name].is_time]
    names = sorted(known, key=lambda name: name not in when)[:2]
    return ", ".join([*(known[name] for name in names), f"row {row}"])
