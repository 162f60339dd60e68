import pytest

from tests.board.boards import small_board


@pytest.fixture
def desk(tmp_path):
    return small_board(tmp_path / "novel")


@pytest.fixture
def visit(browser):
    """Draws a board and opens it. Any request, console message or error fails the test."""
    context, troubles = browser.new_context(reduced_motion="reduce"), []

    def opened(desk, options=""):
        desk.ok(f"board canvas --out page.html {options}")
        page, address = context.new_page(), desk.path("page.html").as_uri()
        page.on("request", lambda r: r.url.startswith((address, "data:")) or troubles.append(r.url))
        page.on("console", lambda message: troubles.append(message.text))
        page.on("pageerror", troubles.append)
        page.goto(address)
        return page

    yield opened
    context.close()
    assert troubles == []
