"""A critic's prompt, and the dispatch id that is given out with it."""

from typing import Any

from vellum.core.storage import objects
from vellum.core.storage.change import Change
from vellum.desks.plan import header
from vellum.desks.plan.baseline import ABSENT, Baseline
from vellum.desks.plan.header import Header, ReceiptHeader
from vellum.desks.plan.history import Allocated, PlanHistory, generation_of
from vellum.desks.plan.roles import ROLES
from vellum.review.recording import Dispatch
from vellum.review.rounds.events import (
    details_of,
)
from vellum.review.rounds.prompts import block, prompt
from vellum.review.rounds.reviewer import Reviewer
from vellum.review.rounds.runs import Run


def header_sent(run: Run, sent: Dispatch) -> Header:
    sha256, details = sent.seal.parts[0].hash, details_of(sent)
    role = ROLES[sent.role]
    return header.header_of(run.id, role, sha256, generation_of(sent), details.round, sent.id)


def _header_due(reviewer: Reviewer, history: PlanHistory, dispatch_id: str) -> Header:
    run = reviewer.work.run
    sha256 = run.seal.parts[0].hash
    return header.header_of(
        run.id, reviewer.role, sha256, history.generation, reviewer.round, dispatch_id
    )


def _prompt(reviewer: Reviewer, due: Header, *material: str) -> str:
    lines = block("the header that your receipt begins with", header.header_text(due))
    return prompt(
        reviewer, lines, f"Paths are from {reviewer.work.files.root.as_posix()}.", *material
    )


def command_prompt(reviewer: Reviewer, sent: Dispatch, baseline: Baseline) -> str:
    plan = reviewer.work
    paths = "\n".join(
        f"{path}: {'does not exist' if entry['state'] == ABSENT else 'exists'}"
        for path, entry in baseline.items()
    )
    return _prompt(
        reviewer,
        header_sent(plan.run, sent),
        block(plan.target, objects.fetch_text(plan.files, sent.seal.parts[0].object)),
        block("its declared paths, before any task is done", paths),
    )


def allocate(change: Change, reviewer: Reviewer, history: PlanHistory) -> str:
    from uuid import uuid4

    given, role, generation = str(uuid4()), reviewer.role.name, history.generation
    run = reviewer.work.run
    run.record(change, Allocated(given, role, generation, reviewer.round))
    return given


def host_prompt(reviewer: Reviewer, history: PlanHistory, dispatch_id: str) -> str:
    due = _header_due(reviewer, history, dispatch_id)
    return _prompt(reviewer, due, f"Plan to read: {reviewer.work.target}")


def redeem(reviewer: Reviewer, history: PlanHistory, shown: str, file: str) -> dict[str, Any]:
    """The id that a host's prompt, or a person's receipt in `file`, carries. It is good once."""
    given = next((each for each in header.UUID.findall(shown) if each in history.allocations), "")
    top = ReceiptHeader(shown, _header_due(reviewer, history, ""), file or reviewer.path)
    if problem := _why_void(reviewer, history, given):
        found = (header.header_faults(top) if file else [], header.dispatch_id(top, problem))
        check = reviewer.work.check("dispatch.id", "The dispatch id is good", *found)
        reviewer.work.refuse_unless(f"The {reviewer.role.name}'s review cannot count.", check)
    return {"dispatch_id": given}


def _why_void(reviewer: Reviewer, history: PlanHistory, given: str) -> str:
    if not given:
        return "It has no dispatch id that this run gave out."
    allocation = history.allocations[given]
    if given in reviewer.work.run.reviews.dispatches:
        return "Its dispatch id has been used already."
    if allocation.role != reviewer.role.name:
        return f"Its dispatch id was given out for the {allocation.role}."
    if (allocation.generation, allocation.round) != (history.generation, reviewer.round):
        return "Its dispatch id was given out before the last edit or REJECT."
    return ""
