"""What every export is made from: a theme's tokens as flat variables, and a stamp."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from vellum.core.storage.outputs import UNSIGNED
from vellum.desks.tokens.config import TokensConfig
from vellum.desks.tokens.csstext import css_text, has_text
from vellum.desks.tokens.export.tailwind_names import TailwindNames
from vellum.desks.tokens.model import Composite, Series, Theme, Token, Value
from vellum.desks.tokens.names import kebab

MADE_BY = "Made by vellum from design tokens"
"""Every export opens with this. vellum replaces no file that lacks it."""
REVIEWED = "reviewed and approved"
NOT_REVIEWED = "not reviewed"


class Stamp(NamedTuple):
    """What an export says of itself: the hash of its source, and whether that was reviewed."""

    source: str
    reviewed: bool

    @property
    def notice(self) -> str:
        state = REVIEWED if self.reviewed else NOT_REVIEWED
        return f"{MADE_BY}: {state}. Do not edit."

    @property
    def lines(self) -> tuple[str, ...]:
        """The comment that an export opens with. Its last line is a place for the checksum."""
        return self.notice, f"Source SHA-256: {self.source}", UNSIGNED

    def to_json(self) -> dict[str, object]:
        return {"notice": self.notice, "schema_version": 1, **self._asdict()}

    def to_json_export(self) -> dict[str, object]:
        """`to_json`, with a place for the checksum of the file that holds it."""
        return {"notice": self.notice, "checksum": UNSIGNED} | self.to_json()


class Variable(NamedTuple):
    """One name and value in an export. A composite token makes several."""

    name: str
    value: Value
    token: Token
    member: str
    """What follows the token's own name, such as `-font-size`, for a member of a composite."""
    is_first: bool
    """It is its token's first variable, which gets the token's description."""


Naming = Callable[[Token, str], str]
"""From a token and a member to the name that a format has for it."""


def plain_name(token: Token, member: str) -> str:
    """The name that most formats give to a token or a member, such as `body-font-size`."""
    return kebab(token.name) + member


class TokenSheet:
    """One theme, ready to be written in any format."""

    def __init__(self, theme: Theme, config: TokensConfig, stamp: Stamp, title: str) -> None:
        self.theme = theme
        self.config = config
        self.stamp = stamp
        self.title = title
        self.tailwind_name: Naming = TailwindNames(theme, config)
        self._named: dict[Naming, list[Variable]] = {}

    def variables(self, name_of: Naming = plain_name) -> list[Variable]:
        """The theme's variables, named as `name_of` says. They are worked out once."""
        if name_of not in self._named:
            self._named[name_of] = self._flattened(name_of)
        return self._named[name_of]

    def _flattened(self, name_of: Naming) -> list[Variable]:
        found = []
        for token in self.theme.tokens.values():
            if not token.value:
                continue
            for index, (member, value) in enumerate(_spread(token.value)):
                found.append(Variable(name_of(token, member), value, token, member, index == 0))
        # The width of `border` may well be the token `border-width`, which is no collision.
        whole = {each.name: each.value.data for each in found if not each.member}
        return [
            each for each in found if not (each.member and whole.get(each.name) == each.value.data)
        ]

    def text(self, variable: Variable, name_of: Naming) -> str:
        """A variable's value as CSS, with each alias as `var()` of its name under `name_of`."""

        def reference(name: str, member: str = "") -> str:
            return f"var(--{name_of(self.theme.tokens[name], member)})"

        # A member that lies within an alias refers to the same member of that alias's target.
        assert variable.token.value
        if variable.member:
            for owner, value in _aliases(variable.token.value):
                if variable.member.startswith(f"{owner}-"):
                    return reference(value.alias, variable.member.removeprefix(owner))
        return css_text(variable.value, reference)


def _parts(value: Value) -> Iterator[tuple[str, Value]]:
    """Yields a value's members or layers, each with the suffix that it adds to a name."""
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
