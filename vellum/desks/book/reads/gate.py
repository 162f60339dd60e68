"""Does one read hold?"""

from vellum.core.checks.finding import Severity
from vellum.core.checks.gate import Check
from vellum.core.storage.journal import journal_damaged
from vellum.core.wording import sentence_case
from vellum.desks.book.model.file_rules import unreadable_file
from vellum.desks.book.reads import rules
from vellum.desks.book.reads.evidence import Read

_RULES = (
    rules.read_missing,
    rules.read_invalid,
    rules.read_verdict,
    rules.beta_pass_rule,
    rules.read_provenance,
    rules.beta_too_few,
    rules.read_unadopted,
    rules.read_stale,
    rules.read_fallback,
    rules.read_unbound,
    rules.read_carried,
    rules.read_set_aside,
    rules.read_behind,
)


def read_check(read: Read) -> Check:
    """Runs every rule about reads on this one, as a check that only a blocker fails."""
    # What a lapsed read said is of less use than that a new one is due.
    judges = (rules.read_stale, *_RULES) if read.round and read.round.has_lapsed else _RULES
    findings = (
        *journal_damaged(read.book.reviews.journal),
        *unreadable_file([read.report.document.problem] if read.report else []),
        *(finding for judge in dict.fromkeys(judges) for finding in judge(read)),
    )
    title = f"{sentence_case(read.name)} holds"
    return Check(read.subject.stem, title, findings, Severity.BLOCKER)
