"""Styled text. Whatever comes from a file passes through `plain`, and is never markup."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from textual.content import Content

from vellum.core.checks.finding import Severity
from vellum.core.wording import printable

GOOD, BAD, WARN = "$success", "$error", "$warning"
QUIET, FAINT, INK, CODE = "$secondary", "$secondary 55%", "$primary", "$accent"
BLANK = Content("")

_SEVERITIES = {
    Severity.BLOCKER: ("✗", BAD),
    Severity.WARNING: ("▲", WARN),
    Severity.SUGGESTION: ("◆", CODE),
    Severity.NOTE: ("·", QUIET),
}
_LABEL_WIDTH = 11


class Hanging(NamedTuple):
    """A paragraph that wraps clear of its lead."""

    lead: Content
    body: Content


Block = Content | Hanging


def plain(text: object, style: str = "") -> Content:
    """Text in one style, with anything that could control the terminal made harmless."""
    safe = printable(str(text)).replace("\t", " ").encode(errors="replace").decode()
    return Content.styled(safe, style) if style else Content(safe)


def line(text: object, style: str = "") -> Content:
    """As `plain`, on one line."""
    return plain(" ".join(str(text).split()), style)


def joined(*parts: Content | str) -> Content:
    """The parts, one after another."""
    return BLANK.join(plain(part) if isinstance(part, str) else part for part in parts)


def dotted(*parts: object) -> str:
    """The parts that are not empty, with a dot between each two."""
    return " · ".join(str(part) for part in parts if part)


def sentence(text: str, style: str = "") -> Content:
    """One of vellum's messages, with what it puts in backticks set as code."""
    pieces = text.split("`") if text.count("`") % 2 == 0 else [text]
    return BLANK.join(plain(piece, CODE if i % 2 else style) for i, piece in enumerate(pieces))


def heading(text: str) -> Content:
    return line(text, f"bold {INK}")


def labelled(label: str, body: Content | str, width: int = _LABEL_WIDTH) -> Hanging:
    """A paragraph with a quiet label in its margin."""
    return Hanging(plain(f"{label} ".ljust(width), QUIET), joined(body))


def mark(ok: bool | None) -> Content:
    """Passed, failed or not in use, followed by a space."""
    if ok is None:
        return plain("– ", QUIET)
    return plain("✓ ", GOOD) if ok else plain("✗ ", BAD)


def severity_mark(severity: Severity, *, named: bool = False) -> Content:
    """A severity's symbol, in its colour, and with `named` its name too."""
    symbol, style = _SEVERITIES[severity]
    return plain(f"{symbol} {severity if named else ''}", style)


def fitted(content: Content, width: int, *, right: bool = False) -> Content:
    """Cuts or pads a line to a width."""
    cut = content.truncate(width, ellipsis=True) if width > 0 else BLANK
    room = max(width - cut.cell_length, 0)
    return joined(" " * room, cut) if right else joined(cut, " " * room)


def laid_out(blocks: Iterable[Block], width: int) -> Iterator[Content]:
    """Wraps paragraphs into lines no wider than `width`."""
    for block in blocks:
        lead, body = block if isinstance(block, Hanging) else (BLANK, block)
        room = max(width - lead.cell_length, 8)
        fits = body.cell_length <= room and "\n" not in body.plain
        for index, wrapped in enumerate([body] if fits else body.wrap(room)):
            yield joined(" " * lead.cell_length if index else lead, wrapped)
