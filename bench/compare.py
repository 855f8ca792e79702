"""Alternates carom with what it is compared to, and prints the ratios as Markdown tables."""

import argparse
import itertools
import json
import random
import statistics
import subprocess
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from accuracy import Frame, deepest_overlap, kinetic_energy, mean_speed
from contestants import PHYSICS, Carom, Result, Start, Summary, game_engine, lammps
from drum import drum
from meshes import meshes
from page import page
from reading import reading
from report import cost_plot, print_table, spread

GAS = "million --set fill.count=100000"


@dataclass(frozen=True)
class Bench:
    carom: Carom
    build: Path
    engines: Path
    rounds: int
    plot: Path | None

    def alternate(self, *runs: Callable[[], Summary]) -> list[list[Summary]]:
        return [[run() for run in runs] for _ in range(self.rounds)]

    def race(self, start: Start, duration: float, header: list[str],
             judge: Callable[[list[Frame]], list[float]]) -> None:
        runners: dict[str, Callable[[Start, float], Result]] = {
            "carom": partial(self.carom.race, 1), "carom, two threads": partial(self.carom.race, 2),
            "LAMMPS": lammps}
        first = {name: run(start, duration) for name, run in runners.items()}
        if first["carom"].frames != first["carom, two threads"].frames:
            raise RuntimeError("two threads gave other bits than one")
        # The game engines are so far behind that one round shows it.
        first |= {name: game_engine(self.engines / name.lower(), start, duration)
                  for name in ("Jolt", "Bullet") if (self.engines / name.lower()).exists()}
        rounds = [{name: result.seconds for name, result in first.items()}]
        rounds += [{name: run(start, duration).seconds for name, run in runners.items()}
                   for _ in range(self.rounds - 1)]
        print_table([header[0], "seconds", "over carom's", *header[1:]], [
            [name, spread([times[name] for times in rounds if name in times]),
             spread([times[name] / times["carom"] for times in rounds if name in times]),
             *(f"{figure:.2g}" for figure in judge(result.frames))]
            for name, result in first.items()])

    def gas(self) -> None:
        start = self.carom.start("gas", GAS)
        energy = kinetic_energy(start.spheres)
        self.race(start, 2, ["gas of 100,000, for a time of 2", "deepest overlap", "energy change"],
                  lambda frames: [deepest_overlap(frames[-1]),
                                  kinetic_energy(frames[-1]) / energy - 1])

    def loose_lattice(self, width: int) -> str:
        """25 layers of spheres at rest, 1.2 apart and a little off their sites."""
        jitter = random.Random(1)
        lines = [str(25 * width**2), f'Lattice="{1.2 * width} 0 0 0 60 0 0 0 {1.2 * width}" '
                 'pbc="F F F" Properties=species:S:1:pos:R:3:velo:R:3:radius:R:1:mass:R:1']
        for y, z, x in itertools.product(range(25), range(width), range(width)):
            place = (0.6 + 1.2 * index + jitter.uniform(-0.09, 0.09) for index in (x, y, z))
            lines.append(f"X {' '.join(map(str, place))} 0 0 0 0.5 1")
        (self.carom.folder / f"lattice{width}.xyz").write_text("\n".join(lines) + "\n")
        return f"lattice{width}.xyz"

    def pile(self) -> None:
        self.race(self.carom.start("pile", self.loose_lattice(20)), 5,
                  ["pile of 10,000, its first 5 seconds", "deepest overlap", "overlap at the end",
                   "mean speed at the end"],
                  lambda frames: [max(map(deepest_overlap, frames)), deepest_overlap(frames[-1]),
                                  mean_speed(frames[-1])])

    def inlets(self) -> None:
        def case(name: str, scene: str, duration: float, flow: str) -> list[str]:
            pairs = self.alternate(partial(self.carom.run, f"{scene} {flow}", duration),
                                   partial(self.carom.run, scene, duration))
            return [name, spread([fed.seconds / plain.seconds for fed, plain in pairs])]

        print_table(["with an inlet", "time over that without"], [
            case("pile of 10,000, and a sphere more in each step",
                 f"{self.loose_lattice(20)} {PHYSICS['pile']}", 5,
                 "--set inlet.rate=60 --set inlet.region=[[0,32,0],[24,36,24]]"),
            case("gas of 100,000, and 1,000 more in unit time", f"{GAS} --warmup 0.5", 3,
                 "--set inlet.rate=1000 --set inlet.temperature=1 "
                 "--set inlet.region=[[0,0,0],[30,30,30]]")])

    def drum(self) -> None:
        drum(self.carom, self.rounds)

    def growth(self) -> None:
        run = self.carom.run
        gases = self.alternate(partial(run, GAS, 2), partial(run, "million", 2),
                               partial(run, "million", 2, 2), partial(run, "million", 0, 2))
        small, large = (partial(run, f"{self.loose_lattice(width)} {PHYSICS['pile']}", 5)
                        for width in (20, 63))
        print_table(["growth", "figure"], [
            ["gas of a million: time over that of 100,000",
             spread([one.seconds / tenth.seconds for tenth, one, _, _ in gases])],
            ["its bytes a sphere, on one thread",
             spread([one.megabytes * 2**20 / 1e6 for _, one, _, _ in gases])],
            ["the same on two", spread([two.megabytes * 2**20 / 1e6 for _, _, two, _ in gases])],
            ["`carom run million --time 0` over one simulated second, on two threads",
             spread([start.whole_seconds / (two.seconds / 2) for _, _, two, start in gases])],
            ["pile of 99,225: time over that of 10,000, in one round",
             spread([large().seconds / small().seconds])]])

    def counts(self) -> None:
        counts = [100, 300, 1000, 3000, 10_000, 30_000, 100_000, 300_000, 1_000_000]
        series: dict[str, list[float]] = {"one thread": [], "two threads": []}
        for count in counts:
            scene = partial(self.carom.run, f"million --set fill.count={count} --warmup 0.5",
                            max(1, 2e5 / count))
            rounds = self.alternate(partial(scene, 1), partial(scene, 2))
            for costs, runs in zip(series.values(), zip(*rounds)):
                costs.append(statistics.median(1e6 * run.seconds / run.collisions for run in runs))
        print_table(["microseconds a collision", *(f"{count:,}" for count in counts)],
                    [[name, *(f"{cost:.2f}" for cost in costs)] for name, costs in series.items()])
        if self.plot:
            self.plot.write_text(cost_plot(counts, series))

    def fluids(self) -> None:
        rows = []
        for packing, melting in (0.3, 2), (0.49, 45):
            self.carom.run("gas --set fill.count=32000 --set fill.arrangement=fcc --out fluid.xyz "
                           f"--set box.periodic=true --set box.packing={packing}", melting)
            runs = [self.carom.run("fluid.xyz", 2) for _ in range(self.rounds)]
            rows.append([f"packing {packing}",
                         spread([run.collisions / run.seconds / 1e6 for run in runs])])
        print_table(["periodic fluid of 32,000", "millions of collisions a second"], rows)

    def outliers(self) -> None:
        """Starts that must not cost much more than a plain one."""
        def case(name: str, hard: str, duration: float, plain: str = GAS,
                 plain_duration: float = 2) -> list[str]:
            pairs = self.alternate(partial(self.carom.run, hard, duration),
                                   partial(self.carom.run, plain, plain_duration))
            costs = [one.seconds / other.seconds for one, other in pairs]
            one, other = pairs[0]
            impacts = ((one.collisions + one.wall_collisions)
                       / (other.collisions + other.wall_collisions))
            return [name, spread([cost / impacts for cost in costs]),
                    spread([cost * plain_duration / duration for cost in costs])]

        extra = f"{GAS} --set fill.1.count=1 --set fill.1."
        crowd = "gas --set fill.count=20000 --set box.size=120"
        pegs = "gas --set fill.count=20000 --set box.size=60"
        print_table(["cost over the plain gas's", "for an impact", "for a simulated second"], [
            case("with a bullet at 1,000 times the thermal speed", extra + "speed=1000", 2),
            case("with a giant of 20 times the radius", extra + "radius=10", 2),
            case("at packing 0.001", f"{GAS} --set box.packing=0.001", 20),
            case("a thin atmosphere", "gas --set fill.count=100000 --set box.size=[300,1000,300] "
                 "--set fill.region=[[0,0,0],[300,30,300]] --set physics.gravity=[0,-0.1,0]", 20),
            case("20,000 with one of 100 times their radius, over those without it",
                 f"{crowd} --set sphere.position=60 --set sphere.radius=50", 40, crowd, 40),
            case("20,000 among 1,000 pegs, over those among 10",
                 f"{pegs} {peg_settings(1000)}", 20, f"{pegs} {peg_settings(10)}", 20),
            case("10 in a box of side 1e6, over a side of 100",
                 "gas --set fill.count=10 --set box.size=1e6", 2e10,
                 "gas --set fill.count=10 --set box.size=100", 2e6)])

    def meshes(self) -> None:
        meshes(self.carom, self.rounds)

    def drawing(self) -> None:
        rows = []
        for spheres, camera, baseline in [(100_000, "whole", "mesh"), *(
                (1_000_000, camera, "quads") for camera in ("whole", "inside", "cut"))]:
            result = json.loads(subprocess.check_output(
                [self.build / "bench/drawing/drawing_bench", "--spheres", str(spheres), "--camera",
                 camera, "--rounds", str(self.rounds), "carom", baseline]))
            ours, theirs = (result[name]["seconds"] for name in ("carom", baseline))
            same = "" if baseline == "mesh" else "yes" if result["same_pixels"] else "no"
            rows.append([f"{spheres:,} spheres, {camera}", f"{1000 * ours:.0f}",
                         f"{baseline}: {1000 * theirs:.0f}", f"{theirs / ours:.3g}", same])
        print_table(["a frame", "carom, ms", "baseline, ms", "times as fast", "same pixels"], rows)

    def reading(self) -> None:
        reading(self.carom.program, self.carom.folder, self.rounds)

    def page(self) -> None:
        page(self.carom.program, self.carom.folder, self.rounds)


