"""How the cost grows with the number of spheres, and with their packing."""

import statistics
from functools import partial

from contestants import GNU_TIME
from harness import Bench, require
from report import cost_plot, print_table, spread
from scenes import FLUIDS

COUNTS = [100, 300, 1000, 3000, 10_000, 30_000, 100_000, 300_000, 1_000_000]


def gas_growth(bench: Bench) -> None:
    require(GNU_TIME)
    small, large = bench.scenes.gas(), bench.scenes.gas(1_000_000)
    run = partial(bench.carom.run, weigh=True)
    rounds = bench.alternate(
        partial(run, small.arguments, 2), partial(run, large.arguments, 2),
        partial(run, large.arguments, 2, 2), partial(run, large.arguments, 0, 2))
    each = 2**20 / large.count
    print_table([large.name, "figure"], [
        [f"time over that of {small.count:,}",
         spread([one.seconds / tenth.seconds for tenth, one, _, _ in rounds])],
        ["bytes a sphere, on one thread",
         spread([one.megabytes * each for _, one, _, _ in rounds])],
        ["the same on two", spread([two.megabytes * each for _, _, two, _ in rounds])],
        ["`carom run --time 0` over one simulated second, on two threads",
         spread([start.whole_seconds / (two.seconds / 2) for _, _, two, start in rounds])]])


def pile_growth(bench: Bench) -> None:
    small, large = bench.scenes.pile(), bench.scenes.pile(100_000)
    pairs = bench.alternate(*(partial(bench.carom.run, scene.arguments, 5)
                              for scene in (small, large)))
    print_table([large.name, "figure"],
                [[f"time over that of {small.count:,}",
                  spread([many.seconds / few.seconds for few, many in pairs])]])


def counts(bench: Bench) -> None:
    gases = [bench.scenes.gas(count) for count in COUNTS]
    series: dict[str, list[float]] = {"one thread": [], "two threads": []}
    for gas, count in zip(gases, COUNTS):
        run = partial(bench.carom.run, f"{gas.arguments} --warmup 0.5", max(1, 2e5 / count))
        rounds = bench.alternate(partial(run, 1), partial(run, 2))
        for costs, runs in zip(series.values(), zip(*rounds)):
            costs.append(statistics.median(1e6 * one.seconds / one.collisions for one in runs))
    print_table(["microseconds a collision", *(f"{gas.count:,}" for gas in gases)],
                [[name, *(f"{cost:.2f}" for cost in costs)] for name, costs in series.items()])
    if bench.plot:
        bench.plot.write_text(cost_plot([gas.count for gas in gases], series))


def fluids(bench: Bench) -> None:
    rows = []
    for fluid in map(bench.scenes.fluid, FLUIDS):
        run = partial(bench.carom.run, fluid.arguments, 2)
        pairs = bench.alternate(partial(run, 1), partial(run, 2))
        rows.append([fluid.name, spread([one.collisions / one.seconds / 1e6 for one, _ in pairs]),
                     spread([one.seconds / two.seconds for one, two in pairs])])
    print_table(["periodic", "millions of collisions a second", "speed of two threads over one"],
                rows)
