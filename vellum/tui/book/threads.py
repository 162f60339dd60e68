"""The Threads tab."""

import asyncio
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from pathlib import PurePosixPath
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.content import Content

from vellum.core.checks.errors import VellumError
from vellum.core.checks.finding import Location
from vellum.core.wording import listed, sentence_case, shortened
from vellum.desks.book.bible.ledger import ledger_check
from vellum.desks.book.bible.threads import Beat, Thread, known_as_of, threads
from vellum.desks.book.model.book import Book
from vellum.desks.book.model.entries import Character, Knowledge, Promise
from vellum.tui import text
from vellum.tui.book import bible_forms
from vellum.tui.book.shared import on_an_axis
from vellum.tui.findings import in_brief
from vellum.tui.jobs import Form
from vellum.tui.list_pane import Listing, ListPane
from vellum.tui.pane import key
from vellum.tui.project_view import ProjectView, attempt
from vellum.tui.table import Column
from vellum.tui.text import BLANK, FAINT, INK, QUIET, Block, dotted, joined, labelled, line, plain

_SYMBOLS = {
    Beat.PLANTED: ("◆", INK),
    Beat.TOUCHED: ("●", QUIET),
    Beat.MENTIONED: ("○", QUIET),
    Beat.PAID_OFF: ("★", text.GOOD),
    Beat.DUE: ("!", text.WARN),
    Beat.DORMANT: ("┄", text.WARN),
    Beat.DEAD: ("†", text.BAD),
    Beat.RUNNING: ("─", FAINT),
}
_LEGEND = plain("  ").join(
    joined(plain(*symbol), plain(f" {beat}", QUIET))
    for beat, symbol in _SYMBOLS.items()
    if beat is not Beat.RUNNING
)
_FACTS_SHOWN = 40
_MARGINS = 3
"""Room for the marks which say that a thread also moves out of view."""


def _name(thread: Thread, _: int) -> Content:
    worst = max((finding.severity for finding in thread.findings), default=None)
    return joined("  " if worst is None else text.severity_mark(worst), line(thread.page.name))


