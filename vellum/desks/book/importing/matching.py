"""Tells which page of the book each piece of a revised manuscript is."""

from collections import Counter
from collections.abc import Iterator

from vellum.core.patterns import regex
from vellum.core.wording import slug
from vellum.desks.book.edition.edition import BODY
from vellum.desks.book.importing.pieces import Piece, bring_notes_home
from vellum.desks.book.model.chapter import Chapter, Matter
from vellum.desks.book.prose.blocks import Kind
from vellum.desks.book.prose.counting import HAN_AND_KANA
from vellum.desks.book.prose.headings import Heading, Rank

BookPage = Chapter | Matter

_WORD = regex(rf"[{HAN_AND_KANA}]|[^\W_{HAN_AND_KANA}]+")
_ALIKE = 0.3
"""The share of their phrases that two versions of one chapter have in common, at the least."""


def phrases(body: str) -> set[int]:
    """The hash of each run of three words in a text."""
    words = _WORD.findall(body.lower())
    return set(map(hash, zip(words, words[1:], words[2:], strict=False))) or {hash(tuple(words))}


def likeness(first: set[int], second: set[int]) -> float:
    """The share of their phrases that two texts have in common, or 0 if it is too small."""
    share = len(first & second) / max(len(first), len(second))
    return share if share >= _ALIKE else 0


def matched(pieces: list[Piece], pages: list[BookPage]) -> list[tuple[Piece, BookPage]]:
    """Pairs each piece with the page of which it is a revision, in the pieces' order.

    They are matched by their prose, so that new numbers do no harm. A piece that was rewritten
    outright is matched by its heading.
    """
    matches = _matched_by_prose(pieces, pages)
    # Headings alone would match any other book's "Chapter 1".
    is_same_book = bool(matches)
    for place, piece in enumerate(pieces):
        if place in matches:
            continue
        free = [i for i in range(len(pages)) if i not in matches.values()]
        named = [i for i in free if _has_heading(pages[i], piece, by_number=is_same_book)]
        if len(named) == 1:
            matches[place] = named[0]
    return [(pieces[place], pages[index]) for place, index in sorted(matches.items())]


def _matched_by_prose(pieces: list[Piece], pages: list[BookPage]) -> dict[int, int]:
    """The index of each piece's page, by the piece's index. The most alike are paired first."""
    own = [phrases(page.prose.as_read) for page in pages]
    holders: dict[int, list[int]] = {}
    for index, held in enumerate(own):
        for phrase in held:
            holders.setdefault(phrase, []).append(index)
    scores = []
    for place, piece in enumerate(pieces):
        held = phrases(piece.body)
        shared = Counter(index for phrase in held for index in holders.get(phrase, ()))
        for index, count in shared.items():
            score = count / max(len(held), len(own[index]))
            if score >= _ALIKE:
                scores.append((-score, abs(place - index), place, index))
    matches: dict[int, int] = {}
    for *_, place, index in sorted(scores):
        if place not in matches and index not in matches.values():
            matches[place] = index
    return matches


def _has_heading(page: BookPage, piece: Piece, *, by_number: bool) -> bool:
    title, label = slug(piece.heading.title), slug(piece.heading.label)
    if slug(page.title) and slug(page.title) in (title, label, slug(piece.name)):
        return True
    if not (by_number and isinstance(page, Chapter) and piece.division == BODY):
        return False
    is_retitled = bool(title and page.title)
    return not is_retitled and label == (slug(page.label) or f"chapter-{page.number}")


def run_together(
    pieces: list[Piece], pages: list[BookPage], pairs: list[tuple[Piece, BookPage]]
) -> Iterator[tuple[Piece, list[tuple[Piece, BookPage]]]]:
    """Yields each piece that joins several pages into one, with each page's share of it."""
    hosts = {id(piece): page for piece, page in pairs}
    taken = {page.document.file for _, page in pairs}
    if len(taken) == len(pages):
        return
    own = {page.document.file: phrases(page.prose.as_read) for page in pages}
    holders = Counter(phrase for held in own.values() for phrase in held)
    unique = {file: {p for p in held if holders[p] == 1} for file, held in own.items()}
    for piece in pieces:
        held, host = phrases(piece.body), hosts.get(id(piece))
        guests = [
            page
            for page in pages
            if (file := page.document.file) not in taken
            and len(held & unique[file]) * 2 > len(unique[file])
        ]
        sharers = [page for page in pages if page is host or page in guests]
        if len(sharers) > 1:
            shares = _shares(piece, [unique[page.document.file] for page in sharers])
            parts = [pair for pair in zip(shares, sharers, strict=True) if pair[0].source_words]
            taken |= {page.document.file for _, page in parts}
            yield piece, parts


def _shares(piece: Piece, owners: list[set[int]]) -> list[Piece]:
    """Divides a piece among the pages with these phrases. A new paragraph follows the one above."""
    shares = [Piece(Heading(Rank.OTHER, "")) for _ in owners]
    shares[0].heading, shares[0].subtitle = piece.heading, piece.subtitle
    share = shares[0]
    for passage in piece.passages:
        held = phrases(passage.markdown)
        counts = [len(held & owner) for owner in owners]
        if not passage.note and max(counts) * 3 > len(held):
            share = shares[counts.index(max(counts))]
        share.passages.append(passage)
    bring_notes_home(shares)
    for share in shares:
        last = next((p for p in reversed(share.passages) if not p.note), None)
        if last and last.kind is Kind.BREAK and not last.comments:  # It marked the join.
            share.passages = [passage for passage in share.passages if passage is not last]
    return shares
