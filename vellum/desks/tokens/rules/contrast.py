"""How readable a design's colours must be."""

import json
import math
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import groupby

from vellum.core.checks.finding import Severity
from vellum.core.checks.rule import Fault, rule
from vellum.core.wording import did_you_mean, listed
from vellum.desks.contrast import shown
from vellum.desks.tokens.config import TokensConfig
from vellum.desks.tokens.layout import CONFIG, DESK
from vellum.desks.tokens.levels import Level
from vellum.desks.tokens.model import Theme
from vellum.desks.tokens.name_patterns import back_references, matching, wildcards
from vellum.desks.tokens.pairings import ContrastRole, Measured, Pairing, Unmeasured

_BLOCKER, _WARNING = Severity.BLOCKER, Severity.WARNING
_NAME_IT = f"Name its background under `pairs` in {CONFIG}."
_USUAL_TEXT = ("color.text", "color.foreground", "color.fg", "fgColor", "text", "fg")
_USUAL_SURFACES = ("color.background", "color.bg", "bgColor", "background", "surface", "bg")


@rule("token.pair", DESK, _BLOCKER, dismissible=False)
def token_pair(config: TokensConfig, colors: Collection[str]) -> Iterator[Fault]:
    """A pattern under `pairs` in `tokens.config.json` matches no colour in any theme.

    A misspelt pattern would leave colours unchecked. `*` stands for any part of one step of a
    name, `**` for any number of steps, and `{a,b}` for either word.
    """
    for key, settings in config.pairs.items():
        backgrounds = [name for each in settings for name in (*each.on, each.over)]
        whole = [name for name in backgrounds if not back_references(name)]
        for pattern in dict.fromkeys((key, *whole)):
            if wildcards(pattern) and not matching(pattern, colors):
                yield Fault(
                    f"token.pair:{pattern}",
                    config.location("pairs", key),
                    f"The pattern {pattern} matches no colour.",
                    f"{did_you_mean(pattern, colors)}`*` is one step of a name, `**` any.",
                )


@rule("token.surface", DESK, _BLOCKER, dismissible=False)
def token_surface(theme: Theme, config: TokensConfig, measured: Measured) -> Iterator[Fault]:
    """The default surface, or a background named in `pairs`, is not opaque.

    What shows through it is unknown, so no contrast can be measured on it. A pair can say what is
    under its background, with `over`.
    """
    fixes = {
        each.on: 'Say what is under it, with `"over": NAME` in its pair, or make it opaque.'
        for each in measured.unmeasured
        if each.why == "translucent" and each.basis == "config"
    }
    default = config.default(theme, "surface")
    if default and default.color and default.color.alpha != 1:
        fixes[default.name] = "Give it the colour that it has on screen, with no alpha."
    for name, fix in fixes.items():
        issue = f"{name} is not opaque, so contrast cannot be measured on it."
        yield Fault(f"token.surface:{name}", theme.tokens[name].place.location(name), issue, fix)


@rule("token.contrast-text", DESK, _BLOCKER)
def contrast_text(pairs: Iterable[Pairing]) -> Iterator[Fault]:
    """A text colour has too little contrast on one of its backgrounds.

    Under `open` the levels are WCAG 2.2's: 4.5:1, also for muted and placeholder text; 3:1 for
    large text; none for disabled text. Under `strict` the design contract lets a name with the
    word `muted`, `subtle`, `disabled` or `placeholder` have 3:1, which is not a WCAG pass.

    The finding offers the nearest colour of the same hue that passes on all its backgrounds.
    `on-brand` is measured on `brand`. Name any other background, or another level, under `pairs`
    in `tokens.config.json`.
    """
    return _too_faint("text", pairs)


@rule("token.contrast-accent", DESK, _BLOCKER)
def contrast_accent(pairs: Iterable[Pairing]) -> Iterator[Fault]:
    """An accent colour has less than 3:1 contrast on its surface.

    Accents mark controls and focus, for which WCAG 2.2 asks 3:1. Under `open` a label such as
    `accent.on-default` is text and needs 4.5:1, and a shade such as `accent.100` or
    `accent.subtle` only gets a warning.
    """
    return _too_faint("accent", pairs)


@rule("token.contrast-graphic", DESK, _BLOCKER)
def contrast_graphic(pairs: Iterable[Pairing]) -> Iterator[Fault]:
    """A border, an icon or a focus ring has less than 3:1 contrast on its background.

    WCAG 2.2 asks that only of what is needed to make out a control or a graphic, which a name
    does not tell. So it is an error for the focus ring and for what `pairs` names, and otherwise
    a warning. Give a colour that is only decoration the level `exempt`.
    """
    return _too_faint("graphic", pairs)


def _too_faint(role: ContrastRole, pairs: Iterable[Pairing]) -> Iterator[Fault]:
    failures = (pair for pair in pairs if pair.role == role and not pair.passes)
    for name, group in groupby(failures, key=lambda pair: pair.token.name):
        failed = list(group)
        first = failed[0]
        ratios = {_demand(pair): math.floor(pair.ratio * 10_000) / 10_000 for pair in failed}
        yield Fault(
            f"token.contrast-{role}:{name}",
            first.token.place.location(name),
            f"{name} has a contrast of {'; and '.join(_shortfalls(failed))}.",
            _advice(first),
            facts=json.dumps(ratios),
            severity=_WARNING if first.is_guess else None,
        )


