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
from vellum.desks.team.team import Team, link_out_of_repository

_SIGNATURE = "<!-- Drawn by vellum; sha256 of the above: {} -->\n"
_EVENTS_SHOWN = 20
_TONES = {
    **dict.fromkeys(("done", "completed", "passed", "pass", "confirmed", "green"), ("good", "✓")),
    **dict.fromkeys(("failed", "fail", "blocked", "red"), ("bad", "✗")),
    **dict.fromkeys(("in_progress", "active", "waiting"), ("busy", "●")),
}


class Html(str):
    """Markup of vellum's own. Every other value is escaped."""


class DashboardData(NamedTuple):
    """All that the panels draw from: the team, its two progress files and its gate runs."""

    team: Team
    status: Fields
    tasks: Fields
    runs: dict[tuple[str, str], tuple[GateStatus, str]]

    def entries(self, name: str) -> list[Fields]:
        """Returns a list in the ledger as mappings, whatever the lead has put in it."""
        value = self.status.get(name)
        if isinstance(value, dict):
            value = [
                {"id": k, **(v if isinstance(v, dict) else {"status": v})} for k, v in value.items()
            ]
        items = value if isinstance(value, list) else []
        return [item if isinstance(item, dict) else {"summary": item} for item in items]

    def gate(self, task: str, gate: str) -> object:
        """Returns a badge for a gate's last run, for this task or for none.

        If vellum saw no run, it shows what the ledger reports.
        """
        if seen := [self.runs[key] for key in ((task, gate), ("", gate)) if key in self.runs]:
            status, time = max(seen, key=lambda run: run[1])
            return _badge(status, f"{time[:16].replace('T', ' ')} UTC")
        for entry in reversed(self.entries("gate_results")):
            if entry.get("gate") == gate and entry.get("task", task) == task:
                return _badge(entry.get("status") or entry.get("result"), "as reported")
        return _badge("not run")


def _text(value: object) -> str:
    """Returns any value as escaped HTML, or a dash if it is empty."""
    if isinstance(value, Html):
        return value
    if isinstance(value, list | tuple):
        return ", ".join(map(_text, value)) or "–"
    if isinstance(value, dict):
        return "; ".join(f"{_text(k)}: {_text(v)}" for k, v in value.items()) or "–"
    if value is None:
        return "–"
    plain = value if isinstance(value, str) else json.dumps(value)
    return escape(printable(plain)) or "–"


def _badge(status: object, note: str = "") -> Html:
    tone, symbol = _TONES.get(str(status).lower(), ("", "○"))
    words = _text(status).replace("_", " ")
    return Html(f'<span class="badge {tone}">{symbol} {words}</span>{_small(note)}')


def _small(note: object) -> str:
    return f"<small>{_text(note)}</small>" if note else ""


def _titled(title: object, note: object) -> Html:
    return Html(f"<b>{_text(title)}</b>{_small(note)}")


def _table(header: Sequence[str], rows: Iterable[Sequence[object]], if_empty: str = "") -> str:
    body = ""
    for row in rows:
        cells = "".join(f"<td>{_text(cell)}</td>" for cell in row)
        body += f"<tr>{cells}</tr>\n"
    head = "".join(f"<th>{_text(title)}</th>" for title in header)
    table = f"<table><thead><tr>{head}</tr></thead>\n<tbody>{body}</tbody></table>"
    return f'<div class="scroll">{table}</div>' if body else f'<p class="quiet">{if_empty}</p>'


def _figures(pairs: Iterable[tuple[str, object]]) -> str:
    cells = (
        f"<div><dt>{_text(k.replace('_', ' '))}</dt><dd>{_text(v)}</dd></div>" for k, v in pairs
    )
    return f"<dl>{''.join(cells)}</dl>"


def _done_when(data: DashboardData) -> str:
    goal = data.team.goal
    conditions = (each.partition(" [check: ") for each in goal.done_when)
    items = (
        f"<li>{_titled(signal, check.removesuffix(']'))}</li>" for signal, _, check in conditions
    )
    none = '<p class="quiet">No contract or goal says when this is done.</p>'
    listing = f"<ul>{''.join(items)}</ul>" if goal.done_when else none
    return f'{listing}<p class="quiet">{_text(goal.statement)}</p>'


def _milestones(data: DashboardData) -> str:
    def status(name: str) -> str:
        kinds = {str(each.get("kind")) for each in data.entries("events") if name in each.values()}
        if "milestone_completed" in kinds:
            return "done"
        is_active = "milestone_started" in kinds or data.status.get("current_milestone") == name
        return "active" if is_active else PENDING

    rows = (
        (_titled(s.name, s.output), _badge(status(s.id)), s.needs, data.gate(s.id, s.id))
        for s in data.team.design.ordered_steps
    )
    return _table(("Milestone", "Status", "After", "Go/no-go"), rows)


