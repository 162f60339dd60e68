"""A review by a named person, which counts on the word of whoever records it."""

from vellum.core.checks.errors import VellumError
from vellum.core.storage.change import Change
from vellum.review.protocol import Review, Shown, file_receipt, send
from vellum.review.recording import Completion, Dispatch, Route


def person_named(typed: str) -> str:
    """A reader's name as it is recorded. Raises if there is none."""
    if not typed.strip():
        raise VellumError("The reader has no name.", "Give it with `--reader NAME`.")
    return " ".join(typed.split())


def record_person(
    change: Change, review: Review, name: str, answers: Shown, packet: Dispatch | None = None
) -> Completion:
    """Records answers to a packet or, without one, on the work as it is sealed now."""
    person = person_named(name)
    sent = packet or send(change, review, Route.PACKET, person, answers)
    return file_receipt(change, review, sent, review.read_answers(sent, answers), person)
