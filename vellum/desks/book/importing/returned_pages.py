"""Puts a manuscript's pieces, and the book's own pages, in the one form that the merge compares."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from vellum.core.patterns import regex
from vellum.core.wording import slug
from vellum.desks.book.importing.dividing.openings import as_heading
from vellum.desks.book.importing.pieces import Piece
from vellum.desks.book.merging.version import CHAPTERS, Names, Page, Version, plain_text
from vellum.desks.book.model.story import Story
from vellum.desks.book.prose.blocks import Kind
from vellum.desks.book.prose.headings import Rank, read_heading
from vellum.desks.book.prose.markdown import one_line
from vellum.desks.book.prose.typed import bodies_of, typed_page

_NOTICE = regex(r"DRAFT.*|Excerpt: .*|\s*about [\d,]+ words")
_LONGEST_HEADING = 12
"""Words."""


def pages_in(pieces: Iterable[Piece]) -> list[Page]:
    """A page for each piece that holds anything."""
    pages = (
        Page(
            p.body,
            p.division or CHAPTERS,
            Names(p.heading.label, p.heading.title, p.subtitle, p.part),
        )
        for p in pieces
        if p.name or p.body.strip()
    )
    return [named_alike(page) for page in pages]


def named_alike(page: Page) -> Page:
    """The page with its heading parted into label and title as an import would part it."""
    label, title, subtitle, part = page.names
    if not page.is_chapter:
        return page._replace(names=Names("", page.names.heading, subtitle))
    if not (label and title):
        heading = as_heading(label or title)
        is_labelled = heading.word or heading.numeral
        label, title = (heading.label, heading.title) if is_labelled else ("", label or title)
    return page._replace(names=Names(label, title, subtitle, part))


def with_first_lines(pages: Sequence[Page], book: Version) -> list[Page]:
    """Puts back each opening line of an untitled chapter that the import took for its title."""
    first_lines = {
        book.texts[places[0]].rstrip("."): book.blocks[places[0]].text
        for number, page in enumerate(book.pages)
        if not page.names.title and (places := book.places_of(number))
    }

    def restored(page: Page) -> Page:
        line = first_lines.get(plain_text(one_line(page.names.title)))
        if not line or not page.names.title:
            return page
        return Page(f"\n{line}\n{page.body}", page.division, page.names._replace(title=""))

    return list(map(restored, pages))


def with_known_headings(pages: Sequence[Page], book: Version) -> list[Page]:
    """Parts as the book does each heading whose label and title another program ran together."""
    known = {slug(page.names.heading): page.names for page in book.pages}

    def parted(page: Page) -> Page:
        own = known.get(slug(page.names.heading), page.names)
        if slug(own.label) == slug(page.names.label):
            return page
        return page._replace(names=page.names._replace(label=own.label, title=own.title))

    return list(map(parted, pages))


def without_title_page(pages: Sequence[Page], story: Story, book: Version) -> list[Page]:
    """Drops what an export put on its title page, if another program has made prose of that."""
    if not pages or pages[0].is_chapter:
        return list(pages)
    lines = {story.title, story.author, f"by {story.author}", *story.contact}
    made = set(map(slug, lines)) - set(map(slug, book.texts))
    first = pages[0]
    typed = typed_page(first.body)
    left = [
        b
        for b in typed.blocks
        if slug(_NOTICE.sub("", b.text)) not in made and not _NOTICE.fullmatch(b.text)
    ]
    if len(left) == len(typed.blocks):
        return list(pages)
    is_named = slug(first.names.heading) not in ("", *made)
    kept = [first._replace(body=bodies_of([typed._replace(blocks=tuple(left))])[0])]
    return [*(kept if left or is_named else ()), *pages[1:]]


def with_verse_rejoined(pages: Sequence[Page], book: Version) -> list[Page]:
    """Makes one block again of the lines of a stanza, which bare text gives as paragraphs."""
    stanzas = [
        [plain_text(line) for line in block.text.replace("\\\n", "\n").split("\n")]
        for block in book.blocks.values()
        if block.kind is Kind.VERSE or "\\\n" in block.text
    ]
    following = {pair for stanza in stanzas for pair in pairwise(stanza)}

    def rejoined(page: Page) -> Page:
        paragraphs = page.body.strip("\n").split("\n\n")
        pairs = pairwise(map(plain_text, paragraphs))
        gaps = ["\n", *("\\\n" if pair in following else "\n\n" for pair in pairs)]
        return page._replace(body="".join(map(str.__add__, gaps, paragraphs)) + "\n")

    return list(map(rejoined, pages)) if following else list(pages)


def unseen_headings(pieces: Iterable[Piece], book: Version) -> Iterator[str]:
    """The new lines that look like a chapter's heading, and were taken for prose."""
    known = set(book.texts)
    for piece in pieces:
        for passage in piece.passages[1:]:
            is_set_apart = passage.stands_out and passage.opens_page
            if passage.words > _LONGEST_HEADING or plain_text(passage.text) in known:
                continue
            heading = read_heading(passage.text)
            if is_set_apart or (heading and heading.form is Rank.CHAPTER):
                yield passage.text
