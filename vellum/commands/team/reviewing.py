"""`vellum team run`, `dispatch`, `review` and `approve`."""

from collections.abc import Iterator

from vellum.commands.command import Call, arg, command, flag
from vellum.commands.readers import READER, chosen_reader, names_a_program
from vellum.commands.result import Block, Checklist, Findings, Line, Result, Table, outcome_result
from vellum.commands.team.shared import TEAM, team_of
from vellum.core.checks.errors import VellumError
from vellum.core.checks.gate import Check
from vellum.core.settings import load_settings
from vellum.core.wording import listed
from vellum.desks.team import again, decisions, reviewers
from vellum.desks.team.lenses import Lens
from vellum.desks.team.progress import team_json, team_line
from vellum.desks.team.summary import lens_state, summary
from vellum.desks.team.team import Team
from vellum.review.rounds.open_findings import labels, numbered


@command(
    "team run",
    arg("stage", "lenses", choices=("lenses",), nargs="?", metavar="STAGE"),
    TEAM,
    *READER,
    flag("--again", "have the same design reviewed again, after a rejection or findings"),
    arg("--reason", "with --again: why; this goes in the manifest", metavar="TEXT"),
    example="vellum team run lenses --command 'llm -m MODEL'",
    personal=lambda args: names_a_program(args) or args.again,
)
def run(call: Call) -> Result:
    """Have a model review the design through each of three lenses, none seeing the others.

    The design and contract go wherever the command sends them. Exits 1 if the lenses conflict, or
    if this very design has been rejected. With --again and no reader to run, it only records your
    reason, so that an agent may dispatch the lenses.
    """
    args = call.args
    if args.again != (args.reason is not None):
        raise VellumError("`--again` and `--reason` go together.", "Give both, or neither.")
    team = team_of(call)
    if args.again and not _has_reader(call):
        return outcome_result(again.allow_again(team, args.reason))
    reader, supervision = chosen_reader(call)
    if args.again:
        again.allow_again(team, args.reason)
    return outcome_result(reviewers.run_lenses(team, reader, supervision))


def _has_reader(call: Call) -> bool:
    """Whether a reader was named, or the settings have just one."""
    is_named = call.args.reader is not None or names_a_program(call.args)
    return is_named or len(load_settings().readers) == 1


@command(
    "team dispatch",
    arg(
        "lens",
        "roster, comms or domain; for a workflow tasks, vocabulary or profiles",
        metavar="LENS",
    ),
    TEAM,
    example="vellum team dispatch roster",
    personal=False,
)
def dispatch(call: Call) -> Result:
    """Print the prompt for a coding agent's team-lens subagent. The hooks file its reply."""
    prompt = reviewers.dispatch(team_of(call), call.args.lens)
    return Result(True, [Line(line) for line in prompt.splitlines()], data={"prompt": prompt})


def _lens_view(team: Team, lens: Lens) -> Iterator[Block]:
    yield Line(f"{lens.title} ({lens.name}): {lens_state(team, lens.name)}", "title")
    yield Findings(team.findings_for(lens))
    if report := team.current.get(lens.name):
        yield from (Line(f"  raises: {issue}") for issue in report.issues)
        yield from (Line(f"  proposes {each.path}: {each.shown}") for each in report.proposals)
    else:
        yield Line(f"  {lens.questions}", "quiet")
    if lens.name not in team.current or team.unanswered(lens.name):
        findings = numbered(team.past.open_findings(lens.name))
        yield from (Line(f"  open: {each}") for each in findings.splitlines())
    yield Line("")


def _differences(team: Team) -> Iterator[Block]:
    """What has changed, for the lenses that have yet to answer for it."""
    waiting: dict[str, list[str]] = {}
    for name in (lens.name for lens in team.lenses):
        if name not in team.current or team.unanswered(name):
            waiting.setdefault(team.past.difference_for(name), []).append(name)
    for difference, names in waiting.items():
        if difference:
            yield Line(f"Changed since it was last judged, for {listed(names)}", "title")
            yield from (Line(f"  {each}") for each in difference.splitlines())
            yield Line("")


