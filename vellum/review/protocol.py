"""The review protocol: what a desk supplies, and the two steps that every route shares.

A review is sent (`send`), answered by one of three routes, and filed (`file_receipt`). The routes
are a command (`panel`), a subagent (`launch`, then `replies`) and a person (`people`).
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any, NamedTuple, Self

from vellum.core.checks.outcome import Outcome
from vellum.core.storage.change import Change
from vellum.core.storage.journal import Recorder
from vellum.core.text.decoding import digest
from vellum.review import recording
from vellum.review.access import Access
from vellum.review.marking import Brief, between
from vellum.review.proof import UnprovedError
from vellum.review.recording import Completion, Dispatch, KnownBy, Receipt, Reviews, Route
from vellum.review.seal import Seal


class Material(NamedTuple):
    """What goes out to a reader, as the journal notes it."""

    seal: Seal
    details: Mapping[str, Any]
    """Whatever the desk's policy must know of the dispatch later."""
    dispatch_id: str = ""
    """For an id that was given out beforehand."""


class Shown(NamedTuple):
    """What came with a review that vellum did not start: a subagent's prompt, a person's file."""

    text: str
    file: str = ""


class Review(ABC):
    """One reader's review of a piece of work, as that work stood when this was made."""

    root: Path
    stream: str
    """The journal that it is recorded in."""
    recorded: Reviews
    """The reviews that the journal holds."""
    subject: str
    """What the journal files it under, such as `blind 12`."""
    role: str
    no_reply: str
    """The sentence that says that it gave nothing which counts."""
    dispatch_command: str
    """The command that prints a subagent's prompt, in backticks."""
    run_command: str
    """The one that has a model give the review without a subagent."""
    has_packet = True
    """Its subagent is dispatched beforehand, with a packet. Otherwise, when it is launched,
    and it gets a packet only if it needs check words."""
    judges = True
    """Its reply weighs on a gate, so its prompt may not be coached."""
    verdicts: Sequence[str] = ()
    """Best first, for a reader whose verdict may be taken from its transcript."""

    # Every route

    @abstractmethod
    def reopened(self) -> AbstractContextManager[tuple[Change, Self]]:
        """Opens a change to the project, and gives this review as it stands under the lock."""

    @abstractmethod
    def material(self, change: Change, reader: str, shown: Shown | None) -> Material:
        """Seals the work. Raises if it is not fit to be sent."""

    @abstractmethod
    def text(self, sent: Dispatch) -> str:
        """All that a reader without files is given: the work, the questions, the reply's form."""

    @abstractmethod
    def read_reply(self, sent: Dispatch, reply: str) -> Receipt:
        """Finds the verdict in a model's reply. Raises a `VellumError` if it cannot be used."""

    @abstractmethod
    def write_report(self, change: Change, done: Completion, reply: str) -> None:
        """Writes the desk's own file for a reply that has been journaled."""

    @abstractmethod
    def outcome(self, filed: Sequence[Completion], written: Sequence[str]) -> Outcome:
        """Says how things stand after these replies. Asked of the review that filed the last."""

    # A model

    @property
    def needs_proof(self) -> bool:
        """Whether a model must give back check words, to show that it had the text."""
        return True

    def work_in(self, text: str) -> slice:
        """Where the work stands in what `text` gave. The rest is instructions."""
        return between(text, "BEGIN TEXT", "END TEXT")

    def headings(self, sent: Dispatch) -> Sequence[str]:
        """How the lines of the work begin at which a reader may say that they stopped."""
        return ()

    def stopped_at(self, sent: Dispatch, receipt: Receipt) -> int | None:
        """The index of the heading under which the reader says that they stopped, if they do."""
        return None

    def brief(self, sent: Dispatch) -> Brief:
        """What `text` gives, parted so that the work can be marked, or cut into sittings."""
        text = self.text(sent)
        work = self.work_in(text)
        return Brief(text[: work.start], text[work], text[work.stop :], self.headings(sent))

    # A subagent

    @property
    def agent_type(self) -> str:
        """The kind of subagent, of those that its desk ships, which gives this review."""
        return self.role

    @abstractmethod
    def prompt(self, sent: Dispatch) -> str:
        """The prompt that vellum prints for a subagent."""

    def is_dispatched_by(self, prompt: str) -> bool:
        """Whether a prompt is meant to be the one that vellum printed, and not an agent's own."""
        return any(dispatch_id in prompt for dispatch_id in self.recorded.dispatches)

    def prompt_before_dispatch(self, change: Change) -> str:
        """The prompt of a subagent that is dispatched only at its launch."""
        raise NotImplementedError

    def is_current(self, sent: Dispatch) -> bool:
        """Whether a packet still holds the work as it is."""
        return True

    def prompt_fault(self, sent: Dispatch, prompt: str) -> str:
        """What the desk's own policy has against a prompt, worded to follow "The prompt"."""
        return ""

    def hint_in(self, words: str) -> str:
        """How words that vellum did not print would give a reader the plan, or the verdict."""
        return ""

    def access(self, sent: Dispatch) -> Access:
        """What its subagent may open and write, besides reading its packet."""
        return Access(only=())

    def candidates(self, sent: Dispatch, said: Sequence[str]) -> Sequence[str]:
        """The texts that may be a subagent's reply, likeliest first."""
        return said

    def vet(self, sent: Dispatch, receipt: Receipt, said: Sequence[str]) -> None:
        """Raises if a subagent's well-formed reply is not to be believed."""
        return

    def harshness(self, receipt: Receipt) -> int:
        """Ranks replies to one text. 0 is for one that has nothing against the work."""
        return 0 if receipt.opens else 1

    # A person

    def read_answers(self, sent: Dispatch, answers: Shown) -> Receipt:
        """Finds the verdict in a person's answers. Raises if they cannot be recorded."""
        return self.read_reply(sent, answers.text)


def excused_from(review: Review, sent: Dispatch, receipt: Receipt) -> int | None:
    """The heading after which a reader need not have read. A reply that passes is never excused."""
    return None if receipt.opens else review.stopped_at(sent, receipt)


def uncounted(receipt: Receipt, cause: str, fix: str = "") -> UnprovedError:
    """Makes the error for a reply that fails its proof. An unkind verdict is named in it."""
    if receipt.opens:
        return UnprovedError(cause, fix)
    error = UnprovedError(f"{cause} It said {receipt.verdict}, which does not count.", fix)
    error.verdict = receipt.verdict
    return error


def send(
    change: Change,
    review: Review,
    route: Route,
    reader: str,
    shown: Shown | None = None,
    *,
    command: Sequence[str] = (),
) -> Dispatch:
    """Seals the work, and journals that it goes to a reader, who may be this command."""
    material = review.material(change, reader, shown)
    # Only its hash, since a command's words may hold a key and the journal is committed.
    asked = {"command": digest(ascii(command))[:16]} if command else {}
    return recording.dispatch(
        Recorder(change, review.stream),
        review.subject,
        review.role,
        material.seal,
        route=route,
        reader=reader,
        details={**material.details, **asked},
        dispatch_id=material.dispatch_id,
    )


def file_receipt(
    change: Change, review: Review, sent: Dispatch, receipt: Receipt, person: str = ""
) -> Completion:
    """Journals a reply and writes its report. Unless a person is named, vellum saw it come."""
    known_by = KnownBy.ATTESTED if person else KnownBy.WITNESSED
    recorder = Recorder(change, review.stream)
    reader = person or sent.reader
    done = recording.complete(recorder, sent, receipt, known_by=known_by, reader=reader)
    review.write_report(change, done, receipt.reply)
    return done
