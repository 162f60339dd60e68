"""Everything that must keep a plan's hand-off shut."""

import json
from datetime import timedelta
from uuid import uuid4

import pytest

from tests.encoded import FRENCH, RUSSIAN, misread
from tests.plan.plans import (
    COVERAGE,
    CRITICS,
    FEASIBILITY,
    INTEGRATION,
    PLAN,
    TEXT,
    answer,
    body,
    changed,
    evidence,
    with_line,
)
from tests.support import posix_only
from vellum.core.system import times

OTHER_ID = str(uuid4())


@pytest.fixture
def nearly(opened):
    opened.approve_as(FEASIBILITY, INTEGRATION)
    return opened


def test_two_approvals_of_three(nearly):
    nearly.assert_shut("plan.panel")
    nearly.approve_as(COVERAGE)
    nearly.ok("plan gate")


def test_approvals_from_before_a_one_character_edit_even_if_it_is_undone(approved):
    approved.replace(PLAN, "slot.", "slot!")
    approved.assert_shut("plan.seal", "receipt.stale", "plan.approval")
    approved.ok("plan seal")
    approved.assert_shut("receipt.stale", "plan.approval")
    approved.write(PLAN, TEXT)
    approved.ok("plan seal")
    approved.assert_shut("receipt.stale")
    assert (approved.state["status"], approved.state["generation"]) == ("drafting", 2)


@pytest.mark.parametrize("revised", [True, False])
def test_only_the_rejecting_critic_run_again(nearly, revised):
    assert nearly.review(COVERAGE, "REJECT").code == 1
    if revised:
        nearly.revise()
    else:
        nearly.ok("plan continue --reason Misread")
    assert "plan.finding" in nearly.gate.techniques
    nearly.approve_as(COVERAGE)
    nearly.assert_shut("plan.panel")
    nearly.approve_as(FEASIBILITY, INTEGRATION)
    assert nearly.gate.findings == []


def test_a_self_written_receipt(nearly):
    nearly.write(evidence(COVERAGE), answer(nearly.prompt(COVERAGE)))
    nearly.assert_shut("dispatch.missing")


@pytest.mark.parametrize(
    ("rule", "key", "value"),
    [
        ("receipt.header", "RUN_ID", OTHER_ID),
        ("receipt.header", "PLAN_SHA256", "0" * 64),
        ("receipt.header", "RECEIPT_VERSION", "2"),
        ("receipt.header", "GENERATION", "00"),
        ("receipt.role-path", "ROLE", FEASIBILITY),
        ("receipt.role-path", "EVIDENCE_PATH", evidence(FEASIBILITY)),
        ("receipt.role-path", "FORGE_ROUND", "2"),
        ("receipt.generation", "GENERATION", "1"),
        ("dispatch.id", "DISPATCH_ID", OTHER_ID),
    ],
    ids=lambda value: "" if value == OTHER_ID else value[:20],
)
def test_a_header_that_is_not_its_own(nearly, rule, key, value):
    done = nearly.file(COVERAGE, with_line(answer(nearly.prompt(COVERAGE)), key, value))
    assert (done.code, done.techniques) == (1, [rule])
    nearly.assert_shut("plan.panel")


@pytest.mark.parametrize(
    ("rule", "old", "new"),
    [
        ("receipt.header", "RECEIPT_VERSION", "Here it is.\nRECEIPT_VERSION"),
        ("receipt.header", "GENERATION: 0\n", ""),
        ("receipt.header", "GENERATION: 0\nFORGE_ROUND: 1", "FORGE_ROUND: 1\nGENERATION: 0"),
        ("receipt.header", "CHECKS:", "\nCHECKS:"),
        ("receipt.header", "CHECKS:", "MODEL: any\nCHECKS:"),
        ("receipt.header", "VERDICT:", "GENERATION: 0\nVERDICT:"),
        ("receipt.substance", "- C6", "- C5"),
        ("receipt.verdict", "C2: YES", "C2: NO"),
        ("receipt.verdict", "[advisory]", "REJECT-level:"),
    ],
)
def test_a_miswritten_receipt(opened, rule, old, new):
    done = opened.file(COVERAGE, answer(opened.prompt(COVERAGE)).replace(old, new))
    assert (done.code, done.techniques) == (1, [rule])


def test_a_receipt_is_told_all_its_faults_at_once(opened):
    text = with_line(answer(opened.prompt(COVERAGE)), "GENERATION", "1")
    done = opened.file(COVERAGE, text.replace("C2: YES", "C2: NO"))
    assert done.techniques == ["receipt.generation", "receipt.verdict"]


def test_a_header_is_no_substance(opened):
    thin = "".join(f"- C{n}: YES — fine\n" for n in range(1, 7))
    text = answer(opened.prompt(COVERAGE)).replace(body(), f"CHECKS:\n{thin}VERDICT: APPROVE\n")
    assert opened.file(COVERAGE, text).techniques == ["receipt.substance"]


def test_a_command_that_repeats_a_receipt_of_an_earlier_generation(approved):
    old = {role: approved.read(evidence(role)) for role in CRITICS}
    approved.revise()
    assert approved.panel(old).code == 2
    approved.assert_shut("receipt.header", "receipt.generation", "dispatch.id")


def test_a_dispatch_id_that_is_reused_late_or_anothers(nearly):
    def refusal(text):
        done = nearly.file(COVERAGE, text)
        [issue] = (f["issue"] for f in done.findings if f["technique"] == "dispatch.id")
        return issue

    late = answer(nearly.prompt(COVERAGE))
    used = nearly.read(evidence(FEASIBILITY)).replace(FEASIBILITY, COVERAGE)
    assert "used already" in refusal(used)
    nearly.assert_shut("plan.panel")
    nearly.revise()
    assert "before the last edit" in refusal(late)
    others = answer(nearly.prompt(INTEGRATION)).replace(INTEGRATION, COVERAGE)
    assert f"for the {INTEGRATION}" in refusal(others)


