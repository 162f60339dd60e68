"""What a file says of its own structure, as an EPUB does with its types and its contents."""

from itertools import pairwise

from vellum.core.wording import slug
from vellum.desks.book.importing.dividing.matter import is_matter_name
from vellum.desks.book.importing.dividing.openings import (
    UNTITLED,
    Lines,
    Openings,
    as_chapter,
    as_heading,
)
from vellum.desks.book.importing.passages import Declared, PassageStyle
from vellum.desks.book.prose.headings import Heading, Rank

MATTER = (Declared.FRONT, Declared.BACK)

_LONGEST_EPIGRAPH = 200
"""Words. An entry with more before the first one under it is a chapter, and not a part."""


def chapters(lines: Lines) -> Openings:
    """The chapters that the file declares."""
    starts = (i for i, p in enumerate(lines.passages) if p.declared is Declared.CHAPTER)
    found = {}
    for index in starts:
        heading = as_chapter(_name(lines, index))
        is_named = heading.form is Rank.NAMED
        found[index] = heading if is_named else heading._replace(form=Rank.CHAPTER)
    return found


def undeclared_parts(lines: Lines, chapters: Openings) -> Openings:
    """The parts, prologues and matter on pages of their own, where only chapters are declared."""
    around = lines.around(chapters)
    first = min(chapters)
    return {
        index: heading
        for index, heading in around.items()
        if index < first or lines.passages[index].opens_page or heading.form is Rank.PART
    }


def with_parts_and_matter(lines: Lines, found: Openings) -> Openings:
    """Adds the parts and the pages of matter that the file declares, however it is divided.

    A heading within such a page stays there.
    """
    if not lines.has_declarations:
        return found
    openings = {}
    is_in_matter = False
    for index, passage in enumerate(lines.passages):
        if passage.declared is not Declared.NONE or passage.opens_page:
            is_in_matter = passage.declared in MATTER
        if passage.declared is Declared.PART:
            openings[index] = as_heading(_name(lines, index), Rank.PART)
        elif passage.declared in MATTER:
            name = _own_name(lines, index)
            openings[index] = as_heading(name, Rank.MATTER)
        elif index in found and not (is_in_matter and found[index].form is not Rank.CHAPTER):
            openings[index] = found[index]
    return openings


def start_of_story(lines: Lines) -> int | None:
    """The first passage after the pages that are declared to be front matter."""
    is_in_front = False
    for index, passage in enumerate(lines.passages):
        if passage.declared is not Declared.NONE or passage.opens_page:
            is_in_front = passage.declared is Declared.FRONT
        if not is_in_front:
            return index
    return None


def nav_levels(lines: Lines) -> dict[int, Openings]:
    """For each depth of the contents, the entries down to it. One above others is a part."""
    entries = {i: p.nav_depth for i, p in enumerate(lines.passages) if p.nav_depth}
    levels = {}
    for depth in sorted(set(entries.values())):
        shown = [index for index in entries if entries[index] <= depth]
        found = {index: _entry(lines, index) for index in shown}
        for index, after in pairwise(shown):
            is_brief = lines.between(index, after) <= _LONGEST_EPIGRAPH
            is_above = entries[after] > entries[index]
            if is_above and is_brief and found[index].form is not Rank.MATTER:
                found[index] = as_heading(_name(lines, index), Rank.PART)
        if sum(heading.form is Rank.CHAPTER for heading in found.values()) > 1:
            levels[depth] = found
    return levels


def _entry(lines: Lines, index: int) -> Heading:
    label = lines.passages[index].nav_label
    if is_matter_name(label) or as_heading(label).form in (Rank.MATTER, Rank.CONTENTS):
        return as_heading(_own_name(lines, index), Rank.MATTER)
    name = _name(lines, index)
    if as_heading(name).form is Rank.PART or lines.passages[index].role is PassageStyle.PART:
        return as_heading(name, Rank.PART)
    return as_chapter(name) if name else UNTITLED


def _name(lines: Lines, index: int) -> str:
    """The heading of what begins at a passage: its own, or else its entry in the contents."""
    return _own_name(lines, index) or lines.passages[index].nav_label


def _own_name(lines: Lines, index: int) -> str:
    """The passage's text if it is a heading, and else nothing."""
    passage = lines.passages[index]
    heading = lines.headings.get(index)
    is_said = heading is not None and lines.is_sure(index, heading)
    is_listed = bool(passage.nav_label) and slug(passage.text) == slug(passage.nav_label)
    is_set_apart = passage.stands_out and passage.declared not in MATTER and lines.is_title(index)
    is_heading = passage.rank or is_said or is_listed or is_set_apart
    return passage.text if is_heading and passage.words else ""
