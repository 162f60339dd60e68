"""The Reads tab: its readers, its picture of the book, and its next step."""

import json

import pytest

from tests.book.readers import answer, fill, issue, saying
from tests.support import BLIND, chapter, small_book
from tests.tui.driving import in_loop, opened, script
from tests.tui.test_actions import AWKWARD, as_its_command
from vellum.desks.book.reads.subject import BETA, CHANGES, Subject
from vellum.tui.book.read_picture import Picture, Span, bar, ruler

ADDED = "\n" + "A wholly new paragraph, long enough that no author may sign for it. " * 6 + "\n"


@pytest.fixture
def read_book(book):
    """Ann has passed the book, and Kit its pivotal chapter."""
    assert answer(book, "beta", "Ann", 8, notes="Loved the [b]boats.").code == 0
    assert answer(book, "blind 4", "Kit", verdict="ENGAGED").code == 0
    return book


def row_of(user, name):
    """A row of the list, as it is on the screen."""
    rows = (" ".join(line.replace("▎", "").split()) for line in user.lines)
    return next(row for row in rows if row.startswith(name))


def command(user):
    return user.app.screen.query_one("#command").content.plain.removeprefix("$ vellum ")


@pytest.mark.parametrize("width", [1, 20, 78, 118])
@pytest.mark.parametrize("start", [0, 1, 59_999, 77_777, 119_999])
def test_one_unread_word_shows_in_a_long_book_over_what_is_carried(width, start):
    picture = Picture(120_000, [Span(0, 120_000)], [Span(start, start + 1)], [], (0, 0, 1))
    drawn = bar(picture, width).plain
    assert drawn.replace("≈", "") == "✗"
    assert len(drawn) == width
    assert drawn.index("✗") == ruler(picture, width, start).plain.index("▲")


def test_each_state_has_a_mark_of_its_own_over_the_chapter_numbers():
    chapters = [(0, "1"), (5, "2"), (30, "10"), (95, "11")]
    picture = Picture(100, [Span(20, 21)], [Span(45, 46), Span(70, 100)], chapters, (68, 1, 31))
    assert bar(picture, 10).plain == "━━≈━✗━━▒▒▒"
    assert ruler(picture, 10, None).plain == "1  10"
    assert ruler(picture, 10, 45).plain == "1   ▲"


@in_loop
async def test_who_has_the_book_who_answered_and_who_counts_at_80_by_24(read_book):
    answer(read_book, "beta", "Ben", overall=9)
    answer(read_book, "beta", "Cy", ran_out_at=3, notes="Exams.")
    issue(read_book, "beta", "Di")
    async with opened(read_book, (80, 24)) as user:
        await user.press("5")
        assert "Beta read PASS 8.5 3 of 4 back ✓ bound" in user.screen
        assert row_of(user, "Ann") == "Ann PASS 8 to the end ● counts"
        assert row_of(user, "Cy") == "Cy out of time, ch 3 ○ no verdict"
        assert row_of(user, "Di").endswith("… not back yet")
        assert f"━ {read_book.ok('read coverage')['read']:,} read ≈ 0 carried" in user.screen
        for name, fact in (
            ("ann", "Loved the [b]boats."),
            ("ben", "overall mark 9"),
            ("cy", "Exams."),
        ):
            await user.select((BETA, name, 1))
            assert fact in user.page


@in_loop
async def test_the_authors_decisions_about_readers(read_book):
    answer(read_book, "beta", "Dov", 4)
    issue(read_book, "beta", "Di")
    async with opened(read_book) as user:
        await user.press("5")
        assert "2 of 3 back. Record what comes from Di." in user.screen
        await user.select((BETA, "di", 1))
        await user.press("s")
        assert user.app.screen is user.workspace  # She has given no answer to set aside.
        await user.press("w")
        await user.submit()
        assert "○ withdrawn" in row_of(user, "Di")
        assert "Revise from the notes of Dov" in user.screen

        await user.select((BETA, "dov", 1))
        await user.press("s")
        await as_its_command(user, read_book, reason=AWKWARD)
        assert f"○ set aside: “{AWKWARD}”" in row_of(user, "Dov")
        assert "Every read holds." in user.screen
        await user.press("S")
        await user.submit()
        await user.press("escape", "N")
        assert (
            await as_its_command(user, read_book, new="Dove") == "$ vellum reader rename Dov Dove"
        )
        assert "REVISE 4 to the end ● counts" in row_of(user, "Dove")

        await user.press("end", "s")
        await user.fill(reason="Tired")
        assert command(user) == "reader set-aside Kit --reason Tired --chapter 4"


@in_loop
async def test_the_next_step_alone_leads_from_no_reads_to_the_export(tmp_path):
    book = small_book(tmp_path / "book", is_adopted=False)
    async with opened(book, (80, 24)) as user:
        await user.press("5", "n")
        assert await as_its_command(user, book) == "$ vellum read adopt --all"

        book.replace(chapter(4), "grey boats", "red boats")
        await user.sees("Sign for the small changes, in all 2 reads.")
        await user.press("n")
        assert (
            await as_its_command(user, book, reason="Hue")
            == "$ vellum read carry --all --reason Hue"
        )

        book.replace(chapter(1), "grey boats", "red boats")
        book.append(chapter(2), ADDED)
        await user.sees("in 2 places")
        await user.press("n")
        await user.fill(reason="Hue")
        assert command(user) == "read carry beta --reason Hue"
        await user.submit()
        await user.press("escape")
        await user.sees("Send someone just the changes")
        await user.press("n")
        await user.submit(name="Jo")
        await user.press("escape")
        assert "The changes are with Jo." in user.screen
        [form] = book.path("work/packets").glob("changes-jo-*-answers.md")
        await user.press("n")
        await user.submit(file=fill(book, form, verdict="OK"))
        await user.press("escape")
        await user.sees("Every read holds.")
        await user.press("n")
        assert user.workspace.tab.id == "export"
    assert book.run("readiness").code == 0


