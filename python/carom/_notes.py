"""What the command line prints to standard error: notes and the progress bar."""

import inspect
import os
import sys
import time
import warnings
from collections.abc import Iterable


class Note(UserWarning):
    """Something that carom had to assume or change, and that did not stop the work."""


def warn(notes: Iterable[str]) -> None:
    """Blames the nearest caller outside this package."""
    for note in notes:
        frame, level = inspect.currentframe(), 1
        while frame and os.path.dirname(frame.f_code.co_filename) == os.path.dirname(__file__):
            frame, level = frame.f_back, level + 1
        warnings.warn(note, Note, stacklevel=level)


class ProgressBar:
    """Of simulated time. It is redrawn in place, in a terminal and in a notebook."""

    WIDTH = 30

    def __init__(self, start: float, end: float) -> None:
        self._start, self._end = start, end
        self._began = time.monotonic()
        self._next = self._began

    def show(self, now: float) -> None:
        if time.monotonic() >= self._next:
            self._draw(now, "")

    def close(self, now: float) -> None:
        self._draw(now, "\n")

    def _draw(self, now: float, end: str) -> None:
        span = self._end - self._start
        share = min(max((now - self._start) / span, 0), 1) if span > 0 else 1
        spent = time.monotonic() - self._began
        remark = f"{spent / share - spent:.0f} s left" if share > 0 and not end else ""
        bar = "#" * round(share * self.WIDTH)
        print(f"\r[{bar:{self.WIDTH}}] {share:4.0%}  time {now:<12.6g}{remark:14}",
              end=end, file=sys.stderr, flush=True)
        self._next = time.monotonic() + 0.2
