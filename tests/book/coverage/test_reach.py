"""How far a verdict reaches, and what the author may sign for."""

import base64

import pytest

from tests.book.readers import provenance
from tests.support import chapter

STALE = ["beta-stale"]
PIXEL = base64.b64decode(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="
)
OTHER_PIXEL = base64.b64decode(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8DwHwAFBQIAX8jx0gAAAABJRU5ErkJggg=="
)


def test_a_comma_is_unread_until_it_is_carried(passed):
    assert (passed.shut_by(), provenance(passed)["binding"]) == ([], "bound")
    passed.replace(chapter(2), ".\n\n", ",\n\n")
    assert (passed.unread(), provenance(passed)["binding"]) == (["changed"], "stale")
    assert passed.carries()
    assert provenance(passed)["binding"] == "carried"


def test_a_carry_signs_only_for_the_wording_that_it_saw(passed):
    passed.reword(2, 1)
    assert passed.carries()
    passed.reword(2, 1)
    assert passed.shut_by() == STALE


@pytest.mark.parametrize(("words", "carries"), [(50, True), (51, False)])
def test_each_chapter_has_an_allowance(passed, words, carries):
    passed.reword(1, 50)
    passed.reword(2, words)
    assert passed.carries() == carries


@pytest.mark.parametrize(("words", "carries"), [(80, True), (81, False)])
def test_the_allowance_is_the_carry_limit_if_that_is_more(passed, words, carries):
    passed.configure(carry_limit=0.2)
    passed.reword(2, words)
    assert passed.carries() == carries


def test_carries_add_up_until_someone_has_read_them(passed):
    passed.reword(2, 30)
    assert passed.carries()
    passed.reword(2, 30, start=12)
    assert not passed.carries()
    passed.says("Ben", "changes", "OK")
    assert passed.shut_by() == []
    passed.reword(2, 25, start=12)
    assert not passed.carries()
    passed.beta("Ann", 8, "--since")
    passed.reword(2, 50)
    assert passed.carries()


@pytest.mark.parametrize("is_by_hand", [False, True])
@pytest.mark.parametrize(("words", "carries"), [(25, True), (30, False)])
def test_a_split_does_not_double_an_allowance(passed, is_by_hand, words, carries):
    if is_by_hand:
        passed.add_chapter(6, passed.cut(5, 11, 12)[1:])
    else:
        passed.ok("chapter split 5 --scene 3")
    passed.reword(5, 25)
    assert passed.carries()
    passed.reword(6, words)
    assert passed.carries() == carries


def test_a_join_does_not_halve_an_allowance(passed):
    passed.reword(1, 50)
    passed.reword(2, 50)
    passed.ok("chapter join 1")
    assert passed.carries()


def test_new_chapters_share_one_allowance(passed):
    passed.add_chapter(6, [passed.paragraph(40)])
    assert passed.carries()
    passed.add_chapter(7, [passed.paragraph(40)])
    assert not passed.carries()


@pytest.mark.parametrize("command", ["chapter split 2 --scene 3", "chapter join 2"])
def test_a_split_or_a_join_leaves_nothing_unread(passed, command):
    passed.ok(command)
    assert passed.shut_by() == []


@pytest.mark.parametrize("at", [0, 7, 20])
@pytest.mark.parametrize(("paragraphs", "carries"), [(2, True), (3, False)])
def test_a_cut_leaves_an_unread_join(passed, at, paragraphs, carries):
    passed.cut(1 if at == 0 else 5, at, paragraphs)
    assert passed.unread() == ["cut"]
    assert passed.carries() == carries


def test_cutting_the_ending_is_unread(passed):
    passed.ok("chapter remove 5")
    assert not passed.carries()
    passed.says("Ben", "changes", "OK")
    assert passed.shut_by() == []


@pytest.mark.parametrize("command", ["scene move 2 1 --as 3", "chapter move 2 4", None])
def test_a_move_needs_a_reader_of_its_joins(passed, command):
    passed.ok(command) if command else passed.paste(2, 3, passed.cut(2, 1))
    assert passed.unread() == ["moved"]
    assert passed.ok("read coverage")["unread"] <= 120
    assert not passed.carries()
    passed.says("Ben", "changes", "OK")
    assert passed.shut_by() == []


def test_undoing_a_move_needs_nobody(passed):
    passed.ok("scene move 2 1 --to 4")
    passed.ok("undo")
    assert passed.shut_by() == []


def test_text_put_back_somewhere_else_is_a_move(passed):
    taken = passed.cut(2, 1)
    assert passed.carries()
    passed.paste(3, 2, taken)
    assert not passed.carries()


def test_text_put_back_in_the_place_of_other_text_leaves_unread_joins(passed):
    taken = passed.cut(2, 1)
    passed.beta("Ben", 8)
    passed.cut(3, 2)
    passed.paste(3, 2, taken)
    assert not passed.carries()


