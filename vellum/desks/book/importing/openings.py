"""Decides which passages are headings, from the habits of the whole book.

One line proves little: `IV` may be a chapter, a section within one, or a page number. So the
book is tried against each way of marking chapters in turn, the plainest first.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate, pairwise

from vellum.desks.book.edition.edition import BODY
from vellum.desks.book.importing.passages import Passage, PassageStyle
from vellum.desks.book.prose.blocks import Kind
from vellum.desks.book.prose.headings import LONGEST, Heading, Rank, looks_like_title, read_heading
from vellum.desks.book.prose.numerals import is_roman

Openings = dict[int, Heading]

_SENTENCE = 30
"""Words. No line of a title page has so many."""


def as_heading(text: str, form: Rank = Rank.OTHER) -> Heading:
    """Reads a passage that is known to be a heading, whatever it says.

    One that is too long opens a chapter without naming it, and so stays in the prose.
    """
    heading = read_heading(text)
    # In `20 Years Later` the number is part of the title.
    if heading and (heading.word or not re.match(r" +\w", text[len(heading.label) :])):
        return heading if form is Rank.OTHER else heading._replace(form=form)
    label, _, title = text.partition("\n")
    if len(text) > LONGEST or len(label.split()) > _SENTENCE:
        return Heading(form, "")
    return Heading(form, " ".join(label.split()), " ".join(title.split()))


def find_openings(
    passages: Sequence[Passage], is_split: Callable[[str], object] | None
) -> Openings:
    """The headings that open chapters, parts and matter, by their passage's index.

    `Rank.OTHER` is a heading whose words do not say what it opens.
    """
    book = _Habits(passages)
    if is_split:
        chosen = [i for i, p in enumerate(passages) if is_split(p.text) or is_split(p.markdown)]
        chapters = {i: as_heading(passages[i].text, Rank.CHAPTER) for i in chosen}
    else:
        schemes = (book.called_chapters, book.styled, book.numbered, book.set_apart, book.paged)
        for scheme in schemes:
            if chapters := scheme():
                break
    if not chapters and not is_split:
        chapters = {i: h._replace(form=Rank.CHAPTER) for i, h in book.of(Rank.PART).items()}
        chapters = chapters or book.of(Rank.CHAPTER) or book.of(Rank.NAMED)
    return dict(sorted((book.around(chapters) | chapters).items())) if chapters else {}


class _Habits:
    """Finds a book's chapters by each way of marking them: one public method for each way."""

    def __init__(self, passages: Sequence[Passage]) -> None:
        self._passages = passages
        self._words_before = [0, *accumulate(passage.words for passage in passages)]
        self._headings = {
            index: heading
            for index, passage in enumerate(passages)
            if passage.kind is not Kind.NOTE and (heading := read_heading(passage.text))
        }

    def _looks_like_heading(self, index: int) -> bool:
        return bool(self._passages[index].rank) or self._passages[index].stands_out

    def _is_sure(self, index: int, heading: Heading) -> bool:
        """Whether it is a heading, and not a sentence that happens to begin like one."""
        text = self._passages[index].text
        is_sentence = text[0].islower() or (text.endswith(".") and text.capitalize() == text)
        if self._looks_like_heading(index):
            return True
        if not heading.title:
            return not (is_sentence and " " in text and heading.numeral.islower())
        return looks_like_title(f"{heading.title}." if text.endswith(".") else heading.title)

    def of(self, form: Rank) -> Openings:
        """The sure headings of one form."""
        return {i: h for i, h in self._headings.items() if h.form is form and self._is_sure(i, h)}

    def _between(self, first: int, second: int) -> int:
        return self._words_before[second] - self._words_before[first + 1]

    def called_chapters(self) -> Openings:
        """Headings such as `Chapter 7`. One like a sentence counts only if its number is next."""
        said = [(i, h) for i, h in self._headings.items() if h.form is Rank.CHAPTER]
        sure = self.of(Rank.CHAPTER)
        mostly_marked = sum(map(self._looks_like_heading, sure)) * 4 > len(sure) * 3
        chapters: Openings = {}
        last = 0
        for place, (index, heading) in enumerate(said):
            after = said[place + 1 : place + 9]
            rival = next((h.number for i, h in after if i in sure), None)
            leads = any(h.number == (heading.number or 0) + 1 for _, h in after[:1])
            fits = (heading.number == last + 1 or leads) and heading.number not in (rival, last)
            if fits or (index in sure and (self._looks_like_heading(index) or not mostly_marked)):
                chapters[index], last = heading, heading.number or last
        return chapters if len(chapters) > 1 or any(map(self._looks_like_heading, chapters)) else {}

    def styled(self) -> Openings:
        """The headings in the highest style that is neither the book's title nor its parts."""
        ranked = [(i, p.rank) for i, p in enumerate(self._passages) if p.rank]
        counts = Counter(rank for _, rank in ranked)
        ranks = [rank for rank in sorted(counts) if counts[rank] > 1]
        for rank, deeper in pairwise([*ranks, 0]):
            own = [index for index, level in ranked if level == rank]
            parts = sum(self._is_part(index, deeper) for index in own)
            if not deeper or parts < 2 or counts[deeper] <= parts or parts * 2 < len(own):
                chosen = (i for i in own if self._passages[i].role is not PassageStyle.PART)
                return {index: self._as_chapter(index) for index in chosen}
        return {}

    def _is_part(self, index: int, deeper: int) -> bool:
        said = self._headings.get(index)
        if self._passages[index].role is PassageStyle.PART or (said and said.form is Rank.PART):
            return True
        return said is None and any(p.rank == deeper for p in self._passages[index + 1 : index + 2])

    def _as_chapter(self, index: int) -> Heading:
        heading = as_heading(self._passages[index].text)
        is_matter = heading.form in (Rank.MATTER, Rank.NAMED)
        return heading if is_matter else heading._replace(form=Rank.CHAPTER)

    def numbered(self) -> Openings:
        """Bare numerals that count up through the book. A list, or a scene's number, does not."""
        runs = [found for found in self._series() if self._spans_the_book(found)]
        # They come in the order in which they begin: the outermost first.
        for outer, inner in pairwise(runs[:2]):
            counts_on = [heading.number for heading in inner.values()].count(1) == 1
            if counts_on and all(index + 1 in inner for index in outer):
                return inner | {i: heading._replace(form=Rank.PART) for i, heading in outer.items()}
        return runs[0] if runs else {}

    def _series(self) -> Iterable[Openings]:
        """Each run of numerals that are written in one manner and count upward."""
        series: dict[object, Openings] = {}
        for index, heading in self._headings.items():
            is_sure = self._is_sure(index, heading)
            if heading.form is Rank.SERIES and (heading.title or is_sure):
                manner = is_roman(heading.numeral), heading.numeral.isdecimal(), bool(heading.title)
                is_counting = not any(manner) and self._passages[index].text.endswith(".")
                found = series.setdefault((manner, is_counting), {})
                before = next(reversed(found.values()), heading._replace(number=0))
                last = before.number or 0
                may_leap = is_sure and before.word == heading.word
                expected = (1, last + 1, last + 2) if may_leap else (last + 1,)
                if heading.number in expected:
                    found[index] = heading._replace(form=Rank.CHAPTER)
        return series.values()

    def _spans_the_book(self, found: Openings) -> bool:
        gaps = [self._between(*pair) for pair in pairwise(found)]
        is_spread = sum(gaps) * 5 >= self._words_before[-1] and sum(map(bool, gaps)) * 2 > len(gaps)
        return is_spread and len({heading.number for heading in found.values()}) > 1

    def set_apart(self) -> Openings:
        """Short lines that are bold, centred, under several blank lines, or in the contents."""
        shown = [i for i, p in enumerate(self._passages) if p.stands_out and self._is_title(i)]
        on_new_pages = [index for index in shown if self._passages[index].opens_page]
        shown = on_new_pages if len(on_new_pages) > 1 else shown
        ends = [*shown[1:], len(self._passages)]
        opening = [i for i, end in zip(shown, ends, strict=False) if self._has_prose(i + 1, end)]
        return {index: self._as_chapter(index) for index in opening} if len(opening) > 1 else {}

    def _heads_prose(self, index: int) -> bool:
        """Whether a title has prose under it, unlike the lines of a title page."""
        is_shown = self._passages[index].stands_out and self._is_title(index)
        return is_shown and any(p.words > _SENTENCE for p in self._passages[index + 1 : index + 3])

    def _has_prose(self, start: int, end: int) -> bool:
        return any(p.words and not looks_like_title(p.text) for p in self._passages[start:end])

    def _is_title(self, index: int) -> bool:
        passage = self._passages[index]
        return (
            bool(passage.words) and passage.kind is not Kind.NOTE and looks_like_title(passage.text)
        )

    def paged(self) -> Openings:
        """A chapter at each page break, or for each of an EPUB's files."""
        starts = [index for index, passage in enumerate(self._passages) if passage.opens_page]
        untitled = Heading(Rank.CHAPTER, "")
        found = {i: self._as_chapter(i) if self._is_title(i) else untitled for i in starts}
        return found if len(found) > 1 else {}

    def around(self, chapters: Openings) -> Openings:
        """Parts, prologues and matter: the other headings of a book with these chapters."""
        rank = Counter(self._passages[index].rank for index in chapters).most_common(1)[0][0]
        found = self.of(Rank.PART) | self.of(Rank.NAMED)
        found = {i: h for i, h in found.items() if not rank or self._passages[i].rank <= rank}
        found |= {
            i: h for i, h in self._headings.items() if h.form is Rank.PART and i + 1 in chapters
        }
        start = min(chapters)
        letters = {i: h for i, h in self.of(Rank.SERIES).items() if h.word and i < start}
        story = [start, *letters, *(i for i, h in found.items() if h.form is Rank.NAMED)]
        first, last = min(story), max(chapters)
        found |= {i: h for i, h in self.of(Rank.MATTER).items() if not first < i < last}
        for index, passage in enumerate(self._passages):
            if passage.role is PassageStyle.PART:
                found[index] = as_heading(passage.text, Rank.PART)
            elif index in found or not passage.words or len(passage.text) > LONGEST:
                continue
            elif 0 < passage.rank <= rank or (passage.rank and passage.division == BODY):
                found[index] = as_heading(passage.text)
            elif index < first and (passage.rank or self._heads_prose(index)):
                found[index] = as_heading(passage.text)._replace(form=Rank.OTHER)
        found |= self._untitled_pages(rank, first, last)
        return found | {i: h._replace(form=Rank.CHAPTER) for i, h in letters.items()}

    def _untitled_pages(self, rank: int, first: int, last: int) -> Openings:
        """Empty headings like the chapters', with which an export opens an untitled page.

        If there are any among the chapters, they are all the author's scene breaks.
        """
        empty = [i for i, p in enumerate(self._passages) if p.text == "#" * rank]
        if rank < 2 or any(first < index < last for index in empty):
            return {}
        return dict.fromkeys(empty, Heading(Rank.MATTER, ""))
