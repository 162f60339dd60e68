"""The CSS rules that give every theme from one stylesheet.

Two facts of CSS shape them. An element inherits a variable's computed value, so an alias must be
declared again on each element where its target can change. And no selector can ask for the nearest
ancestor with an attribute, so a variable that two modifiers decide reads inherited switches.
"""

from collections.abc import Callable, Iterator, Mapping
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple

from vellum.core.patterns import regex
from vellum.desks.tokens.export.themes import (
    Choice,
    Modifier,
    ThemeSet,
    changed,
    dark_context,
    light_context,
)

_REFERENCE = regex(r"var\(\s*--([\w-]+)")
UNSET = "initial"

Texts = Mapping[Choice, str]
"""A variable's CSS in each theme that has it."""


class CssRule(NamedTuple):
    selectors: list[str]
    declarations: dict[str, str]
    query: str = ""
    is_override: bool = False
    """It holds what one context changes. Every variable is first declared in a rule that is not."""


def selector_for(themes: ThemeSet, modifier: Modifier, context: str) -> str:
    """The selector of an element that chooses this context."""
    for typed, selector in themes.options.selectors.items():
        if modifier.is_called(context, typed):
            return _filled(selector, modifier, context)
    return _filled(themes.options.selector, modifier, context)


def _filled(selector: str, modifier: Modifier, context: str) -> str:
    parts = selector.replace("{modifier}", modifier.name).split("{context}")
    filled = parts[0]
    for part in parts[1:]:
        # A class cannot start with a bare digit.
        needs_escape = filled.endswith((".", "#")) and context[0] in "0123456789"
        filled += (f"\\3{context[0]} {context[1:]}" if needs_escape else context) + part
    return filled


def queries_for(themes: ThemeSet, place: int) -> dict[str, str]:
    """The media query of each of a modifier's contexts that has one, with the strongest last."""
    modifier = themes.modifiers[place]
    queries = {}
    if themes.options.themes == "media" and place == themes.scheme:
        queries[light_context(modifier)] = "(prefers-color-scheme: light)"
        queries[dark_context(modifier)] = "(prefers-color-scheme: dark)"
    for typed, query in themes.options.media.items():
        for context in modifier.contexts:
            if modifier.is_called(context, typed):
                queries.pop(context, None)
                queries[context] = query
    return queries


