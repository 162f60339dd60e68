"""Merges two versions of a whole book that both came from a third."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from vellum.core.wording import slug
from vellum.desks.book.merging.correspondence import Correspondence
from vellum.desks.book.merging.notes import NoteMerger, cited_by
from vellum.desks.book.merging.ordering import Node
from vellum.desks.book.merging.paragraphs import Merged, ParagraphMerger, Source
from vellum.desks.book.merging.retyping import habits_of
from vellum.desks.book.merging.setting import Draft, set_pages
from vellum.desks.book.merging.structure import Missing, Opening, Structure
from vellum.desks.book.merging.version import CHAPTERS, Version
from vellum.desks.book.prose.alignment import heaviest_in_order
from vellum.desks.book.prose.blocks import Kind
from vellum.desks.book.prose.markdown import as_comment
from vellum.desks.book.prose.typed import TypedBlock, label_from, private_block


class MergedPage(NamedTuple):
    """One page of the merged book."""

    opening: Opening
    body: str
    absorbs: tuple[int, ...]
    """The author's pages that are joined into it."""
    conflicts: int
    is_moved: bool


class Doubts(NamedTuple):
    """Paragraphs, as `Version.texts` has them, of which it is not sure which side changed them."""

    mine: frozenset[str] = frozenset()
    """The author's, which the other side may have changed back."""
    theirs: frozenset[str] = frozenset()
    """Theirs, or for a cut the base's, which may only be as they were before the base."""


NO_DOUBTS = Doubts()


class MergedBook(NamedTuple):
    """The result of a merge. A page of the author's that none continues or absorbs is removed."""

    pages: list[MergedPage]
    missing: list[Missing]
    removed: list[int]
    lacking: list[int]
    """The base's pages that their file has little or nothing of."""
    is_whole: bool
    """Whether it holds most of the base, unlike an excerpt."""


def merge_book(
    base: Version,
    mine: Version,
    theirs: Version,
    source: Source,
    *,
    removes: bool = False,
    doubts: Doubts = NO_DOUBTS,
) -> MergedBook:
    """Lays their changes over the author's version. Where the two clash, both are kept.

    With an empty base, every difference is a conflict. With `removes`, a chapter that they lack is
    dropped. Each difference that is in doubt is a conflict too.
    """
    return _Merge(Correspondence(base, mine, theirs), source, removes, doubts).run()


