"""Rewrites the marks that Obsidian, pandoc, LaTeX, kramdown and Leanpub put within a line."""

import re
from collections.abc import Iterator

from vellum.core.patterns import regex
from vellum.desks.book.prose.comments import GAP
from vellum.desks.book.prose.foreign.attributes import ATTRIBUTES, MARKS, meaning_of
from vellum.desks.book.prose.foreign.masking import Edit, around, edited, masked

_LINE_END = rf"(?= [ \t{GAP}]*+ $ )"
_FLAGS = re.VERBOSE | re.MULTILINE
_HIGHLIGHT = regex(
    r"""
    == (?<! [=A-Za-z0-9{<!]== ) (?= [^\s=>] )                   # not a==b, ==> or {==
    (?P<words> (?: [^=\n] | =(?!=) | \n(?![ \t]*\n) ){1,5000}+ )
    (?<! [\s<] ) == (?! = )
    """,
    _FLAGS,
)
# Only an id that is no word. “^this” may be a line of chat.
_BLOCK_ID = regex(
    rf"\^ (?<! [^\s{GAP}]\^ ) (?= [A-Za-z-]*+ \d ) [A-Za-z0-9-]{{5,60}}+ {_LINE_END}", _FLAGS
)
_SPAN = regex(
    rf"""
    \[ (?<! [!\]]\[ ) (?P<words> (?: [^][] | \[ [^][]{{0,300}}+ \] ){{0,2000}}+ ) \]
    (?P<attributes> {ATTRIBUTES} )
    """,
    _FLAGS,
)
_ATTRIBUTES = regex(ATTRIBUTES, _FLAGS)
_AT_LINE_END = regex(_LINE_END, _FLAGS)
_DIRECTIVE = regex(
    rf"""
    ^ [ \t]*+
    (?: \{{ (?: pagebreak | (?: front | main | back ) matter ) \}}
      | \{{ (?: id | width | height | sample | class | alt | float ) : [^{{}}\n{GAP}]{{1,200}} \}}
    ) {_LINE_END}
    """,
    _FLAGS,
)
_LATEX_LAYOUT = regex(
    r"""
    \\ (?: (?: newpage | pagebreak | clear(?:double)?page | noindent | centering | vfill
             | (?: front | main | back ) matter | tableofcontents | maketitle
           ) (?! [A-Za-z\\] ) (?: \{\} )?
         | (?: (?:this)?pagestyle | pagenumbering | label ) \{ [\w:-]{1,100} \}
         | (?: begin | end ) \{ (?: center | flushleft | flushright ) \}
       ) [ \t]*+
    """,
    _FLAGS,
)
_LATEX_MARKS = {
    "emph": ("<i>", "</i>"),
    "textit": ("<i>", "</i>"),
    "textbf": ("<b>", "</b>"),
    "underline": ("<u>", "</u>"),
    "textsc": ("[", "]{.smallcaps}"),
}
_LATEX_STYLE = regex(
    rf"""
    \\ (?P<name> {"|".join(_LATEX_MARKS)} )
    \{{ (?P<words> (?: [^{{}}\n] | \n(?![ \t]*\n) ){{1,2000}}+ ) \}}
    """,
    _FLAGS,
)
_LATEX_DOTS = regex(r"\\l?dots(?![A-Za-z\\])(?:\{\})?")
_SUPERSCRIPT = regex(r"\^(?<=[^\W_]\^)(?P<words>[^\W_]{1,4})\^(?!\w)")
_LONGEST_HEADING = 400


def without_marks(text: str) -> str:
    """The text without the marks that print nothing, and with styles as vellum types them."""
    if not any(sign in text for sign in "=^{\\"):
        return text
    return edited(text, _edits(masked(text)))


def _edits(text: str) -> Iterator[Edit]:
    if "=" in text:
        for highlight in _HIGHLIGHT.finditer(text):
            yield from around(highlight)
    if "^" in text:
        for block_id in _BLOCK_ID.finditer(text):
            yield _with_space_before(block_id)
        for raised in _SUPERSCRIPT.finditer(text):
            yield from around(raised, "<sup>", "</sup>")
    if "{" in text:
        yield from _of_braces(text)
    if "\\" in text:
        yield from (Edit(*command.span()) for command in _LATEX_LAYOUT.finditer(text))
        yield from (Edit(*dots.span(), "…") for dots in _LATEX_DOTS.finditer(text))
        for style in _LATEX_STYLE.finditer(text):
            yield from around(style, *_LATEX_MARKS[style["name"]])


def _of_braces(text: str) -> Iterator[Edit]:
    yield from (Edit(*directive.span()) for directive in _DIRECTIVE.finditer(text))
    for span in _SPAN.finditer(text):
        meaning = meaning_of(span["attributes"])
        if meaning in MARKS:
            yield from around(span, *MARKS[meaning])
    for found in _ATTRIBUTES.finditer(text):
        before = text[max(found.start() - _LONGEST_HEADING, 0) : found.start()].rpartition("\n")[2]
        if _prints_nothing(found, before):
            yield _with_space_before(found)


def _prints_nothing(attributes: re.Match[str], before: str) -> bool:
    """Whether they only name or place a heading, a picture, a link or a paragraph."""
    if before.endswith(")") and "](" in before:
        return True
    if before.endswith("]") or not _AT_LINE_END.match(attributes.string, attributes.end()):
        return False
    if before.startswith("#") or attributes.string.startswith("\n===", attributes.end()):
        return True
    is_size = attributes[0].startswith(("{width=", "{height="))
    return not before.strip() and (is_size or meaning_of(attributes[0]) is not None)


def _with_space_before(match: re.Match[str]) -> Edit:
    start = match.start()
    return Edit(start - (match.string[start - 1 : start] == " "), match.end())
