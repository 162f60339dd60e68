"""The person's own settings, which no project can change: theme, editor and reader commands."""

import json
import os
import re
import shlex
import sys
from pathlib import Path
from typing import Any, NamedTuple, cast

from vellum.core.checks.errors import VellumError
from vellum.core.formats.field_reader import FieldReader
from vellum.core.formats.tomlfile import NEW_FILE, parse_data_file, with_value
from vellum.core.shell.arguments import storable_name
from vellum.core.storage.change import changing, make_folder
from vellum.core.storage.files import read_bytes
from vellum.core.text.decoding import Text, decode
from vellum.core.wording import listed, nearest

DEFAULT_TIMEOUT = 900.0
SMALLEST_CONTEXT = 500
_READER_KEYS = ("command", "timeout", "context_words")
KEYS = ("theme", "editor", "mermaid", *(f"readers.NAME.{key}" for key in _READER_KEYS))


class Reader(NamedTuple):
    """A command that is given a prompt and prints a reader's reply."""

    name: str
    command: tuple[str, ...]
    timeout: float = DEFAULT_TIMEOUT
    context_words: int | None = None
    """The most words that it can be given at once. A longer text is read in sittings."""
    is_named: bool = True
    """False for a `--command`, which goes by the name of its program."""


class Settings(NamedTuple):
    """What the person's settings file says."""

    theme: str
    editor: str
    readers: dict[str, Reader]
    values: dict[str, Any]
    """Every setting in the file, by its dotted key."""

    def choose_reader(self, name: str | None, command: str | None) -> Reader:
        """The reader that was asked for, or the only one that there is."""
        if command is not None:
            words = split_command(command)
            return Reader(Path(storable_name(words[0])).name, words, is_named=False)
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
    """The settings file: `VELLUM_CONFIG` if that is set, or else the system's usual place."""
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
            lexer.whitespace_split = True
            lexer.commenters = ""
            if os.name == "nt":  # There a backslash parts a path, and escapes nothing.
                lexer.escape = ""
            words = list(lexer)
    except (ValueError, RecursionError) as error:
        raise VellumError(f"The command cannot be read: {error}.", "Check its quotes.") from None
    if not words:
        raise VellumError("The command is empty.", "Name a program to run.")
    return tuple(words)


def load_settings() -> Settings:
    """Reads the settings file, which need not exist. Raises if a setting is wrong."""
    path = settings_path()
    return _parse(_text(read_bytes(path, str(path)), str(path)), str(path))


def _pattern(key: str) -> str:
    """A dotted key as `KEYS` would have it."""
    trail = key.split(".")
    return f"readers.NAME.{trail[2]}" if len(trail) == 3 and trail[0] == "readers" else key


def is_key(key: str) -> bool:
    """Whether there is a setting of this name."""
    return _pattern(key) in KEYS


def set_setting(key: str, typed: str | None) -> None:
    """Set one key, or remove it if `typed` is None."""
    trail = tuple(key.split("."))
    pattern = _pattern(key)
    if not is_key(key):
        raise VellumError(f"There is no setting {key}.", f"Choose from {listed(KEYS)}.")
    value: object = typed
    if typed is not None and pattern.endswith(".command"):
        value = list(split_command(typed))
    elif typed is not None and pattern.endswith((".timeout", ".context_words")):
        value = int(typed) if re.fullmatch(r"\d{1,9}", typed) else typed
    path = settings_path()
    make_folder(path.parent)
    with changing(path.parent) as change:
        file = str(path)
        text = _text(change.files.data(file), file)
        before = FieldReader(parse_data_file(text, file))
        _tables(before)
        before.refuse_bad(error=VellumError)
        edited = with_value(text, file, trail, value)
        _parse(edited, file)
        change.edit(file, edited.encode(edited.typed))


def _text(data: bytes | None, file: str) -> Text:
    return decode(data, file) if data else NEW_FILE


def _tables(read: FieldReader) -> dict[str, FieldReader]:
    """Each reader's table, by its name."""
    readers = read["readers"]
    tables = readers.value if "readers" in read else {}
    if isinstance(tables, dict) and all(isinstance(table, dict) for table in tables.values()):
        return {name: readers[name] for name in tables}
    readers.complain("should hold tables.", "Write [readers.NAME].")
    return {}


def _parse(text: Text, file: str) -> Settings:
    read = FieldReader(parse_data_file(text, file))
    _catch_misspelt(read, ("theme", "editor", "mermaid", "readers"))
    flat = {key: value for key, value in read.value.items() if key != "readers"}
    readers = {}
    for name, table in _tables(read).items():
        _catch_misspelt(table, _READER_KEYS)
        flat.update({f"readers.{name}.{key}": value for key, value in table.value.items()})
        command = _command(table["command"])
        timeout = _timeout(table["timeout"])
        context_words = _context_words(table["context_words"])
        if command:
            readers[name] = Reader(name, command, timeout, context_words)
    editor = read["editor"].value if _is_command(read["editor"]) else ""
    read.refuse_bad(error=VellumError)
    editor = editor if isinstance(editor, str) else json.dumps(editor)
    return Settings(str(flat.get("theme", "")).strip().lower(), editor, readers, flat)


def _catch_misspelt(table: FieldReader, known: tuple[str, ...]) -> None:
    """Notes each key that is nearly a setting's name, since ignoring it would mislead."""
    for key in table.value:
        if key not in known and (meant := nearest(key.lower(), known)):
            table[key].reject(
                f"There is no setting `{key}`.", f"Did you mean `{meant}`? Correct it."
            )


def _timeout(read: FieldReader) -> float:
    if type(read.value) in (int, float) and 0 < read.value < sys.float_info.max:
        return cast(float, read.value)
    if read.value is not None:
        read.complain(
            "should be a number of seconds.", "Give a number such as 600, without quotes."
        )
    return DEFAULT_TIMEOUT


def _context_words(read: FieldReader) -> int | None:
    if type(read.value) is int and read.value >= SMALLEST_CONTEXT:
        return read.value
    if read.value is not None:
        read.complain(
            f"should be a number of words, {SMALLEST_CONTEXT} or more.",
            "Give half of the model's context in tokens, such as 2000, without commas or quotes.",
        )
    return None


def _command(read: FieldReader) -> tuple[str, ...]:
    if not _is_command(read):
        return ()
    try:
        return split_command(read.value) if isinstance(read.value, str) else tuple(read.value)
    except VellumError as error:
        read.reject(error.cause, error.fix)
        return ()


def _is_command(read: FieldReader) -> bool:
    """Whether the field holds a command, as a line or a list of words. Notes a bad one."""
    words = [item.value for item in read.items()]
    if not all(isinstance(word, str) and "\0" not in word for word in words):
        read.complain("should be a list of words.", 'Write it as ["program", "--option"].')
    elif words and re.match(r"[A-Za-z]:[\b\t\n\f\r]", words[0]):  # As in "C:\tools".
        read.complain("has a backslash that TOML takes for an escape.", "Type / in its place.")
    else:
        return read.value is not None
    return False
