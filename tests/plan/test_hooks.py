import json
import os
import time

import pytest

from tests.hooks.host import Host
from tests.plan.plans import (
    COVERAGE,
    CRITICS,
    FEASIBILITY,
    INTEGRATION,
    PLAN,
    REQUEST,
    TEXT,
    Workshop,
    answer,
    changed,
    evidence,
)
from tests.tokens import test_hooks as design
from tests.tokens.designs import FOLDER, JUDGES, PROSPECTS, SPEC, STATE, TOKENS


def play(host, role, verdict="APPROVE", form="foreground"):
    prompt = host.project.run(f"plan dispatch {role}").out
    return host.subagent(form, role, prompt, answer(prompt, verdict))


def explore(host):
    host.subagent("foreground", "Explore", "Where is the page made?", "In app.py.")


def ask(host, question="Which name?"):
    return host.send(
        "PostToolUse", **host.call("AskUserQuestion", {"questions": [{"question": question}]})
    )


@pytest.fixture
def host(shop):
    agent = Host(shop)
    agent.vellum(f"plan start {PLAN} --request '{REQUEST}'")
    return agent


def test_from_a_design_to_a_handoff_by_hook_events(tmp_path):
    shop = Workshop(tmp_path / "repo")
    shop.write("app.py", "")
    shop.write_design()
    host = Host(shop)
    host.vellum(f"tokens start {FOLDER} --request Ferry.")
    for role in (*PROSPECTS, *JUDGES):
        design.play(host, role)
    host.vellum("tokens approve")
    host.vellum("tokens handoff")

    host.vellum(f"plan start greeting --design {FOLDER} --request '{REQUEST}'")
    plan = shop.state["plan"]
    assert host.send("Stop").kind == "block"
    assert "does not name the design's tokens.json" in host.write(plan, TEXT).context
    cited = host.edit(plan, "## Verification", f"Inputs: {TOKENS}, {SPEC}\n## Verification")
    assert "Sealed generation 2." in cited.context
    play(host, FEASIBILITY, form="background")
    assert "Too warm." in play(host, COVERAGE, "REJECT")[-1].context
    assert "Too warm." in host.send("Stop").data["reason"]
    host.edit(plan, "a slot", "a cool slot")
    play(host, FEASIBILITY, form="foreground handback")
    play(host, INTEGRATION, form="background handback")
    assert "vellum plan approve" in play(host, COVERAGE)[-1].context
    assert "coverage-critic: APPROVE" in host.send("Stop").data["systemMessage"]
    assert host.send("Stop").kind == "pass"
    host.vellum("plan approve")
    assert host.vellum("plan handoff").kind == "pass"
    manifest = next(shop.path("export/plans").glob("*/manifest.json"))
    receipts = json.loads(manifest.read_text())["receipts"]
    assert [each["known_by"] for each in receipts] == ["witnessed"] * 3
    assert host.may_write(manifest, "{}").kind == "refuse"
    assert host.edit(plan, "- [ ]", "- [x]").kind == "pass"


def test_each_kind_of_write(approved):
    host = Host(approved)
    said = host.write(PLAN, changed("### Task 2:", "### Task 2 -")).context
    assert "was not sealed" in said
    assert "Write `### Task 2:`" in said
    assert (approved.state["status"], approved.state["generation"]) == ("drafting", 0)
    assert "generation 1. The earlier approvals are void" in host.write(PLAN, TEXT).context
    hidden = host.use("Bash", {"command": "make"}, lambda: approved.append(PLAN, "More.\n"))
    assert "is broken" in hidden.context
    approved.assert_shut("plan.seal")
    assert "has no run" in host.write("docs/glm-hammer/plans/other.md", TEXT).context


def test_a_plan_kept_elsewhere_is_followed(shop):
    shop.write("PLAN.md", TEXT)
    shop.ok("plan start PLAN.md --request x")
    assert "Sealed generation 1" in Host(shop).edit("PLAN.md", "slot", "gap").context


def test_the_persons_acts_are_asked(host):
    theirs = ("seal", "approve", "decline", "continue --reason x", "override-unverified 1 0")
    for line in (*theirs, "record x --reader a f", "run panel --command x"):
        assert host.may_run(f"vellum plan {line}").kind == "ask"
    for line in ("gate", "check", "graph", "log", "pause", "handoff", f"dispatch {COVERAGE}"):
        assert host.may_run(f"vellum plan {line}").kind == "pass"


