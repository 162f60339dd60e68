"""Tokens Studio's old aliases, such as `$colors.red`, which it wrote before it used braces."""

import re
from collections.abc import Container, Mapping
from typing import Any

from vellum.core.patterns import regex
from vellum.desks.tokens.read import kinds
from vellum.desks.tokens.read.tree import WrittenToken

_OLD_ALIAS = regex(r"(?<![\w{.$])\$([\w-]+(?:\.[\w-]+)*)")


def with_braces(entries: Mapping[str, WrittenToken]) -> Mapping[str, WrittenToken]:
    """The tokens, with each old alias written as `{colors.red}`."""
    changed = {}
    for name, entry in entries.items():
        if entry.legacy and "$" in str(entry.raw):
            raw = _rewritten(entry.raw, str(entry.own_type or entry.group_type), entries)
            if raw != entry.raw:
                changed[name] = entry._replace(raw=raw)
    return {**entries, **changed} if changed else entries


def _rewritten(raw: Any, declared: str, names: Container[str]) -> Any:
    if isinstance(raw, dict):
        return {key: _rewritten(part, declared, names) for key, part in raw.items()}
    if isinstance(raw, list):
        return [_rewritten(part, declared, names) for part in raw]
    if not isinstance(raw, str):
        return raw
    if raw.startswith("$") and raw[1:] in names:
        return f"{{{raw[1:]}}}"
    if f"“{declared}”" in kinds.PROSE:
        return raw  # Among words, a dollar is a dollar.
    # No value of a known type has a dollar of its own, so there a wrong name is a broken alias.
    is_typed = declared in kinds.TYPES or declared in kinds.STUDIO_KINDS

    def braced(found: re.Match[str]) -> str:
        is_alias = found[1] in names or (is_typed and "." in found[1])
        return f"{{{found[1]}}}" if is_alias else found[0]

    return _OLD_ALIAS.sub(braced, raw)
