"""Divides a source into chapters and pages of matter."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise, takewhile

from vellum.core.wording import slug
from vellum.desks.book.edition.edition import BACK, BODY, FRONT
from vellum.desks.book.importing.contents import find_contents
from vellum.desks.book.importing.openings import find_openings
from vellum.desks.book.importing.passages import (
    NOTE_MARKER,
    Passage,
    PassageStyle,
    SourceText,
    remains_of,
)
from vellum.desks.book.importing.title_page import without_title_page
from vellum.desks.book.prose.blocks import Kind
from vellum.desks.book.prose.demolition import split_off_logs
from vellum.desks.book.prose.headings import Heading, Rank, looks_like_title
from vellum.desks.book.prose.markdown import one_line
from vellum.desks.book.prose.text import Prose

_LONGEST_ENTRY = 16
_LONGEST_EPIGRAPH = 200
"""More words than this under a part's heading are a chapter of their own."""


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

    @property
    def name(self) -> str:
        return ": ".join(filter(None, (self.heading.label, self.heading.title)))

    @cached_property
    def blocks(self) -> list[Passage]:
        """As they are written: one break between scenes, and the notes last."""
        blocks: list[Passage] = []
        for passage in _with_markers_placed([p for p in self.passages if p.kind is not Kind.NOTE]):
            last = blocks[-1].kind if blocks else Kind.BREAK
            if passage.opens_scene and passage.kind is last is Kind.PARAGRAPH and passage.words:
                blocks.append(Passage(Kind.BREAK, "* * *", "", 0))
            if passage.kind is not Kind.BREAK or last is not Kind.BREAK or passage.comments:
                blocks.append(passage)
        return blocks + [passage for passage in self.passages if passage.kind is Kind.NOTE]

    @cached_property
    def body(self) -> str:
        # A Demolition Log goes last, or the footnotes would stand under it and be private.
        parted = [split_off_logs(block.markdown) for block in self.blocks]
        story = [typed.rstrip() if logs else typed for typed, logs in parted]
        text = "\n\n".join(filter(None, [*story, *(log for _, logs in parted for log in logs)]))
        if self.subtitle or Prose(text).title:  # An opening heading is taken for the title.
            opening = self.subtitle or self.heading.title or self.heading.label or "Untitled"
            text = f"# {one_line(opening)}\n\n{text}"
        return f"\n{text}\n"

    @cached_property
    def words(self) -> int:
        """As vellum will count them in the file that it writes."""
        return Prose(self.body).words

    @property
    def source_words(self) -> int:
        return sum(passage.words for passage in self.passages)

    def take_heading(self, passage: Passage) -> None:
        self.heading_words += passage.words
        top = sum(1 for _ in takewhile(lambda p: not p.text, self.passages))
        self.passages[top:top] = remains_of(passage)


def _with_markers_placed(passages: list[Passage]) -> list[Passage]:
    """A title cannot hold a footnote's marker, so that goes to the end of the first paragraph."""
    first = next((i for i, p in enumerate(passages) if p.kind is Kind.PARAGRAPH and p.words), 0)
    loose = [p for p in passages[:first] if NOTE_MARKER.fullmatch(p.markdown)]
    if not loose:
        return passages
    marked = passages[first]._replace(
        markdown="".join(p.markdown for p in (passages[first], *loose))
    )
    return [*(p for p in passages[:first] if p not in loose), marked, *passages[first + 1 :]]


def divide(source: SourceText, is_split: Callable[[str], object] | None = None) -> list[Piece]:
    """With no headings, there is one piece, and it has no division."""
    listed = find_contents(source.passages)
    source.left_out["the contents list"] += sum(source.passages[index].words for index in listed)
    entries = {slug(line) for index in listed for line in source.passages[index].text.split("\n")}
    passages = [
        p._replace(stands_out=True) if p.words < _LONGEST_ENTRY and slug(p.text) in entries else p
        for index, p in enumerate(source.passages)
        if index not in listed
    ]
    passages = without_title_page(source, passages)
    openings = find_openings(passages, is_split)
    pieces = [Piece(Heading(Rank.OTHER, ""))]
    for index, passage in enumerate(passages):
        heading = openings.get(index)
        if heading or (openings and passage.division):
            pieces.append(Piece(heading or Heading(Rank.OTHER, ""), division=passage.division))
        if heading and passage.kind is Kind.BREAK:
            pieces[-1].heading = heading._replace(label="")
        elif heading and heading.label:
            pieces[-1].take_heading(passage)
        else:
            pieces[-1].passages.append(passage)
    if not openings:
        return pieces
    bring_notes_home(pieces)
    _take_titles(pieces)
    _drop_closing_rules(pieces)
    return _placed(list(_in_parts(pieces)))


def bring_notes_home(pieces: list[Piece]) -> None:
    """Notes gathered at the end of the book go to the chapters that cite them."""
    cited = [
        {m for p in piece.passages for m in NOTE_MARKER.findall(p.markdown)} for piece in pieces
    ]
    for piece, labels in zip(pieces, cited, strict=True):
        for note in [p for p in piece.passages if p.note and p.note not in labels]:
            for other, wanted in zip(pieces, cited, strict=True):
                if note.note in wanted and all(p.note != note.note for p in other.passages):
                    piece.passages.remove(note)
                    other.passages.append(note)
                    break


