"""Faults that every design desk finds. Each desk gives them its own rule ids and explanations."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from vellum.core.checks.finding import Finding, Location, Severity
from vellum.core.checks.gate import Check
from vellum.core.checks.rule import Fault, rule
from vellum.core.storage import objects
from vellum.core.storage.garbled_files import load_garbled_outside_code
from vellum.core.wording import shortened
from vellum.review.recording import Completion, Failure
from vellum.review.rounds.content import kept_part
from vellum.review.rounds.events import details_of
from vellum.review.rounds.layout import STATE
from vellum.review.rounds.past import Objection
from vellum.review.rounds.reviewer import Reviewer
from vellum.review.rounds.runs import ROUNDS, hashes
from vellum.review.rounds.sealed_work import SealedWork, first_changed_line, load_state, part_of
from vellum.review.rounds.streams import successor

_BLOCKER = Severity.BLOCKER
CONTINUE = "continue --reason TEXT"


def _run_it(reviewer: Reviewer) -> str:
    """The sentence that says how to get this reviewer's receipt."""
    run = reviewer.work.command(f"run {reviewer.role.stage}")
    dispatch = reviewer.work.command(f"dispatch {reviewer.role.name}")
    if reviewer.work.KIND.has_page and reviewer.role.checks:
        page = reviewer.work.command(f"packet {reviewer.role.name} --reader NAME")
        return f"Run {run}, or for an agent {dispatch}. For a person, {page} makes a page."
    return f"Run {run}, or for an agent or a person {dispatch}."


def unopened(rule_id: str, work: SealedWork) -> Iterator[Fault]:
    """Finds work that is not in the project, has no run, or has a newer run than this one."""
    desk, noun = work.KIND.desk, work.KIND.noun
    name = work.target if work.is_inside else "NAME"
    start = f"`vellum {desk} start {name} --request TEXT`"
    fix = f"Open one with {start}."
    if not work.target:
        issue = "The record that opened this run is lost."
    elif not work.is_inside:
        shape = "folder" if work.KIND.is_folder else "readable file"
        if work.run.start.in_place:
            shape = "file or a folder"
        issue = f"The {noun}, {work.target}, is not a {shape} inside the project."
        if work.is_opened:
            fix = f"Put it back; or {work.again_elsewhere}."
    elif not work.is_opened:
        issue = f"No run has been opened for this {noun}."
        if objects.is_record_missing(work.files) and (work.files.root / STATE).is_file():
            issue = f"{STATE} tells of a run here, but the hidden folder .vellum/ is missing."
            fix = f"{objects.BRING_BACK} If vellum never reviewed it, open a run with {start}."
    elif newer := successor(work.files, work.run.stream):
        issue = f"Run {newer} has taken the place of run {work.run.number}."
        fix = f"Go on with that one: `vellum {desk} gate --run {newer}`."
    else:
        return
    yield Fault(rule_id, Location(work.target or STATE), issue, fix)


def vacant(rule_id: str, reviewers: Sequence[Reviewer]) -> Iterator[Fault]:
    """The reviewers that have no standing report or approval."""
    for reviewer in reviewers:
        if reviewer.standing:
            continue
        name, last = reviewer.role.name, reviewer.last_try
        if reviewer.role.checks:
            issue = f"The {name} has not approved in round {reviewer.round}."
        else:
            issue = f"The {name} has not reported."
        if isinstance(last, Failure) and not reviewer.faults(last):
            issue += f" Its last try gave nothing: {last.cause}"
        yield Fault(f"{rule_id}:{name}", Location(reviewer.path), issue, _run_it(reviewer))


def objections(rule_id: str, objected: Sequence[Objection], fix: str) -> Iterator[Fault]:
    """The findings that judges gave for their rejections, and have not called met."""
    keys: Counter[str] = Counter()
    for verdict, finding in objected:
        key = f"{rule_id}:{verdict.role}-{verdict.round}"
        keys[key] += 1
        yield Fault(
            f"{key}-{keys[key]}",
            Location(details_of(verdict.done.dispatch).evidence, finding.line),
            f"The {verdict.role}, in round {verdict.round}: {shortened(finding.text, 600)}",
            fix,
        )


