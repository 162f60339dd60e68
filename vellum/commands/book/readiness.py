"""`vellum readiness`."""

from vellum.commands.command import Call, command
from vellum.commands.result import Result, gate_result
from vellum.core.wording import counted
from vellum.desks.book.gates.readiness import Readiness


@command("readiness", example="vellum readiness", personal=False)
def readiness(call: Call) -> Result:
    """Say whether the book is ready to go out.

    Shows every check, then what to mend, in order. Exits 0 only if all of them pass.
    """
    gate = Readiness(call.book).gate
    shut = f"Not ready: {counted(len(gate.failures), 'thing')} to do."
    return gate_result(gate, "Ready. Run `vellum export build --epub`." if gate.is_open else shut)
