"""A revised file comes back through the app: the notice, its questions, and the conflicts."""

from tests.book.importing.test_tracked_changes import cut, document, ins, p
from tests.book.test_conflicts import MINE, body, conflict, set_body
from tests.support import Project, chapter, prose
from tests.tui.driving import in_loop, opened
from vellum.tui.conversation import Conversation

SMALL = (80, 24)
STORY = [p(prose(number, 30).replace("\n", " ")) for number in (1, 2, 3)]


async def answer(user, seeing, key):
    """Presses a key while a command waits, when the app cannot settle."""
    await user.until(lambda: seeing in user.screen, settle=False)
    await user.pilot.press(key)


async def is_home(user):
    await user.until(lambda: user.app.screen is user.workspace)


def _imported(tmp_path):
    source = document(tmp_path / "my [b]draft.docx", *STORY, p("The sea was grey."))
    project = Project(tmp_path / "book")
    project.ok("import", source)
    return project, source


@in_loop
async def test_a_save_in_word_is_noticed_and_one_key_updates(tmp_path):
    project, source = _imported(tmp_path)
    async with opened(project, SMALL) as user:
        assert "has changed" not in user.screen
        document(source, *STORY, p("The sea was ", cut("grey"), ins("green"), ".", ins(" No.")))
        await user.sees("my [b]draft.docx has changed")
        await user.pilot.press("u")
        await answer(user, "2 tracked changes by Ann", "v")
        await answer(user, "[-grey-]{+green+}", "a")
        await answer(user, "2 of 2", "r")
        await answer(user, "The sea was [-grey.-]{+green.+}", "enter")
        await is_home(user)
        await user.until(lambda: "has changed" not in user.screen)
    assert body(project).endswith("The sea was green.\n")


@in_loop
async def test_escape_cancels_an_update(tmp_path):
    project, source = _imported(tmp_path)
    document(source, *STORY, p("The sea was ", cut("grey"), ins("green"), "."))
    async with opened(project, SMALL) as user:
        await user.pilot.press("u")
        await answer(user, "1 tracked change", "escape")
        await is_home(user)
        assert "has changed" in user.screen
    assert body(project).endswith("grey.\n")


@in_loop
async def test_an_update_leads_on_to_its_conflicts(tmp_path):
    project, source = _imported(tmp_path)
    project.replace(chapter(1), "The sea was grey.", "The sea was black.")
    document(source, *STORY, p("The sea was green."))
    async with opened(project, SMALL) as user:
        await user.pilot.press("u")
        await answer(user, "Close", "enter")
        await answer(user, "Which do you keep?", "t")
        await is_home(user)
    assert body(project).endswith("\n\nThe sea was green.\n")
    assert "black" not in body(project)


@in_loop
async def test_conflicts_are_picked_with_a_key_each_and_escape_keeps_the_choices(book):
    set_body(book, 1, conflict("The grey sea.", "The [b]green sea."), conflict("Rain.", ""))
    async with opened(book, SMALL) as user:
        assert "Press c to choose" in user.screen
        await user.pilot.press("enter")
        await user.until(lambda: "The {+[b]green+} sea." in user.screen, settle=False)
        await answer(user, "The [-grey-] sea.", "m")
        await answer(user, "it was cut", "escape")
        await is_home(user)
    assert body(book).startswith(f"\nThe grey sea.\n\n{MINE}\n\nRain.")


@in_loop
async def test_closing_the_app_ends_a_waiting_command(book):
    set_body(book, 1, conflict("Rain.", "Snow."))
    async with opened(book, SMALL) as user:
        await user.pilot.press("c")
        await user.until(lambda: "Which do you keep?" in user.screen, settle=False)
        assert isinstance(user.app.screen, Conversation)
    assert MINE in body(book)
