"""`vellum notes`."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from vellum.commands.command import Call, arg, command, flag
from vellum.commands.result import Block, Findings, Line, Result, outcome_result
from vellum.core.checks.errors import VellumError
from vellum.core.checks.finding import Severity
from vellum.core.storage.journal import journal_damaged
from vellum.core.wording import counted, did_you_mean, listed, shortened
from vellum.desks.book.model.book import Book
from vellum.desks.book.model.file_rules import unreadable_file
from vellum.desks.book.notes import adding, deciding
from vellum.desks.book.notes.events import notes_journal
from vellum.desks.book.notes.gathering import all_notes, gathered, notes_of
from vellum.desks.book.notes.grouping import grouped
from vellum.desks.book.notes.note import Anchor, Group, Note, Status
from vellum.desks.book.notes.printed import printed_now
from vellum.desks.book.notes.wording import heading_of, in_quotes, state_of, summary_of
from vellum.desks.book.reads.awaiting import known_readers
from vellum.desks.book.reads.history import reader_key
from vellum.desks.book.reads.remarks import MARKS, NOTE, Remark

_IDS = arg("ids", "notes, as `vellum notes list` names them", nargs="+", metavar="ID")
_QUOTE_WIDTH = 200
_MOST_OFFERED = 12


@command(
    "notes list",
    arg("--chapter", "only those on this chapter", metavar="N"),
    arg("--reader", "only this reader's", metavar="NAME"),
    flag("--all", "those that are done or declined, too"),
    example="vellum notes list --chapter 3",
    personal=False,
)
def notes_list(call: Call) -> Result:
    """Show what readers, editors and critics have noted, passage by passage.

    A note follows its passage as you revise, and is offered as perhaps done once that has changed.
    """
    book, args = call.book, call.args
    notes = all_notes(book)
    if args.reader is not None:
        notes = _by_reader(book, notes, args.reader)
    if args.chapter is not None:
        chapter = call.chapter_number(args.chapter)
        notes = [note for note in notes if note.place.chapter == chapter]
    groups = grouped(note for note in notes if args.all or note.status is Status.OPEN)
    damage = [*unreadable_file(gathered(book).problems), *journal_damaged(notes_journal(book))]
    warnings = [finding._replace(severity=Severity.WARNING) for finding in damage]
    view = [*_shown(book, groups), *_totals(notes, shows_all=args.all), Findings(warnings)]
    shown = [_as_json(book, note, at) for at, each in enumerate(groups, 1) for note in each.notes]
    return Result(True, view, warnings, {"notes": shown})


def _by_reader(book: Book, notes: Sequence[Note], name: str) -> list[Note]:
    names = list(dict.fromkeys((*(note.reader for note in notes), *known_readers(book))))
    if reader_key(name) not in map(reader_key, names):
        known = f"The readers are {listed(names)}." if names else "Nobody has made one yet."
        raise VellumError(f"There is no note from {name}.", did_you_mean(name, names) + known)
    return [note for note in notes if reader_key(note.reader) == reader_key(name)]


def _shown(book: Book, groups: Sequence[Group]) -> Iterator[Block]:
    for heading, own in groupby(groups, key=lambda group: heading_of(book, group.place)):
        yield Line(heading, "title")
        last = ""
        for group in own:
            place = group.place
            where = f"{place.file}:{place.line}" if place.file and place.line else place.file
            if summary := summary_of(group):
                yield Line(f"  {where} · {summary}", "bad")
            elif where != last:
                yield Line(f"  {where}", "quiet")
            last = where
            for note in group.notes:
                yield from _lines(book, note)
        yield Line("")


def _lines(book: Book, note: Note) -> Iterator[Line]:
    indent = " " * 6
    is_quoted = note.quote and note.quote not in note.text
    quote = f" {in_quotes(note.quote, _QUOTE_WIDTH)}" if is_quoted else ""
    yield Line(f"    {note.id}  {note.reader}, {note.label}{quote}")
    if note.question:
        yield Line(f"{indent}You asked: {note.question}", "quiet")
    yield from (Line(f"{indent}> {line}".rstrip()) for line in note.text.splitlines())
    yield from (Line(f"{indent}At first: {shortened(text, 200)}", "quiet") for text in note.earlier)
    if state := state_of(note):
        yield Line(f"{indent}({state})", "good" if note.is_perhaps_done else "quiet")
    if note.place.anchor is Anchor.CHANGED and note.place.spans:
        yield Line(f"{indent}Now: {in_quotes(_now(book, note), _QUOTE_WIDTH)}", "quiet")
    if note.blocker:
        yield Line(f"{indent}This shuts the export. {note.blocker}", "bad")


def _now(book: Book, note: Note) -> str:
    return printed_now(book).words_at(note.place.spans)


def _totals(notes: Sequence[Note], *, shows_all: bool) -> Iterator[Line]:
    if not notes:
        ask = "`vellum read packet beta --reader NAME` makes a copy for a reader to mark."
        yield Line(f"There are no notes here yet. {ask}")
        return
    counts = Counter(note.status for note in notes)
    perhaps = [note.id for note in notes if note.is_perhaps_done]
    totals = counted(counts[Status.OPEN], "open note")
    if perhaps:
        totals += f", of which {len(perhaps)} may be done"
    closed = [f"{counts[each]} {each}" for each in (Status.DONE, Status.DECLINED) if counts[each]]
    if closed:
        totals += f"; {listed(closed)}" + ("" if shows_all else ", which `--all` shows")
    yield Line(f"{totals}.")
    if 0 < len(perhaps) <= _MOST_OFFERED:
        yield Line(f"If so: `vellum notes done {' '.join(perhaps)}`", "quiet")
    elif counts[Status.OPEN]:
        yield Line("`vellum notes done ID` ticks one off.", "quiet")


def _as_json(book: Book, note: Note, group: int | None = None) -> dict[str, object]:
    place = note.place
    return {
        **{name: getattr(note, name) for name in ("id", "reader", "kind", "text", "quote")},
        "file": place.file or None,
        "line": place.line,
        "status": note.status,
        "anchor": place.anchor,
        "chapter": place.chapter,
        "group": group,
        "now": _now(book, note),
        "perhaps_done": note.is_perhaps_done,
        "misquoted": place.is_misquoted,
        "severity": note.severity or None,
        "praise": note.is_praise,
        "blocks": bool(note.blocker),
        **{
            name: getattr(note, name)
            for name in ("reason", "question", "earlier", "source", "date")
        },
    }


@command(
    "notes add",
    arg("text", "the note", nargs="?", default="", metavar="TEXT"),
    arg("--quote", "the words that it is about", default="", metavar="WORDS"),
    arg("--chapter", "the chapter that it is on", metavar="N"),
    arg("--line", "with --chapter, the line of the file that it is on", type=int, metavar="N"),
    arg("--kind", "what kind of note it is", choices=(NOTE, *MARKS), default=NOTE),
    arg("--reader", "whose note it is, if not your own", metavar="NAME"),
    example='vellum notes add "Would she know this yet?" --quote "the spare key"',
    personal=lambda args: args.reader is not None,
)
def add(call: Call) -> Result:
    """Add a note of your own, or one that a reader told you.

    It is on the words that you quote, on a line's paragraph, on a chapter, or else on the book.
    """
    args = call.args
    if not args.text.strip() and not (args.kind != NOTE and (args.quote or args.line)):
        raise VellumError("The note has no words.", 'Write `vellum notes add "TEXT"`.')
    if args.line is not None and args.chapter is None:
        raise VellumError("`--line` needs a chapter.", "Add `--chapter N`.")
    chapter = None if args.chapter is None else call.chapter_number(args.chapter)
    reader = " ".join((args.reader or "").split()) or adding.AUTHOR
    remark = Remark(args.kind, args.text, args.quote)
    identity = adding.add_note(call.root, remark, reader, chapter, args.line)
    book = Book.at(call.root)
    own = {name: e for name, e in gathered(book).entries.items() if e.identity == identity}
    [note] = notes_of(book, own)
    where = f"at {note.place.file}:{note.place.line}" if note.place.file else "on the whole book"
    message = f"Note {note.id} is {where}."
    if note.status is not Status.OPEN:
        message += f" It was there already, and is {note.status}."
    data = {"message": message, "id": note.id, "notes": [_as_json(book, note)]}
    return Result(True, [Line(message)], data=data)


def _decided(call: Call, status: Status, reason: str = "") -> Result:
    outcome, notes = deciding.decide(call.root, call.args.ids, status, reason)
    result = outcome_result(outcome)
    shown = [_as_json(call.book, note) for note in notes]
    return result._replace(data={**result.data, "notes": shown})


@command("notes done", _IDS, example="vellum notes done k7m2qd", personal=False)
def done(call: Call) -> Result:
    """Tick off notes that have been dealt with."""
    return _decided(call, Status.DONE)


@command(
    "notes decline",
    _IDS,
    arg("--reason", "why you will leave it as it is", required=True, metavar="TEXT"),
    example='vellum notes decline k7m2qd --reason "It is meant to puzzle."',
    personal=True,
)
def decline(call: Call) -> Result:
    """Put away notes that you will not act on."""
    return _decided(call, Status.DECLINED, call.args.reason)


@command("notes reopen", _IDS, example="vellum notes reopen k7m2qd", personal=False)
def reopen(call: Call) -> Result:
    """Put notes that are done or declined back on the list."""
    return _decided(call, Status.OPEN)
