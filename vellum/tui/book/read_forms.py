"""The forms that get a read, and those that act on its verdict."""

from vellum.core.checks.errors import VellumError
from vellum.core.question import FormQuestion
from vellum.core.settings import Settings
from vellum.desks.book.model import layout
from vellum.desks.book.model.book import Book
from vellum.desks.book.reads import questionnaire, receiving, rubric
from vellum.desks.book.reads.evidence import Read
from vellum.desks.book.reads.packets_answered import last_packet
from vellum.desks.book.reads.subject import Subject
from vellum.tui.book.chapter_words import chapter_word, chapter_words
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

_WHOSE = "Whose answers?"
"""The title of the dialog in which `read record` queries a name."""
_OF_A_MESSAGE = (
    Field("as_notes", "Notes only", hint="read no score from a message", is_box=True),
    Field("with_quoted", "Quoted mail", hint="they answered inside it", is_box=True),
    Field("dry_run", "Only show", hint="what is understood, and record nothing", is_box=True),
)
_PACKET_KINDS = {"a web page": None, "Word": "docx", "EPUB": "epub"}
_PACKET_KIND = Field("as", "As", "a web page", choices=tuple(_PACKET_KINDS))


def _packet_kind(values: Values) -> dict[str, OptionValue]:
    return {"as": _PACKET_KINDS.get(values.get("as", ""))}


def _who(name: str, *, required: bool = True) -> Field:
    return Field("name", "Name", name, "who the reader is", required)


def _words(
    verb: str, book: Book, subject: Subject, /, *arguments: str, **options: OptionValue
) -> list[str]:
    return spell(f"read {verb}", *subject.typed_in(book).split(), *arguments, **options)


def packet_form(book: Book, subject: Subject, name: str = "") -> Form:
    """The form for `read packet`."""

    def job(values: Values) -> Job:
        words = _words(
            "packet",
            book,
            subject,
            reader=values["name"] or None,
            since=bool(values.get("since")),
            out=dropped_path(values["out"]) or None,
            **_packet_kind(values),
        )
        return Job(words, lists_files=True)

    fields = [_who(name, required=False)]
    if subject.is_beta:
        hint = "what is new to them since they last answered"
        fields.append(Field("since", "Only", hint=hint, is_box=True))
    fields += (_PACKET_KIND, Field("out", "Folder", hint=layout.PACKETS))
    holds = "only the unread passages" if subject.is_changes else "the text"
    intro = (
        f"One file with {holds} and the questions. The web page works offline, Word suits those "
        "who comment in the margin, and EPUB an iPhone or an e-reader."
    )
    return Form(f"A packet for {subject.name_in(book)}", intro, fields, job, "Make")


def other_chapter_form(book: Book) -> Form:
    """The form for `read packet blind`, of a chapter that has no row because it is not pivotal."""

    def job(values: Values) -> Job:
        chapter, reader = chapter_word(book, values["chapter"]) or "N", values["name"] or None
        words = spell("read packet", "blind", chapter, reader=reader, **_packet_kind(values))
        return Job(words, lists_files=True)

    fields = (Field("chapter", "Chapter", required=True), _who("", required=False), _PACKET_KIND)
    intro = "Its reader sees that chapter alone. Only a pivotal chapter must have such a read."
    return Form("A packet for a blind read", intro, fields, job, "Make")


def run_form(book: Book, subject: Subject | None, settings: Settings) -> Form:
    """The form for `read run`. With no subject, it runs every blind read that is due."""

    def job(values: Values) -> Job:
        reader = reader_options(values) | filled(values, "context_words", "timeout")
        if subject is None:
            return Job(spell("read run", "blind", due=True, **reader), slow=True)
        return Job(_words("run", book, subject, **reader), slow=True)

    fields = (
        *reader_fields(settings),
        Field("context_words", "Words at once", hint="only for a small model, to read in sittings"),
        Field("timeout", "Seconds to wait", hint="only for a slow model"),
    )
    intro = "A model reads, through a command of yours. The text goes wherever that sends it."
    title = f"Run {subject.name_in(book) if subject else 'the blind reads that are due'}"
    return Form(title, intro, fields, job, "Run")


