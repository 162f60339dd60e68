"""One read in full: who read, when, how that is known, and what has changed since."""

import re
from collections.abc import Iterator

from textual.content import Content

from vellum.core.checks.finding import Severity
from vellum.core.wording import counted, sentence_case
from vellum.desks.book.prose import diff
from vellum.desks.book.reads import changes
from vellum.desks.book.reads.assessment import Assessment
from vellum.desks.book.reads.evidence import Read
from vellum.desks.book.reads.gate import read_check
from vellum.desks.book.reads.history import Binding
from vellum.desks.book.reads.legend import as_printed
from vellum.desks.book.reads.summary import describe
from vellum.tui import text
from vellum.tui.book.charts import against_floor
from vellum.tui.findings import in_brief
from vellum.tui.text import BLANK, QUIET, Block, Hanging, dotted, heading, joined, labelled, plain

_RECORDS = {
    "stamp": "the report's own run stamp",
    "fallback": "a stamp by the agent that also knew the plan",
    "transcript": "the reader's transcript",
    "witnessed": "vellum saw the reader reply",
    "attested": "you recorded their answers",
}
_BINDINGS = {
    Binding.BOUND: ("✓", text.GOOD, "the text is as it was read"),
    Binding.STALE: ("✗", text.BAD, "the text has changed since"),
    Binding.CARRIED: ("≈", text.WARN, "it changed a little, and you signed for that"),
    Binding.EXTENDED: ("✓", text.GOOD, "every change since has been read or carried"),
    Binding.UNBOUND: ("?", QUIET, "vellum did not see which text was read"),
}
_PASSAGES_SHOWN = 200
_NOTES_LENGTH = 20_000


def binding(read: Read) -> Content:
    """Whether a verdict is on the text as it is now, as a symbol and a word."""
    if not read.binding:
        return BLANK
    symbol, style, _ = _BINDINGS[read.binding]
    return plain(f"{symbol} {read.binding}", style)


def read_page(read: Read) -> Iterator[Block]:
    """A read's verdict, how it is known, what has changed since, its scores and its notes."""
    check, said = read_check(read), read.report.assessment if read.report else None
    holds = "holds" if check.passed else "does not hold"
    verdict = dotted(read.verdict, holds, not read.required and "not required")
    title = heading(sentence_case(read.name))
    yield joined(title, "  ", text.mark(check.passed), verdict if said else "no report")
    yield from _provenance(read)
    for finding in check.findings:
        if finding.severity > Severity.NOTE and finding.technique != "read-stale":
            yield from (BLANK, *in_brief(finding))
    if said is None:
        keys = "`p` makes a packet, `r` records its answers, and `m` has a model read."
        yield from (BLANK, text.sentence(keys))
        return
    yield from _changes(read)
    yield from _scores(read, said)
    if notes := re.sub(r"(?m)^> ?", "", said.notes[:_NOTES_LENGTH]):
        yield from (BLANK, heading("The reader's notes"), plain(notes))


def _provenance(read: Read) -> Iterator[Block]:
    if read.report:
        yield labelled("Read by", f"{read.reader or 'no one named'}, on {read.date or 'no date'}")
        known = [joined(name, plain(f": {_RECORDS[name]}", QUIET)) for name in read.records]
        yield labelled("Known by", plain("\n").join(known) if known else plain("nothing", text.BAD))
        seen = f"; first seen on {read.first_seen}" if read.first_seen else ""
        meaning = plain(f": {_BINDINGS[read.binding][2]}{seen}", QUIET)
        yield labelled("Text", joined(binding(read), meaning))
    summary = describe(read)
    for carry in summary["carried"]:
        yield labelled("Carried", f"{carry['date']}: “{carry['reason']}”")
    # A single try says no more than its report does.
    tries = read.tries if len(read.tries) > 1 or not read.report else ()
    for index, attempt in enumerate(tries):
        how = dotted(attempt.reader, attempt.known_by, attempt.reread and "re-read", attempt.cause)
        said = joined(f"{attempt.date} {attempt.verdict or 'no verdict'}", plain(f"  {how}", QUIET))
        yield labelled("" if index else "Tries", said)
    for packet in summary["packets"]:
        if not packet["answered"]:
            yield labelled("Waiting", f"{packet['reader'] or 'a reader'}, since {packet['date']}")


def _scores(read: Read, said: Assessment) -> Iterator[Block]:
    if said.axes or said.put_downs:
        mean = "" if said.mean is None else f"  mean {said.mean:.3g}"
        yield from (BLANK, joined(heading("Scores"), plain(mean, QUIET)))
    for name, score in said.axes.items():
        yield labelled(name, against_floor(score), 13)
    for point in said.put_downs:
        yield labelled("put down", as_printed(read.book, point), 13)


def _changes(read: Read) -> Iterator[Block]:
    since = changes.changes_since(read)
    if since is None or not since.chapters:
        return
    who = f"{since.reader} read it" if since.reader else "it was adopted"
    yield from (BLANK, heading(f"Changed since {who}"))
    if since.obstacle:
        yield Hanging(text.mark(False), plain(f"This cannot be carried: {since.obstacle}."))
    elif not since.is_carried:
        yield text.sentence("This is small enough: press `c` to carry the verdict over.")
    yield from _passages(read, since)


def _passages(read: Read, since: changes.Changes) -> Iterator[Block]:
    room = _PASSAGES_SHOWN
    for chapter in since.chapters:
        added, cut = chapter.size
        used = (
            f"; {chapter.used:,} of the {chapter.allowance:,} allowed" if chapter.allowance else ""
        )
        sizes = plain(f"  {counted(added, 'word')} in, {cut:,} out{used}", QUIET)
        yield joined(plain(sentence_case(chapter.name), "bold"), sizes)
        for passage in chapter.passages[: max(room, 0)]:
            yield Hanging(plain("¶ ", QUIET), BLANK.join(map(_piece, diff.in_context(passage))))
        room -= len(chapter.passages)
    if room < 0:
        yield text.sentence(f"`vellum read diff {read.typed}` shows the rest.", QUIET)


def _piece(piece: diff.DiffPiece) -> Content:
    if piece.kind == diff.SAME:
        return plain(piece.text)
    words = piece.text.rstrip()
    marks, style = ("[-{}-]", text.BAD) if piece.kind == diff.DELETED else ("{{+{}+}}", text.GOOD)
    return joined(plain(marks.format(words), style), piece.text[len(words) :])
