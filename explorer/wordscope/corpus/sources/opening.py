"""Opens a file by its kind, and gives the documents in it."""

import re
import zipfile
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import IO, NamedTuple

from wordscope.corpus.recipe import Recipe
from wordscope.corpus.sources import formats, pdf, records, tables
from wordscope.corpus.sources.decoding import utf8_blocks
from wordscope.corpus.sources.files import MOST_FILES, is_litter, printable
from wordscope.corpus.sources.unpacking import PACKED_SUFFIXES, TooLarge, check_ratio, raw_blocks, read_whole
from wordscope.errors import WordscopeError

_SAVE_AS_WORD = "save it as .docx or .txt first"
_UNPACK = "unpack it first"
_UNSUPPORTED = {
    **dict.fromkeys((".doc", ".rtf", ".odt", ".pages", ".epub", ".pptx", ".ppt"), _SAVE_AS_WORD),
    **dict.fromkeys((".tar", ".tgz", ".7z", ".rar", ".zst", ".zip"), _UNPACK),
    **dict.fromkeys((".parquet", ".numbers"), "save it as .csv first"),
    **dict.fromkeys((".css", ".js", ".svg", ".wordscope", ".vec", ".bin", ".npy"), "it is not a document"),
}
_MARKUP = {
    **dict.fromkeys((".html", ".htm", ".xhtml", ".xml"), formats.html_text),
    **dict.fromkeys((".md", ".markdown"), formats.markdown_text),
}


class Document(NamedTuple):
    blocks: Iterable[bytes]
    # Its row in a table, or 0 for a whole file.
    row: int = 0
    metadata: Mapping[str, str] = {}


@dataclass
class Findings:
    """What opening files turned up besides text."""

    warnings: list[str] = field(default_factory=list)
    # Every column seen, and whether it was read as the text.
    columns: dict[str, bool] = field(default_factory=dict)
    # The files read in each older encoding. Nothing in a file says which it is, so the guess is shown.
    encodings: dict[str, list[str]] = field(default_factory=dict)

    def note_encoding(self, name: str, encoding: str) -> None:
        if not encoding.startswith("utf"):
            self.encodings.setdefault(encoding, []).append(name)

    def notices(self) -> list[str]:
        guesses = (
            f"{names[0]}{f' and {len(names) - 1:,} more' if names[1:] else ''}: not valid UTF-8, so read as "
            f"{encoding}. If letters look wrong, set the encoding (--encoding): utf-8 for a damaged file."
            for encoding, names in self.encodings.items()
        )
        return [*self.warnings, *guesses]


def suffix_of(name: str) -> str:
    """The suffix that says what a file holds, in small letters: .csv for Letters.CSV.gz."""
    stem, _, suffix = name.rpartition("/")[2].lower().rpartition(".")
    return suffix_of(stem) if f".{suffix}" in PACKED_SUFFIXES else f".{suffix}" if stem else ""


def members(file: IO[bytes]) -> Iterator[tuple[str, Callable[[], IO[bytes]]]]:
    """The name of each file in a zip archive, and a function that opens it."""
    with zipfile.ZipFile(file) as archive:
        listed = [
            member
            for member in archive.infolist()
            if not member.is_dir()
            and not any(is_litter(part) for part in member.filename.split("/") if part != ".")
        ]
        if len(listed) > MOST_FILES:
            raise TooLarge(f"it holds more than {MOST_FILES:,} files")
        check_ratio(sum(member.file_size for member in listed), file.seek(0, 2))
        for member in sorted(listed, key=lambda each: each.filename.split("/")):
            yield printable(member.filename), partial(_open_member, archive, member)


def documents_in(file: IO[bytes], name: str, recipe: Recipe, findings: Findings) -> Iterator[Document]:
    suffix = suffix_of(name)
    if suffix in _UNSUPPORTED:
        raise WordscopeError(f"Wordscope does not read {suffix} files; {_UNSUPPORTED[suffix]}")
    raw = raw_blocks(file)
    text = utf8_blocks(raw, recipe.encoding, partial(findings.note_encoding, name))

    def warn(problem: str) -> None:
        findings.warnings.append(f"In {name}, {problem}.")

    if suffix == ".pdf":
        yield Document(pdf.pdf_text(read_whole(raw)))
    elif suffix == ".docx":
        yield Document([formats.word_text(read_whole(raw)).encode()])
    elif suffix in _MARKUP:
        yield Document([_MARKUP[suffix](read_whole(text).decode()).encode()])
    elif suffix in tables.SPREADSHEETS:
        yield from _workbook(read_whole(raw), recipe.text_column, findings, warn)
    elif suffix in (".csv", ".tsv", ".tab"):
        rows = tables.delimited_rows(tables.lines_of(text))
        yield from _rows(records.table_of_rows(rows, recipe.text_column), findings)
    elif suffix in (".jsonl", ".ndjson", ".json"):
        values = records.json_values(tables.lines_of(text), warn)
        yield from _rows(records.table_of_json(values, recipe.text_column), findings)
    else:
        yield Document(text)


def described_by_name(name: str) -> dict[str, str]:
    """The metadata in a file's name: its folder, and a year if the name holds just one."""
    folder, _, file = name.rpartition("/")
    metadata = {"file": file, "folder": folder}
    for part in (file, folder):
        years = set(re.findall(r"(?<!\d)(1[4-9]\d\d|20\d\d)(?:[01]\d[0-3]\d)?(?!\d)", part))
        if len(years) == 1:
            return {**metadata, "year": years.pop()}
    return metadata


def _open_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> IO[bytes]:
    if member.flag_bits & 1:
        raise WordscopeError("it needs a password")
    return archive.open(member)


def _workbook(
    content: bytes, wanted: str | None, findings: Findings, warn: Callable[[str], None]
) -> Iterator[Document]:
    """The sheet with the most text, and those that share its text column. The rest are notes or codes."""
    found: dict[str, records.Table] = {}
    refusals: dict[str, WordscopeError] = {}
    for sheet, rows in tables.sheets(content):
        try:
            if table := records.table_of_rows(rows, wanted):
                found[sheet] = table
        except WordscopeError as error:
            refusals[sheet] = error
    if not found:
        for refusal in refusals.values():
            raise refusal
        return
    column = max(found.values(), key=lambda table: table.weight).text_column
    used = {sheet: table for sheet, table in found.items() if table.text_column.lower() == column.lower()}
    for sheet in sorted({*found, *refusals} - set(used)):
        warn(f"the sheet “{sheet}” was left out, because its text is not in a column “{column}”")
    for sheet, table in used.items():
        for document in _rows(table, findings):
            yield (
                document._replace(metadata={"sheet": sheet, **document.metadata})
                if len(used) > 1
                else document
            )


def _rows(table: records.Table | None, findings: Findings) -> Iterator[Document]:
    if table is None:
        return
    for column in table.columns:
        findings.columns[column] = findings.columns.get(column, False) or column == table.text_column
    for number, fields in table.records:
        if text := fields.pop(table.text_column, ""):
            yield Document((text.encode(),), number, fields)
