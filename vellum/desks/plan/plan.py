"""A plan and its run at one moment: the gate, the status, and what comes next."""

import json
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from typing import Self

from vellum.core.checks.errors import UnreadableError
from vellum.core.checks.finding import Finding
from vellum.core.checks.gate import Check, Gate
from vellum.core.storage import objects
from vellum.core.storage.change import Change
from vellum.core.wording import counted, shortened
from vellum.desks.plan import designs, header, layout
from vellum.desks.plan.baseline import Baseline, canonical
from vellum.desks.plan.draft import PlanDraft
from vellum.desks.plan.history import (
    UNVERIFIED,
    BaselineRecorded,
    PlanHistory,
    PlanSealed,
    generation_of,
)
from vellum.desks.plan.outline import GOAL, PlanText, within_limit
from vellum.desks.plan.roles import KIND, PANEL, ROLES
from vellum.desks.plan.rules import paths
from vellum.desks.plan.rules import review as rules
from vellum.desks.plan.scaffold import scaffold
from vellum.review.recording import Completion, Dispatch, Failure
from vellum.review.rounds import faults, runs
from vellum.review.rounds.events import details_of
from vellum.review.rounds.streams import start_run
from vellum.review.rounds.work import GateRules, RunStatus, Work
from vellum.review.seal import Part, seal


