"""The person's waiver of the prospects, for tokens that exist already."""

from pathlib import Path

from vellum.core.checks.errors import VellumError
from vellum.core.checks.outcome import Outcome
from vellum.core.storage.change import Change
from vellum.desks.tokens.runs.design import Design
from vellum.desks.tokens.runs.roles import ASSAY, PROSPECT
from vellum.review.rounds.events import Waived
from vellum.review.rounds.lookup import working_on


def waive(root: Path, reason: str, wanted: str | None = None) -> Outcome:
    """Lets the run `wanted` (default: the newest) go to its judges with no prospects."""
    with working_on(Design, root, wanted) as (change, design):
        design.require_live()
        design.refuse_unless("Nothing was waived.", design.state_check)
        waived = with_waiver(change, design, reason)
    said = ["The prospects are waived, and the manifest will give your reason."]
    if design.run.has_passed(ASSAY) and not waived.run.has_passed(ASSAY):
        said.append("The earlier approvals are void.")
    return Outcome(" ".join((*said, waived.next_step)), change.written)


def with_waiver(change: Change, design: Design, reason: str) -> Design:
    """Records the waiver, and returns the design as it is then. Raises if none can be given."""
    reason = reason.encode(errors="replace").decode().strip()
    if not reason:
        raise VellumError("The reason is empty.", "Say why these tokens need no prospects.")
    if design.run.has_passed(PROSPECT):
        cause = "All five prospects have reported, so there is nothing to waive."
        raise VellumError(cause, f"{design.command('gate')} shows what is due.")
    if not design.began_with_tokens:
        cause = "The prospects can be waived only for tokens that were there when the run began."
        fix = "References come first in a new design. For tokens of your own, use `--in-place`."
        raise VellumError(cause, fix)
    if reason != design.waiver:
        design.run.record(change, Waived(PROSPECT, reason))
    return design.refreshed(change.view())
