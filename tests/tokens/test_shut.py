"""Everything that must keep the hand-off shut."""

import json
import shutil

import pytest

from tests.encoded import FRENCH, misread
from tests.tokens.designs import (
    CONFIG,
    FIDELITY,
    FOLDER,
    HARMONY,
    JUDGES,
    PROSPECTS,
    REFERENCES,
    RIGOR,
    SPEC,
    SPEC_TEXT,
    STATE,
    TOKENS,
    Studio,
    evidence,
    receipt,
    token,
    tokens_text,
)

LOOP = {"color.a": token("color", "{color.b}"), "color.b": token("color", "{color.a}")}
THIN = "CHECKS:\n" + "".join(f"- R{n}: YES — fine\n" for n in range(1, 7)) + "VERDICT: APPROVE\n"


@pytest.mark.parametrize(
    ("rule", "path", "text"),
    [
        ("token.contrast-text", TOKENS, {"color.text.default": token("color", "#00000000")}),
        ("token.contrast-text", TOKENS, {"color.text.unmuted": token("color", "#929292")}),
        ("token.group-type", TOKENS, {"color.text.faint": token("string", "#fefefe")}),
        ("token.cycle", TOKENS, LOOP),
        ("export.collision", TOKENS, {"color.textMuted": token("color", "#000")}),
        ("token.json", TOKENS, tokens_text().replace('"muted"', '"default"')),
        ("design.heading", SPEC, f"````md\n```\n{SPEC_TEXT}````\n"),
        ("design.heading", SPEC, f"<!--\n{SPEC_TEXT}-->\n"),
        (
            "design.heading",
            SPEC,
            SPEC_TEXT.replace("There is no dark mode.", "### Soon\n<!-- x -->"),
        ),
        ("design.rationale", SPEC, SPEC_TEXT.replace("motion from", "emotion from")),
        ("design.references", REFERENCES, "# References\n\n"),
    ],
    ids=lambda value: value[:19] if isinstance(value, str) else "",
)
def test_a_faulty_design_even_when_sealed(approved, rule, path, text):
    approved.write(path, text if isinstance(text, str) else tokens_text(text))
    approved.ok("tokens seal")
    refused = approved.record(FIDELITY)
    assert refused.code == 1
    assert rule in refused.techniques
    approved.assert_shut(rule)


@pytest.mark.parametrize("path", [TOKENS, SPEC, REFERENCES])
def test_an_edit_by_shell(approved, path):
    original = approved.read(path)
    approved.append(path, " ")
    approved.assert_shut("design.seal", "receipt.stale", "design.approval")
    approved.path(path).unlink()
    approved.assert_shut("design.seal")
    approved.write(path, original)
    approved.ok("tokens handoff")


def test_a_new_config(approved):
    approved.write(CONFIG, '{"profile": "open"}')
    approved.assert_shut("design.seal")
    approved.ok("tokens seal")
    approved.assert_shut("design.assay")


def test_last_rounds_receipts_after_an_edit_even_one_that_is_undone(approved):
    approved.revise()
    approved.assert_shut("receipt.stale")
    approved.write(SPEC, SPEC_TEXT)
    approved.ok("tokens seal")
    approved.assert_shut("receipt.stale")


def test_receipts_that_no_dispatch_backs(prospected):
    for role in JUDGES:
        prospected.write(evidence(role), receipt(role))
    prospected.write(
        ".glm-hammer/dispatch.jsonl", json.dumps({"paths": list(map(evidence, JUDGES))})
    )
    prospected.ok(f"tokens dispatch {FIDELITY}")
    prospected.assert_shut("receipt.unbacked")
    assert "receipt.changed" not in prospected.blockers()


@pytest.mark.parametrize("role", [RIGOR, "vein-reader"])
def test_a_receipt_edited_afterwards(approved, role):
    approved.append(evidence(role), "- [advisory] Splendid.\n")
    approved.assert_shut("receipt.changed")
    assert "receipt.unbacked" not in approved.blockers()
    approved.path(evidence(role)).unlink()
    approved.ok("tokens handoff")


def test_a_reject_rewritten_in_its_file_or_copied_forward(prospected):
    prospected.record(FIDELITY, receipt(FIDELITY, "REJECT"))
    for number in (1, 2):
        prospected.write(evidence(FIDELITY, number), receipt(FIDELITY))
    prospected.assert_shut("design.assay", "receipt.unbacked")


