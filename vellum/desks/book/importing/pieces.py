"""A chapter or a page of matter on its way in, and the Markdown that it becomes."""

from dataclasses import dataclass, field
from functools import cached_property
from itertools import takewhile
from operator import attrgetter

from vellum.desks.book.importing.passages import (
    NOTE_MARKER,
    Passage,
    remains_of,
)
from vellum.desks.book.prose.blocks import Kind
from vellum.desks.book.prose.demolition import may_hold_a_log, split_off_logs
from vellum.desks.book.prose.headings import Heading
from vellum.desks.book.prose.markdown import one_line
from vellum.desks.book.prose.text import Prose


@dataclass
class Piece:
    """A chapter, or a page of front or back matter."""

    heading: Heading
    passages: list[Passage] = field(default_factory=list)
    division: str = ""
    part: str = ""
    subtitle: str = ""
    heading_words: int = 0
    fields: dict[str, object] = field(default_factory=dict)
    """The frontmatter of its own file, when a folder is imported."""
    sign: str = ""
    """What a page of matter plainly is, such as `dedication`. It names an untitled one's file."""

    @property
    def name(self) -> str:
        return ": ".join(filter(None, (self.heading.label, self.heading.title)))

    @cached_property
    def blocks(self) -> list[Passage]:
        """Its passages as they will be written: one break between scenes, and the notes last."""
        blocks: list[Passage] = []
        for passage in _with_markers_placed([p for p in self.passages if p.kind is not Kind.NOTE]):
            last = blocks[-1].kind if blocks else Kind.BREAK
            if passage.opens_scene and passage.kind is last is Kind.PARAGRAPH and passage.words:
                blocks.append(Passage(Kind.BREAK, "* * *", "", 0, is_inferred=passage.is_inferred))
            if passage.kind is not Kind.BREAK or last is not Kind.BREAK or passage.comments:
                blocks.append(passage)
        return blocks + [passage for passage in self.passages if passage.kind is Kind.NOTE]

    @cached_property
    def body(self) -> str:
        """The Markdown that goes under its file's frontmatter."""
        # A Demolition Log goes last, or the footnotes would stand under it and be private.
        text = "\n\n".join(filter(None, (block.markdown for block in self.blocks)))
        if may_hold_a_log(text):
            parted = [split_off_logs(block.markdown) for block in self.blocks]
            story = [typed.rstrip() if logs else typed for typed, logs in parted]
            every_log = (log for _, logs in parted for log in logs)
            text = "\n\n".join(filter(None, [*story, *every_log]))
        if self.subtitle or _opens_with_heading(text):  # Which would be taken for the title.
            opening = self.subtitle or self.heading.title or self.heading.label or "Untitled"
            text = f"# {one_line(opening)}\n\n{text}"
        return f"\n{text}\n"

    @cached_property
    def prose(self) -> Prose:
        return Prose(self.body)

    @cached_property
    def words(self) -> int:
        """Its words, as vellum will count them in the file that it writes."""
        return self.prose.words

    @property
    def source_words(self) -> int:
        return sum(map(attrgetter("words"), self.passages))

    def take_heading(self, passage: Passage) -> None:
        """Counts a passage as part of the heading, and keeps its comments, pictures and markers."""
        self.heading_words += passage.words
        top = sum(1 for _ in takewhile(lambda p: not p.text, self.passages))
        self.passages[top:top] = remains_of(passage)


def _opens_with_heading(text: str) -> bool:
    """Whether the first thing that a reader sees is a heading. Plain prose needs no parsing."""
    first, _, _ = text.partition("\n\n")
    is_prose = first[:1].isalpha() or first[:1] in ("“", "‘")
    if is_prose and "\n" not in first:
        return False
    return bool(Prose(text).title)


def _with_markers_placed(passages: list[Passage]) -> list[Passage]:
    """Moves a title's footnote markers, which it cannot hold, to the end of the first paragraph."""
    first = next((i for i, p in enumerate(passages) if p.kind is Kind.PARAGRAPH and p.words), 0)
    loose = [p for p in passages[:first] if NOTE_MARKER.fullmatch(p.markdown)]
    if not loose:
        return passages
    marked = passages[first]._replace(
        markdown="".join(p.markdown for p in (passages[first], *loose))
    )
    return [*(p for p in passages[:first] if p not in loose), marked, *passages[first + 1 :]]


def bring_notes_home(pieces: list[Piece]) -> None:
    """Moves the notes that were gathered at the end of the book to the chapters that cite them."""
    if not any(passage.note for piece in pieces for passage in piece.passages):
        return
    cited = [
        {m for p in piece.passages if "^" in p.markdown for m in NOTE_MARKER.findall(p.markdown)}
        for piece in pieces
    ]
    for piece, labels in zip(pieces, cited, strict=True):
        for note in [p for p in piece.passages if p.note and p.note not in labels]:
            for other, wanted in zip(pieces, cited, strict=True):
                if note.note in wanted and all(p.note != note.note for p in other.passages):
                    piece.passages.remove(note)
                    other.passages.append(note)
                    break
