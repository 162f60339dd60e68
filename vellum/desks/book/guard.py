"""The book desk, as the hooks see it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from vellum.core.checks.finding import Finding, told
from vellum.core.storage.files import Files, is_under
from vellum.core.storage.lock import project_lock
from vellum.desks.book.model import layout
from vellum.desks.book.writing import roles
from vellum.desks.guard import (
    AgentDefinition,
    Assignment,
    Guard,
    Objection,
    Reply,
    Unfinished,
    Write,
    Written,
)


def _told(finding: Finding) -> str:
    return roles.for_an_agent(told(finding))


class BookGuard(Guard):
    def watched(self) -> Iterable[str]:
        folders = (layout.CHAPTERS, layout.OUTLINES, layout.REPORTS, layout.STATE)
        return (*folders, layout.CONFIG, layout.EXEMPTIONS, layout.VOICE_DEBT)

    def generated(self) -> Mapping[str, str]:
        return {
            layout.STATE: "Change the book's own files, then run `vellum state rebuild`.",
            layout.EXPORT: "Change the manuscript, then run `vellum export build`.",
        }

    def objections(self, write: Write) -> Iterable[Objection]:
        from vellum.desks.book.writing.guard import objections

        return (each._replace(fix=roles.for_an_agent(each.fix)) for each in objections(write))

    def after_writes(self, written: Written) -> Iterator[str]:
        paths, before = written.paths, written.before
        if any(is_under(p, place) for p in paths for place in (layout.CHAPTERS, layout.REPORTS)):
            from vellum.desks.book.writing import upkeep

            yield from map(_told, upkeep.after_writes(self.root, paths, before))
            if written.by_shell and before:
                yield from map(_told, upkeep.broken_seals(before, Files(self.root)))
        elif any(is_under(path, layout.STATE) for path in paths):
            from vellum.desks.book.gates.writing_rules import state_hand_edited
            from vellum.desks.book.model.book import Book

            with project_lock(self.root):
                edited = state_hand_edited(Book.at(self.root))
            yield from map(_told, edited)

    def roles(self) -> Sequence[AgentDefinition]:
        return roles.ROLES

    def guide(self) -> str:
        return roles.GUIDE

    def job_for(self, agent_type: str, prompt: str) -> Assignment | None:
        from vellum.desks.book.reads import subagent

        if agent_type == roles.WRITER.name:
            return Assignment(agent_type)
        sent = subagent.launched(self.root, agent_type, prompt)
        return Assignment(sent.role, sent.id) if sent else None

    def may_read(self, job: Assignment) -> Sequence[str] | None:
        if job.role != roles.BLIND_READER.name:
            return None
        from vellum.desks.book.model.book import Book
        from vellum.desks.book.reads import subagent
        from vellum.review.packets import packet_path

        waiting = (s for s in subagent.open_dispatches(Book.at(self.root)) if s.role == job.role)
        return [packet_path(sent.id) for sent in waiting if job.ticket in ("", sent.id)]

    def finished(self, job: Assignment, reply: Reply) -> Iterable[str] | None:
        from vellum.desks.book.reads import subagent
        from vellum.desks.book.writing import upkeep

        if job.role == roles.WRITER.name:
            found = upkeep.after_writer(self.root)
            return ["Word counts and state/ are up to date.", *map(_told, found)]
        if not job.ticket:
            return None
        outcome = subagent.replied(
            self.root, job.ticket, reply.texts, reply.transcript, last=reply.last
        )
        return [outcome.message, *map(_told, outcome.findings)] if outcome else None

    def briefing(self) -> str:
        from vellum.desks.book.writing.upkeep import fresh_card

        return fresh_card(self.root).decode()

    def before_compaction(self) -> None:
        from vellum.desks.book.writing.upkeep import snapshot_card

        snapshot_card(self.root)

    def at_stop(self, blocked: int) -> Unfinished:
        from vellum.desks.book.gates.agent import left_open
        from vellum.desks.book.model.book import Book

        with project_lock(self.root):
            book = Book.at(self.root)
            items = list(map(roles.for_an_agent, left_open(book)))
        # Once is enough: what is still open after that is waiting for the author.
        return Unfinished(items, blocks=1 if book.config.stop_gate else 0)
