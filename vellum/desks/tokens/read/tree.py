"""Tells tokens from groups in a file's JSON, in any dialect."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from vellum.core.checks.finding import Severity
from vellum.desks.tokens.model import TokenPlace
from vellum.desks.tokens.read import notation
from vellum.desks.tokens.read.notation import Flaws

USE_OPEN = "The `open` profile reads this notation, and `vellum tokens import` rewrites it."
_NOTES = ("$description", "$deprecated", "$extensions")
_LEGACY_NOTES = {"description": "$description", "comment": "$description"}


class WrittenToken(NamedTuple):
    """A token as it is written."""

    raw: Any
    own_type: Any
    group_type: Any
    place: TokenPlace
    notes: dict[str, Any]
    legacy: bool = False


@dataclass
class TokenGroup:
    place: TokenPlace
    type: Any = None
    extends: Any = None
    notes: dict[str, Any] = field(default_factory=dict)
    children: dict[str, "TokenGroup | WrittenToken"] = field(default_factory=dict)


def _is_legacy_token(node: dict[str, Any]) -> bool:
    """`value` may also be the name of a token or a group."""
    if "value" not in node:
        return False
    inner = node["value"]
    if not isinstance(inner, dict) or isinstance(node.get("type"), str) or "unit" in inner:
        return True
    is_token = "$value" in inner or "value" in inner
    return not is_token and any(k[:1] != "$" and not isinstance(v, dict) for k, v in inner.items())


def _holds_tokens(node: Any) -> bool:
    return isinstance(node, dict) and (
        "$value" in node or "value" in node or any(map(_holds_tokens, node.values()))
    )


def _notes(node: dict[str, Any]) -> dict[str, Any]:
    return {name: node[name] for name in _NOTES if name in node}


class TreeReader:
    def __init__(self, flaws: Flaws, relaxed: bool, depth: int = 0) -> None:
        """`depth` is the number of outer keys, such as a set's name, that are no part of names."""
        self._flaws = flaws
        self._relaxed = relaxed
        self._depth = depth

    def group(self, node: dict[str, Any], place: TokenPlace, outer_type: Any = None) -> TokenGroup:
        extends = node.get("$extends")
        own_type = node.get("$type")
        if extends is not None and not self._relaxed:
            self._flaw(notation.UNSUPPORTED, place, "uses `$extends`", USE_OPEN)
        if self._relaxed and own_type is None and isinstance(node.get("type"), str):
            own_type = node["type"]
        group = TokenGroup(
            place, own_type or (None if extends else outer_type), extends, _notes(node)
        )
        for key, member in node.items():
            if self._is_member(key, member):
                inner = TokenPlace(place.source, (*place.trail, key))
                if child := self._member(key, member, inner, group.type):
                    group.children[key] = child
        is_empty = extends is None and not any(self._is_member(*item) for item in node.items())
        if is_empty and len(place.trail) > self._depth:
            fix = "Give it a `$value` or some tokens, or delete it."
            self._flaw(notation.SHAPE, place, "is an empty group", fix, Severity.WARNING)
        return group

    def _is_member(self, key: str, member: Any) -> bool:
        if key[:1] == "$":
            is_token = isinstance(member, dict) and "$value" in member
            return key in ("$root", "$value") or (is_token and key != "$extensions")
        return not (self._relaxed and isinstance(member, str) and key in ("type", *_LEGACY_NOTES))

    def _member(
        self, key: str, node: Any, place: TokenPlace, group_type: Any
    ) -> TokenGroup | WrittenToken | None:
        if key == "$root" and not self._relaxed:
            self._flaw(notation.UNSUPPORTED, place, "uses `$root`", USE_OPEN)
        elif key != "$root" and (key[:1] in ("", "$") or "." in key or "{" in key or "}" in key):
            fix = "Rename it: a name is not empty, does not start with $, and holds none of . { }"
            self._flaw(notation.SHAPE, place, "has a name that no alias could spell", f"{fix}.")
            return None
        if not isinstance(node, dict):
            fix = 'Write it as {"$value": …, "$type": …}.'
            self._flaw(notation.SHAPE, place, "is neither a token nor a group", fix)
            return None
        if "$value" in node or "$ref" in node:
            self._refuse_children(node, place)
            raw = node["$value"] if "$value" in node else {"$ref": node["$ref"]}
            return WrittenToken(raw, node.get("$type"), group_type, place, _notes(node))
        if not _is_legacy_token(node):
            return self.group(node, place, group_type)
        if not self._relaxed:
            self._flaw(notation.SHAPE, place, "has `value` where `$value` is due", USE_OPEN)
            return None
        self._refuse_children({k: v for k, v in node.items() if k != "value"}, place)
        notes = {new: node[old] for old, new in _LEGACY_NOTES.items() if old in node} | _notes(node)
        return WrittenToken(
            node["value"], node.get("type", node.get("$type")), group_type, place, notes, True
        )

    def _refuse_children(self, node: dict[str, Any], place: TokenPlace) -> None:
        for key, member in node.items():
            if key[:1] == "$" and key != "$root":
                continue
            if _holds_tokens(member):
                fix = "Make it a group, and move its own value to a token called `default`."
                self._flaw(notation.SHAPE, place, f"is a token, yet holds the token `{key}`", fix)
            elif not self._relaxed:
                fix = "Move it to `$description` or `$extensions`."
                self._flaw(notation.SHAPE, place, f"has the stray member `{key}`", fix)

    def _flaw(
        self,
        broken: notation.NotationRule,
        place: TokenPlace,
        predicate: str,
        fix: str,
        severity: Severity | None = None,
    ) -> None:
        name = ".".join(place.trail[self._depth :])
        self._flaws.add(broken, name, place, f"{name or 'The file'} {predicate}.", fix, severity)
