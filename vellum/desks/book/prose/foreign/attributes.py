"""What the classes and attributes of a span, a div or an HTML tag say about its words."""

import re
from enum import Enum, auto

from vellum.core.patterns import regex

_KEYS = "align|alt|class|custom-style|dir|epub:type|fig-[a-z]+|height|id|lang|style|title|width"
_VALUE = r"""(?: "[^"\n{}]*+" | '[^'\n{}]*+' | [^\s{}"']++ )"""
ATTRIBUTES = rf"""
    \{{ :? [ ]*+
    (?: (?: [.\#] [^\W\d] [\w:.-]*+ | -(?![.\w]) | (?: {_KEYS} ) = {_VALUE} ) [ ,]*+ )
    (?: (?: [.\#] [\w:.-]++ | - | [\w:-]++ = {_VALUE} ) [ ,]*+ )*+
    \}}
"""
"""`{#id .class lang=fr}`, for a verbose pattern. A story's `{Level=3}` or `{#1}` is not one."""

_ATTRIBUTE = regex(
    r"""
      (?P<key> [\w:-]++ ) \s*+ = \s*+ (?P<value> "[^"]*" | '[^']*' | [^\s{}]+ )
    | \# [\w:.-]+
    | (?P<name> \w [\w-]* )
    """,
    re.VERBOSE,
)
_NAMING_KEYS = ("class", "custom-style", "epub:type")
_LAYOUT_KEYS = [
    "align",
    "clear",
    "color",
    "dir",
    "face",
    "id",
    "lang",
    "markdown",
    "name",
    "size",
    "xml:lang",
]
_LAYOUT_STYLES = (
    *("background", "break-", "color", "font-family", "font-size", "line-height", "margin"),
    *("padding", "page-break-", "text-align", "text-indent"),
)


class Meaning(Enum):
    """How some words are to be set."""

    PLAIN = auto()
    ITALIC = auto()
    BOLD = auto()
    UNDERLINED = auto()
    SMALL_CAPITALS = auto()
    SET_OFF = auto()
    VERSE = auto()


_CLASSES = {
    Meaning.PLAIN: "center centered centre centred chapter dedication dropcap flushleft flushright "
    "highlight left mark newpage nobreak noindent pagebreak right signature textcenter unnumbered",
    Meaning.ITALIC: "em emph emphasis italic italics",
    Meaning.BOLD: "bold strong",
    Meaning.UNDERLINED: "ul underline",
    Meaning.SMALL_CAPITALS: "sc smallcaps",
    Meaning.SET_OFF: "blockquote cite diary email epigraph excerpt extract inscription letter "
    "newspaper quotation quote sign telegram",
    Meaning.VERSE: "lineblock lyrics poem poetry song stanza verse",
}
_MEANINGS = {name: meaning for meaning, names in _CLASSES.items() for name in names.split()}
_STYLES = {
    "font-style:italic": Meaning.ITALIC,
    "font-weight:bold": Meaning.BOLD,
    "text-decoration:underline": Meaning.UNDERLINED,
    "font-variant:small-caps": Meaning.SMALL_CAPITALS,
}
MARKS = {
    Meaning.PLAIN: ("", ""),
    Meaning.ITALIC: ("<i>", "</i>"),
    Meaning.BOLD: ("<b>", "</b>"),
    Meaning.UNDERLINED: ("<u>", "</u>"),
    Meaning.SMALL_CAPITALS: ("[", "]{.smallcaps}"),
}
"""What to type around words within a paragraph."""


def meaning_of_class(name: str) -> Meaning | None:
    return _MEANINGS.get(name.lower().replace("-", "").replace("_", ""))


def meaning_of(attributes: str) -> Meaning | None:
    """What they all come to. None if any is unknown, since it may hide the words or style them."""
    meanings: set[Meaning | None] = set()
    for found in _ATTRIBUTE.finditer(attributes):
        key, value = (found["key"] or "").lower(), (found["value"] or "").strip("\"'")
        if found["name"] or key in _NAMING_KEYS:
            meanings.update(map(meaning_of_class, (found["name"] or value).split()))
        elif key == "style":
            styles = "".join(value.lower().split()).split(";")
            meanings.update(
                _STYLES.get(s) for s in styles if s and not s.startswith(_LAYOUT_STYLES)
            )
        elif key and key not in _LAYOUT_KEYS:
            return None
    meanings.discard(Meaning.PLAIN)
    if len(meanings) > 1:
        return None
    return meanings.pop() if meanings else Meaning.PLAIN
