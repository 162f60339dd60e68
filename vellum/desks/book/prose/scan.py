"""A text as plain words, laid out for the checks that read it."""

import re
import unicodedata
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable
from functools import cached_property
from itertools import accumulate
from typing import Any, TypeVar, cast

from vellum.core.checks.finding import Location
from vellum.core.formats.document import Document
from vellum.core.patterns import regex
from vellum.desks.book.prose.blocks import Block, Kind
from vellum.desks.book.prose.counting import HAN_AND_KANA, has_han
from vellum.desks.book.prose.dialogue import Span, speech_spans
from vellum.desks.book.prose.inline import each_for_counting, unwrapped
from vellum.desks.book.prose.text import Prose

T = TypeVar("T")

_SKIP = regex(r"<!--\s*voice:\s*skip\s*-->", re.IGNORECASE)
_READ = (Kind.PARAGRAPH, Kind.QUOTE, Kind.VERSE)
_PLAINER = (("*", ""), ("_", ""), ("\t", " "), ("\u00a0", " "), ("\u202f", " "))
_ASCII = bytes(range(128))
_PUNCTUATION_TO_SPACES = bytes(b if b > 127 or chr(b).isalnum() else 32 for b in range(256))
_FEW_SYMBOLS = 32


def split_words(text: str) -> list[str]:
    """Splits text into runs of letters and digits. Each Han or kana character is one word.

    It works on bytes where it can, which is faster than a pattern.
    """
    data = text.encode()
    beyond_ascii = set(data.translate(None, _ASCII).decode())
    symbols = [symbol for symbol in beyond_ascii if not symbol.isalnum()]
    if len(symbols) > _FEW_SYMBOLS or has_han("".join(beyond_ascii)):
        return re.findall(rf"[{HAN_AND_KANA}]|[^\W_{HAN_AND_KANA}]+", text)
    for symbol in symbols:
        data = data.replace(symbol.encode(), b" ")
    return data.translate(_PUNCTUATION_TO_SPACES).decode().split()


class Scan:
    """A chapter's words without markup, with the way back from an offset to the file's line.

    Each part is worked out once. Paragraphs marked `voice:skip` are left out.
    """

    def __init__(self, document: Document, prose: Prose) -> None:
        self.document = document
        self.prose = prose
        self._remembered: dict[object, tuple[object, Any]] = {}

    @cached_property
    def skipped_lines(self) -> set[int]:
        """The lines of each paragraph that holds `<!-- voice:skip -->`, or follows it."""
        body = self.document.body
        lines: set[int] = set()
        if not _SKIP.search(body):
            return lines
        line = self.document.body_line
        skips_next = False
        for piece in re.split(r"(\n\s*\n)", body):
            last = line + piece.count("\n")
            if piece.strip():
                if skips_next or _SKIP.search(piece):
                    lines.update(range(line, last + 1))
                skips_next = not _SKIP.sub("", piece).strip()
            line = last
        return lines

    @cached_property
    def blocks(self) -> list[Block]:
        """The paragraphs, quotations and verse that are not skipped."""
        skipped = self.skipped_lines
        return [b for b in self.prose.blocks if b.kind in _READ and b.line not in skipped]

    @cached_property
    def text(self) -> str:
        """One line for each of `blocks`, without markup."""
        text = "\n".join(map(unwrapped, each_for_counting([block.text for block in self.blocks])))
        for symbol, plainer in _PLAINER:
            text = text.replace(symbol, plainer)
        if "  " in text:
            text = re.sub("  +", " ", text)
        return unicodedata.normalize("NFC", text)

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n") if self.blocks else []

    @cached_property
    def starts(self) -> list[int]:
        """Where each of `lines` begins in `text`."""
        return list(accumulate((len(line) + 1 for line in self.lines), initial=0))

    @property
    def paragraphs(self) -> list[tuple[Block, str]]:
        """Each plain paragraph and its text. Verse and block quotations are left out."""
        pairs = zip(self.blocks, self.lines, strict=True)
        return [(block, line.strip()) for block, line in pairs if block.kind is Kind.PARAGRAPH]

    @cached_property
    def counts(self) -> Counter[str]:
        """How often each word occurs, with its capitals kept."""
        return Counter(split_words(self.text))

    def may_hold(self, words: tuple[str, ...]) -> bool:
        """Whether each of these lower-case words occurs: a quick test before a search."""
        counts = self.counts
        return all(word in counts or word.capitalize() in counts for word in words)

    @cached_property
    def speech(self) -> list[Span]:
        """Where `text` is spoken, in order."""
        lines = zip(self.starts, speech_spans(self.lines), strict=False)
        return [(at + start, at + end) for at, (_, spans) in lines for start, end in spans]

    def is_spoken(self, offset: int) -> bool:
        index = bisect_right(self.speech, (offset, len(self.text)))
        return index > 0 and offset < self.speech[index - 1][1]

    def is_narrated(self, offset: int) -> bool:
        """Whether the offset is in narration: not in speech, verse or a quoted letter."""
        block = self.blocks[self._index(offset)]
        return block.kind is Kind.PARAGRAPH and not self.is_spoken(offset)

    def around(self, start: int, end: int, reach: int) -> tuple[str, str]:
        """What stands before and after a span, within its paragraph."""
        before = self.text[max(start - reach, 0) : start]
        after = self.text[end : end + reach]
        return before.rpartition("\n")[2], after.partition("\n")[0]

    def place(self, offset: int, quote: str) -> Location:
        """The location of an offset in the file, also within a hard-wrapped paragraph."""
        index = self._index(offset)
        block = self.blocks[index]
        line = block.line
        if "\n" in block.text:
            words = len(split_words(self.text[self.starts[index] : offset]))
            rows = unicodedata.normalize("NFC", block.text).split("\n")[:-1]
            words_to_row_end = list(accumulate(len(split_words(row)) for row in rows))
            line += bisect_right(words_to_row_end, words)
        return Location(self.document.file, line, quote)

    def remember(self, work: Callable[..., T], *given: object) -> T:
        """`work(self, *given)`, kept until it is asked for with other values."""
        kept = self._remembered.get(work)
        if kept is None or kept[0] != given:
            kept = given, work(self, *given)
            self._remembered[work] = kept
        return cast(T, kept[1])

    def _index(self, offset: int) -> int:
        return bisect_right(self.starts, offset) - 1
