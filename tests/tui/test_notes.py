"""The Notes tab."""

import pytest

from tests.book.looks import critique, finding
from tests.book.noted import mark, notes_by_text, send_marks, with_marks
from tests.support import chapter
from tests.tui.driving import in_loop, opened, script
from vellum.core.checks.errors import VellumError


@pytest.fixture
def noted(book):
    return with_marks(book)


def statuses(book):
    return {text: note["status"] for text, note in notes_by_text(book).items()}


def highlighted(user):
    lines = user.pane.page.lines
    spans = ((line, span) for line in lines for span in line.spans)
    return [line.plain[s.start : s.end] for line, s in spans if "underline" in str(s.style)]


@in_loop
async def test_notes_are_listed_by_chapter_and_one_passage_is_one_group(noted):
    async with opened(noted, (80, 24)) as user:
        await user.press("8")
        assert "1 Overview" in user.screen
        assert "8 Notes" in user.screen
        assert "Chapter 1: Tide 1" in user.screen
        assert "3 readers: 2 confused, 1 loved. They disagree." in user.screen
        assert "6 open · 3 readers" in user.screen
        await user.press("g")
        assert "Ada crossed bridge 2x5 and counted the grey boats twice." in user.page
        assert highlighted(user) == ["crossed bridge 2x5 and counted"]
        assert "Which bridge?" in user.page
        assert "Lovely." in user.page
        assert "2x4" not in user.page
        await user.press("enter")
        assert "2x4" in user.page
        assert "2x6" in user.page


@in_loop
async def test_done_moves_on_even_if_pressed_before_the_list_is_drawn_again(noted):
    async with opened(noted) as user:
        await user.press("8")
        await user.type("dd")
        await user.sees("2 open · 4 done")
        assert "Boats again." in user.page
        assert "vellum notes done" in user.screen
        assert {text for text, s in statuses(noted).items() if s == "open"} == {
            "Boats again.",
            "Why twice?",
        }
        await user.press("u")
        await user.sees("5 open · 1 done")
        assert statuses(noted)["A comma?"] == "done"


@in_loop
async def test_a_note_is_ticked_at_once_and_no_longer_if_that_could_not_be_recorded(
    noted, monkeypatch
):
    def refuse(*_):
        raise VellumError("The disk is full.")

    monkeypatch.setattr("vellum.desks.book.notes.deciding.decide", refuse)
    async with opened(noted) as user:
        await user.press("8")
        await user.app.run_action("done", user.pane)
        assert "✓ done" in user.pane.table.render_line(2).text
        await user.sees("The disk is full.")
        await user.until(lambda: "✓ done" not in user.screen)


@in_loop
async def test_quitting_waits_for_what_was_marked(noted):
    async with opened(noted) as user:
        await user.press("8")
        for _ in range(3):
            await user.app.run_action("done", user.pane)
        await user.app.run_action("quit")
    assert [text for text, status in statuses(noted).items() if status == "open"] == ["Why twice?"]


@in_loop
async def test_one_note_of_a_group_or_all_of_it_but_never_a_whole_chapter(noted):
    async with opened(noted) as user:
        await user.press("8", "right", "d")
        await user.sees("This is a chapter's heading.")
        await user.select(notes_by_text(noted)["Lovely."]["id"])
        await user.press("d")
        await user.sees("2 readers: 2 confused.")
        await user.select(notes_by_text(noted)["Which bridge?"]["id"])
        await user.press("D")
        await user.sees("3 open · 3 done")


@in_loop
async def test_declining_takes_a_reason_and_can_be_reopened(noted):
    async with opened(noted) as user:
        await user.press("8", "x")
        await user.submit()
        await user.sees("Fill in “Reason”.")
        await user.submit(reason="--house style")
        await user.sees("5 open · 1 declined")
        await user.press("a")
        await user.select(notes_by_text(noted)["A comma?"]["id"])
        assert "Declined: --house style" in user.page
        await user.press("u")
        await user.sees("6 open")


