"""`vellum journal`."""

from vellum.commands.command import Call, command
from vellum.commands.result import Result, outcome_result
from vellum.core.storage import journal


@command("journal repair", example="vellum journal repair", personal=True)
def repair(call: Call) -> Result:
    """Set damaged journal lines aside, and void the reads that rested on them.

    Restoring .vellum/journal/ from git or a backup is better, if you can.
    """
    return outcome_result(journal.repair_all(call.project))
