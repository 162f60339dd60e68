"""`vellum read record`."""

from collections.abc import Sequence

from vellum.commands.book.read import KIND
from vellum.commands.book.sent_back import sent_back
from vellum.commands.book.understanding import recorded_result
from vellum.commands.choices import choose
from vellum.commands.command import Call, arg, command, flag
from vellum.commands.result import Result
from vellum.core.checks.errors import VellumError
from vellum.core.question import FormQuestion
from vellum.core.wording import as_typed, listed
from vellum.desks.book.reads import questionnaire, receiving
from vellum.desks.book.reads.answer_file import BY_FILE, AnswerFile
from vellum.desks.book.reads.drafts import Draft, Taking, draft_of
from vellum.desks.book.reads.history import day_of
from vellum.desks.book.reads.message import Message
from vellum.desks.book.reads.packet.message_form import packet_code
from vellum.desks.book.reads.packets_answered import last_packet, packet_coded, rival_packet
from vellum.desks.book.reads.receiving import Answer
from vellum.desks.book.reads.subject import Subject, parse_subject


@command(
    "read record",
    KIND,
    arg(
        "rest",
        "the chapter of a blind read, then what the reader sent; - is standard input",
        nargs="*",
        metavar="[N] FILE",
    ),
    arg("--reader", "who answered", required=True, metavar="NAME"),
    arg("--overall", "a beta reader's one mark, from 1 to 10; 8 passes", metavar="N"),
    arg(
        "--answer",
        "in place of a file or beside a message, such as voice=8; may be repeated",
        action="append",
        metavar="NAME=VALUE",
    ),
    arg("--packet", "the packet that a message answers", default="", metavar="CODE"),
    flag("--as-notes", "read no score, verdict or stopping place from a message"),
    flag("--with-quoted", "read the mail that a message quotes too, if they answered inside it"),
    flag("--dry-run", "show what is understood, and record nothing"),
    flag("--yes", "take the name as typed, and vouch for which text they read"),
    example="vellum read record beta --reader Sam ~/Downloads/beta-sam-answers.txt",
    personal=lambda args: not args.dry_run,
)
def record(call: Call) -> Result:
    """Record a person's answers, and write the report.

    It takes the file that the reading page saved, a Word file with comments, an email (.eml) or
    any plain message, and shows what it understood. Beta answers add up, one set a reader, and a
    file counts once. A name that may be a slip is queried. With no file and no `--answer`, it
    asks for the answers.
    Exits 1 if the read does not hold afterwards; the answers are kept either way.
    """
    args = call.args
    rest = list(args.rest)
    chapter = rest.pop(0) if rest and args.kind == "blind" else None
    subject = parse_subject(args.kind, chapter, call.chapter_place)
    if not (rest or args.answer or args.overall or call.can_ask):
        raise VellumError("No answer file was given.", "Name one, or run this in a terminal.")
    questions = questionnaire.questions(subject, call.book.printed.labels)
    given = _given_answers(call, subject, questions)
    if rest:
        reader, answers = _from_files(call, subject, rest, _with_files(call, given))
    else:
        reader, answers = _from_typing(call, subject, questions, given)
    recorded = receiving.record(call.root, subject, reader, answers, dry_run=args.dry_run)
    return recorded_result(call.book, reader, recorded, dry_run=args.dry_run)


def _from_typing(
    call: Call, subject: Subject, questions: Sequence[FormQuestion], given: dict[str, str]
) -> tuple[str, list[Answer]]:
    """The reader and their answers, from the command line or else by asking."""
    reader, code = _reader_meant(call, subject, ()), call.args.packet
    sent = packet_coded(call.book, subject, reader, code, "") if code else None
    if sent is None:
        _ask_what_was_read(call, subject, reader)
    answers = _with_files(call, given or call.face.ask(questions))
    fields, notes = questionnaire.as_answer_form(answers)
    if call.book.printed.differ and not call.can_ask:
        fields += BY_FILE
    return reader, [receiving.typed_draft(reader, fields, notes)._replace(sent=sent)]


def _from_files(
    call: Call, subject: Subject, files: Sequence[str], given: dict[str, str]
) -> tuple[str, list[Answer]]:
    """The reader and their answers, from what they sent."""
    args = call.args
    returned = [each for typed in files for each in sent_back(call, typed)]
    if given and any(isinstance(each, AnswerFile) for each in returned):
        both = "`--answer`" if args.answer else "`--overall`"
        fix = "Give one of them. To add a mark, record the file, and then the mark alone."
        raise VellumError(f"There is both a file and {both}.", fix)
    taking = Taking(given, args.packet, args.as_notes, args.with_quoted)

    def answers_from(reader: str) -> list[Answer]:
        answers = (
            draft_of(call.book, subject, reader, each, taking)
            if isinstance(each, Message)
            else each
            for each in returned
        )
        return [each for each in answers if each is not None]

    answers = answers_from(args.reader)
    reader = _reader_meant(call, subject, answers)
    if reader != args.reader:
        answers = answers_from(reader)
    drafts = (each for each in answers if isinstance(each, Draft))
    is_unplaced = any(each.gives_verdict and not each.sent for each in drafts)
    has_packet = last_packet(call.book, subject, reader) is not None
    if is_unplaced and (not has_packet or rival_packet(call.book, subject, reader)):
        _ask_what_was_read(call, subject, reader)
    return reader, answers


def _reader_meant(call: Call, subject: Subject, answers: Sequence[Answer]) -> str:
    """The name to record under. If the one that was typed may be a slip, the person is asked."""
    typed: str = call.args.reader
    doubt = None if call.args.yes else receiving.name_doubt(call.book, subject, typed, answers)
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


def _given_answers(
    call: Call, subject: Subject, questions: Sequence[FormQuestion]
) -> dict[str, str]:
    """Each `--answer NAME=VALUE`, and `--overall`, by its name."""
    typed = list(call.args.answer or ())
    if call.args.overall is not None:
        typed.append(f"overall={questionnaire.overall_mark(call.args.overall, subject)}")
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
    if call.args.yes or call.args.dry_run:
        return
    sent, rival = last_packet(call.book, subject, reader), rival_packet(call.book, subject, reader)
    text = f"the packet of {day_of(sent.record)}" if sent else "the text exactly as it is now"
    earlier = ""
    if rival:
        earlier = (
            f" For the one before, of {day_of(rival.record)}, add `--packet {packet_code(rival)}`."
        )
        text = text.replace("the packet", "the later packet")
    if not call.can_ask:
        raise VellumError(
            "Nothing was recorded.", f"If {reader} read {text}, add `--yes`.{earlier}"
        )
    if not call.face.confirm(f"Did {reader} read {text}?"):
        fix = f"`vellum read packet {subject.typed_in(call.book)}` makes a copy."
        raise VellumError("Nothing was recorded.", earlier.strip() or fix)
