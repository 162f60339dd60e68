"""Getting about: keys, the mouse, the palette, and what fits on the screen."""

import re
from pathlib import Path

import pytest
import textual

from tests.support import BLIND, chapter
from tests.tui.driving import in_loop, opened
from vellum import tui
from vellum.desks.book.model.genres import Band
from vellum.tui.book.charts import Length, against_bands, against_floor, skyline

HOSTILE = "[bold]A[/end] \\e[31m$x"


def numbers(user):
    return [row.chapter.number for row in user.pane.table.rows]


@in_loop
async def test_the_overview_at_80_by_24(book):
    book.path(BLIND).unlink()
    book.set_prose(2, "Short [TODO] now.")
    async with opened(book, (80, 24)) as user:
        expected = Path(__file__).with_name("overview.txt").read_text("utf-8").splitlines()
        # The third line, under the tabs, is Textual's own drawing.
        await user.until(lambda: user.lines[:2] + user.lines[3:] == expected)


@in_loop
async def test_brackets_and_escape_codes_are_shown_as_text(book):
    for file, old in (
        ("kb/story.md", "The Ferry"),
        (chapter(1), "Tide 1"),
        ("kb/characters/character-ada.md", "Ada"),
    ):
        book.replace(file, f": {old}", f': "{HOSTILE}"')
    book.replace("kb/characters/character-ada.md", "alive\ndied-in: null", "deceased\ndied-in: 0")
    async with opened(book) as user:
        for keys in (["1"], ["2"], ["3"], ["d"], ["escape", "4"], ["c"], ["escape", "6"]):
            await user.press(*keys)
            assert user.screen.count("[bold]A[/end] �[31m$x") > 1, keys
            assert "\x1b" not in user.screen
        await user.press("ctrl+p")
        await user.type("bold")
        await user.sees("Chapter 1 · [bold]A[/end] �[31m$x")


@in_loop
async def test_sorting_filtering_and_reading(book):
    book.set_prose(2, "Very *short*. <!-- private -->")
    async with opened(book, (80, 24)) as user:
        await user.press("2", "down", "s", "s", "s")
        assert numbers(user) == [2, 1, 3, 4, 5]
        await user.press("S")
        assert numbers(user)[-1] == user.pane.table.selected.chapter.number == 2
        assert user.page.endswith("Very short.")
        await user.press("slash")
        await user.type("pivotal")
        await user.press("enter")
        assert numbers(user) == [4]
        await user.press("enter")
        assert "Status Words" not in user.screen
        await user.press("escape", "slash", "q")
        assert "Nothing matches." in user.screen
        await user.press("escape")
        assert len(numbers(user)) == 5


@in_loop
async def test_keys_typed_ahead_go_to_the_new_tab(book):
    async with opened(book) as user:
        await user.type("2jf")
        await user.sees("$ vellum chapter finalize 2")
        await user.type("3-4\r")
        await user.sees("Chapters 3 and 4 are final.")


@in_loop
async def test_quitting_while_a_tab_is_on_its_way(book):
    async with opened(book) as user:
        user.workspace.go("threads")
        user.app.exit()
    assert user.app.return_code == 0


@in_loop
async def test_the_mouse(book):
    async with opened(book) as user:
        await user.click("Chapters")
        await user.click("Tide 3")
        assert user.page.startswith("Chapter 3")
        await user.click("Title")
        await user.click("Title")
        assert numbers(user) == [5, 4, 3, 2, 1]
        await user.click("Overview")
        await user.click("PASS, unbound")
        assert user.page.startswith("The beta read")


@in_loop
async def test_the_palette_reaches_chapters_and_other_tabs_actions(book):
    async with opened(book) as user:
        for typed, name, then in (
            ("chapter 4", "Chapter 4 · Tide 4", "outline approved · pivotal"),
            ("draft", "Export: Export a draft", "$ vellum export build --epub --draft"),
        ):
            await user.press("ctrl+p")
            await user.type(typed)
            await user.until(lambda name=name: name in user.screen and "Go to" not in user.screen)
            await user.press("enter")
            await user.sees(then)


@in_loop
async def test_help_lists_every_key_of_the_tab(book):
    async with opened(book) as user:
        for tab in "123456":
            await user.press(tab, "question_mark")
            assert all(binding.tooltip in user.screen for binding in user.pane.actions())
            await user.press("escape")


@in_loop
async def test_who_knows_what_follows_the_chosen_chapter(book):
    book.ok("bible new knowledge 'The toll' 'holders=character-ada:2:knows' audience-learned-in=4")
    async with opened(book) as user:
        await user.press("4", "end")
        assert "as of chapter 5 → · The toll — Ada and the audience" in user.page
        await user.press("left", "left")
        assert user.page.endswith("as of chapter 3 → · The toll — Ada")
        await user.press("shift+left")
        assert user.page.endswith("as of chapter 1 → Nothing yet.")


@in_loop
async def test_a_thread_that_moves_out_of_view_says_so_and_can_be_reached(book):
    book.ok("chapter new 6-60")
    book.ok("bible new promise Ring status=paid-off planted-in=2 payoff-in=30")
    async with opened(book, (80, 24)) as user:
        await user.press("4")
        assert user.lines[4].split()[2:] == ["‹"]
        await user.press("g")
        assert "as of chapter 2 " in user.page
        assert user.lines[4].split()[2].replace("─", "") == "◆›"


@in_loop
async def test_any_size_of_terminal(book):
    async with opened(book) as user:
        for size in ((12, 5), (40, 12), (300, 80)):
            await user.pilot.resize_terminal(*size)
            await user.press(*"234561")
        assert "The book is ready to go out." in user.screen


@pytest.mark.parametrize(
    ("words", "off_band", "drawn"),
    [(50, False, "  ┄┄━●━┄┄  "), (100, True, "  ┄┄━━━┄┄ ▲"), (10, True, " ▼┄┄━━━┄┄  ")],
)
def test_a_length_against_its_bands(words, off_band, drawn):
    assert (
        against_bands(Length("1", words, (40, 60), off_band), Band(20, 80), 100, 11).plain == drawn
    )


def test_a_score_against_the_floor():
    assert against_floor(7).plain == "━" * 13 + "╋" + "┄" * 6 + " 7"
    assert against_floor(6.5).plain == "━" * 13 + "│" + "┄" * 6 + " 6.5  ✗ below 7"


def test_a_skyline_of_many_chapters_fits_and_keeps_the_odd_one():
    lengths = [
        Length(str(n), 10 if n == 200 else 900, (800, 1000), n == 200) for n in range(1, 366)
    ]
    lines = skyline(lengths, None, 78, 4).plain.split("\n")
    assert len(lines) == 4
    assert max(len(line.rstrip()) for line in lines) <= 78
    assert "▼200" in lines[-1]


def test_every_widget_that_the_stylesheet_names_exists():
    """Textual ignores a rule for a class that has been renamed."""
    classes = {
        name
        for package in (tui, textual)
        for file in Path(package.__file__).parent.rglob("*.py")
        for name in re.findall(r"^class (\w+)", file.read_text("utf-8"), re.MULTILINE)
    }
    stylesheet = Path(tui.__file__).with_name("app.tcss").read_text("utf-8")
    rules = re.sub(r"/\*.*?\*/", "", stylesheet, flags=re.DOTALL)
    named = set(re.findall(r"\b[A-Z]\w+", rules))
    assert "DesignTab" in named
    assert named - classes == set()
