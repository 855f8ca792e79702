"""Times the page in Chromium beside the desktop's program."""

import json
import subprocess
from pathlib import Path

from harness import Bench
from report import print_table, spread

PILE = "[physics]\ngravity = [0, -9.81, 0]\nrestitution = 0.3\nfriction = 0.5\n"
SCENES = {
    "gas of 1,000": ("[box]\npacking = 0.2\n[[fill]]\ncount = 1000\n", 200),
    "gas of 100,000": ("[box]\npacking = 0.2\n[[fill]]\ncount = 100000\n", 2),
    "pile of 3,000": (f"[box]\nsize = [15, 40, 15]\n{PILE}[[fill]]\ncount = 3000\n", 5),
}


def page(bench: Bench) -> None:
    root = Path(__file__).resolve().parent.parent
    subprocess.run([root / "scripts/web", "--chromium"], check=True)
    node = subprocess.check_output(
        ["bash", "-c", 'source web/toolchain.sh; echo -n "$toolchain/bin/node"'], cwd=root)
    arguments = []
    for number, (text, duration) in enumerate(SCENES.values()):
        file = bench.carom.folder / f"page{number}.toml"
        file.write_text(text)
        arguments += [str(file), str(duration)]
    lines = subprocess.check_output(
        [node, root / "web/bench.js", bench.carom.program, str(bench.rounds), *arguments],
        text=True).splitlines()
    rows = []
    for name, pairs in zip(SCENES, map(json.loads, lines), strict=True):
        desktop, browser = ([pair[side].pop("seconds") for pair in pairs]
                            for side in ("desktop", "page"))
        same = all(pair["desktop"] == pair["page"] for pair in pairs)
        rows.append([name, spread(desktop), spread(browser),
                     spread([slow / fast for slow, fast in zip(browser, desktop)]),
                     "yes" if same else "no"])
    print_table(["in Chromium", "desktop, seconds", "page, seconds", "over the desktop's",
                 "same summary"], rows)
