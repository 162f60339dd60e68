"""The flags of `tokens build` that override the config's `export` section."""

from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

from vellum.commands.command import arg
from vellum.core.checks.errors import VellumError
from vellum.core.patterns import regex
from vellum.desks.tokens.export_options import (
    LISTS,
    NAMINGS,
    SELECTOR,
    SINGLE,
    TABLES,
    THEME_MODES,
    ExportOptions,
)

_COMMA_OUTSIDE_BRACES = regex(r",(?![^{}]*\})")
_MANY = {"action": "append", "default": []}
EXPORT_FLAGS = (
    arg("--prefix", "a word to put before every name", metavar="WORD"),
    arg("--naming", "how names are spelt (default: kebab)", choices=NAMINGS),
    arg("--rename", "export a token or group under another name", metavar="OLD=NEW", **_MANY),
    arg("--only", "export only these tokens or groups", metavar="PATTERN", **_MANY),
    arg("--omit", "check these tokens, but do not export them", metavar="PATTERN", **_MANY),
    arg("--types", "export only tokens of these types", metavar="TYPES", **_MANY),
    arg(
        "--themes",
        "one stylesheet with selectors (the default), also with media queries, or a file for each",
        choices=THEME_MODES,
    ),
    arg("--selector", f"what chooses a theme (default: {SELECTOR})", metavar="PATTERN"),
    arg("--media", "the media query that chooses a context", metavar="CONTEXT=QUERY", **_MANY),
    arg("--package", "the package of the Compose file (default: tokens)", metavar="NAME"),
)


def with_flags(options: ExportOptions, args: SimpleNamespace) -> ExportOptions:
    """The options as the flags change them. A list replaces the config's; a table adds to it."""
    chosen: dict[str, Any] = {}
    for key, as_type in SINGLE.items():
        if getattr(args, key) is not None:
            chosen[key] = _read(key, getattr(args, key), as_type)
    for key, as_item in LISTS.items():
        if typed := getattr(args, key):
            items = _COMMA_OUTSIDE_BRACES.split(",".join(typed))
            chosen[key] = tuple(_read(key, item.strip(), as_item) for item in items)
    for key, example in (
        ("rename", "color.textMuted=color.quiet"),
        ("media", "dark=(prefers-color-scheme: dark)"),
    ):
        chosen[key] = dict(getattr(options, key))
        for pair in getattr(args, key):
            name, equals, value = pair.partition("=")
            if not equals:
                raise VellumError(f"`--{key} {pair}` has no =.", f"Write it as {example}.")
            chosen[key][name] = _read(key, value, TABLES[key])
    return options._replace(**chosen)


def _read(key: str, typed: str, as_type: Callable[[Any], str]) -> str:
    try:
        return as_type(typed)
    except ValueError as expected:
        raise VellumError(f"`--{key}` cannot be “{typed}”.", f"Give {expected}.") from None
