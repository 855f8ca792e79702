"""A turning drum of 10,000 grains, in carom and as the job that `carom export` writes of it."""

import math
import os
import re
import statistics
import subprocess
from pathlib import Path

from accuracy import Frame
from contestants import Carom, frames_of, xyz_frames
from report import print_table, spread

DURATION = 0.25


def scene_text(count: int) -> str:
    """The drum is a third full, 12 diameters long between periodic sides, and turns slowly."""
    radius = math.sqrt(3 * count / (6 * 0.58 * 12))
    half = radius / math.sqrt(2)
    return f"""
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
spin = [0, 0, {math.sqrt(0.05 * 9.81 / radius)}]
"""


def slope(spheres: Frame) -> float:
    """In degrees: how far the drum has carried the centre of mass from straight below its axis."""
    return math.degrees(math.atan2(statistics.fmean(row[0] for row in spheres),
                                   -statistics.fmean(row[1] for row in spheres)))


def run_job(folder: Path, count: int) -> tuple[float, Frame]:
    """Returns the seconds of its stepping, without its output, and its last frame."""
    log = subprocess.check_output(
        ["lmp", "-in", "in.lammps", "-log", "none"], cwd=folder, stdin=subprocess.DEVNULL,
        text=True, env={**os.environ, "OMP_NUM_THREADS": "1"})
    whole, output = (float(re.findall(pattern, log, re.MULTILINE)[-1])
                     for pattern in (r"^Loop time of (\S+)", r"^Output +\| (\S+)"))
    lines = (folder / "trajectory.dump").read_text().splitlines()[-count:]
    return whole - output, frames_of([" ".join(line.split()[2:8]) for line in lines], count)[0]


def drum(carom: Carom, rounds: int, count: int = 10_000) -> None:
    (carom.folder / "drum.toml").write_text(scene_text(count))
    carom.run("drum.toml --out turning.toml", 10, threads=2)
    subprocess.run([carom.program, "export", "turning.toml", "job", "--time", str(DURATION)],
                   cwd=carom.folder, check=True, capture_output=True)
    times: dict[str, list[float]] = {"carom": [], "carom, two threads": [], "LAMMPS": []}
    ends: dict[str, Frame] = {}
    for _ in range(rounds):
        for threads, name in enumerate(["carom", "carom, two threads"], start=1):
            times[name].append(carom.run("turning.toml --out end.xyz", DURATION, threads).seconds)
            ends[name] = xyz_frames(carom.folder / "end.xyz")[-1]
        seconds, ends["LAMMPS"] = run_job(carom.folder / "job", count)
        times["LAMMPS"].append(seconds)
    print_table([f"drum of {count:,}, for a time of {DURATION}", "seconds", "over carom's",
                 "slope at the end, degrees"],
                [[name, spread(own), spread([one / ours for one, ours in zip(own, times["carom"])]),
                  f"{slope(ends[name]):.1f}"] for name, own in times.items()])
