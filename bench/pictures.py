"""Drawing without a GPU: single pictures, and the window as it plays."""

import contextlib
import json
import os
import re
import signal
import subprocess
import time
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from harness import Bench, require
from report import print_table, spread

WINDOW = "1280x800"
OPEN_SECONDS = 10
# The frames of this share of that time are left out, as shaders are compiled in it.
STARTING = 0.2
# Mesa then writes the milliseconds of each frame to a file, whichever program draws.
MESA = {"LIBGL_ALWAYS_SOFTWARE": "1", "GALLIUM_HUD": "frametime", "GALLIUM_HUD_PERIOD": "0",
        "GALLIUM_HUD_VISIBLE": "false", "GALLIUM_HUD_DUMP_DIR": "."}


def drawing(bench: Bench) -> None:
    program = require(bench.build / "bench/drawing/drawing_bench")
    rows = []
    for count, camera, baseline in [(100_000, "whole", "mesh"), *(
            (1_000_000, camera, "quads") for camera in ("whole", "inside", "cut"))]:
        spheres = bench.scenes.scaled(count)
        result = json.loads(subprocess.check_output(
            [program, "--spheres", str(spheres), "--camera", camera, "--rounds", str(bench.rounds),
             "carom", baseline]))
        ours, theirs = (result[name]["seconds"] for name in ("carom", baseline))
        same = "" if baseline == "mesh" else "yes" if result["same_pixels"] else "no"
        rows.append([f"{spheres:,} spheres, {camera}", f"{1000 * ours:.0f}",
                     f"{baseline}: {1000 * theirs:.0f}", f"{theirs / ours:.3g}", same])
    print_table(["a frame", "carom, ms", "baseline, ms", "times as fast", "same pixels"], rows)


@dataclass(frozen=True)
class Playback:
    frames_a_second: float
    pace: float


@contextlib.contextmanager
def virtual_display() -> Iterator[str]:
    with subprocess.Popen([require("Xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-screen", "0",
                           f"{WINDOW}x24"], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL,
                          text=True) as server:
        assert server.stdout
        try:
            yield f":{int(server.stdout.readline())}"
        finally:
            server.terminate()


def play(program: Path, arguments: str, folder: Path, display: str) -> Playback:
    end = folder / "played.xyz"
    end.unlink(missing_ok=True)
    # The user's own preferences would change the picture.
    environment = {**os.environ, **MESA, "DISPLAY": display, "XDG_CONFIG_HOME": str(folder)}
    environment.pop("WAYLAND_DISPLAY", None)
    with subprocess.Popen([str(program), "view", *arguments.split(), "--size", WINDOW, "--out",
                           end.name], cwd=folder, env=environment, stderr=subprocess.PIPE,
                          text=True) as viewer:
        time.sleep(OPEN_SECONDS)
        viewer.send_signal(signal.SIGINT)
        complaints = viewer.communicate()[1]
    if not end.exists():
        raise RuntimeError(f"{program} did not play: {complaints}")
    log = next(folder.glob("frametime*"))
    frames = [float(line) / 1000 for line in log.read_text().split()]
    log.unlink()
    steady = frames[round(STARTING * len(frames)):]
    reached = float(re.findall(r"Time=(\S+)", end.read_text())[0])
    return Playback(len(steady) / sum(steady), reached / sum(frames))


def window(bench: Bench) -> None:
    gas = bench.scenes.gas()
    programs = {"carom": bench.carom.program}
    if bench.baseline:
        programs["the baseline"] = bench.baseline
    with virtual_display() as display:
        rounds = bench.alternate(*(
            partial(play, program, gas.arguments, bench.carom.folder, display)
            for program in programs.values()))
    print_table([f"the window with a {gas.name}", "frames a second", "carom's over that",
                 "simulated time over real time"],
                [[name, spread([runs[column].frames_a_second for runs in rounds]),
                  spread([runs[0].frames_a_second / runs[column].frames_a_second
                          for runs in rounds]),
                  spread([runs[column].pace for runs in rounds])]
                 for column, name in enumerate(programs)])
