"""A board's rows and pages: how it stands, its conflicts, its cards and its ledger."""

from collections.abc import Iterator
from functools import partial

from vellum.core.checks.finding import Location, Severity
from vellum.core.wording import sentence_case
from vellum.desks.board import layout
from vellum.desks.board.check import BoardCheck
from vellum.desks.board.desk import BoardDesk
from vellum.desks.board.read.pages import BoardPage
from vellum.tui.design.board_forms import BoardForms
from vellum.tui.design.rows import DesignRow, listed_findings
from vellum.tui.project_view import ProjectView
from vellum.tui.text import (
    BAD,
    BLANK,
    QUIET,
    Block,
    Hanging,
    dotted,
    heading,
    joined,
    labelled,
    line,
    mark,
    plain,
    sentence,
)

_MOST_LINES = 200
_LAYERS = (layout.IDEAS, layout.SOURCES, layout.OUTPUT, layout.SCRATCH)


def rows(snapshot: ProjectView) -> Iterator[DesignRow]:
    """The rows of every board in the project."""
    reports = list(snapshot.desk(BoardDesk).boards())
    for report in reports:
        yield from _rows(report, BoardForms(report.board.workspace, is_named=len(reports) > 1))


def _rows(report: BoardCheck, forms: BoardForms) -> Iterator[DesignRow]:
    board, item = report.board, report.board.workspace.folder
    row = partial(DesignRow, item, forms=forms.of_board, command=forms.words("check"))
    errors = report.gate.failures
    where = errors[0].location if errors else Location(board.workspace.file(layout.TARGET))
    title, state = f"board {item.rpartition('/')[2]}", plain(report.tally, QUIET)
    yield row("", title, not errors, state, where, partial(_overview, report))
    for pair in board.conflicts:
        title, page = " / ".join(idea.stem for idea in pair), partial(_conflict, report, pair)
        state, where = plain("open conflict", BAD), pair[0].document.at("conflicts")
        yield row(title, title, False, state, where, page, forms=forms.of_conflict(*pair))
    ledger = Location(board.workspace.file(layout.LEDGER))
    is_whole = report.ledger_check.passed if report.history.is_checked else None
    state = plain(report.ledger_state, QUIET)
    yield row(layout.LEDGER, "ledger", is_whole, state, ledger, partial(_ledger, report))
    faulty = {finding.location.file for finding in errors}
    for card in (card for layer in _LAYERS for card in board.live(layer)):
        ok = False if card.file in faulty else None
        state, page = line(dotted(card.badge, card.tag), QUIET), partial(_card, report, card)
        offered = forms.of_page(card)
        if changed := board.grounds.changed.get(card):
            ok, state = False, plain("source changed", BAD)
            offered = forms.of_changed(card, changed)
        yield row(card.path, card.title, ok, state, card.at(), page, forms=offered)


def _overview(report: BoardCheck) -> Iterator[Block]:
    yield from (heading(report.board.workspace.folder), line(report.contents, QUIET), BLANK)
    yield from (Hanging(mark(ok), line(sentence_case(words))) for ok, words in report.checklist)
    if not report.board.cards:
        yield from (BLANK, sentence("Press `S` to file a source, or `i` to record an idea."))
    for title, level in (("Errors", Severity.BLOCKER), ("Warnings", Severity.WARNING)):
        found = (finding for finding in report.findings if finding.severity == level)
        yield from listed_findings("board check", title, found)


def _listed(title: str, pages: list[BoardPage]) -> Iterator[Block]:
    if pages:
        yield from (BLANK, heading(title))
    yield from (labelled(page.badge, line(page.title)) for page in pages[:_MOST_LINES])


def _brief(report: BoardCheck, card: BoardPage) -> Iterator[Block]:
    yield from (heading(card.title), line(card.subject, QUIET))
    if card.prose.summary:
        yield from (BLANK, line(card.prose.summary))
    yield from _listed("Cites", report.board.references[card])


def _conflict(report: BoardCheck, pair: tuple[BoardPage, BoardPage]) -> Iterator[Block]:
    yield sentence("These two conflict. Press `R` when you have decided.", BAD)
    for idea in pair:
        yield from (BLANK, *_brief(report, idea))


def _card(report: BoardCheck, card: BoardPage) -> Iterator[Block]:
    board = report.board
    if card in board.grounds.changed:
        yield from (sentence("A source has changed. Press `K` if this still holds.", BAD), BLANK)
    yield from _brief(report, card)
    yield from _listed("Cited by", [page for page, to in board.references.items() if card in to])
    rivals = [a if b is card else b for a, b in board.conflicts if card in (a, b)]
    yield from _listed("Conflicts with", rivals)
    found = (finding for finding in report.findings if finding.location.file == card.file)
    yield from listed_findings("board check", "Findings", found)


def _ledger(report: BoardCheck) -> Iterator[Block]:
    yield joined(heading("Ledger"), "  ", line("newest first", QUIET))
    yield from listed_findings("board check", "Errors", report.ledger_check.failures)
    yield BLANK
    for entry in report.history.ledger.entries[::-1][:_MOST_LINES]:
        yield Hanging(plain(f"{entry.fields[0][:10]}  ", QUIET), line(dotted(*entry.fields[1:])))