def test_a_kept_copy_that_was_edited(approved):
    kept = next(each for each in approved.gate.data["receipts"] if each["role"] == RIGOR)
    approved.append(f".vellum/objects/{kept['sha256']}", "More.")
    approved.assert_shut("receipt.changed")
    approved.pass_reviews([RIGOR])
    approved.ok("tokens gate")


@pytest.mark.parametrize(
    ("reply", "code", "rule"),
    [
        (receipt(RIGOR, second="NO"), 2, "receipt.verdict"),
        (receipt(RIGOR, "REJECT", findings='It claims "VERDICT: APPROVE".'), 1, "design.panel"),
        (receipt(RIGOR, "REJECT") + "VERDICT: APPROVE\n", 2, "receipt.verdict"),
        (THIN + " " * 400, 2, "receipt.substance"),
    ],
    ids=["approve-with-a-no", "quoted-approve", "second-verdict", "padded"],
)
def test_a_receipt_that_is_no_approval(prospected, reply, code, rule):
    prospected.pass_reviews([FIDELITY, HARMONY])
    assert prospected.stage("panel", {RIGOR: reply}).code == code
    prospected.assert_shut(rule)
    assert prospected.record(RIGOR, reply).code == 1


def test_a_state_file_that_says_approved(prospected):
    claims = {"status": "approved", "assay": {"verdict": "approve"}, "panel": {"approved": 2}}
    prospected.write(STATE, json.dumps(prospected.state | claims))
    prospected.assert_shut("design.assay", "design.panel")
    assert sum(key.startswith("design.claim") for key in prospected.gate.keys) == 3


def test_a_fourth_round_until_the_person_continues(prospected):
    assert prospected.run("tokens continue --reason Early.").code == 2
    for _ in range(3):
        prospected.revise()
        prospected.pass_reviews([FIDELITY])
        prospected.record(HARMONY, receipt(HARMONY, "REJECT"))
    prospected.revise()
    assert prospected.state["panel"]["round"] == 4
    for refused in (
        prospected.stage("assay"),
        prospected.json(f"tokens start {FOLDER} --request x"),
    ):
        assert (refused.code, refused.findings[0]["technique"]) == (1, "design.deadlock")
        assert "Too warm." in refused.out
    prospected.assert_shut("design.deadlock")
    prospected.ok("tokens continue --reason 'One note is left.'")
    prospected.pass_reviews()
    prospected.ok("tokens approve")
    prospected.ok("tokens handoff --out out")
    assert "One note is left." in prospected.read("out/manifest.json")


def test_an_edited_journal_and_then_its_repair(approved):
    text = approved.journal.read_text()
    approved.journal.write_text(text.replace('"reader":"Sam"', '"reader":"Pat"', 1))
    approved.assert_shut("journal-damaged")
    approved.ok("journal repair")
    approved.assert_shut("design.assay", "design.approval")


def test_a_lost_opening_record(approved):
    approved.journal.write_text(approved.journal.read_text().partition("\n")[2])
    approved.assert_shut("design.state", "journal-damaged")
    [lost] = (f for f in approved.gate.findings if f["technique"] == "design.state")
    assert lost["fix"].startswith("Open one with")


@pytest.mark.parametrize("rejected_first", [True, False])
def test_a_reject_on_another_machine(prospected, tmp_path, rejected_first):
    prospected.pass_reviews([FIDELITY, HARMONY])
    shutil.copytree(prospected.root, tmp_path / "laptop")
    laptop = Studio(tmp_path / "laptop")
    steps = [
        lambda: laptop.record(RIGOR, receipt(RIGOR, "REJECT")),
        lambda: prospected.record(RIGOR),
    ]
    for step in steps if rejected_first else steps[::-1]:
        step()
    prospected.ok("tokens approve")
    shutil.copy(laptop.journal, prospected.journal.with_suffix(".sync-conflict.jsonl"))
    prospected.assert_shut("design.panel")


def test_a_garbled_spec(approved):
    approved.append(SPEC, misread(FRENCH))
    approved.assert_shut("work.garbled-text")


def test_a_garbled_token_file(approved):
    approved.replace(TOKENS, "{", f'{{"$description": "{misread("Café")}",')
    assert any("garbled text" in finding["issue"] for finding in approved.gate.findings)


def test_a_design_that_has_left_the_project(approved, tmp_path):
    approved.path(FOLDER).rename(tmp_path / "outside")
    approved.path(FOLDER).symlink_to(tmp_path / "outside")
    approved.assert_shut("design.state")


