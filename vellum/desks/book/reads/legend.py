"""A reader names a chapter as the book prints it. This turns what they write into its file."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from vellum.core.patterns import regex
from vellum.desks.book.model import labels, layout
from vellum.desks.book.model.book import Book
from vellum.desks.book.reads import rubric
from vellum.desks.book.reads.places import chapters_named, place_and_reason, place_in
from vellum.review.recording import Dispatch

UNNUMBERED = -1
# How a report names a chapter of such a book: `chapter-04 (Chapter Three)`.
_AS_STORED = regex(r"chapter-\d+ \(([^()]*)\)")
_FILE = regex(r"(?i)chapter-(\d{1,9})")
_ONLY_NUMBERS = regex(r"(?i)(?:ch(?:ap(?:ter)?)?s?|and|or|[\d\W_])*+")


class PrintedChapter(NamedTuple):
    """One chapter as a packet showed it. A dispatch keeps these, since labels may change later."""

    file: int
    number: int
    """The printed one, or `UNNUMBERED`."""
    label: str
    name: str
    """Its label, with as much more as sets it apart: `Chapter 1 of Part Two`."""

    @property
    def as_stored(self) -> str:
        return f"{layout.chapter_id(self.file)} ({re.sub('[()]', '', self.name)})"


class _Details(NamedTuple):
    printed: list[PrintedChapter] | None = None


def printed_chapters(book: Book) -> list[PrintedChapter]:
    """The chapters as a reader will know them. Empty if they bear their files' numbers."""
    printed = book.printed
    if not printed.differ:
        return []
    names = {number: printed.names([number]) for number in book.chapters}
    uses = Counter(name.lower() for name in names.values())
    return [
        PrintedChapter(
            number,
            printed.by_file.get(number, UNNUMBERED),
            chapter.label,
            names[number] if uses[names[number].lower()] == 1 else f"{names[number]}, {chapter.id}",
        )
        for number, chapter in book.chapters.items()
    ]


