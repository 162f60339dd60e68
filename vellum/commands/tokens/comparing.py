"""The body of `tokens diff`, and a difference as the blocks that any command shows."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from vellum.commands.command import Call
from vellum.commands.result import Block, Line, Painted, Result, Swatched
from vellum.commands.tokens.which import on_design
from vellum.core.checks.errors import RefusedError, VellumError
from vellum.core.checks.gate import Gate
from vellum.core.storage.files import Files
from vellum.core.wording import counted
from vellum.desks.registry import find_project, require_project
from vellum.desks.tokens import layout
from vellum.desks.tokens.contract import ContractCheck, check_given
from vellum.desks.tokens.difference.as_json import as_json
from vellum.desks.tokens.difference.files import Version, difference_between
from vellum.desks.tokens.difference.model import Difference
from vellum.desks.tokens.difference.telling import USUAL_LIMIT, told

if TYPE_CHECKING:
    from vellum.desks.tokens.runs.change import DesignChange

_NAME_TWO = (
    "Name two, as in `vellum tokens diff old.json new.json`, or use `--before` and `--after`."
)


def difference_view(difference: Difference, limit: int | None = USUAL_LIMIT) -> list[Swatched]:
    return [
        Swatched(text, 2 * depth, tone, [Painted(*swatch) for swatch in swatches])
        for text, depth, tone, swatches in told(difference, limit)
    ]


def change_view(change: "DesignChange", limit: int | None = USUAL_LIMIT) -> list[Block]:
    return [Line(change.headline, "title"), *difference_view(change.difference, limit)]


def change_json(change: "DesignChange") -> dict[str, object]:
    return {"since": change.baseline.to_json(), **as_json(change.difference)}


def with_change(call: Call, result: Result) -> Result:
    """Puts the change that awaits the person, if there is one, before a result that is good."""
    from vellum.desks.tokens.runs.design import Design
    from vellum.review.rounds.changes import baselines
    from vellum.review.rounds.lookup import find

    if not result.ok:
        return result
    design = find(Design, Files(require_project(call.folder, layout.DESK)), call.args.run)
    # The gate was open, so the seal holds, and the journal alone says whether there is a change.
    if design.run.is_handed_off or not baselines(design.run) or not design.change:
        return result
    view = [*change_view(design.change), Line(""), *result.view]
    return result._replace(
        view=view, data={**result.data, "difference": change_json(design.change)}
    )


def show_difference(call: Call) -> Result:
    """Compares the files that were named, or else a design with its last hand-off."""
    args = call.args
    limit = None if args.all else USUAL_LIMIT
    if not (args.paths or args.before or args.after):
        return on_design(call, "changed", lambda call: _since_hand_off(call, limit))
    if len(args.paths) == 2 and not (args.before or args.after):
        sides = args.paths[:1], args.paths[1:]
    elif args.before and args.after and not args.paths:
        sides = args.before, args.after
    else:
        raise VellumError("It takes an earlier and a later set of tokens.", _NAME_TWO)
    if args.run:
        raise VellumError("`--run` does not go with files.", "Leave out one or the other.")
    before, after = (_version(Files(call.folder), paths) for paths in sides)
    difference = difference_between(before, after)
    view = [*difference_view(difference, limit), *_errors(after.report)]
    return Result(True, view, data={"since": None, **as_json(difference)})


def _version(files: Files, given: Sequence[Path]) -> Version:
    """Reads one side. A design's directory brings its spec and its references."""
    report = check_given(files, given)
    _require_readable(report)
    pages = (path / name for path in given for name in (layout.SPEC, layout.REFERENCES))
    prose = [page.as_posix() for page in pages if page.is_file()]
    return Version(files, [*report.paths, *prose], report)


def _require_readable(report: ContractCheck) -> None:
    """Refuses files that cannot be read, whose tokens would all seem to have gone."""
    if not report.themes:
        raise RefusedError("Nothing was compared.", Gate("diff", (report.check,)))


def _errors(report: ContractCheck) -> list[Block]:
    if report.check.passed:
        return []
    errors = counted(len(report.check.failures), "error")
    return [Line(""), Line(f"The tokens have {errors}: see `vellum tokens check`.", "bad")]


def _since_hand_off(call: Call, limit: int | None) -> Result:
    from vellum.desks.tokens.runs.design import Design
    from vellum.review.rounds.lookup import find

    root = find_project(call.folder, layout.DESK)
    if root is None:
        raise VellumError("No token files were named, and there is no design here.", _NAME_TWO)
    design = find(Design, Files(root), call.args.run)
    change = design.change_since_last_hand_off
    if change is None:
        cause = f"{design.name} has not been handed off, so there is nothing to compare it with."
        raise VellumError(cause, design.next_step)
    _require_readable(design.report)
    view = [*change_view(change, limit), *_errors(design.report)]
    if not change.difference.is_empty:
        view += [Line(""), Line(design.next_step)]
    return Result(True, view, data={"design": design.target, **change_json(change)})
