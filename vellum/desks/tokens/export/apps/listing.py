"""A platform's constants over all the themes, and an account of what it cannot express."""

from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from vellum.desks.tokens.export.apps.native import InexpressibleError, Literal
from vellum.desks.tokens.export.comments import inert
from vellum.desks.tokens.export.sheet import TokenSheet, Variable
from vellum.desks.tokens.export.themes import Choice, Modifier, ThemeSet, changed
from vellum.desks.tokens.model import Token

Speller = Callable[[Variable, TokenSheet], Literal | None]
"""Says a variable in a language. It returns None for a composite that its members say in full."""


class Entry(NamedTuple):
    """One constant, with its code in each theme that has it."""

    variable: Variable
    type: str
    codes: Mapping[Choice, str]


class Listing:
    """Every constant that a platform can have, and an account of what it cannot."""

    def __init__(
        self,
        themes: ThemeSet,
        name_of: Callable[[TokenSheet, Token, str], str],
        spell: Speller,
        choices: list[Choice] | None = None,
    ) -> None:
        self.themes = themes
        self.losses: dict[str, str] = {}
        """What became of each variable that is left out or inexact, by its token's name."""
        self._variables: dict[str, Variable] = {}
        self._literals: dict[str, dict[Choice, Literal]] = {}
        self._refused: set[str] = set()
        for choice in choices or dict.fromkeys((themes.default_choice, *themes.sheets)):
            sheet = themes.sheets[choice]
            for variable in sheet.variables(sheet.naming(name_of)):
                self._add(variable, choice, spell)
        self.entries = list(self._entries())

    def _add(self, variable: Variable, choice: Choice, spell: Speller) -> None:
        try:
            literal = spell(variable, self.themes.sheets[choice])
        except InexpressibleError as why:
            self.leave_out(variable, str(why))
            return
        if literal:
            self._variables.setdefault(variable.name, variable)
            self._literals.setdefault(variable.name, {})[choice] = literal
            if literal.loss:
                self.note(variable, literal.loss)

    def note(self, variable: Variable, loss: str) -> None:
        self.losses.setdefault(_label(variable), loss)

    def leave_out(self, variable: Variable, why: str) -> None:
        self._refused.add(variable.name)
        self.losses[_label(variable)] = f"left out, since {why}"

    def _entries(self) -> Iterator[Entry]:
        for name, literals in self._literals.items():
            kind, *others = {literal.type for literal in literals.values()}
            if others:
                self.leave_out(self._variables[name], "its type differs among the themes")
            if name not in self._refused:
                codes = {choice: literal.code for choice, literal in literals.items()}
                yield Entry(self._variables[name], kind, codes)

    def account(self) -> list[str]:
        """A line for each loss, for a comment."""
        return [inert(f"{label}: {loss}.") for label, loss in self.losses.items()]

    def branches(self, entry: Entry, absent: str) -> "Branches":
        """The entry's code, by the contexts that decide it. `absent` is for a theme without it."""
        themes = self.themes

        def split(places: tuple[int, ...], choice: Choice) -> Branches:
            if not places:
                return entry.codes.get(choice, absent)
            modifier = themes.modifiers[places[0]]
            cases: dict[Branches, tuple[str, ...]] = {}
            for context in modifier.contexts:
                branch = split(places[1:], changed(choice, places[0], context))
                cases[branch] = (*cases.get(branch, ()), context)
            if len(cases) == 1:
                return next(iter(cases))
            return Switch(modifier, tuple((contexts, each) for each, contexts in cases.items()))

        return split(themes.deciding(entry.codes), themes.default_choice)


class Switch(NamedTuple):
    """A choice by one modifier: the contexts that share each outcome."""

    modifier: Modifier
    cases: tuple[tuple[tuple[str, ...], "Branches"], ...]


Branches = str | Switch


def _label(variable: Variable) -> str:
    name = variable.token.name
    return f"{name} ({variable.member[1:]})" if variable.member else name
