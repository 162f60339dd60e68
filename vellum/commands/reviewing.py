"""The verbs that the design desks share. Each desk declares its commands, with its own help.

Each verb imports its part of the core when it runs, so that a plain `check` starts quickly.
"""

from pathlib import Path
from typing import TYPE_CHECKING

from vellum.commands.command import Argument, Call, arg, flag
from vellum.commands.readers import chosen_reader
from vellum.commands.result import Line, Result, gate_result, outcome_result
from vellum.core.storage.files import Files, read_reply
from vellum.desks.registry import find_project, require_project
from vellum.desks.rounds_desk import RoundsDesk

if TYPE_CHECKING:
    from vellum.review.rounds.work import Work

REQUEST = arg("--request", "what you want, in your own words", required=True, metavar="TEXT")
REASON = arg("--reason", "why; this goes in the manifest", required=True, metavar="TEXT")
REVIEW = (
    arg("file", "their report or receipt", type=Path, metavar="FILE"),
    arg("--reader", "who wrote it", required=True, metavar="NAME"),
)


def run_option(noun: str, default: str = "the newest") -> Argument:
    """Declares `--run`. `noun` is what the desk calls a piece of its work, such as "plan"."""
    about = f"a run's number or id, or a {noun}'s name (default: {default})"
    return arg("--run", about, metavar="RUN")


def replace_option(noun: str) -> Argument:
    return flag("--replace", f"take the folder over, if it holds another {noun}'s hand-off")


def root_for_start(folder: Path) -> Path:
    """The folder where new work goes: the project here, or else the place for a new one."""
    from vellum.review.rounds.starting import root_for

    return find_project(folder) or root_for(folder)


class Verbs:
    """The bodies of the shared commands, for one desk. Each method is the verb of its name."""

    def __init__(self, desk: type[RoundsDesk]) -> None:
        self._desk = desk

    def root(self, call: Call) -> Path:
        return require_project(call.folder, self._desk.NAME)

    def _where(self, call: Call) -> "tuple[type[Work], Path]":
        """The kind of work and the project's root, which most actions take first."""
        return self._desk.work_kind(), self.root(call)

    def run(self, call: Call) -> Result:
        """Has a model do a stage's reviews."""
        from vellum.review.rounds.reviews import run_stage

        kind, root = self._where(call)
        reader, supervision = chosen_reader(call)
        outcome = run_stage(kind, root, call.args.stage, reader, supervision, call.args.run)
        return outcome_result(outcome)

    def dispatch(self, call: Call) -> Result:
        """Returns the prompt for one reviewer's subagent."""
        from vellum.review.rounds.reviews import prompt_for

        reviewer, prompt = prompt_for(*self._where(call), call.args.role, call.args.run)
        data = {
            "role": reviewer.role.name,
            "round": reviewer.round,
            "evidence": reviewer.path,
            "prompt": prompt,
        }
        return Result(True, [Line(line) for line in prompt.splitlines()], data=data)

    def record(self, call: Call) -> Result:
        """Files a person's review."""
        from vellum.review.protocol import Shown
        from vellum.review.rounds.reviews import record_review

        args = call.args
        sent = Shown(read_reply(args.file).content, args.file.as_posix())
        return outcome_result(
            record_review(*self._where(call), args.role, args.reader, sent, args.run)
        )

    def gate(self, call: Call) -> Result:
        """Shows a run's gate and, if that is open, the facts that an approval would rest on."""
        from vellum.review.rounds.lookup import find

        work = find(self._desk.work_kind(), Files(self.root(call)), call.args.run)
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
        """Records the person's approval of the work as they saw it."""
        from vellum.review.rounds.decisions import approve

        seen = call.face.seen if isinstance(call.face.seen, str) else None
        return outcome_result(approve(*self._where(call), call.args.run, seen))

    def decline(self, call: Call) -> Result:
        from vellum.review.rounds.decisions import decline

        return outcome_result(decline(*self._where(call), call.args.run))

    def continue_(self, call: Call) -> Result:
        from vellum.review.rounds.decisions import continue_run

        return outcome_result(continue_run(*self._where(call), call.args.reason, call.args.run))
