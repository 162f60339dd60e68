"""Values of the types that Tokens Studio and Style Dictionary have, and the standard lacks."""

import sys

from vellum.core.patterns import regex
from vellum.desks.tokens.csstext import css_text
from vellum.desks.tokens.model import Composite, Css, Quantity, Value
from vellum.desks.tokens.read import notation
from vellum.desks.tokens.read.bare import bare_number
from vellum.desks.tokens.read.scope import TokenScope, shown

_CASES = {
    **{case: case for case in ("none", "uppercase", "lowercase", "capitalize", "full-width")},
    "original": "none",
    "upper": "uppercase",
    "lower": "lowercase",
    "title": "capitalize",
    "small-caps": "small-caps",
    "small-caps-forced": "all-small-caps",
    "all-small-caps": "all-small-caps",
}
_LINES = {
    **{line: line for line in ("none", "underline", "overline", "line-through")},
    "strikethrough": "line-through",
    "strike-through": "line-through",
}
_KEYWORDS = {
    "“textCase”": (_CASES, "text-transform"),
    "“textDecoration”": (_LINES, "text-decoration"),
}
_CSS_ESCAPE = regex(r"\\([0-9a-fA-F]{4,6})")
_LENGTH_MEMBER = regex(
    r"sizing|spacing|dimension|fontSizes|backgroundBlur|[xy]|(?:min|max)?(?:[wW]idth|[hH]eight)"
    r"|\w*(?:[pP]adding|Spacing|Indent)\w*|border(?:Radius|Width)\w*"
)


def in_css_terms(token: TokenScope, value: Value, kind: str, member: str = "") -> Value:
    """The value as a browser needs it, given that it is of this kind. Most are as they were."""
    data = value.data
    if kind == "“composition”" and isinstance(data, Composite):
        members = {name: _property(token, name, part) for name, part in data.members.items()}
        return value._replace(data=Composite(members))
    if kind in _KEYWORDS and isinstance(data, Css) and "_" in data.text and "(" not in data.text:
        data = data.text  # `small_caps` is well formed, but is Figma's word.
    if not isinstance(data, str) or (value.alias and value.type == kind):
        return value
    if kind in _KEYWORDS:
        data = _keyword(token, data, kind, member)
    elif kind == "“boolean”":
        data = {"true": True, "false": False}.get(data.lower(), data)
    elif kind == "“content”":
        data = _glyph(data)
    elif kind == "“html”":
        import html  # Its table of entities is large, and few files need it.

        data = html.unescape(data)
    return value if data == value.data else Value(value.type, data)


def _keyword(token: TokenScope, text: str, kind: str, member: str) -> str:
    """CSS's word for a text case or a decoration. It warns if the usual property has none."""
    words, css_property = _KEYWORDS[kind]
    word = words.get("-".join(text.lower().replace("_", " ").split()))
    if word and word.endswith("small-caps"):
        issue = f"is exported as {word}, which `text-transform` does not take"
        token.warn(notation.token_unsupported, member, issue, "Use it in `font-variant-caps`.")
    is_shorthand = words is _LINES and any(part in _LINES.values() for part in text.split())
    if not (word or is_shorthand):
        issue = f"is {shown(text)}, which `{css_property}` does not take"
        fix = f"Write one of {', '.join(list(words)[:4])}."
        token.warn(notation.token_unsupported, member, issue, fix)
    return word or text


def _glyph(text: str) -> str:
    """The character of an icon font that a CSS escape stands for. Other text is as it was."""
    escape = _CSS_ESCAPE.fullmatch(text)
    code = int(escape[1], 16) if escape else 0
    is_character = 0 < code <= sys.maxunicode and not 0xD800 <= code <= 0xDFFF
    return chr(code) if is_character else text


def _property(token: TokenScope, name: str, part: Value) -> Value:
    """One member of a composition, in which a bare length is pixels."""
    if _LENGTH_MEMBER.fullmatch(name) and isinstance(part.data, Quantity | Css | str):
        sides = css_text(part).split()
        if all(map(bare_number, sides)):
            return Value("", " ".join(f"{side}px" for side in sides))
    return in_css_terms(token, part, f"“{name}”", name) if f"“{name}”" in _KEYWORDS else part
