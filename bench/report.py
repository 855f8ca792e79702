"""Figures as Markdown tables and as a plot."""

import math
import statistics


def spread(values: list[float]) -> str:
    if len(values) == 1:
        return f"{values[0]:.3g}"
    return f"{statistics.median(values):.3g} ({min(values):.3g} to {max(values):.3g})"


def print_table(header: list[str], rows: list[list[str]]) -> None:
    for row in [header, ["---"] * len(header), *rows]:
        print("| " + " | ".join(row) + " |")
    print(flush=True)


def cost_plot(counts: list[int], series: dict[str, list[float]]) -> str:
    """An SVG of microseconds for each collision, over a logarithmic axis of counts."""
    top = math.ceil(2 * max(max(costs) for costs in series.values())) / 2

    def x(count: float) -> int:
        return round(70 + 470 * math.log(count / counts[0]) / math.log(counts[-1] / counts[0]))

    def y(cost: float) -> int:
        return round(250 - 210 * cost / top)

    def text(left: int, base: int, words: str, style: str = 'text-anchor="middle"') -> str:
        return f'<text x="{left}" y="{base}" {style}>{words}</text>'

    parts = ['<rect width="640" height="310" fill="white"/>', text(305, 296, "spheres"),
             text(30, 22, "microseconds for each collision", "")]
    for cost in (half / 2 for half in range(round(2 * top) + 1)):
        parts += [f'<path d="M70 {y(cost)}H540" stroke="#ddd"/>',
                  text(45, y(cost) + 4, f"{cost:g}")]
    parts += [text(x(count), 272, f"{count:,}") for count in counts if str(count)[0] == "1"]
    for (name, costs), color in zip(series.items(), ["#1f6fc5", "#d95f02"]):
        points = " ".join(f"{x(count)},{y(cost)}" for count, cost in zip(counts, costs))
        parts += [f'<polyline points="{points}" fill="none" stroke="{color}" stroke-width="2"/>',
                  text(548, y(costs[-1]) + 4, name, f'fill="{color}"')]
    return "\n".join(['<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 640 310" '
                      'font-family="sans-serif" font-size="13">', *parts, "</svg>", ""])
