"""A role played by an agent host's subagent: its prompt, its launch, and its reply."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from vellum.core import review, runs
from vellum.core.change import changing
from vellum.core.decoding import digest
from vellum.core.errors import VellumError
from vellum.core.files import Files
from vellum.core.guard import rough_text
from vellum.core.journal import Recorder
from vellum.core.outcome import Outcome
from vellum.core.receipts import REJECT, parse_receipt, without_sign_off
from vellum.core.review import Dispatch, Receipt
from vellum.tokens.layout import EVIDENCE
from vellum.tokens.runs import reviews
from vellum.tokens.runs.design import Design
from vellum.tokens.runs.lookup import all_designs, unopened_in_state, working_on
from vellum.tokens.runs.prompts import host_prompt
from vellum.tokens.runs.roles import ROLES
from vellum.tokens.runs.seats import Seat

_JUDGES_PATH = re.compile(rf"{re.escape(EVIDENCE)}/\w+/round-\d+/[\w-]+\.md")


def prompt_for(root: Path, role_name: str, wanted: str | None = None) -> tuple[Seat, str]:
    """The dispatch itself is journaled by the hooks, at the moment when the subagent starts."""
    role = reviews.role_named(role_name)
    with working_on(root, wanted) as (change, design):
        seat = design.seats[role.name]
        reviews.require_due(change, design, seat)
    return seat, host_prompt(design, seat)


def launched(root: Path, agent_type: str, prompt: str) -> tuple[str, Dispatch] | None:
    """The run's stream and its new dispatch. Raises if a known role's receipt could not count."""
    prompt = prompt.replace("\\", "/")
    with changing(root) as change:
        design = _design_meant(change.files, prompt)
        seat = _seat_meant(design, agent_type, prompt)
    if design is None or seat is None:
        return None
    with working_on(root, design.run.stream if design.is_opened else design.folder) as (
        change,
        design,
    ):
        seat = design.seats[seat.role.name]
        name, before = seat.role.name, _written_at(root, seat.path)
        return design.run.stream, reviews.send(change, design, seat, "host", name, before=before)


def _design_meant(files: Files, prompt: str) -> Design | None:
    designs = all_designs(files)
    named = (
        d for d in designs if d.folder and re.search(rf"{re.escape(d.folder)}(?![\w-])", prompt)
    )
    return next(named, next(iter(designs), None))


def _seat_meant(design: Design | None, agent_type: str, prompt: str) -> Seat | None:
    judged = set(_JUDGES_PATH.findall(prompt))
    if agent_type in ROLES:
        if design is None:
            fix = "Open one with `vellum tokens start NAME --request TEXT`."
            raise VellumError(f"There is no design for the {agent_type} to work on.", fix)
        seat = design.seats[agent_type]
        for other in sorted(judged - {seat.path}):
            fix = (
                f"Pass on the prompt that `vellum tokens dispatch {agent_type}` prints, unchanged."
            )
            raise VellumError(
                f"The {agent_type}'s prompt names {other}, which is not its own.", fix
            )
        return seat
    # Any other subagent may be told of a receipt, so it takes a seat only if just one is meant.
    if design is None or design.run.is_ended:
        return None
    if not design.is_opened and design.folder != unopened_in_state(design.files):
        return None
    due = [
        seat
        for seat in design.seats.values()
        if seat.path in prompt and not seat.holds and judged <= {seat.path}
    ]
    return due[0] if len(due) == 1 else None


def _written_at(root: Path, path: str) -> int | None:
    with suppress(OSError):
        return os.stat(root / path).st_mtime_ns
    return None


def replied(
    root: Path, stream: str, dispatch_id: str, replies: Sequence[str], *, last: bool
) -> Outcome | None:
    """Journal what the subagent gave. None if it is no receipt, but more may come."""
    with working_on(root, stream) as (change, design):
        sent = design.run.reviews.dispatches.get(dispatch_id)
        if sent is None or sent not in design.run.reviews.unanswered(sent.subject):
            return Outcome("That dispatch is no longer open in the journal.", ok=False)
        candidates = list(_candidates(design, sent, replies)) or [""]
        try:
            receipt = _receipt(design, sent, candidates, replies)
        except VellumError as problem:
            if not last:
                return None
            review.fail(Recorder(change, stream), sent, problem.cause, candidates[0])
            again = f"`vellum tokens dispatch {sent.role}` prints the prompt for another try."
            return Outcome(f"The {sent.role} gave no receipt. {problem.cause} {again}", ok=False)
        reviews.file_receipt(change, design, sent, receipt, review.WITNESSED)
    now = design.refreshed(change.view())
    return reviews.after_receipts(now, {sent.role: receipt.verdict}, change.written)


def _candidates(design: Design, sent: Dispatch, replies: Sequence[str]) -> Iterator[str]:
    """Its replies, and its evidence file if it wrote that itself. Likeliest first."""
    path = sent.details["evidence"]
    is_fresh = _written_at(design.files.root, path) not in (None, sent.details["before"])
    is_claimed = any(
        "EVIDENCE_RECORDED" in text and path in text.replace("\\", "/") for text in replies
    )
    own_words = [text for text in replies if ROLES[sent.role].checks and "CHECKS" in text]
    yield from own_words
    if is_fresh and is_claimed:
        # An earlier dispatch of the same role may have come back to that file meanwhile.
        since = design.run.journal.position(sent.record)
        others = (
            d for d in design.run.completions if design.run.journal.position(d.record) > since
        )
        with suppress(VellumError):
            written = rough_text(design.files.data(path))
            if digest(without_sign_off(written)) not in {done.reply for done in others}:
                yield written
    yield from (text for text in replies if text not in own_words)


def _receipt(
    design: Design, sent: Dispatch, candidates: Sequence[str], replies: Sequence[str]
) -> Receipt:
    role, problems = ROLES[sent.role], []
    # It read the files themselves, which an edit by shell may have changed under it.
    if role.checks and design.run.is_current(sent) and design.hashes != runs.hashes(sent.seal):
        raise VellumError("The design's files changed while it was at work.")
    for text in candidates:
        try:
            receipt = reviews.read_receipt(role, text)
        except VellumError as problem:
            problems.append(problem)
            continue
        said = (line.text for reply in replies for line in parse_receipt(reply).verdicts)
        if role.checks and receipt.opens and any(verdict.startswith(REJECT) for verdict in said):
            raise VellumError("Its receipt says APPROVE, but its reply says REJECT.")
        return receipt
    raise problems[0]
