"""Turns the stretches between headings into a book: titles, parts, and front and back matter."""

import re
from collections.abc import Iterator
from itertools import islice, pairwise

from vellum.desks.book.edition.edition import BACK, BODY, FRONT
from vellum.desks.book.importing.dividing.series import mark_series_as_parts
from vellum.desks.book.importing.dividing.stacked import with_titles_joined
from vellum.desks.book.importing.passages import Passage, PassageStyle
from vellum.desks.book.importing.pieces import Piece, bring_notes_home
from vellum.desks.book.prose.blocks import Kind
from vellum.desks.book.prose.headings import Heading, Rank, looks_like_title

_LONGEST_EPIGRAPH = 200
"""More words than this under a part's heading are a chapter of their own."""
_LONGEST_TITLE_PAGE = 30


def arranged(pieces: list[Piece]) -> list[Piece]:
    """Gives each piece its title, part and division. A part's heading is then no piece."""
    bring_notes_home(pieces)
    pieces = with_titles_joined(pieces)
    mark_series_as_parts(pieces)
    _take_titles(pieces)
    _take_subtitles(pieces)
    _drop_closing_rules(pieces)
    _demote_title_page(pieces)
    pieces = list(_in_parts(pieces))
    _drop_parts_without_chapters(pieces)
    return _placed(pieces)


def _demote_title_page(pieces: list[Piece]) -> None:
    """Takes a first chapter of a few words, with no number, for matter if a preface follows it."""
    places = [index for index, piece in enumerate(pieces) if piece.heading.form is Rank.CHAPTER]
    if len(places) < 2:
        return
    first, following = pieces[places[0] : places[0] + 2]
    is_slight = first.source_words <= _LONGEST_TITLE_PAGE and not first.heading.numeral
    if is_slight and not first.division and following.heading.form is Rank.MATTER:
        first.heading = first.heading._replace(form=Rank.OTHER)


def _drop_parts_without_chapters(pieces: list[Piece]) -> None:
    """If no part has chapters within it, the parts are simply the book's chapters."""
    chapters = [piece for piece in pieces if piece.heading.form is Rank.CHAPTER]
    if all(piece.part == piece.name for piece in chapters):
        for piece in pieces:
            piece.part = ""


def _drop_closing_rules(pieces: list[Piece]) -> None:
    """Drops the rule that ends a chapter, if most have one. After a few, it means something."""
    ruled = [p for p in pieces if p.passages and p.passages[-1].kind is Kind.BREAK]
    if len(ruled) * 2 < len(pieces) - 1:
        return
    for piece in ruled:
        if not piece.passages[-1].comments:
            piece.heading_words += piece.passages.pop().words


def _take_titles(pieces: list[Piece]) -> None:
    """Takes the line under a number as its title, if it is styled or most chapters have one."""

    def candidate(piece: Piece) -> Passage | None:
        shown = list(islice((p for p in piece.passages if p.words and p.kind is not Kind.NOTE), 2))
        fewest = 1 if piece.heading.form is Rank.PART else 2  # A chapter needs prose too.
        if len(shown) < fewest:
            return None
        first = shown[0]
        return first if first.rank or looks_like_title(" ".join(first.text.split())) else None

    untitled = [p for p in pieces if not p.heading.title and (p.heading.word or p.heading.numeral)]
    chapters = [piece for piece in untitled if piece.heading.form is Rank.CHAPTER]
    lines = {id(piece): candidate(piece) for piece in untitled}
    titles = [line.text for piece in chapters if (line := lines[id(piece)])]
    is_habit = len(titles) > len(chapters) * 0.7 and (len(set(titles)) > 1 or len(titles) == 1)
    for piece in untitled:
        line, form = lines[id(piece)], piece.heading.form
        if line is None or form is Rank.MATTER or not re.search(r"[^\W\dIVX]", line.text):
            continue
        if is_habit or form is Rank.PART or line.role is PassageStyle.SUBTITLE:
            piece.passages.remove(line)
            piece.take_heading(line)
            piece.heading = piece.heading._replace(title=" ".join(line.text.split()).rstrip("."))


def _take_subtitles(pieces: list[Piece]) -> None:
    for piece in pieces:
        line = next((p for p in piece.passages if p.text and p.kind is not Kind.NOTE), None)
        if line and line.role is PassageStyle.SUBTITLE and piece.heading.label:
            piece.subtitle = line.text
            piece.passages.remove(line)
            piece.take_heading(line)


def _in_parts(pieces: list[Piece]) -> Iterator[Piece]:
    """Yields the pieces less the parts' headings.

    A part's name goes to its chapters, and its epigraph to the first of them.
    """
    open_parts: dict[str, str] = {}  # By their word, outermost first: volume, then book.
    begun = _has_twin(pieces)
    is_inner = False  # Whether the piece before was a part, which the next may stand within.
    for piece, following in pairwise([*pieces, Piece(Heading(Rank.MATTER, ""))]):
        if _is_part(piece, following, begun):
            word = piece.heading.word if piece.heading.form is Rank.PART else ""
            outer = []
            if is_inner or word in open_parts:
                names = list(open_parts)
                outer = names[: names.index(word)] if word in names else names
            open_parts = {name: open_parts[name] for name in outer} | {word: piece.name}
            if is_inner := _only_introduces(piece, following):
                following.passages[:0] = piece.passages
                following.heading_words += piece.heading_words
                continue
            piece.heading = piece.heading._replace(form=Rank.CHAPTER)
        if piece.heading.form is Rank.CHAPTER:
            begun = True
            is_inner = False
        if piece.heading.form is not Rank.NAMED or following.heading.form is Rank.CHAPTER:
            piece.part = ", ".join(open_parts.values())
        yield piece


def _is_part(piece: Piece, following: Piece, has_bare_parts: bool) -> bool:
    """Whether a piece is a part: by its words, or as a bare `Epilogue` above a `Chapter 1` is."""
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
    return any(
        bare == (Rank.OTHER, False) and form in (Rank.CHAPTER, Rank.PART)
        for bare, (form, _) in pairwise(forms[first:])
    )


def _placed(pieces: list[Piece]) -> list[Piece]:
    """Gives each piece its division, and drops empty matter.

    Matter is what stands before the first chapter, or is named as matter after the last.
    """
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
