"""The reading page keeps the reader's place."""

import pytest

from tests.book.page.phone import go_to, mark, tap, tool
from tests.book.readers import issue
from tests.support import chapter

LINE = "bridge 3x12 "


def top_of(page, words=LINE):
    return page.locator("main p", has_text=words).bounding_box()["y"]


def read_on_to(page, words=LINE):
    page.locator("main p", has_text=words).evaluate("p => p.scrollIntoView()")
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")


def is_at(page, words=LINE):
    return top_of(page, words) == pytest.approx(0, abs=4)


def test_the_kept_place_comes_before_a_chapter_in_the_address(book, phone):
    address = book.path(issue(book, "beta", "Ann")[0]).as_uri()
    page = phone.open(f"{address}#chapter-02")
    assert 0 < top_of(page, "bridge 2x0 ") < 300
    go_to(page, "chapter-01")
    read_on_to(page)
    page.reload()
    assert is_at(page)
    assert is_at(phone.open(f"{address}#chapter-02"))


def test_the_contents_and_the_questions_have_a_way_back_even_after_a_reload(book, phone):
    page = phone.packet(book)
    read_on_to(page)
    go_to(page, "chapter-01")
    tool(page, "Questions")
    assert top_of(page) < 0
    page.reload()
    page.get_by_role("button", name="Back to Chapter 3").tap()
    assert is_at(page)
    assert page.is_hidden("#way-back")


def test_the_browsers_back_button_returns_too(book, phone):
    page = phone.packet(book)
    read_on_to(page)
    go_to(page, "chapter-05")
    page.go_back()
    page.wait_for_selector("#way-back", state="hidden")
    assert is_at(page)


def test_a_listed_mark_and_a_footnote_lead_there_and_back(book, phone):
    book.replace(chapter(3), "3x13 and", "3x13[^a] and")
    book.append(chapter(3), "\n[^a]: A toll bridge.\n")
    page = phone.packet(book)
    tap(page, "1x5")
    mark(page, "loved")
    read_on_to(page)
    tool(page, "My notes")
    page.tap(".entry")
    assert 0 < top_of(page, "bridge 1x5 ") < 700
    page.tap("[data-act=back]")
    page.click("[role=doc-noteref]")
    assert not is_at(page)
    page.click("[role=doc-backlink]")
    assert is_at(page)


def test_the_size_and_colours_change_without_losing_the_place_and_are_kept(book, phone):
    page = phone.packet(book)
    read_on_to(page)
    look = "p => [parseFloat(getComputedStyle(p).fontSize), getComputedStyle(p).color]"
    size, colour = page.eval_on_selector("main p", look)
    tool(page, "Text size")
    for _ in range(3):
        page.get_by_label("Larger text").tap()
    page.get_by_label("Dark").check()
    assert is_at(page)
    page.reload()
    new_size, new_colour = page.eval_on_selector("main p", look)
    assert new_size > size
    assert new_colour != colour
    assert is_at(page)
    assert page.evaluate("document.documentElement.scrollWidth") == 375
