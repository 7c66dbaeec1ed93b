"""Short vectors for Numba, so that one instruction serves every group or every cell.

Numba has no vector type, and its optimiser does not find these in loops so short. They are written
as LLVM's own portable vectors, which it maps to SSE, AVX or NEON, or to plain code elsewhere.
`&`, `|` and `-` work lane by lane, and a number beside a vector stands in every lane.
"""

import operator
from collections.abc import Callable, Sequence
from typing import Any

from llvmlite import ir
from numba.core import types
from numba.core.typing import templates
from numba.extending import lower_builtin, models, register_model

from fourfold.engines.compiled import declared, intrinsic

Vector = Any  # for annotations: a vector exists only in compiled code

_I32, _I64 = ir.IntType(32), ir.IntType(64)
_numba: Any = templates
_lower: Any = lower_builtin
_model: Any = register_model
_primitive: Any = models.PrimitiveModel


class Lanes(types.Type):
    """So many unsigned lanes of so many bits."""

    def __init__(self, count: int, bits: int) -> None:
        self.count, self.bits = count, bits
        super().__init__(f"Lanes{count}x{bits}")

    @property
    def llvm(self) -> Any:
        return ir.VectorType(ir.IntType(self.bits), self.count)


_model(Lanes)(lambda manager, kind: _primitive(manager, kind, kind.llvm))


def shuffled(builder: Any, vector: Any, order: Sequence[int]) -> Any:
    picks = ir.Constant(ir.VectorType(_I32, len(order)), list(order))
    return builder.shuffle_vector(vector, ir.Constant(vector.type, None), picks)


def broadcast(builder: Any, value: Any, lanes: Lanes) -> Any:
    """`value` itself if it is a vector, or else a vector with it in every lane."""
    if isinstance(value.type, ir.VectorType):
        return value
    lane = builder.trunc(builder.zext(value, _I64), lanes.llvm.element)
    first = builder.insert_element(ir.Constant(lanes.llvm, None), lane, _I32(0))
    return shuffled(builder, first, [0] * lanes.count)


def _llvm(builder: Any, name: str, result: Any, vector: Any) -> Any:
    full = f"llvm.{name}.v{vector.type.count}i{vector.type.element.width}"
    return builder.call(declared(builder, full, ir.FunctionType(result, [vector.type])), [vector])


def _define(symbol: Callable[..., Any], instruction: str) -> None:
    def signature(_self: Any, kinds: Any, _keywords: Any) -> Any:
        return kinds[0](*kinds) if isinstance(kinds[0], Lanes) else None

    def emit(_context: Any, builder: Any, signature: Any, values: Any) -> Any:
        other = broadcast(builder, values[1], signature.return_type)
        return getattr(builder, instruction)(values[0], other)

    _numba.infer_global(symbol)(
        type("Lanewise", (_numba.AbstractTemplate,), {"generic": signature})
    )
    _lower(symbol, Lanes, types.Any)(emit)


for _symbol, _instruction in (
    (operator.and_, "and_"),
    (operator.or_, "or_"),
    (operator.add, "add"),
    (operator.sub, "sub"),
    (operator.mul, "mul"),
    (operator.lshift, "shl"),
):
    _define(_symbol, _instruction)


def _typed(result: Any, kinds: Sequence[Any], emit: Callable[..., Any]) -> Any:
    """What an intrinsic returns: its signature, and code that takes the builder and the values."""
    return result(*kinds), lambda _context, builder, _signature, values: emit(builder, *values)


