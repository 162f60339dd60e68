"""The Notes tab."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import ClassVar

from textual import on
from textual.binding import Binding, BindingType
from textual.content import Content

from vellum.core.checks.finding import Location
from vellum.desks.book.notes.gathering import all_notes
from vellum.desks.book.notes.note import Note, Status
from vellum.tui.book import note_forms
from vellum.tui.book.note_choice import Choice, Gathered
from vellum.tui.book.note_page import chapter_page, note_page
from vellum.tui.book.note_rows import NoteRow, drawn
from vellum.tui.jobs import Job, spell
from vellum.tui.list_pane import Listing, ListPane
from vellum.tui.pane import key
from vellum.tui.project_view import ProjectView
from vellum.tui.table import Column, CursorTable
from vellum.tui.text import BLANK, QUIET, Block, fitted, joined, line, sentence


class NotesTab(ListPane[NoteRow]):
    """What readers, critics and you have said, by chapter. A bracket joins the notes on one
    passage, and on its top row a key acts on them all. A note whose passage you have changed since
    is offered as perhaps done.
    """

    DEFAULT_CLASSES = "-beside"
    BINDINGS: ClassVar[list[BindingType]] = [
        key("e", "edit", "Edit the passage", "edit"),
        key("d", "done", "Mark as done, and move on", "done"),
        key("D", "all_done", "Mark every note on the passage as done"),
        key("x", "decline", "Decline with a reason", "decline"),
        key("u", "reopen", "Reopen the note, or the last that you marked", "reopen"),
        key("n", "add", "Add a note of your own"),
        key("a", "show_all", "Show all the notes, or only the open ones"),
        key("r", "reader(1)", "Show the next reader's notes alone"),
        key("R", "reader(0)", "Show every reader's notes again"),
        key("right", "chapter(1)", "Go to the next chapter"),
        key("left", "chapter(-1)", "Go back a chapter"),
        key("g", "shared", "Go to the next passage that several readers marked"),
        key("p", "perhaps", "Go to the next note that is perhaps done"),
        key("m", "map", "Write the map of the notes"),
        Binding("h", "chapter(-1)", show=False),
        Binding("l", "chapter(1)", show=False),
    ]
    _choice = Choice()
    _gathered: Gathered
    _shown: Gathered | None = None
    """What is on the screen, while `gather` works on the next."""
    _last_marked: Sequence[str] = ()
    _ticked: frozenset[str] = frozenset()
    """The notes that are drawn as done at once, since in a long book the list takes a moment."""
    _recorded: frozenset[str] = frozenset()
    """Those of them whose command has ended, so that the next list will tell the truth."""

    @property
    def command(self) -> Sequence[str]:
        return spell("notes list", reader=self._choice.reader or None, all=self._choice.shows_all)

    def columns(self) -> Sequence[Column[NoteRow]]:
        return (Column(self._title, lambda row, width: drawn(row, width, self._ticked), share=1),)

    def _title(self, width: int) -> Content:
        if not (self._shown and self._shown.notes):
            return BLANK
        title = line(self._choice.title)
        other = "open" if self._choice.shows_all else "all"
        keys = sentence(f"`a` {other}  `r` by reader  `n` add  `m` map", QUIET)
        return joined(title, fitted(keys, width - title.cell_length, right=True))

    def identity(self, row: NoteRow) -> Hashable:
        return row.identity

    def words(self, row: NoteRow) -> str:
        return row.words

    def gather(self, snapshot: ProjectView) -> Listing[NoteRow]:
        recorded, book = self._recorded, snapshot.status.book
        self._gathered = Gathered(book, all_notes(book), self._choice, recorded)
        return self._gathered.listing()

    def show(self, data: Listing[NoteRow]) -> None:
        self._shown = self._gathered._replace(choice=self._choice)
        self._ticked -= self._shown.recorded
        self._recorded -= self._shown.recorded
        # The choice may have changed while the rows were gathered.
        self._list(data if self._gathered.choice == self._choice else self._shown.listing())

    def _list(self, listing: Listing[NoteRow]) -> None:
        was_empty = not self.table.rows
        self.set_class(not listing.rows, "-empty")
        super().show(listing)
        if was_empty:
            self.table.move_to(1)

    def if_empty(self) -> Iterable[Block]:
        return self._shown.empty_page() if self._shown else ()

    def describe(self, snapshot: ProjectView, row: NoteRow) -> Iterable[Block]:
        book = snapshot.status.book
        if row.level == "chapter":
            return chapter_page(book, row)
        is_roomy = self.has_class("-reading") or self.screen.has_class("-tall", "-wide")
        return note_page(book, row, is_roomy=is_roomy)

    @on(CursorTable.Chosen)
    def _describe_anew(self) -> None:
        """The page has more or less room for context, once the list has gone or come back."""
        self.call_later(self.describe_selected)

    def action_back(self) -> None:
        super().action_back()
        self._describe_anew()

    def location(self, row: NoteRow) -> Location:
        place = row.notes[0].place
        return Location(place.file, 1 if row.level == "chapter" else place.line or 1)

    def action_edit(self) -> None:
        row = self.table.selected
        if row and not row.notes[0].place.file:
            self.workspace.warn("This is on no one place in the book, so there is nothing to open.")
        else:
            super().action_edit()

    def _open_notes(self, *, whole_passage: bool = False) -> list[Note]:
        """The open notes under the cursor. If there are none, it says why."""
        row = self.table.selected
        if row is None:
            return []
        if row.level == "chapter":
            self.workspace.warn("This is a chapter's heading. Move down to one of its notes.")
            return []
        notes = row.groups[0].notes if whole_passage else row.notes
        still_open = [note for note in notes if note.status is Status.OPEN]
        if not still_open:
            self.workspace.warn("This is dealt with already. Press u to reopen it.")
        return still_open

    def _move_on(self, marked: Sequence[Note]) -> None:
        """Moves past the notes that were marked, so that the next key need not wait."""
        self._last_marked = ids = [note.id for note in marked]
        rows = self.table.rows
        for index in range(self.table.cursor, len(rows)):
            if rows[index].level != "chapter" and rows[index].notes[0].id not in ids:
                self.table.move_to(index)
                return

    def _mark_done(self, notes: Sequence[Note]) -> None:
        ids = [note.id for note in notes]

        def after() -> None:
            self._recorded |= set(ids)

        if notes:
            self.workspace.act(Job(spell("notes done", *ids)), after)
            self._ticked |= set(ids)
            self.table.refresh()
            self._move_on(notes)
        for note in (note for note in notes if note.blocker):
            self.workspace.warn(f"This still shuts the export. {note.blocker}")

    def action_done(self) -> None:
        self._mark_done(self._open_notes())

    def action_all_done(self) -> None:
        self._mark_done(self._open_notes(whole_passage=True))

    def action_decline(self) -> None:
        if notes := self._open_notes():
            self.ask(note_forms.decline_form(notes), lambda _: self._move_on(notes))

    def action_reopen(self) -> None:
        row = self.table.selected
        here = row.notes if row and row.level != "chapter" else ()
        ids = [note.id for note in here if note.status is not Status.OPEN] or self._last_marked
        if not ids:
            self.workspace.warn("There is nothing to reopen here. Press a to see all the notes.")
            return
        self._last_marked = ()
        self._ticked -= set(ids)
        self.workspace.act(Job(spell("notes reopen", *ids)))

    def action_add(self) -> None:
        if self._shown:
            row = self.table.selected
            chapter = row.notes[0].place.chapter if row else None
            self.ask(note_forms.add_form(self._shown.book, chapter))

    def action_map(self) -> None:
        self.ask(note_forms.map_form(shows_all=self._choice.shows_all))

    def _choose(self, choice: Choice) -> None:
        self._choice = choice
        self.workspace.teach(self.command)
        if self._shown:
            self._shown = self._shown._replace(choice=choice)
            self._list(self._shown.listing())

    def action_show_all(self) -> None:
        self._choose(self._choice._replace(shows_all=not self._choice.shows_all))

    def action_reader(self, step: int) -> None:
        notes = self._shown.notes if self._shown else ()
        readers = ["", *sorted({note.reader for note in notes}, key=str.casefold)]
        at = readers.index(self._choice.reader) if self._choice.reader in readers else 0
        reader = readers[(at + step) % len(readers)] if step else ""
        self._choose(self._choice._replace(reader=reader))

    def _go_to(self, is_wanted: Callable[[NoteRow], bool], step: int = 1) -> bool:
        """Moves to the next such row, going round at the end. Returns whether there is one."""
        rows = self.table.rows
        for distance in range(1, len(rows) + 1):
            index = (self.table.cursor + step * distance) % len(rows)
            if is_wanted(rows[index]):
                self.table.move_to(index + self.table.size.height // 2)  # Shows what follows it.
                self.table.move_to(index)
                return True
        return False

    def action_chapter(self, step: int) -> None:
        self._go_to(lambda row: row.level == "chapter", step)

    def action_shared(self) -> None:
        if not self._go_to(lambda row: row.level == "passage" and len(row.groups[0].readers) > 1):
            self.workspace.warn("No passage in this list was marked by more than one reader.")

    def action_perhaps(self) -> None:
        if not self._go_to(lambda row: row.level == "note" and row.notes[0].is_perhaps_done):
            self.workspace.warn("No note in this list is on a passage that has changed.")
