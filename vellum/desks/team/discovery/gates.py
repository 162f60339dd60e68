"""Proposes gates from the checks that a repository already runs."""

import os
import re
import tomllib
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple

from vellum.core.checks.errors import VellumError
from vellum.core.formats.datafile import DataFile, Trail
from vellum.core.formats.field_reader import FieldReader
from vellum.core.formats.jsonfile import member_lines, parse_json
from vellum.core.formats.values import Value
from vellum.core.formats.yamlfile import parse_leniently
from vellum.core.patterns import regex
from vellum.core.storage.files import Files, inside
from vellum.core.text.decoding import line_at
from vellum.core.wording import slug
from vellum.desks.team import commands

_KINDS = {
    "type": r"types?|typecheck|mypy|pyright|tsc",
    "lint": r"lint\w*|\w+lint|ruff|flake8|clippy|vet|shellcheck|pre-commit",
    "test": r"tests?|pytest|unittest|jest|vitest|tox|nox|rspec|ctest|e2e",
    "check": r"checks?|verify|validate",
    "build": r"build|compile",
}
_NO_GATE = regex(
    r"""
    (?<![a-z])
    (?: deploy | publish | (?<!--)release | upload | push   # It ships, unlike `build --release`;
      | (?:un|pre|post)?install | setup | clean             # it changes the checkout;
      | watch | serve | fix                                 # it never ends, or it edits;
      | (?:npm|uv|poetry|go\ mod) \s+ (?:ci|sync|add|download)   # or it fetches.
    )
    (?![a-z])
    """,
    re.IGNORECASE | re.VERBOSE,
)
_SHIPS = regex(r"(?<![\w-])(?:deploy|publish|upload|push)(?![\w-])")
_PLUMBING = frozenset(("cat", "cp", "curl", "docker", "find", "git", "grep", "ls", "sed"))
_SCRIPT = regex(
    r"""
      (?<![\w$/.:=-]) [\w./-]+ \.(?:sh|py|[cm]?js|ts|rb|ps1) (?![\w./-])   # tools/check.sh
    | (?<!\S) \./[\w/-]+ (?!\S)                                            # ./check
    """,
    re.VERBOSE,
)
_RECIPE = regex(
    r"""
    ^ @? ([A-Za-z][\w-]*)               # test
    (?:\ + (?:\*\w+ | \w+=[^\s:]+))*    # Only those parameters of `just` that may be left out.
    \ * ::? (?!:?=)                     # A colon, but no assignment.
    (.* (?:\n[ \t].*)*)                 # What it needs, and its indented lines.
    """,
    re.MULTILINE | re.VERBOSE,
)


class ProposedGate(NamedTuple):
    """A command that the repository already runs as a check, and where it was found."""

    name: str
    kind: str
    command: str
    file: str
    line: int
    missing_script: str = ""
    """If it calls one, it is a verification gap and not yet a gate."""


class _Found(NamedTuple):
    label: str
    command: str
    line: int
    body: str = ""
    """What the command goes on to run, where the same file says so."""


def _targets(runner: str) -> Callable[[Files, str, str], Iterator[_Found]]:
    """Returns a reader for the recipes of `make` or `just`."""

    def read(files: Files, path: str, text: str) -> Iterator[_Found]:
        for found in _RECIPE.finditer(text):
            yield _Found(found[1], f"{runner} {found[1]}", line_at(text, found.start()), found[2])

    return read


def _package(files: Files, path: str, text: str) -> Iterator[_Found]:
    """Yields the scripts of a package.json, as its package manager runs them."""
    source = DataFile(path, {}, lambda: dict(member_lines(text)))
    package = FieldReader(source).holding(parse_json(text, path))
    locks = {"pnpm-lock.yaml": "pnpm", "yarn.lock": "yarn", "bun.lock": "bun", "bun.lockb": "bun"}
    manager = next((tool for lock, tool in locks.items() if lock in files.names("")), "npm")
    for name, script in package["scripts"].entries():
        body = str(script.value)
        if re.fullmatch(r"[\w:.-]+", name) and "no test specified" not in body:
            yield _Found(str(name), f"{manager} run {name}", name.at.line, body)


_PYTHON_TOOLS = {"pytest": "pytest", "ruff": "ruff check .", "mypy": "mypy ."}


def _python(files: Files, path: str, text: str) -> Iterator[_Found]:
    """Yields a command for each Python tool that a file configures, and tox's commands."""
    tools = tomllib.loads(text).get("tool", {}) if path.endswith("pyproject.toml") else {}
    for tool, command in {**_PYTHON_TOOLS, "tox": "tox"}.items():
        if found := re.search(rf"(?m)^\[(?:tool[.:])?{tool}[].]", text):
            settings = tools.get(tool, {}) if isinstance(tools, dict) else {}
            knows_what = tool == "mypy" and {"files", "packages", "modules"} & set(settings)
            yield _Found(tool, "mypy" if knows_what else command, line_at(text, found.start()))
    if path == "tox.ini":
        for block in re.finditer(r"(?m)^commands\s*=(.*(?:\n[ \t]+\S.*)*)", text):
            script = re.sub(r"\{posargs:?([^{}]*)\}", r"\1", block[1])
            yield from _script_lines(script, line_at(text, block.start()))


def _always(*pairs: tuple[str, str]) -> Callable[[Files, str, str], Iterator[_Found]]:
    """Returns a reader that gives these labels and commands, whatever the file holds."""
    return lambda files, path, text: (_Found(label, command, 1) for label, command in pairs)


