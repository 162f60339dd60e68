"""A critic's review of a plan: its prompt, and the dispatch id that is given out with it."""

from uuid import uuid4

from vellum.core.checks.finding import Finding
from vellum.core.storage import objects
from vellum.core.storage.change import Change
from vellum.desks.plan import header
from vellum.desks.plan.baseline import PathState
from vellum.desks.plan.header import Header, ReceiptHeader
from vellum.desks.plan.history import Allocated
from vellum.desks.plan.plan import Plan
from vellum.desks.plan.rules.review import dispatch_receipt_time
from vellum.review.protocol import Material, Shown
from vellum.review.recording import Dispatch
from vellum.review.rounds.prompts import block, blocks_in, prompt
from vellum.review.rounds.revision import DIFFERENCE, Revision
from vellum.review.rounds.role_review import RoleReview


class PlanReview(RoleReview):
    """Writes a critic's prompt, and gives out and checks the dispatch id in its header."""

    work: Plan

    def material(self, change: Change, reader: str, shown: Shown | None) -> Material:
        """Seals the plan, and adds its generation and any id that was given out beforehand."""
        given = self.work.history.allocations.get(self._id_in(shown.text)) if shown else None
        if given and not given.shows_revision:
            self.revision = Revision("", [])
        material = super().material(change, reader, shown)
        details = {**material.details, "generation": self.work.history.generation}
        return Material(material.seal, details, self._redeem(shown) if shown else "")

    def text(self, sent: Dispatch) -> str:
        plan = self.work
        paths = []
        for path, entry in plan.baseline.items():
            state = "does not exist" if entry["state"] == PathState.ABSENT else "exists"
            paths.append(f"{path}: {state}")
        return self._prompt(
            plan.header_sent(sent),
            block(plan.target, objects.fetch_text(plan.files, sent.seal.parts[0].object)),
            block("its declared paths, before any task is done", "\n".join(paths)),
            *self.revision.sections(has_files=False),
        )

    def work_in(self, text: str) -> slice:
        last = DIFFERENCE if self.revision.difference else self.work.target
        return blocks_in(text, self.work.target, last)

    def host_prompt(self, dispatch_id: str) -> str:
        return self._prompt(
            self._header_due(dispatch_id),
            f"Plan to read: {self.work.target}",
            *self.revision.sections(has_files=True),
        )

    def allocate(self, change: Change) -> str:
        generation, number = self.work.history.generation, self.reviewer.round
        given = Allocated(str(uuid4()), self.role, generation, number, shows_revision=True)
        self.work.run.record(change, given)
        return given.id

    def file_time_faults(self, sent: Dispatch, written_ns: int) -> list[Finding]:
        return dispatch_receipt_time(sent, written_ns)

    def _prompt(self, due: Header, *material: str) -> str:
        lines = block("the header that your receipt begins with", header.header_text(due))
        return prompt(self.reviewer, lines, f"Paths are from {self.root.as_posix()}.", *material)

    def _header_due(self, dispatch_id: str) -> Header:
        """The header that a receipt must have if the critic is dispatched now."""
        plan = self.work
        return header.header_of(
            run_id=plan.run.id,
            role=self.reviewer.role,
            sha256=plan.run.seal.parts[0].hash,
            generation=plan.history.generation,
            round_number=self.reviewer.round,
            dispatch_id=dispatch_id,
        )

    def _id_in(self, text: str) -> str:
        """The first dispatch id in a text that this run gave out. Empty if there is none."""
        ids = header.UUID.findall(text)
        return next((each for each in ids if each in self.work.history.allocations), "")

    def _redeem(self, shown: Shown) -> str:
        """Finds the id in a host's prompt or a person's receipt. Raises unless it is still good."""
        plan = self.work
        text, file = shown
        given = self._id_in(text)
        if problem := self._why_void(given):
            top = ReceiptHeader(text, self._header_due(""), file or self.reviewer.path)
            # Only a person's file is a receipt. A host's prompt has no header to check.
            in_header = header.header_faults(top) if file else []
            in_id = header.dispatch_id(top, problem)
            check = plan.check("dispatch.id", "The dispatch id is good", in_header, in_id)
            plan.refuse_unless(f"The {self.role}'s review cannot count.", check)
        return given

    def _why_void(self, given: str) -> str:
        """Why a dispatch id cannot be used. Empty if it can."""
        if not given:
            return "It has no dispatch id that this run gave out."
        history = self.work.history
        allocation = history.allocations[given]
        if given in self.recorded.dispatches:
            return "Its dispatch id has been used already."
        if allocation.role != self.role:
            return f"Its dispatch id was given out for the {allocation.role}."
        if allocation.generation != history.generation or allocation.round != self.reviewer.round:
            return "Its dispatch id was given out before the last edit or REJECT."
        return ""
