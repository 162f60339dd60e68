"""A person's review of a change: which questions they get, and `tokens ship --judge`."""

import json

import pytest

from tests.tokens.designs import (
    CONFIG,
    FIDELITY,
    HARMONY,
    REQUEST,
    TOKENS,
    evidence,
    token,
    tokens_text,
)
from tests.tokens.reviewers import message, record, send
from vellum.cli.running import run_command
from vellum.commands.face import Face
from vellum.core.storage.files import Files
from vellum.desks.tokens.runs.bearing import asked_of_person
from vellum.desks.tokens.runs.design import Design
from vellum.review.rounds.lookup import find

CSS = "web/tokens.css"
RADIUS = {"radius.card": token("dimension", "8px")}
ALWAYS = "F1 F3 F4 F5 H1 R1"


@pytest.fixture
def handed(approved):
    approved.ok("tokens handoff --to css --out web")
    return approved


@pytest.fixture
def changed(handed):
    handed.write(TOKENS, tokens_text(RADIUS))
    return handed


class Judge(Face):
    """Says yes to every question but those with `doubted` in them."""

    can_ask = True
    shown = ""

    def __init__(self, doubted="\0", key="n", meanwhile=lambda: None):
        self.doubted, self.key, self.meanwhile, self.asked = doubted, key, meanwhile, []

    def show(self, blocks):
        self.shown += repr(blocks)

    def confirm(self, question):
        return True

    def ask(self, questions):
        choice, why = questions
        self.asked.append(choice.label)
        self.meanwhile()
        key = self.key if self.doubted in choice.label else "y"
        assert choice.accepts(key)
        return {"key": key, "reason": "Too round." if why.is_needed({"key": key}) else ""}


def ship(project, judge, *more):
    return run_command(["tokens", "ship", "--judge", "Sam", *more], project.root, judge)


def questions(project):
    design = find(Design, Files(project.root), None)
    judges = (name for name, role in design.roles.items() if role.checks)
    return {check for role in judges for check in asked_of_person(design, role, []).questions}


@pytest.mark.parametrize(
    ("edit", "further"),
    [
        (RADIUS, "F2 H2"),
        ({"radius.card": token("dimension", "1rem")}, "F2 H2 R3"),
        ({"radius.card": token("dimension", "6px", description="Tickets")}, ""),
        ({"radius.card": token("dimension", "{spacing.2}")}, "F2 H2 R4"),
        ({"color.accent.default": token("color", "#a03010")}, "F2 H3 H4 R2"),
        ({"radius.pill": token("dimension", "99px")}, "F2 H2 H6 R3"),
        ({"color.link": None}, "F2 H3 H6 R4 R5"),
        (RADIUS | {"spacing.4": token("dimension", "18px")}, "F2 F6 H2"),
    ],
)
def test_only_the_questions_that_bear_on_a_change_are_asked(handed, edit, further):
    handed.write(TOKENS, tokens_text(edit))
    assert questions(handed) == {*ALWAYS.split(), *further.split()}


def test_every_question_is_asked_of_a_whole_design_or_a_changed_config(approved):
    assert len(questions(approved)) == 18
    approved.ok("tokens handoff")
    approved.write(CONFIG, json.dumps({"export": {"prefix": "ferry"}}))
    assert len(questions(approved)) == 18


def test_one_command_takes_a_change_through_with_no_model(changed):
    judge = Judge("name and description", "x")
    assert ship(changed, judge).ok
    assert len(judge.asked) == 8
    assert all(words in judge.shown for words in ("6px → 8px", REQUEST, "radius as it is now"))
    assert "--radius-card: 8px" in changed.read(CSS)
    changed.ok("tokens verify")
    receipts = changed.gate.data["receipts"][-3:]
    assert {(each["reader"], each["known_by"]) for each in receipts} == {("Sam", "attested")}
    receipt = changed.read(evidence(FIDELITY, receipts[0]["round"]))
    assert "F3: N/A" in receipt
    assert "F6: N/A — Not asked" in receipt


def test_a_no_is_a_reject_whose_reason_comes_back(changed):
    judge = Judge("its scale")
    assert ship(changed, judge).data["stopped_at"] == "review"
    assert not any("without guessing" in question for question in judge.asked)
    assert not ship(changed, Judge()).ok
    assert "--radius-card: 6px" in changed.read(CSS)
    changed.write(TOKENS, tokens_text({"radius.card": token("dimension", "7px")}))
    assert not ship(changed, Judge("Is this fixed? ")).ok
    changed.write(TOKENS, tokens_text({"radius.card": token("dimension", "5px")}))
    judge = Judge()
    assert ship(changed, judge).ok
    assert any("Too round." in question for question in judge.asked)


def test_answers_are_not_taken_for_a_version_that_was_not_shown(changed):
    def edit():
        changed.write(TOKENS, tokens_text({"radius.card": token("dimension", "40px")}))
        changed.ok("tokens seal")

    assert "changed while you were answering" in repr(ship(changed, Judge(meanwhile=edit)))
    changed.assert_shut("design.assay")


def test_it_needs_a_person_and_no_model(changed):
    before = changed.snapshot()
    assert "needs a terminal" in changed.json("tokens ship --judge Sam --yes").out
    assert "Both you and a model" in repr(ship(changed, Judge(), "--command", changed.command))
    assert changed.snapshot() == before


@pytest.mark.parametrize(
    ("second", "code"), [("H2: yes", 0), ("H2: no", 2), ("", 2), ("H2: yes\nH3: no, too red", 2)]
)
def test_a_message_about_a_change_may_be_brief_but_not_silent(changed, second, code):
    changed.ok("tokens seal")
    changed.pass_reviews([FIDELITY])
    answers = f"Part: {HARMONY}\nH1: yes\n{second}\nVerdict: APPROVE\n"
    assert record(changed, message(send(changed, HARMONY), answers)).code == code
