"""One read in full, and one reader: who, when, how that is known, and what they said."""

import re
from collections.abc import Iterable, Iterator

from textual.content import Content

from vellum.core.wording import counted, sentence_case
from vellum.desks.book.reads import changes, rules
from vellum.desks.book.reads.assessment import Assessment
from vellum.desks.book.reads.events import VerdictCarried
from vellum.desks.book.reads.evidence import Read
from vellum.desks.book.reads.gate import read_check
from vellum.desks.book.reads.history import Binding, day_of
from vellum.desks.book.reads.legend import as_printed
from vellum.desks.book.reads.reader_list import ReaderRow
from vellum.tui import text
from vellum.tui.book.charts import against_floor
from vellum.tui.book.unread import marked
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
_KINDS = {"model": "a model", "editor": "an editor", "report": "from elsewhere"}
_SHOWN_OTHERWISE = (rules.read_stale.id, rules.read_carried.id)
_PASSAGES_SHOWN = 200
_NOTES_LENGTH = 20_000


def binding(read: Read) -> Content:
    """Whether a verdict is on the text as it is now, as a symbol and a word."""
    if not read.binding:
        return BLANK
    symbol, style, _ = _BINDINGS[read.binding]
    return plain(f"{symbol} {read.binding}", style)


def meaning(read: Read) -> str:
    """What its binding means, in plain words."""
    if read.round and read.round.has_lapsed:
        return "so much has changed that it has lapsed"
    return _BINDINGS[read.binding][2]


def read_page(read: Read) -> Iterator[Block]:
    """A read's verdict, how it is known, what has changed since, its scores and its notes."""
    check, said = read_check(read), read.said
    holds = "holds" if check.passed else "does not hold"
    verdict = dotted(read.verdict, holds, not read.required and "not required")
    title = heading(sentence_case(read.name))
    yield joined(title, "  ", text.mark(check.passed), verdict if said else "no verdict")
    yield from _provenance(read)
    for finding in check.findings:
        if finding.technique not in _SHOWN_OTHERWISE:
            yield from (BLANK, *in_brief(finding))
    if said is None:
        keys = "`p` makes a packet, `r` records its answers, and `m` has a model read."
        yield from (BLANK, text.sentence(keys))
        return
    yield from _scores(said, (as_printed(read.book, point) for point in said.put_downs))
    yield from _changes(read)
    yield from _notes(read.report.assessment.notes if read.report else "", "The report")


def reader_page(row: ReaderRow) -> Iterator[Block]:
    """What one reader was sent, what they said of it, and whether that counts."""
    kind = "" if row.kind == "person" else _KINDS[row.kind]
    yield joined(heading(row.name), "  ", text.line(dotted(kind, row.what, row.verdict, row.reach)))
    yield labelled("Counts", f"{'yes' if row.counts else 'no'}: {row.why}")
    sent, answered = row.sent and f"sent {row.sent}", row.answered and f"answered {row.answered}"
    yield labelled("When", dotted(sent, answered))
    if row.state == "out":
        keys = "`r` records their answer file, `t` takes typed answers, and `w` stops waiting."
        yield from (BLANK, text.sentence(keys))
    said = Assessment(row.verdict, row.axes, None, (), is_overall=row.is_overall)
    yield from _scores(said, row.put_downs)
    yield from _notes(row.notes, "Their notes")


def _notes(notes: str, title: str) -> Iterator[Block]:
    if unquoted := re.sub(r"(?m)^> ?", "", notes[:_NOTES_LENGTH]):
        yield from (BLANK, heading(title), plain(unquoted))
    if len(notes) > _NOTES_LENGTH:
        yield text.sentence("`vellum reader list NAME` shows the rest.", QUIET)


def _provenance(read: Read) -> Iterator[Block]:
    if read.binding:
        yield labelled("Read by", f"{read.reader or 'no one named'}, on {read.date or 'no date'}")
        known = [joined(name, plain(f": {_RECORDS[name]}", QUIET)) for name in read.records]
        yield labelled("Known by", plain("\n").join(known) if known else plain("nothing", text.BAD))
        seen = f"; first seen on {read.first_seen}" if read.first_seen else ""
        yield labelled("Text", joined(binding(read), plain(f": {meaning(read)}{seen}", QUIET)))
    for carry in read.carries:
        yield labelled("Carried", f"{day_of(carry)}: “{carry.read(VerdictCarried).reason}”")
    for attempt in (attempt for attempt in read.tries if attempt.cause):
        yield labelled("Failed", dotted(attempt.date, attempt.reader, attempt.cause))
    if read.awaited.out:
        yield labelled("Waiting", f"{read.awaited.names}; {read.awaited.tally}")


def _scores(said: Assessment, put_downs: Iterable[str]) -> Iterator[Block]:
    if said.is_overall and said.mean is not None:
        yield from (BLANK, joined(heading("One overall mark"), plain(f"  {said.mean:.3g}")))
    elif said.axes:
        mean = "" if said.mean is None else f"  mean {said.mean:.3g}"
        yield from (BLANK, joined(heading("Scores"), plain(mean, QUIET)))
        yield from (labelled(name, against_floor(score), 13) for name, score in said.axes.items())
    for point in put_downs:
        yield labelled("put down", point, 13)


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
            yield Hanging(plain("¶ ", QUIET), marked(passage))
        room -= len(chapter.passages)
    if room < 0:
        yield text.sentence(f"`vellum read diff {read.typed}` shows the rest.", QUIET)
