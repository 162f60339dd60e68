"""A blind verdict, and `pivotal`, follow their paragraphs."""

import pytest

from tests.support import BLIND, chapter, outline


def blind(novel):
    """Why the blind gates are shut, such as `04-lost`."""
    reasons = (each for each in novel.shut_by() if each.startswith("blind"))
    return [each.removeprefix("blind-chapter-") for each in reasons]


@pytest.fixture
def engaged(pivotal):
    pivotal.says("Bo", "blind 4", "ENGAGED")
    pivotal.beta("Ann", 8)
    return pivotal


@pytest.fixture
def lost(pivotal):
    pivotal.beta("Ann", 8)
    pivotal.ok("snapshot before")
    pivotal.says("Bo", "blind 4", "LOST")
    return pivotal


@pytest.mark.parametrize(("words", "reasons"), [(0, ["04-lost"]), (50, ["04-lost"]), (51, [])])
def test_a_lost_stands_for_its_round(lost, words, reasons):
    lost.reword(4, words)
    lost.says("Cy", "blind 4", "ENGAGED")
    assert blind(lost) == reasons


def test_only_its_own_reader_takes_back_a_lost(lost):
    lost.model("blind 4", "ENGAGED")
    assert blind(lost) == ["04-lost"]
    lost.says("Bo", "blind 4", "ENGAGED")
    assert blind(lost) == []


@pytest.mark.parametrize("verdicts", [("LOST", "ENGAGED"), ("ENGAGED", "LOST")])
def test_a_models_lost_stands_whenever_it_came_until_a_person_reads(pivotal, verdicts):
    for verdict in verdicts:
        pivotal.model("blind 4", verdict)
    assert blind(pivotal) == ["04-lost"]
    pivotal.says("Bo", "blind 4", "ENGAGED")
    assert blind(pivotal) == []


def test_no_restore_or_undo_hides_a_lost(lost):
    lost.ok("snapshot restore before")
    assert blind(lost) == ["04-lost"]
    lost.json("undo")
    lost.json("undo")
    assert blind(lost) == ["04-lost"]


def test_a_lost_cannot_be_retyped(lost):
    lost.write(BLIND, lost.read(BLIND).replace("LOST", "ENGAGED"))
    assert "04-lost" in blind(lost)
    lost.write(BLIND, "---\nverdict: ENGAGED\nrun_stamp: blind-reader ENGAGED 2025-03-01\n---\n")
    assert lost.json("read adopt blind 4").code != 0
    assert "04-lost" in blind(lost)


@pytest.mark.parametrize(
    ("command", "chapters"),
    [
        ("chapter split 4 --scene 2", [4, 5]),
        ("chapter join 3", [3]),
        ("chapter join 4", [4]),
        ("chapter move 4 1", [1]),
        ("scene move 4 2 --to 1", [1, 4]),
        ("scene move 1 2 --to 4", [4]),
    ],
)
def test_a_lost_follows_its_paragraphs(lost, command, chapters):
    lost.ok(command)
    for number in chapters:
        assert "pivotal: true" in lost.read(outline(number)) + lost.read(chapter(number))
        lost.says("Cy", f"blind {number}", "ENGAGED")
    assert blind(lost) == [f"{number:02d}-lost" for number in chapters]
    lost.ok("snapshot restore before")
    assert blind(lost) == ["04-lost"]


def split_by_hand(novel):
    novel.add_chapter(6, novel.get(5))
    novel.put(5, novel.cut(4, 17, 6)[1:])
    return [4, 5]


def join_by_hand(novel):
    novel.paste(4, 23, novel.get(5))
    for file in (chapter(5), outline(5)):
        novel.path(file).unlink()
    return [4]


def move_by_hand(novel):
    novel.paste(1, 6, novel.cut(4, 6, 6))
    return [1, 4]


@pytest.mark.parametrize("rearrange", [split_by_hand, join_by_hand, move_by_hand])
def test_a_lost_follows_paragraphs_that_are_moved_by_hand(lost, rearrange):
    chapters = rearrange(lost)
    for number in chapters:
        lost.says("Cy", f"blind {number}", "ENGAGED")
    assert blind(lost) == [f"{number:02d}-lost" for number in chapters]


def test_a_new_chapter_in_its_place_does_not_shed_a_lost(lost):
    lost.paste(5, 0, lost.get(4))
    lost.put(4, [lost.paragraph() for _ in range(20)])
    lost.says("Cy", "blind 4", "ENGAGED")
    assert "05-lost" in blind(lost)
    lost.reword(5, 60)
    lost.says("Cy", "blind 5", "ENGAGED")
    assert blind(lost) == []


@pytest.mark.parametrize(
    "command", ["chapter split 4 --scene 2", "chapter join 3", "chapter join 4"]
)
def test_a_split_or_a_join_needs_no_reader(engaged, command):
    engaged.ok(command)
    assert blind(engaged) == []
    engaged.carry()  # For a title.
    assert engaged.shut_by() == []
    engaged.ok("undo")
    assert engaged.shut_by() == []


