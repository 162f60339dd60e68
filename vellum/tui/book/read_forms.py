"""The forms that get a read, and those that act on its verdict."""

from vellum.core.question import FormQuestion
from vellum.core.settings import Settings
from vellum.desks.book.model.book import Book
from vellum.desks.book.reads import questionnaire, rubric, sending
from vellum.desks.book.reads.subject import Subject
from vellum.tui.jobs import (
    PATH_HINT,
    Field,
    Form,
    Job,
    OptionValue,
    Values,
    confirmation,
    dropped_path,
    filled,
    spell,
)
from vellum.tui.reader_fields import reader_fields, reader_options

_WHO = Field("name", "Name", hint="who the reader is", required=True)


def _words(verb: str, subject: Subject, /, *arguments: str, **options: OptionValue) -> list[str]:
    return spell(f"read {verb}", *subject.id.split(), *arguments, **options)


def packet_form(subject: Subject) -> Form:
    """The form for `read packet`."""

    def job(values: Values) -> Job:
        reader, since = values["name"] or None, bool(values.get("since"))
        return Job(_words("packet", subject, reader=reader, since=since), lists_files=True)

    fields = [_WHO._replace(required=False)]
    if subject.is_beta:
        fields.append(Field("since", "Only", hint="what changed since they last read", is_box=True))
    intro = "One web page with the text and the questions. It works offline and on a phone."
    return Form(f"A packet for {subject.name}", intro, fields, job, "Make")


def run_form(subject: Subject | None, settings: Settings) -> Form:
    """The form for `read run`. With no subject, it runs every blind read that is due."""

    def job(values: Values) -> Job:
        reader = reader_options(values)
        if subject is None:
            return Job(spell("read run", "blind", due=True, **reader), slow=True)
        return Job(_words("run", subject, **reader), slow=True)

    intro = "A model reads, through a command of yours. The text goes wherever that sends it."
    title = f"Run {subject.name if subject else 'the blind reads that are due'}"
    return Form(title, intro, reader_fields(settings), job, "Run")


def record_form(subject: Subject) -> Form:
    """The form for `read record` with a file of answers."""

    def job(values: Values) -> Job:
        file = dropped_path(values["file"]) or "FILE"
        return Job(_words("record", subject, file, reader=values["name"]))

    fields = [_WHO, Field("file", "File", hint=PATH_HINT, required=True)]
    intro = "The answer file that the packet's page saved, or the filled-in form."
    return Form(f"Record {subject.name}", intro, fields, job, "Record")


def answers_form(book: Book, subject: Subject) -> Form:
    """The questions that `read record` asks in a terminal, all at once."""
    questions = [_field(question) for question in questionnaire.questions(subject)]

    def job(values: Values) -> Job:
        reader = values["name"]
        given = filled(values, *(question.name for question in questions))
        answers = [f"{name}={value}" for name, value in given.items()]
        sent = sending.last_packet(book, subject, reader)
        text = f"the packet of {sent.record.time[:10]}" if sent else "the text exactly as it is now"
        return Job(
            _words("record", subject, reader=reader, answer=answers),
            note=f"You vouch that {reader or 'they'} read {text}.",
            obstacle="" if answers else "Fill in their answers.",
        )

    return Form(f"Answers to {subject.name}", rubric.SCALE, [_WHO, *questions], job, "Record")


def _field(question: FormQuestion) -> Field:
    if question.choices:
        return Field(question.name, question.label, choices=("", *question.choices), required=True)
    return Field(question.name, question.label, hint=question.hint)


def carry_form(subject: Subject) -> Form:
    """The form for `read carry`."""

    def job(values: Values) -> Job:
        return Job(_words("carry", subject, reason=values["reason"]))

    fields = [Field("reason", "What changed", hint="this goes in the manifest", required=True)]
    intro = "You sign that the change is too small to alter the verdict."
    return Form(f"Carry {subject.name}", intro, fields, job, "Carry")


def adopt_form(subject: Subject) -> Form:
    """The form for `read adopt`."""
    job = Job(_words("adopt", subject))
    intro = "You vouch that this report from elsewhere is about the text as it is now."
    return confirmation(f"Adopt {subject.name}", intro, job, "Adopt")


def restore_form(subject: Subject) -> Form:
    """The form for `read restore`."""
    job = Job(_words("restore", subject))
    intro = "Writes the report again from the journal, after it was edited, lost or merged."
    return confirmation(f"Restore {subject.name}", intro, job, "Restore")


def repair_form() -> Form:
    """The form for `journal repair`."""
    job = Job(spell("journal repair"))
    intro = (
        "Sets damaged lines aside, and voids the reads that rested on them. Restoring "
        ".vellum/journal/ from git or a backup is better, if you can."
    )
    return confirmation("Repair the journal", intro, job, "Repair")
