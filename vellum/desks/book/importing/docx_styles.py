"""How Word says that text looks: styles that inherit from one another, and automatic numbers."""

import re
from collections import Counter
from functools import cache
from xml.etree.ElementTree import Element

from vellum.desks.book.prose.numerals import write_like

Properties = dict[str, str]

_OFF = ("0", "false", "off", "none")
_MODELS = {"upperRoman": "I", "lowerRoman": "i", "cardinalText": "One", "chineseCounting": "一"}


def is_on(properties: Properties, name: str) -> bool:
    return properties.get(name, "0") not in _OFF


def stated(holder: Element | None) -> Properties:
    """The formatting in a `pPr` or an `rPr`, by name."""
    properties: Properties = {}
    if holder is None:
        return properties
    for setting in holder:
        if setting.tag == "numPr":
            properties |= stated(setting)
        elif setting.tag in ("ind", "spacing"):
            properties |= {f"{setting.tag}-{side}": value for side, value in setting.attrib.items()}
        else:
            properties[setting.tag] = setting.get("val", "1")
    return properties


def bullet(drawn: str) -> str:
    """A list's dash is kept, since it may open a speech. Any other mark is in some symbol font."""
    return drawn if drawn in ("-", "–", "—") else "•"


class Styles:
    """A document's styles. `of(style_id)` gives one's formatting, with all that it inherits."""

    def __init__(self, root: Element) -> None:
        self._by_id = {style.get("styleId", ""): style for style in root.iter("style")}
        self.of = cache(self._inherited)
        language = root.find("docDefaults//lang")
        self.language = "" if language is None else language.get("val", "")

    @property
    def paragraph_ids(self) -> list[str]:
        return [key for key, style in self._by_id.items() if style.get("type") == "paragraph"]

    @property
    def names(self) -> set[str]:
        return {self.of(style_id)["name"] for style_id in self._by_id}

    def _inherited(self, style_id: str) -> Properties:
        """A style's formatting, with its `name` in lower case.

        A style that the file leaves out is named by its id.
        """
        chain: list[Element] = []
        style = self._by_id.get(style_id)
        while style is not None and style not in chain:
            chain.append(style)
            style = self._by_id.get(stated(style).get("basedOn", ""))
        properties: Properties = {}
        for style in reversed(chain):
            properties |= stated(style.find("pPr")) | stated(style.find("rPr"))
        name = stated(chain[0]).get("name", style_id) if chain else style_id
        return properties | {"name": name.lower()}


class Numbering:
    """Counts a document's automatic numbers.

    Word draws `Chapter 3`, or the dash of a list of speeches, without storing it as text.
    """

    def __init__(self, root: Element) -> None:
        abstract = {a.get("abstractNumId"): a for a in root.iter("abstractNum")}
        self._levels = {
            (number.get("numId"), level.get("ilvl")): stated(level)
            for number in root.iter("num")
            for level in abstract.get(stated(number).get("abstractNumId"), ())
        }
        self._counts: Counter[tuple[str | None, str]] = Counter()

    def next_label(self, paragraph: Properties) -> str:
        """Counts this paragraph in its list, and returns the number or bullet that Word draws."""
        series, depth = paragraph.get("numId"), paragraph.get("ilvl", "0")
        level = self._levels.get((series, depth), {})
        pattern = level.get("lvlText", "")
        if level.get("numFmt") == "bullet":
            return bullet(pattern)
        self._counts[series, depth] += 1
        for deeper in [key for key in self._counts if key[0] == series and key[1] > depth]:
            del self._counts[deeper]
        if level.get("numFmt") == "none":
            return re.sub(r"%\d", "", pattern)
        return re.sub(r"%(\d)", lambda m: self._numeral(series, str(int(m[1]) - 1)), pattern)

    def _numeral(self, series: str | None, depth: str) -> str:
        level = self._levels.get((series, depth), {})
        number = int(level.get("start", "1")) + max(self._counts[series, depth], 1) - 1
        return write_like(min(number, 9999), _MODELS.get(level.get("numFmt", ""), "1"))