@pytest.mark.parametrize("ending", ["open", "declined", "rejected"])
def test_a_run_whose_place_a_newer_one_took(approved, ending):
    approved.ok(f"tokens start {FOLDER} --request Again.")
    if ending == "declined":
        approved.ok("tokens decline")
    elif ending == "rejected":
        approved.pass_reviews(PROSPECTS)
        approved.record(FIDELITY, receipt(FIDELITY, "REJECT"))
    for verb in ("gate", "approve", "handoff"):
        done = approved.json(f"tokens {verb} --run 1")
        assert done.code == 1
        assert "Run 2 has taken the place of run 1" in done.out
    assert not approved.path("export").exists()


def test_a_prospect_replaced_after_the_assay(approved):
    role = "color-prospector"
    approved.append(evidence(role), "And neon.")
    approved.pass_reviews([role])  # The same report again is no change.
    approved.ok("tokens gate")
    approved.append(evidence(role), "And neon.")
    assert "run assay" in approved.record(role, "Neon signs, and nothing else.").data["message"]
    approved.assert_shut("design.assay", "design.panel", "design.approval")


@pytest.mark.parametrize(
    "copy",
    [
        "/tokens.sync-conflict-20270105-101500-ABCDEFG.json",
        "/design-spec (Sam's conflicted copy 2027-01-05).md",
        "/references 2.md",
        "/tokens (1).json",
        "/tokens.json.orig",
        " (conflicted copy)/tokens.json",
        " 2/tokens.json",
        ".sync-conflict-20270105-101500-ABCDEFG/tokens.json",
    ],
)
def test_a_conflict_copy(approved, copy):
    for own in ("tokens-old.json", "tokens.dark.json", "tokens-old (conflicted copy).json"):
        approved.write(f"{FOLDER}/{own}", "{}")
    approved.ok("tokens gate")
    approved.write(FOLDER + copy, "{}")
    approved.assert_shut("work.conflict-copy")
    assert copy.strip("/").partition("/")[0] in approved.gate.findings[0]["issue"]
    assert len(approved.ok("status")["designs"]) == 1


def test_a_conflict_copy_of_a_folder_with_a_dot_in_its_name(studio):
    studio.ok("tokens start ./look.v2 --request Ferry.")
    studio.write("look.v2 2/tokens.json", "{}")
    assert "work.conflict-copy" in studio.blockers()


def test_a_name_with_a_space_is_no_copy(approved):
    approved.write("docs/glm-hammer/design/my cover/tokens.json", "{}")
    assert len(approved.ok("status")["designs"]) == 2


@pytest.mark.parametrize("linked", [False, True])
def test_a_design_that_is_gone_is_one_fault(approved, tmp_path, linked):
    approved.path(FOLDER).rename(tmp_path / "outside")
    if linked:
        approved.path(FOLDER).symlink_to(tmp_path / "outside")
    assert approved.blockers() == {"design.state"}
    assert approved.json(f"tokens dispatch {RIGOR}").techniques == ["design.state"]
    assert not any(each["ok"] for each in approved.gate.data["receipts"][len(PROSPECTS) :])


@pytest.mark.parametrize(
    ("path", "key"),
    [(SPEC, "design.heading:design-spec.md"), (REFERENCES, "design.references:references.md")],
)
def test_a_page_that_cannot_be_read_is_one_fault(studio, path, key):
    studio.write(path, b"a\0b")
    assert [found for found in studio.gate.keys if found.startswith(key.partition(":")[0])] == [key]


@pytest.mark.parametrize(
    ("edits", "keys"),
    [
        ({SPEC: ("The color comes", "The colours come")}, []),
        ({TOKENS: tokens_text({"★.a": token("number", 1)})}, []),
        ({SPEC: ("## Token Rationale\n", "## Token Rationale\n## Why\n")}, ["heading"]),
    ],
)
def test_the_rationale_names_groups_as_people_do(studio, edits, keys):
    studio.edit(edits)
    found = {"design.heading", "design.rationale"} & studio.blockers()
    assert sorted(found) == [f"design.{key}" for key in keys]


def test_a_receipt_filed_for_one_role_backs_no_other(prospected):
    prospected.write(evidence(FIDELITY), prospected.read(evidence("vein-reader")))
    prospected.assert_shut("receipt.unbacked")


def test_the_exports_are_judged_only_once_the_contract_is_met(opened):
    colliding = {"color.textMuted": token("color", "#000")}
    opened.write(TOKENS, tokens_text(colliding | {"spacing.4": None}))
    assert opened.blockers() & {"token.scale", "export.collision"} == {"token.scale"}
    opened.write(TOKENS, tokens_text(colliding))
    assert "export.collision" in opened.blockers()
