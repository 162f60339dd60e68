"""The fold over a run's records, in orders that vellum's own commands seldom give."""

import pytest

from vellum.core.storage.change import changing
from vellum.core.storage.files import Files
from vellum.core.storage.journal import Journal, Record, Recorder
from vellum.review.rounds.events import Paused
from vellum.review.rounds.runs import Run, Stage
from vellum.review.rounds.streams import start_run, streams_of, successor
from vellum.review.seal import SealedPart, seal_hash

STAGES = (
    Stage("look", ("scout",), judges=False),
    Stage("first", ("a", "b"), forgives=True),
    Stage("second", ("c",)),
)
STAGE_OF = {role: stage.name for stage in STAGES for role in stage.roles}


def parts(text):
    return [["file", text, text]]


def sealed(text):
    return "sealed", {"seal": parts(text)}


def sent(role, text="old", round_number=1):
    details = {"stage": STAGE_OF[role], "round": round_number, "evidence": ""}
    names = {"id": f"{role}{round_number}", "subject": role, "role": role}
    return "dispatched", {
        "route": "host",
        "reader": "",
        "seal": parts(text),
        "details": details,
    } | names


def said(role, opens=True, round_number=1, reply=""):
    names = {"dispatch": f"{role}{round_number}", "subject": role, "reply": reply}
    return "completed", {
        "known_by": "witnessed",
        "reader": "",
        "verdict": "",
        "opens": opens,
    } | names


def judged(role, opens=True, round_number=1, text="old"):
    return sent(role, text, round_number), said(role, opens, round_number)


def run_of(*events):
    opening = (("started", {"id": "ours", "target": "", "request": ""}), sealed("old"))
    records = (
        Record(f"{n:02}", (f"{n - 1:02}",) if n else (), "", *event)
        for n, event in enumerate((*opening, *events))
    )
    return Run("desk_1", Journal(records), STAGES)


BOTH = (*judged("a"), *judged("b"))
STANDING = {
    "in turn, with no report": ((*BOTH, *judged("c")), "abc"),
    "before the earlier stage has passed": ((*judged("a"), *judged("c")), "a"),
    "on another text": (judged("a", text="theirs"), ""),
    "in a round that is closed": ((*judged("b", opens=False), *judged("a")), ""),
    "sent before a seal of the same text": ((sent("a"), sealed("old"), said("a")), ""),
    "given twice in other words": ((*BOTH, said("a", reply="Again.")), "ab"),
}


@pytest.mark.parametrize("case", STANDING)
def test_which_approvals_stand(case):
    events, roles = STANDING[case]
    assert "".join(sorted(run_of(*events).standing)) == roles


@pytest.mark.parametrize(
    ("late", "joins"),
    [
        (judged("b", opens=False), True),
        (judged("b"), False),
        (judged("b", opens=False, text="theirs"), False),
        (judged("c", opens=False, round_number=2), False),
    ],
)
def test_only_a_rejection_from_the_same_sitting_joins_the_one_that_closed_it(late, joins):
    assert len(run_of(*judged("a", opens=False), *late).rejections) == 1 + joins


def test_half_a_stage_forgives_no_rejection():
    rounds = ((*judged("a", True, n), *judged("b", False, n)) for n in (1, 2, 3))
    assert run_of(*(event for events in rounds for event in events)).strikes["first"] == 3


@pytest.mark.parametrize(("text", "stands"), [("old", True), ("theirs", False)])
def test_the_persons_approval_is_of_one_seal(text, stands):
    approved = ("approved", {"seal": seal_hash(SealedPart(*part) for part in parts(text))})
    assert bool(run_of(approved).approval) == stands


def test_a_run_is_opened_once():
    assert run_of(("started", {"id": "theirs", "target": "", "request": ""})).id == "ours"


def test_only_a_run_on_the_same_work_takes_a_runs_place(empty):
    empty.edit({f".vellum/journal/desk_{name}": "" for name in ("9_a.bak", "notes.jsonl")})
    with changing(empty.root) as change:
        first = start_run(change, "desk", "one", "")
        start_run(change, "desk", "another", "")
        Recorder(change, "desk_3_lost").add(Paused())
    assert (len(streams_of(Files(empty.root), "desk")), successor(Files(empty.root), first)) == (
        3,
        None,
    )
    with changing(empty.root) as change:
        start_run(change, "desk", "one", "")
    assert [successor(Files(empty.root), each) for each in (first, "desk_0")] == [4, None]


def test_a_stage_that_does_not_forgive_keeps_its_rejections_when_it_passes():
    def sitting(number, opens):
        return *BOTH, *judged("c", opens, number)

    events = [*sitting(1, False), *sitting(2, False), *sitting(3, True), said("c", False, 3)]
    assert run_of(*events).strikes["second"] == 3


def test_a_report_outlives_a_seal_that_came_while_it_was_out():
    assert list(run_of(sent("scout"), sealed("new"), said("scout")).standing) == ["scout"]


def test_only_work_ends_a_pause():
    assert [run_of(("paused", {}), last).is_paused for last in (("noted", {}), sent("a"))] == [
        True,
        False,
    ]


def test_a_new_approval_needs_a_new_handoff():
    seal = seal_hash(SealedPart(*part) for part in parts("old"))
    approved = ("approved", {"seal": seal})
    handed_off = ("handed_off", {"seal": seal, "manifest": "0" * 64})
    assert run_of(approved, handed_off).is_handed_off
    assert not run_of(approved, handed_off, sealed("old"), approved).is_handed_off
