"""Reads Markdown, keeping it as it was typed."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from vellum.core.formats.document import Document, parse_document
from vellum.core.patterns import regex
from vellum.desks.book.importing.markdown.files import LinkedFiles
from vellum.desks.book.importing.passages import Passage, SourceText, is_ornament
from vellum.desks.book.importing.soft_breaks import hides_heading
from vellum.desks.book.importing.source import ReadOptions, Source
from vellum.desks.book.importing.text_file import read_text_file
from vellum.desks.book.prose.blocks import Block, Kind
from vellum.desks.book.prose.comments import GAP, blanked
from vellum.desks.book.prose.counting import count_words
from vellum.desks.book.prose.foreign.inline_notes import with_inline_notes
from vellum.desks.book.prose.headings import read_heading
from vellum.desks.book.prose.inline import for_counting, parse_runs, plain, unwrapped
from vellum.desks.book.prose.private import private_spans
from vellum.desks.book.prose.understanding import understood

# Line ends that mean something: hard breaks, and those beside markup that needs its own line.
_KEEPS_ITS_LINES = regex(
    r"(?m)(?:  |\\|\n)\n|^[^\S\n]*+(?:[|:{^]|\\[a-z]|</?[a-z]|```|~~~|\[.*\]:)|::"
)
_SHORT = 400
_RUN_ON = (Kind.VERSE, Kind.NOTE, Kind.QUOTE)


def read_markdown(path: Path, options: ReadOptions) -> SourceText:
    return read_text_file(
        path,
        options.encoding,
        lambda text: parse_markdown(parse_document(text, str(path)), path.parent, options.top),
    )


def parse_markdown(document: Document, folder: Path, top: Path | None = None) -> SourceText:
    """Reads a document that lies in `folder`. Pictures and embeds may be anywhere in `top`."""
    source = SourceText(document.file, fields=dict(document.fields))
    for name, value in document.fields.items():
        if isinstance(value, list) and name == "author":
            value = " and ".join(map(str, value))
        if isinstance(value, str):
            source.facts["language" if name == "lang" else name] = value

    own_file = Path(os.path.abspath(document.file))
    body = LinkedFiles(source, top or folder).brought_in(document.body, folder, (own_file,))
    for block in typed_passages(body):
        for passage in _parted(block):
            source.passages.append(_joined(passage))
            source.words += passage.words
    return source


def _parted(passage: Passage) -> list[Passage]:
    """Splits off a first line such as `Chapter 7`, which needs no blank line to be a heading."""
    first, _, rest = passage.markdown.strip("\n").partition("\n")
    first = first.rstrip("\\ ")
    if passage.kind is not Kind.PARAGRAPH or passage.rank or not (rest and read_heading(first)):
        return [passage]
    is_mixed = hides_heading([first, unwrapped(rest)])
    return list(typed_passages(f"{first}\n\n{rest}")) if is_mixed else [passage]


def typed_passages(body: str) -> Iterator[Passage]:
    """Yields a passage for each block, with its lines exactly as they were typed.

    Each runs down to the next, so that joined they are the body.
    """
    lines = body.split("\n")
    visible = understood(blanked(body, private_spans(body)))
    shown = visible.text.split("\n")
    groups: list[tuple[int, list[Block]]] = []
    fenced = False
    for block in visible.blocks(0):
        last = groups[-1][1][-1] if groups else None
        start = block.line
        if block.kind is Kind.VERSE and not fenced:
            start = next((i for i in range(start - 1, -1, -1) if shown[i].strip(f" {GAP}")), start)
        while start and shown[start].startswith(GAP) and shown[start - 1].endswith(GAP):
            start -= 1  # It begins where a comment of several lines ends.
        continues = last and block.kind is last.kind and block.label == last.label
        if continues and block.kind is Kind.QUOTE:  # A callout must stay in one piece.
            continues = all(map(str.strip, lines[groups[-1][1][-1].line : start]))
        if groups and (start <= groups[-1][0] or (continues and block.kind in _RUN_ON)):
            groups[-1][1].append(block)
        else:
            groups.append((start, [block]))
        fenced = block.kind is Kind.VERSE
    ends = [*(start for start, _ in groups), len(lines)]
    if ends[0]:
        above = "\n".join(lines[: ends[0]])
        yield Passage(Kind.PARAGRAPH, above, "", 0, comments=comments_in(above))
    for (start, blocks), end in zip(groups, ends[1:], strict=True):
        yield _passage(blocks, "\n".join(lines[start:end]))


def _passage(blocks: list[Block], typed: str) -> Passage:
    first, inline = blocks[0], "\n".join(block.text for block in blocks)
    if first.kind is Kind.BREAK:
        return Passage(Kind.BREAK, typed, "* * *", 0, comments=comments_in(typed))
    rank = len(first.label) if first.kind is Kind.HEADING else 0
    if "^[" in inline:
        inline = "\n".join(block.text for block in with_inline_notes(blocks))
    text = plain(parse_runs(inline)) if len(inline) < _SHORT else for_counting(inline)
    return Passage(
        first.kind,
        typed,
        text,
        count_words(text),
        rank,
        stands_out=bool(re.fullmatch(r"(\*\*|__)[^*_]+\1", inline)),
        note=first.label if first.kind is Kind.NOTE else "",
        comments=comments_in(typed),
    )


def comments_in(typed: str) -> tuple[str, ...]:
    return tuple(typed[span.start : span.end] for span in private_spans(typed) if span.is_closed)


def _joined(passage: Passage) -> Passage:
    """Joins a paragraph's wrapped lines, unless they are meant. An ornament becomes a break."""
    typed = passage.markdown.strip("\n")
    if passage.kind is Kind.PARAGRAPH and not passage.comments:
        if is_ornament(passage.text):
            return passage._replace(kind=Kind.BREAK, markdown="* * *")
        if not _KEEPS_ITS_LINES.search(typed):
            typed = unwrapped(typed.strip())
    return passage._replace(markdown=typed)


SOURCE = Source("Markdown", (".md", ".markdown"), read_markdown, takes_encoding=True)
