"""Instructions that Numba lacks, and the means to define more. Those on vectors are in `simd`."""

from collections.abc import Callable
from typing import Any, cast

import numba
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

_INT = ir.IntType(32)


def instruction(typer: Callable[..., Any]) -> Callable[..., Any]:
    return cast("Callable[..., Any]", intrinsic(typer))


def item_address(context: Any, builder: Any, signature: Any, arguments: Any, items: int) -> Any:
    """Where some items begin, for an instruction whose first arguments are an array and a start."""
    array = context.make_array(signature.args[0])(context, builder, arguments[0])
    start = context.cast(builder, arguments[1], signature.args[1], types.intp)
    if numba.config.BOUNDSCHECK and items:
        for index in (start, builder.add(start, start.type(items - 1))):
            cgutils.do_boundscheck(context, builder, index, array.nitems)
    return builder.gep(array.data, [start])


def _prefetcher(writing: bool) -> Callable[..., Any]:
    """An instruction that asks for the cache line of an item of any array. Any start is safe."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        address = builder.bitcast(item_address(context, builder, signature, arguments, 0), cgutils.voidptr_t)
        kind = ir.FunctionType(ir.VoidType(), [address.type, _INT, _INT, _INT])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        keep_close, is_data = _INT(3), _INT(1)
        builder.call(function, [address, _INT(int(writing)), keep_close, is_data])

    def typer(_typing: Any, array: Any, start: Any) -> Any:
        return types.void(array, start), emit

    return instruction(typer)


prefetch = _prefetcher(writing=False)
# Also takes the line from other cores, which saves a second trip when they are far away.
prefetch_to_write = _prefetcher(writing=True)


@instruction
def fetch_and_add(_typing: Any, counters: Any, index: Any, amount: Any) -> Any:
    """Add to an integer that threads share, and return what it held."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        address = item_address(context, builder, signature, arguments, 1)
        step = context.cast(builder, arguments[2], amount, counters.dtype)
        return builder.atomic_rmw("add", address, step, "seq_cst")

    return counters.dtype(counters, index, amount), emit