class Legend:
    """The labels that one reader saw. An empty one leaves their words as they are."""

    def __init__(self, chapters: Sequence[PrintedChapter] = ()) -> None:
        self.chapters = {chapter.file: chapter for chapter in chapters}
        self._by_name: dict[str, list[int]] = {}
        for chapter in chapters:
            for name in _spellings(chapter):
                self._by_name.setdefault(name, []).append(chapter.file)
        longest_first = sorted(self._by_name, key=len, reverse=True)
        self._any_name = "|".join(map(_pattern, longest_first)) or "(?!)"

    @classmethod
    def of(cls, sent: Dispatch) -> "Legend":
        return cls(sent.record.read(_Details, within="details").printed or ())

    @property
    def opening(self) -> int:
        """The last file of the book's opening: its first numbered chapters and all before them."""
        numbered = [c.file for c in self.chapters.values() if c.number != UNNUMBERED]
        return max([rubric.OPENING_CHAPTERS, *numbered[: rubric.OPENING_CHAPTERS]])

    def split(self, point: str) -> list[str]:
        """The points in a line such as `Chapter Nine: dull; Prologue: slow`."""
        _, reason = place_and_reason(point)
        if not self.chapters or _AS_STORED.match(point) or not reason:
            return [point]
        next_point = rf"(?i)[,;]\s*(?:and\s+)?(?=(?:{self._any_name})\s*(?:[:–—,;]|-\s|$))"
        first, *others = re.split(next_point, reason)
        return [point.removesuffix(reason) + first, *others]

    def without_labels(self, point: str) -> str:
        """The point with each label in its place turned into `chapter-NN`."""
        if not self.chapters or _AS_STORED.match(point):
            return point
        place, _ = place_and_reason(point)
        if whole := self._labelled(place):
            return whole + point.removeprefix(place)
        marked = self._marked(place) + point.removeprefix(place)
        # The reason may come first: `the ferry: Prologue`.
        return marked if chapters_named(marked) else self._marked(point)

    def _marked(self, text: str) -> str:
        return re.sub(f"(?i){self._any_name}", lambda found: self._labelled(found[0]), text)

    def _labelled(self, name: str) -> str:
        """The files that bear this name, as `chapter-02|chapter-05`. Empty if none does."""
        if name.strip().isdecimal():
            return ""
        key = _key(name)
        files = self._by_name.get(key) or self._by_name.get(f"chapter {key}")
        if not files and (count := labels.count_in(name.strip())):
            files = self._numbered(count.number) if count.series == labels.CHAPTER else None
        return "|".join(map(layout.chapter_id, files or ()))

    def _numbered(self, number: int) -> list[int]:
        return [chapter.file for chapter in self.chapters.values() if chapter.number == number]

    def candidates(self, point: str, *, by_file: bool = False) -> Iterator[list[int]]:
        """For each chapter that a point names, the files that it could be.

        `by_file` takes a bare number for a file's, as a script means it.
        """
        is_numbered_by_file = by_file and chapters_named(point)
        place = place_in(point if is_numbered_by_file else self.without_labels(point))
        for found in re.finditer(r"(?i)chapter-\d{1,9}(?:\|chapter-\d+)*|(\d{1,9})", place):
            if found[1] is None:
                yield [int(number) for number in _FILE.findall(found[0])]
            elif by_file:
                yield [int(found[1])]
            else:
                # A number that was never printed must not pass for the file that has it.
                past_the_end = max(int(found[1]), max(self.chapters) + 1)
                yield self._numbered(int(found[1])) or [past_the_end]

    def as_stored(self, point: str, *, by_file: bool = False) -> str:
        """The point as a report keeps it. A name that fits several chapters stands for them all."""
        if not self.chapters or _AS_STORED.match(point):
            return point
        files = sorted({file for each in self.candidates(point, by_file=by_file) for file in each})
        if not files:
            return point
        place, reason = place_and_reason(self.without_labels(point))
        is_known = all(file in self.chapters for file in files)
        if not (is_known and _ONLY_NUMBERS.fullmatch(place)):
            reason = point
        return ": ".join(filter(None, (", ".join(map(self.place, files)), reason.strip())))

    def place(self, file: int) -> str:
        """A chapter as a put-down point names it."""
        return self.chapters[file].as_stored if file in self.chapters else f"ch {file}"


def _spellings(chapter: PrintedChapter) -> set[str]:
    """The words by which a reader may name a chapter, apart from its number."""
    own = labels.printed_name(chapter.file, chapter.label)
    _, of, part = chapter.name.removeprefix(own).partition(" of ")
    names = {own, chapter.name}
    if of:
        names |= {f"{part} {own}", f"{own} {part}"}
        names |= {f"{part} chapter {chapter.number}", f"chapter {chapter.number} of {part}"}
    return set(filter(None, map(_key, names)))


def _key(name: str) -> str:
    """A name in lower case, without punctuation, and with `ch` spelt out."""
    words = re.findall(r"[^\W_]+", name.lower())
    if _FILE.fullmatch(name.strip()):
        return ""
    return " ".join("chapter" if word in ("ch", "chap") else word for word in words)


def _pattern(key: str) -> str:
    # No hyphen follows the word `chapter`, since `chapter-04` is a file.
    words = [r"ch(?:ap(?:ter)?)?(?!-\d)" if w == "chapter" else re.escape(w) for w in key.split()]
    return r"(?<![a-z\d])" + r"[\s,.-]+".join(words) + r"(?![a-z\d]|-[a-z])"


NO_LABELS = Legend()


def as_printed(book: Book, point: str) -> str:
    """A stored put-down point for the author to read, with its chapters as the book prints them."""
    if _AS_STORED.match(point):
        return _AS_STORED.sub(r"\1", point)
    named = [number for number in chapters_named(point) if number in book.chapters]
    if not book.printed.differ or not named:
        return point
    place, reason = place_and_reason(point)
    reason = reason if _ONLY_NUMBERS.fullmatch(place) else point
    return ": ".join(filter(None, (book.printed.names(named), reason.strip())))
