"""What the design desks do alike, as the hooks see them."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

from vellum.core.storage import journal
from vellum.core.storage.files import Files, inside, is_under
from vellum.desks.guard import (
    Ability,
    AgentDefinition,
    Guard,
    Objection,
    Unfinished,
    Write,
    Written,
    not_its_report,
)
from vellum.desks.session import Session
from vellum.review.rounds.kind import WorkKind
from vellum.review.rounds.runs import Run
from vellum.review.rounds.streams import streams_of

if TYPE_CHECKING:
    from vellum.review.protocol import Review
    from vellum.review.rounds.work import Work

_READING = (Ability.READ, Ability.SEARCH_FILES)


class RoundsGuard(Guard):
    """The guard of a desk with runs. It remembers which runs the session has worked on."""

    KIND: ClassVar[WorkKind]

    def __init__(self, root: Path, session: Session, work_kind: "Callable[[], type[Work]]") -> None:
        super().__init__(root, session)
        self._work_kind = work_kind

    @property
    def _kind(self) -> "type[Work]":
        return self._work_kind()

    def targets_outside(self, home: str) -> set[str]:
        """The work that has a run, but lies outside the desk's own folder."""
        files = Files(self.root)
        targets = (
            Run.load(files, s, self.KIND.stages).target for s in streams_of(files, self.KIND.desk)
        )
        return {each for each in targets if inside(self.root, each) and not is_under(each, home)}

    @property
    def worked_on(self) -> list[str]:
        """The streams of the runs that this session has touched."""
        return list(self.session.get(f"{self.KIND.noun} runs worked on", []))

    def works_on(self, stream: str) -> None:
        self.session.put(f"{self.KIND.noun} runs worked on", sorted({*self.worked_on, stream}))

    def objections(self, write: Write) -> Iterator[Objection]:
        """Guards the receipts, and asks before work that the person has approved is changed."""
        if is_under(write.path, journal.FOLDER):
            return
        from vellum.review.rounds import writes

        if is_under(write.path, self.KIND.evidence):
            yield from self._to_evidence(write)
        elif work := writes.approved_at(self._kind, write.before, write.path):
            from vellum.desks.keeping import overwrites_approved

            is_handed_off = work.run.is_handed_off
            if is_handed_off and write.after:  # Whoever carries it out keeps count in it.
                old, new = write.before.data(write.path), write.after.data(write.path)
                if writes.only_ticks_boxes(old, new):
                    return
            decided = "approved and handed off" if is_handed_off else "approved"
            yield overwrites_approved(write, f"a {self.KIND.noun} that you have {decided}")

    def _to_evidence(self, write: Write) -> Iterator[Objection]:
        from vellum.review.rounds import writes

        path = write.path
        if write.is_done and write.after and writes.is_filed(self._kind, write.after, path):
            return
        if write.by_subagent:
            yield not_its_report(write)
        elif not write.removes and (
            role := writes.receipt_holding_at(self._kind, write.before, path)
        ):
            yield Objection(
                f"{path} is the {role}'s reply, as vellum filed it.", "Leave it as it is."
            )

    @abstractmethod
    def resealed(self, written: Written) -> Iterable[tuple[str, list[str]]]:
        """Reseals each run whose files were written. Gives its stream, and lines for the agent."""

    def after_writes(self, written: Written) -> Iterator[str]:
        names = [path.rpartition("/")[2] for path in written.paths]
        for stream in map(journal.stream_of, names):  # It ran one of the desk's commands.
            if stream.startswith(f"{self.KIND.desk}_") and f"{stream}.jsonl" in names:
                self.works_on(stream)
        receipts = [path for path in written.paths if is_under(path, self.KIND.evidence)]
        if receipts := [p for p in receipts if p.rpartition("/")[2][:-3] in self.KIND.roles]:
            from vellum.review.rounds.writes import unfiled

            yield from unfiled(self._kind, Files(self.root), receipts)
        for stream, lines in self.resealed(written):
            if stream:
                self.works_on(stream)
            yield from lines

    def roles(self) -> Sequence[AgentDefinition]:
        desk = self.KIND.desk
        return [
            AgentDefinition(
                name,
                f"{role.purpose} Give it exactly what `vellum {desk} dispatch {name}` prints.",
                f"{role.instructions}\n",
                _READING if role.checks else (*_READING, Ability.SEARCH_WEB),
                isolated=bool(role.checks),
            )
            for name, role in self.KIND.roles.items()
        ]

    def advice(self, text: str, *, can_witness: bool) -> str:
        from vellum.review.advice import for_a_command, for_subagents

        stages = {stage.name: stage.roles for stage in self.KIND.stages}
        return (for_subagents if can_witness else for_a_command)(text, self.KIND.desk, stages)

    def review_for(self, agent_type: str, prompt: str) -> "Review | None":
        names_evidence = self.KIND.evidence in prompt.replace("\\", "/")
        if agent_type not in self.KIND.roles and not names_evidence:
            return None
        from vellum.review.rounds.reviews import review_for

        return review_for(self._kind, self.root, agent_type, prompt)

    def review_of(self, stream: str, subject: str) -> "Review | None":
        from vellum.review.rounds.lookup import find
        from vellum.review.rounds.role_review import role_review

        files = Files(self.root)
        if stream not in streams_of(files, self.KIND.desk):
            return None
        return role_review(find(self._kind, files, stream), subject)

    def briefing(self) -> str:
        from vellum.review.rounds.agents import briefing

        return briefing(self._kind, Files(self.root))

    def prompted(self) -> None:
        if self.worked_on:
            from vellum.review.rounds.agents import reset_stop_blocks

            reset_stop_blocks(self._kind, self.root)

    def at_stop(self, blocked: int) -> Unfinished:
        if not (streams := self.worked_on):
            return Unfinished(())
        from vellum.review.rounds.agents import MOST_STOP_BLOCKS, left_open

        lines, must_go_on = left_open(self._kind, self.root, streams, blocked)
        return Unfinished(lines, MOST_STOP_BLOCKS if must_go_on else 0)