class _Merge:
    def __init__(
        self, matched: Correspondence, source: Source, removes: bool, doubts: Doubts
    ) -> None:
        self._matched, self._source, self._doubts = matched, source, doubts
        self._structure = Structure(matched, removes=removes)
        versions = matched.base, matched.mine, matched.theirs
        habits = cache(
            lambda: habits_of("\n".join(p.body for p in matched.mine.pages), source.language)
        )
        self._merger = ParagraphMerger(versions, source, habits)
        self._notes = NoteMerger(versions, self._merger)

    def run(self) -> MergedBook:
        matched = self._matched
        drafts = self._drafts()
        self._merge_notes(drafts)
        drafts = [draft for draft in drafts if not self._is_left_empty(draft)]
        bodies = set_pages(drafts, matched, self._merger, self._source)
        moved = _out_of_order(drafts, matched)
        pages = [
            MergedPage(
                draft.opening,
                body,
                tuple(draft.absorbs),
                draft.conflicts,
                draft.opening.mine in moved,
            )
            for draft, body in zip(drafts, bodies, strict=True)
        ]
        shared = matched.their_side.shared.total()
        is_whole = shared * 2 > matched.base.size(range(len(matched.base.texts)))
        structure = self._structure
        return MergedBook(
            pages, structure.missing, sorted(structure.removed), sorted(structure.lacking), is_whole
        )

    def _drafts(self) -> list[Draft]:
        """The pages, each with what stands in it. The author's footnotes are not merged yet."""
        matched = self._matched
        drafts: list[Draft] = []
        parts: list[Merged] = []
        absorbed: list[int] = []
        for node in matched.order:
            places = matched.in_mine.get(node, [])
            is_removed = places and matched.mine.page_at[places[0]] in self._structure.removed
            if is_removed and node not in matched.in_theirs:
                continue
            if not node.is_start:
                parts.append(self._merged(node))
            elif opening := self._structure.opening(node):
                # What lost its own page above the first that is left goes into that one.
                parts, absorbed = ([], []) if drafts else (parts, absorbed)
                drafts.append(Draft(opening, parts, absorbed))
            else:
                absorbed += (matched.mine.page_at[place] for place in places)
                parts += self._lost_title(node)
            parts += (Merged([rider]) for at in places for rider in matched.mine.riders.get(at, ()))
        return drafts

    def _lost_title(self, node: Node) -> Iterator[Merged]:
        """Keeps, as a comment, the new title of a chapter that the author has joined or removed."""
        matched = self._matched
        if node in matched.in_base and node in matched.in_theirs:
            was = matched.base.page_of(node.place).names.title
            now = matched.theirs.page_of(matched.in_theirs[node][0]).names.title
            if slug(now) not in ("", slug(was)):
                note = f"{self._source.name} calls the chapter that began here “{now}”."
                yield Merged([private_block(as_comment(note))])

    def _merged(self, node: Node) -> Merged:
        matched, merger = self._matched, self._merger
        my_places = matched.in_mine.get(node, [])
        base = _blocks(matched.base, matched.in_base.get(node, []))
        mine = _blocks(matched.mine, my_places)
        theirs = _blocks(matched.theirs, matched.in_theirs.get(node, []))
        is_added_here = bool(mine) and not base
        is_spared = self._structure.is_spared(node) or (
            is_added_here and self._structure.is_in_spared_page(my_places[0])
        )
        is_picture = not any(matched.base.texts[at] for at in matched.in_base.get(node, ()))
        if not theirs and (is_spared or (base and is_picture and not self._source.holds_styles)):
            return Merged(mine)
        is_break = all(block.kind is Kind.BREAK for block in (*mine, *theirs))
        if base:
            if self._is_doubted(node) and not is_break:
                return merger.rivals(mine, theirs)
            return merger.merge(base, mine, theirs)
        is_stranded = node in matched.stranded
        if is_break:
            is_idle = is_stranded or (not mine and self._is_emptied_paragraph(node))
            return Merged(mine or (() if is_idle else merger.taken(theirs)))
        if (mine and theirs) or is_stranded or node in matched.unbased or self._is_doubted(node):
            return merger.rivals(mine, theirs)
        return Merged(mine or merger.taken(theirs))

    def _is_emptied_paragraph(self, node: Node) -> bool:
        """Whether a scene break of theirs is only the blank line that a cut left behind."""
        side = self._matched.their_side
        above = side.by_place.get(node.place - 1)
        if not self._source.infers_breaks or above is None:
            return False
        return above.old.stop in side.base.blocks and above.old.stop not in side.by_base

    def _is_doubted(self, node: Node) -> bool:
        if not any(self._doubts):
            return False
        matched = self._matched
        base = [matched.base.texts[at] for at in matched.in_base.get(node, ())]
        mine = [matched.mine.texts[at] for at in matched.in_mine.get(node, ())]
        theirs = [matched.theirs.texts[at] for at in matched.in_theirs.get(node, ())]
        if mine != base and not self._doubts.mine.isdisjoint(mine):
            return True
        if not base and theirs and self._is_in_new_page(node):
            return False  # The author is shown that a chapter is new, or is back.
        return theirs != base and not self._doubts.theirs.isdisjoint(theirs or base)

    def _is_in_new_page(self, node: Node) -> bool:
        matched = self._matched
        start = matched.theirs.starts[matched.theirs.page_at[matched.in_theirs[node][0]]]
        return matched.their_nodes[start].version == "theirs"

    def _merge_notes(self, drafts: list[Draft]) -> None:
        """Merges each footnote where it stands, and adds theirs to the page that cites them."""
        if not (self._matched.mine.notes or self._matched.theirs.notes):
            return
        homes = {note: draft for draft in reversed(drafts) for note in cited_by(draft.blocks())}
        cited = set(homes)
        for draft in drafts:
            draft.parts[:] = [each for part in draft.parts for each in self._with_note(part, cited)]
        their_pages = {draft.opening.theirs: draft for draft in drafts}
        origins = {page.origin: number for number, page in enumerate(self._matched.theirs.typed)}
        for note, merged in self._notes.only_theirs(cited):
            page = origins[self._matched.theirs.notes[note][0].origin]
            (homes.get(note) or their_pages.get(page) or drafts[-1]).parts.append(merged)

    def _with_note(self, part: Merged, cited: set[str]) -> list[Merged]:
        """Puts a merged footnote in the place of its first block, and nothing for the rest."""
        if not part.blocks or part.blocks[0].kind is not Kind.NOTE:
            return [part]
        block = part.blocks[0]
        note = label_from(block.label, block.origin)
        return (
            [self._notes.of_mine(note, cited)] if block == self._matched.mine.notes[note][0] else []
        )

    def _is_left_empty(self, draft: Draft) -> bool:
        """Whether a page that they split off has lost all its text to the author's cuts."""
        theirs = draft.opening.theirs
        if draft.opening.mine is not None or theirs is None or draft.absorbs:
            return False
        return bool(self._matched.theirs.places_of(theirs)) and not any(
            True for _ in draft.blocks()
        )


def _out_of_order(drafts: Sequence[Draft], matched: Correspondence) -> set[int]:
    """The author's chapters that move among the rest."""
    own = [draft.opening.mine for draft in drafts if draft.opening.division == CHAPTERS]
    order = [page for page in own if page is not None]
    sizes = [matched.mine.size(matched.mine.places_of(page)) + 1 for page in order]
    return set(order) - {order[at] for at in heaviest_in_order(order, sizes)}


def _blocks(version: Version, places: Sequence[int]) -> list[TypedBlock]:
    return [version.blocks[place] for place in places]
