"""The rows and pages of a tokens design: its colours and their contrast."""

from collections.abc import Iterator
from functools import partial

from textual.content import Content

from vellum.core.checks.finding import Finding, Location
from vellum.core.wording import counted
from vellum.desks.color import Color
from vellum.desks.contrast import shown, solid
from vellum.desks.tokens import layout
from vellum.desks.tokens.csstext import color_text
from vellum.desks.tokens.model import Theme
from vellum.desks.tokens.pairings import Pairing
from vellum.desks.tokens.runs.design import Design
from vellum.review.rounds.lookup import all_of
from vellum.tui.design.in_place_forms import in_place_forms
from vellum.tui.design.rows import DesignRow, listed_findings
from vellum.tui.design.tokens_change import change_rows
from vellum.tui.design.tokens_forms import design_forms
from vellum.tui.design.tokens_people import people_forms
from vellum.tui.design.work_rows import work_rows
from vellum.tui.project_view import ProjectView
from vellum.tui.text import (
    BAD,
    BLANK,
    GOOD,
    QUIET,
    Block,
    Hanging,
    dotted,
    heading,
    joined,
    line,
    mark,
    plain,
)

_MOST_COLORS, _STRIP = 500, 24


def rows(snapshot: ProjectView) -> Iterator[DesignRow]:
    """The rows of every design in the project."""
    for design in all_of(Design, snapshot.files):
        own = [*change_rows(design), _tokens_row(design)] if design.is_inside else []
        file = _first_file(design) if design.in_place else design.path_of(layout.SPEC)
        forms = {**design_forms(design), **in_place_forms(design)}
        for row in work_rows(design, file, partial(_strips, design), own, forms):
            yield row._replace(forms={**row.forms, **people_forms(design, row.part)})


def _first_file(design: Design) -> str:
    return design.run.seal.parts[0].name if design.run.seal.parts else design.target


def _failures(design: Design) -> list[Finding]:
    """What is wrong with its tokens themselves, such as contrast that cannot be measured."""
    return [found for check in design.token_checks[:-1] for found in check.failures]


def _tokens_row(design: Design) -> DesignRow:
    failures = _failures(design)
    errors = failures and counted(len(failures), "error")
    state = plain(dotted(counted(design.report.token_count, "token"), errors), QUIET)
    where = (
        failures[0].location if errors else Location(next(iter(design.report.paths), design.target))
    )
    return DesignRow(
        design.target, "tokens", "tokens", not failures, state, where, partial(_tokens_page, design)
    )


def _surface(design: Design, theme: Theme) -> Color | None:
    token = design.report.config.default(theme, "surface")
    return token.color if token else None


def _swatch(color: Color, surface: Color | None, width: int) -> Content:
    return plain("█" * width, solid(color, surface))


def _strips(design: Design) -> Iterator[Block]:
    if not design.is_inside:
        return
    for theme in design.report.themes:
        colors = [token.color for token in theme.tokens.values() if token.color][:_STRIP]
        if colors:
            yield BLANK.join(_swatch(color, _surface(design, theme), 2) for color in colors)


def _contrast(pair: Pairing) -> Block:
    sample = plain(" Aa ", f"bold {solid(pair.color, pair.background)} on {pair.background.hex}")
    # What is exempt, or only meets the contract, is no WCAG pass and gets no tick.
    passed = None if pair.passes and pair.wcag != "pass" else pair.passes
    ratio = plain(f"{shown(pair.ratio):>5}", {True: GOOD, False: BAD, None: QUIET}[passed])
    needs = plain(f" / {f'{pair.required:g}' if pair.required else '-':<3}  ", QUIET)
    where = dotted(f"on {pair.surface.name}", passed is None and pair.verdict)
    name = joined(line(pair.token.name), line(where, QUIET).pad_left(1))
    return Hanging(joined(sample, " ", mark(passed), ratio, needs), name)


def _tokens_page(design: Design) -> Iterator[Block]:
    report = design.report
    failures = _failures(design)
    verdict = "break the contract" if failures else "meet the contract"
    yield joined(heading("Tokens"), "  ", mark(not failures), dotted(verdict, report.profile))
    yield from listed_findings("tokens gate", "Errors", failures)
    for theme, pairs in zip(report.themes, report.pairings, strict=True):
        if pairs:
            yield from (BLANK, heading(dotted("Contrast", theme.name)))
        yield from map(_contrast, pairs[:_MOST_COLORS])
        colors = [(t.name, t.color) for t in theme.tokens.values() if t.color][:_MOST_COLORS]
        if colors:
            yield from (BLANK, heading(dotted("Palette", theme.name)))
        for name, color in colors:
            value = plain(f" {color_text(color):<9} ", QUIET)
            yield Hanging(joined(_swatch(color, _surface(design, theme), 4), value), line(name))
    yield from listed_findings(
        "tokens gate", "Warnings", (f for f in report.findings if f not in failures)
    )
