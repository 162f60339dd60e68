"""Reads the answer file that a person sends back, from the reading page or the form."""

import re
from typing import NamedTuple

from vellum.core.checks.errors import UnreadableError, VellumError
from vellum.core.formats.field_reader import FieldReader
from vellum.core.formats.fields import as_scalar
from vellum.core.formats.jsonfile import refuse_newer
from vellum.core.patterns import regex
from vellum.core.text.decoding import Text
from vellum.desks.book.reads import rubric
from vellum.desks.book.reads.answered import answer_document
from vellum.desks.book.reads.assessment import (
    says_no,
    with_verdict_spelt,
)
from vellum.desks.book.reads.pasted import split_pasted, unwrapped
from vellum.desks.book.reads.place_quoting import with_places_quoted
from vellum.desks.book.reads.places import (
    chapters_named,
)
from vellum.desks.book.reads.remarks import remarks_in

ANSWERS_VERSION = 2
BY_FILE = "counted_by: file\n"
"""The field which says that bare numbers are files', as in answers that a script gives."""
_SHORT_ANSWERS = "|".join((*rubric.AXIS_NAMES, "verdict", "overall", "stopped_at", "ran_out_at"))
# Editors drop the space that the form leaves after each colon, and people type `voice:8`.
_CRAMPED_FIELD = regex(rf"^({_SHORT_ANSWERS}|put_down_points?):(?=\S)", re.MULTILINE)
# The fields that hold no words of the reader's own. A mail program may have curled their quotes.
_PLAIN_FIELD = regex(rf"^({_SHORT_ANSWERS}|packet|seal):.*", re.MULTILINE)
_NAMES_ITSELF = regex(r"(?m)^[> ]*(?:vellum_answers:|packet:.*\n[> ]*seal:)")
_ONLY_NAMED = {"vellum-answers", "packet", "seal"}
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
    is_blank: bool = False
    """Whether it is the form, with nothing filled in."""


def is_answer_file(text: str) -> bool:
    """Whether a text is an answer file, or has one pasted into it."""
    return bool(_NAMES_ITSELF.search(text))


def parse_answers(typed: str, file: str) -> tuple[str, AnswerFile]:
    """Whatever was written above an answer file, and the file.

    Raises if it names no packet, or if a line has gone astray.
    """
    above, form = split_pasted(typed)
    text = Text(_tidied(unwrapped(form)))
    remarks = remarks_in(text.content, file)
    document = answer_document(text.content, file)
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
    answered = (value for name, value in document.fields.items() if name not in _ONLY_NAMED)
    is_blank = not (any(answered) or remarks or document.body.strip())
    return above, AnswerFile(file, text.content, packet, seal, is_blank)


def _tidied(form: str) -> str:
    """Mends what people and mail programs do to a form, so that it parses as YAML."""
    parts = _FORM.search(form)
    if not parts:
        return form
    fields = _CRAMPED_FIELD.sub(r"\1: ", with_verdict_spelt(parts[1]))
    fields = _PLAIN_FIELD.sub(lambda line: re.sub("[“”]", '"', line[0]), fields)
    fields = re.sub(
        r"(?m)^(?:stopped|ran_out)_at:(.*)", lambda m: "" if says_no(m[1]) else m[0], fields
    )
    return f"---\n{with_places_quoted(fields, has_comments=False)}---{parts[2]}"
