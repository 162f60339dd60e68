"""Rules for the ledger, and for what must keep up with the cards: indexes, output and canvas."""

from collections.abc import Iterator

from vellum.core.checks.finding import Location, Severity
from vellum.core.checks.rule import Fault, rule
from vellum.core.storage.pending import PENDING
from vellum.core.wording import as_typed, counted, listed, shortened
from vellum.desks.board import layout
from vellum.desks.board.canvas import stamp
from vellum.desks.board.history import Behind, BoardHistory
from vellum.desks.board.index_file import CARD_LAYERS, index_path, read_index
from vellum.desks.board.layout import DESK
from vellum.desks.board.ledger import FIELDS
from vellum.desks.board.model import Board
from vellum.desks.board.target import blank_parts

_IDS_SHOWN = 20


def _in_ledger(history: BoardHistory, line: int, quote: str = "") -> Location:
    return Location(history.board.workspace.file(layout.LEDGER), line, shortened(quote))


def behind_text(behind: Behind | None) -> str:
    """Says in words how far the output is behind."""
    if behind is None:
        return "output is not assembled yet"
    ids = list(behind.ideas[:_IDS_SHOWN])
    if len(behind.ideas) > _IDS_SHOWN:
        ids.append("…")
    text = f"output is {counted(len(behind.ideas), 'idea')} behind"
    if ids:
        text += f": {', '.join(ids)}"
    if behind.target_changed:
        text += "; the target has changed"
    return text


@rule("board.ledger-rewritten", DESK, Severity.BLOCKER, dismissible=False, prefix_keys=True)
def ledger_rewritten(history: BoardHistory) -> Iterator[Fault]:
    """An entry that logs.md had in git's HEAD, or when vellum last wrote it, is gone or changed.

    The ledger only grows: correct an entry with a new one. Restore the line. If the change was
    meant, the person may run `vellum board log --accept-ledger --reason TEXT`.
    """
    if loss := history.loss:
        entry = f"“{shortened(loss.text[2:], 60)}”" if loss.text else "An entry"
        yield Fault(
            "",
            _in_ledger(history, loss.line, loss.text),
            f"{entry} is in {loss.witness}, and is gone, changed or out of order here.",
            "Restore it, or run `vellum board log --accept-ledger --reason TEXT`.",
        )


@rule("board.ledger-format", DESK, Severity.WARNING, dismissible=False, prefix_keys=True)
def ledger_format(history: BoardHistory) -> Iterator[Fault]:
    """A line of logs.md that starts with `- ` lacks a valid date, a subject or an action.

    Write `- YYYY-MM-DD · subject · action · old → new · reason`, or use `vellum board log`.
    """
    for entry in history.ledger.entries:
        parts = {"valid date": entry.has_date, "subject": entry.subject, "action": entry.action}
        if lacking := [name for name, there in parts.items() if not there]:
            issue = f"This entry has no {listed(lacking, 'or')}."
            fix = "Entries read `- YYYY-MM-DD · subject · action · old → new · reason`."
            yield Fault(str(entry.line), _in_ledger(history, entry.line, entry.text), issue, fix)


@rule("board.ledger-short", DESK, Severity.NOTE, dismissible=False, prefix_keys=True)
def ledger_short(history: BoardHistory) -> Iterator[Fault]:
    """An entry of logs.md has fewer than five fields.

    Leave it as it is. New entries should say both what changed and why.
    """
    for entry in history.ledger.entries:
        if 3 <= len(entry.fields) < FIELDS:
            issue = f"This entry has {len(entry.fields)} fields of {FIELDS}."
            fix = "Leave it; give new entries a change and a reason."
            yield Fault(str(entry.line), _in_ledger(history, entry.line, entry.text), issue, fix)


@rule("board.unlogged", DESK, Severity.WARNING, dismissible=False, prefix_keys=True)
def unlogged(history: BoardHistory) -> Iterator[Fault]:
    """An idea, an output document or the target changed, and no new ledger entry names it.

    Record the change with `vellum board log`.
    """
    for subject in history.unlogged:
        page = history.board.pages.get(f"{subject}.md")
        if not page or page.is_readable:
            yield Fault(
                subject,
                page.at() if page else _in_ledger(history, 1),
                f"{subject} {'has changed' if page else 'is gone'}, with no ledger entry.",
                f"Run `vellum board log {as_typed(subject)} --delta 'old → new' --reason TEXT`.",
            )


