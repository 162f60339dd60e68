"""The forms that get a read, and those that act on its verdict."""

from collections.abc import Iterator
from pathlib import Path

from vellum.core.checks.outcome import Outcome
from vellum.core.formats.editing import to_yaml
from vellum.core.settings import Settings
from vellum.core.storage.journal import repair_all
from vellum.desks.book.model.book import Book
from vellum.desks.book.reads import rubric, sending, verdicts
from vellum.desks.book.reads.subject import Subject
from vellum.review.runner import Supervision
from vellum.tui.jobs import PATH_HINT, Field, Form, Job, Values, dropped_path, option, switch
from vellum.tui.reader_fields import chosen_reader, reader_fields, reader_options

_WHO = Field("name", "Name", hint="who the reader is", required=True)


def _words(verb: str, subject: Subject, *rest: str) -> list[str]:
    return ["read", verb, *subject.id.split(), *rest]


def packet_form(root: Path, subject: Subject) -> Form:
    def job(values: Values) -> Job:
        reader, since = values["name"], bool(values.get("since"))
        return Job(
            _words("packet", subject, *option("reader", reader), *switch("since", since)),
            lambda _: sending.issue_packet(root, subject, reader, since=since),
            lists_files=True,
        )

    fields = [_WHO._replace(required=False)]
    if subject.is_beta:
        fields.append(Field("since", "Only", hint="what changed since they last read", is_box=True))
    intro = "One web page with the text and the questions. It works offline and on a phone."
    return Form(f"A packet for {subject.name}", intro, fields, job, "Make")


def run_form(root: Path, subject: Subject | None, settings: Settings) -> Form:
    """With no subject, every blind read that is due."""

    def job(values: Values) -> Job:
        def run(supervision: Supervision) -> Outcome:
            reader = chosen_reader(settings, values)
            if subject is None:
                return sending.run_due(root, reader, supervision)
            return sending.run_reader(root, subject, reader, supervision)

        start = _words("run", subject) if subject else ["read", "run", "blind", "--due"]
        return Job([*start, *reader_options(values)], run, slow=True)

    intro = "A model reads, through a command of yours. The text goes wherever that sends it."
    title = f"Run {subject.name if subject else 'the blind reads that are due'}"
    return Form(title, intro, reader_fields(settings), job, "Run")


def record_form(root: Path, subject: Subject) -> Form:
    def job(values: Values) -> Job:
        reader, path = values["name"], dropped_path(root, values["file"])
        return Job(
            _words("record", subject, *option("reader", reader), str(path or "FILE")),
            lambda _: sending.record_files(root, subject, reader, [path] if path else []),
        )

    fields = [_WHO, Field("file", "File", hint=PATH_HINT, required=True)]
    intro = "The answer file that the packet's page saved, or the filled-in form."
    return Form(f"Record {subject.name}", intro, fields, job, "Record")


def answers_form(book: Book, subject: Subject) -> Form:
    root = book.files.root

    def job(values: Values) -> Job:
        reader, notes = values["name"], values["notes"]
        given = {name: v for name, v in values.items() if v and name not in ("name", "notes")}
        fields = "".join(f"{name}: {to_yaml(value)}\n" for name, value in given.items())
        sent = sending.last_packet(book, subject, reader)
        seen = f"the packet of {sent.record.time[:10]}" if sent else "the text exactly as it is now"
        return Job(
            _words("record", subject, *option("reader", reader)),
            lambda _: sending.record_typed(root, subject, reader, fields, notes),
            note=f"You vouch that {reader or 'they'} read {seen}.",
        )

    fields = [_WHO, *_questions(subject), Field("notes", "Notes", hint="anything else they said")]
    return Form(f"Answers to {subject.name}", rubric.SCALE, fields, job, "Record")


def _questions(subject: Subject) -> Iterator[Field]:
    if not subject.is_beta:
        yield Field("verdict", "Verdict", choices=("", *subject.verdicts), required=True)
    for axis in rubric.AXES:
        yield Field(axis.name, axis.name.capitalize(), hint=axis.question)
    if subject.is_beta:
        yield Field("put_down_points", "Put down in", hint="chapters: 4, 12")
        yield Field("stopped_at", "Stopped in", hint="the chapter, if they did not finish")
    else:
        yield Field("put_down_point", "Put down at", hint="where they would have stopped")


def carry_form(root: Path, subject: Subject) -> Form:
    def job(values: Values) -> Job:
        return Job(
            _words("carry", subject, *option("reason", values["reason"])),
            lambda _: verdicts.carry(root, subject, values["reason"]),
        )

    fields = [Field("reason", "What changed", hint="this goes in the manifest", required=True)]
    intro = "You sign that the change is too small to alter the verdict."
    return Form(f"Carry {subject.name}", intro, fields, job, "Carry")


def adopt_form(root: Path, subject: Subject) -> Form:
    job = Job(_words("adopt", subject), lambda _: verdicts.adopt(root, subject))
    intro = "You vouch that this report from elsewhere is about the text as it is now."
    return Form(f"Adopt {subject.name}", intro, (), lambda _: job, "Adopt")


def restore_form(root: Path, subject: Subject) -> Form:
    job = Job(_words("restore", subject), lambda _: verdicts.restore(root, subject))
    intro = "Writes the report again from the journal, after it was edited, lost or merged."
    return Form(f"Restore {subject.name}", intro, (), lambda _: job, "Restore")


def repair_form(root: Path) -> Form:
    job = Job(["journal", "repair"], lambda _: repair_all(root))
    intro = (
        "Sets damaged lines aside, and voids the reads that rested on them. Restoring "
        ".vellum/journal/ from git or a backup is better, if you can."
    )
    return Form("Repair the journal", intro, (), lambda _: job, "Repair")
