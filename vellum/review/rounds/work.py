"""A piece of design work and its run at one moment. Each design desk has a subclass."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any, ClassVar, Self

from vellum.core.checks.errors import RefusedError, UnreadableError, VellumError
from vellum.core.checks.finding import Finding, Severity
from vellum.core.checks.gate import Check, Gate
from vellum.core.formats.jsonfile import load_object
from vellum.core.storage.change import Change
from vellum.core.storage.files import Files, inside
from vellum.core.storage.journal import Journal
from vellum.core.text.decoding import decode_roughly, digest
from vellum.review.recording import Completion, Dispatch, Failure
from vellum.review.rounds.copies import copies_of
from vellum.review.rounds.layout import STATE
from vellum.review.rounds.receipts import parse_receipt
from vellum.review.rounds.reviewer import Reviewer
from vellum.review.rounds.roles import Role
from vellum.review.rounds.runs import Run, Stage, hashes, streams_of
from vellum.review.seal import Part

AWAITING, APPROVED, DONE = "awaiting-user", "approved", "done"


def load_state(files: Files) -> dict[str, Any]:
    """`state.json` is never believed, so a damaged one is as good as none."""
    with suppress(VellumError):
        return load_object(files, STATE) or {}
    return {}


def part_of(files: Files, path: str, name: str) -> Part | None:
    """A file as it would be sealed: without a BOM, and with LF line ends."""
    with suppress(UnreadableError):  # The gate says why it cannot be read.
        if (data := files.data(path)) is not None:
            text = decode_roughly(data)
            return Part(name, text, digest(text))
    return None


def stays_inside(files: Files, path: str) -> bool:
    """Also when links are followed."""
    if inside(files.root, path) != path:
        return False
    return (files.root / path).resolve().is_relative_to(files.root.resolve())


class Work(ABC):
    DESK: ClassVar[str]
    NOUN: ClassVar[str]
    """What the work is called, in messages and as a key of `state.json`."""
    PHASE: ClassVar[str]
    """What `state.json` says while it is about this desk."""
    EVIDENCE: ClassVar[str]
    ROLES: ClassVar[Mapping[str, Role]]
    STAGES: ClassVar[Sequence[Stage]]

    def __init__(self, files: Files, target: str, run: Run | None = None) -> None:
        self.files = files
        self.target = target
        self.name = target.rpartition("/")[2].removesuffix(".md")
        self.is_opened = run is not None
        self.run = run or Run(f"{self.DESK}_0", Journal(()), self.STAGES)

    # Finding and opening

    @classmethod
    def runs(cls, files: Files) -> Iterator[Run]:
        """Newest first, each read only when it is reached."""
        return (Run.load(files, s, cls.STAGES) for s in streams_of(files, cls.DESK)[::-1])

    @classmethod
    def of(cls, files: Files, run: Run) -> Self:
        return cls(files, run.target, run)

    @classmethod
    def in_state(cls, files: Files) -> str | None:
        state = load_state(files)
        named = state.get(cls.NOUN) if state.get("phase", cls.PHASE) == cls.PHASE else None
        return inside(files.root, named) if isinstance(named, str) else None

    @classmethod
    @abstractmethod
    def on_disk(cls, files: Files) -> Iterable[str]:
        """What lies in the desk's own folder, with a run or without, oldest first."""

    @classmethod
    @abstractmethod
    def open_run(cls, change: Change, target: str, request: str) -> Self:
        """Seals what is there."""

    def refreshed(self, files: Files) -> Self:
        return self.of(files, Run.load(files, self.run.stream, self.STAGES))

    @property
    def handle(self) -> str:
        """What `find` knows it by."""
        return self.run.stream if self.is_opened else self.target

    # The files

    @property
    @abstractmethod
    def is_inside(self) -> bool:
        """Whether the work is there, and in the project."""

    @property
    @abstractmethod
    def hashes(self) -> dict[str, str]:
        """Of its files as they are now, by the names that its seal gives them."""

    @property
    def copies(self) -> Iterable[str]:
        """The paths of any conflict copies of its files."""
        return copies_of(self.files, self.target)

    @property
    def seal_holds(self) -> bool:
        return self.hashes == hashes(self.run.seal)

    @property
    @abstractmethod
    def file_checks(self) -> Sequence[Check]:
        """What can be told from the work's own files."""

    @abstractmethod
    def reseal(self, change: Change) -> str:
        """Seal the files as they stand, and say so; or say nothing if they have not changed."""

    # The judges

    @cached_property
    def reviewers(self) -> dict[str, Reviewer]:
        return {name: Reviewer(self, role) for name, role in self.ROLES.items()}

    @cached_property
    def _all_runs(self) -> list[Run]:
        return list(self.runs(self.files))

    def filed_at(self, path: str) -> set[str]:
        """The hashes of all that any run has filed at a path."""
        completions = (done for run in self._all_runs for done in run.completions)
        return {done.reply for done in completions if done.dispatch.details["evidence"] == path}

    def stage(self, name: str) -> list[Reviewer]:
        return [reviewer for reviewer in self.reviewers.values() if reviewer.role.stage == name]

    def has_passed(self, stage: str) -> bool:
        return all(reviewer.holds for reviewer in self.stage(stage))

    @property
    def open_rejections(self) -> list[tuple[Reviewer, Completion]]:
        """Those of the last rejected round, until its stage passes."""
        rejections = ((self.reviewers[done.dispatch.role], done) for done in self.run.rejections)
        return [each for each in rejections if not self.has_passed(each[0].role.stage)]

    def verdicts(self, stage: str) -> list[dict[str, object]]:
        """For `state.json`."""
        said = [
            reviewer.standing
            for reviewer in self.stage(stage)
            if reviewer.standing and reviewer.holds
        ]
        if not said and self.run.rejections_stand and self.seal_holds:
            said = [r for r in self.run.rejections if r.dispatch.details["stage"] == stage]
        return [
            {"critic": d.dispatch.role, "verdict": d.verdict, "round": d.dispatch.details["round"]}
            for d in said
        ]

    @abstractmethod
    def prerequisites(self, role: Role) -> list[Check]:
        """No judge's time is spent on what a check can refuse, or on what cannot count."""

    def reports_for(self, reviewer: Reviewer) -> list[Reviewer]:
        """The reviewers whose reports it reads."""
        return []

    @abstractmethod
    def command_prompt(self, reviewer: Reviewer, sent: Dispatch) -> str:
        """For a reader that has no files: everything is in the prompt."""

    @abstractmethod
    def host_prompt(self, reviewer: Reviewer, dispatch_id: str) -> str:
        """For a subagent, which opens the files itself."""

    def allocate(self, change: Change, reviewer: Reviewer) -> str:
        """The id for a host's prompt, on a desk whose receipts must repeat one."""
        return ""

    def dispatch_details(self, reviewer: Reviewer, shown: str | None, file: str) -> dict[str, Any]:
        """`shown` is a host's prompt or a person's receipt, if vellum did not run the reader."""
        return {}

    def receipt_faults(self, sent: Dispatch, text: str, file: str) -> list[Finding]:
        return parse_receipt(text).faults(list(self.ROLES[sent.role].checks), file)

    def journal_faults(self, done: Completion | Failure) -> list[Finding]:
        """Why the record of a reply is not to be believed."""
        return []

    def file_time_faults(self, sent: Dispatch, written_ns: int) -> list[Finding]:
        """Of an evidence file that a subagent says it wrote itself."""
        return []

    # The gate

    def check(self, check_id: str, title: str, *findings: Iterable[Finding]) -> Check:
        own = (finding._replace(audit=self.DESK) for group in findings for finding in group)
        return Check(check_id, title, tuple(own), Severity.BLOCKER)

    def refuse_unless(self, message: str, *checks: Check) -> None:
        gate = Gate(self.DESK, checks)
        if not gate.is_open:
            raise RefusedError(message, gate)

    @property
    @abstractmethod
    def state_check(self) -> Check: ...

    @property
    @abstractmethod
    def deadlock_check(self) -> Check:
        """Its warnings are the judges' open findings."""

    @property
    def open_findings(self) -> list[Finding]:
        check = self.deadlock_check
        return [finding for finding in check.findings if finding not in check.failures]

    @property
    @abstractmethod
    def gate(self) -> Gate: ...

    @property
    @abstractmethod
    def approval_check(self) -> Check: ...

    @property
    def handoff_gate(self) -> Gate:
        return Gate(self.DESK, (*self.gate.checks, self.approval_check))

    # Where it stands

    @property
    def is_over(self) -> bool:
        return self.run.is_ended

    def command(self, words: str) -> str:
        """For a message. It names the run, unless that is the one which commands act on."""
        streams = streams_of(self.files, self.DESK)
        if not self.is_opened or streams[-1:] == [self.run.stream]:
            return f"`vellum {self.DESK} {words}`"
        # Two machines may each have opened a run of this number.
        is_shared = sum(s.startswith(f"{self.DESK}_{self.run.number}_") for s in streams) > 1
        run = self.run.id[:8] if is_shared else self.run.number
        return f"`vellum {self.DESK} {words} --run {run}`"

    @property
    def again(self) -> str:
        """The command that opens another run on it."""
        return f"`vellum {self.DESK} start {self.target} --request TEXT`"

    def require_live(self) -> None:
        if self.is_over:
            cause = f"Run {self.run.number} was declined, and is over."
            raise VellumError(cause, f"{self.again} opens another.")

    @property
    def pause_checks(self) -> Sequence[Check]:
        return ()

    @property
    def is_settled(self) -> bool:
        """Nothing more is asked of an agent."""
        return self.is_over or self.status == APPROVED

    @property
    @abstractmethod
    def status(self) -> str: ...

    @property
    @abstractmethod
    def state(self) -> dict[str, Any]:
        """What `state.json` says of this run."""

    @property
    @abstractmethod
    def next_step(self) -> str: ...

    @property
    def first_fix(self) -> str:
        """The next step, when it is none of the usual ones."""
        first = self.gate.failures[0]
        return f"{first.issue} {first.fix}"

    @property
    def mark(self) -> bool | None:
        """In a list of work. What the person declined has neither passed nor failed."""
        return None if self.run.is_ended else self.gate.is_open

    @property
    @abstractmethod
    def facts(self) -> dict[str, str]:
        """For the person who must decide on it: by their labels, less any not known yet."""

    @property
    def shown_status(self) -> str:
        return self.status

    @property
    def headline(self) -> str:
        if not self.is_opened:
            return f"{self.name}: no run yet"
        return f"{self.name}: run {self.run.number}, {self.shown_status}"

    def to_json(self) -> dict[str, object]:
        return {
            "run": self.run.id or None,
            "number": self.run.number or None,
            **{key: value for key, value in self.state.items() if key != "phase"},
            "approved": self.handoff_gate.is_open,
            "receipts": [reviewer.to_json() for reviewer in self.reviewers.values()],
        }
