"""A design's change since a hand-off: the difference, and what a reviewer is shown of it."""

from collections.abc import Callable
from functools import cached_property

from vellum.core.checks.errors import UnreadableError
from vellum.desks.tokens import layout
from vellum.desks.tokens.contract import ContractCheck
from vellum.desks.tokens.difference.files import Version, difference_between
from vellum.desks.tokens.difference.model import Difference
from vellum.desks.tokens.difference.surroundings import surroundings
from vellum.desks.tokens.difference.telling import as_text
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

    def _since(self, sealed: Seal, run: Run) -> Difference:
        """The difference from the design as a run sealed it. Raises if vellum's copy is lost."""
        files = self._design.files
        then = self._design.of(files, run)
        kept = {then.path_of(part.name): part.object for part in sealed.parts}
        before = Version(SealedFiles(files, kept), list(kept), self._report_at(sealed, run))
        return difference_between(before, self._now)

    @cached_property
    def difference(self) -> Difference:
        return self._since(self.baseline.seal, self.baseline.run)

    @cached_property
    def text(self) -> str:
        return as_text(self.difference)

    def text_since(self, sealed: Seal) -> str:
        """The difference from a later seal of its run. Empty if there is none."""
        try:
            difference = self._since(sealed, self._design.run)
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
