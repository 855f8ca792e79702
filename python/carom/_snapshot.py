"""The spheres at one moment."""

from dataclasses import dataclass
from typing import Any, NoReturn, Self

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._arrays import as_ids
from ._notes import warn
from ._touches import Contacts
from ._values import PathLike, path_of


@dataclass(frozen=True, eq=False)
class Box:
    """The container at one moment.

    Attributes:
        size: (3,): its sides.
        origin: (3,): its low corner.
        edges: (3, 3): its edges as rows. They lie along the axes unless a file's box is tilted.
        periodic: (3,): whether each axis wraps around, rather than having walls.
        dimensions: 3, or 2 for discs in the middle plane of constant z.
    """

    size: NDArray[np.float64]
    origin: NDArray[np.float64]
    edges: NDArray[np.float64]
    periodic: NDArray[np.bool_]
    dimensions: int

    def __repr__(self) -> str:
        return (f"<carom.Box: size {self.size.tolist()}, origin {self.origin.tolist()}, "
                f"periodic {self.periodic.tolist()}, {self.dimensions}D>")


class Snapshot:
    """The N spheres of a simulation or of a file's frame, at one moment.

    It never changes. Its arrays are read-only, and stay valid whatever becomes of the snapshot or
    the simulation. They share one block of memory, so `.copy()` one to keep it without the others.

    Attributes:
        time: on the scene's clock. For a file without times, the frame's step or its place.
        step: a file's own number for this frame, or None.
        box: a `Box`.
        position, velocity: (N, 3), also in 2D.
        spin: (N, 3): the angular velocity.
        radius, mass: (N,)
        id: (N,): kept for life. Rows shift when spheres are removed, and ids do not.
        type: (N,): a label for other programs.
        image: (N, 3): how often each has crossed the periodic sides.
        material: (N,): places in `material_names`.
    """

    time: float
    step: float | None
    box: Box
    position: NDArray[np.float64]
    velocity: NDArray[np.float64]
    spin: NDArray[np.float64]
    radius: NDArray[np.float64]
    mass: NDArray[np.float64]
    id: NDArray[np.int64]
    type: NDArray[np.int32]
    image: NDArray[np.int32]
    material: NDArray[np.int32]

    _native: _core.Snapshot
    _recipe: _core.Scene  # For its title and view.
    _is_from_file: bool

    def __init__(self) -> None:
        raise TypeError("a Snapshot comes from Simulation.snapshot, or from a Trajectory")

    @classmethod
    def _of(cls, core: _core.Snapshot, recipe: _core.Scene, is_from_file: bool) -> Self:
        snapshot = cls.__new__(cls)
        snapshot._hold(core, recipe, is_from_file)
        return snapshot

    def _hold(self, core: _core.Snapshot, recipe: _core.Scene, is_from_file: bool) -> None:
        parts = core.box()
        for name in ("size", "origin", "edges", "periodic"):
            parts[name] = np.array(parts[name])
            parts[name].flags.writeable = False
        arrays = core.arrays()
        arrays["id"] = as_ids(arrays["id"])
        vars(self).update(arrays, time=core.time, step=core.step, box=Box(**parts),
                          _native=core, _recipe=recipe, _is_from_file=is_from_file)

    @property
    def unwrapped(self) -> NDArray[np.float64]:
        """(N, 3): the positions, followed through the periodic sides."""
        return np.asarray(self.position + self.image @ self.box.edges, np.float64)

    @property
    def material_names(self) -> list[str]:
        """Those of the scene, after "" for the default material."""
        return ["", *self._native.material_names()]

    @property
    def columns(self) -> dict[str, NDArray[np.float64]]:
        """A particle file's further columns, by name."""
        return self._native.columns()

    def contacts(self) -> Contacts:
        """The lasting contacts. Only the stepped solver has any."""
        return Contacts._of(self._native.contacts())

    def save(self, file: PathLike) -> None:
        """Saves the spheres, in the format that the extension names, as `--out` does."""
        warn(self._native.save(self._recipe, path_of(file)))

    def __len__(self) -> int:
        return len(self.id)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("a Snapshot cannot be changed; use Simulation.update")

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return self

    def __getstate__(self) -> tuple[bytes, bytes, bool]:
        return self._native.pack(), self._recipe.pack(), self._is_from_file

    def __setstate__(self, state: tuple[bytes, bytes, bool]) -> None:
        self._hold(_core.Snapshot.unpack(state[0]), _core.Scene.unpack(state[1]), state[2])

    def __repr__(self) -> str:
        sides = " x ".join(f"{side:g}" for side in self.box.size[:self.box.dimensions])
        return f"<carom.Snapshot: {len(self):,} spheres at time {self.time:g} in a box of {sides}>"
