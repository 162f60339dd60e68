"""Runs a reader's command: no shell, an empty folder, a time limit, and no process left behind."""

import os
import shutil
import tempfile
from pathlib import Path
from secrets import token_hex

from vellum.core import limits
from vellum.core.checks.errors import VellumError
from vellum.core.settings import Reader
from vellum.core.storage.change import changing
from vellum.core.storage.journal import Recorder
from vellum.core.system import process
from vellum.core.system.process import Stop
from vellum.core.system.process import Supervision as Supervision
from vellum.core.wording import shortened
from vellum.review import check_words, recording, secrecy
from vellum.review.marking import marked
from vellum.review.proof import Proof, UnprovedError
from vellum.review.protocol import Review, excused_from, uncounted
from vellum.review.recording import Dispatch, Receipt
from vellum.review.sittings import Course
from vellum.review.terminal_codes import without_codes

_CANCELLED = "The read was cancelled."
_NO_ANSWER = "The reader's reply gives no verdict or report that can be used."


def run_review(
    review: Review, sent: Dispatch, reader: Reader, course: Course, supervision: Supervision
) -> Receipt:
    """Run a dispatched reader through its sittings, without the lock, and journal a failure.

    The desk journals the receipt, in one change with the files that it writes from it.
    """
    reply = ""
    try:
        while True:
            reply = ""
            prompt, proof = _prompt(review, course)
            output = _run(reader, prompt, sent, supervision)
            reply = check_words.without_list(output)
            given = check_words.listed_in(output)
            if course.is_at_last:
                return _proved_receipt(review, sent, course, reply, given, proof)
            if proof:
                proof.require_words(given)
            if not reply.strip():
                raise VellumError("The reader made no notes.", "Try another reader.")
            course.keep(reply.strip())
    except (VellumError, KeyboardInterrupt) as error:
        _journal_failure(review, sent, course, error, reply)
        raise


def _prompt(review: Review, course: Course) -> tuple[str, Proof | None]:
    """What the reader gets in the sitting that is due, and what its reply must show."""
    if course.count == 1 and not review.needs_proof:
        return course.brief().text, None
    lines, proof = marked(course.brief(), token_hex())
    return "\n".join(lines), proof


def _proved_receipt(
    review: Review, sent: Dispatch, course: Course, reply: str, given: set[str], proof: Proof | None
) -> Receipt:
    receipt = review.read_reply(sent, reply)
    if proof is None:
        return receipt
    stopped_at = excused_from(review, sent, receipt)
    if stopped_at is not None:
        stopped_at -= course.headings_passed
    try:
        proof.require_words(given, stopped_at)
    except UnprovedError as error:
        raise uncounted(receipt, error.cause, error.fix) from None
    return receipt


def _journal_failure(
    review: Review, sent: Dispatch, course: Course, error: BaseException, reply: str
) -> None:
    """Journals why there is no receipt, and adds to the error what the person should also know."""
    cause = error.cause if isinstance(error, VellumError) else _CANCELLED
    is_unproved = isinstance(error, UnprovedError)
    is_an_answer = (is_unproved and course.is_at_last) or secrecy.attempts_a_verdict(reply)
    whereabouts = ""
    if reply.strip() and not is_an_answer:
        # Some programs print "Invalid key sk-..." and exit 0, and the cause may quote that.
        whereabouts = secrecy.keep_privately(reply)
        reply = ""
        if not is_unproved:
            cause = _NO_ANSWER
    sitting = f"This was sitting {course.number} of {course.count}. " if course.count > 1 else ""
    verdict = error.verdict if isinstance(error, UnprovedError) else ""
    with changing(review.root) as change:
        recording.fail(Recorder(change, review.stream), sent, f"{sitting}{cause}", reply, verdict)
    if isinstance(error, VellumError):
        error.cause = f"{sitting}{error.cause} {whereabouts}".rstrip()
        if is_unproved and course.count > 1:
            error.fix = "Run it again, or give `context_words` a lower number and start afresh."
        if course.number > 1:
            error.fix = f"{error.fix} The same command goes on from this sitting.".lstrip()


def _run(reader: Reader, prompt: str, sent: Dispatch, supervision: Supervision) -> str:
    """Runs the reader's command and returns its output. Raises unless it ends well."""
    program = shutil.which(os.path.expanduser(reader.command[0]))
    if program is None:
        cause = f"The reader's program, {reader.command[0]}, was not found."
        raise VellumError(cause, "Install it, or give its full path.")
    with tempfile.TemporaryDirectory(prefix="vellum-", ignore_cleanup_errors=True) as folder:
        # On Windows, `llm` and other Python programs would read the text in the ANSI code page.
        variables = {"VELLUM_ROLE": sent.role, "OLDPWD": folder, "PYTHONIOENCODING": "utf-8"}
        words = [os.path.abspath(program), *reader.command[1:]]
        job = process.Program(sent.subject, words, Path(folder), reader.timeout, prompt, variables)
        try:
            ended = process.run(job, supervision)
        except OSError as error:
            cause = f"The reader's program, {reader.command[0]}, did not start ({error.strerror})."
            raise VellumError(cause, "Check that it runs in your shell.") from None
    if ended.stopped is Stop.OUTPUT:
        limit = limits.REPLY_BYTES // limits.MEGABYTE
        cause = f"The reader's output passed the limit of {limit} MB, so it was stopped."
        raise VellumError(cause, "Use a command that prints only the reply.")
    if ended.stopped is Stop.TIME:
        cause = f"The reader timed out after {reader.timeout:g} seconds and was stopped."
        raise VellumError(cause, "Try again, or allow longer with `--timeout SECONDS`.")
    if ended.stopped:
        raise VellumError(_CANCELLED)
    if ended.code:
        complaint = without_codes(ended.errors).strip() or without_codes(ended.output).strip()
        last_words = shortened(complaint.rpartition("\n")[2], 300)
        said = secrecy.quote_output(last_words)
        raise VellumError(
            f"{secrecy.COMMAND_FAILED} with exit code {ended.code}.{said}",
            "Try the command by itself. It runs in an empty folder, so give full paths.",
        )
    return without_codes(ended.output)
