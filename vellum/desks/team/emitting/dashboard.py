"""The dashboard: one page with no script, drawn from the design, the ledger and the journal."""

import json
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from html import escape
from importlib.resources import files
from typing import Any, NamedTuple

from vellum.core.checks.errors import UnreadableError
from vellum.core.formats.html_page import POLICY, filled
from vellum.core.storage.change import Change
from vellum.core.text.decoding import decode_roughly, digest
from vellum.core.wording import printable, sentence_case
from vellum.desks.team.emitting.progress import PENDING, Fields, load_status, load_tasks
from vellum.desks.team.events import GateStatus
from vellum.desks.team.parts import TeamTask
from vellum.desks.team.team import Team, way_out

_SIGNATURE = "<!-- Drawn by vellum; sha256 of the above: {} -->\n"
_EVENTS_SHOWN = 20
_TONES = {
    **dict.fromkeys(("done", "completed", "passed", "pass", "confirmed", "green"), ("good", "✓")),
    **dict.fromkeys(("failed", "fail", "blocked", "red"), ("bad", "✗")),
    **dict.fromkeys(("in_progress", "active", "waiting"), ("busy", "●")),
}


class Html(str):
    """Markup of vellum's own. Every other value is escaped."""


class Scene(NamedTuple):
    team: Team
    status: Fields
    tasks: Fields
    runs: dict[tuple[str, str], tuple[GateStatus, str]]

    def entries(self, name: str) -> list[Fields]:
        """A list in the ledger, whatever the lead has put in it."""
        value = self.status.get(name)
        if isinstance(value, dict):
            value = [
                {"id": k, **(v if isinstance(v, dict) else {"status": v})} for k, v in value.items()
            ]
        items = value if isinstance(value, list) else []
        return [item if isinstance(item, dict) else {"summary": item} for item in items]

    def gate(self, task: str, gate: str) -> object:
        """What vellum last saw, for the task or in a bare run; else what was reported."""
        if seen := [self.runs[key] for key in ((task, gate), ("", gate)) if key in self.runs]:
            status, time = max(seen, key=lambda run: run[1])
            return _badge(status, f"{time[:16].replace('T', ' ')} UTC")
        for entry in reversed(self.entries("gate_results")):
            if entry.get("gate") == gate and entry.get("task", task) == task:
                return _badge(entry.get("status") or entry.get("result"), "as reported")
        return _badge("not run")


def _text(value: object) -> str:
    if isinstance(value, Html):
        return value
    if isinstance(value, list | tuple):
        return ", ".join(map(_text, value)) or "–"
    if isinstance(value, dict):
        return "; ".join(f"{_text(k)}: {_text(v)}" for k, v in value.items()) or "–"
    plain = value if isinstance(value, str) else "" if value is None else json.dumps(value)
    return escape(printable(plain)) or "–"


def _badge(status: object, note: str = "") -> Html:
    tone, mark = _TONES.get(str(status).lower(), ("", "○"))
    words = _text(status).replace("_", " ")
    return Html(f'<span class="badge {tone}">{mark} {words}</span>{_small(note)}')


def _small(note: object) -> str:
    return f"<small>{_text(note)}</small>" if note else ""


def _titled(title: object, note: object) -> Html:
    return Html(f"<b>{_text(title)}</b>{_small(note)}")


def _table(header: Sequence[str], rows: Iterable[Sequence[object]], if_empty: str = "") -> str:
    body = "".join(f"<tr>{''.join(f'<td>{_text(c)}</td>' for c in row)}</tr>\n" for row in rows)
    head = "".join(f"<th>{_text(title)}</th>" for title in header)
    table = f"<table><thead><tr>{head}</tr></thead>\n<tbody>{body}</tbody></table>"
    return f'<div class="scroll">{table}</div>' if body else f'<p class="quiet">{if_empty}</p>'


def _figures(pairs: Iterable[tuple[str, object]]) -> str:
    cells = (
        f"<div><dt>{_text(k.replace('_', ' '))}</dt><dd>{_text(v)}</dd></div>" for k, v in pairs
    )
    return f"<dl>{''.join(cells)}</dl>"


def _done_when(scene: Scene) -> str:
    goal = scene.team.goal
    conditions = (each.partition(" [check: ") for each in goal.done_when)
    items = (
        f"<li>{_titled(signal, check.removesuffix(']'))}</li>" for signal, _, check in conditions
    )
    none = '<p class="quiet">No contract or goal says when this is done.</p>'
    listing = f"<ul>{''.join(items)}</ul>" if goal.done_when else none
    return f'{listing}<p class="quiet">{_text(goal.statement)}</p>'


def _milestones(scene: Scene) -> str:
    def status(name: str) -> str:
        kinds = {str(each.get("kind")) for each in scene.entries("events") if name in each.values()}
        is_active = "milestone_started" in kinds or scene.status.get("current_milestone") == name
        return "done" if "milestone_completed" in kinds else "active" if is_active else PENDING

    rows = (
        (_titled(s.name, s.output), _badge(status(s.id)), s.needs, scene.gate(s.id, s.id))
        for s in scene.team.design.ordered_steps
    )
    return _table(("Milestone", "Status", "After", "Go/no-go"), rows)


