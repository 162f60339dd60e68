"""Patterns that are compiled late."""

import re
from importlib import import_module
from pkgutil import walk_packages

import vellum
from vellum.core.patterns import LazyPattern, regex


def test_it_keeps_its_flags_and_is_not_compiled_until_it_is_used():
    assert regex("(").pattern == "("
    assert regex("a b", re.VERBOSE | re.IGNORECASE).findall("AB ab") == ["AB", "ab"]


def test_every_pattern_in_vellum_compiles():
    modules = (import_module(found.name) for found in walk_packages(vellum.__path__, "vellum."))
    values = (value for module in modules for value in vars(module).values())
    patterns = [value for value in values if isinstance(value, LazyPattern)]
    assert len(patterns) > 100
    assert all(pattern.groups >= 0 for pattern in patterns)
