"""Tells tokens from groups in a file's JSON, in any dialect."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from vellum.core.checks.finding import Severity
from vellum.desks.tokens.model import TokenPlace
from vellum.desks.tokens.read import notation
from vellum.desks.tokens.read.file_rules import token_modes
from vellum.desks.tokens.read.notation import Flaws

USE_OPEN = "The `open` profile reads this notation, and `vellum tokens import` rewrites it."
_NOTES = ("$description", "$deprecated", "$extensions")
_OTHER_VALUES = frozenset({"darkValue", "$darkValue", "modes", "$modes", "valuesByMode"})
"""Where some teams put a token's values for other modes."""
_UNDERSTOOD = frozenset({"$value", "$ref", "$type", "value", "type", "alpha", *_NOTES})
_LEGACY_NOTES = {"description": "$description", "comment": "$description"}


class WrittenToken(NamedTuple):
    """A token as it is written."""

    raw: Any
    """Its value, as JSON."""
    own_type: Any
    group_type: Any
    place: TokenPlace
    notes: dict[str, Any]
    legacy: bool = False
    """It has `value` rather than `$value`."""
    alpha: Any = None
    """An opacity written beside the value, as Primer does."""
    asides: Mapping[str, Any] = {}
    """The other members beside its value, which no dialect defines."""
    is_source: bool = False
    """It is in a set that is there only to be referred to."""


@dataclass
class TokenGroup:
    """A group as it is written, with the tokens and groups in it."""

    place: TokenPlace
    type: Any = None
    extends: Any = None
    notes: dict[str, Any] = field(default_factory=dict)
    children: dict[str, "TokenGroup | WrittenToken"] = field(default_factory=dict)


def extensions_of(notes: dict[str, Any]) -> dict[str, Any]:
    """The `$extensions` among the notes of a token or a group."""
    extensions = notes.get("$extensions")
    return extensions if isinstance(extensions, dict) else {}


def _is_legacy_token(node: dict[str, Any]) -> bool:
    """Whether an object's `value` is its value, and not a token or a group of that name."""
    if "value" not in node:
        return False
    inner = node["value"]
    if not isinstance(inner, dict) or isinstance(node.get("type"), str) or "unit" in inner:
        return True
    if "$value" in inner or "value" in inner:
        return False
    # The members of a group are all objects; those of a composite value are not.
    members = (member for key, member in inner.items() if not key.startswith("$"))
    return not all(isinstance(member, dict) for member in members)


def _is_spellable(name: str) -> bool:
    """Whether an alias such as `{a.name}` could spell this name."""
    if not name or name.startswith("$"):
        return False
    return "." not in name and "{" not in name and "}" not in name


def _holds_tokens(node: Any) -> bool:
    if not isinstance(node, dict):
        return False
    return "$value" in node or "value" in node or any(map(_holds_tokens, node.values()))


def _overrides_a_group(node: dict[str, Any]) -> bool:
    """Whether this is a `$ref` with tokens beside it, which makes it a group's `$extends`."""
    if "$ref" not in node or "$value" in node:
        return False
    members = (member for key, member in node.items() if key == "$root" or key[:1] != "$")
    return any(isinstance(member, dict) for member in members)


def _deprecation(node: dict[str, Any]) -> dict[str, Any]:
    """Style Dictionary's `deprecated` and `deprecated_comment`, as the standard's one note."""
    if "deprecated" not in node and "deprecated_comment" not in node:
        return {}
    flag, comment = node.get("deprecated", True), node.get("deprecated_comment")
    if not isinstance(flag, bool | str) or isinstance(comment, dict):
        return {}  # It is a token or a group of that name.
    return {"$deprecated": comment if flag and comment else flag}


def _with_what_is_beside(token: WrittenToken, node: dict[str, Any]) -> WrittenToken:
    if "alpha" not in node and node.keys() <= _UNDERSTOOD:
        return token
    asides = {key: member for key, member in node.items() if key not in _UNDERSTOOD}
    return token._replace(alpha=node.get("alpha"), asides=asides)


