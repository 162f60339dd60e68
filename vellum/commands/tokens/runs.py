"""The `vellum tokens` commands that take a design through review.

Each imports its part of the desk when it runs, so that `check` and `build` start quickly.
"""

from pathlib import Path

from vellum.commands.command import Call, arg, command, flag
from vellum.commands.readers import READER, names_a_program
from vellum.commands.result import Result, outcome_result
from vellum.commands.reviewing import REASON, REQUEST, Verbs, replace_option, root_for_start
from vellum.commands.tokens.files import FORMAT_NAMES, RUN
from vellum.commands.tokens.which import choose, on_design
from vellum.core.checks.errors import VellumError
from vellum.desks.tokens import layout
from vellum.desks.tokens.desk import TokensDesk
from vellum.desks.tokens.export.formats import HANDED_OFF, parse_formats

_ROLE = arg("role", "such as vein-reader or rigor-critic", metavar="ROLE")
_VERBS = Verbs(TokensDesk)


@command(
    "tokens start",
    arg(
        "name",
        "a name for a new design, the directory of one, or a token file to begin from",
        nargs="?",
        metavar="NAME|DIR|FILE",
    ),
    arg(
        "--in-place",
        "review these where they are: token files in order, a resolver, or a Tokens Studio folder",
        nargs="+",
        action="extend",
        default=[],
        type=Path,
        metavar="PATH",
    ),
    arg(
        "--config",
        f"with --in-place (default: {layout.CONFIG} beside the first path)",
        type=Path,
        metavar="FILE",
    ),
    REQUEST,
    arg(
        "--source",
        "chapters, notes or folders of them that the look should come from",
        nargs="+",
        action="extend",
        default=[],
        type=Path,
        metavar="PATH",
    ),
    arg(
        "--waive-prospects",
        "do without the prospects, for tokens that exist already; the manifest gives the reason",
        metavar="REASON",
    ),
    example='vellum tokens start ferry --request "A site for the novel." --source kb/world',
    personal=lambda args: args.waive_prospects is not None,
)
def start(call: Call) -> Result:
    """Open a run: on a new design directory, on one that is there, or on tokens where they are.

    Every prospector and judge is given the request and the sources word for word.
    """
    from vellum.desks.tokens.runs import start as opening
    from vellum.desks.tokens.runs.start_in_place import start_in_place

    args = call.args
    root = root_for_start(call.folder)
    if args.in_place:
        done = start_in_place(
            root,
            args.in_place,
            args.request,
            name=args.name,
            config=args.config,
            sources=args.source,
            waiver=args.waive_prospects,
        )
        return outcome_result(done)
    if args.name is None:
        fix = "Give a name for a new design, or `--in-place` and your token files."
        raise VellumError("Nothing was named.", fix)
    if args.config:
        fix = f"Put {layout.CONFIG} in the design's directory."
        raise VellumError("`--config` goes with `--in-place`.", fix)
    here, waiver = call.path("."), args.waive_prospects
    return outcome_result(opening.start(root, args.name, args.request, args.source, here, waiver))


@command(
    "tokens waive",
    REASON,
    RUN,
    example='vellum tokens waive --reason "These have been in production for two years."',
    personal=True,
)
def waive(call: Call) -> Result:
    """Do without the five prospects, for tokens that were there when the run began.

    The judges, `vellum provenance` and the manifest are given your reason.
    """
    from vellum.desks.tokens.runs import waiver

    def record(call: Call) -> Result:
        return outcome_result(waiver.waive(_VERBS.root(call), call.args.reason, call.args.run))

    return on_design(call, "newest", record)


@command(
    "tokens run",
    arg("stage", "the stage whose roles to run", choices=("prospect", "assay", "panel")),
    *READER,
    RUN,
    example="vellum tokens run panel --command 'llm -m MODEL'",
    personal=names_a_program,
)
def run(call: Call) -> Result:
    """Have a model play a stage's roles, through a command of yours.

    The command gets the prompt and the files on standard input and the role in $VELLUM_ROLE, and
    prints the receipt. Exits 1 on a REJECT, and 2 if a role gives no valid receipt; running it
    again repeats only those roles.
    """
    return on_design(call, "to_review", _VERBS.run)


