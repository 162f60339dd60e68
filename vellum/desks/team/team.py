"""A team in its repository: its design, contract, reviews and approval, and the gates on them."""

import os
import shlex
from collections.abc import Iterator
from functools import cached_property

from vellum.core.checks.errors import RefusedError
from vellum.core.checks.finding import Finding, Location, Severity, worst_first
from vellum.core.checks.gate import Check, Gate, NotDone
from vellum.core.checks.rule import Fault
from vellum.core.formats.field_reader import Said
from vellum.core.storage import objects
from vellum.core.storage.files import Files, inside, really_inside
from vellum.core.storage.interruption import interruption_checks
from vellum.core.storage.journal import Journal, Record, journal_damaged, load_journal
from vellum.core.wording import listed
from vellum.desks.team import commands, layout, scripts
from vellum.desks.team.contract import Contract, Goal
from vellum.desks.team.design import TeamDesign
from vellum.desks.team.discovery.assets import in_repository
from vellum.desks.team.events import LensFiled, TeamHashes
from vellum.desks.team.host_setup import HostSetup
from vellum.desks.team.lenses import LENSES, Conflict, Lens, LensReport, conflicts_among, lens_of
from vellum.desks.team.manifest import EmitManifest, load_manifest
from vellum.desks.team.past import TeamPast, content_of
from vellum.desks.team.record import TeamHistory
from vellum.desks.team.rules import common, gaps, preflight, release, review, roster, workflow
from vellum.desks.team.rules import contract as contract_rules
from vellum.desks.team.source import TeamFile
from vellum.review.rounds.copies import copies_of
from vellum.review.rounds.open_findings import labels


def check(check_id: str, title: str, findings: list[Finding]) -> Check:
    """Returns a check that only a blocker fails."""
    return Check(check_id, title, worst_first(findings), Severity.BLOCKER)


def lint(contract: Contract) -> Check:
    """Checks a contract by itself."""
    rules = contract_rules.ALL if contract.source.is_readable else [contract_rules.schema]
    return check("contract", "The contract is sound", [f for rule in rules for f in rule(contract)])


def load_design(files: Files, path: str) -> TeamDesign:
    return TeamDesign(TeamFile.read(files, path))


def shown_path(files: Files, path: str | os.PathLike[str]) -> str:
    """Returns a path from the root if it lies within that, and otherwise in full."""
    full = os.path.normpath(files.root / path)
    return inside(files.root, full) or full.replace(os.sep, "/")


def link_out_of_repository(files: Files, path: str) -> Fault | None:
    """Returns a fault if a symlink leads this path out of the repository."""
    real = os.path.realpath(files.root / path)
    if really_inside(files.root, real) is not None:
        return None
    issue = f"A link leads this out of the repository, to {real}."
    return Fault(path, Location(path), issue, "Put a real file or folder in the link's place.")


