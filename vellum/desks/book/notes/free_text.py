"""Cuts what a reader or a model wrote into single notes, and finds what each quotes and names."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from vellum.core.patterns import regex
from vellum.desks.book.model import labels
from vellum.desks.book.reads.legend import Legend
from vellum.desks.book.reads.remarks import MARKS, NOTE

_QUOTED = regex(
    r"""
      “ ( (?: [^“”]{1,2000}+ | “ [^“”]{0,2000}+ ” )++ ) ”      # “He said “no”.”
    | (?<!\w) " ( [^"]{1,2000}+ ) "
    | „ ( [^„“”]{1,2000}+ ) [“”] | « ( [^«»]{1,2000}+ ) » | [「『] ( [^「」『』]{1,2000}+ ) [」』]
    | (?<!\w) [‘'] (?=\w) ( (?: [^‘'’\n] | ['’](?=\w) ){1,500}+ ) [’']   # ‘Don’t go’
    | ( (?: ^ [ ]{0,3} > .* \n? )+ )
    """,
    re.VERBOSE | re.MULTILINE,
)
_CHAPTER = r"""
    \b ch (?: ap (?:ter)? )? \.? [ -]? \d{1,4} \b
  | \b chapter [ ] [a-z]+ (?: - [a-z]+ )? | \b (?: prologue | epilogue ) \b
"""
_NAMES_A_CHAPTER = regex(_CHAPTER, re.VERBOSE | re.IGNORECASE)
_OPENS_A_NOTE = regex(
    rf"[ ]? (?: [-*•+] [ ] | \d{{1,3}} [.)] [ ] | \#+ [ ] | [*_]* (?: {_CHAPTER} ) )",
    re.VERBOSE | re.IGNORECASE,
)
_HEADING = regex(r"\#+ .*|[*_]{2}[^*_]+[*_]{2}:?|.{1,60}:[*_]*")
_RULE = regex(r"[-*_=\s]{3,}")
_SENTENCE_BREAK = regex(r"""(?<=[.!?”"])\s+(?=[A-Z“"])""")
_SUGGESTS = regex(r"(?i)\W*(?:try|maybe|perhaps|how about|consider|something like|or|e\.g)\b")
_KIND = regex(rf"(?i)(?:^|[-–—:(*”\"] ?)({'|'.join(MARKS)})\b[*)]*\s*(?:[:!.–—-]|$|(?:in|at|by) “)")


class Piece(NamedTuple):
    """One note from a longer text."""

    text: str
    """As it was typed."""
    kind: str
    quotes: tuple[str, ...]
    """The longest first."""
    chapter: int | None
    """The file of the one chapter that it names, or that its heading does."""


def pieces_of(notes: str, legend: Legend) -> Iterator[Piece]:
    """Yields a note for each paragraph or item of a list, and for each further quote in one."""
    heading_names = None
    for heading, paragraph in _paragraphs(notes):
        if heading:
            heading_names = chapter_named(heading, legend)
        named = chapter_named(paragraph, legend) or heading_names
        for index, text in enumerate(_by_quote(paragraph)):
            kind = _KIND.search(_QUOTED.sub("“”", text))
            yield Piece(
                f"{heading}\n{text}" if heading and not index else text,
                kind[1].lower() if kind else NOTE,
                quotes_in(text),
                chapter_named(text, legend) or named,
            )


def quotes_in(text: str) -> tuple[str, ...]:
    """What a text quotes. A turn of phrase is short, so those come last."""
    quotes = [next(filter(None, found.groups())) for found in _QUOTED.finditer(text)]
    quotes = [re.sub(r"(?m)^ *> ?", "", quote).strip() for quote in quotes]
    return tuple(sorted(filter(None, quotes), key=lambda quote: len(quote.split()) < 3))


def chapter_named(text: str, legend: Legend) -> int | None:
    """The file of the chapter that a text names outside its quotes, if it names just one."""
    files: set[int] = set()
    for name in _NAMES_A_CHAPTER.findall(_QUOTED.sub("", text)):
        if legend.chapters:
            files.update(file for each in legend.candidates(name) for file in each)
        elif digits := re.search(r"\d+", name):
            files.add(int(digits[0]))
        elif count := labels.count_in(name.title()):
            files.add(count.number)
    return files.pop() if len(files) == 1 else None


def _paragraphs(notes: str) -> Iterator[tuple[str, str]]:
    """Yields each paragraph or item, with the headings that stand right above it."""
    headings: list[str] = []
    quotation = ""
    for block in _blocks(notes):
        if _HEADING.fullmatch(block) and not quotation and not _QUOTED.search(block):
            headings.append(block)
        elif all(line.lstrip().startswith(">") for line in block.split("\n")):
            if quotation:
                yield "\n".join(headings), quotation.rstrip()
                headings = []
            quotation = f"{block}\n\n"  # What is said of it follows.
        else:
            yield "\n".join(headings), quotation + block
            headings, quotation = [], ""
    if quotation:
        yield "\n".join(headings), quotation.rstrip()
    elif headings:
        yield "", "\n".join(headings)


def _blocks(notes: str) -> Iterator[str]:
    block: list[str] = []
    for line in (*notes.split("\n"), ""):
        is_blank = not line.strip() or _RULE.fullmatch(line)
        if block and (is_blank or _ends_above(block[-1], line)):
            yield "\n".join(block).strip()
            block = []
        if not is_blank:
            block.append(line.rstrip())


def _ends_above(above: str, line: str) -> bool:
    """Whether a new note begins at this line, though no blank line sets it off."""
    if above.startswith("#") or (line.startswith(">") and not above.startswith(">")):
        return not above.endswith(":") or above.startswith("#")
    if not _OPENS_A_NOTE.match(line):
        return False
    # A wrapped sentence may happen to go on with the name of a chapter.
    is_in_a_sentence = line.startswith("chapter") and above[-1].isalpha() and len(above) > 55
    return not is_in_a_sentence


def _by_quote(paragraph: str) -> list[str]:
    """Cuts a paragraph before each sentence that quotes another passage."""
    quotes = [found.span() for found in _QUOTED.finditer(paragraph) if len(found[0].split()) > 3]
    if len(quotes) < 2:
        return [paragraph]
    cuts = [0]
    for (_, last_end), (start, _) in pairwise(quotes):
        breaks = [each.end() for each in _SENTENCE_BREAK.finditer(paragraph, last_end, start + 1)]
        if breaks and not _SUGGESTS.match(paragraph, breaks[-1]):
            cuts.append(breaks[-1])
    return [paragraph[start:end].strip() for start, end in pairwise([*cuts, len(paragraph)])]
