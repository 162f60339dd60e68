"""Opens a file at a line in the person's editor."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from vellum.core.checks.errors import VellumError
from vellum.core.settings import split_command

_PLUS_LINE = ("+{line}", "{file}")
_COLON_LINE = ("{file}:{line}",)
_IN_TERMINAL: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(("vi", "vim", "nvim", "nano", "pico", "micro", "kak", "joe"), _PLUS_LINE),
    **dict.fromkeys(("emacs", "emacsclient", "mg", "ne", "mcedit", "editor"), _PLUS_LINE),
    **dict.fromkeys(("hx", "helix"), _COLON_LINE),
}
_IN_WINDOW: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(("code", "codium", "code-insiders", "cursor"), ("--goto", *_COLON_LINE)),
    **dict.fromkeys(("subl", "zed"), _COLON_LINE),
    **dict.fromkeys(("gvim", "mvim", "gedit", "bbedit"), _PLUS_LINE),
    **dict.fromkeys(("kate", "mate"), ("--line", "{line}", "{file}")),
    **dict.fromkeys(("open", "xdg-open", "notepad"), ("{file}",)),
    "notepad++": ("-n{line}", "{file}"),
}
_CHOOSE = "Choose one with `vellum config set editor PROGRAM`, or set $EDITOR."


class Launch(NamedTuple):
    """The command that opens an editor."""

    words: tuple[str, ...]
    takes_terminal: bool

    def run(self) -> None:
        """Starts the editor, and waits for it if it takes the terminal."""
        quiet = subprocess.DEVNULL
        if not self.takes_terminal:
            subprocess.Popen(
                self.words, stdin=quiet, stdout=quiet, stderr=quiet, start_new_session=True
            )
        elif code := subprocess.run(self.words).returncode:
            raise VellumError(f"The editor ended with exit code {code}.", "Check that it saved.")


def launch_for(setting: str, file: Path, line: int) -> Launch:
    """Chooses the editor, and how to open it at a line.

    It is the `editor` setting, else $VISUAL, else $EDITOR, else the system's editor.
    """
    chosen = setting or os.environ.get("VISUAL") or os.environ.get("EDITOR") or _system_editor()
    name, *options = [chosen] if os.path.isfile(chosen) else split_command(chosen)
    program = shutil.which(os.path.expanduser(name))
    if program is None:
        raise VellumError(f"The editor, {name}, was not found.", _CHOOSE)
    editor = Path(name).stem.lower()
    place = _IN_WINDOW.get(editor) or _IN_TERMINAL.get(editor) or ("{file}",)
    arguments = (word.format(file=file.absolute(), line=line) for word in place)
    return Launch((program, *options, *arguments), editor not in _IN_WINDOW)


def _system_editor() -> str:
    on_desktop = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    on_unix = ["xdg-open", "editor", "nano", "vi"] if on_desktop else ["editor", "nano", "vi"]
    for command in {"darwin": ["open -t"], "win32": ["notepad"]}.get(sys.platform, on_unix):
        if shutil.which(command.split()[0]):
            return command
    raise VellumError("No editor was found.", _CHOOSE)
