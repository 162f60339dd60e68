"""A design's two Markdown files: the spec and its references."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from vellum.core.checks.errors import UnreadableError
from vellum.core.formats.document import load_plain
from vellum.core.formats.sections import MarkdownLine, lines_of, section
from vellum.core.patterns import regex
from vellum.core.storage.files import Files
from vellum.core.wording import shortened

STORY = "Story & Direction"
RATIONALE = "Token Rationale"
GUIDE = "Application Guide"
HEADINGS = {
    STORY: "The story in a few lines, the direction that it sets, and its anti-references.",
    "References": "The references that the design draws on, by colour, type, layout and motion.",
    RATIONALE: "Each top-level group of tokens by name: its values, and where they come from.",
    GUIDE: "How to use the tokens, by their full paths, with three components or more.",
    "Fidelity Notes": "Where the design departs from its references and why; and dark mode.",
}
_CREDIT = regex(r"prospector|vein-reader|\buser\b", re.IGNORECASE)
_ITEM = regex(
    r"""
    (?:[-*+]|\d+[.)]) \s+ \S   # a list item: `- Turner`, `1. Turner`
    | \|                       # a table row
    """,
    re.VERBOSE,
)
_TABLE_RULE = regex(r"\|[\s:|-]+")  # |---|:--|
_LABEL = regex(r"\b[A-Z]\d+\b")  # C3


class WriteupPage(NamedTuple):
    """The lines of the spec or the references, or the `problem` that kept them from being read."""

    file: str
    lines: list[MarkdownLine]
    problem: UnreadableError | None

    def heading(self, title: str) -> MarkdownLine | None:
        """Finds the `##` heading with this title, whatever its case and punctuation."""
        wanted = _words(title)
        for line in self.lines:
            if line.heading == 2 and _words(line.text) == wanted:
                return line
        return None

    def under(self, title: str) -> list[MarkdownLine]:
        """The lines of the section with this title. Empty if there is none."""
        heading = self.heading(title)
        return section(self.lines, heading) if heading else []

    @property
    def direction(self) -> str:
        """The first paragraph of the story's section that is not a quotation."""
        lines = (line for line in self.under(STORY) if not (line.heading or line.fenced))
        paragraphs = "\n".join(line.text.strip() for line in lines).split("\n\n")
        unquoted = [
            text for text in paragraphs if text.strip() and not text.strip().startswith(">")
        ]
        chosen = unquoted[0] if unquoted else " ".join(paragraphs)
        return shortened(chosen.replace("**", ""), 300)


class CitedReference(NamedTuple):
    """An entry of `references.md`, the heading above it, and whether it says who found it."""

    line: MarkdownLine
    heading: str
    is_credited: bool


def _words(title: str) -> list[str]:
    return re.findall(r"[^\W_]+", title.casefold().replace("&", " and "))


def load_page(files: Files, path: str) -> WriteupPage:
    """Reads a page of the write-up. A missing one comes back with that as its problem."""
    document = load_plain(files, path)
    problem = document.problem
    if problem and not (files.root / path).exists():
        problem = UnreadableError("There is no such file.", "Write it.", file=path)
    return WriteupPage(path, lines_of(document.body), problem)


def cited_references(page: WriteupPage) -> Iterator[CitedReference]:
    """Yields a page's list items and table rows.

    It leaves out one that only cites a credited entry by its label, such as C3.
    """
    headings: list[MarkdownLine] = []
    credited_labels: set[str] = set()
    for line, following in zip(page.lines, [*page.lines[1:], MarkdownLine(0, "")], strict=True):
        is_header = any(_TABLE_RULE.fullmatch(each.text) for each in (line, following))
        if line.heading:
            headings = [outer for outer in headings if outer.heading < line.heading]
            headings.append(line)
        elif _ITEM.match(line.text) and not (line.fenced or is_header):
            wrapped = following.text if following.text[:1].isspace() else ""
            texts = (line.text, wrapped, *(heading.text for heading in headings))
            is_credited = any(map(_CREDIT.search, texts))
            labels = _LABEL.findall(line.text)
            if is_credited and labels:
                credited_labels.add(labels[0])
            if is_credited or credited_labels.isdisjoint(labels):
                yield CitedReference(line, headings[-1].text if headings else "", is_credited)
