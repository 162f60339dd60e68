"""The `vellum board` commands that change the board."""

import os
from pathlib import Path

from vellum.commands.board.looking import WHERE
from vellum.commands.command import Call, arg, command, flag
from vellum.commands.result import Result, outcome_result
from vellum.core.checks.errors import VellumError
from vellum.core.wording import listed
from vellum.desks.board import layout
from vellum.desks.board.forms import Scope
from vellum.desks.board.target import PURPOSE, REQUIREMENTS
from vellum.desks.board.verbs import acting, adding, recording, retiring, starting
from vellum.desks.board.workspace import Workspace, discover
from vellum.desks.registry import find_project

_DRY_RUN = flag("--dry-run", "say what would be written, and write nothing")
_COMMON = arg("--board", WHERE, type=Path, metavar="DIR"), _DRY_RUN
_REASON = arg("--reason", "why, for the ledger", required=True, metavar="TEXT")
_YES = flag("--yes", "do not ask; needed without a terminal")
_CARD = (
    arg("--tag", "the one tag that it stands under", default=""),
    arg("--summary", "its first paragraph, in Markdown", default="", metavar="TEXT"),
    arg("--reason", "why, for the ledger", default=adding.REASON, metavar="TEXT"),
)
_IDS = {"action": "append", "default": [], "metavar": "ID"}


def _workspace(call: Call) -> Workspace:
    return discover(call.folder, call.args.board)


def _perform(call: Call, verb: acting.Verb, question: str = "", *, accept: bool = False) -> Result:
    """Runs a verb, after the person has confirmed `question` if there is one."""
    args = call.args
    workspace = _workspace(call)
    if question and not args.yes and not args.dry_run:
        if not call.can_ask:
            raise VellumError("This needs a person's confirmation.", "If it is yours, add `--yes`.")
        if not call.face.confirm(question):
            raise VellumError("Nothing was changed.")
    outcome = acting.perform(workspace, verb, args.reason, dry_run=args.dry_run, accept=accept)
    return outcome_result(outcome)


@command(
    "board init",
    arg("folder", f"where the board goes (default: {layout.WORKSPACE})", nargs="?", metavar="DIR"),
    arg("--canvas", f"where its canvas goes (default: {layout.CANVAS})", metavar="FILE"),
    _DRY_RUN,
    example="vellum board init",
    personal=False,
)
def init(call: Call) -> Result:
    """Start a board, or add what an existing one lacks, then check it."""
    root = find_project(call.folder) or call.folder
    folder = os.path.abspath(call.path(call.args.folder)) if call.args.folder else ""
    canvas = os.path.abspath(call.path(call.args.canvas)) if call.args.canvas else ""
    return outcome_result(starting.init(root, folder, canvas, dry_run=call.args.dry_run))


@command(
    "board add-source",
    arg("type", "its folder and badge, such as interviews", metavar="TYPE"),
    arg("title", "what it is", metavar="TITLE"),
    arg("--url", "where it came from; vellum never fetches it", default=""),
    *_CARD,
    *_COMMON,
    example='vellum board add-source archives "The flood of 1953" --tag setting',
    personal=False,
)
def add_source(call: Call) -> Result:
    """File a piece of evidence."""
    args = call.args
    verb = adding.add_source(
        args.type, args.title, url=args.url, tag=args.tag, summary=args.summary
    )
    return _perform(call, verb)


@command(
    "board add-idea",
    arg("title", "the judgment, in your own words", metavar="TITLE"),
    arg("--cites", "a card that it stands on; repeat it, or use commas", **_IDS),
    arg("--conflicts", "an older idea that it contradicts; likewise", **_IDS),
    *_CARD,
    *_COMMON,
    example='vellum board add-idea "Mara knows by chapter 3" --cites the-flood-of-1953',
    personal=False,
)
def add_idea(call: Call) -> Result:
    """Record a judgment."""
    args = call.args
    cites = adding.ids_in(*args.cites)
    conflicts = adding.ids_in(*args.conflicts)
    verb = adding.add_idea(
        args.title, cites=cites, conflicts=conflicts, tag=args.tag, summary=args.summary
    )
    return _perform(call, verb)


@command(
    "board archive",
    arg("id", "the idea", metavar="ID"),
    _REASON,
    _YES,
    *_COMMON,
    example='vellum board archive mara-learns-late --reason "Cut with chapter 9"',
    personal=lambda args: not args.dry_run,
)
def archive(call: Call) -> Result:
    """Move an idea to the archive, mending its links and dropping its conflicts."""
    return _perform(call, retiring.archive(call.args.id), f"Archive {call.args.id}?")


