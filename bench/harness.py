"""What every table is given: the programs, the scenes, and how often to run them."""

import shutil
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from contestants import Carom
from scenes import Scenes

Outcome = TypeVar("Outcome")


class Missing(Exception):
    """A program that one table needs and others do not."""


def require(program: str | Path) -> str:
    found = shutil.which(program)
    if not found:
        raise Missing(program)
    return found


@dataclass(frozen=True)
class Bench:
    carom: Carom
    scenes: Scenes
    build: Path
    rounds: int
    engines: Path | None = None
    baseline: Path | None = None
    plot: Path | None = None

    def alternate(self, *runs: Callable[[], Outcome]) -> list[list[Outcome]]:
        """A list for each round."""
        return [[run() for run in runs] for _ in range(self.rounds)]
