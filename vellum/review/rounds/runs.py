"""A run: one piece of design work on its way through review, with a journal stream of its own.

Nothing about a run is stored but its events. Its seal, rounds, standing receipts and approval
all come from one fold over them.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from vellum.core.storage import journal
from vellum.core.storage.change import Change
from vellum.core.storage.files import Files
from vellum.core.storage.journal import Journal, Record, Recorder, load_journal
from vellum.review import recording
from vellum.review.recording import Completion, Dispatch, Reviews, Route
from vellum.review.seal import Seal

STARTED = "started"
SEALED = "sealed"
PAUSED = "paused"
APPROVED = "approved"
DECLINED = "declined"
CONTINUED = "continued"
HANDED_OFF = "handed_off"
RESUMING = (SEALED, APPROVED, CONTINUED, "dispatched")
"""The events that end a pause."""

ROUNDS = 3
"""How many rejections a stage may give before only the person can go on."""


class Stage(NamedTuple):
    name: str
    roles: tuple[str, ...]
    judges: bool = True
    """Its receipts are verdicts, which hold for one seal and one round."""
    forgives: bool = False
    """Passing it clears its count of rejections."""
    is_led: bool = False
    """Its first role goes alone, since the others read its report."""


def streams_of(files: Files, desk: str) -> list[str]:
    """The streams of a desk's runs, oldest first. Each is `DESK_NUMBER_ID`."""
    names = (name for name in files.names(journal.FOLDER) if name.endswith(".jsonl"))
    streams = {journal.stream_of(name) for name in names if name.startswith(f"{desk}_")}
    return sorted((s for s in streams if _number(s)), key=lambda stream: (_number(stream), stream))


def _number(stream: str) -> int:
    digits = stream.split("_")[1]
    return int(digits) if digits.isdecimal() else 0


def successor(files: Files, stream: str) -> int | None:
    """The number of the newest run on the same work, if that is not this one."""
    streams = streams_of(files, stream.partition("_")[0])
    newer = streams[streams.index(stream) + 1 :] if stream in streams else []
    target = _target(files, stream) if newer else None
    return next((_number(each) for each in newer[::-1] if _target(files, each) == target), None)


def _target(files: Files, stream: str) -> str | None:
    records = load_journal(files, stream).records
    return next((record.data["target"] for record in records if record.event == STARTED), None)


def start_run(
    change: Change, desk: str, target: str, request: str, details: Mapping[str, Any]
) -> str:
    """Returns the new stream. The id in its name keeps apart two machines' runs of one number."""
    from uuid import uuid4

    number = max(map(_number, streams_of(change.view(), desk)), default=0) + 1
    run_id = uuid4()
    stream = f"{desk}_{number}_{run_id.hex[:12]}"
    data = {"id": str(run_id), "target": target, "request": request, **details}
    Recorder(change, stream).append(STARTED, data)
    return stream


def hashes(sealed: Seal) -> dict[str, str]:
    return {part.name: part.hash for part in sealed.parts}


