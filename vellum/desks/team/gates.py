"""Runs an approved design's gates. What could not be run has not passed."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from vellum.core.checks.errors import VellumError
from vellum.core.checks.finding import Finding
from vellum.core.checks.gate import Gate
from vellum.core.formats.field_reader import Said
from vellum.core.storage.journal import Recorder
from vellum.core.system.process import Supervision
from vellum.core.wording import did_you_mean, listed, shortened
from vellum.desks.team import commands, layout, shell
from vellum.desks.team.emitting.dashboard import refresh_dashboard
from vellum.desks.team.events import GatesRun, GateStatus
from vellum.desks.team.lookup import working_on
from vellum.desks.team.rules import release
from vellum.desks.team.team import Team, check


class Request(NamedTuple):
    """Which gates to run, and how."""

    gates: Sequence[str] = ()
    """With no task either, all of them."""
    task: str = ""
    confirmed: Sequence[str] = ()
    """The prose gates that the person says hold now."""
    timeout: float = shell.DEFAULT_TIMEOUT


class GateResult(NamedTuple):
    """What came of running one gate."""

    gate: str
    command: str
    status: GateStatus
    findings: list[Finding]
    output: str = ""


def as_gate(results: Sequence[GateResult]) -> Gate:
    """Turns the results into one `Gate`, with a check for each."""
    checks = (check(r.gate, f"{r.gate}: {shortened(r.command, 100)}", r.findings) for r in results)
    return Gate(layout.DESK, tuple(checks))


def _require(name: str, noun: str, known: Collection[str]) -> None:
    if name not in known:
        fix = f"Choose from {listed(known)}." if known else "Name the gates instead."
        raise VellumError(f"There is no {noun} {name}.", did_you_mean(name, known) + fix)


def _selected(team: Team, request: Request) -> list[Said]:
    """Lists the gates that a request asks for, in the design's order. Raises on a bad name."""
    design = team.design
    steps: dict[str, Sequence[str]] = {task.id: task.gates for task in design.tasks}
    steps |= {milestone.id: [milestone.id] for milestone in design.milestones}
    for name in (*request.gates, *request.confirmed):
        _require(name, "gate", design.gates)
    if request.task:
        _require(request.task, "task", steps)
    for name, command in design.gates.items():
        if name in request.confirmed and commands.is_runnable(command, design.tools):
            raise VellumError(f"The gate {name} is a command.", "Only a prose gate is confirmed.")
    asked = {*request.gates, *steps.get(request.task, ()), *request.confirmed}
    return [name for name in design.gates if name in asked or not asked]


def unpromoted_under(team: Team, gate: Said) -> list[str]:
    """Lists the draft skills that back a gate, or whose files it calls."""
    called = re.findall(r"(?:skill-drafts|\.claude/skills)/([\w-]+)", team.design.gates[gate])
    backing = (gap.name for gap in team.design.gaps if gap.backing == gate or gap.name in called)
    return [name for name in backing if name not in team.promoted]


def _run(team: Team, gate: Said, request: Request, watch: Supervision) -> GateResult:
    """Runs one gate, unless it rests on a draft, is prose, or has a script that is not approved."""
    command = team.design.gates[gate]
    if drafts := unpromoted_under(team, gate):
        findings = release.unpromoted(gate, drafts, team.command)
        return GateResult(gate, command, GateStatus.FAILED, findings)
    if gate in request.confirmed:
        return GateResult(gate, command, GateStatus.CONFIRMED, [])
    if not commands.is_runnable(command, team.design.tools):
        findings = release.waiting(gate, command, team.command)
        return GateResult(gate, command, GateStatus.WAITING, findings)
    if findings := team.unapproved_scripts(gate, command):
        return GateResult(gate, command, GateStatus.FAILED, findings)
    cause, fix, output = shell.attempt(gate, command, team.files.root, request.timeout, watch)
    if cause:
        findings = release.failed(gate, cause, fix)
        return GateResult(gate, command, GateStatus.FAILED, findings, output)
    return GateResult(gate, command, GateStatus.PASSED, [], output)


def run_gates(team: Team, request: Request, watch: Supervision) -> list[GateResult]:
    """Runs the requested gates of an approved design, and records their results.

    They run without the project's lock, since a gate may be one of vellum's own commands.
    """
    team.refuse_unless("No gate was run.", team.place_check, team.approval_check)
    results = [_run(team, gate, request, watch) for gate in _selected(team, request)]
    with working_on(team, "The results were not recorded.") as (change, team):
        statuses = {result.gate: result.status for result in results}
        Recorder(change, team.hub.stream).add(
            GatesRun(request.task, statuses, team.design.source.hash)
        )
        refresh_dashboard(change, team.seen_in(change.view()))
    return results


def verdict(results: Sequence[GateResult]) -> str:
    """Names the gates that failed or are waiting or, if there are none, those that passed."""
    said = []
    for status in (GateStatus.FAILED, GateStatus.WAITING):
        if names := [result.gate for result in results if result.status == status]:
            said.append(f"{status.capitalize()}: {listed(names)}.")
    return " ".join(said) or f"Passed: {listed(result.gate for result in results)}."
