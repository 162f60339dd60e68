"""A critic's prompt, and the dispatch id that is given out with it."""

from typing import Any

from vellum.core import objects
from vellum.core.change import Change
from vellum.core.review import Dispatch
from vellum.core.runs import Run
from vellum.core.work.prompts import block, prompt
from vellum.core.work.seats import Seat
from vellum.plan import header
from vellum.plan.baseline import ABSENT, Baseline
from vellum.plan.header import Header, Heading
from vellum.plan.history import ALLOCATED, History
from vellum.plan.roles import ROLES


def header_sent(run: Run, sent: Dispatch) -> Header:
    sha256, details = sent.seal.parts[0].hash, sent.details
    role = ROLES[sent.role]
    return header.header_of(run.id, role, sha256, details["generation"], details["round"], sent.id)


def _header_due(seat: Seat, history: History, dispatch_id: str) -> Header:
    run = seat.work.run
    sha256 = run.seal.parts[0].hash
    return header.header_of(run.id, seat.role, sha256, history.generation, seat.round, dispatch_id)


def _prompt(seat: Seat, due: Header, *material: str) -> str:
    lines = block("the header that your receipt begins with", header.header_text(due))
    return prompt(seat, lines, f"Paths are from {seat.work.files.root.as_posix()}.", *material)


def command_prompt(seat: Seat, sent: Dispatch, baseline: Baseline) -> str:
    plan = seat.work
    paths = "\n".join(
        f"{path}: {'does not exist' if entry['state'] == ABSENT else 'exists'}"
        for path, entry in baseline.items()
    )
    return _prompt(
        seat,
        header_sent(plan.run, sent),
        block(plan.target, objects.fetch_text(plan.files, sent.seal.parts[0].object)),
        block("its declared paths, before any task is done", paths),
    )


def allocate(change: Change, seat: Seat, history: History) -> str:
    from uuid import uuid4

    given, role, generation = str(uuid4()), seat.role.name, history.generation
    run = seat.work.run
    run.record(change, ALLOCATED, id=given, role=role, generation=generation, round=seat.round)
    return given


def host_prompt(seat: Seat, history: History, dispatch_id: str) -> str:
    due = _header_due(seat, history, dispatch_id)
    return _prompt(seat, due, f"Plan to read: {seat.work.target}")


def redeem(seat: Seat, history: History, shown: str, file: str) -> dict[str, Any]:
    """The id that a host's prompt, or a person's receipt in `file`, carries. It is good once."""
    given = next((each for each in header.UUID.findall(shown) if each in history.allocations), "")
    top = Heading(shown, _header_due(seat, history, ""), file or seat.path)
    if problem := _why_void(seat, history, given):
        found = (header.header_faults(top) if file else [], header.dispatch_id(top, problem))
        check = seat.work.check("dispatch.id", "The dispatch id is good", *found)
        seat.work.refuse_unless(f"The {seat.role.name}'s review cannot count.", check)
    return {"dispatch_id": given}


def _why_void(seat: Seat, history: History, given: str) -> str:
    if not given:
        return "It has no dispatch id that this run gave out."
    allocation = history.allocations[given].data
    if given in seat.work.run.reviews.dispatches:
        return "Its dispatch id has been used already."
    if allocation["role"] != seat.role.name:
        return f"Its dispatch id was given out for the {allocation['role']}."
    if (allocation["generation"], allocation["round"]) != (history.generation, seat.round):
        return "Its dispatch id was given out before the last edit or REJECT."
    return ""
