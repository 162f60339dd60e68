"""How much of a chapter the author may change on their own signature."""

from collections.abc import Iterable
from typing import NamedTuple

from vellum.core.wording import slug
from vellum.desks.book.model.book import Book
from vellum.desks.book.model.chapter import Matter
from vellum.desks.book.prose.headings import Rank, read_heading
from vellum.desks.book.reads.comparing import Comparison, Size, allowance, total
from vellum.desks.book.reads.gaps import Gap, Gaps
from vellum.desks.book.reads.voices import answers_of

_LONGEST_NOTICE = 500
"""Words. A longer page of matter is taken for story, unless its `type` says otherwise."""
_STORY_NAMES = frozenset({"prologue", "epilogue", "interlude"})
_STORY_TYPES = _STORY_NAMES | {"story", "chapter"}
_NEW_CHAPTERS = ("new", 0)


class Allowance(NamedTuple):
    """The changes that count against one chapter, as it was when it was last read."""

    name: str
    number: int | None
    """The chapter that holds the first of them now. None for matter."""
    gaps: list[Gap]
    limit: int

    @property
    def size(self) -> Size:
        return total(gap.size for gap in self.gaps)

    @property
    def is_exceeded(self) -> bool:
        return self.size.difference > self.limit

    @property
    def excess(self) -> str:
        return f"{self.name} differs by {self.size.difference:,} words ({self.limit:,} are allowed)"


class Allowances:
    """Sorts gaps by the chapter that they count against, so that no split doubles an allowance."""

    def __init__(
        self, book: Book, start: Comparison | None, gaps: Gaps, *, is_matter_free: bool
    ) -> None:
        """`start` compares the round's own text with the present one."""
        self._book, self._start, self._gaps = book, start, gaps
        self._text = answers_of(book).texts.present
        self._is_matter_free = is_matter_free

    def of(self, gaps: Iterable[Gap]) -> list[Allowance]:
        """The allowances that these gaps use. Titles, pictures and most matter use none."""
        sorted_gaps: dict[tuple[str, int], list[Gap]] = {}
        for gap in gaps:
            if account := self._account(gap):
                sorted_gaps.setdefault(account, []).append(gap)
        return [self._allowance(account, own) for account, own in sorted_gaps.items()]

    def excesses(self, gaps: Iterable[Gap]) -> dict[int, str]:
        """For each of these gaps that is over its allowance, by its `id`, how far over that is."""
        exceeded = (each for each in self.of(gaps) if each.is_exceeded)
        return {id(gap): each.excess for each in exceeded for gap in each.gaps}

    def _account(self, gap: Gap) -> tuple[str, int] | None:
        text, start, first = self._text, self._start, gap.places[0]
        page = text.passages[first].page
        if first not in text.prose:
            return None
        if not text.pages[page].is_chapter:
            matter = self._book.pages[page]
            is_story = isinstance(matter, Matter) and _is_story(matter, self._words_read(page))
            return ("matter", page) if is_story and not self._is_matter_free else None
        if start and gap.cut_from and gap.cut_from[0].comparison is start:
            return "read", start.old.passages[gap.cut_from[1]].page
        if start and first in start.homes:
            return "read", start.homes[first]
        return ("since", page) if self._words_read(page) else _NEW_CHAPTERS

    def _words_read(self, page: int) -> int:
        """The words of a present page that someone has read, in this wording or another."""
        text = self._text
        known = (
            at for at in text.by_page[page] if at in text.prose and at not in self._gaps.unknown
        )
        return sum(text.passages[at].words for at in known)

    def _allowance(self, account: tuple[str, int], gaps: list[Gap]) -> Allowance:
        kind, page = account
        if kind == "read" and self._start:
            words = self._start.old.page_words[page]
        else:
            words = 0 if account == _NEW_CHAPTERS else self._words_read(page)
        now = self._text.pages[self._text.passages[gaps[0].places[0]].page]
        name = now.file if now.number is None else self._book.chapter_name(now.number)
        if words and sum(gap.size.taken_out for gap in gaps if gap.cut_from) >= words:
            name = f"a chapter that was cut, next to {name},"
        return Allowance(name, now.number, gaps, allowance(words, self._book.config.carry_limit))


def _is_story(page: Matter, words_read: int) -> bool:
    heading = read_heading(page.title)
    stated = slug(str(page.document.fields.get("type") or ""))
    is_named = not _STORY_NAMES.isdisjoint(slug(page.document.stem).split("-"))
    if stated in _STORY_TYPES or is_named or (heading and heading.form is Rank.NAMED):
        return True
    return not stated and max(page.prose.words, words_read) > _LONGEST_NOTICE
