"""Finds footnotes and margin comments, whether the markup names them or only links to them."""

import re
from itertools import pairwise
from typing import NamedTuple
from xml.etree.ElementTree import Element

from vellum.core.patterns import regex
from vellum.desks.book.importing.web.pages import Pages
from vellum.desks.book.importing.web.tree import (
    BLOCKS,
    HEADINGS,
    kinds_of,
    text_of,
    types_of,
    words_in,
)
from vellum.desks.book.prose.inline import TextRun, plain

_PAGE_NUMBERS = frozenset({"pagenum", "pageno", "pagenumber", "lnum", "linenum"})
BACKLINKS = frozenset({"backlink", "footnoteback", "marker", "referrer"})
NOTE_LISTS = frozenset({"footnotes", "endnotes", "rearnotes"})

_NOTES = frozenset({"footnote", "endnote", "rearnote"})
_MARKER = regex(
    r"""
    [\[({（]? \s*
    (?: [注註※]? \d{1,4} [a-z]? | [A-Za-z] | [ivxlc]{1,7} | [*†‡§¶※]+ )
    \s* [\])}）]? \.?
    """,
    re.VERBOSE,
)
_WORDED_MARKER = regex(r"[^\W\d]{1,9}\.? ?\d{1,4}")
# How Word, LibreOffice and Google Docs name their notes and comments.
_NOTE_NAME = regex(r"_?(?:ftnt?|edn|sd(?:foot|end)note)\d+(?:sym)?")
_COMMENT_NAME = regex(r"(?:cmnt|_msocom_)\d+")
_LONGEST_PAGE_NUMBER = 3
"""Words."""
_LONGEST_NOTE = 12
"""Paragraphs, of a note that has nothing around it to say where it ends."""


class Note(NamedTuple):
    """A footnote or a comment, as the page holds it."""

    page: str
    elements: tuple[Element, ...]
    is_comment: bool = False


def is_marker(text: str) -> bool:
    """Whether text only points to a note, as `[12]` and `†` do."""
    return not text or bool(_MARKER.fullmatch(text))


def is_only_marker(pages: Pages, link: Element) -> bool:
    """Whether a link has no words of the sentence: it is a marker, or a raised `note 3`."""
    text = text_of(link)
    return is_marker(text) or (_is_raised(pages, link) and bool(_WORDED_MARKER.fullmatch(text)))


def _is_raised(pages: Pages, link: Element) -> bool:
    return any(each.tag == "sup" for each in (*link, pages.parents[link]))


def is_page_number(element: Element) -> bool:
    """Whether it marks a page or a line of a printed edition."""
    is_called_so = "pagebreak" in types_of(element) or kinds_of(element) & _PAGE_NUMBERS
    return bool(is_called_so) and words_in(element) <= _LONGEST_PAGE_NUMBER


def find_notes(pages: Pages) -> dict[Element, Note]:
    """Each link that cites a note, with the note."""
    page_of = {page.body: page.name for page in pages.all}
    found: dict[Element, Note] = {}
    for name, link in pages.elements():
        target = pages.target(name, link.get("href", "")) if link.tag == "a" else None
        note = None if target is None else _note_at(pages, link, target)
        if note is not None and note not in pages.around(link) and link not in pages.around(note):
            *_, body = pages.around(note)
            is_comment = bool(_COMMENT_NAME.fullmatch(link.attrib["href"].partition("#")[2]))
            found[link] = Note(page_of[body], (note,), is_comment)
    bodies = {note.elements[0] for note in found.values()}
    found = {link: note for link, note in found.items() if bodies.isdisjoint(pages.around(link))}
    marked = {note for link, note in found.items() if is_only_marker(pages, link)}
    # `See Note 1` is only a cross-reference, if the note has a marker elsewhere.
    found = {a: note for a, note in found.items() if note not in marked or is_only_marker(pages, a)}
    return _with_later_paragraphs(pages, found)


