"""How much contrast a colour needs, and what its name says about its use."""

from enum import StrEnum

from vellum.core.patterns import regex
from vellum.desks.tokens.names import words


class Level(StrEnum):
    """What a pair is held to. All but `QUIET` are WCAG 2.2's."""

    TEXT = "text"
    LARGE = "large"
    NON_TEXT = "non-text"
    AAA = "AAA"
    AAA_LARGE = "AAA-large"
    EXEMPT = "exempt"
    QUIET = "quiet"
    """The design contract's allowance under `strict`, which is less than WCAG asks of text."""


RATIOS = {
    Level.TEXT: 4.5,
    Level.LARGE: 3.0,
    Level.NON_TEXT: 3.0,
    Level.AAA: 7.0,
    Level.AAA_LARGE: 4.5,
    Level.EXEMPT: 0.0,
    Level.QUIET: 3.0,
}

TEXT_WORDS = frozenset({"text", "fg", "foreground", "label", "content", "ink"})
GRAPHIC_WORDS = frozenset({"border", "borders", "icon", "icons", "outline", "stroke", "ring"})
FILL_WORDS = frozenset({"surface", "background", "bg", "fill"})
_QUIET = frozenset({"muted", "subtle", "disabled", "placeholder"})
_DECORATIVE = frozenset(
    {"muted", "subtle", "divider", "separator", "decorative", "transparent", "translucent"}
)
_TINT = frozenset({"muted", "subtle", "soft", "tint", "container", *FILL_WORDS})
_RING = frozenset({"color", "colors", "default", "focus", "ring", "outline", "border", "indicator"})
_GRAPHIC = regex(r"(?i:colou?rs?[.-])?(?i:borders?|icons?|outline|stroke|focus)(?![a-z])")


def is_graphic(name: str) -> bool:
    """Whether it is in a group of borders, icons or focus rings that is not one component's."""
    return bool(_GRAPHIC.match(name)) and FILL_WORDS.isdisjoint(words(name))


def is_focus_ring(name: str) -> bool:
    """Whether its name says that it is the focus ring, and nothing else."""
    own = set(words(name))
    return "focus" in own and own <= _RING


def is_palette_step(name: str) -> bool:
    """Whether it is a numbered shade, such as `accent.100`, which says nothing of its use."""
    return words(name)[-1].isdecimal()


def is_tint(name: str) -> bool:
    """Whether an accent is named as something to put behind other things."""
    return not _TINT.isdisjoint(words(name))


def contract_level(own: list[str], is_accent: bool) -> Level:
    """The level under `strict`, from the words of a name after its group."""
    if is_accent:
        return Level.QUIET if _is_label(own) else Level.NON_TEXT
    return Level.TEXT if _QUIET.isdisjoint(own) else Level.QUIET


def wcag_level(own: list[str], role: str) -> Level:
    """The level under `open`. `role` is `text`, `accent`, `graphic`, or empty if it has none."""
    if is_disabled(own):
        return Level.EXEMPT
    if role == "graphic":
        is_line = {"icon", "icons", "focus"}.isdisjoint(own)
        return Level.EXEMPT if is_line and not _DECORATIVE.isdisjoint(own) else Level.NON_TEXT
    if own[-1] == "icon" or (role != "text" and _names_graphic(own)):
        return Level.NON_TEXT
    if role == "accent" and not _is_label(own):
        return Level.NON_TEXT
    before_background = own[: own.index("on")] if "on" in own else own
    return Level.LARGE if "large" in before_background else Level.TEXT


def is_disabled(own: list[str]) -> bool:
    return "disabled" in own and {"not", "non"}.isdisjoint(own)


def _is_label(own: list[str]) -> bool:
    return "on" in own or not TEXT_WORDS.isdisjoint(own)


def _names_graphic(own: list[str]) -> bool:
    """Whether the last word that says what it is names a graphic: `outline.label` is text."""
    telling = [word for word in own if word in GRAPHIC_WORDS | TEXT_WORDS]
    if telling:
        return telling[-1] in GRAPHIC_WORDS
    return is_focus_ring("-".join(own))
