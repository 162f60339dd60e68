"""A text style as CSS's `font` shorthand, which has no place for letter spacing."""

from collections.abc import Callable

from vellum.desks.tokens.model import Composite, Value


def has_font_shorthand(value: Value) -> bool:
    """Whether it is a text style with the two members that the shorthand cannot do without."""
    if value.type != "typography" or not isinstance(value.data, Composite):
        return False
    return {"fontSize", "fontFamily"} <= value.data.members.keys()


def font_shorthand(style: Value, text_of: Callable[[str, Value], str]) -> str:
    """Writes `italic 700 2rem/1.2 serif`. `text_of` spells a member, given its name and value."""
    assert isinstance(style.data, Composite)
    members = style.data.members

    def texts(*names: str) -> list[str]:
        return [text_of(name, members[name]) for name in names if name in members]

    size = "/".join(texts("fontSize", "lineHeight"))
    return " ".join([*texts("fontStyle", "fontWeight"), size, *texts("fontFamily")])
