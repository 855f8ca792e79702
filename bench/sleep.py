"""What a pile at rest costs while one sphere on it is not."""

import math
from functools import partial

from contestants import xyz_frames
from harness import Bench
from report import print_table, spread

DURATION = 2


def sleep(bench: Bench) -> None:
    rows = []
    # A pile from a file starts awake. The ball must still be on its way after the warm-up.
    for scene, warmup in (bench.scenes.rattling(), 4), (bench.scenes.rolling(), 1):
        arguments = f"{scene.arguments} --warmup {warmup}"
        pairs = bench.alternate(
            partial(bench.carom.run, f"{arguments} --out end.xyz", DURATION),
            partial(bench.carom.run, f"{arguments} --set physics.sleep=false", DURATION))
        end = xyz_frames(bench.carom.folder / "end.xyz")[-1]
        rows.append([scene.name, spread([asleep.seconds for asleep, _ in pairs]),
                     spread([asleep.seconds / awake.seconds for asleep, awake in pairs]),
                     f"{max(math.hypot(*row[3:]) for row in end):.2g}"])
    print_table([f"for a time of {DURATION}", "seconds", "over those with sleep off",
                 "top speed at the end"], rows)
