"""Pictures that would stop an export."""

from collections.abc import Iterator

from vellum.core.checks.errors import VellumError
from vellum.core.checks.finding import Location, Severity
from vellum.core.checks.rule import Fault, rule
from vellum.core.formats.pictures import check_picture
from vellum.core.storage.files import Files
from vellum.desks.book.edition.pictures import find_picture, pictures_in
from vellum.desks.book.model.book import Book
from vellum.desks.book.model.text_rules import exported_texts


def named_pictures(book: Book) -> Iterator[tuple[str, Location, int | None]]:
    """The address of the cover and of each picture, where it is named, and in which chapter."""
    if book.story.cover:
        yield book.story.cover, book.story.document.at("cover"), None
    for _, chapter, document, prose in exported_texts(book):
        if "![" not in document.body:  # Most pages have none, and need not be parsed.
            continue
        for address, where in pictures_in(prose.blocks, document.file):
            yield address, where, chapter


@rule("picture-unusable", "structure", Severity.BLOCKER, dismissible=False)
def picture_unusable(book: Book) -> Iterator[Fault]:
    """The cover or a picture is not in the project, is damaged, or is not a PNG, JPEG or GIF.

    The book cannot be exported without it. Put the picture in the project, or take out the line
    that names it.
    """
    for address, where, chapter in named_pictures(book):
        try:
            picture = find_picture(book.files, address, where)
            book.files.load(picture.path, _check)
        except VellumError as problem:
            issue = problem.cause
            if problem.file != where.file:
                issue = f"The picture {problem.file} cannot be used. {issue}"
            yield Fault(f"structure:picture-{address}", where, issue, problem.fix, chapter)


def _check(files: Files, path: str) -> None:
    check_picture(files.data(path) or b"", path)
