"""`vellum notes map`: what the page holds, where it may go, and how it behaves in a browser."""

import pytest

from tests.book.noted import mark, notes_by_text, send_marks, with_marks
from tests.book.readers import issue
from tests.support import chapter

MAP = "work/notes-map.html"
MARKUP = """</p><script>document.title='x'</script><img src="x.png"> "$style" & 😍"""


@pytest.fixture
def noted(book):
    return with_marks(book)


@pytest.fixture
def visit(browser):
    """Writes a book's map and opens it. Nothing may be fetched, and no script may fail."""
    contexts, faults = [], []

    def open_map(book, *options, **settings):
        book.ok("notes map", *options)
        contexts.append(browser.new_context(**settings))
        page, address = contexts[-1].new_page(), book.path(MAP).as_uri()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda message: faults.append(message.text))
        page.on("request", lambda asked: asked.url == address or faults.append(asked.url))
        page.goto(address)
        return page

    yield open_map
    for context in contexts:
        context.close()
    assert not faults


def test_without_scripts_the_notes_stand_beside_their_highlighted_words(noted, visit):
    page = visit(noted, java_script_enabled=False)
    note = notes_by_text(noted)["Which bridge?"]
    words = page.locator(f"mark[data-notes~='{note['id']}']")
    card = page.locator("main .card", has_text="Which bridge?")
    assert words.inner_text() == "crossed bridge 2x5 and counted"
    assert words.get_attribute("class") == "love stumble shared"
    assert "They disagree." in card.inner_text()
    assert note["id"] in card.inner_text()
    assert abs(card.bounding_box()["y"] - words.bounding_box()["y"]) < 20
    assert page.locator("p[data-line]").count() == 5 * 24
    assert "crossed bridge 2x5" in page.locator(".most-marked li").inner_text()
    assert not page.locator("#reader").is_visible()


def test_the_heat_counts_each_reader_in_each_chapter(noted, visit):
    page = visit(noted)
    assert page.locator("thead bdi").all_text_contents() == ["Ann", "Ben", "Cy"]
    rows = [row.locator(".cell").all_text_contents() for row in page.locator("tbody tr").all()]
    assert rows[:3] == [["", "", ""], ["▲1", "▲1", "♥1"], ["", "▲1", ""]]
    bar = page.locator("tbody tr").nth(1).locator(".along a")
    assert bar.get_attribute("title") == "3 notes, 2 readers stumbled, 1 reader loved it"


def test_where_readers_stopped_follows_the_chapter_when_it_moves(book, visit):
    send_marks(book, "Ann")
    send_marks(book, "Ben", stopped_at=2)
    send_marks(book, "Cy", ran_out_at=4)
    form = issue(book, "beta", "Dov")[2]
    book.replace(form, "\n---\n", "\nso_far: 3\n---\n")
    book.run("read record beta --reader Dov", form)
    issue(book, "beta", "Eve")
    book.ok("chapter insert 1")
    page = visit(book)
    assert page.locator(".progress li").all_text_contents() == [
        "Ann✓finished",
        "Cy‖ran out of time in chapter 5",
        "Dov…still reading, in chapter 4",
        "Ben✕put it down in chapter 3",
        "Eve…not back yet",
    ]
    assert page.locator(".cell.unread").count() == 1 + 2 + 3


def test_filters_hide_notes_and_highlights_and_a_link_brings_them_back(noted, visit):
    page = visit(noted, viewport={"width": 360, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.select_option("#reader", "Ben")
    assert page.locator(".note:visible").count() == 2
    assert page.locator("mark.love").count() == 0
    page.select_option("#kind", "bored")
    page.check("#only")
    assert page.locator("p[data-line]:visible").all_inner_texts() == [
        "Ada crossed bridge 3x7 and counted the grey boats twice."
    ]
    page.click(".most-marked a")
    page.wait_for_selector("mark.lit")
    assert page.locator(".note:visible").count() == 6
    page.click("#next")
    assert "Boats again." in page.locator(".note.lit").inner_text()


def test_everyones_words_stay_text_and_private_comments_stay_out(book, visit):
    book.replace(chapter(1), "title: Tide 1", "title: '<b onclick=\"x\">Tide'")
    book.replace(chapter(1), "bridge 1x2 and", "*bridge 1x2* <!-- SECRET --> \\<img src=y> and")
    book.replace(chapter(1), "Ada crossed bridge 1x4", "* * *\n\nשלום עולם 1x4")
    send_marks(book, 'O"Neil <i>', mark("confused", 1, 3, MARKUP))
    page = visit(book)
    assert "SECRET" not in book.read(MAP)
    assert page.locator(".said").inner_text() == MARKUP
    assert page.locator("img, [onclick]").count() == 0
    assert page.locator("main em").inner_text() == "bridge 1x2"
    after_break = page.locator("hr + p")
    assert after_break.evaluate("p => getComputedStyle(p).direction") == "rtl"
    page.select_option("#reader", 'O"Neil <i>')
    assert page.locator(".note:visible").count() == 1


def test_every_note_is_shown_once_whatever_became_of_its_place(noted, visit):
    noted.ok("notes add", "On all of it.")
    noted.ok("notes add", "On a chapter.", "--chapter", 4)
    noted.ok("notes add", "On a title.", "--quote", "Tide 4")
    noted.ok("notes done", notes_by_text(noted)["A comma?"]["id"])
    noted.replace(chapter(3), "crossed bridge 3x7", "ran over bridge 3x7")
    noted.path(chapter(5)).unlink()
    ids = [note["id"] for note in notes_by_text(noted).values()]
    assert visit(noted).locator(".note").count() == len(ids) - 1
    page = visit(noted, "--all")
    assert sorted(page.locator(".note code").all_inner_texts()) == sorted(ids)
    changed = page.locator(".note", has_text="Boats again.").inner_text()
    assert "crossed bridge 3x7 and counted" in changed
    assert "Perhaps done" in changed


def test_a_book_with_no_notes_or_no_chapters_has_a_map(book, visit):
    assert "No one has been sent" in visit(book).locator("#stopped").inner_text()
    for number in range(1, 6):
        book.path(chapter(number)).unlink()
    assert visit(book).locator("tbody tr").count() == 0


def test_the_map_is_no_part_of_the_book(noted):
    before = noted.json("readiness").data
    noted.ok("snapshot take before")
    assert noted.ok("notes map")["written"] == [MAP]
    assert noted.json("readiness").data == before
    assert "notes-map" not in noted.run("snapshot diff before").out


def test_a_page_that_someone_changed_is_kept_and_vellums_own_is_replaced(noted):
    noted.ok("notes map")
    assert not noted.json("notes map --all").findings
    noted.replace(MAP, "Along the book", "My own heading")
    [kept] = noted.json("notes map").findings
    assert "My own heading" in noted.read(kept["location"]["file"])


def test_out_takes_a_file_or_a_folder_elsewhere(noted, tmp_path):
    noted.ok("notes map --out", tmp_path / "new" / "heat.html")
    noted.ok("notes map --out", tmp_path)
    noted.ok("notes map --out here.html")
    for path in (tmp_path / "new/heat.html", tmp_path / "notes-map.html", noted.path("here.html")):
        assert "Which bridge?" in path.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "out",
    [chapter(1), "kb/map.html", "work/critique-reports", "work/cold-reads/2026/a.html", "a.txt"],
)
def test_out_is_refused_among_the_books_own_files(noted, out):
    before = noted.snapshot()
    assert noted.run("notes map --out", out).code == 2
    assert noted.snapshot() == before