def _demand(pair: Pairing) -> str:
    return f"on {pair.surface.name}, needing {pair.required:g}"


def _shortfalls(failed: Sequence[Pairing]) -> Iterator[str]:
    for required, pairs in groupby(failed, key=lambda pair: pair.required):
        ratios = listed(f"{shown(pair.ratio)}:1 on {pair.surface.name}" for pair in pairs)
        yield f"{ratios}, but needs {required:g}:1"


def _advice(pair: Pairing) -> str:
    if pair.basis == "unknown":
        return f"Its name speaks of another background, which was not found. {_NAME_IT}"
    if pair.is_unseen:
        return f"It is all but the surface's colour, so it may sit on something else. {_NAME_IT}"
    is_shared = len(pair.demands) > 1
    if better := pair.better:
        where = " on all its backgrounds" if is_shared else ""
        advice = f"The nearest colour of its hue that passes{where} is {better.hex}."
    elif is_shared:
        advice = "No colour of its hue passes on all its backgrounds; use two tokens."
    else:
        advice = "No colour of its hue passes there; change the surface."
    if pair.is_guess:
        return f"{advice} If it is only decoration, give it the level `exempt` under `pairs`."
    if pair.basis != "config":
        return f"{advice} If it sits on something else, name that under `pairs`."
    return advice


@rule("token.contrast-unmeasured", DESK, _BLOCKER)
def contrast_unmeasured(
    measured: Measured, config: TokensConfig, known: Collection[str], whole: bool
) -> Iterator[Fault]:
    """A colour needs contrast, but it could not be measured on its background.

    One of the two is known only to a browser, as `var(--x)` is, or the background is translucent
    or was not found. It is an error for a pair in the config and for a design's text and accents,
    and otherwise a warning. Name the background under `pairs`, or give the level `exempt`.
    """
    misspelt = set(config.backgrounds).difference(known)
    left = (each for each in measured.unmeasured if not _has_own_rule(each, misspelt))
    for name, group in groupby(left, key=lambda each: each.token.name):
        own = list(group)
        first = own[0]
        issue = f"{name} was not measured on {listed(each.on for each in own)}: {_cause(first)}."
        blocks = first.basis == "config" or (whole and not first.is_guess)
        yield Fault(
            f"token.contrast-unmeasured:{name}",
            first.token.place.location(name),
            issue,
            _remedy(first),
            severity=None if blocks else _WARNING,
        )
    for pair in measured.pairs:
        if pair.basis == "unknown" and pair.passes and pair.level is not Level.EXEMPT:
            name = pair.token.name
            yield Fault(
                f"token.contrast-unmeasured:{name}",
                pair.token.place.location(name),
                f"{name} passes on {pair.surface.name}, but its name speaks of another background.",
                _NAME_IT,
                severity=_WARNING,
            )


def _has_own_rule(each: Unmeasured, misspelt: Collection[str]) -> bool:
    """Whether `token.surface` or `token.role` says what is wrong with its background."""
    if each.why == "translucent":
        return each.basis != "name"
    return each.why == "missing" and each.on in misspelt


def _cause(each: Unmeasured) -> str:
    return {
        "foreground": "only a browser knows its colour",
        "background": f"only a browser knows the colour of {each.on}",
        "translucent": "that is not opaque",
        "missing": "there is no such colour",
    }[each.why]


def _remedy(each: Unmeasured) -> str:
    if each.why == "translucent":
        return 'Say what is under it, with `{"over": NAME}` under `pairs`.'
    if each.why == "missing":
        return _NAME_IT
    return "Write the colour itself, or give it the level `exempt` under `pairs`."


@rule("token.contrast-unchecked", DESK, Severity.NOTE, dismissible=False)
def contrast_unchecked(theme: Theme, config: TokensConfig, measured: Measured) -> Iterator[Fault]:
    """Loose files do not say which colours are text and which is the surface.

    Their notation was checked, but not their contrast. Name the groups under `roles` in a
    `tokens.config.json` beside them. A design under review fails without these roles.
    """
    has_text = bool(config.tokens(theme, "text"))
    if has_text and config.default(theme, "surface"):
        return
    if not has_text and any(pair.role == "text" for pair in measured.pairs):
        return  # The config's pairs stand in for the roles.
    fix = f"If they have other names, give them under `roles` in {CONFIG}."
    if likely := _likely_roles(theme):
        fix = f"Try `{json.dumps({'roles': likely})}` in {CONFIG}."
    beyond = " beyond the config's pairs" if config.pairs else ""
    issue = f"Text contrast not checked{beyond}: it takes text colours and a default surface."
    yield Fault("token.contrast-unchecked", theme.place.location(), issue, fix)


def _likely_roles(theme: Theme) -> dict[str, str]:
    """The groups that look like text and surfaces, if there are both."""
    texts = [group for group in _USUAL_TEXT if group in theme.groups]
    surfaces = [
        group
        for group in _USUAL_SURFACES
        if TokensConfig(roles={"surface": group}).default(theme, "surface")
    ]
    return {"text": texts[0], "surface": surfaces[0]} if texts and surfaces else {}
