"""Automatic numbers: Word draws `Chapter 3`, or a speech's dash, and stores no such text."""

import re
from collections import defaultdict
from string import ascii_lowercase
from xml.etree.ElementTree import Element

from vellum.desks.book.importing.word.styles import Properties, stated
from vellum.desks.book.prose.numerals import write_like

_MODELS = {
    "upperRoman": "I",
    "lowerRoman": "i",
    "cardinalText": "One",
    "chineseCounting": "一",
    "chineseCountingThousand": "一",
    "japaneseCounting": "一",
    "taiwaneseCountingThousand": "一",
}
_LARGEST = 9999


def bullet(drawn: str) -> str:
    """A list's dash is kept, since it may open a speech. Any other mark is in some symbol font."""
    return drawn if drawn in ("-", "–", "—") else "•"


def numeral(number: int, kind: str) -> str:
    """A number in the format that Word calls `kind`. One that is not known is written in digits."""
    number = min(number, _LARGEST)
    if number < 1:
        return str(number)
    if kind in ("lowerLetter", "upperLetter"):
        rounds, place = divmod(number - 1, len(ascii_lowercase))
        letters = ascii_lowercase[place] * (rounds + 1)
        return letters.upper() if kind == "upperLetter" else letters
    return f"{number:02}" if kind == "decimalZero" else write_like(number, _MODELS.get(kind, "1"))


class Numbering:
    """Counts a document's lists. Those of one design count on from each other, unless restarted."""

    def __init__(self, root: Element) -> None:
        designs = {each.get("abstractNumId", ""): each for each in root.iter("abstractNum")}
        by_style = {stated(each).get("styleLink"): key for key, each in designs.items()}
        self._designs: dict[str, str] = {}
        self._levels: dict[str, dict[int, Properties]] = defaultdict(dict)
        self._restarts: dict[tuple[str, int], int] = {}
        self._numbers: dict[str, dict[int, int]] = defaultdict(dict)
        for series in root.iter("num"):
            key, design = series.get("numId", ""), stated(series).get("abstractNumId", "")
            design = by_style.get(stated(designs.get(design)).get("numStyleLink", ""), design)
            self._designs[key] = design
            for level in (*designs.get(design, Element("none")).iter("lvl"), *series.iter("lvl")):
                self._levels[key][int(level.get("ilvl", "0"))] = stated(level)
            for override in series.iter("lvlOverride"):
                if start := stated(override).get("startOverride"):
                    self._restarts[key, int(override.get("ilvl", "0"))] = int(start)

    def next_label(self, paragraph: Properties) -> str:
        """Counts this paragraph in its list, and returns the number or bullet that Word draws."""
        series = paragraph.get("numId", "")
        levels = self._levels[series]
        style = paragraph.get("pStyle", "")
        of_style = (at for at, level in levels.items() if level.get("pStyle") == style)
        depth = int(paragraph.get("ilvl") or next(of_style, 0))
        level = levels.get(depth, {})
        pattern = level.get("lvlText", "")
        if level.get("numFmt") == "bullet":
            return bullet(pattern)
        numbers = self._numbers[self._designs.get(series, "")]
        following = numbers[depth] + 1 if depth in numbers else _first(level)
        numbers[depth] = self._restarts.pop((series, depth), following)
        for deeper in [at for at in numbers if at > depth]:
            if levels.get(deeper, {}).get("lvlRestart") != "0":  # Else it runs on through parts.
                del numbers[deeper]
        if level.get("numFmt") == "none":
            return re.sub(r"%\d", "", pattern)

        def drawn(place: re.Match[str]) -> str:
            at = int(place[1]) - 1
            shown = levels.get(at, {})
            return numeral(numbers.get(at, _first(shown)), shown.get("numFmt", ""))

        return re.sub(r"%(\d)", drawn, pattern)


def _first(level: Properties) -> int:
    return int(level.get("start", "1"))
