"""A page's Markdown as HTML for the canvas. Whatever a card holds, it stays text."""

import re
from collections.abc import Collection, Mapping, Sequence
from html import escape
from typing import Any, Literal, NamedTuple
from urllib.parse import quote

from markdown_it.renderer import RendererHTML
from markdown_it.token import Token

from vellum.core.patterns import regex
from vellum.desks.board.flowchart.chart import ChartError
from vellum.desks.board.flowchart.source import is_flowchart
from vellum.desks.board.flowchart.svg import drawn
from vellum.desks.board.model import Board
from vellum.desks.board.read.pages import BoardPage, is_archived
from vellum.desks.board.read.prose import HTML_COMMENT, Link, anchor_of, is_mermaid, plain
from vellum.desks.board.read.syntax import parser

_WEB = regex(r"https?://|mailto:", re.IGNORECASE)
Tokens = Sequence[Token]


class Body(NamedTuple):
    """A page as HTML, with the kinds of diagram that it holds."""

    html: str
    has_flowchart: bool
    has_other_diagram: bool


class Bodies(RendererHTML):
    """Renders pages as HTML. Each public method renders the kind of token that it is named for."""

    def __init__(
        self, board: Board, shown: Mapping[str, BoardPage], images: Collection[str]
    ) -> None:
        super().__init__()
        self._board, self._shown, self._images = board, shown, images
        self._origin = ""
        self._diagrams: set[Literal["flowchart", "other"]] = set()
        self._open_link = ""

    def __call__(self, page: BoardPage) -> Body:
        self._origin = page.path
        self._diagrams = set()
        tokens = list(page.prose.tokens)
        title = next((n for n, token in enumerate(tokens) if "is_title" in token.meta), None)
        if title is not None:
            del tokens[title : title + 3]  # The heading's opening, its words and its close.
        html = self.render(tokens, parser().options, {})
        return Body(html, "flowchart" in self._diagrams, "other" in self._diagrams)

    def _attributes(self, link: Link) -> str:
        """Returns the attributes of a link's `<a>`.

        It has an `href` only if it leads to the web or to a page on the canvas.
        """
        target = self._board.resolver.resolve(self._origin, link)
        if target.state == "external" and _WEB.match(link.target):
            return f'href="{escape(link.target)}" target="_blank" rel="noopener noreferrer"'
        if target.state == "found" and target.path in self._shown:
            anchor = anchor_of(target.anchor) if link.kind == "wiki" else target.anchor.lower()
            address = "#".join(map(quote, filter(None, (target.path, anchor))))
            return f'href="#{address}"'
        why = "Archived" if is_archived(target.path) else "Not on the canvas"
        return f'class="away" title="{why}: {escape(link.target)}"'

    def link_open(self, tokens: Tokens, idx: int, *_: Any) -> str:
        autolink = Link("inline", str(tokens[idx].attrs["href"]), 0, (0, 0))
        self._open_link = self._attributes(tokens[idx].meta.get("link", autolink))
        return f"<a {self._open_link}>"

    def link_close(self, *_: Any) -> str:
        self._open_link = ""
        return "</a>"

    def _embed(self, link: Link, words: str) -> str:
        """Renders an image that the canvas holds as `<img>`, and anything else as a link."""
        target = self._board.resolver.resolve(self._origin, link)
        if link.embeds and target.state == "found" and target.path in self._images:
            return f'<img data-image="{escape(target.path)}" alt="{escape(words)}">'
        label = escape(words or link.target)
        return label if self._open_link else f"<a {self._attributes(link)}>{label}</a>"

    def image(self, tokens: Tokens, idx: int, *_: Any, **__: Any) -> str:
        return self._embed(tokens[idx].meta["link"], plain(tokens[idx]))

    def wikilink(self, tokens: Tokens, idx: int, *_: Any) -> str:
        return self._embed(tokens[idx].meta["link"], tokens[idx].content)

    def malformed(self, *_: Any) -> str:
        return "["

    def definition(self, *_: Any) -> str:
        return ""

    def heading_open(self, tokens: Tokens, idx: int, *_: Any) -> str:
        return f'<{tokens[idx].tag} data-anchor="{escape(tokens[idx].meta["anchor"])}">'

    def html_inline(self, tokens: Tokens, idx: int, *_: Any, **__: Any) -> str:
        return escape(HTML_COMMENT.sub("", tokens[idx].content))

    def html_block(self, tokens: Tokens, idx: int, *_: Any, **__: Any) -> str:
        text = self.html_inline(tokens, idx).strip()
        return f'<p class="raw">{text}</p>' if text else ""

    def footnote_ref(self, tokens: Tokens, idx: int, *_: Any) -> str:
        return f"<sup>{escape(tokens[idx].meta['label'])}</sup>"

    def footnote_reference_open(self, tokens: Tokens, idx: int, *_: Any) -> str:
        return f'<aside class="footnote">{self.footnote_ref(tokens, idx)}'

    def footnote_reference_close(self, *_: Any) -> str:
        return "</aside>"

    def fence(self, tokens: Tokens, idx: int, *_: Any, **__: Any) -> str:
        """Renders a Mermaid flowchart as SVG, and any other fenced block as code."""
        token = tokens[idx]
        source = f"<pre><code>{escape(token.content)}</code></pre>"
        if not is_mermaid(token):
            return source
        if not is_flowchart(token.content):
            self._diagrams.add("other")
            return f'<figure class="undrawn other">{source}</figure>'
        links = {node: self._attributes(link) for node, link in token.meta["clicks"].items()}
        try:
            svg = drawn(token.content, links)
        except ChartError as error:
            caption = f"<figcaption>This flowchart is not drawn: {escape(str(error))}.</figcaption>"
            return f'<figure class="undrawn">{caption}{source}</figure>'
        self._diagrams.add("flowchart")
        return f'<figure class="diagram">{svg}</figure>'
