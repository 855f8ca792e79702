"""Alternates carom and ASE reading one large frame, and prints the ratios as a Markdown table."""

import itertools
import json
import subprocess
import time
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from contestants import GNU_TIME, output_and_megabytes
from harness import Bench, require
from report import print_table, spread

# Debian's ASE belongs to Debian's Python.
PYTHON = "/usr/bin/python3"
FORMATS = {"xyz": "extxyz", "dump": "lammps-dump-text"}
COUNTS = (100_000, 1_000_000)

ASE = """
import sys, time, ase.io
start = time.perf_counter()
atoms = ase.io.read(sys.argv[1], format=sys.argv[2])
print(len(atoms), time.perf_counter() - start)
"""


@dataclass(frozen=True)
class Reading:
    seconds: float
    megabytes: float


def by_carom(program: Path, file: Path, count: int) -> Reading:
    """The whole process, which parses and checks every number."""
    start = time.perf_counter()
    output, megabytes = output_and_megabytes([str(program), "info", str(file), "--json"])
    seconds = time.perf_counter() - start
    assert json.loads(output)["spheres"] == [count]
    return Reading(seconds, megabytes)


def by_ase(file: Path, count: int) -> Reading:
    """The call alone, without the start of Python."""
    command = [PYTHON, "-c", ASE, str(file), FORMATS[file.suffix[1:]]]
    output, megabytes = output_and_megabytes(command)
    held, seconds = output.split()
    assert int(held) == count
    return Reading(float(seconds), megabytes)


def reading(bench: Bench) -> None:
    """Its files, of up to 200 MB, are removed as it goes."""
    require(GNU_TIME)
    program = bench.carom.program
    rows = []
    for extension, count in itertools.product(FORMATS, map(bench.scenes.scaled, COUNTS)):
        file = bench.carom.folder / f"frame.{extension}"
        subprocess.run([str(program), "convert", "million", str(file),
                        "--set", f"fill.count={count}"], check=True)
        pairs = bench.alternate(partial(by_carom, program, file, count),
                                partial(by_ase, file, count))
        file.unlink()
        rows.append([f"{count:,} spheres, .{extension}",
                     *(spread([pair[side].seconds for pair in pairs]) for side in (0, 1)),
                     spread([theirs.seconds / ours.seconds for ours, theirs in pairs]),
                     *(f"{max(pair[side].megabytes for pair in pairs):.0f}" for side in (0, 1))])
    print_table(["reading one frame", "carom, seconds", "ASE, seconds", "times as fast as ASE",
                 "carom, MB", "ASE, MB"], rows)
