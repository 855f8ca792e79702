"""The gas and the pile, in carom and in other simulators."""

from collections.abc import Callable
from functools import partial

from accuracy import Frame, deepest_overlap, kinetic_energy, mean_speed
from contestants import Result, Start, game_engine, lammps
from harness import Bench, require
from report import print_table, spread


def race(bench: Bench, start: Start, duration: float, header: list[str],
         judge: Callable[[list[Frame]], list[float]]) -> None:
    require("lmp")
    runners: dict[str, Callable[[Start, float], Result]] = {
        "carom": partial(bench.carom.race, 1), "carom, two threads": partial(bench.carom.race, 2),
        "LAMMPS": lammps}
    first = {name: run(start, duration) for name, run in runners.items()}
    if first["carom"].frames != first["carom, two threads"].frames:
        raise RuntimeError("two threads gave other bits than one")
    # The game engines are so far behind that one round shows it.
    first |= {name: game_engine(bench.engines / name.lower(), start, duration)
              for name in ("Jolt", "Bullet")
              if bench.engines and (bench.engines / name.lower()).exists()}
    rounds = [{name: result.seconds for name, result in first.items()}]
    rounds += [{name: run(start, duration).seconds for name, run in runners.items()}
               for _ in range(bench.rounds - 1)]
    print_table([header[0], "seconds", "over carom's", *header[1:]], [
        [name, spread([times[name] for times in rounds if name in times]),
         spread([times[name] / times["carom"] for times in rounds if name in times]),
         *(f"{figure:.2g}" for figure in judge(result.frames))]
        for name, result in first.items()])


def gas(bench: Bench) -> None:
    scene = bench.scenes.gas()
    start = bench.carom.start("gas", scene.arguments)
    energy = kinetic_energy(start.spheres)
    race(bench, start, 2, [f"{scene.name}, for a time of 2", "deepest overlap", "energy change"],
         lambda frames: [deepest_overlap(frames[-1]), kinetic_energy(frames[-1]) / energy - 1])


def pile(bench: Bench) -> None:
    scene = bench.scenes.pile()
    race(bench, bench.carom.start("pile", scene.arguments), 5,
         [f"{scene.name}, its first 5 seconds", "deepest overlap", "overlap at the end",
          "mean speed at the end"],
         lambda frames: [max(map(deepest_overlap, frames)), deepest_overlap(frames[-1]),
                         mean_speed(frames[-1])])
