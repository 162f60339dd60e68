"""Patterns for tokens' names, as the config's `pairs` and `exclude` take them."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from vellum.core.patterns import regex
from vellum.desks.tokens.model import OWN_TOKEN

_WILDCARD = regex(r"(\*\*+|\*|\{[^{}]*\})")
_BACK_REFERENCE = regex(r"\$([1-9])")
_MOST_WILDCARDS = 5
"""More could take very long to fail on a long name."""


def as_pattern(value: object) -> str:
    """Reads a name or a pattern from the config. Raises as the readers in `fields` do."""
    if not isinstance(value, str) or not value.strip():
        raise ValueError("the name of a token, or a pattern such as `color.text.*`")
    if not {"{", "}"}.isdisjoint(_WILDCARD.sub("", value)):
        raise ValueError("a pattern whose braces are closed, as in `bg.{default,muted}`")
    if wildcards(value) > _MOST_WILDCARDS:
        raise ValueError(f"a pattern with at most {_MOST_WILDCARDS} wildcards")
    return value


def wildcards(pattern: str) -> int:
    """How many of `*`, `**` and `{a,b}` it has. A plain name has none."""
    return len(_WILDCARD.findall(pattern))


def specificity(pattern: str) -> tuple[bool, int, int]:
    """Orders patterns: a plain name is highest, and then the one that spells out most."""
    spelt = _WILDCARD.sub(lambda found: "" if "*" in found[0] else _shortest(found[0]), pattern)
    return not wildcards(pattern), len(spelt), -pattern.count("*")


def _choices(braces: str) -> list[str]:
    return [choice.strip() for choice in braces[1:-1].split(",")]


def _shortest(braces: str) -> str:
    return min(_choices(braces), key=len)


@lru_cache(maxsize=1024)
def _compiled(pattern: str) -> re.Pattern[str]:
    pieces = []
    for piece in _WILDCARD.split(pattern):
        if piece == "*":
            pieces.append(r"([^.]*)")
        elif piece.startswith("**"):
            pieces.append("(.*)")
        elif piece.startswith("{"):
            pieces.append(f"({'|'.join(map(re.escape, _choices(piece)))})")
        else:
            pieces.append(re.escape(piece))
    own_token = "|".join(map(re.escape, OWN_TOKEN))
    return re.compile(rf"{''.join(pieces)}(?:\.(?:{own_token}))?", re.DOTALL)


def matching(pattern: str, names: Iterable[str]) -> dict[str, tuple[str, ...]]:
    """The names that match, each with what the wildcards stood for.

    `*` is any part of one step, `**` any number of steps, and `{a,b}` either. A group's own token
    answers to the group's name.
    """
    match = _compiled(pattern).fullmatch
    return {name: found.groups() for name in names if (found := match(name))}


def matching_or_within(pattern: str, names: Sequence[str]) -> list[str]:
    """The names that match, and those in a group that does."""
    return [*(matching(pattern, names) | matching(f"{pattern}.**", names))]


def back_references(pattern: str) -> list[int]:
    """The numbers of its `$1`, `$2` and so on."""
    return [int(number) for number in _BACK_REFERENCE.findall(pattern)]


def filled_in(pattern: str, matched: Sequence[str]) -> str:
    """Replaces `$1`, `$2` and so on with what another pattern's wildcards stood for."""
    if not matched:
        return pattern
    return _BACK_REFERENCE.sub(lambda found: matched[int(found[1]) - 1], pattern)
