import json
import shutil
from hashlib import sha256

import pytest

from tests.plan.plans import (
    COVERAGE,
    CRITICS,
    FEASIBILITY,
    NAME,
    OUT,
    PLAN,
    REQUEST,
    TEXT,
    Workshop,
    body,
    changed,
    evidence,
)
from tests.tokens.designs import FOLDER, JUDGES, PROSPECTS, SPEC, TOKENS
from vellum.cli.terminal_face import TerminalFace
from vellum.commands.command import Call
from vellum.core.storage.change import changing
from vellum.core.storage.journal import Recorder
from vellum.desks.plan.draft import PlanDraft
from vellum.desks.plan.history import AskedBy, QuestionObserved
from vellum.desks.plan.outline import PlanText

CITING = changed("## Verification", f"Inputs: `{TOKENS}`, `{SPEC}`\n## Verification")


@pytest.fixture
def designed(tmp_path):
    shop = Workshop(tmp_path / "shop")
    shop.write("app.py", "")
    shop.write_design()
    shop.ok(f"tokens start {FOLDER} --request Ferry.")
    shop.pass_reviews((*PROSPECTS, *JUDGES))
    shop.ok("tokens approve")
    return shop


@pytest.fixture
def in_terminal(monkeypatch):
    """`in_terminal(answer)` has the person say that to vellum's questions."""

    def says(answer):
        monkeypatch.setattr(Call, "can_ask", True)
        monkeypatch.setattr(TerminalFace, "confirm", lambda _, question: answer)

    return says


def test_from_a_design_to_a_handoff_by_reader_commands(designed):
    shop, start = designed, f"plan start greeting --design {FOLDER} --request"
    assert "has been handed off" in shop.run(start, REQUEST).err
    shop.ok("tokens handoff")
    shop.ok(start, REQUEST)
    plan = shop.state["plan"]
    assert (shop.state["phase"], shop.state["status"]) == ("forge", "recon")
    assert TOKENS in shop.read(plan)
    assert shop.json("plan seal").code == shop.panel().code == 1

    shop.write(plan, TEXT)
    shop.ok("plan seal")
    assert shop.panel().keys == [
        f"plan.design-input:{n}" for n in ("design-spec.md", "tokens.json")
    ]
    shop.write(plan, CITING)
    assert shop.panel().techniques == ["plan.seal"]
    shop.ok("plan seal")
    assert (shop.state["status"], shop.state["generation"]) == ("drafting", 2)

    rejected = shop.panel({COVERAGE: f"HEADER{body('REJECT')}"})
    assert rejected.code == 1
    assert "Too warm." in rejected.out
    shop.append(plan, "\n## Critic Responses\nIt is meant to be warm.\n")
    shop.ok("plan seal")
    assert shop.panel().code == 0
    assert shop.state["status"] == "approved"
    assert shop.state["critics"] == {
        "required": 3,
        "approved": 3,
        "round": 2,
        "verdicts": [{"critic": role, "verdict": "APPROVE", "round": 2} for role in CRITICS],
    }
    prompt = shop.desk.read(f"{COVERAGE}.prompt")
    assert all(text in prompt for text in (REQUEST, "Call it once", evidence(COVERAGE, 2)))
    assert "O1. Too warm." in prompt
    summary = shop.run("plan gate").out
    for fact in ("Goal: The site greets", "3 tasks", "test-suite: pytest -q", "Rounds: 2", plan):
        assert fact in summary

    assert shop.json("plan handoff").techniques == ["plan.approval"]
    shop.ok("plan approve")
    shop.ok("plan handoff --out next")
    manifest, tasks = (json.loads(shop.read(f"next/{n}.json")) for n in ("manifest", "tasks"))
    hashed = {**manifest["inputs"], **{f"next/{k}": v for k, v in manifest["outputs"].items()}}
    assert hashed == {path: sha256(shop.path(path).read_bytes()).hexdigest() for path in hashed}
    assert shop.read("next/plan.md") == shop.read(plan)
    assert (manifest["design"], manifest["generation"], len(hashed)) == (FOLDER, 3, 3)
    assert [each["known_by"] for each in manifest["receipts"]] == ["witnessed"] * 3
    assert (tasks["waves"], tasks["strategy"]["commands"]) == ([[1, 2], [3]], ["pytest -q"])
    assert shop.state["status"] == "done"
    events = [each["event"] for each in shop.ok("plan log")["events"]]
    assert events[:3] == ["started", "baseline_recorded", "sealed"]
    assert events[-2:] == ["approved", "handed_off"]


