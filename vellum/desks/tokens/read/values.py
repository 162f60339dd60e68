"""Resolves a token's value, whatever its shape: an alias, a composite, a list or a literal."""

from collections.abc import Mapping
from typing import Any

from vellum.core import limits
from vellum.desks.tokens.csstext import css_text, has_text, number
from vellum.desks.tokens.model import Composite, Css, Fonts, Quantity, Series, Value
from vellum.desks.tokens.read import (
    bare,
    composites,
    embedded,
    kinds,
    literals,
    notation,
    tooltypes,
)
from vellum.desks.tokens.read.embedded import plain
from vellum.desks.tokens.read.fonts import weight_and_style
from vellum.desks.tokens.read.parsed import BadValueError, is_number
from vellum.desks.tokens.read.quantities import TALLEST_LINE
from vellum.desks.tokens.read.scope import TokenScope, UnresolvedError, shown
from vellum.desks.tokens.read.tree import USE_OPEN
from vellum.desks.tokens.read.untyped import css_or_text


class ValueReader:
    """Reads the parts of one token.

    In its methods, `raw` is a part of the token's JSON value, `kind` is what that should be, and
    `member` is its dotted path within the value, which is empty for the whole.
    """

    def __init__(self, token: TokenScope) -> None:
        self.token = token
        self._relaxed = token.relaxed
        self.style = ""
        """The font style that the weight named, if one was read and it did."""

    def value(self, raw: Any, kind: str, member: str) -> Value:
        """Resolves a value of any shape. Raises `UnresolvedError` if it is wrong."""
        if reference := self.token.reference(raw, member):
            target = self.token.target(reference, member)
            if not reference.inner:
                return self._alias(reference.name, target, kind, member)
            raw = self.token.pointed_at(raw, member)
        if isinstance(raw, list) and kind in kinds.ITEMS:
            return self._series(raw, kind, member)
        if isinstance(raw, dict) and kind in kinds.MEMBERS:
            return self._composite(raw, kind, member)
        try:
            return self._literal(raw, kind, member)
        except BadValueError as error:
            is_own = not member or error.broken is notation.token_unsupported
            broken = error.broken if is_own else notation.token_composite
            issue = f"is {shown(raw)}, but should be {error.expected}"
            raise self.token.report(broken, member, issue, self._remedy(raw, kind)) from None

    def _remedy(self, raw: Any, kind: str) -> str:
        """The fix for a bad value, which mentions the open profile if that would read it."""
        if self._relaxed or kind not in literals.KINDS:
            return "Correct the value."
        try:
            literals.read_literal(weight_and_style(raw)[0], kind, True)
        except BadValueError:
            return "Correct the value."
        return f"Write it so. {USE_OPEN}"

    def _alias(self, name: str, target: Value, kind: str, member: str) -> Value:
        """Takes the value of the token `name`, if its type fits."""
        accepted = kinds.types_of(kind, self._relaxed)
        if kind == "fontWeight":
            self.style = self.token.theme.styles.get(name, "")
        if not kind or target.type in accepted:
            if self._means_otherwise_here(target, kind):
                return self.value(plain(target), kind, member)
            return Value(target.type, target.data, name)
        is_untyped = target.type not in kinds.TYPES
        is_studio_number = self.token.is_studio and target.type == "number"
        if self._relaxed and (is_untyped or is_studio_number):
            value = self.value(plain(target), kind, member)
            is_same_stack = css_text(value).replace('"', "") == css_text(target).replace('"', "")
            return value._replace(alias=name) if kind == "fontFamily" and is_same_stack else value
        issue = f"is of type {accepted[0]}, but refers to {name}, of type {target.type or 'none'}"
        fix = "Refer to a token of its own type."
        raise self.token.report(notation.token_alias_type, member, issue, fix)

    def _means_otherwise_here(self, target: Value, kind: str) -> bool:
        """Whether a design tool would not take the amount as it stands, in this member."""
        if not (self._relaxed and isinstance(target.data, Quantity)):
            return False
        amount, unit = target.data
        if kind == "lineHeight":
            return self.token.is_studio and not unit and amount > TALLEST_LINE
        return kind == "letterSpacing" and unit == "%"

    def _literal(self, raw: Any, kind: str, member: str) -> Value:
        """Reads a value that is neither an alias, a composite nor a series."""
        is_plain = isinstance(raw, str) and "{" not in raw and len(raw) <= limits.TOKEN_CHARACTERS
        if is_plain and kind in literals.KINDS:
            return self._typed(raw, kind, member)
        if not (isinstance(raw, str) and self._takes_aliases(raw, kind)):
            return self._reading(raw, raw, kind, member)
        errors = []
        for text in bare.readings(self.token, raw, kind, member):
            try:
                return self._reading(text, raw, kind, member)
            except BadValueError as error:
                errors.append(error)
        raise errors[-1]

    def _reading(self, raw: Any, written: Any, kind: str, member: str) -> Value:
        """Reads a literal, in which any aliases that were `written` have been filled in."""
        has_aliases = isinstance(raw, str) and raw != written
        if kind in literals.KINDS:
            value = self._typed(raw, kind, member)
        else:
            value = self._untyped(raw, kind, member, has_aliases)
            value = tooltypes.in_css_terms(self.token, value, kind, member)
        if has_aliases and isinstance(value.data, Css):
            return value._replace(data=embedded.with_aliases(self.token, value.data, written))
        return value

    def _takes_aliases(self, text: str, kind: str) -> bool:
        """Whether a name in braces within this text is an alias, and not only braces."""
        if kind == "fontFamily" and not self.token.is_studio:
            return self._relaxed and embedded.names_only_tokens(self.token, text)
        if self._relaxed:
            return True
        is_untyped = kind not in literals.KINDS
        return is_untyped and "{" in text and embedded.names_only_tokens(self.token, text)

    def _typed(self, raw: Any, kind: str, member: str) -> Value:
        if isinstance(raw, list | dict):
            raw = self._spliced(raw, "fontFamily" if kind == "fontFamily" else "number", member)
        elif kind == "fontWeight" and self._relaxed:
            raw, self.style = weight_and_style(raw)
        elif kind == "lineHeight" and self.token.is_studio and is_number(raw):
            raw = number(raw)  # As text, a large one is read as pixels.
        value, warning = literals.read_literal(raw, kind, self._relaxed)
        # Tokens Studio puts its numbers in quotes, and spells weights as fonts do.
        if warning and not (self.token.is_studio and warning.broken is notation.token_number):
            issue = f"is {shown(raw)}, which {warning.concern}"
            self.token.warn(warning.broken, member, issue, f"Write {warning.better}.")
        return value

    def _spliced(self, raw: Any, kind: str, member: str, depth: int = 0) -> Any:
        """Fills in references among the parts of one value, such as a colour's components."""
        if reference := self.token.reference(raw, member):
            target = self.token.target(reference, member)
            if reference.inner:
                return self.token.pointed_at(raw, member)
            data = self._alias(reference.name, target, kind, member).data
            if isinstance(data, Css):
                return data.text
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
            expected = f"a list of at most {limits.TOKEN_ITEMS}"
            raise BadValueError(notation.token_unsupported, expected)
        return flat

    def _untyped(self, raw: Any, kind: str, member: str, has_aliases: bool) -> Value:
        """Takes a value of no known type. Only a whole value may be a list or an object."""
        is_url = kind == "“asset”" and str(raw).lower().startswith(("url(", "var("))
        if isinstance(raw, str) and (is_url or kind not in kinds.PROSE):
            is_short = len(raw) <= limits.TOKEN_CHARACTERS
            return Value(kind, css_or_text(raw, has_aliases) if is_short else raw)
        if isinstance(raw, str | bool):
            return Value(kind, raw)
        if is_number(raw):
            return Value(kind, Quantity(raw))
        if isinstance(raw, list) and not member:
            return self._series(raw, kind, member)
        if isinstance(raw, dict) and raw and not member:
            untyped = {name: (part, "") for name, part in raw.items()}
            return Value(kind, Composite(self._parts(untyped, "")))
        expected = "text or a number, since it has no known type"
        raise BadValueError(notation.token_unsupported, expected)

    def _series(self, raw: list[Any], kind: str, member: str) -> Value:
        """Resolves a list. An alias of another list adds that list's items."""
        if len(raw) > limits.TOKEN_ITEMS or any(isinstance(item, list) for item in raw):
            issue = f"should be a plain list of at most {limits.TOKEN_ITEMS}"
            fix = "Flatten or shorten it."
            raise self.token.report(notation.token_composite, member, issue, fix)
        item_kind = kinds.ITEMS.get(kind, "")
        numbered = {str(place): (item, item_kind) for place, item in enumerate(raw, 1)}
        items: list[Value] = []
        for part in self._parts(numbered, member).values():
            items.extend(part.data.items if isinstance(part.data, Series) else [part])
        return composites.series(self.token, items, kind, member)

    def _composite(self, raw: dict[str, Any], kind: str, member: str) -> Value:
        members = self._parts(composites.parts_of(self.token, raw, kind, member), member)
        return composites.composite(self.token, members, kind, member, self.style)

    def _parts(self, parts: Mapping[str, tuple[Any, str]], member: str) -> dict[str, Value]:
        """Resolves named parts, each given as its JSON and its kind.

        It tries them all before it gives up, so that each fault is reported.
        """
        values = {}
        for name, (raw, kind) in parts.items():
            try:
                value = self.value(raw, kind, f"{member}.{name}" if member else name)
            except UnresolvedError:
                continue
            # An untyped part becomes text, so that aliases cannot nest values without end.
            if not kind and isinstance(value.data, Composite | Series):
                if not has_text(value):
                    issue = "has members of its own, so it is exported as `none`"
                    fix = "Use the token that it refers to by itself."
                    self.token.warn(notation.token_composite, name, issue, fix)
                value = value._replace(data=plain(value)[: limits.TOKEN_CHARACTERS])
            values[name] = value
        if len(values) < len(parts):
            raise UnresolvedError
        return values
