"""Values as YAML, laid out the same way every time."""

import json
import re
import sys
from functools import lru_cache
from typing import Any

import yaml

from vellum.core.patterns import regex

_BARE_WORD = regex(r"[A-Za-z][\w./-]*", re.ASCII)
# Other YAML tools would read these bare words as something other than text.
_RESERVED = frozenset({"true", "false", "yes", "no", "on", "off", "y", "n", "null"})
_SHORT = 100
"""Characters of JSON."""


class _Dumper(yaml.SafeDumper):
    """`safe_dump` in the layout that vellum's files have always had, so that none looks edited."""

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, indentless=False)


def _text(dumper: _Dumper, text: str) -> yaml.Node:
    """Represents text bare if it is one plain word, and otherwise in double quotes.

    Double quotes are the only style that keeps any text on one line.
    """
    is_bare = _BARE_WORD.fullmatch(text) and text.lower() not in _RESERVED
    return dumper.represent_scalar("tag:yaml.org,2002:str", text, None if is_bare else '"')


def _list(dumper: _Dumper, items: list[Any]) -> yaml.Node:
    is_words = all(not isinstance(item, dict | list) and " " not in str(item) for item in items)
    is_flow = is_words or dumper.default_flow_style
    return dumper.represent_sequence("tag:yaml.org,2002:seq", items, flow_style=is_flow)


_Dumper.add_representer(str, _text)
_Dumper.add_representer(list, _list)


def dump(value: object, encoding: str = "utf-8", *, on_one_line: bool = False) -> str:
    """Writes a value as YAML. Letters are escaped if `encoding` cannot hold them all."""
    # Through JSON, tuples and subclasses of `str` become the plain types that PyYAML knows.
    as_json = json.dumps(value, ensure_ascii=False, default=dict)
    is_writable = as_json.encode(encoding, "replace").decode(encoding) == as_json
    write = _written if len(as_json) > _SHORT else _remembered
    return write(as_json, on_one_line, is_writable)


def _written(as_json: str, on_one_line: bool, is_writable: bool) -> str:
    return yaml.dump(
        json.loads(as_json),
        Dumper=_Dumper,
        default_flow_style=on_one_line,
        allow_unicode=is_writable,
        sort_keys=False,
        width=sys.maxsize,
    )


# An import writes the same few values into hundreds of files.
_remembered = lru_cache(maxsize=512)(_written)
