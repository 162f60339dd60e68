"""The markup inside a paragraph, parsed into flat runs that any format can set."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from vellum.core.patterns import regex
from vellum.desks.book.prose.addresses import with_file_links_mended
from vellum.desks.book.prose.counting import HAN_AND_KANA, has_han
from vellum.desks.book.prose.stars import with_literal_stars
from vellum.desks.book.prose.wiki_links import BRACKETS, is_link, shown_text

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_inline import StateInline

_TAGS = {"i": "em", "em": "em", "b": "strong", "strong": "strong", "s": "s", "del": "s"}
_TAGS |= {name: name for name in ("u", "sup", "sub", "br")}
_TAG = regex(rf"<(/?)({'|'.join(_TAGS)}) ?/?>", re.IGNORECASE)
_MARKER = regex(r"\[\^([^\]\s]{1,100})\]")
_EMBEDDED = regex(
    r"""
    !\[\[ ( [^][|\n]{1,300} \. (?: png | jpe?g | gif | webp | svg ) )   # ![[map.png
    (?: \| [^][\n]{0,300} )? \]\]                                       # |300]]
    """,
    re.VERBOSE | re.IGNORECASE,
)
SMALL_CAPITALS = ("[", "]{.smallcaps}")
"""What opens and closes small capitals, as pandoc writes them."""
_RUBY = regex(r"<ruby>((?:[^<>]++|</?r[btp]>)++)</ruby>", re.IGNORECASE)
_RUBY_BRACKETS = regex(r"</?rb>|<rp>[^<>]*</rp>", re.IGNORECASE)
_BASE_AND_READING = regex(r"([^<>]+)(?:<rt>([^<>]*)(?:</rt>)?)?", re.IGNORECASE)
_CHANGES_WORDS = regex(rf"\][({{]|<ruby>|\[\^|\[\[|&#?\w+;|\\|`|{_TAG.pattern}", re.IGNORECASE)
_MARKUP_CHARACTERS = "[]&\\`<"
_MAY_BE_STYLED = regex(r"[*_]|~~|  \n")
_WIDE = f"{HAN_AND_KANA}\u3001-\u303f\uff01-\uff65"
STYLE_ORDER = ("strong", "em", "s", "u", "sc", "sup", "sub", "code")
"""How styles nest when they are written, outermost first."""
CONTROL_CHARACTERS = regex("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ufffe\uffff]")


class TextRun(NamedTuple):
    """Text in one style. A line break is a run of `\\n`; a marker or picture has no text."""

    text: str
    styles: tuple[str, ...] = ()
    """Outermost first: em, strong, s, u, sup, sub and code as in HTML; sc for small capitals."""
    link: str = ""
    note: str = ""
    image: str = ""
    alt: str = ""
    ruby: str = ""
    """Its reading, which is set above it and is not counted."""


def without_controls(text: str) -> str:
    """The text without control characters. Those that are whitespace become spaces."""
    if text.isprintable():
        return text
    if text.isprintable():
        return text
    return CONTROL_CHARACTERS.sub(lambda match: " " if match[0].isspace() else "", text)


def unwrapped(text: str) -> str:
    """Joins hard-wrapped lines: with a space, except between Chinese or Japanese characters."""
    if "\n" not in text:
        return text
    lines = "\n".join(line.strip(" \t") for line in text.split("\n"))
    if has_han(lines):
        lines = re.sub(f"(?<=[{_WIDE}])\n(?=[{_WIDE}])", "", lines)
    return lines.replace("\n", " ")


def for_counting(text: str) -> str:
    """Text with the same words as a reader sees. Emphasis marks are left in: they add none."""
    if _may_have_markup(text) and _CHANGES_WORDS.search(text):
        return plain(parse_runs(text))
    return text


def each_for_counting(texts: list[str]) -> list[str]:
    """`for_counting` of each text. Most chapters hold no such markup, and one look at all tells."""
    return list(map(for_counting, texts)) if _may_have_markup("".join(texts)) else texts


def _may_have_markup(text: str) -> bool:
    return any(map(text.__contains__, _MARKUP_CHARACTERS))


def plain(runs: Iterable[TextRun]) -> str:
    """The text of these runs, without their styles."""
    return "".join(run.text for run in runs)


def parse_runs(text: str) -> tuple[TextRun, ...]:
    """Parses a paragraph's Markdown. Wrapped lines are joined, and hard line breaks are kept."""
    text = without_controls(text)
    if not (_MAY_BE_STYLED.search(text) or _CHANGES_WORDS.search(text)):
        return (TextRun(unwrapped(text)),)
    lines = re.split(r"(?:(?<! )  +|(?<!\\)\\)\n", text)
    return tuple(_runs("\n".join(unwrapped(line).strip(" \t") for line in lines)))


