"""Sixteen scattered points as two vectors."""

from collections.abc import Callable
from typing import Any

import numba
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from wordscope_kernels.lanes import LANES, Vector


def _gather_points(_typing: Any, points: Any, ids: Any, start: Any) -> Any:
    """The x and the y of `points[ids[start:start + 16]]`, for contiguous float32 points and int32 ids.

    Each point is one 8-byte load. On many processors that is quicker than two gather instructions.
    """

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        source = context.make_array(points)(context, builder, arguments[0])
        indices = context.make_array(ids)(context, builder, arguments[1])
        first = context.cast(builder, arguments[2], start, types.intp)
        pairs = builder.bitcast(source.data, ir.DoubleType().as_pointer())
        gathered = ir.Constant(ir.VectorType(ir.DoubleType(), LANES), ir.Undefined)
        for lane in range(LANES):
            link = builder.add(first, first.type(lane))
            if numba.config.BOUNDSCHECK:
                cgutils.do_boundscheck(context, builder, link, indices.nitems)
            index = builder.zext(builder.load(builder.gep(indices.data, [link])), first.type)
            if numba.config.BOUNDSCHECK:
                cgutils.do_boundscheck(context, builder, index, builder.extract_value(source.shape, 0))
            pair = builder.load(builder.gep(pairs, [index]), align=4)
            gathered = builder.insert_element(gathered, pair, ir.IntType(32)(lane))
        floats = builder.bitcast(gathered, ir.VectorType(ir.FloatType(), 2 * LANES))
        picks = ir.VectorType(ir.IntType(32), LANES)
        axes = [builder.shuffle_vector(floats, floats, picks(list(range(n, 2 * LANES, 2)))) for n in (0, 1)]
        vectors = [cgutils.pack_array(builder, [axis]) for axis in axes]
        return context.make_tuple(builder, signature.return_type, vectors)

    return types.UniTuple(Vector(1), 2)(points, ids, start), emit


gather_points: Callable[..., Any] = intrinsic(_gather_points)
