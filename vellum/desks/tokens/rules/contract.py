"""What a design's tokens must hold, and how readable its colours must be."""

from collections.abc import Iterable, Iterator

from vellum.core.checks.finding import Finding, Location, Severity
from vellum.core.checks.rule import Fault, rule
from vellum.core.wording import counted
from vellum.desks.contrast import nearest_passing, shown
from vellum.desks.tokens.config import ROLES, TokensConfig
from vellum.desks.tokens.csstext import css_text
from vellum.desks.tokens.layout import CONFIG, DESK
from vellum.desks.tokens.model import Quantity, Series, Theme
from vellum.desks.tokens.pairings import ContrastRole, Pairing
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
def token_role(theme: Theme, config: TokensConfig, whole: bool) -> Iterator[Fault]:
    """`color.text`, `color.surface` or `color.accent` is empty, or a default is missing.

    Contrast is measured on `color.surface.default`, and `color.text.default` is the body text.
    It also fires when `tokens.config.json` names a token or a group that is not there.
    """
    named = {*config.roles.values(), *config.pairs, *config.pairs.values()}
    for name in sorted(named - theme.tokens.keys()):
        may_be_group = name in config.roles.values() and name not in config.pairs
        if not (may_be_group and theme.within(name)):
            issue = f"The config names {name}, but there is no such token."
            yield Fault(f"token.role:{name}", Location(config.file), issue, "Correct the name.")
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


@rule("token.group-type", DESK, _BLOCKER, dismissible=False)
def token_group_type(theme: Theme, config: TokensConfig) -> Iterator[Fault]:
    """A token is not of the type that its group holds.

    `color` holds colours; `typography.font`, font families; `typography.size`, `spacing` and
    `radius`, dimensions; `motion.duration`, durations; `motion.easing`, cubic Béziers. A colour
    typed as a string would otherwise slip past the contrast check.
    """
    expected: list[tuple[str, str]] = []
    for group, group_type in config.group_types:
        expected.extend((token.name, group_type) for token in theme.within(group))
    for foreground, background in config.pairs.items():
        expected += [(foreground, "color"), (background, "color")]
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


@rule("token.surface", DESK, _BLOCKER, dismissible=False)
def token_surface(theme: Theme, config: TokensConfig) -> Iterator[Fault]:
    """The default surface, or a background named in `pairs`, is not opaque.

    What shows through it is unknown, so no contrast can be measured on it.
    """
    backgrounds = [theme.tokens.get(name) for name in config.pairs.values()]
    for token in (config.default(theme, "surface"), *backgrounds):
        if token and token.color and token.color.alpha != 1:
            yield Fault(
                f"token.surface:{token.name}",
                token.place.location(token.name),
                f"{token.name} is not opaque, so contrast cannot be measured on it.",
                "Give it the colour that it has on screen, with no alpha.",
            )


@rule("token.contrast-text", DESK, _BLOCKER, dismissible=False)
def contrast_text(pairs: Iterable[Pairing]) -> Iterator[Fault]:
    """A text colour has less than 4.5:1 contrast on its surface.

    3:1 is enough if its name has the word `muted`, `subtle`, `disabled` or `placeholder`. A
    translucent colour is blended onto the surface first. The ratio is WCAG 2's, unrounded.

    The finding offers the nearest colour of the same hue that passes. For text that sits on
    another background, name that background under `pairs` in `tokens.config.json`.
    """
    return _too_faint("text", pairs)


@rule("token.contrast-accent", DESK, _BLOCKER, dismissible=False)
def contrast_accent(pairs: Iterable[Pairing]) -> Iterator[Fault]:
    """An accent colour has less than 3:1 contrast on its surface.

    Accents mark controls and focus, for which WCAG 2 asks 3:1. A colour that is only decoration
    belongs in another group, such as `color.line`.
    """
    return _too_faint("accent", pairs)


def _too_faint(role: ContrastRole, pairs: Iterable[Pairing]) -> Iterator[Fault]:
    for pair in pairs:
        if pair.role != role or pair.passes:
            continue
        name = pair.token.name
        issue = (
            f"{name} has a contrast of {shown(pair.ratio)}:1 on {pair.surface.name}, "
            f"but needs {pair.required:g}:1."
        )
        if better := nearest_passing(pair.color, pair.background, pair.required):
            fix = f"The nearest colour of its hue that passes is {better.hex}."
        else:
            fix = "No colour of its hue passes there; change the surface."
        yield Fault(f"token.contrast-{role}:{name}", pair.token.place.location(name), issue, fix)


@rule("token.contrast-unchecked", DESK, Severity.NOTE, dismissible=False)
def contrast_unchecked(theme: Theme, config: TokensConfig) -> Iterator[Fault]:
    """Loose files do not say which colours are text and which is the surface.

    Their notation was checked, but not their contrast. Name the groups under `roles` in a
    `tokens.config.json` beside them. A design under review fails without these roles.
    """
    if not (config.default(theme, "surface") and config.tokens(theme, "text")):
        yield Fault(
            "token.contrast-unchecked",
            theme.place.location(),
            "Text contrast not checked: it takes text colours and a default surface.",
            f"If they have other names, give them under `roles` in {CONFIG}.",
        )