def test_a_split_by_hand_needs_no_reader_and_both_halves_stay_pivotal(engaged):
    split_by_hand(engaged)
    engaged.carry()  # For the titles.
    assert engaged.shut_by() == []
    engaged.reword(5, 5)
    assert blind(engaged) == ["05-stale"]


def test_the_author_may_say_that_half_of_a_split_chapter_is_not_pivotal(engaged):
    engaged.ok("chapter split 4 --scene 2")
    engaged.reword(5, 5)
    assert blind(engaged) == ["05-stale"]
    engaged.ok("outline pivotal 5 --off")
    assert blind(engaged) == []


@pytest.mark.parametrize(
    "move", ["scene move 4 2 --to 1 --as 2", "scene move 1 2 --to 4 --as 2", move_by_hand]
)
def test_a_moved_scene_needs_one_read_of_its_joins_for_both_gates(engaged, move):
    move(engaged) if callable(move) else engaged.ok(move)
    assert "04-stale" in blind(engaged)
    assert not engaged.carries()
    engaged.says("Cy", "changes", "OK")
    assert engaged.shut_by() == []


@pytest.mark.parametrize(("words", "carries"), [(50, True), (51, False)])
def test_a_blind_verdict_is_carried_within_the_allowance(engaged, words, carries):
    engaged.reword(4, words)
    engaged.beta("Ann", 8)
    assert engaged.carries() == carries


@pytest.mark.parametrize(("words", "reasons"), [(80, []), (81, ["04-stale"])])
def test_a_blind_verdict_lapses_by_its_chapters_words(engaged, words, reasons):
    engaged.reword(4, words)
    engaged.says("Cy", "changes", "OK")
    assert engaged.shut_by() == [f"blind-chapter-{each}" for each in reasons]


def test_new_prose_beside_a_joined_chapter_is_still_unread(engaged):
    engaged.ok("chapter join 4")
    engaged.insert(4, 3)
    assert blind(engaged) == ["04-stale"]


def test_after_a_join_one_chapters_verdict_does_not_replace_the_others(pivotal):
    pivotal.ok("outline pivotal 5")
    pivotal.says("Bo", "blind 4", "LOST")
    pivotal.says("Bo", "blind 5", "ENGAGED")
    pivotal.ok("chapter join 4")
    assert blind(pivotal) == ["04-lost"]
    pivotal.says("Bo", "blind 4", "ENGAGED")
    assert blind(pivotal) == []


def test_after_a_join_a_revised_half_keeps_its_own_round(pivotal):
    pivotal.ok("outline pivotal 5")
    pivotal.says("Bo", "blind 4", "LOST")
    pivotal.says("Cy", "blind 5", "ENGAGED")
    pivotal.reword(4, 60)
    pivotal.ok("chapter join 4")
    pivotal.json("read packet changes --reader Dot")
    assert "04-lost" in blind(pivotal)


def test_after_a_join_a_person_on_one_half_does_not_silence_a_model_on_the_other(pivotal):
    pivotal.ok("outline pivotal 5")
    pivotal.model("blind 4", "LOST")
    pivotal.says("Cy", "blind 5", "ENGAGED")
    pivotal.ok("chapter join 4")
    assert blind(pivotal) == ["04-lost"]


def test_joining_two_chapters_that_passed_needs_no_reader(pivotal):
    pivotal.ok("outline pivotal 5")
    pivotal.model("blind 4", "ENGAGED")
    pivotal.says("Cy", "blind 5", "ENGAGED")
    pivotal.ok("chapter join 4")
    assert blind(pivotal) == []


def test_a_pivotal_chapter_that_nobody_read_is_not_passed_by_a_join(engaged):
    engaged.ok("outline pivotal 5")
    engaged.ok("chapter join 4")
    assert not engaged.carries()


def test_a_reader_can_take_back_a_lost_on_a_scene_that_went_to_another_chapter(lost):
    lost.ok("scene move 4 2 --to 1")
    lost.says("Bo", "blind 4", "ENGAGED")
    assert "01-lost" in blind(lost)
    lost.says("Bo", "blind 1", "ENGAGED")
    assert blind(lost) == []


def test_a_report_is_not_doubted_for_naming_a_reader_whose_prose_has_moved_on(pivotal):
    pivotal.ok("outline pivotal 5")
    pivotal.says("Bo", "blind 5", "ENGAGED")
    pivotal.ok("scene move 5 1 --to 4")
    pivotal.says("Cy", "blind 4", "ENGAGED")
    pivotal.ok("scene move 4 5 --to 5 --as 1")
    assert "04-provenance" not in blind(pivotal)


def test_a_report_that_was_edited_is_mended_before_a_carry_is_advised(engaged):
    engaged.replace(BLIND, "verdict: ENGAGED", "verdict: STALLED")
    engaged.reword(4, 1)
    assert "`vellum read restore blind 4`" in engaged.json("status").data["next"][0]["fix"]
