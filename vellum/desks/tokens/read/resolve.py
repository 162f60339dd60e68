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
    """Resolves every token, each after those that it refers to. They keep their written order."""
    scope = _Scope(entries, groups, flaws, relaxed)
    needs = {name: tuple(scope.references.within(entry.raw)) for name, entry in entries.items()}
    order, loops = dependency_order(needs)
    for loop in loops:
        issue = f"Aliases form a loop: {loop_text(loop)}."
        fix = "Give one of them a real value."
        flaws.add(notation.token_cycle, loop[0], entries[loop[0]].place, issue, fix)
    for name in order:
        token = _Resolver(scope, name).token()
        scope.tokens[name] = token
        if token.value:
            raw = entries[name].raw
            scope.literals[name] = _filled_in(scope, raw) if needs[name] else raw
    return {name: scope.tokens[name] for name in entries}


def _filled_in(scope: _Scope, raw: Any) -> Any:
    """Returns a value's JSON with each reference replaced by the JSON that it leads to."""
    if reference := scope.references.whole(raw):
        found = scope.literals.get(reference.name)
        for step in reference.inner:
            found = _step_into(found, step)
        return found
    if isinstance(raw, dict):
        return {key: _filled_in(scope, part) for key, part in raw.items()}
    if isinstance(raw, list):
        return [_filled_in(scope, part) for part in raw]
    return raw


def _step_into(raw: Any, step: str) -> Any:
    """Returns the member or item that one step of a pointer names, or None."""
    if isinstance(raw, list):
        raw = {str(index): item for index, item in enumerate(raw)}
    return raw.get(step) if isinstance(raw, dict) else None


