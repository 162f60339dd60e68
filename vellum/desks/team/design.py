"""A design of either archetype, as far as it can be read."""

from collections.abc import Iterator, Sequence
from typing import Any

from vellum.core.formats.field_reader import FieldReader, Said
from vellum.desks.ordering import dependency_order
from vellum.desks.team import parts
from vellum.desks.team.contract import DECISION_LISTS, Goal
from vellum.desks.team.parts import Candidate, Gap, Library, Member, Milestone, StateField, TeamTask
from vellum.desks.team.source import TeamFile

TEAM = "team"
WORKFLOW = "workflow"
ARCHETYPES = (TEAM, WORKFLOW)
SEQUENTIAL = "sequential-gated"
DRAIN = "parallel-drain"
SHAPES = (SEQUENTIAL, DRAIN)
LEAD = "lead"
MONITOR_AGENT = "monitor_agent"
_TEAM_BLOCKS = ("milestones", "roster", "rehydrate", "tracking")
_WORKFLOW_BLOCKS = (
    "shape",
    "gates",
    "worker",
    "advisor",
    "ledger",
    "fan_out",
    "recurring",
    "gate_tiers",
    "tasks",
    "queue",
)


class TeamDesign:
    """The fields of a team's or a workflow's design.

    A block that its archetype lacks is empty. `source.faults` has what is wrong in form.
    """

    def __init__(self, source: TeamFile) -> None:
        self.source = source
        self.top = top = source.top
        guess = WORKFLOW if "shape" in top and "roster" not in top else TEAM
        self.archetype: str = top["archetype"].choice(ARCHETYPES, TEAM) or guess
        self.is_team = self.archetype == TEAM
        self._read_common(top)
        nothing = top.holding(None)
        self._read_workflow(nothing if self.is_team else top)
        self._read_team(top if self.is_team else nothing)
        self._read_tracking(top["tracking" if self.is_team else "ledger"].needed().block())
        other = _WORKFLOW_BLOCKS if self.is_team else _TEAM_BLOCKS
        self._refuse(other, f"a {self.archetype}", "archetype")

    def _refuse(self, blocks: Sequence[str], place: str, key: str) -> None:
        """Notes a fault for each of these blocks that the design has."""
        fix = f"Delete it, or change `{key}`."
        for name in blocks:
            if self.top[name]:
                self.top[name].complain(f"has no place in {place}.", fix)

    def _read_common(self, top: FieldReader) -> None:
        project = top["project"].needed().block()
        self.name = project["name"].needed().word()
        self.title = project["display_name"].needed().text()
        self.target_repo = project["target_repo"].needed().text()
        self.domain = project["domain"].needed().text()
        self.brief = project["brief"].needed().text()
        self.branch = project["integration_branch"].word()
        contract = top["contract"].needed() if "contract" in top else top["contract"]
        self.contract = contract.text()
        goal = top["goal"].block()
        lists = (goal[name].texts() for name in ("done_when", *DECISION_LISTS))
        self.goal = Goal(goal["statement"].text(), *lists) if goal else None
        self.constraints = top["constraints"].texts()
        self.tools = top["runnable_tools"].words()
        self.libraries = [Library.read(item) for item in top["reference_libraries"].items()]
        assets = top["asset_discovery"].block()
        self.reused, self.adapted, self.collisions = (
            [Candidate.read(item) for item in assets[bucket].items()]
            for bucket in ("reuse_candidates", "adapt_candidates", "collision_list")
        )
        self.gaps = [Gap.read(block) for block in top["skill_gaps"].blocks()]

    def _read_workflow(self, top: FieldReader) -> None:
        self.shape = top["shape"].needed().choice(SHAPES)
        self.gates = {name: gate.needed().text() for name, gate in top["gates"].needed().entries()}
        self.tiers = {tier: gates.words() for tier, gates in top["gate_tiers"].entries()}
        for tier in self.tiers:
            if tier not in parts.TIERS:
                top["gate_tiers"][tier].complain("is not a tier.", "Use low, medium or high.")
        profiles = {"worker": top["worker"].needed(), "advisor": top["advisor"]}
        self.members = [
            Member.profile(node, name, parts.WORK if name == "worker" else parts.ADVISE)
            for name, node in profiles.items()
            if isinstance(node.block().value, dict)
        ]
        self.escalations = [
            said for node in profiles.values() if (said := node["escalation"].text())
        ]
        self.fan_outs = [parts.FanOut.read(block) for block in top["fan_out"].blocks()]
        recurring = top["recurring"].block()
        self.recurring = parts.Recurring.read(recurring) if recurring else None
        self.tasks = [
            TeamTask.read(block) for block in top["tasks"].blocks() if self.shape != DRAIN
        ]
        self.queue = top["queue"]
        if self.shape == SEQUENTIAL:
            self._refuse(["queue"], f"a {SEQUENTIAL} workflow", "shape")
            if top["tasks"].needed().value == []:
                top["tasks"].complain("is empty.", "List at least one task.")
        elif self.shape == DRAIN:
            self._refuse(["tasks"], f"a {DRAIN} workflow", "shape")
            for name in ("eligibility", "triage"):
                self.queue.needed().block()[name].needed().text()
        if self.shape == DRAIN and top["gates"].value == {}:
            top["gates"].complain("is empty.", "Name at least one gate.")

    def _read_team(self, top: FieldReader) -> None:
        self.milestones = [Milestone.read(block) for block in top["milestones"].present().blocks()]
        self.members += [Member.teammate(block) for block in top["roster"].needed().blocks()]
        rehydrate = top["rehydrate"].needed().block()
        self.durable_state = rehydrate["durable_state"].present().texts()
        self.respawn = rehydrate["respawn_order"].present().words()
        self.gates |= {each.id: each.go_no_go for each in self.milestones}

    def _read_tracking(self, node: FieldReader) -> None:
        self.tracking = node
        fields = node["state_shape"].present().blocks()
        self.state = [StateField.read(block, has_source=self.is_team) for block in fields]
        self.events = node["events_to_log" if self.is_team else "events"].present().words()
        # A panel given as prose may well hold a colon, and is then read as a mapping.
        self.panels = [
            item.word() if isinstance(item.value, str) else Said(_flat(item.value), item.at)
            for item in node["dashboard_panels"].items()
        ]
        owner = node["dashboard_owner"].choice(("render_step", MONITOR_AGENT))
        wanted = True if self.is_team else node["dashboard"].flag()
        is_due = bool(self.recurring) or owner == MONITOR_AGENT
        self.has_dashboard = is_due if wanted is None else wanted
        if owner == MONITOR_AGENT and self.has_dashboard and not self.is_team:
            blank = Said("", node.at)
            name = Said(parts.MONITOR, node["dashboard_owner"].at)
            purpose = "Keeps the dashboard true to the ledger."
            monitor = Member(
                node,
                name,
                (parts.MONITOR,),
                purpose,
                skills=(),
                model=blank,
                memory="",
                isolation="",
                tools=(),
                is_blind=False,
            )
            self.members.append(monitor)

    @property
    def steps(self) -> Sequence[TeamTask | Milestone]:
        """A workflow's tasks, or a team's milestones."""
        return [*self.tasks, *self.milestones]

    @property
    def ordered_steps(self) -> Sequence[TeamTask | Milestone]:
        """The steps, each after those that it depends on."""
        by_id = {step.id: step for step in self.steps}
        order, _ = dependency_order({step.id: step.needs for step in self.steps})
        return [by_id[name] for name in order]

    @property
    def launcher(self) -> str:
        """The name of the skill that starts the team."""
        return f"{self.name}-{self.archetype}"

    def agent(self, member: Member) -> str:
        """Returns the name that a member's agent is emitted under."""
        return f"{self.name}-{member.name}"

    def emitted_names(self) -> Iterator[Said]:
        """Yields the name of each agent and skill that the design gives rise to."""
        yield Said(self.launcher, self.name.at)
        yield from (Said(self.agent(each), each.name.at) for each in self.members if each.name)
        yield from (gap.name for gap in self.gaps if gap.name)

    def with_role(self, role: str) -> list[Member]:
        return [member for member in self.members if role in member.roles]

    def meant_by(self, entry: str) -> list[Member]:
        """Lists the members that an entry of the respawn order means, by name or by role."""
        named = [each for each in self.members if entry in (each.name, self.agent(each))]
        return named or self.with_role(entry)


def _flat(value: Any) -> str:
    """Returns any YAML value as one line of text."""
    if isinstance(value, dict):
        return ", ".join(f"{key}: {_flat(item)}" for key, item in value.items())
    return ", ".join(map(_flat, value)) if isinstance(value, list) else str(value or "")