class Team:
    """One design, with its contract, reports and journal, each read when it is first needed."""

    def __init__(self, files: Files, file: str, target_fault: Fault | None = None) -> None:
        """Reads the design at `file`.

        `files` is its repository, unless `target_fault` says why that cannot be worked in.
        """
        self.files = files
        self.file = file
        self.target_fault = target_fault
        self.design = files.load(file, load_design)
        self.is_named = layout.is_slug(self.design.name)
        self.name = str(self.design.name) if self.is_named else file
        self.hub = layout.Hub(self.name if self.is_named else "_")

    def seen_in(self, files: Files) -> "Team":
        """Reads the same team again, from another view of the files."""
        return Team(files, self.file, self.target_fault)

    @cached_property
    def _handle(self) -> str:
        """What a command knows it by: nothing if it is the only team, else its name or path."""
        names = layout.hub_names(self.files)
        places = (self.hub.design, f"{layout.DOCS}/{self.name}/{layout.DESIGN}")
        if self.name not in names or self.file not in (*places, self.manifest.design):
            return shlex.quote(self.file)
        return self.name if len(names) > 1 else ""

    def command(self, words: str) -> str:
        """Spells out a `vellum team` command for a message, so that it acts on this team."""
        if not self._handle:
            return f"`vellum team {words}`"
        if words.startswith("gate"):
            return f"`vellum team {words} --team {self._handle}`"
        return f"`vellum team {words} {self._handle}`"

    @cached_property
    def contract(self) -> Contract | None:
        """The contract that the design names, or None if there is no such file."""
        typed = self.design.contract.replace("\\", "/")
        path = shown_path(self.files, os.path.join(os.path.dirname(self.file), typed))
        is_there = os.path.isfile(self.files.root / path)
        return Contract(TeamFile.read(self.files, path)) if is_there else None

    @property
    def sources(self) -> list[TeamFile]:
        """The design's file, and the contract's if there is one."""
        if self.contract:
            return [self.design.source, self.contract.source]
        return [self.design.source]

    @property
    def goal(self) -> Goal:
        """The contract's goal, or else the design's. The brief stands in for no statement."""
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
        return EmitManifest() if self.target_fault else load_manifest(self.files, self.hub)

    @cached_property
    def history(self) -> TeamHistory:
        return TeamHistory(
            Journal(()) if self.target_fault else load_journal(self.files, self.hub.stream)
        )

    @cached_property
    def past(self) -> TeamPast:
        """What has been said of its design, under this name and others."""
        return TeamPast(self.files, self.hub.stream, self.history.journal, content_of(self.sources))

    @cached_property
    def promoted(self) -> set[str]:
        """The skills that the person promoted, and that are still there."""
        names = self.history.promoted
        return {name for name in names if os.path.isfile(self.files.root / layout.skill_file(name))}

    @property
    def other_teams(self) -> list[str]:
        if self.target_fault:
            return []
        return [name for name in layout.hub_names(self.files) if name != self.name]

    @cached_property
    def own_files(self) -> set[str]:
        """The emitted and promoted files, whose names are no collision for this team."""
        own = {*self.manifest.files, *map(layout.skill_file, self.promoted)}
        if self.manifest.is_foreign:  # Another tool emitted this team.
            names = list(self.design.emitted_names())
            own |= {*map(layout.agent_file, names), *map(layout.skill_file, names)}
        return own

    def _copies(self) -> Iterator[str]:
        """Yields the conflict copies of the design, the contract and the team's folders."""
        for source in self.sources:
            yield from copies_of(self.files, source.file)
        if self.target_fault:
            return
        for folder in (layout.HUBS, layout.DOCS):
            if os.path.isdir(self.files.root / folder):
                yield from copies_of(self.files, f"{folder}/{self.name}/")

    def _left_out(self) -> Iterator[str]:
        """Yields the files among the reports that are not named for a lens."""
        if not self.target_fault and os.path.isdir(self.files.root / self.hub.lenses):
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
        assets = () if self.target_fault else in_repository(self.files)
        taken = {asset.name for asset in assets if asset.path not in self.own_files}
        yield from common.collision(design, taken)
        yield from common.folder(design, self.files)
        yield from common.left_out(self._copies(), self._left_out())
        yield from common.reuse(design, self.other_teams)
        archetype_rules = roster.ALL if design.is_team else workflow.ALL
        for rule in (*common.ALONE, *archetype_rules, *gaps.ALL):
            yield from rule(design)

    @cached_property
    def checks(self) -> tuple[Check, ...]:
        """The checks of the contract, the design and preflight, which need no reviewer."""
        host = HostSetup(None if self.target_fault else self.files)
        in_preflight = [finding for rule in preflight.ALL for finding in rule(self.design, host)]
        checks = [lint(self.contract)] if self.contract else []
        checks.append(check("design", "The design is sound", list(self._design_findings())))
        checks.append(check("preflight", "The repository's hooks let it work", in_preflight))
        return tuple(checks)

    @property
    def lenses(self) -> tuple[Lens, ...]:
        return LENSES[self.design.archetype]

    def findings_for(self, lens: Lens) -> list[Finding]:
        """Lists those findings of `checks` that are shown under this lens."""
        found = (finding for each in self.checks for finding in each.findings)
        return [finding for finding in found if lens_of(finding, self.lenses) is lens]

    @cached_property
    def reports(self) -> dict[str, LensReport]:
        """Each lens's report that is there, current or not."""
        paths = {
            lens.name: self.hub.lens(lens.name) for lens in self.lenses if not self.target_fault
        }
        return {
            name: LensReport(name, TeamFile.read(self.files, path))
            for name, path in paths.items()
            if os.path.lexists(self.files.root / path)
        }

    @cached_property
    def current(self) -> dict[str, LensReport]:
        """The readable reports that are about the design and the contract as they are now."""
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
        """Returns the lens that the person chose in a conflict, or ""."""
        return self.history.choice(conflict, self.design.source.hash)

    @property
    def undecided(self) -> list[Conflict]:
        return [conflict for conflict in self.conflicts if not self.choice(conflict)]

    @property
    def unreviewed(self) -> list[str]:
        return [lens.name for lens in self.lenses if lens.name not in self.current]

    @property
    def due(self) -> list[str]:
        """The lenses that have no current report, or that the person has asked for another."""
        names = (lens.name for lens in self.lenses)
        return [n for n in names if n not in self.current or self.history.is_asked_again(n)]

    def unanswered(self, lens: str) -> list[str]:
        """The ids of the open findings that a report written by hand passes over.

        One that only amends the lens's report on this very text has none to answer.
        """
        report = self.current.get(lens)
        if not report or self.is_witnessed(lens):
            return []
        if any(each.lens == lens and each.hashes == self.hashes for each in self.past.verdicts):
            return []
        asked = labels(len(self.past.open_findings(lens)))
        return [label for label in asked if label not in report.met]

    def again_check(self, *lenses: str) -> Check:
        """Checks that nothing stands against sending this very design to these lenses."""
        findings = review.judged(self.past.against(*lenses), self.name, self.file, self.command)
        return check("judged", "It has changed since it was last judged", findings)

    def lens_check(self, *, waived: bool = False) -> Check:
        """Checks that each lens has a current report, unless `waived`, and none conflict."""
        reports = list(self.reports.values())
        stale = [
            each for each in reports if each.lens not in self.current and not each.source.faults
        ]
        findings = [*review.schema(reports), *review.stale(stale, self.command)]
        for name, report in self.current.items():
            findings += review.unanswered(report, self.unanswered(name), self.command)
        findings += review.conflict(self.undecided, self.command)
        if waived and self.unreviewed:
            issue = f"This design has not been reviewed for {listed(self.unreviewed)}."
            not_done = NotDone(issue, f"Run {self.command('run lenses')}.")
            title = "The missing lenses are waived, and none conflict"
            return check("lenses", title, findings)._replace(not_done=not_done)
        findings += review.missing(self.unreviewed, self.file, self.command)
        return check("lenses", "Three lenses have reviewed it, and none conflict", findings)

    @cached_property
    def place_check(self) -> Check:
        """The check that the repository can be worked in, and that the journal is whole."""
        faults = [self.target_fault] if self.target_fault else []
        if not self.target_fault:
            for folder in (".vellum/journal", ".vellum/objects", self.hub.lenses):
                if fault := link_out_of_repository(self.files, folder):
                    faults.append(fault)
        findings = release.path(faults)
        findings += journal_damaged(self.history.journal)
        return check("repository", "The repository is here, and its journal is whole", findings)

    @property
    def lost_its_record(self) -> bool:
        """Whether it was emitted, and so approved, but `.vellum/` is no longer here."""
        return objects.is_record_missing(self.files) and self.is_emitted

    @cached_property
    def approval_check(self) -> Check:
        """The check that the person approved the design and the contract as they are now."""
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
        """The person's approval, if it holds now."""
        is_current = self.approval_check.passed and self.place_check.passed
        return self.history.verdict if is_current else None

    def unapproved_scripts(self, name: Said, command: str, exempt: str = "") -> list[Finding]:
        """Returns a finding for each script of a command that is not as approved.

        Those in the folder `exempt` are left out.
        """
        changes = scripts.changed(self.files.root, self.history, command, exempt)
        return release.script(name, changes, self.command)

    def unapproved_gate_scripts(self) -> list[Finding]:
        """Returns the findings of `unapproved_scripts` for every gate of an approved design."""
        findings: list[Finding] = []
        if self.approval:
            for name, command in self.design.gates.items():
                if commands.is_runnable(command, self.design.tools):
                    findings += self.unapproved_scripts(name, command)
        return findings

    @cached_property
    def gate(self) -> Gate:
        """Every check that stands between the design and its agents."""
        lenses = self.lens_check(waived=bool(self.approval))
        reviewed = () if self.approval and not lenses.passed else (lenses,)
        findings = (*self.approval_check.findings, *self.unapproved_gate_scripts())
        approved = self.approval_check._replace(findings=findings)
        checks = (*self.checks, self.place_check, *reviewed, approved)
        return Gate(layout.DESK, (*interruption_checks(self.files), *checks))

    def refuse_unless(self, message: str, *checks: Check) -> None:
        """Raises `RefusedError` with this message, unless all these checks pass."""
        gate = Gate(layout.DESK, checks)
        if not gate.is_open:
            raise RefusedError(message, gate)

    def require_workable(self, message: str) -> None:
        """Raises unless there is a repository to record in, and a name to record under."""
        if self.is_named:
            self.refuse_unless(message, self.place_check)
        else:
            self.refuse_unless(message, self.place_check, *self.checks)

    @property
    def is_emitted(self) -> bool:
        """Whether the last emit was from the design and the contract as they are now."""
        return self.hashes == TeamHashes(self.manifest.design_hash, self.manifest.contract_hash)

    @property
    def drafts(self) -> list[str]:
        """The names of the skill gaps that are not promoted yet."""
        return [gap.name for gap in self.design.gaps if gap.name not in self.promoted]
