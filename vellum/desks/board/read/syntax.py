"""CommonMark with tables, footnotes and wikilinks, whose link tokens know where they stand."""

import re
from collections.abc import Callable
from functools import cache

from markdown_it import MarkdownIt, rules_inline
from markdown_it.common.utils import normalizeReference
from markdown_it.rules_inline import StateInline
from mdit_py_plugins.footnote import footnote_plugin

from vellum.core.patterns import regex

_WIKILINK = regex(
    r"""
    (!?)                    # ![[map.png]] embeds.
    \[\[ ([^][\n|]+)        # [[the-flood]]
    (?: \| ([^][\n]*) )?    # [[the-flood|a label]]
    \]\]
    """,
    re.VERBOSE,
)
_MALFORMED = regex(
    r"""
    \[ (?!\^) [^][]+ \]                       # A label that is no footnote, and then
    (?: \( ([^()\s]*+ [ \t] [^()\n]*+) \)     # a path with a space: [x](a b.md)
      | \[ (?!\^) ([^][\n]*) \]               # or a reference with no definition: [x][ref]
    )
    """,
    re.VERBOSE,
)
_InlineRule = Callable[[StateInline, bool], bool]


class _MarkdownParser(MarkdownIt):
    def normalizeLink(self, url: str) -> str:  # noqa: N802
        """As typed, so that a path is percent-decoded once and no more."""
        return url


@cache
def parser() -> MarkdownIt:
    """Returns the one Markdown parser that every page is read with."""
    markdown = _MarkdownParser("commonmark", {"inline_definitions": True, "store_labels": True})
    markdown.enable(["table", "strikethrough"]).use(
        footnote_plugin, inline=False, move_to_end=False
    )
    markdown.inline.ruler.at("link", _placed(rules_inline.link, "link_open"))
    markdown.inline.ruler.at("image", _placed(rules_inline.image, "image"))
    markdown.inline.ruler.after("image", "wikilink", _wikilink)
    markdown.inline.ruler.after("footnote_ref", "malformed", _malformed)
    return markdown


def _placed(rule: _InlineRule, kind: str) -> _InlineRule:
    """Wraps a link rule to note the offsets of a link's start, closing bracket and end."""

    def placed(state: StateInline, silent: bool) -> bool:
        start = state.pos
        first = len(state.tokens)
        if not rule(state, silent):
            return False
        if not silent:
            token = next(token for token in state.tokens[first:] if token.type == kind)
            opening = start + 1 if kind == "image" else start
            bracket = state.md.helpers.parseLinkLabel(state, opening)
            token.meta["place"] = start, bracket, state.pos
        return True

    return placed


def _wikilink(state: StateInline, silent: bool) -> bool:
    """Parses `[[name]]`. If the page defines that name as a reference, it leads there."""
    found = _WIKILINK.match(state.src, state.pos, state.posMax)
    if not found or not found[2].strip():
        return False
    if not silent:
        token = state.push("wikilink", "", 0)
        token.content = (found[3] or found[2]).strip()
        defined = state.env.get("references", {})
        labels = (normalizeReference(typed) for typed in (found[0].strip("![]"), found[2]))
        label = next((label for label in labels if label in defined), None)
        token.attrs["href"] = defined[label]["href"] if label else found[2].strip()
        token.meta = {"place": (found.start(), found.end() - 2, found.end()), "label": label}
        token.markup = found[1]
    state.pos = found.end()
    return True


def _malformed(state: StateInline, silent: bool) -> bool:
    """Parses what was meant as a link and is none. `cells[1][2]` was not meant as one."""
    found = None if silent else _MALFORMED.match(state.src, state.pos, state.posMax)
    if not found or (found[1] is None and state.src[state.pos - 1 : state.pos].isalnum()):
        return False
    token = state.push("malformed", "", 0)
    token.content = "["
    token.attrs["href"] = found[1] or ""
    token.meta["place"] = found.start(), found.end(), found.end()
    state.pos += 1
    return True