def peg_settings(count: int) -> str:
    places = random.Random(1)
    return " ".join(
        f"--set obstacle.{peg}.shape=sphere --set obstacle.{peg}.radius=0.5 --set obstacle.{peg}."
        f"center=[{','.join(str(places.uniform(0, 60)) for _ in range(3))}]"
        for peg in range(count))


def main() -> None:
    tables = ["gas", "pile", "drum", "inlets", "growth", "counts", "fluids", "outliers",
              "meshes", "drawing", "reading", "page"]
    parser = argparse.ArgumentParser(prog="bench/run", description=__doc__)
    parser.add_argument("build", type=Path, help=argparse.SUPPRESS)
    parser.add_argument("engines", type=Path, help=argparse.SUPPRESS)
    parser.add_argument("--only", choices=tables, nargs="+", default=tables, help="these tables")
    parser.add_argument("--rounds", type=int, choices=range(1, 100), default=3, metavar="N",
                        help="runs of each contestant (default 3)")
    parser.add_argument("--plot", type=Path, metavar="FILE.svg", help="of cost against count")
    arguments = parser.parse_args()
    print("Each figure is the median of the rounds, with their range.\n", flush=True)
    build = arguments.build.resolve()
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Carom(build / "carom", Path(folder)), build, arguments.engines.resolve(),
                      arguments.rounds, arguments.plot)
        for table in arguments.only:
            getattr(bench, table)()


if __name__ == "__main__":
    main()
