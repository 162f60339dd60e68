"""What every export is made from: a theme's tokens as flat variables, and a stamp."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from vellum.core.storage.outputs import UNSIGNED
from vellum.desks.tokens.config import TokensConfig
from vellum.desks.tokens.csstext import css_text, has_text
from vellum.desks.tokens.export.tailwind_names import TailwindNames
from vellum.desks.tokens.model import Composite, Series, Theme, Token, Value
from vellum.desks.tokens.names import kebab

MARK = "Made by vellum from design tokens"
"""Every export opens with this. vellum replaces no file that lacks it."""
REVIEWED, NOT_REVIEWED = "reviewed and approved", "not reviewed"


class Stamp(NamedTuple):
    source: str
    reviewed: bool

    @property
    def lines(self) -> tuple[str, ...]:
        state = REVIEWED if self.reviewed else NOT_REVIEWED
        return f"{MARK}: {state}. Do not edit.", f"Source SHA-256: {self.source}", UNSIGNED

    def to_json(self) -> dict[str, object]:
        return {"notice": self.lines[0], "schema_version": 1, **self._asdict()}

    def to_json_export(self) -> dict[str, object]:
        """The same, with a place for the checksum of the file that holds it."""
        return {"notice": self.lines[0], "checksum": UNSIGNED} | self.to_json()


class Variable(NamedTuple):
    name: str
    value: Value
    token: Token
    member: str
    """What follows the token's own name, such as `-font-size`, for a member of a composite."""
    is_first: bool


Naming = Callable[[Token, str], str]
"""From a token and a member to the name that a format has for it."""


def plain_name(token: Token, member: str) -> str:
    return kebab(token.name) + member


class Variables:
    def __init__(self, theme: Theme, config: TokensConfig, stamp: Stamp, title: str) -> None:
        self.theme = theme
        self.config = config
        self.stamp = stamp
        self.title = title
        self.tailwind_name: Naming = TailwindNames(theme, config)
        self._named: dict[Naming, list[Variable]] = {}

    def variables(self, name_of: Naming = plain_name) -> list[Variable]:
        if name_of not in self._named:
            found = [
                Variable(name_of(token, member), value, token, member, index == 0)
                for token in self.theme.tokens.values()
                if token.value
                for index, (member, value) in enumerate(_spread(token.value))
            ]
            # The width of `border` may well be the token `border-width`, which is no collision.
            own = {v.name: v.value.data for v in found if not v.member}
            self._named[name_of] = [
                v for v in found if not (v.member and own.get(v.name) == v.value.data)
            ]
        return self._named[name_of]

    def text(self, variable: Variable, name_of: Naming) -> str:
        """Its value, with each alias as `var()` of the name that `name_of` gives."""

        def reference(name: str, member: str = "") -> str:
            return f"var(--{name_of(self.theme.tokens[name], member)})"

        # A member that lies within an alias refers to the same member of that alias's target.
        assert variable.token.value
        for owner, value in _aliases(variable.token.value) if variable.member else ():
            if variable.member.startswith(f"{owner}-"):
                return reference(value.alias, variable.member.removeprefix(owner))
        return css_text(variable.value, reference)


def _parts(value: Value) -> Iterator[tuple[str, Value]]:
    if isinstance(value.data, Composite):
        yield from ((f"-{kebab(name)}", part) for name, part in value.data.members.items())
    elif isinstance(value.data, Series) and value.type in ("shadow", "gradient"):
        yield from ((f"-{n}", part) for n, part in enumerate(value.data.items, 1))


def _spread(value: Value, member: str = "") -> Iterator[tuple[str, Value]]:
    """The value as a whole, if CSS can say it so, and then each member."""
    if has_text(value):
        yield member, value
    for suffix, part in _parts(value):
        yield from _spread(part, member + suffix)


def _aliases(value: Value, member: str = "") -> Iterator[tuple[str, Value]]:
    """The outermost aliases in a value."""
    if value.alias:
        yield member, value
    else:
        for suffix, part in _parts(value):
            yield from _aliases(part, member + suffix)
