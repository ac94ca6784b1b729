"""What this computer can give a job: cores and memory."""

import os

from wordscope.errors import WordscopeError


def usable_cores() -> int:
    """The cores that this process may run on, which on a shared server are fewer than the machine has."""
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


def free_memory() -> int:
    import psutil

    return int(psutil.virtual_memory().available)


def describe_size(size: float) -> str:
    """A number of bytes as people say it, such as "3.6 GB"."""
    for unit, scale in (("TB", 1e12), ("GB", 1e9), ("MB", 1e6), ("kB", 1e3)):
        if size >= scale:
            return f"{size / scale:,.{1 if size < 10 * scale else 0}f} {unit}"
    return f"{size:.0f} bytes"


def require_memory(size: int, purpose: str, advice: str) -> None:
    """Refuse a job before it allocates more than the machine has free."""
    free = free_memory()
    if size > free:
        raise WordscopeError(
            f"{purpose} needs {describe_size(size)} of memory, and {describe_size(free)} is free. {advice}"
        )
