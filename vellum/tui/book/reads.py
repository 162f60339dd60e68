"""The Reads tab."""

from collections.abc import Hashable, Iterable, Sequence
from typing import ClassVar, NamedTuple

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.geometry import Size
from textual.widgets import Static

from vellum.core.checks.finding import Location
from vellum.desks.book.model.book import Book
from vellum.desks.book.reads.gate import read_check
from vellum.desks.book.reads.history import reader_key
from vellum.desks.book.reads.subject import CHANGES
from vellum.desks.book.reads.voices import answers_of
from vellum.tui.book import read_forms, read_picture, reader_forms
from vellum.tui.book.read_page import read_page, reader_page
from vellum.tui.book.read_rows import COLUMNS, Row, rows_of, words_of
from vellum.tui.book.read_steps import ReadStep, first_step
from vellum.tui.book.unread import Place, survey, unread_page
from vellum.tui.lines import Drawing
from vellum.tui.list_pane import Listing, ListPane
from vellum.tui.pane import key
from vellum.tui.project_view import ProjectView
from vellum.tui.table import Column, CursorTable
from vellum.tui.text import INK, QUIET, Block, dotted, joined, line, plain, sentence

_PRESS = sentence("  Press `n`.", QUIET)


class _Survey(NamedTuple):
    """All that the tab shows besides its rows."""

    book: Book
    picture: read_picture.Picture
    places: Sequence[Place]
    step: ReadStep
    set_aside: frozenset[str]
    """The keys of the readers of whom anything is set aside."""


