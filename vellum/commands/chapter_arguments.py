"""Settles which chapters a command's arguments mean, asking the person if it could be either."""

from collections.abc import Callable, Collection, Iterable
from functools import partial

from vellum.commands.face import Face
from vellum.commands.result import Line
from vellum.core import limits
from vellum.core.checks.errors import LimitError, VellumError
from vellum.core.question import FormQuestion
from vellum.desks.book.model import choosing, layout
from vellum.desks.book.model.book import Book
from vellum.desks.book.model.choosing import BARE, FILE, PRINTED, Choice
from vellum.desks.book.model.config import ASK, remember_bare_numbers
from vellum.desks.book.model.printed import AmbiguousChapterError

Reading = Callable[[Choice], list[int]]
_ANSWERS = {"p": PRINTED, PRINTED: PRINTED, "f": FILE, FILE: FILE}


class ChapterArguments:
    """The chapters named in one run of a command. It asks at most once."""

    def __init__(self, book: Book, face: Face, *, can_ask: bool) -> None:
        self._book = book
        self._face = face
        self._bare_means = self._book.config.bare_numbers
        if face.counts_as_printed:
            self._bare_means = PRINTED
        elif not can_ask:
            self._bare_means = FILE

    def existing(self, words: Iterable[str], among: Collection[int], noun: str) -> list[int]:
        return self._numbers(words, partial(choosing.among, self._book, existing=among, noun=noun))

    def places(self, words: Iterable[str]) -> list[int]:
        numbers = self._numbers(words, partial(choosing.places, self._book))
        if len(numbers) > limits.NEW_CHAPTERS:
            cause = f"That is past the limit of {limits.NEW_CHAPTERS:,} at once."
            raise LimitError(cause, "Name fewer.")
        return numbers

    def one(self, typed: str, *, must_exist: bool) -> int:
        choices = list(choosing.choices_in(self._book, typed))
        if len(choices) > 1 or len(choices[0].span) > 1:
            raise VellumError(f"“{typed}” does not name a chapter.", "Give just one, such as 7.")
        if not must_exist:
            return self.places([typed])[0]
        return self._numbers([typed], self._the_chapter)[0]

    def _the_chapter(self, choice: Choice) -> list[int]:
        if choice.counting == PRINTED and self._book.printed.differ:
            return [self._book.printed.file_of(choice.span[0])]
        return [self._book.chapter(choice.span[0]).number]

    def _numbers(self, words: Iterable[str], read: Reading) -> list[int]:
        numbers: set[int] = set()
        for word in words:
            for choice in choosing.choices_in(self._book, word):
                if choice.counting == BARE:
                    choice = choice._replace(counting=self._counting(choice, read))
                numbers.update(read(choice))
        return sorted(numbers)

    def _counting(self, choice: Choice, read: Reading) -> str:
        """Whether a bare number is a file's or a printed one."""
        if self._bare_means != ASK:
            return self._bare_means
        if not self._book.printed.differ:
            return FILE
        as_printed = self._meaning(choice._replace(counting=PRINTED), read)
        as_file = self._meaning(choice._replace(counting=FILE), read)
        if as_printed in (None, as_file):
            return FILE
        if as_file is None:
            return PRINTED
        self._bare_means = self._ask(choice, as_printed, as_file)
        return self._bare_means

    def _meaning(self, choice: Choice, read: Reading) -> str | None:
        """What a choice would take, in words. None if it would take nothing."""
        try:
            numbers = read(choice)
        except AmbiguousChapterError:
            return "more than one chapter, which vellum will list"
        except VellumError:
            return None
        ends = sorted({numbers[0], numbers[-1]})
        files = " to ".join(f"{layout.chapter_id(number)}.md" for number in ends)
        return f"{self._book.printed.names(numbers)}, in {files}"

    def _ask(self, choice: Choice, as_printed: str | None, as_file: str) -> str:
        face = self._face
        typed = choice._replace(counting=PRINTED).spelt().removeprefix("printed:")
        face.show(
            [
                Line(f"In this book, {typed} could mean two things."),
                Line(f"  p  as printed: {as_printed}"),
                Line(f"  f  by file:    {as_file}"),
            ]
        )
        question = FormQuestion("which", "Which do you mean? [p/f]", _is_an_answer)
        answer = _ANSWERS.get(face.ask([question])["which"].lower())
        if answer is None:
            spellings = (choice._replace(counting=each).spelt() for each in (PRINTED, FILE))
            raise VellumError(f"{typed} could mean two things.", f"Type {' or '.join(spellings)}.")
        if face.confirm("Take numbers that way in this book from now on?"):
            remember_bare_numbers(self._book.files.root, answer)
            face.show([Line(f"Noted as `bare_numbers` in {layout.CONFIG}.", "quiet")])
        return answer


def _is_an_answer(typed: str) -> bool:
    return typed.lower() in _ANSWERS
