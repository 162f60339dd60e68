"""Colours. Only those that are not plain sRGB need coloraide, which is slow to import."""

import math
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    import coloraide

Rgb = tuple[float, float, float]

_UNIT = (0, 1)
_PERCENT = (0, 100)
_ANY = (-1000, 1000)
_POSITIVE = (0, 1000)
# Each colour space of the DTCG format, with the range of each component.
SPACES = {
    **dict.fromkeys(
        ("srgb", "srgb-linear", "display-p3", "a98-rgb", "prophoto-rgb", "rec2020"), (_UNIT,) * 3
    ),
    **dict.fromkeys(("hsl", "hwb"), (_ANY, _PERCENT, _PERCENT)),
    **dict.fromkeys(("xyz-d65", "xyz-d50"), ((0, 2),) * 3),
    "lab": (_PERCENT, _ANY, _ANY),
    "lch": (_PERCENT, _POSITIVE, _ANY),
    "oklab": (_UNIT, _ANY, _ANY),
    "oklch": (_UNIT, _POSITIVE, _ANY),
}
IN_PERCENT = ("hsl", "hwb")
"""The spaces whose last two components run to 100 here and in CSS, but to 1 in coloraide."""


class Color(NamedTuple):
    """A colour as three components in one of `SPACES`, and its opacity."""

    space: str
    components: Rgb
    alpha: float = 1.0
    fallback: Rgb | None = None
    """The `hex` that the file gives for screens without this space."""
    missing: tuple[int, ...] = ()
    """The places of the components that are `none`. They count as 0, except in a mix."""

    @classmethod
    def from_hex(cls, typed: str) -> "Color":
        """Reads `#rgb`, `#rgba`, `#rrggbb` or `#rrggbbaa`."""
        digits = typed[1:] if len(typed) > 5 else "".join(digit * 2 for digit in typed[1:])
        red, green, blue, *alpha = bytes.fromhex(digits)
        return cls("srgb", (red / 255, green / 255, blue / 255), alpha[0] / 255 if alpha else 1.0)

    @property
    def srgb(self) -> Rgb:
        """Encoded sRGB, which lies outside 0..1 for a colour that sRGB cannot show."""
        return self.components if self.space == "srgb" else _converted(self.space, self.components)

    @property
    def clipped(self) -> Rgb:
        """Encoded sRGB, with each channel held within 0..1."""
        red, green, blue = (min(max(channel, 0.0), 1.0) for channel in self.srgb)
        return red, green, blue

    @property
    def readings(self) -> set[Rgb]:
        """Every way in which a screen may show it."""
        if self.space == "srgb":
            return {self.components}
        return {self.srgb, self.clipped, self.fallback or self.clipped}

    @property
    def hex(self) -> str:
        """The nearest colour that hex can spell."""
        channels = self.clipped if self.alpha == 1 else (*self.clipped, self.alpha)
        return "#" + bytes(round(channel * 255) for channel in channels).hex()

    @property
    def has_exact_hex(self) -> bool:
        is_plain = self.space == "srgb" and not self.missing
        return is_plain and all(map(is_byte, (*self.components, self.alpha)))

    @property
    def out_of_range(self) -> tuple[float, float, float] | None:
        """The first number that its space has no room for, with the least and most it may be."""
        ranges = zip((*self.components, self.alpha), (*SPACES[self.space], _UNIT), strict=True)
        for part, (low, high) in ranges:
            if not low - 1e-6 <= part <= high + 1e-6:
                return part, low, high
        return None


def is_byte(channel: float) -> bool:
    """Whether it is a whole number of 255ths, allowing for a design tool's 32-bit floats."""
    return abs(channel * 255 - round(channel * 255)) < 1e-4


@lru_cache(maxsize=1024)
def _converted(space: str, components: Rgb) -> Rgb:
    red, green, blue = to_coloraide(Color(space, components)).convert("srgb").coords(nans=False)
    return red, green, blue


def to_coloraide(color: Color) -> "coloraide.Color":
    import coloraide

    scale = 100 if color.space in IN_PERCENT else 1
    parts = [color.components[0], color.components[1] / scale, color.components[2] / scale]
    for place in color.missing:
        parts[place] = math.nan
    return coloraide.Color(color.space, parts, color.alpha)


def from_coloraide(color: "coloraide.Color") -> Color:
    first, second, third = color.coords(nans=False)
    scale = 100 if color.space() in IN_PERCENT else 1
    missing = tuple(place for place, part in enumerate(color.coords()) if math.isnan(part))
    components = (first, second * scale, third * scale)
    return Color(color.space(), components, color.alpha(nans=False), missing=missing)


@lru_cache(maxsize=1024)
def from_css(typed: str) -> Color | None:
    """Reads a CSS colour. None if it is not one, or has no value of its own, as `currentColor`."""
    import coloraide

    try:
        color = coloraide.Color(typed)
    except (ValueError, OverflowError):
        return None
    return from_coloraide(color) if color.space() in SPACES else None
