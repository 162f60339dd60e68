"""Reads what a reader sent back: a model's reply, or a person's answer file."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from pathlib import Path
from textwrap import dedent
from typing import NamedTuple

from vellum.core import limits
from vellum.core.checks.errors import UnreadableError, VellumError
from vellum.core.formats.document import Document, parse_document
from vellum.core.formats.field_reader import FieldReader
from vellum.core.formats.fields import as_scalar
from vellum.core.formats.jsonfile import refuse_newer
from vellum.core.formats.values import Hashed
from vellum.core.storage import objects
from vellum.core.storage.files import Files, read_bytes, read_reply
from vellum.core.text.decoding import Text
from vellum.core.wording import listed, shortened
from vellum.desks.book.model import layout
from vellum.desks.book.reads import rubric
from vellum.desks.book.reads.assessment import (
    Assessment,
    assess,
    opens_gate,
    pooled,
    says_no,
    with_score,
)
from vellum.desks.book.reads.places import (
    chapters_named,
    has_doubtful_place,
    has_doubtful_split,
    with_places_quoted,
)
from vellum.desks.book.reads.subject import Subject
from vellum.review.recording import Completion, KnownBy, Receipt
from vellum.review.secrecy import quote_output
from vellum.review.transcript import last_statement

ANSWERS_VERSION = 1
_DELIMITER = re.compile(r"\s*(---|```+\w*|~~~+\w*)\s*")
_FIELD_LINE = re.compile(r"[\w-]+\s*:|[\s\]}-]")
_VERDICT_FIELD = re.compile(r"\s*verdict\s*:\s*(\S+\s*(#.*)?|<.*)$", re.IGNORECASE)
# Editors drop the space that the form leaves after each colon, and people type `voice:8`.
_CRAMPED_FIELD = re.compile(
    rf"^({'|'.join(rubric.AXIS_NAMES)}|verdict|stopped_at|put_down_points?):(?=\S)", re.MULTILINE
)
# The fields that hold no words of the reader's own. A mail program may have curled their quotes.
_PLAIN_FIELD = re.compile(
    rf"^({'|'.join(rubric.AXIS_NAMES)}|verdict|stopped_at|packet|seal):.*", re.MULTILINE
)
_AS_SAVED = re.compile(r"---\nvellum_answers: \d+\n(?:\w+: .*\n)+---\n")
_TRY_AGAIN = "Run it again, or try another reader."


class AnswerFile(NamedTuple):
    """A person's answer file."""

    file: str
    text: str
    packet: str
    seal: str


def model_assessment(reply: str, subject: Subject) -> Assessment:
    """From the last block of fields that gives a verdict, bare or fenced, after any chatter."""
    lines = reply.replace("\0", "").split("\n")
    blocks = [(a, b) for a, b in _blocks(lines) if any(map(_VERDICT_FIELD.match, lines[a:b]))]
    if not blocks:
        said = quote_output(shortened(reply, 200)) if reply.strip() else " It printed nothing."
        raise VellumError(f"The reader's reply gives no verdict.{said}", _TRY_AGAIN)
    start, end = blocks[-1]
    fields = dedent("\n".join(lines[start:end]))
    fields = with_places_quoted(fields, has_comments=True)
    notes = _notes(lines[end:])
    try:
        found = assess(parse_document(Text(f"---\n{fields}\n---\n{notes}"), "reply"), subject)
    except VellumError as problem:
        raise VellumError(
            f"The reader's reply gives no verdict. {problem.cause}", _TRY_AGAIN
        ) from None
    if found.bad_fields or not found.verdict:
        why = found.bad_fields[0].issue if found.bad_fields else "`verdict` is blank."
        raise VellumError(
            f"The reader's reply gives no verdict that can be used: {why}", _TRY_AGAIN
        )
    later = last_statement(notes.split("\n"), subject.verdicts)
    if later and later.verdict != found.verdict:
        cause = f"The reader's reply gives two verdicts: {found.verdict}, then {later.verdict}."
        raise VellumError(cause, _TRY_AGAIN)
    return with_score(found) if subject.is_beta else found


def _notes(lines: list[str]) -> str:
    """What follows the block of fields, less the rules and fences that only wrap the reply."""
    worded = [i for i, line in enumerate(lines) if line.strip() and not _DELIMITER.fullmatch(line)]
    if not worded:
        return ""
    notes = lines[worded[0] : worded[-1] + 1]
    fences = [line.strip()[:3] for line in notes if line.strip().startswith(("```", "~~~"))]
    if len(fences) % 2:  # The notes end in a fenced block of their own.
        notes.append(fences[-1])
    return "\n".join(notes)


