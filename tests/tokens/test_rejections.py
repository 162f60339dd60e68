"""A REJECT stays with a design's content. tests/plan/test_rejections.py has what both share."""

import json
import shutil

import pytest

from tests.hooks.host import Host
from tests.tokens.designs import (
    FIDELITY,
    FOLDER,
    HARMONY,
    OUT,
    PROSPECTS,
    RIGOR,
    SPEC,
    TOKENS,
    receipt,
    token,
    tokens_text,
)
from tests.tui.driving import in_loop, opened

COPY = "docs/glm-hammer/design/2027-01-09-harbour"
COOLER = tokens_text({"color.accent.default": token("color", "#1f45b4")})


def reject(studio):
    studio.pass_reviews([FIDELITY])
    done = studio.record(HARMONY, receipt(HARMONY, "REJECT"))
    assert done.data["message"].startswith(f"{HARMONY}: REJECT")


@pytest.fixture
def rejected(prospected):
    reject(prospected)
    return prospected


def start_copy(studio, tokens):
    shutil.copytree(studio.path(FOLDER), studio.path(COPY))
    studio.write(f"{COPY}/tokens.json", tokens)
    studio.ok(f"tokens start {COPY} --request Again.")
    studio.pass_reviews(PROSPECTS)


def assert_not_judged(studio):
    tries = (studio.stage("assay"), studio.json(f"tokens dispatch {FIDELITY}"))
    for done in (*tries, studio.record(FIDELITY)):
        assert done.code == 1
        assert "work.rejected" in done.techniques
    studio.assert_shut("work.rejected")


def test_layout_key_order_and_comments_are_no_revision(rejected):
    host = Host(rejected)
    reordered = json.dumps(json.loads(tokens_text()), sort_keys=True)
    assert "still says the same" in host.write(TOKENS, reordered).context
    rejected.append(SPEC, "\n<!-- Look again. -->\n")
    assert "work.rejected" in rejected.json("tokens seal").techniques
    assert_not_judged(rejected)
    assert "still says the same" not in host.write(TOKENS, COOLER).context
    rejected.pass_reviews()
    assert rejected.gate.code == 0


def test_a_prompt_that_was_printed_before_the_reject_starts_no_subagent(prospected):
    prompt = prospected.ok(f"tokens dispatch {FIDELITY}")["prompt"]
    reject(prospected)
    refused = Host(prospected).before("Agent", {"subagent_type": FIDELITY, "prompt": prompt})
    assert refused.kind == "refuse"
    assert "still says the same" in refused.err


def test_a_copy_is_judged_only_on_the_persons_reason(rejected):
    start_copy(rejected, tokens_text())
    assert_not_judged(rejected)
    assert Host(rejected).may_run("vellum tokens continue --reason Meant").kind == "ask"
    rejected.ok("tokens continue --reason 'The warmth is meant'")
    rejected.pass_reviews()
    rejected.ok("tokens approve")
    rejected.ok("tokens handoff")
    manifest = json.loads(rejected.read("export/tokens/2027-01-09-harbour/manifest.json"))
    assert [each["reason"] for each in manifest["continued"]] == ["The warmth is meant"]
    said = [(each["path"], each["verdict"]) for each in manifest["verdicts"]]
    assert said == [(FOLDER, "APPROVE"), (FOLDER, "REJECT"), *[(COPY, "APPROVE")] * 3]


def test_a_revised_copy_is_the_same_work(rejected):
    start_copy(rejected, COOLER)
    assert rejected.stage("assay").code == 0
    silent = receipt(HARMONY).replace("O1: MET", "")
    assert rejected.stage("panel", {HARMONY: silent}).code == 2
    for role in (FIDELITY, HARMONY, RIGOR):
        prompt = rejected.desk.read(f"{role}.prompt")
        assert '-        "$value": "#b4451f"\n+        "$value": "#1f45b4"' in prompt
        assert ("O1. Too warm." in prompt) == (role == HARMONY)
    assert rejected.stage("panel").code == 0


@pytest.mark.parametrize("is_handed_off", [False, True])
def test_a_handoff_starts_the_count_afresh(rejected, is_handed_off):
    rejected.revise()
    reject(rejected)
    rejected.revise()
    rejected.pass_reviews()
    rejected.ok("tokens approve")
    if is_handed_off:
        rejected.ok("tokens handoff")
    rejected.revise()
    reject(rejected)
    assert ("design.deadlock" in rejected.blockers()) != is_handed_off


def test_a_short_manifest_names_no_judge(rejected, tmp_path):
    rejected.ok("tokens continue --reason Secret")
    rejected.pass_reviews()
    rejected.ok("tokens approve")
    rejected.ok("tokens handoff --out", tmp_path / "out")
    sent = json.loads((tmp_path / "out/manifest.json").read_text())
    assert not {"verdicts", "continued"} & set(sent)
    assert not rejected.path(OUT).exists()


@in_loop
async def test_the_app_shows_the_findings_and_takes_the_reason(rejected):
    rejected.ok(f"tokens start {FOLDER} --request Again.")
    async with opened(rejected, (80, 24)) as user:
        await user.select((FOLDER, HARMONY))
        await user.until(lambda: "O1. Too warm." in user.page)
        assert "run 1 · round 1 · REJECT" in user.page
        await user.press("c")
        await user.submit(reason="Meant")
        await user.until(lambda: "work.rejected" not in rejected.blockers())
