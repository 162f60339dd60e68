"""The report files in `work/critique-reports/`."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from vellum.core.formats.document import Document, load_document
from vellum.core.formats.field_reader import BadField, FieldReader
from vellum.core.formats.fields import as_text, as_texts, is_nothing
from vellum.core.patterns import regex
from vellum.core.storage.files import Files
from vellum.core.system import times
from vellum.core.text.decoding import digest
from vellum.desks.book.model import layout
from vellum.desks.book.reads.assessment import Assessment, assess
from vellum.desks.book.reads.subject import BETA, Subject

# `blind-reader ENGAGED 2025-03-01`, or `beta-reader (single-agent fallback) PASS 2025-03-01`.
_STAMP = regex(
    r"""
    (?P<agent> \S+ )
    (?P<fallback> [ ] \( single-agent [ ] fallback \) )?
    [ ] (?P<verdict> \S+ )
    [ ] (?P<date> \d{4}-\d\d-\d\d (?: T \d\d:\d\d:\d\d Z )? )    # the time is optional
    """,
    re.IGNORECASE | re.VERBOSE,
)
_TIME_ZONE_SLACK = timedelta(days=1)


class Report(NamedTuple):
    """A report file: the reader's assessment, and the records it offers that a reader ran."""

    document: Document
    assessment: Assessment
    read_at: str
    stamp: str
    transcript: str
    run_ids: tuple[str, ...]
    bad_fields: tuple[BadField, ...]

    @property
    def is_fallback(self) -> bool:
        """Whether its stamp says that the agent who knew the plan also did the reading."""
        return "fallback" in self.stamp.lower()

    @property
    def hash(self) -> str:
        """A hash of what it says, which its line ends and encoding do not change."""
        return digest(ascii((self.document.fields, self.document.body.split())))


def subject_of(name: str) -> Subject | None:
    """The read that a file of this name reports."""
    if name.lower() == "readiness-report.md":
        return BETA
    if not name.lower().startswith("blind-"):
        return None
    number = layout.number_in_name(name[len("blind-") :])
    return None if number is None else Subject(number)


def report_paths(files: Files) -> dict[Subject, list[str]]:
    """The report files of each subject. More than one is a fault, which a rule reports."""
    paths: dict[Subject, list[str]] = {}
    for name in files.names(layout.REPORTS):
        if (subject := subject_of(name)) is not None:
            paths.setdefault(subject, []).append(f"{layout.REPORTS}/{name}")
    return paths


def load_report(files: Files, path: str) -> Report:
    """Reads a report file. A field that cannot be read goes into `bad_fields`."""
    document = load_document(files, path)
    assessment = assess(document, subject_of(path.rpartition("/")[2]) or BETA)
    read = FieldReader(document)
    stamp, transcript = (read.get(name, as_text, "") for name in ("run-stamp", "transcript"))
    return Report(
        document=document,
        assessment=assessment,
        read_at=read.get("read-at", as_text, ""),
        stamp="" if is_nothing(stamp) else " ".join(stamp.split()),
        transcript="" if is_nothing(transcript) else transcript,
        run_ids=read.get("run-id", as_texts, ()),
        bad_fields=(*assessment.bad_fields, *read.bad),
    )


def stamp_flaws(report: Report, subject: Subject) -> Iterator[str]:
    """Yields what is wrong with the run stamp, each as words to follow "The stamp"."""
    stamp = _STAMP.fullmatch(report.stamp)
    if not stamp:
        yield f"does not read `{subject.role} VERDICT YYYY-MM-DD`"
        return
    if stamp["agent"].lower() != subject.role:
        yield f"names the agent {stamp['agent']}, not {subject.role}"
    if stamp["verdict"].upper() != report.assessment.verdict:
        yield f"says {stamp['verdict']}, but the verdict is {report.assessment.verdict}"
    try:
        moment = datetime.fromisoformat(stamp["date"].upper()).replace(tzinfo=UTC)
    except ValueError:
        yield f"is dated {stamp['date']}, which is not a real date"
    else:
        if moment > times.now() + _TIME_ZONE_SLACK:
            yield f"is dated {stamp['date']}, which is in the future"
