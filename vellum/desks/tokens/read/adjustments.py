"""What is written beside a value and changes it: `alpha`, Tokens Studio's modifier, and others."""

from typing import Any

from vellum.core.wording import listed
from vellum.desks.color import Color
from vellum.desks.tokens.model import Quantity, Value
from vellum.desks.tokens.read import composites, mixing, notation
from vellum.desks.tokens.read.scope import TokenScope, UnresolvedError
from vellum.desks.tokens.read.tree import USE_OPEN, WrittenToken, extensions_of
from vellum.desks.tokens.read.values import ValueReader

_RECIPES = ("modify", "modifier", "modifiers", "mix")
_OPACITIES = ("alpha", "opacity")
_AMOUNTS = ("lighten", "darken", "saturate", "desaturate", "transparentize")


def modifier_of(entry: WrittenToken) -> Any:
    match entry.notes.get("$extensions"):
        case {"studio.tokens": {"modify": modifier}} if modifier:
            return modifier
    return None


def without_modifier(notes: dict[str, Any]) -> dict[str, Any]:
    """A token's notes once its modifier is applied, so that no export has it applied again."""
    extensions = dict(notes["$extensions"])
    studio = {key: data for key, data in extensions["studio.tokens"].items() if key != "modify"}
    extensions["studio.tokens"] = studio
    if not studio:
        del extensions["studio.tokens"]
    others = {name: note for name, note in notes.items() if name != "$extensions"}
    return others | {"$extensions": extensions} if extensions else others


def adjusted(reader: ValueReader, value: Value) -> Value:
    """The value with its token's modifier and `alpha` applied. Raises if they cannot be."""
    token = reader.token
    if modifier := modifier_of(token.entry):
        if not token.relaxed:
            raise token.report(notation.token_unsupported, "", "has a colour modifier", USE_OPEN)
        value = _modified(reader, value, modifier)
    if token.entry.alpha is not None:
        value = composites.faded(token, value, _amount(reader, token.entry.alpha, "alpha"), "")
    _refuse_unknown_changes(token, value)
    return value


def _refuse_unknown_changes(token: TokenScope, value: Value) -> None:
    """Raises for a member that a team's own build applies, since only that knows what it means."""
    entry = token.entry
    for prefix, members in (("", entry.asides), ("$extensions.", extensions_of(entry.notes))):
        for key, written in members.items():
            if _would_change(value, key.removeprefix("$").lower(), written):
                fix = "Write the value that results, or use `alpha` beside it or `color-mix()`."
                issue = (
                    f"has `{prefix}{key}`, which would change its value in a way that is unknown"
                )
                raise token.report(notation.token_unsupported, "", issue, fix)


def _would_change(value: Value, name: str, written: Any) -> bool:
    if name in _RECIPES:  # A bare word there, such as `hover`, only files the token.
        steps = written if isinstance(written, list) else [written]
        return any(step and isinstance(step, dict) for step in steps)
    if value.type != "color" or written is None or isinstance(written, bool):
        return False
    if name in _OPACITIES:
        # Some tools only repeat the opacity that the value has.
        return not (isinstance(value.data, Color) and _has_opacity(value.data, written))
    return name in _AMOUNTS and bool(written)


def _has_opacity(color: Color, written: Any) -> bool:
    if not (isinstance(written, int | float) and 0 <= written <= 100):
        return False
    return any(abs(color.alpha - amount) < 1 / 255 for amount in (written, written / 100))


def _amount(reader: ValueReader, raw: Any, member: str) -> Value:
    # Tokens Studio writes every amount in quotes. As a sum, it gets no warning for that.
    return reader.value(f"({raw})" if isinstance(raw, str) else raw, "number", member)


def _modified(reader: ValueReader, value: Value, modifier: Any) -> Value:
    token = reader.token
    if not (isinstance(modifier, dict) and modifier.get("type") in mixing.MODIFIERS):
        raise _refusal(token, f"is none of {listed(mixing.MODIFIERS)}")
    amount = _amount(reader, modifier.get("value"), "modify.value")
    if not (isinstance(amount.data, Quantity) and 0 <= amount.data.amount <= 1):
        raise _refusal(token, "has a `value` that is not a number from 0 to 1")
    if modifier["type"] == "alpha":
        return composites.faded(token, value, amount, "")
    space = mixing.STUDIO_SPACES.get(str(modifier.get("space")))
    if space is None:
        raise _refusal(token, f"has a `space` that is none of {listed(mixing.STUDIO_SPACES)}")
    other = None
    if modifier["type"] == "mix":
        other = _known(token, reader.value(modifier.get("color"), "color", "modify.color"))
    color = mixing.modified(
        _known(token, value), modifier["type"], amount.data.amount, space, other
    )
    return Value("color", mixing.in_srgb(color) if modifier.get("format") == "hex" else color)


def _known(token: TokenScope, value: Value) -> Color:
    if not isinstance(value.data, Color):
        raise _refusal(token, "works on something that is not one known colour")
    return value.data


def _refusal(token: TokenScope, fault: str) -> UnresolvedError:
    fix = "Correct it, or write the colour that results and remove it."
    return token.report(notation.token_unsupported, "", f"has a colour modifier that {fault}", fix)
