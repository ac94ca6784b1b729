"""Numbers, lists and long texts, as a sentence or a label has room for them."""

from collections.abc import Sequence


def short_count(count: float) -> str:
    """Three figures at most, such as "1.35M"."""
    for unit, scale in (("B", 1e9), ("M", 1e6), ("k", 1e3)):
        if count >= 0.9995 * scale:
            scaled = count / scale
            return f"{scaled:.{2 if scaled < 9.995 else 1 if scaled < 99.95 else 0}f}{unit}"
    return f"{count:.0f}"


def describe_size(size: float) -> str:
    """A number of bytes, such as "3.6 GB"."""
    for unit, scale in (("TB", 1e12), ("GB", 1e9), ("MB", 1e6), ("kB", 1e3)):
        if size >= 0.9995 * scale:
            return f"{size / scale:,.{1 if size < 9.95 * scale else 0}f} {unit}"
    return counted(round(size), "byte")


def duration(seconds: float) -> str:
    if seconds < 0.05:
        return "<0.1 s"
    if seconds < 9.95:
        return f"{seconds:.1f} s"
    if seconds < 99.5:
        return f"{seconds:.0f} s"
    for unit, scale, limit in (("min", 60, 99.5), ("h", 3600, 47.5)):
        if seconds / scale < limit:
            return f"{seconds / scale:.{1 if seconds / scale < 9.95 else 0}f} {unit}"
    return f"{seconds / 86400:,.0f} days"


def counted(count: int, noun: str) -> str:
    """Such as "1 thread" or "1,200 words"."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(heading: str, lines: list[str], most: int = 8) -> str:
    """A heading over as many lines as a dialog has room for."""
    rest = [f"and {len(lines) - most:,} more"] if len(lines) > most else []
    return "\n".join([heading, "", *lines[:most], *rest])


def first_few(names: Sequence[str], most: int = 1) -> str:
    """Such as "cat, dog and 3 more"."""
    return ", ".join(names[:most]) + (f" and {len(names) - most:,} more" if len(names) > most else "")


def shortened(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[: longest - 1] + "…"


def with_minus_signs(numbers: str) -> str:
    return numbers.replace("-", "−")
