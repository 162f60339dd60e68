"""Tells a light theme and a dark one by their names."""

from vellum.desks.tokens.names import words

_SCHEMES = {"light": "light", "day": "light", "dark": "dark", "night": "dark"}
_FILLERS = frozenset({"mode", "theme", "scheme", "color", "colour", "default", "ui"})


def scheme_called(name: str) -> str:
    """`dark` for “Dark mode” or “Night”, and `light` likewise. Nothing for “Dark blue”."""
    telling = [word for word in words(name) if word not in _FILLERS]
    return _SCHEMES.get(telling[0], "") if len(telling) == 1 else ""


def is_darkish(name: str) -> bool:
    """Whether a theme is of the dark kind, as “Dark dimmed” is too."""
    return any(_SCHEMES.get(word) == "dark" for word in words(name))
