"""Sets prose as Markdown that any CommonMark reader shows as the author meant it."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from vellum.book.prose.blocks import Kind
from vellum.book.prose.inline import Run, style_changes, without_controls
from vellum.book.prose.page import Page

_MARKS = {"em": "*", "strong": "**", "s": "~~"}
_INLINE_SIGNS = re.compile(
    r"[\\*`]|(?<!\w)_|_(?!\w)|~(?=~)|(?<=\])[(:]|\[(?=[\^\[])|&(?=#?\w+;)|%(?=%)"
    r"|<(?=[!?/]|[^\s<>]*[:@][^\s<>]*>|[A-Za-z][\w-]*(?:\s+[A-Za-z_:][^<>]*|\s*/?)(?:>|$))"
)
_LINE_OPENERS = re.compile(r"^(\d{1,9}(?=[.)](?:\s|$))|(?=[-+](?:\s|$)|[-=]+\s*$|[#>]))", re.M)


def escaped(text: str) -> str:
    """Text that stays text within a line."""
    return _INLINE_SIGNS.sub(r"\\\g<0>", without_controls(text))


def one_line(text: str) -> str:
    return escaped(" ".join(text.split()))


def quoted(text: str) -> str:
    """Someone's own words as a block quotation, with any markup in them disarmed."""
    lines = _line_safe(escaped(text)).split("\n")
    return "\n".join(f"> {line}".rstrip() for line in lines)


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    def line(cells: Sequence[object]) -> str:
        shown = ("" if cell is None else one_line(str(cell)).replace("|", "\\|") for cell in cells)
        return f"| {' | '.join(shown)} |"

    return "\n".join([line(header), "|" + "---|" * len(header), *map(line, rows)])


def _line_safe(text: str) -> str:
    return _LINE_OPENERS.sub(r"\1\\", "\n".join(line.strip() for line in text.split("\n")))


def page_markdown(page: Page, pictures: Mapping[str, str] = {}) -> str:
    """The page's body. Footnote labels carry the page's id, so that they never collide."""
    return "\n\n".join(_blocks(page, pictures))


def _blocks(page: Page, pictures: Mapping[str, str]) -> Iterator[str]:
    def inline(runs: Iterable[Run]) -> str:
        return _line_safe("".join(_inline(runs, page, pictures)).removesuffix("\\\n"))

    for kind, runs, level in page.paragraphs:
        if kind is Kind.BREAK:
            yield "* * *"
        elif kind is Kind.HEADING:
            yield f"{'#' * min(max(level, 2) + 1, 6)} {inline(runs)}"
        elif kind is Kind.PARAGRAPH:
            yield inline(runs)
        else:
            yield "> " + inline(runs).replace("\n", "\n> ")
    for note in page.notes:
        text = "\n\n".join(map(inline, note.paragraphs)).replace("\n\n", "\n\n    ")
        yield f"[^{page.id}-{note.number}]: {text}"


def _inline(runs: Iterable[Run], page: Page, pictures: Mapping[str, str]) -> Iterator[str]:
    owed = ""  # Emphasis cannot open before a space or close after one, so spaces move outside.
    for closing, opening, run in style_changes(runs):
        text = run.text if "code" in run.styles else escaped(run.text)
        if run.note:
            text = f"[^{page.id}-{run.note}]"
        elif run.image:
            text = f"![{one_line(run.alt)}](<{pictures.get(run.image, run.image)}>)"
        elif run.text == "\n":
            text = "\\\n"
        elif run.link:
            text = f"[{text}](<{run.link}>)"
        core = text.strip(" ")
        lead = text[: len(text) - len(text.lstrip(" "))]
        yield from (_mark(style, "/") for style in closing)
        yield owed + lead
        yield from (_mark(style, "") for style in opening)
        yield core
        owed = text[len(lead) + len(core) :]


def _mark(style: str, slash: str) -> str:
    return "`" if style == "code" else _MARKS.get(style, f"<{slash}{style}>")
