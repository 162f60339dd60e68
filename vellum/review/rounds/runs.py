"""A run: one piece of design work on its way through review, with a journal stream of its own.

Nothing about a run is stored but its events. Its seal, rounds, standing receipts and approval
all come from one fold over them, in the order that `branches` gives them.
"""

from collections.abc import Sequence
from copy import copy
from typing import NamedTuple

from vellum.core.storage.change import Change
from vellum.core.storage.files import Files
from vellum.core.storage.journal import Journal, Record, Recorder, Repaired, load_journal
from vellum.review.recording import Completion, Dispatch, Dispatched, Reviews
from vellum.review.rounds.branches import course_of
from vellum.review.rounds.events import (
    RESUMING,
    Approved,
    ChangeDeclined,
    Continued,
    Declined,
    Forgotten,
    HandedOff,
    Moved,
    Paused,
    Sealed,
    Started,
    Waived,
    details_of,
)
from vellum.review.rounds.streams import number_of
from vellum.review.seal import Seal, seal_hash

ROUNDS = 3
"""How many rejections a stage may give before only the person can go on."""


class Stage(NamedTuple):
    """Roles that work side by side, after those of the stage before."""

    name: str
    roles: tuple[str, ...]
    judges: bool = True
    """Its receipts are verdicts, which hold for one seal and one round."""
    forgives: bool = False
    """Passing it clears its count of rejections."""
    is_led: bool = False
    """Its first role goes alone, since the others read its report."""
    title: str = ""
    """The title of its check, in which `{round}` stands for the number of the round."""
    state_key: str = ""
    """Its key in `state.json`, if that is not its name."""
    is_lasting: bool = False
    """Its approvals of what was last handed off stand again whenever that is put back."""


class Handed(NamedTuple):
    """What a hand-off was of, and what it rested on."""

    seal: Seal
    verdicts: dict[str, Completion]
    approval: Record


def hashes(sealed: Seal) -> dict[str, str]:
    """The hash of each sealed file, by name."""
    return {part.name: part.hash for part in sealed.parts}


