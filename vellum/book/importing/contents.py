"""Finds contents lists, which repeat the headings but are not a run of chapters."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from vellum.book.headings import LONGEST, Form, Heading, read_heading
from vellum.book.importing.source import Passage, Role
from vellum.core.wording import slug

_PAGE_NUMBER = re.compile(r"(?<=\S)[ .…·]+\d{1,4}$")
_LONGEST_TITLE = 16
_LONGEST_SUMMARY = 60
"""The words that may stand between two entries under a heading such as `Contents`."""


def find_contents(passages: Sequence[Passage]) -> set[int]:
    found = {index for index, passage in enumerate(passages) if passage.role is Role.CONTENTS}
    finder = _Finder([p._replace(text="") if i in found else p for i, p in enumerate(passages)])
    index = 0
    while index < len(passages):
        end = finder.end_of_list(index)
        found.update(range(index, end))
        index = max(end, index + 1)
    return found


def _key(line: str) -> object:
    """The same for an entry and for its heading, though one says `VII.` and one `Chapter 7`."""
    heading = read_heading(line) or read_heading(_PAGE_NUMBER.sub("", line))
    if heading and heading.number is not None and heading.form is not Form.NAMED:
        return heading.form is Form.PART, heading.number
    return slug(heading.label if heading else _PAGE_NUMBER.sub("", line))


class _Finder:
    def __init__(self, passages: Sequence[Passage]) -> None:
        self._passages = passages
        self._headings = [_heading(passage) for passage in passages]
        self._keys = [
            _key(passage.text) if said or passage.words <= _LONGEST_TITLE else ""
            for passage, said in zip(passages, self._headings, strict=True)
        ]
        self._totals = Counter(self._keys)

    def end_of_list(self, start: int) -> int:
        """Just past the list that opens here; `start` itself if none does."""
        opening = self._headings[start]
        if opening is None:
            return start
        is_announced = opening.form is Form.CONTENTS
        if is_announced and any(p.role is Role.CONTENTS for p in self._passages[start : start + 2]):
            return start + 1
        entries = self._entries(start + is_announced, _LONGEST_SUMMARY if is_announced else 0)
        if is_announced:
            return self._end_of_entries(entries) if entries else start
        headings = filter(None, (self._headings[index] for index in entries))
        chapters = {h.number for h in headings if h.form in (Form.CHAPTER, Form.SERIES)}
        return entries[-1] + 1 if len(chapters) > 1 and entries[0] == start else start

    def _end_of_entries(self, entries: list[int]) -> int:
        """If most entries have a summary, so has the last. A title after a gap is no entry."""
        gaps = [before for before, after in pairwise(entries) if after > before + 1]
        end = entries[-1] + 1
        if len(gaps) > 1 and len(gaps) * 2 >= len(entries):
            rest = zip(self._passages[end : end + 1], self._headings[end:], strict=False)
            return end + any(p.words <= _LONGEST_SUMMARY and not said for p, said in rest)
        last_heading = max((index for index in entries if self._headings[index]), default=0)
        return next((gap + 1 for gap in gaps if gap >= last_heading and gap in entries[-3:]), end)

    def _entries(self, start: int, slack: int) -> list[int]:
        entries: list[int] = []
        listed: Counter[object] = Counter()
        between = 0
        for index in range(start, len(self._passages)):
            passage, key, heading = self._passages[index], self._keys[index], self._headings[index]
            # What is listed once must stand once more in the book.
            is_repeated = bool(key) and self._totals[key] >= 2 * (listed[key] + 1)
            if (heading and listed[key] and not is_repeated) or passage.division:
                break
            if heading and entries and self._opens_the_book(index, entries[-1]):
                break
            if (is_repeated and (heading or slack)) or (slack and self._lists_lines(passage)):
                entries.append(index)
                listed[key] += 1
                between = 0
                continue
            between += 0 if heading else passage.words
            if between > slack or (listed[key] and key == self._keys[entries[0]]):
                break
        return entries

    def _lists_lines(self, passage: Passage) -> bool:
        lines = passage.text.split("\n")
        repeated = sum(self._totals[_key(line)] > 0 for line in lines if len(line) <= LONGEST)
        return len(lines) > 2 and repeated * 2 > len(lines)

    def _opens_the_book(self, index: int, previous: int) -> bool:
        """Its numbers start again, and no entry follows it."""
        heading, before = self._headings[index], self._headings[previous]
        restarts = heading and heading.number == 1 and not (before and before.form is Form.PART)
        return bool(restarts) and not any(self._headings[index + 1 : index + 3])


def _heading(passage: Passage) -> Heading | None:
    text = passage.text
    return read_heading(text) or read_heading(_PAGE_NUMBER.sub("", text[: LONGEST + 1]))
