import json
import shutil
import signal
import subprocess
import sys
import time
from hashlib import sha256
from threading import Barrier, Event
from unittest.mock import Mock

import pytest

from tests.support import posix_only
from tests.tokens.designs import (
    FIDELITY,
    FOLDER,
    HARMONY,
    JUDGES,
    OUT,
    PROSPECTS,
    REFERENCES,
    REQUEST,
    RIGOR,
    SPEC,
    SPEC_TEXT,
    STATE,
    TOKENS,
    Studio,
    evidence,
    receipt,
    reply_of,
    tokens_text,
)
from vellum.core.checks.errors import VellumError
from vellum.core.settings import Reader
from vellum.desks.tokens.runs.design import Design
from vellum.review.rounds.reviews import run_stage
from vellum.review.runner import Supervision


def test_from_start_to_handoff_by_reader_commands(tmp_path):
    studio = Studio(tmp_path / "repo")
    studio.write("notes/world.md", "The ferry runs at night.")
    studio.write(".gitignore", "node_modules\r\ndist")
    studio.ok("tokens start 'Night Ferry' --source notes --request", REQUEST)
    folder = studio.state["design"]
    assert folder.endswith("-night-ferry")
    assert studio.read(".gitignore") == "node_modules\r\ndist\r\n.glm-hammer/\r\n"
    assert studio.state["status"] == "prospecting"

    assert studio.stage("prospect").code == 0
    assert (studio.state["status"], studio.state["prospect"]["reported"]) == ("smelting", 5)
    assert {"token.group", "design.heading", "design.references"} < {
        *studio.stage("assay").techniques
    }
    studio.write(f"{folder}/tokens.json", tokens_text())
    studio.write(f"{folder}/design-spec.md", SPEC_TEXT)
    studio.write(f"{folder}/references.md", "- Tide tables, from the user\n")
    assert studio.stage("assay").techniques == ["design.seal"]
    studio.ok("tokens seal")
    assert studio.stage("panel").techniques == ["design.assay"]
    assert (studio.stage("assay").code, studio.state["status"]) == (0, "critique")
    assert (studio.stage("panel").code, studio.state["status"]) == (0, "awaiting-user")
    assert "Direction: Lamplight on grey water" in studio.run("tokens gate").out
    assert studio.json("tokens handoff").techniques == ["design.approval"]
    studio.ok("tokens approve")
    assert studio.state["panel"] == {
        "required": 2,
        "approved": 2,
        "round": 1,
        "verdicts": [{"critic": role, "verdict": "APPROVE", "round": 1} for role in JUDGES[1:]],
    }

    assert len(studio.ok("tokens handoff --out site")["written"]) == 7
    manifest = json.loads(studio.read("site/manifest.json"))
    hashed = {**manifest["inputs"], **{f"site/{k}": v for k, v in manifest["outputs"].items()}}
    assert hashed == {path: sha256(studio.path(path).read_bytes()).hexdigest() for path in hashed}
    assert [r["verdict"] for r in manifest["receipts"]] == ["REPORTED"] * 5 + ["APPROVE"] * 3
    assert (manifest["rounds"], len(hashed)) == ({"assay": 1, "panel": 1}, 9)
    assert "reviewed and approved" in studio.read("site/tokens.css")

    def reports_seen(role):
        prompt = studio.desk.read(f"{role}.prompt")
        assert all(text in prompt for text in (REQUEST, "The ferry runs at night.", evidence(role)))
        assert ("#b4451f" in prompt) == (role in JUDGES)
        return tuple(name for name in (*PROSPECTS, *JUDGES) if reply_of(name).strip() in prompt)

    assert reports_seen("vein-reader") == ()
    assert reports_seen("type-prospector") == reports_seen(RIGOR) == ("vein-reader",)
    assert reports_seen(FIDELITY) == PROSPECTS


def test_only_the_role_that_gave_no_receipt_is_run_again(prospected):
    prospected.pass_reviews([FIDELITY])
    assert prospected.stage("panel", {RIGOR: "I could not decide."}).code == 2
    assert "has given its receipt" in prospected.record(HARMONY).data["error"]
    assert prospected.stage("panel", {HARMONY: receipt(HARMONY, "REJECT")}).code == 0
    assert prospected.ok("tokens gate")["panel"]["round"] == 1


