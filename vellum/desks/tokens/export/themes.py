"""Several themes as one set: the modifiers that choose among them, and what depends on which."""

from collections.abc import Hashable, Mapping, Sequence
from math import prod
from typing import NamedTuple

from vellum.desks.tokens.export.sheet import TokenSheet
from vellum.desks.tokens.model import Theme
from vellum.desks.tokens.names import kebab
from vellum.desks.tokens.schemes import is_darkish, scheme_called

Choice = tuple[str, ...]
"""A context of each modifier, which together pick one theme."""


class Modifier(NamedTuple):
    """One way in which themes differ, such as `theme` or `size`. Names are in kebab case."""

    name: str
    contexts: tuple[str, ...]
    default: str

    def is_called(self, context: str, typed: str) -> bool:
        """Whether an option means this context of it, as `dark` and `theme.dark` both do."""
        return plain(typed) in (context, f"{self.name}-{context}")


def plain(name: str) -> str:
    """A modifier's or context's name in kebab case."""
    return kebab(name.replace(".", " "))


class ThemeSet:
    """Every theme's sheet, by the choice that picks it. There is one for every choice."""

    def __init__(self, sheets: Sequence[TokenSheet]) -> None:
        self.default = next((sheet for sheet in sheets if sheet.theme.is_default), sheets[0])
        names, choices = _choices([sheet.theme for sheet in sheets])
        self.sheets = dict(zip(choices, sheets, strict=True))
        self.default_choice = choices[sheets.index(self.default)]
        self.modifiers = tuple(
            Modifier(name, tuple(dict.fromkeys(choice[n] for choice in choices)), default)
            for n, (name, default) in enumerate(zip(names, self.default_choice, strict=True))
        )
        self.options = self.default.options
        self.stamp = self.default.stamp
        # For each modifier, the pairs of choices that differ in it alone.
        self._neighbours = [
            [(choice, changed(choice, n, modifier.default)) for choice in choices]
            for n, modifier in enumerate(self.modifiers)
        ]

    def deciding(self, values: Mapping[Choice, Hashable]) -> tuple[int, ...]:
        """The places of the modifiers on which a value depends. A theme may lack the value."""
        if len(values) == len(self.sheets) and len(set(values.values())) == 1:
            return ()
        return tuple(
            n
            for n, pairs in enumerate(self._neighbours)
            if any(values.get(one) != values.get(other) for one, other in pairs)
        )

    @property
    def scheme(self) -> int | None:
        """The place of the modifier that has a dark context beside its light one, if any does."""
        darks = {
            n: dark_context(modifier)
            for n, modifier in enumerate(self.modifiers)
            if dark_context(modifier) and light_context(modifier)
        }
        # A brand may be called Night, so the plainer word comes first.
        return min(darks, key=lambda n: "dark" not in darks[n], default=None)


def dark_context(modifier: Modifier) -> str:
    """The context for a device in dark mode, such as `dark-mode` or `night`. Empty if none is."""
    darks = [context for context in modifier.contexts if scheme_called(context) == "dark"]
    return min(darks, key=lambda context: (context != "dark", "dark" not in context), default="")


def light_context(modifier: Modifier) -> str:
    """The context for a device that is not in dark mode. Empty if it has only dark ones."""
    if not is_darkish(modifier.default):
        return modifier.default
    return next((context for context in modifier.contexts if scheme_called(context) == "light"), "")


def changed(choice: Choice, place: int, context: str) -> Choice:
    """The same choice, but for one modifier's context."""
    return (*choice[:place], context, *choice[place + 1 :])


def _choices(themes: Sequence[Theme]) -> tuple[list[str], list[Choice]]:
    """Returns the names of the modifiers, and each theme's choice.

    Themes that are not every combination of some contexts are told apart by their names alone.
    """
    if len(themes) == 1:
        return [], [()]
    columns = {}
    for modifier in dict.fromkeys(name for theme in themes for name in theme.contexts):
        column = [theme.contexts.get(modifier, "") for theme in themes]
        if len(set(column)) > 1:
            spelling = _distinct(list(dict.fromkeys(column)))
            columns[modifier] = [spelling[context] for context in column]
    choices = list(zip(*columns.values(), strict=True))
    if len(set(choices)) == len(themes) == prod(len(set(each)) for each in columns.values()):
        return list(_distinct(list(columns)).values()), choices
    return ["theme"], [(name,) for name in _numbered([plain(theme.name) for theme in themes])]


def _distinct(names: list[str]) -> dict[str, str]:
    return dict(zip(names, _numbered([plain(name or "theme") for name in names]), strict=True))


def _numbered(names: list[str]) -> list[str]:
    """The names, each with its number after it if any two are the same."""
    if len(set(names)) == len(names):
        return names
    return [f"{name}-{n}" for n, name in enumerate(names, 1)]
