"""What each idea's sources said when it was last written or confirmed, and which now differ.

The journal holds it as a fold: each record has only what was new. A citation that no record
knows is never flagged, and the next verb takes note of its source as it then is.
"""

from collections.abc import Collection, Mapping, Sequence
from functools import cache, cached_property
from typing import NamedTuple

from vellum.core.storage.change import Change
from vellum.core.storage.events import event
from vellum.core.storage.journal import Journal, Recorder
from vellum.desks.board import layout
from vellum.desks.board.ledger import CREATE, HAND_EDIT, MERGE, RECHECK, Deed
from vellum.desks.board.read.pages import BoardPage
from vellum.desks.board.read.wording import wording_of

Hashes = dict[str, str]


@event("seen")
class Seen(NamedTuple):
    """The wording of ideas, and that of their sources when each idea last took account of them."""

    subject: str
    """The workspace's folder."""
    ideas: dict[str, str]
    sources: dict[str, dict[str, str]]
    """By idea, then by source. A hash is empty for a source that the idea no longer cites."""


class Grounds:
    """Compares the sources that live ideas cite with the journal's record of them."""

    def __init__(
        self, journal: Journal, folder: str, cited: Mapping[BoardPage, Sequence[BoardPage]]
    ) -> None:
        self.cited = cited
        """From each live idea to its sources."""
        self._folder = folder
        self._wording = cache(wording_of)
        self._ideas: Hashes = {}
        self._sources: dict[str, Hashes] = {}
        for record in journal.records:
            if record.is_a(Seen) and (seen := record.read(Seen)).subject == folder:
                self._take(seen)

    def _take(self, seen: Seen) -> None:
        self._ideas.update(seen.ideas)
        for name, sources in seen.sources.items():
            merged = self._sources.get(name, {}) | sources
            self._sources[name] = {source: was for source, was in merged.items() if was}

    def _seen_by(self, idea: BoardPage) -> Hashes:
        """Returns the recorded hash of each source that an idea cites, following any that moved."""
        known = self._sources.get(_name(idea), {})
        cited = {source.subject for source in self.cited[idea]}
        seen = {source: was for source, was in known.items() if source in cited}
        gone = [source for source in known if source not in cited]
        new = [source for source in self.cited[idea] if source.subject not in known]
        for source in new:
            moved = [old for old in gone if old.rpartition("/")[2] == source.stem]
            if not moved and len(gone) == len(new) == 1 and not self._is_reworded(idea):
                moved = gone  # The same link leads to another name.
            if len(moved) == 1:
                seen[source.subject] = known[moved[0]]
        return seen

    def _is_reworded(self, idea: BoardPage) -> bool:
        return self._ideas.get(_name(idea)) != self._wording(idea)

    @cached_property
    def changed(self) -> dict[BoardPage, list[BoardPage]]:
        """The ideas with a source that has changed, each with those sources."""
        found: dict[BoardPage, list[BoardPage]] = {}
        for idea, sources in self.cited.items():
            seen = self._seen_by(idea)
            for source in sources:
                was = seen.get(source.subject)
                if was and not source.document.problem and was != self._wording(source):
                    found.setdefault(idea, []).append(source)
        return found

    @property
    def unwatched(self) -> list[BoardPage]:
        """The ideas that cite a source of which there is no record yet."""
        return [idea for idea, to in self.cited.items() if len(self._seen_by(idea)) < len(to)]

    def record(
        self, change: Change, before: "Grounds", deeds: Sequence[Deed], unlogged: Collection[str]
    ) -> None:
        """Notes the sources of the ideas that a verb wrote or confirmed, and any new citation."""
        actions = {subject: deed.action for deed in deeds for subject in deed.subjects}
        seen = Seen(self._folder, {}, {})
        for idea, sources in self.cited.items():
            name, action = _name(idea), actions.get(idea.subject)
            known = self._sources.get(name, {})
            if not (sources or known):
                continue
            is_reworded = self._is_reworded(idea)
            now = {s.subject: self._wording(s) for s in sources if not s.document.problem}
            if action in (CREATE, RECHECK) or (action == HAND_EDIT and is_reworded):
                due = self._seen_by(idea) | now
            elif action == MERGE:
                due = now | before._outdated([s for s in actions if actions[s] == MERGE])
            else:
                due = now | self._seen_by(idea)
            # An edit that is not logged yet stays new, so that logging it counts as writing.
            if name not in self._ideas or idea.subject not in unlogged:
                due = dict.fromkeys(known, "") | due
                if is_reworded:
                    seen.ideas[name] = self._wording(idea)
            if news := {source: was for source, was in due.items() if known.get(source) != was}:
                seen.sources[name] = news
        if seen.ideas or seen.sources:
            Recorder(change, layout.DESK).add(seen)
            self._take(seen)
            vars(self).pop("changed", None)

    def _outdated(self, subjects: Collection[str]) -> Hashes:
        """Returns the recorded hash of each source that has changed under one of these ideas."""
        return {
            source.subject: self._seen_by(idea)[source.subject]
            for idea, sources in self.changed.items()
            if idea.subject in subjects
            for source in sources
        }


def _name(idea: BoardPage) -> str:
    return idea.stem.lower()
