"""A chapter's scenes, as they were typed."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from vellum.core.checks.errors import VellumError
from vellum.core.wording import counted, sentence_case, shortened
from vellum.desks.book.model.book import Book
from vellum.desks.book.model.chapter import Chapter
from vellum.desks.book.prose.blocks import Kind
from vellum.desks.book.prose.counting import count_words
from vellum.desks.book.prose.inline import for_counting, parse_runs, unwrapped
from vellum.desks.book.prose.text import Prose
from vellum.desks.book.prose.typed import NOTE_LABEL, TypedBlock, TypedPage, scene_break, typed_page


class Scene(NamedTuple):
    """The prose between two scene breaks."""

    number: int
    start: int
    stop: int
    """With `start`, the slice of its page's blocks."""
    line: int
    words: int
    opening: str


def page_of(chapter: Chapter) -> TypedPage:
    """A chapter's body in parts. Raises if its file cannot be read."""
    if chapter.document.problem:
        raise chapter.document.problem
    return typed_page(chapter.document.body, chapter.title or sentence_case(chapter.printed_name))


def plain_text(block: TypedBlock) -> str:
    """A block's words on one line, without markup or comments."""
    runs = parse_runs(unwrapped(NOTE_LABEL.sub("", block.text)))
    return " ".join("".join(run.text for run in runs).split())


def opening_of(block: TypedBlock) -> str:
    return shortened(plain_text(block), 50)


def prose_end(page: TypedPage) -> int:
    """How many of a page's blocks stand above the footnotes at its foot."""
    return sum(not block.is_at_foot for block in page.blocks)


def scenes_of(chapter: Chapter, page: TypedPage) -> list[Scene]:
    """The scenes in order. Two breaks with no words between them hold no scene."""
    breaks = [index for index, block in enumerate(page.blocks) if block.kind is Kind.BREAK]
    scenes: list[Scene] = []
    for above, stop in zip([-1, *breaks], [*breaks, prose_end(page)], strict=True):
        blocks = page.blocks[above + 1 : stop]
        words = count_words("\n".join(for_counting(block.text) for block in blocks))
        if words:
            line = chapter.document.body_line + blocks[0].line
            opening = next(filter(None, map(opening_of, blocks)), "")
            scenes.append(Scene(len(scenes) + 1, above + 1, stop, line, words, opening))
    return scenes


def require_scene(book: Book, chapter: Chapter, scenes: Sequence[Scene], number: int) -> Scene:
    if not 1 <= number <= len(scenes):
        raise VellumError(
            f"There is no scene {number}: {chapter.name} has {counted(len(scenes), 'scene')}.",
            f"See `vellum scene list {book.printed.argument(chapter.number)}`.",
        )
    return scenes[number - 1]


def usual_break(book: Book, first: Iterable[TypedPage]) -> TypedBlock:
    """A scene break as these pages type it, or else as the rest of the book does."""
    pages = [*first]
    for chapter in book.chapters.values():
        if any(block.kind is Kind.BREAK for page in pages for block in page.blocks):
            break
        pages = [typed_page(chapter.document.body)]
    blocks = (block for page in pages for block in page.blocks)
    typed = (b.typed for b in blocks if b.kind is Kind.BREAK and not b.comments)
    return scene_break()._replace(typed=next(typed, scene_break().typed))


def require_same_prose(chapters: Sequence[Chapter], bodies: Sequence[str]) -> None:
    """Raises unless a reader would find in the new bodies just the words of these chapters."""

    def words(proses: Iterable[Prose]) -> Counter[str]:
        blocks = (block for prose in proses for block in prose.blocks)
        texts = (b.text for b in blocks if b.kind not in (Kind.NOTE, Kind.HEADING))
        return Counter(w for text in texts for w in for_counting(NOTE_LABEL.sub("", text)).split())

    before, after = words(chapter.prose for chapter in chapters), words(map(Prose, bodies))
    if before != after:
        word = next(iter((before - after) + (after - before)))
        raise VellumError(
            f"That would change what a reader sees, near “{word}”, so nothing was done.",
            "Look for a comment or a ``` that is never closed, or a link whose address is given "
            "on a line of its own. Mend that, and run the command again.",
            file=next((c for c in chapters if word in c.document.body), chapters[0]).file,
        )
