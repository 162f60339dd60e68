"""An author who slips, or changes their mind. Every verdict here is a model-written fixture."""

import re

from tests.book.readers import fill
from tests.support import chapter


def names(novel):
    return sorted(row["name"] for row in novel.ok("reader list")["readers"] if row["counts"])


def test_undo_passes_over_decisions_about_readers(passed):
    passed.ok("chapter move 2 3")
    passed.beta("Bo", 4)
    passed.ok("reader set-aside Bo --reason Kin")
    assert "chapter move" in passed.ok("undo --dry-run")["message"]


def test_two_people_who_were_joined_are_parted_again(novel):
    novel.beta("Bo", 4)
    novel.beta("Di", 8)
    assert "reader restore Bo" in novel.ok("reader rename Bo Di")["message"]
    assert not novel.shut_by()
    novel.ok("reader restore Bo")
    assert names(novel) == ["Bo", "Di"]
    assert novel.shut_by() == ["beta-revise"]


def test_a_file_under_the_wrong_name_moves_alone(pivotal):
    pivotal.says("Ann", "blind 4", "ENGAGED")
    file = fill(pivotal, pivotal.send("beta", "Bo"), 8)
    pivotal.ok("read record beta --yes --reader Ann", str(file))
    advice = pivotal.ok("read record beta --reader Bo", str(file))["message"]
    assert pivotal.run("reader rename Ann Bo --packet nonesuch").code == 2
    pivotal.ok(re.search("`vellum (reader rename .*?)`", advice)[1])
    assert names(pivotal) == ["Ann", "Bo"]
    assert not pivotal.shut_by()


def test_the_author_is_not_their_own_reader_of_changes(passed):
    passed.insert(2, 3, count=4)
    said = "read record changes --yes --answer verdict=OK --reader"
    assert "is the author" in passed.json(said, "a model").out
    assert "is the author" in passed.json(said, "me, the author").out
    assert passed.shut_by() == ["beta-stale"]
    passed.ok(said, "Cy")
    assert not passed.shut_by()


def test_a_lost_is_still_told_when_its_chapter_is_no_longer_pivotal(pivotal):
    pivotal.beta("Ann", 8)
    assert "LOST" not in pivotal.run("outline pivotal 3 --off").out
    pivotal.says("Bea", "blind 4", "LOST")
    for command in ("outline pivotal 4 --off", "status", "readiness"):
        assert "was LOST in chapter 4" in " ".join(pivotal.run(command).out.split())
    assert not pivotal.shut_by()


def test_a_book_that_was_put_down_is_not_said_to_have_changed(novel):
    novel.beta("Ann", stopped_at=4)
    assert novel.shut_by() == ["beta-revise"]
    assert "carry" not in novel.run("status").out


def test_nobody_is_credited_with_a_verdict_that_they_did_not_give(novel):
    novel.beta("Ann", 10)
    novel.beta("Bo", stopped_at=5)
    novel.beta("Cy", 7)
    shown = " ".join(novel.run("status").out.split())
    assert "PASS from Ann, Bo (put it down) and Cy (said REVISE)" in shown


def test_an_excerpt_is_verified_by_what_it_prints(passed):
    passed.insert(5, 3, count=4)
    passed.ok("export build --chapters 1-2 --out sample")
    passed.ok("export verify sample")
    passed.reword(1, 5)
    assert passed.json("export verify sample").code == 1


def test_a_reader_who_said_revise_is_asked_only_about_what_is_new(novel):
    novel.beta("Ann", 6)
    novel.reword(2, 20)
    advice = novel.ok("status")["next"][0]["fix"]
    assert "`vellum read packet beta --reader Ann --since`" in advice
    novel.beta("Ann", 8, "--since")
    assert not novel.shut_by()


def test_a_removed_chapter_is_not_blamed_on_its_neighbour(passed):
    passed.path(chapter(5)).unlink()
    assert "a chapter that was cut" in " ".join(passed.carry().out.split())
