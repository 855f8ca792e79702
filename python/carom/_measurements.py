"""The summary of a run."""

import json
from collections.abc import Iterator, Mapping
from typing import Any, NoReturn

import numpy as np
from numpy.typing import NDArray


def _array(value: Any) -> Any:
    return np.array(value) if isinstance(value, list) else value


class Measurements(Mapping[str, Any]):
    """The summary that `carom run --json` prints, with its keys as attributes.

    Counts and averages run from the start, or from `Simulation.reset_measurements`. What is not
    defined, such as an average over no time, is None. It is also a mapping, so `dict(measured)`
    and `pandas.DataFrame(list_of_them)` work. The manual's page on commands defines each key.
    """

    time: float
    spheres: int
    solver: str
    collisions: int
    wall_collisions: int
    kinetic_energy: float
    potential_energy: float
    dissipated_energy: float
    added_energy: float
    energy_error: float
    momentum: NDArray[np.float64]
    temperature: float | None
    mean_temperature: float | None
    pressure: float | None
    wall_pressure: float | None
    compressibility: float | None
    pressure_error: float | None
    compressibility_error: float | None
    volume: float
    packing: float
    msd: float | None
    max_overlap: float
    sensors: dict[str, dict[str, int]]
    seconds: float
    free_volume: float
    coordination: float | None
    diffusion: float | None
    inserted: int
    removed: int
    stress: NDArray[np.float64] | None
    forces: dict[str, NDArray[np.float64] | None]

    def __init__(self, summary: str) -> None:
        """From the text that `carom run --json` prints."""
        values = json.loads(summary)
        values["forces"] = {name: _array(force) for name, force in values["forces"].items()}
        vars(self).update({key: _array(value) for key, value in values.items()})

    def __getitem__(self, key: str) -> Any:
        return vars(self)[key]

    def __iter__(self) -> Iterator[str]:
        return iter(vars(self))

    def __len__(self) -> int:
        return len(vars(self))

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("Measurements cannot be changed; make a dict of them")

    def __eq__(self, other: object) -> bool:
        """Whether all but the wall clock's `seconds` is the same."""
        if not isinstance(other, Measurements):
            return NotImplemented
        ours, theirs = (json.dumps({**measured, "seconds": 0}, default=np.ndarray.tolist)
                        for measured in (self, other))
        return ours == theirs

    def __repr__(self) -> str:
        def shown(value: Any) -> str:
            if isinstance(value, dict):
                return "{" + ", ".join(f"{k!r}: {shown(v)}" for k, v in value.items()) + "}"
            if isinstance(value, np.ndarray):
                return "[" + ", ".join(map(shown, value)) + "]"
            return f"{value:.6g}" if isinstance(value, float) else repr(value)

        rows = "".join(f"\n  {key:23}{shown(value)}" for key, value in self.items())
        return f"<carom.Measurements:{rows}>"
