"""Contrast as WCAG 2 defines it, and the nearest colour that has enough."""

import colorsys
import math
from collections.abc import Iterable, Iterator
from functools import lru_cache

from vellum.desks.color import Color, Rgb

_HALVINGS = 12
_OPACITIES = 255
"""The steps that a hex colour can spell."""
Demands = tuple[tuple[Color, float], ...]
"""Surfaces, each with the ratio that is needed on it."""


def luminance(channels: Iterable[float]) -> float:
    """The relative luminance of encoded sRGB: 0 for black and 1 for white."""
    red, green, blue = map(_linear, channels)
    return max(0.2126 * red + 0.7152 * green + 0.0722 * blue, 0.0)


def _linear(channel: float) -> float:
    size = abs(channel)  # A colour beyond sRGB has negative channels.
    linear = size / 12.92 if size <= 0.04045 else math.pow((size + 0.055) / 1.055, 2.4)
    return math.copysign(linear, channel)


def blended(front: Rgb, alpha: float, back: Rgb) -> Rgb:
    """The colour that shows when `front`, with this opacity, lies over `back`."""
    red, green, blue = (alpha * f + (1 - alpha) * b for f, b in zip(front, back, strict=True))
    return red, green, blue


def contrast(color: Color, surface: Color) -> float:
    """The contrast ratio on an opaque surface: the lowest that any screen may show."""
    return min(
        _ratio(luminance(blended(front, color.alpha, back)), luminance(back))
        for front in color.readings
        for back in surface.readings
    )


def _ratio(one: float, other: float) -> float:
    return (max(one, other) + 0.05) / (min(one, other) + 0.05)


def shown(ratio: float) -> str:
    """A ratio with two decimals, cut short and never rounded up: 4.4989 must not read as 4.50."""
    return f"{ratio:.12f}"[:-10]


@lru_cache(maxsize=1024)
def nearest_passing(color: Color, demands: Demands) -> Color | None:
    """Finds the colour with enough contrast on every surface that is lightened or darkened least.

    It keeps the hue and saturation. If no lightness will do, it adds the least opacity that does.
    """
    for candidates in (
        _passing(color, demands),
        _less_translucent(color, demands),
        _passing(color._replace(alpha=1.0), demands),
    ):
        if found := list(candidates):
            _, nearest = min(found)
            return nearest
    return None


def _less_translucent(color: Color, demands: Demands) -> Iterator[tuple[float, Color]]:
    """The same colour at the least opacity that passes, if any does, with how much that adds."""
    for step in range(math.floor(color.alpha * _OPACITIES) + 1, _OPACITIES + 1):
        denser = Color.from_hex(color._replace(alpha=step / _OPACITIES).hex)
        if all(contrast(denser, surface) >= needed for surface, needed in demands):
            yield denser.alpha - color.alpha, denser
            return


def _passing(color: Color, demands: Demands) -> Iterator[tuple[float, Color]]:
    """The first pass toward black and toward white, each with how far away it is."""
    hue, lightness, saturation = colorsys.rgb_to_hls(*color.clipped)

    def at(level: float) -> Color:
        exact = Color("srgb", colorsys.hls_to_rgb(hue, level, saturation), color.alpha)
        return Color.from_hex(exact.hex)

    def first_pass(near: float, far: float, surface: Color, required: float) -> float:
        for _ in range(_HALVINGS):
            middle = (near + far) / 2
            if contrast(at(middle), surface) >= required:
                far = middle
            else:
                near = middle
        return far

    for far in (0.0, 1.0):
        level = lightness
        # Each surface rules out one band of lightness. Leaving one may lead into another.
        for _ in range(len(demands) + 1):
            failed = [(on, needed) for on, needed in demands if contrast(at(level), on) < needed]
            if not failed:
                yield abs(level - lightness), at(level)
                break
            level = first_pass(level, far, *failed[0])


def solid(color: Color, surface: Color | None) -> str:
    """The hex that it looks like on the surface, or on white: a terminal has no alpha."""
    back = surface.clipped if surface else (1.0, 1.0, 1.0)
    return Color("srgb", blended(color.clipped, color.alpha, back)).hex
