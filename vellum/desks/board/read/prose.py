"""What a page's Markdown holds: its title, summary, anchors and links."""

import re
import unicodedata
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, pairwise
from typing import Literal, NamedTuple

from markdown_it.token import Token

from vellum.core.patterns import regex
from vellum.core.wording import shortened
from vellum.desks.board.read.syntax import parser

SUMMARY_LENGTH = 280
CLICK = regex(
    r"""
    (?:^|;) [ \t]* click [ \t]+ (\S+) [ \t]+   # click one "modules/one.md"
    (?:href[ \t]+)? "([^"\n]*)"                # click one href "modules/one.md"
    """,
    re.MULTILINE | re.VERBOSE,
)
HTML_COMMENT = regex(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_HTML_ID = regex(
    r"""
    \s (?:id|name) \s* = \s*               # <a id="flood">
    (?: "([^"]*)" | '([^']*)' | ([^\s>]+) )
    """,
    re.IGNORECASE | re.VERBOSE,
)
_BLOCK_ID = regex(r"(?<!\S)(\^[\w-]+)[ \t]*$", re.MULTILINE)  # `^flood`, ending a line.
_DESTINATION = regex(r"[\s>]*")
_NO_BREAK_AFTER_HASH = regex("^(#{1,6})\xa0", re.MULTILINE)  # Option-3, then Option-space.
_WORDS = frozenset({"text", "code_inline", "wikilink", "malformed"})

Kind = Literal["inline", "reference", "wiki", "click", "definition", "malformed"]
Span = tuple[int, int]
NOWHERE: Span = (0, 0)


class Link(NamedTuple):
    """A link as it was typed, with where its parts stand, so that they can be edited."""

    kind: Kind
    target: str
    line: int
    """Of the file. Spans are offsets in the body."""
    whole: Span
    label: Span = NOWHERE
    destination: Span = NOWHERE
    """Nowhere, for a link whose destination stands in a definition."""
    definition: str = ""
    embeds: bool = False


class PageText(NamedTuple):
    """A page's parsed Markdown."""

    tokens: Sequence[Token] = ()
    title: str = ""
    summary: str = ""
    anchors: frozenset[str] = frozenset()
    links: tuple[Link, ...] = ()


def nfc(text: str) -> str:
    return unicodedata.normalize("NFC", text)


def anchor_of(heading: str) -> str:
    """Returns a heading's anchor: lower case, hyphens for spaces, and no other punctuation."""
    lowered = nfc(heading).strip().lower().replace(" ", "-")
    return "".join(c for c in lowered if c in "-_" or unicodedata.category(c)[0] in "LMN")


def plain(inline: Token) -> str:
    """Returns the words of a heading or paragraph, without its markup."""
    pieces = []
    for token in inline.children or ():
        if token.type in _WORDS:
            pieces.append(token.content)
        elif token.type.endswith("break"):
            pieces.append(" ")
    return nfc("".join(pieces)).strip()


def is_mermaid(token: Token) -> bool:
    return token.type == "fence" and token.info.lower().split()[:1] == ["mermaid"]


def read_prose(body: str, first_line: int = 1) -> PageText:
    """Parses a page's body, which starts at `first_line` of its file."""
    body = _NO_BREAK_AFTER_HASH.sub(r"\1 ", body)
    tokens = parser().parse(body)
    title = summary = ""
    anchors: set[str] = set()
    repeats: Counter[str] = Counter()
    for opening, inline in pairwise(tokens):
        if opening.type == "heading_open":
            words = plain(inline)
            anchor = anchor_of(words)
            opening.meta["anchor"] = f"{anchor}-{repeats[anchor]}" if repeats[anchor] else anchor
            anchors.add(opening.meta["anchor"])
            repeats[anchor] += 1
            if opening.tag == "h1" and not title and opening.level == 0:
                title = " ".join(words.split())
                opening.meta["is_title"] = True
        elif opening.type == "paragraph_open" and not summary and not _is_citation(inline):
            summary = shortened(plain(inline), SUMMARY_LENGTH)
    anchors.update(map(nfc, _explicit_anchors(tokens)))
    links = tuple(_LinkFinder(body, first_line).links(tokens))
    return PageText(tokens, title, summary, frozenset(anchors), links)


def _is_citation(inline: Token) -> bool:
    """Whether this is an item of a list that is one link and nothing more."""
    outermost = [token.type for token in inline.children or () if not token.level]
    return inline.level > 1 and outermost in (["link_open", "link_close"], ["wikilink"])


def _explicit_anchors(tokens: Sequence[Token]) -> Iterator[str]:
    """Yields the anchors that are not headings: `^block` ids, and ids in HTML."""
    for block in tokens:
        if block.type == "inline" and "^" in block.content:
            yield from _BLOCK_ID.findall(block.content)
        for token in (block, *(block.children or ())):
            if token.type.startswith("html_"):
                yield from map("".join, _HTML_ID.findall(HTML_COMMENT.sub("", token.content)))


class _LinkFinder:
    """Traces links from the parser's paragraphs back to the text as it was typed."""

    def __init__(self, body: str, first_line: int) -> None:
        self._body = body
        self._first_line = first_line
        self._lines = body.split("\n")
        self._starts = [0, *accumulate(len(line) + 1 for line in self._lines)]
        self._taken: dict[int, int] = {}  # The cells of a table's row share a line.

    def links(self, tokens: Sequence[Token]) -> Iterator[Link]:
        """Yields every link, and notes it in its token's `meta` for the canvas."""
        for block in tokens:
            first = block.map[0] if block.map else 0
            if block.type == "inline" and "[" in block.content:
                place = self._placer(block.content, first)
                for token in block.children or ():
                    if "place" in token.meta:
                        token.meta["link"] = self._link(token, *map(place, token.meta["place"]))
                        yield token.meta["link"]
            elif block.type == "definition":
                start = self._body.index("[", self._starts[first])
                span = self._destination(self._body.index("]:", start) + 2)
                link = Link("definition", block.meta["url"], self._line(start), span)
                yield link._replace(destination=span, definition=block.meta["id"])
            elif is_mermaid(block):
                place = self._placer(block.content, first + 1)
                block.meta["clicks"] = {}
                for click in CLICK.finditer(block.content):
                    span = place(click.start(2)), place(click.end(2))
                    link = Link("click", click[2], self._line(span[0]), span, destination=span)
                    block.meta["clicks"][click[1]] = link
                    yield link

    def _line(self, offset: int) -> int:
        return self._first_line + bisect_right(self._starts, offset) - 1

    def _placer(self, content: str, first: int) -> Callable[[int], int]:
        """Returns a function from an offset in a block's content to one in the body.

        The content lacks indents, `>`, and the backslash before a `|` in a table.
        """
        pieces = content.split("\n")
        offsets = [0, *accumulate(len(piece) + 1 for piece in pieces)]
        shifts = []
        escaped = set()
        for row, piece in enumerate(pieces):
            number = min(first + row, len(self._lines) - 1)
            line = self._lines[number]
            words = piece.strip()
            taken = self._taken.get(number, 0)
            if line.find(words, taken) < 0:
                words = words.replace("|", "\\|")
                escaped.add(row)
            column = max(line.find(words, taken), 0)
            self._taken[number] = column + len(words)
            shifts.append(self._starts[number] + column - len(piece) + len(piece.lstrip()))

        def place(offset: int) -> int:
            row = bisect_right(offsets, offset) - 1
            column = offset - offsets[row]
            backslashes = pieces[row].count("|", 0, column) if row in escaped else 0
            return shifts[row] + column + backslashes

        return place

    def _destination(self, after: int) -> Span:
        """Returns the span of the link destination that follows this offset."""
        gap = _DESTINATION.match(self._body, after)
        start = gap.end() if gap else after
        found = parser().helpers.parseLinkDestination(self._body, start, len(self._body))
        return start, found.pos if found.ok else start

    def _link(self, token: Token, start: int, bracket: int, end: int) -> Link:
        embeds = token.type == "image" or token.markup == "!"
        target = str(token.attrs.get("href") or token.attrs.get("src") or "")
        opening = "![" if embeds else "["
        label = start + len(opening), bracket
        destination = NOWHERE
        definition = token.meta.get("label") or ""
        kind: Kind = "reference"
        if token.type == "wikilink":
            name, bar, _ = self._body[label[0] + 1 : bracket].partition("|")
            first = label[0] + 1
            label = first + (len(name) + 1 if bar else 0), bracket
            if not definition:
                kind = "wiki"
                destination = (first, first + len(name.rstrip("\\")))
        elif token.type == "malformed":
            kind = "malformed"
        elif not definition:
            kind = "inline"
            destination = self._destination(bracket + 2)
        line = self._line(start)
        return Link(kind, target, line, (start, end), label, destination, definition, embeds)
