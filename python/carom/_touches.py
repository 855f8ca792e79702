"""Collisions and lasting contacts, as arrays."""

from dataclasses import dataclass, fields
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from ._arrays import as_ids


@dataclass(frozen=True, eq=False, repr=False)
class _Touches:
    ids: NDArray[np.int64]
    boundary: NDArray[np.str_]
    point: NDArray[np.float64]
    normal: NDArray[np.float64]

    @classmethod
    def _of(cls, arrays: dict[str, Any]) -> Self:
        arrays["boundary"] = np.array(arrays.pop("boundary_names"))[arrays["boundary"]]
        arrays["ids"] = as_ids(arrays["ids"])
        return cls(**arrays)

    def __len__(self) -> int:
        return len(self.ids)

    def __getitem__(self, rows: Any) -> Self:
        """Those that a mask, a slice or an index picks. Every array keeps its first axis."""
        rows = [rows] if isinstance(rows, (int, np.integer)) else rows
        return type(self)(**{part.name: getattr(self, part.name)[rows] for part in fields(self)})

    def __repr__(self) -> str:
        pairs = np.count_nonzero(self.boundary == "")
        return (f"<carom.{type(self).__name__}: {pairs:,} between spheres, "
                f"{len(self) - pairs:,} with walls and obstacles>")


@dataclass(frozen=True, eq=False, repr=False)
class Collisions(_Touches):
    """Impacts in order of time, with a row of each array for each. A mask picks some of them.

    Attributes:
        time: (M,)
        ids: (M, 2): the sphere and the one that it hit, or -1 for a wall or an obstacle.
        boundary: (M,): the name of that wall or obstacle, such as "y_low"; "" for a sphere.
        point: (M, 3): where they touched.
        normal: (M, 3): of unit length, from the first sphere toward the other.
        impulse: (M, 3): on the first sphere, friction included.
    """

    time: NDArray[np.float64]
    impulse: NDArray[np.float64]


@dataclass(frozen=True, eq=False, repr=False)
class Contacts(_Touches):
    """Lasting contacts, with a row of each array for each. A mask picks some of them.

    Attributes:
        ids: (M, 2): a sphere and the one with a higher id that it touches, or -1 for a wall or an
            obstacle.
        boundary: (M,): the name of that wall or obstacle, such as "y_low"; "" for a sphere.
        point: (M, 3): where they touch.
        normal: (M, 3): of unit length, from the first sphere toward the other.
        overlap: (M,): how far they are pressed into each other, as a length.
        force: (M, 3): on the first sphere, friction included.
        torque: (M, 3): on it too, besides the force's own: from rolling friction or `stick`.
    """

    overlap: NDArray[np.float64]
    force: NDArray[np.float64]
    torque: NDArray[np.float64]
