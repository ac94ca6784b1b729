"""The file of words that goes with a matrix that has none: Projector metadata, a list or a vocabulary."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from wordscope.core.arrays import Mask
from wordscope.core.errors import WordscopeError
from wordscope.io.tables.headers import column_names
from wordscope.storage.npy import read_array
from wordscope.storage.streams import exists, open_stream, refusing_damage, without_packing
from wordscope.storage.tokeniser_words import as_words
from wordscope.storage.vector_tables import NUMBER, WORD_COLUMNS

_ENDINGS = (
    *("metadata.tsv", "meta.tsv", "words.txt", "vocab.txt", "vocabulary.txt", "labels.tsv", "labels.txt"),
    *(
        "tokens.txt",
        "vocab.tsv",
        "tokenizer.json",
        "vocab.json",
        "words.json",
        "word2idx.json",
        "word2id.json",
    ),
    *("word_index.json", "words.npy", "vocab.npy", "vocab", "words"),
)
_MEMORY_A_BYTE = 20
_IS_NUMBER = re.compile(NUMBER.encode(), re.IGNORECASE).fullmatch
_NAMES = [name.encode() for name in WORD_COLUMNS]


@dataclass(frozen=True)
class Sidecar:
    # One for each row of the matrix.
    words: list[bytes]
    # Every column of a table of metadata. Empty if the words say all that it held.
    columns: dict[str, list[str]] = field(default_factory=dict)
    # How many rows were given a name of their own, because their label was empty or had been used.
    renamed: int = 0
    # The rows to read before the others, if the file's own order would put the least useful first.
    leading: Mask | None = None

    def of_tokeniser(self) -> "Sidecar":
        """These words are a language model's tokens."""
        # A row with no token only rounds the matrix up.
        spellings, is_word = as_words([word or b"<unused%d>" % row for row, word in enumerate(self.words)])
        return Sidecar(_distinct(spellings)[0], leading=None if is_word.all() else is_word)


def sidecar_of(path: Path) -> Path | None:
    """Where the words go when a matrix is written to `path`, if its format has no room for them."""
    ending = {".tsv": "_metadata.tsv", ".npy": "_words.txt"}.get(path.suffix.lower())
    return path.with_name(path.stem + ending) if ending else None


def find_sidecar(path: Path) -> Path:
    matrix = Path(without_packing(path.name))
    for name in _sidecar_names(matrix):
        for packing in dict.fromkeys(("", path.name.removeprefix(matrix.name))):
            if name != matrix.name and exists(found := path.with_name(name + packing)):
                return found
    if (gensim := re.fullmatch(r"(.+?)(\.wv)?\.(vectors|syn0)\.npy", path.name)) and exists(
        path.with_name(gensim[1])
    ):
        raise WordscopeError(
            f"{path.name} is a part of the gensim model {gensim[1]}, whose words are in a pickle. "
            "In gensim, write the model again with save_word2vec_format()."
        )
    wanted = sidecar_of(matrix) or Path("tokenizer.json or vocab.txt")
    for name in _sidecar_names(matrix):
        if exists(pickled := path.with_name(name).with_suffix(".pkl")):
            raise WordscopeError(
                f"The words of {path.name} are in {pickled.name}. A pickle can run code, so Wordscope never "
                f"opens one. In Python, write them to {wanted.name}, one a line."
            )
    raise WordscopeError(f"{path.name} holds vectors but no words. Put them beside it, in {wanted.name}.")


def read_sidecar(path: Path, count_rows: Callable[[], int], *, is_metadata: bool) -> Sidecar:
    """Metadata describes points, of which many may have one label. A vocabulary lists each word once."""
    with open_stream(path) as stream:
        content = stream.read_whole(_MEMORY_A_BYTE).removeprefix(b"\xef\xbb\xbf")
    with refusing_damage(path):
        if content.startswith(np.lib.format.MAGIC_PREFIX):
            return Sidecar(list(map(_spelling, read_array(content, or_text=True).ravel())))
        if without_packing(path.name).endswith(".json"):
            return Sidecar(_json_words(json.loads(content), count_rows()))
    return _table(content.splitlines(), count_rows(), is_metadata)


def _sidecar_names(matrix: Path) -> Iterator[str]:
    if ours := sidecar_of(matrix):
        yield ours.name
    # Other tools pair "x_tensor.tsv" with "x_metadata.tsv", "1900-w.npy" with "1900-vocab.txt", and so on.
    bare = re.sub(
        r"(?i)(tensors?|vectors?|vecs|embeddings?|embs?|matrix|weights|(?<=[-_.])w)$", "", matrix.stem
    )
    for start in dict.fromkeys((bare, *(matrix.stem + mark for mark in "_.-"), matrix.name + ".", "")):
        if start != matrix.stem:
            yield from (start + ending for ending in _ENDINGS)
    if matrix.suffix in (".npy", ".safetensors"):
        yield from (matrix.stem + suffix for suffix in (".txt", ".tsv", ".json"))


