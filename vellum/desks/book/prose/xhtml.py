"""Sets prose as XHTML, for the EPUB and for readers' packets."""

import re
from collections.abc import Iterator, Mapping, Sequence
from html import escape
from itertools import groupby

from vellum.core.patterns import regex
from vellum.desks.book.prose.blocks import Kind
from vellum.desks.book.prose.inline import (
    TextRun,
    plain,
    ruby_marks,
    style_changes,
    without_controls,
)
from vellum.desks.book.prose.page import Page, Paragraph
from vellum.desks.book.prose.typography import typeset

_SAFE_LINK = regex(r"https?://[\w.-]+(?::\d+)?(?:[/?#].*)?|mailto:[^@]+@.+", re.IGNORECASE)


def text_of(text: str) -> str:
    """Escapes text for an element or an attribute."""
    return escape(without_controls(text)).replace("&#x27;", "'")


def tags_of(style: str) -> tuple[str, str]:
    """The tags that open and close a style."""
    if style == "sc":
        return '<span class="smallcaps">', "</span>"
    return f"<{style}>", f"</{style}>"


def set_line(text: str, language: str) -> str:
    """Escapes a title or a name, and gives it a printer's quotes."""
    return text_of(plain(typeset([TextRun(text)], language)))


def header(label: str, title: str, subtitle: str, language: str) -> str:
    """A page's `<header>`. Any of the label, title and subtitle may be empty."""
    label, title, subtitle = (set_line(text, language) for text in (label, title, subtitle))
    heading = label or title
    if label and title:
        heading = f'<span class="label">{label}</span> {title}'
    lines = f"<h1>{heading}</h1>" if heading else ""
    if subtitle:
        lines += f'<p class="subtitle">{subtitle}</p>'
    return f"<header>{lines}</header>"


class PageSetter:
    """Sets one page as XHTML. `pictures` maps each picture's address to its `src`."""

    def __init__(
        self, page: Page, language: str, pictures: Mapping[str, str], *, epub: bool
    ) -> None:
        self._page = page
        self._language = language
        self._pictures = pictures
        self._epub = epub
        self._cited: set[str] = set()

    def body(self) -> str:
        """The page's paragraphs, and then its footnotes."""
        return "\n".join((*self._paragraphs(), *self._notes()))

    def _paragraphs(self) -> Iterator[str]:
        for is_set_off, group in groupby(
            self._page.paragraphs, key=lambda paragraph: paragraph.kind in (Kind.QUOTE, Kind.VERSE)
        ):
            lines = "\n".join(map(self._paragraph, group))
            yield f"<blockquote>\n{lines}\n</blockquote>" if is_set_off else lines

    def _paragraph(self, paragraph: Paragraph) -> str:
        if paragraph.kind is Kind.BREAK:
            return "<hr/>"
        inner = self._inline(paragraph.runs)
        if paragraph.kind is Kind.HEADING:
            tag = "h2" if paragraph.level <= 2 else "h3"
            return f"<{tag}>{inner}</{tag}>"
        if paragraph.kind is Kind.VERSE:
            return f'<p class="verse">{inner}</p>'
        return f"<p>{inner}</p>"

    def _notes(self) -> Iterator[str]:
        for note in self._page.notes:
            anchor = f"{self._page.id}-note-{note.number}"
            label = f"{note.number}."
            if str(note.number) in self._cited:
                label = f'<a class="marker" href="#{anchor}-ref" role="doc-backlink">{label}</a>'
            else:
                label = f'<span class="marker">{label}</span>'
            text = "</p><p>".join(map(self._inline, note.paragraphs))
            kind = ' epub:type="footnote"' if self._epub else ""
            yield f'<aside id="{anchor}" role="doc-footnote"{kind}><p>{label} {text}</p></aside>'

    def _inline(self, runs: Sequence[TextRun]) -> str:
        pieces: list[str] = []
        for closing, opening, run in style_changes(typeset(runs, self._language)):
            pieces += (tags_of(style)[1] for style in closing)
            pieces += (tags_of(style)[0] for style in opening)
            pieces.append(self._run(run))
        return "".join(pieces)

    def _run(self, run: TextRun) -> str:
        if run.note:
            anchor = f"{self._page.id}-note-{run.note}"
            own_id = "" if run.note in self._cited else f' id="{anchor}-ref"'
            self._cited.add(run.note)
            kind = ' epub:type="noteref"' if self._epub else ""
            return (
                f'<a class="marker" href="#{anchor}"{own_id} role="doc-noteref"{kind}>'
                f"<sup>{run.note}</sup></a>"
            )
        if run.image in self._pictures:
            return f'<img src="{text_of(self._pictures[run.image])}" alt="{text_of(run.alt)}"/>'
        if run.text == "\n":
            return "<br/>\n"
        text = escape(run.text, quote=False)
        if run.ruby:
            text = text.join(ruby_marks(run.ruby))
        if self._epub and _SAFE_LINK.fullmatch(run.link):
            return f'<a href="{text_of(run.link)}">{text}</a>'
        return text
