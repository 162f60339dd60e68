"""Turns tokens as they are written into typed values, following every reference."""

import json
import re
from collections.abc import Container, Mapping
from typing import Any

from vellum.core import limits
from vellum.core.checks.finding import Severity
from vellum.core.wording import did_you_mean, listed, shortened
from vellum.desks.ordering import dependency_order, loop_text
from vellum.desks.tokens.csstext import css_text
from vellum.desks.tokens.model import Composite, Fonts, Quantity, Series, Token, Value
from vellum.desks.tokens.read import kinds, notation
from vellum.desks.tokens.read.literals import READERS, BadValueError, is_number
from vellum.desks.tokens.read.notation import Flaws, NotationRule
from vellum.desks.tokens.read.references import EMBEDDED, References, TokenReference
from vellum.desks.tokens.read.tree import USE_OPEN, WrittenToken

_WARNING = Severity.WARNING


class _UnresolvedError(Exception):
    """There is no value, and a finding already says why."""


class _Scope:
    """What all the tokens of a theme share while they are resolved."""

    def __init__(
        self,
        entries: Mapping[str, WrittenToken],
        groups: Container[str],
        flaws: Flaws,
        relaxed: bool,
    ) -> None:
        self.entries = entries
        self.flaws = flaws
        self.relaxed = relaxed
        self.references = References(entries, groups, relaxed)
        self.tokens: dict[str, Token] = {}
        self.literals: dict[str, Any] = {}
        """Each value's JSON with its references filled in, for pointers to reach into."""


def resolve(
    entries: Mapping[str, WrittenToken], groups: Container[str], flaws: Flaws, relaxed: bool
) -> dict[str, Token]:
    scope = _Scope(entries, groups, flaws, relaxed)
    needs = {name: tuple(scope.references.within(entry.raw)) for name, entry in entries.items()}
    order, loops = dependency_order(needs)
    for loop in loops:
        issue, fix = f"Aliases form a loop: {loop_text(loop)}.", "Give one of them a real value."
        flaws.add(notation.CYCLE, loop[0], entries[loop[0]].place, issue, fix)
    for name in order:
        scope.tokens[name] = token = _Resolver(scope, name).token()
        if token.value:
            raw = entries[name].raw
            scope.literals[name] = _filled_in(scope, raw) if needs[name] else raw
    return {name: scope.tokens[name] for name in entries}


def _filled_in(scope: _Scope, raw: Any) -> Any:
    if reference := scope.references.whole(raw):
        found = scope.literals.get(reference.name)
        for step in reference.inner:
            items = enumerate(found) if isinstance(found, list) else ()
            steps = found if isinstance(found, dict) else {str(i): item for i, item in items}
            found = steps.get(step)
        return found
    if isinstance(raw, dict):
        return {key: _filled_in(scope, part) for key, part in raw.items()}
    return [_filled_in(scope, part) for part in raw] if isinstance(raw, list) else raw