class Cascade:
    """Sorts variables into rules. `resolved` gives a variable's texts without aliases."""

    def __init__(
        self, themes: ThemeSet, table: Mapping[str, Texts], resolved: Callable[[str], Texts]
    ) -> None:
        self._themes = themes
        self._table = dict(table)
        self._deciding = {name: themes.deciding(texts) for name, texts in table.items()}
        references = {name: self._references(texts) for name, texts in table.items()}
        self._reach = self._reaches(references)
        switched = [name for name in table if self._deciding[name] and len(self._reach[name]) > 1]
        # A switch holds every theme's aliases at once, and together those may go in a circle.
        if switched and _has_loop(references):
            for name in switched:
                self._table[name] = resolved(name)
                self._deciding[name] = themes.deciding(self._table[name])
        for name in switched:
            self._switch(name)

    def _references(self, texts: Texts) -> set[str]:
        found = _REFERENCE.findall(" ".join(set(texts.values())))
        return {name for name in found if name in self._table}

    def _reaches(self, references: Mapping[str, set[str]]) -> dict[str, set[int]]:
        """The modifiers that can change each variable, itself or through its aliases."""
        users: dict[str, list[str]] = {}
        for name, targets in references.items():
            for target in targets:
                users.setdefault(target, []).append(name)
        reach = {name: set(places) for name, places in self._deciding.items()}
        pending = [name for name, places in reach.items() if places]
        while pending:
            target = pending.pop()
            for name in users.get(target, ()):
                if not reach[target] <= reach[name]:
                    reach[name] |= reach[target]
                    pending.append(name)
        return reach

    def _switch(self, name: str) -> None:
        """Gives a variable one text for every theme, which picks its value by the switches."""
        text = self._picked(self._table[name], self._deciding[name], self._themes.default_choice)
        self._table[name] = dict.fromkeys(self._themes.sheets, text)
        self._deciding[name] = ()

    def _picked(self, texts: Texts, places: tuple[int, ...], choice: Choice) -> str:
        """`var(--on, A) var(--off, B)` is `A`, since a switch is unset when on, and else empty."""
        if not places:
            return texts.get(choice, f"var(--{self._own_name('unset')})")
        place, modifier = places[0], self._themes.modifiers[places[0]]
        branches = {
            context: self._picked(texts, places[1:], changed(choice, place, context))
            for context in modifier.contexts
        }
        if len(set(branches.values())) == 1:
            return branches[modifier.default]
        return " ".join(
            f"var(--{self._switch_for(place, context)}, {text})"
            for context, text in branches.items()
        )

    def _switch_for(self, place: int, context: str) -> str:
        """Returns the name of a context's switch, and declares it if it is new."""
        name = self._own_name(f"{self._themes.modifiers[place].name}--{context}")
        if name not in self._table:
            choices = self._themes.sheets
            self._table[name] = {each: UNSET if each[place] == context else "" for each in choices}
            self._deciding[name] = (place,)
            self._reach[name] = {place}
        return name

    def _own_name(self, name: str) -> str:
        return f"_{self._themes.options.prefix or 'vellum'}-{name}"

    def rules(self) -> Iterator[CssRule]:
        """Yields the default theme, by where it must be declared, and then what contexts change."""
        themes = self._themes
        by_reach: dict[tuple[int, ...], dict[str, str]] = {}
        for name, texts in self._table.items():
            declarations = by_reach.setdefault(tuple(sorted(self._reach[name])), {})
            declarations[name] = texts.get(themes.default_choice, UNSET)
        for places in sorted(by_reach, key=lambda places: (len(places), places)):
            selectors = [selector for place in places for selector in self._selectors(place)]
            yield CssRule([":root", *selectors], by_reach[places])
        for place in range(len(themes.modifiers)):
            yield from (rule for rule in self._overrides(place) if rule.declarations)

    def _selectors(self, place: int) -> list[str]:
        modifier = self._themes.modifiers[place]
        return [selector_for(self._themes, modifier, context) for context in modifier.contexts]

    def _overrides(self, place: int) -> Iterator[CssRule]:
        """Yields a rule for each context's media query, and one for its selector."""
        contexts = self._themes.modifiers[place].contexts
        selectors = self._selectors(place)
        # A page that makes its own choice does not follow the device.
        unchosen = f":root:where(:not({', '.join(selectors)}))"
        earlier: dict[str, str] = {}
        for context, query in queries_for(self._themes, place).items():
            # Two queries can match at once, so each undoes what those before it changed.
            undone = {name: self._text(name, place, context) for name in earlier}
            earlier = undone | self._changes(place, context)
            yield CssRule([unchosen], earlier, query, is_override=True)
        for context, selector in zip(contexts, selectors, strict=True):
            yield CssRule([selector], self._changes(place, context), is_override=True)

    def _text(self, name: str, place: int, context: str) -> str:
        return self._table[name].get(changed(self._themes.default_choice, place, context), UNSET)

    def _changes(self, place: int, context: str) -> dict[str, str]:
        """The declarations in which a context differs from the default."""
        default = self._themes.default_choice
        choice = changed(default, place, context)
        return {
            name: texts.get(choice, UNSET)
            for name, texts in self._table.items()
            if texts.get(choice) != texts.get(default)
        }


def _has_loop(references: Mapping[str, set[str]]) -> bool:
    try:
        TopologicalSorter(references).prepare()
    except CycleError:
        return True
    return False
