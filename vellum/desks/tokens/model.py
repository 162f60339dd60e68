"""Tokens as every rule and export sees them, whichever dialect they were written in."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import Any, NamedTuple, TypeAlias

from vellum.core.checks.finding import Finding, Location
from vellum.core.formats.datafile import Trail
from vellum.core.formats.jsonfile import member_lines
from vellum.desks.color import Color

OWN_TOKEN = ("$root", "_")
"""The names under which a group holds a token of its own."""


class Profile(StrEnum):
    """Which notations are accepted. The readers call the open profile `relaxed`."""

    STRICT = "strict"
    OPEN = "open"


@dataclass(frozen=True, eq=False)
class TokenFile:
    """A JSON file's path and text."""

    file: str
    text: str

    @cached_property
    def lines(self) -> dict[Trail, int]:
        """The line of each member, by the keys that lead to it."""
        lines: dict[Trail, int] = {(): 1}
        for trail, line in member_lines(self.text):
            lines.setdefault(trail[:-1], line)  # An item of a list stands at its first key.
            lines[trail] = line
        return lines


class TokenPlace(NamedTuple):
    """Where a token or group is written. Its line is worked out only for a finding."""

    source: TokenFile
    trail: Trail = ()

    def location(self, quote: str = "") -> Location:
        trail = self.trail
        while trail not in self.source.lines:
            trail = trail[:-1]
        return Location(self.source.file, self.source.lines[trail], quote)


class Quantity(NamedTuple):
    amount: float
    unit: str = ""


class Fonts(NamedTuple):
    names: tuple[str, ...]


class Bezier(NamedTuple):
    points: tuple[float, ...]


class Composite(NamedTuple):
    """A value with named members, such as a shadow or a text style."""

    members: Mapping[str, "Value"]


class Series(NamedTuple):
    """A shadow's layers, a gradient's stops, or the sides in `8px 16px`."""

    items: tuple["Value", ...]


class Css(NamedTuple):
    """One well-formed CSS value that only a browser can work out, such as `currentColor`.

    A value of any type may be one, so a colour token need not have a colour to measure. It is
    safe in a declaration, a comment or a `<style>` element as it stands.
    """

    text: str
    """With each alias in it replaced by that token's value."""
    written: str = ""
    """With each alias in it as `{its.name}`. Empty if it has none."""


Data: TypeAlias = Color | Quantity | Fonts | Bezier | Composite | Series | Css | str | bool


class Value(NamedTuple):
    """A typed value, with every reference in it resolved."""

    type: str
    data: Data
    alias: str = ""
    """The token that it is an alias of."""


class Token(NamedTuple):
    """A resolved token. Its name is its dotted path, such as `color.text.default`."""

    name: str
    type: str
    value: Value | None
    """None if it is wrong, or rests on a token that is. A finding says which."""
    place: TokenPlace
    notes: Mapping[str, Any]
    """Its `$description`, `$deprecated` and `$extensions`."""
    is_source: bool = False
    """It is there for others to refer to, and is not exported itself."""
    has_supplied_unit: bool = False
    """It is written as a bare number, or as a sum of such, and the reader gave it its unit."""

    @property
    def description(self) -> str:
        """Its `$description`, on one line."""
        return " ".join(str(self.notes.get("$description") or "").split())

    @property
    def color(self) -> Color | None:
        """None if it is no colour, or is one that only a browser knows, which is `Css`."""
        if self.value and isinstance(self.value.data, Color):
            return self.value.data
        return None


class Theme(NamedTuple):
    """One whole set of tokens. Files without themes make one theme with no name."""

    name: str
    tokens: Mapping[str, Token]
    groups: Mapping[str, Mapping[str, Any]]
    """The notes of each group, by its dotted name. The top of the file is named ""."""
    place: TokenPlace
    findings: tuple[Finding, ...]
    contexts: Mapping[str, str] = {}
    """The choices that make it, in the order in which they apply, such as `{"theme": "dark"}`."""
    is_default: bool = True
    """It is what a page gets when it chooses nothing. Of several themes, exactly one is."""

    def within(self, group: str) -> list[Token]:
        """The tokens in a group at any depth, or the token of that name."""
        prefix = f"{group}."
        return [t for name, t in self.tokens.items() if name.startswith(prefix) or name == group]

    @property
    def counts(self) -> dict[str, int]:
        """The number of tokens in each top-level group."""
        counts: dict[str, int] = {}
        for name in self.tokens:
            top = name.partition(".")[0]
            counts[top] = counts.get(top, 0) + 1
        return counts