class Run:
    """What a run's events come to."""

    def __init__(
        self, stream: str, records: Journal, stages: Sequence[Stage], held: str = ""
    ) -> None:
        """`held` is the hash that a seal of the files would have now, if that is known."""
        self._as_stored = records
        records, aside, is_open = course_of(records, held)
        self.aside = aside
        """The hashes of the records of each branch whose files a merge did not keep."""
        self.is_undecided = is_open
        """Whether only the files can tell which branch that is."""
        self.stream = stream
        self.number = number_of(stream)
        self.journal = records
        self.reviews = Reviews(records)
        self.stages = {stage.name: stage for stage in stages}
        self.start = self._start_after(self._as_stored.of(Moved))
        """With the paths as they are now. Empty if the record that opened the run is lost."""
        self.id = self.start.id
        self.target = self.start.target
        self.key = self.start.key
        self.request = self.start.request
        self.seal = Seal(())
        self.lacking: list[str] = []
        """Files that work in place named when it was sealed, and that were not there."""
        self.rounds = dict.fromkeys(self.stages, 1)
        self.standing: dict[str, Completion] = {}
        """By role: each report that is in, and each approval of this seal in this round."""
        self.rejections: list[Completion] = []
        """The receipts that closed the latest closed round."""
        self.approval: Record | None = None
        self.waivers: dict[str, Record] = {}
        """By stage: the person's leave to do without its reports, until all of those are in."""
        self.handed: Handed | None = None
        """The last hand-off, unless more than a change of the files has voided its approvals."""
        self.is_taken_back = False
        """Whether a change was sealed, and the files are now those of that hand-off again."""
        self.is_paused = False
        self.is_ended = False
        self.strikes = dict.fromkeys(self.stages, 0)
        """By stage: this run's rejections that count toward a deadlock."""
        self.counted_afresh: set[str] = set()
        """The stages whose count began again in this run, so that no earlier run adds to it."""
        self.handoffs: list[Record] = []
        """Each hand-off and each forgetting of a folder, with the one that stands last."""
        self._struck: set[tuple[str, int, Seal]] = set()
        """The rounds that were closed on branches which the run has not followed."""
        self._voided_at = -1
        """The place in the journal of the last event that voided the approvals."""
        self._check_roles()
        completions = {done.record.hash: done for done in self.reviews.by_run_id.values()}
        for record in records.records:
            if record.hash in self.aside:
                self._merged(record, completions.get(record.hash))
            elif record.hash in completions:
                self._completed(completions[record.hash])
            else:
                self._happened(record)
                if self.aside and record.is_a(Dispatched):
                    self._dispatched(self.reviews.dispatches[record.read(Dispatched).id])

    @classmethod
    def load(cls, files: Files, stream: str, stages: Sequence[Stage]) -> "Run":
        return cls(stream, load_journal(files, stream), stages)

    def start_at(self, sealed: Seal) -> Started:
        """`start`, with the paths as they were when this seal was made."""
        moves = self._as_stored.of(Moved)
        for record in reversed(self.journal.of(Sealed) if moves else ()):
            if tuple(record.read(Sealed).seal) == sealed.parts:
                return self._start_after([m for m in moves if self.journal.follows(record, m)])
        return self.start

    def _start_after(self, moves: Sequence[Record]) -> Started:
        start = next(iter(self.journal.read(Started)), Started("", "", ""))
        if not (moves and start.in_place):
            return start
        paths, config = moves[-1].read(Moved)
        if not paths:
            raise moves[-1].unreadable("in_place")
        return start._replace(target=paths[0], in_place=paths, config=config)

    def holding(self, held: str) -> "Run":
        """The run after a merge that has left its files with this seal's hash."""
        return Run(self.stream, self._as_stored, list(self.stages.values()), held)

    @property
    def rejections_stand(self) -> bool:
        """Whether nothing has been revised since the latest round was closed."""
        return any(self.journal.position(r.record) == self._voided_at for r in self.rejections)

    @property
    def is_handed_off(self) -> bool:
        """Whether it has been handed off since the approval that stands."""
        position = self.journal.position
        approval = self.approval
        handoffs = [each for each in self.journal.of(HandedOff) if each.hash not in self.aside]
        return bool(approval and handoffs and position(handoffs[-1]) > position(approval))

    @property
    def completions(self) -> list[Completion]:
        return list(self.reviews.by_run_id.values())

    def has_passed(self, stage: str) -> bool:
        return all(role in self.standing for role in self.stages[stage].roles)

    def is_current(self, sent: Dispatch) -> bool:
        """Whether an answer to it would count: nothing has been voided since it went out."""
        stage = self.stages[details_of(sent).stage]
        if not stage.judges:
            return True
        is_since = self.journal.position(sent.record) > self._voided_at
        if is_since and sent.record.hash in self.aside and self._voided_at >= 0:
            is_since = self.journal.follows(sent.record, self.journal.records[self._voided_at])
        return (
            is_since
            and details_of(sent).round == self.rounds[stage.name]
            and hashes(sent.seal) == hashes(self.seal)
        )

    def record(self, change: Change, happened: NamedTuple) -> None:
        """Adds an event to the run's stream. This object does not learn of it."""
        Recorder(change, self.stream).add(happened)

    def taken_back(self) -> "Run":
        """The run as it will be once the files of its last hand-off are sealed again."""
        run = copy(self)
        run.is_paused = False
        run._take_back()
        return run

    def _take_back(self) -> None:
        assert self.handed
        self.seal, verdicts, self.approval = self.handed
        self.standing = {**self._reports, **verdicts}
        self.lacking = []
        self.is_taken_back = True

    @property
    def _reports(self) -> dict[str, Completion]:
        judges = {role for stage in self.stages.values() if stage.judges for role in stage.roles}
        return {role: done for role, done in self.standing.items() if role not in judges}

    def is_as_handed(self, by_name: dict[str, str]) -> bool:
        """Whether files with these hashes are those of a hand-off whose approvals last."""
        return self.handed is not None and hashes(self.handed.seal) == by_name

    def _check_roles(self) -> None:
        """Raises if a dispatch names a stage or a role that this desk lacks."""
        for sent in self.reviews.dispatches.values():
            stage = self.stages.get(details_of(sent).stage)
            if stage is None or sent.role not in stage.roles:
                raise sent.record.unreadable("role" if stage else "stage")

    def _happened(self, record: Record) -> None:
        """Applies an event that is not a reviewer's reply."""
        if record.is_a(Sealed):
            self.seal = Seal(tuple(record.read(Sealed).seal))
            self.lacking = record.read(Sealed).lacking or []
            self._void(record)
            if self.is_as_handed(hashes(self.seal)):
                self._take_back()
        elif record.is_a(Repaired):
            self._void_for_good(record)
        elif record.is_a(ChangeDeclined):
            self._decline_change(record)
        elif record.is_a(Approved) and record.read(Approved).seal == self.seal.hash:
            self.approval = record
            self.is_taken_back = False
        elif record.is_a(Continued):
            self._count_afresh(*record.read(Continued).stages)
        elif record.is_a(Waived):
            self._waive(record)
        elif record.is_a(HandedOff):
            self._hand_off(record.read(HandedOff))
        elif record.is_a(Declined):
            self.is_ended = True
            self.is_taken_back = False
            self.approval = self.handed = None
        if record.is_a(HandedOff, Forgotten):
            self.handoffs.append(record)
        if record.is_a(Paused, *RESUMING):
            self.is_paused = record.is_a(Paused)

    def _decline_change(self, record: Record) -> None:
        self._count_afresh(*self.stages)
        is_of_this_seal = seal_hash(record.read(ChangeDeclined).seal) == self.seal.hash
        is_elsewhere = record.hash in self.aside and not is_of_this_seal
        # A merge may put it after a hand-off.
        if not (is_elsewhere or self.is_as_handed(hashes(self.seal))):
            self._void(record)

    def _dispatched(self, sent: Dispatch) -> None:
        """Takes up a later round, which an earlier release reached by counting every branch's."""
        stage, number = details_of(sent)[:2]
        self.rounds[stage] = max(self.rounds[stage], number)

    def _merged(self, record: Record, done: Completion | None) -> None:
        """Applies a record of a branch that the run has not followed.

        Its seals and the person's approvals stay behind. What shuts a gate does not.
        """
        if done:
            self._merged_reply(done)
        elif record.is_a(HandedOff):
            # The followed branch's exports are the ones that the merge kept.
            place = sum(self.journal.follows(record, each) for each in self.handoffs)
            self.handoffs.insert(place, record)
        elif record.is_a(Waived):
            if record.read(Waived).stage not in self.waivers:
                self._happened(record)
        elif record.is_a(Declined, ChangeDeclined, Repaired, Continued, Forgotten):
            self._happened(record)

    def _merged_reply(self, done: Completion) -> None:
        sent = done.dispatch
        stage = self.stages[details_of(sent).stage]
        if not stage.judges:
            # The verdicts rest on the followed branch's own reports, or on its waiver.
            if sent.role not in self.standing and stage.name not in self.waivers:
                self._completed(done)
            return
        if done.opens:
            # What its own branch sealed or waived before it, this one has not.
            own = (each for each in self.journal.of(Sealed, Waived) if each.hash in self.aside)
            rests_on_those = any(self.journal.follows(sent.record, each) for each in own)
            if not (rests_on_those or sent.role in self.standing):
                self._completed(done)
            return
        is_counted = self.is_current(sent) or any(
            _same_round_and_seal(sent, each.dispatch) for each in self.rejections
        )
        self._completed(done)
        if is_counted:
            return
        if hashes(sent.seal) == hashes(self.seal):
            self._void(done.record)
        closed = (stage.name, details_of(sent).round, sent.seal)
        handoffs = (each for each in self.handoffs if each.is_a(HandedOff))
        is_outdone = any(not self.journal.follows(done.record, each) for each in handoffs)
        if closed not in self._struck and not is_outdone:  # A hand-off starts the count afresh.
            self._struck.add(closed)
            self.strikes[stage.name] += 1

    def _hand_off(self, handed: HandedOff) -> None:
        if not self.is_taken_back:  # Writing the old exports again is no way round a deadlock.
            self._count_afresh(*self.stages)
        self.handed = None
        lasting = [
            role for stage in self.stages.values() if stage.is_lasting for role in stage.roles
        ]
        if lasting and self.approval and handed.seal == self.seal.hash:
            verdicts = {role: self.standing[role] for role in lasting if role in self.standing}
            self.handed = Handed(self.seal, verdicts, self.approval)

    def _waive(self, record: Record) -> None:
        stage = self.stages.get(record.read(Waived).stage)
        if stage is None or stage.judges:
            raise record.unreadable("stage")
        if not self.has_passed(stage.name):  # A merge may put it after the last report.
            self.waivers[stage.name] = record
            self._void_for_good(record)

    def _completed(self, done: Completion) -> None:
        """Applies a reply: a rejection closes the round, and any other may come to stand."""
        sent = done.dispatch
        stage = self.stages[details_of(sent).stage]
        if not done.opens and self.is_as_handed(hashes(sent.seal)):
            self.handed = None
            if self.is_taken_back and not self.is_current(sent):
                self._void(done.record)
        if not self.is_current(sent):
            # A reviewer that rejects after its neighbour did still has findings to be met.
            if not done.opens and any(
                _same_round_and_seal(sent, r.dispatch) for r in self.rejections
            ):
                self.rejections.append(done)
        elif not done.opens:
            self.rounds[stage.name] += 1
            self.strikes[stage.name] += 1
            self.rejections = [done]
            self._void(done.record)
        elif self._follows_earlier_stages(sent):
            if not stage.judges and self.standing.get(sent.role, done).reply != done.reply:
                self._void_for_good(done.record)  # The verdicts rest on the replaced report.
            self.standing[sent.role] = done
            if stage.name in self.waivers and self.has_passed(stage.name):
                del self.waivers[stage.name]
                self._void_for_good(done.record)  # The judges were told that there were none.
            if stage.forgives and self.has_passed(stage.name):
                self._count_afresh(stage.name)

    def _count_afresh(self, *stages: str) -> None:
        for stage in self.stages.keys() & stages:
            self.strikes[stage] = 0
            self.counted_afresh.add(stage)

    def _follows_earlier_stages(self, sent: Dispatch) -> bool:
        """Whether each judge of the stages before its own had approved, in this generation."""
        for stage in self.stages.values():
            if stage.name == details_of(sent).stage:
                break
            if stage.judges and not self.has_passed(stage.name):
                return False
        return True

    def _void(self, record: Record) -> None:
        """Drops the judges' approvals and the person's. Reports stay."""
        self._voided_at = self.journal.position(record)
        self.approval = None
        self.is_taken_back = False
        self.standing = self._reports

    def _void_for_good(self, record: Record) -> None:
        """Drops them so that going back to the last hand-off does not bring its own back."""
        self._void(record)
        self.handed = None


def _same_round_and_seal(one: Dispatch, other: Dispatch) -> bool:
    """Whether both went out in one round of one stage, on one text."""
    first, second = details_of(one), details_of(other)
    same_round = (first.stage, first.round) == (second.stage, second.round)
    return same_round and one.seal == other.seal
