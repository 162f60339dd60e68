"""A design and its run at one moment: the gate, the status, and what comes next."""

from collections.abc import Container, Iterator, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Self

from vellum.core.checks.gate import Check
from vellum.core.storage import objects
from vellum.core.storage.change import Change
from vellum.core.storage.files import Files
from vellum.core.wording import counted, listed
from vellum.desks.tokens import layout
from vellum.desks.tokens.contract import ContractCheck, check_design, source_hash
from vellum.desks.tokens.export.formats import FORMATS, HANDED_OFF, Exports
from vellum.desks.tokens.export.sheet import Stamp
from vellum.desks.tokens.read.writeup import WriteupPage, cited_references, load_page
from vellum.desks.tokens.rules import review as rules
from vellum.desks.tokens.rules import writeup
from vellum.desks.tokens.runs.change_roles import CHANGE_ROLES
from vellum.desks.tokens.runs.existing_roles import roles_for
from vellum.desks.tokens.runs.in_place import InPlace, in_place_of, paths_read
from vellum.desks.tokens.runs.roles import ASSAY, BRIEF, KIND, PANEL, PROSPECT, ROLES
from vellum.review.rounds import faults, runs
from vellum.review.rounds.changes import Baseline, baselines, reviewable_baseline
from vellum.review.rounds.deliveries import Delivery
from vellum.review.rounds.events import GivenSource, Sealed
from vellum.review.rounds.roles import Role
from vellum.review.rounds.sealed_files import SealedFiles
from vellum.review.rounds.sealed_work import part_of, stays_inside
from vellum.review.rounds.work import GateRules, RunStatus, Work
from vellum.review.seal import Part, Seal, seal

if TYPE_CHECKING:
    from vellum.desks.tokens.runs.change import DesignChange
_MOST_NAMED = 6