class Threads(ListPane[Thread]):
    """Every promise, question, character, prop and fact, across the chapters. The arrow keys move
    the chapter as of which the page tells who knows what. A fact is planted where the audience
    learns it, and touched where a character does.
    """

    COMMAND = ("bible", "links")
    IF_EMPTY = "The bible is empty. Press `s` to find the people in the prose, or `n` to add one."
    BINDINGS: ClassVar[list[BindingType]] = [
        key("e", "edit", "Edit the entry's file", "edit"),
        key("c", "change", "Change the entry in a form", "change"),
        key("n", "new", "Add an entry", "new"),
        key("r", "rename", "Rename the entry, in the prose too"),
        key("M", "merge", "Merge the entry into another"),
        key("D", "remove", "Remove the entry"),
        key("s", "suggest", "Find the people in the manuscript"),
        key("left", "turn(-1)", "As of the chapter before"),
        key("right", "turn(1)", "As of the next chapter"),
        key("shift+left", "turn(-10)", "As of ten chapters earlier"),
        key("shift+right", "turn(10)", "As of ten chapters later"),
        key("g", "next_beat", "Go to the next chapter in which it moves", "next move"),
        Binding("h", "turn(-1)", show=False),
        Binding("l", "turn(1)", show=False),
    ]
    _chapters: Sequence[int] = ()
    _labels: Mapping[int, str] = {}
    _as_of: int | None = None
    """None follows the last chapter."""

    def columns(self) -> Sequence[Column[Thread]]:
        return (
            Column("Kind", lambda thread, _: plain(thread.page.entry.kind, QUIET), 9),
            Column("  Entry", _name, 19, share=1),
            Column("Status", lambda thread, _: line(thread.state, QUIET), 10, needs=100),
            Column(self._ruler, self._track, 21, share=2),
        )

    def identity(self, row: Thread) -> str:
        return row.page.id

    def words(self, row: Thread) -> str:
        return dotted(row.page.id, row.page.name, row.state)

    def location(self, row: Thread) -> Location:
        return Location(row.page.document.file)

    def gather(self, snapshot: ProjectView) -> Listing[Thread]:
        book = snapshot.status.book
        found = ledger_check(book, snapshot.status.readiness.ledger).failures
        return Listing(threads(book, found), _LEGEND)

    def show(self, data: Listing[Thread]) -> None:
        self._chapters = list(self.snapshot.status.book.chapters) if self.snapshot else []
        if self.snapshot:
            book = self.snapshot.status.book
            self._labels = {number: on_an_axis(book, number) for number in self._chapters}
        super().show(data)

    @property
    def _position(self) -> int:
        known = self._as_of in self._chapters
        return self._chapters.index(self._as_of) if known else len(self._chapters) - 1

    @property
    def as_of(self) -> int:
        return self._chapters[self._position] if self._chapters else 0

    def _window(self, width: int) -> tuple[Sequence[int], int]:
        """The chapters in view, around the chosen one, and the width of each."""
        step = max(min(width // max(len(self._chapters), 1), 9), 2)
        count = width // step
        first = max(min(self._position - count // 2, len(self._chapters) - count), 0)
        return self._chapters[first : first + count], step

    def _ruler(self, room: int) -> Content:
        width = room - _MARGINS
        numbers, step = self._window(width)
        if not numbers:
            return BLANK
        chosen = self._labels[self.as_of]
        widest = max(len(self._labels[number]) for number in numbers)
        at = min(numbers.index(self.as_of) * step, width - len(chosen))
        ruler = [" "] * width
        for index, number in enumerate(numbers):
            start, label = index * step, self._labels[number]
            clear = start + len(label) < at or start > at + len(chosen)
            wanted = step > widest or label == "1" or label.endswith(("0", "5"))
            if wanted and clear and start + len(label) <= width:
                ruler[start : start + len(label)] = label
        ruler[at : at + len(chosen)] = chosen
        drawn = plain("".join(ruler), QUIET)
        return joined("  ", drawn.stylize(f"bold reverse {INK}", at, at + len(chosen)))

    def _track(self, thread: Thread, width: int) -> Content:
        numbers, step = self._window(width - _MARGINS)
        if not numbers:
            return BLANK
        out_of_view = [n for n in thread.beats if n not in numbers and n >= self._chapters[0]]
        parts = [("‹ " if any(n < numbers[0] for n in out_of_view) else "  ", QUIET)]
        as_of = self.as_of
        for number in numbers:
            beat = thread.at(number)
            symbol, style = _SYMBOLS[beat] if beat else (" ", "")
            goes_on = number in thread.runs and number + 1 in thread.runs
            asleep = thread.dormant_from is not None and number >= thread.dormant_from
            stroke = _SYMBOLS[Beat.DORMANT if asleep else Beat.RUNNING] if goes_on else (" ", "")
            parts.append((symbol, f"{style} on $primary 18%" if number == as_of else style))
            parts.append((stroke[0] * (step - 1), stroke[1]))
        if any(n > numbers[-1] for n in out_of_view):
            parts.append(("›", QUIET))
        alike = groupby(parts, key=lambda part: part[1])  # Fewer spans are quicker to draw.
        return Content.assemble(*(("".join(p[0] for p in run), style) for style, run in alike))

    def describe(self, snapshot: ProjectView, row: Thread) -> Iterator[Block]:
        page, book = row.page, snapshot.status.book
        yield joined(
            text.heading(page.name), plain(f"  {dotted(page.entry.kind, row.state)}", QUIET)
        )
        for finding in row.findings:
            yield from in_brief(finding)
        by_beat = sorted(row.beats, key=lambda number: list(Beat).index(row.beats[number]))
        story = (
            f"{beat} in {_runs(book, list(ns))}" for beat, ns in groupby(by_beat, row.beats.get)
        )
        yield plain(f"{sentence_case('; '.join(story)) or 'In no chapter yet'}.")
        if notes := page.document.body.strip():
            yield plain(shortened(notes, 400), f"italic {QUIET}")
        yield from _who_knows(book, row, self.as_of)

    def action_turn(self, chapters: int) -> None:
        if self._chapters:
            position = max(min(self._position + chapters, len(self._chapters) - 1), 0)
            self._as_of = self._chapters[position]
            self.table.refresh()
            self.describe_selected()

    def action_next_beat(self) -> None:
        thread = self.table.selected
        if thread and (moves := [n for n in thread.beats if n in self._chapters]):
            self._as_of = next((number for number in moves if number > self.as_of), moves[0])
            self.action_turn(0)

    def action_change(self) -> None:
        if thread := self.table.selected:
            self.ask(
                bible_forms.change_entry_form(self.workspace.snapshot.status.book, thread.page)
            )

    def action_rename(self) -> None:
        if thread := self.table.selected:
            self.ask(bible_forms.rename_form(thread.page))

    def action_merge(self) -> None:
        if thread := self.table.selected:
            book, page = self.workspace.snapshot.status.book, thread.page
            self._offer(attempt(lambda: bible_forms.merge_form(book, page)))

    def action_remove(self) -> None:
        if thread := self.table.selected:
            self.ask(bible_forms.remove_form(thread.page))

    def action_suggest(self) -> None:
        self.run_worker(self._suggest(), "suggest", "suggest", exclusive=True)

    async def _suggest(self) -> None:
        status = self.workspace.snapshot.status
        self._offer(await asyncio.to_thread(attempt, lambda: bible_forms.suggest_form(status.book)))

    def _offer(self, found: Form | VellumError) -> None:
        if isinstance(found, VellumError):
            self.workspace.warn(str(found))
        else:
            self.ask(found)

    def action_new(self) -> None:
        thread = self.table.selected
        self.ask(
            bible_forms.new_entry_form(thread.page.entry.kind if thread else Promise.kind),
            lambda written: self.workspace.go("threads", PurePosixPath(written[0]).stem, "change"),
        )


def _runs(book: Book, numbers: list[int]) -> str:
    """Such as `Prologue–4, 7 and 9`."""
    short = book.printed.short
    runs = [[n for _, n in run] for _, run in groupby(enumerate(numbers), lambda p: p[1] - p[0])]
    return listed(f"{short(run[0])}–{short(run[-1])}" if run[1:] else short(run[0]) for run in runs)


def _who_knows(book: Book, thread: Thread, chapter: int) -> Iterator[Block]:
    """A fact shows its holders, a character their facts, and anything else the whole picture."""
    page, facts, title = thread.page, known_as_of(book, chapter), "Who knows what"
    if isinstance(page.entry, Knowledge):
        facts, title = [fact for fact in facts if fact.page.id == page.id], "Who knows it"
    elif isinstance(page.entry, Character):
        facts, title = [fact for fact in facts if page.id in fact.holders], "What they know"
    as_of = plain(f"  ← as of {book.printed.names([chapter])} →", QUIET)
    yield from (BLANK, joined(text.heading(title), as_of))
    for fact in facts[:_FACTS_SHOWN]:
        names = [
            book.bible.name_of(who) + ("" if certainty == "knows" else " (half-glimpsed)")
            for who, certainty in fact.holders.items()
        ]
        who = listed([*names, *(["the audience"] if fact.audience else [])])
        yield labelled("·", joined(line(fact.page.name), plain(f" — {who}", QUIET)), 2)
    if len(facts) > _FACTS_SHOWN:
        yield plain(f"And {len(facts) - _FACTS_SHOWN:,} more; each has its row above.", QUIET)
    if not facts:
        yield plain("Nothing yet.", QUIET)
