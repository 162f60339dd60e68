"""The types of token, and the other names that tools have for them.

A kind is a type, or a narrower use of one with a notation of its own, such as `lineHeight`.
"""

from collections.abc import Mapping
from typing import Any

MEMBERS = {
    "typography": {
        "fontFamily": "fontFamily",
        "fontSize": "extent",
        "fontWeight": "fontWeight",
        "letterSpacing": "letterSpacing",
        "lineHeight": "lineHeight",
    },
    "shadow": {
        "color": "color",
        "offsetX": "dimension",
        "offsetY": "dimension",
        "blur": "extent",
        "spread": "dimension",
        "inset": "inset",
    },
    "border": {"color": "color", "width": "extent", "style": "strokeStyle"},
    "transition": {"duration": "duration", "delay": "duration", "timingFunction": "cubicBezier"},
    "gradient": {"color": "color", "position": "number"},
    "strokeStyle": {"dashArray": "dashArray", "lineCap": ""},
}
"""The composite types, and the kind of each of their members."""
OPTIONAL_MEMBERS = ("inset",)
OTHER_MEMBERS = {
    "typography": {
        "paragraphSpacing": "dimension",
        "paragraphIndent": "dimension",
        **dict.fromkeys(("fontStyle", "textCase", "textDecoration"), ""),
    },
    "shadow": {"alpha": "number"},
}
"""The members that design tools add, which `open` knows."""
PROSE = ("“text”", "“content”", "“html”", "“asset”")
"""The types whose values are words or an address, and not CSS."""
STUDIO = "Tokens Studio"
STYLE_DICTIONARY = "Style Dictionary"
TOOL_TYPES = (
    *("boolean", "text", "textCase", "textDecoration", "other", "composition"),
    *("asset", "content", "html"),
)
"""The types of those two tools that no type of the standard stands for."""
STYLE_DICTIONARY_KINDS = {"fontSize": "dimension", "time": "duration"}
"""The kind that each of Style Dictionary's own types stands for."""
STYLE_DICTIONARY_ONLY = (*STYLE_DICTIONARY_KINDS, "content", "html")
"""The types by which its files are known."""
OPEN_MARK = {"notation": "open"}
"""Under `$extensions.vellum`, it says that the standard has no notation for a token's value."""
ITEMS = {"shadow": "shadow", "gradient": "gradient", "dashArray": "dimension"}
"""The kinds that may be a list, and the kind of their items."""
TYPES = (
    "color",
    "dimension",
    "duration",
    "number",
    "fontWeight",
    "cubicBezier",
    "fontFamily",
    *MEMBERS,
)
STUDIO_KINDS = {
    "spacing": "dimension",
    "sizing": "dimension",
    "borderRadius": "dimension",
    "borderWidth": "dimension",
    "fontSizes": "dimension",
    "paragraphSpacing": "dimension",
    "paragraphIndent": "dimension",
    "letterSpacing": "letterSpacing",
    "lineHeights": "lineHeight",
    "opacity": "number",
    "fontFamilies": "fontFamily",
    "fontWeights": "fontWeight",
    "boxShadow": "shadow",
}
"""The kind that each of Tokens Studio's own types stands for."""
_STUDIO_SHADOW_MEMBERS = {"x": "offsetX", "y": "offsetY"}
_TYPES_OF_KIND = {
    "lineHeight": ("number", "dimension"),
    "letterSpacing": ("dimension",),
    "extent": ("dimension",),
    "inset": ("boolean",),
}


def types_of(kind: str, relaxed: bool) -> tuple[str, ...]:
    """The types that a value of this kind may have; the first is the usual one."""
    types = _TYPES_OF_KIND.get(kind, (kind,))
    return types if relaxed else types[:1]


def is_marked_open(notes: Mapping[str, Any]) -> bool:
    """Whether a token's notes have the `OPEN_MARK`."""
    match notes.get("$extensions"):
        case {"vellum": {"notation": "open"}}:
            return True
    return False


def shadow_members(raw: dict[str, Any]) -> dict[str, Any]:
    """A shadow with Tokens Studio's `x`, `y` and `type` under their DTCG names."""
    members = {_STUDIO_SHADOW_MEMBERS.get(key, key): part for key, part in raw.items()}
    if members.get("type") in ("dropShadow", "innerShadow"):
        members["inset"] = members.pop("type") == "innerShadow"
    return members
