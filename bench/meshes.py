"""Alternates a hollow cylinder with meshes of the same shape, and prints what the meshes cost."""

import itertools
import math
import struct
from pathlib import Path

from contestants import PHYSICS, Carom
from report import print_table, spread

RADIUS = 16
LENGTH = 28
# The sides and the rings of 100,000 triangles. A CAD program makes the second kind.
MESHES = {"even triangles": (400, 125), "slivers": (50_000, 1)}

DRUM = f"""
[box]
origin = [-17, -17, {-LENGTH / 2}]
size = [34, 34, {LENGTH}]

[[fill]]
count = 10000
region = [[-11.2, -11.2, {-LENGTH / 2}], [11.2, 11.2, {LENGTH / 2}]]

[[obstacle]]
center = [0, 0, 0]
rotation = [1, 0, 0, 90]
"""
CYLINDER = f'shape = "cylinder"\nhollow = true\nradius = {RADIUS}\nlength = {LENGTH}\n'
SCENES = {"a pile that falls and settles": PHYSICS["pile"],
          "the drum turns": f"{PHYSICS['pile']} --set obstacle.spin=[0,0,0.3]",
          "an elastic gas, in the exact solver": ""}


def write_tube(file: Path, sides: int, rings: int) -> None:
    def corner(side: int, ring: int) -> tuple[float, float, float]:
        angle = math.tau * (side % sides) / sides
        return RADIUS * math.cos(angle), LENGTH * (ring / rings - 0.5), RADIUS * math.sin(angle)

    with file.open("wb") as stl:
        stl.write(struct.pack("<80xI", 2 * sides * rings))
        for side, ring in itertools.product(range(sides), range(rings)):
            diagonal = *corner(side, ring), *corner(side + 1, ring + 1)
            stl.write(struct.pack("<12x9f2x", *diagonal, *corner(side + 1, ring)))
            stl.write(struct.pack("<12x9f2x", *diagonal[3:], *diagonal[:3],
                                  *corner(side, ring + 1)))


def meshes(carom: Carom, rounds: int, duration: float = 4) -> None:
    (carom.folder / "cylinder.toml").write_text(DRUM + CYLINDER)
    for number, (sides, rings) in enumerate(MESHES.values()):
        write_tube(carom.folder / f"mesh{number}.stl", sides, rings)
        (carom.folder / f"mesh{number}.toml").write_text(
            f'{DRUM}shape = "mesh"\nfile = "mesh{number}.stl"\n')
    files = ["cylinder.toml", *(f"mesh{number}.toml" for number in range(len(MESHES)))]
    rows = []
    for name, settings in SCENES.items():
        times = [[carom.run(f"{file} {settings}", duration).seconds for file in files]
                 for _ in range(rounds)]
        rows.append([name, spread([seconds[0] for seconds in times]),
                     *(spread([seconds[column] / seconds[0] for seconds in times])
                       for column in range(1, len(files)))])
    print_table(["10,000 spheres in a drum", "a cylinder, seconds",
                 *(f"100,000 {kind}, over that" for kind in MESHES)], rows)
