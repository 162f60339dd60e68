"""How OpenDocument says that text looks, in Word's terms, and the numbers that its lists draw."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple
from xml.etree.ElementTree import Element

from vellum.core.patterns import regex
from vellum.desks.book.importing.word.numbering import bullet, numeral
from vellum.desks.book.importing.word.styles import Properties

_LENGTH = regex(r"(-?\d*\.?\d+)(in|cm|mm|pt|pc|px)")
_TWIPS = {"in": 1440, "cm": 567, "mm": 56.7, "pt": 20, "pc": 240, "px": 15}
_MEASURES = {
    "margin-left": "ind-left",
    "margin-right": "ind-right",
    "margin-top": "spacing-before",
    "margin-bottom": "spacing-after",
}
_SWITCHES = {
    "font-style": ("i", "italic|oblique"),
    "font-weight": ("b", "bold|[6-9]00"),
    "text-underline-style": ("u", "(?!none).+"),
    "text-line-through-style": ("strike", "(?!none).+"),
    "font-variant": ("smallCaps", "small-caps"),
    "text-transform": ("caps", "uppercase"),
    "display": ("vanish", "none"),
    "break-before": ("pageBreakBefore", r"(\w+-)?page"),
    "break-after": ("pageBreakAfter", r"(\w+-)?page"),
}
"""For each attribute, Word's name for it and the values at which it is on."""
_FORMATS = {"I": "upperRoman", "i": "lowerRoman", "A": "upperLetter", "a": "lowerLetter"}
_WORDED = {"One": "cardinalText", "First": "ordinalText", "01": "decimalZero", "1st": "ordinal"}


class ParagraphStyle(NamedTuple):
    name: str
    """Of the style that the author chose."""
    paragraph: Properties
    run: Properties
    """Like `paragraph`, what they laid over that style, which the file keeps as a nameless one."""


class OdtStyles:
    """A document's named styles, and the automatic ones that hold its direct formatting."""

    def __init__(self, named: Element, content: Element) -> None:
        automatic = content.findall("automatic-styles/*")
        every = [*named.findall("styles/*"), *automatic]
        self._automatic = set(automatic)
        self._styles = {(e.get("family"), e.get("name")): e for e in every if e.tag == "style"}
        self.lists = {e.get("name", ""): e for e in every if e.tag == "list-style"}
        self.outline = next((e for e in every if e.tag == "outline-style"), Element("none"))
        default = named.find("styles/default-style[@family='paragraph']/text-properties")
        codes = [] if default is None else [default.get("language"), default.get("country")]
        self.language = "-".join(code for code in codes if code and code not in ("none", "zxx"))
        self.of_paragraph = cache(self._of_paragraph)
        self.of_text = cache(self._of_text)

    def named(self) -> Iterator[tuple[str, Properties]]:
        """Yields each paragraph style that has a name, with all that it inherits."""
        for (family, key), style in self._styles.items():
            if family == "paragraph" and key and style not in self._automatic:
                chain = self._chain(family, key)
                yield _shown(style), _look(chain, "paragraph") | _look(chain, "text")

    def list_of(self, key: str) -> str | None:
        """The list style that a paragraph style asks for. Empty if it refuses to be numbered."""
        stated = (style.get("list-style-name") for style in self._chain("paragraph", key))
        return next((name for name in stated if name is not None), None)

    def _of_paragraph(self, key: str) -> ParagraphStyle:
        chain = self._chain("paragraph", key)
        direct = [style for style in chain if style in self._automatic]
        chosen = [_shown(style) for style in chain if style not in self._automatic]
        # A style that the file leaves out is known only by its key.
        missing = chain[-1].get("parent-style-name", "") if chain else key
        name = chosen[0] if chosen else missing.replace("_20_", " ")
        return ParagraphStyle(name, _look(direct, "paragraph"), _look(direct, "text"))

    def _of_text(self, key: str) -> Properties:
        return _look(self._chain("text", key), "text")

    def _chain(self, family: str, key: str) -> list[Element]:
        """A style, and then those that it inherits from."""
        chain: list[Element] = []
        style = self._styles.get((family, key))
        while style is not None and style not in chain:
            chain.append(style)
            style = self._styles.get((family, style.get("parent-style-name")))
        return chain


def _shown(style: Element) -> str:
    return style.get("display-name") or style.get("name", "").replace("_20_", " ")


def _look(chain: list[Element], kind: str) -> Properties:
    look: Properties = {}
    for style in reversed(chain):
        for settings in style.findall(f"{kind}-properties"):
            for name, value in sorted(settings.attrib.items()):
                look |= _meaning(name, value)
        if kind == "paragraph" and style.get("master-page-name"):
            look["pageBreakBefore"] = "1"
    return look


def _meaning(name: str, value: str) -> Properties:
    if name in _SWITCHES:
        setting, when_on = _SWITCHES[name]
        return {setting: "1" if re.fullmatch(when_on, value) else "0"}
    if name in _MEASURES:
        return {_MEASURES[name]: str(_twips(value))}
    if name == "text-indent":
        return {"ind-hanging": str(max(-_twips(value), 0))}
    if name == "text-align":
        return {"jc": value}
    if name == "text-position":
        return {"vertAlign": _shift(value.partition(" ")[0].rstrip("%"))}
    if border := re.fullmatch(r"border(?:-(top|bottom|left|right))?", name):
        sides = [border[1]] if border[1] else ["top", "bottom", "left", "right"]
        return {f"pBdr-{side}": "none" if "none" in value else "single" for side in sides}
    return {}


def _twips(length: str) -> int:
    found = _LENGTH.fullmatch(length)
    return round(float(found[1]) * _TWIPS[found[2]]) if found else 0


def _shift(height: str) -> str:
    """A word, or a percentage of the font's height. Under a tenth is only a nudge."""
    if height == "super" or re.match(r"\d\d", height):
        return "superscript"
    return "subscript" if height == "sub" or re.match(r"-\d\d", height) else "baseline"


class ListCounter:
    """Counts the items of one list, or the headings of the outline."""

    def __init__(self) -> None:
        self._numbers: dict[int, int] = {}

    def next_label(self, style: Element, depth: int, start: str | None) -> str:
        """Counts an item, which may restart at `start`, and returns what is drawn before it."""
        levels = {int(level.get("level", "1")): level for level in style}
        first = {at: int(level.get("start-value", "1")) for at, level in levels.items()}
        self._numbers = {at: number for at, number in self._numbers.items() if at <= depth}
        following = self._numbers[depth] + 1 if depth in self._numbers else first.get(depth, 1)
        self._numbers[depth] = int(start) if start else following
        level = levels.get(depth)
        if level is None:
            return ""
        if level.tag.endswith(("bullet", "image")):
            return bullet(level.get("bullet-char", ""))
        shown = range(depth - int(level.get("display-levels", "1")) + 1, depth + 1)
        numerals = [
            numeral(self._numbers.get(at, first[at]), _format(levels[at].get("num-format", "")))
            for at in sorted(levels)
            if at in shown and levels[at].get("num-format")
        ]
        drawn = level.get("num-prefix", "") + ".".join(numerals) + level.get("num-suffix", "")
        return drawn.strip()


def _format(example: str) -> str:
    """Word's name for a kind of number, which OpenDocument gives by example."""
    first = example.partition(",")[0]
    return "chineseCounting" if first == "一" else (_FORMATS | _WORDED).get(first, "decimal")
