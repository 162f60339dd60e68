"""Turns tokens as they are written into typed tokens, following every reference."""

from collections.abc import Container, Mapping
from typing import Any

from vellum.core.checks.finding import Severity
from vellum.core.wording import did_you_mean
from vellum.desks.ordering import dependency_order, loop_text
from vellum.desks.tokens.model import OWN_TOKEN, Token, Value
from vellum.desks.tokens.read import adjustments, bare, dollars, kinds, notation
from vellum.desks.tokens.read.memory import Memory
from vellum.desks.tokens.read.notation import Flaws
from vellum.desks.tokens.read.scope import Scope, TokenScope, UnresolvedError, shown
from vellum.desks.tokens.read.tree import WrittenToken
from vellum.desks.tokens.read.values import ValueReader

# What each note should be, as a type and in words.
_NOTES: dict[str, tuple[type | tuple[type, ...], str]] = {
    "$description": (str, "text"),
    "$deprecated": ((bool, str), "true, false or text"),
    "$extensions": (dict, "an object"),
}


def resolve(
    entries: Mapping[str, WrittenToken],
    groups: Container[str],
    flaws: Flaws,
    relaxed: bool,
    memory: Memory | None = None,
) -> dict[str, Token]:
    """Resolves every token, each after those that it refers to. They keep their written order.

    Themes that share a `memory` share the tokens that come out the same.
    """
    if relaxed:
        entries = dollars.with_braces(entries)
    scope = Scope(entries, groups, flaws, relaxed)
    needs = {}
    for name, entry in entries.items():
        known = memory.needs(scope, name) if memory else None
        needs[name] = _needs(scope, entry) if known is None else known
    order, loops = dependency_order(needs)
    for loop in loops:
        issue = f"Aliases form a loop: {loop_text(loop)}."
        fix = "Give one of them a real value."
        flaws.add(notation.token_cycle, loop[0], entries[loop[0]].place, issue, fix)
    for name in order:
        is_restored = memory.restore(scope, name) if memory else False
        if is_restored:
            continue
        found_before = len(flaws.findings)
        token = _token(TokenScope(scope, name))
        scope.tokens[name] = token
        if token.value:
            raw = entries[name].raw
            scope.literals[name] = scope.filled_in(raw) if needs[name] else raw
            if memory:
                memory.keep(scope, name, needs[name], flaws.findings[found_before:])
    tokens = {}
    for name in entries:
        tokens[name] = scope.tokens[name]
        if name in scope.styles:
            tokens |= _style_token(TokenScope(scope, name))
    return tokens


def _needs(scope: Scope, entry: WrittenToken) -> tuple[str, ...]:
    """The names of the tokens that one rests on."""
    modifier = adjustments.modifier_of(entry) if entry.notes else None
    is_adjusted = modifier or entry.alpha is not None
    written = [entry.raw, modifier, entry.alpha] if is_adjusted else entry.raw
    if isinstance(written, str) and "{" not in written:
        return ()
    return tuple(scope.references.within(written))


def _token(token: TokenScope) -> Token:
    """Returns the token, which has no value if a fault was reported."""
    entry = token.entry
    kind = _kind(token)
    notes = _notes(token) if entry.notes else entry.notes
    reader = ValueReader(token)
    value = None
    try:
        raw = bare.with_unit(token) if kind in ("dimension", "duration") else entry.raw
        found = reader.value(raw, kind, "")
        is_plain = not (entry.notes or entry.asides) and entry.alpha is None
        value = found if is_plain else adjustments.adjusted(reader, found)
    except UnresolvedError:
        pass
    if value and reader.style and kind == "fontWeight":
        token.theme.styles[token.name] = reader.style
    token_type = value.type if value else kinds.types_of(kind, token.relaxed)[0]
    is_supplied = bare.is_unit_supplied(token, value) if value and token.relaxed else False
    return Token(token.name, token_type, value, entry.place, notes, entry.is_source, is_supplied)


def _kind(token: TokenScope) -> str:
    """The token's kind: by its own type, or else its alias's, or else its group's."""
    entry = token.entry
    if entry.own_type is not None:
        return _kind_named(token, entry.own_type)
    reference = token.theme.references.whole(entry.raw)
    if reference and not reference.inner:
        target = token.theme.tokens.get(reference.name)
        return target.type if target else ""
    if not entry.group_type:
        severity = Severity.WARNING if entry.legacy else None
        issue = f"has no `$type`{_unit_remark(token) if entry.legacy else ''}"
        token.report(notation.token_type, "", issue, "Give it one.", severity)
        return ""
    return _kind_named(token, entry.group_type)


def _kind_named(token: TokenScope, declared: Any) -> str:
    """The kind that a `$type` stands for. An unknown one is reported."""
    if declared in kinds.TYPES:
        return str(declared)
    if not isinstance(declared, str):
        token.report(notation.token_type, "", "has a `$type` that is not a name", "Correct it.")
        return ""
    if token.relaxed and declared in kinds.STUDIO_KINDS:
        return kinds.STUDIO_KINDS[declared]
    if token.relaxed and declared in kinds.STYLE_DICTIONARY_KINDS:
        return kinds.STYLE_DICTIONARY_KINDS[declared]
    if declared not in kinds.TOOL_TYPES:
        remark = _unit_remark(token)
        fix = "It is exported as it stands if it is CSS, and otherwise as text."
        if remark:
            fix = "Write its unit, or give it the type `number`."
        fix = did_you_mean(declared[:40], kinds.TYPES) + fix
        token.warn(notation.token_type, "", f"has the unknown type “{declared}”{remark}", fix)
    elif not token.relaxed:
        issue = f"has the type “{declared}”, which is not in the standard"
        token.warn(notation.token_type, "", issue, "Other tools may not take it.")
    return f"“{declared}”"  # In quotes, it cannot be taken for one of the narrower kinds.


def _notes(token: TokenScope) -> dict[str, Any]:
    """The notes that it keeps. It warns of any that is not of its standard form."""
    notes = token.entry.notes
    for name, (form, in_words) in _NOTES.items():
        if name in notes and not isinstance(notes[name], form):
            issue = f"has {shown(notes[name])} as its `{name}`"
            token.warn(notation.token_shape, "", issue, f"Make it {in_words}.")
    if token.relaxed and not token.theme.relaxed:
        issue = "is marked as a value that the standard has no notation for"
        fix = "It is read as under `open`. Other tools may not take it."
        token.warn(notation.token_unsupported, "", issue, fix)
    return adjustments.without_modifier(notes) if adjustments.modifier_of(token.entry) else notes


def _unit_remark(token: TokenScope) -> str:
    """What to add to a finding on a token's type, if its value is a bare number."""
    text = bare.bare_number(token.entry.raw)
    return f", so {text} is exported without a unit" if text and float(text) else ""


def _style_token(weight: TokenScope) -> dict[str, Token]:
    """The token that holds the style of a weight such as `Bold Italic`, by its name."""
    theme = weight.theme
    style = theme.styles[weight.name]
    group, dot, last = weight.name.rpartition(".")
    name = f"{group}{dot}style" if last in OWN_TOKEN else f"{weight.name}-style"
    if name not in theme.entries and name not in theme.groups:
        value = Value("“fontStyle”", style)
        token = theme.tokens[weight.name]
        return {name: token._replace(name=name, type=value.type, value=value, notes={})}
    taken = theme.tokens.get(name)
    if not (taken and taken.value and taken.value.data == style):
        issue = f"is {style}, but {name}, which would say so, is something else"
        weight.report(notation.token_shape, "", issue, "Rename one of them.")
    return {}