def test_a_paragraph_that_is_wholly_rewritten_is_one_change(passed):
    passed.cut(3, 2)
    passed.insert(3, 2)
    assert passed.unread() == ["changed"]
    passed.says("Ben", "changes", "OK")
    assert passed.shut_by() == []


def test_a_paragraph_that_is_pasted_twice_is_unread(passed):
    passed.paste(3, 2, passed.get(2)[:3])
    assert not passed.carries()


def test_a_title_is_unread_until_it_is_carried(passed):
    passed.ok("chapter set 2 title='The Butler Did It'")
    assert passed.carries()


@pytest.mark.parametrize(("words", "carries"), [(20, True), (60, False)])
def test_a_footnote_is_a_passage_of_its_chapter(novel, words, carries):
    novel.replace(chapter(2), ".\n\n", ".[^1]\n\n")
    novel.append(chapter(2), "\n[^1]: A note.\n")
    novel.beta("Ann", 8)
    novel.replace(chapter(2), "A note.", novel.paragraph(words))
    assert novel.carries() == carries


def test_a_picture_is_unread_when_it_is_added_or_its_file_changes(passed):
    passed.write("manuscript/chapters/map.png", PIXEL)
    passed.paste(2, 2, ["![A map](map.png)"])
    assert passed.carries()
    passed.write("manuscript/chapters/map.png", OTHER_PIXEL)
    assert passed.carries()


@pytest.mark.parametrize(
    ("name", "words", "fields", "carries"),
    [
        ("epilogue", 1000, "", False),
        ("epilogue", 60, "", False),
        ("epilogue", 40, "", True),
        ("after", 60, "type: epilogue", False),
        ("after", 520, "", False),
        ("after", 500, "", True),
        ("thanks", 1000, "type: acknowledgments", True),
    ],
)
def test_story_among_the_matter_has_a_chapters_allowance(passed, name, words, fields, carries):
    passed.add_matter(name, words, fields)
    assert passed.carries() == carries
    if not carries:
        passed.says("Ben", "changes", "OK")
        assert passed.shut_by() == []


def test_matter_that_was_carried_cannot_grow_into_story_or_be_renamed_as_it(passed):
    file = passed.add_matter("after", 400)
    assert passed.carries()
    signed = passed.read(file)
    passed.append(file, f"\n{passed.paragraph(200)}\n")
    assert not passed.carries()
    passed.write(file, signed.replace("title: After", "title: Epilogue"))
    assert not passed.carries()


def test_front_matter_is_in_the_packet_and_must_be_read(novel):
    novel.write("manuscript/front-matter/dedication.md", "For the ferryman.\n")
    assert "For the ferryman." in novel.read(
        novel.ok("read packet beta --reader Ann")["written"][1]
    )
    novel.beta("Ann", 8)
    assert novel.shut_by() == []
    novel.write("manuscript/front-matter/dedication.md", "For nobody.\n")
    assert novel.carries()


def test_what_is_not_printed_or_not_the_authors_is_no_passage(passed):
    passed.append(chapter(2), "\n<!-- Ask about the tide. -->\n")
    passed.replace("kb/story.md", "author:", "email: ada@example.org\nauthor:")
    passed.ok("chapter set 1 label=Prologue")
    assert passed.shut_by() == []


def test_an_excerpt_needs_only_the_passages_that_it_prints(passed):
    passed.reword(4, 60)
    file = passed.add_matter("epilogue", 600)
    assert passed.shut_by("--chapters", "1-3") == []
    last_line = passed.read(file).split("\n")[-2]
    assert not any(last_line in each.read_text() for each in passed.path("export").glob("**/*.md"))
    assert passed.shut_by("--chapters", "1-4") == STALE


def test_an_excerpt_still_needs_a_passing_round(novel):
    novel.beta("Ann", 5)
    assert novel.shut_by("--chapters", "1-2") == ["beta-revise"]


def test_a_rewritten_thai_chapter_cannot_be_carried_as_typos(novel):
    first = "เรือข้ามฟากออกจากท่าเมื่อฟ้าสางและคนแจวก็ร้องเพลงเก่าให้ผู้โดยสารฟังตลอดทาง"
    second = "ฝนตกหนักทั้งคืนจนน้ำท่วมตลาดแม่ค้าต้องขนผักขึ้นไปไว้บนหลังคาวัดก่อนรุ่งเช้า"
    novel.put(2, [f"{first * 2}{number}" for number in range(10)])
    novel.beta("Ann", 8)
    novel.replace(chapter(2), "เก่า", "ใหม่")
    assert novel.carries()
    novel.put(2, [f"{second * 2}{number}" for number in range(10)])
    assert not novel.carries()
