"""Windows's shells leave `*.txt` for each program to expand."""

import sys
from collections.abc import Iterable
from pathlib import Path


def expand_wildcards(paths: Iterable[Path]) -> list[Path]:
    """Expands * and ? as a Unix shell would. A pattern with no match stays, so that the error names it."""
    return [match for path in paths for match in _matches(path) or [path]]


def _matches(path: Path) -> list[Path]:
    pattern = path.relative_to(path.anchor).as_posix()
    # No name on Windows holds * or ?, but many hold brackets.
    if sys.platform != "win32" or not {"*", "?"} & set(pattern):
        return []
    from glob import glob

    found = glob(pattern.replace("[", "[[]"), root_dir=path.anchor or None)  # noqa: PTH207 (no hidden files)
    return [Path(path.anchor, each) for each in sorted(found)]
