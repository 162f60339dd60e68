"""Renaming, merging, removing, undo and snapshots in the app."""

import pytest

from tests.book.labelled import label
from tests.book.test_undo import BRAM, own_files
from tests.support import chapter
from tests.tui.driving import in_loop, opened


async def on_entry(user, entry):
    user.workspace.go("threads")
    await user.settle()
    await user.select(entry)


async def sees_question(user, text):
    """The command waits for its answer, so its worker does not settle."""
    await user.until(lambda: text in user.screen, settle=False)


@pytest.mark.parametrize(
    ("key", "values", "shown"),
    [
        ("r", {"name": "Nell"}, "Rename Ada to Nell (131 places"),
        ("M", {}, "Merge Ada into Bram (10 places"),
        ("D", None, "Remove Ada (5 places"),
    ],
)
@in_loop
async def test_a_verb_shows_its_places_first_and_one_key_takes_it_back(book, key, values, shown):
    before = own_files(book)
    async with opened(book, (80, 24)) as user:
        await on_entry(user, "character-ada")
        user.app.simulate_key(key)
        if values is not None:
            await user.sees("Preview")
            await user.fill(**values)
            user.app.screen.query_one("#submit").press()
        await sees_question(user, shown)
        await sees_question(user, "chapter-01.md:")
        assert own_files(book) == before
        await user.type("y")
        await user.until(lambda: not book.path("kb/characters/character-ada.md").exists())
        await user.press("escape", "z")
        await user.sees("This takes back bible")
        await user.submit()
        assert own_files(book) == before


@in_loop
async def test_an_undo_is_refused_if_another_change_came_after_the_form(book):
    book.ok("outline pivotal 2")
    async with opened(book) as user:
        await user.press("z")
        await user.sees("outline pivotal 2")
        book.ok("bible set Bram status=unknown")
        await user.submit()
        await user.sees("Another change was made meanwhile")
        assert "unknown" in book.read(BRAM)


@in_loop
async def test_a_snapshot_is_taken_compared_and_restored(book):
    label(book)
    async with opened(book, (80, 24)) as user:
        await user.press("z")
        await user.sees("There is nothing to undo")
        await user.press("7", "n")
        await user.submit(name="first draft")
        for number in (2, 3):
            book.replace(chapter(number), "grey", "purple")
        await user.press("ctrl+r")
        await user.until(lambda: "purple" in user.page)
        await user.press("r")
        await user.submit(chapter="1")
        assert "purple" not in book.read(chapter(2))
        assert "purple" in book.read(chapter(3))


@in_loop
async def test_an_entrys_form_shows_and_takes_printed_numbers(book):
    label(book).ok("bible set Bram died-in=chapter-03")
    async with opened(book) as user:
        await on_entry(user, "character-bram")
        await user.press("c")
        assert user.app.screen.values["died-in"] == "2"
        await user.fill(**{"died-in": "4"})
        assert "died-in=printed:4" in user.screen
        await user.submit()
        assert "died-in: chapter-05" in book.read(BRAM)
