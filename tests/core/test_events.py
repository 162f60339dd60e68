"""Events as types: what they store, and what they refuse to read."""

import json
from pathlib import Path

import pytest

from vellum.core.storage.events import ShapeError, from_data, name_of, to_data
from vellum.desks.board.history import BoardBaseline, Logged
from vellum.desks.board.indexes import Indexed
from vellum.desks.book.model.source_file import SourceRemembered
from vellum.desks.book.reads import events as reads
from vellum.desks.book.revising.changes import Changed
from vellum.desks.book.revising.versions import Imported
from vellum.desks.plan import history as plan
from vellum.desks.team import events as team
from vellum.review.recording import Completed, Dispatched, Failed, KnownBy
from vellum.review.rounds import events as run

REVIEW = (Dispatched, Completed, Failed)
RUN = (*REVIEW, run.Started, run.Paused, run.Approved, run.Continued, run.HandedOff)
KINDS = {
    "book": (
        *REVIEW,
        Changed,
        SourceRemembered,
        reads.ReportSeen,
        reads.ReportAdopted,
        reads.ReportReplaced,
        reads.VerdictCarried,
        Imported,
    ),
    "tokens": (*RUN, run.Sealed),
    "plan": (*RUN, plan.PlanSealed, plan.BaselineRecorded, plan.Allocated, plan.QuestionObserved),
    "board": (BoardBaseline, Logged, Indexed),
    "team": (
        *REVIEW,
        team.LensFiled,
        team.Chosen,
        team.TeamApproved,
        team.TeamRejected,
        team.TeamEmitted,
        team.Promoted,
        team.GatesRun,
    ),
}
RELEASED = sorted(Path(__file__).parent.parent.glob("*/released/*/.vellum/journal/*.jsonl"))
COMPLETED = Completed("id", "beta", KnownBy.ATTESTED, "Ann", "41aa", "PASS", True)


@pytest.mark.parametrize("stream", RELEASED, ids=lambda path: path.stem)
def test_a_released_record_is_written_again_byte_for_byte(stream):
    kinds = {name_of(kind): kind for kind in KINDS[stream.stem.partition("_")[0]]}
    for record in map(json.loads, stream.read_text().splitlines()):
        typed = from_data(kinds[record["event"]], record["data"])
        assert json.dumps(to_data(typed)) == json.dumps(record["data"])


def test_a_field_from_a_later_release_is_ignored():
    assert (
        from_data(Completed, {**to_data(COMPLETED), "known_by": "attested", "new": 1}) == COMPLETED
    )


@pytest.mark.parametrize(
    ("field", "value"), [("opens", "false"), ("opens", 1), ("known_by", "hearsay"), ("reply", None)]
)
def test_a_value_of_another_type_is_refused_by_its_fields_name(field, value):
    stored = json.loads(json.dumps(to_data(COMPLETED)))
    with pytest.raises(ShapeError, match=field):
        from_data(Completed, {**stored, field: value})


def test_a_sealed_part_must_be_whole():
    with pytest.raises(ShapeError, match="seal"):
        from_data(run.Sealed, {"seal": [["name", "hash"]]})