def test_a_failed_brief_stops_the_prospectors(opened):
    assert (
        opened.stage("prospect", {"vein-reader": f"ok\nEVIDENCE_RECORDED: {evidence(RIGOR)}"}).code
        == 2
    )
    assert [path.name for path in opened.desk.root.glob("*.prompt")] == ["vein-reader.prompt"]
    assert opened.json("tokens dispatch type-prospector").keys == ["design.prospect:vein-reader"]


def test_a_panel_reject_closes_one_round_and_voids_the_assay(prospected):
    prospected.pass_reviews([FIDELITY])
    done = prospected.stage("panel", {role: receipt(role, "REJECT") for role in (HARMONY, RIGOR)})
    assert (done.code, [f["confidence"] for f in done.findings]) == (1, ["judgment"] * 2)
    state = prospected.state
    assert (state["status"], state["assay"]) == ("smelting", {"verdict": "pending", "round": 1})
    assert (state["panel"]["round"], len(state["panel"]["verdicts"])) == (2, 2)
    assert "revise the design" in done.data["message"]
    prospected.ok("tokens continue --reason Misread")
    assayed = prospected.record(FIDELITY)
    assert assayed.data["message"] == f"{FIDELITY}: APPROVE\nNext: `vellum tokens run panel`."
    assert assayed.findings == []
    prospected.revise()
    assert prospected.state["panel"]["verdicts"] == []
    assert prospected.record(HARMONY).code == 1
    prospected.pass_reviews()
    assert prospected.path(evidence(RIGOR, 2)).exists()
    assert prospected.gate.findings == []


def test_an_assay_that_passes_clears_its_rejections(prospected):
    for _ in range(2):
        for _ in range(2):
            assert prospected.record(FIDELITY, receipt(FIDELITY, "REJECT")).code == 1
            prospected.revise()
        prospected.pass_reviews([FIDELITY])
        prospected.revise()
    assert prospected.state["assay"]["round"] == 5
    for _ in range(3):
        prospected.record(FIDELITY, receipt(FIDELITY, "REJECT"))
        prospected.revise()
    assert "design.deadlock:assay" in prospected.gate.keys
    assert prospected.state["status"] == "awaiting-user"


def test_an_edit_during_a_review_leaves_its_verdict_stale(prospected):
    edit = f"open({str(prospected.path(SPEC))!r}, 'a').write('More.'); print({receipt(FIDELITY)!r})"
    done = prospected.json("tokens run assay --command", json.dumps([sys.executable, "-c", edit]))
    assert done.code == 1
    assert "does not count" in done.data["message"]
    prospected.ok("tokens seal")
    prospected.assert_shut("receipt.stale")


@posix_only
def test_an_interrupt_ends_every_reader(prospected):
    prospected.pass_reviews([FIDELITY])
    slow = json.dumps([sys.executable, "-c", "import time; time.sleep(120)"])
    process = prospected.spawn("tokens run panel --command", slow, stderr=subprocess.PIPE)
    assert b"is reading" in process.stderr.readline()
    time.sleep(0.1)
    process.send_signal(signal.SIGTERM)
    assert process.wait(30) == 130
    assert prospected.journal.read_text().count('"failed"') == 2


def run_panel(project, supervision):
    """With readers that never answer."""
    project.pass_reviews([FIDELITY])
    reader = Reader("slow", (sys.executable, "-S", "-c", "import time; time.sleep(120)"), 10)
    return run_stage(Design, project.root, "panel", reader, supervision)


def test_cancelling_ends_every_reader(prospected):
    cancel = Event()
    cancel.set()
    with pytest.raises(VellumError, match="was cancelled"):
        run_panel(prospected, Supervision(cancel=cancel))
    assert prospected.journal.read_text().count("The read was cancelled.") == 2


