"""The Overview tab."""

import asyncio
from collections.abc import Sequence
from datetime import date
from functools import partial
from typing import ClassVar, NamedTuple

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.geometry import Size
from textual.widgets import OptionList, Static

from vellum.core.checks.finding import Finding, Location
from vellum.core.checks.gate import Check, Gate
from vellum.core.wording import counted, sentence_case
from vellum.desks.book.gates.status import GateLine, Progress, Step
from vellum.desks.book.model import layout
from vellum.desks.book.model.book import Book
from vellum.desks.book.model.conflict_rules import open_conflicts
from vellum.desks.book.model.genres import Genre, Genres
from vellum.desks.book.model.source_file import SourceFile, remembered_source
from vellum.tui.book.charts import Length, meter, skyline
from vellum.tui.book.shared import cause_of, lengths
from vellum.tui.lines import Drawing
from vellum.tui.pane import Pane, key
from vellum.tui.project_view import ProjectView, attempt
from vellum.tui.table import Column, CursorTable
from vellum.tui.text import (
    BAD,
    INK,
    QUIET,
    Hanging,
    dotted,
    fitted,
    joined,
    laid_out,
    line,
    mark,
    plain,
    sentence,
)

_STEPS_SHOWN = 12
_GATES = 4
_NOT_DONE = "not done"
_SOURCE_POLL_SECONDS = 1.5
"""The source may lie anywhere, and Word saves by renaming, so it is polled and not watched."""
_KEYED_FIXES = {"update": "Press `u` to update the book.", "pick": "Press `c` to choose."}


class OverviewData(NamedTuple):
    """All that the Overview shows."""

    gates: Sequence[tuple[GateLine, tuple[str, object]]]
    """Each with the tab and the row that it leads to."""
    checklist: Gate
    steps: Sequence[Step]
    progress: Progress | None
    lengths: Sequence[Length]
    genre: Genre | None
    genres: Sequence[str]
    source: SourceFile | None


class _Steps(OptionList):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "select", "go to the cause"),
        Binding("j", "cursor_down", show=False),
        Binding("k", "cursor_up", show=False),
    ]
    _steps: Sequence[Step] = ()
    _drawn: object = None

    @property
    def step(self) -> Step | None:
        return self._steps[self.highlighted or 0] if self._steps else None

    def on_resize(self) -> None:
        self.show(self._steps)

    def show(self, steps: Sequence[Step]) -> None:
        at, width = self.highlighted or 0, self.scrollable_content_region.width - 2
        was = self._steps[at].issue if at < len(self._steps) else None
        self._steps, shown = steps, steps[:_STEPS_SHOWN]
        wanted = [step[:2] for step in shown], len(steps), width
        if not steps or width < 0 or wanted == self._drawn:
            return
        self._drawn = wanted
        prompts = [_prompt(number, step, width) for number, step in enumerate(shown, 1)]
        if len(steps) > len(shown):
            prompts.append(plain(f"And {len(steps) - len(shown):,} more, in the Ledger.", QUIET))
        self.set_options([part for prompt in prompts for part in (prompt, None)][:-1])
        same = (index for index, step in enumerate(shown) if step.issue == was)
        self.highlighted = next(same, min(at, len(prompts) - 1)) if at else 0


def _prompt(number: int, step: Step, width: int) -> Content:
    issue = Hanging(plain(f"{number:<3}", INK), sentence(step.issue))
    fix = Hanging(plain("   "), sentence(_KEYED_FIXES.get(step.action, step.fix), QUIET))
    return Content("\n").join(laid_out((issue, fix), width))


class _GateCard(Static):
    leads_to: tuple[str, object] = ("", None)

    def on_click(self) -> None:
        self.query_ancestor(Overview).workspace.go(*self.leads_to)


def _check_name(check: Check, width: int) -> Content:
    short = sentence_case(check.id.replace("-", " "))
    return joined(mark(check.mark), check.title if width > 44 else short)


def _check_state(check: Check, _: int) -> Content:
    return plain(_NOT_DONE, QUIET) if check.mark is None else plain(len(check.failures) or "", BAD)


