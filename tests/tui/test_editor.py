import os

import pytest

from tests.support import chapter
from tests.tui.driving import in_loop, opened, script
from vellum.core.checks.errors import VellumError
from vellum.core.checks.finding import Location
from vellum.tui.editor import launch_for


@pytest.fixture
def programs(tmp_path, monkeypatch):
    for name in ("vim", "nano", "hx", "code", "unknown"):
        (tmp_path / name).touch(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr("sys.platform", "linux")
    return tmp_path


@pytest.mark.parametrize(
    ("editor", "arguments", "takes_terminal"),
    [
        ("vim -n", ["-n", "+7", "FILE"], True),
        ("hx", ["FILE:7"], True),
        ("code", ["--goto", "FILE:7"], False),
        ("unknown", ["FILE"], True),
    ],
)
def test_each_editor_is_told_the_line_in_its_own_way(programs, editor, arguments, takes_terminal):
    file = programs / "-a {line} $(b).md"
    launch = launch_for(editor, file, 7)
    assert list(launch.words[1:]) == [word.replace("FILE", str(file)) for word in arguments]
    assert launch.takes_terminal == takes_terminal


def test_the_setting_then_visual_then_editor_then_the_system(programs, monkeypatch):
    def chosen(setting=""):
        return os.path.basename(launch_for(setting, programs / "a.md", 1).words[0])

    assert chosen() == "nano"
    monkeypatch.setenv("EDITOR", "vim")
    assert chosen() == "vim"
    monkeypatch.setenv("VISUAL", "hx")
    assert (chosen(), chosen("code")) == ("hx", "code")
    with pytest.raises(VellumError, match="The editor, gone, was not found"):
        chosen("gone")


@in_loop
async def test_a_failing_editor_and_a_file_outside_the_book(book, tmp_path, monkeypatch):
    log = tmp_path / "opened"
    code = f"Path({str(log)!r}).write_text(sys.argv[1]); sys.exit(3)"
    monkeypatch.setenv("EDITOR", script(tmp_path, "editor", code))
    async with opened(book) as user:
        user.workspace.edit(Location("../editor.py"))
        await user.sees("There is no file ../editor.py here.")
        assert not log.exists()
        await user.press("2", "e")
        await user.sees("The editor ended with exit code 3.")
    assert log.read_text() == str(book.path(chapter(1)))
