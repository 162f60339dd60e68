"""`vellum read coverage`."""

from collections.abc import Iterator, Sequence

from vellum.commands.command import Call, arg, command
from vellum.commands.result import Block, Line, Result, Table
from vellum.core.wording import counted, listed, sentence_case
from vellum.desks.book.reads.closing import ClosingStep, closing_steps
from vellum.desks.book.reads.coverage_summary import CoverageSummary, State
from vellum.desks.book.reads.evidence import Read, all_reads
from vellum.desks.book.reads.gate import read_check
from vellum.desks.book.reads.subject import parse_subject

_STATES: tuple[State, ...] = ("read", "carried", "unread")
_PASSAGES_SHOWN = 8
_CHANGES = {"cut": "beside a cut", "moved": "beside a move"}


@command(
    "read coverage",
    arg("kind", "beta, or blind N (default: every gate)", choices=("blind", "beta"), nargs="?"),
    arg("chapter", "the chapter of a blind read", nargs="?", metavar="N"),
    example="vellum read coverage",
    personal=False,
)
def coverage(call: Call) -> Result:
    """Show which words are read, carried and unread, and by whom.

    It also gives the cheapest way to close the rest. A paragraph counts whole, however little of
    it has changed. This only informs, so it exits 0 whatever is unread.
    """
    if call.args.kind:
        subject = parse_subject(call.args.kind, call.args.chapter, call.chapter_number)
        reads = [Read(call.book, subject)]
    else:
        reads = [read for read in all_reads(call.book) if read.required]
    summaries = {read: CoverageSummary(read) for read in reads}
    *blind, main = reads
    summary, steps = summaries[main], closing_steps(reads)
    view: list[Block] = [_table(summary), Line("")]
    view += (Line(_sums(read, summaries[read])) for read in (main, *blind))
    if main.coverage:
        view += _unread(summary)
    view += _next(reads, steps)
    data = {
        "subject": main.subject.id,
        **summary.sums,
        "passages": [each._asdict() for each in summary.passages],
        "pages": [page.to_json() for page in summary.pages],
        "readers": [share._asdict() for share in summary.shares],
        "gates": [{"subject": read.subject.id, **own.sums} for read, own in summaries.items()],
        "next": [step._asdict() for step in steps],
    }
    return Result(True, view, data=data)


def _table(summary: CoverageSummary) -> Table:
    rows = [
        (page.name, *(f"{page.words_that_are(s):,}" for s in _STATES), ", ".join(page.readers))
        for page in summary.pages
    ]
    return Table(("", *_STATES, "read by"), rows, _STATES)


def _sums(read: Read, summary: CoverageSummary) -> str:
    parts = [f"{n:,} {state}" for state in _STATES if (n := summary.words_that_are(state))]
    said = f"of {counted(summary.words, 'word')}, {listed(parts)}" if parts else "nothing to read"
    return f"{sentence_case(read.name)}: {said}."


def _unread(summary: CoverageSummary) -> Iterator[Block]:
    passages = summary.passages
    if passages:
        yield from (Line(""), Line("Unread", "title"))
    for each in passages[:_PASSAGES_SHOWN]:
        change = _CHANGES.get(each.change, each.change)
        yield Line(f"  {each.file}:{each.line}: {change}, {counted(each.words, 'word')}")
    if len(passages) > _PASSAGES_SHOWN:
        more = f"  and {len(passages) - _PASSAGES_SHOWN:,} more, which `vellum read diff` shows"
        yield Line(more, "quiet")


def _next(reads: Sequence[Read], steps: Sequence[ClosingStep]) -> Iterator[Block]:
    yield Line("")
    if steps:
        yield Line("Next", "title")
        yield from (Line(f"{at}. {step.issue} {step.fix}") for at, step in enumerate(steps, 1))
    elif shut := [read.name for read in reads if not read_check(read).passed]:
        yield Line(f"Nothing is unread, but `vellum readiness` has more to say of {listed(shut)}.")
    else:
        yield Line("Nothing is unread.", "good")