def _roster(scene: Scene) -> str:
    design = scene.team.design

    def last_event(*names: str) -> object:
        own = (e for e in reversed(scene.entries("events")) if any(n in e.values() for n in names))
        return next((_titled(event.get("kind"), event.get("summary")) for event in own), None)

    rows = (
        (_titled(m.name, ""), m.roles, m.model or "inherit", last_event(m.name, design.agent(m)))
        for m in design.members
    )
    return _table(("Teammate", "Role", "Model", "Last heard of"), rows)


def _pointers(scene: Scene) -> str:
    declared = (field.id for field in scene.team.design.state if field.id != "events")
    names = dict.fromkeys((*declared, *(key for key in scene.status if key.startswith("current_"))))
    return (
        _figures((name, scene.status.get(name)) for name in names)
        if names
        else _table((), (), "None.")
    )


def _tasks(scene: Scene) -> str:
    reported = {str(entry.get("id")): entry.get("status") for entry in scene.entries("tasks")}

    def row(task: Fields) -> Sequence[object]:
        status = task.get("status", PENDING)
        shown = reported.get(str(task["id"])) or status if status == PENDING else status
        title = _titled(task.get("name") or task["id"], task.get("output"))
        return title, _badge(shown), task.get("blast_radius"), task.get("depends_on")

    rows = map(row, scene.tasks.get("tasks") or [])
    return _table(("Task", "Status", "Blast radius", "After"), rows, "No tasks.")


def _gates(scene: Scene) -> str:
    design = scene.team.design
    if not design.tasks:
        rows = ((_titled(name, gate), scene.gate("", name)) for name, gate in design.gates.items())
        return _table(("Gate", "Last run"), rows)

    def row(task: TeamTask) -> Sequence[object]:
        cells = (scene.gate(task.id, g) if g in task.gates else None for g in design.gates)
        return _titled(task.id, ""), *cells

    return _table(("Task", *design.gates), map(row, design.tasks))


def _branch(scene: Scene) -> str:
    state = scene.status.get("integration_branch")
    more = state if isinstance(state, dict) else {"state": state} if state else {}
    return _figures({"branch": scene.team.design.branch, **more}.items())


def _queue(scene: Scene) -> str:
    counts = ((key, value) for key, value in scene.status.items() if key.startswith("queue_"))
    return _figures((key.removeprefix("queue_"), value) for key, value in counts)


def _tickets(scene: Scene) -> str:
    tickets = scene.entries("tickets")
    keys = list(dict.fromkeys(key for ticket in tickets for key in ticket))
    header = [sentence_case(key.replace("_", " ")) for key in keys]
    return _table(header, ([each.get(key) for key in keys] for each in tickets), "No tickets yet.")


def _events(scene: Scene) -> str:
    def row(event: Fields) -> Sequence[Any]:
        rest = {key: value for key, value in event.items() if key not in ("ts", "kind", "summary")}
        return (
            event.get("ts"),
            _titled(event.get("kind"), ""),
            Html(_text(event.get("summary")) + _small(rest)),
        )

    rows = map(row, scene.entries("events")[::-1][:_EVENTS_SHOWN])
    return _table(("When", "Event", "What happened"), rows, "Nothing has happened yet.")


_PANELS: dict[str, tuple[str, Callable[[Scene], str]]] = {
    "done_when": ("Done when", _done_when),
    "milestone_timeline": ("Milestones", _milestones),
    "team_roster_and_status": ("Roster", _roster),
    "current_pointers": ("Now", _pointers),
    "task_timeline": ("Tasks", _tasks),
    "gate_matrix": ("Gates", _gates),
    "integration_branch_status": ("Integration branch", _branch),
    "queue_state": ("Queue", _queue),
    "ticket_table": ("Tickets", _tickets),
    "recent_events": ("Recent events", _events),
}


def dashboard(team: Team, status: Fields, tasks: Fields) -> bytes:
    design = team.design
    scene = Scene(team, status, tasks, team.history.gate_results(design.source.hash))
    panels = (
        f'<section id="{name}"><h2>{_PANELS[name][0]}</h2>\n{_PANELS[name][1](scene)}</section>'
        for name in dict.fromkeys(("done_when", *design.panels))
    )
    facts = (team.name, design.shape or design.archetype, design.domain)
    slots = {"POLICY": POLICY, "TITLE": _text(design.title), "PANELS": "\n".join(panels)}
    slots |= {"FACTS": " · ".join(map(_text, facts)), "TEAM": team.name}
    template = (files(__package__) / "dashboard.html").read_text(encoding="utf-8")
    page = filled(template, slots).encode(errors="replace")
    return page + _SIGNATURE.format(digest(page)).encode()


def is_as_drawn(data: bytes | None) -> bool:
    """The page vouches for itself, since git ignores it and the manifest may be another's."""
    page = decode_roughly(data)
    length = len(_SIGNATURE.format(digest("")))
    return page[-length:] == _SIGNATURE.format(digest(page[:-length]))


def refresh_dashboard(change: Change, team: Team) -> None:
    """Only a page that is there, and only from the design that it was emitted from."""
    path = team.hub.dashboard
    # A ledger that is half written is for `emit` to complain of.
    with suppress(UnreadableError):
        is_ours = not way_out(team.files, path) and is_as_drawn(team.files.data(path))
        if is_ours and team.is_emitted and team.approval:
            change.edit(path, dashboard(team, load_status(team), load_tasks(team)))
