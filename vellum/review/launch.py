"""The start of a subagent's review: its packet, and whether its launch lets its reply count."""

from vellum.core.checks.errors import VellumError
from vellum.core.storage.change import Change
from vellum.review.access import Ticket
from vellum.review.coaching import coaching_in
from vellum.review.packets import leave_packet
from vellum.review.protocol import Review, Shown, send
from vellum.review.recording import Dispatch, Reviews, Route


def dispatch_packet(change: Change, review: Review, reader: str) -> Dispatch:
    """Seals the work as it stands, and puts it in a packet for a subagent."""
    sent = send(change, review, Route.HOST, reader)
    leave_packet(change, sent.id, review.text(sent))
    return sent


def dispatches_named(recorded: Reviews, prompt: str) -> list[Dispatch]:
    """The dispatches to subagents whose ids are in a prompt."""
    return [s for s in recorded.dispatches.values() if s.route is Route.HOST and s.id in prompt]


def launch(review: Review, prompt: str) -> Ticket:
    """Admits a subagent to a review. Raises, recording nothing, if its reply could not count."""
    with review.reopened() as (change, review):
        if review.has_packet:
            sent = _open_dispatch(review, prompt)
        else:
            sent = send(change, review, Route.HOST, review.role, Shown(prompt))
        fault = review.prompt_fault(sent, prompt)
        if not fault and review.judges:
            fault = coaching_in(prompt, review.prompt(sent))
        if fault:
            raise VellumError(
                f"The prompt {fault}, so its reply could not count.",
                f"Pass on the prompt that {review.dispatch_command} prints, adding nothing.",
            )
        return Ticket(review.stream, review.subject, sent.id, review.access(sent))


def _open_dispatch(review: Review, prompt: str) -> Dispatch:
    named = dispatches_named(review.recorded, prompt)
    if len(named) != 1:
        cause = "A reader's prompt must name one dispatch."
    elif named[0] not in review.recorded.unanswered(review.subject):
        cause = "That dispatch has been answered."
    elif not review.is_current(named[0]):
        cause = "The text has changed since that dispatch."
    else:
        return named[0]
    fix = f"Run {review.dispatch_command}, and pass on the prompt that it prints."
    raise VellumError(cause, fix)
