"""What vellum says to do next is true, and acts on the work that it was said of."""

import re
import shutil

from tests.tokens.designs import FOLDER, SPEC


def commands_in(text):
    return re.findall(r"`vellum ([^`]+)`", text)


def test_the_steps_of_an_older_design_name_its_run(prospected):
    prospected.ok("tokens start other --request x")
    prospected.append(SPEC, "More.")
    shut = prospected.json("tokens gate --run 1")
    said = commands_in(" ".join(finding["fix"] for finding in shut.findings))
    assert said
    assert all(command.endswith(" --run 1") for command in said)
    [seal] = commands_in(shut.data["message"])
    assert prospected.ok(seal)["message"].startswith("Sealed design-spec.md")
    own, _, others = prospected.run("tokens gate").out.partition("needs work.")
    assert ("--run" in own, "--run 1" in others) == (False, True)


def test_following_the_steps_hands_off_the_design_that_was_meant(prospected):
    prospected.pass_reviews()
    prospected.ok("tokens start other --request x")
    [approve] = commands_in(prospected.ok("tokens gate --run 1")["message"])
    [handoff] = commands_in(prospected.ok(approve)["message"])
    assert all("ferry" in path for path in prospected.ok(handoff)["written"])


def test_a_handoff_is_due_only_until_it_is_made(approved):
    assert "`vellum tokens handoff`" in approved.run("status").out
    approved.ok("tokens handoff")
    [start] = commands_in(approved.run("status").out)
    assert FOLDER in approved.ok(start)["message"]
    approved.revise()
    approved.pass_reviews()
    approved.ok("tokens approve")
    assert "`vellum tokens handoff`" in approved.run("status").out


def test_a_declined_design_has_not_passed(approved):
    approved.ok("tokens decline")
    assert not re.search(r"pass|FAIL", approved.run("status").out)


def test_a_design_that_was_moved_can_be_let_go(approved):
    shutil.move(approved.path(FOLDER), approved.path("look"))
    approved.ok(commands_in(approved.run("status").out)[0])
    assert "declined" in approved.run("status").out


def test_starting_again_says_what_it_costs(approved):
    start = f"tokens start {FOLDER} --request x"
    assert "takes the place of run 1" in approved.ok(start)["message"]
    assert "takes the place" not in approved.ok(start)["message"]


def test_after_the_prospects_comes_the_writing(prospected):
    prospected.write(SPEC, "# Ferry\n")
    assert "Next: write the design" in prospected.gate.data["message"]


def test_a_person_who_is_to_judge_is_sent_a_page(prospected):
    due = next(each for each in prospected.json("tokens gate").findings if "assay" in each["key"])
    assert prospected.ok(commands_in(due["fix"])[-1])["roles"] == ["fidelity-critic"]
