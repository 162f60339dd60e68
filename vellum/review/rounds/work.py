"""A piece of work and its run at one moment: its reviewers, its gate, and where it stands.

A desk with runs subclasses `Work`. It declares a `KIND` and its `RULES`, and writes the six
abstract members. Its prompts are in the `RoleReview` that its kind names.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum
from functools import cached_property
from typing import Any, ClassVar, NamedTuple, Self

from vellum.core.checks.errors import VellumError
from vellum.core.checks.finding import Finding
from vellum.core.checks.gate import Check, Gate, NotDone
from vellum.core.checks.rule import Rule
from vellum.core.storage.change import Change
from vellum.core.storage.interruption import interruption_checks
from vellum.core.storage.journal import journal_damaged
from vellum.review.recording import Completion, Dispatch, Failure
from vellum.review.rounds import faults
from vellum.review.rounds.delivery_faults import of_delivery
from vellum.review.rounds.events import Waived, details_of
from vellum.review.rounds.open_findings import asked_about
from vellum.review.rounds.past import Objection
from vellum.review.rounds.receipts import FEWEST_BYTES, parse_receipt, receipt_open_finding
from vellum.review.rounds.reviewer import Reviewer
from vellum.review.rounds.roles import Role
from vellum.review.rounds.sealed_work import SealedWork
from vellum.review.rounds.tally import tally


class RunStatus(StrEnum):
    """Where a run stands, in the words of `state.json`."""

    PROSPECTING = "prospecting"
    SMELTING = "smelting"
    ASSAYING = "assay"
    RECON = "recon"
    DRAFTING = "drafting"
    CRITIQUE = "critique"
    AWAITING = "awaiting-user"
    APPROVED = "approved"
    DONE = "done"
    ENDED_UNVERIFIED = "ended-unverified"


class GateRules(NamedTuple):
    """A desk's own ids and explanations for the faults that `faults` finds on every desk."""

    state: Rule[[SealedWork]]
    seal: Rule[[SealedWork]]
    vacant: Mapping[str, Rule[[Sequence[Reviewer]]]]
    """By the name of the stage."""
    unbacked: Rule[[Sequence[Reviewer]]]
    finding: Rule[[Sequence[Objection]]]
    deadlock: Rule[[SealedWork]]
    claim: Rule[[SealedWork, Mapping[str, Any]]]
    approval: Rule[[SealedWork]]


