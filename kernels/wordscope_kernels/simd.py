"""Vectors of floats as a Numba type, with `+ - * /` between vectors and with scalars.

They are generic LLVM vectors, so the same code compiles to AVX-512, AVX2 or NEON. Arrays are contiguous
float32, and `start` counts floats from the beginning whatever the array's shape. NUMBA_BOUNDSCHECK=1 checks
these loads and stores too.
"""

import math
import operator
from collections.abc import Callable
from functools import partial
from itertools import zip_longest
from typing import Any

import numba
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.registry import cpu_target
from numba.core.typing import signature as signature_of
from numba.extending import lower_builtin, models, register_model, type_callable

from wordscope_kernels.intrinsics import instruction, item_address

LANES = 16
# `totals` gives its sums in this many lanes.
TOTALS = 8


def _has_wide_registers() -> bool:
    _, _, features = cpu_target.target_context.codegen().magic_tuple()
    return "+avx512f" in features.split(",")


# How many vectors of sixteen floats the processor that Numba compiles for can hold.
VECTOR_REGISTERS = 32 if _has_wide_registers() else 8
# The longest vector of which sixteen fit in the registers: one register of AVX-512 or AVX2, or two of NEON.
NATIVE_LANES = 16 if _has_wide_registers() else 8

_FLOAT = ir.FloatType()
_INT = ir.IntType(32)
# Lets a product and a sum fuse into one instruction.
_FUSE = ("contract",)


class Vector(types.Type):  # type: ignore[misc]
    """One or more parts of `lanes` floats. LLVM would split one long vector into scalars."""

    def __init__(self, parts: int, lanes: int = LANES) -> None:
        self.parts, self.lanes = parts, lanes
        super().__init__(name=f"Vector{parts}x{lanes}")

    @property
    def part(self) -> Any:
        return ir.VectorType(_FLOAT, self.lanes)


class _VectorModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: Vector) -> None:
        super().__init__(manager, kind, ir.ArrayType(kind.part, kind.parts))


register_model(Vector)(_VectorModel)
_ONE_VECTOR = Vector(1)


def _part_addresses(context: Any, builder: Any, signature: Any, arguments: Any, kind: Vector) -> list[Any]:
    if signature.args[0].dtype != types.float32 or signature.args[0].layout != "C":
        raise numba.TypingError("Vectors need a contiguous float32 array.")
    address = item_address(context, builder, signature, arguments, kind.parts * kind.lanes)
    first = builder.bitcast(address, kind.part.as_pointer())
    return [builder.gep(first, [_INT(part)]) for part in range(kind.parts)]


def _shuffle(builder: Any, first: Any, second: Any, picks: list[int]) -> Any:
    return builder.shuffle_vector(first, second, ir.Constant(ir.VectorType(_INT, len(picks)), picks))


def spread(builder: Any, value: Any, lanes: int) -> Any:
    empty = ir.VectorType(value.type, lanes)(ir.Undefined)
    return _shuffle(builder, builder.insert_element(empty, value, _INT(0)), empty, [0] * lanes)


def _parts(context: Any, builder: Any, value: Any, kind: Any, wanted: Vector = _ONE_VECTOR) -> list[Any]:
    """The parts of a vector of the `wanted` type, or a scalar spread over as many."""
    if isinstance(kind, Vector):
        if kind != wanted:
            raise numba.TypingError(f"Expected {wanted}, not {kind}.")
        return list(cgutils.unpack_tuple(builder, value))
    return [spread(builder, context.cast(builder, value, kind, types.float32), wanted.lanes)] * wanted.parts


def _multiply_add(builder: Any, a: Any, b: Any, c: Any) -> Any:
    return builder.fadd(builder.fmul(a, b, flags=_FUSE), c, flags=_FUSE)