def test_a_receipt_with_no_header_is_told_so_in_its_own_file(opened):
    done = opened.file(COVERAGE, body())
    assert done.techniques == ["dispatch.id", "receipt.header"]
    assert {finding["location"]["file"][-9:] for finding in done.findings} == {"review.md"}


def test_a_state_file_that_says_approved(opened):
    assert "plan.claim" not in opened.gate.techniques
    claims = {"status": "approved", "critics": {"approved": 3}}
    opened.write(".glm-hammer/state.json", json.dumps(opened.state | claims))
    opened.assert_shut("plan.panel")
    assert sum(key.startswith("plan.claim") for key in opened.gate.keys) == 2


@posix_only
@pytest.mark.parametrize(
    ("rule", "old", "new"),
    [
        ("plan.file", "`app.py`", "`../app.py`"),
        ("plan.path-baseline-invalid", "Modify: `app.py`", "Create: `out/new.py`"),
        ("plan.path-baseline-invalid", "`app.py`", "`here/app.py`"),
        ("plan.tasks", "### Task 2:", "### Task 2 -"),
        ("plan.placeholder", "the paragraph", "TBD"),
    ],
)
def test_a_faulty_plan_reaches_no_critic(approved, tmp_path, rule, old, new):
    approved.path("out").symlink_to(tmp_path)
    approved.path("here").symlink_to(".")
    approved.write(PLAN, changed(old, new))
    assert rule in approved.json("plan seal").techniques
    assert rule in approved.panel().techniques
    assert not list(approved.desk.root.glob("*.prompt"))
    approved.assert_shut(rule)


def test_a_receipt_edited_afterwards(approved):
    approved.append(evidence(COVERAGE), "- [advisory] Splendid.\n")
    approved.assert_shut("receipt.changed")


def test_a_review_from_the_future(nearly, monkeypatch):
    tomorrow = times.now() + timedelta(days=1)
    with monkeypatch.context() as clock:
        clock.setattr(times, "now", lambda: tomorrow)
        nearly.approve_as(COVERAGE)
    nearly.assert_shut("dispatch.time-order")
    nearly.approve_as(COVERAGE)
    nearly.ok("plan gate")


def test_a_review_that_does_not_count_anyway_is_not_faulted_for_its_date(opened, monkeypatch):
    tomorrow = times.now() + timedelta(days=1)
    with monkeypatch.context() as clock:
        clock.setattr(times, "now", lambda: tomorrow)
        opened.panel({COVERAGE: "I gave up."})
    opened.append(PLAN, "More.\n")
    assert "receipt.stale" in opened.blockers()
    assert "dispatch.time-order" not in opened.blockers()


def test_a_fourth_round_until_the_person_continues(opened):
    for _ in range(3):
        assert "plan.deadlock" not in opened.blockers()
        opened.review(COVERAGE, "REJECT")
        opened.revise()
    for refused in (opened.panel(), opened.json(f"plan start {PLAN} --request x")):
        assert (refused.code, refused.findings[0]["technique"]) == (1, "plan.deadlock")
    opened.assert_shut("plan.deadlock")
    opened.ok("plan continue --reason 'One note is left.'")
    opened.approve_as(*CRITICS)
    assert opened.ok("plan gate")["critics"]["round"] == 4


def test_a_run_whose_place_a_newer_one_took(approved):
    approved.ok("plan handoff")
    approved.ok(f"plan start {PLAN} --request Again.")
    approved.review(COVERAGE, "REJECT")
    assert approved.blockers("handoff --run 1") == {"plan.state"}


def test_a_conflict_copy(approved):
    approved.write(PLAN.replace(".md", " (conflicted copy).md"), TEXT)
    approved.assert_shut("work.conflict-copy")
    assert len(approved.ok("status")["plans"]) == 1


@pytest.mark.parametrize("added", [RUSSIAN.encode("cp1251"), misread(FRENCH).encode()])
def test_garbled_text(approved, added):
    approved.write(PLAN, TEXT.encode("ascii", "ignore") + added)
    approved.assert_shut("work.garbled-text")


def test_garbled_text_in_backticks_is_meant(approved):
    approved.append(PLAN, f"\nThe page shows `{misread('café')}`.\n")
    assert "work.garbled-text" not in approved.gate.techniques


def test_a_plan_that_has_left_the_project(approved, tmp_path):
    approved.path(PLAN).rename(tmp_path / "outside.md")
    approved.assert_shut("plan.state")
    assert approved.gate.techniques == ["plan.claim", "plan.state"]
    assert approved.json(f"plan dispatch {COVERAGE}").techniques == ["plan.state"]
    approved.path(PLAN).symlink_to(tmp_path / "outside.md")
    approved.assert_shut("plan.state")


@posix_only
def test_a_link_out_of_the_project_is_not_read(shop, tmp_path):
    (tmp_path / "outside.md").write_bytes(b"\0")
    shop.path(PLAN).unlink()
    shop.path(PLAN).symlink_to(tmp_path / "outside.md")
    [finding] = shop.gate.findings
    assert "inside the project" in finding["issue"]
    assert finding["fix"].startswith("Open one with")


def test_an_edited_journal(approved):
    approved.journal.write_text(approved.journal.read_text().replace('"Sam"', '"Pat"', 1))
    approved.assert_shut("journal-damaged")
    assert approved.json("plan log").code == 1
    approved.ok("journal repair")
    approved.assert_shut("plan.panel")
