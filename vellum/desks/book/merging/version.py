"""One version of a book, laid out as the row of paragraphs that the matcher compares."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from vellum.desks.book.prose.blocks import Kind
from vellum.desks.book.prose.inline import for_counting, unwrapped
from vellum.desks.book.prose.matching import PAGE_START, SCENE_BREAK
from vellum.desks.book.prose.typed import TypedBlock, TypedPage, label_from, notes_cited, typed_page

CHAPTERS = "bodymatter"
"""The division that holds the chapters. The others are front and back matter."""

_PLAINER = (*zip("“”‘’\u00a0\u202f", "\"\"''  ", strict=True), ("…", "..."), ("*", ""), ("_", ""))


class Names(NamedTuple):
    """What a page is called, as the book prints it."""

    label: str = ""
    title: str = ""
    subtitle: str = ""
    part: str = ""

    @property
    def heading(self) -> str:
        return ": ".join(filter(None, (self.label, self.title)))


class Page(NamedTuple):
    """A chapter or a page of matter."""

    body: str
    division: str = CHAPTERS
    names: Names = Names()

    @property
    def is_chapter(self) -> bool:
        return self.division == CHAPTERS


def plain_text(text: str) -> str:
    """Inline Markdown as bare text, the same however its quotes and dashes were typed."""
    text = unwrapped(for_counting(text))
    for typed, plainer in _PLAINER:
        text = text.replace(typed, plainer)
    if "--" in text or "—" in text:
        text = re.sub(r"\s*(?:-{2,}|—+)\s*", "—", text)
    if "  " in text or "\t" in text:
        text = " ".join(text.split())
    return unicodedata.normalize("NFC", text).strip()


class Version:
    """A book's pages as one row, in which each page's start has a place of its own."""

    def __init__(self, pages: Sequence[Page]) -> None:
        self.pages = pages
        self.typed = [typed_page(page.body, page.names.heading) for page in pages]
        self.texts: list[str] = []
        """What the matcher is given for each place in the row."""
        self.blocks: dict[int, TypedBlock] = {}
        """The block at each place that is not a page's start."""
        self.riders: dict[int, list[TypedBlock]] = {}
        """What stands under a place but has none: footnotes, and breaks that part nothing."""
        self.page_at: list[int] = []
        self.starts: list[int] = []
        for number, page in enumerate(self.typed):
            self._lay_out(number, page)

    def _lay_out(self, number: int, page: TypedPage) -> None:
        self.starts.append(len(self.texts))
        self.texts.append(PAGE_START)
        for block in page.blocks:
            is_break = block.kind is Kind.BREAK
            is_idle = is_break and self.texts[-1] in (PAGE_START, SCENE_BREAK)
            if block.kind is Kind.NOTE or is_idle:
                self.riders.setdefault(len(self.texts) - 1, []).append(block)
            else:
                self.blocks[len(self.texts)] = block
                self.texts.append(SCENE_BREAK if is_break else plain_text(block.text))
        self.page_at += [number] * (len(self.texts) - len(self.page_at))

    def is_start(self, place: int) -> bool:
        return place not in self.blocks

    def page_of(self, place: int) -> Page:
        return self.pages[self.page_at[place]]

    def places_of(self, page: int) -> range:
        """The places of a page's paragraphs."""
        stop = self.starts[page + 1] if page + 1 < len(self.starts) else len(self.texts)
        return range(self.starts[page] + 1, stop)

    def size(self, places: Sequence[int]) -> int:
        """The length of these paragraphs, in characters."""
        return sum(len(self.texts[place]) for place in places)

    @cached_property
    def notes(self) -> dict[str, list[TypedBlock]]:
        """Each footnote's blocks by its `label_from`, page by page, in the order of citation."""
        notes: dict[str, list[TypedBlock]] = {}
        for page in self.typed:
            own: dict[str, list[TypedBlock]] = {}
            for block in page.blocks:
                if block.kind is Kind.NOTE:
                    own.setdefault(label_from(block.label, block.origin), []).append(block)
            if own:
                cited = (note for block in page.blocks for note in notes_cited(block))
                notes |= {note: own[note] for note in cited if note in own}
        return notes