@rule("work.rejected", "reader", _BLOCKER, dismissible=False)
def rejected(work: SealedWork) -> Iterator[Fault]:
    """A judge has rejected this very design or plan, so it is not judged again.

    A new run, another name or title, white space and comments change nothing, and neither does
    going back to it later. Revise it. If you think that the judge was wrong, `continue --reason
    TEXT` has it judged once more, and the manifest gives your reason.
    """
    if not work.is_rejected:
        return
    last = work.past.rejections[-1]
    when = f"round {last.round}"
    if last.run is not work.run:
        when = f"run {last.run.number}"
    if last.run.target != work.target:
        when += f", as {last.run.target}"
    yield Fault(
        "work.rejected",
        Location(work.target),
        f"The {last.role} rejected this {work.KIND.noun} in {when}, and it still says the same.",
        f"Revise it. To have it judged again as it is, run {work.command(CONTINUE)}.",
    )


@rule("work.declined", "reader", _BLOCKER, dismissible=False)
def declined(work: SealedWork) -> Iterator[Fault]:
    """You have declined this very change to a design, so it is not judged or handed off.

    The hand-off before it stands. Put the files back as they were then, or change them further.
    `continue --reason TEXT` takes the change up again, and the manifest gives your reason.
    """
    if work.is_declined:
        yield Fault(
            "work.declined",
            Location(work.target),
            "You declined this change, and the files still hold it.",
            f"Take the edit back, or revise it. To take it up again, run {work.command(CONTINUE)}.",
        )


def rejection_checks(work: SealedWork) -> list[Check]:
    """Checks that this content has not been rejected or declined, or none while all is well."""
    checks = (
        work.check("work.rejected", "It has changed since it was rejected", rejected(work)),
        work.check("work.declined", "It has changed since you declined it", declined(work)),
    )
    return [check for check in checks if not check.passed]


def broken_seals(rule_id: str, work: SealedWork) -> Iterator[Fault]:
    """The files that are not as they were sealed."""
    if not work.is_opened:
        return
    sealed, now = hashes(work.run.seal), work.hashes
    for name in dict.fromkeys((*sealed, *now)):
        if sealed.get(name) == now.get(name):
            continue
        path, line = work.path_of(name), 1
        fix = work.after_an_edit
        if name not in sealed:
            what = "missing"
            fix = work.after_a_new_file
        elif name in now:
            what = "broken: it has changed"
            line = _changed_line(work, name)
        elif part_of(work.files, path, name):
            what = "broken: the file is no longer read"
        else:
            what = "broken: the file is gone"
            if work.run.start.in_place and path in work.run.start.in_place:
                fix = f"Put it back; or {work.again_elsewhere}."
        issue = f"The seal of {name} is {what}."
        yield Fault(f"{rule_id}:{name}", Location(path, line), issue, fix)


def _changed_line(work: SealedWork, name: str) -> int:
    """The first line of a file that is not as it was sealed."""
    kept = next(part.object for part in work.run.seal.parts if part.name == name)
    now = next(part.text for part in work.parts if part.name == name)
    return first_changed_line(kept_part(work.files, name, kept).text, now)


def deadlocks(rule_id: str, work: SealedWork) -> Iterator[Fault]:
    """The stages that have used up their rounds."""
    for stage in work.deadlocked:
        yield Fault(
            f"{rule_id}:{stage}",
            Location(work.target),
            f"The {stage} has rejected the {work.KIND.noun} {ROUNDS} times, so only you can go on.",
            f"Run {work.command(CONTINUE)} or {work.command('decline')}.",
        )


def _value_at(state: object, dotted_key: str) -> object:
    for key in dotted_key.split("."):
        state = state.get(key) if isinstance(state, Mapping) else None
    return state


def claims(rule_id: str, work: SealedWork, derived: Mapping[str, Any]) -> Iterator[Fault]:
    """Where `state.json` claims more than `derived`, which is what it ought to say."""
    if work.in_state(work.files) != work.target:
        return
    claimed = load_state(work.files)
    for name in work.KIND.claims:
        claim, fact = _value_at(claimed, name), _value_at(derived, name)
        is_more = isinstance(claim, int) and isinstance(fact, int) and claim > fact
        if is_more or (claim in ("approved", "approve") and claim != fact):
            yield Fault(
                f"{rule_id}:{name}",
                Location(STATE),
                f"state.json has `{name}` as {claim}, but by the journal it is {fact}.",
                "Leave the file to vellum; it changes no gate.",
            )


def unapproved(rule_id: str, work: SealedWork) -> Iterator[Fault]:
    """Finds that the person has declined the work, or has not approved it as it stands."""
    where = Location(work.target)
    if work.run.is_ended:
        yield Fault(rule_id, where, "You declined this run.", f"Open another with {work.again}.")
    elif work.run.approval is None or not work.seal_holds:
        issue = f"You have not approved the {work.KIND.noun} as it stands."
        fix = f"When the rest is done, run {work.command('approve')}."
        yield Fault(rule_id, where, issue, fix)


