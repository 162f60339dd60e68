"""Gives each note its place in the book as it is now: the file, the line and the words."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import compress

from vellum.desks.book.model.book import Book
from vellum.desks.book.notes.entry import Entry
from vellum.desks.book.notes.following import Followed, Follower
from vellum.desks.book.notes.note import Anchor, Place, Span
from vellum.desks.book.notes.printed import Printed, printed_now, tokens_in
from vellum.desks.book.notes.quotes import MOST_PLACES, Found, Letters, Searcher
from vellum.desks.book.prose.alignment import differences, kept
from vellum.desks.book.prose.counting import count_words
from vellum.desks.book.reads.following import following_of
from vellum.desks.book.reads.passages import BookText
from vellum.desks.book.reads.remarks import REACTION
from vellum.desks.book.reads.voices import answers_of

_MOST_QUOTES = 8
"""How many of one note's quotes are tried."""
_QUOTATION = 4
"""Words. Fewer in quotation marks may be the reader's own turn of phrase."""


class Placer:
    """Places notes, working out each earlier text's changes once."""

    def __init__(self, book: Book) -> None:
        self._book = book
        self._now = Searcher(printed_now(book))
        self._present = self._now.printed.text
        self._searchers = {id(self._present): self._now}
        self._followers: dict[int, Follower] = {}
        self._pages = {page.document.file: page for page in book.pages}

    def place(self, entry: Entry) -> tuple[Place, str]:
        """A note's place, and the quote by which it was placed or could not be."""
        if entry.outside:
            return entry.outside, entry.remark.quote
        quotes = list(filter(None, (entry.remark.quote, *entry.other_quotes)))[:_MOST_QUOTES]
        found_in_several = ""
        for quote in quotes:
            places = self._find(entry, quote)
            if len(places) == 1 or (places and entry.is_selected):
                return self._place_of(entry, places[0]), quote
            found_in_several = found_in_several or (quote if places else "")
        if found_in_several:
            return self._on_its_page(entry), found_in_several
        for quote in filter(_is_quotation, quotes):
            # It may be from the end of the chapter before, or from a later draft.
            places = self._now.letters().places_of(quote, entry.remark.before, entry.remark.after)
            if len(places) == 1:
                return self._as_place(Followed(Anchor.EXACT, places[0].spans)), quote
        place = self._on_its_page(entry)
        missing = next(filter(_is_quotation, quotes), entry.remark.quote)
        if entry.is_selected or not missing:
            return place, missing
        return place._replace(anchor=Anchor.GONE, is_misquoted=_was_kept(entry)), missing

    def is_reworked(self, entry: Entry) -> bool:
        """Whether a paragraph that held its quote has changed, if only by a comma.

        False if that cannot be told. A paragraph that was only moved or rewrapped has not changed.
        """
        then, now = entry.text, self._present
        places = self._find(entry, entry.remark.quote) if then and entry.remark.quote else []
        if then is None or len(places) != 1 or not places[0].is_verbatim:
            return False
        heirs = answers_of(self._book).texts.compared(then, now).heirs

        def has_changed(at: int) -> bool:
            key, page = then.passages[at].key, then.by_page[then.passages[at].page]
            if any(now.passages[heir].key == key for heir in heirs.get(at, ())):
                return False
            # The matcher may lose a short line that has moved, so its chapter's are counted.
            homes = {now.passages[heir].page for own in page for heir in heirs.get(own, ())}
            left = sum(each.key == key and each.page in homes for each in now.passages)
            return left < sum(then.passages[own].key == key for own in page)

        return any(has_changed(span.passage) for span in places[0].spans)

    def _searcher(self, text: BookText | None) -> Searcher:
        if text is None:
            return self._now
        if id(text) not in self._searchers:
            self._searchers[id(text)] = Searcher(Printed(text))
        return self._searchers[id(text)]

    def _follower(self, entry: Entry, text: BookText) -> Follower:
        if id(text) not in self._followers:
            # One chapter is looked for only where it may be, which is far quicker.
            near = entry.blind_on and following_of(self._book).follow(text, entry.blind_on)
            comparison = near or answers_of(self._book).texts.compared(text, self._present)
            self._followers[id(text)] = Follower(self._searcher(text), self._now, comparison)
        return self._followers[id(text)]

    def _find(self, entry: Entry, quote: str) -> list[Found]:
        remark, passage, searcher = entry.remark, entry.passage, self._searcher(entry.text)
        places = searcher.find(quote, entry.page, remark.before, remark.after)
        if len(places) == MOST_PLACES and not entry.is_selected:
            own = Letters(searcher.printed, [] if passage is None else [passage])
            return own.places_of(quote)[:1] or places
        if len(places) > 1 and not entry.is_selected:
            typed = [text for text, _ in tokens_in(quote)]
            spelt = (tokens_in(searcher.printed.words_at(each.spans)) for each in places)
            alike = [[text for text, _ in tokens] == typed for tokens in spelt]
            places = list(compress(places, alike)) or places
        if passage is not None and places:
            return [min(places, key=lambda found: abs(found.spans[0].passage - passage))]
        return places

    def _place_of(self, entry: Entry, found: Found) -> Place:
        followed = Followed(Anchor.EXACT, found.spans)
        if entry.text is not None:
            followed = self._follower(entry, entry.text).words(found.spans)
        place = self._as_place(followed)
        if found.is_verbatim or entry.is_selected:
            return place
        anchor = Anchor.CHANGED if place.spans else Anchor.GONE
        return place._replace(anchor=anchor, is_misquoted=_was_kept(entry))

    def _on_its_page(self, entry: Entry) -> Place:
        """The place of a note that is on a whole chapter, or on the whole book."""
        if entry.page is None:
            return Place()
        if entry.passage is not None:
            words = self._searcher(entry.text).printed.words(entry.passage)
            place = self._place_of(entry, Found((Span(entry.passage, 0, len(words)),)))
            return place._replace(spans=())
        if entry.text is None:
            page = self._present.pages[entry.page]
            line = next(iter(page.lines), 1)
            return Place(Anchor.EXACT, page.file, line, page.number, entry.page)
        follower = self._follower(entry, entry.text)
        return self._as_place(follower.page(entry.page, at_its_end=entry.remark.kind == REACTION))

    def _as_place(self, followed: Followed) -> Place:
        start = followed.spans[0] if followed.spans else followed.near
        if start is None:
            return Place(followed.anchor)
        index = self._present.passages[start.passage].page
        page, spans = self._present.pages[index], tuple(followed.spans)
        return Place(followed.anchor, page.file, self._line(start), page.number, index, spans)

    def _line(self, span: Span) -> int:
        """The line on which a span starts, which in a wrapped paragraph may not be its first."""
        passage = self._present.passages[span.passage]
        page = self._present.pages[passage.page]
        if passage.kind == "title" or not span.start:
            return passage.line
        blocks = self._pages[page.file].prose.blocks
        later = page.lines[bisect_left(page.lines, passage.line + 1) :]
        first = bisect_left(blocks, passage.line, key=lambda block: block.line)
        last = bisect_left(blocks, later[0], key=lambda block: block.line) if later else len(blocks)
        lines = [
            (number, line)
            for block in blocks[first:last]
            for number, line in enumerate(block.text.split("\n"), block.line)
        ]
        if len(lines) < 2:
            return passage.line
        tokens = self._now.printed.tokens([span.passage])
        return _line_of(tokens.texts, tokens.within(span).start, lines) or passage.line


def _line_of(printed: list[str], token: int, lines: Sequence[tuple[int, str]]) -> int | None:
    """The line on which a printed token was typed, among markup that is not printed."""
    typed = [(text, number) for number, line in lines for text, _ in tokens_in(line)]
    pairs = kept(differences(printed, [text for text, _ in typed]), len(printed))
    return next((typed[own][1] for at, own in pairs if at >= token), None)


def _was_kept(entry: Entry) -> bool:
    """Whether the very text that a note's reader had is at hand."""
    return entry.had_the_text and entry.text is not None


def _is_quotation(quote: str) -> bool:
    return count_words(quote) >= _QUOTATION
