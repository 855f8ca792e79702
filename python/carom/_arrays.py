"""Checks the arrays that describe spheres, and brings them into the shape that C++ takes."""

from collections.abc import Iterator, Mapping, Set
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._core import Error

Array = NDArray[Any]

VECTORS = ("position", "velocity", "spin")
LABELS = ("type", "material")


def as_ids(array: Array) -> NDArray[np.int64]:
    """They come from C++ as `long long`, which NumPy tells from the `int64` of the same size."""
    return array.view(np.int64)


def as_array(name: str, value: object) -> Array:
    if isinstance(value, (Set, Iterator)):
        value = list(value)
    if isinstance(value, np.ma.MaskedArray) and value.count() < value.size:
        raise Error(f"{name} has masked values; fill them, or leave those spheres out")
    try:
        array = np.asarray(value)
        # A table of mixed columns hands its numbers over as objects.
        return np.asarray(array.tolist()) if array.dtype == object else array
    except ValueError:
        raise Error(f"{name} has rows of different lengths; make them all alike") from None


def refuse_any(name: str, array: Array, is_wrong: Array, remedy: str) -> None:
    if is_wrong.any():
        place = tuple(int(i) for i in np.argwhere(is_wrong)[0])
        index = str(list(place)) if place else ""
        raise Error(f"{name}{index} is {array[place]}; {remedy}")


def numbers(name: str, value: object) -> Array:
    array = as_array(name, value)
    if array.dtype.kind not in "iuf":
        raise Error(f"{name} must hold real numbers, not {array.dtype.name} values")
    return array


def reals(name: str, value: object, *, positive: bool) -> Array:
    array = numbers(name, value).astype(np.float64, copy=False)
    refuse_any(name, array, ~(np.abs(array) <= 1e50), "give a finite number, up to 1e+50")
    if positive:
        refuse_any(name, array, array < 1e-50, "give a number above 0")
    return array


def whole_numbers(name: str, value: object, dtype: type[np.signedinteger[Any]]) -> Array:
    array = numbers(name, value)
    limit = 2.0 ** (np.iinfo(dtype).bits - 1)
    rounded = array.astype(np.float64)
    refuse_any(name, array, ~(np.abs(rounded) < limit) | (np.floor(rounded) != rounded),
               f"give a whole number, under {limit:.3g}")
    return array.astype(dtype, copy=False)


def id_list(ids: object) -> Array:
    array = as_array("ids", ids)
    if array.dtype == bool:
        raise Error("ids must be numbers, not True and False; for a mask, give snapshot.id[mask]")
    if array.ndim > 1:
        raise Error(f"ids must be one id or a flat list of them, not of shape {array.shape}")
    return np.ascontiguousarray(whole_numbers("ids", array, np.int64))


def checked(name: str, value: object, dimensions: int) -> Array:
    """One value for all spheres, or a row for each."""
    if name in LABELS:
        array = whole_numbers(name, value, np.int32)
    else:
        array = reals(name, value, positive=name not in VECTORS)
    if name not in VECTORS:
        if array.ndim > 1:
            raise Error(f"{name} must be one number or have the shape (N,), not {array.shape}")
        return array
    if array.shape == () and array == 0:
        return np.zeros(3)
    may_be_flat = dimensions == 2 and name != "spin"
    if may_be_flat and array.ndim in (1, 2) and array.shape[-1] == 2:
        return np.concatenate([array, np.zeros_like(array[..., :1])], axis=-1)
    if array.ndim not in (1, 2) or array.shape[-1] != 3:
        also = ", or in 2D (2,) or (N, 2)" if may_be_flat else ""
        raise Error(f"{name} must have the shape (3,) or (N, 3){also}, not {array.shape}")
    return array


def sphere_arrays(given: Mapping[str, ArrayLike | None], dimensions: int,
                  ids: Array | None = None) -> tuple[int, dict[str, Array]]:
    """The count of spheres, and for each value that is given a contiguous row for each."""
    arrays = {name: checked(name, value, dimensions)
              for name, value in given.items() if value is not None}
    counts = {} if ids is None else {"ids": len(ids)}
    counts |= {name: len(array) for name, array in arrays.items()
               if array.ndim == (2 if name in VECTORS else 1)}
    first, count = next(iter(counts.items()), ("", 1))
    for name, rows in counts.items():
        if rows != count:
            raise Error(f"{name} has the shape {arrays[name].shape}, but {first} is for {count} "
                        f"sphere{'' if count == 1 else 's'}; give a row for each, or one for all")
    return count, {
        name: np.array(np.broadcast_to(array, (count, 3) if name in VECTORS else count), order="C")
        for name, array in arrays.items()}
