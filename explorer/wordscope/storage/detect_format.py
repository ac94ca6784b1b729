"""What a file is, told from its first bytes, because suffixes lie."""

import codecs
import io
import re
from collections import Counter
from dataclasses import dataclass
from itertools import islice, takewhile
from pathlib import Path
from typing import Final

import numpy as np

from wordscope.core.errors import WordscopeError
from wordscope.storage import fasttext_file, foreign_files, tensors, vector_json
from wordscope.storage.limits import LONGEST_ROW, check_shape
from wordscope.storage.npy import read_array_header
from wordscope.storage.streams import ZIP_MARK, open_stream, refusing_damage, without_packing, zip_members
from wordscope.storage.vector_tables import NUMBER, Columns, find_columns

WORDSCOPE: Final = "Wordscope model"
TEXT: Final = "text vectors"
BINARY: Final = "word2vec binary"
PROJECTOR: Final = "Embedding Projector vectors"
NUMPY: Final = "NumPy matrix"
SAFETENSORS: Final = "safetensors"
FASTTEXT: Final = "fastText model"
JSON: Final = "JSON vectors"
# The formats whose words are in another file.
WORDLESS: Final = (PROJECTOR, NUMPY, SAFETENSORS)

MANIFEST: Final = "manifest.json"

_MODEL_SUFFIXES = {
    ".wordscope",
    ".bin",
    ".vec",
    ".model",
    ".kv",
    ".npy",
    ".pkl",
    ".ftz",
    ".npz",
    ".safetensors",
}
_SAMPLE_LINES = 20
_SAMPLE_MEMBERS = 12
_HEADER = re.compile(rb"\s*(\d{1,30})[ \t]+(\d{1,30})[ \t]*(?:\r\n?|\n)")
_NUMBER = re.compile(NUMBER.encode(), re.IGNORECASE)
_CONTROL = re.compile(rb"[\x00-\x08\x0e-\x1f]")


@dataclass(frozen=True)
class FileLayout:
    """`promised` is the header's count of rows, and `likely_rows` what the file's size makes of it."""

    path: Path
    format: str
    dimensions: int = 0
    start: int = 0
    promised: int | None = None
    likely_rows: int = 0
    number_type: str = "<f4"
    by_column: bool = False
    # Set if the text is a table with a header, commas or quotation marks.
    columns: Columns | None = None


class SeveralModels(WordscopeError):
    def __init__(self, path: Path, choices: list[Path]) -> None:
        names = ", ".join(choice.name for choice in choices)
        super().__init__(f"{path.name} holds several sets of vectors: {names}. Name one, as in {choices[0]}")
        self.choices = choices


def is_model(path: Path) -> bool:
    """Whether a path is meant as a model, sound or not, rather than as text to train on."""
    if path.is_dir():
        return tensors.weights_in(path) is not None
    if Path(without_packing(path.name)).suffix.lower() in _MODEL_SUFFIXES:
        return True
    try:
        return _is_convincing(recognise(path))
    except SeveralModels:
        return True
    except WordscopeError:
        return False


def _is_convincing(layout: FileLayout) -> bool:
    """Lines of prose may end in a number or two; lines of vectors hold little else."""
    if layout.format not in (TEXT, PROJECTOR, JSON) or layout.promised is not None:
        return True
    if layout.columns:
        return layout.columns.is_convincing
    with open_stream(layout.path) as stream:
        head = stream.read(LONGEST_ROW)[layout.start :]
    if layout.format == JSON:
        return not vector_json.holds_sentences(head)
    lines = _sample_lines(head)
    exact = sum(len(_fields(line)) <= layout.dimensions + 1 for line in lines)
    fractions = any(re.search(rb"\d[.,]\d", line) for line in lines)
    return layout.dimensions > 1 and fractions and 2 * exact > len(lines)


