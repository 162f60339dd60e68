"""Merges the footnotes, which are matched by their words since their labels do not travel."""

from collections.abc import Iterable, Iterator

from vellum.desks.book.merging.paragraphs import Merged, ParagraphMerger
from vellum.desks.book.merging.version import Version, plain_text
from vellum.desks.book.prose.blocks import Kind
from vellum.desks.book.prose.matching import match
from vellum.desks.book.prose.typed import TypedBlock, notes_cited


class NoteMerger:
    """Tells the paragraph merger whose footnote is whose, and afterwards merges their words."""

    def __init__(self, versions: tuple[Version, Version, Version], merger: ParagraphMerger) -> None:
        self._base, self._mine, self._theirs = versions
        self._merger = merger
        self._my_bases = _matched(self._mine, self._base)
        self._their_bases = _matched(self._theirs, self._base)
        mine_by_base = {base: mine for mine, base in self._my_bases.items()}
        cited = cited_by(self._base.blocks.values()) if self._their_bases else set()
        for theirs, base in self._their_bases.items():
            if base in mine_by_base:
                merger.my_notes[theirs] = mine_by_base[base]
            if base not in cited:
                merger.uncited.add(theirs)
        for theirs, mine in _matched(self._theirs, self._mine).items():
            if theirs not in self._their_bases and mine not in self._my_bases:
                merger.my_notes[theirs] = mine
        self._rivals = {mine: theirs for theirs, mine in merger.my_notes.items()}
        self._cited_here = cited_by(self._mine.blocks.values()) if self._mine.notes else set()

    def of_mine(self, note: str, cited: set[str]) -> Merged:
        """One of the author's footnotes, given all that the merged prose cites."""
        mine = self._mine.notes[note]
        base = self._base.notes.get(self._my_bases.get(note, ""))
        theirs = self._theirs.notes.get(self._rivals.get(note, ""), [])
        is_wanted = note in cited or note not in self._cited_here
        if not theirs and is_wanted:
            return Merged(mine)
        if not base:
            merged = self._merger.rivals(mine, theirs)
        else:
            merged = self._merger.merge(base, mine, theirs)
            if theirs and not is_wanted and not merged.is_conflict:
                return self._merger.merge(base, merged.blocks, ())  # Its marker was cut.

        def as_mine(blocks: Iterable[TypedBlock]) -> list[TypedBlock]:
            own = mine[0]
            return [
                b._replace(label=own.label, origin=own.origin, is_at_foot=own.is_at_foot)
                for b in blocks
            ]

        return Merged(as_mine(merged.blocks), merged.theirs and as_mine(merged.theirs))

    def only_theirs(self, cited: set[str]) -> Iterator[tuple[str, Merged]]:
        """Yields each footnote that the author has not got, if it is cited now or is news."""
        for note, blocks in self._theirs.notes.items():
            if note in self._merger.my_notes:
                continue
            base = self._base.notes.get(self._their_bases.get(note, ""))
            if note in cited or not base:
                yield note, Merged(self._merger.taken(blocks))
            else:
                yield note, self._merger.merge(base, (), blocks)


def cited_by(blocks: Iterable[TypedBlock]) -> set[str]:
    """The footnotes that the prose among these blocks cites."""
    return {note for block in blocks if block.kind is not Kind.NOTE for note in notes_cited(block)}


def _matched(version: Version, other: Version) -> dict[str, str]:
    """The other version's footnote for each of this one's that it has."""
    own, others = list(version.notes), list(other.notes)
    links = match(_texts(other), _texts(version)).links
    return {own[link.new.start]: others[link.old.start] for link in links}


def _texts(version: Version) -> list[str]:
    return [" ".join(plain_text(block.text) for block in note) for note in version.notes.values()]
