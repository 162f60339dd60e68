"""Tells by what a folder's file holds that it is notes, or is private."""

from vellum.core.patterns import regex
from vellum.core.wording import slug
from vellum.desks.book.importing.folders.names import is_notes, names_a_division
from vellum.desks.book.importing.passages import SourceText
from vellum.desks.book.prose.headings import Rank, read_heading

_LIST_LINE = regex(r"\s*(?:[-*+•|#]|\d+[.)])\s")
_KINDS_OF_NOTE = regex(
    r"(?:character|location|place|research|worldbuilding|daily|daily-note|note)s?"
)


def is_private(source: SourceText) -> bool:
    """Whether its frontmatter says that it is not for the book."""
    said = {name: str(value).lower() for name, value in source.fields.items()}
    return said.get("private") in ("true", "yes") or said.get("compile") in ("false", "no")


def are_notes(stem: str, source: SourceText, *, has_place: bool, is_stray: bool) -> bool:
    """Whether a text is notes. One with a place of its own among the chapters has to look it."""
    headings = [h for p in source.passages[:1] if (h := read_heading(p.text)) and h.word]
    is_one_chapter = bool(headings) and headings[0].form is Rank.CHAPTER
    in_lists = sum(p.words for p in source.passages if _LIST_LINE.match(p.markdown))
    is_list = in_lists * 2 > source.words and sum(bool(p.words) for p in source.passages) > 1
    has_items = any(_LIST_LINE.match(p.markdown) and not p.rank for p in source.passages)
    if _is_tagged_as_note(source) and not (names_a_division(stem) or headings):
        return True
    if not is_notes(stem):
        return is_stray and is_list and has_items and not is_one_chapter
    if has_place:
        return is_list and has_items
    calls_itself = is_one_chapter and slug(headings[0].title) == slug(stem)
    return not calls_itself


def _is_tagged_as_note(source: SourceText) -> bool:
    """Whether its frontmatter has `tags: [character]`, `type: place` or the like."""
    values = (source.fields.get(name) for name in ("tags", "tag", "type"))
    tags = (tag for value in values for tag in (value if isinstance(value, list) else [value]))
    return any(_KINDS_OF_NOTE.fullmatch(slug(tag)) for tag in tags if isinstance(tag, str))
