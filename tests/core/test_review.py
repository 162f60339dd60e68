"""What the journal's records say of each subject."""

import pytest

from vellum.core.storage.change import changing
from vellum.core.storage.journal import Journal, Record, Recorder
from vellum.review.recording import Completion, Dispatch, Failure, Reviews, dispatch
from vellum.review.seal import Seal


def sent(subject):
    names = {"role": "", "route": "host", "reader": ""}
    return "dispatched", {"id": subject, "subject": subject, "seal": [], "details": {}, **names}


def ended(event, subject):
    names = dict.fromkeys(("reader", "reply", "verdict", "cause"), "") | {"known_by": "witnessed"}
    return event, {"dispatch": subject, "subject": subject, "opens": True, **names}


def reviews_of(*events):
    return Reviews(Journal(Record(str(n), (), str(n), *event) for n, event in enumerate(events)))


@pytest.mark.parametrize(
    ("event", "kind"), [("completed", Completion), ("failed", Failure), ("launched", Record)]
)
def test_only_a_reply_or_a_failure_ends_a_dispatch_and_neither_counts_without_it(event, kind):
    assert list(map(type, reviews_of(sent("a"), ended(event, "a")).events("a"))) == [Dispatch, kind]
    assert list(map(type, reviews_of(ended(event, "a")).events("a"))) == [Record]


@pytest.mark.parametrize(("unknown", "voided"), [(False, ["named"]), (True, ["named", "open"])])
def test_a_repair_voids_only_what_the_lost_record_may_have_answered(unknown, voided):
    repair = ("repaired", {"lines": [], "lost": [], "voids": ["named"], "unknown": unknown})
    reviews = reviews_of(sent("open"), sent("done"), ended("completed", "done"), repair)
    subjects = ("named", "open", "done")
    assert [s for s in subjects if type(reviews.events(s)[-1]) is Record] == voided


def test_a_dispatch_takes_an_id_that_was_given_out_beforehand(empty):
    with changing(empty.root) as change:
        made = dispatch(Recorder(change, "x"), "a", "", Seal(()), route="host", dispatch_id="given")
    assert made.id == "given"
