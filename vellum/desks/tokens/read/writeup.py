"""A design's two Markdown files: the spec and its references."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from vellum.core.checks.errors import UnreadableError
from vellum.core.formats.document import load_plain
from vellum.core.formats.sections import MarkdownLine, lines_of, section
from vellum.core.storage.files import Files
from vellum.core.wording import shortened

STORY, RATIONALE, GUIDE = "Story & Direction", "Token Rationale", "Application Guide"
HEADINGS = {
    STORY: "The story in a few lines, the direction that it sets, and its anti-references.",
    "References": "The references that the design draws on, by colour, type, layout and motion.",
    RATIONALE: "Each top-level group of tokens by name: its values, and where they come from.",
    GUIDE: "How to use the tokens, by their full paths, with three components or more.",
    "Fidelity Notes": "Where the design departs from its references and why; and dark mode.",
}
_CREDIT = re.compile(r"prospector|vein-reader|\buser\b", re.IGNORECASE)
_ITEM = re.compile(r"(?:[-*+]|\d+[.)])\s+\S|\|")
_TABLE_RULE = re.compile(r"\|[\s:|-]+")
_LABEL = re.compile(r"\b[A-Z]\d+\b")


class WriteupPage(NamedTuple):
    file: str
    lines: list[MarkdownLine]
    problem: UnreadableError | None

    def heading(self, title: str) -> MarkdownLine | None:
        wanted = _plain(title)
        return next((n for n in self.lines if n.heading == 2 and _plain(n.text) == wanted), None)

    def under(self, title: str) -> list[MarkdownLine]:
        heading = self.heading(title)
        return section(self.lines, heading) if heading else []

    @property
    def direction(self) -> str:
        """The first paragraph of the story's section that is not a quotation."""
        lines = (line for line in self.under(STORY) if not (line.heading or line.fenced))
        paragraphs = "\n".join(line.text.strip() for line in lines).split("\n\n")
        own = (p for p in paragraphs if p.strip()[:1] not in ("", ">"))
        return shortened(next(own, " ".join(paragraphs)).replace("**", ""), 300)


class CitedReference(NamedTuple):
    line: MarkdownLine
    heading: str
    is_credited: bool


def _plain(title: str) -> list[str]:
    return re.findall(r"[^\W_]+", title.casefold().replace("&", " and "))


def load_page(files: Files, path: str) -> WriteupPage:
    document = load_plain(files, path)
    problem = document.problem
    if problem and not (files.root / path).exists():
        problem = UnreadableError("There is no such file.", "Write it.", file=path)
    return WriteupPage(path, lines_of(document.body), problem)


def entries(page: WriteupPage) -> Iterator[CitedReference]:
    """Its list items and table rows, but for those that only cite another by a label like C3."""
    headings: list[MarkdownLine] = []
    labels: set[str] = set()
    for line, following in zip(page.lines, [*page.lines[1:], MarkdownLine(0, "")], strict=True):
        is_header = any(_TABLE_RULE.fullmatch(each.text) for each in (line, following))
        if line.heading:
            headings = [*(h for h in headings if h.heading < line.heading), line]
        elif _ITEM.match(line.text) and not (line.fenced or is_header):
            wrapped = following.text if following.text[:1].isspace() else ""
            texts = (line.text, wrapped, *(heading.text for heading in headings))
            is_credited, cited = any(map(_CREDIT.search, texts)), _LABEL.findall(line.text)
            if is_credited:
                labels.update(cited[:1])
            if is_credited or labels.isdisjoint(cited):
                yield CitedReference(line, headings[-1].text if headings else "", is_credited)