@command(
    "tokens dispatch", _ROLE, RUN, example="vellum tokens dispatch vein-reader", personal=False
)
def dispatch(call: Call) -> Result:
    """Print the prompt for a coding agent's subagent.

    The hooks see the subagent start and reply, and file its receipt, so they must be installed:
    see `vellum hooks install`.
    """
    choose(call, "to_review")  # It prints the prompt and nothing else.
    return _VERBS.dispatch(call)


@command("tokens gate", RUN, example="vellum tokens gate", personal=False)
def gate(call: Call) -> Result:
    """Show every check that stands between the design and your approval."""
    from vellum.commands.tokens.comparing import with_change

    return on_design(call, "to_show", lambda call: with_change(call, _VERBS.gate(call)))


@command("tokens seal", RUN, example="vellum tokens seal", personal=True)
def seal(call: Call) -> Result:
    """Register the edits that you made in your own editor.

    Any change voids the assay, the panel and your approval. The prospects and rounds are kept.
    """
    return on_design(call, "to_review", _VERBS.seal)


@command("tokens pause", RUN, example="vellum tokens pause", personal=False)
def pause(call: Call) -> Result:
    """Mark the run as waiting for you, so that an agent may stop. It opens no gate."""
    return on_design(call, "to_show", _VERBS.pause)


@command("tokens approve", RUN, example="vellum tokens approve", personal=True)
def approve(call: Call) -> Result:
    """Say yes to the design as it stands. The gate must be open.

    After a hand-off, it shows the change that you are approving.
    """
    from vellum.commands.tokens.comparing import with_change

    return on_design(call, "to_approve", lambda call: with_change(call, _VERBS.approve(call)))


@command(
    "tokens decline",
    flag("--whole", "decline all of a design that has been handed off, and end its run"),
    RUN,
    example="vellum tokens decline",
    personal=True,
)
def decline(call: Call) -> Result:
    """Say no to the change since a hand-off or, if there is none, end the run. The files stay.

    A declined change leaves the hand-off standing. To end a run that has handed off, it asks you
    first, or needs `--whole`. That design then fails `verify` while its exports are in place.
    """
    return on_design(call, "to_end" if call.args.whole else "to_decline", _decline)


def _decline(call: Call) -> Result:
    from vellum.desks.tokens.runs import declining

    args, confirm = call.args, call.face.confirm if call.can_ask else None
    done = declining.decline(_VERBS.root(call), args.run, whole=args.whole, confirm=confirm)
    return outcome_result(done)


@command(
    "tokens continue",
    REASON,
    RUN,
    example='vellum tokens continue --reason "Only the dark-mode note is left."',
    personal=True,
)
def continue_(call: Call) -> Result:
    """Have a rejected design judged again as it is, or allow three more rounds after a deadlock.

    It also takes up a change that you declined. Your reason is shown by `vellum provenance` and in
    the manifest.
    """
    return on_design(call, "to_review", _VERBS.continue_)


@command(
    "tokens handoff",
    arg(
        "--to",
        f"{FORMAT_NAMES} (default: as before, or else {','.join(HANDED_OFF)}; in place, css)",
        metavar="FORMATS",
    ),
    arg(
        "--out",
        f"the folder (default: as before, or else {layout.HANDOFFS}/DESIGN/)",
        type=Path,
        metavar="DIR",
    ),
    arg(
        "--forget",
        "write nothing, and stop keeping this folder up to date",
        type=Path,
        metavar="DIR",
    ),
    replace_option("design"),
    RUN,
    example="vellum tokens handoff --to css,ts --out src/theme",
    personal=lambda args: args.forget is not None or args.replace,
)
def handoff(call: Call) -> Result:
    """Write the exports and their manifest, if the gate is open and you have approved.

    Otherwise it exits 1 and writes nothing. With no options, it goes to every folder that it has
    gone to before, in the same formats.
    """
    return on_design(call, "newest" if call.args.forget else "to_hand_off", _handoff)


def _handoff(call: Call) -> Result:
    from vellum.desks.tokens.runs.handoff import forget, hand_off

    args = call.args
    if args.forget:
        if args.to or args.out or args.replace:
            raise VellumError(
                "`--forget` writes nothing.", "Leave out `--to`, `--out` and `--replace`."
            )
        return outcome_result(forget(_VERBS.root(call), args.forget, args.run))
    formats = None if args.to is None else parse_formats(args.to)
    done = hand_off(_VERBS.root(call), formats, args.out, args.run, replace=args.replace)
    return outcome_result(done)
