"""Records what a person answered on their page, against the version that the page showed."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from vellum.core.checks.errors import RefusedError, VellumError
from vellum.core.checks.gate import Gate
from vellum.core.checks.outcome import Outcome
from vellum.core.storage.files import Files
from vellum.core.wording import as_typed, listed
from vellum.desks.tokens.pages.answers import Answered, read_answers, receipt_of
from vellum.desks.tokens.pages.asking import CODE
from vellum.desks.tokens.runs.bearing import asked_of_person
from vellum.desks.tokens.runs.design import Design
from vellum.review.people import person_named, record_person
from vellum.review.protocol import Shown
from vellum.review.recording import Dispatch
from vellum.review.rounds.events import details_of
from vellum.review.rounds.lookup import find, working_on
from vellum.review.rounds.open_findings import asked_about
from vellum.review.rounds.receipts import REJECT, parse_receipt
from vellum.review.rounds.role_review import role_review
from vellum.review.rounds.runs import Run, hashes

_NOTHING = "Nothing was recorded."


class _Answer(NamedTuple):
    """One role's part of what came back, as a receipt."""

    sent: Dispatch
    receipt: str
    rejects: bool


def record_page(
    root: Path,
    code: str,
    answers: Shown,
    role: str | None = None,
    reader: str | None = None,
    wanted: str | None = None,
) -> Outcome:
    """Records every part of an answer, or none. `role` picks one, and `reader` names another."""
    stream = stream_of_page(root, code, answers.file, wanted)
    parts = read_answers(answers.text, answers.file)
    with working_on(Design, root, stream) as (change, design):
        dispatches = _dispatches(design.run, code)
        first = next(iter(dispatches.values()))
        person = first.reader if reader is None else person_named(reader)
        _require_same_version(design, first)
        given = [
            _answer(design, dispatches[name], parts[name], person)
            for name in _roles_answered(dispatches, parts, role, answers.file)
        ]
        counting = _those_that_count(design, given)
        filed = []
        for sent, receipt, _ in counting:
            review = role_review(design, sent.role)
            filed.append(record_person(change, review, person, Shown(receipt, answers.file), sent))
    outcome = review.outcome(filed, change.written)
    lines = [f"Recorded {person}'s answers."]
    if left := [each.sent.role for each in given if each not in counting]:
        lines.append(f"Left out, as already recorded or too late to count: {listed(left)}.")
    return outcome._replace(message="\n".join((*lines, outcome.message)))


def _dispatches(run: Run, code: str) -> dict[str, Dispatch]:
    """What a page put to its reviewer, by role, in the order of the stages."""
    every = run.reviews.dispatches.values()
    return {sent.role: sent for sent in every if details_of(sent).page == code}


def stream_of_page(root: Path, code: str, file: str, wanted: str | None) -> str:
    """The run that sent the page."""
    files = Files(root)
    run = next((run for run in Design.runs(files) if _dispatches(run, code)), None)
    if run is None:
        fix = f"Check its `{CODE}` line, and that this project has the journal of whoever sent it."
        raise VellumError(f"No page with the code {code} was sent from here.", fix, file=file)
    if wanted is not None and find(Design, files, wanted).run.stream != run.stream:
        raise VellumError(
            f"It answers a page of run {run.number}.", "Leave out `--run`.", file=file
        )
    return run.stream


def _new_page(design: Design, sent: Dispatch) -> str:
    return design.command(f"packet --reader {as_typed(sent.reader)}")


def _refusal(cause: str) -> RefusedError:
    return RefusedError(f"{_NOTHING} {cause}", Gate(Design.KIND.desk, ()))


def _require_same_version(design: Design, sent: Dispatch) -> None:
    design.require_live()
    design.refuse_unless(_NOTHING, design.state_check)
    if hashes(sent.seal) != hashes(design.run.seal):
        raise _refusal(
            f"{sent.reader}'s page showed an older version of the design. "
            f"Send a new one with {_new_page(design, sent)}."
        )
    changed = f"{_NOTHING} The design has been edited since {sent.reader}'s page was made."
    design.refuse_unless(changed, design.seal_check)


def _roles_answered(
    dispatches: Mapping[str, Dispatch], parts: Mapping[str, Answered], role: str | None, file: str
) -> list[str]:
    for part in parts.values():
        if part.role not in dispatches:
            fix = f"Its parts are {listed(dispatches)}."
            raise VellumError(f"The page has no part {part.role}.", fix, file=file, line=part.line)
    roles = [name for name in dispatches if name in parts and role in (None, name)]
    if roles:
        return roles
    if parts:
        raise VellumError(f"It has no answers as the {role}.", "Leave out the role.", file=file)
    raise VellumError("It holds no answers.", "Use the file that the page saved.", file=file)


def _answer(design: Design, sent: Dispatch, part: Answered, person: str) -> _Answer:
    asked = asked_of_person(design, sent.role, asked_about(sent))
    receipt = receipt_of(part, asked, person)
    return _Answer(sent, receipt, parse_receipt(receipt).verdict == REJECT)


def _those_that_count(design: Design, given: list[_Answer]) -> list[_Answer]:
    """Leaves out what is recorded already, and approvals that come too late. Raises if that is all.

    A REJECT of this very version always counts, once: even from someone who first approved.
    """
    fresh = [answer for answer in given if not _is_recorded(design.run, answer)]
    first = given[0].sent
    if not fresh:
        fix = "A page counts once, though a REJECT may follow an APPROVE."
        raise VellumError(f"{first.reader}'s answers to this page are recorded already.", fix)
    counting = [each for each in fresh if each.rejects or design.run.is_current(each.sent)]
    if not counting:
        closed = f"The round of {first.reader}'s page is over, so its approval does not count."
        raise _refusal(f"{closed} {design.next_step}")
    if not any(answer.rejects for answer in counting):
        _require_earlier_stages(design, [answer.sent.role for answer in counting])
    return counting


def _is_recorded(run: Run, answer: _Answer) -> bool:
    earlier = [done for done in run.completions if done.dispatch.id == answer.sent.id]
    return any(not (done.opens and answer.rejects) for done in earlier)


def _require_earlier_stages(design: Design, roles: list[str]) -> None:
    """Raises if these approvals would come before one that they rest on."""
    last = design.roles[roles[-1]].stage
    for name, reviewer in design.reviewers.items():
        if reviewer.role.stage == last:
            return
        if reviewer.role.checks and not reviewer.holds and name not in roles:
            raise _refusal(f"The {last} waits for the {name}. Record that first, then this again.")
