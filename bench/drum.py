"""A turning drum of grains, in carom and in LAMMPS."""

import math
import statistics
import subprocess
from dataclasses import replace
from functools import partial
from pathlib import Path

from accuracy import Frame, deepest_overlap
from contestants import Result, frames_of, run_lammps, xyz_frames
from harness import Bench, require
from report import print_table, spread
from scenes import drum_radius, drum_spin


def slope(spheres: Frame) -> float:
    """In degrees: how far the drum has carried the centre of mass from straight below its axis."""
    return math.degrees(math.atan2(statistics.fmean(row[0] for row in spheres),
                                   -statistics.fmean(row[1] for row in spheres)))


def race_drums(bench: Bench, duration: float, jobs: dict[str, Path]) -> None:
    require("lmp")
    scene = bench.scenes.drum()
    folder = bench.carom.folder / f"job{duration}"
    subprocess.run([bench.carom.program, "export", scene.arguments, folder, "--time",
                    str(duration)], cwd=bench.carom.folder, check=True, capture_output=True)

    def in_carom(threads: int) -> Result:
        seconds = bench.carom.run(f"{scene.arguments} --out end.xyz", duration, threads).seconds
        return Result(seconds, xyz_frames(bench.carom.folder / "end.xyz"))

    def in_lammps(script: Path) -> Result:
        seconds = run_lammps(script, folder, duration=duration, spin=drum_spin(scene.count),
                             radius=0.99 * drum_radius(scene.count))
        lines = (folder / "trajectory.dump").read_text().splitlines()[-scene.count:]
        return Result(seconds,
                      frames_of([" ".join(line.split()[2:8]) for line in lines], scene.count))

    rounds = bench.alternate(partial(in_carom, 1), partial(in_carom, 2),
                             *(partial(in_lammps, script) for script in jobs.values()))
    rows = []
    for column, name in enumerate(["carom", "carom, two threads", *jobs]):
        end = rounds[0][column].frames[-1]
        rows.append([name, spread([runs[column].seconds for runs in rounds]),
                     spread([runs[column].seconds / runs[0].seconds for runs in rounds]),
                     f"{deepest_overlap(end):.2g}", f"{slope(end):.1f}"])
    print_table([f"{scene.name}, for a time of {duration}", "seconds", "over carom's",
                 "overlap at the end", "slope at the end, degrees"], rows)


def drum(bench: Bench) -> None:
    race_drums(bench, 1, {"LAMMPS": Path(__file__).resolve().with_name("drum.lammps")})


def exported_drum(bench: Bench) -> None:
    """The exported job takes far shorter steps than it needs, so one short round shows its cost."""
    race_drums(replace(bench, rounds=1), 0.25, {"LAMMPS, as exported": Path("in.lammps")})
