"""`team new`: a contract and a design to fill in, or a writers' room that is ready."""

import os
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from vellum.core.checks.errors import RefusedError, VellumError
from vellum.core.checks.gate import Gate
from vellum.core.checks.outcome import Outcome
from vellum.core.formats.yamlfile import to_yaml_text
from vellum.core.storage.change import changing
from vellum.core.storage.files import Files
from vellum.core.wording import listed, sentence_case, slug
from vellum.desks.guard import AgentDefinition
from vellum.desks.team import contract, design, layout, parts, room
from vellum.desks.team.discovery.gates import propose_gates
from vellum.desks.team.emitting.places import place_checks
from vellum.desks.team.rules.common import PANELS
from vellum.desks.team.team import Team

ROOM = "writers-room"
KINDS = (*design.ARCHETYPES, ROOM)
LEDGER = "ledger"
DASHBOARD = "dashboard"
AGENTS = "agents"
TRACKING = (LEDGER, DASHBOARD, AGENTS)
_EXTRA_ROLES = tuple(role for role in parts.ROLES if role != parts.ORCHESTRATOR)
Fields = dict[str, object]

_NOTES = {
    "problem": "What is wrong now, in a sentence or two. Not the fix.",
    "done_when": "Each signal is something that will be true, and its check is what shows it.",
    "lead_decides": "What the lead may settle alone.",
    "user_decides": "What the lead must stop and ask about.",
    "route": "If the work needs no team, write direct-execution and just do it.",
    "project": "The domain is a word or two, and the brief is a paragraph.",
    "milestones": "One to five. A go_no_go is a command, or a criterion for you to confirm.",
    "roster": "Roles: one orchestrator; work, verify and advise; perhaps tracker and monitor.",
    "gates": "Each is a command that exits 0, or a criterion for you to confirm.",
    "tasks": "The blast_radius is low, medium or high. A riskier task passes more gates.",
    "queue": "Which items are taken, and how each is given one of the routes.",
}


class TeamAnswers(NamedTuple):
    """What the person chose for a new team."""

    name: str
    archetype: str = design.TEAM
    shape: str = ""
    roles: Sequence[str] = ()
    """Each is `NAME` or `NAME:ROLE`."""
    tracking: str = DASHBOARD
    budget: str = ""


def _extra_members(answers: TeamAnswers) -> Iterator[Fields]:
    """Yields the teammates that were asked for, and those that the tracking needs."""
    kept = (parts.TRACKER, parts.MONITOR) if answers.tracking == AGENTS else ()
    for typed in dict.fromkeys((*answers.roles, *kept)):
        name, _, role = (part.strip() for part in typed.partition(":"))
        if not role:
            role = name if name in parts.ROLES else parts.WORK
        if not layout.is_slug(name) or role not in _EXTRA_ROLES:
            fix = f"Write NAME or NAME:ROLE, with {listed(_EXTRA_ROLES, 'or')} as the role."
            raise VellumError(f"“{typed}” cannot be a teammate.", fix)
        known = {parts.TRACKER: "Keeps the ledger.", parts.MONITOR: "Keeps the dashboard."}
        yield {"name": name, "role": role, "purpose": known.get(role, ""), "skills": []}


def _team(answers: TeamAnswers, roster: list[Fields], milestones: list[Fields]) -> Fields:
    """Returns a team's blocks, with its roster in the order in which it is started."""
    roster = [*roster, *_extra_members(answers)]
    for name, count in Counter(each["name"] for each in roster).items():
        if count > 1:
            raise VellumError(f"There is a teammate called {name} already.", "Choose another name.")
    start_order = (
        parts.TRACKER,
        parts.ORCHESTRATOR,
        parts.ADVISE,
        parts.WORK,
        parts.VERIFY,
        parts.MONITOR,
    )
    roster.sort(key=lambda member: start_order.index(str(member["role"])))
    return {
        "milestones": milestones,
        "roster": roster,
        "rehydrate": {
            "durable_state": [layout.Hub(answers.name).status],
            "respawn_order": [
                each["name"] for each in roster if each["role"] != parts.ORCHESTRATOR
            ],
        },
        "tracking": {
            "state_shape": [{"id": "current_milestone", "type": "string", "source": design.LEAD}],
            "events_to_log": ["milestone_started", "milestone_completed", "verifier_verdict"],
            "dashboard_panels": list(PANELS[design.TEAM]),
        },
    }


def _blank_team(answers: TeamAnswers) -> Fields:
    roles = {
        "lead": parts.ORCHESTRATOR,
        "maker": parts.WORK,
        "checker": parts.VERIFY,
        "advisor": parts.ADVISE,
    }
    roster: list[Fields] = [
        {"name": n, "role": r, "purpose": "", "skills": []} for n, r in roles.items()
    ]
    first: Fields = {
        "id": "first-milestone",
        "name": "",
        "output": "",
        "go_no_go": "",
        "hard_dependencies": [],
    }
    return _team(answers, roster, [first])


