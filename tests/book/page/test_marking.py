"""Marking passages on the reading page."""

import pytest

from tests.book.page.phone import AWKWARD, go_to, mark, remarks, select, tap, tool
from tests.book.readers import answer
from tests.support import chapter

FERRY = "Mr. Hale kept the *old* ferry.[^a] “Can you swim?” she asked. He could not."
RAIN = "The rain came on at dusk. It filled the lane, and then the cellar."


@pytest.fixture
def ferry(book):
    book.set_prose(2, f"{FERRY}\n\n{RAIN}\n\n[^a]: It sank in May.")
    return book


def test_a_tap_takes_the_whole_sentence_without_markers_or_headings(ferry, phone):
    page = phone.packet(ferry)
    for words, kind in (("Hale", "loved"), ("swim", "confused"), ("sank", "typo")):
        tap(page, words)
        mark(page, kind)
    loved, confused, typo = remarks(page)
    assert (loved.kind, loved.page) == ("loved", "chapter-02")
    assert (loved.before, loved.quote) == ("", "Mr. Hale kept the old ferry.")
    assert loved.after == f" “Can you swim?” she asked. He could not.\n{RAIN}"[:80]
    assert confused.quote == "“Can you swim?” she asked."
    assert (typo.quote, typo.after) == ("It sank in May.", "")


def test_a_selection_may_cross_paragraphs_and_overlap_a_mark(ferry, phone):
    page = phone.packet(ferry)
    select(page, "could not", "The rain")
    mark(page, "bored")
    select(page, "rain")
    mark(page, "typo", "reign")
    page.reload()
    assert page.locator("mark.bored mark.typo").inner_text() == "rain"
    assert [(r.quote, r.text) for r in remarks(page)] == [
        ("could not.\nThe rain", ""),
        ("rain", "reign"),
    ]


def test_a_mouse_selects_a_word_with_a_double_click(ferry, phone_with):
    desk = {"width": 1100, "height": 700}
    page = phone_with(viewport=desk, has_touch=False, is_mobile=False).packet(ferry)
    page.dblclick("#chapter-02 em")
    page.wait_for_selector("#mark-bar")
    assert page.is_visible("#bar")
    page.click("[data-kind=typo]")
    assert [remark.quote for remark in remarks(page)] == ["old"]


def test_a_mark_is_reworded_under_the_same_id_removed_and_brought_back(ferry, phone):
    page = phone.packet(ferry)
    tap(page, "dusk")
    mark(page, "note", "First thought")
    [first] = remarks(page)
    page.reload()
    tap(page, "dusk")
    page.check("[name=kind][value=loved]")
    page.fill("#mark-text", f" {AWKWARD}\n---\n")
    page.reload()
    assert remarks(page) == [first._replace(kind="loved", text=f" {AWKWARD}\n---\n")]
    tool(page, "My notes")
    assert AWKWARD in page.inner_text("#mark-list")
    page.get_by_role("button", name="Edit").tap()
    page.get_by_role("button", name="Remove").tap()
    assert page.locator("mark").count() == 0
    page.get_by_role("button", name="Undo").tap()
    assert [remark.id for remark in remarks(page)] == [first.id]
    assert page.evaluate("window.ran") is None


def test_a_note_that_is_left_empty_leaves_nothing(ferry, phone):
    page = phone.packet(ferry)
    tap(page, "dusk")
    mark(page, "note")
    page.keyboard.press("Escape")
    page.wait_for_selector("mark", state="detached")
    assert remarks(page) == []


def test_the_keyboard_alone_marks_and_reopens_a_passage(ferry, phone):
    page = phone.packet(ferry)
    go_to(page, "chapter-02")
    for key in ("m", "ArrowRight", "Shift+ArrowRight", "c", "Enter"):
        page.keyboard.press(key)
    page.keyboard.type("many blanks")
    page.keyboard.press("Escape")
    [remark] = remarks(page)
    assert (remark.kind, remark.text) == ("confused", "many blanks")
    assert remark.quote == "“Can you swim?” she asked. He could not."


@pytest.mark.parametrize(
    ("text", "sentence", "direction"),
    [
        ("雨停了。他说：“船来了！”大家都站起来。", "他说：“船来了！”", "ltr"),
        ("توقف المطر. هل جاء القارب؟ وقف الجميع.", "هل جاء القارب؟", "rtl"),
    ],
)
def test_other_scripts_have_their_own_sentences_and_direction(
    book, phone, text, sentence, direction
):
    for number in range(1, 6):
        book.set_prose(number, text)
    page = phone.packet(book)
    tap(page, sentence[:2], "#chapter-03")
    mark(page, "loved")
    assert page.get_attribute("main", "dir") == direction
    assert [(r.page, r.quote) for r in remarks(page)] == [("chapter-03", sentence)]


def test_a_blind_reader_marks_the_chapter_and_the_end_of_the_one_before(book, phone):
    page = phone.packet(book, "blind 4")
    for words in ("3x23", "4x2 "):
        tap(page, words)
        mark(page, "bored")
    assert [remark.page for remark in remarks(page)] == ["", "chapter-04"]


def test_a_comment_on_a_change_quotes_the_new_wording(ferry, phone):
    answer(ferry, "beta", "Bo", 8)
    ferry.replace(chapter(2), "came on at dusk", "came at dawn")
    page = phone.packet(ferry, "changes")
    page.get_by_label("Comment on change 1").tap()
    page.fill("#mark-text", "Too early.")
    page.keyboard.press("Escape")
    page.get_by_label("Comment on change 1").tap()
    assert page.input_value("#mark-text") == "Too early."
    page.keyboard.press("Escape")
    [remark] = remarks(page)
    assert (remark.page, remark.quote) == ("chapter-02", "The rain came at dawn.")
    assert "…" not in remark.before + remark.after


def test_a_comment_on_a_cut_quotes_the_sentence_beside_it(book, phone):
    answer(book, "beta", "Bo", 8)
    book.replace(chapter(2), "Ada crossed bridge 2x7 and counted the grey boats twice.\n\n", "")
    page = phone.packet(book, "changes")
    page.get_by_label("Comment on change 1").tap()
    page.fill("#mark-text", "I miss it.")
    page.keyboard.press("Escape")
    [remark] = remarks(page)
    assert remark.quote == "Ada crossed bridge 2x8 and counted the grey boats twice."
    assert "2x7" not in remark.before
