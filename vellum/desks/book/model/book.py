"""A book's files, loaded as they are asked for, so that a quick check reads little."""

from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar, cast

from vellum.core.checks.errors import VellumError
from vellum.core.storage.files import Files, inside
from vellum.core.storage.journal import load_journal
from vellum.desks.book.model import folders, layout
from vellum.desks.book.model.chapter import (
    NO_TARGET,
    Chapter,
    Matter,
    Outline,
    load_chapter,
    load_matter,
    load_outline,
)
from vellum.desks.book.model.config import BookConfig, load_config
from vellum.desks.book.model.dismissals import Dismissals
from vellum.desks.book.model.printed import PrintedNumbers
from vellum.desks.book.model.renumbered import as_numbered_now
from vellum.review.recording import Reviews

if TYPE_CHECKING:
    from vellum.desks.book.model.bible import Bible
    from vellum.desks.book.model.clock import Clock
    from vellum.desks.book.model.story import Story

T = TypeVar("T")


class Book:
    """A book's chapters, outlines, bible and reviews, each loaded on first use.

    Raises at once if the settings or exemptions are damaged. Other damage is a finding.
    """

    def __init__(self, files: Files) -> None:
        self.files = files
        self.config: BookConfig = load_config(files)
        self.dismissals = Dismissals(files)
        self._remembered: dict[object, object] = {}

    @classmethod
    def at(cls, root: Path) -> "Book":
        return cls(Files(root))

    @cached_property
    def chapter_files(self) -> folders.NumberedFiles[Chapter]:
        return folders.numbered(self.files, layout.CHAPTERS, load_chapter)

    @cached_property
    def outline_files(self) -> folders.NumberedFiles[Outline]:
        return folders.numbered(self.files, layout.OUTLINES, load_outline)

    @property
    def chapters(self) -> dict[int, Chapter]:
        """The chapters by number, in reading order."""
        return self.chapter_files.by_number

    @property
    def outlines(self) -> dict[int, Outline]:
        return self.outline_files.by_number

    @cached_property
    def printed(self) -> PrintedNumbers:
        """The numbers and labels that the book prints, and how to speak of chapters by them."""
        return PrintedNumbers(self.chapters)

    @cached_property
    def front_matter(self) -> list[Matter]:
        return self._matter(layout.FRONT_MATTER)

    @cached_property
    def back_matter(self) -> list[Matter]:
        return self._matter(layout.BACK_MATTER)

    @property
    def pages(self) -> list[Chapter | Matter]:
        """The front matter, the chapters and the back matter, in reading order."""
        return [*self.front_matter, *self.chapters.values(), *self.back_matter]

    @cached_property
    def story(self) -> "Story":
        from vellum.desks.book.model.story import load_story

        return load_story(self.files)

    @cached_property
    def bible(self) -> "Bible":
        from vellum.desks.book.model.bible import Bible

        return Bible(self.files)

    @cached_property
    def clock(self) -> "Clock":
        from vellum.desks.book.model.clock import load_clock

        return load_clock(self.files)

    @cached_property
    def reviews(self) -> Reviews:
        """The journal's record of reads, with each chapter under its present number."""
        return Reviews(as_numbered_now(load_journal(self.files, layout.STREAM)))

    @cached_property
    def latest(self) -> int:
        """The number of the last chapter that has prose, or 0 if none has."""
        return next((n for n in reversed(self.chapters) if self.chapters[n].has_prose), 0)

    @property
    def words(self) -> int:
        return sum(chapter.prose.words for chapter in self.chapters.values())

    @cached_property
    def pivotal(self) -> tuple[int, ...]:
        """The chapters that need a blind read: by their own flag, or by any outline of theirs."""
        numbers = {number for number, outline in self.outlines.items() if outline.pivotal}
        for number, _, twin in self.outline_files.twins:
            if self.files.load(twin, load_outline).pivotal:
                numbers.add(number)
        flagged = {outline.file for outline in self.outlines.values() if outline.pivotal}
        for number, chapter in self.chapters.items():
            if chapter.pivotal or inside(self.files.root, chapter.approved_outline) in flagged:
                numbers.add(number)
        return tuple(sorted(numbers))

    def remembered(self, work: Callable[["Book"], T]) -> T:
        """`work(self)`, worked out once for the book as it was loaded."""
        if work not in self._remembered:
            self._remembered[work] = work(self)
        return cast(T, self._remembered[work])

    def chapter(self, number: int) -> Chapter:
        """The chapter with this number. Raises if there is none."""
        if number not in self.chapters:
            fix = f"Start it with `vellum chapter new {self.printed.argument(number)}`."
            raise VellumError(f"There is no {self.chapter_name(number)}.", fix)
        return self.chapters[number]

    def chapter_name(self, number: int) -> str:
        """What messages call the chapter with this file number, even if it has no file yet."""
        return self.printed.name(number)

    def chapter_before(self, number: int) -> Chapter | None:
        """The nearest earlier chapter, across any gap in the numbers."""
        return next((self.chapters[n] for n in reversed(self.chapters) if n < number), None)

    @cached_property
    def default_word_target(self) -> int | None:
        """The target of a chapter that gives none. None in a book that does without targets.

        In such a book most chapters say `none`, none gives a number, and the setting is untouched.
        """
        setting = self.config.default_word_target
        if setting != BookConfig().default_word_target:
            return setting or None
        stated = [chapter.word_target for chapter in self.chapters.values()]
        does_without = not any(stated) and stated.count(NO_TARGET) >= max(stated.count(None), 1)
        return None if does_without else setting

    def word_target(self, chapter: Chapter) -> int | None:
        """A chapter's target length: its own, else its outline's, else the default.

        None if the chapter is to have no word band.
        """
        outline = self.outlines.get(chapter.number)
        targets = (chapter.word_target, outline.word_target if outline else None)
        target = next((t for t in targets if t is not None), None)
        if target is None:
            return self.default_word_target
        return None if target == NO_TARGET else target

    def word_band(self, chapter: Chapter) -> tuple[int, int] | None:
        """The fewest and the most words that a chapter's target allows, or None without one."""
        target = self.word_target(chapter)
        if target is None:
            return None
        slack = int(round(target * self.config.word_band, 6))
        return target - slack, target + slack

    def _matter(self, folder: str) -> list[Matter]:
        paths, _ = folders.pages(self.files, folder)
        paths.sort(key=folders.natural_order)
        return [self.files.load(path, load_matter) for path in paths]
