"""`vellum read record`."""

from collections.abc import Sequence

from vellum.commands.book.read import KIND
from vellum.commands.choices import choose
from vellum.commands.command import Call, arg, command, flag
from vellum.commands.result import Result, outcome_result
from vellum.core.checks.errors import VellumError
from vellum.core.question import FormQuestion
from vellum.core.wording import as_typed, listed
from vellum.desks.book.reads import questionnaire, receiving
from vellum.desks.book.reads.answer_file import BY_FILE, AnswerFile, read_answers
from vellum.desks.book.reads.subject import Subject, parse_subject


@command(
    "read record",
    KIND,
    arg(
        "rest", "the chapter of a blind read, then the answer files", nargs="*", metavar="[N] FILE"
    ),
    arg("--reader", "who answered", required=True, metavar="NAME"),
    arg(
        "--answer",
        "in place of a file, such as voice=8; may be repeated",
        action="append",
        metavar="NAME=VALUE",
    ),
    flag("--yes", "take the name as typed and, without a file, vouch for what they read"),
    example="vellum read record beta --reader Sam ~/Downloads/beta-sam-answers.txt",
    personal=True,
)
def record(call: Call) -> Result:
    """Record a person's answers, and write the report.

    Beta answers add up, one set a reader, and a file counts once. A name that may be a slip is
    queried. With no file and no `--answer`, it asks for the answers.
    Exits 1 if the read does not hold afterwards; the answers are kept either way.
    """
    args = call.args
    rest = list(args.rest)
    chapter = rest.pop(0) if rest and args.kind == "blind" else None
    subject = parse_subject(args.kind, chapter, call.chapter_place)
    if rest and args.answer:
        raise VellumError("There is both a file and `--answer`.", "Give one of them.")
    if rest:
        files = [read_answers(call.path(typed)) for typed in rest]
        reader = _reader_meant(call, subject, files)
        return outcome_result(receiving.record_files(call.root, subject, reader, files))
    if not args.answer and not call.can_ask:
        raise VellumError("No answer file was given.", "Name one, or run this in a terminal.")
    questions = questionnaire.questions(subject, call.book.printed.labels)
    given = _given_answers(args.answer or (), questions)
    reader = _reader_meant(call, subject, ())
    if not args.yes:
        _ask_what_was_read(call, subject, reader)
    answers = _with_files(call, given or call.face.ask(questions))
    fields, notes = questionnaire.as_answer_form(answers)
    if call.book.printed.differ and not call.can_ask:
        fields += BY_FILE
    return outcome_result(receiving.record_typed(call.root, subject, reader, fields, notes))


def _reader_meant(call: Call, subject: Subject, files: Sequence[AnswerFile]) -> str:
    """The name to record under. If the one that was typed may be a slip, the person is asked."""
    typed: str = call.args.reader
    doubt = None if call.args.yes else receiving.name_doubt(call.book, subject, typed, files)
    if doubt is None:
        return typed
    if not call.can_ask:
        raise VellumError(
            f"Nothing was recorded. {doubt.cause}",
            f"Write `--reader {as_typed(doubt.meant)}` or, if they really are from {typed}, "
            "add `--yes`.",
        )
    keys = {"1": doubt.meant, "2": f"{typed}, who is someone else", "n": "nobody: record nothing"}
    chosen = choose(call, f"{doubt.cause} Whose are they?", keys)
    if chosen == "n":
        raise VellumError("Nothing was recorded.", "`vellum reader list` shows the names.")
    return doubt.meant if chosen == "1" else typed


def _with_files(call: Call, answers: dict[str, str]) -> dict[str, str]:
    """The answers, with each list of chapters read as any other argument is."""
    printed = call.book.printed
    settled = dict(answers)
    for name in questionnaire.CHAPTER_ANSWERS:
        typed = answers.get(name, "")
        if questionnaire.is_only_chapters(typed, printed.labels):
            settled[name] = ", ".join(map(printed.argument, call.chapter_places([typed])))
    return settled


def _given_answers(typed: Sequence[str], questions: Sequence[FormQuestion]) -> dict[str, str]:
    """Each `--answer NAME=VALUE`, by its name."""
    names = [question.name for question in questions]
    answers: dict[str, str] = {}
    for answer in typed:
        name, equals, value = answer.partition("=")
        if not equals or name not in names:
            fix = f"Write NAME=VALUE, where NAME is {listed(names, 'or')}."
            raise VellumError(f"“{answer}” answers no question.", fix)
        if name in answers:
            raise VellumError(f"`{name}` is answered twice.", "Give one answer.")
        answers[name] = value
    return answers


def _ask_what_was_read(call: Call, subject: Subject, reader: str) -> None:
    """Raises unless the person vouches for the text that the answers are about."""
    sent = receiving.last_packet(call.book, subject, reader)
    text = f"the packet of {sent.record.time[:10]}" if sent else "the text exactly as it is now"
    if not call.can_ask:
        raise VellumError("Nothing was recorded.", f"If {reader} read {text}, add `--yes`.")
    if not call.face.confirm(f"Did {reader} read {text}?"):
        fix = f"`vellum read packet {subject.typed_in(call.book)}` makes a copy."
        raise VellumError("Nothing was recorded.", fix)
