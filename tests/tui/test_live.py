"""The app follows the files, whatever is done to them."""

import asyncio
import errno
import shutil
import subprocess

import pytest

from tests.support import BETA, BLIND, JOURNAL, chapter, outline, tool
from tests.tui.driving import in_loop, opened
from vellum.core import limits
from vellum.core.settings import settings_path
from vellum.core.storage import files
from vellum.tui import watcher
from vellum.tui.book.overview import Overview

TABS = "123456"


async def watching(user):
    await user.until(lambda: user.workspace.watcher is not None)


@pytest.mark.parametrize("polled", [False, True], ids=["watched", "polled"])
@in_loop
async def test_a_save_shows_and_only_that_file_is_read(book, monkeypatch, polled):
    def refuse():
        raise OSError(errno.EMFILE, "inotify instance limit reached")

    if polled:
        monkeypatch.setattr(watcher, "Observer", refuse)
    async with opened(book) as user:
        await user.press("2", "down", "down")
        await watching(user)
        read, real = [], files._read
        monkeypatch.setattr(
            files,
            "_read",
            lambda path, shown, *rest: read.append(shown) or real(path, shown, *rest),
        )
        book.append(chapter(2), "\nOne two.\n")
        await user.sees("1,202 words")
        book.write("manuscript/chapters/.saving.tmp", book.read(chapter(2)) + "Three.\n")
        book.path("manuscript/chapters/.saving.tmp").replace(book.path(chapter(2)))
        await user.sees("1,203 words")
        # The text that was read is fetched once there is a change to measure against it.
        own = {name for name in read if not name.startswith(".vellum/objects/")}
        assert {name for name in own if book.path(name).exists()} == {chapter(2)}
        book.path(chapter(1)).unlink()
        await user.sees("963 words")
        assert user.pane.table.selected.chapter.number == 3


@in_loop
async def test_a_burst_is_told_once_and_reading_or_litter_never(book):
    told = asyncio.Queue()
    watch = watcher.Watcher(book.root, lambda paths, _: told.put_nowait(paths))
    book.write(".git/index", "")
    watch.start(deep=True)
    try:
        book.run("readiness")
        for litter in (".git/index", "manuscript/chapters/.chapter-01.md.swp", "kb/story.md~"):
            book.write(litter, "x")
        for number in (1, 2, 3):
            book.append(chapter(number), "More.")
        assert await asyncio.wait_for(told.get(), 30) == {chapter(n) for n in (1, 2, 3)}
    finally:
        watch.stop()


@in_loop
async def test_damage_shows_as_findings_on_every_tab(book):
    book.ok("state rebuild")
    async with opened(book, (80, 24)) as user:
        book.write(chapter(1), "---\ntitle: [half")
        book.write(chapter(2), b"\x00\xff\xfe\x00")
        book.path(chapter(3)).rename(book.path("manuscript/chapters/Chapter 3 old.md"))
        book.write(outline(5), "<<<<<<< HEAD\n=======\n>>>>>>> theirs\n")
        book.write("kb/characters/character-ada.md", "---\nstatus: {a: b}\ndied-in: x\n---\n")
        book.write("kb/props/prop-x.md", "---\ncustody: 3\nhistory: [1]\n---\n")
        book.write("kb/knowledge/knowledge-x.md", "---\nholders: [{}]\n")
        book.write(BLIND, "---\nverdict: [\n---\n")
        book.write(BETA, "---\nverdict: PASS\naxes: {voice: 99}\n---\n")
        book.append(JOURNAL, '{"v": 1}\nnonsense\n')
        await user.sees("things to do")
        for tab in TABS:
            await user.press(tab)
            assert user.pane.id != "trouble", user.screen
            for _ in getattr(getattr(user.pane, "table", None), "rows", ())[:6]:
                assert "fault in vellum" not in user.page
                await user.press("down")
        await user.press("3")
        shown = {row.finding.location.file for row in user.pane.table.rows}
        assert {chapter(1), chapter(2), "manuscript/chapters/Chapter 3 old.md", BLIND} <= shown


@pytest.mark.parametrize("file", ["kb/project-config.json", "kb/exemptions.json", "kb/genres.toml"])
@in_loop
async def test_damaged_book_settings_show_until_mended(book, file):
    book.write(file, "{ not this")
    async with opened(book) as user:
        assert f"{file}:1 ▸ 1 {{ not this" in user.screen
        await user.press("2", "a")
        assert user.app.screen is user.workspace
        book.path(file).unlink()
        await user.sees("Tide 5")


@in_loop
async def test_damaged_personal_settings_show_until_mended(book):
    settings_path().write_text("theme = ")
    async with opened(book) as user:
        assert "to edit your settings" in user.screen
        assert "ready to export" in user.screen
        settings_path().write_text('theme = "mauve"')
        await user.sees("There is no theme called “mauve”. Choose dark or light.")
        settings_path().write_text('theme = "light"')
        await user.until(lambda: user.app.theme == "light")
        assert "to edit your settings" not in user.screen


@in_loop
async def test_a_limit_passed_shows_until_mended(book, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", limits.MEGABYTE)
    async with opened(book) as user:
        book.write(chapter(6), "word " * 300_000)
        await user.sees("larger than the limit of 1 MB")
        assert "ready to export" not in user.screen
        book.path(chapter(6)).unlink()
        await user.sees("The book is ready to go out.")


@in_loop
async def test_a_fault_of_its_own_is_shown_and_the_app_stays_up(book, monkeypatch, tmp_path):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    monkeypatch.setattr(Overview, "gather", lambda *_: 1 / 0)
    async with opened(book) as user:
        assert "This is a fault in vellum (ZeroDivisionError" in user.screen
        await user.press("2")
        assert "Tide 5" in user.screen


@in_loop
async def test_a_git_checkout(book):
    def git(*words):
        identity = ("-c", "user.name=A", "-c", "user.email=a@example.org")
        subprocess.run(
            [tool("git"), *identity, *words], cwd=book.root, check=True, capture_output=True
        )

    git("init", "-b", "empty")
    git("commit", "--allow-empty", "-m", "Nothing")
    git("checkout", "-b", "book")
    git("add", ".")
    git("commit", "-m", "The book")
    async with opened(book) as user:
        await user.press("2", "end")
        git("checkout", "empty")
        await user.sees("There is no book here yet.")
        git("checkout", "book")
        await user.sees("Chapter 5 · Tide 5")
        book.append(chapter(5), "\nMore.\n")
        await user.sees("1,201 words")


@in_loop
async def test_the_whole_folder_going_and_coming_back(book, tmp_path):
    shutil.copytree(book.root, tmp_path / "copy")
    async with opened(book) as user:
        await watching(user)
        shutil.rmtree(book.root)
        await user.sees("There is no book here yet.")
        (tmp_path / "copy").rename(book.root)
        await user.sees("ready to export")
        book.append(chapter(5), "\nMore.\n")
        await user.sees("1,201 words")
