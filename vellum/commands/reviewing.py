"""The verbs that the design desks share. Each desk declares its commands, with its own help.

Each verb imports its part of the core when it runs, so that a plain `check` starts quickly.
"""

from pathlib import Path
from typing import TYPE_CHECKING

from vellum.commands.command import Argument, Call, arg
from vellum.commands.readers import chosen_reader
from vellum.commands.result import Block, Checklist, Line, Result, gate_result, outcome_result
from vellum.core.storage.files import Files
from vellum.desks.registry import (
    all_boards,
    all_work,
    find_project,
    require_project,
    teams_in,
    work_kind,
)

if TYPE_CHECKING:
    from vellum.review.rounds.reviewer import Reviewer
    from vellum.review.rounds.work import Work

REQUEST = arg("--request", "what you want, in your own words", required=True, metavar="TEXT")
REASON = arg("--reason", "why; this goes in the manifest", required=True, metavar="TEXT")
REVIEW = (
    arg("file", "their report or receipt", type=Path, metavar="FILE"),
    arg("--reader", "who wrote it", required=True, metavar="NAME"),
)


def run_option(noun: str) -> Argument:
    about = f"a run's number or id, or a {noun}'s name (default: the newest)"
    return arg("--run", about, metavar="RUN")


def root_for_start(folder: Path) -> Path:
    from vellum.review.rounds.starting import root_for

    return find_project(folder) or root_for(folder)


def work_status(root: Path) -> Result:
    """What `vellum status` says in a project with no book."""
    files = Files(root)
    works, boards = all_work(files), all_boards(files)
    items = [(work.mark, f"{work.headline}. {work.next_step}") for work in works]
    teams = teams_in(files)
    items += [(team.gate.is_open, team.status_line) for team in teams]
    items += [(board.gate.is_open, f"{board.headline}. {board.next_step}") for board in boards]
    nothing = "There is no design or plan yet; see `vellum tokens start` or `vellum plan start`."
    data = {**_by_noun(works), "teams": [team.to_json() for team in teams]}
    data["boards"] = [board.to_json() for board in boards]
    return Result(True, [Checklist(items) if items else Line(nothing)], data=data)


def work_provenance(root: Path) -> Result:
    """What `vellum provenance` says in a project with no book. A run that is over needs nothing."""
    works = all_work(Files(root))
    view: list[Block] = []
    for work in works:
        reviewers = [
            (reviewer.holds, _provenance_of(reviewer)) for reviewer in work.reviewers.values()
        ]
        view += (Line(work.headline, "title"), Checklist(reviewers))
    live = (work for work in works if not work.is_over)
    holds = all(reviewer.holds for work in live for reviewer in work.reviewers.values())
    nothing = Line("There is no design or plan here, so nothing has been reviewed.")
    return Result(holds, view or [nothing], data=_by_noun(works))


def _provenance_of(reviewer: "Reviewer") -> str:
    from vellum.review.recording import Completion

    done = reviewer.standing
    tries = [
        each.verdict if isinstance(each, Completion) else "no receipt" for each in reviewer.tries
    ]
    details = (
        reviewer.state,
        *((f"{done.reader}, {done.record.time[:10]}", done.known_by) if done else ()),
        *([f"tries: {', '.join(tries)}"] if len(tries) > bool(done) else ()),
    )
    return f"{reviewer.role.name}: {' · '.join(details)}"


def _by_noun(works: "list[Work]") -> dict[str, object]:
    return {f"{n}s": [w.to_json() for w in works if n == w.NOUN] for n in ("design", "plan")}


class Verbs:
    def __init__(self, desk: str) -> None:
        self._desk = desk

    def root(self, call: Call) -> Path:
        return require_project(call.folder, self._desk)

    def _where(self, call: Call) -> "tuple[type[Work], Path]":
        return work_kind(self._desk), self.root(call)

    def run(self, call: Call) -> Result:
        from vellum.review.rounds.reviews import run_stage

        args, where = call.args, self._where(call)
        return outcome_result(run_stage(*where, args.stage, *chosen_reader(call), args.run))

    def dispatch(self, call: Call) -> Result:
        from vellum.review.rounds.host import prompt_for

        reviewer, prompt = prompt_for(*self._where(call), call.args.role, call.args.run)
        data = {
            "role": reviewer.role.name,
            "round": reviewer.round,
            "evidence": reviewer.path,
            "prompt": prompt,
        }
        return Result(True, [Line(line) for line in prompt.splitlines()], data=data)

    def record(self, call: Call) -> Result:
        from vellum.review.rounds.reviews import record_review

        args, file = call.args, call.args.file.expanduser()
        return outcome_result(
            record_review(*self._where(call), args.role, args.reader, file, args.run)
        )

    def gate(self, call: Call) -> Result:
        from vellum.review.rounds.lookup import find

        work = find(work_kind(self._desk), Files(self.root(call)), call.args.run)
        is_open = work.gate.is_open
        verdict = f"The gate is {'open' if is_open else 'shut'}. {work.next_step}"
        result = gate_result(work.gate, verdict, work.to_json())
        facts = [Line(f"{label}: {fact}") for label, fact in work.facts.items() if is_open]
        *checks, last = result.view
        return result._replace(view=[Line(work.headline, "title"), *checks, *facts, last])

    def seal(self, call: Call) -> Result:
        from vellum.review.rounds.decisions import seal_work

        return outcome_result(seal_work(*self._where(call), call.args.run))

    def pause(self, call: Call) -> Result:
        from vellum.review.rounds.decisions import pause

        return outcome_result(pause(*self._where(call), call.args.run))

    def approve(self, call: Call) -> Result:
        from vellum.review.rounds.decisions import approve

        seen = call.face.seen if isinstance(call.face.seen, str) else None
        return outcome_result(approve(*self._where(call), call.args.run, seen))

    def decline(self, call: Call) -> Result:
        from vellum.review.rounds.decisions import decline

        return outcome_result(decline(*self._where(call), call.args.run))

    def continue_(self, call: Call) -> Result:
        from vellum.review.rounds.decisions import continue_run

        return outcome_result(continue_run(*self._where(call), call.args.reason, call.args.run))
