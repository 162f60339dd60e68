"""What a person's answers come to: a verdict, scores, a place where they stopped, or notes."""

from collections.abc import Iterable
from datetime import UTC, datetime

from vellum.core.checks.errors import UnreadableError
from vellum.core.formats.document import Document, parse_document
from vellum.core.formats.field_reader import FieldReader
from vellum.core.formats.fields import as_scalar, is_nothing
from vellum.core.formats.values import Hashed, Value
from vellum.core.text.decoding import Text
from vellum.core.wording import listed, shortened
from vellum.desks.book.model import layout
from vellum.desks.book.reads import rubric
from vellum.desks.book.reads.assessment import (
    Assessment,
    as_score,
    assess,
    pooled,
    says_no,
)
from vellum.desks.book.reads.legend import Legend
from vellum.desks.book.reads.places import (
    chapters_named,
    has_ambiguous_place,
    has_ambiguous_split,
)
from vellum.desks.book.reads.remarks import without_remarks
from vellum.desks.book.reads.subject import Subject


def answer_document(text: str, file: str) -> Document:
    """An answer file's fields and notes, without its remarks."""
    return parse_document(Text(without_remarks(text)), file)


def person_assessment(text: str, file: str, subject: Subject, legend: Legend) -> Assessment:
    """Judges new answers. Raises if it is not plain which chapters they name."""
    found = as_answered(text, file, subject, legend)
    if not subject.is_beta:
        return found
    document = answer_document(text, file)
    points = [point for line in assess(document, subject).put_downs for point in legend.split(line)]
    for point in points:
        _refuse_shared_name(document, "put-down-points", point, legend)
    if ambiguous := _ambiguous_point(document, map(legend.without_labels, points)):
        raise UnreadableError(
            f"In “{shortened(ambiguous, 200)}”, a number may be a chapter or part of the reason.",
            "Write `ch 4: the reason; ch 9: another`, with other numbers in words. In a file, "
            'a list keeps any reason whole: ["ch 4: the reason", "ch 9: another"].',
            file=file,
            line=document.at("put-down-points").line,
        )
    return found


def _is_by_file(document: Document) -> bool:
    return document.fields.get("counted-by") == "file"


def _refuse_shared_name(document: Document, field: str, point: str, legend: Legend) -> None:
    """Raises if a point names a chapter by a label that several of them bear."""
    if not legend.chapters:
        return
    for files in legend.candidates(point, by_file=_is_by_file(document)):
        if len(files) > 1:
            raise UnreadableError(
                f"“{shortened(point, 200)}” could be {listed(map(legend.place, files), 'or')}.",
                f"Ask the reader, and name the file, such as {layout.chapter_id(files[0])}.",
                file=document.file,
                line=document.at(field).line,
            )


def _ambiguous_point(document: Document, points: Iterable[str]) -> str | None:
    answer = document.fields.get("put-down-points")
    typed = answer.as_typed if isinstance(answer, Hashed) else answer
    if isinstance(typed, str) and has_ambiguous_split(typed):
        return typed
    return next(filter(has_ambiguous_place, points), None)


def as_answered(text: str, file: str, subject: Subject, legend: Legend) -> Assessment:
    """The assessment in an answer file. Raises if an answer is missing or cannot be read."""
    document = answer_document(text, file)
    read = FieldReader(document)
    found = assess(document, subject)._replace(
        remarks=text.partition("\n---\n")[0].count("\nremark: {"),
        copy=read.get("copy", as_scalar, ""),
        message=read.get("message", as_scalar, ""),
        saved=read.get("saved", _as_time, ""),
        so_far=_so_far(read, document, subject, legend),
    )
    overall = read.get("overall", _as_mark, None)
    if subject.is_beta:
        stopped = _chapter_in("stopped-at", read, document, legend)
        ran_out = _chapter_in("ran-out-at", read, document, legend)
    else:
        stopped = None
        ran_out = (subject.chapter or 0) if _says_yes(read["ran-out-at"].value) else None
    if bad_fields := (*found.bad_fields, *read.bad):
        bad = bad_fields[0]
        raise UnreadableError(bad.issue, "Correct it.", file=document.file, line=bad.location.line)
    found = found._replace(stopped_at=stopped, ran_out_at=ran_out)
    if found.so_far is not None and (stopped, ran_out) != (None, None):
        cause = "It says both that they are still reading and that they stopped."
        raise _contradiction(document, cause, "so-far")
    if not subject.is_beta:
        return _one_verdict(document, found, subject)
    found = found.in_files(legend, by_file=_is_by_file(document))
    if overall is not None and not found.axes and stopped is None:
        found = found._replace(axes=dict.fromkeys(rubric.AXIS_NAMES, overall), is_overall=True)
    return _beta_answer(document, found, legend)


