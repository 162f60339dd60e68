"""The lines of the Design tab that any work with a run has: the gate, and each role's receipt."""

from collections.abc import Iterable, Iterator
from functools import partial

from textual.content import Content

from vellum.core.checks.finding import Location
from vellum.review.recording import Completion, Failure
from vellum.review.rounds.events import Continued, HandedOff, details_of
from vellum.review.rounds.open_findings import numbered
from vellum.review.rounds.reviewer import Reviewer, ReviewerState
from vellum.review.rounds.runs import ROUNDS
from vellum.review.rounds.work import Work
from vellum.tui.design.forms import review_forms, words
from vellum.tui.design.rows import DesignRow, Forms, Page, listed_findings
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


def work_rows(
    work: Work, file: str, lead: Page, own: Iterable[DesignRow], forms: Forms
) -> Iterator[DesignRow]:
    """The rows of a piece of work: its gate, the desk's `own` rows, then its reviewers.

    `lead` opens the gate's page, and `file` is what the editor opens from the gate's row.
    """
    state = dotted(work.shown_status, f"run {work.run.number}") if work.is_opened else "no run yet"
    ok, page = work.mark, partial(_gate_page, work, lead)
    rows = [
        DesignRow(
            work.target,
            "",
            work.name,
            ok,
            plain(dotted(work.KIND.noun, state)),
            Location(file),
            page,
        ),
        *own,
    ]
    if work.is_opened and not work.is_over:
        rows += (_reviewer_row(work, reviewer) for reviewer in work.reviewers.values())
    for row in rows:
        offered = {**review_forms(work, row.part), **forms}
        yield row._replace(item=work.key, forms=offered, command=row.command or words(work, "gate"))


def _reviewer_row(work: Work, reviewer: Reviewer) -> DesignRow:
    verdicts = [each for each in work.past.verdicts if each.role == reviewer.role.name]
    rejected = verdicts[-1] if verdicts and not verdicts[-1].done.opens else None
    is_awaited = reviewer.state in (ReviewerState.PENDING, ReviewerState.DISPATCHED)
    state = reviewer.state.lower()
    ok = None if is_awaited else reviewer.holds
    if work.is_excused(reviewer) and reviewer.state is not ReviewerState.DISPATCHED:
        state, ok = "waived", None
    elif rejected and reviewer.state is ReviewerState.PENDING:
        when = (
            f"round {rejected.round}" if rejected.run is work.run else f"run {rejected.run.number}"
        )
        state, ok = f"rejected {when}", False
    elif reviewer.role.checks:
        state = dotted(state, f"round {reviewer.round}")
    name, page = reviewer.role.name, partial(_reviewer_page, work, reviewer)
    return DesignRow(
        work.target, name, name, ok, plain(state, QUIET), Location(reviewer.path), page
    )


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
    for _, record in work.past.continuations:
        yield labelled("Continued", line(dotted(record.time[:10], record.read(Continued).reason)))
    for record in [each for each in work.run.handoffs if each.is_a(HandedOff)][-1:]:
        yield labelled(
            "Hand-off", dotted(record.time[:10], "current" if work.is_handed_off else "out of date")
        )
    yield BLANK
    yield from (Hanging(mark(check.mark), plain(check.label)) for check in gate.checks)
    yield from listed_findings(f"{work.KIND.desk} gate", "To do", work.gate.failures)
    if work.run.is_handed_off:
        yield from listed_findings(
            f"{work.KIND.desk} gate", "Since the hand-off", work.handoff_faults
        )
    yield from listed_findings(
        f"{work.KIND.desk} gate",
        "Worth knowing",
        (f for f in gate.remarks if f not in work.open_findings),
    )


def _reviewer_page(work: Work, reviewer: Reviewer) -> Iterator[Block]:
    yield heading(reviewer.role.name)
    label = "Rounds" if reviewer.role.checks else "Tries"
    earlier = (v for v in work.past.verdicts if v.run is not work.run)
    tries = [
        joined(f"run {verdict.run.number} · ", _attempt(reviewer, verdict.done))
        for verdict in earlier
        if verdict.role == reviewer.role.name
    ]
    tries += (_attempt(reviewer, attempt) for attempt in reviewer.tries)
    for index, attempt in enumerate(tries):
        yield labelled("" if index else label, attempt, 8)
    if reviewer.role.stage in work.deadlocked:
        yield sentence(f"After {ROUNDS} rejections it waits for you: `c` continues, `D` declines.")
    if findings := work.past.open_findings(reviewer.role.name):
        yield from (BLANK, heading("Open findings"))
        yield from (Hanging(mark(False), line(each)) for each in numbered(findings).split("\n"))
    own = (f for f in work.gate.failures if f.key.endswith(f":{reviewer.role.name}"))
    yield from listed_findings(
        f"{work.KIND.desk} gate",
        "Does not count",
        (f for f in own if f.technique.startswith("receipt.")),
    )
    last = next((t for t in reviewer.tries[::-1] if isinstance(t, Completion)), None)
    if last is None:
        yield line(reviewer.role.purpose, QUIET)
        yield from (BLANK, sentence("`m` has a model do it, and `r` records a person's review."))
    elif reviewer.role.checks:
        yield from _receipt(reviewer, last)
    else:
        yield from (BLANK, plain(reviewer.reply(last)[:_REPORT_LENGTH]))


def _attempt(reviewer: Reviewer, attempt: Completion | Failure) -> Content:
    if isinstance(attempt, Completion):
        is_void = attempt.opens and attempt is not reviewer.standing
        said, how = dotted(attempt.verdict, is_void and "void"), attempt.known_by.value
    else:
        said, how = "no receipt", attempt.cause
    number = reviewer.role.checks and f"round {details_of(attempt.dispatch).round}"
    who = dotted(attempt.dispatch.reader, how, attempt.record.time[:10])
    return joined(dotted(number, said), "  ", line(who, QUIET))


def _receipt(reviewer: Reviewer, done: Completion) -> Iterator[Block]:
    judgment = reviewer.judgment(done)
    if judgment.remarks:
        yield from (BLANK, heading("Findings"))
    for remark in judgment.remarks:
        yield Hanging(mark(False if remark.rejects else None), line(remark.text))
    yield from (BLANK, heading("Checks"))
    for answer in judgment.answers:
        question = line(reviewer.role.checks.get(answer.check, ""))
        lead = joined(mark(_ANSWERS.get(answer.answer)), f"{answer.check} ")
        yield Hanging(lead, joined(question, "\n", line(answer.evidence, QUIET)))
