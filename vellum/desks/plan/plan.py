"""A plan and its run at one moment: the gate, the status, and what comes next."""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any, Self

from vellum.core.checks.errors import UnreadableError
from vellum.core.checks.finding import Finding
from vellum.core.checks.gate import Check, Gate
from vellum.core.storage import objects
from vellum.core.storage.change import Change
from vellum.core.storage.files import Files
from vellum.core.storage.interruption import interruption_checks
from vellum.core.storage.journal import journal_damaged
from vellum.core.wording import counted, shortened
from vellum.desks.plan import dispatching, header, layout
from vellum.desks.plan.baseline import Baseline, canonical
from vellum.desks.plan.draft import PlanDraft
from vellum.desks.plan.history import BASELINE, UNVERIFIED, PlanHistory
from vellum.desks.plan.outline import GOAL, PlanText, within_limit
from vellum.desks.plan.roles import PANEL, ROLES, STAGES
from vellum.desks.plan.rules import paths
from vellum.desks.plan.rules import review as rules
from vellum.desks.plan.scaffold import scaffold
from vellum.review.recording import Completion, Dispatch, Failure
from vellum.review.rounds import faults, runs
from vellum.review.rounds.copies import originals
from vellum.review.rounds.reviewer import Reviewer
from vellum.review.rounds.roles import Role
from vellum.review.rounds.work import APPROVED, AWAITING, DONE, Work, part_of, stays_inside
from vellum.review.seal import Part, seal

RECON, DRAFTING, CRITIQUE, ENDED_UNVERIFIED = "recon", "drafting", "critique", "ended-unverified"


