"""The viewer's plots, as data."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, overload

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._core import Error
from ._scene import Scene
from ._simulation import Simulation
from ._snapshot import Snapshot
from ._trajectory import Trajectory, snapshot_in
from ._values import PathLike, Settings, as_typed, threads_of, time_of

Source = Simulation | Scene | Snapshot | Iterable[Snapshot] | PathLike

DEFAULT_INTERVALS = 100


class Finding(NamedTuple):
    """A number that a plot has measured, and what theory makes of it, or None."""

    value: float
    theory: float | None


class PlotData(dict[str, NDArray[Any]]):
    """The columns that `carom run --plot` writes, by name: the horizontal axis, then each series.

    Values that are not defined are NaN.

    Attributes:
        findings: the numbers that the window shows beside the plot, each a `Finding`, by name.
        remarks: what to know when reading it.
    """

    findings: dict[str, Finding]
    remarks: list[str]


def _data_of(recorder: _core.PlotRecorder, plot: int) -> PlotData:
    columns, row_names, findings, remarks = recorder.data(plot)
    data = PlotData(columns)
    if row_names:
        data[next(iter(data))] = np.array(row_names)
    data.findings = {name: Finding(value, theory) for name, value, theory in findings}
    data.remarks = remarks
    return data


def _record_run(recorder: _core.PlotRecorder, simulation: Simulation, time: float,
                every: float | None, progress: bool) -> None:
    with simulation._lock:
        for _ in simulation._stops(time, every or time / DEFAULT_INTERVALS, progress):
            recorder.add_run(simulation._native)


@overload
def plot_data(name: str, source: Source, *, time: float | None = None, every: float | None = None,
              settings: Settings | None = None, threads: int = 0,
              progress: bool = False) -> PlotData: ...


@overload
def plot_data(name: list[str] | tuple[str, ...], source: Source, *, time: float | None = None,
              every: float | None = None, settings: Settings | None = None, threads: int = 0,
              progress: bool = False) -> list[PlotData]: ...


def plot_data(name: str | Sequence[str], source: Source, *, time: float | None = None,
              every: float | None = None, settings: Settings | None = None, threads: int = 0,
              progress: bool = False) -> PlotData | list[PlotData]:
    """The data of one of the viewer's plots, theory included, as a dict of arrays.

    Args:
        name: "energy", "temperature", "pressure", "speeds", "rdf", "structure_factor", "msd",
            "density", "sensors", "momentum", "path" or "pv". A list of names gives a list of
            plots, from one pass.
        source: frames, which are a `Trajectory`, a file's name, or any snapshots. With `time`, it
            is a `Simulation`, which is advanced by that much, or a `Scene`. Only a run gives the
            pressure, the sensors and the whole ledger of energy.
        every: the time between two looks at a run; by default, a hundredth of `time`.
        settings: keys of the view, such as "view.selected" for "path" or "view.up" for "density".
        threads: 0 takes all cores. It never changes a result.
        progress: shows a bar for a run.

    >>> list(plot_data("rdf", Simulation("gas").frames(2.0, every=1.0)))
    ['distance', 'g(r)', 'ideal gas']
    """
    names = [name] if isinstance(name, str) else list(name)
    threads = threads_of(threads)
    view = as_typed(settings)
    for key, _ in view:
        if not key.startswith("view."):
            raise Error(f"{key} is no key of the view; set it in the Scene or the Trajectory")

    def recorder_for(recipe: _core.Scene) -> _core.PlotRecorder:
        return _core.PlotRecorder(names, recipe.changed(view), threads)

    if isinstance(source, (Simulation, Scene)):
        if time is None:
            raise Error("a run's plot needs a time to simulate; give time=, or give a snapshot")
        time = time_of("time", time)
        every = None if every is None else time_of("every", every, above_zero=True)
        simulation = source if isinstance(source, Simulation) else Simulation(source, threads)
        recorder = recorder_for(simulation.scene._native)
        _record_run(recorder, simulation, time, every, progress)
    elif time is not None or every is not None:
        raise Error("time and every are for a Simulation or a Scene; pick frames with a slice")
    else:
        if isinstance(source, Snapshot):
            source = [source]
        recorder = recorder_for(_core.Scene())
        frames = source if isinstance(source, Iterable) and not isinstance(source, str) \
            else Trajectory(source)
        for place, frame in enumerate(map(snapshot_in, frames)):
            if place == 0:
                recorder = recorder_for(frame._recipe)
            recorder.add_frame(frame._native)
    plots = [_data_of(recorder, plot) for plot in range(len(names))]
    return plots[0] if isinstance(name, str) else plots
