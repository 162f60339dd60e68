"""target.md: what the output is for, and what it must do."""

from vellum.core.formats.sections import MarkdownLine, has_words, lines_of, section
from vellum.desks.board import layout
from vellum.desks.board.model import Board

PURPOSE, REQUIREMENTS, FULFILMENT = "Purpose", "Current requirements", "Fulfilment map"


def heading_of(lines: list[MarkdownLine], name: str) -> MarkdownLine | None:
    headings = (line for line in lines if line.heading == 2)
    return next((line for line in headings if line.text.lower().startswith(name.lower())), None)


def blank_parts(board: Board) -> dict[str, int]:
    """Those of the purpose and the requirements that say nothing, each with its line."""
    page = board.pages.get(layout.TARGET)
    lines = lines_of(page.document.body if page else "")
    first = page.document.body_line if page else 1
    headings = {name: heading_of(lines, name) for name in (PURPOSE, REQUIREMENTS)}
    return {
        name: first + heading.number - 1 if heading else 1
        for name, heading in headings.items()
        if not heading or not has_words(section(lines, heading))
    }
