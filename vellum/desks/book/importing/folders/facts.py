"""Finds a book's title, author and language in the settings that lie beside its chapters."""

import re
from collections.abc import Mapping
from contextlib import suppress

from vellum.core.checks.errors import VellumError
from vellum.core.formats.jsonfile import parse_json
from vellum.core.formats.tomlfile import parse_toml
from vellum.core.formats.yamlfile import parse_yaml
from vellum.core.patterns import regex
from vellum.desks.book.importing.store import Store

_SETTINGS = regex(
    r"(?i)(?:[^/]+/)?(?:(?:metadata|meta|book|title|config|_config|_quarto)\.(?:ya?ml|txt|md)"
    r"|book\.(?:toml|json))"
)
_FIELDS = {"title": ("title",), "author": ("author", "authors"), "language": ("language", "lang")}


def folder_facts(store: Store, names: list[str]) -> dict[str, str]:
    """What pandoc's metadata, `book.toml` or the like says. The nearest the top counts."""
    facts: dict[str, str] = {}
    for name in sorted(filter(_SETTINGS.fullmatch, names), key=lambda name: name.count("/")):
        with suppress(VellumError):  # They are another program's, and the book can do without.
            stated = _settings(store, name)
            book = stated.get("book")
            stated = book if isinstance(book, dict) else stated
            for fact, keys in _FIELDS.items():
                value = next(filter(None, (_text(stated.get(key), fact) for key in keys)), "")
                is_code = re.fullmatch(r"[a-z]{2,3}(-\w+)*", value)
                if value and (is_code or fact != "language"):
                    facts.setdefault(fact, value)
    return facts


def _settings(store: Store, name: str) -> Mapping[str, object]:
    text = store.text(name)
    if text is None:
        return {}
    if name.endswith(".toml"):
        return parse_toml(text, name)
    if name.endswith(".json"):
        stated = parse_json(text.content, name)
        return stated if isinstance(stated, dict) else {}
    if name.endswith((".txt", ".md")) and not text.content.startswith("---"):
        return {}
    block = re.split(r"(?m)^(?:---|\.\.\.)\s*$", text.content.removeprefix("---"))[0]
    return parse_yaml(block, name).fields


def _text(value: object, fact: str) -> str:
    """A value, which pandoc allows to be a list, and each of those to be a table."""
    if isinstance(value, list):
        texts = [text for item in value if (text := _text(item, fact))]
        return " and ".join(texts if fact == "author" else texts[:1])
    if isinstance(value, dict):
        return _text(value.get("text") or value.get("name"), fact)
    return " ".join(value.split()) if isinstance(value, str) else ""