@in_loop
async def test_a_not_ok_is_asked_again_of_whoever_said_it(read_book):
    read_book.append(chapter(2), ADDED)
    async with opened(read_book) as user:
        await user.press("5", "right", "t")
        await user.submit(name="Jo", verdict="NOT-OK", notes="It repeats.")
        await user.press("escape")
        assert "Mend what Jo found" in user.screen
        assert "since Jo said NOT-OK to it" in user.page
        await user.press("n")
        assert command(user) == "read packet changes --reader Jo"
    assert read_book.run("readiness").code == 1


@in_loop
async def test_a_model_reads_the_changes(read_book):
    read_book.append(chapter(2), ADDED)
    async with opened(read_book) as user:
        await user.press("5", "right", "m")
        await user.submit(command=saying("---\nverdict: OK\n---\nIt reads well."))
        await user.sees("Every read holds.")
        assert "✓ extended" in user.screen


@in_loop
async def test_each_unread_passage_is_shown_and_opens_in_the_editor(
    read_book, tmp_path, monkeypatch
):
    log = tmp_path / "opened.json"
    code = f"import json; Path({str(log)!r}).write_text(json.dumps(sys.argv[1:]))"
    monkeypatch.setenv("EDITOR", script(tmp_path, "editor", code))
    read_book.replace(chapter(1), "grey boats", "red boats")
    read_book.append(chapter(5), ADDED)
    first, last = read_book.ok("read coverage")["passages"]
    async with opened(read_book, (80, 24)) as user:
        await user.press("5", "right")
        assert user.page.startswith(f"▲ Chapter 1, line {first['line']} changed · 1 of 2")
        assert "[-grey-] {+red+}" in user.page
        await user.press("right", "e")
        assert user.page.startswith("▲ Chapter 5")
        assert user.pane.location(user.pane.table.selected)[:2] == (last["file"], last["line"])
        assert json.loads(log.read_text())[-1].endswith("chapter-05.md")
        await user.press("home")
        await user.pilot.click("#picture", offset=(3, 1))
        await user.settle()
        assert user.pane.table.selected.identity == CHANGES
        assert user.page.startswith("▲ Chapter 1")


@in_loop
async def test_a_blind_read_shows_how_it_is_known_and_the_change(read_book):
    async with opened(read_book) as user:
        await user.press("5")
        await user.select(Subject(4))
        assert all(fact in user.page for fact in ("Read by Kit", "attested: you", "✓ bound"))
        read_book.replace(chapter(4), "grey boats", "red boats")
        await user.sees("✗ stale: the text has changed since")
        assert "[-grey-] {+red+}" in user.page
        assert "1 of the 50 allowed" in user.page
        await user.press("c")
        await as_its_command(user, read_book, reason=AWKWARD)
        assert "≈ carried" in user.page
        read_book.path(BLIND).unlink()
        await user.sees("is missing, or is behind the journal")
        await user.press("R")
        await as_its_command(user, read_book)
        read_book.set_prose(4, "All new. " * 100)
        await user.sees("The blind read of chapter 4 has lapsed.")


@in_loop
async def test_packets_for_a_returning_reader_and_for_any_chapter(read_book):
    read_book.append(chapter(2), ADDED)
    async with opened(read_book) as user:
        await user.press("5", "down", "p")
        shown = await as_its_command(user, read_book, since=True)
        assert shown == "$ vellum read packet beta --reader Ann --since"
        await user.press("escape", "b")
        await as_its_command(user, read_book, chapter=2, name="Jo O'Neill")
        await user.press("escape")
        await user.select((Subject(2), "jo o'neill", 1))
        assert "not back yet" in user.page


@in_loop
async def test_a_name_that_may_be_a_slip_is_queried(read_book):
    form = fill(read_book, issue(read_book, "beta", "Samantha")[2], 9)
    async with opened(read_book) as user:
        await user.press("5", "r")
        await user.fill(name="Samanta", file=form)
        await user.pilot.press("enter")
        await user.until(lambda: "a packet made for Samantha" in user.screen, settle=False)
        await user.pilot.press("1")
        await user.sees("Understood from")
        await user.press("escape")
        await user.sees("Samantha PASS 9")
    assert [row["name"] for row in read_book.ok("reader list Samantha")["readers"]] == ["Samantha"]


@in_loop
async def test_an_update_can_name_the_editor_who_read_it(book, tmp_path):
    source = tmp_path / "ferry.md"
    async with opened(book) as user:
        await user.press("U")
        await user.fill(source=source, read_by="Ed")
        assert command(user).endswith("--update --read-by Ed")
        assert "You vouch that Ed read all of this file." in user.screen
