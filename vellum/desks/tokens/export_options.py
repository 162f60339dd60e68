"""How tokens are exported: the `export` section of the config, which `build`'s flags override."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from vellum.core.formats.field_reader import FieldReader
from vellum.core.formats.fields import of_type, one_of
from vellum.core.patterns import regex
from vellum.core.wording import did_you_mean
from vellum.desks.tokens.name_patterns import as_pattern

NAMINGS = ("kebab", "camel", "snake", "path")
THEME_MODES = ("selector", "media", "files")
SELECTOR = '[data-{modifier}="{context}"]'

_PREFIX = regex(r"[A-Za-z][A-Za-z0-9_-]*")
_PLACEHOLDER = regex(r"\{(modifier|context)\}")
_QUOTED = regex(r""""[\w -]*"|'[\w -]*'""")
_BRACKETED = regex(r"\([^()\[\]]*\)|\[[^()\[\]]*\]")
_IN_SELECTOR = regex(r"[\w .#:,>+~*=^$|()\[\]-]+")
_IN_QUERY = regex(r"[\w .:,<>=/()-]+")


class ExportOptions(NamedTuple):
    """The choices that shape the exports. A context is `dark`, or in full `theme.dark`."""

    prefix: str = ""
    naming: str = "kebab"
    rename: Mapping[str, str] = {}
    """The dotted name under which a token or a group is exported, in place of its own."""
    only: tuple[str, ...] = ()
    omit: tuple[str, ...] = ()
    types: tuple[str, ...] = ()
    themes: str = "selector"
    selector: str = SELECTOR
    selectors: Mapping[str, str] = {}
    """The selector of each context that does not follow `selector`."""
    media: Mapping[str, str] = {}
    """The media query of each context that has one. Of two that match, the later wins."""
    package: str = "tokens"


def as_prefix(value: object) -> str:
    if not isinstance(value, str) or (value and not _PREFIX.fullmatch(value)):
        raise ValueError("a letter and then letters, digits or hyphens, such as ds")
    return value.rstrip("-_")


def as_name(value: object) -> str:
    if not isinstance(value, str) or not value.strip():
        raise ValueError("a name, such as color.text")
    return value


def as_selector(value: object) -> str:
    """Accepts a selector that can neither end its rule nor swallow what follows it."""
    bare = _QUOTED.sub("x", _PLACEHOLDER.sub("x", value)) if isinstance(value, str) else ""
    if not (_IN_SELECTOR.fullmatch(bare) and _is_whole(bare)):
        raise ValueError("a CSS selector, such as .dark")
    return str(value)


def as_selector_pattern(value: object) -> str:
    if not isinstance(value, str) or "{context}" not in value:
        raise ValueError("a CSS selector with {context} in it, such as .{modifier}-{context}")
    return as_selector(value)


def as_query(value: object) -> str:
    query = value.strip().removeprefix("@media").strip() if isinstance(value, str) else ""
    has_bare_feature = ":" in query and "(" not in query
    if has_bare_feature or "</" in query or not (_IN_QUERY.fullmatch(query) and _is_whole(query)):
        raise ValueError("a media query, such as (prefers-color-scheme: dark)")
    return query


def as_package(value: object) -> str:
    if not isinstance(value, str) or not all(map(str.isidentifier, value.split("."))):
        raise ValueError("a Kotlin package, such as com.example.tokens")
    return value


def _is_whole(text: str) -> bool:
    """Whether its brackets pair off, and no part of its list is empty."""
    while _BRACKETED.search(text):
        text = _BRACKETED.sub("x", text)
    return set(text).isdisjoint("()[]") and all(part.strip() for part in text.split(","))


SINGLE: dict[str, Callable[[Any], str]] = {
    "prefix": as_prefix,
    "naming": one_of(*NAMINGS),
    "themes": one_of(*THEME_MODES),
    "selector": as_selector_pattern,
    "package": as_package,
}
LISTS = {"only": as_pattern, "omit": as_pattern, "types": as_name}
TABLES = {"rename": as_name, "selectors": as_selector, "media": as_query}


def read_export_options(section: FieldReader) -> ExportOptions:
    """Reads the config's `export` section, and reports its faults through it."""
    as_object = of_type(dict, "an object, in { }")
    chosen: dict[str, Any] = {}
    for key in section.read(as_object, {}):
        part = section[key]
        if key in SINGLE:
            chosen[key] = part.read(SINGLE[key], "")
        elif key in LISTS:
            chosen[key] = tuple(item.read(LISTS[key], "") for item in part.items())
        elif key in TABLES:
            names = part.read(as_object, {})
            chosen[key] = {name: part[name].read(TABLES[key], "") for name in names}
        else:
            hint = did_you_mean(key, ExportOptions._fields)
            part.complain(f"is not a setting. {hint}".strip(), "")
    return ExportOptions(**chosen)
