"""The gates on writing: the state check, and the outline before prose.

Hooks ask these on every write, so they read no bible and import no pydantic.
"""

from collections.abc import Iterable, Iterator

from vellum.core.checks.finding import Finding, Severity
from vellum.core.checks.gate import Check, Gate
from vellum.core.storage.interruption import change_interrupted
from vellum.desks.book.gates import writing_rules
from vellum.desks.book.model.book import Book
from vellum.desks.book.model.file_rules import unreadable_file

_ONLY_ABOUT_THE_TEXT = ("read-stale", "read-unbound")


def state_gate(book: Book, target: int | None = None) -> Gate:
    """The gate that says whether work may go on. `target` is the chapter about to be written."""
    chapter = book.chapters.get(target) if target is not None else None
    mending = chapter is not None and (chapter.has_prose or chapter.document.problem is not None)
    starting = target is not None and not mending

    def unless_mending(findings: Iterable[Finding]) -> tuple[Finding, ...]:
        """Lowers blockers to warnings for an edit, which may be the one that mends them."""
        return tuple(map(_warning, findings) if mending else findings)

    problems = [page.document.problem for page in book.chapters.values()]
    problems += [page.document.problem for page in book.outlines.values()]
    unreadable = unreadable_file(problems) + writing_rules.gate_field_unreadable(book)
    previous = writing_rules.previous_unaccepted(book, target or 0) if starting else []
    checks = {
        "generated": ("Generated state is untouched", _generated(book)),
        "readable": ("Chapters and outlines can be read", unless_mending(unreadable)),
        "blind": ("Accepted pivotal chapters were read blind", unless_mending(_blind(book))),
        "captured": (
            "Accepted chapters are final",
            unless_mending(writing_rules.pending_capture(book)),
        ),
        "previous": ("The chapter before is accepted", previous),
        "voice-debt": (
            "No voice debt is due",
            writing_rules.voice_debt_open(book) if not mending else [],
        ),
    }
    return Gate(
        "state",
        tuple(
            Check(name, title, tuple(findings), Severity.BLOCKER)
            for name, (title, findings) in checks.items()
        ),
    )


def next_chapter_waits(book: Book) -> list[Finding]:
    """What keeps the next chapter from being started, though it stops no other work."""
    last = max((n for n, chapter in book.chapters.items() if chapter.has_prose), default=0)
    number = min((n for n in (*book.chapters, *book.outlines) if n > last), default=last + 1)
    waits = writing_rules.previous_unaccepted(book, number)
    if number in book.outlines:  # An author who writes alone needs none.
        waits += writing_rules.outline_unapproved(book, number)
    return waits


def outline_gate(book: Book, number: int) -> Gate:
    """The gate on writing prose into a chapter: its outline's approval, and the state check."""
    unapproved = tuple(writing_rules.outline_unapproved(book, number))
    approval = Check(
        "outline", f"The outline of {book.chapter_name(number)} is approved", unapproved
    )
    return Gate("outline", (approval, *state_gate(book, number).checks))


def revision_refusals(book: Book, number: int) -> list[Finding]:
    """The failures of `outline_gate` for a chapter that has prose, without reading any chapter.

    All else that the gate checks is only a warning for such a chapter.
    """
    return writing_rules.outline_unapproved(book, number) + _generated(book)


def _generated(book: Book) -> list[Finding]:
    return change_interrupted(book.files) or writing_rules.state_hand_edited(book)


def _blind(book: Book) -> Iterator[Finding]:
    """Yields what is wrong with the blind reads of accepted or final pivotal chapters."""
    settled = [n for n in book.pivotal if n in book.chapters and book.chapters[n].is_settled]
    if not settled:
        return
    from vellum.desks.book.reads.evidence import all_reads
    from vellum.desks.book.reads.gate import read_check

    for read in all_reads(book):
        if read.subject.chapter not in settled:
            continue
        for finding in read_check(read).findings:
            # Work may go on while a report waits to be adopted.
            if finding.severity > Severity.NOTE and finding.technique != "read-unadopted":
                yield _warning(finding) if finding.technique in _ONLY_ABOUT_THE_TEXT else finding


def _warning(finding: Finding) -> Finding:
    return finding._replace(severity=min(finding.severity, Severity.WARNING))
