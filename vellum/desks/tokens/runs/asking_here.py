"""A person's review of a change, asked and recorded on the spot in place of on a page."""

from collections.abc import Callable, Sequence
from pathlib import Path

from vellum.core.checks.errors import VellumError
from vellum.core.question import FormQuestion
from vellum.desks.tokens.pages.answers import Answered, Said, receipt_of
from vellum.desks.tokens.pages.asking import MUST_FIX, VERDICT, Asked
from vellum.desks.tokens.runs.bearing import asked_of_person
from vellum.desks.tokens.runs.design import Design
from vellum.review.people import record_person
from vellum.review.protocol import Shown
from vellum.review.rounds.lookup import working_on
from vellum.review.rounds.receipts import APPROVE, FEWEST_LETTERS, REJECT
from vellum.review.rounds.role_review import role_review
from vellum.review.seal import seal_hash

Ask = Callable[[Sequence[FormQuestion]], dict[str, str]]

_SOURCE = "your answers"
_CHECK_ANSWERS = {"y": "YES", "n": "NO", "x": "N/A"}
_FINDING_ANSWERS = {"y": "MET", "n": "UNMET"}
_KEYS = {"y": "yes", "n": "no", "x": "does not apply"}
_OBJECTION = "n"


def judge_here(root: Path, design: Design, role: str, person: str, ask: Ask) -> None:
    """Asks one role's questions, and records the answers if the design is still as it was."""
    findings = [finding.text for finding in role_review(design, role).revision.findings]
    asked = asked_of_person(design, role, findings)
    receipt = receipt_of(_answers(asked, ask), asked, person, "when asked")
    with working_on(Design, root, design.handle) as (change, now):
        if seal_hash(now.parts) != seal_hash(design.parts):
            fix = f"Run {design.command('ship')} again, to see the difference as it is now."
            raise VellumError("The design changed while you were answering.", fix)
        record_person(change, role_review(now, role), person, Shown(receipt, _SOURCE))


def _answers(asked: Asked, ask: Ask) -> Answered:
    """Asks each question. Any no is a REJECT, and its reason is what must be fixed."""
    fixed = {label: f"Is this fixed? {finding}" for label, finding in asked.follow_ups.items()}
    answers = dict.fromkeys(fixed, _FINDING_ANSWERS) | dict.fromkeys(
        asked.questions, _CHECK_ANSWERS
    )
    # An approval needs a yes, and the first question bears on every change.
    answers[next(iter(asked.questions))] = {key: _CHECK_ANSWERS[key] for key in "yn"}
    lines: list[tuple[str, str]] = []
    verdict = APPROVE
    for label, question in (fixed | asked.questions).items():
        key, reason = _answer(question, list(answers[label]), ask)
        lines.append((label, f"{answers[label][key]} {reason}"))
        if key == _OBJECTION:
            verdict = REJECT
            lines += [(MUST_FIX, reason)] if label in asked.questions else []
    lines.append((VERDICT, verdict))
    said = [Said(label.upper(), words.split(), 1) for label, words in lines]
    return Answered(asked.role, _SOURCE, 1, said)


def _answer(question: str, keys: Sequence[str], ask: Ask) -> tuple[str, str]:
    """The key that the person chose and, for a no, their reason."""
    offered = "y/n, or x if it does not apply" if "x" in keys else "y/n"
    choice = FormQuestion(
        "key",
        f"{question} [{offered}]",
        accepts=lambda typed: typed.lower() in (*keys, "yes", "no"),
        label=question,
        keys={key: _KEYS[key] for key in keys},
    )
    why = FormQuestion(
        "reason",
        "What is wrong?",
        accepts=lambda typed: sum(map(str.isalnum, typed)) >= FEWEST_LETTERS,
        is_needed=lambda given: given["key"][:1].lower() == _OBJECTION,
        label="What is wrong?",
        hint="a few words",
    )
    given = ask([choice, why])
    return given["key"][:1].lower(), given["reason"]