def test_the_plan_after_a_handoff_follows_that_design_unasked(designed):
    designed.ok("tokens handoff")
    designed.write(PLAN, TEXT)
    for _ in range(2):  # Nor does a second run shake it off.
        designed.ok(f"plan start {PLAN} --request x")
        assert "plan.design-input" in designed.blockers()
    designed.write("other.md", TEXT)
    designed.ok("plan start other.md --request x")
    assert designed.blockers() == {"plan.panel"}


@pytest.mark.parametrize(
    ("inputs", "cites"),
    [
        ("The 2027-01-05-ferry design's tokens.json and design-spec.md.", True),
        ("The design's tokens.json and design-spec.md.", False),
        ("The 2027-01-05-ferry design.", False),
        (f"## Critic Responses\n{TOKENS} and {SPEC}", False),
    ],
)
def test_a_plan_names_the_designs_folder_and_files(tmp_path, inputs, cites):
    draft = PlanDraft(
        tmp_path,
        PlanText(PLAN, f"{TEXT}{inputs}\n"),
        design=[f"{FOLDER}/tokens.json", f"{FOLDER}/design-spec.md"],
    )
    assert next(c for c in draft.checks if c.id == "plan.design-input").passed == cites


@pytest.mark.parametrize(
    "since", ["edited", "removed", "decline --whole", f"start {FOLDER} --request x"]
)
def test_a_handoff_that_no_longer_stands_leads_to_no_plan(designed, since):
    designed.ok("tokens handoff")
    by_hand = {
        "edited": lambda: designed.append(SPEC, "More."),
        "removed": designed.path(SPEC).unlink,
    }
    by_hand[since]() if since in by_hand else designed.ok(f"tokens {since}")
    before = designed.snapshot()
    assert designed.run("plan start greeting --design ferry --request x").code == 2
    assert designed.snapshot() == before


@pytest.fixture
def following(designed):
    designed.ok("tokens handoff")
    designed.write(PLAN, CITING)
    designed.ok(f"plan start {PLAN} --request x")
    designed.approve_as(*CRITICS)
    designed.ok("plan approve")
    return designed


@pytest.mark.parametrize(
    "since", ["edited", "deleted", "decline --whole", f"start {FOLDER} --request x"]
)
def test_a_plan_waits_while_its_design_is_not_as_handed_off(following, since):
    if since == "edited":
        following.append(SPEC, "More.")
    elif since == "deleted":
        following.path(TOKENS).unlink()
    else:
        following.ok(f"tokens {since}")
    following.assert_shut("plan.design-changed")


def test_a_plan_goes_on_once_its_design_is_handed_off_again(following):
    following.append(SPEC, "Revised.")
    following.ok("tokens seal")
    following.pass_reviews(JUDGES)
    following.ok("tokens approve")
    assert following.blockers() == {"plan.design-changed"}
    following.ok("tokens handoff")
    following.ok("plan handoff")
    following.append(SPEC, "Changed while the plan was carried out.")
    following.ok("plan gate")


def test_the_plan_after_a_handoff_follows_that_design_in_a_clone(designed):
    designed.ok("tokens handoff")
    for name, follows in (("first", True), ("second", False)):
        shutil.rmtree(designed.path(".glm-hammer"))
        assert (FOLDER in designed.ok(f"plan start {name} --request x")["message"]) == follows


def test_only_the_critic_that_gave_no_receipt_is_run_again(opened):
    assert opened.panel({COVERAGE: body()}).code == 2
    assert (opened.state["status"], opened.state["critics"]["approved"]) == ("critique", 2)
    assert opened.panel({FEASIBILITY: f"HEADER{body('REJECT')}"}).code == 0
    assert opened.state["critics"]["round"] == 1


