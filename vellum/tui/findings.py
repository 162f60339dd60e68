"""How a finding is shown, wherever it turns up."""

from collections.abc import Iterator

from vellum.core.checks.errors import VellumError
from vellum.core.checks.finding import Finding, Location
from vellum.core.storage.files import Files, inside
from vellum.core.wording import shortened
from vellum.desks.rules import find_rule
from vellum.tui.text import (
    BLANK,
    INK,
    QUIET,
    Block,
    Hanging,
    dotted,
    heading,
    joined,
    line,
    plain,
    sentence,
    severity_mark,
)

_LINES_AROUND = 2
_QUOTED_LENGTH = 400


def in_brief(finding: Finding) -> Iterator[Block]:
    """A finding's issue and its fix."""
    yield Hanging(severity_mark(finding.severity), sentence(finding.issue))
    if finding.fix:
        yield Hanging(plain("  "), sentence(finding.fix, QUIET))


def in_full(files: Files, finding: Finding) -> Iterator[Block]:
    """A finding with the lines that it is about, and its rule's explanation."""
    yield Hanging(severity_mark(finding.severity), sentence(finding.issue, "bold"))
    if finding.fix:
        yield Hanging(plain("→ ", INK), sentence(finding.fix))
    if finding.location.file:
        yield from (BLANK, line(f"{finding.location.file}:{finding.location.line}", QUIET))
        yield from _source(files, finding.location)
    if rule := find_rule(finding.technique):
        yield from (BLANK, heading("The rule"))
        for paragraph in rule.paragraphs:
            yield from (sentence(paragraph), BLANK)
        yield line(dotted(str(finding.severity), rule.id, finding.key), QUIET)


def _source(files: Files, where: Location) -> Iterator[Block]:
    """The lines around a location, with its quote underlined."""
    try:
        path = inside(files.root, where.file)
        text = files.text(path) if path else None
    except VellumError:
        return  # That it cannot be read is the finding.
    lines = text.content.split("\n") if text else []
    first = max(where.line - _LINES_AROUND, 1)
    for number, typed in enumerate(lines[first - 1 : where.line + _LINES_AROUND], first):
        if number != where.line:
            indent = " " * min(len(typed) - len(typed.lstrip()), 8)
            yield Hanging(plain(f" {number:>4}  ", QUIET), plain(indent + shortened(typed), QUIET))
            continue
        at = typed.find(where.quote) if where.quote else -1
        start = max(at - _QUOTED_LENGTH // 2, 0)
        shown = plain(typed[start : start + _QUOTED_LENGTH])
        if at >= 0:
            shown = shown.stylize("bold underline", at - start, at - start + len(where.quote))
        more = "…" if len(typed) > start + _QUOTED_LENGTH else ""
        yield Hanging(plain(f"▸{number:>4}  ", INK), joined("…" if start else "", shown, more))
