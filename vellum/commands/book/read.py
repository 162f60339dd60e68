"""`vellum read`."""

from collections.abc import Sequence
from pathlib import Path

from vellum.commands.choices import choose
from vellum.commands.command import Call, arg, command, flag
from vellum.commands.readers import READER, chosen_reader, names_a_program
from vellum.commands.result import Line, Result, outcome_result
from vellum.core.checks.errors import VellumError
from vellum.core.question import FormQuestion
from vellum.core.wording import as_typed, listed
from vellum.desks.book.reads import questionnaire, receiving, sending
from vellum.desks.book.reads.answer_file import BY_FILE, AnswerFile, read_answers
from vellum.desks.book.reads.subject import Subject, parse_subject
from vellum.review.packets import packet_paths

_KIND = arg(
    "kind",
    "blind N, for one chapter; beta, for the book; or changes, for what is unread",
    choices=("blind", "beta", "changes"),
)
_SUBJECT = (_KIND, arg("chapter", "the chapter of a blind read", nargs="?", metavar="N"))


def _subject(call: Call) -> Subject:
    return parse_subject(call.args.kind, call.args.chapter, call.chapter_place)


@command(
    "read packet",
    *_SUBJECT,
    arg("--reader", "who it is for", default="", metavar="NAME"),
    arg("--out", "the folder to write to (default: work/packets/)", type=Path, metavar="DIR"),
    flag("--since", "only what is new to this beta reader since they last answered"),
    arg("--question", "a question of your own; may be repeated", action="append", metavar="TEXT"),
    example="vellum read packet beta --reader Sam",
    personal=False,
)
def packet(call: Call) -> Result:
    """Make a reading copy for a person.

    One web page with the text and the questions, which works offline and on a phone and saves a
    small answer file. The same comes as Markdown, with a form to fill in. A packet of `changes`
    holds only what nobody has read as it now stands.
    """
    args = call.args
    subject = _subject(call)
    made, words = sending.issue_packet(
        call.root,
        subject,
        args.reader,
        out=args.out,
        since=args.since,
        questions=args.question or (),
    )
    result = outcome_result(made)
    return result._replace(data={**result.data, "words": words})


@command(
    "read record",
    _KIND,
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


@command(
    "read run",
    *_SUBJECT,
    *READER,
    flag("--due", "every pivotal chapter that needs a blind read"),
    example="vellum read run blind 12 --command 'llm -m MODEL'",
    personal=names_a_program,
)
def run(call: Call) -> Result:
    """Have a model read, through a command of yours.

    The command gets the text on standard input, in an empty folder and without a shell. The text
    goes wherever that command sends it. Exits 1 on a verdict that shuts the gate, and 2 if there
    is no verdict, which leaves the old report alone.
    """
    args = call.args
    root = call.root
    if args.due and (args.kind, args.chapter) != ("blind", None):
        raise VellumError(
            "`--due` picks the chapters itself.", "Write `vellum read run blind --due`."
        )
    if args.due:
        return outcome_result(sending.run_due(root, *chosen_reader(call)))
    subject = _subject(call)
    return outcome_result(sending.run_reader(root, subject, *chosen_reader(call)))


@command("read dispatch", *_SUBJECT, example="vellum read dispatch blind 12", personal=False)
def dispatch(call: Call) -> Result:
    """Print the prompt for a coding agent's reader subagent.

    The text goes into a packet file that the prompt names. The hooks see the subagent start and
    reply, and write the report, so they must be installed: see `vellum hooks install`.
    """
    sent, prompt = sending.dispatch(call.root, _subject(call))
    files = packet_paths(call.root, sent.id)
    data = {
        "dispatch": sent.id,
        "role": sent.role,
        "packet": files[0],
        "packets": files,
        "prompt": prompt,
    }
    return Result(True, [Line(line) for line in prompt.split("\n")], data=data)
