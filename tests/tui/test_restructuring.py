"""Splitting, joining and moving in the app, where a dry run is shown first."""

import pytest

from tests.support import chapter
from tests.tui.driving import in_loop, opened
from vellum.desks.book.model.book import Book


def titles(book):
    return [each.title.removeprefix("Tide ") for each in Book.at(book.root).chapters.values()]


@pytest.mark.parametrize(
    ("key", "values", "shown", "after"),
    [
        ("x", {"at": "bridge 2x9", "title": "Ebb"}, "split chapter 2", "1 2 Ebb 3 4 5"),
        ("J", {}, "join chapter 2 and chapter 3", "1 2 4 5"),
        ("T", {"title": "--Ebb", "pov": "bram"}, "set the title", "1 --Ebb 3 4 5"),
        ("I", {"title": "New"}, "insert chapter 2", "1 New 2 3 4 5"),
        ("m", {"to": "4"}, "move chapter 2 to 4", "1 3 4 2 5"),
        ("D", {}, "remove chapter 2", "1 3 4 5"),
    ],
)
@in_loop
async def test_a_form_shows_the_dry_run_and_then_acts(book, key, values, shown, after):
    async with opened(book, (80, 24)) as user:
        user.workspace.go("chapters")
        await user.settle()
        await user.select(2)
        await user.press(key)
        if values:  # A form with no fields opens with its dry run.
            await user.submit(**values)
        await user.sees(f"This would {shown}")
        assert titles(book) == list("12345")
        await user.submit()
        assert titles(book) == after.split()


@in_loop
async def test_a_changed_answer_is_previewed_again(book):
    book.append(chapter(1), "\n* * *\n\nLater it rained.\n")
    async with opened(book) as user:
        user.workspace.go("chapters")
        await user.settle()
        await user.press("M")
        await user.submit(scene="2 · Later it rained.", to="3")
        await user.sees("to be scene 2 of chapter 3")
        await user.submit(to="5")
        await user.sees("to be scene 2 of chapter 5")
        assert "rained" in book.read(chapter(1))
        await user.submit()
        assert book.read(chapter(5)).endswith("* * *\n\nLater it rained.\n")


@in_loop
async def test_the_numbers_are_the_printed_ones(book):
    for number, label in enumerate(("Prologue", "One", "Two", "Three", "Four"), 1):
        book.replace(chapter(number), "number:", f"label: {label}\nnumber:")
    async with opened(book) as user:
        user.workspace.go("chapters")
        await user.settle()
        await user.select(2)
        await user.sees("P Prologue · Tide 1")
        await user.sees("1 Tide 2")
        assert user.page.startswith("Chapter One · Tide 2")
        await user.press("m")
        await user.submit(to="3")
        await user.sees("vellum chapter move chapter-02 printed:3")
        await user.submit()
        assert titles(book) == list("13425")
