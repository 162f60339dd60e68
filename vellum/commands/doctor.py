"""`vellum doctor`."""

from typing import TYPE_CHECKING

from vellum.agents.hosts.registry import HOSTS, host_named
from vellum.commands.command import Call, arg, command
from vellum.commands.result import Block, Findings, Line, Result, Table, gate_result

if TYPE_CHECKING:
    from vellum.agents.install.doctor import Diagnosis, Reach


@command(
    "doctor",
    arg("--host", "only this host (default: each that is installed)", choices=HOSTS),
    example="vellum doctor",
    personal=False,
)
def doctor(call: Call) -> Result:
    """Check that the hooks work, by sending test events through them.

    It says how they are installed, and whether they hold an agent that is started in the
    project's own folder, and in a subfolder. Run it where you start your agent.
    """
    from vellum.agents.install.doctor import examine

    found = examine(call.project, call.folder, call.args.host)
    data = {
        "ways": [way._asdict() for way in found.ways],
        "hosts": [reach._asdict() for reach in found.reaches],
    }
    result = gate_result(found.gate, _verdict(found), data)
    *checks, gap, verdict = result.view
    remarks: list[Block] = [gap, Findings(found.remarks)] if found.remarks else []
    view = [_ways(found), gap, *checks, *remarks, gap, verdict]
    if found.gate.is_open and not all(reach.from_subfolder for reach in found.reaches):
        view[-1] = Line(result.message)
    return result._replace(view=view, findings=[*result.findings, *found.remarks])


def _ways(found: "Diagnosis") -> Table:
    rows = [
        (f"{host_named(way.host).title}, {way.way}" if way.host else way.way, way.state, way.file)
        for way in found.ways
    ]
    return Table(("way", "state", "file"), rows)


def _verdict(found: "Diagnosis") -> str:
    from vellum.agents.install.ways import State

    reaches = found.reaches
    if not any(reach.from_root or reach.from_subfolder for reach in reaches):
        if any(way.state is State.OUTDATED for way in found.ways):
            return "The hooks are out of date, so an agent here may not be held to every gate."
        return "An agent here is not held to the gates."
    if found.gate.is_open and all(reach.from_subfolder for reach in reaches):
        return "The hooks work."
    return "\n".join(map(_account, reaches))


def _account(reach: "Reach") -> str:
    title = host_named(reach.host).title
    if reach.from_root and reach.from_subfolder:
        return f"{title} is held to the gates wherever in the project it is started."
    if reach.from_root:
        held = f"{title} is held to the gates if it is started in the project's own folder."
        return f"{held} From a subfolder it is not. {reach.remedy}"
    if reach.from_subfolder:
        return f"{title} is not held to the gates if it is started in the project's own folder."
    return f"{title} is not held to the gates."
