"""Judges spheres of diameter 1 and mass 1, whichever program moved them."""

import itertools
import math
from collections import defaultdict

# Each sphere's position and velocity.
Frame = list[tuple[float, ...]]


def deepest_overlap(frame: Frame) -> float:
    """Between two spheres, in diameters."""
    cells: dict[tuple[int, ...], Frame] = defaultdict(list)
    nearest = 1.0
    for sphere in frame:
        centre = sphere[:3]
        # Cells are two wide, so all that is in reach lies in two along each axis.
        around = ((math.floor((part - 1) / 2), math.floor((part + 1) / 2)) for part in centre)
        for cell in itertools.product(*around):
            for other in cells.get(cell, ()):
                nearest = min(nearest, math.dist(centre, other))
        cells[tuple(math.floor(part / 2) for part in centre)].append(centre)
    return 1 - nearest


def kinetic_energy(frame: Frame) -> float:
    return math.fsum(part * part for sphere in frame for part in sphere[3:]) / 2


def mean_speed(frame: Frame) -> float:
    return math.fsum(math.hypot(*sphere[3:]) for sphere in frame) / len(frame)