class _Resolver:
    """Resolves one token. Whatever it refers to is resolved already, or is in a loop.

    In its methods, `raw` is a part of the token's JSON value, `kind` is what that should be, and
    `member` is its dotted path within the value, which is empty for the whole.
    """

    def __init__(self, scope: _Scope, name: str) -> None:
        self._scope = scope
        self._name = name
        self._entry = entry = scope.entries[name]
        self._relaxed = scope.relaxed
        self._is_studio = entry.legacy or str(entry.own_type) in kinds.STUDIO_KINDS

    def token(self) -> Token:
        """Returns the token, which has no value if a fault was reported."""
        entry = self._entry
        kind = self._kind()
        try:
            self._refuse_modifier()
            value = self._value(entry.raw, kind, "")
        except _UnresolvedError:
            value = None
        token_type = value.type if value else kinds.types_of(kind, self._relaxed)[0]
        return Token(self._name, token_type, value, entry.place, entry.notes)

    def _kind(self) -> str:
        """The token's kind: by its own type, or else its alias's, or else its group's."""
        entry = self._entry
        if entry.own_type is not None:
            return self._kind_named(entry.own_type)
        reference = self._scope.references.whole(entry.raw)
        is_alias = reference is not None and not reference.inner
        may_inherit = is_alias or entry.group_type
        if not may_inherit:
            severity = _WARNING if entry.legacy else None
            self._report(notation.token_type, "", "has no `$type`", "Give it one.", severity)
        if reference and is_alias:
            target = self._scope.tokens.get(reference.name)
            return target.type if target else ""
        if entry.group_type is None:
            return ""
        return self._kind_named(entry.group_type)

    def _kind_named(self, declared: Any) -> str:
        """The kind that a `$type` stands for. An unknown one is reported."""
        if declared in kinds.TYPES:
            return str(declared)
        if not isinstance(declared, str):
            self._report(notation.token_type, "", "has a `$type` that is not a name", "Correct it.")
            return ""
        if self._relaxed and declared in kinds.STUDIO_KINDS:
            return kinds.STUDIO_KINDS[declared]
        fix = f"{did_you_mean(declared[:40], kinds.TYPES)}Its value is exported unchecked, as text."
        self._report(notation.token_type, "", f"has the unknown type “{declared}”", fix, _WARNING)
        return f"“{declared}”"  # In quotes, it cannot be taken for one of the narrower kinds.

    def _refuse_modifier(self) -> None:
        match self._entry.notes.get("$extensions"):
            case {"studio.tokens": {"modify": modifier}} if modifier:
                fix = "Write the colour that results, and remove the modifier."
                raise self._report(notation.token_unsupported, "", "has a colour modifier", fix)

    def _value(self, raw: Any, kind: str, member: str) -> Value:
        """Resolves a value of any shape. Raises `_UnresolvedError` if it is wrong."""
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
            is_own = not member or error.broken is notation.token_unsupported
            broken = error.broken if is_own else notation.token_composite
            issue = f"is {_shown(raw)}, but should be {error.expected}"
            raise self._report(broken, member, issue, self._remedy(raw, kind)) from None

    def _remedy(self, raw: Any, kind: str) -> str:
        """The fix for a bad value, which mentions the open profile if that would read it."""
        try:
            READERS[kind](raw, True)
        except (BadValueError, KeyError):
            return "Correct the value."
        return "Correct the value." if self._relaxed else f"Write it so. {USE_OPEN}"

    def _reference(self, raw: Any, member: str) -> TokenReference | None:
        """The reference that a value is, if any. Raises for a `$ref` that cannot be followed."""
        reference = self._scope.references.whole(raw)
        if reference is None and isinstance(raw, dict) and "$ref" in raw:
            issue = f"uses `$ref` {_shown(raw['$ref'])}"
            if self._relaxed:
                fix = "vellum fetches nothing: name the other file too, and point at #/its/path."
            else:
                fix = USE_OPEN
            raise self._report(notation.token_unsupported, member, issue, fix)
        return reference

    def _target(self, reference: TokenReference, member: str) -> Value:
        """The value of the token referred to. Raises if there is none."""
        if reference.name not in self._scope.entries:
            why, fix = self._scope.references.why_missing(reference.name)
            issue = f"refers to {shortened(reference.name, 120)}, which {why}"
            raise self._report(notation.token_alias, member, issue, fix)
        target = self._scope.tokens.get(reference.name)
        if target is None or target.value is None:
            raise _UnresolvedError
        return target.value

    def _pointed_at(self, raw: Any, member: str) -> Any:
        """The JSON that a `$ref` finds inside another token's value."""
        found = _filled_in(self._scope, raw)
        if found is None:
            issue = f"points at {_shown(raw['$ref'])}, which does not exist"
            raise self._report(notation.token_alias, member, issue, "Correct the pointer.")
        return found

    def _alias(self, name: str, target: Value, kind: str, member: str) -> Value:
        """Takes the value of the token `name`, if its type fits."""
        accepted = kinds.types_of(kind, self._relaxed)
        if not kind or target.type in accepted:
            return Value(target.type, target.data, name)
        is_untyped = target.type not in kinds.TYPES
        is_studio_number = self._is_studio and target.type == "number"
        if self._relaxed and (is_untyped or is_studio_number):
            return self._value(_plain(target), kind, member)
        issue = f"is of type {accepted[0]}, but refers to {name}, of type {target.type or 'none'}"
        raise self._report(
            notation.token_alias_type, member, issue, "Refer to a token of its own type."
        )

    def _literal(self, raw: Any, kind: str, member: str) -> Value:
        """Reads a value that is neither an alias, a composite nor a series."""
        if kind in kinds.MEMBERS and kind not in READERS:
            raise BadValueError(
                notation.token_composite, f"an object with {listed(kinds.MEMBERS[kind])}"
            )
        if kind in kinds.ITEMS:
            raise BadValueError(notation.token_composite, "a list")
        # In a font's name, braces are only braces.
        if isinstance(raw, str) and self._relaxed and (kind != "fontFamily" or self._is_studio):
            raw = self._substituted(raw, member)
        if kind not in READERS:
            return self._unchecked(raw, kind, member)
        if isinstance(raw, list | dict):
            part_kind = "fontFamily" if kind == "fontFamily" else "number"
            raw = self._spliced(raw, part_kind, member)
        value, warning = READERS[kind](raw, self._relaxed)
        # Tokens Studio puts its numbers in quotes.
        if warning and not (self._is_studio and warning.broken is notation.token_number):
            issue = f"is {_shown(raw)}, which other tools may not take"
            self._report(warning.broken, member, issue, f"Write {warning.better}.", _WARNING)
        return value

    def _substituted(self, text: str, member: str) -> str:
        """Replaces each `{name}` in a text with that token's value."""

        def value_of(found: re.Match[str]) -> str:
            return _plain(self._target(self._scope.references.named(found[1]), member))

        if "{" in text and len(text) <= limits.TOKEN_CHARACTERS:
            text = EMBEDDED.sub(value_of, text)
        if len(text) > limits.TOKEN_CHARACTERS:
            raise BadValueError(
                notation.token_unsupported, f"at most {limits.TOKEN_CHARACTERS:,} characters"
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
        flat: list[Any] = []
        for item in raw:
            part = self._spliced(item, kind, member, depth + 1)
            if isinstance(part, Fonts):
                flat.extend(part.names)
            else:
                flat.append(part)
        if len(flat) > limits.TOKEN_ITEMS:
            raise BadValueError(
                notation.token_unsupported, f"a list of at most {limits.TOKEN_ITEMS}"
            )
        return flat

    def _unchecked(self, raw: Any, kind: str, member: str) -> Value:
        """Takes a value of no known type as it is. Only a whole value may be a list or object."""
        if isinstance(raw, str | bool):
            return Value(kind, raw)
        if is_number(raw):
            return Value(kind, Quantity(raw))
        if isinstance(raw, list) and not member:
            return self._series(raw, kind, member)
        if isinstance(raw, dict) and raw and not member:
            untyped = {name: (part, "") for name, part in raw.items()}
            return Value(kind, Composite(self._parts(untyped, "")))
        raise BadValueError(
            notation.token_unsupported, "text or a number, since it has no known type"
        )

    def _series(self, raw: list[Any], kind: str, member: str) -> Value:
        """Resolves a list. An alias of another list adds that list's items."""
        item_kind = kinds.ITEMS.get(kind, "")
        if len(raw) > limits.TOKEN_ITEMS or any(isinstance(item, list) for item in raw):
            issue = f"should be a plain list of at most {limits.TOKEN_ITEMS}"
            raise self._report(notation.token_composite, member, issue, "Flatten or shorten it.")
        numbered = {str(number): (item, item_kind) for number, item in enumerate(raw, 1)}
        items: list[Value] = []
        for part in self._parts(numbered, member).values():
            if isinstance(part.data, Series):
                items.extend(part.data.items)
            else:
                items.append(part)
        if len(items) > limits.TOKEN_ITEMS or (kind == "gradient" and not items):
            issue = f"has {len(items)} items, but should have 1 to {limits.TOKEN_ITEMS}"
            raise self._report(notation.token_composite, member, issue, "Correct the list.")
        return Value(kind, Series(tuple(items)))

    def _composite(self, raw: dict[str, Any], kind: str, member: str) -> Value:
        known = kinds.MEMBERS[kind]
        if kind == "shadow" and self._relaxed:
            raw = kinds.shadow_members(raw)
        missing = [name for name in known if name not in raw and name not in kinds.OPTIONAL_MEMBERS]
        if missing:
            severity = _WARNING if raw else None
            self._report(
                notation.token_composite, member, f"lacks {listed(missing)}", "Add it.", severity
            )
        unknown = [name for name in raw if name not in known]
        for name in unknown:
            issue = f"has the member “{name}”, which is no part of a {kind}"
            fix = f"{did_you_mean(name[:40], known)}It is exported unchecked, as text."
            self._report(notation.token_composite, member, issue, fix, _WARNING)
        parts = {name: (part, known.get(name, "")) for name, part in raw.items()}
        return Value(kind, Composite(self._parts(parts, member)))

    def _parts(self, parts: Mapping[str, tuple[Any, str]], member: str) -> dict[str, Value]:
        """Resolves named parts, each given as its JSON and its kind.

        It tries them all before it gives up, so that each fault is reported.
        """
        values = {}
        for name, (raw, kind) in parts.items():
            try:
                value = self._value(raw, kind, f"{member}.{name}" if member else name)
            except _UnresolvedError:
                continue
            # An untyped part becomes text, so that aliases cannot nest values without end.
            if not kind and isinstance(value.data, Composite | Series):
                value = value._replace(data=_plain(value)[: limits.TOKEN_CHARACTERS])
            values[name] = value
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
        """Adds a finding on this token. Returns the error to raise if the fault leaves no value."""
        subject = f"{self._name} ({member})" if member else self._name
        issue = f"{subject} {predicate}."
        self._scope.flaws.add(broken, self._name, self._entry.place, issue, fix, severity)
        return _UnresolvedError()


def _plain(value: Value) -> str:
    """A value as CSS, except that text gets no quotes."""
    return value.data if isinstance(value.data, str) else css_text(value)


def _shown(raw: Any) -> str:
    """The start of a value's JSON. What a pointer found may be far too large to spell out."""
    text = ""
    for piece in json.JSONEncoder(ensure_ascii=False).iterencode(raw):
        text += piece
        if len(text) > 80:
            break
    return shortened(text, 60)
