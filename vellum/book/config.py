"""`kb/project-config.json`: the book's settings."""

from collections.abc import Callable
from typing import NamedTuple

from vellum.book import layout
from vellum.core.errors import VellumError
from vellum.core.fields import as_count, as_flag, as_number
from vellum.core.files import Files
from vellum.core.frontmatter import Value, field_name
from vellum.core.jsonfile import line_of_key, load_object


class Config(NamedTuple):
    default_word_target: int = 3200
    word_band: float = 0.15
    drift_interval: int = 5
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


_NAMES = {name.replace("_", ""): name for name in Config._fields}
_READERS: dict[type, Callable[[Value], object]] = {int: as_count, float: _as_share, bool: as_flag}


def load_config(files: Files) -> Config:
    """Raises if the file is damaged: guessing at settings could open a gate."""
    values = {}
    for key, value in (load_object(files, layout.CONFIG) or {}).items():
        name = _NAMES.get(field_name(key).replace("-", ""))
        if name is None or value is None:
            continue
        try:
            values[name] = _READERS[type(Config._field_defaults[name])](str(value))
        except ValueError as error:
            text = files.text(layout.CONFIG)
            raise VellumError(
                f"`{key}` is {value}, but should be {error}.",
                "Mend it in your editor.",
                file=layout.CONFIG,
                line=line_of_key(text.content if text else "", key),
            ) from None
    return Config._make(values.get(name, Config._field_defaults[name]) for name in Config._fields)
