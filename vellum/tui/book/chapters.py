"""The Chapters tab."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from textual.binding import BindingType

from vellum.core.checks.finding import Location, worst_first
from vellum.core.wording import counted, listed, sentence_case
from vellum.desks.book.model.book import Book
from vellum.desks.book.model.chapter import Chapter
from vellum.desks.book.proofing.prose_check import prose_findings
from vellum.desks.book.prose.blocks import Kind
from vellum.desks.book.prose.inline import parse_runs, unwrapped
from vellum.tui import text
from vellum.tui.book import forms
from vellum.tui.book.chapter_rows import COLUMNS, ChapterRow, read_cell, status_cell
from vellum.tui.book.shared import lengths, on_an_axis
from vellum.tui.book.start_forms import import_form
from vellum.tui.findings import in_brief
from vellum.tui.list_pane import Listing, ListPane
from vellum.tui.pane import key
from vellum.tui.project_view import ProjectView
from vellum.tui.table import Column
from vellum.tui.text import BLANK, QUIET, Block, dotted, joined, labelled, plain

_EMPHASIS = {"em": "italic", "strong": "bold", "s": "strike", "u": "underline"}
_PREVIEW_WORDS = 600


class Chapters(ListPane[ChapterRow]):
    """Each chapter, with its length drawn against its target and its genre. Talk is the share of
    words in dialogue, and Blind is the blind read of a pivotal chapter. An action starts from the
    chapter under the cursor, and most take a range too.
    """

    COMMAND = ("wordcount",)
    IF_EMPTY = "There are no chapters yet. Press `n` to start one, or `i` to import a manuscript."
    BINDINGS: ClassVar[list[BindingType]] = [
        key("e", "edit", "Edit the chapter", "edit"),
        key("n", "new", "Start a new chapter"),
        key("o", "outline", "Edit or start the outline"),
        key("v", "verb('approve')", "Approve the outline"),
        key("p", "pivotal", "Mark as pivotal, or not"),
        key("a", "verb('accept')", "Accept", "accept"),
        key("f", "verb('finalize')", "Finalize", "finalize"),
        key("r", "verb('reopen')", "Reopen for revision"),
        key("w", "verb('recount')", "Update the word count"),
        key("c", "verb('sync')", "Fill in the cast from the prose"),
        key("t", "verb('retarget')", "Make this length the target"),
        key("T", "restructure('set')", "Change the title, point of view, part or label"),
        key("x", "restructure('split')", "Split the chapter"),
        key("J", "restructure('join')", "Join it and the next"),
        key("m", "restructure('move')", "Move the chapter"),
        key("M", "restructure('scene')", "Move a scene"),
        key("I", "restructure('insert')", "Insert a chapter before it"),
        key("D", "restructure('remove')", "Remove the chapter"),
        key("i", "import", "Import a manuscript into a book with no chapters"),
        key("s", "sort", "Sort by the next column"),
        key("S", "reverse", "Reverse the order"),
    ]

    def columns(self) -> Sequence[Column[ChapterRow]]:
        return COLUMNS

    def identity(self, row: ChapterRow) -> int:
        return row.chapter.number

    def words(self, row: ChapterRow) -> str:
        chapter, pivotal = row.chapter, "pivotal" if row.pivotal else ""
        return dotted(
            row.mark, chapter.label, chapter.title, chapter.part, chapter.status, row.pov, pivotal
        )

    def location(self, row: ChapterRow) -> Location:
        document = row.chapter.document
        at = document.problem.line if document.problem else document.body_line
        return Location(document.file, at)

    @classmethod
    def places(cls, snapshot: ProjectView) -> Iterator[tuple[str, object]]:
        for number, chapter in snapshot.status.book.chapters.items():
            yield dotted(sentence_case(chapter.printed_name), chapter.title), number

    def gather(self, snapshot: ProjectView) -> Listing[ChapterRow]:
        status = snapshot.status
        book, genre, measured = status.book, status.lengths.genre, lengths(status)
        reads = {read.subject.chapter: read for read in status.readiness.reads}
        ends = [max(length.words, (length.band or (0, 0))[1]) for length in measured]
        longest = max([*ends, int(genre.chapter_words.high) if genre else 1])
        rows = []
        for length, chapter in zip(measured, book.chapters.values(), strict=True):
            _ = chapter.prose.dialogue_ratio, chapter.prose.scenes  # Worked out here, drawn later.
            number, pov = chapter.number, book.bible.name_of(chapter.pov)
            outline, read = book.outlines.get(number), read_cell(reads.get(number))
            pivotal = number in book.pivotal
            facts = outline, pov, length, longest, genre, pivotal, read
            rows.append(ChapterRow(chapter, *facts, on_an_axis(book, number)))
        usual = f"   ┄ usual in {genre.name}, {genre.chapter_words}" if genre else ""
        return Listing(rows, plain(f"● words   ▲▼ outside   ━ target band{usual}", QUIET))

    def describe(self, snapshot: ProjectView, row: ChapterRow) -> Iterator[Block]:
        chapter, status = row.chapter, snapshot.status
        yield text.heading(dotted(sentence_case(chapter.printed_name), chapter.part, chapter.title))
        yield from _facts(row)
        found = worst_first((*status.findings, *prose_findings(status.book, [chapter.number])))
        for finding in status.book.dismissals.open_among(found):
            if finding.scope == chapter.number and not finding.technique.startswith("genre-"):
                yield from (BLANK, *in_brief(finding))
        yield from _preview(chapter)

    @property
    def _book(self) -> Book:
        return self.workspace.snapshot.status.book

    def action_verb(self, name: str) -> None:
        if row := self.table.selected:
            self.ask(forms.chapters_form(self._book, forms.VERBS[name], row.chapter.number))

    def action_restructure(self, name: str) -> None:
        from vellum.tui.book.restructuring_forms import FORMS

        if row := self.table.selected:
            self.ask(FORMS[name](self._book, row.chapter))

    def action_pivotal(self) -> None:
        if row := self.table.selected:
            self.action_verb("unmark" if row.pivotal else "mark")

    def action_new(self) -> None:
        number = max(self.snapshot.status.book.chapters, default=0) + 1 if self.snapshot else 1
        form = forms.new_chapter_form(self._book, number)
        self.ask(form, lambda _: self.workspace.go("chapters", number))

    def action_outline(self) -> None:
        row = self.table.selected
        if row and row.outline:
            self.workspace.edit(Location(row.outline.file, row.outline.document.body_line))
        elif row:
            form = forms.new_outline_form(self._book, row.chapter.number)
            self.ask(form, lambda written: self.workspace.edit(Location(written[0])))

    def action_import(self) -> None:
        self.ask(import_form())

    def action_sort(self) -> None:
        self.table.sort_by_next()

    def action_reverse(self) -> None:
        self.table.reverse()


def _facts(row: ChapterRow) -> Iterator[Block]:
    prose, band, genre = row.chapter.prose, row.length.band, row.genre
    outline = "no outline"
    if row.outline:
        outline = f"outline {'approved' if row.outline.approved else 'not approved'}"
    about = dotted(row.pov and f"POV {row.pov}", outline, row.pivotal and "pivotal")
    yield labelled("Status", joined(status_cell(row), f" · {about}"))
    target = f"target {band[0]:,}–{band[1]:,}" if band else "no target"
    scenes = listed(f"{words:,}" for words in prose.scenes)
    for label, value, usual in (
        ("Words", f"{prose.words:,} · {target}", genre and genre.chapter_words),
        ("Dialogue", f"{prose.dialogue_ratio:.0%}", genre and genre.dialogue),
        (
            "Scenes",
            dotted(len(prose.scenes), scenes and f"{scenes} words"),
            genre and genre.scene_words,
        ),
    ):
        yield labelled(label, joined(value, plain(f"  usually {usual}" if usual else "", QUIET)))


def _preview(chapter: Chapter) -> Iterator[Block]:
    shown = 0
    for block in chapter.prose.blocks:
        yield BLANK
        if shown > _PREVIEW_WORDS:
            yield text.sentence(
                f"… Press `e` for all {counted(chapter.prose.words, 'word')}.", QUIET
            )
            return
        typed = block.text[: _PREVIEW_WORDS * 10]
        shown += len(typed) // 6
        runs = parse_runs(typed if block.kind is Kind.VERSE else unwrapped(typed))
        styled = (
            plain(run.text, " ".join(_EMPHASIS[s] for s in run.styles if s in _EMPHASIS))
            for run in runs
        )
        yield plain("* * *", QUIET) if block.kind is Kind.BREAK else BLANK.join(styled)
