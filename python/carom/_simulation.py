"""A running scene."""

import itertools
import math
import threading
import time as wall_clock
from collections.abc import Iterator
from typing import Any, Literal, Self, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._arrays import Array, as_array, as_ids, id_list, refuse_any, sphere_arrays
from ._core import Error
from ._measurements import Measurements
from ._notes import ProgressBar, warn
from ._scene import Scene, load
from ._snapshot import Snapshot
from ._touches import Collisions, Contacts
from ._values import PathLike, Settings, as_typed, from_toml, path_of, threads_of, time_of

_NOTHING: Any = object()


class Simulation:
    """A running scene. It places the spheres at once.

    Args:
        scene: a `Scene`, or anything that `load` opens. Later changes to it do not reach the run.
        threads: 0 takes all cores. It never changes a result.

    A call that is refused raises `Error` and leaves the run as it was. Other Python threads go on
    while it works; their calls to the same simulation wait their turn. A copy or a pickle has the
    same future as the original, to the bit.
    """

    def __init__(self, scene: Scene | PathLike, threads: int = 0) -> None:
        self._threads = threads_of(threads)
        scene = scene if isinstance(scene, Scene) else load(scene)
        self._hold(_core.Simulation(scene._native, self._threads), 0.0, 0)
        self._pass_notes_on()

    def _hold(self, core: _core.Simulation, seconds: float, known_notes: int) -> None:
        # A signal handler may enter too, but it runs only between two calls into C++.
        self._lock = threading.RLock()
        self._native = core
        self._seconds = seconds
        self._known_notes = known_notes

    def _pass_notes_on(self) -> None:
        if notes := self._native.notes_after(self._known_notes):
            self._known_notes += len(notes)
            warn(notes)

    @property
    def time(self) -> float:
        """On the scene's clock."""
        with self._lock:
            return self._native.time()

    @property
    def scene(self) -> Scene:
        """A copy of the scene that it started from, with the keys that have been set since."""
        with self._lock:
            return Scene._of(self._native.scene())

    @overload
    def advance(self, duration: float, *, collisions: Literal[False] = False,
                progress: bool = False) -> None: ...

    @overload
    def advance(self, duration: float, *, collisions: Literal[True],
                progress: bool = False) -> Collisions: ...

    @overload
    def advance(self, duration: float, *, collisions: bool,
                progress: bool = False) -> Collisions | None: ...

    def advance(self, duration: float, *, collisions: bool = False,
                progress: bool = False) -> Collisions | None:
        """Simulates a further `duration`.

        The stepped solver stops at the nearest whole step, and makes up the difference next time.
        Ctrl-C stops it where it is, and the run can go on from there.

        Args:
            collisions: returns every impact on the way, as `Collisions`.
            progress: shows a bar on standard error.
        """
        duration = time_of("the duration", duration)
        with self._lock:
            end = self._native.time_after(duration)
            found = _core.CollisionList() if collisions else None
            bar = ProgressBar(self._native.time(), end) if progress else None
            try:
                self._advance_to(end, bar, found)
            finally:
                if bar:
                    bar.close(self._native.time())
            return Collisions._of(found.arrays(self._native)) if found else None

    def _advance_to(self, time: float, bar: ProgressBar | None,
                    found: _core.CollisionList | None = None) -> None:
        arrived = False
        while not arrived:
            if bar:
                bar.show(self._native.time())
            start = wall_clock.perf_counter()
            arrived = self._native.advance_toward(time, found)
            self._seconds += wall_clock.perf_counter() - start
            self._pass_notes_on()

    def _stops(self, duration: float, every: float, progress: bool) -> Iterator[None]:
        """Stops at the moments of `carom run --every`, to the bit."""
        with self._lock:
            start, end = self._native.time_after(0), self._native.time_after(duration)
        bar = ProgressBar(start, end) if progress else None
        last = None
        try:
            for frame in itertools.count():
                is_last = frame * every >= duration - 1e-6 * every and (frame > 0 or duration == 0)
                with self._lock:
                    time = end if is_last else start + frame * every
                    if time < self._native.time_after(0):
                        raise Error("the simulation was advanced beyond its next frame; leave the "
                                    "advancing to the loop over its frames")
                    if frame > 0:
                        self._advance_to(time, bar)
                    now = self._native.time()
                # Several frames may round to one step of the stepped solver.
                if now != last:
                    yield
                if is_last:
                    return
                last = now
        finally:
            if bar:
                bar.close(self.time)

    def frames(self, duration: float, every: float, *,
               progress: bool = False) -> Iterator[Snapshot]:
        """Advances as it is iterated, and gives the frames that `carom run --every` would save.

        Those are the start, a frame each time `every` has passed, and the end. The simulation may
        be edited between them.

        >>> [frame.time for frame in Simulation("gas").frames(1.0, every=0.5)]
        [0.0, 0.5, 1.0]
        """
        stops = self._stops(time_of("the duration", duration),
                            time_of("every", every, above_zero=True), progress)
        return (self.snapshot() for _ in stops)

    def measure(self) -> Measurements:
        """The summary so far, such as `.pressure`. It never changes the run."""
        with self._lock:
            return Measurements(self._native.summary(self._seconds))

    def reset_measurements(self) -> None:
        """Starts counts and averages afresh, as after a warm-up."""
        with self._lock:
            self._native.reset_measurements()
            self._seconds = 0.0

    def snapshot(self) -> Snapshot:
        """The spheres as they are now, as arrays. It never changes the run."""
        with self._lock:
            return Snapshot._of(self._native.snapshot(), self._native.recipe(), False)

    def contacts(self) -> Contacts:
        """The lasting contacts now, with their forces. Only the stepped solver has any."""
        return self.snapshot().contacts()

    def add(self, position: ArrayLike, *, velocity: ArrayLike | None = None,
            spin: ArrayLike | None = None, radius: ArrayLike = 0.5, mass: ArrayLike | None = None,
            density: ArrayLike | None = None, type: ArrayLike | None = None,
            material: ArrayLike | None = None) -> NDArray[np.int64]:
        """Adds spheres, and returns an array of their ids. An id is never used twice.

        Each argument has a row for each sphere, or one value for all. `material` takes names.
        The mass is 1, unless `mass`, `density` or the material's density says otherwise. Spheres in
        the way are pushed aside, and the energy that this brings counts as `added_energy`.

        >>> Simulation(Scene()).add([[2, 5, 5], [8, 5, 5]], radius=[0.5, 1], velocity=[0, 1, 0])
        array([1, 2])
        """
        if position is None or radius is None:
            raise Error("a new sphere needs a position and a radius; give them")
        if mass is not None and density is not None:
            raise Error("both mass and density are given; keep one of them")
        with self._lock:
            count, arrays = sphere_arrays(
                {"position": position, "velocity": velocity, "spin": spin, "radius": radius,
                 "mass": mass, "density": density, "type": type,
                 "material": self._material_numbers(material)}, self._value("physics.dimensions"))
            if mass is None:
                arrays["mass"] = self._masses(arrays)
            ids = self._native.add(count, arrays)
            self._pass_notes_on()
            return as_ids(ids)

    def update(self, ids: ArrayLike, *, position: ArrayLike | None = None,
               velocity: ArrayLike | None = None, spin: ArrayLike | None = None,
               radius: ArrayLike | None = None, mass: ArrayLike | None = None,
               type: ArrayLike | None = None, material: ArrayLike | None = None) -> None:
        """Gives new values to one sphere or many, as `add` takes them. The rest stays as it is.

        Each call reads all spheres once, so make one call for many rather than many calls.
        """
        listed = id_list(ids)
        with self._lock:
            _, arrays = sphere_arrays(
                {"position": position, "velocity": velocity, "spin": spin, "radius": radius,
                 "mass": mass, "type": type, "material": self._material_numbers(material)},
                self._value("physics.dimensions"), listed)
            self._native.update(listed, arrays)
            self._pass_notes_on()

    def remove(self, ids: ArrayLike) -> None:
        """Removes one sphere or many."""
        listed = id_list(ids)
        with self._lock:
            self._native.remove(listed)
            self._pass_notes_on()

    @overload
    def set(self, key: str, value: Any, /) -> None: ...

    @overload
    def set(self, key: Settings, /) -> None: ...

    def set(self, key: str | Settings, value: Any = _NOTHING, /) -> None:
        """Sets a scene key while it runs, or a dict of them as one change, as an obstacle needs.

        None removes a key, or an entry of a list such as "obstacle.0". Keys that only a new start
        can follow, such as "fill.count", are refused.

        >>> Simulation("gas").set("physics.gravity", [0, -9.81, 0])
        """
        if isinstance(key, str) == (value is _NOTHING):
            raise TypeError("set takes a key and a value, or one dict of them")
        settings = as_typed({key: value} if isinstance(key, str) else key)
        with self._lock:
            self._native.set(settings)
            self._pass_notes_on()

    def save(self, file: PathLike) -> None:
        """Saves the present state, in the format that the extension names, as `--out` does.

        A `.carom` file takes the whole run: `Simulation(file)` goes on with it, to the bit.
        """
        with self._lock:
            notes = self._native.save(path_of(file))
        warn(notes)

    def _value(self, key: str) -> Any:
        return from_toml(self._native.value(key))

    def _material_numbers(self, material: ArrayLike | None) -> ArrayLike | None:
        if material is None:
            return None
        names = [""]
        while (name := self._value(f"material.{len(names) - 1}.name")) is not None:
            names.append(name)
        given = as_array("material", material)
        known = ", ".join(map(repr, names[1:])) or "none"
        if given.dtype.kind in "iuf":
            refuse_any("material", given, ~np.isin(given, range(len(names))),
                       f"count from 1 among the scene's materials, which are {known}")
            return given
        refuse_any("material", given, ~np.isin(given, names),
                   f"name one of the scene's materials, which are {known}")
        order = np.argsort(names)
        return np.asarray(order[np.searchsorted(names, given, sorter=order)])

    def _masses(self, arrays: dict[str, Array]) -> Array:
        radius = arrays["radius"]
        volume = math.pi * radius * radius
        if self._value("physics.dimensions") == 3:
            volume = volume * radius * (4 / 3)
        if "density" in arrays:
            return np.asarray(arrays["density"] * volume)
        masses = np.ones_like(radius)
        for number in np.unique(arrays.get("material", [])):
            if number > 0 and (density := self._value(f"material.{number - 1}.density")):
                masses = np.where(arrays["material"] == number, density * volume, masses)
        return masses

    def copy(self) -> Self:
        """A checkpoint, with the same measurements and the same future."""
        other = type(self).__new__(type(self))
        with self._lock:
            vars(other).update(vars(self))
            other._hold(self._native.copy(), self._seconds, self._known_notes)
        return other

    def __copy__(self) -> Self:
        return self.copy()

    def __getstate__(self) -> dict[str, Any]:
        with self._lock:
            state = vars(self) | {"_native": self._native.continuation().pack()}
        del state["_lock"], state["_known_notes"]
        return state

    def __setstate__(self, state: dict[str, Any]) -> None:
        core = _core.Simulation(_core.Scene.unpack(state["_native"]), state["_threads"])
        vars(self).update(state)
        self._hold(core, state["_seconds"], 0)
        self._pass_notes_on()

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return self.copy()

    def __repr__(self) -> str:
        with self._lock:
            state, title = self.snapshot(), self._value("title")
        name = f" {title!r}" if title else ""
        return f"<carom.Simulation{name}: {len(state):,} spheres at time {state.time:g}>"
