"""Reads the answer file that a person sends back, from the reading page or the form."""

import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from vellum.core import limits
from vellum.core.checks.errors import UnreadableError, VellumError
from vellum.core.formats.document import Document, parse_document
from vellum.core.formats.field_reader import FieldReader
from vellum.core.formats.fields import as_scalar, is_nothing
from vellum.core.formats.jsonfile import refuse_newer
from vellum.core.formats.values import Hashed, Value
from vellum.core.patterns import regex
from vellum.core.storage import objects
from vellum.core.storage.files import Files, read_bytes, read_reply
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
from vellum.desks.book.reads.place_quoting import with_places_quoted
from vellum.desks.book.reads.places import (
    chapters_named,
    has_ambiguous_place,
    has_ambiguous_split,
)
from vellum.desks.book.reads.subject import Subject
from vellum.review.recording import Completion

ANSWERS_VERSION = 1
BY_FILE = "counted_by: file\n"
"""The field which says that bare numbers are files', as in answers that a script gives."""
_SHORT_ANSWERS = "|".join((*rubric.AXIS_NAMES, "verdict", "overall", "stopped_at", "ran_out_at"))
# Editors drop the space that the form leaves after each colon, and people type `voice:8`.
_CRAMPED_FIELD = regex(rf"^({_SHORT_ANSWERS}|put_down_points?):(?=\S)", re.MULTILINE)
# The fields that hold no words of the reader's own. A mail program may have curled their quotes.
_PLAIN_FIELD = regex(rf"^({_SHORT_ANSWERS}|packet|seal):.*", re.MULTILINE)
# The fields exactly as the reading page saves them, each on one line.
_AS_SAVED = regex(r"---\nvellum_answers: \d+\n(?:\w+: .*\n)+---\n")
# A form, perhaps inside an email whose program has turned `---` into a dash.
_FORM = regex(
    r"""
    ^ [-—–]{1,3} [ ]* \n
    ( vellum_answers: .*? \n )    # the fields
    [-—–]{1,3} [ ]* $
    ( .* )                        # the notes
    """,
    re.MULTILINE | re.DOTALL | re.VERBOSE,
)


class AnswerFile(NamedTuple):
    """A person's answer file."""

    file: str
    text: str
    packet: str
    seal: str


def _answer_text(path: Path) -> Text:
    """Decodes an answer file. One that is as the page saved it is taken at its word.

    What would be damage in any other file, such as a line of `<<<<<<<`, is here a reader's note.
    """
    data = read_bytes(path, str(path)) or b""
    if len(data) <= limits.REPLY_BYTES:
        with suppress(UnicodeDecodeError):
            text = Text(data.decode("utf-8-sig"))
            if _AS_SAVED.match(text.content):
                return text
    return read_reply(path)


def read_answers(path: Path) -> AnswerFile:
    """Reads a person's answer file. Raises if it is not one, or if a line has gone astray."""
    file = str(path)
    text = Text(_tidied(_answer_text(path).content))
    document = parse_document(text, file)
    read = FieldReader(document)
    packet, seal = read.get("packet", as_scalar, ""), read.get("seal", as_scalar, "")
    if not (packet and seal):
        raise VellumError(
            "It is not an answer file: it does not name a packet and its seal.",
            "Use the file that the packet's page saved, or the filled-in answer form.",
            file=file,
        )
    refuse_newer(read.get("vellum-answers", as_scalar, "1"), ANSWERS_VERSION, file)
    # A put-down point on a line of its own, as `ch 2: slow`, would pass for an unknown field.
    if stray := next(filter(chapters_named, document.fields), None):
        raise UnreadableError(
            "This line names a chapter, but is not the answer to any question.",
            "Move it to the end of the line of its question, after a semicolon.",
            file=file,
            line=document.at(stray).line,
        )
    return AnswerFile(file, text.content, packet, seal)


def _tidied(form: str) -> str:
    """Mends what people and mail programs do to a form, so that it parses as YAML."""
    parts = _FORM.search(form)
    if not parts:
        return form
    fields = _CRAMPED_FIELD.sub(r"\1: ", parts[1])
    fields = _PLAIN_FIELD.sub(lambda line: re.sub("[“”]", '"', line[0]), fields)
    fields = re.sub(
        r"(?m)^(?:stopped|ran_out)_at:(.*)", lambda m: "" if says_no(m[1]) else m[0], fields
    )
    return f"---\n{with_places_quoted(fields, has_comments=False)}---{parts[2]}"


def person_assessment(text: str, file: str, subject: Subject, legend: Legend) -> Assessment:
    """Judges new answers. Raises if it is not plain which chapters they name."""
    document = parse_document(Text(text), file)
    found = as_answered(document, subject, legend)
    if not subject.is_beta:
        return found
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


def as_answered(document: Document, subject: Subject, legend: Legend) -> Assessment:
    """The assessment in an answer file. Raises if an answer is missing or cannot be read."""
    found = assess(document, subject)
    read = FieldReader(document)
    overall = read.get("overall", _as_mark, None)
    if subject.is_beta:
        stopped = _chapter_in("stopped-at", read, document, legend)
        ran_out = _chapter_in("ran-out-at", read, document, legend)
    else:
        stopped = None
        ran_out = None if is_nothing(read["ran-out-at"].value) else subject.chapter
    if bad_fields := (*found.bad_fields, *read.bad):
        bad = bad_fields[0]
        raise UnreadableError(bad.issue, "Correct it.", file=document.file, line=bad.location.line)
    found = found._replace(stopped_at=stopped, ran_out_at=ran_out)
    if not subject.is_beta:
        return _blind_answer(document, found, subject)
    found = found.in_files(legend, by_file=_is_by_file(document))
    if overall is not None and not found.axes and stopped is None:
        found = found._replace(axes=dict.fromkeys(rubric.AXIS_NAMES, overall), is_overall=True)
    return _beta_answer(document, found, legend)


def _blind_answer(document: Document, found: Assessment, subject: Subject) -> Assessment:
    if found.ran_out_at is not None:
        if found.verdict:
            cause = "There is a verdict, and `ran_out_at` says that they ran out of time."
            raise _contradiction(document, cause)
        return _without_verdict(found)
    is_only_notes = found.notes and not (found.axes or found.put_downs)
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
    if found.stopped_at is not None:
        found = found.stopping_in(found.stopped_at, legend)
    if not (found.axes or found.put_downs):
        if not found.notes:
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


def _as_mark(value: Value) -> float | None:
    return None if is_nothing(value) else as_score(value)


def stopped_at(files: Files, completion: Completion) -> int | None:
    """The chapter in which this person stopped reading, or None if they finished."""
    document = parse_document(Text(objects.fetch_text(files, completion.reply)), "answers")
    legend = Legend.of(completion.dispatch)
    return _chapter_in("stopped-at", FieldReader(document), document, legend)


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


def _contradiction(document: Document, cause: str) -> UnreadableError:
    fix = "Ask the reader, and keep only one."
    return UnreadableError(cause, fix, file=document.file, line=document.at("ran-out-at").line)


def _unanswered(document: Document, field: str, cause: str) -> UnreadableError:
    fix = "Ask the reader, and fill it in."
    return UnreadableError(cause, fix, file=document.file, line=document.at(field).line)
