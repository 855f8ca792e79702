"""The scenes of the benchmark. Each gives the arguments of `carom run`, and writes its files."""

import itertools
import math
import random
import struct
from dataclasses import dataclass
from pathlib import Path

from contestants import PHYSICS, Carom, xyz_frames

FRAMES = "--every 0.25"
SENSOR = "--set sensor.name=corner --set sensor.region=[[0,0,0],[30,30,30]]"
# The packings, and how long their crystals take to melt.
FLUIDS = {0.3: 2, 0.49: 45}
# The sides and the rings of 100,000 triangles. A CAD program makes the second kind.
MESHES = {"even triangles": (400, 125), "slivers": (50_000, 1)}
TUBE_RADIUS = 16
TUBE_LENGTH = 28
LAYERS = 25


@dataclass(frozen=True)
class Scene:
    name: str
    arguments: str
    count: int

    def but(self, words: str, arguments: str) -> "Scene":
        return Scene(f"{self.name}, {words}", f"{self.arguments} {arguments}", self.count)


def drum_radius(count: int) -> float:
    """Of the box around a drum that is 12 diameters long and a third full."""
    return math.sqrt(3 * count / (6 * 0.58 * 12))


def drum_spin(count: int) -> float:
    """At a Froude number of 0.05."""
    return math.sqrt(0.05 * 9.81 / drum_radius(count))


def write_tube(file: Path, sides: int, rings: int) -> None:
    def corner(side: int, ring: int) -> tuple[float, float, float]:
        angle = math.tau * (side % sides) / sides
        return (TUBE_RADIUS * math.cos(angle), TUBE_LENGTH * (ring / rings - 0.5),
                TUBE_RADIUS * math.sin(angle))

    with file.open("wb") as stl:
        stl.write(struct.pack("<80xI", 2 * sides * rings))
        for side, ring in itertools.product(range(sides), range(rings)):
            diagonal = *corner(side, ring), *corner(side + 1, ring + 1)
            stl.write(struct.pack("<12x9f2x", *diagonal, *corner(side + 1, ring)))
            stl.write(struct.pack("<12x9f2x", *diagonal[3:], *diagonal[:3],
                                  *corner(side, ring + 1)))


