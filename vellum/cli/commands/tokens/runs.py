"""The `vellum tokens` commands that take a design through review.

Each imports its part of the desk when it runs, so that `check` and `build` start quickly.
"""

from pathlib import Path

from vellum.cli.command import Call, arg, command
from vellum.cli.commands.tokens.files import FORMAT_NAMES, RUN
from vellum.cli.result import Checklist, Line, Result, gate_result, outcome_result
from vellum.core.files import Files
from vellum.desks import find_project, require_project
from vellum.tokens import layout
from vellum.tokens.export.formats import HANDED_OFF, parse_formats

_ROLE = arg("role", "such as vein-reader or rigor-critic", metavar="ROLE")


def _root() -> Path:
    return require_project(Path.cwd(), layout.DESK)


def designs_status(root: Path) -> Result:
    """What `vellum status` says in a project with no book."""
    from vellum.tokens.runs import summary
    from vellum.tokens.runs.lookup import all_designs

    designs = all_designs(Files(root))
    items = [(d.gate.is_open, f"{summary.standing(d)}. {summary.next_step(d)}") for d in designs]
    view = Checklist(items) if items else Line("There is no design yet; see `vellum tokens start`.")
    return Result(True, [view], data={"designs": list(map(summary.to_json, designs))})


@command(
    "tokens start",
    arg("name", "a name for a new design, or the directory of one", metavar="NAME|DIR"),
    arg("--request", "what you want, in your own words", required=True, metavar="TEXT"),
    arg(
        "--source",
        "chapters, notes or folders of them that the look should come from",
        nargs="+",
        action="extend",
        default=[],
        type=Path,
        metavar="PATH",
    ),
    example='vellum tokens start ferry --request "A site for the novel." --source kb/world',
    personal=False,
)
def start(call: Call) -> Result:
    """Open a run: make a design directory, or adopt one, and seal what is there.

    Every prospector and judge is given the request and the sources word for word.
    """
    from vellum.tokens.runs import start as opening

    args, root = call.args, find_project(Path.cwd()) or opening.root_for(Path.cwd())
    sources = [path.expanduser() for path in args.source]
    return outcome_result(opening.start(root, args.name, args.request, sources))


@command(
    "tokens run",
    arg("stage", "the stage whose roles to run", choices=("prospect", "assay", "panel")),
    arg("--reader", "a reader named in your settings", metavar="NAME"),
    arg(
        "--command",
        "a command that reads a prompt and prints a reply",
        dest="program",
        metavar="CMD",
    ),
    arg("--timeout", "how long to wait for each role", type=float, metavar="SECONDS"),
    RUN,
    example="vellum tokens run panel --command 'llm -m MODEL'",
    personal=lambda args: args.program is not None,
)
def run(call: Call) -> Result:
    """Have a model play a stage's roles, through a command of yours.

    The command gets the prompt and the files on standard input and the role in $VELLUM_ROLE, and
    prints the receipt. Exits 1 on a REJECT, and 2 if a role gives no valid receipt; running it
    again repeats only those roles.
    """
    from vellum.cli import asking
    from vellum.core.runner import Supervision
    from vellum.core.settings import load_settings
    from vellum.tokens.runs.reviews import run_stage

    args, root = call.args, _root()
    reader = load_settings().choose_reader(args.reader, args.program)
    reader = reader._replace(timeout=args.timeout or reader.timeout)
    with asking.progress(reader.name) as progress:
        return outcome_result(run_stage(root, args.stage, reader, Supervision(progress), args.run))


@command(
    "tokens dispatch", _ROLE, RUN, example="vellum tokens dispatch vein-reader", personal=False
)
def dispatch(call: Call) -> Result:
    """Print the prompt for a coding agent's subagent.

    The hooks see the subagent start and reply, and file its receipt, so they must be installed:
    see `vellum hooks install`.
    """
    from vellum.tokens.runs.host import prompt_for

    seat, prompt = prompt_for(_root(), call.args.role, call.args.run)
    data = {"role": seat.role.name, "round": seat.round, "evidence": seat.path, "prompt": prompt}
    return Result(True, [Line(line) for line in prompt.splitlines()], data=data)


