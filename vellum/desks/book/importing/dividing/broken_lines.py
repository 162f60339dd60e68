"""A title or a byline that a title page breaks over several headings."""

from collections.abc import Sequence
from itertools import combinations, pairwise, takewhile

from vellum.core.wording import slug
from vellum.desks.book.importing.passages import Passage, PassageStyle
from vellum.desks.book.prose.headings import Rank, looks_like_title, read_heading

_BY = frozenset({"by", "par", "von", "por", "di", "door"})
_LONGEST_LINE = 30
_LONGEST_NAME = 6
"""Words."""


def broken_lines(front: Sequence[Passage], facts: dict[str, str]) -> dict[int, PassageStyle]:
    """The roles, by index, of `By` above a name, and of lines that spell out the known title."""
    page = takewhile(_may_be_on_title_page, front)
    shown = [(index, passage) for index, passage in enumerate(page) if passage.words]
    if not any(passage.rank for _, passage in shown):
        return {}
    roles = {}
    for (index, line), (below, name) in pairwise(shown):
        is_name = name.words <= _LONGEST_NAME and looks_like_title(name.text)
        if line.text.lower().rstrip(":") in _BY and is_name and not read_heading(name.text):
            roles = {index: PassageStyle.FURNITURE, below: PassageStyle.BYLINE}
            break
    title = slug(facts.get("title", ""))
    for first, last in combinations(range(len(shown)), 2):
        lines = dict(shown[first : last + 1])
        if title and slug(" ".join(line.text for line in lines.values())) == title:
            return roles | dict.fromkeys(lines, PassageStyle.FURNITURE)
    return roles


def _may_be_on_title_page(passage: Passage) -> bool:
    said = read_heading(passage.text)
    is_story = said is not None and said.form in (Rank.CHAPTER, Rank.NAMED)
    return passage.words <= _LONGEST_LINE and not is_story
