"""Pictures and the window. The `carom` program draws them, in a process of its own, so a fault in a
graphics driver cannot take the interpreter with it."""

import numbers
import os
import struct
import tempfile
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from . import _command, _core
from ._core import Error
from ._scene import Scene
from ._simulation import Simulation
from ._snapshot import Snapshot
from ._trajectory import Trajectory
from ._values import PathLike, Settings, as_options, path_of


@dataclass(frozen=True)
class Image:
    """A picture, which a notebook shows. `png` holds the bytes of its file."""

    png: bytes

    @property
    def size(self) -> tuple[int, int]:
        """The width and the height in pixels."""
        width, height = struct.unpack_from(">II", self.png, 16)
        return width, height

    def save(self, file: PathLike) -> None:
        """Saves it as a `.png` file."""
        path = Path(path_of(file))
        if path.suffix.lower() != ".png":
            raise Error(f"cannot write {path}: end the name with .png")
        path.write_bytes(self.png)

    def _repr_png_(self) -> bytes:
        return self.png

    def __repr__(self) -> str:
        return "<carom.Image: {} x {} pixels>".format(*self.size)


def _set_options(settings: list[tuple[str, str]]) -> list[str]:
    return [f"--set={key}={value}" for key, value in settings]


def _size_option(size: tuple[int, int]) -> str:
    sides = list(size) if hasattr(size, "__len__") else []
    if len(sides) != 2 or not all(isinstance(side, numbers.Integral) and 1 <= int(side) <= 16384
                                  for side in sides):
        raise Error(f"size must be like (800, 600), with sides from 1 to 16384, not {size!r}")
    return "--size={}x{}".format(*sides)


def _as_particle_file(frames: Iterable[Snapshot], folder: Path) -> list[str]:
    """Such a file is shown as it is, even where its spheres could not be simulated."""
    file = folder / "frames.xyz"
    writer = _core.TrajectoryWriter(file)
    recipe = plain = _core.Scene()
    for frame in frames:
        writer.write(frame._native)
        recipe = frame._recipe
    writer.commit()
    return [str(file), *_set_options([(key, recipe.value(key)) for key in recipe.keys()
                                      if recipe.value(key) != plain.value(key)])]


def _scene_arguments(source: object, folder: Path) -> list[str]:
    """Saves the source where the program can open it."""
    if isinstance(source, (str, os.PathLike)):
        path = path_of(source)
        return [os.path.abspath(path) if os.path.isfile(path) or path.startswith("-") else path]
    if isinstance(source, Trajectory) and source._chosen is None:
        return [source._file, *_set_options(source._settings)]
    if isinstance(source, Scene) and "import.file" in source:
        source = Simulation(source)
    # These calls drop their notes: what a format cannot hold is of no concern to a picture.
    if isinstance(source, Trajectory):
        return _as_particle_file(source, folder)
    if isinstance(source, Snapshot) and source._is_from_file:
        return _as_particle_file([source], folder)
    if isinstance(source, Scene):
        source._native.save(folder / "scene.toml")
        return [str(folder / "scene.toml")]
    state = folder / "state.carom"
    if isinstance(source, Snapshot):
        source._native.save(source._recipe, state)
        return [str(state)]
    if isinstance(source, Simulation):
        with source._lock:
            source._native.save(state)
        return [str(state)]
    raise TypeError("only a Snapshot, a Simulation, a Scene, a Trajectory or a name can be shown, "
                    f"not {type(source).__name__}")


def render(source: Snapshot | Simulation | Scene | PathLike, size: tuple[int, int] = (800, 600),
           settings: Settings | None = None, *, labels: bool = False,
           theme: Literal["light", "dark"] | None = None) -> Image:
    """Draws the spheres as their scene's view says. It needs no display.

    Args:
        size: the width and the height in pixels.
        settings: keys for this picture alone, such as {"view.color": "radius"}.
        labels: also draws what the window draws over the scene, such as the legend.
        theme: the colours of the background.

    Raises `Error`, naming what to install, if carom was built without graphics.
    """
    options = [_size_option(size), *_set_options(as_options(settings))]
    options += ["--labels"] if labels else []
    options += [f"--theme={theme}"] if theme else []
    with tempfile.TemporaryDirectory(prefix="carom-") as name:
        folder = Path(name)
        picture = folder / "picture.png"
        _command.run(["render", *_scene_arguments(source, folder), *options, f"--out={picture}"],
                     folder)
        return Image(picture.read_bytes())


def view(source: Simulation | Snapshot | Scene | Trajectory | PathLike = "gas",
         settings: Settings | None = None, *, paused: bool = False,
         size: tuple[int, int] | None = None) -> None:
    """Opens the window on a copy of the source, and returns when it is closed.

    Args:
        settings: keys for the window alone, such as {"view.plot": "rdf"}.
        paused: starts still.
        size: the window's width and height in pixels.

    Raises `Error` if there is no display, or if carom was built without graphics.
    """
    options = _set_options(as_options(settings))
    options += ["--paused"] if paused else []
    options += [] if size is None else [_size_option(size)]
    with tempfile.TemporaryDirectory(prefix="carom-") as name:
        _command.run(["view", *_scene_arguments(source, Path(name)), *options], Path(name))
