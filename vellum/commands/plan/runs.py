"""The `vellum plan` commands that take a plan through review.

Each imports its part of the desk when it runs.
"""

from pathlib import Path

from vellum.commands.command import Call, arg, command
from vellum.commands.plan.files import RUN, plan_of, result_head
from vellum.commands.readers import READER, names_a_program
from vellum.commands.result import Findings, Line, Result, Table, outcome_result
from vellum.commands.reviewing import REASON, REQUEST, REVIEW, Verbs, replace_option, root_for_start
from vellum.desks.plan import layout
from vellum.desks.plan.desk import PlanDesk

_VERBS = Verbs(PlanDesk)
_ROLE = arg("role", "feasibility-critic, integration-critic or coverage-critic", metavar="ROLE")


@command(
    "plan start",
    arg("name", "a name for a new plan, or the file of one", metavar="NAME|FILE"),
    REQUEST,
    arg("--design", "a handed-off design that the plan must cite", default="", metavar="DIR"),
    example='vellum plan start version-flag --request "Add a --version flag."',
    personal=False,
)
def start(call: Call) -> Result:
    """Open a run: make a plan's file, or adopt one and seal it.

    Every critic is given the request word for word. The first plan after a design's hand-off
    follows that design, even without --design.
    """
    from vellum.desks.plan.start import start as open_run

    args = call.args
    return outcome_result(
        open_run(root_for_start(call.folder), args.name, args.request, args.design, call.path("."))
    )


@command("plan seal", RUN, example="vellum plan seal", personal=True)
def seal(call: Call) -> Result:
    """Register the edits that you made in your own editor.

    It begins a generation, takes the baseline of the declared paths afresh, and voids every
    approval. A plan whose tasks do not parse is not sealed.
    """
    return _VERBS.seal(call)


@command(
    "plan run",
    arg("stage", "the stage whose roles to run", choices=("panel",)),
    *READER,
    RUN,
    example="vellum plan run panel --command 'llm -m MODEL'",
    personal=names_a_program,
)
def run(call: Call) -> Result:
    """Have a model play the three critics, through a command of yours.

    The command gets the prompt and the plan on standard input and the role in $VELLUM_ROLE, and
    prints the receipt. Exits 1 on a REJECT, and 2 if a critic gives no valid receipt; running it
    again then repeats only those critics.
    """
    return _VERBS.run(call)


@command(
    "plan dispatch", _ROLE, RUN, example="vellum plan dispatch coverage-critic", personal=False
)
def dispatch(call: Call) -> Result:
    """Give out a dispatch id, and print the prompt for a subagent or a person.

    The hooks see a subagent start and reply, and file its receipt: see `vellum hooks install`. For
    a person's review there is `vellum plan record`.
    """
    return _VERBS.dispatch(call)


@command(
    "plan record",
    _ROLE,
    *REVIEW,
    RUN,
    example="vellum plan record coverage-critic --reader Sam review.md",
    personal=True,
)
def record(call: Call) -> Result:
    """Record a named person's review of the plan as it is sealed now.

    `vellum plan dispatch ROLE` prints the questions, and the header that the receipt begins with.
    """
    return _VERBS.record(call)


@command("plan gate", RUN, example="vellum plan gate", personal=False)
def gate(call: Call) -> Result:
    """Show every check that stands between the plan and your approval."""
    return _VERBS.gate(call)


@command("plan log", RUN, example="vellum plan log", personal=False)
def log(call: Call) -> Result:
    """Show the run's journal. Exits 1 if it is damaged."""
    from vellum.core.storage.journal import journal_damaged
    from vellum.desks.plan.history import entries

    plan = plan_of(call)
    events = list(entries(plan.run))
    damage = journal_damaged(plan.run.journal)
    rows = [(each.record.time, each.generation, each.what) for each in events]
    view, data = result_head(plan.draft, plan)
    view += (
        Line(plan.run.id, "quiet"),
        Table(("Time", "Generation", "Event"), rows, ("Generation",)),
        Findings(damage),
    )
    data |= {"run": plan.run.id or None, "events": [each.to_json() for each in events]}
    return Result(not damage, view, damage, data)


@command("plan pause", RUN, example="vellum plan pause", personal=False)
def pause(call: Call) -> Result:
    """Mark the run as waiting for you, so that an agent may stop. It opens no gate.

    An agent must first have put a question to you with its question tool. In a terminal, vellum
    asks you itself.
    """
    from vellum.desks.plan.history import AskedBy
    from vellum.desks.plan.questions import note_question

    plan = plan_of(call)
    lacks_proof = plan.is_opened and not (plan.is_over or plan.history.proof)
    if call.can_ask and lacks_proof and call.face.confirm("Let the run wait for you?"):
        note_question(plan.files.root, plan.handle, AskedBy.TERMINAL)
    return _VERBS.pause(call)


@command(
    "plan continue",
    REASON,
    RUN,
    example='vellum plan continue --reason "Only the migration is left."',
    personal=True,
)
def continue_(call: Call) -> Result:
    """Have a rejected plan judged again as it is, or allow three more rounds after a deadlock.

    Your reason is shown by `vellum provenance` and in the manifest.
    """
    return _VERBS.continue_(call)


@command("plan approve", RUN, example="vellum plan approve", personal=True)
def approve(call: Call) -> Result:
    """Say yes to the plan as it stands. The gate must be open."""
    return _VERBS.approve(call)


@command("plan decline", RUN, example="vellum plan decline", personal=True)
def decline(call: Call) -> Result:
    """Say no, and end the run. The plan's file stays."""
    return _VERBS.decline(call)


@command(
    "plan handoff",
    arg("--out", f"the folder (default: {layout.HANDOFFS}/PLAN/)", type=Path, metavar="DIR"),
    replace_option("plan"),
    RUN,
    example="vellum plan handoff",
    personal=lambda args: args.replace,
)
def handoff(call: Call) -> Result:
    """Write the sealed plan, its tasks as JSON and a manifest, and end the run.

    Unless the gate is open and you have approved, it exits 1 and writes nothing. vellum does not
    carry the plan out.
    """
    from vellum.desks.plan.handoff import hand_off

    args = call.args
    return outcome_result(hand_off(_VERBS.root(call), args.out, args.run, replace=args.replace))


@command(
    "plan override-unverified",
    arg("run", "the run's number or id", metavar="RUN"),
    arg(
        "generation",
        "its current generation; `vellum plan log` shows both",
        type=int,
        metavar="GENERATION",
    ),
    example="vellum plan override-unverified 1 4",
    personal=True,
)
def override_unverified(call: Call) -> Result:
    """End the run without its review. It reads UNVERIFIED for good, and is never handed off.

    An agent must first have put a question to you with its question tool. In a terminal, vellum
    asks you itself.
    """
    from vellum.desks.plan.questions import override

    plan = plan_of(call)
    generation = call.args.generation
    asks = call.can_ask and not plan.is_over and generation == plan.history.generation
    if asks and not call.face.confirm(f"End the run on {plan.name} UNVERIFIED, for good?"):
        return Result(False, [Line("The run goes on.")])
    return outcome_result(override(plan.files.root, plan.handle, generation, was_asked=asks))
