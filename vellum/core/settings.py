"""The person's own settings, which no project can change: theme, editor and reader commands."""

import json
import os
import re
import shlex
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

from vellum.core.checks.errors import VellumError
from vellum.core.formats.tomlfile import NEW_FILE, line_of, parse_toml, with_value
from vellum.core.shell.arguments import storable_name
from vellum.core.storage.change import changing, make_folder
from vellum.core.storage.files import read_bytes
from vellum.core.text.decoding import Text, decode
from vellum.core.wording import listed, nearest

DEFAULT_TIMEOUT = 900.0
KEYS = ("theme", "editor", "mermaid", "readers.NAME.command", "readers.NAME.timeout")


class Reader(NamedTuple):
    name: str
    command: tuple[str, ...]
    timeout: float = DEFAULT_TIMEOUT


class Settings(NamedTuple):
    theme: str
    editor: str
    readers: dict[str, Reader]
    values: dict[str, Any]
    """Every setting in the file, by its dotted key."""

    def choose_reader(self, name: str | None, command: str | None) -> Reader:
        """The reader that was asked for, or the only one that there is."""
        if command is not None:
            words = split_command(command)
            return Reader(Path(storable_name(words[0])).name, words)
        if name is None and len(self.readers) == 1:
            [name] = self.readers
        if name in self.readers:
            return self.readers[name]
        cause = f"No reader is called {name}." if name else "No reader was named."
        known = (
            f"Use `--reader` with {listed(self.readers, 'or')}, or add" if self.readers else "Add"
        )
        add = f"`vellum config set readers.{name or 'NAME'}.command 'llm -m MODEL'`"
        raise VellumError(cause, f"{known} one with {add}.")


def settings_path() -> Path:
    if chosen := os.environ.get("VELLUM_CONFIG"):
        return Path(chosen).expanduser().absolute()
    from platformdirs import user_config_path

    return user_config_path("vellum", appauthor=False) / "config.toml"


def split_command(command: str) -> tuple[str, ...]:
    """A command's words, from a shell-style line or a JSON list."""
    try:
        if command.lstrip().startswith("["):
            words = [str(word) for word in json.loads(command)]
        else:
            lexer = shlex.shlex(command, posix=True)
            lexer.whitespace_split, lexer.commenters = True, ""
            if os.name == "nt":  # There a backslash parts a path, and escapes nothing.
                lexer.escape = ""
            words = list(lexer)
    except (ValueError, RecursionError) as error:
        raise VellumError(f"The command cannot be read: {error}.", "Check its quotes.") from None
    if not words:
        raise VellumError("The command is empty.", "Name a program to run.")
    return tuple(words)


def load_settings() -> Settings:
    path = settings_path()
    return _parse(_text(read_bytes(path, str(path)), str(path)), str(path))


def set_setting(key: str, typed: str | None) -> None:
    """Set one key, or remove it if `typed` is None."""
    trail = tuple(key.split("."))
    pattern = f"readers.NAME.{trail[2]}" if len(trail) == 3 and trail[0] == "readers" else key
    if pattern not in KEYS:
        raise VellumError(f"There is no setting {key}.", f"Choose from {listed(KEYS)}.")
    value: object = typed
    if typed is not None and pattern.endswith(".command"):
        value = list(split_command(typed))
    elif typed is not None and pattern.endswith(".timeout"):
        value = int(typed) if re.fullmatch(r"\d{1,9}", typed) else typed
    path = settings_path()
    make_folder(path.parent)
    with changing(path.parent) as change:
        file = str(path)
        text = _text(change.files.data(file), file)
        _tables(parse_toml(text, file), file)
        edited = with_value(text, file, trail, value)
        _parse(edited, file)
        change.edit(file, edited.encode(edited.typed))


def _text(data: bytes | None, file: str) -> Text:
    return decode(data, file) if data else NEW_FILE


def _tables(values: dict[str, Any], file: str) -> dict[str, dict[str, Any]]:
    readers = values.get("readers", {})
    if not isinstance(readers, dict) or not all(isinstance(t, dict) for t in readers.values()):
        raise VellumError("`readers` should hold tables.", "Write [readers.NAME].", file=file)
    return readers


def _parse(text: Text, file: str) -> Settings:
    values = parse_toml(text, file)
    _refuse_misspelt(text, file, (), values, ("theme", "editor", "mermaid", "readers"))
    flat = {key: value for key, value in values.items() if key != "readers"}
    readers = {}
    for name, table in _tables(values, file).items():
        _refuse_misspelt(text, file, ("readers", name), table, ("command", "timeout"))
        flat.update({f"readers.{name}.{key}": value for key, value in table.items()})
        command = _command(text, file, ("readers", name, "command"), table.get("command", []))
        timeout = table.get("timeout", DEFAULT_TIMEOUT)
        if type(timeout) not in (int, float) or not 0 < timeout < sys.float_info.max:
            raise VellumError(
                f"`readers.{name}.timeout` should be a number of seconds.",
                "Give a number such as 600, without quotes.",
                file=file,
                line=line_of(text, "readers", name, "timeout"),
            )
        if command:
            readers[name] = Reader(name, command, timeout)
    editor = values.get("editor", "")
    _refuse_garbled(text, file, ("editor",), editor)
    editor = editor if isinstance(editor, str) else json.dumps(editor)
    return Settings(str(values.get("theme", "")).strip().lower(), editor, readers, flat)


def _refuse_misspelt(
    text: Text, file: str, table: tuple[str, ...], keys: Iterable[str], known: tuple[str, ...]
) -> None:
    """Raises for a key that is nearly a setting's name, since ignoring it would mislead."""
    for key in keys:
        if key not in known and (meant := nearest(key.lower(), known)):
            cause, fix = f"There is no setting `{key}`.", f"Did you mean `{meant}`? Correct it."
            raise VellumError(cause, fix, file=file, line=line_of(text, *table, key))


def _command(text: Text, file: str, trail: tuple[str, ...], typed: Any) -> tuple[str, ...]:
    _refuse_garbled(text, file, trail, typed)
    try:
        return split_command(typed) if isinstance(typed, str) else tuple(typed)
    except VellumError as error:
        raise VellumError(error.cause, error.fix, file=file, line=line_of(text, *trail)) from None


def _refuse_garbled(text: Text, file: str, trail: tuple[str, ...], command: object) -> None:
    words: list[Any] = command if isinstance(command, list) else [command]
    if not all(isinstance(word, str) and "\0" not in word for word in words):
        issue, fix = "should be a list of words", 'Write it as ["program", "--option"].'
    elif words and re.match(r"[A-Za-z]:[\b\t\n\f\r]", words[0]):  # As in "C:\tools".
        issue, fix = "has a backslash that TOML takes for an escape", "Type / in its place."
    else:
        return
    raise VellumError(f"`{'.'.join(trail)}` {issue}.", fix, file=file, line=line_of(text, *trail))
