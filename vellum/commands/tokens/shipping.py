"""The body of `tokens ship`. Each step is the one that its own command takes.

It keeps no state: the run's journal says which steps are done, so it can stop anywhere.
"""

from collections.abc import Iterator, Sequence

from vellum.commands.command import Call
from vellum.commands.readers import chosen_reader
from vellum.commands.result import Block, Checklist, Findings, Line, Result, Swatched
from vellum.commands.tokens.comparing import change_json, change_view
from vellum.core.checks.errors import VellumError
from vellum.core.checks.finding import Finding
from vellum.core.checks.gate import Check, Gate
from vellum.core.checks.outcome import Outcome
from vellum.core.storage.files import Files
from vellum.core.wording import listed
from vellum.desks.registry import require_project
from vellum.desks.tokens import layout
from vellum.desks.tokens.runs.asking_here import judge_here
from vellum.desks.tokens.runs.design import Design
from vellum.desks.tokens.runs.handoff import hand_off
from vellum.desks.tokens.runs.roles import ASSAY, PANEL
from vellum.review.people import person_named
from vellum.review.rounds import decisions, faults
from vellum.review.rounds.changes import baselines
from vellum.review.rounds.lookup import find
from vellum.review.rounds.reviews import run_stage
from vellum.review.seal import seal_hash

_NO_JUDGE = "Only the layout has changed, so no judge is needed."


class _StoppedError(Exception):
    """The change can go no further for now."""

    def __init__(self, step: str, message: str, findings: Sequence[Finding] = ()) -> None:
        super().__init__(message)
        self.step = step
        self.findings = findings


def _judge_named(call: Call) -> str:
    """The person who is to judge on the spot, if any. Raises if they cannot be asked."""
    args = call.args
    if args.judge is None:
        return ""
    if args.reader is not None or args.program is not None:
        raise VellumError("Both you and a model were named to judge.", "Leave one of them out.")
    if not call.can_ask:
        fix = "Run it in one, or answer on a page from `vellum tokens packet --reader NAME`."
        raise VellumError("`--judge` asks you questions, so it needs a terminal.", fix)
    return person_named(args.judge)


