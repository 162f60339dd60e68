"""Rows of headings that are known by their habit alone, and so in any language."""

from collections import Counter
from itertools import pairwise

from vellum.core.patterns import regex
from vellum.desks.book.importing.dividing.numbering import counting_up, spans_the_book
from vellum.desks.book.importing.dividing.openings import Lines, Openings
from vellum.desks.book.importing.pieces import Piece
from vellum.desks.book.prose.headings import Heading, Rank, looks_like_title, read_heading
from vellum.desks.book.prose.numerals import folded

_WORD = r"[^\W\d_][^\s\d.,:;!?]{0,19}"
_TITLE = r"(?: ?[.:：—–-] ?(?P<title>\D.*)?)?"
_WORD_FIRST = regex(rf"(?P<label>(?P<word>{_WORD}(?: {_WORD})?) (?P<number>\d{{1,3}})){_TITLE}")
_NUMBER_FIRST = regex(rf"(?P<label>(?P<number>\d{{1,3}})[.-]? ?(?P<word>{_WORD})){_TITLE}")
_NO_CHAPTERS = regex(
    r"page|pg|p|seite|pagina|страница|fig|figure|figura|abbildung|plate|table|map|illustration"
    r"|image|photo|note|footnote|step|rule"
)
_FEWEST = 3
_LONGEST_LINE = 16
_LONGEST_NAME = 3
_SHORTEST_CHAPTER = 400
"""Words, on average, under names. With fewer they are the speakers of a play."""


def counted_heading(text: str) -> Heading | None:
    """Reads any word with a number, such as `Chương 3: Mưa` or `3. peatükk`."""
    found = _WORD_FIRST.fullmatch(text) or _NUMBER_FIRST.fullmatch(text)
    if not found or text[0].islower() or _NO_CHAPTERS.fullmatch(folded(found["word"])):
        return None
    title, numeral = (found["title"] or "").strip(), found["number"]
    if title and not looks_like_title(title):
        return None
    return Heading(Rank.SERIES, found["label"], title, folded(found["word"]), numeral, int(numeral))


def counted_run(lines: Lines) -> Openings:
    """The longest row of lines that repeat a word, with a number that rises through the book."""
    rows: dict[str, Openings] = {}
    for index, passage in enumerate(lines.passages):
        if passage.words > _LONGEST_LINE or passage.note:
            continue
        said = lines.headings.get(index)
        heading = None if said and said.word else counted_heading(passage.text)
        if heading:
            rows.setdefault(heading.word, {})[index] = heading
    runs = [counting_up(lines, row) for row in rows.values() if len(row) >= _FEWEST]
    runs = [run for run in runs if len(run) >= _FEWEST and spans_the_book(lines, run)]
    return max(runs, key=len, default={})


def countdown(lines: Lines) -> Openings:
    """Numbers that fall by one through the book. They are labels, and give no chapter's place."""
    found = lines.of(Rank.SERIES)
    numbers = [heading.number or 0 for heading in found.values()]
    falls = all(after == before - 1 for before, after in pairwise(numbers))
    if len(found) < _FEWEST or not falls or not spans_the_book(lines, found):
        return {}
    return {index: h._replace(form=Rank.CHAPTER, number=None) for index, h in found.items()}


def recurring_names(lines: Lines) -> list[int]:
    """Names on lines of their own, if most come again, as those of a book's narrators do."""
    passages = lines.passages
    names = {
        index: passage.text
        for index, passage in enumerate(passages)
        if passage.words <= _LONGEST_NAME and passage.text[-1:].isalpha() and lines.is_title(index)
        if not (index and passages[index - 1].text.endswith(","))  # A letter's signature.
    }
    again = sum(count for count in Counter(names.values()).values() if count > 1)
    is_habit = again > _FEWEST and again * 2 > len(names)
    return list(names) if is_habit and lines.words > len(names) * _SHORTEST_CHAPTER else []


def mark_series_as_parts(pieces: list[Piece]) -> None:
    """Makes parts of a row such as `Year 1`, `Year 2`, if each is empty and stands over chapters.

    A row of `Chapter 1`, `Chapter 2` is only yet to be written.
    """
    unsettled = (piece for piece in pieces if piece.heading.form is not Rank.PART)
    if sum(not any(p.words for p in piece.passages) for piece in unsettled) < 2:
        return
    rows: dict[str, list[int]] = {}
    for index, piece in enumerate(pieces):
        said = read_heading(piece.heading.label)
        if said and said.word and said.form is not Rank.SERIES:
            continue
        heading = said if said and said.word else counted_heading(piece.heading.label)
        if heading and not piece.division:
            rows.setdefault(heading.word, []).append(index)
    for row in rows.values():
        if len(row) > 1 and all(_stands_over_a_chapter(pieces, index) for index in row):
            for index in row:
                pieces[index].heading = pieces[index].heading._replace(form=Rank.PART)


def _stands_over_a_chapter(pieces: list[Piece], index: int) -> bool:
    if pieces[index].source_words or index + 1 == len(pieces):
        return False
    following = pieces[index + 1]
    return following.heading.form in (Rank.CHAPTER, Rank.NAMED) and bool(following.source_words)
