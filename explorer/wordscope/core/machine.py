"""What this computer can give a job: cores, memory and disk."""

import math
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from wordscope.core.cores import full_cores
from wordscope.core.errors import WordscopeError
from wordscope.core.wording import describe_size

# Where Linux keeps what a container or a cluster's job may use. Other systems have no such files.
_GROUPS = Path("/sys/fs/cgroup")
_OWN_GROUP = Path("/proc/self/cgroup")
# What a Mac must keep for the desktop and for the compressed memory of other programs.
_MACOS_RESERVE = 1_500_000_000


def usable_cores() -> int:
    """The full cores that this process may run on, which on a shared server are not all that there are."""
    affinity = getattr(os, "sched_getaffinity", None)
    processors = frozenset(affinity(0) if affinity else range(os.cpu_count() or 1))
    # A lone core's second hyperthread is worth having, as on the smallest rented machines.
    cores = max(full_cores(processors), min(2, len(processors)))
    for group in _own_groups():
        with suppress(OSError, ValueError):  # no limit is written as "max"
            quota, period = map(int, (group / "cpu.max").read_text().split())
            cores = min(cores, math.ceil(quota / period))
    return cores


def free_memory() -> int:
    """Past its group's limit a process is killed without a word, however much the machine has."""
    import psutil

    with suppress(KeyError, ValueError, OverflowError):
        return max(0, int(float(os.environ["WORDSCOPE_MEMORY_GB"]) * 1e9))
    memory = psutil.virtual_memory()
    free = int(memory.available)
    if sys.platform == "darwin":
        # macOS leaves little idle, and makes room by compressing or swapping whatever is not wired down.
        free = max(
            free, int(memory.total - memory.wired - psutil.Process().memory_info().rss) - _MACOS_RESERVE
        )
    for group in _own_groups():
        with suppress(OSError, ValueError, KeyError):
            limit = int((group / "memory.max").read_text())
            uses = dict(map(str.split, (group / "memory.stat").read_text().splitlines()))
            free = min(free, max(0, limit - int(uses["anon"])))
    return free


def _own_groups() -> Iterator[Path]:
    """This process's control group (version 2) and those above it."""
    with suppress(OSError):
        own = Path(_OWN_GROUP.read_text().partition("0::/")[2].partition("\n")[0])
        yield from (_GROUPS / each for each in (own, *own.parents))


def require_disk(size: int, path: Path) -> None:
    """Refuse a job whose output its disk has no room for."""
    disk = shutil.disk_usage(path.resolve().parent)
    # Some network drives report no size at all.
    if disk.total and size > disk.free:
        raise WordscopeError(
            f"{path} needs at least {describe_size(size)}, and its disk has {describe_size(disk.free)} free."
        )


def require_memory(size: int, purpose: str, advice: str) -> None:
    """Refuse a job before it allocates more than the machine has free."""
    free = free_memory()
    if size > free:
        raise WordscopeError(
            f"{purpose} needs {describe_size(size)} of memory, and {describe_size(free)} is free. {advice}"
        )
