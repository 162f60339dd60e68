"""Finds the files that a command runs as scripts. Those that it only reads are the work."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from vellum.core.files import inside
from vellum.core.shell.arguments import split
from vellum.core.shell.walk import SHELLS, Observer, walk
from vellum.core.shell.words import UNKNOWN, paths
from vellum.core.shell.wrappers import program_name

PACKAGE = "package.json"
# Each runs its first operand, and has these options that take a value.
_INTERPRETERS = {
    **dict.fromkeys((*SHELLS, "source", "."), ("-o", "-O", "-c")),
    **dict.fromkeys(("node", "tsx", "ts-node", "deno", "bun"), ("-r", "--require", "--import")),
    **dict.fromkeys(("ruby", "perl", "php", "lua", "rscript", "go", "java", "bats"), ("-I",)),
}
_PYTHONS = ("python", "py", "pypy", "coverage")
# Each takes its recipes from the file after `-f`, or else from one of these.
_RECIPES = {
    "make": ("GNUmakefile", "makefile", "Makefile"),
    "just": ("justfile", "Justfile", ".justfile"),
    "rake": ("Rakefile",),
    **dict.fromkeys(("npm", "pnpm", "yarn", "bun"), (PACKAGE,)),
    **dict.fromkeys(("awk", "sed", "jq"), ()),
}
_FILE_OPTIONS = ("-f", "--file", "--makefile", "--justfile")
_FOLDER_OPTIONS = ("-C", "--directory", "--prefix", "--cwd", "--dir")
_INSTALLED = frozenset({"node_modules", ".venv", "venv", ".tox"})


def named_scripts(command: str, root: Path) -> list[str]:
    """Their paths from the root, whether or not they exist."""
    finder = _Finder(root)
    walk(command, {"PWD": str(root)}, finder)
    return sorted(finder.found)


class _Finder(Observer):
    def __init__(self, root: Path) -> None:
        self._root = root
        self.found: set[str] = set()

    def runs(self, words: list[str], cwd: str, typed: str) -> None:
        for word in _script_words(words):
            # A start that only running would tell, as `$(git rev-parse --show-toplevel)`, is most
            # likely the root. So is the folder, when a `cd` was under a condition.
            known = word.removeprefix(f"{UNKNOWN}/")
            for full in (*paths(known, cwd), *paths(known, str(self._root))):
                path = inside(self._root, full)
                if path and _INSTALLED.isdisjoint(path.split("/")):
                    self.found.add(path)


def _script_words(words: list[str]) -> Iterator[str]:
    """Those words of one command that name a script, and the scripts that it implies."""
    program, *rest = words
    if "/" in program or "." in program.strip("."):
        yield program
    name = re.sub(r"(?<=[a-z])[\d.]+$", "", program_name(program))  # python3.12 is python.
    if name == "npx" and (operands := split(rest, ("-p", "--package")).operands):
        yield from _script_words(rest[rest.index(operands[0]) :])
    if name in _PYTHONS:
        yield from _python_scripts(rest)
    if name in _INTERPRETERS:
        operands = split(rest, _INTERPRETERS[name]).operands
        yield from [word for word in operands if word != "run"][:1]
    if name in ("pwsh", "powershell"):
        yield from (word for word in rest if word.lower().endswith(".ps1"))
    if name in _RECIPES:
        given = split(rest, (*_FILE_OPTIONS, *_FOLDER_OPTIONS))
        folder = "".join(given.values(*_FOLDER_OPTIONS)[:1])
        for file in given.values(*_FILE_OPTIONS) or _RECIPES[name]:
            yield os.path.join(folder, file)


def _python_scripts(arguments: list[str]) -> Iterator[str]:
    """Python's own options end at the script or module, and the rest are not its to read."""
    words = iter(arguments)
    for word in words:
        if word in ("-W", "-X"):
            next(words, None)
        elif word == "-c":
            return
        elif word == "-m":
            module = next(words, "").replace(".", "/")
            for folder in ("", "src/"):
                yield from (f"{folder}{module}.py", f"{folder}{module}/__main__.py")
            return
        elif not word.startswith("-") and word != "run":
            yield word
            return
