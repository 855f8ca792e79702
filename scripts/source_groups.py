"""Sorts C++ files into groups that can be compiled as one, so that headers are read once a group.

Usage: source_groups.py FILE...   prints a line for each group, its files separated by "|".

Files of a group see each other's private names. So a file joins a group only if neither it nor its
headers so much as mention such a name, and no name can come to mean something else. The code is
read as clang-format leaves it: what starts in the first column is declared in a namespace.
"""

import re
import sys
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

NOT_CODE = re.compile(r'//.*|/\*(?s:.*?)\*/|R"(\w*)\((?s:.*?)\)\1"|"(?:\\.|[^"\\\n])*"'
                      r"|(?<!\w)'(?:\\.|[^'\\\n])+'")
TYPE = re.compile(r"(?:struct|class|union|enum class|enum|concept|using) (\w+)(?![\w:])")
FUNCTION_OR_VARIABLE = re.compile(r"[\w:&* ]*?[ &*](\w+) ?[(={;\[]")


def declared_in(code: str) -> set[str]:
    names = set()
    for line in code.splitlines():
        if not re.match(r"[\w\[]", line) or re.match(r"namespace \S* ?{|using \S+;", line):
            continue
        replaced = 1
        while replaced:
            line, replaced = re.subn(r"\[\[\w+\]\] |<[^<>]*>", "", line)
        if match := TYPE.match(line) or FUNCTION_OR_VARIABLE.match(line):
            names.add(match[1])
    return names


class File:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.text = path.read_text(encoding="utf-8")
        code = NOT_CODE.sub("", self.text)
        self.declared = declared_in(code)
        self.private = declared_in("\n".join(
            re.findall(r"^static .*", code, re.M) +
            re.findall(r"^namespace {$(.*?)^}  $", code, re.M | re.S)))
        self.mentioned = set(re.findall(r"(?<![.\w])(?<!->)(?<!std::)[A-Za-z_]\w*", code))
        # Highway includes such a file again for each instruction set.
        self.solitary = bool(re.search(r"^#\s*(define|undef)|^using namespace (?!std::chrono_)",
                                       code, re.M))


@cache
def read(path: Path) -> File:
    return File(path)


@cache
def headers_of(file: File) -> frozenset[File]:
    """The project's headers that it includes, directly or not."""
    headers: set[File] = set()
    for name in re.findall(r'^#include "(.+)"', file.text, re.M):
        for folder in (file.path.parent, ROOT / "include", ROOT / "src", ROOT / "tests"):
            if (folder / name).is_file():
                header = read((folder / name).resolve())
                headers |= {header} | headers_of(header)
                break
    return frozenset(headers)


@dataclass
class Group:
    files: list[File] = field(default_factory=list)

    def admits(self, file: File, most_lines: int) -> bool:
        together = [*self.files, file]
        if (any(member.solitary for member in together)
                or sum(member.text.count("\n") for member in together) > most_lines):
            return False
        known = {header for member in self.files for header in headers_of(member)}
        mentioned = file.mentioned.union(*(new.mentioned for new in headers_of(file) - known))
        return not (
            any(member.private & mentioned or member.declared & file.declared
                for member in self.files)
            or any(header.declared & file.private for header in known - headers_of(file)))


def grouped(paths: list[Path], most_lines: int = 3000) -> list[list[Path]]:
    """The limit leaves several groups, to keep all cores busy and the compiler's memory modest."""
    groups: list[Group] = []
    for path in paths:
        file = read(path)
        group = next((group for group in groups if group.admits(file, most_lines)), None)
        if group is None:
            groups.append(group := Group())
        group.files.append(file)
    return [[file.path for file in group.files] for group in groups]


if __name__ == "__main__":
    for members in grouped([Path(argument) for argument in sys.argv[1:]]):
        print("|".join(map(str, members)))
