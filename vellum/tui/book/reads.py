"""The Reads tab."""

from collections.abc import Callable, Iterator, Sequence
from typing import ClassVar, NamedTuple

from textual.binding import BindingType
from textual.content import Content

from vellum.core.checks.finding import Location
from vellum.core.wording import sentence_case
from vellum.desks.book.reads.evidence import Read
from vellum.desks.book.reads.gate import read_check
from vellum.desks.book.reads.subject import Subject
from vellum.tui.book import read_forms
from vellum.tui.book.read_page import binding, read_page
from vellum.tui.jobs import Form
from vellum.tui.list_pane import Listing, ListPane
from vellum.tui.pane import key
from vellum.tui.project_view import ProjectView
from vellum.tui.table import Column
from vellum.tui.text import QUIET, Block, dotted, joined, line, mark, plain

_FORMS: dict[str, Callable[[Read], Form]] = {
    "packet": read_forms.packet_form,
    "record": read_forms.record_form,
    "carry": read_forms.carry_form,
    "adopt": read_forms.adopt_form,
    "restore": read_forms.restore_form,
}


class ReadRow(NamedTuple):
    """A read, and whether its gate is satisfied."""

    read: Read
    holds: bool
    binding: Content

    @property
    def name(self) -> str:
        return sentence_case(self.read.subject.short_in(self.read.book))


class Reads(ListPane[ReadRow]):
    """A pivotal chapter needs a blind read, and the book a beta read. A verdict counts only if a
    reader really gave it, on this text. After a small change you may carry it over; after a large
    one the text needs a new read.
    """

    DEFAULT_CLASSES = "-beside"
    COMMAND = ("provenance",)
    BINDINGS: ClassVar[list[BindingType]] = [
        key("p", "form('packet')", "Make a packet for a person", "packet"),
        key("r", "form('record')", "Record a reader's answer file", "record"),
        key("t", "answers", "Type in a reader's answers"),
        key("m", "run", "Have a model read", "model"),
        key("M", "run_due", "Have a model do every blind read that is due"),
        key("c", "form('carry')", "Carry the verdict over a small change", "carry"),
        key("a", "form('adopt')", "Adopt a report from elsewhere"),
        key("R", "form('restore')", "Restore the report from the journal"),
        key("J", "repair", "Repair a damaged journal"),
        key("e", "edit", "Open the report"),
    ]

    def columns(self) -> Sequence[Column[ReadRow]]:
        return (
            Column(
                "  Read",
                lambda r, _: joined(mark(r.holds if r.read.required else None), r.name),
                11,
            ),
            Column("Verdict", lambda r, _: plain(r.read.verdict or "none yet"), 8),
            Column("Reader", lambda r, _: line(r.read.reader), 8, share=1),
            Column("Date", lambda r, _: line(r.read.date, QUIET), 10),
            Column(
                "Known by",
                lambda r, _: plain(", ".join(r.read.records), QUIET),
                9,
                share=1,
                needs=72,
            ),
            Column("Text", lambda r, _: r.binding, 9),
        )

    def identity(self, row: ReadRow) -> Subject:
        return row.read.subject

    def words(self, row: ReadRow) -> str:
        return dotted(row.name, row.read.verdict, row.read.reader, row.binding.plain)

    def location(self, row: ReadRow) -> Location:
        return Location(row.read.file)

    def gather(self, snapshot: ProjectView) -> Listing[ReadRow]:
        rows = [
            ReadRow(r, read_check(r).passed, binding(r)) for r in snapshot.status.readiness.reads
        ]
        for row in rows:
            _ = row.read.completions  # Worked out here, drawn later.
        gates = (f"{gate.name}: {gate.summary}" for gate in snapshot.status.gates[1:])
        return Listing(rows, plain(dotted(*gates), QUIET))

    def describe(self, snapshot: ProjectView, row: ReadRow) -> Iterator[Block]:
        return read_page(row.read)

    def action_form(self, name: str) -> None:
        if row := self.table.selected:
            self.ask(_FORMS[name](row.read))

    def action_answers(self) -> None:
        if row := self.table.selected:
            self.ask(read_forms.answers_form(row.read))

    def action_run(self) -> None:
        if row := self.table.selected:
            settings = self.workspace.snapshot.settings
            self.ask(read_forms.run_form(row.read, settings))

    def action_repair(self) -> None:
        self.ask(read_forms.repair_form())

    def action_run_due(self) -> None:
        self.ask(read_forms.run_form(None, self.workspace.snapshot.settings))