class Work(SealedWork, ABC):
    """A design or a plan with its run: its reviewers, its checks and its gates."""

    RULES: ClassVar[GateRules]

    # What each desk writes

    @classmethod
    @abstractmethod
    def open_run(cls, change: Change, target: str, request: str) -> Self:
        """Starts a run on the work, and seals what is there."""

    @abstractmethod
    def reseal(self, change: Change) -> str:
        """Seals the files as they stand, and says so. Says nothing if they have not changed."""

    @property
    @abstractmethod
    def file_checks(self) -> Sequence[Check]:
        """The checks that need only the work's own files, and no reviewer."""

    @property
    @abstractmethod
    def status(self) -> RunStatus:
        """Where the run stands."""

    @property
    @abstractmethod
    def next_step(self) -> str:
        """A sentence that says what is due."""

    @property
    @abstractmethod
    def facts(self) -> dict[str, str]:
        """What the person needs in order to decide on it, by label. No value is empty."""

    def catch_up(self, change: Change) -> None:
        """Journals whatever it has concluded from its files alone, before anything is added."""

    # The reviewers

    def receipt_faults(self, sent: Dispatch, text: str, file: str) -> list[Finding]:
        """Why a text is not a valid receipt for this dispatch."""
        found = self.form_faults(sent, text, file)
        return found + receipt_open_finding(parse_receipt(text), len(asked_about(sent)), file)

    def form_faults(self, sent: Dispatch, text: str, file: str) -> list[Finding]:
        """Why a text does not have the form of this desk's receipts."""
        judgment = parse_receipt(text)
        if details_of(sent).page:  # Its verdict was chosen, not read out of free text.
            judgment = judgment._replace(size=FEWEST_BYTES, dissent=())
        return judgment.faults(list(self.KIND.roles[sent.role].checks), file)

    def reply_faults(self, attempt: Completion | Failure, text: str, file: str) -> list[Finding]:
        """Why a judge's reply, as the journal has it, does not count."""
        return self.receipt_faults(attempt.dispatch, text, file)

    @property
    def roles(self) -> Mapping[str, Role]:
        """The desk's roles, with what each is asked of this piece of work."""
        return self.KIND.roles

    @cached_property
    def reviewers(self) -> dict[str, Reviewer]:
        roles = self.roles
        return {name: Reviewer(self, role, self.reply_faults) for name, role in roles.items()}

    def stage(self, name: str) -> list[Reviewer]:
        """The reviewers of a stage."""
        return [reviewer for reviewer in self.reviewers.values() if reviewer.role.stage == name]

    def round_of(self, stage: str) -> int:
        """The round that a stage is in or, after a change was taken back, that it passed in."""
        return self.stage(stage)[0].round if self.is_taken_back else self.run.rounds[stage]

    @property
    def due_judges(self) -> list[str]:
        """The judges that have not approved the work as it is, in the order of their stages."""
        return [name for name, r in self.reviewers.items() if r.role.checks and not r.holds]

    def has_passed(self, stage: str) -> bool:
        """Whether the stage no longer stands in the way: its receipts hold, or are not needed."""
        if stage in self.run.waivers:
            return True
        return all(each.holds or self.is_excused(each) for each in self.stage(stage))

    @property
    def layout_of(self) -> str | None:
        """The hash of a hand-off from which it differs so little that no judge is needed."""
        return None

    def is_excused(self, reviewer: Reviewer) -> bool:
        """Whether it has not reported, and need not, for a waiver or a change of layout alone."""
        if reviewer.standing:
            return False
        if reviewer.role.checks:
            return self.layout_of is not None
        return reviewer.role.stage in self.run.waivers

    @property
    def waived(self) -> list[dict[str, str]]:
        """Each stage that the person has waived, with when and why."""
        return [
            {"stage": stage, "reason": record.read(Waived).reason, "time": record.time}
            for stage, record in self.run.waivers.items()
        ]

    @property
    def open_findings(self) -> list[Finding]:
        """What the judges have objected to, in any run, and have not yet called met."""
        return [] if self.is_taken_back else self.RULES.finding(self.past.objections)

    def revise_then(self, stage: str) -> str:
        """The next step for work whose content has been rejected."""
        return (
            f"Next: revise the {self.KIND.noun}, then {self.command(f'run {stage}')}. "
            f"To have it judged again as it is, run {self.command(faults.CONTINUE)}."
        )

    # The checks

    def _own_check(self, name: str, title: str, *findings: Iterable[Finding]) -> Check:
        return self.check(f"{self.KIND.noun}.{name}", title, *findings)

    @cached_property
    def state_check(self) -> Check:
        """Checks that the work has an open run, whose journal is whole."""
        # A record that an earlier run has lost may have been a REJECT.
        runs = (self.run, *self.past.damaged_runs)
        found = self.RULES.state(self), *(journal_damaged(run.journal) for run in runs)
        return self._own_check("state", "A run is open, and its journal is whole", *found)

    @cached_property
    def seal_check(self) -> Check:
        title = f"The {self.KIND.noun} matches its seal"
        if self.KIND.is_folder:
            title = "The files match their seals"
        return self._own_check("seal", title, self.RULES.seal(self))

    @cached_property
    def deadlock_check(self) -> Check:
        """Checks that no stage has used up its rounds. It is to be mended before all others."""
        found = self.RULES.deadlock(self), self.open_findings
        return self._own_check("deadlock", "There are rounds left", *found)._replace(priority=-1)

    def stage_check(self, stage: str) -> Check:
        """Checks that every reviewer of the stage has given a receipt that holds."""
        reviewers = [each for each in self.stage(stage) if not self.is_excused(each)]
        check = self._own_check(
            stage,
            self.run.stages[stage].title.format(round=self.round_of(stage)),
            self.RULES.vacant[stage](reviewers),
            self.RULES.unbacked(reviewers),
            faults.of_receipts(reviewers),
        )
        if stage not in self.run.waivers:
            if len(reviewers) == len(self.stage(stage)):
                return check
            why = f"Only the layout has changed, so the {stage} is not needed."
            return check._replace(not_done=NotDone(why, "Your approval is enough."))
        reason = self.run.waivers[stage].read(Waived).reason
        fix = f"To have it done after all, run {self.command(f'run {stage}')}."
        return check._replace(not_done=NotDone(f"You waived the {stage} stage (“{reason}”).", fix))

    def _checks_before(self, stage: str | None) -> list[Check]:
        """The checks that come before a judging stage, or with None, all of them.

        They are in the order: reports, files, seal, earlier judges.
        """
        if not self.is_inside:
            return []
        reports = [self.stage_check(each.name) for each in self.KIND.stages if not each.judges]
        checks = [*reports, *self.file_checks, self.seal_check, *faults.rejection_checks(self)]
        for each in self.KIND.stages:
            if each.name == stage:
                break
            if each.judges:
                checks.append(self.stage_check(each.name))
        return checks

    def prerequisites(self, role: Role) -> list[Check]:
        """What must pass before a role is dispatched, so that no judge's time is wasted."""
        earlier = self._checks_before(role.stage) if role.checks else ()
        return [self.state_check, self.deadlock_check, *earlier]

    @cached_property
    def earned(self) -> Gate:
        """The gate, less the checks that have no bearing on the status."""
        checks = [self.state_check]
        if self.is_inside and not self.damage:
            checks += (*self._checks_before(None), self.deadlock_check)
        return Gate(self.KIND.desk, tuple(checks))

    @cached_property
    def gate(self) -> Gate:
        """The gate that is open when the work is ready for the person's approval."""
        title = "state.json is checked against the journal"
        by_journal = self.state
        # The journal backs an approval even while another check, such as of a path, shuts the gate.
        if self.seal_holds and not self.is_over and all(map(self.has_passed, self.run.stages)):
            by_journal |= {"status": RunStatus.APPROVED}
        claim = self._own_check("claim", title, self.RULES.claim(self, by_journal))
        return Gate(self.KIND.desk, (*interruption_checks(self.files), *self.earned.checks, claim))

    @property
    def handoff_gate(self) -> Gate:
        """The gate that is open when the person has approved the work too."""
        approval = self._own_check("approval", "You have approved it", self.RULES.approval(self))
        return Gate(self.KIND.desk, (*self.gate.checks, approval))

    @cached_property
    def handoff_faults(self) -> list[Finding]:
        """What is wrong with the folders that it has been handed off to."""
        return [found for delivery in self.deliveries for found in of_delivery(self, delivery)]

    @property
    def is_handed_off(self) -> bool:
        """Whether it was handed off as it stands, and every file of that is as it was written."""
        if not (self.run.is_handed_off and self.deliveries):
            return False
        return self.handoff_gate.is_open and not self.handoff_faults

    @property
    def what_declining_does(self) -> str:
        return "Ends the run for good. The files stay."

    @property
    def pause_checks(self) -> Sequence[Check]:
        """What must pass before the run may wait for the person."""
        return ()

    def require_live(self) -> None:
        """Raises if the run is over."""
        if self.is_over:
            cause = f"Run {self.run.number} was declined, and is over."
            raise VellumError(cause, f"{self.again} opens another.")

    # Where it stands

    @property
    def mark(self) -> bool | None:
        """Whether it has passed, for a list of work. None if the person declined it."""
        return None if self.run.is_ended else self.gate.is_open

    @property
    def shown_status(self) -> str:
        return "ended UNVERIFIED" if self.status is RunStatus.ENDED_UNVERIFIED else self.status

    @property
    def headline(self) -> str:
        if not self.is_opened:
            return f"{self.name}: no run yet"
        return f"{self.name}: run {self.run.number}, {self.shown_status}"

    @property
    def identity(self) -> dict[str, object]:
        """The fields by which `state.json` names the work."""
        return {self.KIND.noun: self.target}

    @property
    def state(self) -> dict[str, Any]:
        """What `state.json` says of this run."""
        state = {"phase": self.KIND.phase, "status": self.status, **self.identity}
        for stage in self.KIND.stages:
            state[stage.state_key or stage.name] = tally(self, stage, self.stage(stage.name))
        return state

    def to_json(self) -> dict[str, object]:
        return {
            "run": self.run.id or None,
            "number": self.run.number or None,
            **{key: value for key, value in self.state.items() if key != "phase"},
            "approved": self.handoff_gate.is_open,
            "handed_off": self.is_handed_off,
            "waived": self.waived,
            "receipts": [reviewer.to_json() for reviewer in self.reviewers.values()],
        }
