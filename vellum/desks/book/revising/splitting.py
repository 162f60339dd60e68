"""`vellum chapter split` and `join`."""

import re
import unicodedata
from bisect import bisect_right
from itertools import accumulate

from vellum.core.checks.errors import VellumError
from vellum.core.wording import counted, sentence_case, shortened
from vellum.desks.book.model.book import Book
from vellum.desks.book.model.chapter import Chapter
from vellum.desks.book.prose.blocks import Kind
from vellum.desks.book.prose.comments import printed_part
from vellum.desks.book.prose.inline import for_counting
from vellum.desks.book.prose.printed_fields import comments_of
from vellum.desks.book.prose.text import Prose
from vellum.desks.book.prose.typed import (
    NOTE_LABEL,
    TypedBlock,
    TypedPage,
    bodies_of,
    private_block,
    private_remains,
    private_text,
)
from vellum.desks.book.revising import scenes
from vellum.desks.book.revising.renumbering.action import Proposal, with_places
from vellum.desks.book.revising.renumbering.places import Place

_MATCHES_SHOWN = 8


def split(book: Book, number: int, at: str | int, title: str = "") -> Proposal:
    """A chapter as two. The second opens with the paragraph that holds `at`, or with that scene."""
    chapter = book.chapter(number)
    page = scenes.page_of(chapter)
    if isinstance(at, int):
        cut = scenes.require_scene(book, chapter, scenes.scenes_of(chapter, page), at).start
    else:
        cut = _find(chapter, page, at)
    above, below = list(page.blocks[:cut]), list(page.blocks[cut:])
    remains: list[TypedBlock] = []
    while above and above[-1].kind is Kind.BREAK:
        remains[:0] = private_remains(above.pop())
    if all(block.kind is Kind.NOTE for block in above):
        raise VellumError(
            f"That is the opening of {chapter.name}, so nothing would stay in it.",
            "Give the words, or the scene, with which the second chapter is to open.",
        )
    opening = scenes.opening_of(below[0])
    head = "\n"
    if below[0].kind is Kind.HEADING and not title:  # It is the new chapter's title.
        heading = below.pop(0)
        title = scenes.plain_text(heading)
        head += "\n\n".join(filter(None, (heading.above, heading.typed)))
    first = page._replace(blocks=(*above, *remains), tail="\n")
    second = page._replace(
        head=head, blocks=tuple(below), logs=(), name=title or " ", has_title=head != "\n"
    )
    bodies = bodies_of([first, second])
    scenes.require_same_prose([chapter], bodies)
    title = title or Prose(bodies[1]).title
    halves = [
        Place(number, body=bodies[0]),
        Place(None, split_from=number, body=bodies[1], fields={"title": title}),
    ]
    kept, taken = (counted(Prose(body).words, "word") for body in bodies)
    remarks = [f"It keeps {kept}. The new chapter has {taken}, and opens “{opening}”"]
    if number in book.outlines and book.outlines[number].beats:
        remarks.append("Both outlines have all the beats: strike out those of the other half.")
    return Proposal(f"split {chapter.name}", with_places(book, {number: halves}), remarks)


def _bare(text: str) -> str:
    """Text as an author might type it from memory: its letters and digits, in words."""
    letters = unicodedata.normalize("NFKD", text).casefold()
    unmarked = re.sub(r"[\u0300-\u036f'‘’ʼ*_\u00ad]", "", letters)
    return " ".join(re.findall(r"\w+", unmarked))


