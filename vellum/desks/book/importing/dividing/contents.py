"""Finds contents lists, which repeat the headings but are not a run of chapters."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from vellum.core.patterns import regex
from vellum.core.wording import slug
from vellum.desks.book.importing.passages import Passage, PassageStyle
from vellum.desks.book.prose.headings import LONGEST, Heading, Rank, read_heading

# The end of `The Storm . . . . 112`.
_PAGE_NUMBER = regex(r"(?<=[^\s.…·])[ .…·]++\d{1,4}$|(?<=^[.…·])[ .…·]++\d{1,4}$")
_LONGEST_TITLE = 16
_LONGEST_SUMMARY = 60
"""The words that may stand between two entries under a heading such as `Contents`."""
_FEW_WORDS = 30
"""As in a printer's line. More are prose."""
_TRIES_EACH = 30
"""A long run of headings is tried as a list from each of its lines, but not for ever."""
_NUMBERED = (Rank.CHAPTER, Rank.SERIES)


def find_contents(passages: Sequence[Passage]) -> set[int]:
    """The indexes of the passages that make up contents lists."""
    found = {
        index for index, passage in enumerate(passages) if passage.role is PassageStyle.CONTENTS
    }
    finder = _ContentsFinder(
        [p._replace(text="") if i in found else p for i, p in enumerate(passages)]
    )
    index = 0
    while index < len(passages):
        end = finder.end_of_list(index, found)
        found.update(range(index, end))
        index = max(end, index + 1)
    return found | _headings_within(passages, found)


def _headings_within(passages: Sequence[Passage], listed: set[int]) -> set[int]:
    """Headings such as `Appendix` between two stretches of a list, which the book has again."""
    gaps = (range(before + 1, after) for before, after in pairwise(sorted(listed)))
    shown = ([index for index in gap if passages[index].words] for gap in gaps)
    between = (indexes[0] for indexes in shown if len(indexes) == 1)
    return {
        index
        for index in between
        if (said := _heading(passages[index]))
        and said.form is Rank.MATTER
        and any(later.text == passages[index].text for later in passages[index + 1 :])
    }


def _key(line: str) -> object:
    """What a line names: the same for an entry `VII.` and for its heading `Chapter 7`."""
    bare = _PAGE_NUMBER.sub("", line) if line[-1:].isdigit() else line
    heading = read_heading(line) or (read_heading(bare) if bare != line else None)
    if heading and heading.number is not None and heading.form is not Rank.NAMED:
        return heading.form is Rank.PART, heading.number
    return slug(heading.label if heading else bare)