def _blocks(lines: list[str]) -> Iterator[tuple[int, int]]:
    marks = [index for index, line in enumerate(lines) if _DELIMITER.fullmatch(line)]
    for opening, closing in pairwise(marks):
        block = [line for line in lines[opening + 1 : closing] if line.strip()[:1] not in "#"]
        # Notes that stand between two rules may open with "Verdict:" too, but go on as prose.
        if block and all(map(_FIELD_LINE.match, block)):
            yield opening + 1, closing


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
    for name in filter(chapters_named, document.fields):
        raise UnreadableError(
            "This line names a chapter, but is not the answer to any question.",
            "Move it to the end of the line of its question, after a semicolon.",
            file=file,
            line=document.at(name).line,
        )
    return AnswerFile(file, text.content, packet, seal)


def _tidied(form: str) -> str:
    """A form as it comes back from a friend, who owes nothing to YAML."""
    parts = re.search(r"(?ms)^[-—–]{1,3} *\n(vellum_answers:.*?\n)[-—–]{1,3} *$(.*)", form)
    if not parts:
        return form
    fields = _CRAMPED_FIELD.sub(r"\1: ", parts[1])
    fields = _PLAIN_FIELD.sub(lambda line: re.sub("[“”]", '"', line[0]), fields)
    fields = re.sub(r"(?m)^stopped_at:(.*)", lambda m: "" if says_no(m[1]) else m[0], fields)
    return f"---\n{with_places_quoted(fields, has_comments=False)}---{parts[2]}"


def person_assessment(text: str, file: str, subject: Subject) -> Assessment:
    """Judges new answers. Raises if it is not plain which chapters they name."""
    document = parse_document(Text(text), file)
    found = _as_answered(document, subject)
    if subject.is_beta and (doubtful := _doubtful_point(document, found)):
        raise UnreadableError(
            f"In “{shortened(doubtful, 200)}”, a number may be a chapter or part of the reason.",
            "Write `ch 4: the reason; ch 9: another`, with other numbers in words. In a file, "
            'a list keeps any reason whole: ["ch 4: the reason", "ch 9: another"].',
            file=file,
            line=document.at("put-down-points").line,
        )
    return found


def _doubtful_point(document: Document, found: Assessment) -> str | None:
    answer = document.fields.get("put-down-points")
    typed = answer.as_typed if isinstance(answer, Hashed) else answer
    if isinstance(typed, str) and has_doubtful_split(typed):
        return typed
    return next(filter(has_doubtful_place, found.put_downs), None)


def _as_answered(document: Document, subject: Subject) -> Assessment:
    file = document.file
    found = assess(document, subject)
    read = FieldReader(document)
    stopped = read.get("stopped-at", layout.as_chapter, None)
    for bad in (*found.bad_fields, *read.bad):
        raise UnreadableError(bad.issue, "Correct it.", file=file, line=bad.location.line)
    if not subject.is_beta:
        if not found.verdict:
            choices = listed(subject.verdicts, "or")
            raise _unanswered(document, "verdict", f"`verdict` should be {choices}.")
        return found
    if stopped is not None:
        found = found._replace(axes={}, put_downs=(*found.put_downs, f"ch {stopped}: stopped here"))
    elif missing := [name for name in rubric.AXIS_NAMES if name not in found.axes]:
        cause = f"There is no score for {listed(missing)}, and no `stopped_at` chapter."
        raise _unanswered(document, missing[0], cause)
    if unplaced := [point for point in found.put_downs if not chapters_named(point)]:
        cause = f"The put-down point “{unplaced[0]}” names no chapter."
        raise _unanswered(document, "put-down-points", cause)
    return pooled([found])._replace(notes=found.notes)


def stopped_at(files: Files, completion: Completion) -> int | None:
    document = parse_document(Text(objects.fetch_text(files, completion.reply)), "answers")
    return FieldReader(document).get("stopped-at", layout.as_chapter, None)


def _unanswered(document: Document, field: str, cause: str) -> UnreadableError:
    fix = "Ask the reader, and fill it in."
    return UnreadableError(cause, fix, file=document.file, line=document.at(field).line)


def receipt_for(reply: str, found: Assessment, subject: Subject) -> Receipt:
    return Receipt(reply, found.verdict, opens_gate(found, subject))


def kept_assessment(files: Files, completion: Completion, subject: Subject) -> Assessment:
    """Judged again from the reply in the object store. Raises if that is gone."""
    reply = objects.fetch_text(files, completion.reply)
    if completion.known_by is KnownBy.ATTESTED:
        file = f"{objects.FOLDER}/{completion.reply}"
        return _as_answered(parse_document(Text(reply), file), subject)
    return model_assessment(reply, subject)
