"""Every rule of the book desk, for `vellum explain`, the app and the manual."""

from importlib import import_module
from pkgutil import iter_modules

from vellum.book import export, rules
from vellum.core.rule import rules_in

RULES = rules_in(
    *(
        import_module(f"{package.__name__}.{module.name}")
        for package in (rules, export)
        for module in iter_modules(package.__path__)
    )
)
