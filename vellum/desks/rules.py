"""Finds the rules of every desk, for `vellum explain`, the app and the manual."""

from collections.abc import Iterator
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from pkgutil import walk_packages

from vellum.core.checks.rule import Rule, rules_in
from vellum.desks.registry import DESKS

_SHARED = ("vellum.review", "vellum.core")


def all_rules() -> dict[str, Rule[...]]:
    """Every rule by its id, desk after desk."""
    return {rule.id: rule for rule in _each_rule()}


def find_rule(rule_id: str) -> Rule[...] | None:
    """Finds a rule by its id, importing no more desks than it must."""
    return next((rule for rule in _each_rule() if rule.id == rule_id), None)


def _each_rule() -> Iterator[Rule[...]]:
    for entry in DESKS.values():
        # A desk is a package with a `desk.py`, or else one module.
        yield from rules_under(entry.load().__module__.removesuffix(".desk"))
    for package in _SHARED:
        yield from rules_under(package)


@cache
def rules_under(name: str) -> list[Rule[...]]:
    """The rules that a module or package declares, at any depth."""
    top = import_module(name)
    below = walk_packages(getattr(top, "__path__", []), f"{name}.")
    names = (module.name for module in below if _may_declare_rules(module.name))
    return rules_in(top, *map(import_module, names))


def _may_declare_rules(module: str) -> bool:
    """Whether a module's source calls `rule`, or cannot be read to tell.

    Reading a module is far quicker than importing it, with all the libraries that it uses.
    """
    spec = find_spec(module)
    if spec is None or not spec.origin or not spec.origin.endswith(".py"):
        return True
    return b"rule(" in Path(spec.origin).read_bytes()