class _Resolver:
    """Resolves one token. Whatever it rests on is resolved already, or is in a loop."""

    def __init__(self, scope: _Scope, name: str) -> None:
        self._scope = scope
        self._name = name
        self._entry = entry = scope.entries[name]
        self._relaxed = scope.relaxed
        self._is_studio = entry.legacy or str(entry.own_type) in kinds.STUDIO_KINDS

    def token(self) -> Token:
        entry, kind = self._entry, self._kind()
        try:
            self._refuse_modifier()
            value = self._value(entry.raw, kind, "")
        except _UnresolvedError:
            value = None
        typed = value.type if value else kinds.types_of(kind, self._relaxed)[0]
        return Token(self._name, typed, value, entry.place, entry.notes)

    def _kind(self) -> str:
        entry = self._entry
        declared = entry.own_type
        if declared in kinds.TYPES:
            return str(declared)
        if declared is None:
            reference = self._scope.references.whole(entry.raw)
            is_alias = reference is not None and not reference.inner
            if not self._relaxed or not (is_alias or entry.group_type):
                severity = _WARNING if entry.legacy else None
                self._report(notation.TYPE, "", "has no `$type`", "Give it one.", severity)
            if reference and is_alias:
                target = self._scope.tokens.get(reference.name)
                return target.type if target else ""
            declared = entry.group_type
        if declared is None or declared in kinds.TYPES:
            return declared or ""
        if not isinstance(declared, str):
            self._report(notation.TYPE, "", "has a `$type` that is not a name", "Correct it.")
            return ""
        if self._relaxed and declared in kinds.STUDIO_KINDS:
            return kinds.STUDIO_KINDS[declared]
        fix = f"{did_you_mean(declared[:40], kinds.TYPES)}Its value is exported unchecked, as text."
        self._report(notation.TYPE, "", f"has the unknown type “{declared}”", fix, _WARNING)
        return f"“{declared}”"  # In quotes, it cannot be taken for one of the narrower kinds.

    def _refuse_modifier(self) -> None:
        match self._entry.notes.get("$extensions"):
            case {"studio.tokens": {"modify": modifier}} if modifier:
                fix = "Write the colour that results, and remove the modifier."
                raise self._report(notation.UNSUPPORTED, "", "has a colour modifier", fix)

    def _value(self, raw: Any, kind: str, member: str) -> Value:
        if reference := self._reference(raw, member):
            target = self._target(reference, member)
            if not reference.inner:
                return self._alias(reference.name, target, kind, member)
            raw = self._pointed_at(raw, member)
        if isinstance(raw, list) and kind in kinds.ITEMS:
            return self._series(raw, kind, member)
        if isinstance(raw, dict) and kind in kinds.MEMBERS:
            return self._composite(raw, kind, member)
        try:
            return self._literal(raw, kind, member)
        except BadValueError as error:
            is_own = not member or error.broken is notation.UNSUPPORTED
            broken = error.broken if is_own else notation.COMPOSITE
            issue = f"is {_shown(raw)}, but should be {error.expected}"
            raise self._report(broken, member, issue, self._remedy(raw, kind)) from None

    def _remedy(self, raw: Any, kind: str) -> str:
        try:
            READERS[kind](raw, True)
        except (BadValueError, KeyError):
            return "Correct the value."
        return "Correct the value." if self._relaxed else f"Write it so. {USE_OPEN}"

    def _reference(self, raw: Any, member: str) -> TokenReference | None:
        reference = self._scope.references.whole(raw)
        if reference is None and isinstance(raw, dict) and "$ref" in raw:
            local = "vellum fetches nothing: name the other file too, and point at #/its/path."
            issue = f"uses `$ref` {_shown(raw['$ref'])}"
            raise self._report(
                notation.UNSUPPORTED, member, issue, local if self._relaxed else USE_OPEN
            )
        return reference

    def _target(self, reference: TokenReference, member: str) -> Value:
        if reference.name not in self._scope.entries:
            why, fix = self._scope.references.why_missing(reference.name)
            issue = f"refers to {shortened(reference.name, 120)}, which {why}"
            raise self._report(notation.ALIAS, member, issue, fix)
        target = self._scope.tokens.get(reference.name)
        if target is None or target.value is None:
            raise _UnresolvedError
        return target.value

    def _pointed_at(self, raw: Any, member: str) -> Any:
        found = _filled_in(self._scope, raw)
        if found is None:
            issue = f"points at {_shown(raw['$ref'])}, which does not exist"
            raise self._report(notation.ALIAS, member, issue, "Correct the pointer.")
        return found

    def _alias(self, name: str, target: Value, kind: str, member: str) -> Value:
        accepted = kinds.types_of(kind, self._relaxed)
        if not kind or target.type in accepted:
            return Value(target.type, target.data, name)
        is_untyped = self._relaxed and target.type not in kinds.TYPES
        if is_untyped or (self._relaxed and self._is_studio and target.type == "number"):
            return self._value(_plain(target), kind, member)
        issue = f"is of type {accepted[0]}, but refers to {name}, of type {target.type or 'none'}"
        raise self._report(notation.ALIAS_TYPE, member, issue, "Refer to a token of its own type.")

    def _literal(self, raw: Any, kind: str, member: str) -> Value:
        if kind in kinds.MEMBERS.keys() - READERS.keys() or kind in kinds.ITEMS:
            shape = listed(kinds.MEMBERS.get(kind, ()))
            raise BadValueError(
                notation.COMPOSITE, f"an object with {shape}" if shape else "a list"
            )
        # In a font's name, braces are only braces.
        if isinstance(raw, str) and self._relaxed and (kind != "fontFamily" or self._is_studio):
            raw = self._substituted(raw, member)
        if kind not in READERS:
            return self._unchecked(raw, kind, member)
        if isinstance(raw, list | dict):
            raw = self._spliced(raw, "fontFamily" if kind == "fontFamily" else "number", member)
        value, doubt = READERS[kind](raw, self._relaxed)
        if doubt and not (self._is_studio and doubt[0] is notation.NUMBER):
            issue = f"is {_shown(raw)}, which other tools may not take"
            self._report(doubt[0], member, issue, f"Write {doubt[1]}.", _WARNING)
        return value

    def _substituted(self, text: str, member: str) -> str:
        def value_of(found: re.Match[str]) -> str:
            return _plain(self._target(self._scope.references.named(found[1]), member))

        if "{" in text and len(text) <= limits.TOKEN_CHARACTERS:
            text = EMBEDDED.sub(value_of, text)
        if len(text) > limits.TOKEN_CHARACTERS:
            raise BadValueError(
                notation.UNSUPPORTED, f"at most {limits.TOKEN_CHARACTERS:,} characters"
            )
        return text

    def _spliced(self, raw: Any, kind: str, member: str, depth: int = 0) -> Any:
        """Fills in references among the parts of one value, such as a colour's components."""
        if reference := self._reference(raw, member):
            target = self._target(reference, member)
            if reference.inner:
                return self._pointed_at(raw, member)
            data = self._alias(reference.name, target, kind, member).data
            return data.amount if isinstance(data, Quantity) else data
        if depth > 1 or not isinstance(raw, list | dict):
            return raw
        if isinstance(raw, dict):
            return {key: self._spliced(part, kind, member, depth + 1) for key, part in raw.items()}
        parts = [self._spliced(part, kind, member, depth + 1) for part in raw]
        flat = [n for part in parts for n in (part.names if isinstance(part, Fonts) else [part])]
        if len(flat) > limits.TOKEN_ITEMS:
            raise BadValueError(notation.UNSUPPORTED, f"a list of at most {limits.TOKEN_ITEMS}")
        return flat

    def _unchecked(self, raw: Any, kind: str, member: str) -> Value:
        if is_number(raw) or isinstance(raw, str | bool):
            return Value(kind, raw if isinstance(raw, str | bool) else Quantity(raw))
        if isinstance(raw, list) and not member:
            return self._series(raw, kind, member)
        if isinstance(raw, dict) and raw and not member:
            return Value(kind, Composite(self._parts({key: (v, "") for key, v in raw.items()}, "")))
        raise BadValueError(notation.UNSUPPORTED, "text or a number, since it has no known type")

    def _series(self, raw: list[Any], kind: str, member: str) -> Value:
        item_kind = kinds.ITEMS.get(kind, "")
        if len(raw) > limits.TOKEN_ITEMS or any(isinstance(item, list) for item in raw):
            issue = f"should be a plain list of at most {limits.TOKEN_ITEMS}"
            raise self._report(notation.COMPOSITE, member, issue, "Flatten or shorten it.")
        parts = self._parts({str(n): (item, item_kind) for n, item in enumerate(raw, 1)}, member)
        items = [
            item
            for part in parts.values()
            for item in (part.data.items if isinstance(part.data, Series) else [part])
        ]
        if len(items) > limits.TOKEN_ITEMS or (kind == "gradient" and not items):
            issue = f"has {len(items)} items, but should have 1 to {limits.TOKEN_ITEMS}"
            raise self._report(notation.COMPOSITE, member, issue, "Correct the list.")
        return Value(kind, Series(tuple(items)))

    def _composite(self, raw: dict[str, Any], kind: str, member: str) -> Value:
        known = kinds.MEMBERS[kind]
        if kind == "shadow" and self._relaxed:
            raw = kinds.shadow_members(raw)
        if missing := [m for m in known if m not in raw and m not in kinds.OPTIONAL_MEMBERS]:
            severity = _WARNING if raw else None
            self._report(
                notation.COMPOSITE, member, f"lacks {listed(missing)}", "Add it.", severity
            )
        for name in (name for name in raw if name not in known):
            issue = f"has the member “{name}”, which is no part of a {kind}"
            fix = f"{did_you_mean(name[:40], known)}It is exported unchecked, as text."
            self._report(notation.COMPOSITE, member, issue, fix, _WARNING)
        parts = {name: (part, known.get(name, "")) for name, part in raw.items()}
        return Value(kind, Composite(self._parts(parts, member)))

    def _parts(self, parts: Mapping[str, tuple[Any, str]], member: str) -> dict[str, Value]:
        """Resolves them all before it gives up, so that each fault is reported."""
        values = {}
        for name, (raw, kind) in parts.items():
            try:
                value = self._value(raw, kind, f"{member}.{name}" if member else name)
            except _UnresolvedError:
                continue
            is_nested = not kind and isinstance(value.data, Composite | Series)
            values[name] = (
                value._replace(data=_plain(value)[: limits.TOKEN_CHARACTERS])
                if is_nested
                else value
            )
        if len(values) < len(parts):
            raise _UnresolvedError
        return values

    def _report(
        self,
        broken: NotationRule,
        member: str,
        predicate: str,
        fix: str,
        severity: Severity | None = None,
    ) -> _UnresolvedError:
        subject = f"{self._name} ({member})" if member else self._name
        issue = f"{subject} {predicate}."
        self._scope.flaws.add(broken, self._name, self._entry.place, issue, fix, severity)
        return _UnresolvedError()


def _plain(value: Value) -> str:
    return value.data if isinstance(value.data, str) else css_text(value)


def _shown(raw: Any) -> str:
    """The start of a value's JSON. What a pointer found may be far too large to spell out."""
    text = ""
    for piece in json.JSONEncoder(ensure_ascii=False).iterencode(raw):
        if len(text := text + piece) > 80:
            break
    return shortened(text, 60)
