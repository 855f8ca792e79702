"""Runs carom and its peers, and times only their stepping."""

import json
import math
import os
import re
import subprocess
import tempfile
import time
from dataclasses import dataclass, field
from pathlib import Path

from accuracy import Frame

GNU_TIME = "/usr/bin/time"


@dataclass(frozen=True)
class Start:
    """Spheres of diameter 1 and mass 1 in a box from 0, as carom has written them."""

    kind: str
    file: Path
    sides: list[str]
    spheres: Frame


@dataclass(frozen=True)
class Result:
    """One timed run, and its spheres four times in a unit of time."""

    seconds: float
    frames: list[Frame] = field(default_factory=list)


@dataclass(frozen=True)
class Summary:
    seconds: float
    collisions: int
    wall_collisions: int
    megabytes: float
    whole_seconds: float


def output_of(command: list[str]) -> bytes:
    """Its notes are shown only if it fails."""
    done = subprocess.run(command, capture_output=True, check=False)
    if done.returncode != 0:
        raise RuntimeError(f"{' '.join(command)[:500]} failed: {done.stderr.decode()}")
    return done.stdout


def output_and_megabytes(command: list[str]) -> tuple[bytes, float]:
    """Through GNU time, as a child of this process would start from this one's peak."""
    with tempfile.NamedTemporaryFile("r") as peak:
        output = output_of([GNU_TIME, "-f", "%M", "-o", peak.name, *command])
        return output, int(peak.read()) / 1024


def frames_of(lines: list[str], count: int) -> list[Frame]:
    rows = [tuple(map(float, line.split())) for line in lines]
    return [rows[first:first + count] for first in range(0, len(rows), count)]


def xyz_frames(file: Path) -> list[Frame]:
    lines = file.read_text().splitlines()
    rows = [" ".join(line.split()[1:7]) for line in lines if line.startswith(("X ", "Y "))]
    return frames_of(rows, int(lines[0]))


PHYSICS = {"gas": "", "pile": "--set physics.gravity=[0,-9.81,0] --set physics.restitution=0.3"
                              " --set physics.friction=0.5"}


@dataclass(frozen=True)
class Carom:
    program: Path
    folder: Path

    def run(self, arguments: str, duration: float, threads: int | None = 1,
            weigh: bool = False) -> Summary:
        """`threads=None` leaves them to carom. The megabytes are 0 unless it is to `weigh`."""
        command = ["env", "-C", str(self.folder), str(self.program), "run", *arguments.split(),
                   "--time", str(duration), "--json"]
        if threads:
            command += ["--threads", str(threads)]
        began = time.perf_counter()
        output, megabytes = (output_and_megabytes(command) if weigh
                             else (output_of(command), 0))
        summary = json.loads(output)
        return Summary(summary["seconds"], summary["collisions"], summary["wall_collisions"],
                       megabytes, time.perf_counter() - began)

    def start(self, kind: str, arguments: str) -> Start:
        file = self.folder / f"{kind}.xyz"
        self.run(f"{arguments} --out {file.name}", 0)
        sides = file.read_text().split('"')[1].split()[::4]
        return Start(kind, file, sides, xyz_frames(file)[0])

    def race(self, threads: int, start: Start, duration: float) -> Result:
        arguments = f"{start.file.name} {PHYSICS[start.kind]} --every 0.25 --out frames.xyz"
        seconds = self.run(arguments, duration, threads).seconds
        return Result(seconds, xyz_frames(self.folder / "frames.xyz")[1:])


def run_lammps(script: Path, folder: Path, **variables: float) -> float:
    """Returns the seconds of its stepping, without its output."""
    settings = [word for name, value in variables.items() for word in ("-var", name, str(value))]
    log = subprocess.check_output(
        ["lmp", "-in", str(script), *settings, "-log", "none"], cwd=folder,
        stdin=subprocess.DEVNULL, text=True, env={**os.environ, "OMP_NUM_THREADS": "1"})
    whole, output = (float(re.findall(pattern, log, re.MULTILINE)[-1])
                     for pattern in (r"^Loop time of (\S+)", r"^Output +\| (\S+)"))
    return whole - output


def lammps(start: Start, duration: float) -> Result:
    folder = start.file.parent
    numbered = list(enumerate(start.spheres, start=1))
    (folder / "start.data").write_text("\n".join([
        "From carom", "", f"{len(numbered)} atoms", "1 atom types",
        *(f"0 {side} {axis}lo {axis}hi" for axis, side in zip("xyz", start.sides)),
        "", "Atoms # sphere", "",
        *(f"{number} 1 1 {6 / math.pi} {row[0]} {row[1]} {row[2]}" for number, row in numbered),
        "", "Velocities", "",
        *(f"{number} {row[3]} {row[4]} {row[5]} 0 0 0" for number, row in numbered), ""]))
    script = Path(__file__).resolve().with_name(f"{start.kind}.lammps")
    seconds = run_lammps(script, folder, duration=duration)
    lines = [line for line in (folder / "frames.dump").read_text().splitlines()
             if len(line.split()) == 6 and not line.startswith("ITEM")]
    return Result(seconds, frames_of(lines, len(numbered))[1:])


def game_engine(program: Path, start: Start, duration: float) -> Result:
    file = start.file.with_suffix(".txt")
    file.write_text("\n".join(" ".join(map(str, row)) for row in [start.sides, *start.spheres]))
    output = subprocess.check_output([program, start.kind, str(duration), file], text=True)
    *lines, seconds = output.splitlines()
    return Result(float(seconds), frames_of(lines, len(start.spheres)))
