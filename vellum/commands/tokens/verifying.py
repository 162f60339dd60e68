"""`vellum tokens verify`, the check for a pull request."""

from vellum.commands.command import Call, command, flag
from vellum.commands.result import Result, gate_result
from vellum.core.storage.files import Files
from vellum.core.wording import counted
from vellum.desks.registry import find_project
from vellum.desks.tokens import layout


@command(
    "tokens verify",
    flag(
        "--allow-absent",
        "pass exports that are not here because git ignores them, or they are outside the project",
    ),
    example="vellum tokens verify",
    personal=False,
)
def verify(call: Call) -> Result:
    """Check that every design is approved and handed off, and that nothing has changed since.

    Its sources and exports must be as its manifest has them. It writes nothing, works in a fresh
    clone, and exits 1 if there is no design.
    """
    from vellum.desks.tokens.runs import verifying

    root = find_project(call.folder, layout.DESK) or call.folder
    gate, designs = verifying.verify(Files(root), allow_absent=call.args.allow_absent)
    live = sum(design["ok"] is not None for design in designs)
    verdict = f"Verified {counted(live, 'design')}." if gate.is_open else "Not verified."
    if gate.is_open and gate.not_done:
        verdict += " Exports that are not here were not checked."
    if live and live < len(designs):
        verdict += f" Left out: {counted(len(designs) - live, 'design')} that you declined."
    return gate_result(gate, verdict, {"designs": designs})
