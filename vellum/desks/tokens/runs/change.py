"""A design's change since a hand-off: the difference, and what a reviewer is shown of it."""

from functools import cached_property
from typing import TYPE_CHECKING

from vellum.core.checks.errors import UnreadableError
from vellum.desks.tokens import layout
from vellum.desks.tokens.difference.files import Version, difference_between
from vellum.desks.tokens.difference.model import Difference
from vellum.desks.tokens.difference.surroundings import surroundings
from vellum.desks.tokens.difference.telling import as_text
from vellum.review.rounds.changes import Baseline, baselines
from vellum.review.rounds.runs import Run
from vellum.review.rounds.sealed_files import SealedFiles
from vellum.review.seal import Seal

if TYPE_CHECKING:
    from vellum.desks.tokens.runs.design import Design


def since_last_hand_off(design: "Design") -> "DesignChange | None":
    """The change since the design's latest hand-off, in this run or in one before it."""
    others = (run for run in design.runs(design.files) if run.number < design.run.number)
    for run in (design.run, *others):
        if run.key == design.key and (found := baselines(run)):
            return DesignChange(design, found[-1])
    return None


def version_at(design: "Design", sealed: Seal, run: Run) -> Version:
    """The design as a run sealed it, from vellum's copies. Raises if one is lost."""
    then = design.of(design.files, run)
    kept = {then.path_of(part.name): part.object for part in sealed.parts}
    return Version(SealedFiles(design.files, kept), list(kept), design.report_at(sealed, run))


def version_now(design: "Design") -> Version:
    """The design as its files are, sealed or not."""
    paths = [design.path_of(part.name) for part in design.parts]
    return Version(design.files, paths, design.report)


class DesignChange:
    """All the edits since one hand-off, taken together."""

    def __init__(self, design: "Design", baseline: Baseline) -> None:
        self._design = design
        self.baseline = baseline
        self.title = f"what has changed since {baseline.name}"
        self.headline = f"{design.name}, since {baseline.name}"

    @cached_property
    def difference(self) -> Difference:
        before = version_at(self._design, self.baseline.seal, self.baseline.run)
        return difference_between(before, version_now(self._design))

    @cached_property
    def text(self) -> str:
        return as_text(self.difference)

    def text_since(self, sealed: Seal) -> str:
        """The difference from a later seal of its run. Empty if there is none."""
        design = self._design
        try:
            before = version_at(design, sealed, design.run)
        except UnreadableError:
            return "The version that was judged is lost, so this cannot be shown."
        difference = difference_between(before, version_now(design))
        return "" if difference.is_empty else as_text(difference)

    @cached_property
    def surroundings(self) -> str:
        design = self._design
        spec = next((part.text for part in design.parts if part.name == layout.SPEC), "")
        around = surroundings(self.difference, design.report, spec)
        if design.in_place or not design.spec.direction:
            return around
        return f"Its direction: {design.spec.direction}\n{around}"

    @property
    def facts(self) -> dict[str, str]:
        """What the approver is told in brief, by label."""
        facts = {"Since": self.baseline.name, "Change": self.difference.summary}
        history = self._design.past.summary
        return facts | {"History": history} if history else facts