def _review_view(team: Team) -> Iterator[Block]:
    for lens in team.lenses:
        yield from _lens_view(team, lens)
    if team.conflicts:
        names = [lens.name for lens in team.lenses]
        rows = []
        for conflict in team.conflicts:
            proposed = {side.lens: side.shown for side in conflict.sides}
            cells = [proposed.get(name, "") for name in names]
            rows.append((conflict.path, *cells, team.choice(conflict) or "-"))
        yield from (Line("Conflicts", "title"), Table(("path", *names, "chosen"), rows), Line(""))
    if not team.approval:
        yield from _differences(team)
    if team.unreviewed and not team.approval:
        yield Line(f"A person's review goes in {team.hub.lens('LENS')}, as:", "quiet")
        yield Line(
            f"{{design_hash: {team.design.source.hash}, proposals: {{}}, issues: []}}", "quiet"
        )
        if any(map(team.past.open_findings, team.unreviewed)):
            yield Line("Answer any open findings with `findings: {O1: met, O2: unmet}`.", "quiet")
        yield Line("")
    yield Checklist([(check.mark, check.label) for check in team.gate.checks])
    # The findings of `team.checks` were shown under their lenses.
    others = [check for check in _checks_before_approval(team) if check not in team.checks]
    yield Findings([finding for check in others for finding in check.findings])
    yield from (Line(""), Line(team_line(team)))


def _checks_before_approval(team: Team) -> list[Check]:
    return [check for check in team.gate.checks if check.id != team.approval_check.id]


def _lens_json(team: Team, lens: Lens) -> dict[str, object]:
    report = team.current.get(lens.name)
    texts = [finding.text for finding in team.past.open_findings(lens.name)]
    return {
        "lens": lens.name,
        "state": lens_state(team, lens.name),
        "keys": [finding.key for finding in team.findings_for(lens)],
        "proposals": {each.path: each.value for each in report.proposals} if report else {},
        "issues": report.issues if report else [],
        "open_findings": dict(zip(labels(len(texts)), texts, strict=True)),
        "difference": team.past.difference_for(lens.name),
    }


@command(
    "team review",
    TEAM,
    arg("--choose", "settle a conflict between lenses", action="append", metavar="PATH=LENS"),
    arg(
        "--accept", "put a preflight warning in the constraints", action="append", metavar="WARNING"
    ),
    example="vellum team review --choose worker.model=profiles",
    personal=lambda args: bool(args.choose or args.accept),
)
def review(call: Call) -> Result:
    """Show the findings and proposals by lens, and where the design stands.

    Exits 1 while anything but your approval is left to do.
    """
    args = call.args
    team = team_of(call)
    if args.choose and args.accept:
        raise VellumError("Accepting edits the design, which voids a choice.", "Accept first.")
    if args.choose:
        return outcome_result(decisions.choose(team, args.choose))
    if args.accept:
        return outcome_result(decisions.accept(team, args.accept))
    checks = _checks_before_approval(team)
    data = {
        **team_json(team),
        "checks": [check.to_json() for check in team.gate.checks],
        "lenses": [_lens_json(team, lens) for lens in team.lenses],
        "conflicts": [
            {
                "path": c.path,
                "values": {s.lens: s.value for s in c.sides},
                "chosen": team.choice(c) or None,
            }
            for c in team.conflicts
        ],
    }
    findings = [finding for check in checks for finding in check.findings]
    return Result(all(check.passed for check in checks), list(_review_view(team)), findings, data)


def _summary_view(team: Team) -> Iterator[Block]:
    for title, lines in summary(team).items():
        yield Line(title, "title")
        yield from (Line("  " + line.replace("\n", "\n    ")) for line in lines)
    yield Line("")


@command(
    "team approve",
    TEAM,
    arg("--reject", "reject it; the next round of lenses is told why", metavar="REASON"),
    arg("--waive-lenses", "approve without three current lenses", metavar="REASON"),
    flag("--yes", "do not ask in a terminal"),
    example="vellum team approve --waive-lenses 'I have read it myself'",
    personal=True,
)
def approve(call: Call) -> Result:
    """Show the design, and record your approval or rejection of these exact files.

    An approval lets its gate commands run on this machine. Any edit to either file voids it,
    and a gate whose script has changed does not run until you approve again.
    """
    args = call.args
    team = team_of(call)
    if args.reject is not None:
        return outcome_result(decisions.reject(team, args.reject))
    gate = decisions.approval_gate(team, waived=args.waive_lenses is not None)
    team.refuse_unless("Nothing was approved.", *gate.checks)
    if call.can_ask and not args.yes:
        call.face.show([*_summary_view(team), Findings(gate.remarks)])
        if call.face.confirm(f"Approve {team.name}?"):
            return outcome_result(decisions.approve(team, args.waive_lenses)._replace(findings=()))
        if reason := call.ask("reason", "To reject it, say why. (Enter leaves it undecided)"):
            return outcome_result(decisions.reject(team, reason)._replace(ok=False))
        return Result(False, [Line("Nothing was recorded.")])
    result = outcome_result(decisions.approve(team, args.waive_lenses))
    data = {**result.data, **team.hashes._asdict()}
    return result._replace(view=[*_summary_view(team), *result.view], data=data)
