"""One token or contrast pair as HTML. Whatever came from a file as text stays text."""

from html import escape
from typing import NamedTuple

from vellum.core.wording import printable, shortened
from vellum.desks.contrast import shown
from vellum.desks.tokens.csstext import color_text, css_text, has_text, number
from vellum.desks.tokens.export.sheet import Naming
from vellum.desks.tokens.model import Bezier, Composite, Fonts, Token, Value
from vellum.desks.tokens.names import kebab, words
from vellum.desks.tokens.pairings import Pairing

PALETTE, OTHER = "Palette", "Other tokens"
SECTIONS = (
    PALETTE,
    "Gradients",
    "Typefaces",
    "Type scale",
    "Text styles",
    "Weights",
    "Letter spacing",
    "Line height",
    "Spacing",
    "Sizes",
    "Radii",
    "Borders",
    "Shadows",
    "Motion",
    OTHER,
)
VALUE_LENGTH = 160
_WORDS = "The five boxing wizards jump quickly"
_PARAGRAPH = f"{_WORDS}, and a sphinx of black quartz judges my vow. " * 2
_TEXT_MEMBERS = ("fontFamily", "fontSize", "fontWeight", "letterSpacing", "lineHeight")


class _ShownAs(NamedTuple):
    """How a token is shown: its section, and its sample's CSS property and class."""

    section: str
    css_property: str
    css_class: str


_BY_NAMESPACE = {
    "font-weight": _ShownAs("Weights", "font-weight", "line"),
    "font": _ShownAs("Typefaces", "font-family", "line"),
    "text": _ShownAs("Type scale", "font-size", "line"),
    "tracking": _ShownAs("Letter spacing", "letter-spacing", "line"),
    "leading": _ShownAs("Line height", "line-height", "paragraph"),
    "spacing": _ShownAs("Spacing", "width", "bar"),
    "radius": _ShownAs("Radii", "border-radius", "tile"),
}
_BY_TYPE = {
    "color": _ShownAs(PALETTE, "--c", "chip"),
    "gradient": _ShownAs("Gradients", "--stops", "tile blend"),
    "fontFamily": _BY_NAMESPACE["font"],
    "fontWeight": _BY_NAMESPACE["font-weight"],
    "typography": _ShownAs("Text styles", "", "line"),
    "shadow": _ShownAs("Shadows", "box-shadow", "tile plain"),
    "border": _ShownAs("Borders", "border", "tile plain"),
    "duration": _ShownAs("Motion", "animation-duration", "runner"),
    "cubicBezier": _ShownAs("Motion", "animation-timing-function", "runner"),
    "transition": _ShownAs("Motion", "--timing", "runner timed"),
}
_SIZE = _ShownAs("Sizes", "width", "bar")


def text(typed: str) -> str:
    """Someone's words, safe in an element or in an attribute."""
    return escape(printable(typed))


def _shown_as(token: Token, name_of: Naming) -> _ShownAs | None:
    if token.type in _BY_TYPE:
        return _BY_TYPE[token.type]
    if token.type not in ("dimension", "number"):
        return None
    name = name_of(token, "")
    for space, how in _BY_NAMESPACE.items():
        # `font-size-small` is no typeface, whatever it starts with.
        if name.startswith(f"{space}-") and space != "font":
            return how
    if token.type != "dimension":
        return None
    return _BY_NAMESPACE["text"] if {"text", "size"} <= set(words(token.name)) else _SIZE


def section_of(token: Token, name_of: Naming) -> str:
    how = _shown_as(token, name_of)
    return how.section if how else OTHER


def sample(token: Token, name_of: Naming) -> str:
    """The markup that shows a token at work. Empty if there is nothing to see."""
    how, value = _shown_as(token, name_of), token.value
    if not (how and value):
        return ""
    if has_text(value):
        style = f"{how.css_property or 'font'}:{css_text(value)}"
    else:
        members = value.data.members if isinstance(value.data, Composite) else {}
        known = (name for name in _TEXT_MEMBERS if name in members)
        style = ";".join(f"{kebab(name)}:{css_text(members[name])}" for name in known)
    content = {"line": _WORDS, "paragraph": _PARAGRAPH}.get(how.css_class, "")
    markup = f'<span class="{how.css_class}" style="{escape(style)}">{content}</span>'
    if how.section != "Motion":
        return markup
    curve = _curve(value.data) if isinstance(value.data, Bezier) else ""
    label = 'tabindex="0" role="img" aria-label="Plays while it has the focus"'
    return f'<span class="track" {label}>{curve}<span>{markup}</span></span>'


def _curve(bezier: Bezier) -> str:
    x1, y1, x2, y2 = bezier.points
    path = "M0 1C" + " ".join(map(number, (x1, 1 - y1, x2, 1 - y2, 1, 0)))
    return f'<svg viewBox="0 0 1 1" aria-hidden="true"><path d="{path}"/></svg>'


def value_lines(token: Token) -> str:
    """A token's value, and the token that it is an alias of."""
    if not token.value:
        return "<code>no value</code>"
    lines = [shortened(_spelt(token.value), VALUE_LENGTH)]
    if token.value.alias:
        lines.append(f"→ {token.value.alias}")
    return "".join(f"<code>{text(line)}</code>" for line in lines)


def _spelt(value: Value) -> str:
    if isinstance(value.data, Fonts):
        return ", ".join(value.data.names)
    if isinstance(value.data, Composite) and not has_text(value):
        members = sorted(value.data.members.items(), key=lambda each: each[0] == "fontFamily")
        return " · ".join(_spelt(member) for _, member in members)
    return css_text(value)


def pair_sample(pair: Pairing) -> str:
    style = f"color:{color_text(pair.color)};background:{color_text(pair.background)}"
    return f'<span class="pair" style="{escape(style)}" aria-hidden="true">Aa</span>'


def pair_verdict(pair: Pairing) -> str:
    """A pair's ratio and whether that is enough, with a colour to try if it is not."""
    sign = {"pass": "✓ ", "exempt": "", "fail": ""}[pair.wcag] if pair.passes else "✗ "
    said = f"{shown(pair.ratio)}:1 {sign}{pair.verdict}"
    if pair.basis == "unknown":
        said += "; name its background under <code>pairs</code>"
    if pair.passes:
        return f"<small>{said}</small>"
    if better := pair.better:
        said += f"; try {better.hex}"
    return f"<strong>{said}</strong>"


def pair_name(pair: Pairing) -> str:
    return f"<b>{text(pair.token.name)}</b><code>on {text(pair.surface.name)}</code>"
