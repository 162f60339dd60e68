"""A judge's review of a change alone: the difference since the hand-off, and what is around it."""

import re
from functools import cached_property

from vellum.core.storage import objects
from vellum.core.storage.change import Change
from vellum.core.text.decoding import digest
from vellum.desks.tokens.runs.change import DesignChange
from vellum.desks.tokens.runs.design import Design
from vellum.desks.tokens.runs.design_review import DesignReview
from vellum.desks.tokens.runs.roles import ASSAY, BRIEF
from vellum.review.access import Access
from vellum.review.marking import SHORTEST_PROVED_DESIGN
from vellum.review.protocol import Material, Shown
from vellum.review.recording import Dispatch
from vellum.review.rounds.prompts import block, blocks_in, prompt
from vellum.review.rounds.reviewer import Reviewer
from vellum.review.rounds.revision import DIFFERENCE, LONGEST_PASSED_ON, Revision
from vellum.review.rounds.role_review import RoleReview

_AROUND = "what stands around the change"


def review_of(design: Design, role: str) -> RoleReview:
    """A role's review of a design: of the change if it has been handed off, or else of it all."""
    is_of_change = design.change and design.roles[role].checks
    return ChangeReview(design, role) if is_of_change else DesignReview(design, role)


class ChangeReview(RoleReview):
    """Writes the prompt of a judge of a design that has been handed off."""

    work: Design

    @cached_property
    def _change(self) -> DesignChange:
        assert self.work.change
        return self.work.change

    def reports_to_read(self) -> list[Reviewer]:
        """The assay reads the brief, if there is one, for what the design must keep clear of."""
        brief = self.work.reviewers[BRIEF]
        return [brief] if self.reviewer.role.stage == ASSAY and brief.standing else []

    @cached_property
    def revision(self) -> Revision:
        """Its open findings and, if the change has been rejected, what was done about that."""
        past = self.work.past
        own_run = (each for each in past.verdicts if each.run is self.work.run)
        since = [each for each in own_run if self._change.baseline.precedes(each.done.record)]
        rejections = [each for each in since if not each.done.opens]
        findings = past.open_findings(self.role)
        if not rejections:
            # Any findings are from another run, on a text that this judge is not shown.
            return Revision(f"All of {self._change.title}." if findings else "", findings)
        last = ([each for each in since if each.role == self.role] or rejections)[-1]
        return Revision(self._change.text_since(last.done.dispatch.seal), findings)

    @cached_property
    def _blocks(self) -> str:
        change = self._change
        around = change.surroundings
        if not self.work.in_place and self.work.spec.direction:
            around = f"Its direction: {self.work.spec.direction}\n{around}"
        return f"{block(change.title, change.text)}\n\n{block(_AROUND, around)}"

    @property
    def _file(self) -> str:
        """Where a subagent reads a change that is too long for its prompt. Empty if it is not."""
        is_long = len(self._blocks) > LONGEST_PASSED_ON
        return f"{objects.FOLDER}/{digest(self._blocks)}" if is_long else ""

    def require_due(self, change: Change) -> None:
        super().require_due(change)
        if self._file:
            objects.keep(change, self._blocks)

    def material(self, change: Change, reader: str, shown: Shown | None) -> Material:
        material = super().material(change, reader, shown)
        return material._replace(details={**material.details, **self._change.baseline.details})

    # A model

    @property
    def needs_proof(self) -> bool:
        return len(self._blocks.split()) >= SHORTEST_PROVED_DESIGN

    def text(self, sent: Dispatch) -> str:
        briefs = (block("the brief", r.reply(r.standing)) for r in self.reports_to_read())
        revised = self.revision.sections(has_files=False)
        return prompt(self.reviewer, *briefs, self._blocks, *revised)

    def work_in(self, text: str) -> slice:
        last = DIFFERENCE if self.revision.difference else _AROUND
        return blocks_in(text, self._change.title, last)

    # A subagent

    def host_prompt(self, dispatch_id: str) -> str:
        lines = [
            f"Paths are from {self.root.as_posix()}.",
            f"Design (you need not open it): {self.work.target}",
            *(f"Report to read: {report.path}" for report in self.reports_to_read()),
            f"Evidence path: {self.reviewer.path}",
        ]
        shown = f"Read {self._change.title}: {self._file}" if self._file else self._blocks
        revised = self.revision.sections(has_files=True)
        return prompt(self.reviewer, "\n".join(lines), shown, *revised)

    def prompt_fault(self, sent: Dispatch, prompt: str) -> str:
        if fault := super().prompt_fault(sent, prompt):
            return fault
        # A change may be no more than a digit, so here the numbers must be there too.
        if _words(self._file or self._blocks) not in _words(prompt):
            return f"does not show {self._change.title}, word for word"
        if any(_words(asked) not in _words(prompt) for asked in self.reviewer.role.checks.values()):
            return "lacks the questions about a change"
        return ""

    def access(self, sent: Dispatch) -> Access:
        """It need open no file but that of a long change."""
        return super().access(sent)._replace(work=[self._file] if self._file else ())


def _words(text: str) -> str:
    """The words and numbers, each between spaces, less the punctuation that hosts rewrite."""
    return " ".join(("", *re.findall(r"[^\W_]+", text.casefold()), ""))
