"""Rewrites HTML's paired tags and pandoc's fenced divs as vellum's own markup, line for line.

A tag that has no partner, or whose meaning is not plain, is left as it is.
"""

import re
from collections import defaultdict
from collections.abc import Iterator

from vellum.core.patterns import regex
from vellum.desks.book.prose.comments import GAP
from vellum.desks.book.prose.foreign.attributes import MARKS, Meaning, meaning_of
from vellum.desks.book.prose.foreign.masking import HIDDEN, Edit, bare, edited, masked

_WITHIN_A_LINE = {
    **dict.fromkeys(("a", "big", "font", "mark", "small", "span"), ("", "")),
    **dict.fromkeys(("cite", "em", "i"), ("<i>", "</i>")),
    **dict.fromkeys(("b", "strong"), ("<b>", "</b>")),
    **dict.fromkeys(("code", "kbd", "tt"), ("`", "`")),
    "strike": ("<s>", "</s>"),
}
_BLOCKS = ("blockquote", "center", "div", "figcaption", "figure", "p", "section", "h[1-6]", "hr")
_TAG = regex(
    rf"""
    < (?P<closes> /? ) (?P<name> {"|".join((*_WITHIN_A_LINE, *_BLOCKS))} )
    (?P<attributes> (?: [ ]++ [\w:-]++ = [^<>\n{GAP}]{{1,500}}+ )? ) [ ]*+ /? >
    """,
    re.VERBOSE | re.IGNORECASE,
)
_DIV_FENCE = regex(r":{3,}+[ \t]*+(?P<attributes>\{[^{}]*\}|[\w-]*)[ \t]*+:*")
_KEEPS_ITS_KIND = regex(r"#{1,6} |\[\^[^\]\s]+\]:|```|(?:\\?[*_-] *){3,}+$")
_LONGEST_LEAD = 200
_DEEPEST = 16


def without_containers(text: str) -> tuple[str, set[int]]:
    """The text rewritten, and the lines, from 0, that open a block with no blank line above."""
    starts: set[int] = set()
    if "<" in text:
        tags = _Tags(masked(text))
        text, starts = edited(text, tags.edits()), tags.starts
    if ":::" in text:
        text = _without_divs(text)
    return text, starts


class _Tags:
    """Pairs the HTML tags of a masked text, and says what to put in their place."""

    def __init__(self, text: str) -> None:
        self._text = text
        self.starts: set[int] = set()

    def edits(self) -> Iterator[Edit]:
        opened: dict[str, list[tuple[re.Match[str], int]]] = defaultdict(list)
        line = counted_to = 0
        for tag in _TAG.finditer(self._text):
            line += self._text.count("\n", counted_to, tag.start())
            counted_to = tag.start()
            name = tag["name"].lower()
            if name == "hr":
                if self._opens_line(tag) and self._ends_line(tag):
                    yield Edit(*tag.span(), "* * *")
            elif not tag["closes"]:
                opened[name].append((tag, line))
            elif opened[name]:
                opener, first = opened[name].pop()
                if marks := self._marks(name, opener, tag, is_one_line=first == line):
                    yield Edit(*opener.span(), marks[0])
                    yield Edit(*tag.span(), marks[1])
                    if name not in _WITHIN_A_LINE:
                        self.starts |= {first, line + 1}

    def _marks(
        self, name: str, opener: re.Match[str], closer: re.Match[str], *, is_one_line: bool
    ) -> tuple[str, str] | None:
        """What to type for a pair of tags, if that is plain."""
        meaning = meaning_of(opener["attributes"])
        if meaning is None:
            return None
        if name == "blockquote" and meaning is not Meaning.VERSE:
            meaning = Meaning.SET_OFF
        marks = MARKS.get(meaning)
        if marks and any(marks) and self._text.find("\n\n", opener.end(), closer.start()) >= 0:
            return None  # A style ends with its paragraph.
        if name in _WITHIN_A_LINE:
            own = _WITHIN_A_LINE[name]
            return marks and (own[0] + marks[0], marks[1] + own[1])
        if not (self._opens_line(opener) and self._ends_line(closer)):
            return None
        if name[0] == "h":
            return (f"{'#' * int(name[1])} ", "") if is_one_line else None
        if marks or is_one_line:
            return marks or ("> ", "")
        if self._ends_line(opener) and self._opens_line(closer):
            return "::: verse" if meaning is Meaning.VERSE else "::: quote", ":::"
        return None

    def _opens_line(self, tag: re.Match[str]) -> bool:
        before = self._text[max(tag.start() - _LONGEST_LEAD, 0) : tag.start()].rpartition("\n")[2]
        return not bare(_TAG.sub("", before)).strip("> #*_")

    def _ends_line(self, tag: re.Match[str]) -> bool:
        after = self._text[tag.end() : tag.end() + _LONGEST_LEAD].partition("\n")[0]
        return not bare(re.sub(r"(?i)<br ?/?>", "", _TAG.sub("", after))).strip("*_")


def _without_divs(text: str) -> str:
    """Takes out each div's fences. A letter becomes a quotation, and verse keeps its lines."""
    lines = text.split("\n")
    opened: list[tuple[int, Meaning | None]] = []
    for at, line in enumerate(masked(text).split("\n")):
        fence = _DIV_FENCE.fullmatch(bare(line)) if ":::" in line else None
        if fence and fence["attributes"]:
            opened.append((at, meaning_of(fence["attributes"])))
        elif fence and opened:
            first, meaning = opened.pop()
            if len(opened) > _DEEPEST:
                continue
            if meaning in (Meaning.SET_OFF, Meaning.VERSE):
                lines[first + 1 : at] = _quoted(lines[first + 1 : at], meaning is Meaning.VERSE)
            elif meaning is not Meaning.PLAIN:
                continue
            for edge in (first, at):
                lines[edge] = GAP * lines[edge].count(GAP)
    return "\n".join(lines)


def _quoted(lines: list[str], is_verse: bool) -> Iterator[str]:
    shown = masked("\n".join(lines)).split("\n")
    for line, seen, below in zip(lines, shown, [*lines[1:], ""], strict=False):
        is_fenced = not seen.strip(HIDDEN)
        if is_fenced or not bare(line) or _KEEPS_ITS_KIND.match(bare(line)):
            yield line
            continue
        words = line.strip().removeprefix("| ").lstrip("> ")
        breaks = is_verse and bare(below) and not words.endswith(("\\", ">"))
        yield f"> {words}  " if breaks or line.endswith("  ") else f"> {words}"
