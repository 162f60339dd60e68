"""The numbers that a book prints, beside those of its files. After a prologue the two differ."""

from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cached_property
from itertools import groupby

from vellum.core.checks.errors import VellumError
from vellum.core.storage.files import Files
from vellum.core.wording import listed, slug
from vellum.desks.book.model import layout
from vellum.desks.book.model.chapter import Chapter, load_chapter
from vellum.desks.book.model.folders import numbered
from vellum.desks.book.model.labels import (
    CHAPTER,
    Count,
    count_in,
    name_with_file,
    printed_name,
    recounted,
)

_SEE_THEM = "`vellum wordcount` lists the chapters, with their labels."


class AmbiguousChapterError(VellumError):
    """A printed number or label belongs to several chapters, as when each part counts anew."""


class PrintedNumbers:
    """Goes between a chapter's file and what its reader sees. A plain `number` is a file's."""

    def __init__(self, chapters: Mapping[int, Chapter]) -> None:
        self._chapters = chapters

    @classmethod
    def of(cls, files: Files) -> "PrintedNumbers":
        """For where there may be no `Book`, because its settings are damaged."""
        return cls(numbered(files, layout.CHAPTERS, load_chapter).by_number)

    @cached_property
    def by_file(self) -> dict[int, int]:
        """The printed number of each chapter that has one, in reading order.

        A chapter without a label is printed with its file's number. Where the book counts several
        things, such as letters and chapters, only its main series has printed numbers.
        """
        counts: dict[int, Count] = {}
        for number, chapter in self._chapters.items():
            count = count_in(chapter.label) if chapter.label else Count(CHAPTER, number)
            if count:
                counts[number] = count
        sizes = Counter(count.series for count in counts.values())
        labelled = {count.series for n, count in counts.items() if self._chapters[n].label}
        main = CHAPTER if CHAPTER in labelled or not sizes else sizes.most_common(1)[0][0]
        return {number: count.number for number, count in counts.items() if count.series == main}

    @cached_property
    def differ(self) -> bool:
        """Whether any chapter is printed with another number than its file's, or with none."""
        return any(self.by_file.get(number) != number for number in self._chapters)

    @cached_property
    def _by_printed(self) -> dict[int, list[int]]:
        files: dict[int, list[int]] = {}
        for number, printed in self.by_file.items():
            files.setdefault(printed, []).append(number)
        return files

    @property
    def labels(self) -> list[str]:
        return [chapter.label for chapter in self._chapters.values() if chapter.label]

    def file_of(self, printed: int) -> int:
        """The file of the chapter with this printed number. Raises unless there is just one."""
        if printed not in self._by_printed:
            raise VellumError(f"No chapter is printed as number {printed}.", _SEE_THEM)
        return self._only(self._by_printed[printed], f"number {printed}")

    def files_in(self, span: range) -> list[int]:
        """The files from one printed number to another, with any interlude that lies between."""
        if len(span) == 1:
            return [self.file_of(span[0])]
        found = [self.file_of(printed) for printed in self._by_printed if printed in span]
        if not found:
            cause = f"No chapter is printed with a number from {span[0]} to {span[-1]}."
            raise VellumError(cause, _SEE_THEM)
        between = range(min(found), max(found))
        unnumbered = [n for n in self._chapters if n in between and n not in self.by_file]
        return sorted(found + unnumbered)

    def place_of(self, printed: int) -> int:
        """The file that has this printed number, or that would have it once it is written."""
        if not self.differ:
            return printed
        if printed in self._by_printed or printed < 1:
            return self.file_of(printed)
        earlier = [each for each in self._by_printed if each < printed]
        if earlier:
            return self.file_of(max(earlier)) + printed - max(earlier)
        if self.by_file:
            return self.file_of(printed)
        return max(self._chapters) + printed  # So far there is only a prologue.

    def labelled(self, typed: str) -> int | None:
        """The file of the chapter with this label, however its number is written, or this title.

        None if there is no such chapter. Raises if there are several.
        """
        wanted = slug(typed)
        if not wanted:
            return None
        count = count_in(typed)
        chapters = self._chapters.items()
        found = [n for n, c in chapters if slug(c.label) == wanted]
        if count and count.series == CHAPTER:
            found = sorted({*found, *self._by_printed.get(count.number, ())})
        elif count:
            found = [n for n, c in chapters if c.label and count_in(c.label) == count]
        found = found or [n for n, c in chapters if slug(c.title) == wanted]
        return self._only(found, f"“{typed}”") if found else None

    def _only(self, numbers: list[int], what: str) -> int:
        if len(numbers) == 1:
            return numbers[0]
        files = listed(self._with_part(number) for number in numbers)
        raise AmbiguousChapterError(
            f"More than one chapter is printed as {what}: {files}.",
            f"Name the file that you mean, such as {layout.chapter_id(numbers[0])}.",
        )

    def _with_part(self, number: int) -> str:
        parts = [c.part for n, c in self._chapters.items() if n <= number and c.part]
        file = layout.chapter_id(number)
        return f"{file} ({parts[-1]})" if parts else file

    def label(self, number: int) -> str:
        """A chapter's label. One that has no file is given the label that it would follow on to."""
        if number in self._chapters:
            return self._chapters[number].label
        before = max((n for n in self.by_file if n < number), default=None)
        if before is not None:
            unnumbered = sum(before < n < number for n in self._chapters)
            printed = self.by_file[before] + number - before - unnumbered
            if model := self._chapters[before].label:
                return recounted(model, printed)
            return "" if printed == number else f"Chapter {printed}"
        is_after_prologue = self.differ and not self.by_file and number > max(self._chapters)
        return f"Chapter {number - max(self._chapters)}" if is_after_prologue else ""

    def name(self, number: int) -> str:
        """What messages call a chapter, whether or not it has a file."""
        return name_with_file(number, self.label(number))

    def printed_name(self, number: int) -> str:
        """What a reader calls a chapter, who never sees its file."""
        return printed_name(number, self.label(number))

    def short(self, number: int) -> str:
        """A chapter in a column or on an axis: `9`, `Prologue`, `Letter 4`."""
        if number in self._chapters:
            return str(self.by_file.get(number, self._chapters[number].label))
        count = count_in(self.label(number))
        return str(count.number if count else number)

    def names(self, numbers: Iterable[int]) -> str:
        """Several chapters as a reader would say them: `Prologue and chapters 1–3, 7`."""
        chosen = sorted(set(numbers))
        phrases: list[str] = []
        for _, group in groupby(chosen, self._list_of):
            run = list(group)
            if len(run) == 1 or not self.short(run[0]).isdecimal():
                phrases += [self._with_its_part(self.printed_name(n), n) for n in run]
            else:
                spans = _spans([int(self.short(number)) for number in run])
                phrases.append(self._with_its_part(f"chapters {spans}", run[0]))
        return listed(phrases)

    def _list_of(self, number: int) -> tuple[bool, str]:
        """What chapters must share to be listed by their numbers alone."""
        return self.short(number).isdecimal(), self._counted_in(number)

    def _with_its_part(self, name: str, number: int) -> str:
        part = self._counted_in(number)
        return f"{name} of {part}" if part else name

    def _counted_in(self, number: int) -> str:
        """A numbered chapter's part, if the book's numbers start again in each."""
        if len(self._by_printed) == len(self.by_file) or number not in self.by_file:
            return ""
        parts = [c.part for n, c in self._chapters.items() if n <= number and c.part]
        return parts[-1].partition(":")[0] if parts else ""

    def argument(self, number: int) -> str:
        """A chapter in a suggested command, spelt so that it means the same wherever it is run."""
        return layout.chapter_id(number) if self.differ else str(number)

    def in_the_app(self, number: int) -> str:
        """A chapter as a form offers it: as printed, or by its file if that would not tell."""
        if not self.differ:
            return str(number)
        short = self.short(number)
        with suppress(VellumError):
            if number == (self.place_of(int(short)) if short.isdecimal() else self.labelled(short)):
                return short
        return layout.chapter_id(number)


def _spans(numbers: list[int]) -> str:
    """Numbers with each unbroken run given by its ends: `1–3, 7`."""
    runs: list[list[int]] = []
    for number in numbers:
        if runs and runs[-1][-1] == number - 1:
            runs[-1].append(number)
        else:
            runs.append([number])
    return ", ".join(f"{run[0]}–{run[-1]}" if run[1:] else str(run[0]) for run in runs)
