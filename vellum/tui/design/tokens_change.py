"""The row and page of a design's change since its hand-off."""

from collections.abc import Iterator
from functools import partial

from vellum.commands.tokens.comparing import difference_view
from vellum.core.checks.finding import Location
from vellum.core.wording import counted
from vellum.desks.tokens.runs.change import DesignChange
from vellum.desks.tokens.runs.design import Design
from vellum.tui.blocks import swatched
from vellum.tui.design.forms import words
from vellum.tui.design.rows import DesignRow
from vellum.tui.text import BLANK, QUIET, Block, dotted, heading, joined, line, plain, sentence

_MOST_LINES = 600


def change_rows(design: Design) -> Iterator[DesignRow]:
    """Yields a row if the design has been edited since its hand-off, and can be read."""
    change = design.change
    if not (change and design.has_change_to_ship and design.report.themes):
        return
    difference = change.difference
    edited = [each.after for each in difference.tokens if each.after]
    where = edited[0].place.location() if edited else Location(design.report.paths[0])
    names = {each.name for each in difference.tokens}
    size = counted(len(names), "token") if names else "no token"
    state = dotted(size, difference.breaks and "breaking", difference.is_layout_only and "layout")
    page = partial(_page, design, change)
    row = DesignRow(design.target, "change", "change", None, plain(state, QUIET), where, page)
    yield row._replace(command=words(design, "diff"))


def _page(design: Design, change: DesignChange) -> Iterator[Block]:
    yield joined(heading("Change"), "  ", line(f"since {change.baseline.name}", QUIET))
    lines = difference_view(change.difference)
    for each in lines[:_MOST_LINES]:
        yield heading(each.text) if each.tone == "title" else swatched(each)
    if left := lines[_MOST_LINES:]:
        yield sentence(f"{design.command('diff')} shows {len(left):,} more lines.", QUIET)
    yield from (BLANK, sentence("`H` takes it through its reviews to a hand-off."))
