"""A design and its run at one moment: the gate, the status, and what comes next."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import Any

from vellum.core.decoding import digest
from vellum.core.errors import UnreadableError, VellumError
from vellum.core.files import Files, inside
from vellum.core.finding import Finding, Severity
from vellum.core.gate import Check, Gate
from vellum.core.guard import rough_text
from vellum.core.journal import Journal, journal_damaged
from vellum.core.jsonfile import load_object
from vellum.core.review import Failure
from vellum.core.runs import Run, hashes, streams_of
from vellum.core.seal import Part
from vellum.tokens import layout
from vellum.tokens.contract import Report, check_design
from vellum.tokens.export.formats import HANDED_OFF, Exports
from vellum.tokens.export.sheet import Stamp
from vellum.tokens.rules import review as rules
from vellum.tokens.rules import writeup
from vellum.tokens.runs.roles import ASSAY, BRIEF, PANEL, PROSPECT, ROLES, STAGES, Role
from vellum.tokens.runs.seats import Seat
from vellum.tokens.runs.writeup import Page, load_page

PHASE = "crucible"
PROSPECTING, SMELTING, ASSAYING, CRITIQUE = "prospecting", "smelting", "assay", "critique"
AWAITING, APPROVED, DONE = "awaiting-user", "approved", "done"


def load_runs(files: Files) -> Iterator[Run]:
    """Newest first, each read only when it is reached."""
    return (Run.load(files, stream, STAGES) for stream in streams_of(files, layout.DESK)[::-1])


def load_state(files: Files) -> dict[str, Any]:
    """`state.json` is never believed, so a damaged one is as good as none."""
    with suppress(VellumError):
        return load_object(files, layout.STATE) or {}
    return {}


def design_in_state(files: Files) -> str | None:
    state = load_state(files)
    named = state.get("design") if state.get("phase", PHASE) == PHASE else None
    return inside(files.root, named) if isinstance(named, str) else None


def sealed_parts(files: Files, folder: str) -> Iterator[Part]:
    for name in layout.SEALED:
        with suppress(UnreadableError):  # The gate says why it cannot be read.
            if (data := files.data(f"{folder}/{name}")) is not None:
                text = rough_text(data)
                yield Part(name, text, digest(text))


def is_folder_inside(files: Files, folder: str) -> bool:
    """Also when links are followed."""
    if inside(files.root, folder) != folder:
        return False
    real = (files.root / folder).resolve()
    return real.is_dir() and real.is_relative_to(files.root.resolve())


def _check(check_id: str, title: str, *findings: Iterable[Finding]) -> Check:
    own = (replace(finding, audit=layout.DESK) for group in findings for finding in group)
    return Check(check_id, title, tuple(own), Severity.BLOCKER)


class Design:
    def __init__(self, files: Files, folder: str, run: Run | None = None) -> None:
        self.files = files
        self.folder = folder
        self.name = folder.rpartition("/")[2]
        self.is_opened = run is not None
        self.run = run or Run(f"{layout.DESK}_0", Journal(()), STAGES)

    @classmethod
    def of(cls, files: Files, run: Run) -> "Design":
        return cls(files, run.target, run)

    def refreshed(self, files: Files) -> "Design":
        return Design.of(files, Run.load(files, self.run.stream, STAGES))

    @cached_property
    def is_inside(self) -> bool:
        return is_folder_inside(self.files, self.folder)

    @cached_property
    def report(self) -> Report:
        return check_design(self.files, self.folder)

    @cached_property
    def spec(self) -> Page:
        return load_page(self.files, f"{self.folder}/{layout.SPEC}")

    @cached_property
    def references(self) -> Page:
        return load_page(self.files, f"{self.folder}/{layout.REFERENCES}")

    @cached_property
    def hashes(self) -> dict[str, str]:
        parts = sealed_parts(self.files, self.folder) if self.is_inside else ()
        return {part.name: part.hash for part in parts}

    @cached_property
    def seats(self) -> dict[str, Seat]:
        seal_holds = self.hashes == hashes(self.run.seal)
        return {
            name: Seat(self.files, self.run, role, seal_holds, self._filed_at)
            for name, role in ROLES.items()
        }

    @cached_property
    def _all_runs(self) -> list[Run]:
        return list(load_runs(self.files))

    def _filed_at(self, path: str) -> set[str]:
        completions = (done for run in self._all_runs for done in run.completions)
        return {done.reply for done in completions if done.dispatch.details["evidence"] == path}

    def stage(self, name: str) -> list[Seat]:
        return [seat for seat in self.seats.values() if seat.role.stage == name]

    def has_passed(self, stage: str) -> bool:
        return all(seat.holds for seat in self.stage(stage))

    @cached_property
    def open_findings(self) -> list[Finding]:
        """Why the last rejected round was rejected, until its stage passes."""
        rejections = ((self.seats[done.dispatch.role], done) for done in self.run.rejections)
        return rules.design_finding([r for r in rejections if not self.has_passed(r[0].role.stage)])

    def _receipts(self, stage: str) -> Iterator[Finding]:
        seats = self.stage(stage)
        for seat in seats:
            last = seat.last_try
            yield from seat.faults(seat.standing or (last if isinstance(last, Failure) else None))
        for receipt_rule in (rules.receipt_unbacked, rules.receipt_stale, rules.receipt_changed):
            yield from receipt_rule(seats)

    def _reviewed(self, stage: str, title: str) -> Check:
        vacancies = {PROSPECT: rules.design_prospect, ASSAY: rules.design_assay}
        vacant = vacancies.get(stage, rules.design_panel)(self.stage(stage))
        return _check(f"design.{stage}", title, vacant, self._receipts(stage))

    @cached_property
    def state_check(self) -> Check:
        opened = rules.design_state(
            self.run if self.is_opened else None, self.folder, self.is_inside
        )
        title = "A run is open, and its journal is whole"
        return _check("design.state", title, opened, journal_damaged(self.run.journal))

    @cached_property
    def prospect_check(self) -> Check:
        return self._reviewed(PROSPECT, "All five prospects have reported")

    @cached_property
    def file_checks(self) -> tuple[Check, ...]:
        """What can be told from the design's own files."""
        report, spec, themes = self.report, self.spec, self.report.themes
        exports = Exports(report, Stamp("", False), self.name)
        return (
            report.check,
            exports.check(HANDED_OFF if report.check.passed else ["dtcg"]),
            _check(
                "design.heading", "The spec has its five sections", writeup.design_heading(spec)
            ),
            _check(
                "design.rationale",
                "The rationale names every group",
                writeup.design_rationale(spec, themes),
            ),
            _check(
                "design.guide",
                "The guide's token paths are checked",
                writeup.design_guide(spec, themes),
            ),
            _check(
                "design.references",
                "The references are listed",
                writeup.design_references(self.references),
            ),
        )

    @cached_property
    def seal_check(self) -> Check:
        broken = rules.design_seal(self.folder, hashes(self.run.seal), self.hashes)
        return _check("design.seal", "The files match their seals", broken * self.is_opened)

    @cached_property
    def deadlock_check(self) -> Check:
        deadlock = rules.design_deadlock(self.run)
        check = _check("design.deadlock", "There are rounds left", deadlock, self.open_findings)
        return check._replace(priority=-1)

    @cached_property
    def assay_check(self) -> Check:
        return self._reviewed(ASSAY, f"The assay approves (round {self.run.rounds[ASSAY]})")

    def prerequisites(self, role: Role) -> list[Check]:
        """No judge's time is spent on what a check can refuse, or on what cannot count."""
        checks = [self.state_check, self.deadlock_check]
        if not self.is_inside or role.name == BRIEF:
            return checks
        if role.stage == PROSPECT:
            brief = tuple(f for f in self.prospect_check.findings if f.key.endswith(f":{BRIEF}"))
            return [*checks, _check("design.prospect", "The brief is in", brief)]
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
        is_about_this = design_in_state(self.files) == self.folder
        claims = rules.design_claim(load_state(self.files), self.state) if is_about_this else ()
        claim = _check("design.claim", "state.json is checked against the journal", claims)
        return Gate(layout.DESK, (*self._earned.checks, claim))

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
        is_out = self.seal_check.passed and any(seat.waiting for seat in self.stage(ASSAY))
        return ASSAYING if is_out else SMELTING

    @property
    def state(self) -> dict[str, Any]:
        """What `state.json` says of this run."""
        prospects, panel, rounds = self.stage(PROSPECT), self.stage(PANEL), self.run.rounds
        said = [seat.standing for seat in panel if seat.standing and seat.holds]
        if not said and self.run.rejections_stand and self.seal_check.passed:
            said = [r for r in self.run.rejections if r.dispatch.details["stage"] == PANEL]
        return {
            "phase": PHASE,
            "status": self.status,
            "design": self.folder,
            "prospect": {"required": len(prospects), "reported": sum(s.holds for s in prospects)},
            "assay": {
                "verdict": "approve" if self.has_passed(ASSAY) else "pending",
                "round": rounds[ASSAY],
            },
            "panel": {
                "required": len(panel),
                "approved": sum(seat.holds for seat in panel),
                "round": rounds[PANEL],
                "verdicts": [
                    {
                        "critic": d.dispatch.role,
                        "verdict": d.verdict,
                        "round": d.dispatch.details["round"],
                    }
                    for d in said
                ],
            },
        }
