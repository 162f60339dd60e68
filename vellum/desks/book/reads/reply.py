"""Reads a model's reply, and assesses any reader's kept reply again."""

import re
from collections.abc import Iterator
from itertools import pairwise
from textwrap import dedent

from vellum.core.checks.errors import VellumError
from vellum.core.formats.document import Document, parse_document
from vellum.core.patterns import regex
from vellum.core.storage import objects
from vellum.core.storage.files import Files
from vellum.core.text.decoding import Text
from vellum.core.wording import shortened
from vellum.desks.book.reads.answered import as_answered
from vellum.desks.book.reads.assessment import (
    Assessment,
    assess,
    opens_gate,
    with_score,
    with_verdict_spelt,
)
from vellum.desks.book.reads.legend import NO_LABELS, Legend
from vellum.desks.book.reads.place_quoting import with_places_quoted
from vellum.desks.book.reads.places import chapters_named
from vellum.desks.book.reads.subject import Subject
from vellum.review.recording import Completion, KnownBy, Receipt
from vellum.review.secrecy import quote_output
from vellum.review.transcript import last_statement

# A rule or a code fence, which opens or closes a block of fields.
_DELIMITER = regex(r"\s* ( --- | ```+ \w* | ~~~+ \w* ) \s*", re.VERBOSE)
_FIELD_LINE = regex(
    r"""
      [\w-]+ \s* :    # a field: `verdict:`
    | [\s\]}-]        # or more of one: an indent, a closing bracket, a list's item
    """,
    re.VERBOSE,
)
_VERDICT_FIELD = regex(
    r"""
    \s* verdict \s* : \s*
    ( \S+ \s* (\#.*)?    # one word, and perhaps a comment: `verdict: PASS # just`
    | < .*               # or the template, not filled in: `verdict: <PASS or REVISE>`
    ) $
    """,
    re.IGNORECASE | re.VERBOSE,
)
_TRY_AGAIN = "Run it again, or try another reader."


def model_assessment(reply: str, subject: Subject, legend: Legend = NO_LABELS) -> Assessment:
    """Reads a model's reply, and raises unless it gives one usable verdict.

    The last block of fields with a verdict counts, bare or fenced, whatever chatter precedes it.
    """
    lines = with_verdict_spelt(reply.replace("\0", "")).split("\n")
    blocks = [(a, b) for a, b in _blocks(lines) if any(map(_VERDICT_FIELD.match, lines[a:b]))]
    if not blocks:
        said = quote_output(shortened(reply, 200)) if reply.strip() else " It printed nothing."
        raise VellumError(f"The reader's reply gives no verdict.{said}", _TRY_AGAIN)
    start, end = blocks[-1]
    fields = dedent("\n".join(lines[start:end]))
    fields = with_places_quoted(fields, has_comments=True)
    notes = _notes(lines[end:])
    try:
        document = parse_document(Text(f"---\n{fields}\n---\n{notes}"), "reply")
        found = assess(document, subject)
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
    if not subject.is_beta:
        return found
    found = with_score(found.in_files(legend))
    stopped = _stopped_in(document, legend)
    return found if stopped is None else found.stopping_in(stopped, legend)


def _stopped_in(document: Document, legend: Legend) -> int | None:
    """The file in which a model says that it put the book down, if it names one."""
    said = document.fields.get("stopped-at")
    if not isinstance(said, str):
        return None
    return min(chapters_named(legend.as_stored(said)), default=None)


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
    """Yields the start and end of each block of fields."""
    delimiters = [index for index, line in enumerate(lines) if _DELIMITER.fullmatch(line)]
    for opening, closing in pairwise(delimiters):
        block = [line for line in lines[opening + 1 : closing] if line.strip()[:1] not in "#"]
        # Notes that stand between two rules may open with "Verdict:" too, but go on as prose.
        if block and all(map(_FIELD_LINE.match, block)):
            yield opening + 1, closing


def receipt_for(reply: str, found: Assessment, subject: Subject) -> Receipt:
    return Receipt(reply, found.verdict, opens_gate(found, subject))


def kept_assessment(files: Files, completion: Completion, subject: Subject) -> Assessment:
    """Assesses a reply again, from the object store. Raises if it is gone from there."""
    reply = objects.fetch_text(files, completion.reply)
    legend = Legend.of(completion.dispatch)
    if completion.known_by is KnownBy.ATTESTED:
        file = f"{objects.FOLDER}/{completion.reply}"
        found = as_answered(reply, file, subject, legend)
        if found.ran_out_at is not None and subject.chapter is not None:
            # The chapter may have been renumbered since its packet was sealed.
            return found._replace(ran_out_at=int(completion.dispatch.seal.parts[0].name))
        return found
    return model_assessment(reply, subject, legend)
