"""A guess at which of a system's colours are its text and its page, for the person to check."""

from collections.abc import Set

from vellum.desks.contrast import contrast
from vellum.desks.tokens.model import Theme, Token
from vellum.desks.tokens.names import words

_TEXT = frozenset({"text", "fg", "foreground", "content", "ink", "label"})
_SURFACE = frozenset({"background", "bg", "surface", "canvas", "page", "paper"})
_USUAL = frozenset({"default", "base", "body", "primary", "neutral", "main"})
_LEGIBLE = 3
_IDLE = frozenset({"color", "colors", "colour", "semantic", "sys", "system", "root"})


def likely_roles(theme: Theme) -> dict[str, str]:
    """The `text` and `surface` roles, by their names or, where those say nothing, their colours."""
    colors = [token for token in theme.tokens.values() if token.color and token.color.alpha == 1]
    if not colors:
        return {"text": "GROUP", "surface": "TOKEN"}
    text = _plainest(colors, _TEXT, _SURFACE)
    # A button's fill may be named as plainly as the page is, but body text is not legible on it.
    legible = [token for token in colors if text and _ratio(text, token) >= _LEGIBLE]
    named = _plainest(legible, _SURFACE, _TEXT) or _plainest(colors, _SURFACE, _TEXT)
    surface = named or max(colors, key=_lightness)
    if text is None:
        farthest = max(colors, key=lambda token: _ratio(token, surface))
        return {"text": farthest.name, "surface": surface.name}
    return {"text": _text_group(text.name), "surface": surface.name}


def _plainest(colors: list[Token], wanted: Set[str], unwanted: Set[str]) -> Token | None:
    """The colour whose name has a wanted word, and the least else to narrow its use."""

    def narrowness(token: Token) -> tuple[int, bool, int]:
        own = set(words(token.name))
        return len(own - wanted - _USUAL - _IDLE), "default" not in own, len(own - _IDLE)

    named = ((token, set(words(token.name))) for token in colors)
    fitting = [token for token, own in named if own & wanted and not own & unwanted]
    return min(fitting, key=narrowness, default=None)


def _text_group(name: str) -> str:
    """The outermost group that is named for text, or else the token itself."""
    steps = name.split(".")
    depth = next((n for n, step in enumerate(steps, 1) if _TEXT & set(words(step))), len(steps))
    return ".".join(steps[:depth])


def _lightness(token: Token) -> float:
    return sum(token.color.clipped) if token.color else 0


def _ratio(token: Token, surface: Token) -> float:
    return contrast(token.color, surface.color) if token.color and surface.color else 1