def test_a_clone_keeps_the_evidence(approved):
    shutil.rmtree(approved.path(".glm-hammer"))
    approved.write(PLAN, "\ufeff" + TEXT.replace("\n", "\r\n"))
    approved.ok("plan handoff")
    assert approved.read(f"{OUT}/plan.md") == TEXT


def test_a_handoff_replaces_only_its_own_files(approved):
    approved.write("notes/plan.md", "Mine.")
    assert approved.run("plan handoff --out notes").code == 2
    assert approved.read("notes/plan.md") == "Mine."
    for _ in range(2):
        approved.ok("plan handoff")


def test_a_plan_takes_the_folder_of_another_only_on_purpose(approved):
    approved.ok("plan handoff --out next")
    other = PLAN.replace(NAME, "other")
    approved.write(other, TEXT + "\nMore.\n")
    approved.ok(f"plan start {other} --request x")
    approved.approve_as(*CRITICS)
    approved.ok("plan approve")
    before = approved.snapshot()
    assert f"belongs to the plan {NAME}" in approved.json("plan handoff --out next").data["error"]
    assert approved.snapshot() == before
    assert f"replaces {NAME}" in approved.ok("plan handoff --out next --replace")["message"]
    assert approved.read("next/plan.md").endswith("More.\n")
    assert "since the hand-off" not in approved.ok("plan gate --run 1")["message"]
    assert approved.json("plan handoff --out next --run 1").code == 2
    shutil.rmtree(approved.path("next"))
    approved.ok("plan handoff --out next --run 1")


@pytest.mark.parametrize("ending", ["handoff", "decline"])
def test_a_run_that_is_over_takes_nothing_more(approved, ending):
    approved.ok(f"plan {ending}")
    assert approved.state["status"] == "done"
    for verb in ("seal", "pause", "approve", f"dispatch {COVERAGE}", "override-unverified 1 0"):
        assert approved.json(f"plan {verb}").techniques == ["plan.transition"]
    assert approved.json("plan decline").code == (ending == "handoff")
    assert approved.json("plan handoff").code == approved.gate.code == (ending == "decline")


def test_a_project_of_the_plugins_is_adopted_without_its_claims(shop):
    theirs = {".glm-hammer/plan-seal.json": "{}", ".glm-hammer/control-events.jsonl": "{}\n"}
    state = {"phase": "forge", "status": "approved", "plan": PLAN, "mine": 1}
    shop.edit({**theirs, ".glm-hammer/state.json": json.dumps(state)})
    assert "plan.state" in shop.blockers()
    shop.assert_shut("plan.panel")
    shop.approve_as(FEASIBILITY)
    assert shop.state.items() >= {"status": "critique", "generation": 0, "mine": 1}.items()
    assert {name: shop.read(name) for name in theirs} == theirs


@pytest.mark.parametrize("name", ["../elsewhere.md", "!!!", ".vellum/x.md", "docs/", "no/such.md"])
def test_a_plan_is_a_file_in_the_project(shop, name):
    (shop.root.parent / "elsewhere.md").write_text(TEXT)
    shop.write(".vellum/x.md", TEXT)
    before = shop.snapshot()
    assert shop.run("plan start --request x", name).code == 2
    assert shop.snapshot() == before


def test_a_pause_needs_a_question_and_uses_it_up(opened, in_terminal, monkeypatch):
    assert opened.json("plan pause").techniques == ["plan.question-proof"]
    in_terminal(False)
    assert opened.run("plan pause").code == 1
    in_terminal(True)
    assert (opened.run("plan pause").code, opened.state["status"]) == (0, "awaiting-user")
    monkeypatch.setattr(Call, "can_ask", False)
    opened.approve_as(COVERAGE)
    assert opened.state["status"] == "critique"
    assert opened.json("plan pause").techniques == ["plan.question-proof"]


