"""Removes what Wordscope keeps of a text. The user's own documents and models are never touched."""

import os
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from wordscope.core.errors import WordscopeError
from wordscope.core.wording import describe_size
from wordscope.corpus import cache
from wordscope.corpus.examples import example_at
from wordscope.io.folders import data_folder, remove
from wordscope.io.private_records import records


def forget_text(paths: Sequence[str | Path]) -> str:
    """Remove every copy of these files or folders, which need not exist any more, and the records of them.

    A corpus that holds any one of them goes whole. Gives a sentence that says what was done.
    """
    targets = _spellings(paths)
    entries = dict(cache.CORPORA.entries())
    texts = set()
    for folder, details in entries.items():
        if details and _any_within(details.get("files", ()), targets):
            texts.add(folder.name)
        elif details and "about" in details and _any_within(details["about"]["paths"], targets):
            texts.add(details["about"]["reading"])
    # A draft that a crash left does not say whose text it holds.
    unwanted = [
        folder
        for folder, details in entries.items()
        if not details or folder.name in texts or details.get("about", {}).get("reading") in texts
    ]
    unwanted += [folder for folder in _pasted() if _any_within(_spellings(folder.glob("*")), targets)]
    stamps = {tuple(stamp) for folder in unwanted for stamp in (entries.get(folder) or {}).get("sources", ())}
    for path, record in records():
        # A model from version 0.1 knows its files only by their names and checksums.
        named = {(each["name"], each["fingerprint"]) for each in record.get("run", {}).get("sources", ())}
        known = _spellings(record.get("provenance", {}).get("paths", ()))
        if _any_within(known, targets) or _any_within(targets, known) or (not known and named & stamps):
            unwanted.append(path)
    size = _remove(unwanted)
    return f"Forgot this text, and freed {describe_size(size)}." if size else "Nothing of this text was kept."


def overlaps(paths: Sequence[str | Path]) -> Callable[[tuple[str, ...]], bool]:
    """A test of whether a corpus, given by its paths, holds any of these files or lies in these folders."""
    targets = _spellings(paths)
    return lambda others: _any_within(known := _spellings(others), targets) or _any_within(targets, known)


def clear_cached_text() -> str:
    """Remove the copies of all texts, pasted ones too. Models can still find documents that are on disk."""
    size = _remove([*(folder for folder, _ in cache.CORPORA.entries()), *_pasted()])
    return f"Cleared all cached text, and freed {describe_size(size)}." if size else "No text was cached."


def _spellings(paths: Iterable[str | Path]) -> set[str]:
    """Each path as it was given, and with its links followed."""
    return {
        os.path.normcase(spelling)
        for path in map(str, paths)
        for spelling in ([path] if example_at(path) else [str(Path(path).absolute()), os.path.realpath(path)])
    }


def _any_within(paths: Iterable[str], targets: set[str]) -> bool:
    folders = tuple(target.rstrip(os.sep) + os.sep for target in targets)
    return any(path in targets or path.startswith(folders) for path in map(os.path.normcase, paths))


def _pasted() -> list[Path]:
    return list(data_folder("pasted").glob("*/"))


def _remove(paths: list[Path]) -> int:
    """Gives the bytes freed. Text that stays must never pass for forgotten."""
    size = 0
    for path in paths:
        with suppress(OSError):
            size += sum(each.stat().st_size for each in (path.iterdir() if path.is_dir() else [path]))
        remove(path)
    if left := [path for path in paths if os.path.lexists(path)]:
        raise WordscopeError(
            f"Some text is in use or protected, and is still in {left[0]}. "
            "Quit every copy of Wordscope, and then try again."
        )
    return size
