"""`vellum readiness`."""

from vellum.commands.command import Call, command
from vellum.commands.result import Line, Result, gate_result
from vellum.core.wording import counted
from vellum.desks.book.gates.readiness import Readiness
from vellum.desks.book.reads.closing import folded_reads
from vellum.desks.book.reads.in_brief import remark


@command("readiness", example="vellum readiness", personal=False)
def readiness(call: Call) -> Result:
    """Say whether the book is ready to go out.

    Shows every check, then what to mend, in order. Exits 0 only if all of them pass.
    """
    weighed = Readiness(call.book)
    gate = weighed.gate
    shut = f"Not ready: {counted(len(gate.failures), 'thing')} to do."
    result = gate_result(gate, "Ready. Run `vellum export build --epub`." if gate.is_open else shut)
    said = [text for read in weighed.reads if read.required and (text := remark(read))]
    said += (f"{s.issue} {s.fix}" for fold in folded_reads(weighed.reads) for s in fold.steps)
    if not said:
        return result
    *checks, verdict = result.view
    return result._replace(view=[*checks, *map(Line, said), Line(""), verdict])
