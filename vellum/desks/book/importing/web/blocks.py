"""A paragraph or a heading as a page sets it, before the whole book's habits are known."""

from dataclasses import dataclass, field
from functools import cached_property
from xml.etree.ElementTree import Element

from vellum.desks.book.importing.passages import Declared, Passage, PassageStyle, is_all_bold
from vellum.desks.book.importing.web.look import Look
from vellum.desks.book.importing.web.meaning import Meaning
from vellum.desks.book.prose.blocks import Kind
from vellum.desks.book.prose.counting import count_words
from vellum.desks.book.prose.inline import TextRun, plain


@dataclass(eq=False)
class Block:
    """Text between two edges of blocks, and what was met on the way to it."""

    runs: list[TextRun] = field(default_factory=list)
    look: Look = field(default_factory=Look)
    meaning: Meaning = field(default_factory=Meaning)
    parent: Element | None = None
    """What its own element stands in."""
    gap: float = 0
    """The margin above it, in ems."""
    space: int = 0
    """The empty paragraphs above it."""
    opens_scene: bool = False
    is_inferred: bool = False
    opens_page: bool = False
    opens_file: bool = False
    heads_notes: bool = False
    """A footnote stood next, and has gone to the text that cites it."""
    declared: Declared = Declared.NONE
    nav_depth: int = 0
    nav_label: str = ""
    anchors: list[Element] = field(default_factory=list)
    """The elements that begin with it, to which a link may lead."""
    links: list[tuple[Element, str]] = field(default_factory=list)
    """Where its links within the book lead, and what they say."""
    notes: list[Passage] = field(default_factory=list)
    comments: list[str] = field(default_factory=list)

    @cached_property
    def text(self) -> str:
        return plain(self.runs).strip()

    @cached_property
    def words(self) -> int:
        return count_words(self.text)

    @property
    def is_prose(self) -> bool:
        meaning = self.meaning
        is_plain = meaning.role is PassageStyle.NONE and not meaning.rank
        return is_plain and meaning.kind is Kind.PARAGRAPH and bool(self.words)

    @property
    def stands_out(self) -> bool:
        is_bold = bool(self.text) and is_all_bold(self.runs)
        return self.look.align == "center" or self.look.is_large or is_bold

    def set_runs(self, runs: list[TextRun]) -> None:
        self.runs = runs
        for name in ("text", "words"):
            vars(self).pop(name, None)

    def add_line(self, other: "Block") -> None:
        """Takes in the next block as a further line."""
        self.set_runs([*self.runs, TextRun("\n"), *other.runs])
        self.anchors += other.anchors
        self.links += other.links
        self.notes += other.notes
        self.comments += other.comments
