"""The parts of a design, each read from its own block."""

from typing import NamedTuple, Self

from vellum.core.checks.finding import Location
from vellum.core.formats.field_reader import FieldReader, Said

ORCHESTRATOR = "orchestrator"
WORK = "work"
VERIFY = "verify"
ADVISE = "advise"
TRACKER = "tracker"
MONITOR = "monitor"
ROLES = (ORCHESTRATOR, WORK, VERIFY, ADVISE, TRACKER, MONITOR)
TIERS = ("low", "medium", "high")
DISPATCHES = ("inline", "worker", "fresh_session")
STATE_TYPES: dict[str, object] = {
    "string": None,
    "int": 0,
    "float": 0.0,
    "bool": False,
    "list": [],
    "object": {},
}
"""The types that a state field may have, each with its start value."""


class TeamTask(NamedTuple):
    """One task of a sequential workflow. Its `tier` is its blast radius."""

    node: FieldReader
    id: Said
    name: Said
    output: Said
    needs: tuple[Said, ...]
    tier: Said
    gates: tuple[Said, ...]
    dispatch: Said

    @classmethod
    def read(cls, node: FieldReader) -> Self:
        return cls(
            node,
            node["id"].needed().word(),
            node["name"].text(),
            node["output"].needed().text(),
            node["depends_on"].present().words(),
            node["blast_radius"].needed().choice(TIERS),
            node["gate_set"].present().words(),
            node["dispatch"].choice(DISPATCHES, DISPATCHES[0]),
        )


class Milestone(NamedTuple):
    """One step of a team's work, with the gate (`go_no_go`) that ends it."""

    id: Said
    name: Said
    output: Said
    go_no_go: Said
    needs: tuple[Said, ...]
    next_check: Said
    hands_on: Said

    @classmethod
    def read(cls, node: FieldReader) -> Self:
        node["expected_team_size"].count()  # Read only so that a bad value is reported.
        return cls(
            node["id"].needed().word(),
            node["name"].needed().text(),
            node["output"].needed().text(),
            node["go_no_go"].needed().text(),
            node["hard_dependencies"].present().words(),
            node["next_phase_check"].text(),
            node["interface_to_next"].text(),
        )


class Member(NamedTuple):
    """A teammate, or a workflow's profile."""

    node: FieldReader
    name: Said
    roles: tuple[str, ...]
    purpose: str
    skills: tuple[Said, ...]
    model: Said
    memory: str
    isolation: str
    tools: tuple[Said, ...]
    is_blind: bool
    """It is told nothing of the project but its own purpose."""

    @classmethod
    def teammate(cls, node: FieldReader) -> Self:
        given = [*node["role"].items(), *node["combined_roles"].items()]
        if not given:
            node["role"].complain("is missing.", "Give `role` or `combined_roles`.")
        roles = tuple(dict.fromkeys(filter(None, (each.choice(ROLES) for each in given))))
        memory = "project" if ADVISE in roles else "none"
        return cls._read(node, node["name"].needed().word(), roles, "purpose", memory)

    @classmethod
    def profile(cls, node: FieldReader, name: str, role: str) -> Self:
        return cls._read(node, Said(name, node.at), (role,), "procedure", "project")

    @classmethod
    def _read(
        cls, node: FieldReader, name: Said, roles: tuple[str, ...], about: str, memory: str
    ) -> Self:
        memory = node["memory"].choice(("user", "project", "local", "none"), memory)
        return cls(
            node,
            name,
            roles,
            "\n\n".join(node[about].needed().texts()),
            node["skills"].present().words(),
            node["model"].word(),
            "" if memory == "none" else memory,
            node["isolation"].word(),
            node["tools"].words(),
            bool(node["blind"].flag()),
        )


class StateField(NamedTuple):
    """A field of the ledger, and the teammate (`source`) who reports it."""

    node: FieldReader
    id: Said
    type: Said
    source: Said

    @classmethod
    def read(cls, node: FieldReader, *, has_source: bool) -> Self:
        source = node["source"].needed() if has_source else node["source"]
        kind = node["type"].needed().choice(tuple(STATE_TYPES))
        return cls(node, node["id"].needed().word(), kind, source.word())


class Gap(NamedTuple):
    """A skill that the design needs and nobody has written yet.

    What it lacks is for the `gap.*` rules to say, not the schema.
    """

    at: Location
    name: Said
    kind: Said
    backing: Said
    purpose: Said
    trigger: Said
    spec: str
    acceptance: Said
    consumers: tuple[Said, ...]
    adapted_from: Said

    @classmethod
    def read(cls, node: FieldReader) -> Self:
        return cls(
            node.at,
            node["name"].word(),
            node["kind"].word(),
            node["backing"].word(),
            node["purpose"].text(),
            node["trigger"].text(),
            "\n".join(node["spec"].texts()),
            node["acceptance"].text(),
            node["consumers"].words(),
            node["adapted_from"].text(),
        )


class FanOut(NamedTuple):
    """A point at which a workflow starts `n` agents at once, and where their work is joined."""

    node: FieldReader
    when: Said
    shape: Said
    n: int | None
    synthesize_to: Said

    @classmethod
    def read(cls, node: FieldReader) -> Self:
        when, shape, to = (node[key].needed().text() for key in ("when", "shape", "synthesize_to"))
        return cls(node, when, shape, node["n"].needed().count(), to)


class Recurring(NamedTuple):
    """The schedule of a workflow that runs again and again. `cycle_box` limits one run."""

    at: Location
    schedule: Said
    cycle_box: Said
    unattended: bool
    carry_over: Said

    @classmethod
    def read(cls, node: FieldReader) -> Self:
        return cls(
            node["unattended"].at,
            node["schedule"].needed().text(),
            node["cycle_box"].text(),
            bool(node["unattended"].needed().flag()),
            node["carry_over_state"].needed().text(),
        )


class Library(NamedTuple):
    """A folder of other people's agents and skills, to adapt from."""

    name: Said
    path: str
    agents: str
    skills: str

    @classmethod
    def read(cls, node: FieldReader) -> Self:
        name = node["name"].needed().word() if isinstance(node.value, dict) else node.word()
        agents, skills = node["agents_dir"].text(), node["skills_dir"].text()
        return cls(name, node["path"].text(), agents or "agents", skills or "skills")


class Candidate(NamedTuple):
    """An asset in one of the buckets that the design records."""

    name: Said
    source: Said
    adapt_into: Said

    @classmethod
    def read(cls, node: FieldReader) -> Self:
        name = node["name"].needed().word() if isinstance(node.value, dict) else node.word()
        return cls(name, node["source"].word(), node["adapt_into"].word())
