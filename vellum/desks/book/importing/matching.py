"""Tells which page of the book each piece of a revised manuscript is."""

import re
from collections import Counter
from collections.abc import Iterator

from vellum.core.wording import slug
from vellum.desks.book.edition.edition import BODY
from vellum.desks.book.importing.pieces import Piece, bring_notes_home
from vellum.desks.book.model.chapter import Chapter, Matter
from vellum.desks.book.prose.blocks import Kind
from vellum.desks.book.prose.counting import HAN_AND_KANA
from vellum.desks.book.prose.headings import Heading, Rank

Own = Chapter | Matter

_WORD = re.compile(rf"[{HAN_AND_KANA}]|[^\W_{HAN_AND_KANA}]+")
_ALIKE = 0.3
"""The share of their phrases that two versions of one chapter have in common, at the least."""


def phrases(body: str) -> set[int]:
    words = _WORD.findall(body.lower())
    return set(map(hash, zip(words, words[1:], words[2:], strict=False))) or {hash(tuple(words))}


def likeness(first: set[int], second: set[int]) -> float:
    """Nought unless they are versions of one chapter."""
    share = len(first & second) / max(len(first), len(second))
    return share if share >= _ALIKE else 0


def matched(pieces: list[Piece], pages: list[Own]) -> list[tuple[Piece, Own]]:
    """By their prose, so that new numbers do no harm; one rewritten outright, by its heading."""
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
            scores += [(-score, abs(place - index), place, index)] if score >= _ALIKE else []
    matches: dict[int, int] = {}
    for *_, place, index in sorted(scores):
        if place not in matches and index not in matches.values():
            matches[place] = index
    # Headings alone would match any other book's "Chapter 1".
    is_same_book = bool(matches)
    for place, piece in enumerate(pieces):
        free = [i for i in range(len(pages)) if i not in matches.values() and place not in matches]
        named = [i for i in free if _has_heading(pages[i], piece, by_number=is_same_book)]
        if len(named) == 1:
            matches[place] = named[0]
    return [(pieces[place], pages[index]) for place, index in sorted(matches.items())]


def _has_heading(page: Own, piece: Piece, *, by_number: bool) -> bool:
    title, label = slug(piece.heading.title), slug(piece.heading.label)
    if slug(page.title) and slug(page.title) in (title, label, slug(piece.name)):
        return True
    if not (by_number and isinstance(page, Chapter) and piece.division == BODY):
        return False
    is_retitled = bool(title and page.title)
    return not is_retitled and label == (slug(page.label) or f"chapter-{page.number}")


def run_together(
    pieces: list[Piece], pages: list[Own], pairs: list[tuple[Piece, Own]]
) -> Iterator[tuple[Piece, list[tuple[Piece, Own]]]]:
    """Each piece that holds a page with no piece of its own, and what each page has in it."""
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
    """A new paragraph goes with the one above it."""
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
