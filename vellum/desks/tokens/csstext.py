"""Values as CSS spells them. Whatever came from a file as text stays text."""

import re
from collections.abc import Callable

from vellum.core.patterns import regex
from vellum.desks.color import IN_PERCENT, Color, is_byte
from vellum.desks.tokens.model import Bezier, Composite, Css, Fonts, Quantity, Series, Value

# Font names that are keywords in CSS, and lose their meaning in quotes.
_GENERIC_FAMILIES = regex(
    r"""
    (ui-)?(serif|sans-serif|monospace)
    | ui-rounded | system-ui | cursive | fantasy | emoji | math | fangsong
    | -apple-system | BlinkMacSystemFont
    """,
    re.IGNORECASE | re.VERBOSE,
)
_AMOUNT = r"[ ]? -? (?:[0-9]*+\.)? [0-9]++ %? [ ]?"
_WORD = rf"""(?>
    (?:rgba?|hsla?|cubic-bezier) \( {_AMOUNT} (?:,{_AMOUNT}){{2,3}} \)  # rgba(0, 0, 0, .5)
    | '[\w -]+'(?=,) | "[\w -]+"(?=,)                  # a font in quotes, with a fallback to come
    | [A-Za-z][A-Za-z0-9-]*                            # a keyword: ease-in
    | -? (?:[0-9]*+\.)? [0-9]++ (?:[a-z]+|%)?          # a quantity: -1.5rem
    | \# (?:[0-9a-fA-F]{{8}} | (?:[0-9a-fA-F]{{3}}){{1,2}})  # a hex colour
)"""
_ALWAYS_QUOTED = ("“content”", "“html”")  # CSS's `content` takes no bare word.
_SASS_OPERATORS = {"and", "or", "not", "null"}
# What an untyped token may say as CSS without quotes: a shadow, an easing, a stack of fonts.
# For example `0 1px 2px rgba(0, 0, 0, .5)`.
_HARMLESS = regex(rf"{_WORD} (?: ,?[ ] {_WORD} )*", re.VERBOSE)
_NUMBERED_NAME = regex(r"(?=.* [0-9])(?!.*[0-9](?:px|r?em|pt|m?s)\b)[A-Z][A-Za-z0-9 -]*")
_SASS_WOULD_EVALUATE = regex(r"/|:|[<>]|\b(?:and|or|not|null|from|if|infinity)\b")
_ALIAS = regex(r"\{([^{}]+)\}")
_TO_ESCAPE = regex(r"[^\w .,:'()+=?!@%&-]")
_TO_ESCAPE_IN_ADDRESS = regex(r"[^\w .,:'()+=?!@%&/#~-]")
# The members of each shorthand in order, with what stands in for a missing one.
_SHORTHANDS = {
    "shadow": {
        "inset": "",
        "offsetX": "0",
        "offsetY": "0",
        "blur": "0",
        "spread": "0",
        "color": "",
    },
    "border": {"width": "", "style": "", "color": ""},
    "transition": {"duration": "0s", "timingFunction": "", "delay": ""},
    "gradient": {"color": "", "position": ""},
}


def number(amount: float) -> str:
    """Writes a number with at most eight decimals, and no trailing zeros."""
    text = f"{amount:.8f}".rstrip("0").rstrip(".")
    return "0" if text == "-0" else text


def quoted(text: str, to_escape: re.Pattern[str] | None = None) -> str:
    """Quotes text so that it cannot break out in CSS, Sass, Tailwind or a `<style>` element."""
    return '"' + (to_escape or _TO_ESCAPE).sub(lambda found: f"\\{ord(found[0]):x} ", text) + '"'


def color_text(color: Color) -> str:
    """Writes a colour as hex if that is exact, and otherwise as the CSS function of its space."""
    if color.has_exact_hex:
        return color.hex
    alpha = "" if color.alpha == 1 else f" / {number(color.alpha)}"
    if color.space == "srgb" and not color.missing and all(map(is_byte, color.components)):
        return f"rgb({' '.join(str(round(c * 255)) for c in color.components)}{alpha})"
    parts = [number(part) for part in color.components]
    if color.space in IN_PERCENT:
        parts[1:] = (f"{part}%" for part in parts[1:])
    for place in color.missing:
        parts[place] = "none"
    if color.space in (*IN_PERCENT, "lab", "lch", "oklab", "oklch"):
        return f"{color.space}({' '.join(parts)}{alpha})"
    return f"color({color.space} {' '.join(parts)}{alpha})"


