"""The book desk, as the hooks see it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import TYPE_CHECKING

from vellum.core.checks.finding import Finding, told
from vellum.core.storage.files import Files, is_under
from vellum.core.storage.lock import project_lock
from vellum.desks.book.model import layout
from vellum.desks.book.writing import roles
from vellum.desks.guard import (
    AgentDefinition,
    Guard,
    Objection,
    Routine,
    Unfinished,
    Write,
    Written,
)
from vellum.desks.registry import BOOK_TEXTS

if TYPE_CHECKING:
    from vellum.review.protocol import Review


class BookGuard(Guard):
    """Answers the hooks about a book. Imports are late, because every hook call loads this file."""

    def watched(self) -> Iterable[str]:
        folders = (layout.CHAPTERS, layout.OUTLINES, layout.REPORTS, layout.COLD_READS)
        return (*folders, *BOOK_TEXTS, layout.STATE, layout.VOICE_DEBT)

    def compares(self, path: str) -> bool:
        # Pictures and research papers are often kept beside the bible, and may be large.
        is_text = path.lower().endswith((".md", ".txt", ".json", ".toml"))
        return is_text or not any(is_under(path, place) for place in BOOK_TEXTS)

    def generated(self) -> Mapping[str, str]:
        return {
            layout.STATE: "Change the book's own files, then run `vellum state rebuild`.",
            layout.EXPORT: "Change the manuscript, then run `vellum export build`.",
        }

    def objections(self, write: Write) -> Iterable[Objection]:
        from vellum.desks.book.writing import guard, lost_words

        for each in chain(guard.objections(write), lost_words.precautions(write)):
            worded = each._replace(fix=roles.for_an_agent(each.fix))
            yield lost_words.noting(self.session, write, worded)
        if is_under(write.path, layout.REPORTS) or is_under(write.path, layout.COLD_READS):
            from vellum.desks.book.writing import findings_guard

            yield from findings_guard.objections(write)

    def after_writes(self, written: Written) -> Iterator[str]:
        paths, before = written.paths, written.before
        if any(is_under(p, place) for p in paths for place in (layout.CHAPTERS, layout.REPORTS)):
            from vellum.desks.book.writing import lost_words, reports, upkeep

            if before:
                yield from lost_words.after_writes(self.session, paths, before)
            yield from reports.after_reports(self.root, paths)
            yield from map(self.told, upkeep.after_writes(self.root, paths, before))
            if written.by_shell and before:
                yield from map(self.told, upkeep.broken_seals(before, Files(self.root)))
        elif any(is_under(path, layout.STATE) for path in paths):
            from vellum.desks.book.gates.writing_rules import state_hand_edited
            from vellum.desks.book.model.book import Book

            with project_lock(self.root):
                edited = state_hand_edited(Book.at(self.root))
            yield from map(self.told, edited)

    def roles(self) -> Sequence[AgentDefinition]:
        return roles.ROLES

    def routines(self) -> Sequence[Routine]:
        from vellum.desks.book.writing.routines import ROUTINES

        return ROUTINES

    def guide(self) -> str:
        return roles.GUIDE

    def advice(self, text: str, *, can_witness: bool) -> str:
        from vellum.review.advice import for_a_reader_command

        return text if can_witness else for_a_reader_command(text)

    def review_for(self, agent_type: str, prompt: str) -> "Review | None":
        if any(agent_type == role.name for role in roles.STAFF):
            return None
        from vellum.desks.book.model.book import Book
        from vellum.desks.book.reads.reviewing import review_for

        return review_for(Book.at(self.root), agent_type, prompt)

    def review_of(self, stream: str, subject: str) -> "Review":
        from vellum.desks.book.model.book import Book
        from vellum.desks.book.reads.reviewing import review_of

        return review_of(Book.at(self.root), subject)

    def after_subagent(self, role: str) -> Iterable[str] | None:
        if role != roles.WRITER.name:
            from vellum.desks.book.writing.debriefing import debriefed

            return debriefed(self.root, role)
        from vellum.desks.book.writing.upkeep import after_writer

        return ["Word counts and state/ are up to date.", *map(self.told, after_writer(self.root))]

    def told(self, finding: Finding) -> str:
        """A finding in words that are addressed to an agent."""
        return roles.for_an_agent(told(finding))

    def briefing(self) -> str:
        from vellum.desks.book.writing.upkeep import fresh_card

        return fresh_card(self.root).decode()

    def before_compaction(self) -> None:
        from vellum.desks.book.writing.upkeep import snapshot_card

        snapshot_card(self.root)

    def just_lost(self, paths: Sequence[str]) -> Iterable[str]:
        from vellum.desks.book.writing import lost_words

        return lost_words.just_lost(self.session, Files(self.root), paths)

    def losses(self) -> Iterable[str]:
        from vellum.desks.book.writing import lost_words

        return lost_words.notices(self.session, Files(self.root))

    def at_stop(self, blocked: int) -> Unfinished:
        from vellum.desks.book.gates.agent import left_open
        from vellum.desks.book.model.book import Book

        with project_lock(self.root):
            book = Book.at(self.root)
            items = list(map(roles.for_an_agent, left_open(book)))
        # Once is enough: what is still open after that is waiting for the author.
        return Unfinished(items, blocks=1 if book.config.stop_gate else 0)