def loader(lanes: Lanes) -> Any:
    """A function `(array, row)` that reads one row of an array as such a vector."""

    @intrinsic
    def load(_typing: Any, array: Any, row: Any) -> Any:
        def emit(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
            data = context.make_array(array)(context, builder, values[0]).data
            rows = builder.bitcast(data, lanes.llvm.as_pointer())
            return builder.load(builder.gep(rows, [values[1]]), align=1)

        return lanes(array, types.int64), emit

    return load


def gatherer(orders: Sequence[Sequence[int]]) -> Any:
    """A function of a vector whose lane `i` is the OR of the lanes `order[i]`, over all orders."""

    @intrinsic
    def gather(_typing: Any, vector: Any) -> Any:
        def emit(builder: Any, value: Any) -> Any:
            result = shuffled(builder, value, orders[0])
            for order in orders[1:]:
                result = builder.or_(result, shuffled(builder, value, order))
            return result

        return _typed(Lanes(len(orders[0]), vector.bits), [vector], emit)

    return gather


@intrinsic
def others(_typing: Any, vector: Any) -> Any:
    """In each lane, the OR of all the other lanes."""

    def emit(builder: Any, block: Any) -> Any:
        result = ir.Constant(vector.llvm, None)
        for step in range(vector.count.bit_length() - 1):
            beside = shuffled(builder, block, [lane ^ 1 << step for lane in range(vector.count)])
            result, block = builder.or_(result, beside), builder.or_(block, beside)
        return result

    return _typed(vector, [vector], emit)


@intrinsic
def where_equal(_typing: Any, left: Any, right: Any, then: Any, otherwise: Any) -> Any:
    """`then` in the lanes where `left` equals `right`, and `otherwise` in the rest."""

    def emit(builder: Any, *values: Any) -> Any:
        a, b, yes, no = (broadcast(builder, value, left) for value in values)
        return builder.select(builder.icmp_unsigned("==", a, b), yes, no)

    return _typed(left, [left, right, then, otherwise], emit)


@intrinsic
def at_least(_typing: Any, vector: Any, least: Any) -> Any:
    """A number with a bit for each lane that holds `least` or more."""

    def emit(builder: Any, value: Any, bound: Any) -> Any:
        flags = builder.icmp_unsigned(">=", value, broadcast(builder, bound, vector))
        return builder.zext(builder.bitcast(flags, ir.IntType(vector.count)), _I64)

    return _typed(types.int64, [vector, least], emit)


@intrinsic
def widened(_typing: Any, vector: Any) -> Any:
    """The same numbers in lanes of 16 bits."""
    wide = Lanes(vector.count, 16)
    return _typed(wide, [vector], lambda builder, value: builder.zext(value, wide.llvm))


@intrinsic
def bit_counts(_typing: Any, vector: Any) -> Any:
    """How many bits are set in each lane."""
    return _typed(vector, [vector], lambda builder, v: _llvm(builder, "ctpop", v.type, v))


def _reducer(name: str) -> Any:
    @intrinsic
    def reduce(_typing: Any, vector: Any) -> Any:
        def emit(builder: Any, value: Any) -> Any:
            lane = _llvm(builder, "vector.reduce." + name, value.type.element, value)
            return builder.zext(lane, _I64)

        return _typed(types.int64, [vector], emit)

    return reduce


total = _reducer("add")
lowest = _reducer("umin")


@intrinsic
def lane(_typing: Any, vector: Any, index: Any) -> Any:
    """The number in one lane."""

    def emit(builder: Any, value: Any, at: Any) -> Any:
        return builder.zext(builder.extract_element(value, at), _I64)

    return _typed(types.int64, [vector, types.int64], emit)


@intrinsic
def word(_typing: Any, vector: Any, index: Any) -> Any:
    """One 64-bit part of the whole vector."""

    def emit(builder: Any, value: Any, at: Any) -> Any:
        words = ir.VectorType(_I64, vector.count * vector.bits // 64)
        return builder.extract_element(builder.bitcast(value, words), at)

    return _typed(types.int64, [vector, types.int64], emit)


@intrinsic
def put(_typing: Any, pointer: Any, index: Any, vector: Any) -> Any:
    """Keep a vector in the words from `pointer[index]` on."""

    def emit(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        place = builder.bitcast(builder.gep(values[0], [values[1]]), vector.llvm.as_pointer())
        builder.store(values[2], place, align=8)
        return context.get_dummy_value()

    return types.none(pointer, types.int64, vector), emit


@intrinsic
def kept(_typing: Any, pointer: Any, index: Any, like: Any) -> Any:
    """The vector that `put` kept there, of the same kind as `like`."""

    def emit(builder: Any, words: Any, at: Any, _like: Any) -> Any:
        place = builder.bitcast(builder.gep(words, [at]), like.llvm.as_pointer())
        return builder.load(place, align=8)

    return _typed(like, [pointer, types.int64, like], emit)
