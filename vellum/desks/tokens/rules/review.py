"""Whether a design has been reviewed as it now stands."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from vellum.core.checks.finding import Severity
from vellum.core.checks.rule import Fault, rule
from vellum.desks.tokens.layout import DESK
from vellum.review.rounds import faults
from vellum.review.rounds.past import Objection
from vellum.review.rounds.reviewer import Reviewer
from vellum.review.rounds.sealed_work import SealedWork

_BLOCKER = Severity.BLOCKER


@rule("design.state", DESK, _BLOCKER, dismissible=False)
def design_state(design: SealedWork) -> Iterator[Fault]:
    """The design has no run, is not inside the project, or has a newer run than this one.

    Receipts count only through a run's own journal, so a design that was reviewed elsewhere
    starts afresh.
    """
    return faults.unopened("design.state", design)


@rule("design.prospect", DESK, _BLOCKER, dismissible=False)
def design_prospect(reviewers: Sequence[Reviewer]) -> Iterator[Fault]:
    """One of the five prospects has not reported in this run.

    References come before tokens. The vein-reader writes the Direction Brief, and from it four
    prospectors find references for colour, type, layout and motion. A report is 20 bytes or more.
    """
    return faults.vacant("design.prospect", reviewers)


@rule("design.assay", DESK, _BLOCKER, dismissible=False)
def design_assay(reviewers: Sequence[Reviewer]) -> Iterator[Fault]:
    """The fidelity critic has not approved the design as it stands, in the current round.

    After a REJECT, revise the design and run the assay again; vellum numbers the round.
    """
    return faults.vacant("design.assay", reviewers)


@rule("design.panel", DESK, _BLOCKER, dismissible=False)
def design_panel(reviewers: Sequence[Reviewer]) -> Iterator[Fault]:
    """The harmony and rigor critics have not both approved, after the assay, in this round.

    A REJECT from either closes the round: revise, then redo the assay and both reviewers.
    """
    return faults.vacant("design.panel", reviewers)


@rule("design.finding", DESK, Severity.WARNING, dismissible=False, confidence="judgment")
def design_finding(objections: Sequence[Objection]) -> Iterator[Fault]:
    """A judge rejected the design for this reason.

    It is shown until that judge says that a revision has met it.
    """
    return faults.objections("design.finding", objections, "Revise the design to meet it.")


@rule("design.seal", DESK, _BLOCKER, dismissible=False)
def design_seal(design: SealedWork) -> Iterator[Fault]:
    """A design's file is not as it was sealed: its seal is `missing` or `broken`.

    The hooks reseal what an agent writes with its editing tools. After an edit of your own, run
    `vellum tokens seal`. Either voids the verdicts, which were about other bytes.
    """
    return faults.broken_seals("design.seal", design)


@rule("design.deadlock", DESK, _BLOCKER, dismissible=False)
def design_deadlock(design: SealedWork) -> Iterator[Fault]:
    """The panel has rejected three rounds, or the assay three in a row.

    The count goes on from run to run, until a hand-off. More of the same is unlikely to help, so
    the person decides: read the open findings, then `vellum tokens continue --reason TEXT` for
    three more rounds, or `vellum tokens decline`.
    """
    return faults.deadlocks("design.deadlock", design)


@rule("design.claim", DESK, Severity.WARNING, dismissible=False)
def design_claim(design: SealedWork, derived: Mapping[str, Any]) -> Iterator[Fault]:
    """`state.json` claims a status, count or verdict that the journal does not bear out.

    The file is only a projection for other tools, and earns nothing. vellum rewrites it whenever
    it records something.
    """
    return faults.claims("design.claim", design, derived)


@rule("receipt.unbacked", DESK, _BLOCKER, dismissible=False)
def receipt_unbacked(reviewers: Sequence[Reviewer]) -> Iterator[Fault]:
    """A receipt lies in the evidence folder, but no dispatch of this run brought it back.

    Anyone can write a file. A receipt counts when vellum ran its judge, when the hooks saw that
    judge, and no other, dispatched to that path, or when you recorded a named person's review.
    """
    return faults.unbacked("receipt.unbacked", reviewers)


@rule("design.approval", DESK, _BLOCKER, dismissible=False)
def design_approval(design: SealedWork) -> Iterator[Fault]:
    """The person has not approved the design as it stands, or has declined it.

    The judges open the gate; only you send the design through it, with `vellum tokens approve`.
    Any change to its files voids that approval.
    """
    return faults.unapproved("design.approval", design)
