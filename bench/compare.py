"""Alternates carom with what it is compared to, and prints the ratios as Markdown tables."""

import argparse
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import growth
import outliers
import pictures
import races
import threads
from contestants import Carom
from drum import drum, exported_drum
from harness import Bench, Missing
from meshes import meshes
from page import page
from reading import reading
from scenes import Scenes
from sleep import sleep

TABLES: dict[str, Callable[[Bench], None]] = {
    "gas": races.gas,
    "pile": races.pile,
    "drum": drum,
    "exported-drum": exported_drum,
    "gas-growth": growth.gas_growth,
    "pile-growth": growth.pile_growth,
    "counts": growth.counts,
    "fluids": growth.fluids,
    "gas-threads": partial(threads.two_threads, 100_000),
    "million-threads": partial(threads.two_threads, 1_000_000),
    "default-threads": threads.default_threads,
    "serial": threads.serial_share,
    "cores": threads.cores,
    "sleep": sleep,
    "inlets": outliers.inlets,
    "outliers": outliers.outliers,
    "meshes": meshes,
    "drawing": pictures.drawing,
    "window": pictures.window,
    "reading": reading,
    "page": page,
}


def absolute(text: str) -> Path:
    return Path(text).resolve()


def main() -> None:
    parser = argparse.ArgumentParser(prog="bench/run", description=__doc__)
    # bench/run gives these two folders. Most tables need only the first, with a `carom` in it.
    parser.add_argument("build", type=absolute, help=argparse.SUPPRESS)
    parser.add_argument("engines", type=absolute, nargs="?", help=argparse.SUPPRESS)
    parser.add_argument("--only", choices=TABLES, nargs="+", default=TABLES, metavar="TABLE",
                        help=f"these tables, out of {', '.join(TABLES)}")
    parser.add_argument("--rounds", type=int, choices=range(1, 100), default=3, metavar="N",
                        help="runs of each contestant (default 3); default-threads takes "
                        f"{threads.MORE_ROUNDS} times as many")
    parser.add_argument("--baseline", type=absolute, metavar="PROGRAM",
                        help="another carom, whose window alternates with this one's")
    parser.add_argument("--scale", type=float, default=1,
                        help="multiplies the counts of spheres, for a quick trial")
    parser.add_argument("--plot", type=absolute, metavar="FILE.svg", help="of cost against count")
    arguments = parser.parse_args()
    if not arguments.scale > 0:
        parser.error("--scale must be more than 0")
    for program in arguments.build / "carom", arguments.baseline:
        if program and not program.is_file():
            parser.error(f"there is no program {program}")
    print("Each figure is the median of the rounds, with their range.\n", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        carom = Carom(arguments.build / "carom", Path(folder))
        bench = Bench(carom, Scenes(carom, arguments.scale), arguments.build, arguments.rounds,
                      arguments.engines, arguments.baseline, arguments.plot)
        for table in dict.fromkeys(arguments.only):
            try:
                TABLES[table](bench)
            except Missing as program:
                print(f"The table `{table}` is left out, as it needs `{program}`.\n", flush=True)


if __name__ == "__main__":
    main()
