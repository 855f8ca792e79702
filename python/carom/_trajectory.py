"""Particle files of many frames."""

import itertools
import operator
import os
import threading
from collections.abc import Iterable, Iterator
from typing import Any, Self, SupportsIndex, overload

from . import _core
from ._notes import warn
from ._snapshot import Snapshot
from ._values import PathLike, Settings, as_options, path_of


class Trajectory:
    """The frames of a particle file, as snapshots. Each is read when it is asked for.

    It has `len`, `[k]` and slices, and takes every format that the command line does. `settings`
    are keys as for `load`, such as "import.radius" for a file without radii. A pickle holds the
    file's name, and not its frames.
    """

    def __init__(self, file: PathLike, settings: Settings | None = None) -> None:
        self._settings = as_options(settings)
        self._chosen: range | None = None  # Unless it is the whole file.
        self._open(path_of(file))
        self._file = os.path.realpath(path_of(file))

    def _open(self, file: str) -> None:
        self._lock = threading.RLock()
        self._reader = _core.TrajectoryReader(file, self._settings)
        self._process = os.getpid()
        warn(self._reader.take_notes())

    def _has(self, frame: int | None) -> bool:
        """Looks through the file as far as that frame, or with None to its end."""
        if self._process != os.getpid():
            # A forked process would share its place in the file with the parent.
            self._open(self._file)
        with self._lock:
            has_ended = False
            while frame is None or frame >= self._reader.frames_found():
                if has_ended:
                    warn(self._reader.take_notes())
                    return False
                has_ended = self._reader.find_more()
            return True

    def _frames(self) -> range:
        if self._chosen is not None:
            return self._chosen
        self._has(None)
        with self._lock:
            return range(self._reader.frames_found())

    def _read(self, frame: int) -> Snapshot:
        self._has(frame)
        with self._lock:
            snapshot = Snapshot._of(self._reader.frame(frame), self._reader.recipe(), True)
            warn(self._reader.take_notes())
        return snapshot

    def __len__(self) -> int:
        return len(self._frames())

    def __iter__(self) -> Iterator[Snapshot]:
        whole = itertools.takewhile(self._has, itertools.count())
        return map(self._read, whole if self._chosen is None else self._chosen)

    @overload
    def __getitem__(self, index: SupportsIndex) -> Snapshot: ...

    @overload
    def __getitem__(self, index: slice) -> Self: ...

    def __getitem__(self, index: SupportsIndex | slice) -> Snapshot | Self:
        if isinstance(index, slice):
            part = type(self).__new__(type(self))
            chosen = self._frames()[index]
            vars(part).update(vars(self), _chosen=chosen)
            return part
        place = operator.index(index)
        if self._chosen is None and place >= 0 and self._has(place):
            return self._read(place)
        frames = self._frames()
        if not -len(frames) <= place < len(frames):
            raise IndexError(f"there is no frame {place} among these {len(frames):,} of "
                             f"{self._file}; count from 0, or from -1 for the last")
        return self._read(frames[place])

    def __getstate__(self) -> dict[str, Any]:
        return {name: vars(self)[name] for name in ("_file", "_settings", "_chosen")}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._open(self._file)

    def __repr__(self) -> str:
        return f"<carom.Trajectory {os.path.basename(self._file)!r}: {len(self):,} frames>"


def snapshot_in(frame: object) -> Snapshot:
    if not isinstance(frame, Snapshot):
        raise TypeError(f"a frame must be a Snapshot, not {type(frame).__name__}")
    return frame


def save_trajectory(file: PathLike, frames: Iterable[Snapshot]) -> None:
    """Saves frames one by one as they come, in the format that the extension names.

    An older file stays as it was until all are written. If the frames end in an exception, such as
    that of Ctrl-C, those so far are kept under a name that replaces nothing, which a `Note` gives.
    """
    writer = _core.TrajectoryWriter(path_of(file))
    try:
        for frame in frames:
            writer.write(snapshot_in(frame)._native)
        writer.commit()
    except BaseException:
        writer.keep()
        raise
    finally:
        notes = writer.take_notes()
        del writer  # A traceback would keep the file open, and others from writing it.
        warn(notes)
