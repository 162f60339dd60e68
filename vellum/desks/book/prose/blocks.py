"""Splits prose into paragraphs, scene breaks, headings, quotations, verse and footnotes.

A Markdown parser would take `- Oui.` for a list, an indented paragraph for code, and a line above
`---` for a heading. A novelist means none of those, so vellum finds the blocks itself.
"""

import re
from collections.abc import Container
from enum import Enum
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from vellum.core.patterns import regex
from vellum.desks.book.prose.comments import GAP, LONGER_THAN_ANY_WRAP

_BREAK = regex(
    r"""
      (?: \\? [*_-] [ \t]* ){3,}+       # * * *   ---   \*\*\*
    | \\? \# | ⁂ | ~{3,}+
    """,
    re.VERBOSE,
)
_HEADING = regex(r"(#{1,6})[ \t]+(\S.*)")
_NOTE = regex(r"\[\^([^\]\s]+)\]:[ \t]*(.*)")
FENCE = regex(r"`{3,}+\w*")
_ITEM = regex(r"[—–―]|--|[-*+•][ \t]|\d{1,3}[.)][ \t]")
_MAY_BE_MARKUP = frozenset("*_-#⁂[`~>\\")
_SENTENCE_END = r"[.!?…。！？][\"'”’»」)*_]*"
_ENDS_A_PARAGRAPH = regex(rf"(?:{_SENTENCE_END}|[—:][^\w\s]?)[ \t]?$")
_SEVERAL_SENTENCES = regex(rf"(?:\w{{4}}{_SENTENCE_END} +[^a-z]|。).")
_OPENS_WITH_SPEECH = regex(r'["“«「][^"”»」]*+(?<=[,.!?…—。！？ ])["”»」]')
_QUOTE_MARKS = tuple("“‘\"'«")
_INDENTS = ("\t", "  ", "\u3000")


class Kind(Enum):
    """What a block is. A `BREAK` parts two scenes, and a `NOTE` is a footnote."""

    PARAGRAPH = "paragraph"
    BREAK = "break"
    HEADING = "heading"
    QUOTE = "quote"
    VERSE = "verse"
    NOTE = "note"


class Block(NamedTuple):
    """A paragraph or another block, with the line of the file on which it starts."""

    kind: Kind
    line: int
    text: str
    """Inline Markdown, with the file's own line ends."""
    label: str = ""
    """A footnote's label, or a heading's `#` marks."""
    tight: bool = False
    """No blank line parts it from the block before, so re-wrapping could have made it."""


def split_blocks(text: str, first_line: int, starts: Container[int] = ()) -> list[Block]:
    """The blocks of a text whose comments are blanked, and which starts at `first_line`.

    A new block begins on each of the lines in `starts`.
    """
    splitter = _Splitter(text, starts)
    number = first_line
    for passage in text.split("\n\n"):
        splitter.take(number, passage)
        number += passage.count("\n") + 2
    return splitter.blocks


def _are_paragraphs(lines: list[str]) -> bool:
    """Whether each of these adjacent lines is a paragraph of its own.

    Text pasted from a word processor has one line end, not two, between its paragraphs. It is
    neither wrapped, since its lines are long, nor typed a sentence to a line.
    """
    if len(lines) < 2 or max(map(len, lines)) <= LONGER_THAN_ANY_WRAP:
        return False
    ended = sum(bool(re.search(rf"(?:{_SENTENCE_END}|[—:]\W?)\s*$", line[-8:])) for line in lines)
    several = any(map(_SEVERAL_SENTENCES.search, lines))
    return several and ended >= 0.8 * len(lines)


def _changes_speaker(lines: list[str]) -> bool:
    """Whether one line closes a speech, and the next opens another."""
    return any(
        line.rstrip().endswith(("”", '"', "»", "」")) and below.startswith((*_QUOTE_MARKS, "「"))
        for line, below in pairwise(lines)
    )


