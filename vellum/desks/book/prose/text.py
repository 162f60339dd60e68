"""One file's prose, and everything that is derived from it."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from vellum.core.patterns import regex
from vellum.core.text.decoding import digest
from vellum.core.wording import slug
from vellum.desks.book.prose.addresses import with_references_resolved
from vellum.desks.book.prose.blocks import Block, Kind, split_blocks
from vellum.desks.book.prose.comments import GAP, Comment, blanked, find_comments, printed_part
from vellum.desks.book.prose.counting import count_words
from vellum.desks.book.prose.inline import each_for_counting, for_counting, unwrapped
from vellum.desks.book.prose.private import UnclearNote, private_spans, unclear_notes
from vellum.desks.book.prose.understanding import (
    Understood,
    may_hold_foreign_markup,
    understood,
    with_quoted_lines,
)
from vellum.desks.book.prose.wiki_links import with_text_brackets_escaped

if TYPE_CHECKING:
    from vellum.desks.book.prose.foreign.unknown import UnknownMarkup

_OTHER_SIGNS = "[`~$>+/%@《"
_MAY_BE_A_TAG = regex(r"#[^\s#]")
_IGNORED_PUNCTUATION = str.maketrans(dict.fromkeys("‘’‚‛“”„«»\"'*_\\") | dict.fromkeys("—–-", " "))


class Prose:
    """The body of a chapter or a page. Each property is worked out when it is first asked for."""

    def __init__(self, body: str, first_line: int = 1) -> None:
        self._body = body
        self._first_line = first_line

    @cached_property
    def _private(self) -> list[Comment]:
        return private_spans(self._body)

    @cached_property
    def _visible(self) -> str:
        return blanked(self._body, self._private)

    @cached_property
    def _typed_blocks(self) -> list[Block]:
        return split_blocks(self._visible, self._first_line)

    @cached_property
    def _understood(self) -> Understood:
        return understood(self._visible)

    @cached_property
    def _all_blocks(self) -> tuple[Block, ...]:
        if self._understood == Understood(self._visible):
            blocks = with_references_resolved(with_quoted_lines(self._typed_blocks))
        else:
            blocks = with_references_resolved(self._understood.blocks(self._first_line))
        if "^" not in self._visible:
            return blocks
        from vellum.desks.book.prose.foreign.inline_notes import with_inline_notes

        return tuple(with_inline_notes(blocks))

    @property
    def _has_title(self) -> bool:
        return bool(self._all_blocks) and self._all_blocks[0].kind is Kind.HEADING

    @property
    def title(self) -> str:
        """The heading that opens the file, if one does. It is not part of the prose."""
        return printed_part(self._all_blocks[0].text) if self._has_title else ""

    @cached_property
    def blocks(self) -> tuple[Block, ...]:
        """The blocks that a reader sees, without the title."""
        return self._all_blocks[1:] if self._has_title else self._all_blocks

    @cached_property
    def unclear_notes(self) -> list[UnclearNote]:
        """The places where private text may be printed, or prose may be hidden."""
        return list(dict.fromkeys(unclear_notes(self._body, self._private, self._first_line)))

    @cached_property
    def unknown_markup(self) -> list["UnknownMarkup"]:
        """The markup of other programs that would be printed as it was typed."""
        text = self._visible
        has_sign = any(map(text.__contains__, _OTHER_SIGNS)) or "\n!!! " in text
        may_have_tag = "#" in text and _MAY_BE_A_TAG.search(text)
        if not (has_sign or may_have_tag or may_hold_foreign_markup(text)):
            return []
        from vellum.desks.book.prose.foreign.unknown import unknown_markup

        return unknown_markup(text, self._understood.text, self._first_line)

    @cached_property
    def _countable(self) -> list[str]:
        return each_for_counting([block.text for block in self.blocks])

    @cached_property
    def words(self) -> int:
        return count_words("\n".join(self._countable))

    @cached_property
    def scenes(self) -> tuple[int, ...]:
        """The number of words in each scene."""
        scenes: list[list[str]] = [[]]
        for block, text in zip(self.blocks, self._countable, strict=True):
            if block.kind is Kind.BREAK:
                scenes.append([])
            else:
                scenes[-1].append(text)
        return tuple(words for scene in scenes if (words := count_words("\n".join(scene))))

    @cached_property
    def dialogue_ratio(self) -> float:
        """The share of its words that are spoken, from 0 to 1."""
        from vellum.desks.book.prose.dialogue import speeches

        spoken = count_words("\n".join(speeches(map(unwrapped, self._countable))))
        return min(spoken / self.words, 1.0) if self.words else 0.0

    @cached_property
    def as_read(self) -> str:
        """What a reader is given, a paragraph to a line: no comments, no wrapping."""
        pieces: list[str] = []
        # Links and other programs' markup stay as typed, which is how earlier seals hold them.
        blocks = self._typed_blocks
        has_title = bool(blocks) and blocks[0].kind is Kind.HEADING
        if has_title:
            blocks = blocks[1:]
        for block in blocks:
            separator = "\n" if block.tight else "\n\n"
            pieces += separator, _typed(block)
        paragraphs = "".join(pieces[1:]).split("\n\n")
        text = with_text_brackets_escaped("\n\n".join(map(_on_one_line, paragraphs)))
        return unicodedata.normalize("NFC", text)

    @cached_property
    def lines_as_read(self) -> list[int]:
        """The line on which each paragraph of `as_read` begins."""
        blocks = self._typed_blocks
        has_title = bool(blocks) and blocks[0].kind is Kind.HEADING
        shown = blocks[1:] if has_title else blocks
        return [block.line for at, block in enumerate(shown) if not (at and block.tight)]

    @cached_property
    def fingerprint(self) -> str:
        """The hash that a read is sealed to."""
        return fingerprint_of(self.as_read)

    @cached_property
    def fingerprint_with_logs(self) -> str:
        """The hash from before a Demolition Log was private, which older records hold."""
        has_log = any(span.is_log for span in self._private)
        return _WithLogs(self._body).fingerprint if has_log else self.fingerprint

    @cached_property
    def _loosely(self) -> str:
        return _loose("\n".join(for_counting(block.text) for block in self._all_blocks))

    def contains(self, quote: str) -> bool:
        """Whether these words stand in it, quote style, dashes, emphasis and wrapping aside."""
        return _loose(quote) in self._loosely

    def echoes(self, quote: str) -> bool:
        """Like `contains`, but ignores case and punctuation too, which critics seldom copy."""
        return slug(_loose(quote)) in self._bare_words

    @cached_property
    def _bare_words(self) -> str:
        return slug(self._loosely)

    def find(self, pattern: re.Pattern[str]) -> Iterator[tuple[int, str]]:
        """The line and text of each match outside comments."""
        text = self._visible
        matches = list(pattern.finditer(text))
        lines = self._lines_at(text, [match.start() for match in matches])
        return zip(lines, (match[0].replace(GAP, "") for match in matches), strict=True)

    def _lines_at(self, text: str, offsets: list[int]) -> Iterator[int]:
        line, previous = self._first_line, 0
        for offset in offsets:
            line += text.count("\n", previous, offset)
            previous = offset
            yield line


class _WithLogs(Prose):
    """Prose in which a Demolition Log is not private, as older seals took it."""

    @cached_property
    def _private(self) -> list[Comment]:
        return list(find_comments(self._body))


def fingerprint_of(as_read: str) -> str:
    """Hashes a text as it was read, ignoring the spaces that re-wrapping adds or takes away."""
    text = as_read.replace("\u00a0", " ").replace("\u202f", " ").replace(" \\ ", " ")
    for dash in "-—–":  # Some editors wrap after a hyphen or a dash, or before a dash.
        if dash in text:
            text = text.replace(f"{dash} ", dash).replace(f" {dash}", dash)
    return digest(text)


def _typed(block: Block) -> str:
    """A block as Markdown."""
    if block.kind is Kind.PARAGRAPH:
        return block.text
    prefixes = {
        Kind.BREAK: "* * *",
        Kind.HEADING: f"{block.label} ",
        Kind.QUOTE: "> ",
        Kind.NOTE: f"[^{block.label}]: ",
    }
    return prefixes.get(block.kind, "") + block.text


def _on_one_line(paragraph: str) -> str:
    line = unwrapped(paragraph)
    if "  " not in line and "\t" not in line:
        return line
    words = line.replace("\t", " ").split(" ")
    return " ".join(filter(None, words))


def _loose(text: str) -> str:
    """Text in the form for finding a quote: no quotation marks, dashes, emphasis or wrapping."""
    plain = unicodedata.normalize("NFC", unwrapped(text)).replace("…", "...")
    return " ".join(plain.translate(_IGNORED_PUNCTUATION).split())