def test_a_question_about_an_earlier_generation_allows_no_pause(opened):
    opened.revise()
    with changing(opened.root) as change:  # As from a machine that had not seen the revision.
        Recorder(change, opened.journal.stem).add(QuestionObserved(0, AskedBy.HOST))
    assert opened.json("plan pause").techniques == ["plan.question-proof"]


def test_a_run_that_ends_while_the_person_is_asked_records_no_question(opened, monkeypatch):
    monkeypatch.setattr(Call, "can_ask", True)
    monkeypatch.setattr(TerminalFace, "confirm", lambda _, question: opened.ok("plan decline"))
    assert opened.run("plan pause").code == 1
    assert "question_observed" not in opened.journal.read_text()


def test_an_override_of_an_earlier_run_leaves_the_newer_one_alone(opened, in_terminal):
    opened.ok(f"plan start {PLAN} --request Again.")
    in_terminal(True)
    opened.run("plan override-unverified 1 0")
    statuses = [opened.json(f"plan gate --run {n}").data["status"] for n in (1, 2)]
    assert statuses == ["ended-unverified", "drafting"]


def test_an_overridden_run_reads_unverified_everywhere(approved, in_terminal):
    assert approved.json("plan override-unverified 1 0").techniques == ["plan.question-proof"]
    in_terminal(False)
    assert approved.run("plan override-unverified 1 0").code == 1
    in_terminal(True)
    assert "plan.override" in approved.json("plan override-unverified 1 1").techniques
    assert approved.run("plan override-unverified 1 0").code == 0
    events = [each["event"] for each in approved.json("plan log").data["events"]]
    assert events[-2:] == ["question_observed", "ended_unverified"]
    said = {"status": "ended-unverified", "verification": "UNVERIFIED"}
    assert approved.state.items() >= said.items()
    for line in ("status", "provenance", *(f"plan {v}" for v in ("gate", "check", "graph", "log"))):
        assert "UNVERIFIED" in approved.run(line).out
        assert '"verification": "UNVERIFIED"' in approved.json(line).out
    approved.assert_shut("plan.transition")
    assert approved.run("plan override-unverified 1 0").code == 1

    approved.ok(f"plan start {PLAN} --request Again.")
    assert "verification" not in approved.state
    assert approved.json("plan gate --run 1").data["verification"] == "UNVERIFIED"


def test_a_handoff_keeps_the_boxes_that_were_ticked_in_the_last(approved):
    approved.ok("plan handoff")
    ticked = TEXT.replace("- [ ]", "- [x]")
    approved.write(f"{OUT}/plan.md", ticked)
    [kept] = approved.json("plan handoff").findings
    assert approved.read(kept["location"]["file"]) == ticked


def test_a_handoff_whose_file_is_gone_is_said_to_be_so(approved):
    [text, *_] = approved.ok("plan handoff")["written"]
    assert approved.gate.data["handed_off"]
    approved.path(text).unlink()
    assert not approved.gate.data["handed_off"]
    assert f"{text} has been deleted" in approved.gate.data["message"]
    approved.ok("plan handoff")
    assert approved.gate.data["handed_off"]


def test_the_log_gives_each_events_generation(opened):
    opened.revise()
    assert [each["generation"] for each in opened.ok("plan log")["events"]] == [0, 0, 0, 1, 1]


def test_a_plan_that_does_not_parse_is_opened_but_not_sealed(shop):
    shop.write(PLAN, changed("### Task 2:", "### Task 2 -"))
    shop.write("docs/glm-hammer/plans/picture.png", "x")
    shop.ok(f"plan start {PLAN} --request x")
    assert "plan.seal" in shop.blockers()
    assert len(shop.ok("status")["plans"]) == 1


def test_an_edit_is_checked_against_the_files_as_they_are_before_it_is_sealed(opened):
    opened.write("page.py", "")
    opened.replace(PLAN, "app.py", "page.py")
    assert opened.blockers() == {"plan.seal", "plan.panel"}


def test_a_plan_with_conflict_markers_is_opened_but_not_sealed(shop):
    shop.append(PLAN, "<<<<<<< HEAD\n")
    shop.ok(f"plan start {NAME} --request x")
    assert shop.state["planSha256"] is None
