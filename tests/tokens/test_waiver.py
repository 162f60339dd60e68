"""The person may do without the prospects, for tokens that exist already."""

import json

import pytest

from tests.tokens.designs import FIDELITY, JUDGES, PROSPECTS, SPEC
from tests.tokens.systems import OUT, REASON, START, System


@pytest.fixture
def system(tmp_path):
    return System(tmp_path / "system").write_system()


def prospect_check(project):
    return next(c for c in project.gate.data["checks"] if c["id"] == "design.prospect")


def test_without_a_waiver_no_judge_is_sent(system):
    assert "tokens waive" in system.run(START).out
    assert system.record(FIDELITY).code == 1
    system.assert_shut("design.prospect")


def test_a_waived_stage_is_not_done_and_everyone_is_told_why(system):
    system.start()
    assert system.stage("assay").code == system.stage("panel").code == 0
    for role in JUDGES:
        assert REASON in system.prompt(role)
        assert "Application Guide" not in system.prompt(role)
    assert "trace to a prospected" not in system.prompt(FIDELITY)
    assert "fgColor.default: #1b2a33 ← grey.9" in system.prompt(FIDELITY)
    check = prospect_check(system)
    assert (check["ok"], check["done"]) == (True, False)
    assert "have reported (not done)" in system.run("tokens gate").out
    assert REASON in system.run("provenance").out
    system.ok("tokens approve")
    system.ok("tokens handoff")
    manifest = json.loads(system.read(f"{OUT}/manifest.json"))
    assert [(w["stage"], w["reason"]) for w in manifest["waived"]] == [("prospect", REASON)]
    assert not any(r["ok"] for r in manifest["receipts"] if r["stage"] == "prospect")


def test_an_adopted_directory_is_waived_afterwards_and_keeps_its_spec(opened):
    opened.ok("tokens waive --reason", REASON)
    assert opened.stage("assay").code == 0
    prompt = opened.desk.read(f"{FIDELITY}.prompt")
    assert SPEC in prompt
    assert REASON in prompt
    assert "have no spec" not in prompt


def test_a_new_design_cannot_be_waived_even_once_it_has_tokens(studio):
    before = studio.snapshot()
    assert studio.json("tokens start new --request New --waive-prospects Rush").code == 2
    assert studio.snapshot() == before
    studio.ok("tokens start new --request New")
    folder = studio.gate.data["design"]
    studio.write(f"{folder}/tokens.json", '{"a": {"$type": "color", "$value": "#000"}}')
    studio.ok("tokens seal")
    done = studio.json("tokens waive --reason Rush")
    assert done.code == 2
    assert "there when the run began" in done.out


def test_a_waiver_needs_a_reason_and_something_to_waive(opened):
    assert opened.json("tokens waive --reason", " ").code == 2
    opened.pass_reviews(PROSPECTS)
    assert "nothing to waive" in opened.json("tokens waive --reason Late").out


def test_another_reason_voids_the_verdicts_and_the_same_one_does_not(system):
    system.start().approve()
    system.ok("tokens waive --reason", REASON)
    assert system.gate.data["approved"]
    assert "void" in system.run("tokens waive --reason Other").out
    system.assert_shut("design.assay")


def test_prospects_that_come_after_all_end_the_waiver_and_its_verdicts(system):
    system.start().approve()
    assert system.record(PROSPECTS[1]).code == 1  # The brief is still first.
    system.pass_reviews(PROSPECTS[:4])
    assert system.gate.data["approved"]
    system.pass_reviews(PROSPECTS[4:])
    assert system.gate.data["waived"] == []
    assert prospect_check(system)["done"]
    system.assert_shut("design.assay")


def test_the_judges_of_a_later_change_are_told_too(system):
    system.start().approve().ok("tokens handoff")
    system.change_radius()
    system.ok("tokens seal")
    assert REASON in system.ok(f"tokens dispatch {FIDELITY}")["prompt"]


def test_a_new_run_inherits_no_waiver(system):
    system.start().ok(START)
    assert "design.prospect" in system.blockers()
