"""A role's review in a run, as the review protocol sees it."""

import os
import re
from abc import abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property
from pkgutil import resolve_name
from typing import Self

from vellum.core.checks.errors import VellumError
from vellum.core.checks.finding import Finding
from vellum.core.checks.outcome import Outcome
from vellum.core.storage import objects
from vellum.core.storage.change import Change
from vellum.core.storage.files import Files
from vellum.core.text.decoding import decode_roughly, digest
from vellum.review.access import Access
from vellum.review.coaching import plain_words
from vellum.review.marking import SHORTEST_PROVED_DESIGN
from vellum.review.protocol import Material, Review, Shown
from vellum.review.recording import Completion, Dispatch, Receipt
from vellum.review.rounds import runs
from vellum.review.rounds.events import details_of
from vellum.review.rounds.lookup import working_on
from vellum.review.rounds.open_findings import asking_about
from vellum.review.rounds.receipts import APPROVE, parse_receipt, substance, without_sign_off
from vellum.review.rounds.reviewer import FEWEST_REPORT_BYTES, REPORTED, Reviewer
from vellum.review.rounds.revision import Revision
from vellum.review.rounds.work import Work


class RoleReview(Review):
    """One role's review of a design or a plan.

    A desk with runs subclasses this, and writes `text` and `host_prompt`.
    """

    has_packet = False
    checks_deferred: Sequence[str] = ()
    """The ids of checks that need not pass until its answer is recorded."""

    def __init__(self, work: Work, role: str) -> None:
        self.work = work
        self.reviewer = work.reviewers[role]
        self.root = work.files.root
        self.stream = work.run.stream
        self.recorded = work.run.reviews
        self.subject = role
        self.role = role
        self.no_reply = f"The {role} gave no receipt."
        self.dispatch_command = work.command(f"dispatch {role}")
        self.run_command = work.command(f"run {self.reviewer.role.stage}")
        self.judges = bool(self.reviewer.role.checks)

    @contextmanager
    def reopened(self) -> Iterator[tuple[Change, Self]]:
        with working_on(type(self.work), self.root, self.work.handle) as (change, work):
            yield change, type(self)(work, self.role)

    def reports_to_read(self) -> list[Reviewer]:
        """The reviewers whose reports this role is given."""
        return []

    @cached_property
    def revision(self) -> Revision:
        """What a judge is told of the changes since the work was last judged."""
        if not self.judges:
            return Revision("", [])
        past = self.work.past
        return Revision(past.difference_for(self.role), past.open_findings(self.role))

    def require_due(self, change: Change) -> None:
        """Raises unless it is this role's turn, and puts in place the files that it is to read."""
        work, reviewer = self.work, self.reviewer
        work.require_live()
        refusal = f"The {self.role} was not dispatched."
        checks = work.prerequisites(reviewer.role)
        work.refuse_unless(refusal, *(c for c in checks if c.id not in self.checks_deferred))
        if reviewer.holds:
            cause = f"The {self.role} has given its receipt, and it stands."
            raise VellumError(cause, f"{work.command('gate')} shows what is due.")
        for report in self.reports_to_read():  # A clone, or a later run, may lack them.
            if report.standing:
                change.write(report.path, report.reply(report.standing).encode())
        if self.revision.needs_file:
            objects.keep(change, self.revision.difference)

    def material(self, change: Change, reader: str, shown: Shown | None) -> Material:
        self.require_due(change)
        reviewer = self.reviewer
        details = {"stage": reviewer.role.stage, "round": reviewer.round, "evidence": reviewer.path}
        if shown and not shown.file:  # A subagent, which may write the evidence file itself.
            details["before"] = self._written_at(reviewer.path)
        if self.judges and self.work.seal_holds and (meaning := self.work.meaning()):
            details["meaning"] = meaning
        return Material(self.work.run.seal, details | asking_about(self.revision.findings))

    def read_reply(self, sent: Dispatch, reply: str) -> Receipt:
        text = without_sign_off(reply.lstrip("\ufeff"))
        if not self.judges:
            if substance(text) < FEWEST_REPORT_BYTES:
                cause = f"The report has less than {FEWEST_REPORT_BYTES} bytes."
                raise VellumError(cause, "Try again.")
            return Receipt(text, REPORTED, True)
        if faults := self.work.receipt_faults(sent, text, ""):
            raise VellumError(" ".join(fault.issue for fault in faults), "The round is still open.")
        verdict = parse_receipt(text).verdict
        return Receipt(text, verdict, verdict == APPROVE)

    def write_report(self, change: Change, done: Completion, reply: str) -> None:
        change.write(details_of(done.dispatch).evidence, reply.encode())

    def outcome(self, filed: Sequence[Completion], written: Sequence[str]) -> Outcome:
        work = self.work.refreshed(Files(self.root))
        said = {done.dispatch.role: done.verdict for done in filed}
        lines = [f"{role}: {verdict}" for role, verdict in sorted(said.items())]
        ok = all(work.reviewers[role].holds for role in said)
        findings = () if ok else work.deadlock_check.findings
        if not ok and set(said.values()) == {APPROVE}:
            changed = f"The {work.KIND.noun} changed while it was being judged"
            lines.append(f"{changed}, so this does not count.")
        return Outcome("\n".join((*lines, work.next_step)), tuple(written), findings, ok)

    # A model

    @property
    def needs_proof(self) -> bool:
        texts = (objects.fetch_text(self.work.files, p.object) for p in self.work.run.seal.parts)
        return sum(len(text.split()) for text in texts) >= SHORTEST_PROVED_DESIGN

    # A subagent

    @abstractmethod
    def host_prompt(self, dispatch_id: str) -> str:
        """The prompt for a subagent, which opens the files itself."""

    def allocate(self, change: Change) -> str:
        """Gives out the id for that prompt, on a desk whose receipts must repeat one."""
        return ""

    def file_time_faults(self, sent: Dispatch, written_ns: int) -> list[Finding]:
        """What is wrong with the time at which a subagent wrote its own evidence file."""
        return []

    def prompt(self, sent: Dispatch) -> str:
        return self.host_prompt(sent.id)

    def is_dispatched_by(self, prompt: str) -> bool:
        """A role that only reports may be told anything, so its prompt is never replaced."""
        return not self.judges or self.work.KIND.evidence in prompt.replace("\\", "/")

    def prompt_before_dispatch(self, change: Change) -> str:
        self.require_due(change)
        return self.host_prompt(self.allocate(change))

    def prompt_fault(self, sent: Dispatch, prompt: str) -> str:
        prompt = prompt.replace("\\", "/")
        printed = self.prompt(sent).replace("\\", "/")
        receipts = re.compile(
            rf"""
            {re.escape(self.work.KIND.evidence)} /
            (?: \w+ / )? round-\d+ / [\w-]+ \.md    # panel/round-2/harmony-critic.md
            """,
            re.VERBOSE,
        )
        others = sorted(set(receipts.findall(prompt)) - set(receipts.findall(printed)))
        if others:
            return f"names {others[0]}, which is not its own"
        if self.judges and self.reviewer.path not in prompt:
            return f"does not name its evidence path, {self.reviewer.path}"
        if self.judges and plain_words(self.work.run.request) not in plain_words(prompt):
            return "lacks the user's request, word for word"
        role = self.reviewer.role
        # An installed role knows only its usual checks.
        is_usual = role == self.work.KIND.roles[self.role]
        if not is_usual and plain_words(role.instructions.replace("\\", "/")) not in plain_words(
            prompt
        ):
            return "lacks its instructions, word for word"
        return self.revision.missing_from(prompt)

    def access(self, sent: Dispatch) -> Access:
        """Opens the project to it, except the other judges' receipts and vellum's copies."""
        judges = (role for role in self.work.KIND.roles.values() if role.checks)
        receipts = [f"{role.folder}/round-*/{role.name}.md" for role in judges]
        given = re.findall(rf"{re.escape(objects.FOLDER)}/\w+", self.prompt(sent))
        files = [path for path in self.work.paths if self.work.files.data(path)]
        return Access(
            closed=[*receipts, f"{objects.FOLDER}/*"],
            excepted=[f"*/{self.role}.md", *given],
            writes=[self.reviewer.path],
            work=files if self.judges else (),
        )

    def candidates(self, sent: Dispatch, said: Sequence[str]) -> list[str]:
        """Its replies, and its evidence file if it wrote that itself."""
        receipts = [text for text in said if self.judges and "CHECKS" in text]
        others = [text for text in said if text not in receipts]
        return [*receipts, *self._own_file(sent, said), *others]

    def vet(self, sent: Dispatch, receipt: Receipt, said: Sequence[str]) -> None:
        work = self.work
        path = details_of(sent).evidence
        written = self._written_at(path)
        only_points_to_file = _signs_for(path, said) and not any("CHECKS" in t for t in said)
        if written and only_points_to_file and (faults := self.file_time_faults(sent, written)):
            raise VellumError(f"{faults[0].issue} ({faults[0].technique})")
        if not self.judges:
            return
        # It read the files themselves, which an edit by shell may have changed under it.
        if work.run.is_current(sent) and work.hashes != runs.hashes(sent.seal):
            raise VellumError(f"The {work.KIND.noun} changed while it was at work.")
        if receipt.opens and any(parse_receipt(text).dissent for text in said):
            raise VellumError("Its receipt says APPROVE, but its reply says REJECT.")

    def _own_file(self, sent: Dispatch, said: Sequence[str]) -> Iterator[str]:
        """Yields the text of its evidence file, if it wrote that itself and says so."""
        run = self.work.run
        path = details_of(sent).evidence
        if self._written_at(path) in (None, details_of(sent).before) or not _signs_for(path, said):
            return
        # An earlier dispatch of the same role may have come back to that file meanwhile.
        since = run.journal.position(sent.record)
        others = {d.reply for d in run.completions if run.journal.position(d.record) > since}
        with suppress(VellumError):
            written = decode_roughly(self.work.files.data(path))
            if digest(without_sign_off(written)) not in others:
                yield written

    def _written_at(self, path: str) -> int | None:
        with suppress(OSError):
            return os.stat(self.root / path).st_mtime_ns
        return None

    # A person

    def read_answers(self, sent: Dispatch, answers: Shown) -> Receipt:
        work = self.work
        faults = work.receipt_faults(sent, answers.text, answers.file) if self.judges else ()
        valid = work.check("receipt", "The receipt is valid", faults)
        work.refuse_unless("Nothing was recorded.", valid)
        return self.read_reply(sent, answers.text)


def role_review(work: Work, role: str) -> RoleReview:
    """A role's review of this work, as its own desk does it."""
    review: Callable[[Work, str], RoleReview] = resolve_name(work.KIND.review)
    return review(work, role)


def _signs_for(path: str, said: Sequence[str]) -> bool:
    """Whether one of these texts has the `EVIDENCE_RECORDED` sign-off, and names this path."""
    return any("EVIDENCE_RECORDED" in text and path in text.replace("\\", "/") for text in said)