def test_ctrl_c_cancels_every_reader(prospected, monkeypatch):
    monkeypatch.setattr("vellum.review.panel.wait", Mock(side_effect=KeyboardInterrupt))
    with pytest.raises(KeyboardInterrupt):
        run_panel(prospected, Supervision())
    assert prospected.journal.read_text().count("The read was cancelled.") == 2


@pytest.mark.parametrize("is_followed", [True, False])
def test_one_line_of_progress_speaks_for_the_panel(prospected, monkeypatch, is_followed):
    lines, both = [], Barrier(2, timeout=30)

    def run_review(review, sent, reader, course, watch):
        watch.progress(sent.role, 1)
        both.wait()
        return review.read_reply(sent, receipt(sent.role))

    monkeypatch.setattr("vellum.review.panel.run_review", run_review)
    progress = (lambda who, seconds: lines.append(who)) if is_followed else None
    assert run_panel(prospected, Supervision(progress)).ok
    assert lines == ([f"{HARMONY}, {RIGOR}"] if is_followed else [])


def test_a_clone_keeps_the_evidence(approved):
    shutil.rmtree(approved.path(".glm-hammer"))
    for name in (TOKENS, SPEC, REFERENCES):
        approved.write(name, "\ufeff" + approved.read(name).replace("\n", "\r\n"))
    before = approved.snapshot()
    assert approved.ok("tokens gate")["status"] == "approved"
    assert approved.snapshot() == before
    assert "Nothing has changed" in approved.ok("tokens seal")["message"]
    approved.ok("tokens handoff")


def test_runs_share_no_evidence(approved):
    approved.ok(f"tokens start {FOLDER} --request Again.")
    assert approved.blockers() == {"design.prospect", "design.assay", "design.panel"}
    approved.record("vein-reader", "A second brief, about fog and bells.")
    assert approved.json("tokens gate --run 1").data["prospect"]["reported"] == 5
    assert approved.state["prospect"]["reported"] == 1
    assert "Choose 2 (2027-01-05-ferry)" in approved.run("tokens gate --run 9").err


def test_state_that_names_a_design_is_adopted_without_its_claims(studio):
    kept = {"resume": {"phase": "deck"}, "slides": 3}
    studio.write(STATE, json.dumps({"design": FOLDER, "status": "approved", **kept}))
    studio.write(evidence("vein-reader"), reply_of("vein-reader"))
    assert "design.state" in studio.blockers()
    studio.assert_shut()
    studio.ok("tokens pause")
    assert studio.state.items() >= {"status": "awaiting-user", **kept}.items()
    studio.assert_shut("design.prospect", "receipt.unbacked")
    studio.pass_reviews(["vein-reader"])
    assert studio.state["status"] == "prospecting"
    studio.ok("tokens decline")
    assert studio.state["status"] == "done"
    assert "resume" not in studio.state


def test_a_declined_run_is_over(approved):
    approved.ok("tokens decline")
    assert approved.json("tokens handoff").techniques == ["design.approval"]
    assert [approved.json(f"tokens {verb}").code for verb in ("approve", "pause")] == [2, 2]


def test_a_second_handoff_leaves_no_old_export_and_no_draft_replaces_it(approved):
    approved.ok("tokens handoff")
    approved.replace(TOKENS, "#b4451f", "#a03c1a")
    approved.ok("tokens seal")
    approved.pass_reviews()
    assert approved.json("tokens handoff").techniques == ["design.approval"]
    approved.ok("tokens approve")
    assert approved.json("tokens handoff --to css").findings == []
    assert "#a03c1a" in approved.read(f"{OUT}/tokens.ts")
    assert "never replaces" in approved.run(f"tokens build --out {OUT}").err
    assert approved.run("tokens handoff --out .vellum/x").code == 2


@pytest.mark.parametrize("name", ["../elsewhere", "!!!", ".vellum/x", TOKENS])
def test_a_design_is_a_folder_in_the_project(studio, name):
    before = studio.snapshot()
    assert studio.run("tokens start --request x", name).code == 2
    assert studio.snapshot() == before


