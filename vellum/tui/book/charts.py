"""Figures drawn in characters."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from textual.content import Content

from vellum.desks.book.model.genres import Band
from vellum.desks.book.reads.rubric import FLOOR
from vellum.tui.text import BAD, BLANK, FAINT, INK, QUIET, WARN, fitted, joined, plain

_EIGHTHS = " ▁▂▃▄▅▆▇"
_AXIS_WIDTH = 8


class Length(NamedTuple):
    """A chapter's length in words, and the band that it should lie in."""

    label: str
    """What stands under its bar."""
    words: int
    band: tuple[int, int] | None
    off_band: bool
    """The word-band rule has a finding on it that is not dismissed."""

    @property
    def symbol(self) -> str:
        if not (self.off_band and self.band):
            return "●"
        return "▲" if self.words > self.band[1] else "▼"


def against_bands(length: Length, genre: Band | None, longest: int, width: int) -> Content:
    """A dot for the words, on a heavy line for the target and a dotted one for the genre."""

    def column(words: float) -> int:
        return min(round(words / max(longest, 1) * (width - 1)), width - 1)

    if width <= 0:
        return BLANK
    cells = [plain(" ")] * width
    for band, stroke in ((genre, plain("┄", FAINT)), (length.band, plain("━", QUIET))):
        if band:
            for index in range(column(band[0]), column(band[1]) + 1):
                cells[index] = stroke
    if length.words:
        cells[column(length.words)] = plain(length.symbol, WARN if length.off_band else INK)
    return BLANK.join(cells)


def skyline(lengths: Sequence[Length], genre: Band | None, width: int, height: int) -> Content:
    """A bar a chapter, over their numbers. If they do not fit, a bar is the longest of a few."""
    room, rows = max(width - _AXIS_WIDTH, 1), max(height - 1, 1)
    each = ceil(len(lengths) / room) or 1
    bars = [
        max(lengths[at : at + each], key=lambda length: (length.off_band, length.words))
        for at in range(0, len(lengths), each)
    ]
    step = min(room // max(len(bars), 1), 9)
    genre = genre if rows > 4 else None  # Too few rows to draw its band.
    top = max([1, *(bar.words for bar in bars), *([int(genre.high)] if genre else [])])
    rules = {min(int(edge / top * rows), rows - 1): edge for edge in genre or ()}
    thick = max(step - 1 - step // 5, 1)
    drawn = []
    for row in reversed(range(rows)):
        edge = rules.get(row)
        label = f"{edge or top:,.0f}" if edge or row == rows - 1 else ""
        parts: list[str | tuple[str, str]] = [(f"{label:>{_AXIS_WIDTH - 2}}  ", QUIET)]
        air = "┄" if edge else " "
        for bar in bars:
            eighths = ceil(bar.words * rows * 8 / top) - row * 8
            style = WARN if bar.off_band else FAINT
            if eighths >= 8:  # Many fonts leave seams between full blocks.
                body = " " * thick, f"reverse {style}"
            elif eighths > 0:
                body = _EIGHTHS[eighths] * thick, style
            else:
                body = air * thick, FAINT
            parts += body, (air * (step - thick), FAINT)
        drawn.append(Content.assemble(*parts))
    return Content("\n").join([*drawn, joined(" " * _AXIS_WIDTH, _numbers(bars, step, thick))])


def _numbers(bars: Sequence[Length], step: int, thick: int) -> Content:
    """As many numbers as fit, and a mark under each chapter that is outside its band."""
    digits = max(len(bar.label) for bar in bars) + 1 if bars else 0
    every = 1 if step >= digits else ceil((digits + 2) / step)
    cells = []
    for at in range(0, len(bars), every):
        odd = next((bar for bar in bars[at : at + every] if bar.off_band), None)
        label = f"{odd.symbol}{odd.label}" if odd else bars[at].label
        centred = label.center(thick) if every == 1 else label
        cells.append(fitted(plain(centred, WARN if odd else QUIET), step * every))
    return BLANK.join(cells)


def meter(share: float, width: int) -> Content:
    """A bar that is filled to `share`, from 0 to 1."""
    done = round(min(share, 1) * width)
    return joined(plain("━" * done, INK), plain("┄" * (width - done), FAINT))


def against_floor(score: float) -> Content:
    """A score from 1 to 10, with an upright at the floor."""
    done, floor = round(score * 2), FLOOR * 2 - 1
    cells = ["━" if at < done else "┄" for at in range(20)]
    cells[floor] = "╋" if floor < done else "│"
    reached, rest = "".join(cells[:done]), plain("".join(cells[done:]), FAINT)
    if score < FLOOR:
        return joined(plain(reached, BAD), rest, plain(f" {score:.3g}  ✗ below {FLOOR}", BAD))
    return joined(plain(reached, INK), rest, plain(f" {score:.3g}"))
