"""Rewrites what a Markdown file says across lines, which dividing it into chapters would cut."""

import re
from collections.abc import Callable

from vellum.core.patterns import regex
from vellum.desks.book.importing.markdown.headings import with_hash_headings
from vellum.desks.book.importing.passages import SourceText
from vellum.desks.book.prose.addresses import with_references_resolved
from vellum.desks.book.prose.blocks import Block, Kind
from vellum.desks.book.prose.comments import GAP
from vellum.desks.book.prose.foreign.containers import without_containers
from vellum.desks.book.prose.private import private_spans

# kramdown puts a contents list in the place of the item above `{:toc}`.
_CONTENTS_STUB = regex(
    r"""
    ^ (?P<heading> \#+ [ ] (?i: (?: table [ ] of [ ] )? contents ) \s+ )?
    (?: (?: [*+-] | \d+\. ) [ ] (?P<item> .* ) \n+ )?
    \{:toc\} [ \t]* $
    """,
    re.VERBOSE | re.MULTILINE,
)


def rewritten(body: str, source: SourceText) -> str:
    """The body with `#` headings, links in place of references, and no divs or paired HTML."""

    def without_stub(stub: re.Match[str]) -> str:
        source.set_aside("the contents list", f"{stub['heading'] or ''} {stub['item'] or ''}")
        return GAP * stub[0].count(GAP)

    for edit in (_with_own_markup, with_hash_headings, _with_links):
        body = outside_comments(body, edit)
    if "{:toc}" in body:
        body = outside_comments(body, lambda text: _CONTENTS_STUB.sub(without_stub, text))
    return body


def outside_comments(body: str, edit: Callable[[str], str]) -> str:
    """Edits a text with its comments blanked, and puts them back. An edit may not lose one."""
    visible: list[str] = []
    private: list[str] = []
    done = 0
    for span in private_spans(body):
        if span.is_closed:
            lines = body[span.start : span.end].split("\n")
            visible += body[done : span.start], "\n".join(GAP for _ in lines)
            private += lines
            done = span.end
    between = edit("".join(visible) + body[done:]).split(GAP)
    if len(between) != len(private) + 1:
        return body
    return "".join(shown + kept for shown, kept in zip(between, [*private, ""], strict=True))


def _with_own_markup(text: str) -> str:
    text, starts = without_containers(text)
    if not starts:
        return text
    lines = text.split("\n")
    return "\n".join(
        f"\n{line}" if at in starts and line.strip(GAP) and lines[at - 1] else line
        for at, line in enumerate(lines)
    )


def _with_links(text: str) -> str:
    """Resolves references, whose definitions at the file's foot would go with its last chapter."""
    if "]:" not in text:
        return text
    blocks = with_references_resolved([Block(Kind.PARAGRAPH, 0, text)])
    return blocks[0].text if blocks else ""
