"""The two files that hold a team's progress. Emitting again merges the design into them."""

from collections.abc import Mapping
from copy import deepcopy
from typing import Any

from vellum.core.formats.field_reader import FieldReader
from vellum.core.formats.jsonfile import load_object, refuse_newer
from vellum.core.formats.values import field_name
from vellum.core.formats.yamlfile import as_data, parse_yaml
from vellum.desks.team.design import DRAIN, TeamDesign
from vellum.desks.team.parts import STATE_TYPES
from vellum.desks.team.team import Team

VERSION = 1
PENDING = "pending"
Fields = dict[str, Any]


def load_status(team: Team) -> Fields:
    return load_object(team.files, team.hub.status, VERSION) or {}


def merged_status(team: Team) -> Fields:
    """Returns status.json with the design's new fields and goal, and its other values kept."""
    start = {str(field.id): deepcopy(STATE_TYPES[field.type]) for field in team.design.state}
    goal = {key: list(v) if isinstance(v, tuple) else v for key, v in team.goal._asdict().items()}
    status: Fields = {"schema_version": VERSION, **start, "goal_directive": goal, "events": []}
    return status | load_status(team) | {"goal_directive": goal}


def load_tasks(team: Team) -> Fields:
    """Reads TASKS.yaml, or {} if there is none. Raises unless each task has an id of its own."""
    path = team.hub.tasks
    text = team.files.text(path)
    if text is None:
        return {}
    document = parse_yaml(text.content, path)
    fields: Fields = as_data(document.fields)
    refuse_newer(fields.get("schema_version", VERSION), VERSION, path)
    read = FieldReader(document).holding(fields.get("tasks") or [], "tasks")
    seen = set()
    for task in read.items():
        name = task.value.get("id") if isinstance(task.value, dict) and task is not read else None
        if not name or str(name) in seen:
            cause = "Each entry of `tasks` needs an `id` of its own, by which it is merged."
            task.reject(cause, "Mend that entry.")
        seen.add(str(name))
    read.refuse_bad()
    return fields


def _as_designed(value: Any) -> Fields:
    return {field_name(key).replace("-", "_"): item for key, item in as_data(value).items()}


def designed_tasks(design: TeamDesign) -> dict[str, Fields]:
    """Returns the design's tasks by id, as they are written to TASKS.yaml.

    Keys that vellum does not know are kept. A task's status is never the design's.
    """
    tasks = {}
    for task in design.tasks:
        fields = _as_designed(task.node.value)
        fields |= {"id": task.id, "depends_on": [*task.needs], "gate_set": [*task.gates]}
        fields |= {"blast_radius": task.tier, "dispatch": task.dispatch}
        fields.pop("status", None)
        tasks[str(task.id)] = fields
    return tasks


def _merged(
    old: list[Fields], new: dict[str, Fields], given: Mapping[str, list[str]]
) -> list[Fields]:
    """Returns the design's `new` tasks with the progress of the `old` ones.

    `given` has the fields that the last design gave each task; any others are progress. A task that
    left the design stays if work on it has begun, as does one the lead added.
    """
    progress = {}
    for task in old:
        name = str(task["id"])
        designed = given.get(name, ())
        progress[name] = {key: value for key, value in task.items() if key not in designed}
    tasks = []
    for name, task in new.items():
        # The design's fields come first in the file, and also win over the progress.
        tasks.append({**task, "status": PENDING, **progress.get(name, {}), **task})
    for task in old:
        name = str(task["id"])
        if name not in new and progress[name] != {"status": PENDING}:
            tasks.append(task)
    return tasks


def merged_tasks(team: Team) -> Fields:
    """Returns the fields of TASKS.yaml, with the design merged into them."""
    design = team.design
    old = load_tasks(team)
    fields: Fields = {"schema_version": VERSION, **old, "shape": design.shape}
    if design.shape == DRAIN:
        queue = old.get("queue")
        kept = queue if isinstance(queue, dict) else {}
        fields["queue"] = kept | _as_designed(design.queue.value)
    if tasks := _merged(old.get("tasks") or [], designed_tasks(design), team.manifest.tasks):
        fields["tasks"] = tasks
    else:
        fields.pop("tasks", None)
    fields["gates"] = dict(design.gates)
    fields.pop("gate_tiers", None)
    if design.tiers:
        fields["gate_tiers"] = {tier: list(gates) for tier, gates in design.tiers.items()}
    return fields
