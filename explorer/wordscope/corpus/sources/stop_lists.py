"""Reads a person's own stop words."""

import re
from pathlib import Path

from wordscope.corpus.sources.decoding import read_text
from wordscope.corpus.sources.tables import SPREADSHEETS, read_table
from wordscope.errors import WordscopeError


def read_stop_list(path: Path) -> str:
    """The words as a recipe holds them: sorted, so that no running text is kept, with spaces between."""
    if path.suffix.lower() in SPREADSHEETS:
        text = "\n".join(" ".join(row) for row in read_table(path))
    else:
        text = read_text(path)
    # Published lists start their comments with # or |.
    words = set(re.findall(r'[^\s,;"]+', re.sub(r"(?m)(^|\s)[#|].*", "", text)))
    if not words:
        raise WordscopeError(f"{path} has no words. List your stop words in it, one a line.")
    return " ".join(sorted(words))
