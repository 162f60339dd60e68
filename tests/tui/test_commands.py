"""The app acts only by running the command that it shows."""

import ast
import importlib
import inspect
import subprocess
import sys
from pkgutil import resolve_name

import pytest

from tests.support import REPO
from vellum.cli.parser import parse
from vellum.core.settings import set_setting
from vellum.core.storage.change import changing
from vellum.tui.jobs import spell

SOURCES = sorted((REPO / "vellum" / "tui").rglob("*.py"))


def used_by(source):
    """What this source imports from the rest of vellum, or reaches as `module.name`."""
    nodes = list(ast.walk(ast.parse(source)))
    imported = {
        alias.asname or alias.name: resolve_name(f"{node.module}.{alias.name}")
        for node in nodes
        if isinstance(node, ast.ImportFrom)
        and node.module.startswith("vellum.")
        and not node.module.startswith("vellum.tui")
        for alias in node.names
    }
    yield from imported.values()
    for node in nodes:
        if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
            yield getattr(imported.get(node.value.id), node.attr, None)


def names_in(code):
    yield from code.co_names
    for constant in code.co_consts:
        if inspect.iscode(constant):
            yield from names_in(constant)


def can_write(thing, visited):
    """Whether this is a function that opens a change or sets a setting, or leads to one."""
    if thing is changing or thing is set_setting:
        return True
    function = inspect.unwrap(thing) if inspect.isfunction(thing) else None
    if not function or function in visited or not function.__module__.startswith("vellum."):
        return False
    visited.add(function)
    names = set(names_in(function.__code__))
    used = [function.__globals__.get(name) for name in names]
    used += [importlib.import_module(name) for name in names if name.startswith("vellum.")]
    members = [vars(each).get(name) for each in used if inspect.ismodule(each) for name in names]
    return any(can_write(each, visited) for each in [*used, *members])


def writers_in(source):
    return [thing.__name__ for thing in used_by(source) if can_write(thing, set())]


def test_no_file_of_the_app_calls_anything_that_writes():
    found = {path.name: writers_in(path.read_text(encoding="utf-8")) for path in SOURCES}
    assert {name: writers for name, writers in found.items() if writers} == {}


@pytest.mark.parametrize(
    "source",
    [
        "from vellum.desks.book.writing import chapters\nchapters.finalize",
        "from vellum.desks.book.export.build import export",
        "def late():\n    from vellum.review.rounds.decisions import approve",
        "from vellum.core.settings import set_setting",
    ],
)
def test_a_call_that_writes_would_be_noticed(source):
    assert writers_in(source)


def test_the_app_starts_without_the_parser_or_any_command():
    code = "import sys, vellum.tui.app, vellum.tui.book.overview; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=REPO, text=True).split()
    assert [name for name in loaded if name.startswith(("vellum.cli", "vellum.commands"))] == []


@pytest.mark.parametrize("value", ["", "-x", "--", "--help", "two words"])
def test_whatever_is_typed_reaches_the_command_as_a_value(value):
    args = parse(spell("team approve", value, reject=value))
    assert args.team == value
    assert args.reject == value
