"""What a design's tokens must hold."""

from collections.abc import Collection, Iterator

from vellum.core.checks.finding import Finding, Location, Severity
from vellum.core.checks.rule import Fault, rule
from vellum.core.wording import counted
from vellum.desks.tokens.config import ROLES, TokensConfig
from vellum.desks.tokens.csstext import css_text
from vellum.desks.tokens.layout import DESK
from vellum.desks.tokens.model import Quantity, Series, Theme
from vellum.desks.tokens.name_patterns import matching
from vellum.desks.tokens.read import notation
from vellum.desks.tokens.read.notation import Flaws

_COLOR_ROLES = ("text", "surface", "accent")
_BLOCKER = Severity.BLOCKER


@rule("token.group", DESK, _BLOCKER, dismissible=False)
def token_group(theme: Theme, config: TokensConfig) -> Iterator[Fault]:
    """One of the groups `color`, `typography`, `spacing` and `radius` is missing.

    A design is all four; `motion` is optional. A group is not needed if `roles` in
    `tokens.config.json` points everything that it would hold at other names.
    """
    needed = [
        role.group for name, role in ROLES.items() if role.fewest and name not in config.roles
    ]
    top_groups = dict.fromkeys(path.partition(".")[0] for path in needed)
    for group in top_groups:
        if group not in theme.groups:
            issue = f"There is no group `{group}`."
            yield Fault(f"token.group:{group}", theme.place.location(), issue, "Add it.")


@rule("token.role", DESK, _BLOCKER, dismissible=False)
def token_role(
    theme: Theme, config: TokensConfig, known: Collection[str], whole: bool
) -> Iterator[Fault]:
    """`color.text`, `color.surface` or `color.accent` is empty, or a default is missing.

    Contrast is measured on `color.surface.default`, and `color.text.default` is the body text.
    It also fires when `tokens.config.json` names a token or a group that is not there.
    """
    absent = [name for name in config.roles.values() if not theme.within(name)]
    # A pair may name a token that only some themes have, or that is left out.
    absent += (name for name in config.paired if name not in known and not matching(name, known))
    for name in sorted(set(absent)):
        issue = f"The config names {name}, but there is no such token."
        fix = "Correct the name."
        if name not in config.roles.values() and theme.within(name):
            fix = f"It is a group; `{name}.**` names its tokens."
        yield Fault(f"token.role:{name}", Location(config.file), issue, fix)
    for role in _roles_needed(config, whole):
        group = config.group(role)
        where = theme.place.location()
        if not config.tokens(theme, role) or group in theme.tokens:
            if role not in config.roles:
                issue = f"There is no group of tokens called {group}."
                yield Fault(f"token.role:{group}", where, issue, f"Add {group}.default.")
        elif role != "accent" and config.default(theme, role) is None:
            issue = f"There is no token {group}.default."
            yield Fault(f"token.role:{group}.default", where, issue, "Add it.")


def _roles_needed(config: TokensConfig, whole: bool) -> tuple[str, ...]:
    """The colour roles to fill. Loose files need only a surface, and only if they map a colour."""
    if whole:
        return _COLOR_ROLES
    if any(role in config.roles for role in _COLOR_ROLES):
        return ("surface",)
    return ()


@rule("token.scale", DESK, _BLOCKER, dismissible=False)
def token_scale(theme: Theme, config: TokensConfig) -> Iterator[Fault]:
    """A scale is too short to design with.

    It takes at least 1 token in `typography.font`, 3 in `typography.size`, 4 in `spacing` and 1
    in `radius`.
    """
    for name, role in ROLES.items():
        tokens = config.tokens(theme, name)
        group = config.group(name)
        if name not in _COLOR_ROLES and len(tokens) < role.fewest:
            place = tokens[0].place if tokens else theme.place
            yield Fault(
                f"token.scale:{group}",
                place.location(group),
                f"{group} has {counted(len(tokens), 'token')}, but needs {role.fewest}.",
                f"Add {role.fewest - len(tokens)} more.",
            )


@rule("token.group-type", DESK, _BLOCKER)
def token_group_type(theme: Theme, config: TokensConfig) -> Iterator[Fault]:
    """A token is not of the type that its group holds.

    `color` holds colours; `typography.font`, font families; `typography.size`, `spacing` and
    `radius`, dimensions; `motion.duration`, durations; `motion.easing`, cubic Béziers. A colour
    typed as a string would otherwise slip past the contrast check.
    """
    expected: list[tuple[str, str]] = []
    for group, group_type in config.group_types:
        expected.extend((token.name, group_type) for token in theme.within(group))
    expected += ((name, "color") for name in config.paired)
    for name, wanted in dict.fromkeys(expected):
        token = theme.tokens.get(name)
        if token and token.value and token.type != wanted:
            yield Fault(
                f"token.group-type:{name}",
                token.place.location(name),
                f"{name} is of type {token.type or 'none'}, where a {wanted} is due.",
                f'Give it "$type": "{wanted}", or move it to another group.',
            )


def out_of_range(theme: Theme, config: TokensConfig) -> list[Finding]:
    """Finds type sizes of zero or less, and radii below zero."""
    flaws = Flaws()
    for role, fix in (("size", "A type size is above zero."), ("radius", "A radius is 0 or more.")):
        for token in config.tokens(theme, role):
            if token.value is None:
                continue
            data = token.value.data
            sides = [item.data for item in data.items] if isinstance(data, Series) else [data]
            least = min((side.amount for side in sides if isinstance(side, Quantity)), default=1)
            if least < 0 or (least == 0 and role == "size"):
                issue = f"{token.name} is {css_text(token.value)}."
                flaws.add(notation.token_dimension, token.name, token.place, issue, fix)
    return flaws.findings