def unbacked(rule_id: str, reviewers: Sequence[Reviewer]) -> Iterator[Fault]:
    """The evidence files that no dispatch brought back."""
    for reviewer in reviewers:
        if reviewer.is_foreign and reviewer.standing is None:
            issue = (
                f"No dispatch of the {reviewer.role.name} backs this file, so it does not count."
            )
            yield Fault(
                f"{rule_id}:{reviewer.role.name}", Location(reviewer.path), issue, _run_it(reviewer)
            )


def of_receipts(reviewers: Sequence[Reviewer]) -> Iterator[Finding]:
    """What is wrong with the receipts that these reviewers have given."""
    for reviewer in reviewers:
        last = reviewer.last_try
        if reviewer.standing:
            yield from reviewer.faults(reviewer.standing)
        elif isinstance(last, Failure):
            yield from reviewer.faults(last)
    yield from receipt_stale(reviewers)
    yield from receipt_changed(reviewers)


@rule("work.conflict-copy", "structure", _BLOCKER, dismissible=False)
def conflict_copy(work: SealedWork) -> Iterator[Fault]:
    """A sync tool has left a second copy of a design's or a plan's file.

    It may hold changes that the real file lacks, and nobody has reviewed them. vellum deletes
    nothing: merge what you want from it, then delete it.
    """
    for path in work.copies:
        name = path.rstrip("/").rpartition("/")[2]
        yield Fault(
            f"work.conflict-copy:{name}",
            Location(path),
            f"“{name}” looks like a sync tool's conflict copy, and is not under review.",
            "Merge what you want from it into the real one, then delete or rename it.",
        )


def copy_checks(work: SealedWork) -> list[Check]:
    """A check that there is no conflict copy, or none while all is well."""
    check = work.check("work.conflict-copy", "There is one copy of each file", conflict_copy(work))
    return [] if check.passed else [check]


@rule("work.garbled-text", "structure", _BLOCKER, dismissible=False, confidence="judgment")
def garbled_text(work: SealedWork, paths: Iterable[str]) -> Iterator[Fault]:
    """A design's or a plan's letters look garbled, as when `é` has become `Ã©`.

    The file is in a code page other than Windows-1252, or has a bad byte, or was once read in the
    wrong encoding. In a UTF-8 file, whatever stands between backticks is taken as meant.
    """
    for path in paths:
        if garbled := work.files.load(path, load_garbled_outside_code):
            name = path.rpartition("/")[2]
            where = Location(path, garbled.line, garbled.quote)
            issue = f"{name} has garbled text. {garbled.cause}"
            yield Fault(f"work.garbled-text:{name}", where, issue, garbled.fix)


def garbling_checks(work: SealedWork, paths: Iterable[str]) -> list[Check]:
    """A check that these files are not garbled, or none while all is well."""
    check = work.check("work.garbled-text", "No text is garbled", garbled_text(work, paths))
    return [] if check.passed else [check]


@rule("receipt.stale", "reader", _BLOCKER, dismissible=False)
def receipt_stale(reviewers: Sequence[Reviewer]) -> Iterator[Fault]:
    """A judge was dispatched before the work last changed, or before a REJECT voided it.

    A verdict is about the exact bytes that its judge was given.
    """
    for reviewer in reviewers:
        if reviewer.standing is None and isinstance(reviewer.last_try, Completion):
            verdict = reviewer.last_try.verdict
            issue = f"The {reviewer.role.name}'s {verdict} was voided after its dispatch."
            yield Fault(
                f"receipt.stale:{reviewer.role.name}",
                Location(reviewer.path),
                issue,
                _run_it(reviewer),
            )


@rule("receipt.changed", "reader", _BLOCKER, dismissible=False)
def receipt_changed(reviewers: Sequence[Reviewer]) -> Iterator[Fault]:
    """A receipt is not as it was when its dispatch returned.

    vellum judges from its own copy in `.vellum/objects/`, so a missing evidence file is no fault.
    An edited one is, since people and agents read it as the judge's word.
    """
    for reviewer in reviewers:
        if not reviewer.standing:
            continue
        key = f"receipt.changed:{reviewer.role.name}"
        if reviewer.lost:
            fix = f"Restore .vellum/ from git or a backup. Failing that: {_run_it(reviewer)}"
            yield Fault(key, Location(reviewer.lost.file), reviewer.lost.cause, fix)
        elif reviewer.is_foreign:
            issue = f"The {reviewer.role.name}'s receipt was edited after it came back."
            yield Fault(
                key, Location(reviewer.path), issue, "Delete the file; vellum has the original."
            )
