"""A design and its run at one moment: the gate, the status, and what comes next."""

from collections.abc import Container, Sequence
from functools import cached_property
from typing import Self

from vellum.core.checks.gate import Check
from vellum.core.storage.change import Change
from vellum.core.wording import counted, listed
from vellum.desks.tokens import layout
from vellum.desks.tokens.contract import ContractCheck, check_design
from vellum.desks.tokens.export.formats import HANDED_OFF, Exports
from vellum.desks.tokens.export.sheet import Stamp
from vellum.desks.tokens.read.writeup import WriteupPage, cited_references, load_page
from vellum.desks.tokens.rules import review as rules
from vellum.desks.tokens.rules import writeup
from vellum.desks.tokens.runs.roles import ASSAY, BRIEF, KIND, PANEL, PROSPECT, ROLES
from vellum.review.rounds import faults, runs
from vellum.review.rounds.events import GivenSource, Sealed
from vellum.review.rounds.roles import Role
from vellum.review.rounds.work import GateRules, RunStatus, Work
from vellum.review.seal import seal


class Design(Work):
    """A design directory with its run, if it has one."""

    KIND = KIND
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

    @classmethod
    def open_run(
        cls, change: Change, target: str, request: str, sources: Sequence[GivenSource] = ()
    ) -> Self:
        stream = runs.start_run(change, layout.DESK, target, request, sources=list(sources))
        run = runs.Run.load(change.view(), stream, KIND.stages)
        design = cls.of(change.view(), run)
        design.run.record(change, Sealed(list(seal(change, design.parts).parts)))
        return design.refreshed(change.view())

    @cached_property
    def report(self) -> ContractCheck:
        """What the token contract finds in its tokens."""
        return check_design(self.files, self.folder)

    @cached_property
    def spec(self) -> WriteupPage:
        return load_page(self.files, f"{self.folder}/{layout.SPEC}")

    @cached_property
    def references(self) -> WriteupPage:
        return load_page(self.files, f"{self.folder}/{layout.REFERENCES}")

    def reseal(self, change: Change, names: Container[str] = layout.SEALED) -> str:
        """Seals the changes to these of its files, and leaves the others' seals as they are."""
        run = self.run
        sealed = runs.hashes(run.seal)
        chosen = [name for name in layout.SEALED if name in names]
        changed = [name for name in chosen if sealed.get(name) != self.hashes.get(name)]
        if not changed:
            return ""
        fresh = seal(change, (part for part in self.parts if part.name in changed))
        kept = (part for part in run.seal.parts if part.name not in changed)
        parts = {part.name: part for part in (*kept, *fresh.parts)}
        run.record(change, Sealed([parts[name] for name in layout.SEALED if name in parts]))
        message = f"Sealed {listed(changed)}."
        if any(ROLES[role].checks for role in run.standing):
            message += " The earlier approvals are void."
        return message

    @cached_property
    def token_checks(self) -> tuple[Check, Check]:
        """Whether its tokens meet the contract, and whether they can be exported."""
        report = self.report
        exports = Exports(report, Stamp("", reviewed=False), self.name)
        # Nothing stands in the way of DTCG, so the export check waits for the contract's.
        formats = HANDED_OFF if report.check.passed else ["dtcg"]
        return report.check, exports.check(formats)

    @cached_property
    def file_checks(self) -> tuple[Check, ...]:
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
            findings = self.stage_check(PROSPECT).findings
            brief = [finding for finding in findings if finding.key.endswith(f":{BRIEF}")]
            checks.append(self.check("design.prospect", "The brief is in", brief))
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
        if self.gate.is_open and self.run.is_handed_off:
            return f"It has been handed off. {self.to_plan}"
        if self.gate.is_open:
            return f"Next: {self.command('handoff' if self.run.approval else 'approve')}."
        if self.deadlocked:
            return "The run is deadlocked, and waits for you."
        if self.is_rejected and self.seal_check.passed and self.has_passed(PROSPECT):
            return self.revise_then(ASSAY)
        due = next((stage for stage in (PROSPECT, ASSAY) if not self.has_passed(stage)), PANEL)
        first_role = self.stage(due)[0].role
        if all(check.passed for check in self.prerequisites(first_role)):
            return f"Next: {self.command(f'run {due}')}."
        can_be_written = self.state_check.passed and not faults.copy_checks(self)
        if can_be_written and not all(check.passed for check in self.file_checks):
            return f"Next: write the design; {self.command('gate')} lists what it lacks."
        first = self.gate.failures[0]
        return f"{first.issue} {first.fix}"

    @property
    def to_plan(self) -> str:
        """A sentence that says how to go on from its hand-off."""
        start = f"`vellum plan start NAME --design {self.name} --request TEXT`"
        return f"A plan for it begins with {start}."

    @property
    def facts(self) -> dict[str, str]:
        found = {}
        if self.is_inside:
            themes = self.report.themes
            counts = themes[0].counts if themes else {}
            references = list(cited_references(self.references))
            rounds = self.run.rounds
            found = {
                "Direction": self.spec.direction,
                "References": counted(len(references), "entry", "entries"),
                "Tokens": ", ".join(f"{group} {number}" for group, number in counts.items()),
                "Rounds": f"assay {rounds[ASSAY]}, panel {rounds[PANEL]}",
                "History": self.past.summary,
            }
        found["Path"] = self.folder
        return {label: fact for label, fact in found.items() if fact}
