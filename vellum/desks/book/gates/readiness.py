"""Is the book ready to go out? And may a chapter be accepted?"""

from collections.abc import Collection, Iterable, Sequence
from functools import cached_property

from vellum.core.checks.finding import Finding, Severity, worst_first
from vellum.core.checks.gate import Check, Gate, NotDone
from vellum.core.storage.interruption import change_interrupted
from vellum.desks.book.bible.ledger import ledger_findings
from vellum.desks.book.edition.picture_rules import named_pictures, picture_unusable
from vellum.desks.book.model import file_rules, placement_rules, text_rules
from vellum.desks.book.model.book import Book
from vellum.desks.book.model.conflict_rules import conflict_findings
from vellum.desks.book.model.folders import critique_paths
from vellum.desks.book.model.link_rules import unclear_brackets
from vellum.desks.book.model.markup_rules import unknown_markup
from vellum.desks.book.notes import note_rules
from vellum.desks.book.notes.cold_read import load_cold_read
from vellum.desks.book.notes.critics import load_critique
from vellum.desks.book.notes.progress import cold_read_not_done, critics_not_done
from vellum.desks.book.proofing import length_rules
from vellum.desks.book.reads.evidence import Read, all_reads
from vellum.desks.book.reads.gate import read_check
from vellum.desks.book.reads.rules import read_waived

_NOTHING_PIVOTAL = NotDone(
    "Nothing here is marked pivotal, so no blind read is asked for.",
    "If the book turns on a chapter, run `vellum outline pivotal N`.",
)