class TreeReader:
    """Reads a file's JSON into groups and written tokens, and reports what is neither."""

    def __init__(self, flaws: Flaws, relaxed: bool, depth: int = 0) -> None:
        """`depth` is the number of outer keys, such as a set's name, that are no part of names."""
        self._flaws = flaws
        self._relaxed = relaxed
        self._depth = depth

    def group(self, node: dict[str, Any], place: TokenPlace, outer_type: Any = None) -> TokenGroup:
        """Reads a group and all that it holds. `outer_type` is the type of the group around it."""
        extends = node.get("$extends")
        if extends is None and "$ref" in node:
            extends = {"$ref": node["$ref"]}
        own_type = node.get("$type")
        if self._relaxed and own_type is None and isinstance(node.get("type"), str):
            own_type = node["type"]
        inherited_type = None if extends else outer_type
        group = TokenGroup(place, own_type or inherited_type, extends, self._notes(node))
        for key, member in node.items():
            if self._is_member(key, member):
                inner = TokenPlace(place.source, (*place.trail, key))
                if child := self._member(key, member, inner, group.type):
                    group.children[key] = child
        is_empty = extends is None and not any(self._is_member(*item) for item in node.items())
        if is_empty and not group.notes and len(place.trail) > self._depth:
            fix = "Give it a `$value` or some tokens, or delete it."
            self._flaw(notation.token_shape, place, "is an empty group", fix, Severity.WARNING)
        return group

    def _notes(self, node: dict[str, Any]) -> dict[str, Any]:
        notes = {name: node[name] for name in _NOTES if name in node}
        return _deprecation(node) | notes if self._relaxed else notes

    def _is_member(self, key: str, member: Any) -> bool:
        """Whether a key is meant as a token or a group, rather than a property of its group."""
        if key.startswith("$"):
            is_token = isinstance(member, dict) and "$value" in member
            return key in ("$root", "$value") or (is_token and key != "$extensions")
        if key in ("deprecated", "deprecated_comment") and isinstance(member, bool | str):
            return not self._relaxed
        is_legacy_property = isinstance(member, str) and (key == "type" or key in _LEGACY_NOTES)
        return not (self._relaxed and is_legacy_property)

    def _member(
        self, key: str, node: Any, place: TokenPlace, group_type: Any
    ) -> TokenGroup | WrittenToken | None:
        """Reads one member of a group. Returns None if it cannot, having reported why."""
        if key != "$root" and not _is_spellable(key):
            fix = "Rename it: a name is not empty, does not start with $, and holds none of . { }"
            self._flaw(
                notation.token_shape, place, "has a name that no alias could spell", f"{fix}."
            )
            return None
        if not isinstance(node, dict):
            fix = 'Write it as {"$value": …, "$type": …}.'
            self._flaw(notation.token_shape, place, "is neither a token nor a group", fix)
            return None
        if _overrides_a_group(node):
            return self.group(node, place, group_type)
        if "$value" in node or "$ref" in node:
            self._report_children(node, place)
            raw = node["$value"] if "$value" in node else {"$ref": node["$ref"]}
            token = WrittenToken(raw, node.get("$type"), group_type, place, self._notes(node))
            return _with_what_is_beside(token, node)
        if not _is_legacy_token(node):
            return self.group(node, place, group_type)
        if not self._relaxed:
            self._flaw(notation.token_shape, place, "has `value` where `$value` is due", USE_OPEN)
            return None
        others = {name: member for name, member in node.items() if name != "value"}
        self._report_children(others, place)
        legacy_notes = {new: node[old] for old, new in _LEGACY_NOTES.items() if old in node}
        notes = legacy_notes | self._notes(node)
        own_type = node.get("type", node.get("$type"))
        token = WrittenToken(node["value"], own_type, group_type, place, notes, legacy=True)
        return _with_what_is_beside(token, node)

    def _report_children(self, node: dict[str, Any], place: TokenPlace) -> None:
        """Reports tokens inside a token and, under the strict profile, any other stray member."""
        for key, member in node.items():
            if key in _OTHER_VALUES and member and (self._relaxed or key.startswith("$")):
                fix = "Put each mode's values in a file, and list the files in a resolver."
                self._flaw(token_modes, place, f"has modes in `{key}`, which are not read", fix)
                continue
            if key.startswith("$") and key != "$root":
                continue
            if _holds_tokens(member):
                fix = "Make it a group, and move its own value to a token called `default`."
                self._flaw(
                    notation.token_shape, place, f"is a token, yet holds the token `{key}`", fix
                )
            elif not self._relaxed:
                fix = "Move it to `$description` or `$extensions`."
                self._flaw(notation.token_shape, place, f"has the stray member `{key}`", fix)

    def _flaw(
        self,
        broken: notation.NotationRule,
        place: TokenPlace,
        predicate: str,
        fix: str,
        severity: Severity | None = None,
    ) -> None:
        name = ".".join(map(str, place.trail[self._depth :]))
        self._flaws.add(broken, name, place, f"{name or 'The file'} {predicate}.", fix, severity)