@dataclass(frozen=True)
class Scenes:
    carom: Carom
    scale: float = 1

    def scaled(self, count: int) -> int:
        return max(10, round(self.scale * count))

    def state_after(self, arguments: str, duration: float, file: str) -> str:
        """Saves the end of a run under this name, unless an earlier table has."""
        if not (self.carom.folder / file).exists():
            self.carom.run(f"{arguments} --out {file}", duration, threads=None)
        return file

    def gas(self, count: int = 100_000) -> Scene:
        count = self.scaled(count)
        return Scene(f"gas of {count:,}", f"million --set fill.count={count}", count)

    def fluid(self, packing: float) -> Scene:
        count = 4 * max(3, round(20 * self.scale ** (1 / 3))) ** 3
        file = self.state_after(
            f"gas --set fill.count={count} --set fill.arrangement=fcc --set box.periodic=true "
            f"--set box.packing={packing}", FLUIDS[packing], f"fluid{packing}.xyz")
        return Scene(f"fluid of {count:,} at packing {packing:.2f}", file, count)

    def pile_width(self, count: int) -> int:
        return max(2, round(math.sqrt(self.scaled(count) / LAYERS)))

    def pile(self, count: int = 10_000) -> Scene:
        """Layers of about so many spheres at rest, 1.2 apart and a little off their sites."""
        width = self.pile_width(count)
        count = LAYERS * width**2
        jitter = random.Random(1)
        lines = [str(count), f'Lattice="{1.2 * width} 0 0 0 60 0 0 0 {1.2 * width}" '
                 'pbc="F F F" Properties=species:S:1:pos:R:3:velo:R:3:radius:R:1:mass:R:1']
        for y, z, x in itertools.product(range(LAYERS), range(width), range(width)):
            place = (0.6 + 1.2 * index + jitter.uniform(-0.09, 0.09) for index in (x, y, z))
            lines.append(f"X {' '.join(map(str, place))} 0 0 0 0.5 1")
        (self.carom.folder / f"lattice{width}.xyz").write_text("\n".join(lines) + "\n")
        return Scene(f"pile of {count:,}", f"lattice{width}.xyz {PHYSICS['pile']}", count)

    def collapsing_pile(self, count: int) -> Scene:
        """For short runs, in which the lattice would only fall freely."""
        pile = self.pile(count)
        file = self.state_after(pile.arguments, 1.5, f"collapsing{pile.count}.carom")
        return Scene(f"{pile.name}, as it collapses", file, pile.count)

    def fed_pile(self) -> Scene:
        side = 1.2 * self.pile_width(10_000)
        return self.pile().but("and a sphere more in each step", "--set inlet.rate=60 "
                               f"--set inlet.region=[[0,32,0],[{side},36,{side}]]")

    def fed_gas(self) -> Scene:
        rate = self.scaled(1000)
        side = 30 * self.scale ** (1 / 3)
        return self.gas().but(f"and {rate:,} more in unit time",
                              f"--set inlet.rate={rate} --set inlet.temperature=1 "
                              f"--set inlet.region=[[0,0,0],[{side},{side},{side}]]")

    def rolling(self) -> Scene:
        """The pile at rest, and a light ball that is large enough to roll over its bumps."""
        radius, speed = 1, 4
        pile = self.pile()
        file = self.state_after(f"{pile.arguments} --out settled.xyz", 20, "settled.toml")
        # A small state lists its spheres, where a large one imports them.
        key = f"--set sphere.{(self.carom.folder / file).read_text().count('[[sphere]]')}"
        side = 1.2 * self.pile_width(10_000)
        x, z = min(2 * radius, side / 2), side / 2
        reach = radius + 0.5
        height = max(row[1] + math.sqrt(reach**2 - aside**2)
                     for row in xyz_frames(self.carom.folder / "settled.xyz")[0]
                     if (aside := math.hypot(row[0] - x, row[2] - z)) < reach)
        return Scene(f"settled {pile.name}, with a ball that bumps across it",
                     f"{file} {key}.position=[{x},{height + 0.001},{z}] "
                     f"{key}.radius={radius} {key}.velocity=[{speed},0,0] "
                     f"{key}.spin=[0,0,{-speed / radius}]", pile.count + 1)

    def rattling(self) -> Scene:
        """The pile at rest, with one of the loose spheres that go on rolling in their gaps.

        Rolling friction stops all the others. That may stop a loose one too, so they are tried in
        turn, from the quickest.
        """
        pile = self.pile()
        self.state_after(f"{pile.arguments} --out settled.xyz", 20, "settled.toml")
        folder = self.carom.folder
        arguments = ("settled.toml --set import.file=rattling.xyz --set import.materials.Y=loose "
                     "--set material.name=loose --set material.rolling_friction=0 "
                     "--set physics.rolling_friction=0.1")

        def speeds_in(file: str) -> list[float]:
            return [math.hypot(*row[3:]) for row in xyz_frames(folder / file)[0]]

        speeds = speeds_in("settled.xyz")
        for loose in sorted(range(pile.count), key=lambda row: -speeds[row])[:10]:
            lines = (folder / "settled.xyz").read_text().splitlines(keepends=True)
            lines[2 + loose] = "Y" + lines[2 + loose][1:]
            (folder / "rattling.xyz").write_text("".join(lines))
            self.carom.run(f"{arguments} --out tried.xyz", 4)
            if max(speeds_in("tried.xyz")) > speeds[loose] / 2:
                break
        return Scene(f"settled {pile.name}, with one sphere rolling in its gap", arguments,
                     pile.count)

    def drum(self) -> Scene:
        """It lies between periodic sides, and has turned for long enough to avalanche."""
        count = self.scaled(10_000)
        radius = drum_radius(count)
        half = radius / math.sqrt(2)
        (self.carom.folder / "drum.toml").write_text(f"""
box = {{size = [{2 * radius}, {2 * radius}, 12], origin = [{-radius}, {-radius}, 0], \
periodic = [false, false, true]}}
physics = {{gravity = [0, -9.81, 0], restitution = 0.5, friction = 0.5}}
[[fill]]
count = {count}
temperature = 0
region = [[{-half}, {-half}, 0], [{half}, {half}, 12]]
[[obstacle]]
shape = "cylinder"
hollow = true
center = [0, 0, 6]
radius = {0.99 * radius}
length = 12
rotation = [1, 0, 0, 90]
spin = [0, 0, {drum_spin(count)}]
""")
        return Scene(f"drum of {count:,}", self.state_after("drum.toml", 10, "turning.toml"), count)

    def tube(self, mesh: str | None = None) -> Scene:
        """Spheres in a hollow cylinder, or in one of the `MESHES` of the same shape."""
        count = self.scaled(10_000)
        stem = (mesh or "cylinder").replace(" ", "_")
        shape = f'"cylinder"\nhollow = true\nradius = {TUBE_RADIUS}\nlength = {TUBE_LENGTH}'
        if mesh:
            shape = f'"mesh"\nfile = "{stem}.stl"'
            write_tube(self.carom.folder / f"{stem}.stl", *MESHES[mesh])
        end = TUBE_LENGTH / 2
        (self.carom.folder / f"{stem}.toml").write_text(f"""
box = {{origin = [-17, -17, {-end}], size = [34, 34, {TUBE_LENGTH}]}}
[[fill]]
count = {count}
region = [[-11.2, -11.2, {-end}], [11.2, 11.2, {end}]]
[[obstacle]]
center = [0, 0, 0]
rotation = [1, 0, 0, 90]
shape = {shape}
""")
        return Scene(f"{count:,} in a {f'mesh of {mesh}' if mesh else 'cylinder'}",
                     f"{stem}.toml", count)
