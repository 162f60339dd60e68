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
PROSE = ("“text”", "“content”")
"""The unknown types whose values are words for people, and never CSS."""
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
