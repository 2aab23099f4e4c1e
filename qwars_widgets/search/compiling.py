"""Whether searches can be compiled. They can't in a browser, or where numba has no build."""

from collections.abc import Callable
from importlib.util import find_spec
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., object])
Number = TypeVar("Number", int, float)
CAN_COMPILE = find_spec("numba") is not None


def filled(size: int, value: Number) -> list[Number]:
    """A list; but in compiled code an array, which is quicker there."""
    return [value] * size


def compiled(function: Function) -> Function:
    """The function as machine code where that can be had, and otherwise as it is."""
    if not CAN_COMPILE:
        return function
    import numba.extending
    import numpy as np

    extending: Any = numba.extending
    extending.overload(filled)(lambda size, value: lambda size, value: np.full(size, value))
    return cast(Function, numba.njit(cache=True, nogil=True)(function))
