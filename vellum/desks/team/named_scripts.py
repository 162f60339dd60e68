"""Finds the files that a command runs as scripts. Those that it only reads are the work."""

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from tree_sitter import Node

from vellum.core.shell.arguments import split
from vellum.core.shell.syntax import descendants, text_of
from vellum.core.shell.walk import SHELLS, Observer, walk
from vellum.core.shell.words import UNKNOWN, paths
from vellum.core.shell.wrappers import program_name
from vellum.core.storage.files import inside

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
# Each prints the files that it is given, so that a shell may run them.
_PRINTERS = ("cat", "head", "tail", "sed")
_STANDARD_INPUT = ("-", "/dev/stdin")

_INSTALLED = frozenset({"node_modules", ".venv", "venv", ".tox"})


def named_scripts(command: str, root: Path) -> list[str]:
    """Lists the scripts that a command runs, by path from the root, whether or not they exist."""
    finder = _Finder(root)
    walk(command, {"PWD": str(root)}, finder)
    return sorted(finder.scripts())


class _Finder(Observer):
    def __init__(self, root: Path) -> None:
        self._root = root
        self._named: set[str] = set()
        self._command: Node | None = None
        self._inputs: list[str] = []
        self._files_read: dict[Node, set[str]] = {}
        self._sources_of_code: list[Node] = []

    def scripts(self) -> set[str]:
        """Returns the files named as scripts, and those whose text is handed over to be run."""
        found = set(self._named)
        for source in self._sources_of_code:
            for node in descendants(source):
                found |= self._files_read.get(node, set())
        return found

    def starts(self, command: Node, inputs: list[str]) -> None:
        self._command = command
        self._inputs = inputs

    def runs(self, words: list[str], cwd: str, typed: str) -> None:
        """Notes the scripts that one command names, the files it prints and what it may run."""
        self._named.update(self._in_project(_script_words(words), cwd))
        if self._command is None:
            return
        name = _plain_name(words[0])
        rest = words[1:]
        printed = split(rest, ("-n",) if name != "cat" else ()).operands
        read = [*self._inputs, *(printed if name in _PRINTERS else ())]
        self._files_read.setdefault(self._command, set()).update(self._in_project(read, cwd))
        if _runs_its_input(name, rest):
            self._sources_of_code += _feeding(self._command)
        elif _runs_a_substitution(name, rest):
            arguments = self._command.children_by_field_name("argument")
            self._sources_of_code += arguments
            for argument in arguments:
                self._named.update(self._in_project(_read_in_place(argument), cwd))

    def _in_project(self, words: Iterable[str], cwd: str) -> Iterator[str]:
        """Yields the project's own paths that these words may mean."""
        for word in words:
            # A start that only running would tell, as `$(git rev-parse --show-toplevel)`, is most
            # likely the root. So is the folder, when a `cd` was under a condition.
            known = word.removeprefix(f"{UNKNOWN}/")
            for full in (*paths(known, cwd), *paths(known, str(self._root))):
                path = inside(self._root, full)
                if path and _INSTALLED.isdisjoint(path.split("/")):
                    yield path


def _plain_name(program: str) -> str:
    return re.sub(r"(?<=[a-z])[\d.]+$", "", program_name(program))  # python3.12 is python.


def _runs_its_input(name: str, arguments: list[str]) -> bool:
    """Whether it takes its program from standard input, as `sh` and `python -` do."""
    if name in SHELLS:
        given = split(arguments, ("-o", "-O"))
        has_script = given.operands and given.operands[0] not in _STANDARD_INPUT
        return not given.has("-c") and (given.has("-s") or not has_script)
    is_interpreter = name in _INTERPRETERS or name in _PYTHONS
    words = [word for word in arguments if word not in ("-u", "-w")]
    return is_interpreter and (not words or words[0] in _STANDARD_INPUT)


def _runs_a_substitution(name: str, arguments: list[str]) -> bool:
    """Whether its whole program is another's output, as in `sh -c "$(…)"` and `sh <(…)`."""
    if not (name == "eval" or name in _INTERPRETERS or name in _PYTHONS):
        return False
    program = "".join(split(arguments, ("-o", "-O")).operands[:1])
    return program == UNKNOWN or program.startswith("<(")


def _feeding(command: Node) -> list[Node]:
    """Returns the command with its redirections, and the stages before it in a pipe."""
    stage = command
    if stage.parent and stage.parent.type == "redirected_statement":
        stage = stage.parent
    pipe = stage.parent
    if pipe and pipe.type == "pipeline":
        return [each for each in pipe.named_children if each.start_byte <= stage.start_byte]
    return [stage]


def _script_words(words: list[str]) -> Iterator[str]:
    """Yields those words of one command that name a script, and the scripts that it implies."""
    program, *rest = words
    if "/" in program or "." in program.strip("."):
        yield program
    name = _plain_name(program)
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
    """Yields the script that Python is given, or the files that its `-m` module may be.

    Python's own options end there, and the rest are not its to read.
    """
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


def _read_in_place(argument: Node) -> Iterator[str]:
    """Yields the file of each `$(< tools/check.sh)`."""
    for node in descendants(argument):
        if node.type == "file_redirect" and text_of(node).startswith("<"):
            yield text_of(node.children[-1]).strip("'\"")
