"""Python's values as scene keys take them, which is TOML."""

import json
import numbers
import os
import tomllib
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from ._core import Error

PathLike = str | os.PathLike[str]
Settings = Mapping[str, Any]


def path_of(file: PathLike) -> str:
    path = os.fsdecode(file)
    if "\0" in path:
        raise Error(f"{path!r} is no file's name; take out the null character")
    return path


def to_toml(key: str, value: object) -> str:
    if isinstance(value, (bool, np.bool_)):
        return "true" if value else "false"
    if isinstance(value, numbers.Integral):
        return str(int(value))
    if isinstance(value, numbers.Real):
        return repr(float(value))
    if isinstance(value, (str, os.PathLike)):
        text = os.fsdecode(value)
        if text != text.encode(errors="replace").decode():
            raise Error(f"{key} must be text that UTF-8 can hold, not {text!r}")
        return json.dumps(text, ensure_ascii=False).replace("\x7f", "\\u007f")
    if isinstance(value, Mapping):
        entries = (f"{to_toml(key, str(name))} = {to_toml(key, v)}" for name, v in value.items())
        return "{" + ", ".join(entries) + "}"
    if isinstance(value, Sequence) and not isinstance(value, bytes):
        return "[" + ", ".join(to_toml(key, item) for item in value) + "]"
    if hasattr(value, "__array__") and np.asarray(value).dtype.kind in "biufU":
        array = np.asarray(value)
        return to_toml(key, (array.astype(float) if array.dtype.kind == "f" else array).tolist())
    raise Error(f"{key} cannot be {value!r}; give a number, text, True, False or a list of those")


def from_toml(text: str) -> Any:
    return tomllib.loads(f"value = {text}")["value"] if text else None


def key_of(key: object) -> str:
    if not isinstance(key, str):
        raise TypeError(f'a key is text such as "box.size", not {key!r}')
    return key


def as_typed(settings: Settings | None) -> list[tuple[str, str]]:
    """None gives the empty value, which removes a key."""
    if settings is None:
        return []
    if not isinstance(settings, Mapping):
        raise TypeError(f'settings are a dict such as {{"fill.count": 500}}, not {settings!r}')
    return [(key_of(key), "" if value is None else to_toml(key, value))
            for key, value in settings.items()]


def as_options(settings: Settings | None) -> list[tuple[str, str]]:
    """For --set, which cannot remove a key."""
    typed = as_typed(settings)
    for key, value in typed:
        if not value:
            raise Error(f"{key} cannot be None here; leave it out, or remove it from the Scene")
    return typed


def time_of(name: str, value: object, *, above_zero: bool = False) -> float:
    if isinstance(value, np.ndarray) and value.ndim == 0:
        value = value.item()
    # Asking for a float first is far quicker, which counts in a short `advance`.
    if isinstance(value, bool) or not isinstance(value, (float, numbers.Real)):
        raise TypeError(f"{name} must be a number, not {value!r}")
    time = float(value)
    if not (1e-50 if above_zero else 0) <= time <= 1e50:
        least = "above 0" if above_zero else "of 0 or more"
        raise Error(f"{name} must be a time {least} (up to 1e+50), not {time}")
    return time


def threads_of(value: object) -> int:
    if not isinstance(value, numbers.Integral) or int(value) < 0:
        raise Error(f"threads must be a whole number, or 0 for all cores, not {value!r}")
    return min(int(value), 1_000_000)
