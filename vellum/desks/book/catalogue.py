"""Every rule of the book desk, for `vellum explain`, the app and the manual."""

from importlib import import_module
from pkgutil import walk_packages

from vellum.core.checks.rule import rules_in
from vellum.desks import book

RULES = rules_in(
    *(import_module(module.name) for module in walk_packages(book.__path__, f"{book.__name__}."))
)
