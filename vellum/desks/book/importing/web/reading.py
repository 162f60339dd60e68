"""Reads pages into a source's passages."""

from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element

from vellum.desks.book.importing import gutenberg
from vellum.desks.book.importing.passages import (
    Declared,
    Passage,
    PassageStyle,
    SourceText,
    is_blank,
    make_passage,
)
from vellum.desks.book.importing.soft_breaks import parted
from vellum.desks.book.importing.source import Matcher
from vellum.desks.book.importing.web import habits, outline
from vellum.desks.book.importing.web.blocks import Block
from vellum.desks.book.importing.web.book_walker import BookWalker
from vellum.desks.book.importing.web.inline import finished
from vellum.desks.book.importing.web.linked_contents import mark_contents
from vellum.desks.book.importing.web.makers import tidy_after_makers
from vellum.desks.book.importing.web.note_headings import without_headings_of_notes
from vellum.desks.book.importing.web.outline import Entry
from vellum.desks.book.importing.web.pages import Pages
from vellum.desks.book.prose.blocks import Kind
from vellum.desks.book.prose.counting import count_words
from vellum.desks.book.prose.inline import plain
from vellum.desks.book.prose.markdown import as_comment


def read_pages(
    pages: Pages,
    source: SourceText,
    is_split: Matcher | None,
    nav: Sequence[Entry] = (),
    start: Element | None = None,
) -> None:
    """Adds the pages' passages to a source. `start` is where it says that the story starts."""
    tidy_after_makers(pages, source)
    blocks = habits.with_lines_joined(BookWalker(pages, source).read())
    blocks, over_notes = without_headings_of_notes(blocks)
    for block in over_notes:
        source.set_aside("the heading of the notes, which are now footnotes", block.text)
    listed = mark_contents(blocks)
    blocks = outline.with_nav(blocks, list(nav) if len(nav) > 1 else listed)
    outline.mark_front(blocks, start)
    outline.settle_parts(blocks)
    blocks = outline.with_parts_named_in_full(blocks)
    outline.mark_after_the_end(blocks)
    outline.settle_matter(blocks)
    habits.unwrap_typed_text(blocks)
    habits.mark_insets(blocks)
    habits.mark_scenes(blocks)
    habits.drop_flourishes(blocks)
    for block in blocks:
        source.passages += _passages(block, source, is_split)
        source.passages += block.notes
        source.words += sum(note.words for note in block.notes)
    _drop_headings_of_licence(source)
    if title := source.facts.get("title"):
        source.facts["title"] = gutenberg.book_title(title)


def _drop_headings_of_licence(source: SourceText) -> None:
    """Sets aside the pages that hold only a heading, and lead to Project Gutenberg's licence."""
    passages = source.passages
    book, _ = gutenberg.find_book([passage.text for passage in passages], are_lines=False)
    if book.stop == len(passages):
        return
    for index in reversed(book):
        if not passages[index].rank:
            break
        if passages[index].opens_page or "Gutenberg" in passages[index].text:
            source.left_out[gutenberg.REASON] += passages.pop(index).words


def _passages(block: Block, source: SourceText, is_split: Matcher | None) -> Iterator[Passage]:
    """A block as one passage, or as several if a line break parts its heading from its prose."""
    kind, rank, role = block.meaning.kind, block.meaning.rank, block.meaning.role
    runs = finished(block.runs)
    source.words += count_words(plain(runs))
    if role is PassageStyle.SUBTITLE:
        runs = [run._replace(styles=()) for run in runs]
    # A page that says what it is, as vellum's own do, means its line breaks.
    is_declared = block.meaning.section is not Declared.NONE
    is_meant = is_declared or kind is Kind.VERSE or role is PassageStyle.CONTENTS
    first, *rest = [runs] if is_meant else parted(runs, bool(rank), is_split)
    label = block.nav_label
    if rank and not block.text:  # A picture for a heading.
        label = label or next((run.alt for run in runs if run.alt), "")
        rank = 0
    if rank and block.declared is Declared.PART:
        role = PassageStyle.PART
    passage = make_passage(kind, first, rank)
    comments = tuple(map(as_comment, block.comments))
    yield passage._replace(
        markdown=" ".join((passage.markdown, *comments)),
        comments=comments,
        stands_out=block.stands_out,
        opens_scene=block.opens_scene,
        is_inferred=block.is_inferred,
        opens_page=block.opens_page,
        role=role,
        declared=block.declared,
        nav_depth=block.nav_depth,
        nav_label=label,
    )
    yield from (make_passage(Kind.PARAGRAPH, line) for line in rest if not is_blank(line))
