"""Alternates carom and ASE reading one large frame, and prints the ratios as a Markdown table."""

import json
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from report import spread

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


def output_and_megabytes(command: list[str]) -> tuple[bytes, float]:
    """Through GNU time, as a child of this process would start from this one's peak."""
    with tempfile.NamedTemporaryFile("r") as peak:
        output = subprocess.check_output(["/usr/bin/time", "-f", "%M", "-o", peak.name, *command])
        return output, int(peak.read()) / 1024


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


def reading(program: Path, folder: Path, rounds: int) -> None:
    """Prints the table. Its files, of up to 200 MB, are made in `folder` and removed."""
    print("| reading one frame | carom, seconds | ASE, seconds | times as fast as ASE "
          "| carom, MB | ASE, MB |\n" + "| --- " * 6 + "|", flush=True)
    for extension in FORMATS:
        for count in COUNTS:
            file = folder / f"frame.{extension}"
            subprocess.run([str(program), "convert", "million", str(file),
                            "--set", f"fill.count={count}"], check=True)
            pairs = [(by_carom(program, file, count), by_ase(file, count)) for _ in range(rounds)]
            file.unlink()
            cells = [f"{count:,} spheres, .{extension}",
                     *(spread([pair[side].seconds for pair in pairs]) for side in (0, 1)),
                     spread([theirs.seconds / ours.seconds for ours, theirs in pairs]),
                     *(f"{max(pair[side].megabytes for pair in pairs):.0f}" for side in (0, 1))]
            print("| " + " | ".join(cells) + " |", flush=True)
    print(flush=True)
