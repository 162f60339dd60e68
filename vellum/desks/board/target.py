"""target.md: what the output is for, and what it must do."""

from vellum.core.formats.sections import MarkdownLine, has_words, lines_of, section
from vellum.desks.board import layout
from vellum.desks.board.model import Board

PURPOSE = "Purpose"
REQUIREMENTS = "Current requirements"
FULFILMENT = "Fulfilment map"


def heading_of(lines: list[MarkdownLine], name: str) -> MarkdownLine | None:
    """Finds the first `##` heading that starts with this name, in any case."""
    headings = (line for line in lines if line.heading == 2)
    return next((line for line in headings if line.text.lower().startswith(name.lower())), None)


def blank_parts(board: Board) -> dict[str, int]:
    """Returns whichever of the purpose and the requirements say nothing, each with its line."""
    page = board.pages.get(layout.TARGET)
    lines = lines_of(page.document.body if page else "")
    first = page.document.body_line if page else 1
    blank = {}
    for name in (PURPOSE, REQUIREMENTS):
        heading = heading_of(lines, name)
        if not heading:
            blank[name] = 1
        elif not has_words(section(lines, heading)):
            blank[name] = first + heading.number - 1
    return blank
