"""Single machine instructions that Numba does not offer."""

from typing import Any

from llvmlite import ir
from numba.core import types

from fourfold.engines.compiled import intrinsic

Pointer = Any  # for annotations: indexed like an array, but passed in one register
POINTER = types.CPointer(types.int64)  # type: ignore[no-untyped-call]

_I64, _I128 = ir.IntType(64), ir.IntType(128)


@intrinsic
def first_bit(_typing: Any, _number: Any) -> Any:
    """The index of the lowest set bit, of which there must be one."""

    def emit(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        return builder.cttz(values[0], ir.IntType(1)(1))

    return types.int64(types.int64), emit


@intrinsic
def bit_count(_typing: Any, _number: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        return builder.ctpop(values[0])

    return types.int64(types.int64), emit


@intrinsic
def mixed(_typing: Any, _left: Any, _right: Any) -> Any:
    """The two halves of a 128-bit product, folded together: a quick and thorough hash."""

    def emit(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        product = builder.mul(*(builder.zext(value, _I128) for value in values))
        return builder.trunc(builder.xor(product, builder.lshr(product, _I128(64))), _I64)

    return types.int64(types.int64, types.int64), emit


@intrinsic
def pointer_to(_typing: Any, array: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        return context.make_array(array)(context, builder, values[0]).data

    return POINTER(array), emit
