"""The word vectors among the tensors of a safetensors file: a length, a JSON index, then the numbers."""

import json
import re
from pathlib import Path
from typing import Any, Final, NamedTuple

from wordscope.core.errors import WordscopeError

# NumPy has no such type. It is the upper half of a float32.
BFLOAT16: Final = "bfloat16"

_TYPES = {"F64": "<f8", "F32": "<f4", "F16": "<f2", "BF16": BFLOAT16, "I8": "|i1"}
_WORD_TABLE = re.compile(
    r"word_embed|wte|embed_tokens|tok(en)?_embed|embed_in|shared|^(embeddings?|vectors)\b"
)


class Tensor(NamedTuple):
    rows: int
    dimensions: int
    start: int
    number_type: str


def is_safetensors(head: bytes) -> bool:
    return head[4:10] == b'\0\0\0\0{"'


def weights_in(folder: Path) -> Path | None:
    """The file of a Hugging Face model's folder that holds its first tensors."""
    return min(folder.glob("model*.safetensors"), default=None)


def folder_name(path: Path) -> str:
    """Every Hugging Face model's file is called model.safetensors, so its folder names it."""
    if not path.match("model*.safetensors"):
        return ""
    folder = path.absolute().parent
    # The hub's cache has models--OWNER--NAME/snapshots/COMMIT.
    is_cached = folder.parent.name == "snapshots"
    return folder.parent.parent.name.rpartition("--")[2] if is_cached else folder.name


def word_tensor(path: Path, head: bytes) -> Tensor:
    """Raises ValueError if the index is damaged."""
    end = 8 + int.from_bytes(head[:8], "little")
    try:
        found = {
            name: _tensor(about, end)
            for name, about in json.loads(head[8:end]).items()
            if name != "__metadata__" and len(about["shape"]) == 2 and about["dtype"] in _TYPES
        }
    except (LookupError, TypeError, AttributeError, RecursionError) as error:
        raise ValueError("its index is unreadable") from error
    named = [each for name, each in found.items() if _WORD_TABLE.search(name)]
    if not named and len(found) != 1:
        raise WordscopeError(
            f"{path.name} holds no table of word embeddings. If it is one of several parts, open the first."
        )
    return max(named or found.values())


def _tensor(about: dict[str, Any], data_start: int) -> Tensor:
    rows, dimensions = map(int, about["shape"])
    return Tensor(rows, dimensions, data_start + int(about["data_offsets"][0]), _TYPES[about["dtype"]])
