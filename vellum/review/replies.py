"""The end of a subagent's review: taking one reply, or journaling that there was none."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from vellum.core.checks.errors import UnreadableError, VellumError
from vellum.core.checks.outcome import Outcome
from vellum.core.storage import objects
from vellum.core.storage.change import Change
from vellum.core.storage.journal import Recorder
from vellum.core.wording import listed
from vellum.review import check_words, recording
from vellum.review.access import Ticket
from vellum.review.proof import LinesRead, UnprovedError
from vellum.review.protocol import Review, excused_from, file_receipt, uncounted
from vellum.review.recording import Completion, Dispatch, Receipt, Route
from vellum.review.transcript import last_statement_in_file

NO_DISPATCH = Outcome("That dispatch is no longer open in the journal.", ok=False)
_SURPLUS = "That dispatch is no longer open: another subagent answered first."
_SECOND = "Its first reply stands: a later one counts only if it is a harsher verdict."
_CUT_SHORT = "The subagent failed, or was stopped, before it replied."
_UNMARKED = "Its packet had no check words, since an earlier release of vellum started it."


class Reply(NamedTuple):
    """What the host has delivered so far of a subagent's report."""

    texts: Sequence[str]
    """Likeliest first."""
    transcript: str
    """A path, if the host gave one."""
    last: bool
    """No more will come."""
    lines_read: LinesRead = ()
    """What the host saw it read of its material."""
    is_cut_short: bool = False
    """It failed, or was stopped."""
    is_resumed: bool = False
    """It had already ended once."""
    has_counted: bool = False
    """An earlier reply of its own was filed."""
    shares_packet: bool = False
    """Another subagent is still at work on its packet."""


class Taken(NamedTuple):
    """What came of a reply."""

    outcome: Outcome
    counts: bool = False


def take_reply(review: Review, ticket: Ticket, reply: Reply) -> Taken | None:
    """Journals what a subagent gave. Returns None if that cannot be used, but more may come."""
    with review.reopened() as (change, review):
        sent = review.recorded.dispatches.get(ticket.dispatch_id)
        if sent is None:
            return Taken(NO_DISPATCH)
        said = reply.texts or _said_in_transcript(review, reply.transcript)
        whole = review.candidates(sent, said) or [""]
        candidates = [check_words.without_list(text) for text in whole]
        try:
            receipt = _first_receipt(review, sent, candidates)
            candidates = [receipt.reply]
            review.vet(sent, receipt, said)
            if not reply.has_counted:
                _require_proof(review, sent, ticket, receipt, reply._replace(texts=whole))
        except VellumError as problem:
            if not reply.last:
                return None
            _remove_packet(change, ticket, reply)
            if reply.has_counted:
                return _set_aside(change, review, sent, candidates[0])
            verdict = problem.verdict if isinstance(problem, UnprovedError) else ""
            cause = _CUT_SHORT if reply.is_cut_short and not said else problem.cause
            return _fail(change, review, sent, cause, candidates[0], verdict)
        _remove_packet(change, ticket, reply)
        if _is_surplus(change, review, sent, receipt, is_resumed=reply.is_resumed):
            if reply.has_counted:
                return _set_aside(change, review, sent, receipt.reply)
            return _fail(change, review, sent, _SURPLUS, receipt.reply)
        done = file_receipt(change, review, sent, receipt)
    return Taken(review.outcome([done], change.written), counts=True)


def _require_proof(
    review: Review, sent: Dispatch, ticket: Ticket, receipt: Receipt, reply: Reply
) -> None:
    """Raises unless the subagent's reads, and its check words if it has any, cover the text."""
    if ticket.proof is None and review.needs_proof:
        raise uncounted(receipt, _UNMARKED)
    opened = {file for file, _, _ in reply.lines_read}
    if unopened := [file for file in ticket.access.work if file not in opened]:
        raise uncounted(receipt, f"The subagent never opened {listed(unopened)}.")
    if ticket.proof is None or not ticket.proof.files:
        return
    stopped_at = excused_from(review, sent, receipt)
    try:
        ticket.proof.require_lines(reply.lines_read, stopped_at)
        if ticket.proof.words:
            ticket.proof.require_words(check_words.listed_in("\n\n".join(reply.texts)), stopped_at)
    except UnprovedError as error:
        raise uncounted(receipt, error.cause) from None


def _said_in_transcript(review: Review, transcript: str) -> list[str]:
    path = Path(transcript).expanduser()
    if not review.verdicts or not path.is_file():
        return []
    statement = last_statement_in_file(path, review.verdicts)
    return [statement.reply] if statement else []


def _first_receipt(review: Review, sent: Dispatch, candidates: Sequence[str]) -> Receipt:
    """Reads the first text that can be used. If none can, raises what is wrong with the first."""
    problems = []
    for text in candidates:
        try:
            return review.read_reply(sent, text)
        except VellumError as problem:
            problems.append(problem)
    raise problems[0]


def _is_surplus(
    change: Change, review: Review, sent: Dispatch, receipt: Receipt, *, is_resumed: bool
) -> bool:
    """Whether the text has been answered, and this reply is no harsher than that answer."""
    rivals = list(_rivals(review, sent))
    if not rivals and (is_resumed or sent in review.recorded.unanswered(sent.subject)):
        return False
    try:
        replies = [objects.fetch_text(change.files, rival.reply) for rival in rivals]
    except UnreadableError:  # With nothing to compare it to, any unkind reply counts.
        return review.harshness(receipt) == 0
    earlier = (Receipt(text, r.verdict, r.opens) for text, r in zip(replies, rivals, strict=True))
    return review.harshness(receipt) <= max(map(review.harshness, earlier), default=0)


def _rivals(review: Review, sent: Dispatch) -> Iterator[Completion]:
    """The replies that subagents have given on the same text since this dispatch went out."""
    events = review.recorded.events(sent.subject)
    for event in events[events.index(sent) :]:
        if not isinstance(event, Completion):
            continue
        if event.dispatch.route is Route.HOST and event.dispatch.seal.hash == sent.seal.hash:
            yield event


def _fail(
    change: Change, review: Review, sent: Dispatch, cause: str, reply: str, verdict: str = ""
) -> Taken:
    """Journals a try that does not count, and keeps what was said."""
    recording.fail(Recorder(change, review.stream), sent, cause, reply, verdict)
    again = f"{review.dispatch_command} prints the prompt for another try."
    return Taken(Outcome(f"{review.no_reply} {cause} {again}", ok=False))


def _set_aside(change: Change, review: Review, sent: Dispatch, reply: str) -> Taken:
    """Journals a subagent's later reply, which leaves its first one standing."""
    recording.fail(Recorder(change, review.stream), sent, _SECOND, reply)
    return Taken(Outcome(f"The {review.agent_type} answered again. {_SECOND}"))


def _remove_packet(change: Change, ticket: Ticket, reply: Reply) -> None:
    if reply.shares_packet:
        return
    for path in (*ticket.access.packet, *(ticket.access.only or ())):
        if (change.files.root / path).is_file():
            change.remove(path)
