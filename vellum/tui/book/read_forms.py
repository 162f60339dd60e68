"""The forms that get a read, and those that act on its verdict."""

from vellum.core.question import FormQuestion
from vellum.core.settings import Settings
from vellum.desks.book.reads import questionnaire, receiving, rubric
from vellum.desks.book.reads.evidence import Read
from vellum.tui.book.chapter_words import chapter_words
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


def _words(verb: str, read: Read, /, *arguments: str, **options: OptionValue) -> list[str]:
    return spell(f"read {verb}", *read.typed.split(), *arguments, **options)


def packet_form(read: Read) -> Form:
    """The form for `read packet`."""

    def job(values: Values) -> Job:
        reader, since = values["name"] or None, bool(values.get("since"))
        return Job(_words("packet", read, reader=reader, since=since), lists_files=True)

    fields = [_WHO._replace(required=False)]
    if read.subject.is_beta:
        fields.append(Field("since", "Only", hint="what changed since they last read", is_box=True))
    intro = "One web page with the text and the questions. It works offline and on a phone."
    return Form(f"A packet for {read.name}", intro, fields, job, "Make")


def run_form(read: Read | None, settings: Settings) -> Form:
    """The form for `read run`. With no read, it runs every blind read that is due."""

    def job(values: Values) -> Job:
        reader = reader_options(values)
        if read is None:
            return Job(spell("read run", "blind", due=True, **reader), slow=True)
        return Job(_words("run", read, **reader), slow=True)

    intro = "A model reads, through a command of yours. The text goes wherever that sends it."
    title = f"Run {read.name if read else 'the blind reads that are due'}"
    return Form(title, intro, reader_fields(settings), job, "Run")


def record_form(read: Read) -> Form:
    """The form for `read record` with a file of answers."""

    def job(values: Values) -> Job:
        file = dropped_path(values["file"]) or "FILE"
        return Job(_words("record", read, file, reader=values["name"]))

    fields = [_WHO, Field("file", "File", hint=PATH_HINT, required=True)]
    intro = "The answer file that the packet's page saved, or the filled-in form."
    return Form(f"Record {read.name}", intro, fields, job, "Record")


def answers_form(read: Read) -> Form:
    """The questions that `read record` asks in a terminal, all at once."""
    book, subject = read.book, read.subject
    questions = [_field(question) for question in questionnaire.questions(subject)]

    def job(values: Values) -> Job:
        reader = values["name"]
        given = filled(values, *(question.name for question in questions))
        for name in questionnaire.CHAPTER_ANSWERS:
            if questionnaire.is_only_chapters(given.get(name, ""), book.printed.labels):
                given[name] = ", ".join(chapter_words(book, given[name]))
        answers = [f"{name}={value}" for name, value in given.items()]
        sent = receiving.last_packet(book, subject, reader)
        text = f"the packet of {sent.record.time[:10]}" if sent else "the text exactly as it is now"
        return Job(
            _words("record", read, reader=reader, answer=answers),
            note=f"You vouch that {reader or 'they'} read {text}.",
            obstacle="" if answers else "Fill in their answers.",
        )

    return Form(f"Answers to {read.name}", rubric.SCALE, [_WHO, *questions], job, "Record")


def _field(question: FormQuestion) -> Field:
    if question.choices:
        choices, required = ("", *question.choices), not question.accepts("")
        return Field(question.name, question.label, choices=choices, required=required)
    return Field(question.name, question.label, hint=question.hint)


def carry_form(read: Read) -> Form:
    """The form for `read carry`."""

    def job(values: Values) -> Job:
        return Job(_words("carry", read, reason=values["reason"]))

    fields = [Field("reason", "What changed", hint="this goes in the manifest", required=True)]
    intro = "You sign that the change is too small to alter the verdict."
    return Form(f"Carry {read.name}", intro, fields, job, "Carry")


def adopt_form(read: Read) -> Form:
    """The form for `read adopt`."""
    job = Job(_words("adopt", read))
    intro = "You vouch that this report from elsewhere is about the text as it is now."
    return confirmation(f"Adopt {read.name}", intro, job, "Adopt")


def restore_form(read: Read) -> Form:
    """The form for `read restore`."""
    job = Job(_words("restore", read))
    intro = "Writes the report again from the journal, after it was edited, lost or merged."
    return confirmation(f"Restore {read.name}", intro, job, "Restore")


def repair_form() -> Form:
    """The form for `journal repair`."""
    job = Job(spell("journal repair"))
    intro = (
        "Sets damaged lines aside, and voids the reads that rested on them. Restoring "
        ".vellum/journal/ from git or a backup is better, if you can."
    )
    return confirmation("Repair the journal", intro, job, "Repair")
