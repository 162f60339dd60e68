"""The three lenses on a design, what their reviewers proposed, and where those disagree."""

import json
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from vellum.core.checks.finding import Finding, Location
from vellum.core.formats.field_reader import FieldReader
from vellum.core.formats.yamlfile import as_data
from vellum.core.text.decoding import digest
from vellum.desks.team.design import TEAM, WORKFLOW
from vellum.desks.team.source import TeamFile
from vellum.review.rounds.open_findings import read_answers

VERSION = 1


class Lens(NamedTuple):
    """One point of view on a design, with the questions that its reviewer is asked."""

    name: str
    title: str
    questions: str
    rules: tuple[str, ...] = ()
    """How the ids of its findings start. The last lens takes the rest."""


LENSES = {
    TEAM: (
        Lens(
            "roster",
            "Roster",
            "Is each teammate needed, and is any missing? Do two purposes overlap? Is the verifier "
            "free of the work that it checks? Do the models and skills suit each purpose?",
            ("team.roles", "team.self-verify", "team.duplicate", "team.name", "team.collision"),
        ),
        Lens(
            "comms",
            "Comms and coverage",
            "Does every milestone have someone to make it and someone to check it? Has each state "
            "field a source who would know? Could the team resume from its durable state alone?",
            ("team.comms", "team.respawn", "team.panel", "team.milestones", "team.dep-"),
        ),
        Lens(
            "domain",
            "Domain fit and risks",
            "Does the design answer the contract's problem? What goes wrong in this domain that "
            "nobody is set to catch? Is a constraint or a skill missing?",
        ),
    ),
    WORKFLOW: (
        Lens(
            "tasks",
            "Tasks and gates",
            "Do the tasks, or the queue, reach every done_when? Is each unit small enough for one "
            "fresh session, in the right order, and gated as its blast radius deserves?",
            ("team.dep-", "team.gate-cover", "team.gate-weak", "team.gate-unknown", "team.queue"),
        ),
        Lens(
            "vocabulary",
            "Vocabulary and gaps",
            "Would each gate fail on bad work? Which check has no tool behind it? Is each skill "
            "gap one lasting capability that nothing installed covers?",
            ("team.gate-", "gap.", "team.reuse", "team.collision", "contract."),
        ),
        Lens(
            "profiles",
            "Profiles, fan-out and ledger",
            "Do the worker and advisor have the procedure, model and skills that they need? Is "
            "each fan-out earned? Could a fresh lead resume from the ledger alone?",
        ),
    ),
}


def lens_of(finding: Finding, lenses: Sequence[Lens]) -> Lens:
    """Returns the lens under which a mechanical finding is shown."""
    return next((lens for lens in lenses if finding.technique.startswith(lens.rules)), lenses[-1])


class Proposal(NamedTuple):
    """A value that a lens would give to one dotted path in the design."""

    lens: str
    path: str
    value: Any
    at: Location

    @property
    def shown(self) -> str:
        if isinstance(self.value, str):
            return self.value
        return json.dumps(self.value, ensure_ascii=False)


class LensReport:
    """One lens's file."""

    def __init__(self, lens: str, source: TeamFile) -> None:
        self.lens = lens
        self.source = source
        top = source.top
        if (top["schema_version"].count() or VERSION) > VERSION:
            top["schema_version"].complain("is newer than this vellum reads.", "Upgrade vellum.")
        self.design_hash = top["design_hash"].needed().word()
        self.contract_hash = top["contract_hash"].word()
        self.proposals = list(proposals_in(lens, top["proposals"]))
        self.issues = issues_in(top["issues"])
        self.met = met_in(top["findings"])

    @property
    def about(self) -> str:
        """The hash of the design that it reviews."""
        return self.design_hash.lower().removeprefix("sha256:")

    def is_about(self, design_hash: str, contract_hash: str) -> bool:
        """Whether it reviews these texts. A report need not name the contract."""
        return self.about == design_hash and self.contract_hash in ("", contract_hash)


def issues_in(node: FieldReader) -> list[str]:
    """Returns a report's issues as text.

    An issue that holds a colon is read by YAML as a mapping, and is taken as it was meant.
    """

    def said(value: Any) -> str:
        if isinstance(value, dict):
            return "; ".join(f"{key}: {said(item)}" for key, item in value.items())
        return ", ".join(map(said, value)) if isinstance(value, list) else str(value).strip()

    return [said(as_data(item.value)) for item in node.items() if item]


def met_in(node: FieldReader) -> dict[str, bool]:
    """Returns whether each open finding is met, from a mapping by id or a list of such."""
    given = as_data(node.value)
    mappings = given if isinstance(given, list) else [given]
    pairs = (pair for each in mappings if isinstance(each, dict) for pair in each.items())
    return read_answers((label, str(words)) for label, words in pairs)


def proposals_in(lens: str, node: FieldReader, prefix: str = "") -> Iterator[Proposal]:
    """Yields a proposal for each dotted path.

    A nested block gives one for each field in it, so that it can be compared with a dotted one.
    """
    if node.value == []:
        return
    for key, value in node.entries():
        path = prefix + key.strip().replace("[", ".").replace("]", "")
        if isinstance(value.value, dict) and value.value:
            yield from proposals_in(lens, value, f"{path}.")
        else:
            yield Proposal(lens, path, as_data(value.value), value.at)


class Conflict(NamedTuple):
    """A path for which lenses propose different values."""

    path: str
    sides: tuple[Proposal, ...]

    @property
    def hash(self) -> str:
        """A hash of the proposals, so that a choice holds only between those the person saw."""
        return digest(json.dumps([(side.lens, side.shown) for side in self.sides]))


def conflicts_among(reports: Sequence[LensReport]) -> list[Conflict]:
    """Lists the paths whose proposed values differ by more than spacing."""
    by_path: dict[str, list[Proposal]] = {}
    for report in reports:
        for proposal in report.proposals:
            by_path.setdefault(proposal.path, []).append(proposal)
    return [
        Conflict(path, tuple(sides))
        for path, sides in by_path.items()
        if len({" ".join(side.shown.split()) for side in sides}) > 1
    ]
