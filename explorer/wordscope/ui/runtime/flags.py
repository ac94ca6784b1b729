"""Messages name an option by its flag, in brackets. The window has controls in their place."""

import re

_FLAG = re.compile(r" \(--([a-z-]+)\)")
_CLEANING = ("keep-links", "keep-boilerplate", "drop-duplicates", "recurring-lines")


def without_flags(message: str) -> str:
    return _FLAG.sub(lambda flag: " under Corpus > Cleaning" * (flag[1] in _CLEANING), message)
