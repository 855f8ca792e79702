"""Scenes, and their keys."""

from collections.abc import Iterator
from typing import Any, Self

from . import _core
from ._notes import warn
from ._values import PathLike, Settings, as_options, as_typed, from_toml, key_of, path_of


class Scene:
    """The recipe for a run: a box, laws, and how to place the spheres.

    Its keys are those of a scene file, named as for `--set`. `load` opens one, and `Scene` makes
    one from the defaults.

    >>> scene = Scene({"box.size": 20, "fill.count": 500})
    >>> scene["physics.gravity"] = [0, -9.81, 0]
    >>> scene["box.size"]
    [20.0, 20.0, 20.0]

    A key that is not set reads as None. `del` removes one, or an entry of a list such as
    "obstacle.0". Keys are checked against each other when a `Simulation` starts.
    """

    __slots__ = ("_native",)

    def __init__(self, settings: Settings | None = None) -> None:
        self._native = _core.Scene().changed(as_typed(settings))

    @classmethod
    def _of(cls, core: _core.Scene) -> Self:
        scene = cls.__new__(cls)
        scene._native = core
        return scene

    def __getitem__(self, key: str) -> Any:
        return from_toml(self._native.value(key_of(key)))

    def __setitem__(self, key: str, value: Any) -> None:
        self.update({key: value})

    def __delitem__(self, key: str) -> None:
        self.update({key: None})

    def __contains__(self, key: object) -> bool:
        try:
            return isinstance(key, str) and self[key] is not None
        except _core.Error:
            return False

    def __iter__(self) -> Iterator[str]:
        return iter(self.keys())

    def keys(self) -> list[str]:
        """Those that are set, so `dict(scene)` shows the whole scene."""
        return self._native.keys()

    def update(self, settings: Settings) -> None:
        """Sets several keys, in order. If one is refused, none has changed."""
        self._native = self._native.changed(as_typed(settings))

    def copy(self) -> Self:
        """A scene that can be changed without changing this one."""
        return self._of(self._native)

    def save(self, file: PathLike) -> None:
        """Saves the recipe, fills and all, as a `.toml` scene file."""
        path = path_of(file)
        if not path.lower().endswith(".toml"):
            raise _core.Error(f"cannot write {path}: end a scene's name with .toml, or save a "
                              "Simulation of it")
        warn(self._native.save(path))

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return self.copy()

    def __getstate__(self) -> bytes:
        return self._native.pack()

    def __setstate__(self, state: bytes) -> None:
        self._native = _core.Scene.unpack(state)

    def __repr__(self) -> str:
        keys = self.keys()
        count = sum(self[key] for key in keys if key.startswith("fill.") and key.endswith(".count"))
        count += sum(key.startswith("sphere.") and key.endswith(".position") for key in keys)
        parts = [f"{count:,} spheres"] if count or "import.file" not in self else []
        if "import.file" in self:
            parts.append(f"spheres from {self['import.file']}")
        packing = self["box.packing"]
        sides = " x ".join(f"{side:g}" for side in self["box.size"][:self["physics.dimensions"]])
        room = f"at packing {packing:g}" if packing else f"in a box of {sides}"
        title = f" {self['title']!r}" if self["title"] else ""
        return f"<carom.Scene{title}: {' and '.join(parts)} {room}>"


def load(source: PathLike, settings: Settings | None = None) -> Scene:
    """Opens a preset, a `.toml` scene, a `.carom` file or a particle file.

    `settings` override its keys, as `--set` does. Those that say how to read a particle file, such
    as "import.radius" and "import.frame", can be given only here.

    >>> load("gas", {"fill.count": 4000, "box.periodic": True})["fill.count"]
    4000
    """
    removed = {key: None for key, value in as_typed(settings) if not value}
    given = {key: value for key, value in (settings or {}).items() if key not in removed}
    core, notes = _core.load(path_of(source), as_options(given))
    warn(notes)
    return Scene._of(core.changed(as_typed(removed)))


def presets() -> list[str]:
    """The names of the scenes that are built in."""
    return _core.presets()
