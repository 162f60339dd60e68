"""Finds the paragraphs, quotations and verse in plain text, however it was wrapped."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial
from itertools import groupby, pairwise
from operator import is_
from typing import NamedTuple
from unicodedata import east_asian_width

from vellum.core.patterns import regex
from vellum.desks.book.importing.passages import is_ornament
from vellum.desks.book.prose.blocks import Kind
from vellum.desks.book.prose.counting import count_words
from vellum.desks.book.prose.headings import is_plainly_prose, read_heading

_WIDEST_WRAP = 135
_NARROWEST_WRAP = 30
_FULL = 0.8
_SHORT_LINE = 60
_STOPS = tuple(".!?:…。！？：—")
_CLOSERS = "”’\"'»」』)_*"
_MAY_BE_WIDE = regex("[\u2e80-\U0010ffff]")
_HANGUL = regex("[\uac00-\ud7a3]")


class WrappedLine(NamedTuple):
    """One line of the file, with its columns as a terminal would count them."""

    text: str
    indent: int
    end: int
    """The column at which it ends."""


class TextBlock(NamedTuple):
    """A paragraph or a quotation. `space` is the blank lines above it."""

    kind: Kind
    text: str
    space: int = 0
    opens_page: bool = False


def _is_wide(character: str) -> bool:
    return character >= "\u2e80" and east_asian_width(character) in "WF"


def _width(text: str) -> int:
    return len(text) + (sum(map(_is_wide, text)) if _MAY_BE_WIDE.search(text) else 0)


_BLANK = WrappedLine("", 0, 0)


def _line(typed: str, has_wide: bool) -> WrappedLine:
    typed = typed.rstrip().expandtabs(4)
    if not typed:
        return _BLANK
    text = typed.lstrip()
    indent = len(typed) - len(text)
    if has_wide:
        return WrappedLine(text, _width(typed[:indent]), _width(typed))
    return WrappedLine(text, indent, len(typed))


def _ends_sentence(text: str) -> bool:
    return text.rstrip(_CLOSERS).endswith(_STOPS)


def _wrap_column(lines: list[WrappedLine]) -> int:
    """The column at which the text was wrapped, or 0 if it was not."""
    followed = [line for line, after in pairwise(lines) if line.text and after.text]
    cut = sorted(
        [end for text, _, end in followed if text[-1].isalpha() or not _ends_sentence(text)]
    )
    wrap = cut[len(cut) * 9 // 10] if cut else 0
    running = len(cut) - bisect_right(cut, _FULL * wrap)
    longest = wrap * 1.5
    too_long = len([line for line in lines if line.end > longest])
    is_habit = running > too_long * 3 and running * 5 >= len(followed)
    return wrap if is_habit and _NARROWEST_WRAP <= wrap <= _WIDEST_WRAP else 0


class Unwrapper:
    """Joins a file's lines into blocks, going by the width and the indents that it mostly uses."""

    def __init__(self, typed: Sequence[str], is_split: Callable[[str], object] | None) -> None:
        self._has_wide = has_wide = bool(_MAY_BE_WIDE.search("".join(typed)))
        self._lines = lines = [_line(line, has_wide) for line in typed]
        self._is_split = is_split
        self.halves_joined = 0
        """The words that were counted twice, having been hyphenated at a line's end."""
        self._wrap = _wrap_column(lines)
        filled = [line for line in lines if line.text]
        self._margin = _commonest([line.indent for line in filled])
        openings = (b for a, b in pairwise([_BLANK, *lines]) if b.text and not a.text)
        self._first_indent = max(self._margin, _commonest([line.indent for line in openings]))

    def blocks(self, pages: Collection[int] = ()) -> Iterator[TextBlock]:
        """Yields the blocks in order. `pages` are the indexes of the lines that begin a page."""
        space = end = 0
        opens_page = False
        for is_blank, group in groupby(self._lines, key=partial(is_, _BLANK)):
            lines = list(group)
            start, end = end, end + len(lines)
            if pages and any(index in pages for index in range(start, end)):
                opens_page = True
            if is_blank:
                space = len(lines)
                continue
            for text_block in self._block(lines):
                yield TextBlock(text_block.kind, text_block.text, space, opens_page)
                space = 0
                opens_page = False

    def _block(self, lines: list[WrappedLine]) -> Iterator[TextBlock]:
        is_one_paragraph = self._is_one_paragraph(lines)
        # Full lines are a list of headings only if it shows at once.
        may_be_a_list = len(lines) > 2 and not (is_one_paragraph and _opens_as_prose(lines))
        if may_be_a_list and _are_mostly_headings(lines):
            yield from (TextBlock(Kind.PARAGRAPH, line.text) for line in lines)
            return
        if is_one_paragraph:
            yield TextBlock(Kind.PARAGRAPH, self._joined(lines))
            return
        start = 0
        for index in range(len(lines)):
            if self._stands_alone(lines, index, start):
                yield from self._prose(lines[start:index])
                yield TextBlock(Kind.PARAGRAPH, lines[index].text)
                start = index + 1
        yield from self._prose(lines[start:])

    def _is_one_paragraph(self, lines: list[WrappedLine]) -> bool:
        """Whether these are full lines of words at the margin, which need no closer look."""
        if not self._wrap or len(lines) < 2 or self._is_split:
            return False
        least, margin = _FULL * self._wrap, self._margin
        *full, last = lines
        for line in full:
            if line.end <= least or line.indent != margin:
                return False
            if not line.text[0].isalpha() and is_ornament(line.text):
                return False
        if last.indent != margin or (_ends_sentence(full[-1].text) and read_heading(last.text)):
            return False
        return not is_ornament(last.text)

    def _stands_alone(self, lines: list[WrappedLine], index: int, start: int) -> bool:
        """Whether a line is a heading or an ornament, which needs no blank line around it."""
        line = lines[index]
        if is_ornament(line.text) or (self._is_split and self._is_split(line.text)):
            return True
        if index + 1 < len(lines) and self._is_full(line, lines[index + 1]):
            return False
        heading = read_heading(line.text) if line.end <= (self._wrap or _WIDEST_WRAP) else None
        if heading is None or index == start or not self._wrap:
            return heading is not None
        return bool(heading.word and _ends_sentence(lines[index - 1].text))

    def _is_full(self, line: WrappedLine, after: WrappedLine) -> bool:
        """Whether the next line's first word would have brought this one near the wrap column."""
        if self._wrap and line.end > _FULL * self._wrap:
            return True
        next_word = 2 if _is_wide(after.text[0]) else len(after.text.partition(" ")[0])
        return bool(self._wrap) and line.end + 1 + next_word > _FULL * self._wrap

    def _runs_on(self, line: WrappedLine, after: WrappedLine) -> bool:
        if self._is_full(line, after):
            indent = self._margin if _is_wide(line.text[-1]) else line.indent
            return not (after.indent > indent + 1 and _ends_sentence(line.text))
        if not self._wrap or _ends_sentence(line.text) or after.indent > self._margin:
            return False
        return line.end * 2 > self._wrap and (line.text[-1].isalnum() or after.text[0].islower())

    def _prose(self, lines: list[WrappedLine]) -> Iterator[TextBlock]:
        if not lines:
            return
        margin = self._margin if len(lines) > 1 and self._wrap else self._first_indent
        set_off = all(line.indent > margin + 1 for line in lines)
        if set_off and len(lines) > 2 and all(_opens_with_capital(line.text) for line in lines):
            yield TextBlock(Kind.QUOTE, "\n".join(line.text for line in lines))
            return
        groups = [[lines[0]]]
        for line, after in pairwise(lines):
            if self._runs_on(line, after):
                groups[-1].append(after)
            else:
                groups.append([after])
        kind = Kind.QUOTE if set_off else Kind.PARAGRAPH
        if len(groups) == len(lines) > 1 and (set_off or _is_stanza(lines)):
            yield TextBlock(kind, "\n".join(line.text for line in lines))
            return
        for is_verse, run in groupby(groups, key=self._is_verse_line):
            texts = [self._joined(group) for group in run]
            if is_verse and len(texts) > 1:
                yield TextBlock(Kind.QUOTE, "\n".join(texts))
            else:
                yield from (TextBlock(kind, text) for text in texts)

    def _is_verse_line(self, group: list[WrappedLine]) -> bool:
        return len(group) == 1 and group[0].indent > max(self._first_indent, self._margin + 5)

    def _joined(self, lines: list[WrappedLine]) -> str:
        text = " ".join([line.text for line in lines])
        if "- " not in text and "— " not in text and not self._has_wide:
            return text
        pieces = [lines[0].text]
        for line, after in pairwise(lines):
            seam = line.text[-1] + after.text[0]
            if re.search(r"\w-$", line.text[-2:]) and after.text[0].isalnum():
                self.halves_joined += 2 - count_words(line.text[-2:] + after.text[0])
            elif _HANGUL.search(seam) or not (any(map(_is_wide, seam)) or _is_dash(line.text)):
                pieces.append(" ")
            pieces.append(after.text)
        return "".join(pieces)