def _blank_workflow(answers: TeamAnswers, files: Files) -> Fields:
    if extra := [role for role in answers.roles if role not in ("advisor", parts.ADVISE)]:
        raise VellumError(f"A workflow cannot have a {extra[0]}.", "Its one extra role is advisor.")
    proposals, _ = propose_gates(files)
    found = {each.name: each.command for each in proposals if not each.missing_script}
    gates = found or {"check": ""}
    fields: Fields = {"shape": answers.shape or design.SEQUENTIAL, "gates": gates}
    state = {"current_plan": "string", "plan_history": "list", "gate_results": "list"}
    if answers.shape == design.DRAIN:
        fields["queue"] = {
            "eligibility": "",
            "triage": "",
            "wave_size": 3,
            "routes": ["fix", "park"],
        }
        state |= {"tickets": "list", "queue_eligible": "int", "queue_done": "int"}
        noun = "ticket"
        panels = ["queue_state", "ticket_table"]
    else:
        task = {"id": "first-task", "output": "", "depends_on": [], "blast_radius": "low"}
        fields["tasks"] = [{**task, "gate_set": list(gates)}]
        state |= {"tasks": "list"}
        noun = "task"
        panels = ["task_timeline"]
    blank = {"procedure": "", "skills": []}
    fields["worker"] = {**blank, "escalation": "advisor"} if answers.roles else blank
    if answers.roles:
        fields["advisor"] = blank
    ledger: Fields = {
        "state_shape": [{"id": name, "type": kind} for name, kind in state.items()],
        "events": [f"{noun}_started", f"{noun}_completed", "blocked", "replanned"],
        "dashboard": answers.tracking != LEDGER,
        "dashboard_panels": [*panels, "gate_matrix", "recent_events"],
    }
    if answers.tracking == AGENTS:
        ledger["dashboard_owner"] = design.MONITOR_AGENT
    return fields | {"ledger": ledger}


def _annotated(fields: Mapping[str, object]) -> bytes:
    """Writes fields as YAML, with a comment above each one that the person is to fill in."""
    text = ""
    for key, value in fields.items():
        if key in _NOTES:
            text += f"\n# {_NOTES[key]}\n"
        elif isinstance(value, dict | list):
            text += "\n"
        text += to_yaml_text({key: value})
    return text.encode(errors="replace")


def _documents(
    answers: TeamAnswers, files: Files, book_roles: Sequence[AgentDefinition]
) -> tuple[Fields, Fields]:
    """Returns the fields of the contract, and those of the design."""
    name = answers.name
    kind = answers.archetype
    title = sentence_case(name.replace("-", " "))
    project = {"name": name, "display_name": title, "target_repo": ".", "domain": "", "brief": ""}
    terms: Fields = {"problem": {"statement": ""}, "done_when": [{"signal": "", "check": ""}]}
    terms |= {"lead_decides": [], "user_decides": []}
    constraints = []
    if answers.budget:
        constraints.append(f"Token budget: {answers.budget}. Stop and ask before passing it.")
    if kind == ROOM:
        terms = room.TERMS
        project |= room.PROJECT
        constraints += room.CONSTRAINTS
        blocks = _team(answers, room.roster(book_roles), room.MILESTONES)
    else:
        blocks = _blank_team(answers) if kind == design.TEAM else _blank_workflow(answers, files)
    opening = {
        "archetype": design.TEAM if kind == ROOM else kind,
        "contract": f"../../../{layout.Hub(name).contract}",
    }
    return (
        {"contract": contract.VERSION, **terms, "route": contract.MACHINERY},
        {**opening, "project": project, **blocks, "constraints": constraints},
    )


def start(root: Path, answers: TeamAnswers, book_roles: Sequence[AgentDefinition]) -> Outcome:
    """Writes a new team's design, and its contract unless there is one.

    `book_roles` are the book desk's, if the project holds a book.
    """
    if not layout.is_slug(answers.name):
        example = slug(answers.name) if layout.is_slug(slug(answers.name)) else "name-pass"
        fix = f"Use lower-case letters, digits and hyphens: {example}."
        raise VellumError(f"“{answers.name}” cannot name a team.", fix)
    if answers.archetype == ROOM and not book_roles:
        raise VellumError("A writers' room needs a book.", "Start one with `vellum init`.")
    if answers.shape and answers.archetype != design.WORKFLOW:
        raise VellumError("Only a workflow has a shape.", "Add `--archetype workflow`.")
    hub = layout.Hub(answers.name)
    with changing(root) as change:
        terms, plan = _documents(answers, change.files, book_roles)
        # A contract comes first, so one may well be there.
        has_contract = os.path.isfile(root / hub.contract)
        files = {} if has_contract else {hub.contract: _annotated(terms)}
        files[hub.design] = _annotated(plan)
        gate = Gate(layout.DESK, place_checks(change.files, files, lambda _: False))
        if not gate.is_open:
            refusal = "Nothing was written."
            if os.path.isfile(root / hub.design):
                refusal += f" The team is already started; see `vellum team review {answers.name}`."
            raise RefusedError(refusal, gate)
        for path, data in files.items():
            change.write(path, data)
    team = Team(Files(root), hub.design)
    if all(check.passed for check in team.checks):
        todo = f"Read it with {team.command('review')}, then approve it."
    else:
        verb = "Mend its errors" if answers.archetype == ROOM else "Fill in the blanks"
        todo = f"{verb}; {team.command('check')} lists them."
    kept = f" It uses the contract in {hub.contract}." if has_contract else ""
    return Outcome(f"{answers.name} is started.{kept} {todo}", change.written)