def has_text(value: Value) -> bool:
    """Whether one CSS value can say it all. Typography needs a variable for each member."""
    return value.type in (*_SHORTHANDS, "strokeStyle") or not isinstance(value.data, Composite)


def css_text(value: Value, reference: Callable[[str], str] | None = None) -> str:
    """Writes a value as CSS.

    Aliases are resolved, unless `reference` says how to refer to a token by its name.
    """
    if value.alias and reference and has_text(value):
        return reference(value.alias)
    match data := value.data:
        case Color():
            return color_text(data)
        case Quantity():
            return number(data.amount) + data.unit
        case Fonts():
            return ", ".join(map(font_name, data.names))
        case Bezier():
            return f"cubic-bezier({', '.join(map(number, data.points))})"
        case Series():
            separator = " " if value.type == "dimension" else ", "
            return separator.join(css_text(item, reference) for item in data.items) or "none"
        case Composite():
            return _shorthand(value.type, data, reference)
        case Css():
            if data.written and reference:
                return _ALIAS.sub(lambda found: reference(found[1]), data.written)
            return data.text
        case bool():
            return str(data).lower()
    return _words(data, value.type)


def _words(text: str, token_type: str) -> str:
    """Writes text as an address, as keywords or in quotes."""
    if token_type == "“asset”" and text != "none":
        return f"url({quoted(text, _TO_ESCAPE_IN_ADDRESS)})"
    if token_type not in _ALWAYS_QUOTED and is_plain_css(text):
        return ", ".join(map(quoted_if_numbered, text.split(", ")))
    return quoted(text)


def is_generic_family(name: str) -> bool:
    return bool(_GENERIC_FAMILIES.fullmatch(name))


def sass_text(value: Value, text: str) -> str:
    """A value's CSS `text`, kept from Sass if that would take it for a sum, a map or a test."""
    if _holds_css(value) and _SASS_WOULD_EVALUATE.search(text):
        return '#{"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"}'
    return text


def _holds_css(value: Value) -> bool:
    match data := value.data:
        case Series():
            return any(map(_holds_css, data.items))
        case Composite():
            return any(map(_holds_css, data.members.values()))
    return isinstance(data, Css)


def is_plain_css(text: str) -> bool:
    """Whether a text is only keywords, amounts and colours, which need no quotes anywhere."""
    return bool(_HARMLESS.fullmatch(text)) and _SASS_OPERATORS.isdisjoint(text.split())


def quoted_if_numbered(name: str) -> str:
    """Quotes a name such as `Source Sans 3`, which CSS takes for a font's only in quotes."""
    return quoted(name) if _NUMBERED_NAME.fullmatch(name) else name


def font_name(name: str) -> str:
    """A font's name in quotes, or a generic family without."""
    return name if _GENERIC_FAMILIES.fullmatch(name) else quoted(name)


def _shorthand(kind: str, data: Composite, reference: Callable[[str], str] | None) -> str:
    """Writes a composite as one CSS value, such as `1px solid #000`."""
    if kind == "strokeStyle":
        return "dashed"  # CSS has no dash patterns, and the DTCG format names this fallback.
    words = []
    for name, missing in _SHORTHANDS.get(kind, {}).items():
        member = data.members.get(name)
        if member is None:
            words.append(missing)
        elif name == "inset":
            words.append("inset" if member.data is True else "")
        elif name == "position" and isinstance(member.data, Quantity):
            share = min(max(member.data.amount, 0), 1)
            words.append(f"{number(share * 100)}%")
        elif name == "position":
            words.append(f"calc({css_text(member, reference)} * 100%)")
        else:
            words.append(css_text(member, reference))
    return " ".join(filter(None, words)) or "none"
