"""Reads a colour as CSS writes it, and works it out if that needs no browser."""

from collections.abc import Sequence
from typing import NamedTuple

from vellum.desks.color import Color, from_css
from vellum.desks.tokens.csstext import color_text, number
from vellum.desks.tokens.model import Css, Quantity
from vellum.desks.tokens.read.arithmetic import FUNCTIONS, evaluate
from vellum.desks.tokens.read.csssyntax import NotCssError, Piece, has_variable, spell, split
from vellum.desks.tokens.read.mixing import mixed, mixing_space, with_alpha

_OF_CHANNELS = ("rgb", "rgba", "hsl", "hsla", "hwb", "lab", "lch", "oklab", "oklch", "color")
COLOR_FUNCTIONS = (*_OF_CHANNELS, "color-mix", "light-dark", "contrast-color")
_BROWSERS_OWN = (
    *("currentcolor", "canvas", "canvastext", "linktext", "visitedtext", "activetext"),
    *("buttonface", "buttontext", "buttonborder", "field", "fieldtext", "graytext"),
    *("highlight", "highlighttext", "selecteditem", "selecteditemtext", "mark", "marktext"),
    *("accentcolor", "accentcolortext"),
)
_POLAR = ("hsl", "hwb", "lch", "oklch")
_HUE_PATHS = ("shorter", "longer", "increasing", "decreasing")


class Shade(NamedTuple):
    """A colour in a CSS value."""

    known: Color | None
    """None if only a browser knows it."""
    text: str


def shade(piece: Piece) -> Shade:
    """Reads one piece as a colour. Raises `NotCssError` if it is none."""
    text = spell([piece])
    if piece.kind == "hash":
        return Shade(Color.from_hex(text), text)
    if piece.is_variable or piece.keyword in _BROWSERS_OWN:
        return Shade(None, text)
    if piece.function == "color-mix":
        return _mix(split(piece.parts))
    if piece.function in ("light-dark", "contrast-color"):
        return _choice(piece)
    if piece.function in _OF_CHANNELS:
        return _of_channels(piece)
    if piece.kind == "name" and (named := from_css(text)):
        return Shade(named, text)
    raise NotCssError(f"“{text}” is not a colour")


def is_color(piece: Piece) -> bool:
    """Whether a piece is meant as a colour. A `var()` may be anything, so it is not."""
    if piece.kind == "name":
        return piece.keyword in _BROWSERS_OWN or from_css(piece.text) is not None
    return piece.kind == "hash" or piece.function in COLOR_FUNCTIONS


def _only(run: Sequence[Piece]) -> Shade:
    if len(run) != 1:
        raise NotCssError(f"“{spell(run)}” is not one colour")
    return shade(run[0])


def _choice(call: Piece) -> Shade:
    choices = [_only(run).text for run in split(call.parts)]
    due = 2 if call.function == "light-dark" else 1
    if len(choices) != due:
        raise NotCssError(f"{call.text}() takes {'two colours' if due == 2 else 'one colour'}")
    return Shade(None, f"{call.text}({', '.join(choices)})")


def _of_channels(call: Piece) -> Shade:
    """Reads `rgb()` and its kin."""
    first, *others = runs = split(call.parts)
    if call.parts[0].keyword == "from":
        return _relative(call)
    if call.function in ("rgb", "rgba") and len(runs) == 2 and first and is_color(first[0]):
        return _faded(_only(first), others[0])
    if any(map(is_color, call.parts)):
        raise NotCssError(f"{call.text}() takes numbers, not a colour")
    if has_variable(call.parts):
        return Shade(None, spell([call]))
    text = spell([call._replace(parts=tuple(map(_worked_out, call.parts)))])
    color = from_css(text)
    if color is None:
        raise NotCssError(f"“{spell([call])}” is not a colour")
    return Shade(color, text)


def _worked_out(piece: Piece) -> Piece:
    if piece.function in FUNCTIONS and (known := evaluate([piece])[0].known):
        return Piece("number", number(known.amount) + known.unit, piece.is_spaced)
    return piece


def _relative(call: Piece) -> Shade:
    """Reads a colour such as `oklch(from teal l c h / 50%)`, which is left to the browser."""
    channels = call.parts[3 if call.function == "color" else 2 :]
    shape = "".join(piece.text if piece.kind == "mark" else "c" for piece in channels)
    if shape not in ("ccc", "ccc/c"):
        raise NotCssError(f"{call.text}(from …) takes a colour and three channels")
    origin = shade(call.parts[1])
    return Shade(None, f"{call.text}(from {origin.text} {spell(call.parts[2:])})")


def _faded(color: Shade, opacity: Sequence[Piece]) -> Shade:
    """Reads a whole colour with an opacity, as Tokens Studio writes it: `rgba(#369, 50%)`."""
    match [term.known for term in evaluate(opacity)]:
        case [Quantity(amount, "" | "%" as unit)] if 0 <= amount <= (100 if unit else 1):
            faded = with_alpha(color.known or Css(color.text), amount / 100 if unit else amount)
            if isinstance(faded, Css):
                return Shade(None, faded.text)
            return Shade(faded, color_text(faded))
    raise NotCssError("an opacity is from 0 to 1, or from 0% to 100%")


def _mix(runs: list[list[Piece]]) -> Shade:
    """Reads the arguments of `color-mix()`."""
    has_method = bool(runs[0]) and runs[0][0].keyword == "in"
    method = [piece.keyword for piece in runs.pop(0)] if has_method else ["in", "oklab"]
    space, hue = _method(method)
    if len(runs) != 2:
        raise NotCssError("color-mix() takes two colours")
    (first, first_share), (second, second_share) = parts = [_ingredient(run) for run in runs]
    spelled = (f"{color.text} {spell(share)}".strip() for color, share in parts)
    text = f"color-mix({' '.join(method)}, {', '.join(spelled)})"
    if has_variable([*first_share, *second_share]):
        return Shade(None, text)
    share, total = _shares(_percent(first_share), _percent(second_share))
    if not (first.known and second.known):
        return Shade(None, text)
    mix = mixed(first.known, second.known, share, space, hue)
    return Shade(mix._replace(alpha=mix.alpha * min(total, 1)), text)


def _method(words: list[str]) -> tuple[str, str]:
    """The space and the path round the hues, from words such as `in oklch longer hue`."""
    match words:
        case ["in", name] if space := mixing_space(name):
            return space, "shorter"
        case ["in", name, path, "hue"] if name in _POLAR and path in _HUE_PATHS:
            return name, path
    raise NotCssError("color-mix() starts with a colour space, such as `in oklab`")


def _ingredient(run: list[Piece]) -> tuple[Shade, list[Piece]]:
    """A colour, and the piece that gives its share, if one does."""
    if len(run) != 2:
        return _only(run), []
    is_share_first = run[0].kind == "number" or run[0].function in FUNCTIONS or is_color(run[1])
    color, share = reversed(run) if is_share_first else run
    return shade(color), [share]


def _percent(share: list[Piece]) -> float | None:
    if not share:
        return None
    match evaluate(share)[0].known:
        case Quantity(amount, "%") if 0 <= amount <= 100:
            return amount / 100
    raise NotCssError("a colour's share is from 0% to 100%")


def _shares(first: float | None, second: float | None) -> tuple[float, float]:
    """The second colour's part of the mix, and what the two shares add up to."""
    if first is None:
        first = 0.5 if second is None else 1 - second
    if second is None:
        second = 1 - first
    if not first + second:
        raise NotCssError("both shares are 0%")
    return second / (first + second), first + second
