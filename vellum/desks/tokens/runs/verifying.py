"""The check for a pull request: every design is approved, and handed off as it stands."""

from collections.abc import Iterator
from typing import NamedTuple

from vellum.core.checks.errors import VellumError
from vellum.core.checks.finding import Finding
from vellum.core.checks.gate import Check, Gate, NotDone
from vellum.core.storage.files import Files
from vellum.desks.tokens.rules import handoff as rules
from vellum.desks.tokens.runs.design import Design
from vellum.review.rounds.delivery_faults import handoff_absent, handoff_stale
from vellum.review.rounds.lookup import all_of


class Verified(NamedTuple):
    """The checks of each design, and the designs that they are of."""

    gate: Gate
    designs: list[dict[str, object]]


def verify(files: Files, *, allow_absent: bool = False) -> Verified:
    """Checks every design in a project, and writes nothing. With no design, the gate is shut.

    `allow_absent` passes exports that this checkout cannot have, as not done.
    """
    designs = all_of(Design, files)
    live = [design for design in designs if not _is_retired(design)]
    checks: list[Check] = []
    entries: list[dict[str, object]] = []
    for design in designs:
        own = list(_checks(design, allow_absent)) if design in live else []
        checks += own
        entries.append(
            {
                "name": design.name,
                "design": design.target,
                "ok": all(check.passed for check in own) if own else None,
                "folders": [delivery.folder for delivery in design.deliveries],
                "waived": design.waived,
            }
        )
    if not live:
        found = tuple(rules.design_none(designs))
        checks.append(Check("design.none", "There is a design to verify", found))
    return Verified(Gate("verify", tuple(checks)), entries)


def needs_work(design: Design) -> bool:
    """Whether it is neither handed off as it stands, nor retired."""
    return not (design.is_handed_off or _is_retired(design))


def _is_retired(design: Design) -> bool:
    """Whether the person has declined it, and nothing that it handed off is still in place."""
    if not design.run.is_ended:
        return False
    try:
        return not any(delivery.is_in_place(design.files) for delivery in design.deliveries)
    except VellumError:
        return False


def _checks(design: Design, allow_absent: bool) -> Iterator[Check]:
    def check(name: str, title: str, found: list[Finding]) -> Check:
        return design.check(f"{design.name}:{name}", f"{design.name}: {title}", found)

    unapproved = _unapproved(design)
    yield check("approved", "approved as it stands", unapproved)
    found = [*design.handoff_faults, *rules.handoff_ignored(design)]
    title = "handed off, and its exports are as written"
    if not unapproved:
        found = rules.design_handoff(design) + found
    elif design.deliveries:
        # That they are of an earlier version only follows, and `handoff` could not mend it yet.
        found = [finding for finding in found if finding.technique != handoff_stale.id]
        title = "the exports of its last hand-off are as written"
    else:
        return
    absent = [finding for finding in found if finding.technique == handoff_absent.id]
    if allow_absent:
        found = [finding for finding in found if finding not in absent]
    exports = check("handed-off", title, found)
    if absent and allow_absent:
        issue = " ".join(finding.issue for finding in absent)
        exports = exports._replace(not_done=NotDone(issue, "Verify them where they are."))
    yield exports


def _unapproved(design: Design) -> list[Finding]:
    """Why it is not approved, less what only follows from that, such as each judge that is due."""
    gate = design.handoff_gate
    if gate.is_open:
        return []
    if design.run.is_ended:
        return rules.design_declined(design)
    causes = [design.state_check]
    if design.is_inside:
        causes += (design.seal_check, *design.file_checks)
    found = [finding for check in causes for finding in check.failures]
    # A receipt's path is in a folder that git ignores, so the design is named in its place.
    return found or rules.design_unapproved(design, design.next_step)