def _emit_load(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    addresses = _part_addresses(context, builder, signature, arguments, signature.return_type)
    return cgutils.pack_array(builder, [builder.load(address, align=4) for address in addresses])


def _emit_broadcast(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    parts = _parts(context, builder, arguments[0], signature.args[0], signature.return_type)
    return cgutils.pack_array(builder, parts)


def _emit_zeros(_context: Any, _builder: Any, signature: Any, _arguments: Any) -> Any:
    kind = signature.return_type
    return ir.ArrayType(kind.part, kind.parts)([kind.part(-0.0)] * kind.parts)


@instruction
def load(_typing: Any, array: Any, start: Any) -> Any:
    """Sixteen floats."""
    return _ONE_VECTOR(array, start), _emit_load


@instruction
def load_eight(_typing: Any, array: Any, start: Any) -> Any:
    return Vector(1, TOTALS)(array, start), _emit_load


@instruction
def load_block(_typing: Any, array: Any, start: Any, block: Any) -> Any:
    """Sixteen floats for each item of the tuple `block`, whose length is known when compiling."""
    return Vector(len(block))(array, start, block), _emit_load


@instruction
def load_native(_typing: Any, array: Any, start: Any) -> Any:
    return Vector(1, NATIVE_LANES)(array, start), _emit_load


@instruction
def load_native_block(_typing: Any, array: Any, start: Any, block: Any) -> Any:
    return Vector(len(block), NATIVE_LANES)(array, start, block), _emit_load


@instruction
def store(_typing: Any, array: Any, start: Any, vector: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        addresses = _part_addresses(context, builder, signature, arguments, vector)
        for part, address in zip(cgutils.unpack_tuple(builder, arguments[2]), addresses, strict=True):
            builder.store(part, address, align=4)

    return types.void(array, start, vector), emit


@instruction
def add_to(_typing: Any, array: Any, start: Any, vector: Any) -> Any:
    """Add a vector to the floats at `start`, part by part, which takes only one more register."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        addresses = _part_addresses(context, builder, signature, arguments, vector)
        for part, address in zip(cgutils.unpack_tuple(builder, arguments[2]), addresses, strict=True):
            builder.store(builder.fadd(builder.load(address, align=4), part), address, align=4)

    return types.void(array, start, vector), emit


@instruction
def gather_points(_typing: Any, points: Any, ids: Any, start: Any) -> Any:
    """The x and the y of `points[ids[start:start + 16]]`, by one 8-byte load for each point."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        listed = item_address(context, builder, types.void(ids, start), arguments[1:], LANES)
        pairs = ir.VectorType(ir.DoubleType(), LANES)(ir.Undefined)
        for lane in range(LANES):
            point = builder.zext(builder.load(builder.gep(listed, [_INT(lane)])), ir.IntType(64))
            place = arguments[0], builder.add(point, point)
            address = item_address(context, builder, types.void(points, types.int64), place, 2)
            pair = builder.load(builder.bitcast(address, ir.DoubleType().as_pointer()), align=4)
            pairs = builder.insert_element(pairs, pair, _INT(lane))
        floats = builder.bitcast(pairs, ir.VectorType(_FLOAT, 2 * LANES))
        axes = [_shuffle(builder, floats, floats, list(range(axis, 2 * LANES, 2))) for axis in (0, 1)]
        vectors = [cgutils.pack_array(builder, [axis]) for axis in axes]
        return context.make_tuple(builder, signature.return_type, vectors)

    return types.UniTuple(_ONE_VECTOR, 2)(points, ids, start), emit


@instruction
def broadcast(_typing: Any, value: Any) -> Any:
    """One number in all sixteen lanes."""
    return _ONE_VECTOR(value), _emit_broadcast


@instruction
def broadcast_eight(_typing: Any, value: Any) -> Any:
    return Vector(1, TOTALS)(value), _emit_broadcast


@instruction
def broadcast_native(_typing: Any, value: Any) -> Any:
    return Vector(1, NATIVE_LANES)(value), _emit_broadcast


@instruction
def zero_block(_typing: Any, block: Any) -> Any:
    """Zeros with a minus sign, since only those can be dropped from a sum."""
    return Vector(len(block))(block), _emit_zeros


@instruction
def zero_native_block(_typing: Any, block: Any) -> Any:
    return Vector(len(block), NATIVE_LANES)(block), _emit_zeros


def _emit_lanewise(combine: Callable[[Any, Any, Any], Any]) -> Callable[..., Any]:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        lefts, rights = (
            _parts(context, builder, value, kind, signature.return_type)
            for value, kind in zip(arguments, signature.args, strict=True)
        )
        return cgutils.pack_array(
            builder, [combine(builder, *each) for each in zip(lefts, rights, strict=True)]
        )

    return emit


def _vector_among(left: Any, right: Any) -> Vector | None:
    return next((kind for kind in (left, right) if isinstance(kind, Vector)), None)


def _lanewise(combine: Callable[[Any, Any, Any], Any]) -> Callable[..., Any]:
    """An instruction on two vectors, or on a vector and a scalar."""

    def typer(_typing: Any, left: Any, right: Any) -> Any:
        return signature_of(_vector_among(left, right), left, right), _emit_lanewise(combine)

    return instruction(typer)


def _define_operator(name: str, plain: Any, in_place: Any) -> None:
    """Numba's `overload` would be shorter, but it compiles a function at every use."""
    emit = _emit_lanewise(lambda builder, left, right: getattr(builder, name)(left, right, flags=_FUSE))
    for each in (plain, in_place):
        type_callable(each)(lambda _typing: _vector_among)
        for kinds in ((Vector, Vector), (Vector, types.Number), (types.Number, Vector)):
            lower_builtin(each, *kinds)(emit)


_define_operator("fadd", operator.add, operator.iadd)
_define_operator("fsub", operator.sub, operator.isub)
_define_operator("fmul", operator.mul, operator.imul)
_define_operator("fdiv", operator.truediv, operator.itruediv)

# A NaN in the first argument comes through.
maximum = _lanewise(lambda builder, a, b: builder.select(builder.fcmp_ordered(">", b, a), b, a))
minimum = _lanewise(lambda builder, a, b: builder.select(builder.fcmp_ordered("<", b, a), b, a))


@instruction
def lanes_above(_typing: Any, vector: Any, limit: Any) -> Any:
    """An integer whose bit n is set where lane n exceeds the limit, a vector or a scalar."""

    def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        sides = _parts(context, builder, arguments[0], vector) + _parts(context, builder, arguments[1], limit)
        return builder.zext(
            builder.bitcast(builder.fcmp_ordered(">", *sides), ir.IntType(LANES)), ir.IntType(64)
        )

    return types.int64(vector, limit), emit


def _fold(builder: Any, value: Any, lanes: int) -> Any:
    """Add the upper half of a vector to the lower, until this many lanes are left."""
    while (half := value.type.count // 2) >= lanes:
        value = builder.fadd(*(_shuffle(builder, value, value, list(range(n, n + half))) for n in (0, half)))
    return value


@instruction
def total(_typing: Any, vector: Any) -> Any:
    """The sum of the lanes."""

    def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        (value,) = _parts(context, builder, arguments[0], vector, vector)
        return builder.extract_element(_fold(builder, value, 1), _INT(0))

    return types.float32(vector), emit


@instruction
def totals(_typing: Any, vectors: Any) -> Any:
    """Lane n is the sum of vector n of a tuple of up to eight. That is far cheaper than a total for each."""
    kind = vectors.dtype

    def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        members = cgutils.unpack_tuple(builder, arguments[0])
        sums = [_parts(context, builder, each, kind, kind)[0] for each in members]
        # Each round merges the vectors in pairs, by shuffles that are single instructions everywhere:
        # two rounds add up each group of four lanes, and the third adds neighbouring groups.
        n = kind.lanes
        rounds = ((0, n, 1, n + 1), 2), ((0, 1, n, n + 1), 2), ((0, 1, 2, 3, n, n + 1, n + 2, n + 3), 4)
        for pattern, apart in rounds:
            picks = [group + pick for group in range(0, n, len(pattern)) for pick in pattern]
            neighbours = [pick + apart for pick in picks]
            sums = [
                builder.fadd(_shuffle(builder, a, b, picks), _shuffle(builder, a, b, neighbours))
                for a, b in zip_longest(sums[::2], sums[1::2], fillvalue=sums[-1])
            ]
        return cgutils.pack_array(builder, [_fold(builder, sums[0], TOTALS)])

    return Vector(1, TOTALS)(vectors), emit


@instruction
def sqrt(_typing: Any, vector: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        (x,) = _parts(context, builder, arguments[0], vector, vector)
        kind = ir.FunctionType(vector.part, [vector.part])
        root = cgutils.get_or_insert_function(builder.module, kind, f"llvm.sqrt.v{vector.lanes}f32")
        return cgutils.pack_array(builder, [builder.call(root, [x])])

    return vector(vector), emit


@instruction
def exp(_typing: Any, vector: Any) -> Any:
    """e^x to about three parts in a million, for x between -87 and 87."""

    def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        (x,) = _parts(context, builder, arguments[0], vector, vector)
        floats, integers = vector.part, ir.VectorType(_INT, vector.lanes)
        multiply_add = partial(_multiply_add, builder)
        # x = k ln 2 + r. Adding 1.5 * 2^23 rounds k into the low bits, here with the exponent's bias.
        rounder = floats(1.5 * 2**23 + 127)
        rounded = multiply_add(x, floats(1 / math.log(2)), rounder)
        r = multiply_add(builder.fsub(rounded, rounder), floats(-math.log(2)), x)
        power_of_two = builder.bitcast(builder.shl(builder.bitcast(rounded, integers), integers(23)), floats)
        # Taylor's series to r^5, in pairs of terms so that they overlap in time.
        square = builder.fmul(r, r)
        low, middle, high = (
            multiply_add(r, floats(1 / math.factorial(n + 1)), floats(1 / math.factorial(n)))
            for n in (0, 2, 4)
        )
        series = multiply_add(multiply_add(high, square, middle), square, low)
        return cgutils.pack_array(builder, [builder.fmul(series, power_of_two)])

    return vector(vector), emit
