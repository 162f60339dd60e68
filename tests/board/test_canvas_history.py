"""The canvas's dialogs, and the browser's Back and Forward, with a real mouse."""

import pytest

from tests.board.boards import BIBLE, EARLY, FLOOD, LATE
from tests.board.canvas import FLOW, card, reads


@pytest.fixture
def page(visit, desk):
    desk.add(BIBLE, f'\n{FLOW}\n```mermaid\ngraph TD\nC[Itself]\nclick C "bible.md"\n```\n')
    page = visit(desk)
    card(page, BIBLE).locator("h4").click()
    return page


def closed(page, dialog):
    page.wait_for_selector(dialog, state="hidden")
    page.wait_for_function("() => !history.state")


@pytest.mark.parametrize(("button", "dialog"), [("#show-keys", "#keys"), (".enlarge", "#enlarged")])
def test_a_dialog_closes_and_forward_opens_it_again(page, button, dialog):
    page.locator(button).first.click()
    page.click(dialog, position={"x": 8, "y": 8})
    assert page.is_visible(dialog)
    for close in (
        lambda: page.click(f"{dialog} form button"),
        lambda: page.keyboard.press("Escape"),
        lambda: page.mouse.click(2, 2),
        page.go_back,
    ):
        close()
        closed(page, dialog)
        reads(page, BIBLE)
        page.go_forward()
        page.wait_for_selector(dialog)


def test_a_link_in_an_enlarged_chart_opens_its_card(page):
    page.locator(".enlarge").first.click()
    page.click("#enlarged a[href]")
    reads(page, LATE)
    closed(page, "#enlarged")
    page.go_back()
    page.wait_for_selector("#enlarged >> text=Start")
    reads(page, BIBLE)


def test_a_link_to_the_charts_own_page_closes_the_chart(page):
    page.locator(".enlarge").last.click()
    page.click("#enlarged a[href]")
    closed(page, "#enlarged")
    reads(page, BIBLE)


def test_back_and_forward_go_through_the_cards(visit, desk):
    page = visit(desk)
    card(page, EARLY).click()
    card(page, EARLY).click()
    page.click("#cites a")
    reads(page, FLOOD)
    page.click("#close")
    for path in (FLOOD, EARLY):
        page.go_back()
        reads(page, path)
    page.go_back()
    page.wait_for_selector("#reader", state="hidden")
    assert page.url.endswith("page.html")
    page.go_forward()
    reads(page, EARLY)
