"""All that has been said of a piece of work, in any run and under any name.

Runs are on the same work if they have the same path, or if one began from, was judged on or now
holds a text that is much like, or means the same as, one on which the other was judged.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple, Protocol
from weakref import WeakKeyDictionary

from vellum.core.checks.errors import UnreadableError
from vellum.core.storage import objects
from vellum.core.storage.files import Files
from vellum.core.storage.journal import Record
from vellum.core.wording import counted
from vellum.review.recording import Completion, Dispatch
from vellum.review.rounds.changes import change_json
from vellum.review.rounds.content import Content, any_alike, kept_part
from vellum.review.rounds.events import Approved, ChangeDeclined, Continued, Sealed, details_of
from vellum.review.rounds.open_findings import OpenFinding, asked_about, keys_met, still_open
from vellum.review.rounds.receipts import Judgment, parse_receipt
from vellum.review.rounds.runs import ROUNDS, Run
from vellum.review.seal import Seal, SealedPart


class PastVerdict(NamedTuple):
    """A judge's APPROVE or REJECT, with the run in which it was given."""

    run: Run
    done: Completion

    @property
    def role(self) -> str:
        return self.done.dispatch.role

    @property
    def round(self) -> int:
        return details_of(self.done.dispatch).round

    def to_json(self) -> dict[str, object]:
        done = self.done
        return {
            "run": self.run.id,
            "number": self.run.number,
            "path": self.run.target,
            "role": self.role,
            "round": self.round,
            "time": done.record.time,
            "verdict": done.verdict,
            "reader": done.reader,
            "known_by": done.known_by,
            "seal": done.dispatch.seal.hash,
            "sha256": done.reply,
            **change_json(self.run, done.dispatch),
        }


Objection = tuple[PastVerdict, OpenFinding]

_CONTENTS: WeakKeyDictionary[Files, dict[tuple[SealedPart, ...], Content]] = WeakKeyDictionary()
"""The versions read so far, shared by all the work in one view of a project."""


class Present(Protocol):
    """What `Past` asks of the work as it is now. `SealedWork` is one."""

    @property
    def seal_holds(self) -> bool: ...

    def meaning(self, then: tuple[Run, Seal] | None = None) -> str: ...


def _is_to_a_judge(run: Run, sent: Dispatch) -> bool:
    return run.stages[details_of(sent).stage].judges