def _drop_closing_rules(pieces: list[Piece]) -> None:
    """A rule after most chapters only parts them. After a few, the author means something by it."""
    ruled = [p for p in pieces if p.passages and p.passages[-1].kind is Kind.BREAK]
    for piece in ruled if len(ruled) * 2 >= len(pieces) - 1 else ():
        if not piece.passages[-1].comments:
            piece.heading_words += piece.passages.pop().words


def _take_titles(pieces: list[Piece]) -> None:
    """A title on the line after its number, if that line is styled or most chapters have one."""

    def candidate(piece: Piece) -> Passage | None:
        shown = [p for p in piece.passages if p.words and p.kind is not Kind.NOTE]
        needs_prose = piece.heading.form is not Rank.PART
        if len(shown) <= needs_prose:
            return None
        first = shown[0]
        return first if first.rank or looks_like_title(" ".join(first.text.split())) else None

    untitled = [p for p in pieces if not p.heading.title and (p.heading.word or p.heading.numeral)]
    chapters = [piece for piece in untitled if piece.heading.form is Rank.CHAPTER]
    titles = [line.text for line in map(candidate, chapters) if line]
    is_habit = len(titles) > len(chapters) * 0.7 and (len(set(titles)) > 1 or len(titles) == 1)
    for piece in untitled:
        line, form = candidate(piece), piece.heading.form
        if line is None or form is Rank.MATTER or not re.search(r"[^\W\dIVX]", line.text):
            continue
        if is_habit or form is Rank.PART or line.role is PassageStyle.SUBTITLE:
            piece.passages.remove(line)
            piece.take_heading(line)
            piece.heading = piece.heading._replace(title=" ".join(line.text.split()).rstrip("."))
    for piece in pieces:
        line = next((p for p in piece.passages if p.text and p.kind is not Kind.NOTE), None)
        if line and line.role is PassageStyle.SUBTITLE and piece.heading.label:
            piece.subtitle = line.text
            piece.passages.remove(line)
            piece.take_heading(line)


def _in_parts(pieces: list[Piece]) -> Iterator[Piece]:
    """A part is no piece: its name goes to its chapters, and its epigraph to the first."""
    open_parts: dict[str, str] = {}  # By their word, outermost first: volume, then book.
    begun, is_inner = _has_twin(pieces), False
    for piece, following in pairwise([*pieces, Piece(Heading(Rank.MATTER, ""))]):
        if _is_part(piece, following, begun):
            word = piece.heading.word if piece.heading.form is Rank.PART else ""
            outer = takewhile(word.__ne__, open_parts) if is_inner or word in open_parts else ()
            open_parts = {name: open_parts[name] for name in outer} | {word: piece.name}
            if is_inner := _only_introduces(piece, following):
                following.passages[:0] = piece.passages
                following.heading_words += piece.heading_words
                continue
            piece.heading = piece.heading._replace(form=Rank.CHAPTER)
        if piece.heading.form is Rank.CHAPTER:
            begun, is_inner = True, False
        if piece.heading.form is not Rank.NAMED or following.heading.form is Rank.CHAPTER:
            piece.part = ", ".join(open_parts.values())
        yield piece


def _is_part(piece: Piece, following: Piece, has_bare_parts: bool) -> bool:
    """By its words, or because it has none under it: an `Epilogue` above a `Chapter 1`."""
    form, after = piece.heading.form, following.heading
    if form is Rank.PART or piece.source_words or after.form not in (Rank.CHAPTER, Rank.PART):
        return form is Rank.PART
    if form is Rank.NAMED:
        return after.number == 1
    return form is Rank.OTHER and bool(piece.heading.label) and has_bare_parts


def _only_introduces(part: Piece, following: Piece) -> bool:
    after = following.heading
    is_next_part = after.form is Rank.PART and after.word == part.heading.word
    room = 0 if after.form is Rank.MATTER else _LONGEST_EPIGRAPH
    return bool(after.label) and not is_next_part and part.source_words <= room


def _has_twin(pieces: list[Piece]) -> bool:
    """Whether a bare heading also stands over a later chapter, as one of a row of parts does."""
    forms = [(piece.heading.form, bool(piece.source_words)) for piece in pieces]
    first = next((i for i, (form, _) in enumerate(forms) if form is Rank.CHAPTER), len(forms))
    return (Rank.OTHER, False) in forms[first:]


def _placed(pieces: list[Piece]) -> list[Piece]:
    """Matter is what stands before the first chapter, or is named as matter after the last."""
    told = (Rank.CHAPTER, Rank.NAMED)
    story = [i for i, p in enumerate(pieces) if p.division in ("", BODY) and p.heading.form in told]
    story += [index for index, piece in enumerate(pieces) if piece.division == BODY]
    first, last = min(story, default=0), max(story, default=len(pieces))
    placed: list[Piece] = []
    division = FRONT
    for index, piece in enumerate(pieces):
        if index == first:
            division = BODY
        elif index > last and (piece.heading.form is Rank.MATTER or piece.division):
            division = BACK
        piece.division = division
        is_bare = division != BODY and not any(
            p.words or "](" in p.markdown for p in piece.passages
        )
        if not is_bare or piece.heading.label:
            placed.append(piece)
        elif index + 1 < len(pieces):  # Comments on a title page make no page of their own.
            pieces[index + 1].passages[:0] = [p for p in piece.passages if p.comments]
        elif placed:
            placed[-1].passages += [p for p in piece.passages if p.comments]
    return placed
