"""Runs clang-tidy on C++ files, in groups: most of its time goes into the headers that they share.

Usage: tidy.py BUILD_FOLDER FILE.cpp...
"""

import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from source_groups import ROOT, grouped

# Following calls into the standard library would take the static analyzer most of its time.
ANALYZER = ["-Xclang", "-analyzer-config", "-Xclang", "c++-stdlib-inlining=false,max-nodes=20000"]


def all_flags(build: Path) -> list[str]:
    """The definitions, header folders and warnings of all targets together."""
    flags: dict[tuple[str, ...], None] = {}
    for entry in json.loads((build / "compile_commands.json").read_text(encoding="utf-8")):
        words = shlex.split(entry["command"])
        for word, following in zip(words, words[1:]):
            if word == "-isystem":
                flags[word, following] = None
            elif word.startswith(("-D", "-I", "-W")):
                flags[word, ] = None
    return ["-std=c++20", "-Wno-unknown-warning-option", "-fno-caret-diagnostics",
            *(word for flag in flags for word in flag)]


def join(files: list[Path], unit: Path) -> list[str]:
    """Writes the files into one, and returns where each line came from.

    Including them would not do, as several checks look at the main file alone.
    """
    lines, origins = [], []
    included: set[str] = set()
    for file in files:
        text = file.read_text(encoding="utf-8")
        own = re.sub(r"^#include <(carom/\S+)>", r'#include "\1"', text, flags=re.M).splitlines()
        lines += ["" if line in included else line for line in own]
        origins += [f"{file}:{number + 1}" for number in range(len(own))]
        included |= {line for line in own if line.startswith("#include")}
    unit.write_text("\n".join(lines) + "\n", encoding="utf-8")
    return origins


def is_test(file: Path) -> bool:
    return file.is_relative_to(ROOT / "tests")


def passes(files: list[Path], unit: Path, flags: list[str]) -> bool:
    origins = join(files, unit)
    # The static analyzer spends minutes on the branches inside GoogleTest's macros.
    checks = ["--checks=-clang-analyzer-*"] if is_test(files[0]) else []
    folders = sorted({f"-iquote{file.parent}" for file in files})
    result = subprocess.run(
        ["clang-tidy-22", "--quiet", f"--config-file={ROOT / '.clang-tidy'}", *checks,
         str(unit if len(files) > 1 else files[0]), "--", *flags, *folders, *ANALYZER],
        stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, check=False)
    if result.returncode != 0:
        print(re.sub(re.escape(str(unit)) + r":(\d+)", lambda match: origins[int(match[1]) - 1],
                     result.stdout), end="", flush=True)
    return result.returncode == 0


def main(build: Path, files: list[Path]) -> int:
    groups = [*grouped([file for file in files if not is_test(file)], most_lines=5000),
              *grouped([file for file in files if is_test(file)], most_lines=5000)]
    groups.sort(key=len, reverse=True)
    flags = all_flags(build)
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        results = [pool.submit(passes, group, build / f"lint_{number}.cpp", flags)
                   for number, group in enumerate(groups)]
    return 0 if all(result.result() for result in results) else 1


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve(), [Path(name).resolve() for name in sys.argv[2:]]))
