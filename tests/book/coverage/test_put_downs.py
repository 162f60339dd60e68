"""A put-down point stands while its chapter does, wherever that goes."""

import pytest

from tests.support import AXES, BETA, chapter

REVISE = ["beta-revise"]


@pytest.fixture
def ticked(novel):
    """Ann liked the book, but would have put it down in chapter 3."""
    novel.beta("Ann", 9, put_down_points="chapter 3: slow")
    return novel


def is_still_shut(novel):
    """Whether the book fails even when someone else reads it as it stands, and loves it."""
    novel.beta("Ben", 10)
    reasons = novel.shut_by()
    assert reasons in ([], REVISE)
    return bool(reasons)


@pytest.mark.parametrize(
    ("point", "shuts"),
    [("chapter 3: slow", True), ("chapter 4: slow", False), ("chapter 4: like chapter 2", False)],
)
def test_only_one_in_the_opening_fails_the_book(novel, point, shuts):
    novel.beta("Ann", 9, put_down_points=point)
    assert is_still_shut(novel) == shuts


@pytest.mark.parametrize("paragraphs", [5, 30])
def test_it_outlives_its_round(ticked, paragraphs):
    ticked.insert(5, 2, paragraphs)
    assert is_still_shut(ticked)


def test_it_outlives_its_read_and_no_model_lifts_it(ticked):
    ticked.insert(5, 2, 30)
    ticked.model("beta", "PASS")
    assert ticked.shut_by() == REVISE


@pytest.mark.parametrize(("words", "shuts"), [(50, True), (51, False)])
def test_it_stands_while_its_chapter_is_near(ticked, words, shuts):
    ticked.reword(3, words)
    assert is_still_shut(ticked) == shuts


def test_a_later_packet_lifts_it_only_if_it_held_the_chapter(ticked):
    ticked.reword(5, 5)
    ticked.beta("Ann", 9, "--since")
    assert ticked.shut_by() == REVISE
    ticked.reword(3, 5)
    ticked.beta("Ann", 9, "--since")
    assert ticked.shut_by() == []


def test_a_later_packet_that_they_had_no_time_for_lifts_nothing(ticked):
    ticked.beta("Ann", ran_out_at=1)
    assert ticked.shut_by() == REVISE
    ticked.beta("Ann", 9)
    assert ticked.shut_by() == []


@pytest.mark.parametrize(
    "command",
    [
        "chapter move 3 5",
        "chapter split 1 --scene 3",
        "chapter split 3 --scene 2",
        "chapter join 3",
        "chapter join 2",
        "scene move 3 2 --to 5",
        "scene move 5 2 --to 3",
    ],
)
def test_no_rearranging_lifts_it(ticked, command):
    ticked.ok(command)
    assert is_still_shut(ticked)


def test_no_rearranging_by_hand_lifts_it(ticked):
    third, fifth = ticked.get(3), ticked.get(5)
    ticked.put(3, fifth)
    ticked.put(5, third[:11])
    ticked.add_chapter(6, third[12:])
    assert is_still_shut(ticked)


def test_a_new_chapter_under_its_number_does_not_inherit_it(ticked):
    ticked.put(3, [ticked.paragraph() for _ in range(20)])
    assert not is_still_shut(ticked)


def test_a_later_one_fails_the_book_once_it_is_in_the_opening(novel):
    novel.beta("Ann", 9, put_down_points="chapter 4: slow")
    novel.ok("chapter move 4 1")
    assert is_still_shut(novel)
    novel.ok("undo")
    assert novel.shut_by() == []


def test_one_who_gave_up_cannot_pass_the_book_alone_and_covers_only_what_they_read(novel):
    novel.beta("Ben", 8)
    novel.reword(1, 5)
    novel.reword(5, 5)
    novel.beta("Ann", stopped_at=4)
    assert novel.shut_by() == ["beta-stale"]
    assert [each["file"] for each in novel.ok("read coverage")["passages"]] == [chapter(5)]
    novel.json("reader set-aside Ben --reason Kin")
    assert "beta-revise" in novel.shut_by()


def test_setting_aside_one_chapter_keeps_their_scores_and_their_reading(ticked):
    ticked.json("reader set-aside Ann --chapter 2 --reason Taste")
    assert ticked.shut_by() == REVISE
    ticked.json("reader set-aside Ann --chapter 3 --reason Taste")
    assert ticked.shut_by() == []
    ticked.ok("chapter split 3 --scene 2")
    assert ticked.shut_by() == []


@pytest.mark.parametrize("paragraphs", [5, 30])
def test_a_models_stands_against_other_models_but_not_against_people(novel, paragraphs):
    novel.model("beta", "REVISE", more="put_down_points: ['chapter 2: slow']")
    novel.insert(5, 2, paragraphs)
    novel.model("beta", "PASS", "two")
    assert novel.shut_by() == REVISE
    assert not is_still_shut(novel)


def test_a_report_from_elsewhere_does_not_lift_a_models(novel):
    novel.model("beta", "REVISE", more="put_down_points: ['chapter 2: slow']")
    novel.insert(5, 2, 30)
    stamp = "run_stamp: beta-reader PASS 2025-03-01"
    novel.write(BETA, f"---\nverdict: PASS\nscore: 8\naxes: {AXES}\n{stamp}\n---\n")
    novel.json("read adopt beta")
    assert novel.shut_by() == REVISE
