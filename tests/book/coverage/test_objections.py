"""A read of changes closes what it held, and a NOT-OK holds that open."""

import pytest

STALE = ["beta-stale"]


def reword(novel):
    novel.reword(2, 5)


def add(novel):
    novel.insert(2, 1)


def cut(novel):
    novel.cut(2, 1)


def move(novel):
    novel.paste(2, 1, novel.cut(2, 3))


@pytest.fixture(params=[reword, add, cut, move])
def refused(passed, request):
    """Ben has said NOT-OK to one change, in or after the first paragraph of chapter 2."""
    passed.ok("snapshot before")
    request.param(passed)
    passed.late_form = passed.send("changes", "Cy")
    passed.says("Ben", "changes", "NOT-OK")
    return passed


def test_no_carry_or_other_reader_closes_it_but_its_own_reader_does(refused):
    assert not refused.carries()
    refused.receive("changes", "Cy", refused.late_form, verdict="OK")
    assert refused.shut_by() == STALE
    refused.beta("Ann", 9)
    assert refused.shut_by() == STALE
    refused.says("Ben", "changes", "OK")
    assert refused.shut_by() == []


def test_setting_its_reader_aside_lifts_it(refused):
    refused.json("reader set-aside Ben --reason Taste")
    refused.receive("changes", "Cy", refused.late_form, verdict="OK")
    assert refused.shut_by() == []


def test_a_changed_version_must_be_read_and_not_carried(refused):
    refused.reword(2, 25)
    assert not refused.carries()
    refused.says("Cy", "changes", "OK")
    assert refused.shut_by() == []


def test_going_back_to_what_was_read_needs_nobody(refused):
    refused.ok("snapshot restore before")
    assert refused.shut_by() == []


def test_an_ok_to_other_passages_does_not_lift_it(refused):
    refused.ok("snapshot refused")
    refused.ok("snapshot restore before")
    refused.reword(5, 1)
    refused.says("Ben", "changes", "OK")
    refused.ok("snapshot restore refused")
    assert not refused.carries()


def test_once_a_changed_version_is_read_it_can_be_carried_again(passed):
    reword(passed)
    passed.says("Ben", "changes", "NOT-OK")
    reword(passed)
    passed.says("Cy", "changes", "OK")
    passed.reword(2, 1)
    assert passed.carries()


def test_a_model_that_is_only_asked_again_lifts_nothing(passed):
    passed.reword(2, 10)
    passed.model("changes", "NOT-OK")
    passed.model("changes", "OK")
    assert passed.shut_by() == STALE
    passed.reword(2, 1)
    passed.model("changes", "OK")
    assert passed.shut_by() == []


def test_an_ok_closes_only_what_its_packet_held(passed):
    passed.reword(2, 60)
    form = passed.send("changes", "Ben")
    passed.reword(3, 60)
    passed.receive("changes", "Ben", form, verdict="OK")
    assert passed.shut_by() == STALE
    assert {each["file"][-5:] for each in passed.ok("read coverage")["passages"]} == {"03.md"}


def test_an_ok_does_not_pass_a_book_that_failed(novel):
    novel.beta("Ann", 5)
    novel.reword(2, 60)
    novel.says("Ben", "changes", "OK")
    assert novel.shut_by() == ["beta-revise"]