@in_loop
async def test_a_changed_passage_shows_then_and_now_and_opens_at_its_line(
    noted, tmp_path, monkeypatch
):
    log = tmp_path / "opened"
    vim = tmp_path / "vim"
    editor = script(tmp_path, "editor", f"Path({str(log)!r}).write_text(' '.join(sys.argv[1:]))")
    vim.write_text(f'#!/bin/sh\nexec {editor} "$@"\n')
    vim.chmod(0o755)
    monkeypatch.setenv("EDITOR", str(vim))
    noted.replace(chapter(3), "crossed bridge 3x7", "ran over bridge 3x7")
    line = next(n for n, s in enumerate(noted.read(chapter(3)).split("\n"), 1) if "3x7" in s)
    async with opened(noted, (80, 24)) as user:
        await user.press("8", "p")
        assert "Was crossed bridge 3x7 and counted Now Ada ran over bridge 3x7" in user.screen
        assert "Perhaps done: the passage has changed" in user.screen
        await user.press("e")
    assert log.read_text() == f"+{line} {noted.path(chapter(3))}"


@in_loop
async def test_a_false_quote_is_said_to_be_so_and_a_readers_words_stay_text(book):
    false = mark("note", 1, 0, "[red]Odd[/] \x1b[2J")._replace(quote="a purple elephant sang")
    send_marks(book, "[b]Dov", false._replace(before="", after=""))
    async with opened(book) as user:
        await user.press("8")
        assert "Quoted a purple elephant sang" in user.page
        assert "This quote is not in the text" in user.page
        assert "[b]Dov" in user.page
        assert "[red]Odd[/] \ufffd[2J" in user.page


@in_loop
async def test_one_readers_notes_and_the_filter(noted):
    async with opened(noted) as user:
        await user.press("8", "r", "r")
        assert "Open notes from Ben" in user.screen
        assert "vellum notes list --reader Ben" in user.screen
        assert "Boats again." in user.screen
        assert "A comma?" not in user.screen
        await user.press("R", "slash")
        await user.type("comma")
        assert [row.level for row in user.pane.table.rows] == ["chapter", "note"]


@in_loop
async def test_from_no_notes_to_one_and_to_none_open(book):
    async with opened(book, (80, 24)) as user:
        await user.press("8", *"edDxrgp", "left")
        assert "No notes yet" in user.screen
        await user.press("n")
        await user.submit(text="-Too neat?", chapter="4", quote="bridge 4x11")
        await user.until(lambda: "Too neat?" in user.page)
        assert highlighted(user) == ["bridge 4x11"]
        await user.press("d")
        await user.sees("No open notes")


@in_loop
async def test_the_map_is_written_from_the_tab(noted):
    async with opened(noted) as user:
        await user.press("8", "m")
        await user.submit()
        await user.sees("work/notes-map.html")
    assert "Which bridge?" in noted.read("work/notes-map.html")


@in_loop
async def test_the_design_tab_keeps_its_key(book):
    book.ok("plan start site --request x")
    async with opened(book, (80, 24)) as user:
        await user.press("9")
        assert "8 Design 9 Notes" in user.screen
        assert "No notes yet" in user.screen


@in_loop
async def test_no_other_tab_gathers_the_notes(noted, monkeypatch):
    gathered = []
    monkeypatch.setattr("vellum.tui.book.notes.all_notes", lambda book: gathered.append(book) or [])
    async with opened(noted) as user:
        await user.press("8", "2")
        gathered.clear()
        noted.replace(chapter(1), "title: Tide 1", "title: Ebb")
        await user.sees("Ebb")
        assert not gathered
        await user.press("8")
        assert gathered


@in_loop
async def test_a_critics_finding_is_shown_by_its_severity(book):
    critique(book, finding(severity="suggestion"), finding("bridge 2x9 and", "note"))
    async with opened(book, (80, 24)) as user:
        await user.press("8")
        assert "◆ suggestion structure" in user.screen
        assert "♥ loved" in user.screen
