"""The start of a subagent's review: its packet, and whether its launch lets its reply count."""

from vellum.core.checks.errors import VellumError
from vellum.core.storage.change import Change
from vellum.review import check_words, packets
from vellum.review.access import Access, Ticket
from vellum.review.coaching import coaching_in
from vellum.review.proof import Proof
from vellum.review.protocol import Review, Shown, send
from vellum.review.recording import Completion, Dispatch, Failure, Reviews, Route


def dispatch_packet(change: Change, review: Review, reader: str) -> Dispatch:
    """Seals the work as it stands, and puts it in a packet for a subagent."""
    sent = send(change, review, Route.HOST, reader)
    _leave_own_packet(change, review, sent)
    return sent


def with_packet(review: Review, prompt: str, name: str = "") -> str:
    """The prompt of a subagent that is dispatched at its launch, with a packet if it needs one."""
    if review.has_packet or not review.needs_proof:
        return prompt
    name = name or packets.new_name(review.role)
    return f"{prompt}\n{packets.promised_packet(review.root, name)}"


def supplied_prompt(review: Review) -> str:
    """Does what the desk's `dispatch` command does, and returns the prompt that it would print."""
    with review.reopened() as (change, review):
        if not review.has_packet:
            return with_packet(review, review.prompt_before_dispatch(change))
        sent = dispatch_packet(change, review, review.agent_type)
    return review.prompt(sent)


def message_fault(review: Review, ticket: Ticket, message: str) -> str:
    """What is wrong with saying this to a judge after its launch. Empty if nothing is."""
    words = ticket.proof.words if ticket.proof else ()
    if len(check_words.words_in(message).intersection(words)) > 1:
        return "gives away its check words"
    # Asking for a verdict steers nothing, though a prompt has no need to.
    return review.hint_in(message) or coaching_in(message.casefold().replace("verdict", ""), "")


def dispatches_named(recorded: Reviews, prompt: str) -> list[Dispatch]:
    """The dispatches to subagents whose ids are in a prompt."""
    return [s for s in recorded.dispatches.values() if s.route is Route.HOST and s.id in prompt]


def launch(review: Review, prompt: str) -> Ticket:
    """Admits a subagent to a review. Raises, recording nothing, if its reply could not count."""
    with review.reopened() as (change, review):
        name = packets.name_in(prompt, review.role)
        if review.has_packet:
            sent = _open_dispatch(review, prompt)
            # Written again, for it may have been lost, or made by a release without check words.
            proof = _leave_own_packet(change, review, sent)
        else:
            sent = send(change, review, Route.HOST, review.role, Shown(prompt))
            proof = _leave_promised_packet(change, review, sent, name)
        printed = with_packet(review, review.prompt(sent), name)
        fault = review.prompt_fault(sent, prompt) or _proof_fault(review, proof, prompt, printed)
        if not fault and review.judges:
            fault = coaching_in(prompt, printed)
        if fault:
            raise VellumError(
                f"The prompt {fault}, so its reply could not count.",
                f"Pass on the prompt that {review.dispatch_command} prints, adding nothing.",
            )
        access = _with_its_packet(review.access(sent), proof)
        return Ticket(review.stream, review.subject, sent.id, access, proof)


def _leave_own_packet(change: Change, review: Review, sent: Dispatch) -> Proof:
    seed = sent.id if review.needs_proof else None
    return packets.leave_packet(change, sent.id, review.brief(sent), seed)


def _leave_promised_packet(change: Change, review: Review, sent: Dispatch, name: str) -> Proof:
    if not (name and review.needs_proof):
        return Proof((), ())
    # Two subagents may share one prompt, and so one packet. A later try gets other words.
    tries = sum(isinstance(e, Completion | Failure) for e in review.recorded.events(sent.subject))
    return packets.leave_packet(change, name, review.brief(sent), f"{name}/{tries}")


def _proof_fault(review: Review, proof: Proof, prompt: str, printed: str) -> str:
    if review.needs_proof and not proof.words:
        return "does not name its packet"
    added = check_words.words_in(prompt) - check_words.words_in(printed)
    return "gives away its check words" if len(added.intersection(proof.words)) > 1 else ""


def _with_its_packet(access: Access, proof: Proof) -> Access:
    """Lets a subagent read its own packet, and no other."""
    own = [path for path, _, _ in proof.files]
    work = () if own else access.work
    return access._replace(packet=own, work=work, closed=[*access.closed, f"{packets.FOLDER}/*"])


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
