"""Which files of a folder or an archive count, and how their names are shown."""

import unicodedata

MOST_FILES = 1_000_000
_LITTER = {"thumbs.db", "desktop.ini", "__macosx", "__pycache__", "icon\r"}


def is_litter(name: str) -> bool:
    """What systems and editors leave beside documents."""
    return name.startswith((".", "~$")) or name.endswith("~") or name.lower() in _LITTER


def display_name(name: str) -> str:
    """A file's name need not be valid Unicode, and macOS may keep its accents apart from their letters."""
    return name if name.isascii() else unicodedata.normalize("NFC", name.encode(errors="replace").decode())
