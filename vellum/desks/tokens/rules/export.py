"""What stands in the way of an export."""

from collections.abc import Iterable, Iterator

from vellum.core.checks.finding import Severity
from vellum.core.checks.rule import Fault, rule
from vellum.desks.tokens.config import TokensConfig
from vellum.desks.tokens.layout import CONFIG, DESK
from vellum.desks.tokens.model import Theme, Token


@rule("export.collision", DESK, Severity.BLOCKER, dismissible=False)
def export_collision(named: Iterable[tuple[str, Token]]) -> Iterator[Fault]:
    """Two tokens would have the same name in an export.

    Exports join the words of a path with hyphens, so `color.textMuted` and `color.text.muted`
    coincide, and one would silently replace the other. Rename one.
    """
    owners: dict[str, Token] = {}
    for name, token in named:
        if name in owners:
            yield Fault(
                f"export.collision:{token.name}",
                token.place.location(token.name),
                f"{owners[name].name} and {token.name} would both be exported as {name}.",
                "Rename one of them.",
            )
        owners.setdefault(name, token)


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