def _table(lines: list[bytes], rows: int, is_metadata: bool) -> Sidecar:
    """Projector metadata has a header exactly when it has several columns, and never quotes."""
    filled = [line for line in lines if line.strip()]
    width = len(filled[0].rstrip().split(b"\t")) if filled else 0
    if len(filled) < rows + (width > 1):
        # Empty lines are labels too, if the matrix has rows for them.
        needed = rows + (width > 1)
        filled = lines[:needed] if len(lines) >= needed and not any(lines[needed:]) else filled
    if width < 2:
        return _list(
            filled[1:] if len(filled) == rows + 1 and filled[0].lower() in _NAMES else filled, is_metadata
        )
    table = [line.split(b"\t") for line in filled]
    if len(table) == rows and any(_IS_NUMBER(cell.strip()) for cell in table[0]):
        return Sidecar(_numbered(table) or [cells[0].strip() for cells in table])
    header = [cell.strip() for cell in table[0]]
    header += [b""] * (max(map(len, table)) - len(header))
    cells = [[b"".join(row[place : place + 1]).strip() for row in table[1:]] for place in range(len(header))]
    small = [name.lower() for name in header]
    worded = (place for place, column in enumerate(cells) if not all(map(_IS_NUMBER, column[:100])))
    labels = cells[next((small.index(name) for name in _NAMES if name in small), next(worded, 0))]
    columns = dict(zip(column_names(_decoded(header)), map(_decoded, cells), strict=True))
    words, renamed = _distinct(labels)
    return Sidecar(words, columns, renamed)


def _list(lines: list[bytes], is_metadata: bool) -> Sidecar:
    labels = [line.strip() for line in lines]
    if not is_metadata:
        return Sidecar(_numbered([label.rsplit(b" ", 1) for label in labels]) or labels)
    words, renamed = _distinct(labels)
    return Sidecar(words, {"label": _decoded(labels)} if renamed else {}, renamed)


def _numbered(table: list[list[bytes]]) -> list[bytes] | None:
    """The words, if each has a number beside it: its count, or its row if the numbers are just the rows."""
    for place in (1, 0):
        if all(len(cells) == 2 and cells[place].strip().isdigit() for cells in table):
            words, numbers = (
                [cells[1 - place].strip() for cells in table],
                [int(cells[place]) for cells in table],
            )
            are_rows = sorted(numbers) == list(range(len(numbers)))
            return [word for _, word in sorted(zip(numbers, words, strict=True))] if are_rows else words
    return None


def _distinct(labels: list[bytes]) -> tuple[list[bytes], int]:
    """A word must name one row, so a second cat becomes cat#2, and a row with no label #1."""
    taken, seen = set(labels), Counter[bytes]()
    words = []
    for label in labels:
        seen[label] += 1
        word = label
        if seen[label] > 1 or not label:
            while (word := b"%b#%d" % (label, seen[label])) in taken:
                seen[label] += 1
        words.append(word)
    return words, sum(word != label for word, label in zip(words, labels, strict=True))


def _json_words(value: Any, rows: int) -> list[bytes]:
    """A list of words, each word with its row, each row with its word, or a Hugging Face tokenizer."""
    try:
        added = []
        if isinstance(value, dict) and isinstance(value.get("model"), dict):
            added = [(int(each["id"]), each["content"]) for each in value.get("added_tokens", ())]
            value = value["model"]["vocab"]
        if isinstance(value, list):
            places = {row: each[0] if isinstance(each, list) else each for row, each in enumerate(value)}
        elif all(isinstance(each, str) for each in value.values()):
            places = {int(row): word for row, word in value.items()}
        else:
            places = {int(row): word for word, row in value.items()}
        places.update(added)
    except (LookupError, TypeError, AttributeError) as error:
        raise ValueError("it is not a list of words") from error
    # A matrix may have a row for padding in front, and be rounded up to a convenient size.
    fits = max(places, default=0) < rows <= 1.02 * len(places) + 1
    return [_spelling(places.get(row, "")) for row in range(rows if fits else len(places))]


def _spelling(word: object) -> bytes:
    text = word.decode(errors="replace") if isinstance(word, bytes) else str(word)
    return text.replace("\n", "\\n").replace("\r", "\\r").encode(errors="replace")


def _decoded(cells: list[bytes]) -> list[str]:
    return [cell.decode(errors="replace") for cell in cells]
