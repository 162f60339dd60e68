"""What is known while a theme's tokens are resolved, and how one token gets at the others."""

import json
from collections.abc import Container, Mapping
from functools import cached_property
from typing import Any

from vellum.core.checks.finding import Severity
from vellum.core.wording import shortened
from vellum.desks.tokens.model import Token, Value
from vellum.desks.tokens.read import kinds, notation
from vellum.desks.tokens.read.notation import Flaws, NotationRule
from vellum.desks.tokens.read.references import References, TokenReference
from vellum.desks.tokens.read.tree import WrittenToken


class UnresolvedError(Exception):
    """There is no value, and a finding already says why."""


class Scope:
    """What all the tokens of a theme share."""

    def __init__(
        self,
        entries: Mapping[str, WrittenToken],
        groups: Container[str],
        flaws: Flaws,
        relaxed: bool,
    ) -> None:
        self.entries = entries
        self.groups = groups
        self.flaws = flaws
        self.relaxed = relaxed
        self.references = References(entries, groups, relaxed)
        self.tokens: dict[str, Token] = {}
        self.literals: dict[str, Any] = {}
        """Each value's JSON with its references filled in, for pointers to reach into."""
        self.styles: dict[str, str] = {}
        """The font style of each weight that names one, as `Bold Italic` does."""

    @cached_property
    def dialect(self) -> str:
        """The tool whose own types the tokens use, if any."""
        types = {str(entry.own_type) for entry in self.entries.values()}
        if not types.isdisjoint(kinds.STUDIO_KINDS):
            return kinds.STUDIO
        return "" if types.isdisjoint(kinds.STYLE_DICTIONARY_ONLY) else kinds.STYLE_DICTIONARY

    def filled_in(self, raw: Any) -> Any:
        """Returns a value's JSON with each reference replaced by the JSON that it leads to."""
        if reference := self.references.whole(raw):
            found = self.literals.get(reference.name)
            for step in reference.inner:
                found = _step_into(found, step)
            return found
        if isinstance(raw, dict):
            return {key: self.filled_in(part) for key, part in raw.items()}
        if isinstance(raw, list):
            return [self.filled_in(part) for part in raw]
        return raw


def _step_into(raw: Any, step: str) -> Any:
    """Returns the member or item that one step of a pointer names, or None."""
    if isinstance(raw, list):
        raw = {str(index): item for index, item in enumerate(raw)}
    return raw.get(step) if isinstance(raw, dict) else None


class TokenScope:
    """One token while it is resolved. Whatever it refers to is resolved already, or is in a loop.

    `member` is always a dotted path within the token's value, which is empty for the whole.
    """

    def __init__(self, theme: Scope, name: str) -> None:
        self.theme = theme
        self.name = name
        self.entry = entry = theme.entries[name]
        self.relaxed = theme.relaxed or (bool(entry.notes) and kinds.is_marked_open(entry.notes))
        self.is_studio = entry.legacy or str(entry.own_type) in kinds.STUDIO_KINDS

    def reference(self, raw: Any, member: str) -> TokenReference | None:
        """The reference that a value is, if any. Raises for a `$ref` that cannot be followed."""
        reference = self.theme.references.whole(raw)
        if reference is None and isinstance(raw, dict) and "$ref" in raw:
            issue = f"uses `$ref` {shown(raw['$ref'])}"
            fix = "vellum fetches nothing: name the other file too, and point at #/its/path."
            raise self.report(notation.token_unsupported, member, issue, fix)
        return reference

    def target(self, reference: TokenReference, member: str) -> Value:
        """The value of the token referred to. Raises if there is none."""
        if reference.name not in self.theme.entries:
            why, fix = self.theme.references.why_missing(reference.name)
            issue = f"refers to {shortened(reference.name, 120)}, which {why}"
            raise self.report(notation.token_alias, member, issue, fix)
        target = self.theme.tokens.get(reference.name)
        if target is None or target.value is None:
            raise UnresolvedError
        return target.value

    def pointed_at(self, raw: Any, member: str) -> Any:
        """The JSON that a `$ref` finds inside another token's value."""
        found = self.theme.filled_in(raw)
        if found is None:
            issue = f"points at {shown(raw['$ref'])}, which does not exist"
            raise self.report(notation.token_alias, member, issue, "Correct the pointer.")
        return found

    def report(
        self,
        broken: NotationRule,
        member: str,
        predicate: str,
        fix: str,
        severity: Severity | None = None,
    ) -> UnresolvedError:
        """Adds a finding on this token. Returns the error to raise if the fault leaves no value."""
        subject = f"{self.name} ({member})" if member else self.name
        issue = f"{subject} {predicate}."
        self.theme.flaws.add(broken, self.name, self.entry.place, issue, fix, severity)
        return UnresolvedError()

    def warn(self, broken: NotationRule, member: str, predicate: str, fix: str) -> None:
        self.report(broken, member, predicate, fix, Severity.WARNING)


def shown(raw: Any) -> str:
    """The start of a value's JSON. What a pointer found may be far too large to spell out."""
    text = ""
    for piece in json.JSONEncoder(ensure_ascii=False).iterencode(raw):
        text += piece
        if len(text) > 80:
            break
    return shortened(text, 60)
