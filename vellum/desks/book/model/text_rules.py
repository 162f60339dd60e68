"""Is the text finished, and fit to be seen?"""

import re
from collections.abc import Iterable, Iterator

from vellum.core.checks.finding import Location, Severity
from vellum.core.checks.rule import Fault, rule
from vellum.core.formats.document import Document
from vellum.core.patterns import regex
from vellum.core.text.decoding import digest
from vellum.core.wording import sentence_case, shortened
from vellum.desks.book.model import layout
from vellum.desks.book.model.book import Book
from vellum.desks.book.model.chapter import Chapter
from vellum.desks.book.prose.comments import printed_part
from vellum.desks.book.prose.private import Unclear
from vellum.desks.book.prose.text import Prose

_PLACEHOLDER = regex(
    r"""
      \[ (?i: TODO | VERIFY | INVENTED ) \b [^]\n]{0,60} \]?    # [TODO: name the inn]
    | (?<! [^\W_] ) (?: TK )+ (?! [^\W_] | -\d )                # TK, but not ATKINS or TK-421
    """,
    re.VERBOSE,
)
_PLACEHOLDER_STARTS = ("[", "TK")
# The end of the key, the issue and the fix.
_UNCLEAR = {
    Unclear.UNCLOSED: (
        "unclosed-comment",
        "This comment is never closed, so it counts as prose and would be exported.",
        "Close it with `-->` or `%%`.",
    ),
    Unclear.RUNS_ON: (
        "unclosed-comment",
        "This comment runs on to line {end}, so any prose up to there would be left out.",
        "Close it where you meant to. If it is all one note, give each of its marks its own line.",
    ),
    Unclear.TWO_NOTES: (
        "unclosed-comment",
        "These two `%%` may each open a note. If so, the prose between them would be left out, "
        "and the second note exported.",
        "Close each note with `%%`. If it is one comment, write it as `<!-- -->`.",
    ),
    Unclear.ENDS_EARLY: (
        "unclosed-comment",
        "This comment ends at its first `-->`, so what follows up to line {end} would be exported.",
        "Inside a comment, write an arrow as `->`.",
    ),
    Unclear.STORY_IN_LOG: (
        "story-in-log",
        "This text is under `## Demolition Log`, so it is private and would be left out.",
        "If it is story, move it above the log. If it is a note, put it in `<!-- -->`.",
    ),
}


def exported_texts(book: Book) -> Iterator[tuple[str, int | None, Document, Prose]]:
    """The name in keys, chapter number, document and prose of everything that is exported."""
    for matter in (*book.front_matter, *book.back_matter):
        yield matter.document.stem, None, matter.document, matter.prose
    for chapter in book.chapters.values():
        yield chapter.id, chapter.number, chapter.document, chapter.prose


@rule("no-chapters", "structure", Severity.BLOCKER, dismissible=False)
def no_chapters(book: Book) -> Iterator[Fault]:
    """The book has no chapters.

    An empty book is never ready. Chapters are files called `chapter-01.md` and so on, in
    `manuscript/chapters/`.
    """
    if not book.chapters:
        fix = "Start one with `vellum chapter new`."
        yield Fault(
            "structure:no-chapters", Location(layout.CHAPTERS), "There are no chapters.", fix
        )


@rule("chapter-empty", "structure", Severity.BLOCKER, dismissible=False)
def chapter_empty(chapters: Iterable[Chapter]) -> Iterator[Fault]:
    """A chapter has no prose.

    Frontmatter, a title and comments are not prose. Such a chapter cannot be accepted.
    """
    for chapter in chapters:
        if not chapter.has_prose and not chapter.document.problem:
            yield Fault(
                f"structure:{chapter.id}-empty",
                Location(chapter.file, chapter.document.body_line),
                f"{sentence_case(chapter.name)} has no prose.",
                f"Write it in {chapter.file}.",
                chapter.number,
            )


@rule("matter-empty", "structure", Severity.WARNING)
def matter_empty(book: Book) -> Iterator[Fault]:
    """A page of front or back matter has no text, and would be exported blank.

    Words between two `---` lines at the top of a file are frontmatter, and are not printed.
    """
    for page in (*book.front_matter, *book.back_matter):
        if not (page.prose.blocks or page.title or page.document.problem):
            yield Fault(
                f"structure:{page.document.stem}-empty",
                Location(page.document.file),
                "This page has no text, and would be exported blank.",
                "Put its words below any --- lines, or delete the file.",
            )


@rule("chapter-not-final", "structure", Severity.BLOCKER, dismissible=False)
def chapter_not_final(chapters: Iterable[Chapter]) -> Iterator[Fault]:
    """A chapter's status is not `final`.

    `vellum chapter accept` says that the prose is done. `vellum chapter finalize` says that the
    chapter's facts are in the bible too.
    """
    for chapter in chapters:
        if chapter.has_prose and chapter.status != "final":
            yield Fault(
                f"structure:{chapter.id}-not-final",
                chapter.document.at("status", quote=chapter.status),
                f"{sentence_case(chapter.name)} is not final: "
                f"its status is {chapter.status or 'not set'}.",
                f"When it is done, run `vellum chapter finalize {chapter.argument}`.",
                chapter.number,
            )


@rule("placeholder", "prose", Severity.WARNING)
def placeholder(book: Book) -> Iterator[Fault]:
    """Text that would be exported holds `[TODO`, `[VERIFY]`, `[INVENTED]` or a lone `TK`.

    Write the missing words, or move the reminder into a comment, which is never exported.
    """
    titled: list[tuple[str, int | None, Document]] = [("story", None, book.story.document)]
    for name, number, document, prose in exported_texts(book):
        titled.append((name, number, document))
        if any(sign in document.body for sign in _PLACEHOLDER_STARTS):
            for line, text in prose.find(_PLACEHOLDER):
                yield _placeholder(name, number, Location(document.file, line, text))
    for name, number, document in titled:
        for field in ("title", "label", "part", "author"):
            if match := _PLACEHOLDER.search(printed_part(str(document.fields.get(field, "")))):
                yield _placeholder(name, number, document.at(field, quote=match[0]))


def _placeholder(name: str, chapter: int | None, where: Location) -> Fault:
    return Fault(
        f"craft:{name}-placeholder",
        where,
        f"The placeholder “{where.quote}” would be exported.",
        "Write the missing words, or move it into a comment.",
        scope=chapter,
        facts=where.quote,
    )


@rule("unclosed-comment", "prose", Severity.WARNING)
def unclosed_comment(book: Book) -> Iterator[Fault]:
    """It is not clear where a private note ends, so it could be printed, or could hide prose.

    A comment that opens with `<!--` or `%%` and never closes counts as prose: close it. One that
    runs over paragraphs, and opens or closes in mid-line, looks like a note that was left open
    until a later mark closed it: close it where you meant to, or give each mark its own line.
    Paragraphs under `## Demolition Log` are private like the rest of the log: move story above
    it. If all the hidden text is private, dismiss the finding; it returns if that text changes.
    """
    for name, number, document, prose in exported_texts(book):
        lines = document.body.split("\n") if prose.unclear_notes else []
        for note in prose.unclear_notes:
            key_ending, issue, fix = _UNCLEAR[note.kind]
            if note.kind is Unclear.UNCLOSED:
                facts = shortened(lines[note.line - document.body_line])
            else:
                facts = digest(" ".join(note.text.split()))
            yield Fault(
                f"craft:{name}-{key_ending}",
                Location(document.file, note.line),
                issue.format(end=note.end_line),
                fix,
                scope=number,
                facts=facts,
            )