class Design(Work):
    """A design directory, or token files where they are, with its run if it has one."""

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
        return cls.sealed_afresh(change, stream)

    @classmethod
    def sealed_afresh(cls, change: Change, stream: str) -> Self:
        """Seals what is there of the design on which a run has just been started."""
        run = runs.Run.load(change.view(), stream, KIND.stages)
        design = cls.of(change.view(), run)
        design.run.record(change, Sealed(list(seal(change, design.parts).parts), design._lacking))
        return design.refreshed(change.view())

    # Its files

    @cached_property
    def in_place(self) -> InPlace | None:
        """What it was started on, if it is reviewed in place and has no directory."""
        return in_place_of(self.run.start)

    @property
    def folder(self) -> str:
        """What its sealed files are named from. In place, that is the top of the project."""
        return "" if self.in_place else self.target

    @property
    def paths(self) -> list[str]:
        if not self.in_place:
            return super().paths
        sealed = (part.name for part in self.run.seal.parts)
        return list(dict.fromkeys((*sealed, self.in_place.config)))

    @cached_property
    def parts(self) -> list[Part]:
        if not self.in_place:
            return super().parts
        own = (path for path in paths_read(self.report) if stays_inside(self.files, path))
        found = (part_of(self.files, path, path) for path in own)
        return [part for part in found if part]

    @property
    def _lacking(self) -> list[str] | None:
        """The files that its tokens in place name, and that are not there."""
        if not self.in_place or self.report.themes:
            return None
        files = Files(self.files.root)
        self.in_place.check(files)
        return files.missed_so_far or None

    @property
    def copies(self) -> Iterator[str]:
        if not self.in_place:
            return super().copies
        return self.in_place.copies(self.files, [*self.hashes, *self.paths])

    @cached_property
    def is_inside(self) -> bool:
        if not self.in_place:
            return super().is_inside
        own = (path for path in self.in_place.paths if stays_inside(self.files, path))
        return any((self.files.root / path).exists() for path in own)

    @cached_property
    def report(self) -> ContractCheck:
        """What the token contract finds in its tokens."""
        return self._checked(self.files)

    def report_at(self, sealed: Seal, run: runs.Run | None = None) -> ContractCheck:
        """What the contract finds in its tokens as they were at any seal, from vellum's copies.

        `run` is the one that made the seal, if not this one. Raises if a copy is lost.
        """
        then = self.of(self.files, run) if run else self
        kept = {then.path_of(part.name): part.object for part in sealed.parts}
        return then._checked(SealedFiles(self.files, kept))

    @cached_property
    def listing(self) -> str:
        """What a judge reads of tokens in place, whose files may run to megabytes."""
        from vellum.desks.tokens.runs.listing import listing

        sealed = self.run.seal
        report = self.report if self.seal_holds else self.report_at(sealed)
        config = (part.object for part in sealed.parts if part.name == report.config.file)
        return listing(report, "".join(objects.fetch_text(self.files, kept) for kept in config))

    def _checked(self, files: Files) -> ContractCheck:
        return self.in_place.check(files) if self.in_place else check_design(files, self.folder)

    @cached_property
    def spec(self) -> WriteupPage:
        return load_page(self.files, f"{self.folder}/{layout.SPEC}")

    @cached_property
    def references(self) -> WriteupPage:
        return load_page(self.files, f"{self.folder}/{layout.REFERENCES}")

    def reseal(self, change: Change, names: Container[str] | None = None) -> str:
        """Seals the changes to these of its files, or to all. The others' seals stay."""
        run = self.run
        sealed = runs.hashes(run.seal)
        order = list(dict.fromkeys((*self.hashes, *sealed))) if self.in_place else layout.SEALED
        chosen = [name for name in order if names is None or name in names]
        changed = [name for name in chosen if sealed.get(name) != self.hashes.get(name)]
        if not changed:
            return ""
        fresh = seal(change, (part for part in self.parts if part.name in changed))
        kept = (part for part in run.seal.parts if part.name not in changed)
        parts = {part.name: part for part in (*kept, *fresh.parts)}
        run.record(change, Sealed([parts[name] for name in order if name in parts], self._lacking))
        named = listed(changed) if len(changed) <= _MOST_NAMED else counted(len(changed), "file")
        message = f"Sealed {named}."
        if any(ROLES[role].checks for role in run.standing):
            message += " The earlier approvals are void."
        return message

    @property
    def again(self) -> str:
        if not self.in_place:
            return super().again
        return f"`vellum tokens start {self.name} {self.in_place.options} --request TEXT`"

    @property
    def again_elsewhere(self) -> str:
        if not self.in_place:
            return super().again_elsewhere
        start = f"`vellum tokens start {self.name} --in-place PATH… --request TEXT`"
        return f"say where its files are now, with {start}"

    # Its exports

    @cached_property
    def stamp(self) -> Stamp:
        """What its exports say of themselves when they are handed off."""
        return Stamp(source_hash(self.files, self.report.paths), reviewed=True)

    @cached_property
    def exports(self) -> Exports:
        return Exports(self.report, self.stamp, self.name)

    def output(self, delivery: Delivery, name: str) -> bytes | None:
        if not (self.seal_holds and self.report.check.passed):
            return None
        formats = [each for each in FORMATS if name in self.exports.names(each)]
        return (
            self.exports.files(formats, [name]).get(name)
            if self.exports.check(formats).passed
            else None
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
            return CHANGE_ROLES
        return roles_for(has_spec=not self.in_place, waiver=self.waiver)

    # Its change since a hand-off

    @cached_property
    def baseline(self) -> Baseline | None:
        """The hand-off whose change its reviews are of. None if they are of the whole design."""
        return reviewable_baseline(self.files, self.run, seal_holds=self.seal_holds)

    @cached_property
    def change(self) -> "DesignChange | None":
        """What its judges and its approver are shown, if that is not the whole design."""
        from vellum.desks.tokens.runs.change import DesignChange

        return DesignChange(self, self.baseline) if self.baseline else None

    @property
    def has_change_to_ship(self) -> bool:
        """Whether it has been edited since this run handed it off."""
        is_current = self.seal_holds and self.run.is_handed_off
        return not (is_current or self.is_over) and bool(baselines(self.run))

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
            return (
                "It has been handed off."
                if self.in_place
                else f"It has been handed off. {self.to_plan}"
            )
        if self.gate.is_open and self.run.is_handed_off and self.handoff_faults:
            first = self.handoff_faults[0]
            return f"Its hand-off no longer stands. {first.issue} {first.fix}"
        if self.has_change_to_ship and self.state_check.passed and not self.deadlocked:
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
    def _step_to_ship(self) -> str:
        ship = self.command("ship")
        if self.is_rejected:
            again = f"To have it judged again as it is, run {self.command(faults.CONTINUE)}."
            return f"Next: revise the change, then {ship}. {again}"
        if not all(check.passed for check in self.file_checks):
            return f"Next: mend what {self.command('gate')} lists, then {ship}."
        return f"It has changed since its hand-off. Next: {ship}, which takes the change through."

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
            rounds = self.run.rounds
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
                "Rounds": f"assay {rounds[ASSAY]}, panel {rounds[PANEL]}",
                "Prospects": f"waived: “{self.waiver}”" if self.waiver else "",
                "History": self.past.summary,
            }
        found["Path"] = ", ".join(self.in_place.paths) if self.in_place else self.folder
        return {label: fact for label, fact in found.items() if fact}
