"""Two people work on a board, and git merges their branches."""

import subprocess
from contextlib import suppress

import pytest

from tests.board.boards import HOME, LOGS


def merged(desk, ours, theirs):
    desk.commit()
    desk.git("branch", "theirs")
    desk.ok(ours)
    desk.commit()
    desk.git("checkout", "theirs")
    desk.ok(theirs)
    desk.commit()
    desk.git("checkout", "-")
    with suppress(subprocess.CalledProcessError):  # The canvas may conflict.
        desk.git("merge", "--no-edit", "theirs")


def test_the_ledger_and_the_indexes_merge_by_themselves(desk):
    merged(desk, "board add-idea One --tag plot", "board add-idea Two --tag plot")
    assert "kept" not in desk.ok("board index")["message"]
    desk.ok("board canvas")
    report = desk.ok("board check")
    assert (report["ledger"], report["behind"]["ideas"]) == ("whole", ["one", "two"])
    assert desk.found("index") + desk.found("canvas") == []


@pytest.mark.parametrize("order", [1, -1])
def test_a_sync_does_not_cover_an_idea_from_another_branch(desk, order):
    merged(desk, *["board add-idea One", "board synced --reason Done --yes"][::order])
    desk.ok("board add-source books Tides")
    assert desk.ok("board check")["behind"]["ideas"] == ["one"]
    desk.ok("board synced --reason Done --yes")
    assert desk.ok("board check")["behind"]["ideas"] == []


def test_the_advice_for_a_ledger_in_conflict_leaves_it_whole(desk):
    desk.path(f"{HOME}/.gitattributes").unlink()
    merged(desk, "board add-source books One", "board add-idea Two")
    assert "Keep the entries of both sides" in desk.run("board check").out
    lines = desk.read(LOGS).splitlines(keepends=True)
    desk.write(LOGS, "".join(line for line in lines if line[0] not in "<=>"))
    assert desk.ok("board check")["ledger"] == "whole"


@pytest.mark.parametrize("order", [1, -1])
def test_a_sync_covers_an_entry_written_by_hand_before_the_branches_parted(desk, order):
    desk.append(LOGS, "- 2030-01-01 · early · updated\n")
    merged(desk, *["board add-idea One", "board synced --reason Done --yes"][::order])
    assert desk.ok("board check")["behind"]["ideas"] == ["one"]
