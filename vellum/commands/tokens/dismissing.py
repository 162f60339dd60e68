"""`vellum tokens dismiss`."""

from pathlib import Path

from vellum.commands.command import Call, arg, command, flag
from vellum.commands.result import Line, Result, Table, outcome_result
from vellum.commands.tokens.files import CONFIG, PATHS, PROFILE, RUN
from vellum.commands.tokens.which import on_design
from vellum.core.checks.errors import VellumError
from vellum.core.storage.files import Files
from vellum.desks.registry import find_project
from vellum.desks.tokens import layout
from vellum.desks.tokens.contract import ContractCheck, check_given
from vellum.desks.tokens.model import Profile


@command(
    "tokens dismiss",
    arg("key", "the finding's key, as the check printed it", nargs="?", metavar="KEY"),
    PATHS,
    arg("--reason", "why it may stand; judges and the manifest show this", metavar="TEXT"),
    flag("--list", "show what is dismissed"),
    flag("--undo", "take the dismissal back"),
    PROFILE,
    CONFIG,
    RUN,
    example='vellum tokens dismiss token.contrast-text:fg.logo tokens.json --reason "A logo."',
    personal=lambda args: not args.list,
)
def dismiss(call: Call) -> Result:
    """Set aside a finding on one token, with your reason.

    It is kept in the tokens' config, and needs no project. The finding comes back if the contrast
    gets worse or the value changes. A token that cannot be read is left out of the exports.
    """
    names_files = call.args.key if call.args.list else call.args.paths
    return _dismiss(call) if names_files else on_design(call, "to_review", _dismiss)


def _dismiss(call: Call) -> Result:
    from vellum.desks.tokens import dismissing

    args = call.args
    if args.list:  # It takes no key, so the first word is a path.
        paths = [call.path(args.key), *args.paths] if args.key else []
        return _listing(_checked(call, paths)[0])
    if not args.key:
        raise VellumError("No finding was named.", "Give its key, or use `--list`.")
    report, config = _checked(call, args.paths)
    if args.undo:
        outcome = dismissing.undo(report, config, args.key)
    else:
        outcome = dismissing.dismiss(report, config, args.key, args.reason or "")
    message = outcome.message
    if report.is_design or not args.paths:
        message += " In a run, `vellum tokens seal` registers that, and the judges see it."
    left_out = _checked(call, args.paths)[0].left_out_findings
    news = tuple(finding for finding in left_out if finding not in report.findings)
    return outcome_result(outcome._replace(message=message, findings=news))


def _checked(call: Call, paths: list[Path]) -> tuple[ContractCheck, Path]:
    """Checks these files or else the current design, and says where their config is or would be."""
    args = call.args
    if not paths:
        return _current_design(call)
    profile = Profile(args.profile) if args.profile else None
    report = check_given(Files(call.folder), paths, profile, args.config)
    folder = paths[0] if paths[0].is_dir() else paths[0].parent
    return report, Path(report.config.file or folder / layout.CONFIG)


def _current_design(call: Call) -> tuple[ContractCheck, Path]:
    from vellum.desks.tokens.runs.design import Design
    from vellum.review.rounds.lookup import find

    root = find_project(call.folder, layout.DESK)
    if root is None:
        fix = "Name the token files after the key, as you named them to `vellum tokens check`."
        raise VellumError("No token file was named, and there is no design here.", fix)
    if call.args.config or call.args.profile:
        fix = "Leave out `--config` and `--profile`, or name the token files."
        raise VellumError("A design has its own config and profile.", fix)
    design = find(Design, Files(root), call.args.run)
    config = root / (design.in_place.config if design.in_place else design.path_of(layout.CONFIG))
    is_below = config.is_relative_to(call.folder)
    return design.report, call.path(config.relative_to(call.folder)) if is_below else config


def _listing(report: ContractCheck) -> Result:
    from vellum.desks.tokens import dismissing

    rows = []
    entries = []
    for dismissal, state in dismissing.states(report):
        rows.append((dismissal.key, state, dismissal.reason))
        entries.append({**dismissal.stored, "status": state})
    view = Table(("key", "status", "reason"), rows) if rows else Line("Nothing is dismissed.")
    return Result(True, [view], data={"dismissed": entries})