def _opens_as_prose(lines: list[WrappedLine]) -> bool:
    first, second = lines[0].text, lines[1].text
    return (first[0] in '“‘"' or second[0].islower()) and first[:7].lower() != "chapter"


def _are_mostly_headings(lines: list[WrappedLine]) -> bool:
    misses = 0
    for line in reversed(lines):  # Lines in mid-sentence are the quickest to rule out.
        misses += is_plainly_prose(line.text)
        if misses * 2 >= len(lines):
            return False
    return sum(read_heading(line.text) is not None for line in lines) * 2 > len(lines)


def _is_dash(text: str) -> bool:
    """Whether it ends in a dash that is set close."""
    return bool(re.search(r"[^\s-](?:—|--)$", text[-3:]))


def _opens_with_capital(text: str) -> bool:
    return next((letter for letter in text if letter.isalpha()), "").isupper()


def _is_stanza(lines: list[WrappedLine]) -> bool:
    """Whether these are short lines that are not each a sentence, as a dialogue's would be."""
    unfinished = sum(not _ends_sentence(line.text) for line in lines[:-1])
    return all(line.end < _SHORT_LINE for line in lines) and unfinished * 2 >= len(lines) - 1


def _commonest(indents: list[int]) -> int:
    return Counter(indents).most_common(1)[0][0] if indents else 0
