"""`kb/project-config.json`: the book's settings."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from vellum.core.checks.errors import VellumError
from vellum.core.formats.field_reader import FieldReader
from vellum.core.formats.fields import (
    as_count,
    as_flag,
    as_number,
    one_of,
)
from vellum.core.formats.jsonfile import load_data_file, to_json_bytes
from vellum.core.formats.values import Value, field_name
from vellum.core.storage.files import Files
from vellum.core.wording import nearest
from vellum.desks.book.model import layout

ASK = "ask"


class BookConfig(NamedTuple):
    """The settings, with their defaults."""

    default_word_target: int = 3200
    word_band: float = 0.15
    blind_gate_fallback: bool = False
    voice_debt_gate: bool = False
    stop_gate: bool = False
    require_bound_reads: bool = False
    carry_limit: float = 0.05
    revision_limit: float = 0.2
    min_readers: int = 1
    bare_numbers: str = ASK
    """What a person at a terminal means by a chapter's bare number: `printed`, `file` or `ask`."""
    reader_questions: tuple[str, ...] = ()
    """The author's own questions, for every person's packet but a blind one."""


def _as_share(value: Value) -> float:
    share = as_number(value)
    if share > 1:
        raise ValueError("a share between 0 and 1, such as 0.15")
    return share


# Nearly every book has these, so they are passed over without loading difflib. The writing
# plugin keeps `drift_interval` here.
_NOT_SETTINGS = ("schema_version", "drift_interval")
_NAMES = {name.replace("_", ""): name for name in BookConfig._fields}
_READERS: dict[type, Callable[[Value], object]] = {
    int: as_count,
    float: _as_share,
    bool: as_flag,
    str: one_of(ASK, "printed", "file"),
}


def load_config(files: Files) -> BookConfig:
    """Reads the settings. Raises if the file is damaged: guessing at them could open a gate."""
    read = FieldReader(load_data_file(files, layout.CONFIG))
    values: dict[str, Any] = {}
    for key, value in read.value.items():
        if value is None or key in _NOT_SETTINGS:
            continue
        letters = field_name(key).replace("-", "")
        if name := _NAMES.get(letters):
            values[name] = read[key].read(partial(_read, name), None)
        elif meant := _misspelling_of(letters, value):
            read[key].reject(
                f"There is no setting `{key}`, so it would have no effect.",
                f"Did you mean `{meant}`? Correct the name, or delete it.",
            )
    read.refuse_bad("Mend it in your editor.", VellumError)
    return BookConfig(**values)


def remember_bare_numbers(root: Path, meaning: str) -> None:
    """Sets `bare_numbers`, and keeps every other byte of the file."""
    from vellum.core.storage.change import changing

    with changing(root) as change:
        text = change.files.text(layout.CONFIG)
        if text is None:
            settings = {"schema_version": 1, "bare_numbers": meaning}
            change.write(layout.CONFIG, to_json_bytes(settings))
        else:
            change.edit(layout.CONFIG, text.encode(_with_bare_numbers(text.typed, meaning)))


def _with_bare_numbers(source: str, meaning: str) -> str:
    stated = r'(?i)("bare[ _-]?numbers"\s*:\s*)(?:"[^"]*"|null)'
    edited, times = re.subn(stated, rf'\1"{meaning}"', source)
    if times:
        return edited
    head, _, members = source.partition("{")
    rest = members.lstrip()
    indent = members.removesuffix(rest)
    comma = "" if rest.startswith("}") else ","
    return f'{head}{{{indent}"bare_numbers": "{meaning}"{comma}{members}'


def _as_questions(value: object) -> tuple[str, ...]:
    questions = value if isinstance(value, list) else [value]
    if not all(isinstance(question, str) for question in questions):
        raise ValueError('a list of questions in quotes, such as ["Whom did you trust?"]')
    return tuple(map(str, questions))


def _read(name: str, value: object) -> object:
    if name == "reader_questions":
        return _as_questions(value)
    return _READERS[type(BookConfig._field_defaults[name])](str(value))


def _misspelling_of(letters: str, value: object) -> str | None:
    """The setting that a key misspells, if any. Other keys are notes, or another tool's."""
    match = nearest(letters, _NAMES)
    if match is None:
        return None
    try:
        _read(_NAMES[match], value)
    except ValueError:
        return None  # A note, such as "word_band_note": "ask my editor".
    return _NAMES[match]
