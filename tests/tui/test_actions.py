"""Every action does what the command that it shows would do."""

import asyncio
import os
import re
import shlex
import shutil
import subprocess
import threading

import pytest

from tests.support import BLIND, JOURNAL, Project, chapter, outline, posix_only
from tests.tui.driving import in_loop, opened, script
from vellum.core.settings import load_settings, set_setting
from vellum.desks.book.export import markdown
from vellum.desks.book.reads.subject import Subject
from vellum.tui.form import FormDialog
from vellum.tui.jobs import dropped_path

AWKWARD = '-It\'s [b]"so"[/end] $(x); `y`'


def comparable(project):
    """Less the journal and what quotes it, where every record has its own id and time."""
    files = project.snapshot().items()
    own = {path: data for path, data in files if data and not path.startswith(".vellum")}
    unique = rb"\"?[0-9a-f-]{36,64}(/\w+)?\"?|\d\d:\d\d:\d\d"
    return {
        re.sub(r"-[0-9a-f]{4}\b", "", path): b"" if "packets" in path else re.sub(unique, b"", data)
        for path, data in own.items()
    }


async def as_its_command(user, project, **values):
    twin = Project(project.root.with_name("twin") / project.root.name)
    shutil.rmtree(twin.root)
    shutil.copytree(project.root, twin.root)
    before = project.snapshot()
    await user.fill(**values)
    shown = user.app.screen.query_one("#command").content.plain
    await user.submit()
    assert project.snapshot() != before, user.screen
    assert twin.run(shown.removeprefix("$ vellum ")).code in (0, 1)
    assert comparable(project) == comparable(twin), shown
    return shown


@in_loop
async def test_chapter_actions(book):
    quote = subprocess.list2cmdline if os.name == "nt" else shlex.join
    book.replace(outline(2), "approved: true", "approved: false")
    book.append(chapter(3), "\nThree more words.\n")
    async with opened(book) as user:
        await user.press("2", "down")
        for key, values, command in (
            ("v", {}, "outline approve 2"),
            ("r", {"chapters": "all"}, "chapter reopen --all"),
            ("a", {"chapters": "1, 2"}, "chapter accept 1 2"),
            ("f", {"chapters": "1-3"}, "chapter finalize 1-3"),
            ("w", {"chapters": "all"}, "wordcount --write"),
            ("t", {}, "wordcount 2 --retarget"),
            ("p", {}, "outline pivotal 2"),
            ("p", {}, "outline pivotal 2 --off"),
            ("n", {"title": AWKWARD}, f"chapter new 6 {quote([f'--title={AWKWARD}'])}"),
        ):
            await user.press(key)
            assert await as_its_command(user, book, **values) == f"$ vellum {command}"
        assert user.pane.table.selected.title == AWKWARD


@in_loop
async def test_a_shut_gate_refuses_and_says_why(book):
    book.path(BLIND).unlink()
    book.replace(chapter(4), "status: final", "status: draft")
    before = book.snapshot()
    async with opened(book) as user:
        await user.press("enter")
        assert user.pane.table.selected.read.subject == Subject(4)
        await user.press("2", "end", "up", "a", "enter")
        assert "Nothing was made accepted." in user.screen
        assert "✗ Chapter 4 is pivotal and has no blind report." in user.screen
        await user.press("escape", "3", "home", "d")
        assert user.app.screen is user.workspace
        await user.sees("This cannot be dismissed")
    assert book.snapshot() == before


@in_loop
async def test_an_error_keeps_the_form_and_what_was_typed(book):
    async with opened(book) as user:
        await user.press("2", "a")
        await user.submit(chapters="")
        assert "Fill in “Chapters”." in user.screen
        await user.submit(chapters="9")
        assert "There is no chapter 9." in user.screen
        assert user.app.screen.values == {"chapters": "9"}


@in_loop
async def test_dismissing_lapsing_and_undoing(book):
    book.ok("bible set character-ada status=deceased died-in=3")
    async with opened(book) as user:
        await user.press("enter")
        assert "Ada died in chapter 3 but is in the cast of chapter 4" in user.page
        assert "▸ 6 characters: [character-ada]" in user.page
        assert "For a ghost, dismiss it." in user.page
        await user.press("d")
        await as_its_command(user, book, reason=AWKWARD, here=True)
        assert "1 thing to do" in user.screen
        assert user.pane.table.selected.is_dismissed
        assert AWKWARD in user.page
        book.ok("bible set character-ada died-in=2")
        await user.until(lambda: "The facts have changed since, so it is back." in user.page)
        book.ok("bible set character-ada status=alive")
        await user.sees("continuity:character-ada is dismissed, but nothing")
        await user.press("end", "u")
        await as_its_command(user, book)
    assert book.ok("dismiss --list")["exemptions"] == []


