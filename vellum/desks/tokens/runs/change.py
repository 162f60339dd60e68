"""A design's change since a hand-off: the difference, and what a reviewer is shown of it."""

import json
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property

from vellum.core.checks.errors import UnreadableError
from vellum.core.storage import objects
from vellum.desks.tokens import layout
from vellum.desks.tokens.contract import ContractCheck
from vellum.desks.tokens.difference.exported import have_same_effect, lost_files
from vellum.desks.tokens.difference.files import Version, difference_between
from vellum.desks.tokens.difference.model import Break, Difference
from vellum.desks.tokens.difference.surroundings import surroundings
from vellum.desks.tokens.difference.telling import as_text
from vellum.desks.tokens.export.formats import FORMATS, HANDED_OFF
from vellum.review.rounds.changes import Baseline
from vellum.review.rounds.runs import Run
from vellum.review.rounds.sealed_files import SealedFiles
from vellum.review.rounds.sealed_work import SealedWork
from vellum.review.seal import Seal


class DesignChange:
    """All the edits since one hand-off, sealed or not."""

    def __init__(
        self,
        design: SealedWork,
        baseline: Baseline,
        report: ContractCheck,
        report_at: Callable[[Seal, Run], ContractCheck],
    ) -> None:
        self._design = design
        self._report_at = report_at
        self._now = Version(design.files, [design.path_of(p.name) for p in design.parts], report)
        self.baseline = baseline
        self.title = f"what has changed since {baseline.name}"
        self.headline = f"{design.name}, since {baseline.name}"

    def _version(self, sealed: Seal, run: Run) -> Version:
        """The design as a run sealed it. Raises if vellum's copy is lost."""
        files = self._design.files
        then = self._design.of(files, run)
        kept = {then.path_of(part.name): part.object for part in sealed.parts}
        return Version(SealedFiles(files, kept), list(kept), self._report_at(sealed, run))

    @cached_property
    def _before(self) -> Version:
        return self._version(self.baseline.seal, self.baseline.run)

    @cached_property
    def difference(self) -> Difference:
        difference = difference_between(self._before, self._now, tells_moves=True)
        return difference._replace(breaks=(*self._lost_files(), *difference.breaks))

    def _lost_files(self) -> Iterator[Break]:
        before, now = self._before.report, self._now.report
        if not (before.themes and now.themes):
            return
        for delivery in self._design.deliveries:
            with suppress(UnreadableError):  # `verify` tells of a lost manifest.
                handed = delivery.manifest(self._design.files)["outputs"]
                yield from lost_files(before, now, delivery.folder, handed)

    @property
    def _has_other_data(self) -> bool:
        """Whether a file plainly says something else, which spares a gate the whole difference."""
        then = {part.name: part for part in self.baseline.seal.parts}
        if then.keys() != self._design.hashes.keys():  # A `$ref` may only follow a moved file.
            return False
        for part in self._design.parts:
            if then[part.name].hash != part.hash:
                earlier = objects.fetch_text(self._design.files, then[part.name].object)
                with suppress(ValueError, RecursionError):
                    if json.loads(earlier) != json.loads(part.text):
                        return True
        return False

    @cached_property
    def is_of_layout_alone(self) -> bool:
        """Whether the files say the same, and every export that is in use would do the same."""
        if self._has_other_data or not self.difference.is_layout_only:
            return False
        formats = ["css"]
        try:
            for delivery in self._design.deliveries:
                formats += delivery.manifest(self._design.files).get("formats", HANDED_OFF)
        except UnreadableError:
            return False
        known = [name for name in FORMATS if name in formats]
        return have_same_effect(self._before.report, self._now.report, known)

    @cached_property
    def text(self) -> str:
        return as_text(self.difference)

    def text_since(self, sealed: Seal) -> str:
        """The difference from a later seal of its run. Empty if there is none."""
        try:
            difference = difference_between(self._version(sealed, self._design.run), self._now)
        except UnreadableError:
            return "The version that was judged is lost, so this cannot be shown."
        return "" if difference.is_empty else as_text(difference)

    @cached_property
    def surroundings(self) -> str:
        spec = next((part.text for part in self._design.parts if part.name == layout.SPEC), "")
        return surroundings(self.difference, self._now.report, spec)

    @property
    def facts(self) -> dict[str, str]:
        """What the approver is told in brief, by label."""
        facts = {"Since": self.baseline.name, "Change": self.difference.summary}
        history = self._design.past.summary
        return facts | {"History": history} if history else facts
