"""Which themes there are, and which of them `--theme` picks."""

from collections.abc import Sequence
from itertools import product
from math import prod

from vellum.core import limits
from vellum.core.checks.errors import LimitError, VellumError
from vellum.core.wording import as_typed, listed, shortened
from vellum.desks.tokens.read.stacks import Choice, Modifier

_Allowed = dict[str, list[str]]
"""The contexts that are wanted of each modifier."""


def theme_name(choice: Choice) -> str:
    return " ".join(choice.values())


def chosen(modifiers: Sequence[Modifier], picks: Sequence[str], file: str) -> list[Choice]:
    """The choices that make the themes which were picked, or all of them. The default is first.

    A pick is a theme's whole name, or a context, or `modifier=context`. Contexts of one modifier
    add up, and those of different modifiers narrow each other.
    """
    if picks and not modifiers:
        raise VellumError("These tokens have no themes.", "Leave out `--theme`.")
    whole = []
    narrowed: _Allowed = {}
    for pick in picks:
        if choice := _by_whole_name(modifiers, pick):
            whole.append(choice)
        else:
            for name, context in _contexts_meant(modifiers, pick):
                narrowed.setdefault(name, []).append(context)
    choices = list(whole)
    if narrowed or not whole:
        choices += _combinations(modifiers, narrowed, file)
    distinct = {tuple(choice.values()): choice for choice in choices}
    ordered = sorted(distinct.values(), key=lambda choice: _rank(modifiers, choice))
    _require_distinct_names(ordered, file)
    return ordered


def _rank(modifiers: Sequence[Modifier], choice: Choice) -> list[int]:
    """Orders the contexts of each modifier as they are written, after its default."""
    return [
        -1 if choice[name] == default else contexts.index(choice[name])
        for name, contexts, default in modifiers
    ]


def _combinations(modifiers: Sequence[Modifier], narrowed: _Allowed, file: str) -> list[Choice]:
    wanted = {name: dict.fromkeys(narrowed.get(name, every)) for name, every, _ in modifiers}
    if prod(map(len, wanted.values())) > limits.THEMES:
        cause = f"Its themes combine in more ways than the limit of {limits.THEMES}."
        raise LimitError(cause, f"Pick some. {_how_to_pick(modifiers)}", file=file)
    return [dict(zip(wanted, contexts, strict=True)) for contexts in product(*wanted.values())]


def _require_distinct_names(choices: Sequence[Choice], file: str) -> None:
    seen = set()
    for name in map(theme_name, choices):
        if name in seen:
            cause = f"Two of its themes would both be called “{name}”."
            raise VellumError(cause, "Rename a context, so that it has no space.", file=file)
        seen.add(name)


def _by_whole_name(modifiers: Sequence[Modifier], name: str) -> Choice | None:
    """The choice that makes the theme of this name, where there are several modifiers."""
    if len(modifiers) < 2:
        return None
    # Contexts may hold spaces, so each way to read the name so far is kept, by what is left of it.
    ways: dict[str, dict[str, str]] = {f"{name} ".casefold(): {}}
    for modifier in modifiers:
        ways = {
            rest.removeprefix(f"{context} ".casefold()): {**choice, modifier.name: context}
            for rest, choice in ways.items()
            for context in modifier.contexts
            if rest.startswith(f"{context} ".casefold())
        }
    return ways.get("")


def _contexts_meant(modifiers: Sequence[Modifier], pick: str) -> list[tuple[str, str]]:
    """The modifiers and contexts that one pick names. Raises if it names none, or is unclear."""
    spellings = [
        (spelling, (modifier.name, context))
        for modifier in modifiers
        for context in modifier.contexts
        for spelling in (context, f"{modifier.name}={context}")
    ]
    meant = [pair for spelling, pair in spellings if spelling == pick]
    if not meant:
        meant = [pair for spelling, pair in spellings if spelling.casefold() == pick.casefold()]
    if len(meant) > 1:
        options = listed((f"`--theme {as_typed('='.join(pair))}`" for pair in meant), "or")
        raise VellumError(f"“{pick}” could mean more than one thing.", f"Use {options}.")
    if meant:
        return meant
    if "," in pick:
        parts = pick.split(",")
        return [pair for part in parts for pair in _contexts_meant(modifiers, part.strip())]
    raise VellumError(f"There is no theme “{shortened(pick)}”.", _how_to_pick(modifiers))


def _how_to_pick(modifiers: Sequence[Modifier]) -> str:
    if len(modifiers) == 1:
        return f"Use `--theme` with {listed(modifiers[0].contexts, 'or')}."
    each = "; ".join(f"{name} is {listed(contexts, 'or')}" for name, contexts, _ in modifiers)
    example = as_typed(f"{modifiers[0].name}={modifiers[0].default}")
    return f"Use `--theme MODIFIER=CONTEXT`, as in `--theme {example}`: {each}."
