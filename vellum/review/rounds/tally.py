"""What `state.json` says of each stage of a run."""

from collections.abc import Sequence

from vellum.review.rounds.events import details_of
from vellum.review.rounds.reviewer import Reviewer
from vellum.review.rounds.runs import Stage
from vellum.review.rounds.sealed_work import SealedWork


def tally(work: SealedWork, stage: Stage, reviewers: Sequence[Reviewer]) -> dict[str, object]:
    """How far a stage has got: in reports, in its one judge's verdict, or in approvals."""
    holding = sum(reviewer.holds for reviewer in reviewers)
    round_number = work.run.rounds[stage.name]
    if not stage.judges:
        return {"required": len(reviewers), "reported": holding}
    if len(reviewers) == 1:
        return {"verdict": "approve" if holding else "pending", "round": round_number}
    return {
        "required": len(reviewers),
        "approved": holding,
        "round": round_number,
        "verdicts": _verdicts(work, stage, reviewers),
    }


def _verdicts(
    work: SealedWork, stage: Stage, reviewers: Sequence[Reviewer]
) -> list[dict[str, object]]:
    """The stage's approvals or, if it has none, the rejections that are still to be met."""
    said = [reviewer.standing for reviewer in reviewers if reviewer.standing and reviewer.holds]
    if not said and work.run.rejections_stand and work.seal_holds:
        said = [done for done in work.run.rejections if done.dispatch.role in stage.roles]
    return [
        {
            "critic": done.dispatch.role,
            "verdict": done.verdict,
            "round": details_of(done.dispatch).round,
        }
        for done in said
    ]
