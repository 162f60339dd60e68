"""A version of the book as the plain words that a reader sees, in which notes have their places."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from vellum.core.patterns import regex
from vellum.desks.book.model.book import Book
from vellum.desks.book.notes.note import Span
from vellum.desks.book.prose.counting import UNSPACED
from vellum.desks.book.prose.inline import parse_runs, plain
from vellum.desks.book.reads.passages import BookText
from vellum.desks.book.reads.voices import answers_of

_BLOCK_MARK = regex(r"^(?:> |#{1,6} |\[\^[^\]\s]+\]: )")
_TOKEN = regex(
    rf"""
      [{UNSPACED}]                                          # each character of Chinese or Thai
    | (?: [^\W_{UNSPACED}] | [\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0900-\u0dff] )+   # a word
    | -{{2,}} | \.\.\.                                      # a typed dash or ellipsis
    | \S
    """,
    re.VERBOSE,
)
_ALIKE = dict(zip("“”‘’", "\"\"''", strict=True)) | {"--": "—", "---": "—", "...": "…"}


class Tokens(NamedTuple):
    """Some passages as words and marks of punctuation, each with its place."""

    texts: list[str]
    """In one spelling of the quotes and dashes that the export sets alike."""
    spans: list[Span]

    def within(self, span: Span) -> range:
        """The tokens that a span touches."""
        touched = [
            at
            for at, own in enumerate(self.spans)
            if own.passage == span.passage and own.end > span.start and own.start < span.end
        ]
        return range(touched[0], touched[-1] + 1) if touched else range(0)

    def spans_of(self, tokens: range) -> list[Span]:
        """Where a run of tokens stands, with one span for each passage."""
        return joined(self.spans[tokens.start : tokens.stop])


class Printed:
    """The plain words of each passage of a text: no markup, and no footnote markers."""

    def __init__(self, text: BookText) -> None:
        self.text = text
        self._tokens: dict[tuple[int, ...], Tokens] = {}

    def words(self, passage: int) -> str:
        own = self.text.passages[passage]
        if own.kind == "picture":
            return ""
        return own.text if own.kind == "title" else _plain(own.text)

    def words_at(self, spans: Sequence[Span]) -> str:
        return " ".join(self.words(span.passage)[span.start : span.end] for span in spans)

    def tokens(self, passages: Sequence[int]) -> Tokens:
        key = tuple(passages)
        if key not in self._tokens:
            found = [(at, each) for at in passages for each in _TOKEN.finditer(self.words(at))]
            self._tokens[key] = Tokens(
                [_ALIKE.get(each[0], each[0]) for _, each in found],
                [Span(at, *each.span()) for at, each in found],
            )
        return self._tokens[key]

    def reading_order(self, page: int) -> list[int]:
        """A page's passages as they are printed, which is with its titles first."""
        passages = self.text.passages
        return sorted(self.text.by_page[page], key=lambda at: passages[at].kind != "title")


def tokens_in(text: str) -> list[tuple[str, int]]:
    """Each token of a text as `Tokens` spells it, and where it starts."""
    return [(_ALIKE.get(each[0], each[0]), each.start()) for each in _TOKEN.finditer(text)]


def joined(spans: Sequence[Span]) -> list[Span]:
    """One span for each passage, from the first to the last of these in it."""
    whole: dict[int, Span] = {}
    for span in spans:
        so_far = whole.get(span.passage, span)
        start, end = min(so_far.start, span.start), max(so_far.end, span.end)
        whole[span.passage] = Span(span.passage, start, end)
    return list(whole.values())


@lru_cache(65_536)  # Most paragraphs are the same in every version that was read.
def _plain(markdown: str) -> str:
    text = _BLOCK_MARK.sub("", markdown).replace("\\ ", " ")
    return plain(parse_runs(text))


def printed_now(book: Book) -> Printed:
    """The book as it stands."""
    return book.remembered(_as_it_stands)


def _as_it_stands(book: Book) -> Printed:
    return Printed(answers_of(book).texts.present)
