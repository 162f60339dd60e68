"""What stands in the way of an export."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from vellum.core.checks.finding import Severity
from vellum.core.checks.rule import Fault, rule
from vellum.core.wording import as_typed, listed
from vellum.desks.tokens.config import TokensConfig
from vellum.desks.tokens.layout import CONFIG, DESK
from vellum.desks.tokens.model import Theme, Token

_MOST_NAMED = 8


class Collision(NamedTuple):
    """Two tokens that an export would give the same name."""

    name: str
    first: Token
    second: Token
    settled_by_path: bool
    """The `path` naming would keep them apart."""


@rule("export.collision", DESK, Severity.BLOCKER, dismissible=False)
def export_collision(collisions: Iterable[Collision]) -> Iterator[Fault]:
    """Two tokens would have the same name in an export.

    Exports join the words of a path with hyphens, so `color.textMuted` and `color.text.muted`
    coincide, and one would silently replace the other. The `path` naming keeps them apart, and
    `rename` exports one under another name. Both are flags of `build`, and settings under `export`
    in `tokens.config.json`.
    """
    for name, first, second, settled_by_path in collisions:
        fix = f"Export one under another name, with `--rename {as_typed(second.name)}=NAME`"
        if settled_by_path:
            fix += ", or keep all names apart with `--naming path`"
        yield Fault(
            f"export.collision:{second.name}",
            second.place.location(second.name),
            f"{first.name} and {second.name} would both be exported as {name}.",
            f"{fix}. To keep the choice, put it under `export` in {CONFIG}.",
        )


@rule("export.option", DESK, Severity.BLOCKER, dismissible=False)
def export_option(theme: Theme, faults: Iterable[tuple[str, str, str]]) -> Iterator[Fault]:
    """An export option does not fit the tokens.

    A filter, a new name or a media query is given for something that is not there, so the exports
    would not be what was asked for. Correct the flag, or the setting under `export` in
    `tokens.config.json`.
    """
    for key, issue, fix in faults:
        yield Fault(f"export.option:{key}", theme.place.location(), issue, fix)


@rule("export.inexact", DESK, Severity.WARNING, dismissible=False)
def export_inexact(theme: Theme, format_name: str, losses: Mapping[str, str]) -> Iterator[Fault]:
    """An app's platform cannot express a token or a theme, or has only something near it.

    A length in `%` or `vw` and a `calc()` need a browser, and Android's XML has no wide colours.
    The top of the exported file lists each one. Give the token a fixed value, or leave it out of
    that export with `--omit`.
    """
    by_loss: dict[str, list[str]] = {}
    for name, loss in losses.items():
        by_loss.setdefault(loss, []).append(name)
    for loss, names in by_loss.items():
        named = names[:_MOST_NAMED]
        if len(names) > len(named):
            named.append(f"{len(names) - len(named)} more")
        yield Fault(
            f"export.inexact:{format_name}:{names[0]}",
            theme.place.location(),
            f"In the {format_name} export, {listed(named)}: {loss}.",
            "The top of the file lists each. `--omit` leaves a token out, and `--theme` picks one.",
        )


@rule("export.theme", DESK, Severity.BLOCKER, dismissible=False)
def export_theme(theme: Theme, config: TokensConfig) -> Iterator[Fault]:
    """A Textual theme was asked for, but there is no text, surface or accent to make it from.

    Name their groups under `roles` in `tokens.config.json`.
    """
    is_there = {
        "text": config.default(theme, "text") is not None,
        "surface": config.default(theme, "surface") is not None,
        "accent": bool(config.tokens(theme, "accent")),
    }
    missing = [role for role in is_there if not is_there[role]]
    for role in missing:
        yield Fault(
            f"export.theme:{role}",
            theme.place.location(),
            f"A Textual theme needs {config.group(role)}.default.",
            f"Add it, or give the {role} under `roles` in {CONFIG}.",
        )
