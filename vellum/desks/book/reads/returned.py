"""Tells what a reader sent back: an answer file, an email with its attachments, or a message."""

from collections.abc import Callable
from contextlib import suppress

from vellum.core import limits
from vellum.core.checks.errors import LimitError, UnreadableError
from vellum.core.patterns import regex
from vellum.core.text.decoding import Text, with_lf
from vellum.core.text.outside import decode_outside
from vellum.desks.book.reads.answer_file import AnswerFile, is_answer_file, parse_answers
from vellum.desks.book.reads.mail import envelope
from vellum.desks.book.reads.message import Message
from vellum.desks.book.reads.remarks import without_remarks

Returned = AnswerFile | Message
WordReader = Callable[[bytes, str], Message]
"""Reads a Word file, given its bytes and its name."""

_ZIP = b"PK\x03\x04"
_NOT_TEXT = {
    b"%PDF": "It is a PDF, whose comments vellum cannot read.",
    b"\xd0\xcf\x11\xe0": "It is an Outlook .msg or an old Word .doc file, or has a password.",
}
_HTML = regex(r"(?i)\s*<(?:!doctype html|html|head|body|div|meta)\b")
_THE_PACKET = regex(r"data-packet=|(?m:^Put your answers in .*, and send that file back\.$)")
_READ_TOO = (".txt", ".md", ".docx", ".eml")


def read_returned(data: bytes, file: str, read_word: WordReader) -> list[Returned]:
    """All that a file holds. The words around an answer file come first, as a message."""
    if data.startswith(_ZIP):
        return [read_word(data, file)]
    if envelope.is_email(data, file):
        return _in_email(envelope.opened(data, file), file, read_word)
    return _in_text(_decoded(data, file), file)


def _decoded(data: bytes, file: str) -> str:
    for start, cause in _NOT_TEXT.items():
        if data.startswith(start):
            fix = "Save it as .docx or .eml, or copy the reader's words into a text file."
            raise UnreadableError(cause, fix, file=file)
    # What would be damage in any other file, such as a line of `>>>>>>>`, is here a reader's words.
    with suppress(UnicodeDecodeError):
        text = Text(data.decode("utf-8-sig")).content
        if is_answer_file(text) or not ("\0" in text or text.startswith("{\\rtf")):
            return text
    return decode_outside(data, file).content


def _in_text(text: str, file: str) -> list[Returned]:
    if _THE_PACKET.search(text) and not text.startswith("---\nvellum_answers:"):
        fix = "Record what the reader sent back: the file that the page saved, or their message."
        raise UnreadableError("It is the packet itself, which holds no answers.", fix, file=file)
    if _HTML.match(text):
        text = envelope.html_text(text)
    if not is_answer_file(text):
        _refuse_too_long(text, file)
        return [Message(file, text)]
    above, answers = parse_answers(text, file)
    _refuse_too_long(above + without_remarks(answers.text), file)
    if answers.is_blank and above.strip():  # It is the form, quoted below their reply.
        return [Message(file, above, packet=answers.packet)]
    cover = Message(file, above, packet=answers.packet, is_cover=True)
    return [cover, answers] if above.strip() else [answers]


def _refuse_too_long(words: str, file: str) -> None:
    """Remarks do not count toward the limit, since a long book may have thousands."""
    if len(words) > limits.REPLY_BYTES:
        cause = f"It is past the limit of {limits.REPLY_BYTES // limits.MEGABYTE} MB for a reply."
        raise LimitError(cause, "Check that it is the right file.", file=file)


def _in_email(mail: envelope.Envelope, file: str, read_word: WordReader) -> list[Returned]:
    """An email's own words and its attached messages are one answer, unless it has a file."""
    found = _in_text(with_lf(mail.text), file)
    skipped = []
    for name, data in mail.attachments:
        if name.lower().endswith(_READ_TOO) or b"vellum_answers:" in data[:100]:
            found += read_returned(data, f"{file} ({name})", read_word)
        else:
            skipped.append(f"The attachment {name} was not read.")
    files = [each for each in found if isinstance(each, AnswerFile) and not each.is_blank]
    # The mail's own words come last, since they end in whatever they quote.
    messages = [each for each in found if isinstance(each, Message)]
    messages = messages[1:] + messages[:1]
    packets = [each.packet for each in files] + [each.packet for each in messages]
    whole = Message(
        file,
        "\n\n".join(each.text for each in messages),
        tuple(remark for each in messages for remark in each.remarks),
        next(filter(None, packets), ""),
        is_cover=bool(files),
        date=mail.date,
        caveats=(*skipped, *(caveat for each in messages for caveat in each.caveats)),
    )
    return [whole, *files]
