"""`vellum team emit`, `promote` and `gate`."""

from vellum.commands.command import Call, arg, command, flag
from vellum.commands.result import Block, Findings, Line, Result, gate_result, outcome_result
from vellum.commands.team.shared import TEAM, TEAM_HELP, team_of
from vellum.core.checks.errors import VellumError
from vellum.desks.team import gates, promotion, shell
from vellum.desks.team.emitting import action

_TIMEOUT = arg(
    "--timeout",
    f"how long a command may take (default: {shell.DEFAULT_TIMEOUT:g})",
    type=float,
    default=shell.DEFAULT_TIMEOUT,
    metavar="SECONDS",
)


@command(
    "team emit",
    TEAM,
    flag("--dry-run", "list the files, and write none"),
    example="vellum team emit --dry-run",
    personal=False,
)
def emit(call: Call) -> Result:
    """Write an approved design's agents, launcher, ledger and draft skills: all, or none.

    Emitting again keeps progress and drafts, and never replaces a file of yours.
    """
    actions, outcome = action.emit(team_of(call), dry_run=call.args.dry_run)
    listing = [Line(f"{done:<9}  {path}", "quiet") for path, done in actions.items()]
    files = [{"path": path, "action": done.value} for path, done in actions.items()]
    result = outcome_result(outcome)
    return result._replace(
        view=[*listing, Line(outcome.message), Findings(outcome.findings)],
        data={**result.data, "files": files},
    )


@command(
    "team promote",
    arg("skill", "the name of a skill gap", metavar="SKILL"),
    TEAM,
    flag("--yes", "confirm it without being asked"),
    _TIMEOUT,
    example="vellum team promote parity-check",
    personal=True,
)
def promote(call: Call) -> Result:
    """Move a draft skill to .claude/skills/, if its boxes are ticked and its acceptance passes."""
    args = call.args
    team = team_of(call)
    gap = promotion.promotable(team, args.skill)
    if not args.yes and not call.can_ask:
        raise VellumError("A promotion needs your confirmation.", "Add `--yes`.")
    question = f"Run `{gap.acceptance}` and, if it passes, let every session load {gap.name}?"
    if not args.yes and not call.face.confirm(question):
        return Result(False, [Line("Nothing was promoted.")])
    supervision = call.supervision("The acceptance is running")
    return outcome_result(promotion.promote(team, gap.name, args.timeout, supervision))


@command(
    "team gate",
    arg("gates", "gates, or a team's milestones (default: all)", nargs="*", metavar="GATE"),
    arg("--task", "run this task's gates", default="", metavar="TASK"),
    arg(
        "--confirm",
        "say that a prose gate holds, for this run",
        action="append",
        default=[],
        metavar="GATE",
    ),
    arg("--team", TEAM_HELP, metavar="TEAM"),
    _TIMEOUT,
    example="vellum team gate --task fix-chapters",
    personal=lambda args: bool(args.confirm),
)
def gate(call: Call) -> Result:
    """Run an approved design's gates, from the root of its repository.

    A gate that cannot be run, or that waits for a person, has not passed.
    """
    args = call.args
    team = team_of(call)
    request = gates.Request(args.gates, args.task, args.confirm, args.timeout)
    results = gates.run_gates(team, request, call.supervision("A gate is running"))
    shown = ("gate", "command", "status", "output")
    data = {"results": [{key: getattr(each, key) for key in shown} for each in results]}
    result = gate_result(gates.as_gate(results), gates.verdict(results), data)
    outputs: list[Block] = []
    for each in results:
        if each.findings and each.output:
            outputs += [Line(f"{each.gate} said:", "title"), Line(each.output, "quiet"), Line("")]
    return result._replace(view=[*outputs, *result.view])
