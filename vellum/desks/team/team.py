"""A team in its repository: its design, contract, reviews and approval, and the gates on them."""

import os
import shlex
from collections.abc import Iterator
from functools import cached_property

from vellum.core.checks.errors import RefusedError
from vellum.core.checks.finding import Finding, Location, Severity, worst_first
from vellum.core.checks.gate import Check, Gate
from vellum.core.checks.rule import Fault
from vellum.core.formats.field_reader import Said
from vellum.core.storage import objects
from vellum.core.storage.files import Files, inside, really_inside
from vellum.core.storage.interruption import interruption_checks
from vellum.core.storage.journal import Journal, Record, journal_damaged, load_journal
from vellum.desks.team import commands, layout, scripts
from vellum.desks.team.contract import Contract, Goal
from vellum.desks.team.design import TeamDesign
from vellum.desks.team.discovery.assets import in_repository
from vellum.desks.team.events import LensFiled, TeamHashes
from vellum.desks.team.host_setup import HostSetup
from vellum.desks.team.lenses import LENSES, Conflict, Lens, LensReport, conflicts_among
from vellum.desks.team.manifest import EmitManifest, load_manifest
from vellum.desks.team.record import TeamHistory
from vellum.desks.team.rules import common, gaps, preflight, release, review, roster, workflow
from vellum.desks.team.rules import contract as contract_rules
from vellum.desks.team.source import TeamFile
from vellum.review.rounds.copies import copies_of


def check(check_id: str, title: str, findings: list[Finding]) -> Check:
    return Check(check_id, title, worst_first(findings), Severity.BLOCKER)


def lint(contract: Contract) -> Check:
    rules = contract_rules.ALL if contract.source.is_readable else [contract_rules.schema]
    return check("contract", "The contract is sound", [f for rule in rules for f in rule(contract)])


def load_design(files: Files, path: str) -> TeamDesign:
    return TeamDesign(TeamFile.read(files, path))


def shown_path(files: Files, path: str | os.PathLike[str]) -> str:
    """From the root if it lies within, and otherwise in full."""
    full = os.path.normpath(files.root / path)
    return inside(files.root, full) or full.replace(os.sep, "/")


def way_out(files: Files, path: str) -> Fault | None:
    """If a link leads this path out of the repository."""
    real = os.path.realpath(files.root / path)
    if really_inside(files.root, real) is not None:
        return None
    issue = f"A link leads this out of the repository, to {real}."
    return Fault(path, Location(path), issue, "Put a real file or folder in the link's place.")