class Past:
    """The runs on one piece of work, seen from one of them and from its files as they are now."""

    def __init__(
        self, files: Files, run: Run, others: Sequence[Run], content: Content, work: Present
    ) -> None:
        """`others` are the desk's other runs, on any work."""
        self._files = files
        self._run = run
        self._others = others
        self._work = work
        self.content = content
        self._contents = _CONTENTS.setdefault(files, {})

    # Which runs

    def _content_of(self, sealed: Sequence[SealedPart]) -> Content:
        key = tuple(sealed)
        if key not in self._contents:
            self._contents[key] = Content(kept_part(self._files, p.name, p.object) for p in key)
        return self._contents[key]

    def _judged(self, run: Run) -> list[Content]:
        sent = (each for each in run.reviews.dispatches.values() if _is_to_a_judge(run, each))
        return [self._content_of(parts) for parts in {each.seal.parts for each in sent}]

    def _versions(self, run: Run) -> list[Content]:
        first = [self._content_of(sealed.seal) for sealed in run.journal.read(Sealed)[:1]]
        present = [self.content] if run is self._run else []
        return [*present, *first, *self._judged(run)]

    def _meanings(self, run: Run) -> set[str]:
        return _meanings_judged(run) | ({self._work.meaning()} if run is self._run else set())

    def _is_kin(self, run: Run, other: Run) -> bool:
        if run.key == other.key:
            return True
        if not _meanings_judged(other).isdisjoint(self._meanings(run)):
            return True
        judged = self._judged(other)
        return bool(judged) and any_alike(self._versions(run), judged)

    @cached_property
    def other_runs(self) -> list[Run]:
        """The other runs on the same work, oldest first."""
        found = [self._run]
        for run in found:  # It grows, so that a chain of revisions is followed to its end.
            found += [
                each for each in self._others if each not in found and self._is_kin(run, each)
            ]
        return sorted(found[1:], key=lambda run: (run.number, run.stream))

    @property
    def damaged_runs(self) -> list[Run]:
        """The other runs on the same work whose journals are not whole."""
        return [run for run in self._others if run.journal.damage and run in self.other_runs]

    @cached_property
    def _has_rejections(self) -> bool:
        """Whether the desk has ever had one. If not, no gate needs to compare any texts."""
        return any(not d.opens for run in (self._run, *self._others) for d in run.completions)

    @property
    def _runs(self) -> list[Run]:
        return [*self.other_runs, self._run]

    # What was said

    @cached_property
    def verdicts(self) -> list[PastVerdict]:
        """Every verdict that the work has had: those of other runs, then this one's."""
        given = (PastVerdict(run, done) for run in self._runs for done in run.completions)
        return [each for each in given if _is_to_a_judge(each.run, each.done.dispatch)]

    @property
    def continuations(self) -> list[tuple[Run, Record]]:
        """Each time that the person let the work go on, with the run in which they did."""
        return [(run, record) for run in self._runs for record in run.journal.of(Continued)]

    def to_json(self) -> dict[str, object]:
        """Every verdict, and the person's reasons for going on, for provenance and a manifest."""
        continued = []
        for run, record in self.continuations:
            stages, reason, _ = record.read(Continued)
            continued.append(
                {"time": record.time, "stages": stages, "reason": reason, "run": run.id}
            )
        verdicts = [each.to_json() for each in self.verdicts]
        standing = (done.dispatch for done in self._run.standing.values())
        return {**change_json(self._run, *standing), "verdicts": verdicts, "continued": continued}

    @property
    def summary(self) -> str:
        """How often it has been rejected, for the person who is to approve it."""
        rejections = sum(not each.done.opens for each in self.verdicts)
        if not rejections:
            return ""
        return f"{counted(rejections, 'REJECT')} so far; `vellum provenance` lists every verdict"

    @cached_property
    def deadlocked(self) -> list[str]:
        """The stages that have used up their rounds since the work was last handed off."""
        if not self._has_rejections:
            return []
        found = []
        for stage, own in self._run.strikes.items():
            count = 0
            for run in self._runs:
                count = run.strikes[stage] + (0 if stage in run.counted_afresh else count)
            # A stage that has passed needs no more rounds, whatever happens to a copy.
            if own >= ROUNDS or (count >= ROUNDS and not self._run.has_passed(stage)):
                found.append(stage)
        return found

    @cached_property
    def rejections(self) -> list[PastVerdict]:
        """The REJECTs of the content as it is now, less those that the person has answered."""
        if not self._has_rejections:
            return []
        return [
            each
            for each in self.verdicts
            if not each.done.opens
            and not any(_has_answered(run, each) for run in self._runs)
            and self.is_of_this(each)
        ]

    @cached_property
    def declines(self) -> list[Record]:
        """The person's noes to the content as it is now, less those that they have taken up."""
        if not any(run.journal.of(ChangeDeclined) for run in (self._run, *self._others)):
            return []
        continued = (record.read(Continued) for _, record in self.continuations)
        taken_up = {named for each in continued for named in each.rejections or ()}
        return [
            record
            for run in self._runs
            for record in run.journal.of(ChangeDeclined)
            if record.hash not in taken_up and self._is_declined(run, record.read(ChangeDeclined))
        ]

    def _is_declined(self, run: Run, change: ChangeDeclined) -> bool:
        if change.exact:
            return tuple(part.hash for part in change.seal) == self.content.hashes
        return self.holds(run, Seal(tuple(change.seal)), change.meaning or "")

    def is_of_this(self, verdict: PastVerdict) -> bool:
        """Whether a verdict is on what the work says now."""
        sent, run = verdict.done.dispatch, self._run
        # A hand-off that is put back owes nothing to a change that only respelt it. And the
        # person's approval stands, though an earlier release took a respelling for a revision.
        approval = run.approval if self._work.seal_holds else None
        is_settled = approval and (run.is_taken_back or _came_before(verdict, run, approval))
        if is_settled and not self.content_judged(verdict).is_same(self.content):
            return False
        return self.holds(verdict.run, sent.seal, details_of(sent).meaning)

    def holds(self, run: Run, sealed: Seal, recorded: str = "") -> bool:
        """Whether the work now says what it said at a run's seal.

        A `recorded` hash of its meaning then spares reading every old version again.
        """
        then = self._content_of(sealed.parts)
        is_same_text = then.is_same(self.content)
        if not (now := self._work.meaning()):
            return is_same_text
        if recorded == now or (recorded and not is_same_text):
            return recorded == now
        # Another release may have read the same text otherwise.
        meaning = self._work.meaning((run, sealed))
        return meaning == now if meaning else is_same_text

    def content_judged(self, verdict: PastVerdict) -> Content:
        return self._content_of(verdict.done.dispatch.seal.parts)

    def difference_for(self, role: str) -> str:
        """What has changed since a judge's last verdict or, if it has none, the last REJECT."""
        own = [each for each in self.verdicts if each.role == role]
        earlier = own or [each for each in self.verdicts if not each.done.opens]
        return self.content.difference_from(self.content_judged(earlier[-1])) if earlier else ""

    @cached_property
    def objections(self) -> list[Objection]:
        """Every judge's open findings, each with the REJECT that raised it."""
        if not self._has_rejections:
            return []
        roles = dict.fromkeys(each.role for each in self.verdicts if not each.done.opens)
        return [objection for role in sorted(roles) for objection in self._objections_of(role)]

    def open_findings(self, role: str) -> list[OpenFinding]:
        return [finding for verdict, finding in self.objections if verdict.role == role]

    def _objections_of(self, role: str) -> list[Objection]:
        raised: dict[OpenFinding, PastVerdict] = {}
        met: set[str] = set()
        for verdict in (each for each in self.verdicts if each.role == role):
            sent = verdict.done.dispatch
            judgment = self._judgment(verdict.done)
            met |= keys_met(asked_about(sent), judgment.met)
            if verdict.done.opens:
                met.update(asked_about(sent))
            if not asked_about(sent):  # An earlier release asked about none, and kept none open.
                met.update(
                    f.key for f, by in raised.items() if _came_before(by, verdict.run, sent.record)
                )
            raised.update(dict.fromkeys(_findings_in(verdict.done, judgment), verdict))
        return [(raised[finding], finding) for finding in still_open(list(raised), met)]

    def _judgment(self, done: Completion) -> Judgment:
        with suppress(UnreadableError):
            return parse_receipt(objects.fetch_text(self._files, done.reply))
        return parse_receipt("")


