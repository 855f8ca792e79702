"""What more threads gain, and that they never lose."""

import os
import subprocess
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from contestants import PHYSICS
from harness import Bench, require
from outliers import outlying_gases
from report import print_table, spread
from scenes import FLUIDS, FRAMES, MESHES, SENSOR, Scene, Scenes

# Short runs are noisy, so the table of the default threads has this many times the rounds.
MORE_ROUNDS = 3


def watched(gas: Scene) -> list[Scene]:
    return [gas, gas.but("with a frame every 0.25", FRAMES), gas.but("with a sensor", SENSOR)]


def two_threads(count: int, bench: Bench) -> None:
    duration = 8 if count < 1_000_000 else 2
    rows = []
    for gas in watched(bench.scenes.gas(count)):
        run = partial(bench.carom.run, f"{gas.arguments} --warmup 0.5", duration)
        pairs = bench.alternate(partial(run, 1), partial(run, 2))
        rows.append([gas.name, spread([one.seconds for one, _ in pairs]),
                     spread([one.seconds / two.seconds for one, two in pairs])])
    print_table([f"for a time of {duration}", "seconds on one thread",
                 "speed of two threads over one"], rows)


def short_runs(scenes: Scenes) -> Iterator[tuple[str, str, float]]:
    """Each scene's name and arguments, and a duration that takes a few tenths of a second."""
    runs = [(scenes.gas(count), 50_000 / count) for count in (100, 1000, 3000, 10_000, 30_000)]
    runs += [(gas, 2) for gas in [*watched(scenes.gas()), scenes.fed_gas()]]
    runs += [(scenes.gas(1_000_000), 0.2)]
    runs += [(scenes.fluid(packing), duration) for packing, duration in zip(FLUIDS, (0.8, 0.2))]
    runs += [(scenes.pile(100), 5), (scenes.pile(900), 2.5), (scenes.fed_pile(), 0.8)]
    runs += [(scenes.collapsing_pile(count), duration)
             for count, duration in ((2500, 0.6), (10_000, 0.2), (100_000, 0.05))]
    runs += [(scenes.rolling(), 0.8), (scenes.drum(), 0.1)]
    runs += [(scenes.tube(mesh).but("falling", PHYSICS["pile"]), 0.6) for mesh in (None, *MESHES)]
    for scene, duration in runs:
        yield scene.name, scene.arguments, duration
    for case in outlying_gases(scenes):
        yield f"outlier: {case.name.partition(', over')[0]}", case.arguments, case.duration / 5


def default_threads(bench: Bench) -> None:
    bench = replace(bench, rounds=MORE_ROUNDS * bench.rounds)
    rows = []
    for name, arguments, duration in short_runs(bench.scenes):
        run = partial(bench.carom.run, arguments, duration)
        pairs = bench.alternate(partial(run, 1), partial(run, None))
        rows.append([name, spread([one.seconds for one, _ in pairs]),
                     spread([default.seconds / one.seconds for one, default in pairs])])
    print_table([f"in {bench.rounds} rounds", "seconds on one thread",
                 "time of the default threads over that"], rows)


def cores(bench: Bench) -> None:
    most = len(os.sched_getaffinity(0))
    counts = sorted({most, *(2**power for power in range(most.bit_length()))})
    scenes = bench.scenes
    rows = []
    for scene, duration in [(scenes.gas(1_000_000), 2), (scenes.gas(), 4),
                            (scenes.collapsing_pile(100_000), 0.5),
                            (scenes.collapsing_pile(10_000), 1)]:
        rounds = bench.alternate(*(partial(bench.carom.run, scene.arguments, duration, threads)
                                   for threads in counts))
        rows.append([scene.name, spread([runs[0].seconds for runs in rounds]),
                     *(spread([runs[0].seconds / runs[column].seconds for runs in rounds])
                       for column in range(1, len(counts)))])
    print_table(["speed over one thread's", "seconds on one",
                 *(f"{threads} threads" for threads in counts[1:])], rows)


def serial_share(bench: Bench) -> None:
    gas = bench.scenes.gas(1_000_000)
    lines = subprocess.check_output(
        [require(bench.build / "bench/busy_bench"), str(gas.count), str(bench.rounds)], text=True)
    rounds = [tuple(map(float, line.split())) for line in lines.splitlines()]
    # One of the two threads is idle for as long as the other works alone.
    print_table([f"{gas.name}, on two threads", "% that runs on one thread"], [
        ["of the work", spread([100 * (2 * wall - busy) / busy for wall, busy in rounds])],
        ["of the wall time", spread([100 * (2 * wall - busy) / wall for wall, busy in rounds])]])
