"""Reads a `.txt` manuscript, with its `_italics_` and its footnotes."""

import re
from collections.abc import Iterator
from pathlib import Path

from vellum.core.patterns import regex
from vellum.desks.book.importing import gutenberg
from vellum.desks.book.importing.passages import (
    Passage,
    SourceText,
    bare_paragraph,
    is_ornament,
    make_passage,
    needs_no_tidying,
    note_passage,
    with_blank_lines_as_breaks,
)
from vellum.desks.book.importing.source import Matcher, ReadOptions, Source
from vellum.desks.book.importing.text import aozora
from vellum.desks.book.importing.text.form_feeds import lines_and_pages
from vellum.desks.book.importing.text.wrapping import TextBlock, Unwrapper
from vellum.desks.book.importing.text_file import read_text_file
from vellum.desks.book.prose.blocks import Kind
from vellum.desks.book.prose.counting import count_words
from vellum.desks.book.prose.headings import looks_like_title
from vellum.desks.book.prose.inline import TextRun, without_controls

_MARKER = "\0"
"""Stands on each side of a note's label. No readable file holds this character."""
_EMPHASIS = regex(
    r"""
      (?<![\w*]) \*\* (?=[^\s*]) (?P<strong> [^*]+ ) (?<=\S) \*\* (?![\w*])    # **bold**
    | (?<![\w*]) \* (?=[^\s*(]) (?P<starred> [^*]+ ) (?<=\S) \* (?![\w*])      # *italic*
    | (?<!\w) _ (?=[^\s_]) (?P<opening> [^_]+ ) _ (?!_)                        # _italic_, _un_tie
    | (?<!_) _ (?=[^\s_]) (?P<closing> [^_\s]+ ) _ (?!\w)                      # any_one_
    """,
    re.VERBOSE,
)
_NOTE = regex(
    r"""
      \[Footnote [ ]? (?P<named> \w{0,3} ) : [ ]* (?P<inside> .+ ) \]    # [Footnote 1: text]
    | (?: \[ (?P<number> \d{1,3} | [A-Z*] ) \]                           # [1] text
        | \* (?: [ ]? \( (?P<nth> \d ) \) )?                             # * text, *(2) text
        | (?P<dagger> [†‡] )                                             # † text
      ) [ ]* (?P<text> [^*]+ )
    """,
    re.DOTALL | re.VERBOSE,
)
_HASHES = regex(r"#{1,6}(?= +\w)")
_REACH_OF_A_STAR = 8
"""Paragraphs. A numbered note may stand much further on, at the end of its chapter."""
_REACH_OF_A_NUMBER = 2000
_SET_APART = 3


def read_text(path: Path, options: ReadOptions) -> SourceText:
    """Reads a plain text file as passages."""
    return read_text_file(
        path, options.encoding, lambda text: _parse(str(path), text.content, options.is_split)
    )


def _parse(name: str, content: str, is_split: Matcher | None) -> SourceText:
    if aozora.has_its_notation(content):
        return aozora.parse(name, content)
    lines, pages = lines_and_pages("\f".join(map(without_controls, content.split("\f"))))
    book, facts = gutenberg.find_book(lines, are_lines=True)
    source = SourceText(name, words=count_words("\n".join(lines)), facts=facts)
    rest = "\n".join(lines[: book.start] + lines[book.stop :])
    source.left_out[gutenberg.REASON] = count_words(rest)
    unwrapper = Unwrapper(lines[book.start : book.stop], is_split)
    blocks = list(unwrapper.blocks({line - book.start for line in pages}))
    source.left_out["halves of words that were hyphenated at a line's end, now joined"] = (
        unwrapper.halves_joined
    )
    notes = _link_notes(blocks, source)
    source.passages = [
        note_passage(notes[index], [_runs(block.text)]) if index in notes else _passage(block)
        for index, block in enumerate(blocks)
    ]
    if sum(block.space > 0 for block in blocks) * 2 < len(blocks):
        source.passages = with_blank_lines_as_breaks(source.passages)
    return source


def _passage(block: TextBlock) -> Passage:
    kind, typed, space, opens_page = block
    if kind is Kind.PARAGRAPH and space < _SET_APART and _is_bare(typed):
        return bare_paragraph(typed, space, opens_page)
    hashes = _HASHES.match(block.text)
    rank = hashes.end() if hashes else 0
    passage = make_passage(block.kind, _runs(block.text[rank:]), rank)
    text = passage.text
    is_title = block.space >= _SET_APART and looks_like_title(text)
    stands_out = is_title and (text[:8].isupper() or text[-1].isalnum() or text[-1] == "?")
    return passage._replace(space=block.space, stands_out=stands_out, opens_page=block.opens_page)


def _is_bare(text: str) -> bool:
    """Whether it is words alone, as nearly every paragraph is."""
    has_marks = "_" in text or "*" in text or _MARKER in text or text.startswith("#")
    return not has_marks and needs_no_tidying(text)


def _runs(text: str) -> Iterator[TextRun]:
    position = 0
    for match in _EMPHASIS.finditer(text):
        yield from _marked(text[position : match.start()], ())
        yield from _marked(match[match.lastgroup or 0], ("strong" if match["strong"] else "em",))
        position = match.end()
    yield from _marked(text[position:], ())


def _marked(text: str, styles: tuple[str, ...]) -> Iterator[TextRun]:
    for index, piece in enumerate(text.split(_MARKER)):
        yield TextRun("", note=piece) if index % 2 else TextRun(piece, styles)


def _link_notes(blocks: list[TextBlock], source: SourceText) -> dict[int, str]:
    """Ties each note to its mark in the text above. Returns the notes' labels, by index.

    A note whose mark is not found stays as prose.
    """
    labels: dict[int, str] = {}
    for index, block in enumerate(blocks):
        note = _NOTE.fullmatch(block.text)
        if not note or is_ornament(block.text):
            continue
        mark, reach = _mark_of(note)
        for earlier in range(index - 1, max(index - reach, 0) - 1, -1):
            before = blocks[earlier].text
            if earlier not in labels and not is_ornament(before) and (at := mark.search(before)):
                labels[index] = label = str(len(labels) + 1)
                head, tail = before[: at.start()], before[at.end() :]
                text = note["inside"] or note["text"]
                marked = f"{head}{_MARKER}{label}{_MARKER}{tail}"
                blocks[earlier] = blocks[earlier]._replace(text=marked)
                blocks[index] = block._replace(text=text)
                kept = _words(marked) + _words(text)
                source.left_out["footnote marks"] += _words(before) + _words(block.text) - kept
                break
    return labels


def _words(text: str) -> int:
    return count_words("".join(text.split(_MARKER)[::2]))


def _mark_of(note: re.Match[str]) -> tuple[re.Pattern[str], int]:
    """The pattern of a note's mark, and how many paragraphs above the note it may be."""
    if number := note["named"] or note["number"]:
        return re.compile(rf"(?<=\S) ?\[{re.escape(number)}\]"), _REACH_OF_A_NUMBER
    star = rf"\* ?\({note['nth']}\)" if note["nth"] else r"\*(?! ?[*]| ?\(\d\)|\w)"
    return re.compile(rf"(?<=[^\s*]) ?{note['dagger'] or star}"), _REACH_OF_A_STAR


SOURCE = Source("text", (".txt",), read_text, takes_encoding=True)
