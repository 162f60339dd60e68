"""A design and its run at one moment: the gate, the status, and what comes next."""

from collections.abc import Container, Iterator, Sequence
from functools import cached_property
from typing import Any, Self

from vellum.core.checks.gate import Check, Gate
from vellum.core.storage.change import Change
from vellum.core.storage.files import Files
from vellum.core.storage.interruption import interruption_checks
from vellum.core.storage.journal import journal_damaged
from vellum.core.wording import counted, listed
from vellum.desks.tokens import layout
from vellum.desks.tokens.contract import ContractCheck, check_design
from vellum.desks.tokens.export.formats import HANDED_OFF, Exports
from vellum.desks.tokens.export.sheet import Stamp
from vellum.desks.tokens.read.writeup import WriteupPage, entries, load_page
from vellum.desks.tokens.rules import review as rules
from vellum.desks.tokens.rules import writeup
from vellum.desks.tokens.runs import prompts
from vellum.desks.tokens.runs.roles import ASSAY, BRIEF, PANEL, PROSPECT, ROLES, STAGES
from vellum.review.recording import Dispatch
from vellum.review.rounds import faults, runs
from vellum.review.rounds.copies import copies_of, originals
from vellum.review.rounds.reviewer import Reviewer
from vellum.review.rounds.roles import Role
from vellum.review.rounds.work import APPROVED, AWAITING, DONE, Work, part_of, stays_inside
from vellum.review.seal import Part, Seal, seal

PROSPECTING, SMELTING, ASSAYING, CRITIQUE = "prospecting", "smelting", "assay", "critique"


def _sealed_parts(files: Files, folder: str) -> Iterator[Part]:
    return filter(None, (part_of(files, f"{folder}/{name}", name) for name in layout.SEALED))


