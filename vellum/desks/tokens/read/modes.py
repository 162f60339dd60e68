"""Values for other modes that tools keep under a token's `$extensions`."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from vellum.core.patterns import regex
from vellum.core.wording import counted, listed, shortened
from vellum.desks.tokens.model import TokenPlace
from vellum.desks.tokens.read.file_rules import token_modes
from vellum.desks.tokens.read.notation import Flaws
from vellum.desks.tokens.read.stacks import Modifier, likely_default
from vellum.desks.tokens.read.tree import WrittenToken, extensions_of

_PLAIN_KEYS = ("mode", "modes")
"""Terrazzo's and Cobalt's, and its plural."""
_PRIMER = "org.primer.overrides"
_MODE_LIKE = regex(r"(?i)(?:^|[./_-])(?:modes?|overrides|themes?|dark|valuesByMode)$")
_BASE = "default"
_TOKEN_KEYS = frozenset({"$value", "value", "$type", "$description", "alpha", "$extensions"})
_NAMES_SHOWN = 4


class Modes(NamedTuple):
    """The modes that are read as themes, and the members of `$extensions` that hold them."""

    modifier: Modifier
    keys: tuple[str, ...]


def modes_in(entries: Mapping[str, WrittenToken], picks: Sequence[str]) -> Modes | None:
    """The modes of tokens that have no themes otherwise. None if there are none to read."""
    primer = [values for entry in entries.values() if (values := _held(entry, (_PRIMER,)))]
    # Primer swaps the palette under its overrides, so one that has aliases is no theme by itself.
    leans_on_files = any("{" in str(_raw(v)) for values in primer for v in values.values())
    keys = (*_PLAIN_KEYS, _PRIMER) if picks or not leans_on_files else _PLAIN_KEYS
    is_base: dict[str, bool] = {}
    for entry in entries.values():
        for mode, value in _held(entry, keys).items():
            is_base[mode] = is_base.get(mode, True) and _with_value(entry, value) == entry
    if not is_base:
        return None
    same = [mode for mode in is_base if is_base[mode]]
    default = likely_default(same) if same else _BASE
    while not is_base.get(default, True):
        default = f"base-{default}"
    return Modes(Modifier("mode", tuple(dict.fromkeys((default, *is_base))), default), keys)


def in_mode(
    entries: Mapping[str, WrittenToken], modes: Modes, mode: str
) -> dict[str, WrittenToken]:
    """The tokens as they are in one mode. One that has no value for it keeps its own."""
    changed = dict(entries)
    for name, entry in entries.items():
        values = _held(entry, modes.keys)
        if not values:
            continue
        extensions = extensions_of(entry.notes)
        # Primer's dark-dimmed takes what dark has, unless it has a value of its own.
        nearest = mode.partition("-")[0] if _PRIMER in extensions and mode not in values else mode
        if nearest in values:
            entry = _with_value(entry, values[nearest])
        kept = {key: value for key, value in extensions.items() if key not in modes.keys}
        notes = {key: value for key, value in entry.notes.items() if key != "$extensions"}
        changed[name] = entry._replace(notes=notes | {"$extensions": kept} if kept else notes)
    return changed


def _held(entry: WrittenToken, keys: Sequence[str]) -> dict[str, Any]:
    """A token's values, by their modes."""
    extensions = extensions_of(entry.notes)
    tables = (extensions[key] for key in keys if isinstance(extensions.get(key), dict))
    return {mode: value for table in tables for mode, value in table.items() if mode.strip(". ")}


def _is_token(value: Any) -> bool:
    """Whether a mode's value is written as a token, rather than as a value."""
    if not isinstance(value, dict):
        return False
    return "$value" in value or (bool(value) and value.keys() <= _TOKEN_KEYS)


def _raw(value: Any) -> Any:
    return value.get("$value", value.get("value")) if _is_token(value) else value


def _with_value(entry: WrittenToken, value: Any) -> WrittenToken:
    raw = _raw(value)
    if _is_token(value):
        entry = entry._replace(alpha=value.get("alpha", entry.alpha))
        raw = entry.raw if raw is None else raw
    is_text_style = (entry.own_type or entry.group_type) == "typography"
    if is_text_style and isinstance(raw, dict) and isinstance(entry.raw, dict):
        raw = raw if "$ref" in raw or "$ref" in entry.raw else entry.raw | raw
    return entry._replace(raw=raw)


def warn_of_unread(themes: Iterable[Mapping[str, WrittenToken]], why: str, flaws: Flaws) -> None:
    """Adds one warning for each member of `$extensions` that still seems to hold other values."""
    written = {
        entry.place: (name, entry)
        for entries in themes
        for name, entry in entries.items()
        if "$extensions" in entry.notes
    }
    holders: dict[str, dict[str, TokenPlace]] = {}
    modes: dict[str, dict[str, None]] = {}
    for name, entry in written.values():
        for key, held in _mode_like(extensions_of(entry.notes), depth=1):
            holders.setdefault(key, {})[name] = entry.place
            modes.setdefault(key, {}).update(dict.fromkeys(held))
    for key, names in holders.items():
        first = next(iter(names))
        shown = [shortened(mode, 40) for mode in modes[key]]
        if len(shown) > _NAMES_SHOWN:
            shown[_NAMES_SHOWN - 1 :] = [f"{len(shown) - _NAMES_SHOWN + 1} more"]
        issue = (
            f"The modes under `$extensions`, in `{key}`, are not read: {listed(shown)}, in "
            f"{counted(len(names), 'token')} such as {first}. Only `$value` is checked and "
            "exported."
        )
        fix = "Put each mode's values in a file, and list the files as contexts in a resolver."
        if key in (*_PLAIN_KEYS, _PRIMER):
            fix = f"{why or 'Give one theme’s palette files, and name it with `--theme`.'} {fix}"
        flaws.add(token_modes, key, names[first], issue, fix)


def _mode_like(extensions: dict[str, Any], depth: int) -> Iterator[tuple[str, list[str]]]:
    """The members whose names suggest modes, at the top or within a tool's own member."""
    for key, value in extensions.items():
        if not _MODE_LIKE.search(key):
            if depth and isinstance(value, dict):
                yield from ((f"{key}.{k}", held) for k, held in _mode_like(value, depth - 1))
        elif key.lower().endswith("dark"):
            if not isinstance(value, bool):
                yield key, ["dark"]
        elif value and isinstance(value, dict):
            yield key, list(value)