def recognise(path: Path) -> FileLayout:
    """The layout of a model file or, given a zip or a folder, of the one model inside it."""
    if (path := tensors.weights_in(path) or path).is_dir():
        raise WordscopeError(
            f"{path} is a folder, not a file of vectors. If it holds text, train on it first."
        )
    with open_stream(path) as stream:
        head = stream.read(LONGEST_ROW)
        size = len(head) if len(head) < LONGEST_ROW else stream.likely_size()
        if stream.cut_short and not head:
            raise WordscopeError(f"{path.name} is cut short. Get a fresh copy.")
    if head.startswith(ZIP_MARK):
        if head[30:].startswith(MANIFEST.encode()):
            return FileLayout(path, WORDSCOPE)
        if stream.is_plain:
            return _recognise_zip(path)
    if head.startswith(np.lib.format.MAGIC_PREFIX):
        return _recognise_numpy(path, head)
    if tensors.is_safetensors(head):
        with refusing_damage(path):
            rows, dimensions, start, number_type = tensors.word_tensor(path, head)
        check_shape(path, rows, dimensions)
        return FileLayout(path, SAFETENSORS, dimensions, start, rows, rows, number_type)
    start = len(codecs.BOM_UTF8) * head.startswith(codecs.BOM_UTF8)
    if header := _HEADER.match(head, start):
        return _recognise_headed(path, head, header, size, stream.is_plain)
    if fasttext_file.is_fasttext(head):
        model = fasttext_file.read_header(path, head)
        return FileLayout(path, FASTTEXT, model.dimensions, model.size, model.words, model.words)
    foreign_files.refuse_known_kind(path, head[start:])
    if not head[start:].strip():
        raise WordscopeError(f"{path.name} is empty.")
    if vector := vector_json.first_vector(head[start:]):
        check_shape(path, 0, dimensions := vector.count(b",") + 1)
        return FileLayout(path, JSON, dimensions, start, None, size // (len(vector) + 8) + 1)
    columns = find_columns(head[start:])
    if columns and (columns.start or not columns.is_plain):
        check_shape(path, 0, columns.dimensions)
        form, rows = PROJECTOR if columns.word is None else TEXT, size // columns.row_size + 1
        return FileLayout(path, form, columns.dimensions, start + columns.start, None, rows, columns=columns)
    return _recognise_bare(path, head, start, size)


def _recognise_zip(path: Path) -> FileLayout:
    members = zip_members(path)
    if path / MANIFEST in members:
        return FileLayout(path, WORDSCOPE)
    found = _once_each([each for member in members[:_SAMPLE_MEMBERS] if (each := _vectors_in(member))])
    if len(found) > 1:
        raise SeveralModels(path, found[::-1])
    if not found:
        foreign_files.refuse_known_zip(path, members)
    # With nothing usable inside, the largest file's own refusal says most.
    if found or (members and is_model(members[0])):
        return recognise((found or members)[0])
    raise WordscopeError(f"{path.name} is a zip that holds no word vectors.")


def _vectors_in(member: Path) -> FileLayout | None:
    try:
        return layout if _is_convincing(layout := recognise(member)) else None
    except WordscopeError:
        return None


def _once_each(layouts: list[FileLayout]) -> list[Path]:
    """Repositories pack model.bin and model.txt together. The binary one is exact, and quicker to read."""
    kept: dict[tuple[Path, int, int | None], list[FileLayout]] = {}
    for layout in sorted(layouts, key=lambda each: each.format != BINARY):
        stem = layout.path.with_name(without_packing(layout.path.name)).with_suffix("")
        alike = kept.setdefault((stem, layout.dimensions, layout.promised), [])
        if not alike or alike[0].format == layout.format:
            alike.append(layout)
    return [each.path for each in layouts if any(each in alike for alike in kept.values())]


def _recognise_numpy(path: Path, head: bytes) -> FileLayout:
    if re.search(rb"'descr': '\|O", head[:128]):
        raise foreign_files.pickled_array(path)
    file = io.BytesIO(head)
    with refusing_damage(path):
        is_text = re.search(rb"'descr': '.[US]", head[:128])
        shape, by_column, number_type = ((), False, np.dtype(str)) if is_text else read_array_header(file)
    if len(shape) != 2 or number_type.kind not in "fi":
        raise WordscopeError(
            f"{path.name} is not a matrix. Open a two-dimensional array of floats, with a row for each word."
        )
    check_shape(path, *shape)
    return FileLayout(path, NUMPY, shape[1], file.tell(), shape[0], shape[0], number_type.str, by_column)


def _recognise_headed(path: Path, head: bytes, header: re.Match[bytes], size: int, plain: bool) -> FileLayout:
    promised, dimensions = int(header[1]), int(header[2])
    check_shape(path, promised, dimensions)
    body = head[header.end() :]
    lines = _sample_lines(body)
    if not lines:
        raise WordscopeError(f"{path.name} has a header and no vectors. It may be cut short.")
    widths = [_numbers_after_word(line) for line in lines]
    matching = [line for line, width in zip(lines, widths, strict=True) if width == dimensions]
    width = Counter(widths).most_common(1)[0][0]
    sample = body[: 64 + 16 * dimensions]
    rows, end = _binary_rows(body, dimensions)
    ends_with_file = rows == promised and 0 <= len(body) - end <= 1
    if matching and (2 * len(matching) >= len(lines) or not _CONTROL.search(b"".join(lines))):
        form, row_size = TEXT, _mean_length(matching)
    elif _CONTROL.search(sample) or (not width and (ends_with_file or not _is_utf8(sample))):
        form, row_size = BINARY, end // rows if rows else 4 * dimensions
    elif len(lines) == 1 and widths[0] < dimensions:
        raise WordscopeError(f"{path.name} is cut short in its first row, or its header is wrong.")
    elif width:
        raise WordscopeError(
            f"The header of {path.name} says {dimensions:,} dimensions, but its rows have {width:,} numbers. "
            "Correct or delete the first line."
        )
    else:
        raise foreign_files.not_vectors(path, head)
    # A header may be wrong either way, so it is believed only when the size of the file roughly agrees.
    by_size = size // row_size + 1
    doubt = 1.25 if plain or size == len(head) else 4
    likely = promised if by_size / doubt <= promised <= by_size * doubt else by_size
    return FileLayout(path, form, dimensions, header.end(), promised, likely)


def _recognise_bare(path: Path, head: bytes, start: int, size: int) -> FileLayout:
    lines = _sample_lines(head[start:])
    width, count = Counter(map(_numbers_after_word, lines)).most_common(1)[0]
    firsts = [_fields(line)[0] for line in lines]
    # Whole numbers in front are words: the nodes of a graph, or the items of a shop.
    wordless = all(map(_NUMBER.fullmatch, firsts)) and not all(map(bytes.isdigit, firsts))
    # One number after each word or phrase is a table of counts or ratings.
    if not (width > 1 or wordless) or 2 * count < len(lines):
        raise foreign_files.not_vectors(path, head)
    rows = size // _mean_length(lines) + 1
    check_shape(path, 0, width + wordless)
    return FileLayout(path, PROJECTOR if wordless else TEXT, width + wordless, start, None, rows)


def _sample_lines(body: bytes) -> list[bytes]:
    lines = (line[0] for line in re.finditer(rb"[^\r\n]+", body))
    return list(islice((line for line in lines if line.strip(b" \t")), _SAMPLE_LINES))


def _fields(line: bytes) -> list[bytes]:
    return re.findall(rb"[^ \t]+", line)


def _numbers_after_word(line: bytes) -> int:
    return sum(1 for _ in takewhile(_NUMBER.fullmatch, _fields(line)[:0:-1]))


def _mean_length(lines: list[bytes]) -> int:
    return sum(map(len, lines)) // len(lines) + 1


def _binary_rows(body: bytes, dimensions: int) -> tuple[int, int]:
    """How many rows begin here if it is binary, up to a thousand, and where the last of them ends."""
    rows = end = 0
    while rows < 1000 and (space := body.find(b" ", end)) >= 0:
        rows, end = rows + 1, space + 1 + 4 * dimensions
    return rows, end


def _is_utf8(sample: bytes) -> bool:
    """Its last character may be cut."""
    return "\ufffd" not in sample.decode(errors="replace")[:-1]
