"""Colours made from others: by `color-mix()`, by an opacity, or by Tokens Studio's modifiers."""

from vellum.desks.color import SPACES, Color, from_coloraide, to_coloraide
from vellum.desks.tokens.model import Css

MODIFIERS = ("lighten", "darken", "mix", "alpha")
STUDIO_SPACES = {"srgb": "srgb", "p3": "display-p3", "hsl": "hsl", "lch": "lch"}
"""The spaces that a modifier may work in, under Tokens Studio's names."""


def mixed(first: Color, second: Color, share: float, space: str, hue: str = "shorter") -> Color:
    """Mixes as CSS does. `share` is how much of the second colour there is, from 0 to 1."""
    mix = to_coloraide(first).mix(
        to_coloraide(second), share, space=space, out_space=space, hue=hue, carryforward=True
    )
    result = from_coloraide(mix)
    # A mix of wide colours in a narrow space may lie outside that space.
    return result if result.out_of_range is None else from_coloraide(mix.convert("oklab"))


def with_alpha(color: Color | Css, alpha: float) -> Color | Css:
    """The colour with this opacity in place of its own."""
    if isinstance(color, Color):
        return color._replace(alpha=alpha)
    written = color.written and f"rgb(from {color.written} r g b / {alpha:g})"
    return Css(f"rgb(from {color.text} r g b / {alpha:g})", written)


def modified(color: Color, how: str, amount: float, space: str, other: Color | None) -> Color:
    """Lightens, darkens or mixes by Tokens Studio's formulas, in one of its `space`s."""
    start = to_coloraide(color).convert(space)
    if other:
        result = start.mix(to_coloraide(other), amount, space=space, premultiplied=False)
        return from_coloraide(result.convert(space).fit(method="oklch-chroma"))
    lightest = {"lch": 100}.get(space, 1)
    goal = lightest if how == "lighten" else 0
    for place in {"lch": (0,), "hsl": (2,)}.get(space, (0, 1, 2)):
        start[place] = start.coords(nans=False)[place] * (1 - amount) + goal * amount
    if space == "lch":
        start[1] = start.coords(nans=False)[1] * (1 - amount)
    return from_coloraide(start.fit(method="oklch-chroma"))


def in_srgb(color: Color) -> Color:
    """The nearest colour that hex can spell, with its chroma lowered if need be."""
    fitted = to_coloraide(color).convert("srgb").fit(method="oklch-chroma")
    return Color.from_hex(from_coloraide(fitted).hex)


def mixing_space(name: str) -> str | None:
    """The space that `color-mix(in name, …)` means."""
    space = "xyz-d65" if name == "xyz" else name
    return space if space in SPACES else None
