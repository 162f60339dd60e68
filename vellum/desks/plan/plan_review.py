"""A critic's review of a plan: its prompt, and the dispatch id that is given out with it."""

from uuid import uuid4

from vellum.core.checks.finding import Finding
from vellum.core.storage import objects
from vellum.core.storage.change import Change
from vellum.desks.plan import header
from vellum.desks.plan.baseline import ABSENT
from vellum.desks.plan.header import Header, ReceiptHeader
from vellum.desks.plan.history import Allocated
from vellum.desks.plan.plan import Plan
from vellum.desks.plan.rules.review import dispatch_receipt_time
from vellum.review.protocol import Material, Shown
from vellum.review.recording import Dispatch
from vellum.review.rounds.prompts import block, prompt
from vellum.review.rounds.role_review import RoleReview


class PlanReview(RoleReview):
    work: Plan

    def material(self, change: Change, reader: str, shown: Shown | None) -> Material:
        """A plan's dispatch also has its generation, and any id that was given out for it."""
        material = super().material(change, reader, shown)
        details = {**material.details, "generation": self.work.history.generation}
        return Material(material.seal, details, self._redeem(shown) if shown else "")

    def text(self, sent: Dispatch) -> str:
        plan = self.work
        paths = "\n".join(
            f"{path}: {'does not exist' if entry['state'] == ABSENT else 'exists'}"
            for path, entry in plan.baseline.items()
        )
        return self._prompt(
            plan.header_sent(sent),
            block(plan.target, objects.fetch_text(plan.files, sent.seal.parts[0].object)),
            block("its declared paths, before any task is done", paths),
        )

    def host_prompt(self, dispatch_id: str) -> str:
        return self._prompt(self._header_due(dispatch_id), f"Plan to read: {self.work.target}")

    def allocate(self, change: Change) -> str:
        given = Allocated(
            str(uuid4()), self.role, self.work.history.generation, self.reviewer.round
        )
        self.work.run.record(change, given)
        return given.id

    def file_time_faults(self, sent: Dispatch, written_ns: int) -> list[Finding]:
        return dispatch_receipt_time(sent, written_ns)

    def _prompt(self, due: Header, *material: str) -> str:
        lines = block("the header that your receipt begins with", header.header_text(due))
        return prompt(self.reviewer, lines, f"Paths are from {self.root.as_posix()}.", *material)

    def _header_due(self, dispatch_id: str) -> Header:
        """The header that a receipt must have if the critic is dispatched now."""
        run, reviewer, generation = self.work.run, self.reviewer, self.work.history.generation
        sha256 = run.seal.parts[0].hash
        return header.header_of(
            run.id, reviewer.role, sha256, generation, reviewer.round, dispatch_id
        )

    def _redeem(self, shown: Shown) -> str:
        """Finds the id in a host's prompt or a person's receipt. Raises unless it is still good."""
        plan, (text, file) = self.work, shown
        given = next((i for i in header.UUID.findall(text) if i in plan.history.allocations), "")
        if problem := self._why_void(given):
            top = ReceiptHeader(text, self._header_due(""), file or self.reviewer.path)
            found = (header.header_faults(top) if file else [], header.dispatch_id(top, problem))
            check = plan.check("dispatch.id", "The dispatch id is good", *found)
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
        if (allocation.generation, allocation.round) != (history.generation, self.reviewer.round):
            return "Its dispatch id was given out before the last edit or REJECT."
        return ""
