"""What Python adds to the cost of the C++ library, on one thread, as a Markdown table."""

import argparse
import subprocess
import time
from pathlib import Path

import numpy as np
from report import print_table, spread

import carom

CALLS = 1000


def row(name: str, pairs: list[tuple[float, float]]) -> list[str]:
    return [name, *(spread([1000 * pair[side] for pair in pairs]) for side in (0, 1)),
            spread([ours / theirs for ours, theirs in pairs])]


def snapshots(program: Path, count: int, rounds: int) -> list[str]:
    simulation = carom.Simulation(carom.load("million", {"fill.count": count}), threads=1)
    simulation.advance(0.1)
    pairs = []
    with subprocess.Popen([program, str(count)], stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                          text=True, bufsize=1) as library:
        assert library.stdin and library.stdout
        for _ in range(rounds):
            print(file=library.stdin)
            spheres, seconds = library.stdout.readline().split()
            start = time.perf_counter()
            state = simulation.snapshot()
            arrays = [state.position, state.velocity, state.spin, state.radius, state.mass,
                      state.id, state.type]
            pairs.append((time.perf_counter() - start, float(seconds)))
            assert all(isinstance(a, np.ndarray) and len(a) == int(spheres) for a in arrays)
            del state, arrays
    return row(f"a snapshot of {count:,} spheres in NumPy; the C++ call", pairs)


def short_calls(name: str, scene: carom.Scene, duration: float, rounds: int) -> list[str]:
    start = carom.Simulation(scene, threads=1)
    spheres = len(start.snapshot())

    def seconds(calls: int) -> float:
        simulation = start.copy()
        began = time.perf_counter()
        for _ in range(calls):
            simulation.advance(duration / calls)
        return time.perf_counter() - began

    pairs = [(seconds(CALLS), seconds(1)) for _ in range(rounds)]
    return row(f"{CALLS:,} calls of `advance`, {name} of {spheres:,} for a time of {duration:g}; "
               "one call", pairs)


def main() -> None:
    parser = argparse.ArgumentParser(prog="bench/python", description=__doc__)
    parser.add_argument("program", type=Path, help=argparse.SUPPRESS)
    parser.add_argument("--rounds", type=int, default=5, metavar="N", help="default 5")
    parser.add_argument("--scale", type=float, default=1, help="multiplies the counts of spheres")
    arguments = parser.parse_args()
    rounds, scale = arguments.rounds, arguments.scale
    gas = carom.load("million", {"fill.count": round(10_000 * scale)})
    pile = carom.load("pile", {"fill.count": min(1000, round(1000 * scale))})
    print_table(["Python; its baseline", "Python, ms", "baseline, ms", "times as long"],
                [snapshots(arguments.program, round(1_000_000 * scale), rounds),
                 short_calls("a gas", gas, 20, rounds), short_calls("a pile", pile, 4, rounds)])


if __name__ == "__main__":
    main()
