"""A reader's report that an agent writes: who may, and what becomes of it."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from vellum.core.storage.change import changing
from vellum.desks.book.model import layout
from vellum.desks.book.model.book import Book
from vellum.desks.book.reads.evidence import Read
from vellum.desks.book.reads.report import subject_of
from vellum.desks.book.reads.report_checks import provenance_flaws
from vellum.desks.book.reads.subject import Subject
from vellum.desks.book.reads.writer import note_reports, write_report
from vellum.desks.guard import Objection, Write, not_its_report


def _subject(path: str) -> Subject | None:
    folder, _, name = path.rpartition("/")
    return subject_of(name) if folder.lower() == layout.REPORTS else None


def _is_vellums(read: Read) -> bool:
    """Whether its report is one that vellum wrote from the journal, with the verdict unchanged."""
    if read.report is None or not read.report.run_ids:
        return False
    return not read.lags_journal and not provenance_flaws(read)


def by_subagent(write: Write) -> Iterator[Objection]:
    """Refuses a subagent's write to the report of a blind or beta read."""
    subject = _subject(write.path)
    if subject is None:
        return
    # vellum may have filed a reader's reply while the command ran.
    if not (write.is_done and write.after and _is_vellums(Read(Book(write.after), subject))):
        yield not_its_report(write)


def after_reports(root: Path, paths: Sequence[str]) -> list[str]:
    """Says what each report that vellum did not write is worth. Restores any that it displaced."""
    subjects = list(filter(None, map(_subject, paths)))
    if not subjects:
        return []
    lines = []
    with changing(root) as change:
        note_reports(change)
        for subject in subjects:
            read = Read(Book(change.view()), subject)
            if read.report is None or _is_vellums(read) or len(read.paths) > 1:
                continue
            if read.live_round and read.completions:
                write_report(change, subject)
                lines.append(
                    f"{read.file} is as vellum wrote it again, since {read.name} is on record "
                    f"and its verdict, {read.verdict}, stands. What was written there is kept in "
                    ".vellum/objects/. There is no need to write a report."
                )
            elif not (read.outsider and read.outsider.is_adopted):
                lines.append(
                    f"vellum did not see the read that {read.file} reports, so it opens nothing "
                    f"until the author runs `vellum read adopt {read.typed}`. Tell them, or get a "
                    f"read that counts with `vellum read dispatch {read.typed}`."
                )
    return lines