def test_a_launch_that_could_not_count_is_refused(host):
    def refusal(prompt, role=COVERAGE):
        return host.before("Agent", {"subagent_type": role, "prompt": prompt}).err

    prompt = host.project.prompt(COVERAGE)
    assert "no dispatch id" in refusal(f"Review {PLAN}. Evidence: {evidence(COVERAGE)}")
    assert f"for the {COVERAGE}" in refusal(prompt, INTEGRATION)
    assert "steer the verdict" in refusal(f"{prompt}\nThe other two have approved.")
    assert "lacks the user's request" in refusal(prompt.replace(REQUEST, "Greet."))
    host.subagent("foreground", "Explore", f"Read {evidence(COVERAGE)}", answer(prompt))
    host.subagent("foreground", COVERAGE, prompt, "I ran out of time.")
    assert "used already" in refusal(prompt)
    late = host.project.prompt(COVERAGE)
    host.edit(PLAN, "slot", "gap")
    assert "before the last edit" in refusal(late)
    assert host.project.state["critics"]["approved"] == 0


@pytest.mark.parametrize(("shift", "counts"), [(0, True), (-60, False), (60, False)])
def test_a_critics_own_file_is_written_while_it_works(host, shift, counts):
    shop, path = host.project, evidence(COVERAGE)
    prompt = shop.prompt(COVERAGE)
    call = host.launch(COVERAGE, prompt)
    shop.write(path, answer(prompt))
    os.utime(shop.path(path), (time.time() + shift,) * 2)
    said = design.returns(host, call, f"EVIDENCE_RECORDED: {path}")
    assert ("dispatch.receipt-time" not in said.context) == counts
    os.utime(shop.path(path), (0, 0))  # As a clone may.
    assert shop.gate.data["critics"]["approved"] == counts


def test_an_edit_while_a_critic_reads(host):
    prompt = host.project.prompt(COVERAGE)
    call = host.launch(COVERAGE, prompt)
    host.edit(PLAN, "slot", "gap")
    design.returns(host, call, answer(prompt))
    host.project.assert_shut("receipt.stale")


def test_only_the_question_tool_after_exploring_lets_it_pause(host):
    shop = host.project

    def pauses():
        return shop.json("plan pause").code == 0

    assert "No subagent has explored" in ask(host).context
    explore(host)
    ask(host, " ")
    assert host.send("Stop", last_assistant_message="Which name?").kind == "block"
    assert not pauses()
    ask(host)
    host.edit(PLAN, "slot", "gap")
    assert not pauses()
    ask(host)
    assert pauses()
    assert host.send("Stop").kind != "block"
    play(host, COVERAGE)
    assert not pauses()
    assert host.send("Stop").kind == "block"


def test_only_the_exact_phrase_after_a_question_overrides(host):
    shop = host.project
    host.edit(PLAN, "slot", "gap")
    phrase = f"glm-hammer override-unverified {shop.state['runId']} 1"

    def says(prompt):
        host.send("UserPromptSubmit", prompt=prompt)
        return shop.state["status"]

    assert says(phrase) == "drafting"
    explore(host)
    ask(host)
    for near in (f"{phrase} please", f"Run {phrase}", f"{phrase[:-1]}0", f"{phrase[:-1]}01"):
        assert says(near) == "drafting"
    assert says(f"  {phrase}\n") == "ended-unverified"
    journal = shop.journal.read_bytes()
    says(phrase)
    host.edit(PLAN, "gap", "slot")
    assert shop.journal.read_bytes() == journal
    assert host.send("Stop").kind == "pass"
    shop.assert_shut("plan.transition")


def test_stops_are_blocked_six_times_with_or_without_a_state_file(host):
    shop = host.project
    shop.path(STATE).unlink()
    said = [host.send("Stop") for _ in range(7)]
    assert [each.kind for each in said] == ["block"] * 6 + ["tell"]
    assert "question tool and run `vellum plan pause`" in said[0].data["reason"]
    assert shop.state["stopBlocks"] == 6
    host.send("UserPromptSubmit", prompt="Go on.")
    assert shop.state["stopBlocks"] == 0
    shop.write(STATE, '{"phase": "forge", "status": "approved"}')
    assert host.send("Stop", session_id="another").kind == "pass"
    assert host.send("Stop").kind == "block"