class _Splitter:
    """Gathers lines into blocks. `_open` is the block that the next line may continue."""

    def __init__(self, text: str, starts: Container[int]) -> None:
        self._text = text
        self._starts = starts
        lines = text.split("\n") if "`" in text else ()
        self._fences_left = sum(bool(FENCE.fullmatch(line.strip())) for line in lines)
        self.blocks: list[Block] = []
        self._open: Block | None = None
        self._lines: list[str] = []
        self._numbers: list[int] = []
        self._fenced = False

    def take(self, first_line: int, passage: str) -> None:
        """Adds what stands between two empty lines: most often one paragraph on one line."""
        is_plain = passage[:1].isalpha() or passage.startswith(_QUOTE_MARKS)
        if is_plain and not (self._fenced or "\n" in passage or GAP in passage):
            self.blocks.append(Block(Kind.PARAGRAPH, first_line, passage.rstrip()))
            return
        for number, line in enumerate(passage.split("\n"), first_line):
            if number in self._starts:
                self._close()
            if GAP not in line:
                self._feed(number, line)
            elif rest := line.replace(GAP, "").rstrip():
                self._feed(number, rest.lstrip() if line[0] == GAP else rest)
        self._close()

    def _feed(self, number: int, line: str) -> None:
        bare = line.strip()
        if not bare:
            self._close()
        elif bare[0] in _MAY_BE_MARKUP and self._markup(number, line, bare):
            return
        elif self._open is None:
            self._begin(self._block_for(number, line), line)
        elif self._starts_paragraph(line, bare):
            self._begin(Block(Kind.PARAGRAPH, number, "", tight=True), line)
        else:
            self._lines.append(line)
            self._numbers.append(number)

    @cached_property
    def _is_unwrapped(self) -> bool:
        """Whether the text's writer puts each paragraph on one line, however long it is."""
        lines = self._text.split("\n")
        long_lines = (line for line in lines if len(line) > LONGER_THAN_ANY_WRAP)
        whole = sum(bool(_SEVERAL_SENTENCES.search(line)) for line in long_lines)
        wraps = sum(line[-1:].isalpha() and below[:1].islower() for line, below in pairwise(lines))
        return whole > wraps

    @cached_property
    def _has_pasted_paragraphs(self) -> bool:
        """Whether single line ends plainly part paragraphs somewhere in the text."""
        return any(_are_paragraphs(passage.split("\n")) for passage in self._text.split("\n\n"))

    def _own_paragraphs(self) -> list[str]:
        """The open paragraph's lines, if each of them is a paragraph of its own."""
        lines = self._lines
        if _are_paragraphs(lines):
            return [line.strip() for line in lines]
        # Short lines, such as a run of dialogue, are judged by the company that they keep.
        if len(lines) < 2 or not all(_ENDS_A_PARAGRAPH.search(line[-8:]) for line in lines):
            return []
        is_dialogue = any(map(_OPENS_WITH_SPEECH.match, lines)) and self._is_unwrapped
        if is_dialogue or _changes_speaker(lines) or self._has_pasted_paragraphs:
            return [line.strip(" \t") for line in "\n".join(lines).strip().split("\n")]
        return []

    def _close(self) -> None:
        first = self._open
        if first and first.kind is Kind.PARAGRAPH and (paragraphs := self._own_paragraphs()):
            self.blocks += (
                Block(first.kind, number, text, "", first.tight or number > first.line)
                for number, text in zip(self._numbers, paragraphs, strict=True)
            )
        elif self._open:
            kind, line, _, label, tight = self._open
            text = "\n".join(self._lines)
            text = text.rstrip() if kind is Kind.VERSE else text.strip()
            self.blocks.append(Block(kind, line, text, label, tight))
        self._open = None
        self._lines = []

    def _begin(self, block: Block, line: str) -> None:
        self._close()
        self._open = block
        self._lines = [line]
        self._numbers = [block.line]

    def _block_for(self, number: int, line: str) -> Block:
        if self._fenced:
            return Block(Kind.VERSE, number, "")
        if line.startswith(("    ", "\t")) and self.blocks and self.blocks[-1].kind is Kind.NOTE:
            return Block(Kind.NOTE, number, "", self.blocks[-1].label)
        return Block(Kind.PARAGRAPH, number, "")

    def _starts_paragraph(self, line: str, bare: str) -> bool:
        """Whether a line opens a paragraph with no blank line above: by an indent, or a dash."""
        if self._open is None or self._open.kind is not Kind.PARAGRAPH:
            return False
        if line.startswith(_INDENTS):
            # Under a line that stops in mid-sentence, it is a wrapped line of an indented passage.
            return not re.search(r"[\w,;]\s*$|\\$|  $", self._lines[-1][-4:])
        return bool(_ITEM.match(bare) and _ITEM.match(self._lines[0].lstrip()))

    def _markup(self, number: int, line: str, bare: str) -> bool:
        """Takes the line if it is a fence, break, heading, footnote or quotation, and says so."""
        if FENCE.fullmatch(bare):
            self._close()
            self._fences_left -= 1
            self._fenced = not self._fenced and self._fences_left > 0  # Only if it will close.
        elif self._fenced:
            return False
        elif _BREAK.fullmatch(bare):
            self._close()
            self.blocks.append(Block(Kind.BREAK, number, ""))
        elif heading := _HEADING.fullmatch(bare):
            self._close()
            title = re.sub(r"\s#+$", "", heading[2]).strip()
            self.blocks.append(Block(Kind.HEADING, number, title, heading[1]))
        elif note := _NOTE.fullmatch(bare):
            self._begin(Block(Kind.NOTE, number, "", note[1]), note[2])
        elif bare[0] == ">":
            self._quoted(number, line.lstrip("> \t"))
        else:
            return False
        return True

    def _quoted(self, number: int, line: str) -> None:
        if not line:
            self._close()
        elif self._open and self._open.kind is Kind.QUOTE:
            self._lines.append(line)
        else:
            self._begin(Block(Kind.QUOTE, number, ""), line)