class Plan(Work):
    DESK, NOUN, PHASE, EVIDENCE = layout.DESK, "plan", layout.PHASE, layout.EVIDENCE
    ROLES, STAGES = ROLES, STAGES

    @classmethod
    def on_disk(cls, files: Files) -> Iterator[str]:
        names = originals(files, layout.PLANS)
        return (f"{layout.PLANS}/{name}" for name in names if name.endswith(".md"))

    @classmethod
    def open_run(cls, change: Change, target: str, request: str, design: str = "") -> Self:
        stream = runs.start_run(change, layout.DESK, target, request, {"design": design})
        plan = cls.of(change.view(), runs.Run.load(change.view(), stream, STAGES))
        if plan.draft.task_check.passed:
            plan.seal_as(change, 0)
        return plan.refreshed(change.view())

    @cached_property
    def history(self) -> PlanHistory:
        return PlanHistory(self.run)

    @property
    def design(self) -> str:
        """The folder of the design whose hand-off it follows, if there is one."""
        return str(self.run.start.get("design", ""))

    @cached_property
    def part(self) -> Part | None:
        if not stays_inside(self.files, self.target):
            return None
        return part_of(self.files, self.target, self.target.rpartition("/")[2])

    @cached_property
    def damage(self) -> UnreadableError | None:
        """Why its text cannot be judged, though the file is there."""
        try:
            if self.part and (text := self.files.text(self.target)):
                within_limit(text.content, self.target)
        except UnreadableError as error:
            return error
        return None

    @property
    def is_inside(self) -> bool:
        return self.part is not None

    @property
    def hashes(self) -> dict[str, str]:
        return {self.part.name: self.part.hash} if self.part else {}

    @cached_property
    def baseline(self) -> Baseline:
        """As it was sealed. Empty if the copy is lost, which the path rules then report."""
        with suppress(UnreadableError):
            if sealing := self.history.sealing:
                return dict(json.loads(objects.fetch(self.files, sealing.data["baseline"])))
        return {}

    @cached_property
    def draft(self) -> PlanDraft:
        outline = PlanText(self.target, self.part.text if self.part and not self.damage else "")
        sealed = self.baseline if self.history.sealing and self.seal_holds else None
        return PlanDraft(self.files.root, outline, sealed, self.design)

    @property
    def file_checks(self) -> Sequence[Check]:
        return () if self.damage else (*self.draft.checks, *self._outside_checks)

    @cached_property
    def _outside_checks(self) -> list[Check]:
        """Carrying a plan out may change its design and files, so they count until the hand-off."""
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
        """Takes the baseline afresh, and voids every approval."""
        assert self.part
        data = {
            "generation": generation,
            "baseline": objects.keep(change, canonical(self.draft.live_baseline)),
        }
        self.run.record(change, BASELINE, **data)
        self.run.record(change, runs.SEALED, seal=seal(change, [self.part]).to_json(), **data)
        voided = " The earlier approvals are void." * bool(self.run.standing)
        return f"Sealed generation {generation}.{voided}"

    def reseal(self, change: Change) -> str:
        self.require_live()
        draft = self.draft
        self.refuse_unless("The plan does not parse, so it was not sealed.", draft.task_check)
        # Files that were made by carrying the plan out are no reason to void its approvals.
        if self.seal_holds and (draft.path_check.passed or draft.live_baseline == self.baseline):
            return ""
        return self.seal_as(change, self.history.generation + 1)

    def prerequisites(self, role: Role) -> list[Check]:
        own = (*self.file_checks, self.seal_check) if self.is_inside else ()
        return [self.state_check, self.deadlock_check, *own]

    def command_prompt(self, reviewer: Reviewer, sent: Dispatch) -> str:
        return dispatching.command_prompt(reviewer, sent, self.baseline)

    def host_prompt(self, reviewer: Reviewer, dispatch_id: str) -> str:
        return dispatching.host_prompt(reviewer, self.history, dispatch_id)

    def allocate(self, change: Change, reviewer: Reviewer) -> str:
        return dispatching.allocate(change, reviewer, self.history)

    def dispatch_details(self, reviewer: Reviewer, shown: str | None, file: str) -> dict[str, Any]:
        given = {} if shown is None else dispatching.redeem(reviewer, self.history, shown, file)
        return {"generation": self.history.generation, **given}

    def receipt_faults(self, sent: Dispatch, text: str, file: str) -> list[Finding]:
        top = header.ReceiptHeader(text, dispatching.header_sent(self.run, sent), file)
        return header.receipt_faults(top, ROLES[sent.role])

    def journal_faults(self, done: Completion | Failure) -> list[Finding]:
        sealing = self.history.sealing
        if sealing and isinstance(done, Completion) and self.run.is_current(done.dispatch):
            return rules.dispatch_time_order(sealing, done)
        return []

    def file_time_faults(self, sent: Dispatch, written_ns: int) -> list[Finding]:
        return rules.dispatch_receipt_time(sent, written_ns)

    @cached_property
    def state_check(self) -> Check:
        found = rules.plan_state(self, self.damage), journal_damaged(self.run.journal)
        return self.check("plan.state", "A run is open, and its journal is whole", *found)

    @cached_property
    def seal_check(self) -> Check:
        return self.check("plan.seal", "The plan matches its seal", rules.plan_seal(self))

    @cached_property
    def deadlock_check(self) -> Check:
        found = rules.plan_deadlock(self), rules.plan_finding(self)
        return self.check("plan.deadlock", "There are rounds left", *found)._replace(priority=-1)

    @property
    def _live_check(self) -> Check:
        over = rules.plan_transition(self, self.history)
        return self.check("plan.transition", "The run has not ended", over)._replace(priority=-2)

    @cached_property
    def _earned(self) -> Gate:
        checks = [self._live_check] * (self.history.is_overridden or self.run.is_ended)
        checks.append(self.state_check)
        if self.is_inside and not self.damage:
            reviewers = self.stage(PANEL)
            panel = self.check(
                "plan.panel",
                f"All three critics approve (round {self.run.rounds[PANEL]})",
                *(
                    rules.plan_panel(reviewers),
                    rules.dispatch_missing(reviewers),
                    faults.of_receipts(reviewers),
                ),
            )
            checks += (*self.file_checks, self.seal_check, panel, self.deadlock_check)
        return Gate(self.DESK, tuple(checks))

    @cached_property
    def gate(self) -> Gate:
        title = "state.json is checked against the journal"
        claim = self.check("plan.claim", title, rules.plan_claim(self))
        return Gate(self.DESK, (*interruption_checks(self.files), *self._earned.checks, claim))

    @property
    def approval_check(self) -> Check:
        return self.check("plan.approval", "You have approved it", rules.plan_approval(self))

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
    def status(self) -> str:
        if self.is_over:
            return ENDED_UNVERIFIED if self.history.is_overridden else DONE
        if self.run.is_paused:
            return AWAITING
        if self._earned.is_open:
            return APPROVED
        if self.history.is_judged and self.seal_holds:
            return CRITIQUE
        is_blank = self.part and self.part.text == scaffold(self.name, self.design)
        return RECON if is_blank else DRAFTING

    @property
    def shown_status(self) -> str:
        return f"ended {UNVERIFIED}" if self.history.is_overridden else self.status

    @property
    def state(self) -> dict[str, Any]:
        reviewers = self.stage(PANEL)
        return {
            "phase": self.PHASE,
            "status": self.status,
            **({"verification": UNVERIFIED} if self.history.is_overridden else {}),
            "runId": self.run.id or None,
            "generation": self.history.generation,
            "plan": self.target,
            "planSha256": next((part.hash for part in self.run.seal.parts), None),
            "critics": {
                "required": len(reviewers),
                "approved": sum(reviewer.holds for reviewer in reviewers),
                "round": self.run.rounds[PANEL],
                "verdicts": self.verdicts(PANEL),
            },
        }

    @property
    def next_step(self) -> str:
        if self.is_over:
            is_edited = self.history.is_handed_off and not self.seal_holds
            return self._live_check.failures[0].issue + " The file has changed since." * is_edited
        if self.gate.is_open:
            return f"Next: {self.command('handoff' if self.run.approval else 'approve')}."
        if self.run.deadlocked:
            return "The run is deadlocked, and waits for you."
        if self.state_check.passed and not all(check.passed for check in self.draft.checks):
            verb = "write" if self.status == RECON else "mend"
            return f"Next: {verb} the plan; {self.command('check')} lists what it lacks."
        if all(each.passed for each in (self.state_check, self.seal_check, *self._outside_checks)):
            revise = "revise the plan, then " * self.run.rejections_stand
            return f"Next: {revise}{self.command('run panel')}."
        return self.first_fix

    @property
    def facts(self) -> dict[str, str]:
        outline = self.draft.outline
        goal, strategy = outline.header.get(GOAL), outline.strategy
        found = {
            "Goal": shortened(goal.text, 400) if goal else "",
            "Tasks": counted(len(outline.tasks), "task"),
            "Strategy": ": ".join(
                filter(None, (strategy.level, shortened("; ".join(strategy.commands), 200)))
            ),
            "Rounds": str(self.run.rounds[PANEL]) if self.is_opened else "",
            "Design": self.design,
            "Path": self.target,
            "Run": f"{self.run.id}, generation {self.history.generation}" * self.is_opened,
        }
        return {label: fact for label, fact in found.items() if fact}
