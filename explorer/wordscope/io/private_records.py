"""The private part of each saved model, which stays on its owner's computer under a random key."""

import hashlib
import json
import re
import secrets
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from wordscope.core.errors import WordscopeError
from wordscope.io.atomic import write_whole
from wordscope.io.folders import data_folder, make_private_folder

_KEY = re.compile("[0-9a-f]{32}")


def keep_record(record: dict[str, Any]) -> str | None:
    """Keep the private part of a model on this computer. Gives its key, or None if the disk refuses.

    The key is random, since a hash of dropped names could be reversed by trying likely ones.
    """
    content = json.dumps(record, sort_keys=True).encode()
    folder, digest = _folder(), _digest(content)
    try:
        make_private_folder(folder)
        path = next(folder.glob(f"*.{digest}"), None) or folder / f"{secrets.token_hex(16)}.{digest}"
        if _read(path) is None:
            write_whole(path, content, private=True)
    except (OSError, WordscopeError):
        return None
    return path.stem


def recall_record(key: object) -> dict[str, Any] | None:
    """The key comes from a model file, so it may be anything."""
    if not isinstance(key, str) or not _KEY.fullmatch(key):
        return None
    return next((record for _, record in records(key)), None)


def records(key: str = "*") -> Iterator[tuple[Path, dict[str, Any]]]:
    with suppress(OSError):
        for path in list(_folder().glob(f"{key}.*")):
            if (record := _read(path)) is not None:
                yield path, record


def _read(path: Path) -> dict[str, Any] | None:
    with suppress(OSError):
        content = path.read_bytes()
        if path.suffix[1:] == _digest(content):
            return dict(json.loads(content))
    return None


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:32]


def _folder() -> Path:
    return data_folder("provenance")