@command(
    "tokens record",
    _ROLE,
    arg("file", "their report or receipt", type=Path, metavar="FILE"),
    arg("--reader", "who wrote it", required=True, metavar="NAME"),
    RUN,
    example="vellum tokens record harmony-critic --reader Sam review.md",
    personal=True,
)
def record(call: Call) -> Result:
    """Record a named person's review of the design as it is sealed now.

    `vellum tokens dispatch ROLE` prints the questions, and the form of a receipt.
    """
    from vellum.tokens.runs.reviews import record_review

    args = call.args
    outcome = record_review(_root(), args.role, args.reader, args.file.expanduser(), args.run)
    return outcome_result(outcome)


@command("tokens gate", RUN, example="vellum tokens gate", personal=False)
def gate(call: Call) -> Result:
    """Show every check that stands between the design and your approval."""
    from vellum.tokens.runs import summary
    from vellum.tokens.runs.lookup import find_design

    design = find_design(Files(_root()), call.args.run)
    is_open = design.gate.is_open
    verdict = f"The gate is {'open' if is_open else 'shut'}. {summary.next_step(design)}"
    result = gate_result(design.gate, verdict, summary.to_json(design))
    facts = [Line(f"{label}: {fact}") for label, fact in summary.facts(design).items() if is_open]
    *checks, last = result.view
    return result._replace(view=[Line(summary.standing(design), "title"), *checks, *facts, last])


@command("tokens seal", RUN, example="vellum tokens seal", personal=True)
def seal(call: Call) -> Result:
    """Register the edits that you made in your own editor.

    Any change voids the assay, the panel and your approval. The prospects and rounds are kept.
    """
    from vellum.tokens.runs.decisions import seal_design

    return outcome_result(seal_design(_root(), call.args.run))


@command("tokens pause", RUN, example="vellum tokens pause", personal=False)
def pause(call: Call) -> Result:
    """Mark the run as waiting for you, so that an agent may stop. It opens no gate."""
    from vellum.tokens.runs import decisions

    return outcome_result(decisions.pause(_root(), call.args.run))


@command("tokens approve", RUN, example="vellum tokens approve", personal=True)
def approve(call: Call) -> Result:
    """Say yes to the design as it stands. The gate must be open."""
    from vellum.tokens.runs import decisions

    return outcome_result(decisions.approve(_root(), call.args.run))


@command("tokens decline", RUN, example="vellum tokens decline", personal=True)
def decline(call: Call) -> Result:
    """Say no, and end the run. The design's files stay."""
    from vellum.tokens.runs import decisions

    return outcome_result(decisions.decline(_root(), call.args.run))


@command(
    "tokens continue",
    arg("--reason", "why; this goes in the manifest", required=True, metavar="TEXT"),
    RUN,
    example='vellum tokens continue --reason "Only the dark-mode note is left."',
    personal=True,
)
def continue_(call: Call) -> Result:
    """Allow three more rounds after a deadlock."""
    from vellum.tokens.runs.decisions import continue_run

    return outcome_result(continue_run(_root(), call.args.reason, call.args.run))


@command(
    "tokens handoff",
    arg(
        "--to",
        f"{FORMAT_NAMES} (default: %(default)s)",
        default=",".join(HANDED_OFF),
        metavar="FORMATS",
    ),
    arg("--out", f"the folder (default: {layout.HANDOFFS}/DESIGN/)", type=Path, metavar="DIR"),
    RUN,
    example="vellum tokens handoff --to css,ts --out src/theme",
    personal=False,
)
def handoff(call: Call) -> Result:
    """Write the exports and their manifest, if the gate is open and you have approved.

    Otherwise it exits 1 and writes nothing.
    """
    from vellum.tokens.runs.handoff import hand_off

    args = call.args
    return outcome_result(hand_off(_root(), parse_formats(args.to), args.out, args.run))