def _meanings_judged(run: Run) -> set[str]:
    return {details_of(sent).meaning for sent in run.reviews.dispatches.values()} - {""}


def _findings_in(done: Completion, judgment: Judgment) -> Iterator[OpenFinding]:
    """The new findings of a REJECT: those so marked, or else whatever reasons it gives."""
    if done.opens:
        return
    reasons = [remark for remark in judgment.remarks if remark.rejects]
    if not reasons and all(judgment.met.values()):
        reasons = judgment.objections or list(judgment.remarks)
    for index, remark in enumerate(reasons, 1):
        yield OpenFinding(f"{done.record.hash[:12]}-{index}", remark.text, remark.line)


def _came_before(verdict: PastVerdict, run: Run, record: Record) -> bool:
    """Whether a verdict was in when this record of a run was made."""
    if run is verdict.run:
        return run.journal.latest([verdict.done.record, record]) == [record]
    return verdict.run.number < run.number and verdict.done.record.time <= record.time


def _has_answered(run: Run, rejection: PastVerdict) -> bool:
    """Whether the person, in this run, has let a REJECT's content go on."""
    for record in run.journal.of(Continued):
        named = record.read(Continued).rejections
        if named is None:  # An earlier release named none.
            if run is rejection.run and _came_before(rejection, run, record):
                return True
        elif rejection.done.record.hash in named:
            return True
    # An earlier release judged rejected content again unasked. The person's approval of it stands.
    return any(
        record.read(Approved).seal == rejection.done.dispatch.seal.hash
        and _came_before(rejection, run, record)
        for record in run.journal.of(Approved)
    )