def _note_at(pages: Pages, link: Element, target: Element) -> Element | None:
    """The note that a link leads to, or None if it leads to something else."""
    label = text_of(link)
    fragment = link.attrib["href"].partition("#")[2]
    is_named = bool(_NOTE_NAME.fullmatch(fragment) or _COMMENT_NAME.fullmatch(fragment))
    if kinds_of(link) & {"backlink", "footnoteback"} or is_page_number(target):
        return None
    block = _block_at(pages, target, is_named)
    if block is None or block.tag in HEADINGS or block.tag == "body":
        return None
    if is_named or (kinds_of(block) & _NOTES and (block is target or is_marker(label))):
        return block
    if any(each.tag in HEADINGS for each in block.iter()):
        return None
    if "noteref" in kinds_of(link):
        return block
    if not (label and is_only_marker(pages, link)) or pages.order[block] < pages.order[link]:
        return None
    if text_of(_block_around(pages, link)) == label:  # An entry in a contents list.
        return None
    is_raised = not label.isalnum() or _is_raised(pages, link)
    if block.tag == "li":
        return block if is_raised else None
    number = re.escape(label.strip("[](){}. "))
    opening = re.match(rf"(?i)\W*{number}(?!\d)\W*\w", text_of(block))
    has_way_back = any(each.get("href") for each in block.iter("a"))
    return block if opening and (is_raised or has_way_back) else None


def _block_around(pages: Pages, element: Element) -> Element:
    return next((each for each in pages.around(element) if each.tag in BLOCKS), element)


def _block_at(pages: Pages, target: Element, is_named: bool) -> Element | None:
    """The whole of the note that an anchor stands in, or just before."""
    block = _block_around(pages, target)
    if block is not target and target in block and not kinds_of(block) & _NOTES:
        later = [each for each in block[list(block).index(target) :][:2] if each.tag in BLOCKS]
        if later and not (target.tail or "").strip() and not text_of(target):
            block = later[0]
        elif sum(each.tag in BLOCKS for each in block) > 1 and not is_named:
            return None
    parent = pages.parents.get(block)
    if parent is None or parent.tag not in ("div", "aside", "li") or block.tag != "p":
        return block
    is_wrapper = is_named or parent.tag == "li" or kinds_of(parent) & _NOTES
    if not is_wrapper or parent.find("p") is not block:
        return block
    later = parent.findall("p")[1:]
    is_shared = any(each.find(".//a") is not None and _opens_with_marker(each) for each in later)
    return block if is_shared else parent


def _opens_with_marker(paragraph: Element) -> bool:
    word = text_of(paragraph).partition(" ")[0]
    return bool(word) and not word.isalpha() and is_marker(word)


def _with_later_paragraphs(pages: Pages, found: dict[Element, Note]) -> dict[Element, Note]:
    """Gives a note in a plain row of notes the paragraphs that stand before the next one."""
    first_cited = {note.elements[0]: link for link, note in reversed(found.items())}
    places: dict[Element, int] = {}
    whole: dict[Element, tuple[Element, ...]] = {}
    for note, following in pairwise(sorted(first_cited, key=pages.order.__getitem__)):
        parent = pages.parents[note]
        is_in_row = pages.order[first_cited[following]] < pages.order[note]
        if note.tag != "p" or pages.parents[following] is not parent or not is_in_row:
            continue
        if note not in places:
            places.update((child, place) for place, child in enumerate(parent))
        between = parent[places[note] + 1 : places[following]]
        is_prose = all(e.tag in ("p", "blockquote") and not _opens_with_marker(e) for e in between)
        if is_prose and len(between) <= _LONGEST_NOTE:
            whole[note] = (note, *between)
    return {
        link: note._replace(elements=whole.get(note.elements[0], note.elements))
        for link, note in found.items()
    }


def without_label(runs: list[TextRun], marker: str) -> list[TextRun]:
    """A note's first paragraph, less its own number or what a link back has left of that."""
    label = re.escape(marker.strip("[](){}. "))
    first = next((run for run in runs if run.text.strip()), TextRun(""))
    is_set_apart = first.text.strip() == marker and "sup" in first.styles
    bare = label if is_set_apart or not marker.isalnum() else rf"{label}[.:)]"
    pattern = rf"\s*(?:[\[({{]\s*(?:{label})?\s*[\])}}]|(?:{bare}[.:)]?|[.:)])(?!\S))"
    match = re.match(pattern, plain(runs), re.IGNORECASE)
    surplus = match.end() if match else 0
    kept = []
    for run in runs:
        if surplus < len(run.text) or not run.text:
            kept.append(run._replace(text=run.text[surplus:]))
        surplus = max(0, surplus - len(run.text))
    return kept
