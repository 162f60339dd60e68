"""`vellum state` and `vellum gate`."""

from vellum.commands.command import Call, arg, command
from vellum.commands.result import EXIT_ERROR, Findings, Line, Result, gate_result, outcome_result
from vellum.core.wording import sentence_case
from vellum.desks.book.gates.writing import next_chapter_waits, outline_gate, state_gate


@command(
    "state check",
    arg(
        "target", "the chapter about to be written: a number or a path", nargs="?", metavar="TARGET"
    ),
    example="vellum state check 13",
    personal=False,
)
def check(call: Call) -> Result:
    """Check that work may go on.

    Exits 0 or 2, never 1, because hook hosts read 2 as "block". Reasons go to standard error.
    With no TARGET, it also says what the next chapter is waiting for.
    """
    typed = call.args.target
    gate = state_gate(call.book, call.chapter_place(typed) if typed else None)
    waits = [] if typed else next_chapter_waits(call.book)
    view = [Line(f"{finding.issue} {finding.fix}") for finding in waits]
    if gate.is_open and waits:
        view.insert(0, Line("Work may go on, but not with the next chapter."))
    elif gate.is_open:
        view = [Line("state ok.", "good")]
    data = {
        "gate": gate.name,
        "checks": [each.to_json() for each in gate.checks],
        "next_chapter_waits": [finding.to_json() for finding in waits],
    }
    complaints = [Findings(gate.findings)] if gate.findings else []
    return Result(gate.is_open, view, gate.findings, data, complaints, failure_code=EXIT_ERROR)


@command("state rebuild", example="vellum state rebuild", personal=False)
def rebuild(call: Call) -> Result:
    """Write the state card and the tracking files in state/ again."""
    from vellum.desks.book.state.rebuild import rebuild_state

    return outcome_result(rebuild_state(call.root))


@command(
    "gate outline",
    arg("chapter", "a number or a path", metavar="N"),
    example="vellum gate outline 13",
    personal=False,
)
def outline(call: Call) -> Result:
    """Say whether prose may go into a chapter.

    It may when its outline is approved and `vellum state check` passes for it.
    """
    number = call.chapter_place(call.args.chapter)
    gate = outline_gate(call.book, number)
    may = "may" if gate.is_open else "may not"
    return gate_result(gate, f"{sentence_case(call.book.chapter_name(number))} {may} be written.")
