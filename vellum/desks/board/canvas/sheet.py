"""What a style sheet declares and what it reaches for, read as a browser reads it."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import tinycss2

from vellum.core import limits
from vellum.core.patterns import regex
from vellum.desks.color import Color, from_css

_HEX = regex(r"#(?:[0-9a-f]{3,4}|[0-9a-f]{6}|[0-9a-f]{8})", re.IGNORECASE)
_VARIABLE = regex(r"var\(\s*(--[\w-]+)\s*\)")
_DARK = regex(r"prefers-color-scheme\s*:\s*dark", re.IGNORECASE)
_ROOT = regex(r":root(?::not\([^)]*\))*", re.IGNORECASE)
_FETCHING = frozenset({"url", "src", "image", "image-set", "-webkit-image-set"})
_END = "vellum-end"


class Declaration(NamedTuple):
    value: str
    line: int


Palette = dict[str, Declaration]


class StyleSheet:
    """A parsed style sheet, which can be asked for its faults and its palettes."""

    def __init__(self, css: str) -> None:
        # A parser closes whatever is left open, and then this last word is not at the top level.
        *self._values, self._last = tinycss2.parse_component_value_list(f"{css}\n{_END}")

    def _walk(self) -> Iterator[tuple[Any, str, int]]:
        """Yields every token, with the name of the function that holds it, and its depth."""
        pending = [(token, "", 0) for token in (*self._values, self._last)]
        while pending:
            token, function, depth = pending.pop()
            yield token, function, depth
            inner = getattr(token, "arguments", None) or getattr(token, "content", None) or ()
            name = token.lower_name if token.type == "function" else function
            if name in ("var", "env") and function in _FETCHING:
                name = function  # A fallback inside `var()` would still be fetched.
            pending += ((each, name, depth + 1) for each in inner)

    def damage(self) -> Iterator[tuple[int, str]]:
        """Yields the line and a description of each syntax error."""
        if self._last.type != "ident":
            yield self._last.source_line, "A brace, bracket or comment is never closed."
        for token, _, depth in self._walk():
            if token.type == "error":
                yield token.source_line, f"It is not valid CSS ({token.message})."
            elif depth > limits.CSS_DEPTH:
                yield token.source_line, f"It nests past the limit of {limits.CSS_DEPTH} levels."
                return

    def reaches(self) -> Iterator[tuple[int, str]]:
        """Yields the line and the target of everything that could make a request."""
        for token, function, _ in self._walk():
            if token.type == "at-keyword" and token.lower_value == "import":
                yield token.source_line, "@import"
            elif token.type == "url" or (token.type == "string" and function in _FETCHING):
                if not token.value.strip().lower().startswith(("data:", "#")):
                    yield token.source_line, token.value
            elif token.type == "function" and token.lower_name == "var" and function in _FETCHING:
                yield token.source_line, f"{function}(var(…))"

    def palettes(self) -> dict[str, Palette]:
        """Returns the variables of `:root` as "light", and those for dark mode as "dark"."""
        rules = tinycss2.parse_stylesheet(self._values, skip_comments=True)
        dark = []
        for rule in rules:
            if rule.type == "at-rule" and _DARK.search(tinycss2.serialize(rule.prelude)):
                dark += tinycss2.parse_stylesheet(rule.content or (), skip_comments=True)
        return {"light": dict(_root_variables(rules)), "dark": dict(_root_variables(dark))}


def _text(tokens: list[Any]) -> str:
    return str(tinycss2.serialize(token for token in tokens if token.type != "comment")).strip()


def _root_variables(rules: list[Any]) -> Iterator[tuple[str, Declaration]]:
    for rule in rules:
        selectors = _text(rule.prelude).split(",") if rule.type == "qualified-rule" else []
        if any(_ROOT.fullmatch(selector.strip()) for selector in selectors):
            for item in tinycss2.parse_blocks_contents(rule.content):
                if item.type == "declaration":
                    yield item.name, Declaration(_text(item.value), item.source_line)


def color_of(name: str, palette: Palette) -> Color | None:
    """Returns a variable's colour, following `var()` references. None if it has none."""
    for _ in palette:  # A longer chain of references would be a loop.
        if name not in palette:
            return None
        value = palette[name].value
        if not (variable := _VARIABLE.fullmatch(value)):
            return Color.from_hex(value) if _HEX.fullmatch(value) else from_css(value)
        name = variable[1]
    return None