@rule("board.output-behind", DESK, Severity.WARNING, dismissible=False, prefix_keys=True)
def output_behind(history: BoardHistory) -> Iterator[Fault]:
    """Ideas or the target have changed since the ledger last recorded a sync of the output.

    Bring the output up to date when you choose to, then run `vellum board synced`.
    """
    behind = history.behind
    if behind and (behind.ideas or behind.target_changed):
        where = _in_ledger(history, behind.sync.line if behind.sync else 1)
        fix = "Bring it up to date, then run `vellum board synced --reason TEXT`."
        yield Fault("", where, f"The {behind_text(behind)}.", fix)


@rule("board.source-changed", DESK, Severity.WARNING, dismissible=False, prefix_keys=True)
def source_changed(board: Board) -> Iterator[Fault]:
    """The words of a source have changed since an idea that cites it was written or confirmed.

    Read the source again. If the idea still holds, run `vellum board confirm ID --reason TEXT`.
    If not, reword it and run `vellum board log`, or archive it.
    """
    for idea, sources in board.grounds.changed.items():
        links = board.linked(idea)
        command = f"vellum board confirm {as_typed(idea.stem)} --reason TEXT"
        for source in sources:
            yield Fault(
                f"{idea.subject}:{source.subject}",
                idea.at(links[source].line),
                f"{source.subject} has changed since {idea.stem} was last written or confirmed.",
                f"Read it again. If the idea still holds, run `{command}`.",
            )


@rule("board.target-blank", DESK, Severity.WARNING, dismissible=False, prefix_keys=True)
def target_blank(board: Board) -> Iterator[Fault]:
    """There is output, but target.md gives no purpose or no current requirements.

    Output cannot be judged against nothing. Fill in both sections.
    """
    if not board.live(layout.OUTPUT):
        return
    for name, line in blank_parts(board).items():
        where = Location(board.workspace.file(layout.TARGET), line)
        yield Fault(name, where, f"There is output, but “{name}” is empty.", "Fill it in.")


@rule("board.index-stale", DESK, Severity.WARNING, dismissible=False, prefix_keys=True)
def index_stale(board: Board) -> Iterator[Fault]:
    """An index lacks a live card, lists one that is not live, or has one under the wrong tag.

    Wording is not compared. `vellum board index` rebuilds the lists.
    """
    fix = "Run `vellum board index`."
    for layer in CARD_LAYERS:
        file = board.workspace.file(index_path(layer))
        page = board.pages.get(index_path(layer))
        if page and not page.is_readable:
            continue
        due = {card.path: card for card in board.live(layer)}
        for path, tag, link, _ in read_index(board, layer).listings:
            card = due.pop(path, None)
            if card is None:
                issue = f"It lists {path}, which is listed already or is not a live card."
                yield Fault(path, Location(file, link.line), issue, fix)
            elif card.tag != tag and not card.document.problem:
                issue = f"{card.subject} belongs under “{card.tag or 'unclassified'}”."
                yield Fault(path, Location(file, link.line), issue, fix)
        for path, card in due.items():
            yield Fault(path, Location(file), f"It does not list {card.subject}.", fix)


@rule("board.canvas-stale", DESK, Severity.WARNING, dismissible=False, prefix_keys=True)
def canvas_stale(board: Board) -> Iterator[Fault]:
    """The canvas that the registry names is missing, or was not drawn from the board as it is.

    `vellum board canvas` draws it again. Every verb does so too, while the board has no errors.
    """
    if file := board.workspace.canvas:
        found = stamp.stamp_in(board.files.root / file)
        if found != stamp.content_hash(board):
            issue = f"The canvas is {'missing' if found is None else 'out of date'}."
            yield Fault("", Location(file), issue, "Run `vellum board canvas`.")


@rule("board.interrupted", DESK, Severity.BLOCKER, dismissible=False, prefix_keys=True)
def interrupted(board: Board) -> Iterator[Fault]:
    """A command was stopped while it was writing, so the files may disagree for now.

    Nothing is lost. The next command that writes, such as `vellum board index`, finishes it.
    """
    if board.files.data(PENDING) is not None:
        fix = "Run `vellum board index` to finish it."
        yield Fault("", Location(PENDING), "A change was stopped half-way.", fix)