def _one_verdict(document: Document, found: Assessment, subject: Subject) -> Assessment:
    """The answer to a blind read, or to a read of changes."""
    if found.ran_out_at is not None:
        if found.verdict:
            cause = "There is a verdict, and `ran_out_at` says that they ran out of time."
            raise _contradiction(document, cause)
        return _without_verdict(found)
    if found.so_far is not None:
        return _without_verdict(found)
    is_only_notes = (found.notes or found.remarks) and not (found.axes or found.put_downs)
    if not (found.verdict or is_only_notes):
        choices = listed(subject.verdicts, "or")
        raise _unanswered(document, "verdict", f"`verdict` should be {choices}.")
    return found


def _beta_answer(document: Document, found: Assessment, legend: Legend) -> Assessment:
    if found.ran_out_at is not None:
        if found.stopped_at is not None:
            cause = "It says both that they put the book down and that they ran out of time."
            raise _contradiction(document, cause)
        return _without_verdict(found)
    if found.so_far is not None:
        return _without_verdict(found)
    if found.stopped_at is not None:
        found = found.stopping_in(found.stopped_at, legend)
    if not (found.axes or found.put_downs):
        if not (found.notes or found.remarks):
            cause = "Nothing is answered: there is no score, no `stopped_at` chapter and no note."
            raise _unanswered(document, rubric.AXIS_NAMES[0], cause)
        return _without_verdict(found)
    missing = [name for name in rubric.AXIS_NAMES if name not in found.axes]
    if found.axes and missing:
        cause = f"There is no score for {listed(missing)}. Give all five, or only `overall`."
        raise _unanswered(document, missing[0], cause)
    if unplaced := [point for point in found.put_downs if not chapters_named(point)]:
        cause = f"The put-down point “{unplaced[0]}” names no chapter."
        raise _unanswered(document, "put-down-points", cause)
    judged = pooled([found])
    return found._replace(
        verdict=judged.verdict, axes=judged.axes, score=judged.score, put_downs=judged.put_downs
    )


def _without_verdict(found: Assessment) -> Assessment:
    """The answer as notes alone. A place that the reader ticked is kept among them."""
    ticked = (f"Would have put it down: {point}" for point in found.put_downs)
    notes = "\n\n".join(filter(None, (found.notes, *ticked)))
    return found._replace(
        verdict="", axes={}, score=None, put_downs=(), notes=notes, is_overall=False
    )


def _so_far(read: FieldReader, document: Document, subject: Subject, legend: Legend) -> int | None:
    said = read["so-far"].value
    if not _says_yes(said):
        return None
    if not subject.is_beta or str(said).lower() in ("yes", "y", "true"):
        return 0
    return _chapter_in("so-far", read, document, legend)


def _as_time(value: Value) -> str:
    try:
        time = datetime.fromisoformat(as_scalar(value))
        return (
            time.replace(tzinfo=time.tzinfo or UTC).astimezone(UTC).isoformat("T", "microseconds")
        )
    except (ValueError, OverflowError):
        raise ValueError("a time, such as 2026-03-01T18:30:00Z") from None


def _says_yes(value: Value) -> bool:
    return isinstance(value, str) and not says_no(value) and value.lower() not in ("n", "false")


def _as_mark(value: Value) -> float | None:
    return None if is_nothing(value) else as_score(value)


def _chapter_in(field: str, read: FieldReader, document: Document, legend: Legend) -> int | None:
    """The file of the chapter that a field names. If it names none, `read` has a bad field."""

    def as_printed_chapter(value: Value) -> int | None:
        if is_nothing(value):
            return None
        typed = as_scalar(value, "a chapter")
        _refuse_shared_name(document, field, typed, legend)
        named = list(legend.candidates(typed, by_file=_is_by_file(document)))
        if len(named) != 1 or named[0][0] not in legend.chapters:
            raise ValueError("one chapter that the reader had, by its number or label")
        return named[0][0]

    reader = as_printed_chapter if legend.chapters else layout.as_chapter
    return read.get(field, reader, None)


def _contradiction(document: Document, cause: str, field: str = "ran-out-at") -> UnreadableError:
    fix = "Ask the reader, and keep only one."
    return UnreadableError(cause, fix, file=document.file, line=document.at(field).line)


def _unanswered(document: Document, field: str, cause: str) -> UnreadableError:
    fix = "Ask the reader, and fill it in."
    return UnreadableError(cause, fix, file=document.file, line=document.at(field).line)
