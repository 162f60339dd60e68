"""Reads a book's would-be headings, and finds those that stand around a given row of chapters."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate

from vellum.core.patterns import regex
from vellum.desks.book.edition.edition import BODY
from vellum.desks.book.importing.dividing.matter import is_matter_name, opens_back_page
from vellum.desks.book.importing.passages import Declared, Passage, PassageStyle
from vellum.desks.book.prose.blocks import Kind
from vellum.desks.book.prose.headings import LONGEST, Heading, Rank, looks_like_title, read_heading

Openings = dict[int, Heading]
"""Headings by their passage's index. `Rank.OTHER` is one whose words do not say what it opens."""

UNTITLED = Heading(Rank.CHAPTER, "")

_SENTENCE = 30
"""Words. No line of a title page has so many."""
_FLOURISHES = "~•⁂◆◇❖❦✦✧"
_ORNAMENT = regex(rf"[{_FLOURISHES}][{_FLOURISHES} ]*+|[*=](?: ?[*=])++ ")


def ornament_of(text: str) -> str:
    """The flourish that a line opens with, such as `~ ~ ~`, or nothing."""
    found = _ORNAMENT.match(text)
    return found[0].strip() if found else ""


def _without_ornament(text: str) -> str:
    ornament = ornament_of(text)
    return text.removeprefix(ornament).removesuffix(ornament).strip() if ornament else text


def as_heading(text: str, form: Rank = Rank.OTHER) -> Heading:
    """Reads a passage that is known to be a heading, whatever it says.

    One that is too long opens a chapter without naming it, and so stays in the prose.
    """
    text = _without_ornament(text) or text
    heading = read_heading(text)
    # In `20 Years Later` the number is part of the title.
    if heading and (heading.word or not re.match(r" +\w", text[len(heading.label) :])):
        return heading if form is Rank.OTHER else heading._replace(form=form)
    label, _, title = text.partition("\n")
    if len(text) > LONGEST or len(label.split()) > _SENTENCE:
        return Heading(form, "")
    return Heading(form, " ".join(label.split()), " ".join(title.split()))


def as_chapter(text: str) -> Heading:
    """Reads a heading of the kind that the chapters have. It is one, unless it names matter."""
    heading = as_heading(text)
    if heading.form is Rank.OTHER and is_matter_name(_without_ornament(text)):
        return heading._replace(form=Rank.MATTER)
    is_told = heading.form in (Rank.MATTER, Rank.NAMED)
    return heading if is_told else heading._replace(form=Rank.CHAPTER)


class Lines:
    """A book's passages, each read once for what it would say as a heading."""

    def __init__(self, passages: Sequence[Passage]) -> None:
        self.passages = passages
        self._words_before = [0, *accumulate(passage.words for passage in passages)]
        self.words = self._words_before[-1]
        self.headings = {
            index: heading
            for index, passage in enumerate(passages)
            if passage.kind is not Kind.NOTE and (heading := read_heading(passage.text))
        }
        self.exported = {index for index, passage in enumerate(passages) if passage.division}
        """Where one of vellum's own exports marks the start of a chapter or a page."""
        self._set_off = {
            index: p
            for index, p in enumerate(passages)
            if p.rank or p.stands_out or p.opens_page or p.role is PassageStyle.PART
        }
        self.has_declarations = any(p.declared is not Declared.NONE for p in passages)
        self._sure = {i: h for i, h in self.headings.items() if self.is_sure(i, h)}

    def is_marked(self, index: int) -> bool:
        """Whether a passage looks like a heading, whatever it says."""
        return bool(self.passages[index].rank) or self.passages[index].stands_out

    def is_sure(self, index: int, heading: Heading) -> bool:
        """Whether it is a heading, and not a sentence that happens to begin like one."""
        text = self.passages[index].text
        is_sentence = text[0].islower() or (text.endswith(".") and text.capitalize() == text)
        if self.is_marked(index):
            return True
        if not heading.title:
            return not (is_sentence and " " in text and heading.numeral.islower())
        return looks_like_title(f"{heading.title}." if text.endswith(".") else heading.title)

    def of(self, form: Rank) -> Openings:
        """The sure headings of one form."""
        return {index: heading for index, heading in self._sure.items() if heading.form is form}

    def between(self, first: int, second: int) -> int:
        """The words that stand between two passages."""
        return self._words_before[second] - self._words_before[first + 1]

    def is_title(self, index: int) -> bool:
        passage = self.passages[index]
        return (
            bool(passage.words) and passage.kind is not Kind.NOTE and looks_like_title(passage.text)
        )

    def _heads_prose(self, index: int) -> bool:
        """Whether a title has prose under it, unlike the lines of a title page."""
        is_shown = self.passages[index].stands_out and self.is_title(index)
        return is_shown and any(p.words > _SENTENCE for p in self.passages[index + 1 : index + 3])

    def around(self, chapters: Openings) -> Openings:
        """Parts, prologues and matter: the other headings of a book with these chapters."""
        rank = Counter(self.passages[index].rank for index in chapters).most_common(1)[0][0]
        found = self.of(Rank.PART) | self.of(Rank.NAMED)
        found = {i: h for i, h in found.items() if not rank or self.passages[i].rank <= rank}
        found |= {
            i: h for i, h in self.headings.items() if h.form is Rank.PART and i + 1 in chapters
        }
        start = min(chapters)
        letters = {i: h for i, h in self.of(Rank.SERIES).items() if h.word and i < start}
        story = [start, *letters, *(i for i, h in found.items() if h.form is Rank.NAMED)]
        first, last = min(story), max(chapters)
        found |= {i: h for i, h in self.of(Rank.MATTER).items() if not first < i < last}
        for index, passage in self._set_off.items():
            if passage.role is PassageStyle.PART:
                found[index] = as_heading(passage.text, Rank.PART)
            elif index in found or not passage.words or len(passage.text) > LONGEST:
                continue
            elif index > last and self.is_marked(index) and is_matter_name(passage.text):
                found[index] = as_heading(passage.text)._replace(form=Rank.MATTER)
            elif 0 < passage.rank <= rank or (passage.rank and passage.division == BODY):
                found[index] = as_heading(passage.text)
            elif index < first and (passage.rank or self._heads_prose(index)):
                found[index] = as_heading(passage.text)._replace(form=Rank.OTHER)
            elif index > last and opens_back_page(passage):
                found[index] = Heading(Rank.MATTER, "")
        found |= self._untitled_pages(rank, first, last)
        return found | {i: h._replace(form=Rank.CHAPTER) for i, h in letters.items()}

    def _untitled_pages(self, rank: int, first: int, last: int) -> Openings:
        """Empty headings like the chapters', with which an export opens an untitled page.

        If there are any among the chapters, they are all the author's scene breaks.
        """
        if rank < 2:
            return {}
        empty = [i for i, p in enumerate(self.passages) if p.text == "#" * rank]
        if any(first < index < last for index in empty):
            return {}
        return dict.fromkeys(empty, Heading(Rank.MATTER, ""))