def record_form(book: Book, subject: Subject, name: str = "") -> Form:
    """The form for `read record` with a file of answers."""

    def job(values: Values) -> Job:
        file = dropped_path(values["file"]) or "FILE"
        options = filled(values, "overall") if subject.is_beta else {}
        ticked = {box.name: bool(values.get(box.name)) for box in _OF_A_MESSAGE}
        return Job(
            _words("record", book, subject, file, reader=values["name"], **options, **ticked),
            obstacle="Save the message in a file, and give that." if file == "-" else "",
            shows_view=True,
            conversation=_WHOSE,
        )

    file = Field("file", "File", hint=PATH_HINT, required=True)
    # The file comes first when the name is known, so that it can be dropped at once.
    fields = (file, _who(name)) if name else (_who(name), file)
    mark = Field("overall", "Overall", hint="their mark, if a message has none; 8 passes")
    more = (mark, *_OF_A_MESSAGE) if subject.is_beta else _OF_A_MESSAGE
    intro = "The file that the packet's page saved, a Word copy, or their email or message."
    return Form(f"Record {subject.name_in(book)}", intro, (*fields, *more), job, "Record")


def answers_form(book: Book, subject: Subject, name: str = "") -> Form:
    """The questions that `read record` asks in a terminal, all at once."""
    questions = [_field(question) for question in questionnaire.questions(subject)]

    def job(values: Values) -> Job:
        reader = values["name"]
        given = filled(values, *(question.name for question in questions))
        for each in questionnaire.CHAPTER_ANSWERS:
            if questionnaire.is_only_chapters(given.get(each, ""), book.printed.labels):
                given[each] = ", ".join(chapter_words(book, given[each]))
        answers = [f"{each}={value}" for each, value in given.items()]
        sent = last_packet(book, subject, reader)
        text = f"the packet of {sent.record.time[:10]}" if sent else "the text exactly as it is now"
        return Job(
            _words("record", book, subject, reader=reader, answer=answers),
            note=f"You vouch that {reader or 'they'} read {text}.",
            obstacle="" if answers else "Fill in their answers.",
            conversation=_WHOSE if _is_doubted(book, subject, reader) else "",
        )

    intro = "Whether the changes read well." if subject.is_changes else rubric.SCALE
    title = f"Answers to {subject.name_in(book)}"
    return Form(title, intro, [_who(name), *questions], job, "Record")


def _is_doubted(book: Book, subject: Subject, reader: str) -> bool:
    try:
        return receiving.name_doubt(book, subject, reader, ()) is not None
    except VellumError:
        return False  # It is no name, which the command will say.


def _field(question: FormQuestion) -> Field:
    if question.choices:
        choices, required = ("", *question.choices), not question.accepts("")
        return Field(question.name, question.label, choices=choices, required=required)
    return Field(question.name, question.label, hint=question.hint)


def _one_or_all(verb: str, read: Read | None, **options: OptionValue) -> list[str]:
    if read is None:
        return spell(f"read {verb}", all=True, **options)
    return _words(verb, read.book, read.subject, **options)


def carry_form(read: Read | None) -> Form:
    """The form for `read carry`. With no read, it is for all that need it."""

    def job(values: Values) -> Job:
        return Job(_one_or_all("carry", read, reason=values["reason"]))

    fields = [Field("reason", "What changed", hint="this goes in the manifest", required=True)]
    intro = "You sign that the change is too small to alter the verdict."
    return Form(f"Carry {read.name if read else 'every read'}", intro, fields, job, "Carry")


def adopt_form(read: Read | None) -> Form:
    """The form for `read adopt`. With no read, it is for all that need it."""
    job = Job(_one_or_all("adopt", read))
    which = "this" if read else "each"
    intro = f"You vouch that {which} report from elsewhere is about the text as it is now."
    return confirmation(f"Adopt {read.name if read else 'every report'}", intro, job, "Adopt")


def restore_form(read: Read) -> Form:
    """The form for `read restore`."""
    job = Job(_words("restore", read.book, read.subject))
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
