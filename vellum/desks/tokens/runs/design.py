"""A design and its run at one moment: the gate, the status, and what comes next."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from vellum.core.checks.gate import Check
from vellum.core.wording import counted
from vellum.desks.tokens.export.formats import HANDED_OFF, Exports
from vellum.desks.tokens.export.sheet import Stamp
from vellum.desks.tokens.read.writeup import cited_references
from vellum.desks.tokens.rules import review as rules
from vellum.desks.tokens.rules import writeup
from vellum.desks.tokens.runs.change_roles import CHANGE_ROLES
from vellum.desks.tokens.runs.existing_roles import roles_for, told_of_waiver
from vellum.desks.tokens.runs.roles import ASSAY, BRIEF, PANEL, PROSPECT
from vellum.desks.tokens.runs.since_handoff import DesignSinceHandoff
from vellum.review.rounds import faults
from vellum.review.rounds.events import Sealed
from vellum.review.rounds.roles import Role
from vellum.review.rounds.work import GateRules, RunStatus
from vellum.review.seal import Seal


class Design(DesignSinceHandoff):
    """A design directory, or token files where they are, with its run if it has one."""

    RULES = GateRules(
        state=rules.design_state,
        seal=rules.design_seal,
        vacant={
            PROSPECT: rules.design_prospect,
            ASSAY: rules.design_assay,
            PANEL: rules.design_panel,
        },
        unbacked=rules.receipt_unbacked,
        finding=rules.design_finding,
        deadlock=rules.design_deadlock,
        claim=rules.design_claim,
        approval=rules.design_approval,
    )

    # Its reviewers

    @property
    def waiver(self) -> str | None:
        """The person's reason for doing without the prospects, if that stands."""
        return next((each["reason"] for each in self.waived), None)

    @property
    def began_with_tokens(self) -> bool:
        """Whether its tokens were there when its run began, so that no prospect could lead them."""
        if self.in_place:
            return True
        first = self.run.journal.read(Sealed)[:1]
        return any(self.report_at(Seal(tuple(each.seal))).token_count for each in first)

    @property
    def roles(self) -> Mapping[str, Role]:
        if self.baseline:
            return told_of_waiver(CHANGE_ROLES, self.waiver)
        return roles_for(has_spec=not self.in_place, waiver=self.waiver)

    # Its checks

    @property
    def usual_formats(self) -> Sequence[str]:
        """What a first hand-off writes, unless the person chooses."""
        return ("css",) if self.in_place else HANDED_OFF

    @cached_property
    def token_checks(self) -> tuple[Check, ...]:
        """Whether its tokens meet the contract, and whether they can be exported."""
        report = self.report
        exports = Exports(report, Stamp("", reviewed=False), self.name)
        # Nothing stands in the way of DTCG, so the export check waits for the contract's.
        formats = self.usual_formats if report.check.passed else ["dtcg"]
        contract = self.in_place.checks(self, report) if self.in_place else [report.check]
        return *contract, exports.check(formats)

    @cached_property
    def file_checks(self) -> tuple[Check, ...]:
        if self.in_place:
            return (*faults.copy_checks(self), *self.token_checks)
        spec = self.spec
        themes = self.report.themes
        prose = (name for name in self.hashes if name.endswith(".md"))
        return (
            *self.token_checks,
            self.check(
                "design.heading", "The spec has its five sections", writeup.design_heading(spec)
            ),
            self.check(
                "design.rationale",
                "The rationale names every group",
                writeup.design_rationale(spec, themes),
            ),
            self.check(
                "design.guide",
                "The guide's token paths are checked",
                writeup.design_guide(spec, themes),
            ),
            self.check(
                "design.references",
                "The references are listed",
                writeup.design_references(self.references),
            ),
            *faults.copy_checks(self),
            *faults.garbling_checks(self, (f"{self.folder}/{name}" for name in prose)),
        )

    def prerequisites(self, role: Role) -> list[Check]:
        """What must pass before a role is dispatched. A prospector also waits for the brief."""
        checks = super().prerequisites(role)
        if self.is_inside and role.stage == PROSPECT and role.name != BRIEF:
            own = [self.reviewers[BRIEF]]
            findings = (*rules.design_prospect(own), *self.stage_check(PROSPECT).findings)
            brief = {each.key: each for each in findings if each.key.endswith(f":{BRIEF}")}
            checks.append(self.check("design.prospect", "The brief is in", brief.values()))
        return checks

    @cached_property
    def status(self) -> RunStatus:
        run = self.run
        if run.is_ended:
            return RunStatus.DONE
        if self.earned.is_open:
            return RunStatus.APPROVED if run.approval else RunStatus.AWAITING
        if self.deadlocked or run.is_paused:
            return RunStatus.AWAITING
        if not self.has_passed(PROSPECT):
            return RunStatus.PROSPECTING
        if self.has_passed(ASSAY):
            return RunStatus.CRITIQUE
        if self.seal_check.passed and any(reviewer.waiting for reviewer in self.stage(ASSAY)):
            return RunStatus.ASSAYING
        return RunStatus.SMELTING

    @property
    def next_step(self) -> str:
        if self.run.is_ended:
            return "The run was declined, and is over."
        if self.is_handed_off:
            said = "It has been handed off."
            if self.is_taken_back:
                said = "The change was taken back, so it stands as it was approved and handed off."
            return said if self.in_place else f"{said} {self.to_plan}"
        if self.gate.is_open and self.run.is_handed_off and self.handoff_faults:
            first = self.handoff_faults[0]
            return f"Its hand-off no longer stands. {first.issue} {first.fix}"
        can_go_on = self.state_check.passed and not self.deadlocked
        if self.has_change_to_ship and can_go_on and not self.handoff_gate.is_open:
            return self._step_to_ship
        if self.gate.is_open:
            return f"Next: {self.command('handoff' if self.run.approval else 'approve')}."
        if self.deadlocked:
            return "The run is deadlocked, and waits for you."
        if self.is_rejected and self.seal_check.passed and self.has_passed(PROSPECT):
            return self.revise_then(ASSAY)
        due = next((stage for stage in (PROSPECT, ASSAY) if not self.has_passed(stage)), PANEL)
        first_role = self.stage(due)[0].role
        if all(check.passed for check in self.prerequisites(first_role)):
            step = self.command(f"run {due}")
            if self.in_place and due == PROSPECT:
                step += f", or do without them by {self.command('waive --reason TEXT')}"
            return f"Next: {step}."
        can_be_written = self.state_check.passed and not faults.copy_checks(self)
        if can_be_written and not all(check.passed for check in self.file_checks):
            verb = "mend" if self.in_place else "write"
            return f"Next: {verb} the design; {self.command('gate')} lists what it lacks."
        first = self.gate.failures[0]
        return f"{first.issue} {first.fix}"

    @property
    def mark(self) -> bool | None:
        return False if self.run.is_handed_off and self.handoff_faults else super().mark

    @property
    def to_plan(self) -> str:
        """A sentence that says how to go on from its hand-off."""
        start = f"`vellum plan start NAME --design {self.name} --request TEXT`"
        return f"A plan for it begins with {start}."

    @property
    def facts(self) -> dict[str, str]:
        if self.is_inside and self.change:
            return self.change.facts
        found = {}
        if self.is_inside:
            themes = self.report.themes
            counts = themes[0].counts if themes else {}
            if self.in_place:
                found["Sealed"] = counted(len(self.parts), "file")
                found["Contrast"] = (
                    f"{counted(sum(map(len, self.report.pairings)), 'pair')} measured"
                )
                found["Themes"] = ", ".join(theme.name for theme in themes if theme.name)
            else:
                references = list(cited_references(self.references))
                found["Direction"] = self.spec.direction
                found["References"] = counted(len(references), "entry", "entries")
            found |= {
                "Tokens": ", ".join(f"{group} {number}" for group, number in counts.items()),
                "Rounds": f"assay {self.round_of(ASSAY)}, panel {self.round_of(PANEL)}",
                "Prospects": f"waived: “{self.waiver}”" if self.waiver else "",
                "History": self.past.summary,
            }
        found["Path"] = ", ".join(self.in_place.paths) if self.in_place else self.folder
        return {label: fact for label, fact in found.items() if fact}
