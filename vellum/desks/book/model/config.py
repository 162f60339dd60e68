"""`kb/project-config.json`: the book's settings."""

from collections.abc import Callable
from typing import Any, NamedTuple

from vellum.core.checks.errors import VellumError
from vellum.core.formats.fields import as_count, as_flag, as_number
from vellum.core.formats.frontmatter import Value, field_name
from vellum.core.formats.jsonfile import line_of_key, load_object
from vellum.core.storage.files import Files
from vellum.core.wording import nearest
from vellum.desks.book.model import layout


class BookConfig(NamedTuple):
    default_word_target: int = 3200
    word_band: float = 0.15
    blind_gate_fallback: bool = False
    voice_debt_gate: bool = False
    stop_gate: bool = False
    require_bound_reads: bool = False
    carry_limit: float = 0.05


def _as_share(value: Value) -> float:
    share = as_number(value)
    if share > 1:
        raise ValueError("a share between 0 and 1, such as 0.15")
    return share


# Nearly every book has these, so they are passed over without loading difflib. The writing
# plugin keeps `drift_interval` here.
_NOT_SETTINGS = ("schema_version", "drift_interval")
_NAMES = {name.replace("_", ""): name for name in BookConfig._fields}
_READERS: dict[type, Callable[[Value], object]] = {int: as_count, float: _as_share, bool: as_flag}


def load_config(files: Files) -> BookConfig:
    """Reads the settings. Raises if the file is damaged: guessing at them could open a gate."""
    values: dict[str, Any] = {}
    for key, value in (load_object(files, layout.CONFIG) or {}).items():
        if value is None or key in _NOT_SETTINGS:
            continue
        letters = field_name(key).replace("-", "")
        if letters not in _NAMES:
            _refuse_near_miss(files, key, letters, value)
            continue
        try:
            values[_NAMES[letters]] = _read(_NAMES[letters], value)
        except ValueError as error:
            cause = f"`{key}` is {value}, but should be {error}."
            raise _error_at(files, key, cause, "Mend it in your editor.") from None
    return BookConfig(**values)


def _read(name: str, value: object) -> object:
    return _READERS[type(BookConfig._field_defaults[name])](str(value))


def _refuse_near_miss(files: Files, key: str, letters: str, value: object) -> None:
    """Raises for a misspelt setting. Other keys are the author's notes, or another tool's."""
    match = nearest(letters, _NAMES)
    if match is None:
        return
    meant = _NAMES[match]
    try:
        _read(meant, value)
    except ValueError:
        return  # A note, such as "word_band_note": "ask my editor".
    cause = f"There is no setting `{key}`, so it would have no effect."
    raise _error_at(files, key, cause, f"Did you mean `{meant}`? Correct the name, or delete it.")


def _error_at(files: Files, key: str, cause: str, fix: str) -> VellumError:
    text = files.text(layout.CONFIG)
    line = line_of_key(text.content if text else "", key)
    return VellumError(cause, fix, file=layout.CONFIG, line=line)
