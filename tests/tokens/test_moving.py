"""Moving or renaming a design's files needs approval alone, unless something else changes."""

import pytest

from tests.tokens.designs import FIDELITY, receipt, token
from tests.tokens.systems import BASE, LOOK, OUT, SETTINGS, System
from tests.tokens.test_in_place import ON_FOLDER, ON_RESOLVER, RESOLVER, resolver

MOVED = "tokens start --in-place design --request Harbour"


@pytest.fixture
def system(tmp_path):
    return System(tmp_path / "system").write_system()


def hand_off(system, line=ON_FOLDER):
    system.start(line).approve().ok("tokens handoff")


def move(system, old, new):
    system.path(old).rename(system.path(new))


def assert_approval_is_enough(system):
    assert system.ok("tokens diff")["layout_only"]
    assert system.json("tokens verify").code == 1
    assert system.json("tokens handoff").code == 1
    assert system.json("tokens ship").data["stopped_at"] == "approval"
    system.ok("tokens ship --yes")
    assert [each["folders"] for each in system.ok("tokens verify")["designs"]] == [[OUT]]


def assert_judges_are_due(system):
    assert system.json("tokens ship --yes").data["stopped_at"] == "review"


def test_a_moved_folder_needs_approval_alone(system):
    hand_off(system)
    move(system, "ui", "design")
    assert "--request Harbour" in system.gate.data["message"]
    system.start(MOVED)
    assert "design/look.json: moved from ui/look.json" in system.run("tokens diff").out
    assert_approval_is_enough(system)
    system.replace("design/look.json", "6", "8")
    assert system.ok("tokens diff")["summary"] == "1 token changed."
    assert_judges_are_due(system)


def test_a_move_can_be_taken_back(system):
    hand_off(system)
    move(system, "ui", "design")
    system.ok(MOVED)
    move(system, "design", "ui")
    system.ok(ON_FOLDER)
    system.ok("tokens verify")


def test_a_renamed_file_needs_approval_alone(system):
    hand_off(system)
    move(system, LOOK, "ui/a-purposes.json")
    assert [each["moved_from"] for each in system.ok("tokens diff")["files"]] == [LOOK]
    assert_approval_is_enough(system)


def test_a_resolver_may_follow_a_renamed_file(system):
    system.write(RESOLVER, resolver("base.json", "look.json"))
    hand_off(system, ON_RESOLVER)
    move(system, LOOK, "ui/purposes.json")
    system.write(RESOLVER, resolver("base.json", "purposes.json"))
    assert_approval_is_enough(system)
    system.write(RESOLVER, resolver("purposes.json", "base.json"))
    assert_judges_are_due(system)


def test_a_rename_that_lets_another_file_win_needs_the_judges(system):
    system.write_tokens("ui/a.json", {"corner.card": token("dimension", "2px")})
    hand_off(system)
    move(system, "ui/a.json", "ui/z.json")
    assert "6px → 2px" in system.run("tokens diff").out
    assert_judges_are_due(system)


@pytest.mark.parametrize(
    "edit", [(LOOK, "6", "8"), (SETTINGS, "{", '{"export": {"prefix": "ds"}, ')]
)
def test_an_edit_that_comes_with_a_move_is_judged_as_a_change(system, edit):
    hand_off(system)
    system.replace(*edit)
    move(system, "ui", "design")
    system.ok(MOVED)
    assert_judges_are_due(system)


def test_a_move_is_no_way_round_a_reject(system):
    hand_off(system)
    system.append(BASE, "\n")
    system.ok("tokens seal")
    system.record(FIDELITY, receipt(FIDELITY, "REJECT"))
    move(system, "ui", "design")
    system.start(MOVED).assert_shut("work.rejected")


@pytest.mark.parametrize(
    ("options", "what"),
    [
        ("--request Ferry", "the request"),
        ("--source story.md", "the sources"),
        ("--waive-prospects Other", "the waiver"),
    ],
)
def test_with_anything_new_for_the_judges_the_whole_is_judged(system, options, what):
    hand_off(system)
    system.write("story.md", "A night ferry.\n")
    move(system, "ui", "design")
    assert f"a change to {what}" in system.ok(f"{MOVED} {options}")["message"]
    system.assert_shut("design.assay")
