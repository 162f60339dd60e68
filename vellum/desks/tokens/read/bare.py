"""Numbers written with no unit: the unit that they get, and what it counts for in a sum."""

import re
from collections.abc import Iterator
from typing import Any

from vellum.core.patterns import regex
from vellum.desks.tokens.csstext import number
from vellum.desks.tokens.model import Quantity, Value
from vellum.desks.tokens.read import embedded, kinds, notation
from vellum.desks.tokens.read.parsed import is_number
from vellum.desks.tokens.read.quantities import PLAIN
from vellum.desks.tokens.read.references import EMBEDDED
from vellum.desks.tokens.read.scope import TokenScope

_UNIT = regex(r"[0-9][a-zA-Z%]")
_OPERATOR = regex(r"[-+*/^(]")
_MEASURED = ("dimension", "extent", "letterSpacing", "duration")


def bare_number(raw: Any) -> str:
    """A value as text if it is a number with no unit, in quotes or not. Otherwise empty."""
    if isinstance(raw, str):
        return raw if raw[-1:].isdigit() and PLAIN.fullmatch(raw) else ""
    return number(raw) if is_number(raw) else ""


def with_unit(token: TokenScope) -> Any:
    """A length's or a duration's JSON. Tools disagree on a bare length, so that gets a warning."""
    entry = token.entry
    raw = entry.raw
    text = bare_number(raw) if token.relaxed else ""
    if not text:
        return raw
    declared = entry.own_type or entry.group_type
    if declared == "time":
        return f"{text}ms"
    dialect = token.theme.dialect
    if not float(text) or declared not in ("dimension", "fontSize") or dialect == kinds.STUDIO:
        return raw
    is_rem = dialect == kinds.STYLE_DICTIONARY or declared == "fontSize"
    is_rem = is_rem or bool(entry.legacy and entry.own_type and is_number(raw))
    unit, tool = ("rem", kinds.STYLE_DICTIONARY) if is_rem else ("px", kinds.STUDIO)
    issue = f"has no unit, so it is read as {text}{unit}, as {tool} does"
    fix = f"Write {text}px or {text}rem, since tools differ."
    token.warn(notation.token_dimension, "", issue, fix)
    return text + unit


def is_unit_supplied(token: TokenScope, value: Value) -> bool:
    """Whether a value has a unit that is written neither in its token nor in any that it uses."""
    raw = token.entry.raw
    if not (isinstance(value.data, Quantity) and value.data.unit):
        return False
    if not isinstance(raw, str):
        return is_number(raw)
    if "{" not in raw:
        return not _UNIT.search(raw)
    if _UNIT.search(EMBEDDED.sub("1", raw)):
        return False
    for name in token.theme.references.within(raw):
        target = token.theme.tokens[name]
        data = target.value.data if target.value else None
        is_plain = not data.unit if isinstance(data, Quantity) else bare_number(data)
        if not (target.has_supplied_unit or is_plain):
            return False
    return True


def readings(token: TokenScope, written: str, kind: str, member: str) -> Iterator[str]:
    """The texts that a value with aliases may stand for, the likeliest first.

    A unit that vellum supplied gives way wherever it would spoil a sum: `{gap} * {scale}` is
    8px if those are written `4` and `2`.
    """
    whole = embedded.substituted(token, written, kind, member)
    supplied = _supplied(token, written) if _OPERATOR.search(EMBEDDED.sub("", written)) else {}
    if not supplied:
        yield whole
        return

    def without_units(after: tuple[str, ...]) -> str:
        def amount(found: re.Match[str]) -> str:
            is_due = found[1] in supplied and written[: found.start()].rstrip().endswith(after)
            return number(supplied[found[1]].amount) if is_due else found[0]

        return embedded.substituted(token, EMBEDDED.sub(amount, written), kind, member)

    plain = without_units(("",))
    units = {quantity.unit for quantity in supplied.values()}
    if kind in _MEASURED and len(units) == 1 and not _UNIT.search(plain) and "--" not in plain:
        yield f"({plain}) * 1{units.pop()}"
    yield whole
    yield without_units(("*", "/"))
    yield plain


def _supplied(token: TokenScope, written: str) -> dict[str, Quantity]:
    """The amounts with a supplied unit that a text refers to, by the names that it uses."""
    found = {}
    for typed in EMBEDDED.findall(written):
        target = token.theme.tokens[token.theme.references.named(typed).name]
        if target.has_supplied_unit and target.value and isinstance(target.value.data, Quantity):
            found[typed] = target.value.data
    return found