@in_loop
async def test_adding_and_changing_an_entry(book):
    async with opened(book) as user:
        await user.press("4", "n")
        await as_its_command(user, book, name="The ring", kind="promise")
        assert isinstance(user.app.screen, FormDialog)
        await user.submit(**{"planted-in": "soon"})
        assert "planted-in cannot be “soon”" in user.screen
        values = {"status": "paid-off", "planted-in": 1, "reinforced": "2, 3", "payoff-in": 5}
        await as_its_command(user, book, **values)
        assert "Planted in 1; touched in 2–3; paid off in 5." in user.page
        [row] = [line for line in user.lines if "promise    " in line]
        assert re.sub("[─ ]", "", row).endswith("◆●●★")


@in_loop
async def test_a_form_writes_only_what_was_changed(book):
    book.replace("kb/characters/character-ada.md", "aliases: []", 'aliases: ["Ada,  Jr"] # mine')
    async with opened(book) as user:
        await user.press("4", "c")
        shown = await as_its_command(user, book, status="unknown")
    assert shown == "$ vellum bible set character-ada status=unknown"


@in_loop
async def test_genre_state_and_a_draft(book):
    book.path(BLIND).unlink()
    async with opened(book) as user:
        await user.press("g")
        await as_its_command(user, book, genre="horror")
        assert "2,000–4,500 is usual in horror" in user.screen
        await user.press("b")
        await as_its_command(user, book)
        await user.press("6", "d")
        await as_its_command(user, book, epub=False, chapters="1-2")
        assert "export/manuscript-draft.md" in user.screen
        await user.press("escape")
        await user.sees("Still current")
        book.append(chapter(1), "\nMore.\n")
        await user.sees("chapter-01.md has changed since the export")
        book.write("export/manifest.json", "{")
        await user.sees("✗ manifest.json:")


@posix_only
@pytest.mark.parametrize("keys", [["ctrl+x"], []], ids=["stopped", "app closed"])
@in_loop
async def test_a_slow_reader_shows_progress_and_is_not_left_running(book, tmp_path, keys):
    started = tmp_path / "pid"
    code = f"Path({str(started)!r}).write_text(str(os.getpid())); time.sleep(600)"
    set_setting("readers.slow.command", script(tmp_path, "slow", code))
    report = book.read(BLIND)
    async with opened(book) as user:
        await user.press("5", "end", "m")
        await user.submit()
        await user.until(lambda: started.exists() and started.read_text())
        await user.press("2")
        await user.sees("s $ vellum read run blind 4 --reader slow")
        if keys:
            await user.press(*keys)
            await user.sees("The read was cancelled.")
    await asyncio.get_running_loop().shutdown_default_executor()
    with pytest.raises(ProcessLookupError):
        os.kill(int(started.read_text()), 0)
    assert book.read(BLIND) == report
    assert book.ok("provenance")["reads"][0]["tries"][-1]["known_by"] == "failed"


@pytest.mark.parametrize(
    ("key", "values"), [("n", {"title": AWKWARD, "genre": "mystery"}), ("s", {})]
)
@in_loop
async def test_an_empty_folder_becomes_a_book(empty, key, values):
    async with opened(empty, (80, 24)) as user:
        assert "There is no book here yet." in user.screen
        await user.press(key)
        await as_its_command(user, empty, **values)
        assert [tab.id for tab in user.workspace.tabs][:2] == ["overview", "chapters"]
        await user.press(*"23456")
        empty.replace("kb/story.md", "title: ", "title: Renamed\nwas: ")
        await user.sees("Renamed")


@in_loop
async def test_importing_a_manuscript(empty, tmp_path):
    source = tmp_path / "my draft.txt"
    source.write_text("Day 1\n\nIt rained.\n\nDay 2\n\nIt cleared at last.\n")
    async with opened(empty, (80, 24)) as user:
        await user.press("i")
        await user.submit(source=tmp_path / "gone.txt")
        assert "There is no" in user.app.screen.query_one("#remark").content.plain
        await as_its_command(user, empty, source=source, split=r"^Day \d", title="Weather")
        await user.sees("Weather 6 words")


@in_loop
async def test_importing_in_a_named_encoding(empty, tmp_path):
    source = tmp_path / "draft.txt"
    source.write_bytes("Chapter 1\n\nÞór beið.\n\nChapter 2\n\nRain.\n".encode("mac-iceland"))
    async with opened(empty, (80, 24)) as user:
        await user.press("i")
        await user.submit(source=source, encoding="mac-iceland")
        await user.sees("MAC-ICELAND")
    assert "Þór beið." in empty.read("manuscript/chapters/chapter-01.md")