def _script_lines(script: str, first: int) -> Iterator[_Found]:
    """Yields each line of a script that could run as a gate by itself."""
    for found in re.finditer(r"(?m)^(?:.*\\\n)*.*", script):
        command = " ".join(commands.uncommented(found[0].replace("\\\n", " ")).split())
        word = commands.program(command)
        stands_alone = not re.search(r"[${]", command) and commands.is_runnable(command)
        if stands_alone and word not in commands.BUILTINS | _PLUMBING:
            yield _Found("", command, first + script.count("\n", 0, found.start()))


def _shell(files: Files, path: str, text: str) -> Iterator[_Found]:
    return _script_lines(text, 1)


def _ci(files: Files, path: str, text: str) -> Iterator[_Found]:
    """Yields the commands that a CI file runs."""
    document = parse_leniently(text, path).document
    lines = text.split("\n")

    def walk(value: Value, trail: Trail, is_script: bool) -> Iterator[_Found]:
        if isinstance(value, dict):
            for key, item in value.items():
                is_run = key in ("run", "script") or (is_script and key == "command")
                folder = value.get("working-directory") if is_run else None
                change_folder = f"cd {folder} && " if folder else ""
                for found in walk(item, (*trail, key), is_run):
                    yield found._replace(command=change_folder + found.command)
        elif isinstance(value, list):
            for index, item in enumerate(value):
                yield from walk(item, (*trail, index), is_script)
        elif value and is_script and (span := document.spans.get(trail)):
            is_block = lines[span.line - 1][span.column :].startswith(("|", ">"))
            yield from _script_lines(value, span.line + 1 if is_block else span.line)

    return walk(document.fields, (), False)


_READERS = {
    **dict.fromkeys(("Makefile", "makefile", "GNUmakefile"), _targets("make")),
    **dict.fromkeys(("justfile", "Justfile"), _targets("just")),
    "package.json": _package,
    **dict.fromkeys(("pyproject.toml", "tox.ini", "setup.cfg", "pytest.ini", "mypy.ini"), _python),
    "Cargo.toml": _always(
        ("test", "cargo test"), ("lint", "cargo clippy"), ("build", "cargo build")
    ),
    "go.mod": _always(
        ("test", "go test ./..."), ("lint", "go vet ./..."), ("build", "go build ./...")
    ),
    ".pre-commit-config.yaml": _always(("pre-commit", "pre-commit run --all-files")),
    **dict.fromkeys((".gitlab-ci.yml", ".circleci/config.yml"), _ci),
    ".ci/run": _shell,
}


def _kind(words: str) -> str:
    """Returns the kind of check that these words name, or ""."""
    for kind, names in _KINDS.items():
        if re.search(rf"(?<![a-z])(?:{names})(?![a-z])", words):
            return kind
    return ""


def _essence(command: str) -> str:
    """Returns what two spellings of one command have in common."""
    bare = re.sub(r"^(?:\S*/(?:bin|Scripts)/)?(?:python[\d.]* -m )?", "", command)
    return re.sub(r"^(npm|yarn|pnpm) run ", r"\1 ", bare)


def _missing_script(files: Files, found: _Found) -> str:
    """Returns the first script that a command calls and the repository lacks, or ""."""
    text = f"{found.command}\n{found.body}"
    if re.search(r"\bcd\s", text):
        return ""
    paths = (inside(files.root, word) for word in _SCRIPT.findall(text) if "..." not in word)
    return next((path for path in paths if path and not os.path.exists(files.root / path)), "")


def propose_gates(files: Files) -> tuple[list[ProposedGate], list[str]]:
    """Returns the proposed gates, and a note for each file that could not be read."""
    proposals: dict[str, ProposedGate] = {}
    notes: list[str] = []
    readers = {
        path: read for path, read in _READERS.items() if path[0] == "." or path in files.names("")
    }
    with suppress(VellumError):
        workflows = (f".github/workflows/{name}" for name in files.names(".github/workflows"))
        readers |= {path: _ci for path in workflows if path.endswith((".yml", ".yaml"))}
    for path, read in readers.items():
        try:
            text = files.text(path)
            candidates = list(read(files, path, text.content)) if text else []
        except (VellumError, tomllib.TOMLDecodeError, RecursionError) as error:
            notes.append(f"{path} was skipped. {getattr(error, 'cause', error)}")
            continue
        for found in candidates:
            essence = _essence(found.command)
            words = (found.label or re.sub(r"(?<!\S)-(?!-check)\S+", "", essence)).lower()
            is_unsafe = _NO_GATE.search(found.command) or _SHIPS.search(found.body)
            kind = _kind(words)
            if kind and not is_unsafe and essence not in proposals:
                name = _name(found.label, kind, essence, {each.name for each in proposals.values()})
                missing = _missing_script(files, found)
                proposals[essence] = ProposedGate(
                    name, kind, found.command, path, found.line, missing
                )
    return list(proposals.values()), notes


def _name(label: str, kind: str, command: str, taken: set[str]) -> str:
    """Returns a free name for a gate: its label or kind, its first words, or a numbered one."""
    own = slug(label) if label not in _PYTHON_TOOLS else ""
    words = slug(" ".join([word for word in command.split() if word[0] != "-"][:2]))
    numbered = (f"{own or kind}-{number}" for number in range(2, len(taken) + 3))
    return next(name for name in (own or kind, words, *numbered) if name and name not in taken)