class Readiness:
    """Everything that the export gate weighs, each part worked out once."""

    def __init__(self, book: Book, excerpt: Collection[int] = ()) -> None:
        """For an excerpt of these chapters, only their passages need have been read."""
        self.book = book
        self._printed = {book.chapters[n].file for n in excerpt if n in book.chapters} or None
        self._chapters = list(book.chapters.values())

    @cached_property
    def reads(self) -> list[Read]:
        """The blind reads, and last the beta read."""
        return all_reads(self.book, self._printed)

    @cached_property
    def ledger(self) -> list[Finding]:
        """The ledger's findings, dismissed ones included."""
        return ledger_findings(self.book)

    @cached_property
    def conflicts(self) -> list[Finding]:
        """The conflicts that an update left, and any remains of their markers."""
        return conflict_findings(self.book)

    @cached_property
    def critics(self) -> list[Finding]:
        """Critics' findings that still stand, and any of their files that cannot be read."""
        files = self.book.files
        critiques = [files.load(path, load_critique) for path in critique_paths(files)]
        problems = (problem for critique in critiques for problem in critique.problems)
        found = (finding for critique in critiques for finding in critique.findings)
        return [*file_rules.unreadable_file(problems), *note_rules.still_standing(self.book, found)]

    @cached_property
    def _by_check(self) -> dict[str, list[Finding]]:
        book = self.book
        return {
            "chapters": [
                *change_interrupted(book.files),
                *text_rules.no_chapters(book),
                *file_rules.unreadable_file(c.document.problem for c in self._chapters),
                *file_rules.frontmatter_incomplete(self._chapters, for_export=True),
                *text_rules.chapter_empty(self._chapters),
                *text_rules.matter_empty(book),
                *text_rules.chapter_not_final(self._chapters),
                *length_rules.word_count_lag(self._chapters),
            ],
            "conflicts": self.conflicts,
            "ledger": self.ledger,
            "placeholders": [
                *text_rules.placeholder(book),
                *text_rules.unclosed_comment(book),
                *unclear_brackets(book),
                *unknown_markup(text_rules.exported_texts(book)),
            ],
            "pictures": picture_unusable(book),
            "cold-read": self._cold_read(),
            "critics": self.critics,
            "word-band": length_rules.word_band(book, self._chapters),
            "blind": [
                *self._read_findings(r for r in self.reads[:-1] if r.required),
                *(finding for read in self.reads[:-1] for finding in read_waived(read)),
            ],
            "beta": self._read_findings(self.reads[-1:]),
        }

    @cached_property
    def findings(self) -> tuple[Finding, ...]:
        """The findings of every check, worst first, dismissed ones included."""
        return worst_first(f for findings in self._by_check.values() for f in findings)

    @cached_property
    def gate(self) -> Gate:
        """The export gate. A check's priority is its place among the next steps."""
        # Whatever changes the prose comes before the reads, which such a change would make stale.
        is_written = bool(self._chapters) and all(chapter.has_prose for chapter in self._chapters)
        # Writing comes first of all, but finalizing waits for the blind reads.
        turn = 7 if is_written else 0
        items = (
            ("chapters", "Every chapter is written, complete and final", Severity.WARNING, turn),
            ("ledger", "The bible and the ledger are clean", Severity.SUGGESTION, 1),
            ("placeholders", "No placeholder is left in the text", Severity.WARNING, 2),
            ("cold-read", "The latest cold read is triaged", Severity.WARNING, 3),
            ("critics", "No critic's blocker stands", Severity.BLOCKER, 4),
            ("word-band", "Every chapter is within its word band", Severity.WARNING, 5),
            ("blind", "Every pivotal chapter's blind read holds", Severity.BLOCKER, 6),
            ("beta", "The beta read holds and says PASS", Severity.BLOCKER, 8),
        )
        not_done = {
            "cold-read": cold_read_not_done(self.book),
            "critics": critics_not_done(self.book),
        }
        if not any(read.required for read in self.reads[:-1]):
            not_done["blind"] = _NOTHING_PIVOTAL
        checks = [
            Check(
                name,
                title,
                self._open(self._by_check[name]),
                fails_at,
                priority,
                not_done.get(name),
            )
            for name, title, fails_at, priority in items
        ]
        if any(named_pictures(self.book)):
            faults = self._open(self._by_check["pictures"])
            checks.append(
                Check("pictures", "Every picture can be set", faults, Severity.BLOCKER, 2)
            )
        if self.conflicts:
            title = "No conflict is left from an update"
            checks.insert(0, Check("conflicts", title, tuple(self.conflicts), priority=-1))
        return Gate("export", tuple(checks))

    def acceptance(self, numbers: Sequence[int]) -> Gate:
        """The gate that says whether these chapters may be accepted or made final."""
        chapters = [self.book.chapter(number) for number in numbers]
        outlines = [self.book.outlines[n] for n in numbers if n in self.book.outlines]
        unfit = [
            *file_rules.unreadable_file(page.document.problem for page in chapters),
            *file_rules.unreadable_file(outline.document.problem for outline in outlines),
            *text_rules.chapter_empty(chapters),
            *placement_rules.chapter_sequence(self.book),
            *self.conflicts,
        ]
        blind = [read for read in self.reads if read.required and read.subject.chapter in numbers]
        critics = (f for f in self.critics if f.scope in numbers or not f.dismissible)
        unfit_here = self._open(finding for finding in unfit if finding.scope in numbers)
        blind_findings = self._open(self._read_findings(blind))
        unread = None if blind else _NOTHING_PIVOTAL
        checks = (
            Check("written", "It is written", unfit_here),
            Check(
                "blind", "Its blind read holds", blind_findings, Severity.BLOCKER, not_done=unread
            ),
            Check(
                "critics",
                "No critic's blocker stands",
                self._open(critics),
                Severity.BLOCKER,
                not_done=critics_not_done(self.book, numbers),
            ),
        )
        return Gate("acceptance", checks)

    def _open(self, findings: Iterable[Finding]) -> tuple[Finding, ...]:
        """Those of the findings that are not dismissed, worst first."""
        return worst_first(self.book.dismissals.open_among(findings))

    def _cold_read(self) -> list[Finding]:
        cold_read = load_cold_read(self.book.files)
        if cold_read is None:
            return []
        return [
            *file_rules.unreadable_file([cold_read.document.problem]),
            *note_rules.cold_read_open(cold_read),
            *placement_rules.stray_file(cold_read.strays),
        ]

    @staticmethod
    def _read_findings(reads: Iterable[Read]) -> list[Finding]:
        return [finding for read in reads for finding in read_check(read).findings]
