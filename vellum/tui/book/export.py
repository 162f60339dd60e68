"""The Export tab."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal, Vertical
from textual.widgets import Button, Static

from vellum.core.checks.errors import VellumError
from vellum.core.checks.gate import Gate
from vellum.core.storage.files import Files
from vellum.core.wording import counted, listed
from vellum.desks.book.export.manifest import ExportManifest
from vellum.desks.book.export.registry import all_formats, optional_formats
from vellum.desks.book.export.verify import verify
from vellum.desks.book.model import layout
from vellum.desks.book.model.book import Book
from vellum.tui import text
from vellum.tui.book.chapter_words import chapter_words
from vellum.tui.jobs import YES, Field, Form, Job, Values, filled, spell
from vellum.tui.lines import TextPage
from vellum.tui.pane import Pane, key
from vellum.tui.project_view import ProjectView
from vellum.tui.text import BLANK, QUIET, Block, Hanging, dotted, heading, joined, mark, plain

_TO_DO_SHOWN = 50
_DIFFERENCES_SHOWN = 3


def export_form(book: Book, *, draft: bool) -> Form:
    """The form for `export build`, with a box for each format that may be left out."""
    optional = optional_formats()

    def job(values: Values) -> Job:
        ticked = [each for each in optional if values[each.name]]
        own_options = [own.name for each in ticked for own in each.options]
        words = spell(
            "export build",
            **{each.name: True for each in ticked},
            **filled(values, *own_options),
            draft=draft,
            chapters=",".join(chapter_words(book, values["chapters"])) or None,
            **filled(values, "out"),
        )
        return Job(words, lists_files=True)

    fields = [
        *(
            Field(
                each.name,
                each.name.upper(),
                YES if each.is_ticked else "",
                each.purpose,
                is_box=True,
            )
            for each in optional
        ),
        *(
            Field(own.name, own.label, hint=own.hint, choices=own.choices)
            for each in optional
            for own in each.options
            if own.label
        ),
        Field("chapters", "Chapters", hint="all, unless you name an excerpt such as 1-3"),
        Field("out", "Folder", hint=layout.EXPORT),
    ]
    intro = "Markdown and a manifest are always written. Space ticks a format."
    if draft:
        return Form("Export a draft", f"Every file will say DRAFT. {intro}", fields, job, "Export")
    return Form("Export the book", intro, fields, job, "Export")


class Export(Pane[Gate]):
    """The book goes out only when every item of the checklist has passed, and nothing can force
    that. A draft, marked as one, can go to readers at any time.
    """

    COMMAND = ("readiness",)
    BINDINGS: ClassVar[list[BindingType]] = [
        key("x", "export", "Export the book", "export"),
        key("d", "draft", "Export a draft", "draft"),
    ]
    _gate = Gate("export", ())

    def compose(self) -> ComposeResult:
        with Horizontal():
            yield TextPage(id="checklist")
            with Vertical(id="release"):
                yield Static(id="verdict")
                with Horizontal(id="buttons"):
                    yield Button("Export", "primary", id="export", compact=True)
                    yield Button("Draft", id="draft", compact=True)
                yield TextPage(id="exports")

    def gather(self, snapshot: ProjectView) -> Gate:
        return snapshot.status.readiness.gate

    def show(self, data: Gate) -> None:
        self._gate = data
        verdict = "The gate is open." if data.is_open else "The gate is shut."
        names = (each.name.upper() for each in all_formats() if each.is_to_send)
        formats = f"Formats: {listed(names)}."
        more = plain(f"\n{formats}" if data.is_open else f"\n{self._reason}\n{formats}", QUIET)
        self.query_one("#verdict", Static).update(
            joined(mark(data.is_open), plain(verdict, "bold"), more)
        )
        self.query_one("#export").disabled = not data.is_open
        self.query_one("#checklist", TextPage).show(partial(_checklist, data))
        self.query_one("#exports", TextPage).show(partial(_exports, self.root))

    @property
    def _reason(self) -> str:
        failed = (check.id.replace("-", " ") for check in self._gate.checks if not check.passed)
        return f"{counted(len(self._gate.failures), 'thing')} to do, under {listed(failed)}."

    async def on_button_pressed(self, event: Button.Pressed) -> None:
        await self.run_action(str(event.button.id))

    def action_export(self) -> None:
        if self._gate.is_open:
            self.ask(export_form(self.workspace.snapshot.status.book, draft=False))
        else:
            self.workspace.warn(f"The gate is shut. {self._reason}")

    def action_draft(self) -> None:
        self.ask(export_form(self.workspace.snapshot.status.book, draft=True))


def _checklist(gate: Gate) -> Iterator[Block]:
    for check in gate.checks:
        yield Hanging(mark(check.mark), plain(check.label))
        if check.not_done:
            yield Hanging(plain("  "), text.sentence(" ".join(check.not_done), QUIET))
    if failures := gate.failures:
        yield from (BLANK, heading("To do"))
        for finding in failures[:_TO_DO_SHOWN]:
            yield Hanging(text.severity_mark(finding.severity), text.sentence(finding.issue))
        if len(failures) > _TO_DO_SHOWN:
            yield plain(f"And {len(failures) - _TO_DO_SHOWN:,} more, in the Ledger.", QUIET)


def _exports(root: Path) -> Iterator[Block]:
    names = Files(root).names(layout.EXPORT)
    manifests = [name for name in names if name.startswith("manifest") and name.endswith(".json")]
    if not manifests:
        yield plain(f"Nothing is in {layout.EXPORT}/ yet.", QUIET)
    for name in sorted(manifests, key=len):
        try:
            yield from _export(root, name)
        except VellumError as problem:
            yield Hanging(mark(False), text.sentence(f"{name}: {problem.cause} {problem.fix}"))
        yield BLANK


def _export(root: Path, name: str) -> Iterator[Block]:
    # A view of its own: the inputs are the files that it has read, and the app's has read more.
    manifest, gate = verify(root / layout.EXPORT / name, Book.at(root))
    yield heading(f"Last {'export' if manifest.kind == 'final' else manifest.kind}")
    yield plain(manifest.built_at.replace("T", " ")[:16] + " UTC", QUIET)
    size = [counted(manifest.words, "word")]
    if isinstance(manifest, ExportManifest):
        size.insert(0, counted(len(manifest.chapters), "chapter"))
    yield plain(dotted(*size), QUIET)
    yield joined(mark(gate.is_open), "Still current" if gate.is_open else "No longer current")
    for finding in gate.failures[:_DIFFERENCES_SHOWN]:
        yield Hanging(
            plain("  · ", QUIET),
            text.sentence(finding.issue.removeprefix(f"{layout.CHAPTERS}/"), QUIET),
        )
    yield BLANK
    yield from (text.line(f"{layout.EXPORT}/{output}", text.CODE) for output in manifest.outputs)
