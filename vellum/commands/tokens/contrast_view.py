"""The tables of contrast that `tokens check` and `tokens preview` print."""

from collections import Counter
from collections.abc import Iterator, Sequence

from vellum.commands.result import Block, Line, Painted, Table
from vellum.core.wording import counted, listed
from vellum.desks.contrast import shown, solid
from vellum.desks.tokens.contract import ContractCheck
from vellum.desks.tokens.levels import Level
from vellum.desks.tokens.pairings import Pairing

_HEADER = ("", "token", "on", "ratio", "level", "")
_MOST_ROWS = 60
"""With more pairs than this, a report shows only those that fall short."""

_Row = tuple[object, ...]


def contrast_view(report: ContractCheck, *, every_pair: bool) -> Iterator[Block]:
    """Yields a table of each theme's pairs. Themes that measure the same share one."""
    tables: dict[tuple[_Row, ...], tuple[Sequence[Pairing], list[str]]] = {}
    for theme, pairs in zip(report.themes, report.pairings, strict=True):
        if pairs:
            dismissed = _dismissed_in(report, theme.name)
            rows = tuple(_row(pair, pair.token.name in dismissed) for pair in pairs)
            tables.setdefault(rows, (pairs, []))[1].append(theme.name)
    is_cut = not every_pair and sum(map(len, tables)) > _MOST_ROWS
    for rows, (pairs, names) in tables.items():
        if names[0]:
            yield Line(listed(names), "title")
        kept = [row for row, pair in zip(rows, pairs, strict=True) if not is_cut or _is_short(pair)]
        if kept:
            yield Table(_HEADER, kept, ("ratio",))
        if is_cut:
            yield Line(f"{_tally(pairs)} `--all` shows every one.", "quiet")
        yield Line("")


def _dismissed_in(report: ContractCheck, theme: str) -> set[str]:
    """The tokens whose want of contrast is dismissed."""
    return {
        ruling.finding.location.quote
        for ruling in report.set_aside.rulings
        if ruling.dismissal and ruling.theme == theme and "contrast" in ruling.finding.technique
    }


def _is_short(pair: Pairing) -> bool:
    return pair.wcag == "fail" or not pair.passes


def _row(pair: Pairing, is_dismissed: bool) -> _Row:
    verdict = pair.verdict.replace("fails", "FAILS")
    if is_dismissed and not pair.passes:
        verdict = f"{pair.verdict}, dismissed"
    return (
        Painted(" Aa ", f"{solid(pair.color, pair.background)} on {pair.background.hex}"),
        pair.token.name,
        f"{pair.surface.name} (?)" if pair.basis == "unknown" else pair.surface.name,
        shown(pair.ratio),
        "" if pair.level is Level.EXEMPT else pair.level,
        verdict,
    )


def _tally(pairs: Sequence[Pairing]) -> str:
    counts = Counter("short" if _is_short(pair) else pair.wcag for pair in pairs)
    parts = f"{counts['pass']} pass, {counts['short']} fall short, {counts['exempt']} exempt"
    return f"{counted(len(pairs), 'pair')}: {parts}."
