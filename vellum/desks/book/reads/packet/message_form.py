"""A packet's questions as plain text, to be answered in a message or on a copy's last page."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from vellum.desks.book.reads import rubric
from vellum.desks.book.reads.packet.contents import Contents
from vellum.desks.book.reads.subject import Subject
from vellum.review.recording import Dispatch

CODE_LENGTH = 6
CODE, HOW_FAR, PUT_DOWN = "Packet code", "How far I got", "Would have put it down"
VERDICT, OVERALL, ANSWER, NOTES = "Verdict", "Overall", "Answer", "Notes"

_OPENING = (
    "Write your answers after the colons, here or in a message to the author. "
    "Skip any that you like, but please keep the packet code."
)
_NO_MARK = "Running out of time is no mark against the book."
_ON_A_PASSAGE = (
    "To comment on a passage, quote a few of its words on a line of their own, and say "
    "confused, bored, loved, typo, or whatever you like. For example: "
)
_EXAMPLE = "“a few words from the page” – confused: who is speaking?"


class Asked(NamedTuple):
    """One part of the form: what it tells the reader, and the lines that they fill in."""

    prompts: tuple[str, ...]
    labels: tuple[str, ...]


def packet_code(sent: Dispatch) -> str:
    """The start of a packet's id, which is short enough to retype."""
    return sent.id[:CODE_LENGTH]


def message_form(contents: Contents, sent: Dispatch) -> str:
    """The questions, with a blank line between them. A line to fill in ends in a colon."""
    parts = [_OPENING, f"{CODE}: {packet_code(sent)}"]
    for asked in _asked(contents.subject, contents.questions):
        parts.append("\n".join((*asked.prompts, *(f"{label}:" for label in asked.labels))))
    return "\n\n".join(parts) + "\n"


def form_prompts(subject: Subject) -> list[str]:
    """The form's own sentences, which are no part of an answer."""
    return [_OPENING, *(prompt for asked in _asked(subject, ()) for prompt in asked.prompts)]


def question_prompt(number: int, question: str) -> str:
    """One of the author's own questions, as the form asks it."""
    return f"Question {number}. {' '.join(question.split())}"


def _asked(subject: Subject, questions: Sequence[str]) -> Iterator[Asked]:
    yield from _of_the_book() if subject.is_beta else _of_a_part(subject)
    for number, question in enumerate(questions, 1):
        yield Asked((question_prompt(number, question),), (f"{ANSWER} {number}",))
    example = _EXAMPLE if subject.chapter is not None else f"ch 3 {_EXAMPLE}"
    yield Asked((_ON_A_PASSAGE + example,), (NOTES,))


def _of_the_book() -> Iterator[Asked]:
    how_far = "Write “finished”, “gave up in ch 9”, “out of time in ch 9” or “still reading ch 9”."
    yield Asked((f"{how_far} {_NO_MARK}",), (HOW_FAR,))
    put_down = (
        "Is there a chapter in which you would have stopped, if nobody had asked you to read? "
        "Name it as the book heads it, and say why, as in “ch 9: too slow”."
    )
    yield Asked((put_down,), (PUT_DOWN,))
    overall = (
        "Scores are optional, and only if you finished. "
        "Give one overall mark from 1 to 10, where 8 passes and 7 does not."
    )
    yield Asked((overall,), (OVERALL,))
    five = f"Or give five scores, which help the author more. {rubric.SCALE}"
    yield Asked((five,), tuple(f"{a.name.capitalize()} ({a.question})" for a in rubric.AXES))


def _of_a_part(subject: Subject) -> Iterator[Asked]:
    yield Asked((f"Write “finished”, or “out of time”. {_NO_MARK}",), (HOW_FAR,))
    meanings = rubric.CHANGES_VERDICTS if subject.is_changes else rubric.BLIND_VERDICTS
    choices = (f"{verdict} means “{meaning}”" for verdict, meaning in meanings.items())
    yield Asked(("If you finished, choose one of these verdicts.", *choices), (VERDICT,))
    if not subject.is_changes:
        where = "Was there a place where you would have stopped, if nobody had asked you to read?"
        yield Asked((where,), (PUT_DOWN,))
