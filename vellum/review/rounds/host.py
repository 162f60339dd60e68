"""A role played by an agent host's subagent: its prompt and its reply."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from vellum.core.checks.errors import VellumError
from vellum.core.checks.outcome import Outcome
from vellum.core.storage.journal import Recorder
from vellum.core.text.decoding import decode_roughly, digest
from vellum.review import recording
from vellum.review.recording import Dispatch, KnownBy, Receipt
from vellum.review.rounds import reviews, runs
from vellum.review.rounds.lookup import working_on
from vellum.review.rounds.receipts import parse_receipt, without_sign_off
from vellum.review.rounds.reviewer import Reviewer
from vellum.review.rounds.work import Work


def prompt_for(
    kind: type[Work], root: Path, role_name: str, wanted: str | None = None
) -> tuple[Reviewer, str]:
    """The dispatch itself is journaled by the hooks, at the moment when the subagent starts."""
    role = reviews.role_named(kind, role_name)
    with working_on(kind, root, wanted) as (change, work):
        reviewer = work.reviewers[role.name]
        reviews.require_due(change, work, reviewer)
        return reviewer, work.host_prompt(reviewer, work.allocate(change, reviewer))


def written_at(root: Path, path: str) -> int | None:
    with suppress(OSError):
        return os.stat(root / path).st_mtime_ns
    return None


def replied(
    kind: type[Work],
    root: Path,
    stream: str,
    dispatch_id: str,
    replies: Sequence[str],
    *,
    last: bool,
) -> Outcome | None:
    """Journal what the subagent gave. None if it is no receipt, but more may come."""
    with working_on(kind, root, stream) as (change, work):
        sent = work.run.reviews.dispatches.get(dispatch_id)
        if sent is None or sent not in work.run.reviews.unanswered(sent.subject):
            return Outcome("That dispatch is no longer open in the journal.", ok=False)
        candidates = list(_candidates(work, sent, replies)) or [""]
        try:
            _refuse_mistimed_file(work, sent, replies)
            receipt = _receipt(work, sent, candidates, replies)
        except VellumError as problem:
            if not last:
                return None
            recording.fail(Recorder(change, stream), sent, problem.cause, candidates[0])
            again = work.command(f"dispatch {sent.role}") + " prints the prompt for another try."
            return Outcome(f"The {sent.role} gave no receipt. {problem.cause} {again}", ok=False)
        reviews.file_receipt(change, work, sent, receipt, KnownBy.WITNESSED)
    now = work.refreshed(change.view())
    return reviews.after_receipts(now, {sent.role: receipt.verdict}, change.written)


def _is_claimed(path: str, replies: Sequence[str]) -> bool:
    return any("EVIDENCE_RECORDED" in text and path in text.replace("\\", "/") for text in replies)


def _refuse_mistimed_file(work: Work, sent: Dispatch, replies: Sequence[str]) -> None:
    """For a subagent whose reply only points to its evidence file."""
    path = sent.details["evidence"]
    written = written_at(work.files.root, path)
    if written and _is_claimed(path, replies) and not any("CHECKS" in text for text in replies):
        for fault in work.file_time_faults(sent, written):
            raise VellumError(f"{fault.issue} ({fault.technique})")


def _candidates(work: Work, sent: Dispatch, replies: Sequence[str]) -> Iterator[str]:
    """Its replies, and its evidence file if it wrote that itself. Likeliest first."""
    path = sent.details["evidence"]
    is_fresh = written_at(work.files.root, path) not in (None, sent.details["before"])
    own_words = [text for text in replies if work.ROLES[sent.role].checks and "CHECKS" in text]
    yield from own_words
    if is_fresh and _is_claimed(path, replies):
        # An earlier dispatch of the same role may have come back to that file meanwhile.
        since = work.run.journal.position(sent.record)
        others = (d for d in work.run.completions if work.run.journal.position(d.record) > since)
        with suppress(VellumError):
            written = decode_roughly(work.files.data(path))
            if digest(without_sign_off(written)) not in {done.reply for done in others}:
                yield written
    yield from (text for text in replies if text not in own_words)


def _receipt(
    work: Work, sent: Dispatch, candidates: Sequence[str], replies: Sequence[str]
) -> Receipt:
    role, problems = work.ROLES[sent.role], []
    # It read the files themselves, which an edit by shell may have changed under it.
    if role.checks and work.run.is_current(sent) and work.hashes != runs.hashes(sent.seal):
        raise VellumError(f"The {work.NOUN} changed while it was at work.")
    for text in candidates:
        try:
            receipt = reviews.read_receipt(work, sent, text)
        except VellumError as problem:
            problems.append(problem)
            continue
        if role.checks and receipt.opens and any(parse_receipt(r).dissent for r in replies):
            raise VellumError("Its receipt says APPROVE, but its reply says REJECT.")
        return receipt
    raise problems[0]
