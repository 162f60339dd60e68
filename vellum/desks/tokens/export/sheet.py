"""What every export is made from: a theme's tokens as flat variables, and a stamp."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import cached_property
from types import MethodType
from typing import NamedTuple

from vellum.core.storage.outputs import UNSIGNED
from vellum.desks.tokens.config import TokensConfig
from vellum.desks.tokens.csstext import css_text, has_text
from vellum.desks.tokens.export.filtering import exported_part
from vellum.desks.tokens.export.font import font_shorthand, has_font_shorthand
from vellum.desks.tokens.export.tailwind_names import TailwindNames
from vellum.desks.tokens.model import Composite, Series, Theme, Token, Value
from vellum.desks.tokens.names import kebab, spelled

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

    @property
    def is_font(self) -> bool:
        """Whether it is a whole text style, which CSS says with the `font` shorthand."""
        return self.value.type == "typography" and isinstance(self.value.data, Composite)

    @property
    def resolved(self) -> str:
        """Its value as CSS, with every alias resolved."""
        if self.is_font:
            return font_shorthand(self.value, lambda _, member: css_text(member))
        return css_text(self.value)

    @property
    def deprecation(self) -> str | None:
        """Why its token is deprecated, on one line. Empty for no reason; None if it is not."""
        deprecated = self.token.notes.get("$deprecated")
        if not deprecated:
            return None
        return " ".join(deprecated.split()) if isinstance(deprecated, str) else ""


Naming = Callable[[Token, str], str]
"""From a token and a member to the name that a format has for it."""


class TokenSheet:
    """One theme, ready to be written in any format."""

    def __init__(self, theme: Theme, config: TokensConfig, stamp: Stamp, title: str) -> None:
        self.theme = theme
        self.config = config
        self.stamp = stamp
        self.title = title
        self.options = config.export
        self._named: dict[Naming, list[Variable]] = {}

    @cached_property
    def exported(self) -> Theme:
        """The theme with only the tokens that are exported, which refer to no others."""
        return exported_part(self.theme, self.options)

    def path(self, token: Token) -> str:
        """A token's dotted name, after any `rename` of it or of a group that it is in."""
        renames = self.options.rename
        group = token.name if renames else ""
        while group:
            if group in renames:
                return renames[group] + token.name.removeprefix(group)
            group = group.rpartition(".")[0]
        return token.name

    def plain_name(self, token: Token, member: str) -> str:
        """The name that most formats give to a token or a member, such as `body-font-size`."""
        prefix, naming = self.options.prefix, self.options.naming
        path = f"{prefix}.{self.path(token)}" if prefix else self.path(token)
        if naming == "kebab":
            return kebab(path) + member
        if naming == "path" and member:
            # A token in the same group as a `$root` may have the name of one of its members.
            return f"{spelled(path, naming)}--{member}"
        return spelled(f"{path}.{member[1:]}" if member else path, naming)

    def scss_name(self, token: Token, member: str) -> str:
        """The plain name, with `token-` before one that Sass would refuse or keep private."""
        name = self.plain_name(token, member)
        return name if name[0].isalpha() else f"token-{name}"

    @cached_property
    def tailwind_name(self) -> Naming:
        """Tailwind makes its utilities from the names, so `prefix` and `naming` do not apply."""
        name_of = TailwindNames(self.theme, self.config)
        if not self.options.rename:
            return name_of
        return lambda token, member: name_of(token._replace(name=self.path(token)), member)

    def naming(self, name_of: Callable[["TokenSheet", Token, str], str]) -> Naming:
        """Binds a naming to this sheet. Two bindings of it are equal, as `variables` needs."""
        return MethodType(name_of, self)

    @cached_property
    def text_sizes(self) -> set[str]:
        """The tokens that a text style takes its font size from."""
        found = set()
        for token in self.theme.tokens.values():
            style = token.value.data if token.value else None
            size = style.members.get("fontSize") if isinstance(style, Composite) else None
            if size and size.alias:
                found.add(size.alias)
        return found

    def variables(self, name_of: Naming | None = None) -> list[Variable]:
        """The theme's variables, named as `name_of` says. They are worked out once."""
        name_of = name_of or self.plain_name
        if name_of not in self._named:
            self._named[name_of] = self._flattened(name_of)
        return self._named[name_of]

    def _flattened(self, name_of: Naming) -> list[Variable]:
        found = []
        for token in self.exported.tokens.values():
            if not token.value:
                continue
            if not isinstance(token.value.data, (Composite, Series)):
                found.append(Variable(name_of(token, ""), token.value, token, "", True))
                continue
            spread = list(_spread(token.value))
            if has_font_shorthand(token.value):
                spread.append(("", token.value))
            for index, (member, value) in enumerate(spread):
                found.append(Variable(name_of(token, member), value, token, member, index == 0))
        return _without_repeats(found)

    def text(self, variable: Variable, name_of: Naming) -> str:
        """A variable's value as CSS, with each alias as `var()` of its name under `name_of`."""

        def reference(name: str, member: str = "") -> str:
            return f"var(--{name_of(self.theme.tokens[name], member)})"

        if variable.is_font:
            own = variable.token.name
            return font_shorthand(variable.value, lambda name, _: reference(own, f"-{kebab(name)}"))
        # A member that lies within an alias refers to the same member of that alias's target.
        assert variable.token.value
        if variable.member:
            for owner, value in _aliases(variable.token.value):
                if variable.member.startswith(f"{owner}-"):
                    return reference(value.alias, variable.member.removeprefix(owner))
        return css_text(variable.value, reference)


def _without_repeats(variables: list[Variable]) -> list[Variable]:
    """Leaves out what only repeats another variable, where it would take a name that is in use.

    The width of `border` may well be the token `border-width`, which is no collision. Nor is a
    `font` shorthand, since the members say all that it does, nor an old spelling that is kept as an
    alias of the new one, as `outlineColor` is of `outline-color`.
    """
    counts = Counter(each.name for each in variables)
    if len(counts) == len(variables):
        return variables
    names = {(each.token.name, each.member): each.name for each in variables}
    variables = [each for each in variables if names.get(_target(each)) != each.name]
    counts = Counter(each.name for each in variables)
    variables = [each for each in variables if not (each.is_font and counts[each.name] > 1)]
    whole = {each.name: each.value.data for each in variables if not each.member}
    return [
        each for each in variables if not (each.member and whole.get(each.name) == each.value.data)
    ]


def _target(variable: Variable) -> tuple[str, str]:
    """The token and member that a variable repeats, if its token is an alias."""
    return (variable.token.value.alias if variable.token.value else ""), variable.member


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