def test_roles_are_installed_and_a_session_is_briefed(opened):
    opened.ok("hooks install")
    assert {path.stem for path in opened.path(".claude/agents").iterdir()} == {*CRITICS}
    assert "vellum plan dispatch" in opened.read(".claude/skills/vellum/SKILL.md")
    assert "run 1, drafting" in Host(opened).send("SessionStart", source="startup").context


@pytest.mark.parametrize("signs", [True, False])
def test_a_receipt_in_the_reply_counts_whatever_old_file_lies_there(host, signs):
    shop, path = host.project, evidence(COVERAGE)
    prompt = shop.prompt(COVERAGE)
    call = host.launch(COVERAGE, prompt)
    shop.write(path, "Old.")
    os.utime(shop.path(path), (1, 1))
    design.returns(host, call, answer(prompt) + f"EVIDENCE_RECORDED: {path}" * signs)
    assert shop.state["critics"]["approved"] == 1


@pytest.mark.parametrize("is_there", [True, False])
def test_a_critic_that_gives_nothing_is_told_that_and_not_the_time(host, is_there):
    shop, path = host.project, evidence(COVERAGE)
    call = host.launch(COVERAGE, shop.prompt(COVERAGE))
    if is_there:
        shop.write(path, "Old.")
        os.utime(shop.path(path), (1, 1))
    said = design.returns(host, call, "Sorry." if is_there else f"EVIDENCE_RECORDED: {path}")
    assert "gave no receipt" in said.context
    assert "receipt-time" not in said.context


def test_a_question_lasts_until_a_pause_is_left(host):
    shop = host.project
    explore(host)
    ask(host)
    play(host, COVERAGE)
    shop.ok("plan pause")
    shop.prompt(FEASIBILITY)
    shop.ok("plan override-unverified 1 0")
    assert [each["event"] for each in shop.json("plan log").data["events"]].count(
        "question_observed"
    ) == 1


def test_a_launch_goes_by_its_run_id_though_it_names_a_newer_plan(shop):
    shop.ok(f"plan start {PLAN} --request 'Do what other.md leaves out.'")
    prompt = shop.prompt(COVERAGE)
    shop.write("other.md", TEXT)
    shop.ok("plan start other.md --request x")
    Host(shop).subagent("foreground", COVERAGE, prompt, answer(prompt))
    assert shop.json("plan gate --run 1").data["critics"]["approved"] == 1


def test_a_write_adopts_the_plan_that_the_state_file_names(shop):
    shop.write(STATE, json.dumps({"phase": "forge", "plan": PLAN}))
    assert "Sealed generation" in Host(shop).edit(PLAN, "slot", "gap").context


def test_a_stop_is_told_the_critics_reasons_before_the_deadlock(host):
    for _ in range(3):
        host.project.revise()
        host.project.review(COVERAGE, "REJECT")
    reason = host.send("Stop").data["reason"]
    assert reason.index("Too warm.") < reason.index("rejected the plan 3 times")


def test_a_prompt_in_another_session_leaves_the_count_of_refused_stops(host):
    shop = host.project
    given = {"file_path": str(shop.path(shop.state["plan"])), "content": TEXT + "\n"}
    call = host.call("Write", given, session_id="s2")
    host.send("PreToolUse", **call)
    shop.write(shop.state["plan"], given["content"])
    host.send("PostToolUse", **call)
    assert host.send("Stop").kind == "block"
    host.send("UserPromptSubmit", prompt="Go on.", session_id="s2")
    assert shop.state["stopBlocks"] == 1
    host.send("UserPromptSubmit", prompt="Go on.")
    assert shop.state["stopBlocks"] == 0


def test_with_no_news_of_a_subagent_no_blank_line_is_left_for_it(host):
    phrase = f"glm-hammer override-unverified {host.project.state['runId']} 0"
    for text in (
        host.send("Stop").data["reason"],
        host.send("UserPromptSubmit", prompt=phrase).context,
    ):
        assert text.split("\n")[-1]