class Plan(Work):
    """A plan's file with its run, if it has one."""

    KIND = KIND
    RULES = GateRules(
        state=rules.plan_state,
        seal=rules.plan_seal,
        vacant={PANEL: rules.plan_panel},
        unbacked=rules.dispatch_missing,
        finding=rules.plan_finding,
        deadlock=rules.plan_deadlock,
        claim=rules.plan_claim,
        approval=rules.plan_approval,
    )

    @classmethod
    def open_run(cls, change: Change, target: str, request: str, design: str = "") -> Self:
        stream = start_run(change, layout.DESK, target, request, design=design)
        run = runs.Run.load(change.view(), stream, KIND.stages)
        plan = cls.of(change.view(), run)
        if plan.draft.task_check.passed:
            plan.seal_as(change, 0)
        return plan.refreshed(change.view())

    @cached_property
    def history(self) -> PlanHistory:
        return PlanHistory(self.run)

    @property
    def design(self) -> str:
        """The design whose hand-off it follows, if any: its folder or, in place, its name."""
        return self.run.start.design or ""

    @property
    def design_inputs(self) -> list[str]:
        """The paths of that design's that it must cite."""
        return designs.inputs_of(self.files, self.design)

    @property
    def part(self) -> Part | None:
        """Its one file, if that is there."""
        return self.parts[0] if self.parts else None

    @cached_property
    def damage(self) -> UnreadableError | None:
        """Why its text cannot be judged, though the file is there."""
        try:
            if self.part and (text := self.files.text(self.target)):
                within_limit(text.content, self.target)
        except UnreadableError as error:
            return error
        return None

    @cached_property
    def baseline(self) -> Baseline:
        """The sealed baseline. Empty if the copy is lost, which the path rules then report."""
        with suppress(UnreadableError):
            if self.history.sealing:
                return dict(json.loads(objects.fetch(self.files, self.history.baseline_id)))
        return {}

    @cached_property
    def draft(self) -> PlanDraft:
        """Its text and checks. While the seal holds, paths are judged by the sealed baseline."""
        text = self.part.text if self.part and not self.damage else ""
        outline = PlanText(self.target, text)
        sealed = self.baseline if self.history.sealing and self.seal_holds else None
        return PlanDraft(self.files.root, outline, sealed, self.design_inputs)

    @property
    def file_checks(self) -> Sequence[Check]:
        return () if self.damage else (*self.draft.checks, *self._outside_checks)

    @cached_property
    def _outside_checks(self) -> list[Check]:
        """The checks on things other than its text.

        Those on the files that it needs and on its design end with the run, since carrying the plan
        out changes files.
        """
        checks = [*faults.copy_checks(self), *faults.garbling_checks(self, [self.target])]
        if not self.is_over and not self.presence_check.passed:
            checks.append(self.presence_check)
        if self.design and not self.is_over:
            changed = rules.plan_design_changed(self, self.design)
            checks.append(self.check("plan.design-changed", "The design is as handed off", changed))
        return checks

    @cached_property
    def presence_check(self) -> Check:
        """Whether the files that its tasks need, and that the seal found, are there now."""
        replay = paths.Replay(self.draft.outline, self.baseline if self.seal_holds else {})
        gone = paths.path_gone(replay, self.files.root)
        return self.check("plan.path-gone", "The files that it needs are still there", gone)

    def seal_as(self, change: Change, generation: int) -> str:
        """Seals the plan as this generation, with a new baseline, and returns a message.

        That voids every approval.
        """
        baseline = objects.keep(change, canonical(self.draft.live_baseline))
        parts = list(seal(change, self.parts).parts)
        self.run.record(change, BaselineRecorded(generation, baseline))
        self.run.record(change, PlanSealed(parts, generation, baseline))
        message = f"Sealed generation {generation}."
        if self.run.standing:
            message += " The earlier approvals are void."
        return message

    def reseal(self, change: Change) -> str:
        self.require_live()
        draft = self.draft
        self.refuse_unless("The plan does not parse, so it was not sealed.", draft.task_check)
        # Files that were made by carrying the plan out are no reason to void its approvals.
        if self.seal_holds and (draft.path_check.passed or draft.live_baseline == self.baseline):
            return ""
        return self.seal_as(change, self.history.generation + 1)

    def header_sent(self, sent: Dispatch) -> header.Header:
        """The header that the receipt for a dispatch must begin with."""
        return header.header_of(
            run_id=self.run.id,
            role=KIND.roles[sent.role],
            sha256=sent.seal.parts[0].hash,
            generation=generation_of(sent),
            round_number=details_of(sent).round,
            dispatch_id=sent.id,
        )

    def form_faults(self, sent: Dispatch, text: str, file: str) -> list[Finding]:
        top = header.ReceiptHeader(text, self.header_sent(sent), file)
        return header.receipt_faults(top, ROLES[sent.role])

    def reply_faults(self, attempt: Completion | Failure, text: str, file: str) -> list[Finding]:
        """Why a critic's reply does not count. On a plan it must also be dated in order."""
        found = super().reply_faults(attempt, text, file)
        sealing = self.history.sealing
        if sealing and isinstance(attempt, Completion) and self.run.is_current(attempt.dispatch):
            found += rules.dispatch_time_order(sealing, attempt)
        return found

    @property
    def _live_check(self) -> Check:
        over = rules.plan_transition(self, self.history)
        return self.check("plan.transition", "The run has not ended", over)._replace(priority=-2)

    @cached_property
    def earned(self) -> Gate:
        """The gate, shut for good once the run is declined or overridden, but not by a hand-off."""
        gate = super().earned
        if self.history.is_overridden or self.run.is_ended:
            return Gate(KIND.desk, (self._live_check, *gate.checks))
        return gate

    @property
    def pause_checks(self) -> Sequence[Check]:
        proof = rules.plan_question_proof(self, self.history)
        return [self.check("plan.question-proof", "You have been asked", proof)]

    @property
    def is_over(self) -> bool:
        return self.run.is_ended or self.history.is_handed_off or self.history.is_overridden

    def require_live(self) -> None:
        self.refuse_unless("Nothing was done.", self._live_check)

    @cached_property
    def status(self) -> RunStatus:
        if self.is_over:
            return RunStatus.ENDED_UNVERIFIED if self.history.is_overridden else RunStatus.DONE
        if self.run.is_paused:
            return RunStatus.AWAITING
        if self.earned.is_open:
            return RunStatus.APPROVED
        if self.history.is_judged and self.seal_holds:
            return RunStatus.CRITIQUE
        is_blank = self.part and self.part.text == scaffold(self.name, self.design_inputs)
        return RunStatus.RECON if is_blank else RunStatus.DRAFTING

    @property
    def identity(self) -> dict[str, object]:
        fields: dict[str, object] = {}
        if self.history.is_overridden:
            fields["verification"] = UNVERIFIED
        sealed = self.run.seal.parts
        return fields | {
            "runId": self.run.id or None,
            "generation": self.history.generation,
            "plan": self.target,
            "planSha256": sealed[0].hash if sealed else None,
        }

    @property
    def next_step(self) -> str:
        if self.is_over:
            ending = self._live_check.failures[0].issue
            is_edited = self.history.is_handed_off and not self.seal_holds
            if is_edited:
                return f"{ending} The file has changed since."
            return " ".join((ending, *(f"{f.issue} {f.fix}" for f in self.handoff_faults[:1])))
        if self.gate.is_open:
            return f"Next: {self.command('handoff' if self.run.approval else 'approve')}."
        if self.deadlocked:
            return "The run is deadlocked, and waits for you."
        if self.state_check.passed and not all(check.passed for check in self.draft.checks):
            verb = "write" if self.status is RunStatus.RECON else "mend"
            return f"Next: {verb} the plan; {self.command('check')} lists what it lacks."
        if all(each.passed for each in (self.state_check, self.seal_check, *self._outside_checks)):
            if self.is_rejected:
                return self.revise_then(PANEL)
            return f"Next: {self.command('run panel')}."
        first = self.gate.failures[0]
        return f"{first.issue} {first.fix}"

    @property
    def facts(self) -> dict[str, str]:
        outline = self.draft.outline
        goal = outline.header.get(GOAL)
        level = outline.strategy.level
        commands = shortened("; ".join(outline.strategy.commands), 200)
        found = {
            "Goal": shortened(goal.text, 400) if goal else "",
            "Tasks": counted(len(outline.tasks), "task"),
            "Strategy": ": ".join(part for part in (level, commands) if part),
            "Rounds": str(self.run.rounds[PANEL]) if self.is_opened else "",
            "History": self.past.summary,
            "Design": self.design,
            "Path": self.target,
            "Run": f"{self.run.id}, generation {self.history.generation}" if self.is_opened else "",
        }
        return {label: fact for label, fact in found.items() if fact}
