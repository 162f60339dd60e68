"""Can the book's files be read, and is their frontmatter whole?"""

from collections.abc import Iterable, Iterator, Sequence

from vellum.core.checks.errors import UnreadableError
from vellum.core.checks.finding import Location, Severity
from vellum.core.checks.rule import Fault, rule
from vellum.core.formats.document import Document
from vellum.core.text.decoding import LEGACY_ENCODING
from vellum.core.wording import listed, sentence_case
from vellum.desks.book.model import layout
from vellum.desks.book.model.book import Book
from vellum.desks.book.model.chapter import Chapter

SUBSTANTIAL_WORDS = 200
LEDGER_FIELDS = ("pov", "characters", "mentions", "promises-advanced")
EXPORT_FIELDS = ("number", *LEDGER_FIELDS, "word-count")


def stem_of(path: str) -> str:
    """The name of a file or folder, without its path or its extension."""
    name = path.rstrip("/").rpartition("/")[2]
    return name.rpartition(".")[0] or name


@rule("unreadable-file", "structure", Severity.BLOCKER, dismissible=False)
def unreadable_file(problems: Iterable[UnreadableError | None]) -> Iterator[Fault]:
    """A file cannot be decoded, its frontmatter does not parse, or it holds conflict markers.

    What cannot be read has not been checked, so it has not passed. vellum leaves the file as it
    is and checks the rest. The finding names the line and the cause.
    """
    for problem in filter(None, problems):
        yield Fault(
            f"frontmatter:{stem_of(problem.file)}-unreadable",
            Location(problem.file, problem.line),
            f"{problem.file.rpartition('/')[2]} cannot be read. {problem.cause}",
            problem.fix,
            scope=layout.number_in_name(problem.file.rpartition("/")[2]),
        )


@rule("legacy-encoding", "structure", Severity.NOTE)
def legacy_encoding(documents: Iterable[Document]) -> Iterator[Fault]:
    """A file is not UTF-8, so it was read as Windows-1252.

    That is right for Western European text saved on Windows. In any other encoding its accents
    will be wrong: save it as UTF-8.
    """
    for document in documents:
        if document.encoding == LEGACY_ENCODING:
            yield Fault(
                f"structure:{document.stem}-encoding",
                Location(document.file),
                "This file is not UTF-8, so it was read as Windows-1252.",
                "If its accents look wrong, save it as UTF-8.",
            )


@rule("frontmatter:incomplete", "structure", Severity.WARNING)
def frontmatter_incomplete(chapters: Iterable[Chapter], *, for_export: bool) -> Iterator[Fault]:
    """A chapter of 200 words or more lacks `pov`, `characters`, `mentions` or `promises-advanced`.

    The ledger checks a chapter by these fields; an empty list, `[]`, is enough. For export, a
    chapter of any length needs them, and `number` and `word-count` as well.
    """
    for chapter in chapters:
        if chapter.document.problem or all(map(chapter.states, EXPORT_FIELDS)):
            continue
        is_substantial = chapter.prose.words >= SUBSTANTIAL_WORDS
        due_now: Sequence[str] = LEDGER_FIELDS if is_substantial else ()
        due_at_export = [field for field in EXPORT_FIELDS if field not in due_now]
        groups = [due_now, due_at_export] if for_export else [due_now]
        for fields in groups:
            if missing := [field for field in fields if not chapter.states(field)]:
                yield Fault(
                    f"frontmatter:{chapter.id}",
                    Location(chapter.file),
                    f"{sentence_case(chapter.name)} lacks {listed(f'`{f}`' for f in missing)}.",
                    _how_to_complete(chapter, missing),
                    scope=chapter.number,
                    facts=missing,
                )


def _how_to_complete(chapter: Chapter, missing: list[str]) -> str:
    if not chapter.document.has_frontmatter:
        return f"`vellum chapter finalize {chapter.argument}` writes its frontmatter for you."
    if missing == ["word-count"]:
        return f"Run `vellum wordcount {chapter.argument} --write`."
    values = {"number": chapter.number, "pov": "omniscient", "word-count": chapter.prose.words}
    lines = (f"`{field}: {values.get(field, '[]')}`" for field in missing)
    return f"Add to its frontmatter, for example {listed(lines)}."


@rule("chapter-number-mismatch", "continuity", Severity.WARNING)
def chapter_number_mismatch(book: Book) -> Iterator[Fault]:
    """A chapter's `number` differs from the number in its file's name.

    The file's name decides the order. To show readers another number, set `label`.
    """
    for chapter in book.chapters.values():
        if chapter.stated_number not in (None, chapter.number):
            own = f"{chapter.id}.md" if chapter.label else chapter.name
            yield Fault(
                f"continuity:{chapter.id}-number-mismatch",
                chapter.document.at("number", quote=chapter.stated_number),
                f"The file is {own}, but `number` is {chapter.stated_number}.",
                f"Set `number: {chapter.number}`, or rename the file.",
                scope=chapter.number,
                facts=chapter.stated_number,
            )
