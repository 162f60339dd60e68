"""What a run refuses, and what it makes of a decision or a receipt."""

import json
import shutil

import pytest

from tests.tokens.designs import (
    CONFIG,
    FIDELITY,
    FOLDER,
    RIGOR,
    SPEC,
    STATE,
    TOKENS,
    receipt,
)
from vellum.core.checks.errors import VellumError
from vellum.core.storage.files import Files
from vellum.desks.tokens.runs.design import Design
from vellum.review.rounds.decisions import approve


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("continue --reason ' '", "The reason is empty"),
        ("dispatch vein-raeder", "Did you mean vein-reader?"),
        (f"record vein-reader --reader ' ' {SPEC}", "has no name"),
        (f"start {SPEC} --request x", "is not a folder of its own"),
        ("start cover --request ' '", "The request is empty"),
        ("start cover --request x --source .vellum", "no Markdown or text file"),
        ("start cover --request x --source gone.md", "There is no file gone.md"),
    ],
)
def test_a_refusal_says_why_and_changes_nothing(opened, line, cause):
    before = opened.snapshot()
    done = opened.run(f"tokens {line}")
    assert done.code == 2
    assert cause in done.err
    assert opened.snapshot() == before


@pytest.mark.parametrize(("spare", "code"), [(0, 0), (-1, 2)])
def test_the_sources_have_one_limit_between_them(studio, monkeypatch, spare, code):
    studio.edit({"notes/a.md": "a" * 5000, "notes/b.md": "b" * 5000})
    monkeypatch.setattr("vellum.core.limits.FILE_BYTES", 10_000 + spare)
    assert studio.run("tokens start cover --request x --source notes").code == code


def test_nothing_is_done_for_a_design_with_no_run(studio):
    studio.write("docs/glm-hammer/design/z-notes.md", "No design.")
    studio.write(STATE, json.dumps({"phase": "deck", "design": FOLDER}))
    assert studio.json("tokens pause").techniques == ["design.state"]
    assert "design.seal" not in studio.blockers()
    assert "ferry: no run yet" in studio.run("status").out
    shutil.rmtree(studio.path(FOLDER))
    studio.write(".vellum/journal/book.jsonl", "")
    assert studio.run("tokens pause").code == 2


@pytest.mark.parametrize("verb", ["approve", "pause", "decline"])
def test_a_decision_made_twice_is_recorded_once(approved, verb):
    approved.ok(f"tokens {verb}")
    journal = approved.journal.read_bytes()
    approved.ok(f"tokens {verb}")
    assert approved.journal.read_bytes() == journal


def test_a_stage_that_has_passed_is_not_run_again_and_a_declined_run_takes_none(approved):
    assert "passed already" in approved.stage("assay").data["message"]
    approved.ok("tokens decline")
    assert "was declined" in approved.stage("assay").data["error"]
    assert "was declined" in approved.run("tokens continue --reason More.").err
    assert "You declined" in approved.json("tokens handoff").findings[0]["issue"]


def test_only_the_seal_that_the_person_saw_is_approved(prospected):
    prospected.pass_reviews()
    with pytest.raises(VellumError, match="has changed since you opened"):
        approve(Design, prospected.root, seen="an earlier seal")
    seal = next(Design.runs(Files(prospected.root))).seal
    approve(Design, prospected.root, seen=seal.hash)
    prospected.ok("tokens handoff")


def test_a_run_that_was_replaced_seals_nothing(opened):
    opened.ok(f"tokens start {FOLDER} --request Again.")
    opened.append(SPEC, "More.")
    assert opened.json("tokens seal --run 1").techniques == ["design.state"]


@pytest.mark.parametrize(("out", "first"), [(".", "./"), ("site", "site/"), ("../away", None)])
def test_a_handoff_may_go_anywhere_but_among_the_records(approved, out, first):
    written = approved.ok("tokens handoff --out", out)["written"][-1]
    assert written == f"{first or f'{approved.root.parent.as_posix()}/away/'}manifest.json"


@pytest.mark.parametrize(
    ("second", "findings", "shown"),
    [
        ("NO", "[REJECT-level] Too warm.\n- [advisory] Name it.", "Too warm."),
        ("NO", "[advisory] Name it.", "F2 is NO"),
        ("YES", "[advisory] Name it.", "Name it."),
    ],
)
def test_a_rejection_is_shown_by_its_weightiest_reasons(prospected, second, findings, shown):
    done = prospected.record(FIDELITY, receipt(FIDELITY, "REJECT", second, findings))
    assert [shown in finding["issue"] for finding in done.findings] == [True]
    assert "does not count" not in done.data["message"]
    assert "receipt.stale" not in prospected.blockers()


@pytest.mark.parametrize(
    ("report", "code"), [("Fog, bells and tides", 0), ("Fog, bells and tide", 2)]
)
def test_a_report_has_twenty_bytes(opened, report, code):
    assert opened.record("vein-reader", report).code == code


def test_a_reader_that_says_nothing_has_no_receipt_to_fault(prospected):
    assert prospected.stage("assay", {FIDELITY: ""}).code == 2
    assert prospected.blockers() == {"design.assay", "design.panel"}


def test_a_state_file_about_another_design_claims_nothing(opened):
    opened.write(STATE, json.dumps({"design": "elsewhere", "status": "approved"}))
    assert "design.claim" not in opened.gate.techniques


def test_a_status_that_is_a_number_claims_nothing(opened):
    opened.write(STATE, json.dumps(opened.state | {"status": 3}))
    assert "design.claim" not in opened.gate.techniques


@pytest.mark.parametrize("role", ["type-prospector", RIGOR])
def test_no_role_is_dispatched_in_a_run_that_was_replaced(prospected, role):
    prospected.pass_reviews([FIDELITY])
    prospected.ok(f"tokens start {FOLDER} --request Again.")
    assert prospected.json(f"tokens dispatch {role} --run 1").techniques == ["design.state"]


def test_a_removed_config_breaks_the_seal_until_it_is_sealed_without(studio):
    studio.write(CONFIG, "{}")
    studio.ok(f"tokens start {FOLDER} --request x")
    studio.path(CONFIG).unlink()
    assert "design.seal" in studio.blockers()
    studio.ok("tokens seal")
    assert "design.seal" not in studio.blockers()


def test_a_token_file_begins_one_design_unless_it_is_part_of_one(studio):
    assert "is part of a design" in studio.run(f"tokens start {TOKENS} --request x").err
    for path in ("src/tokens.json", f"{FOLDER}/dark.json"):
        studio.write(path, studio.read(TOKENS))
        studio.ok(f"tokens start {path} --request x")
        assert "already a design" in studio.run(f"tokens start {path} --request x").err