class Design(Work):
    DESK, NOUN, PHASE, EVIDENCE = layout.DESK, "design", layout.PHASE, layout.EVIDENCE
    ROLES, STAGES = ROLES, STAGES

    @classmethod
    def on_disk(cls, files: Files) -> Iterator[str]:
        names = originals(files, layout.DESIGNS)
        return (f"{layout.DESIGNS}/{name[:-1]}" for name in names if name.endswith("/"))

    @classmethod
    def open_run(
        cls, change: Change, target: str, request: str, sources: Sequence[list[str]] = ()
    ) -> Self:
        stream = runs.start_run(change, layout.DESK, target, request, {"sources": list(sources)})
        run = runs.Run.load(change.view(), stream, STAGES)
        sealed = seal(change, _sealed_parts(change.view(), target))
        run.record(change, runs.SEALED, seal=sealed.to_json())
        return cls.of(change.files, run).refreshed(change.view())

    @property
    def folder(self) -> str:
        return self.target

    @cached_property
    def is_inside(self) -> bool:
        return stays_inside(self.files, self.folder) and (self.files.root / self.folder).is_dir()

    @cached_property
    def report(self) -> ContractCheck:
        return check_design(self.files, self.folder)

    @cached_property
    def spec(self) -> WriteupPage:
        return load_page(self.files, f"{self.folder}/{layout.SPEC}")

    @cached_property
    def references(self) -> WriteupPage:
        return load_page(self.files, f"{self.folder}/{layout.REFERENCES}")

    @cached_property
    def hashes(self) -> dict[str, str]:
        parts = _sealed_parts(self.files, self.folder) if self.is_inside else ()
        return {part.name: part.hash for part in parts}

    @property
    def copies(self) -> Iterator[str]:
        for name in ("", *layout.SEALED):
            yield from copies_of(self.files, f"{self.folder}/{name}")

    def reseal(self, change: Change, names: Container[str] = layout.SEALED) -> str:
        run, old = self.run, runs.hashes(self.run.seal)
        changed = [n for n in layout.SEALED if n in names and old.get(n) != self.hashes.get(n)]
        if not changed:
            return ""
        fresh = seal(
            change, (p for p in _sealed_parts(self.files, self.folder) if p.name in changed)
        )
        kept = (part for part in run.seal.parts if part.name not in changed)
        parts = {part.name: part for part in (*kept, *fresh.parts)}
        sealed = Seal(tuple(parts[name] for name in layout.SEALED if name in parts))
        run.record(change, runs.SEALED, seal=sealed.to_json())
        had_verdicts = any(ROLES[role].checks for role in run.standing)
        return f"Sealed {listed(changed)}.{' The earlier approvals are void.' * had_verdicts}"

    def reports_for(self, reviewer: Reviewer) -> list[Reviewer]:
        if reviewer.role.stage == ASSAY:
            return self.stage(PROSPECT)
        return [] if reviewer.role.name == BRIEF else [self.reviewers[BRIEF]]

    def command_prompt(self, reviewer: Reviewer, sent: Dispatch) -> str:
        return prompts.command_prompt(reviewer)

    def host_prompt(self, reviewer: Reviewer, dispatch_id: str) -> str:
        return prompts.host_prompt(reviewer)

    def _reviewed(self, stage: str, title: str) -> Check:
        vacancies = {PROSPECT: rules.design_prospect, ASSAY: rules.design_assay}
        reviewers = self.stage(stage)
        vacant = vacancies.get(stage, rules.design_panel)(reviewers)
        receipts = (*rules.receipt_unbacked(reviewers), *faults.of_receipts(reviewers))
        return self.check(f"design.{stage}", title, vacant, receipts)

    @cached_property
    def state_check(self) -> Check:
        opened = rules.design_state(self)
        title = "A run is open, and its journal is whole"
        return self.check("design.state", title, opened, journal_damaged(self.run.journal))

    @cached_property
    def prospect_check(self) -> Check:
        return self._reviewed(PROSPECT, "All five prospects have reported")

    @cached_property
    def file_checks(self) -> tuple[Check, ...]:
        report, spec, themes = self.report, self.spec, self.report.themes
        exports = Exports(report, Stamp("", False), self.name)
        prose = (name for name in self.hashes if name.endswith(".md"))
        return (
            report.check,
            exports.check(HANDED_OFF if report.check.passed else ["dtcg"]),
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

    @cached_property
    def seal_check(self) -> Check:
        return self.check("design.seal", "The files match their seals", rules.design_seal(self))

    @cached_property
    def deadlock_check(self) -> Check:
        deadlock = rules.design_deadlock(self)
        check = self.check(
            "design.deadlock", "There are rounds left", deadlock, rules.design_finding(self)
        )
        return check._replace(priority=-1)

    @cached_property
    def assay_check(self) -> Check:
        return self._reviewed(ASSAY, f"The assay approves (round {self.run.rounds[ASSAY]})")

    def prerequisites(self, role: Role) -> list[Check]:
        checks = [self.state_check, self.deadlock_check]
        if not self.is_inside or role.name == BRIEF:
            return checks
        if role.stage == PROSPECT:
            brief = tuple(f for f in self.prospect_check.findings if f.key.endswith(f":{BRIEF}"))
            return [*checks, self.check("design.prospect", "The brief is in", brief)]
        checks += (self.prospect_check, *self.file_checks, self.seal_check)
        return [*checks, self.assay_check] if role.stage == PANEL else checks

    @cached_property
    def _earned(self) -> Gate:
        if not self.is_inside:
            return Gate(layout.DESK, (self.state_check,))
        checks = (
            *(self.state_check, self.prospect_check, *self.file_checks, self.seal_check),
            self.assay_check,
            self._reviewed(PANEL, f"The panel approves (round {self.run.rounds[PANEL]})"),
            self.deadlock_check,
        )
        return Gate(layout.DESK, checks)

    @cached_property
    def gate(self) -> Gate:
        claims = rules.design_claim(self)
        claim = self.check("design.claim", "state.json is checked against the journal", claims)
        return Gate(layout.DESK, (*interruption_checks(self.files), *self._earned.checks, claim))

    @property
    def approval_check(self) -> Check:
        return self.check("design.approval", "You have approved it", rules.design_approval(self))

    @cached_property
    def status(self) -> str:
        run = self.run
        if run.is_ended:
            return DONE
        if self._earned.is_open:
            return APPROVED if run.approval else AWAITING
        if run.deadlocked or run.is_paused:
            return AWAITING
        if not self.has_passed(PROSPECT):
            return PROSPECTING
        if self.has_passed(ASSAY):
            return CRITIQUE
        is_out = self.seal_check.passed and any(reviewer.waiting for reviewer in self.stage(ASSAY))
        return ASSAYING if is_out else SMELTING

    @property
    def state(self) -> dict[str, Any]:
        prospects, panel, rounds = self.stage(PROSPECT), self.stage(PANEL), self.run.rounds
        return {
            "phase": self.PHASE,
            "status": self.status,
            "design": self.folder,
            "prospect": {"required": len(prospects), "reported": sum(s.holds for s in prospects)},
            "assay": {
                "verdict": "approve" if self.has_passed(ASSAY) else "pending",
                "round": rounds[ASSAY],
            },
            "panel": {
                "required": len(panel),
                "approved": sum(reviewer.holds for reviewer in panel),
                "round": rounds[PANEL],
                "verdicts": self.verdicts(PANEL),
            },
        }

    @property
    def next_step(self) -> str:
        if self.run.is_ended:
            return "The run was declined, and is over."
        if self.gate.is_open and self.run.is_handed_off:
            return f"It has been handed off. {self.to_plan}"
        if self.gate.is_open:
            return f"Next: {self.command('handoff' if self.run.approval else 'approve')}."
        if self.run.deadlocked:
            return "The run is deadlocked, and waits for you."
        if self.run.rejections_stand and self.seal_check.passed and not self.has_passed(ASSAY):
            return f"Next: revise the design, then {self.command('run assay')}."
        due = next((s for s in (PROSPECT, ASSAY, PANEL) if not self.has_passed(s)), PANEL)
        if all(check.passed for check in self.prerequisites(self.stage(due)[0].role)):
            return f"Next: {self.command(f'run {due}')}."
        is_due = self.state_check.passed and not faults.copy_checks(self)
        if is_due and not all(check.passed for check in self.file_checks):
            return f"Next: write the design; {self.command('gate')} lists what it lacks."
        return self.first_fix

    @property
    def to_plan(self) -> str:
        start = f"`vellum plan start NAME --design {self.name} --request TEXT`"
        return f"A plan for it begins with {start}."

    @property
    def facts(self) -> dict[str, str]:
        found = {"Path": self.folder}
        if self.is_inside:
            counts = next((theme.counts for theme in self.report.themes), {})
            rounds = self.run.rounds
            found = {
                "Direction": self.spec.direction,
                "References": counted(len(list(entries(self.references))), "entry", "entries"),
                "Tokens": ", ".join(f"{group} {number}" for group, number in counts.items()),
                "Rounds": f"assay {rounds[ASSAY]}, panel {rounds[PANEL]}",
                **found,
            }
        return {label: fact for label, fact in found.items() if fact}