@command(
    "board resolve",
    arg("first", "one idea", metavar="A"),
    arg("second", "the idea that it conflicts with", metavar="B"),
    arg("--keep", "the id of the one that stays, or both", required=True, metavar="A|B|both"),
    _REASON,
    _YES,
    *_COMMON,
    example='vellum board resolve early late --keep early --reason "It plays better"',
    personal=lambda args: not args.dry_run,
)
def resolve(call: Call) -> Result:
    """Settle a conflict. The idea that is not kept is archived."""
    args = call.args
    question = f"Settle {args.first} against {args.second}, keeping {args.keep}?"
    return _perform(call, retiring.resolve(args.first, args.second, args.keep), question)


@command(
    "board merge",
    arg("keep", "the idea that stays", metavar="KEEP"),
    arg("drop", "the idea that is added to it, then archived", metavar="DROP"),
    _REASON,
    *_COMMON,
    example='vellum board merge mara-knows mara-suspects --reason "One decision"',
    personal=False,
)
def merge(call: Call) -> Result:
    """Make two ideas one. Links and conflicts go to the one that stays."""
    return _perform(call, retiring.merge(call.args.keep, call.args.drop))


@command(
    "board log",
    arg("path", "the file that you edited, or an idea's id", nargs="?", metavar="PATH"),
    arg("--delta", "what changed: 'old → new'", default="", metavar="TEXT"),
    flag("--accept-ledger", "instead, take the ledger as it stands for the new baseline"),
    _REASON,
    *_COMMON,
    example='vellum board log mara-knows --delta "chapter 3 → 4" --reason "Too soon"',
    personal=lambda args: args.accept_ledger,
)
def log(call: Call) -> Result:
    """Record an edit that you made by hand."""
    args = call.args
    if bool(args.path) == args.accept_ledger:
        raise VellumError("Give either a PATH or `--accept-ledger`.", "See `vellum board log -h`.")
    if args.accept_ledger:
        return _perform(call, recording.accept_ledger(), accept=True)
    return _perform(call, recording.log(args.path, args.delta, call.folder))


@command(
    "board confirm",
    arg("ids", "the ideas", nargs="+", metavar="ID"),
    _REASON,
    _YES,
    *_COMMON,
    example='vellum board confirm mara-knows --reason "The new date changes nothing"',
    personal=lambda args: not args.dry_run,
)
def confirm(call: Call) -> Result:
    """Record that you have read an idea's sources again, and that it still holds."""
    names = call.args.ids
    question = f"Have you read the sources of {listed(names)} again, and found nothing to change?"
    return _perform(call, recording.confirm(names), question)


@command(
    "board synced",
    _REASON,
    _YES,
    *_COMMON,
    example='vellum board synced --reason "The bible has the new reveal"',
    personal=lambda args: not args.dry_run,
)
def synced(call: Call) -> Result:
    """Record that the output reflects the ideas. It writes no prose."""
    return _perform(call, recording.synced(), "Does the output reflect every idea as it stands?")


@command(
    "board assemble",
    arg("form", "its shape", nargs="?", choices=starting.FORM_NAMES, default="system-design"),
    arg("--ideas", "the options, or the ideas to review; repeat it, or use commas", **_IDS),
    arg("--tag", "take the cards that have this tag", default=""),
    arg("--title", "of the page of a choice or a review", default="", metavar="TEXT"),
    arg("--purpose", "for a target that has none", default="", metavar="TEXT"),
    arg("--requirements", "for a target that has none", default="", metavar="TEXT"),
    arg("--reason", "why, for the ledger", default=starting.REASON, metavar="TEXT"),
    *_COMMON,
    example="vellum board assemble system-design",
    personal=lambda args: not args.dry_run,
)
def assemble(call: Call) -> Result:
    """Start output from a form. It asks for a blank target first.

    `choice` sets ideas side by side as options: by default, those in conflict. `evidence-review`
    lists sources with the ideas that cite them: by default, all. Both link to the cards, and leave
    every judgment to you.
    """
    answers = {PURPOSE: call.args.purpose, REQUIREMENTS: call.args.requirements}
    questions = {PURPOSE: "What is the output for?", REQUIREMENTS: "What must it do?"}
    if call.can_ask:
        for name in starting.unanswered(_workspace(call)):
            answers[name] = answers[name] or call.ask(name, questions[name])
    scope = Scope(adding.ids_in(*call.args.ideas), call.args.tag, call.args.title)
    verb = starting.assemble(call.args.form, answers[PURPOSE], answers[REQUIREMENTS], scope)
    return _perform(call, verb)


@command("board index", *_COMMON, example="vellum board index", personal=False)
def index(call: Call) -> Result:
    """Rebuild the lists in the layers' indexes."""
    return outcome_result(acting.rebuild_indexes(_workspace(call), dry_run=call.args.dry_run))
