"""A design's files, in a directory or in place: how they are read, sealed and exported."""

from abc import ABC
from collections.abc import Container, Iterator, Sequence
from functools import cached_property
from typing import Self

from vellum.core.checks.errors import UnreadableError
from vellum.core.storage import objects
from vellum.core.storage.change import Change
from vellum.core.storage.files import Files
from vellum.core.wording import as_typed, counted, listed
from vellum.desks.tokens import layout
from vellum.desks.tokens.contract import ContractCheck, check_design, source_hash
from vellum.desks.tokens.difference.meaning import meaning_of
from vellum.desks.tokens.export.formats import FORMATS, Exports
from vellum.desks.tokens.export.sheet import Stamp
from vellum.desks.tokens.read.writeup import WriteupPage, load_page
from vellum.desks.tokens.runs.in_place import InPlace, in_place_of, paths_read
from vellum.desks.tokens.runs.roles import KIND, ROLES
from vellum.review.rounds import runs
from vellum.review.rounds.content import kept_part
from vellum.review.rounds.deliveries import Delivery
from vellum.review.rounds.events import GivenSource, Sealed
from vellum.review.rounds.sealed_files import SealedFiles
from vellum.review.rounds.sealed_work import part_of, stays_inside
from vellum.review.rounds.streams import start_run
from vellum.review.rounds.work import Work
from vellum.review.seal import Part, Seal, seal

_MOST_NAMED = 6


