"""What becomes of each page: whether it stays, joins another or goes, and what it is called."""

from collections.abc import Iterator
from typing import NamedTuple

from vellum.core.wording import slug
from vellum.desks.book.merging.correspondence import Correspondence
from vellum.desks.book.merging.ordering import Node, Order
from vellum.desks.book.merging.sides import Side
from vellum.desks.book.merging.version import CHAPTERS, Names, Version, plain_text
from vellum.desks.book.prose.headings import read_heading


class Missing(NamedTuple):
    """A page of the author's that the other side's file lacks."""

    page: int
    is_changed_here: bool
    """The author has worked on it since, so it is never removed."""


class Opening(NamedTuple):
    """How a page of the merged book begins."""

    mine: int | None
    """The author's page that it continues."""
    theirs: int | None
    division: str
    renamed: dict[str, str]
    """The `Names` that it takes from their file."""
    disputed: dict[str, str]
    """Their `Names`, where the author has changed the same one."""
    split_from: int | None = None


class Structure:
    """Decides about the pages. With `removes`, a chapter that their file lacks is dropped."""

    def __init__(self, matched: Correspondence, *, removes: bool) -> None:
        self._matched = matched
        base, side = matched.base, matched.their_side
        absent = (page for page in range(len(base.pages)) if page not in side.pages)
        self.lacking = {page for page in absent if side.heir_of(page) is None}
        self.missing = list(self._missing())
        self.removed = {
            page
            for page, is_changed_here in self.missing
            if removes and not is_changed_here and matched.mine.pages[page].is_chapter
        }
        """The author's pages that go."""

    def _missing(self) -> Iterator[Missing]:
        matched = self._matched
        for page in sorted(self.lacking):
            mine = matched.my_side.pages.get(page)
            if mine is not None and matched.mine.places_of(mine):
                was = [matched.base.texts[place] for place in matched.base.places_of(page)]
                now = [matched.mine.texts[place] for place in matched.mine.places_of(mine)]
                yield Missing(mine, was != now)

    def is_spared(self, node: Node) -> bool:
        """Whether their file lacks this only because it lacks the whole page."""
        matched = self._matched
        return node.version == "base" and matched.base.page_at[node.place] in self.lacking

    def is_in_spared_page(self, place: int) -> bool:
        """Whether a place of the author's lies in a page that their file lacks."""
        matched = self._matched
        return self.is_spared(matched.my_nodes[matched.mine.starts[matched.mine.page_at[place]]])

    def opening(self, node: Node) -> Opening | None:
        """The page that this start opens, or None if its text runs on from the page above."""
        matched = self._matched
        mine = _page(matched.mine, matched.in_mine.get(node))
        theirs = _page(matched.theirs, matched.in_theirs.get(node))
        base = _page(matched.base, matched.in_base.get(node))
        if mine is None:
            if theirs is None or (base is not None and self._is_gone(base, matched.my_side)):
                return None
            return self._new(theirs)
        page = matched.mine.pages[mine]
        if theirs is None:
            may_join = base is not None and page.is_chapter and base not in self.lacking
            if may_join and self._is_gone(base or 0, matched.their_side):
                return None
            return Opening(mine, None, page.division, {}, {})
        was = None if base is None else matched.base.pages[base].names
        return Opening(
            mine,
            theirs,
            page.division,
            *_renaming(was, page.names, matched.theirs.pages[theirs].names),
        )

    def _is_gone(self, page: int, side: Side) -> bool:
        """Whether a page that this side cut or joined stays so.

        A join does not, if the other side has moved the two apart.
        """
        matched = self._matched
        heir = side.heir_of(page)
        if heir is None:
            return True
        other: Order = matched.my_order if side is matched.their_side else matched.their_order
        starts = matched.base.starts[max(page - 1, 0) : page + 1]
        is_parted = any(matched.base_nodes[start] in other.placed for start in starts)
        return side.version.pages[heir].is_chapter and not is_parted

    def _new(self, theirs: int) -> Opening | None:
        """A page that only their file has. It is a split if most of its text is the author's."""
        matched = self._matched
        page, places = matched.theirs.pages[theirs], matched.theirs.places_of(theirs)
        old = [own for at in places for own in matched.in_mine.get(matched.their_nodes[at], ())]
        source = matched.mine.page_at[old[0]] if old else None
        if source is not None and not matched.mine.pages[source].is_chapter:
            if not page.names.heading:
                return None  # Only a guess, where untitled pages of matter have run together.
            source = None
        division = page.division if source is None else CHAPTERS
        if matched.mine.size(old) * 2 < matched.theirs.size(places):
            source = None
        return Opening(None, theirs, division, page.names._asdict(), {}, source)


def _page(version: Version, places: list[int] | None) -> int | None:
    return version.page_at[places[0]] if places else None


def _renaming(
    base: Names | None, mine: Names, theirs: Names
) -> tuple[dict[str, str], dict[str, str]]:
    """The names to take from their page, and those that both sides changed."""
    renamed: dict[str, str] = {}
    disputed: dict[str, str] = {}
    if not theirs.heading:  # A page that lost its heading says nothing of its name.
        return renamed, disputed
    for field in Names._fields:
        own, other = getattr(mine, field), getattr(theirs, field)
        was = None if base is None else getattr(base, field)
        if _is_same(field, other, own) or (was is not None and _is_same(field, other, was)):
            continue
        if was is not None and _is_same(field, own, was):
            renamed[field] = other
        elif other and field in ("title", "part"):
            disputed[field] = other
    return renamed, disputed


def _is_same(field: str, first: str, second: str) -> bool:
    """Whether two names read alike. Numbered labels all do, since the book deals those out."""
    if field == "label" and is_numbered(first) and is_numbered(second):
        return True
    if field in ("label", "part"):
        return slug(first) == slug(second)
    return plain_text(first).rstrip(".") == plain_text(second).rstrip(".")


def is_numbered(label: str) -> bool:
    """Whether a label is one of a series, as `Chapter 7` is and `Prologue` is not."""
    heading = read_heading(label)
    return heading is not None and heading.number is not None
