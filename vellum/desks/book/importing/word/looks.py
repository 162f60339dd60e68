"""What the look of a word processor's paragraph means: a heading, a quotation, verse or a break."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import groupby, pairwise

from vellum.core.patterns import regex
from vellum.desks.book.importing.passages import PassageStyle, is_all_bold, is_ornament
from vellum.desks.book.importing.word.runs import Waiting
from vellum.desks.book.importing.word.styles import Properties, is_on
from vellum.desks.book.prose.blocks import Kind
from vellum.desks.book.prose.counting import count_words
from vellum.desks.book.prose.headings import looks_like_title, read_heading
from vellum.desks.book.prose.inline import TextRun, plain

_ROLES = {
    "title": PassageStyle.TITLE,
    "subtitle": PassageStyle.SUBTITLE,
    "author": PassageStyle.BYLINE,
    "byline": PassageStyle.BYLINE,
    "contact": PassageStyle.CONTACT,
    "part title": PassageStyle.PART,
    "title page note": PassageStyle.FURNITURE,
    "end mark": PassageStyle.FURNITURE,
}
_HEADING_STYLE = regex(r"heading ?(\d)")
_CHAPTER_STYLE = regex(r"chapter ?(title|head)")
_CONTENTS_STYLE = regex(r"(toc|contents) ?(\d|heading)")
_VERSE_STYLE = regex(r"(?<!uni)(?<!re)verse|poe[mt]|stanza|lyric|\bsong\b")
_QUOTE_STYLE = regex(r"quot|block ?text|epigraph|extract|\bletters?\b|telegram|correspondence")
_HALF_INCH = 700
"""In twentieths of a point, less a little for those who measure in centimetres."""
_QUARTER_INCH = 280
_LONGEST_VERSE = 14
"""Words in a line."""
_ENDS_A_SENTENCE = regex(r"[.!?…。！？][\"'”’»」]*$")


@dataclass
class Line:
    """A paragraph that has text, with how it is set and what stood before it."""

    runs: list[TextRun]
    look: Properties
    rank: int = 0
    is_listed: bool = False
    """An automatic number or bullet opens it."""
    space: int = 0
    opens_page: bool = False
    opens_scene: bool = False
    kind: Kind = Kind.PARAGRAPH
    waiting: Waiting = field(default_factory=Waiting)

    @property
    def text(self) -> str:
        return plain(self.runs).strip()

    @property
    def stands_out(self) -> bool:
        return self.look.get("jc") == "center" or is_all_bold(self.runs)

    @property
    def is_display(self) -> bool:
        """Whether it is a heading or a title, by its style or by its words and look."""
        if self.rank or role_of(self.look) is not PassageStyle.NONE:
            return True
        text = self.text
        if not looks_like_title(text):
            return False
        heading = read_heading(text)
        return bool(heading and heading.word) or (self.stands_out and not is_ornament(text))


def rank_of(look: Properties) -> int:
    """The level of a heading, or 0 for any other paragraph."""
    if named := _HEADING_STYLE.fullmatch(look["name"]):
        return int(named[1])
    level = int(look.get("outlineLvl", "9"))
    if 0 <= level < 9:
        return level + 1
    return 1 if _CHAPTER_STYLE.match(look["name"]) else 0


def role_of(look: Properties) -> PassageStyle:
    if _CONTENTS_STYLE.fullmatch(look["name"]):
        return PassageStyle.CONTENTS
    return _ROLES.get(look["name"], PassageStyle.NONE)


def is_designed(look: Properties) -> bool:
    """Whether it owes its slant to its style's design, and not to the author's stress."""
    return bool(rank_of(look)) or _kind_named(look) is not Kind.PARAGRAPH or look["name"] in _ROLES


def _kind_named(look: Properties) -> Kind:
    if _VERSE_STYLE.search(look["name"]):
        return Kind.VERSE
    return Kind.QUOTE if _QUOTE_STYLE.search(look["name"]) else Kind.PARAGRAPH


def _measure(look: Properties, *names: str) -> int:
    typed = next((look[name] for name in names if name in look), "")
    return int(typed) if typed.isdecimal() else 0


def _left(line: Line) -> int:
    return _measure(line.look, "ind-left", "ind-start")


def _right(line: Line) -> int:
    return _measure(line.look, "ind-right", "ind-end")


def _usual(lines: list[Line], indent: Callable[[Line], int]) -> int:
    """The smallest indent that a fifth of the text has, less headings and centred lines."""
    lengths: Counter[int] = Counter()
    for line in lines:
        if not line.rank and line.look.get("jc") != "center":
            lengths[indent(line)] += len(line.text)
    total = lengths.total()
    return min((each for each, length in lengths.items() if length * 5 >= total), default=0)


def mark_set_off(lines: list[Line]) -> None:
    """Gives its kind to each line that its style or its indents set off from the prose."""
    left, right = _usual(lines, _left), _usual(lines, _right)
    for line in lines:
        line.kind = _kind_named(line.look)
        inset = _left(line) - left
        is_inset = inset >= _HALF_INCH or min(inset, _right(line) - right) >= _QUARTER_INCH
        is_item = line.is_listed or _measure(line.look, "ind-hanging")
        if line.kind is Kind.PARAGRAPH and is_inset and not is_item:
            line.kind = Kind.QUOTE


def is_rule(look: Properties) -> bool:
    """Whether an empty paragraph that is set so draws a line across the page."""
    return bool(_borders(look)) and not _borders(look) & {"left", "right"}


def _borders(look: Properties) -> set[str]:
    return {side for side in ("top", "bottom", "left", "right") if is_on(look, f"pBdr-{side}")}


def mark_borders(lines: list[Line]) -> None:
    """Opens a scene at each line that is ruled between two paragraphs of prose.

    Neighbours with the same border share one. A box, or a rule on both sides, only frames its text.
    """
    for first in lines[:1]:
        first.opens_scene = False
    for before, after in pairwise(lines):
        above, below = _borders(before.look), _borders(after.look)
        is_ruled = above != below and (above == {"bottom"} or below == {"top"})
        if is_ruled or after.opens_scene:
            is_marked = is_ornament(before.text) or is_ornament(after.text)
            after.opens_scene = not (is_marked or before.is_display or after.is_display)


def with_stanzas(lines: list[Line]) -> list[Line]:
    """Joins verse that was typed a paragraph to a line.

    A blank line between stanzas, or on both sides of a poem or a letter, is no scene break.
    """
    joined: list[Line] = []
    spaced: Line | None = None
    for is_set_off, run in groupby(lines, key=_is_set_off):
        block = list(run)
        if is_set_off:
            spaced = block[0] if block[0].space == 1 else None
            joined += _stanzas(block) if _is_verse(block) else block
            for line in block[1:]:
                line.space = 0 if line.space == 1 else line.space
            continue
        if spaced and block[0].space == 1:
            spaced.space = block[0].space = 0
        joined += block
    return joined


def _is_set_off(line: Line) -> bool:
    if line.kind is Kind.PARAGRAPH or line.rank or role_of(line.look) is not PassageStyle.NONE:
        return False
    heading = read_heading(line.text)
    return not (is_ornament(line.text) or (heading and (heading.word or not heading.title)))


def _is_verse(block: list[Line]) -> bool:
    """By its style, or as short lines that mostly run on, and then come to a stop."""
    if all(line.kind is Kind.VERSE for line in block):
        return True
    texts = [line.text for line in block]
    stops = [bool(_ENDS_A_SENTENCE.search(text)) for text in texts]
    are_short = all(count_words(text) <= _LONGEST_VERSE for text in texts)
    return len(block) > 1 and are_short and stops[-1] and sum(stops) * 2 <= len(stops)


def _stanzas(block: list[Line]) -> Iterator[Line]:
    gaps = [
        _measure(before.look, "spacing-after") + _measure(after.look, "spacing-before")
        for before, after in pairwise(block)
    ]
    closest = min(gaps, default=0)
    are_stanzas = any("\n" in line.text for line in block)
    stanza = block[0]
    for line, gap in zip(block[1:], gaps, strict=True):
        stanza.kind = line.kind = Kind.VERSE
        if are_stanzas or line.space or line.opens_scene or gap > closest:
            yield stanza
            stanza = line
        else:
            stanza.runs += (TextRun("\n"), *line.runs)
            stanza.waiting.notes += line.waiting.notes
            stanza.waiting.comments += line.waiting.comments
    yield stanza