def _roster(data: DashboardData) -> str:
    design = data.team.design

    def last_event(*names: str) -> object:
        for event in reversed(data.entries("events")):
            if any(name in event.values() for name in names):
                return _titled(event.get("kind"), event.get("summary"))
        return None

    rows = (
        (_titled(m.name, ""), m.roles, m.model or "inherit", last_event(m.name, design.agent(m)))
        for m in design.members
    )
    return _table(("Teammate", "Role", "Model", "Last heard of"), rows)


def _pointers(data: DashboardData) -> str:
    declared = (field.id for field in data.team.design.state if field.id != "events")
    names = dict.fromkeys((*declared, *(key for key in data.status if key.startswith("current_"))))
    if not names:
        return _table((), (), "None.")
    return _figures((name, data.status.get(name)) for name in names)


def _tasks(data: DashboardData) -> str:
    reported = {str(entry.get("id")): entry.get("status") for entry in data.entries("tasks")}

    def row(task: Fields) -> Sequence[object]:
        status = task.get("status", PENDING)
        if status == PENDING:
            status = reported.get(str(task["id"])) or status
        title = _titled(task.get("name") or task["id"], task.get("output"))
        return title, _badge(status), task.get("blast_radius"), task.get("depends_on")

    rows = map(row, data.tasks.get("tasks") or [])
    return _table(("Task", "Status", "Blast radius", "After"), rows, "No tasks.")


def _gates(data: DashboardData) -> str:
    design = data.team.design
    if not design.tasks:
        rows = ((_titled(name, gate), data.gate("", name)) for name, gate in design.gates.items())
        return _table(("Gate", "Last run"), rows)

    def row(task: TeamTask) -> Sequence[object]:
        cells = (data.gate(task.id, g) if g in task.gates else None for g in design.gates)
        return _titled(task.id, ""), *cells

    return _table(("Task", *design.gates), map(row, design.tasks))


def _branch(data: DashboardData) -> str:
    state = data.status.get("integration_branch")
    figures: Fields = {"branch": data.team.design.branch}
    if isinstance(state, dict):
        figures |= state
    elif state:
        figures["state"] = state
    return _figures(figures.items())


def _queue(data: DashboardData) -> str:
    counts = ((key, value) for key, value in data.status.items() if key.startswith("queue_"))
    return _figures((key.removeprefix("queue_"), value) for key, value in counts)


def _tickets(data: DashboardData) -> str:
    tickets = data.entries("tickets")
    keys = list(dict.fromkeys(key for ticket in tickets for key in ticket))
    header = [sentence_case(key.replace("_", " ")) for key in keys]
    return _table(header, ([each.get(key) for key in keys] for each in tickets), "No tickets yet.")


def _events(data: DashboardData) -> str:
    def row(event: Fields) -> Sequence[Any]:
        rest = {key: value for key, value in event.items() if key not in ("ts", "kind", "summary")}
        return (
            event.get("ts"),
            _titled(event.get("kind"), ""),
            Html(_text(event.get("summary")) + _small(rest)),
        )

    rows = map(row, data.entries("events")[::-1][:_EVENTS_SHOWN])
    return _table(("When", "Event", "What happened"), rows, "Nothing has happened yet.")


_PANELS: dict[str, tuple[str, Callable[[DashboardData], str]]] = {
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
    """Returns the dashboard's page, with its own hash on the last line."""
    design = team.design
    data = DashboardData(team, status, tasks, team.history.gate_results(design.source.hash))
    panels = []
    for name in dict.fromkeys(("done_when", *design.panels)):
        title, draw = _PANELS[name]
        panels.append(f'<section id="{name}"><h2>{title}</h2>\n{draw(data)}</section>')
    facts = (team.name, design.shape or design.archetype, design.domain)
    slots = {"POLICY": POLICY, "TITLE": _text(design.title), "PANELS": "\n".join(panels)}
    slots |= {"FACTS": " · ".join(map(_text, facts)), "TEAM": team.name}
    template = (files(__package__) / "dashboard.html").read_text(encoding="utf-8")
    page = filled(template, slots).encode(errors="replace")
    return page + _SIGNATURE.format(digest(page)).encode()


def is_as_drawn(data: bytes | None) -> bool:
    """Whether a page still has the hash that it ends with.

    The page vouches for itself, since git ignores it and the manifest may be from another machine.
    """
    page = decode_roughly(data)
    length = len(_SIGNATURE.format(digest("")))
    return page[-length:] == _SIGNATURE.format(digest(page[:-length]))


def refresh_dashboard(change: Change, team: Team) -> None:
    """Draws the dashboard again, if it is there unedited and its design is still approved."""
    path = team.hub.dashboard
    # A ledger that is half written is for `emit` to complain of.
    with suppress(UnreadableError):
        is_ours = not link_out_of_repository(team.files, path) and is_as_drawn(
            team.files.data(path)
        )
        if is_ours and team.is_emitted and team.approval:
            change.edit(path, dashboard(team, load_status(team), load_tasks(team)))
