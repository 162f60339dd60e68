"""`vellum reader`."""

from collections.abc import Iterator, Sequence

from vellum.commands.command import Call, arg, command
from vellum.commands.result import Block, Line, Result, outcome_result
from vellum.core.wording import sentence_case
from vellum.desks.book.reads import reader_acts
from vellum.desks.book.reads.reader_list import ReaderRow, reader_rows

_NAME = arg("name", "a reader, as `vellum reader list` names them", metavar="NAME")
_KINDS = {"model": " (model)", "editor": " (editor)", "report": " (from elsewhere)"}


@command(
    "reader list",
    arg("name", "only this reader, with their notes", nargs="?", metavar="NAME"),
    example="vellum reader list",
    personal=False,
)
def reader_list(call: Call) -> Result:
    """Show who was sent what, who answered, and whether they count.

    With a name, it also shows that reader's notes.
    """
    rows, name = reader_rows(call.book), call.args.name
    if name is not None:
        rows = reader_acts.rows_of(rows, name)
    view = list(_shown(rows, with_notes=name is not None))
    if not rows:
        ask = "`vellum read packet beta --reader NAME` makes a packet for a reader."
        view = [Line(f"Nobody has been asked to read yet. {ask}")]
    elif name is None and any(row.notes for row in rows):
        view += (Line(""), Line("`vellum reader list NAME` shows a reader's notes.", "quiet"))
    return Result(True, view, data={"readers": [row.to_json() for row in rows]})


def _shown(rows: Sequence[ReaderRow], *, with_notes: bool) -> Iterator[Block]:
    for place, what in enumerate(dict.fromkeys(row.what for row in rows)):
        own = [row for row in rows if row.what == what]
        if place:
            yield Line("")
        yield Line(what if own[0].kind == "editor" else sentence_case(what), "title")
        for row in own:
            yield from _lines(row)
            if with_notes and row.notes:
                yield from (Line(f"    > {line}".rstrip()) for line in row.notes.splitlines())


def _lines(row: ReaderRow) -> Iterator[Line]:
    said = ", ".join(filter(None, (row.verdict, row.reach)))
    when = f"answered {row.answered}" if row.answered else f"sent {row.sent}"
    yield Line(f"  {row.name}{_KINDS.get(row.kind, '')}: {' · '.join(filter(None, (said, when)))}")
    if row.marks:
        yield Line(f"    {row.marks}")
    yield from (Line(f"    would stop at {point}") for point in row.put_downs)
    if row.counts:
        yield Line(f"    Counts: {row.why}.", "good")
    elif row.answered:
        yield Line(f"    Does not count: {row.why}.", "quiet")
    else:
        yield Line(f"    {sentence_case(row.why)}.", "quiet")


@command(
    "reader set-aside",
    _NAME,
    arg("--reason", "why; this goes in the manifest", required=True, metavar="TEXT"),
    arg("--chapter", "only their verdict on this chapter", metavar="N"),
    example='vellum reader set-aside Sam --reason "Never reads fantasy."',
    personal=True,
)
def set_aside(call: Call) -> Result:
    """Leave out what a reader has answered so far.

    What they answer later counts. With `--chapter`, only their blind verdict or put-down point
    there is left out, and their reading still covers the text. No gate opens on nobody.
    """
    args = call.args
    chapter = None if args.chapter is None else call.chapter_number(args.chapter)
    return outcome_result(reader_acts.set_aside(call.root, args.name, args.reason, chapter))


@command("reader restore", _NAME, example="vellum reader restore Sam", personal=True)
def restore(call: Call) -> Result:
    """Count a reader again, whom you had set aside.

    Given a name that `reader rename` took away, it takes that change back.
    """
    return outcome_result(reader_acts.restore(call.root, call.args.name))


@command(
    "reader rename",
    arg("old", "the name as it is", metavar="OLD"),
    arg("new", "the name as it should be", metavar="NEW"),
    arg("--packet", "only the answer to this packet, whose id is in the answer file", metavar="ID"),
    example="vellum reader rename Smn Sam",
    personal=True,
)
def rename(call: Call) -> Result:
    """Mend a reader's name, or join two spellings into one voice."""
    args = call.args
    return outcome_result(reader_acts.rename(call.root, args.old, args.new, args.packet or ""))


@command("reader withdraw", _NAME, example="vellum reader withdraw Sam", personal=True)
def withdraw(call: Call) -> Result:
    """Stop waiting for a reader's packet.

    If their answer comes after all, it can still be recorded.
    """
    return outcome_result(reader_acts.withdraw(call.root, call.args.name))
