"""A change that is taken back or declined leaves the last hand-off standing."""

import json

import pytest

from tests.tokens.designs import FIDELITY, HARMONY, receipt
from tests.tokens.systems import LOOK, OUT, START, System
from tests.tokens.test_changes import ship
from tests.tokens.test_verify import faults

CSS = f"{OUT}/tokens.css"


@pytest.fixture
def shipped(tmp_path):
    system = System(tmp_path / "system").write_system().start().approve()
    system.ok("tokens handoff")
    return system


def reject(system, amount, role=HARMONY):
    system.change_radius(amount)
    assert ship(system, {role: receipt(role, "REJECT")}).data["stopped_at"] == "review"


@pytest.mark.parametrize("how_far", ["sealed", "approved", "rejected", "declined"])
def test_a_change_that_is_taken_back_needs_no_command(shipped, how_far):
    shipped.change_radius()
    shipped.ok("tokens seal")
    if how_far == "approved":
        shipped.approve()
    elif how_far == "rejected":
        reject(shipped, 8)
    elif how_far == "declined":
        shipped.ok("tokens decline")
    assert faults(shipped)
    shipped.change_radius(6)
    assert faults(shipped) == []
    for line in ("tokens gate", "status", "tokens ship"):
        done = shipped.run(line)
        assert (done.code, "was taken back" in " ".join(done.out.split())) == (0, True)
        assert "Too warm" not in done.out

    shipped.ok("tokens handoff")
    receipts = json.loads(shipped.read(f"{OUT}/manifest.json"))["receipts"]
    assert [each["round"] for each in receipts if each["ok"]] == [1, 1, 1]
    shipped.change_radius(8)
    assert shipped.json("tokens handoff").code == 1
    shipped.change_radius(9)
    assert ship(shipped).code == 0
    assert "6px → 9px" in shipped.prompt(HARMONY)
    assert faults(shipped) == []


def test_only_the_last_hand_off_comes_back_and_only_with_its_exports(shipped):
    shipped.change_radius(8)
    assert ship(shipped).code == 0
    shipped.change_radius(6)
    shipped.ok("tokens seal")
    shipped.assert_shut("design.assay")
    shipped.change_radius(8)
    shipped.append(CSS, "a {}\n")
    assert [found[0] for found in faults(shipped)] == ["handoff.changed"]


def test_taking_back_lifts_a_deadlock_for_the_hand_off_alone(shipped):
    for amount in (7, 8, 9):
        reject(shipped, amount, FIDELITY)
    shipped.change_radius(6)
    assert faults(shipped) == []
    shipped.ok("tokens handoff")
    shipped.change_radius(10)
    assert "deadlocked" in ship(shipped).data["message"]


def test_content_that_was_rejected_since_does_not_come_back(shipped):
    shipped.append(LOOK, "\n")
    shipped.ok("tokens seal")
    shipped.record(FIDELITY, receipt(FIDELITY, "REJECT"))
    shipped.change_radius(6)
    shipped.assert_shut("work.rejected")
    assert faults(shipped)


def test_a_new_waiver_is_not_undone_by_an_edit_and_its_return(shipped):
    shipped.ok("tokens waive --reason Other")
    for amount in (8, 6):
        shipped.change_radius(amount)
        shipped.ok("tokens seal")
    shipped.assert_shut("design.assay")


def test_a_declined_change_ships_only_when_it_is_taken_up_again(shipped):
    shipped.change_radius()
    for _ in range(2):
        said = shipped.ok("tokens decline")["message"]
        assert f"hand-off stands. To take the edit back, restore {LOOK}" in said
    shipped.append(LOOK, "\n")
    assert ship(shipped).data["stopped_at"] == "approval"
    shipped.assert_shut("work.declined")
    shipped.ok("tokens continue --reason Wanted")
    assert ship(shipped).code == 0
    assert faults(shipped) == []


def test_a_declined_change_may_be_revised_but_a_new_run_is_no_revision(shipped):
    shipped.change_radius(8)
    shipped.ok("tokens decline")
    shipped.change_radius(7)
    assert ship(shipped).code == 0
    shipped.change_radius(8)
    shipped.start(START).assert_shut("work.declined")


def test_declining_a_new_layout_is_no_decline_of_what_it_says(shipped):
    shipped.append(LOOK, "\n")
    shipped.ok("tokens decline")
    shipped.assert_shut("work.declined")
    shipped.change_radius(6)
    assert shipped.start(START).approve().gate.code == 0


def test_a_second_decline_after_taking_back_leaves_the_design_standing(shipped):
    shipped.change_radius()
    shipped.ok("tokens decline")
    shipped.change_radius(6)
    assert "`vellum tokens decline --whole`" in shipped.json("tokens decline").data["error"]
    assert faults(shipped) == []


def test_declining_the_whole_says_what_verify_will_do(shipped):
    assert "`vellum tokens verify` now fails" in shipped.ok("tokens decline --whole")["message"]


def test_verify_names_the_command_that_mends_a_changed_source(shipped):
    shipped.change_radius()
    for _ in range(2):
        out = shipped.run("tokens verify --format github").out
        assert "vellum tokens ship" in out
        assert not any(each in out for each in ("tokens seal", "tokens handoff", "Not done"))
        shipped.ok("tokens seal")
