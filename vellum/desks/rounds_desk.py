"""What the desks that review in rounds, tokens and plan, do alike."""

from abc import abstractmethod
from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from vellum.core.wording import counted
from vellum.desks.desk import Banner, Desk, Provenance, ReviewLine, Summary

if TYPE_CHECKING:
    from vellum.review.recording import Completion
    from vellum.review.rounds.reviewer import Reviewer
    from vellum.review.rounds.runs import Run
    from vellum.review.rounds.work import Work


class RoundsDesk(Desk):
    """A desk whose work is a `Work`, from which its summaries and its banner come."""

    @staticmethod
    @abstractmethod
    def work_kind() -> "type[Work]":
        """Imports the class of its work."""

    @cached_property
    def _works(self) -> "list[Work]":
        from vellum.review.rounds.lookup import all_of

        return all_of(self.work_kind(), self.files)

    @property
    def leads(self) -> bool:
        return bool(self.work_kind().in_state(self.files))

    def summaries(self) -> Iterator[Summary]:
        for work in self._works:
            yield Summary(work.name, work.mark, work.headline, work.next_step, work.to_json())

    def provenance(self) -> Iterator[Provenance]:
        for work in self._works:
            due = (each for each in work.reviewers.values() if not work.is_excused(each))
            reviews = [_review(reviewer) for reviewer in due]
            holds = work.is_over or all(review.ok for review in reviews)
            holds = holds and not work.is_rejected
            data = work.to_json() | work.past.to_json()
            yield Provenance(work.headline, [*reviews, *_history(work)], holds, data)

    def banner(self) -> Banner | None:
        if not self._works:
            return None
        newest, *older = self._works
        first = self._banner(newest)
        if first.ok is False and not newest.is_over:
            return first
        # All is not well while any older one that is still live has a fault.
        others = (self._banner(work) for work in older if work.is_opened and not work.is_over)
        return next((banner for banner in others if banner.ok is False), first)

    def _banner(self, work: "Work") -> Banner:
        left = sum(not check.passed for check in work.handoff_gate.checks)
        if work.is_over:
            verdict = work.shown_status
        elif left:
            verdict = f"hand-off: {counted(left, 'check')} to pass"
        elif work.run.is_handed_off and work.handoff_faults:
            verdict = "hand-off out of date"
        else:
            verdict = "handed off" if work.is_handed_off else "ready to hand off"
        return Banner(self.root.name, (work.name,), work.mark and not left, verdict)


def _history(work: "Work") -> Iterator[ReviewLine]:
    """A line for each verdict that no longer stands, and for each reason that the person gave."""
    from vellum.review.rounds.events import Continued

    for waiver in work.waived:
        why = (f"“{waiver['reason']}”", waiver["time"][:10])
        yield ReviewLine(f"{waiver['stage']} stage, waived by you", None, why)
    if work.layout_of and work.due_judges:
        yield ReviewLine("no judge needed", None, ("only the layout changed since the hand-off",))
    standing = [reviewer.standing for reviewer in work.reviewers.values()]
    for verdict in work.past.verdicts:
        done = verdict.done
        if done not in standing:
            who = f"{done.reader}, {done.record.time[:10]}"
            name = f"as {verdict.run.target}" if verdict.run.target != work.target else ""
            details: tuple[str, ...] = (f"{verdict.role} {done.verdict}", who, done.known_by, name)
            details += _of_change(verdict.run, done)
            ok = False if work.is_rejected and verdict in work.past.rejections else None
            yield ReviewLine(f"run {verdict.run.number}, round {verdict.round}", ok, details)
    for run, record in work.past.continuations:
        why = (f"“{record.read(Continued).reason}”", record.time[:10])
        yield ReviewLine(f"run {run.number}, continued by you", None, why)


def _of_change(run: "Run", done: "Completion") -> tuple[str, ...]:
    """The detail that a review was of a change alone, if it was."""
    from vellum.review.rounds.changes import baseline_judged

    baseline = baseline_judged(run, done.dispatch)
    return (f"of the change since {baseline.name}",) if baseline else ()


def _review(reviewer: "Reviewer") -> ReviewLine:
    from vellum.review.recording import Completion

    details: list[str] = [reviewer.state]
    if done := reviewer.standing:
        details += (f"{done.reader}, {done.record.time[:10]}", done.known_by)
        details += _of_change(reviewer.work.run, done)
    tries = [
        each.verdict if isinstance(each, Completion) else "no receipt" for each in reviewer.tries
    ]
    if len(tries) > (1 if done else 0):
        details.append(f"tries: {', '.join(tries)}")
    return ReviewLine(reviewer.role.name, reviewer.holds, details)