class _ContentsFinder:
    def __init__(self, passages: Sequence[Passage]) -> None:
        self._passages = passages
        self._headings = [_heading(passage) for passage in passages]
        self._keys = [
            _key(passage.text) if said or passage.words <= _LONGEST_TITLE else ""
            for passage, said in zip(passages, self._headings, strict=True)
        ]
        self._totals = Counter(self._keys)
        self._ranks = Counter(passage.rank for passage in passages)
        self._places: dict[object, list[tuple[int, Heading]]] = {}
        for index, (heading, after) in enumerate(pairwise((*self._headings, None))):
            if heading and not (after and after.word == heading.word):  # Else it is in a list.
                self._places.setdefault(self._keys[index], []).append((index, heading))
        self._tries_left = _TRIES_EACH * len(passages)

    def end_of_list(self, start: int, listed: set[int]) -> int:
        """The index just past the list that opens at `start`, or `start` if none plainly does."""
        opening = self._headings[start]
        if opening is None or self._tries_left < 0:
            return start
        is_announced = opening.form is Rank.CONTENTS
        if is_announced and any(
            p.role is PassageStyle.CONTENTS for p in self._passages[start : start + 2]
        ):
            return start + 1
        if is_announced:
            entries = self._entries(start + 1, slack=_LONGEST_SUMMARY)
        else:
            entries = self._entries(start, slack=0)
        self._tries_left -= len(entries)
        if sum(self._passages[index].text.count("\n") + 1 for index in entries) < 2:
            return start
        end = self._end_of_entries(entries) if is_announced else entries[-1] + 1
        is_in_front = self._is_in_front(start, entries, listed)
        if is_announced:  # Each volume may have its own, in the middle of the file.
            is_list = is_in_front or self._is_at_back(end) or self._names_chapters(entries, False)
        else:
            is_placed = entries[0] == start and (is_in_front or self._is_at_back(end))
            is_list = is_placed and self._names_chapters(entries, is_in_front)
        return end if is_list else start

    def _is_in_front(self, start: int, entries: list[int], listed: set[int]) -> bool:
        """Whether no chapter has begun above the list."""
        keys = {self._keys[index] for index in entries}
        for index in range(start):
            heading = self._headings[index]
            if heading is None or index in listed:
                continue
            if heading.form in (Rank.CHAPTER, Rank.NAMED):
                return False
            if heading.form is Rank.SERIES and (heading.number == 1 or self._keys[index] in keys):
                return False
        return not any(map(self._is_titled_chapter, range(start)))

    def _is_titled_chapter(self, index: int) -> bool:
        passage, after = self._passages[index : index + 2]
        is_one_of_several = passage.rank and self._ranks[passage.rank] > 1
        return bool(is_one_of_several) and not self._headings[index] and after.words > _FEW_WORDS

    def _is_at_back(self, end: int) -> bool:
        """Whether nothing but back matter follows the list."""
        words = 0
        for index in range(end, len(self._passages)):
            heading = self._headings[index]
            if heading and heading.form is Rank.MATTER:
                return not any(h and h.form is Rank.CHAPTER for h in self._headings[index:])
            words += self._passages[index].words
            if words > _FEW_WORDS or (heading and heading.form is Rank.CHAPTER):
                return False
        return True

    def _names_chapters(self, entries: list[int], may_be_bare: bool) -> bool:
        """Whether most entries repeat a heading's words. A countdown shares only its numbers."""
        numbered = {i: h for i in entries if (h := self._headings[i]) and h.form in _NUMBERED}
        named = []
        for index, entry in numbered.items():
            if not (may_be_bare or entry.word or entry.title):
                continue
            places = self._places.get(self._keys[index], ())
            elsewhere = ((place, heading) for place, heading in places if place not in numbered)
            if any(self._is_entry_for(entry, place, heading) for place, heading in elsewhere):
                named.append(entry.number)
        return len(set(named)) > 1 and len(named) * 2 > len(numbered)

    def _is_entry_for(self, entry: Heading, place: int, heading: Heading) -> bool:
        title = slug(_PAGE_NUMBER.sub("", f". {entry.title}"))
        if title and title in slug(" ".join(p.text for p in self._passages[place : place + 2])):
            return True
        is_alike = entry.word == heading.word and (entry.word or entry.label == heading.label)
        return bool(is_alike and (entry.word or not title))

    def _end_of_entries(self, entries: list[int]) -> int:
        """The index just past a list that has a heading such as `Contents`.

        If most entries have a summary, so has the last. A title after a gap is no entry.
        """
        gaps = [before for before, after in pairwise(entries) if after > before + 1]
        end = entries[-1] + 1
        if len(gaps) > 1 and len(gaps) * 2 >= len(entries):
            is_prose_next = end < len(self._passages) and not self._headings[end]
            has_summary = is_prose_next and self._passages[end].words <= _LONGEST_SUMMARY
            return end + 1 if has_summary else end
        last_heading = max((index for index in entries if self._headings[index]), default=0)
        return next((gap + 1 for gap in gaps if gap >= last_heading and gap in entries[-3:]), end)

    def _entries(self, start: int, slack: int) -> list[int]:
        """The indexes of the entries from `start` on, with at most `slack` words between two."""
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
        """Whether one passage holds a whole list, an entry to a line."""
        lines = passage.text.split("\n")
        repeated = sum(self._totals[_key(line)] > 0 for line in lines if len(line) <= LONGEST)
        return len(lines) > 2 and repeated * 2 > len(lines)

    def _opens_the_book(self, index: int, previous: int) -> bool:
        """Whether this is the first real heading: the numbers start again, and no entry follows."""
        heading, before = self._headings[index], self._headings[previous]
        restarts = heading and heading.number == 1 and not (before and before.form is Rank.PART)
        first, second = (*self._headings[index + 1 : index + 3], None, None)[:2]
        is_section = first and first.number == 1 and not (first.word or first.title)
        return bool(restarts) and not second and (not first or bool(is_section))


def _heading(passage: Passage) -> Heading | None:
    text = passage.text
    heading = read_heading(text)
    if heading or len(text) > LONGEST + 1 or not text[-1:].isdigit():
        return heading
    return read_heading(_PAGE_NUMBER.sub("", text))
