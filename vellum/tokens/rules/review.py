"""Whether a design has been reviewed as it now stands."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from vellum.core.finding import Location, Severity
from vellum.core.review import Completion, Failure
from vellum.core.rule import Fault, rule
from vellum.core.runs import ROUNDS, Run
from vellum.core.wording import shortened
from vellum.tokens.layout import DESK, STATE
from vellum.tokens.runs.seats import Seat

_BLOCKER = Severity.BLOCKER


def _run_it(seat: Seat) -> str:
    stage, role = seat.role.stage, seat.role.name
    return f"Run `vellum tokens run {stage}`, or in an agent `vellum tokens dispatch {role}`."


@rule("design.state", DESK, _BLOCKER, dismissible=False)
def design_state(run: Run | None, folder: str, is_inside: bool) -> Iterator[Fault]:
    """No run has been opened for the design, or the design is not inside the project.

    Receipts count only through a run's own journal, so a design that was reviewed elsewhere
    starts afresh.
    """
    start = f"`vellum tokens start {folder if is_inside else 'NAME'} --request TEXT`"
    if run is None and is_inside:
        issue = "No run has been opened for this design."
    elif not is_inside:
        issue = f"The design, {folder}, is not a folder inside the project."
        issue = issue if folder else "The record that opened this run is lost."
    else:
        return
    yield Fault("design.state", Location(folder or STATE), issue, f"Open one with {start}.")


def _vacant(rule_id: str, seats: Sequence[Seat]) -> Iterator[Fault]:
    for seat in (seat for seat in seats if seat.standing is None):
        name, last = seat.role.name, seat.last_try
        what = f"has not approved in round {seat.round}" if seat.role.checks else "has not reported"
        why = f" Its last try gave nothing: {last.cause}" if isinstance(last, Failure) else ""
        issue = f"The {name} {what}.{'' if seat.faults(last) else why}"
        yield Fault(f"{rule_id}:{name}", Location(seat.path), issue, _run_it(seat))


@rule("design.prospect", DESK, _BLOCKER, dismissible=False)
def design_prospect(seats: Sequence[Seat]) -> Iterator[Fault]:
    """One of the five prospects has not reported in this run.

    References come before tokens. The vein-reader writes the Direction Brief, and from it four
    prospectors find references for colour, type, layout and motion. A report is 20 bytes or more.
    """
    return _vacant("design.prospect", seats)


@rule("design.assay", DESK, _BLOCKER, dismissible=False)
def design_assay(seats: Sequence[Seat]) -> Iterator[Fault]:
    """The fidelity critic has not approved the design as it stands, in the current round.

    After a REJECT, revise the design and run the assay again; vellum numbers the round.
    """
    return _vacant("design.assay", seats)


@rule("design.panel", DESK, _BLOCKER, dismissible=False)
def design_panel(seats: Sequence[Seat]) -> Iterator[Fault]:
    """The harmony and rigor critics have not both approved, after the assay, in this round.

    A REJECT from either closes the round: revise, then redo the assay and both seats.
    """
    return _vacant("design.panel", seats)


@rule("design.finding", DESK, Severity.WARNING, dismissible=False, confidence="judgment")
def design_finding(rejections: Sequence[tuple[Seat, Completion]]) -> Iterator[Fault]:
    """A judge rejected the design for this reason.

    It is shown until that judge's stage has passed, so that the revision can meet it.
    """
    for seat, done in rejections:
        judgment, number = seat.judgment(done), done.dispatch.details["round"]
        stated = [remark for remark in judgment.remarks if remark.rejects]
        for index, remark in enumerate(stated or judgment.objections or judgment.remarks, 1):
            yield Fault(
                f"design.finding:{seat.role.name}-{number}-{index}",
                Location(done.dispatch.details["evidence"], remark.line),
                f"The {seat.role.name}, in round {number}: {shortened(remark.text, 600)}",
                "Revise the design to meet it.",
            )


@rule("design.seal", DESK, _BLOCKER, dismissible=False)
def design_seal(folder: str, sealed: Mapping[str, str], now: Mapping[str, str]) -> Iterator[Fault]:
    """A design's file is not as it was sealed: its seal is `missing` or `broken`.

    The hooks reseal what an agent writes with its editing tools. After an edit of your own, run
    `vellum tokens seal`. Either voids the verdicts, which were about other bytes.
    """
    for name in dict.fromkeys((*sealed, *now)):
        if sealed.get(name) != now.get(name):
            what = "broken: it has changed" if name in now else "broken: the file is gone"
            yield Fault(
                f"design.seal:{name}",
                Location(f"{folder}/{name}"),
                f"The seal of {name} is {what if name in sealed else 'missing'}.",
                "Put it back as it was or, if the change is yours, run `vellum tokens seal`.",
            )


@rule("design.deadlock", DESK, _BLOCKER, dismissible=False)
def design_deadlock(run: Run) -> Iterator[Fault]:
    """The panel has rejected three rounds, or the assay three in a row.

    More of the same is unlikely to help, so the person decides: read the open findings, then
    `vellum tokens continue --reason TEXT` for three more rounds, or `vellum tokens decline`.
    """
    for stage in run.deadlocked:
        yield Fault(
            f"design.deadlock:{stage}",
            Location(run.target),
            f"The {stage} has rejected the design {ROUNDS} times, so only you can go on.",
            "Run `vellum tokens continue --reason TEXT` or `vellum tokens decline`.",
        )


@rule("design.claim", DESK, Severity.WARNING, dismissible=False)
def design_claim(claimed: Mapping[str, Any], derived: Mapping[str, Any]) -> Iterator[Fault]:
    """`state.json` claims a status, count or verdict that the journal does not bear out.

    The file is only a projection for other tools, and earns nothing. vellum rewrites it whenever
    it records something.
    """
    for *outer, key in (
        ["status"],
        ["prospect", "reported"],
        ["assay", "verdict"],
        ["panel", "approved"],
    ):
        claims, facts = (claimed.get(outer[0]), derived[outer[0]]) if outer else (claimed, derived)
        claim, fact = claims.get(key) if isinstance(claims, dict) else None, facts[key]
        is_more = isinstance(claim, int) and isinstance(fact, int) and claim > fact
        if is_more or (claim in ("approved", "approve") and claim != fact):
            name = ".".join((*outer, key))
            yield Fault(
                f"design.claim:{name}",
                Location(STATE),
                f"state.json has `{name}` as {claim}, but by the journal it is {fact}.",
                "Leave the file to vellum; it changes no gate.",
            )


@rule("receipt.unbacked", DESK, _BLOCKER, dismissible=False)
def receipt_unbacked(seats: Sequence[Seat]) -> Iterator[Fault]:
    """A receipt lies in the evidence folder, but no dispatch of this run brought it back.

    Anyone can write a file. A receipt counts when vellum ran its judge, when the hooks saw that
    judge, and no other, dispatched to that path, or when you recorded a named person's review.
    """
    for seat in seats:
        if seat.is_foreign and seat.standing is None:
            issue = f"No dispatch of the {seat.role.name} backs this file, so it does not count."
            yield Fault(
                f"receipt.unbacked:{seat.role.name}", Location(seat.path), issue, _run_it(seat)
            )


@rule("receipt.stale", DESK, _BLOCKER, dismissible=False)
def receipt_stale(seats: Sequence[Seat]) -> Iterator[Fault]:
    """A judge was dispatched before the design last changed, or before a REJECT voided it.

    A verdict is about the exact bytes that its judge was given.
    """
    for seat in seats:
        if seat.standing is None and isinstance(seat.last_try, Completion):
            issue = f"The {seat.role.name}'s {seat.last_try.verdict} was voided after its dispatch."
            yield Fault(
                f"receipt.stale:{seat.role.name}", Location(seat.path), issue, _run_it(seat)
            )


@rule("receipt.changed", DESK, _BLOCKER, dismissible=False)
def receipt_changed(seats: Sequence[Seat]) -> Iterator[Fault]:
    """A receipt is not as it was when its dispatch returned.

    vellum judges from its own copy in `.vellum/objects/`, so a missing evidence file is no fault.
    An edited one is, since people and agents read it as the judge's word.
    """
    for seat in (seat for seat in seats if seat.standing):
        key = f"receipt.changed:{seat.role.name}"
        if seat.lost:
            fix = f"Restore .vellum/ from git or a backup. Failing that: {_run_it(seat)}"
            yield Fault(key, Location(seat.lost.file), seat.lost.cause, fix)
        elif seat.is_foreign:
            issue = f"The {seat.role.name}'s receipt was edited after it came back."
            yield Fault(
                key, Location(seat.path), issue, "Delete the file; vellum has the original."
            )