class DesignFiles(Work, ABC):
    """The side of a design that is about its files. `Design` adds its reviews and its gate."""

    KIND = KIND

    def __init__(self, files: Files, target: str, run: runs.Run | None = None) -> None:
        super().__init__(files, target, run)
        self._is_journal_behind = False
        # Taking a change back needs no command, so the journal may still end with that change.
        has_change = run and run.handed and run.handed.seal != run.seal
        if has_change and self.run.is_as_handed(self.hashes):
            self.run = self.run.taken_back()
            self._is_journal_behind = True

    def catch_up(self, change: Change) -> None:
        if self._is_journal_behind:
            self.run.record(change, Sealed(list(self.run.seal.parts)))
            self._is_journal_behind = False

    @classmethod
    def open_run(
        cls, change: Change, target: str, request: str, sources: Sequence[GivenSource] = ()
    ) -> Self:
        stream = start_run(change, layout.DESK, target, request, sources=list(sources))
        return cls.sealed_afresh(change, stream)

    @classmethod
    def sealed_afresh(cls, change: Change, stream: str) -> Self:
        """Seals what is there of the design on which a run has just been started."""
        run = runs.Run.load(change.view(), stream, KIND.stages)
        design = cls.of(change.view(), run)
        design.run.record(change, Sealed(list(seal(change, design.parts).parts), design._lacking))
        return design.refreshed(change.view())

    # Its files

    @cached_property
    def in_place(self) -> InPlace | None:
        """What it was started on, if it is reviewed in place and has no directory."""
        return in_place_of(self.run.start)

    @property
    def folder(self) -> str:
        """What its sealed files are named from. In place, that is the top of the project."""
        return "" if self.in_place else self.target

    @property
    def paths(self) -> list[str]:
        if not self.in_place:
            return super().paths
        sealed = (part.name for part in self.run.seal.parts)
        return list(dict.fromkeys((*sealed, self.in_place.config)))

    @cached_property
    def parts(self) -> list[Part]:
        if not self.in_place:
            return super().parts
        own = (path for path in paths_read(self.report) if stays_inside(self.files, path))
        found = (part_of(self.files, path, path) for path in own)
        return [part for part in found if part]

    @property
    def _lacking(self) -> list[str] | None:
        """The files that its tokens in place name, and that are not there."""
        if not self.in_place or self.report.themes:
            return None
        files = Files(self.files.root)
        self.in_place.check(files)
        return files.missed_so_far or None

    @property
    def copies(self) -> Iterator[str]:
        if not self.in_place:
            return super().copies
        return self.in_place.copies(self.files, [*self.hashes, *self.paths])

    @cached_property
    def is_inside(self) -> bool:
        if not self.in_place:
            return super().is_inside
        own = (path for path in self.in_place.paths if stays_inside(self.files, path))
        return any((self.files.root / path).exists() for path in own)

    @cached_property
    def report(self) -> ContractCheck:
        """What the token contract finds in its tokens."""
        return self._checked(self.files, self.in_place)

    def report_at(self, sealed: Seal, run: runs.Run | None = None) -> ContractCheck:
        """What the contract finds in its tokens as they were at any seal, from vellum's copies.

        `run` is the one that made the seal, if not this one. Raises if a copy is lost.
        """
        then = self.of(self.files, run) if run else self
        kept = {then.path_of(part.name): part.object for part in sealed.parts}
        return then._checked(SealedFiles(self.files, kept), in_place_of(then.run.start_at(sealed)))

    def _checked(self, files: Files, place: InPlace | None) -> ContractCheck:
        return place.check(files) if place else check_design(files, self.folder)

    @cached_property
    def _meaning_now(self) -> str:
        return meaning_of(self.report, self.parts) if self.is_inside else ""

    def meaning(self, then: tuple[runs.Run, Seal] | None = None) -> str:
        if then is None:
            return self._meaning_now
        run, sealed = then
        parts = (kept_part(self.files, part.name, part.object) for part in sealed.parts)
        try:
            return meaning_of(self.report_at(sealed, run), parts)
        except UnreadableError:
            return ""

    @cached_property
    def listing(self) -> str:
        """What a judge reads of tokens in place, whose files may run to megabytes."""
        from vellum.desks.tokens.runs.listing import listing

        sealed = self.run.seal
        report = self.report if self.seal_holds else self.report_at(sealed)
        config = (part.object for part in sealed.parts if part.name == report.config.file)
        return listing(report, "".join(objects.fetch_text(self.files, kept) for kept in config))

    @cached_property
    def spec(self) -> WriteupPage:
        return load_page(self.files, f"{self.folder}/{layout.SPEC}")

    @cached_property
    def references(self) -> WriteupPage:
        return load_page(self.files, f"{self.folder}/{layout.REFERENCES}")

    def reseal(self, change: Change, names: Container[str] | None = None) -> str:
        """Seals the changes to these of its files, or to all. The others' seals stay."""
        self.catch_up(change)
        run = self.run
        sealed = runs.hashes(run.seal)
        order = list(dict.fromkeys((*self.hashes, *sealed))) if self.in_place else layout.SEALED
        chosen = [name for name in order if names is None or name in names]
        changed = [name for name in chosen if sealed.get(name) != self.hashes.get(name)]
        if not changed:
            return ""
        fresh = seal(change, (part for part in self.parts if part.name in changed))
        kept = (part for part in run.seal.parts if part.name not in changed)
        parts = {part.name: part for part in (*kept, *fresh.parts)}
        run.record(change, Sealed([parts[name] for name in order if name in parts], self._lacking))
        named = listed(changed) if len(changed) <= _MOST_NAMED else counted(len(changed), "file")
        message = f"Sealed {named}."
        if any(ROLES[role].checks for role in run.standing):
            message += " The earlier approvals are void."
        return message

    @property
    def again(self) -> str:
        if not self.in_place:
            return super().again
        return f"`vellum tokens start {self.name} {self.in_place.options} --request TEXT`"

    @property
    def again_elsewhere(self) -> str:
        if not self.in_place:
            return super().again_elsewhere
        request = as_typed(self.run.request) if self.run.handed else "TEXT"
        start = f"`vellum tokens start {self.name} --in-place PATH… --request {request}`"
        return f"say where its files are now, with {start}"

    # Its exports

    @cached_property
    def stamp(self) -> Stamp:
        """What its exports say of themselves when they are handed off."""
        return Stamp(source_hash(self.files, self.report.paths), reviewed=True)

    @cached_property
    def exports(self) -> Exports:
        return Exports(self.report, self.stamp, self.name)

    def output(self, delivery: Delivery, name: str) -> bytes | None:
        if not (self.seal_holds and self.report.check.passed):
            return None
        formats = [each for each in FORMATS if name in self.exports.names(each)]
        if not self.exports.check(formats).passed:
            return None
        return self.exports.files(formats, [name]).get(name)
