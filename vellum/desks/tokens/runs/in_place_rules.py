"""What is asked of tokens that are reviewed where they are, in place of a design's groups."""

import json
from collections.abc import Iterable, Iterator

from vellum.core.checks.finding import Finding, Location, Severity
from vellum.core.checks.rule import Fault, rule
from vellum.core.wording import listed
from vellum.desks.tokens.contract import ContractCheck
from vellum.desks.tokens.layout import DESK
from vellum.desks.tokens.likely_roles import likely_roles
from vellum.desks.tokens.model import Theme
from vellum.desks.tokens.pairings import Pairing
from vellum.desks.tokens.rules.contrast import contrast_unchecked, contrast_unmeasured

_BLOCKER = Severity.BLOCKER


@rule("design.outside", DESK, _BLOCKER, dismissible=False)
def design_outside(paths: Iterable[str], entry: str) -> Iterator[Fault]:
    """Tokens in place read a file that is outside the project, or a link that leads there.

    It cannot be sealed, so it could change after the review, and a clone would lack it.
    """
    for path in paths:
        issue = f"{path} is outside the project, so it cannot be sealed."
        yield Fault(f"design.outside:{path}", Location(entry), issue, "Copy it into the project.")


@rule("design.contrast", DESK, _BLOCKER, dismissible=False)
def design_contrast(report: ContractCheck, config_path: str) -> Iterator[Fault]:
    """Tokens in place have colours, but vellum cannot tell which are text, or what that sits on.

    Contrast that was not measured is never passed. The finding offers a config, guessed from the
    names. Check the guess, since text that it leaves out is not measured.
    """
    is_noted = any(found.technique == contrast_unchecked.id for found in report.findings)
    measured = zip(report.themes, report.pairings, strict=True)
    lacking = [theme for theme, pairs in measured if _lacks_text(theme, pairs)]
    coloured = [theme for theme in report.themes if _has_colours(theme)]
    if not lacking and not (is_noted and coloured):
        return
    theme = (lacking or coloured)[0]
    issue = "No text colour was measured"
    if not lacking:
        issue = "Only the config's pairs were measured"
    elif len(lacking) < len(coloured):
        issue += f" in {listed(each.name for each in lacking[:3])}"
    setting = json.dumps({"roles": likely_roles(theme)})
    fix = f"Put `{setting}` in {config_path}"
    if report.config.file:
        fix = f"Add `{setting[1:-1]}` to {config_path}"
    fix += ", if that guess is right. Name any other text colours under `pairs`. Then seal it."
    where = Location(report.config.file) if report.config.file else theme.place.location()
    yield Fault("design.contrast", where, f"{issue}, so contrast is not checked.", fix)


def _has_colours(theme: Theme) -> bool:
    return any(token.type == "color" for token in theme.tokens.values())


def _lacks_text(theme: Theme, pairs: Iterable[Pairing]) -> bool:
    """Whether it has colours, but none was held to a ratio as text."""
    is_held = (pair.role == "text" and pair.required and not pair.is_guess for pair in pairs)
    return _has_colours(theme) and not any(is_held)


def held_in_place(report: ContractCheck) -> Iterator[Finding]:
    """The contract's findings, in which a text colour that has no ratio is now a blocker."""
    unmeasured = set()
    for theme, pairs in zip(report.themes, report.pairings, strict=True):
        measured = {pair.token.name for pair in pairs}
        unmeasured |= {token.name for token in report.config.tokens(theme, "text")} - measured
    for found in report.findings:
        is_open = found.technique == contrast_unmeasured.id and found.severity is Severity.WARNING
        if is_open and found.location.quote in unmeasured:
            yield found._replace(severity=_BLOCKER)
        elif found.technique != contrast_unchecked.id:  # `design.contrast` says that.
            yield found