class Team:
    def __init__(self, files: Files, file: str, stray: Fault | None = None) -> None:
        """`files` is the repository, unless `stray` says why that cannot be worked in."""
        self.files, self.file, self.stray = files, file, stray
        self.design = files.load(file, load_design)
        self.is_named = layout.is_slug(self.design.name)
        self.name = str(self.design.name) if self.is_named else file
        self.hub = layout.Hub(self.name if self.is_named else "_")

    def seen_in(self, files: Files) -> "Team":
        return Team(files, self.file, self.stray)

    @cached_property
    def _handle(self) -> str:
        """What a command knows it by: nothing if it is the only team, else its name or path."""
        names = layout.hub_names(self.files)
        places = (self.hub.design, f"{layout.DOCS}/{self.name}/{layout.DESIGN}")
        if self.name not in names or self.file not in (*places, self.manifest.design):
            return shlex.quote(self.file)
        return self.name if len(names) > 1 else ""

    def command(self, words: str) -> str:
        """For a message, such that it acts on this team and on no other."""
        option = "--team " * words.startswith("gate")
        return f"`vellum team {words}{f' {option}{self._handle}' * bool(self._handle)}`"

    @cached_property
    def contract(self) -> Contract | None:
        typed = self.design.contract.replace("\\", "/")
        path = shown_path(self.files, os.path.join(os.path.dirname(self.file), typed))
        is_there = os.path.isfile(self.files.root / path)
        return Contract(TeamFile.read(self.files, path)) if is_there else None

    @property
    def goal(self) -> Goal:
        goal = self.contract.goal if self.contract else self.design.goal or Goal()
        return goal._replace(statement=goal.statement or self.design.brief)

    @property
    def contract_hash(self) -> str:
        return self.contract.source.hash if self.contract else ""

    @property
    def hashes(self) -> TeamHashes:
        return TeamHashes(self.design.source.hash, self.contract_hash)

    @cached_property
    def manifest(self) -> EmitManifest:
        return EmitManifest() if self.stray else load_manifest(self.files, self.hub)

    @cached_property
    def history(self) -> TeamHistory:
        return TeamHistory(Journal(()) if self.stray else load_journal(self.files, self.hub.stream))

    @cached_property
    def promoted(self) -> set[str]:
        """The skills that the person promoted, and that are still there."""
        names = self.history.promoted
        return {name for name in names if os.path.isfile(self.files.root / layout.skill_file(name))}

    @property
    def other_teams(self) -> list[str]:
        return (
            []
            if self.stray
            else [name for name in layout.hub_names(self.files) if name != self.name]
        )

    @cached_property
    def own_files(self) -> set[str]:
        own = {*self.manifest.files, *map(layout.skill_file, self.promoted)}
        if self.manifest.is_foreign:  # Another tool emitted this team.
            names = list(self.design.emitted_names())
            own |= {*map(layout.agent_file, names), *map(layout.skill_file, names)}
        return own

    def _copies(self) -> Iterator[str]:
        for file in (self.file, *([self.contract.source.file] if self.contract else [])):
            yield from copies_of(self.files, file)
        for folder in () if self.stray else (layout.HUBS, layout.DOCS):
            if os.path.isdir(self.files.root / folder):
                yield from copies_of(self.files, f"{folder}/{self.name}/")

    def _left_out(self) -> Iterator[str]:
        if not self.stray and os.path.isdir(self.files.root / self.hub.lenses):
            known = {self.hub.lens(lens.name) for lens in self.lenses}
            paths = (f"{self.hub.lenses}/{name}" for name in self.files.names(self.hub.lenses))
            yield from (path for path in paths if path not in known)

    def _design_findings(self) -> Iterator[Finding]:
        design = self.design
        yield from common.schema(design)
        if not design.source.is_readable:
            return
        errors = lint(self.contract).findings if self.contract else ()
        yield from common.contract(design, self.contract, errors)
        yield from common.goal_drift(design, self.contract)
        assets = () if self.stray else in_repository(self.files)
        yield from common.collision(
            design, {a.name for a in assets if a.path not in self.own_files}
        )
        yield from common.folder(design, self.files)
        yield from common.left_out(self._copies(), self._left_out())
        yield from common.reuse(design, self.other_teams)
        for rule in (*common.ALONE, *(roster.ALL if design.is_team else workflow.ALL), *gaps.ALL):
            yield from rule(design)

    @cached_property
    def checks(self) -> tuple[Check, ...]:
        """What the files alone can show."""
        host = HostSetup(None if self.stray else self.files)
        flight = [finding for rule in preflight.ALL for finding in rule(self.design, host)]
        return (
            *([lint(self.contract)] if self.contract else []),
            check("design", "The design is sound", list(self._design_findings())),
            check("preflight", "The repository's hooks let it work", flight),
        )

    @property
    def lenses(self) -> tuple[Lens, ...]:
        return LENSES[self.design.archetype]

    @cached_property
    def reports(self) -> dict[str, LensReport]:
        paths = {lens.name: self.hub.lens(lens.name) for lens in self.lenses if not self.stray}
        return {
            name: LensReport(name, TeamFile.read(self.files, path))
            for name, path in paths.items()
            if os.path.lexists(self.files.root / path)
        }

    @cached_property
    def current(self) -> dict[str, LensReport]:
        readable = (report for report in self.reports.values() if not report.source.faults)
        return {
            report.lens: report for report in readable if report.is_about(**self.hashes._asdict())
        }

    def is_witnessed(self, lens: str) -> bool:
        """Whether its file is a reviewer's reply as vellum received it."""
        filed = self.history.last_filed(lens)
        return bool(filed and filed.read(LensFiled).hash == self.reports[lens].source.hash)

    @cached_property
    def conflicts(self) -> list[Conflict]:
        return conflicts_among(list(self.current.values()))

    def choice(self, conflict: Conflict) -> str:
        return self.history.choice(conflict, self.design.source.hash)

    @property
    def undecided(self) -> list[Conflict]:
        return [conflict for conflict in self.conflicts if not self.choice(conflict)]

    @property
    def unreviewed(self) -> list[str]:
        return [lens.name for lens in self.lenses if lens.name not in self.current]

    def lens_check(self, *, waived: bool = False) -> Check:
        reports = list(self.reports.values())
        stale = [
            each for each in reports if each.lens not in self.current and not each.source.faults
        ]
        findings = [*review.schema(reports), *review.stale(stale, self.command)]
        findings += review.conflict(self.undecided, self.command)
        if waived and self.unreviewed:
            return check("lenses", "The missing lenses are waived, and none conflict", findings)
        findings += review.missing(self.unreviewed, self.file, self.command)
        return check("lenses", "Three lenses have reviewed it, and none conflict", findings)

    @cached_property
    def place_check(self) -> Check:
        strays = [self.stray] if self.stray else []
        for folder in () if self.stray else (".vellum/journal", ".vellum/objects", self.hub.lenses):
            strays += filter(None, [way_out(self.files, folder)])
        findings = release.path(strays)
        findings += journal_damaged(self.history.journal)
        return check("repository", "The repository is here, and its journal is whole", findings)

    @property
    def lost_its_record(self) -> bool:
        """Only an approved design is emitted, so one with no `.vellum/` has left that behind."""
        return objects.is_record_missing(self.files) and self.is_emitted

    @cached_property
    def approval_check(self) -> Check:
        verdict = self.history.verdict
        seen = verdict.read(TeamHashes) if verdict else self.hashes
        compared = zip(("design", "contract"), seen, self.hashes, strict=True)
        changed = [name for name, then, now in compared if then != now]
        findings = review.unapproved(
            verdict, changed, self.file, self.command, is_lost=self.lost_its_record
        )
        return check("approval", "You have approved these exact files", findings)

    @property
    def approval(self) -> Record | None:
        is_current = self.approval_check.passed and self.place_check.passed
        return self.history.verdict if is_current else None

    def unapproved_scripts(self, name: Said, command: str, exempt: str = "") -> list[Finding]:
        """A finding for each of its scripts that is not as approved, outside `exempt`."""
        changes = scripts.changed(self.files.root, self.history, command, exempt)
        return release.script(name, changes, self.command)

    def unapproved_gate_scripts(self) -> list[Finding]:
        """The same for all the gates of the design, if that is approved."""
        findings: list[Finding] = []
        if self.approval:
            for name, command in self.design.gates.items():
                if commands.is_runnable(command, self.design.tools):
                    findings += self.unapproved_scripts(name, command)
        return findings

    @cached_property
    def gate(self) -> Gate:
        """All that stands between the design and its agents."""
        lenses = self.lens_check(waived=bool(self.approval))
        reviewed = () if self.approval and not lenses.passed else (lenses,)
        findings = (*self.approval_check.findings, *self.unapproved_gate_scripts())
        approved = self.approval_check._replace(findings=findings)
        checks = (*self.checks, self.place_check, *reviewed, approved)
        return Gate(layout.DESK, (*interruption_checks(self.files), *checks))

    def refuse_unless(self, message: str, *checks: Check) -> None:
        gate = Gate(layout.DESK, checks)
        if not gate.is_open:
            raise RefusedError(message, gate)

    def require_workable(self, message: str) -> None:
        """Whatever is recorded needs a repository to go in, and a name to go under."""
        self.refuse_unless(message, self.place_check, *(() if self.is_named else self.checks))

    @property
    def is_emitted(self) -> bool:
        return self.hashes._asdict().items() <= self.manifest._asdict().items()

    @property
    def drafts(self) -> list[str]:
        return [gap.name for gap in self.design.gaps if gap.name not in self.promoted]
