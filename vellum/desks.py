"""What the faces ask of all the desks together. A new desk is added here."""

from pathlib import Path

from vellum.book.layout import holds_book
from vellum.core.errors import VellumError
from vellum.core.rule import Rule, rules_in


def find_project(start: Path) -> Path | None:
    """The nearest folder upward that holds work of any desk."""
    start = start.absolute()
    return next((folder for folder in (start, *start.parents) if holds_book(folder)), None)


def require_project(start: Path) -> Path:
    root = find_project(start)
    if root is None:
        raise VellumError(
            f"There is no book in {start} or above it.",
            "Start one with `vellum init`, or try `vellum init --sample DIR`.",
        )
    return root


def all_rules() -> dict[str, Rule[...]]:
    from vellum.book import catalogue
    from vellum.core import journal

    return {rule.id: rule for rule in (*catalogue.RULES, *rules_in(journal))}