class Shipping:
    """One run of the command, on one design."""

    def __init__(self, call: Call) -> None:
        self._call = call
        self._judge = _judge_named(call)
        self._root = require_project(call.folder, layout.DESK)
        self._design = find(Design, Files(self._root), call.args.run)
        self._shown = seal_hash(self._design.parts)
        """The files whose difference is shown. Nothing else is sealed, judged or approved."""
        self._view: list[Block] = []
        self._data: dict[str, object] = {}

    def run(self) -> Result:
        design = self._design
        design.require_live()
        if not baselines(design.run):
            cause = f"This run has not handed off {design.name} yet, so there is no change to ship."
            raise VellumError(cause, design.next_step)
        if self._call.face.seen not in (None, self._shown):
            raise VellumError("The design has changed since you opened this.", "Look at it again.")
        if design.seal_holds and design.run.is_handed_off and design.gate.is_open:
            return self._unchanged()
        try:
            self._show_change()
            self._seal()
            self._review()
            self._approve()
        except _StoppedError as stop:
            return self._result(Outcome(str(stop), (), tuple(stop.findings), ok=False), stop.step)
        return self._hand_off()

    # The steps

    def _unchanged(self) -> Result:
        """With no edit there is nothing to review, but an export may have been lost or edited."""
        if not self._design.is_handed_off:
            return self._hand_off()
        said = "Nothing has changed since the last hand-off."
        if self._design.is_taken_back:
            said += f" {self._design.next_step}"
        return self._result(Outcome(said), None)

    def _show_change(self) -> None:
        design = self._design
        if not design.report.themes:  # Every token would seem to have gone.
            return
        if design.change:
            self._show(change_view(design.change))
            self._data["difference"] = change_json(design.change)
            if self._judge:
                around = f"The request: {design.run.request}\n{design.change.surroundings}"
                lines = (Swatched(line, 2) for line in around.split("\n"))
                self._show([Line(""), Line("To judge it by", "title"), *lines, Line("")])
        else:
            lost = "vellum's copy of the last hand-off is lost, so the whole design is reviewed."
            self._show([Line(lost, "bad")])

    def _seal(self) -> None:
        """Checks first, so that an edit which is then taken back has cost no approval."""
        design = self._design
        checks = (design.state_check, design.deadlock_check, *design.file_checks)
        self._require(*checks, *faults.rejection_checks(design))
        if not design.seal_holds:
            decisions.seal_work(Design, self._root, design.handle)
            self._read_again()

    def _review(self) -> None:
        args = self._call.args
        for stage in (ASSAY, PANEL):
            design = self._design
            due = [reviewer.role for reviewer in design.stage(stage) if not reviewer.holds]
            if design.has_passed(stage):
                continue
            self._require(*design.prerequisites(due[0]))
            if self._judge:
                self._ask_judge([role.name for role in due])
            elif args.reader is not None or args.program is not None:
                reader, supervision = chosen_reader(self._call)
                run_stage(Design, self._root, stage, reader, supervision, design.handle)
                self._read_again()
            else:
                self._show(list(self._verdicts()))
                raise _StoppedError("review", self._how_to_review([role.name for role in due]))
            if not self._design.has_passed(stage):
                raise self._rejected()
        self._show(list(self._verdicts()))

    def _ask_judge(self, roles: Sequence[str]) -> None:
        """Has the person answer in each role, until they reject the change."""
        for role in roles:
            judge_here(self._root, self._design, role, self._judge, self._call.face.ask)
            self._read_again()
            if not self._design.reviewers[role].holds:
                return

    def _approve(self) -> None:
        call, design = self._call, self._design
        self._require(*design.gate.checks)
        if design.run.approval:
            return
        if not call.args.yes:
            self._ask_for_approval()
        decisions.approve(Design, self._root, design.handle, self._shown)
        self._read_again()

    def _ask_for_approval(self) -> None:
        """Stops unless a person is there, and says yes."""
        call, design = self._call, self._design
        if not call.can_ask:
            again = design.command("ship --yes")
            said = f"The judges approve. If you do too, run {again}."
            if design.layout_only:
                said = f"{_NO_JUDGE} To approve it, run {again}."
            raise _StoppedError("approval", said)
        if not call.face.confirm(self._question()):
            again = design.command("ship")
            message = f"Nothing was approved. The reviews stand, and {again} asks again."
            raise _StoppedError("approval", message)

    def _hand_off(self) -> Result:
        return self._result(hand_off(self._root, None, None, self._design.handle), None)

    # What they have in common

    def _read_again(self) -> None:
        """Reads the design again after a step, and stops if it is not the one that was shown."""
        self._design = design = self._design.refreshed(Files(self._root))
        if seal_hash(design.parts) != self._shown:
            again = f"Run {design.command('ship')} again, to see the difference as it is now."
            raise _StoppedError("check", f"The design changed meanwhile. {again}")

    def _require(self, *checks: Check) -> None:
        design = self._design
        gate = Gate(layout.DESK, checks)
        if gate.is_open:
            return
        if design.is_declined:
            raise _StoppedError("approval", design.next_step)
        if design.is_rejected or design.deadlocked:
            raise self._rejected()
        message = f"A check fails. Mend that, then run {design.command('ship')} again."
        raise _StoppedError("check", message, gate.failures)

    def _rejected(self) -> _StoppedError:
        design = self._design
        roles = dict.fromkeys(verdict.role for verdict in design.past.rejections)
        said = f"The {listed(roles)} rejected the change. " if roles else ""
        findings = design.deadlock_check.findings
        return _StoppedError("review", f"{said}{design.next_step}", findings)

    def _how_to_review(self, roles: Sequence[str]) -> str:
        command = self._design.command
        return (
            f"The change is sealed, and waits for the {listed(roles)}. To judge it yourself, run "
            f"{command('ship --judge NAME')}. To have a model judge it, "
            f"run {command('ship --reader NAME')}. For another person, run "
            f"{command('packet --reader NAME')}, or for a subagent "
            f"{command(f'dispatch {roles[0]}')}. Run {command('ship')} when the review is in."
        )

    def _question(self) -> str:
        if self._design.layout_only:
            return f"{_NO_JUDGE} Approve this change, and hand it off?"
        change = self._design.change
        warning = ", but it would break a consumer" if change and change.difference.breaks else ""
        return f"The judges approve{warning}. Approve this change, and hand it off?"

    def _verdicts(self) -> Iterator[Block]:
        """Yields each approval that stands, with whatever its judge advises."""
        judges = [r for r in self._design.reviewers.values() if r.role.checks and r.holds]
        if judges:
            yield from (Line(""), Line("Verdicts", "title"))
        for judge in judges:
            assert judge.standing
            said = f"{judge.role.name}: {judge.standing.verdict} ({judge.standing.reader})"
            yield Checklist([(True, said)])
            for remark in judge.judgment(judge.standing).remarks:
                yield Swatched(remark.text, 4, "quiet")

    def _show(self, blocks: Sequence[Block]) -> None:
        """Shows blocks now to a person who is there, and otherwise with the result."""
        if self._call.can_ask:
            self._call.face.show(blocks)
        else:
            self._view += blocks

    def _result(self, outcome: Outcome, stopped_at: str | None) -> Result:
        wrote = [Line(f"wrote {path}", "quiet") for path in outcome.written]
        last = Line(outcome.message, "" if outcome.ok else "bad")
        view = [*self._view, Line(""), *wrote, Findings(outcome.findings), last]
        data = {
            **self._data,
            "message": outcome.message,
            "stopped_at": stopped_at,
            "receipts": [r.to_json() for r in self._design.reviewers.values() if r.role.checks],
            "written": outcome.written,
        }
        return Result(outcome.ok, view, outcome.findings, data)
