"""What a pile at rest costs while one sphere on it is not."""

import math
from functools import partial

from contestants import xyz_frames
from harness import Bench
from report import print_table, spread

# A pile from a file starts awake, and needs this long to fall asleep.
WARMUP = 1
DURATION = 2


def sleep(bench: Bench) -> None:
    scene = bench.scenes.rolling()
    arguments = f"{scene.arguments} --warmup {WARMUP}"
    pairs = bench.alternate(
        partial(bench.carom.run, f"{arguments} --out end.xyz", DURATION),
        partial(bench.carom.run, f"{arguments} --set physics.sleep=false", DURATION))
    end = xyz_frames(bench.carom.folder / "end.xyz")[-1]
    print_table([f"for a time of {DURATION}", "seconds", "over those with sleep off",
                 "top speed at the end"],
                [[scene.name, spread([asleep.seconds for asleep, _ in pairs]),
                  spread([asleep.seconds / awake.seconds for asleep, awake in pairs]),
                  f"{max(math.hypot(*row[3:]) for row in end):.2g}"]])
