"""Does one read hold?"""

from vellum.book.reads.evidence import Read
from vellum.book.rules import reads
from vellum.book.rules.structure import unreadable_file
from vellum.core.finding import Severity
from vellum.core.gate import Check
from vellum.core.journal import journal_damaged
from vellum.core.wording import sentence_case

_RULES = (
    reads.read_missing,
    reads.read_invalid,
    reads.read_verdict,
    reads.beta_pass_rule,
    reads.read_provenance,
    reads.read_stale,
    reads.read_fallback,
    reads.read_unbound,
    reads.read_carried,
    reads.read_behind,
)


def read_check(read: Read) -> Check:
    findings = (
        *journal_damaged(read.book.reviews.journal),
        *unreadable_file([read.report.document.problem] if read.report else []),
        *(finding for judge in _RULES for finding in judge(read)),
    )
    title = f"{sentence_case(read.subject.name)} holds"
    return Check(read.subject.stem, title, findings, Severity.BLOCKER)
