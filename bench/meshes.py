"""Alternates a hollow cylinder with meshes of the same shape, and prints what the meshes cost."""

from functools import partial

from contestants import PHYSICS
from harness import Bench
from report import print_table, spread
from scenes import MESHES

# The pile has landed by then, and the gas has spread to the wall.
CASES = {"a pile that falls": (PHYSICS["pile"], 2),
         "the drum turns": (f"{PHYSICS['pile']} --set obstacle.spin=[0,0,0.3]", 2),
         "an elastic gas, in the exact solver": ("", 4)}


def meshes(bench: Bench) -> None:
    tubes = [bench.scenes.tube(mesh) for mesh in (None, *MESHES)]
    rows = []
    for name, (settings, duration) in CASES.items():
        rounds = bench.alternate(*(
            partial(bench.carom.run, f"{tube.arguments} {settings}", duration) for tube in tubes))
        rows.append([f"{name}, for a time of {duration}",
                     spread([runs[0].seconds for runs in rounds]),
                     *(spread([runs[column].seconds / runs[0].seconds for runs in rounds])
                       for column in range(1, len(tubes)))])
    print_table([f"{tubes[0].count:,} spheres in a drum", "a cylinder, seconds",
                 *(f"100,000 {kind}, over that" for kind in MESHES)], rows)
