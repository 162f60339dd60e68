"""The lines of the Design tab that any work with a run has: the gate, and each role's receipt."""

from collections.abc import Iterable, Iterator
from functools import partial

from textual.content import Content

from vellum.core.finding import Location
from vellum.core.review import Completion, Failure
from vellum.core.runs import HANDED_OFF, ROUNDS
from vellum.core.work.seats import Seat
from vellum.core.work.work import Work
from vellum.tui.design.forms import review_forms, words
from vellum.tui.design.rows import Forms, Page, Row, listed_findings
from vellum.tui.text import (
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

_REPORT_LENGTH = 20_000
_ANSWERS = {"YES": True, "NO": False}


def work_rows(work: Work, file: str, lead: Page, own: Iterable[Row], forms: Forms) -> Iterator[Row]:
    """`lead` opens the gate's page, and the desk's `own` rows come before the seats."""
    state = dotted(work.shown_status, f"run {work.run.number}") if work.is_opened else "no run yet"
    ok, page = work.mark, partial(_gate_page, work, lead)
    rows = [
        Row(work.target, "", work.name, ok, plain(dotted(work.NOUN, state)), Location(file), page),
        *own,
    ]
    if work.is_opened and not work.is_over:
        rows += (_seat_row(work, seat) for seat in work.seats.values())
    for row in rows:
        offered = {**review_forms(work, row.part), **forms}
        yield row._replace(forms=offered, command=row.command or words(work, "gate"))


def _seat_row(work: Work, seat: Seat) -> Row:
    rejected = next((r for r in work.run.rejections if r.dispatch.role == seat.role.name), None)
    state, ok = (
        seat.state.lower(),
        {"pending": None, "dispatched": None}.get(seat.state, seat.holds),
    )
    if rejected and seat.state == "pending":
        state, ok = f"rejected round {rejected.dispatch.details['round']}", False
    elif seat.role.checks:
        state = dotted(state, f"round {seat.round}")
    name, page = seat.role.name, partial(_seat_page, work, seat)
    return Row(work.target, name, name, ok, plain(state, QUIET), Location(seat.path), page)


def _gate_page(work: Work, lead: Page) -> Iterator[Block]:
    gate = work.handoff_gate
    yield joined(
        heading(work.name),
        "  ",
        mark(work.gate.is_open),
        "open" if work.gate.is_open else "shut",
    )
    yield from lead()
    yield sentence(work.next_step)
    yield from (Hanging(mark(False), line(finding.issue)) for finding in work.open_findings)
    yield BLANK
    yield from (labelled(label, line(fact)) for label, fact in work.facts.items())
    if work.run.request:
        yield labelled("Request", line(work.run.request))
    for record in work.run.events(HANDED_OFF)[-1:]:
        is_current = gate.is_open and record.data["seal"] == work.run.seal.hash
        yield labelled(
            "Hand-off", dotted(record.time[:10], "current" if is_current else "out of date")
        )
    yield BLANK
    yield from (Hanging(mark(check.passed), plain(check.title)) for check in gate.checks)
    yield from listed_findings(f"{work.DESK} gate", "To do", work.gate.failures)
    yield from listed_findings(
        f"{work.DESK} gate",
        "Worth knowing",
        (f for f in gate.remarks if f not in work.open_findings),
    )


def _seat_page(work: Work, seat: Seat) -> Iterator[Block]:
    yield heading(seat.role.name)
    label = "Rounds" if seat.role.checks else "Tries"
    for index, attempt in enumerate(seat.tries):
        yield labelled("" if index else label, _attempt(seat, attempt), 8)
    if seat.role.stage in work.run.deadlocked:
        yield sentence(f"After {ROUNDS} rejections it waits for you: `c` continues, `D` declines.")
    own = (f for f in work.gate.failures if f.key.endswith(f":{seat.role.name}"))
    yield from listed_findings(
        f"{work.DESK} gate",
        "Does not count",
        (f for f in own if f.technique.startswith("receipt.")),
    )
    last = next((t for t in seat.tries[::-1] if isinstance(t, Completion)), None)
    if last is None:
        yield line(seat.role.purpose, QUIET)
        yield from (BLANK, sentence("`m` has a model do it, and `r` records a person's review."))
    elif seat.role.checks:
        yield from _receipt(seat, last)
    else:
        yield from (BLANK, plain(seat.reply(last)[:_REPORT_LENGTH]))


def _attempt(seat: Seat, attempt: Completion | Failure) -> Content:
    if isinstance(attempt, Completion):
        is_void = attempt.opens and attempt is not seat.standing
        said, how = dotted(attempt.verdict, is_void and "void"), attempt.known_by
    else:
        said, how = "no receipt", attempt.cause
    number = seat.role.checks and f"round {attempt.dispatch.details['round']}"
    who = dotted(attempt.dispatch.reader, how, attempt.record.time[:10])
    return joined(dotted(number, said), "  ", line(who, QUIET))


def _receipt(seat: Seat, done: Completion) -> Iterator[Block]:
    judgment = seat.judgment(done)
    yield from (BLANK, heading("Findings")) if judgment.remarks else ()
    for remark in judgment.remarks:
        yield Hanging(mark(False if remark.rejects else None), line(remark.text))
    yield from (BLANK, heading("Checks"))
    for answer in judgment.answers:
        question = line(seat.role.checks.get(answer.check, ""))
        lead = joined(mark(_ANSWERS.get(answer.answer)), f"{answer.check} ")
        yield Hanging(lead, joined(question, "\n", line(answer.evidence, QUIET)))