class Overview(Pane[OverviewData]):
    """Whether the book can go out, and what to do next. It can once every item of the checklist
    has passed. The steps are in the order in which they are best taken.
    """

    COMMAND = ("status",)
    BINDINGS: ClassVar[list[BindingType]] = [
        key("e", "edit", "Edit the file behind this step", "edit"),
        key("g", "genre", "Pick the genre", "genre"),
        key("u", "update", "Update the book from a revised file", "update"),
        key("U", "update_from", "Update the book from another file"),
        key("c", "pick", "Choose between the two versions of each conflict"),
        key("s", "story", "Edit the title, author, goal and deadline"),
        key("b", "rebuild", "Rebuild the generated state"),
    ]
    _overview: OverviewData | None = None
    _source: SourceFile | None = None

    def compose(self) -> ComposeResult:
        columns: list[Column[Check]] = [
            Column("Readiness", _check_name, share=1),
            Column("", _check_state, len(_NOT_DONE), right=True),
        ]
        self._checks = CursorTable(columns, lambda check: check.id)
        self._steps = _Steps()
        yield Horizontal(*(_GateCard() for _ in range(_GATES)), id="gates")
        with Horizontal(id="middle"):
            yield self._checks
            yield Vertical(Static("Next", classes="title"), self._steps, id="next")
        yield Drawing(id="chart")

    def on_mount(self) -> None:
        self.set_interval(_SOURCE_POLL_SECONDS, self._look_at_source)

    async def _look_at_source(self) -> None:
        """Notices a save of the source file, whichever tab is in view."""
        files = self.workspace.snapshot.files
        source = await asyncio.to_thread(remembered_source, files)
        if source == self._source or files is not self.workspace.snapshot.files:
            return
        self._source = source
        if source and source.is_newer and not self.display:
            self.workspace.warn(f"{source.path.name} has changed. Press 1, then u, to update.")
        self.workspace.reload()

    def take_focus(self) -> None:
        self.screen.set_focus(self._steps)

    def gather(self, snapshot: ProjectView) -> OverviewData:
        status, genres = snapshot.status, Genres(snapshot.files)
        book, stops = status.book, status.state.failures
        state = GateLine("State", not stops, counted(len(stops), "stop") if stops else "ok")
        unapproved = next((n for n, outline in book.outlines.items() if not outline.approved), None)
        failed = (c.failures for c in status.readiness.gate.checks if c.id == "blind")
        blind = next((cause_of(f) for failures in failed for f in failures), ("reads", None))
        beta = "reads", status.readiness.reads[-1].subject
        first_stop = cause_of(stops[0]) if stops else ("", None)
        causes = [("chapters", unapproved), blind, beta, first_stop]
        return OverviewData(
            list(zip((*status.gates, state), causes, strict=True)),
            status.readiness.gate,
            status.steps,
            status.progress(date.today()),
            lengths(status),
            genres.find(book.story.genre),
            list(genres.all),
            status.source,
        )

    def show(self, data: OverviewData) -> None:
        self._overview, self._source = data, data.source
        for card, (gate, cause) in zip(self.query(_GateCard), data.gates, strict=True):
            text = joined(
                mark(gate.ok), plain(gate.name, "bold"), plain(f"\n{gate.summary}", QUIET)
            )
            card.leads_to = cause
            if card.content != text:
                card.update(text)
        self._checks.show(data.checklist.checks)
        self._steps.show(data.steps)
        self.query_one("#chart", Drawing).show(partial(_chart, data))

    @property
    def _finding(self) -> Finding | None:
        """What the cursor is on."""
        if self._checks.has_focus:
            check = self._checks.selected
            return next(iter(check.failures), None) if check else None
        step = self._steps.step
        return step.finding if step else None

    @on(CursorTable.Chosen)
    @on(OptionList.OptionSelected)
    def _go_to_cause(self) -> None:
        step = None if self._checks.has_focus else self._steps.step
        if step and step.action:
            self.workspace.go(action=step.action)
        elif finding := self._finding:
            self.workspace.go(*cause_of(finding))
        else:
            self.workspace.go("export")

    def action_edit(self) -> None:
        if finding := self._finding:
            self.workspace.edit(finding.location)

    def action_update(self) -> None:
        """Updates at once from a source that has changed, and otherwise asks which file."""
        self._update(at_once=bool(self._source and self._source.is_newer))

    def action_update_from(self) -> None:
        self._update(at_once=False)

    def _update(self, *, at_once: bool) -> None:
        from vellum.tui.book.start_forms import update_form

        form = update_form(self._source, at_once=at_once)
        self.ask(form, lambda _: self.run_worker(self._lead_on_to_conflicts()))

    async def _lead_on_to_conflicts(self) -> None:
        left = await asyncio.to_thread(attempt, lambda: open_conflicts(Book.at(self.root)))
        if isinstance(left, list) and left:
            self.action_pick()

    def action_pick(self) -> None:
        from vellum.tui.book.start_forms import conflicts_form

        self.ask(conflicts_form())

    def action_story(self) -> None:
        self.workspace.edit(Location(layout.STORY))

    def action_genre(self) -> None:
        from vellum.tui.book.forms import genre_form

        if overview := self._overview:
            self.ask(genre_form(overview.genres, overview.genre))

    def action_rebuild(self) -> None:
        from vellum.tui.book.forms import rebuild_form

        self.ask(rebuild_form())


def _chart(overview: OverviewData, size: Size) -> Content:
    genre, progress = overview.genre, overview.progress
    band = genre.chapter_words if genre else None
    title = line(dotted("Words a chapter", genre and f"{band} is usual in {genre.name}"), QUIET)
    rows = [title] if overview.lengths else []
    if progress:
        summary = plain(f"  {progress.summary}")
        width = max(min(size.width - summary.cell_length, 40), 0)
        rows.insert(0, joined(meter(progress.words / progress.goal, width), summary))
        if size.height > 8:
            rows.insert(1, plain(""))
    rows = [fitted(row, size.width) for row in rows]
    if overview.lengths:
        rows.append(skyline(overview.lengths, band, size.width, size.height - len(rows)))
    return Content("\n").join(rows)