def _find(chapter: Chapter, page: TypedPage, words: str) -> int:
    """The index of the one block in which these words begin. Raises if there is not just one."""
    wanted = _bare(for_counting(NOTE_LABEL.sub("", printed_part(words))))
    if not wanted:
        raise VellumError("There are no words to look for.", "Give the new chapter's first words.")
    texts = {
        index: text
        for index, block in enumerate(page.blocks)
        if block.kind is not Kind.NOTE and (text := _bare(scenes.plain_text(block)))
    }
    whole = f" {' '.join(texts.values())} "
    starts = list(accumulate((len(text) + 1 for text in texts.values()), initial=0))
    indexes = list(texts)
    # Whole words first. Some languages put no spaces between them.
    offsets = [match.start() for match in re.finditer(f"(?= {re.escape(wanted)} )", whole)]
    offsets = offsets or [m.start() - 1 for m in re.finditer(f"(?={re.escape(wanted)})", whole)]
    found = list(dict.fromkeys(indexes[bisect_right(starts, offset) - 1] for offset in offsets))
    if len(found) == 1:
        return found[0]
    quoted = f"“{shortened(' '.join(words.split()), 50)}”"
    if found:
        cause = f"{quoted} stands in {len(found)} paragraphs:{_listing(chapter, page, found)}"
        raise VellumError(cause, "Give more of the words.", file=chapter.file)
    sought = set(wanted.split())
    shared = {index: len(sought.intersection(text.split())) for index, text in texts.items()}
    best = max(shared.values(), default=0)
    near = [index for index in texts if shared[index] == best and best * 2 > len(sought)]
    hint = f" The nearest:{_listing(chapter, page, near)}" if near else ""
    fix = "Copy a few words from the paragraph that is to open the new chapter."
    raise VellumError(f"{quoted} is not in {chapter.name}.{hint}", fix, file=chapter.file)


def _listing(chapter: Chapter, page: TypedPage, indexes: list[int]) -> str:
    blocks = [page.blocks[index] for index in indexes[:_MATCHES_SHOWN]]
    items = [
        f"line {chapter.document.body_line + b.line}, “{scenes.opening_of(b)}”" for b in blocks
    ]
    if len(indexes) > len(blocks):
        items.append(f"and {len(indexes) - len(blocks)} more")
    return f" {'; '.join(items)}."


def join(book: Book, number: int) -> Proposal:
    """A chapter and the next as one, with a scene break between them."""
    first = book.chapter(number)
    second = next((chapter for n, chapter in book.chapters.items() if n > number), None)
    if second is None:
        cause = f"{sentence_case(first.name)} is the last, so there is nothing to join to it."
        raise VellumError(cause, "Name the first of the two chapters.")
    upper, lower = scenes.page_of(first), scenes.page_of(second)
    end = scenes.prose_end(upper)
    seam = private_text(upper._replace(head=""))
    edges = (*upper.blocks[:end][-1:], *lower.blocks[:1])
    if len(edges) == 2 and all(block.kind is not Kind.BREAK for block in edges):
        seam.append(scenes.usual_break(book, (upper, lower)))
    fields = {}
    remarks = []
    if second.title and not first.title:
        fields["title"] = second.title
    elif second.title not in ("", first.title):
        seam.append(_title_as_comment(second.title))
        remarks.append(f"The title “{second.title}” is kept in a private comment at the join.")
    if comments := comments_of(second.document.fields.get("title")):
        seam.append(_title_as_comment(f"{second.title} {comments}"))
    seam += private_text(lower._replace(tail=""))
    blocks = (*upper.blocks, *seam, *lower.blocks)
    tail = private_text(lower._replace(head=""))
    logs = (*upper.logs, *lower.logs)
    [body] = bodies_of([upper._replace(blocks=(*blocks, *tail), tail="\n", logs=logs)])
    scenes.require_same_prose([first, second], [body])
    if second.has_prose and first.pov and second.pov not in ("", first.pov):
        remarks.append(f"It keeps the first's point of view, {book.bible.name_of(first.pov)}.")
    joined = Place(number, absorbs=(second.number,), body=body, fields=fields)
    places = with_places(book, {number: [joined], second.number: []})
    return Proposal(f"join {first.name} and {second.name}", places, remarks)


def _title_as_comment(title: str) -> TypedBlock:
    harmless = re.sub(r"<!(?:--|[—–])|(?:--|[—–])>|%%", " ", title)
    return private_block(f"<!-- Joined here: {' '.join(harmless.split())} -->")