class Run:
    def __init__(self, stream: str, records: Journal, stages: Sequence[Stage]) -> None:
        self.stream = stream
        self.number = _number(stream)
        self.journal = records
        self.reviews = Reviews(records)
        self.stages = {stage.name: stage for stage in stages}
        self.start: dict[str, Any] = {}
        """Empty if the record that opened the run is lost."""
        self.seal = Seal(())
        self.rounds = dict.fromkeys(self.stages, 1)
        self.standing: dict[str, Completion] = {}
        """By role: each report that is in, and each approval of this seal in this round."""
        self.rejections: list[Completion] = []
        """The receipts that closed the latest closed round."""
        self.approval: Record | None = None
        self.is_paused = False
        self.is_ended = False
        self._strikes = dict.fromkeys(self.stages, 0)
        self._voided_at = -1
        completions = {done.record.hash: done for done in self.reviews.by_run_id.values()}
        for record in records.records:
            if record.hash in completions:
                self._completed(completions[record.hash])
            else:
                self._happened(record)

    @classmethod
    def load(cls, files: Files, stream: str, stages: Sequence[Stage]) -> "Run":
        return cls(stream, load_journal(files, stream), stages)

    @property
    def id(self) -> str:
        return str(self.start.get("id", ""))

    @property
    def target(self) -> str:
        """The path of what is under review."""
        return str(self.start.get("target", ""))

    @property
    def request(self) -> str:
        return str(self.start.get("request", ""))

    @property
    def deadlocked(self) -> list[str]:
        """The stages that have used up their rounds."""
        return [name for name, strikes in self._strikes.items() if strikes >= ROUNDS]

    @property
    def rejections_stand(self) -> bool:
        """Whether nothing has been revised since the latest round was closed."""
        return any(self.journal.position(r.record) == self._voided_at for r in self.rejections)

    @property
    def is_handed_off(self) -> bool:
        """Since the approval that stands."""
        position = self.journal.position
        approval, handoffs = self.approval, self.events(HANDED_OFF)
        return bool(approval and handoffs and position(handoffs[-1]) > position(approval))

    @property
    def completions(self) -> list[Completion]:
        return list(self.reviews.by_run_id.values())

    def events(self, event: str) -> list[Record]:
        return [record for record in self.journal.records if record.event == event]

    def has_passed(self, stage: str) -> bool:
        return all(role in self.standing for role in self.stages[stage].roles)

    def is_current(self, sent: Dispatch) -> bool:
        """Whether an answer to it would count: nothing has been voided since it went out."""
        stage = self.stages[sent.details["stage"]]
        return not stage.judges or (
            self.journal.position(sent.record) > self._voided_at
            and sent.details["round"] == self.rounds[stage.name]
            and hashes(sent.seal) == hashes(self.seal)
        )

    def dispatch(
        self,
        change: Change,
        stage: str,
        role: str,
        *,
        route: Route,
        reader: str,
        dispatch_id: str = "",
        **details: Any,
    ) -> Dispatch:
        details = {"stage": stage, "round": self.rounds[stage], **details}
        recorder = Recorder(change, self.stream)
        return recording.dispatch(
            recorder,
            role,
            role,
            self.seal,
            route=route,
            reader=reader,
            details=details,
            dispatch_id=dispatch_id,
        )

    def record(self, change: Change, event: str, **data: Any) -> None:
        Recorder(change, self.stream).append(event, data)

    def _happened(self, record: Record) -> None:
        event, data = record.event, record.data
        if event == STARTED:
            self.start = self.start or data
        elif event == SEALED:
            self.seal = Seal.from_json(data["seal"])
        elif event == APPROVED and data["seal"] == self.seal.hash:
            self.approval = record
        elif event == CONTINUED:
            self._strikes.update(dict.fromkeys(data["stages"], 0))
        elif event == DECLINED:
            self.is_ended, self.approval = True, None
        if event in (SEALED, journal.REPAIRED):
            self._void(record)
        if event in (PAUSED, *RESUMING):
            self.is_paused = event == PAUSED

    def _completed(self, done: Completion) -> None:
        sent = done.dispatch
        stage = self.stages[sent.details["stage"]]
        if not self.is_current(sent):
            # A reviewer that rejects after its neighbour did still has findings to be met.
            if not done.opens and any(_same_sitting(sent, r.dispatch) for r in self.rejections):
                self.rejections.append(done)
        elif not done.opens:
            self.rounds[stage.name] += 1
            self._strikes[stage.name] += 1
            self.rejections = [done]
            self._void(done.record)
        elif self._follows_earlier_stages(sent):
            if not stage.judges and self.standing.get(sent.role, done).reply != done.reply:
                self._void(done.record)  # The verdicts rest on the report that this replaces.
            self.standing[sent.role] = done
            if stage.forgives and self.has_passed(stage.name):
                self._strikes[stage.name] = 0

    def _follows_earlier_stages(self, sent: Dispatch) -> bool:
        """Whether each judge of the stages before its own had approved, in this generation."""
        for stage in self.stages.values():
            if stage.name == sent.details["stage"]:
                break
            if stage.judges and not self.has_passed(stage.name):
                return False
        return True

    def _void(self, record: Record) -> None:
        self._voided_at = self.journal.position(record)
        self.approval = None
        for stage in self.stages.values():
            for role in stage.roles if stage.judges else ():
                self.standing.pop(role, None)


def _same_sitting(one: Dispatch, other: Dispatch) -> bool:
    same_round = all(one.details[key] == other.details[key] for key in ("stage", "round"))
    return same_round and one.seal == other.seal
