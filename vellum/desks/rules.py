"""Finds the rules of every desk, for `vellum explain`, the app and the manual."""

from collections.abc import Iterator
from functools import cache
from importlib import import_module
from pkgutil import walk_packages

from vellum.core.checks.rule import Rule, rules_in
from vellum.desks.registry import DESKS

_SHARED = ("vellum.review", "vellum.core")


def all_rules() -> dict[str, Rule[...]]:
    """By their ids, desk after desk."""
    return {rule.id: rule for rule in _each_rule()}


def find_rule(rule_id: str) -> Rule[...] | None:
    """It imports no more desks than it must."""
    return next((rule for rule in _each_rule() if rule.id == rule_id), None)


def _each_rule() -> Iterator[Rule[...]]:
    for entry in DESKS.values():
        # A desk is a package with a `desk.py`, or else one module.
        yield from _rules_under(entry.load().__module__.removesuffix(".desk"))
    for package in _SHARED:
        yield from _rules_under(package)


@cache
def _rules_under(name: str) -> list[Rule[...]]:
    top = import_module(name)
    below = walk_packages(getattr(top, "__path__", []), f"{name}.")
    return rules_in(top, *(import_module(module.name) for module in below))
