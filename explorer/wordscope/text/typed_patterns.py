"""The two options of a recipe that have a notation of their own: text to ignore, and spellings to merge."""

import re

from wordscope.core.errors import WordscopeError
from wordscope.text.segmentation import WORD_BREAK

_BREAK = f"{WORD_BREAK}?"
_WITHIN_A_LINE = r"[^\n]{0,300}?"


def compile_ignored(written: str) -> re.Pattern[str]:
    """Plain text in any letter case, with * for any text and | between several; or /a regular expression/."""
    written = written.strip()
    if len(written) > 2 and written[0] == written[-1] == "/":
        try:
            return re.compile(written[1:-1], re.MULTILINE)
        except (re.error, RecursionError, OverflowError) as error:
            raise WordscopeError(f"The pattern to ignore is not a regular expression: {error}.") from None
    choices = [re.sub(r"\*+", "*", choice.strip()) for choice in written.split("|") if choice.strip()]
    if not choices or "*" in choices:
        raise WordscopeError("The pattern to ignore needs some text beside * and |, as in [*] or (Laughter).")
    return re.compile("|".join(map(_expression, choices)), re.IGNORECASE)


def parse_spellings(written: str) -> dict[str, str]:
    """Each variant with its word, from text such as "shew=show shewn=shown"."""
    pairs = [pair.split("=") for pair in re.sub(r"\s*=\s*", "=", written).replace(",", " ").split()]
    for pair in pairs:
        if len(pair) != 2 or not all(pair):
            raise WordscopeError(f"Write each spelling to merge like shew=show, not “{'='.join(pair)}”.")
    return dict(pairs)


def _expression(choice: str) -> str:
    """At either end, * reaches only to the edge of the word, so that @* is a mention."""
    core = choice.strip("*")
    parts = (_BREAK.join(map(_character, part)) for part in re.sub(r"\s+", " ", core).split("*"))
    before = r"(?<!\w)\w*" if choice[0] == "*" else r"(?<!\w)" if core[0].isalnum() else ""
    after = r"\w+" if choice[-1] == "*" and not core[-1].isalnum() else r"\w*" if choice[-1] == "*" else ""
    return before + _WITHIN_A_LINE.join(parts) + (after or (r"(?!\w)" if core[-1].isalnum() else ""))


def _character(typed: str) -> str:
    return {" ": r"[^\S\n]+", "'": "['’]", "’": "['’]"}.get(typed) or re.escape(typed)
