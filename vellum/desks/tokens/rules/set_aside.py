"""What the person has set aside, which every report still mentions."""

from collections.abc import Collection, Iterable, Iterator, Sequence

from vellum.core.checks.finding import Finding, Location, Severity
from vellum.core.checks.rule import Fault, rule
from vellum.core.wording import as_typed, counted, did_you_mean, listed
from vellum.desks.tokens.dismissals import TokenDismissal
from vellum.desks.tokens.layout import DESK
from vellum.desks.tokens.model import Token

_MOST_NAMED = 5


@rule("token.exclude", DESK, Severity.BLOCKER, dismissible=False)
def token_exclude(
    pattern: str, matches: Sequence[str], names: Collection[str], where: Location
) -> Iterator[Fault]:
    """A pattern under `exclude`, or given to `--exclude`, matches no token.

    It is misspelt, or its token is gone. One that does match gets a note instead: its tokens are
    neither checked nor exported, and a token that refers to one is exported with its value.
    """
    key = f"token.exclude:{pattern}"
    if not matches:
        fix = f"{did_you_mean(pattern, names)}Correct it, or take it out."
        yield Fault(key, where, f"{pattern} is excluded, but matches no token.", fix)
        return
    issue = f"{pattern} is excluded."
    if list(matches) != [pattern]:
        named = list(matches[:_MOST_NAMED])
        if len(matches) > _MOST_NAMED:
            named.append(f"{len(matches) - _MOST_NAMED} more")
        issue = f"{pattern} excludes {counted(len(matches), 'token')}: {listed(named)}."
    fix = "What is excluded is neither checked nor exported."
    yield Fault(key, where, issue, fix, severity=Severity.NOTE)


@rule("token.left-out", DESK, Severity.WARNING, dismissible=False)
def token_left_out(tokens: Iterable[Token]) -> Iterator[Fault]:
    """A token rests on one that has no value and was excluded or dismissed.

    It has no value either, so it is left out of the exports too. Mend the token that it refers to,
    or exclude this one as well.
    """
    for token in tokens:
        yield Fault(
            f"token.left-out:{token.name}",
            token.place.location(token.name),
            f"{token.name} is left out of the exports: it refers to a token that has no value.",
            "Mend that token, or exclude this one too.",
        )


@rule("token.dismissed", DESK, Severity.NOTE, dismissible=False)
def token_dismissed(
    finding: Finding, dismissal: TokenDismissal, is_left_out: bool
) -> Iterator[Fault]:
    """A finding was dismissed with `vellum tokens dismiss`, and no longer counts.

    It comes back if the contrast gets worse, or the value changes. A token whose value cannot be
    read is left out of the exports.
    """
    issue = f"Dismissed (“{dismissal.reason}”): {finding.issue}"
    if is_left_out:
        issue += f" {finding.location.quote} is left out of the exports."
    fix = f"`vellum tokens dismiss {as_typed(dismissal.key)} --undo` takes that back."
    yield Fault(f"token.dismissed:{dismissal.key}", finding.location, issue, fix)
