"""A merge of two branches comes to the same, however their records interleave in time."""

import json
import shutil
from copy import copy

import pytest

from tests.plan.plans import CRITICS, PLAN, Workshop
from tests.tokens.designs import FIDELITY, HARMONY, RIGOR, receipt
from tests.tokens.systems import LOOK, System
from vellum.core.text.decoding import digest


def branch_of(project):
    other = copy(project)
    other.root = project.root.with_name("branch")
    shutil.copytree(project.root, other.root)
    return other


def merges(kept, other, step=5):
    """Merges the other's record into the kept project, and yields, for every `step`th order."""
    shutil.copytree(other.path(".vellum/objects"), kept.path(".vellum/objects"), dirs_exist_ok=True)
    sides = [each.journal.read_text().splitlines() for each in (kept, other)]
    shared = [line for line in sides[0] if line in sides[1]]
    ours, theirs = (side[len(shared) :] for side in sides)
    orders = [[*ours[:cut], *theirs, *ours[cut:]] for cut in range(len(ours) + 1)]
    orders += ([*theirs[:cut], *ours, *theirs[cut:]] for cut in range(1, len(theirs)))
    orders.append(sorted(ours + theirs, key=lambda x: (ours if x in ours else theirs).index(x)))
    for order in (*orders[:-1:step], orders[len(ours)], orders[-1]):
        kept.journal.write_text("".join(f"{line}\n" for line in retimed([*shared, *order])))
        yield


def retimed(lines):
    """The same records, as if they had been written a second apart in this order."""
    renamed = {}
    for second, line in enumerate(lines):
        for old, new in renamed.items():
            line = line.replace(old, new).replace(old[:12], new[:12])
        record = json.loads(line) | {"time": f"2020-01-01T00:00:{second:02}Z"}
        old = record.pop("hash")
        renamed[old] = digest(json.dumps(record, sort_keys=True, separators=(",", ":")))
        yield json.dumps(record | {"hash": renamed[old]})


@pytest.fixture
def system(tmp_path):
    return System(tmp_path / "system").write_system().start()


@pytest.fixture
def shipped(system):
    system.approve().ok("tokens handoff")
    return system


def ship(system, amount):
    system.change_radius(amount)
    system.ok("tokens seal")
    system.approve().ok("tokens handoff")


def reject(system, amount):
    system.change_radius(amount)
    system.ok("tokens seal")
    system.record(FIDELITY, receipt(FIDELITY, "REJECT"))


@pytest.mark.parametrize("there", ["rejected", "declined", "shipped", "shipped alike"])
def test_the_hand_off_that_a_merge_kept_verifies(shipped, there):
    other = branch_of(shipped)
    ship(shipped, 10)
    if there == "rejected":
        reject(other, 7)
    elif there == "declined":
        other.change_radius(7)
        other.ok("tokens decline")
    else:
        ship(other, 7 if there == "shipped" else 10)
    # Of two hand-offs of one version, git has the person choose a manifest.
    command = "gate" if there == "shipped alike" else "verify"
    for _ in merges(shipped, other, 1 if there == "rejected" else 5):
        shipped.ok(f"tokens {command}")
    shipped.change_radius(11)
    assert shipped.json("tokens verify").code == 1
    later = "7px" if there == "shipped" else "10px"
    assert f"{later} → 11px" in shipped.run("tokens diff").out
    ship(shipped, 11)
    shipped.ok("tokens verify")


def test_the_other_branchs_reject_holds_for_its_own_content(shipped):
    other = branch_of(shipped)
    ship(shipped, 10)
    reject(other, 7)
    shipped.change_radius(7)
    for _ in merges(shipped, other):
        assert "work.rejected" in shipped.blockers()


def test_a_reject_of_what_was_handed_off_beats_the_hand_off(shipped):
    other = branch_of(shipped)
    ship(shipped, 10)
    reject(other, 10)
    for _ in merges(shipped, other):
        assert {"work.rejected", "design.assay"} <= shipped.blockers()


def test_a_mix_of_both_branches_needs_the_judges(shipped):
    other = branch_of(shipped)
    ship(shipped, 10)
    ship(other, 7)
    shipped.replace(LOOK, "10", "8")
    for _ in merges(shipped, other):
        assert shipped.json("tokens ship --yes").data["stopped_at"] == "review"


def test_approvals_of_one_version_add_up(system):
    system.pass_reviews([FIDELITY])
    other = branch_of(system)
    system.pass_reviews([HARMONY])
    other.pass_reviews([RIGOR])
    for _ in merges(system, other):
        system.ok("tokens gate")


def test_rejections_on_both_branches_add_up_to_a_deadlock(shipped):
    other = branch_of(shipped)
    reject(shipped, 7)
    reject(other, 8)
    reject(other, 9)
    for _ in merges(shipped, other):
        assert "design.deadlock" in shipped.blockers()


def test_a_run_that_either_branch_ended_is_over(shipped):
    other = branch_of(shipped)
    ship(shipped, 10)
    other.ok("tokens decline --whole")
    for _ in merges(shipped, other):
        assert "design.declined" in shipped.blockers("verify")


def test_a_plan_stays_approved_beside_a_revision_that_was_dropped(tmp_path):
    shop = Workshop(tmp_path / "shop")
    shop.write_plan()
    shop.ok(f"plan start {PLAN} --request Search")
    other = branch_of(shop)
    shop.approve_as(*CRITICS)
    shop.ok("plan approve")
    other.revise()
    other.review(CRITICS[0], "REJECT")
    for _ in merges(shop, other):
        assert shop.ok("plan gate")["approved"]
    shop.ok("plan handoff")