@in_loop
async def test_an_export_shows_its_step_and_can_be_stopped(book, monkeypatch):
    go_on = threading.Event()
    slow = markdown.FORMAT._replace(make=lambda _: go_on.wait(30) and b"")
    monkeypatch.setattr(markdown, "FORMAT", slow)
    before = book.snapshot()
    async with opened(book) as user:
        await user.press("6", "x")
        user.app.simulate_key("enter")
        await user.until(lambda: "Making the MD file… Esc stops it." in user.screen, settle=False)
        await user.pilot.press("escape")
        go_on.set()
        await user.sees("Cancelled. Nothing was written.")
    assert book.snapshot() == before


@in_loop
async def test_an_export_from_the_app_and_from_its_command_give_the_same_files(book, monkeypatch):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1700000000")
    async with opened(book) as user:
        await user.press("6", "x")
        shown = await as_its_command(user, book, docx=True, chapters="1-2", out="-sent")
    assert shown == "$ vellum export build --epub --docx --chapters 1-2 --out=-sent"
    assert {path.suffix for path in book.path("-sent").iterdir()} >= {".md", ".epub", ".docx"}


@in_loop
async def test_typed_answers_are_in_the_command_that_is_shown(book):
    async with opened(book) as user:
        await user.press("5", "end", "t")
        await user.fill(name="Sam", verdict="ENGAGED", voice=8, notes=AWKWARD)
        shown = user.app.screen.query_one("#command").content.plain
    assert book.run(shown.removeprefix("$ vellum ")).code == 2  # Nobody has vouched for them.
    assert book.ok(shown.removeprefix("$ vellum "), "--yes")["message"] == (
        "Recorded ENGAGED from Sam.\nFrom Sam, the verdict is ENGAGED."
    )
    assert book.ok("provenance")["reads"][0]["reader"] == "Sam"
    assert AWKWARD.replace("`", r"\`") in book.read(BLIND)


@pytest.mark.parametrize("answer", ["verdict", "colour=red", "verdict=LOST"])
def test_an_answer_to_no_question_or_a_second_answer_is_refused(book, answer):
    before = book.snapshot()
    line = "read record blind 4 --reader Sam --yes --answer verdict=ENGAGED --answer"
    assert book.run(line, answer).code == 2
    assert book.snapshot() == before


@in_loop
async def test_a_first_plan_is_followed_to_the_top_of_its_repository(tmp_path):
    repository = Project(tmp_path / "repository")
    repository.path(".git").mkdir()
    async with opened(Project(repository.path("src"))) as user:
        await user.press("N")
        await user.submit(name="flag", request="Add a flag.")
        await user.until(lambda: [tab.id for tab in user.workspace.tabs] == ["design"])
        assert user.workspace.root == repository.root.resolve()


@in_loop
async def test_an_export_tells_of_the_file_that_it_kept(book):
    book.write("export/manuscript.md", "Mine.")
    async with opened(book) as user:
        await user.press("6", "x", "enter")
        await user.sees("export/kept-")


@in_loop
async def test_the_export_tab_names_a_missing_cover(book):
    book.replace("kb/story.md", "author:", "cover: front.png\nauthor:")
    async with opened(book) as user:
        await user.press("6")
        await user.sees("front.png")
        await user.sees("The gate is shut.")


@in_loop
async def test_typed_beta_answers_keep_the_readers_name_apart_from_the_reader_axis(book):
    scores = {"voice": 8, "structure": 7, "depth": 8, "specificity": 8, "reader": 9}
    async with opened(book) as user:
        await user.press("5", "t")
        await user.submit(name="Sam", put_down_points="4, 5", **scores)
        assert "put down 4 put down 5" in user.page
    read = book.ok("provenance")["reads"][-1]
    assert (read["reader"], read["axes"], read["verdict"]) == ("Sam", scores, "PASS")


@in_loop
async def test_a_typed_reason_is_shown_as_typed_and_names_no_other_chapter(book):
    scores = {"voice": 8, "structure": 7, "depth": 8, "specificity": 8, "reader": 9}
    point = "ch 5: “[b]late”, 1:30 # x"
    async with opened(book) as user:
        await user.press("5", "t")
        await user.submit(name="Sam", put_down_points=point, notes="<<<<<<< x", **scores)
        assert point in user.page
    assert book.ok("provenance")["reads"][-1]["verdict"] == "PASS"


@in_loop
async def test_repairing_the_journal(book):
    book.ok("state rebuild")
    book.replace(JOURNAL, "ENGAGED", "STALLED")
    async with opened(book) as user:
        await user.press("5", "J")
        await as_its_command(user, book)


@in_loop
async def test_the_theme_is_remembered(book):
    async with opened(book) as user:
        await user.press("ctrl+t")
    assert load_settings().theme == "light"
    async with opened(book) as user:
        assert not user.app.current_theme.dark


@posix_only
@pytest.mark.parametrize("typed", ["my file.txt", "'my file.txt'", r"my\ file.txt"])
def test_a_dropped_file_is_found_however_the_terminal_quotes_it(typed):
    assert dropped_path(typed) == "my file.txt"
