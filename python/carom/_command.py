"""The `carom` program, which lies in this package."""

import os
import subprocess
import sys
from pathlib import Path
from typing import NoReturn

from . import _core
from ._core import Error
from ._notes import warn

# An editable install keeps what is compiled apart from the source.
PROGRAM = Path(_core.__file__).with_name("bin") / "carom"


def main() -> NoReturn:
    os.execv(PROGRAM, ["carom", *sys.argv[1:]])


def run(arguments: list[str], scratch: Path) -> None:
    """Turns its errors into exceptions and its notes into warnings, without the scratch folder."""
    with subprocess.Popen([str(PROGRAM), *arguments], stdin=subprocess.DEVNULL,
                          stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as program:
        try:
            said = program.communicate()[1].decode(errors="backslashreplace")
        except BaseException:
            program.terminate()
            program.communicate()
            raise
    lines = said.replace(f"{scratch}{os.sep}", "").splitlines()
    if program.returncode == 0:
        warn([line.removeprefix("note: ") for line in lines if line.startswith("note: ")])
        return
    errors = [line.removeprefix("carom: ") for line in lines if not line.startswith("note: ")]
    raise Error("\n".join(errors) or f"carom {arguments[0]} ended with status {program.returncode}")