class Reads(ListPane[Row]):
    """Every word that goes out must have been read. The line at the top is the book, from its
    first word to its last: `━` is read, `≈` you signed for, `✗` holds something unread, and `▒` is
    mostly unread. Below it is each read with its readers; `●` marks those who count.
    """

    COMMAND = ("reader", "list")
    BINDINGS: ClassVar[list[BindingType]] = [
        key("n", "next", "Take the next step", "next"),
        key("p", "packet", "Make a packet for a person", "packet"),
        key("b", "other_chapter", "Make a packet for a blind read of any chapter"),
        key("r", "record", "Record a reader's answer file", "record"),
        key("t", "answers", "Type in a reader's answers"),
        key("m", "run", "Have a model read"),
        key("M", "run_due", "Have a model do every blind read that is due"),
        key("right", "turn(1)", "Show the next unread passage"),
        key("left", "turn(-1)", "Show the unread passage before"),
        key("e", "edit", "Edit the unread passage, or open the report", "edit"),
        key("c", "carry", "Sign for this read's small changes"),
        key("C", "carry_all", "Sign for the small changes in every read"),
        key("a", "adopt", "Adopt a report from elsewhere"),
        key("A", "adopt_all", "Adopt every report from elsewhere"),
        key("s", "set_aside", "Set the reader aside", "set aside"),
        key("S", "count_again", "Restore a reader who was set aside", "restore"),
        key("N", "rename", "Rename the reader"),
        key("w", "withdraw", "Stop waiting for the reader", "withdraw"),
        key("R", "restore", "Restore the report from the journal"),
        key("J", "repair", "Repair a damaged journal"),
        Binding("h", "turn(-1)", show=False),
        Binding("l", "turn(1)", show=False),
    ]
    _gathered: _Survey
    _survey: _Survey | None = None
    """What is on the screen, while `gather` works on the next."""
    _chosen = 0
    """The index of the unread place that the row of the changes shows."""

    def compose(self) -> ComposeResult:
        self._picture, self._step = Drawing(id="picture"), Static(id="step")
        yield from (self._picture, self._step)
        yield from super().compose()

    def columns(self) -> Sequence[Column[Row]]:
        return COLUMNS

    def identity(self, row: Row) -> Hashable:
        return row.identity

    def words(self, row: Row) -> str:
        return words_of(row)

    def gather(self, snapshot: ProjectView) -> Listing[Row]:
        status = snapshot.status
        book, reads = status.book, status.readiness.reads
        checked = [(read, read_check(read)) for read in reads]
        picture, places = survey(book, reads)
        set_aside = frozenset(reader_key(s.reader) for s in answers_of(book).roster.set_aside)
        step = first_step(checked, snapshot.settings)
        self._gathered = _Survey(book, picture, places, step, set_aside)
        gates = (f"{gate.name}: {gate.summary}" for gate in status.gates[1:])
        return Listing(list(rows_of(book, checked, len(places))), plain(dotted(*gates), QUIET))

    def show(self, data: Listing[Row]) -> None:
        self._survey = self._gathered
        self._chosen = max(min(self._chosen, len(self._survey.places) - 1), 0)
        step = joined(plain("Next ", f"bold {INK}"), line(self._survey.step.text), _PRESS)
        if self._step.content != step:
            self._step.update(step)
        super().show(data)
        self._follow_cursor()

    @on(CursorTable.Moved)
    def _follow_cursor(self) -> None:
        self._picture.show(self._draw)
        self.refresh_bindings()

    def describe(self, snapshot: ProjectView, row: Row) -> Iterable[Block]:
        if row.reader:
            return reader_page(row.reader)
        if row.read:
            return read_page(row.read)
        shown = self._survey
        if not (shown and shown.places):
            return [plain("Every change has been read or carried.")]
        return unread_page(shown.book, shown.places, self._chosen)

    @property
    def _place(self) -> Place | None:
        """The unread place in view, if the cursor is on the row of the changes."""
        row, places = self.table.selected, self._survey.places if self._survey else ()
        return places[self._chosen] if places and row and row.identity == CHANGES else None

    def _draw(self, size: Size) -> Content:
        if self._survey is None:
            return plain("")
        picture, place = self._survey.picture, self._place
        keys = "   ← → show each" if self._survey.places else ""
        lines = (
            joined(read_picture.legend(picture), plain(keys, QUIET)),
            read_picture.bar(picture, size.width),
            read_picture.ruler(picture, size.width, place.start if place else None),
        )
        return Content("\n").join(lines)

    def on_click(self, event: events.Click) -> None:
        """A click on the picture shows the nearest unread passage, and one on the step takes it."""
        if event.widget is self._step:
            self.action_next()
        elif event.widget is self._picture and self._survey and self._survey.places:
            picture, region = self._survey.picture, self._picture.region
            columns = [picture.column_of(each.start, region.width) for each in self._survey.places]
            nearest = min(columns, key=lambda column: abs(region.x + column - event.screen_x))
            self._choose(columns.index(nearest))

    def action_turn(self, step: int) -> None:
        """The first press only goes to the row of the changes."""
        if self._survey and self._survey.places:
            index = self._chosen + step if self._place else self._chosen
            self._choose(index % len(self._survey.places))

    def _choose(self, index: int) -> None:
        self._chosen = index
        if self._place is None:
            self.reveal(CHANGES)
            self.take_focus()
        self.page.scroll_home(animate=False)
        self.describe_selected()
        self._follow_cursor()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        row, shown = self.table.selected, self._survey
        reader = row.reader if row else None
        applies = {
            "turn": shown and shown.places,
            "edit": self._place or (row and row.read and row.read.report),
            "adopt": row and row.read,
            "restore": row and row.read,
            "rename": reader,
            "set_aside": reader and reader.answered and reader.state != "set-aside",
            "count_again": reader and shown and reader_key(reader.name) in shown.set_aside,
            "withdraw": reader and not reader.answered and reader.state != "withdrawn",
        }
        return bool(applies.get(action, True))

    def location(self, row: Row) -> Location:
        if place := self._place:
            return place.location
        return Location(row.read.file if row.read else "")

    @property
    def _book(self) -> Book:
        return (self._survey or self._gathered).book

    def action_next(self) -> None:
        step = (self._survey or self._gathered).step
        if step.form:
            self.ask(step.form)
        else:
            self.workspace.go(step.tab)

    def action_packet(self) -> None:
        if row := self.table.selected:
            self.ask(read_forms.packet_form(self._book, row.subject, row.person))

    def action_other_chapter(self) -> None:
        self.ask(read_forms.other_chapter_form(self._book))

    def action_record(self) -> None:
        if row := self.table.selected:
            self.ask(read_forms.record_form(self._book, row.subject, row.person))

    def action_answers(self) -> None:
        if row := self.table.selected:
            self.ask(read_forms.answers_form(self._book, row.subject, row.person))

    def action_run(self) -> None:
        if row := self.table.selected:
            self.ask(read_forms.run_form(self._book, row.subject, self.workspace.snapshot.settings))

    def action_run_due(self) -> None:
        self.ask(read_forms.run_form(self._book, None, self.workspace.snapshot.settings))

    def action_carry(self) -> None:
        if row := self.table.selected:
            self.ask(read_forms.carry_form(row.read))

    def action_carry_all(self) -> None:
        self.ask(read_forms.carry_form(None))

    def action_adopt(self) -> None:
        if row := self.table.selected:
            self.ask(read_forms.adopt_form(row.read))

    def action_adopt_all(self) -> None:
        self.ask(read_forms.adopt_form(None))

    def action_set_aside(self) -> None:
        if (row := self.table.selected) and row.reader:
            self.ask(reader_forms.set_aside_form(self._book, row.reader.name, row.subject.chapter))

    def action_count_again(self) -> None:
        if (row := self.table.selected) and row.reader:
            self.ask(reader_forms.restore_form(row.reader.name))

    def action_rename(self) -> None:
        if (row := self.table.selected) and row.reader:
            self.ask(reader_forms.rename_form(row.reader.name))

    def action_withdraw(self) -> None:
        if (row := self.table.selected) and row.reader:
            self.ask(reader_forms.withdraw_form(row.reader.name))

    def action_restore(self) -> None:
        if (row := self.table.selected) and row.read:
            self.ask(read_forms.restore_form(row.read))

    def action_repair(self) -> None:
        self.ask(read_forms.repair_form())
