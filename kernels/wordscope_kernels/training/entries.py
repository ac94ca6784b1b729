"""Vector instructions on lists of entries. An entry is 2 * row + label; see `records`."""

from typing import Any

import numba
from llvmlite import ir
from numba import types
from numba.core import cgutils

from wordscope_kernels.compiler import inline
from wordscope_kernels.intrinsics import instruction, item_address
from wordscope_kernels.simd import TOTALS, Vector, spread
from wordscope_kernels.training.records import Entries
from wordscope_kernels.workarounds import keep_rolled

# Each instruction handles this many entries, so every list has as many spare ones at its end.
SPARE_ENTRIES = TOTALS
_INTEGERS = ir.VectorType(ir.IntType(32), SPARE_ENTRIES)


def _address(context: Any, builder: Any, kinds: Any, arguments: Any) -> Any:
    if kinds[0].dtype != types.uint32 or kinds[0].layout != "C":
        raise numba.TypingError("Expected a contiguous uint32 array.")
    address = item_address(context, builder, types.void(*kinds), arguments, SPARE_ENTRIES)
    return builder.bitcast(address, _INTEGERS.as_pointer())


def _spread(context: Any, builder: Any, value: Any, kind: Any) -> Any:
    return spread(builder, context.cast(builder, value, kind, types.uint32), SPARE_ENTRIES)


@instruction
def _copy_eight(
    _typing: Any, target: Any, start: Any, source: Any, source_start: Any, limit: Any, low: Any, high: Any
) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        kinds = signature.args
        values = builder.load(_address(context, builder, kinds[2:4], arguments[2:4]), align=4)
        limits, lows, highs = (
            _spread(context, builder, value, kind)
            for value, kind in zip(arguments[4:], kinds[4:], strict=True)
        )
        shifts = builder.select(builder.icmp_unsigned("<", values, limits), lows, highs)
        builder.store(builder.add(values, shifts), _address(context, builder, kinds[:2], arguments), 4)

    return types.void(target, start, source, source_start, limit, low, high), emit


@inline
def copy_entries(
    entries: tuple[Entries, int, int], into: tuple[Entries, int], shifts: tuple[int, int, int]
) -> None:
    """Copy (list, start, count) into (list, start), eight at a time and so past the end of both.

    With shifts (limit, low, high), entries under the limit grow by `low` and the others by `high`.
    """
    done = 0
    while True:
        keep_rolled()
        _copy_eight(into[0], into[1] + done, entries[0], entries[1] + done, shifts[0], shifts[1], shifts[2])
        done += SPARE_ENTRIES
        if done >= entries[2]:
            return


@instruction
def labels_of(_typing: Any, entries: Any, start: Any) -> Any:
    """The labels of eight entries, as floats."""
    labels = Vector(1, SPARE_ENTRIES)

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        values = builder.load(_address(context, builder, signature.args, arguments), align=4)
        return cgutils.pack_array(builder, [builder.sitofp(builder.and_(values, _INTEGERS(1)), labels.part)])

    return labels(entries, start), emit