def test_book_commands_say_that_there_is_no_book(opened, book):
    assert "There is no book" in opened.run("readiness").err
    assert "run 1, prospecting" in opened.run("").out
    assert opened.ok("status")["designs"][0]["design"] == FOLDER
    assert "There is no design" in book.run("tokens gate").err
    book.ok("tokens start cover --request Grey. --source manuscript/chapters")
    assert "chapter-05.md" in book.ok("tokens dispatch vein-reader")["prompt"]
    book.ok("readiness")


def test_the_guide_and_references_only_warn(approved):
    approved.replace(
        SPEC, "Set `", "Use color.text.loud, color.text.*, site.nav and spacing.css. Set `"
    )
    approved.append(REFERENCES, "\n## Others\n\n- A poster\n")
    approved.ok("tokens seal")
    approved.pass_reviews()
    assert approved.gate.keys == ["design.guide:color.text.loud", "design.references:others"]
    assert approved.gate.code == 0


def test_the_state_of_a_later_phase_is_left_alone(approved):
    approved.write(STATE, '{"phase": "forge", "status": "drafting"}')
    approved.ok("tokens handoff")
    assert approved.state == {"phase": "forge", "status": "drafting"}


def test_provenance_without_a_book(prospected):
    prospected.record(FIDELITY, receipt(FIDELITY, "REJECT"))
    assert prospected.run("provenance").code == 1
    prospected.revise()
    prospected.pass_reviews()
    done = prospected.run("provenance")
    assert done.code == 0
    assert "attested · tries: REJECT, APPROVE" in done.out
    assert prospected.ok("provenance")["designs"][0]["receipts"][-1]["reader"] == "Sam"


def test_a_run_on_another_design_takes_nothing_away(approved):
    approved.ok("tokens start cover --request Grey.")
    approved.ok("tokens handoff --run 1")


def test_a_handoff_keeps_an_export_that_was_edited(approved):
    css, scss = (
        next(path for path in approved.ok("tokens handoff")["written"] if path.endswith(name))
        for name in ("tokens.css", "tokens.scss")
    )
    approved.append(css, "a { color: red }\n")
    approved.write(scss, approved.read(scss).replace("\n", "\r\n"))
    edited = approved.read(css)
    approved.revise()
    approved.pass_reviews()
    approved.ok("tokens approve")
    [kept] = approved.json("tokens handoff").findings
    assert approved.read(kept["location"]["file"]) == edited != approved.read(css)


def _design_of(project):
    return json.loads(project.read(".glm-hammer/state.json"))["design"]


def test_a_run_begins_from_a_token_file(empty):
    empty.write("brand.tokens.json", tokens_text())
    empty.ok("tokens start brand.tokens.json --request x")
    folder = _design_of(empty)
    assert folder.endswith("-brand")
    assert empty.read(f"{folder}/tokens.json") == empty.read("brand.tokens.json")
    assert empty.ok("tokens check")["profile"] == "strict"
    before = empty.snapshot()
    for name in ("brand.tokens.json", "misspelt.json"):
        assert empty.run(f"tokens start {name} --request x").code == 2
    assert empty.snapshot() == before


@pytest.mark.parametrize("config", [None, '{"profile": "strict"}'])
def test_a_file_of_another_dialect_begins_in_the_open_profile_or_its_own(empty, config):
    empty.write(
        "src/old.json", tokens_text().replace('"$value"', '"value"').replace("$type", "type")
    )
    if config:
        empty.write("src/tokens.config.json", config)
    empty.ok("tokens start src/old.json --request x")
    done = empty.json("tokens check")
    assert (done.data["profile"], done.code) == (("strict", 1) if config else ("open", 0))


def test_a_folder_of_loose_files_is_no_design(empty):
    empty.write("src/light.json", tokens_text())
    checked = empty.ok("tokens check src")
    assert (checked["profile"], checked["tokens"]) == ("open", 16)


def test_a_folder_as_vellum_prints_it_is_found_from_a_subfolder(studio):
    studio.path("src").mkdir()
    studio.ok("-C", studio.path("src"), "tokens", "start", FOLDER, "--request", REQUEST)
    assert list(studio.path("src").iterdir()) == []
    assert FOLDER in studio.read(STATE)
