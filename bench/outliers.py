"""Starts and additions that must not cost much more than a plain gas or pile."""

import random
from dataclasses import dataclass
from functools import partial

from harness import Bench
from report import print_table, spread
from scenes import Scenes


@dataclass(frozen=True)
class Outlier:
    name: str
    arguments: str
    duration: float
    plain: str
    plain_duration: float


def peg_settings(count: int) -> str:
    places = random.Random(1)
    return " ".join(
        f"--set obstacle.{peg}.shape=sphere --set obstacle.{peg}.radius=0.5 --set obstacle.{peg}."
        f"center=[{','.join(str(places.uniform(0, 60)) for _ in range(3))}]"
        for peg in range(count))


def outlying_gases(scenes: Scenes) -> list[Outlier]:
    gas = scenes.gas()
    plain = gas.arguments
    extra = f"{plain} --set fill.1.count=1 --set fill.1."
    count = scenes.scaled(20_000)
    crowd = f"gas --set fill.count={count} --set box.size=120"
    pegs = f"gas --set fill.count={count} --set box.size=60"
    giant = 10 * scenes.scale ** (1 / 3)
    return [
        Outlier("with a bullet at 1,000 times the thermal speed",
                extra + "speed=1000", 2, plain, 2),
        Outlier(f"with a giant of {2 * giant:.0f} times the radius",
                f"{extra}radius={giant}", 2, plain, 2),
        Outlier("at packing 0.001", f"{plain} --set box.packing=0.001", 20, plain, 2),
        Outlier("a thin atmosphere",
                f"gas --set fill.count={gas.count} --set box.size=[300,1000,300] "
                "--set fill.region=[[0,0,0],[300,30,300]] --set physics.gravity=[0,-0.1,0]", 20,
                plain, 2),
        Outlier(f"{count:,} with one of 100 times their radius, over those without it",
                f"{crowd} --set sphere.position=60 --set sphere.radius=50", 40, crowd, 40),
        Outlier(f"{count:,} among 1,000 pegs, over those among 10",
                f"{pegs} {peg_settings(1000)}", 20, f"{pegs} {peg_settings(10)}", 20),
        Outlier("10 in a box of side 1e6, over a side of 100",
                "gas --set fill.count=10 --set box.size=1e6", 2e10,
                "gas --set fill.count=10 --set box.size=100", 2e6)]


def outliers(bench: Bench) -> None:
    rows = []
    for case in outlying_gases(bench.scenes):
        pairs = bench.alternate(partial(bench.carom.run, case.arguments, case.duration),
                                partial(bench.carom.run, case.plain, case.plain_duration))
        costs = [one.seconds / other.seconds for one, other in pairs]
        one, other = pairs[0]
        impacts = ((one.collisions + one.wall_collisions)
                   / (other.collisions + other.wall_collisions))
        rows.append([case.name, spread([cost / impacts for cost in costs]),
                     spread([cost * case.plain_duration / case.duration for cost in costs])])
    print_table(["cost over the plain gas's", "for an impact", "for a simulated second"], rows)


def inlets(bench: Bench) -> None:
    scenes = bench.scenes
    rows = []
    for fed, plain, warmup, duration in [(scenes.fed_pile(), scenes.pile(), 0, 5),
                                         (scenes.fed_gas(), scenes.gas(), 0.5, 3)]:
        pairs = bench.alternate(*(
            partial(bench.carom.run, f"{scene.arguments} --warmup {warmup}", duration)
            for scene in (fed, plain)))
        rows.append([fed.name, spread([one.seconds / other.seconds for one, other in pairs])])
    print_table(["with an inlet", "time over that without"], rows)
