"""The file of words that goes with a matrix that has none: Projector metadata, or a list beside a .npy."""

import re
from collections.abc import Iterator
from pathlib import Path

from wordscope.errors import WordscopeError
from wordscope.machine import require_memory
from wordscope.storage.streams import exists, open_stream, without_packing

_WORD_COLUMNS = (b"word", b"token", b"label")


def companion_of(path: Path) -> Path | None:
    """Where the words go when a matrix is written to `path`, if its format has no room for them."""
    ending = {".tsv": "_metadata.tsv", ".npy": "_words.txt"}.get(path.suffix.lower())
    return path.with_name(path.stem + ending) if ending else None


def find_companion(path: Path) -> Path:
    names = list(_companion_names(Path(without_packing(path.name))))
    for name in names:
        for packing in ("", path.suffix):
            if exists(found := path.with_name(name + packing)):
                return found
    raise WordscopeError(f"{path.name} holds vectors but no words. Put them beside it, in {names[0]}.")


def _companion_names(matrix: Path) -> Iterator[str]:
    if ours := companion_of(matrix):
        yield ours.name
    # Other tools pair "x_tensor.tsv" with "x_metadata.tsv", "vecs.tsv" with "meta.tsv", and so on.
    bare = re.sub(r"(?i)(tensors?|vectors?|vecs|embeddings?)$", "", matrix.stem)
    for start in dict.fromkeys((bare, *(matrix.stem + mark for mark in "_.-"), "")):
        if start != matrix.stem:
            yield from (start + ending for ending in ("metadata.tsv", "meta.tsv", "words.txt", "vocab.txt"))


def read_companion(path: Path) -> list[bytes]:
    """Projector metadata has a header exactly when it has several columns, and never quotes."""
    pieces = []
    with open_stream(path) as stream:
        while piece := stream.read(1 << 22):
            pieces.append(piece)
            require_memory(20 * len(pieces) << 22, f"Reading {path.name}", "It is too large for a word list.")
    lines = [line for line in b"".join(pieces).removeprefix(b"\xef\xbb\xbf").splitlines() if line.strip()]
    header = lines[0].rstrip().lower().split(b"\t") if lines else []
    if len(header) < 2:
        return [line.strip() for line in lines]
    column = next((header.index(name) for name in _WORD_COLUMNS if name in header), 0)
    return [b"".join(line.split(b"\t")[column : column + 1]).strip() for line in lines[1:]]
