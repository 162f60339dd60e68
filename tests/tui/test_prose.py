"""The prose checks and the bible's upkeep, from the app."""

from tests.book.cast_support import add
from tests.book.test_cast import SCENE
from tests.support import chapter
from tests.tui.driving import in_loop, opened


@in_loop
async def test_a_prose_finding_is_shown_and_dismissed(book):
    who = add(book, "Selden", died=1)
    book.replace(chapter(2), "mentions: []", f"mentions: [{who}]")
    book.replace(chapter(2), "Ada crossed bridge", "“No,” said Selden")
    async with opened(book) as user:
        await user.press("2", "down")
        assert "Selden died in chapter 1 but speaks" in user.page
        await user.press("3", "down")
        await user.sees("Selden died in chapter 1 but speaks")
        await user.press("d")
        await user.submit(reason="A ghost.")
    assert book.ok("prose check")["dismissed"] == 1


@in_loop
async def test_people_are_found_ticked_and_cast(book):
    book.set_prose(2, SCENE)
    async with opened(book) as user:
        await user.press("4", "s")
        await user.submit(Nell=False)
        await user.press("2", "c")
        await user.submit(chapters="all")
    assert "character-edmund-harcourt, character-mrs-harcourt]" in book.read(chapter(2))
    assert [person["name"] for person in book.ok("bible suggest")["people"]] == ["Nell"]