def _runs(text: str) -> Iterator[TextRun]:
    styles: tuple[str, ...] = ()
    link = ""
    source = with_literal_stars(with_file_links_mended(text))
    for token in _parser().parseInline(source)[0].children or ():
        if token.tag == "a":
            link = str(token.attrs.get("href", ""))
        elif token.nesting == 1 or token.type == "tag_open":
            if token.tag not in styles:
                styles = (*styles, token.tag)
        elif token.nesting == -1 or token.type == "tag_close":
            styles = tuple(style for style in styles if style != token.tag)
        elif token.tag == "br":
            yield TextRun("\n", styles)
        elif token.type == "note":
            yield TextRun("", styles, note=token.content)
        elif token.type == "ruby":
            yield TextRun(token.content, styles, link, ruby=token.info)
        elif token.type == "image":
            yield TextRun("", styles, image=str(token.attrs["src"]), alt=token.content)
        elif token.content:
            code = ("code",) if token.type == "code_inline" else ()
            yield TextRun(without_controls(token.content), styles + code, link)


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    parser = MarkdownIt("zero").enable(
        ["emphasis", "strikethrough", "link", "image", "escape", "entity", "backticks", "newline"]
    )
    parser.inline.ruler.before("link", "marker", _marker)
    parser.inline.ruler.before("link", "embedded", _embedded)
    parser.inline.ruler.before("link", "wiki_link", _wiki_link)
    parser.inline.ruler.before("link", "small_capitals", _small_capitals)
    parser.inline.ruler.push("tag", _tag)
    parser.inline.ruler.push("ruby", _ruby)
    return parser


def _marker(state: "StateInline", silent: bool) -> bool:
    """Parses a footnote's marker: `[^1]`."""
    match = _MARKER.match(state.src, state.pos, state.posMax)
    if not match:
        return False
    if not silent:
        state.push("note", "", 0).content = match[1]
    state.pos = match.end()
    return True


def _wiki_link(state: "StateInline", silent: bool) -> bool:
    """Parses a wiki link into its label. An embedded note is set as a link to it."""
    follows_text = bool(state.src[state.pos - 1 : state.pos].strip())
    is_embed = state.src[state.pos] == "!" and not follows_text
    match = BRACKETS.match(state.src, state.pos + 1 if is_embed else state.pos, state.posMax)
    if not match or not is_link(match):
        return False
    if not silent:
        state.push("text", "", 0).content = shown_text(match)
    state.pos = match.end()
    return True


def _embedded(state: "StateInline", silent: bool) -> bool:
    """Parses a picture as Obsidian writes it: `![[map.png]]`."""
    match = _EMBEDDED.match(state.src, state.pos, state.posMax)
    if not match:
        return False
    if not silent:
        state.push("image", "img", 0).attrs = {"src": state.md.normalizeLink(match[1])}
    state.pos = match.end()
    return True


def _small_capitals(state: "StateInline", silent: bool) -> bool:
    """Parses `[words]{.smallcaps}`."""
    opening, closing = SMALL_CAPITALS
    if state.src[state.pos] != opening or closing not in state.src:
        return False
    end, limit = state.md.helpers.parseLinkLabel(state, state.pos), state.posMax
    if end < 0 or not state.src.startswith(closing, end, limit):
        return False
    if not silent:
        state.pos, state.posMax = state.pos + 1, end
        state.push("small_capitals_open", "sc", 1)
        state.md.inline.tokenize(state)
        state.push("small_capitals_close", "sc", -1)
    state.pos, state.posMax = end + len(closing), limit
    return True


def _ruby(state: "StateInline", silent: bool) -> bool:
    """Parses characters with their readings: `<ruby>漢<rt>かん</rt>字<rt>じ</rt></ruby>`."""
    from markdown_it.common.utils import unescapeAll

    match = _RUBY.match(state.src, state.pos, state.posMax)
    if not match:
        return False
    if not silent:
        for base, reading in _BASE_AND_READING.findall(_RUBY_BRACKETS.sub("", match[1])):
            token = state.push("ruby", "ruby", 0)
            token.content, token.info = unescapeAll(base), unescapeAll(reading)
    state.pos = match.end()
    return True


def ruby_marks(reading: str) -> tuple[str, str]:
    """What opens and closes text with this reading, in Markdown and in HTML alike."""
    from html import escape

    return "<ruby>", f"<rt>{escape(reading, quote=False)}</rt></ruby>"


def _tag(state: "StateInline", silent: bool) -> bool:
    """Parses one of the few HTML tags that authors type.

    Anything else in angle brackets is text.
    """
    match = _TAG.match(state.src, state.pos, state.posMax)
    if not match:
        return False
    if not silent:
        tag = _TAGS[match[2].lower()]
        if tag == "br":
            state.push("break", tag, 0)
        else:
            state.push("tag_close" if match[1] else "tag_open", tag, 0)
    state.pos = match.end()
    return True


def style_changes(runs: Iterable[TextRun]) -> Iterator[tuple[list[str], list[str], TextRun]]:
    """Each run with the styles to close and to open before it, so that they nest.

    An empty run comes last, to close what is still open.
    """
    current: tuple[str, ...] = ()
    for run in (*runs, TextRun("")):
        shared = 0
        while shared < min(len(current), len(run.styles)) and current[shared] == run.styles[shared]:
            shared += 1
        yield list(reversed(current[shared:])), list(run.styles[shared:]), run
        current = run.styles
