"""Sets the merged pages as Markdown, with each conflict between its markers."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from vellum.desks.book.merging.correspondence import Correspondence
from vellum.desks.book.merging.paragraphs import Merged, ParagraphMerger, Source
from vellum.desks.book.merging.structure import Opening
from vellum.desks.book.merging.version import plain_text
from vellum.desks.book.prose.blocks import Kind
from vellum.desks.book.prose.conflicts import field_conflict, markers
from vellum.desks.book.prose.markdown import one_line
from vellum.desks.book.prose.text import Prose
from vellum.desks.book.prose.typed import (
    TypedBlock,
    TypedPage,
    bodies_of,
    private_block,
    private_remains,
    private_text,
)


class Draft(NamedTuple):
    """A merged page before it is set."""

    opening: Opening
    parts: list[Merged]
    absorbs: list[int]

    def blocks(self) -> Iterator[TypedBlock]:
        """All its blocks, with both versions of a conflict."""
        for part in self.parts:
            yield from (*part.blocks, *(part.theirs or ()))

    @property
    def conflicts(self) -> int:
        return sum(part.is_conflict for part in _gathered(self.parts)) + len(self.opening.disputed)


def set_pages(
    drafts: Sequence[Draft], matched: Correspondence, merger: ParagraphMerger, source: Source
) -> list[str]:
    """The body of each page. One that the merge left alone is the author's, byte for byte."""
    pages = [_page(draft, matched, merger, source) for draft in drafts]
    bodies = bodies_of(pages)
    untouched = bodies_of(matched.mine.typed) if any(p.logs for p in pages) else None
    for at, draft in enumerate(drafts):
        mine = draft.opening.mine
        if untouched and mine is not None and bodies[at] == untouched[mine]:
            bodies[at] = matched.mine.pages[mine].body  # Its logs stay where they were typed.
    return bodies


def _page(
    draft: Draft, matched: Correspondence, merger: ParagraphMerger, source: Source
) -> TypedPage:
    opening = draft.opening
    page = TypedPage(
        "\n", (), name=opening.renamed.get("title") or opening.renamed.get("label", "")
    )
    if opening.mine is not None:
        page = matched.mine.typed[opening.mine]
    above = [field_conflict(field, value, source.name) for field, value in opening.disputed.items()]
    below: list[TypedBlock] = []
    for absorbed in (matched.mine.typed[number] for number in draft.absorbs):
        below += private_text(absorbed)
        page = page._replace(logs=(*page.logs, *absorbed.logs))
    if opening.theirs is not None:
        theirs = matched.theirs.typed[opening.theirs]
        above += merger.new_comments(theirs.head)
        below += map(private_block, merger.new_comments(theirs.tail))
        known = (
            "".join(each.body for each in (*matched.base.pages, *matched.mine.pages))
            if theirs.logs
            else ""
        )
        page = page._replace(logs=(*page.logs, *(log for log in theirs.logs if log not in known)))
    blocks = list(_with_markers(_gathered(draft.parts), source.name))
    if tuple(blocks) != page.blocks:
        blocks = list(_without_idle_breaks(blocks, page))
    page = page._replace(blocks=(*map(private_block, above), *blocks, *below))
    was = "" if opening.mine is None else matched.mine.pages[opening.mine].names.title
    return _retitled(page, was, opening.renamed)


def _gathered(parts: Sequence[Merged]) -> list[Merged]:
    """Makes one conflict of neighbours that the same side lacks, so that one pick settles them."""
    gathered: list[Merged] = []
    for part in (part for part in parts if part.blocks or part.is_conflict):
        last = gathered[-1] if gathered else Merged(())
        are_conflicts = last.is_conflict and part.is_conflict
        if are_conflicts and not (last.blocks or part.blocks):
            gathered[-1] = Merged((), (*(last.theirs or ()), *(part.theirs or ())))
        elif are_conflicts and not (last.theirs or part.theirs):
            gathered[-1] = Merged((*last.blocks, *part.blocks), ())
        else:
            gathered.append(part)
    return gathered


def _with_markers(parts: Sequence[Merged], source_name: str) -> Iterator[TypedBlock]:
    for part in parts:
        if part.theirs is None:
            yield from part.blocks
            continue
        is_at_foot = any(block.is_at_foot for block in (*part.blocks, *part.theirs))
        mine, theirs, end = map(private_block, markers(source_name))
        for block in (mine, *part.blocks, theirs, *part.theirs, end):
            yield block._replace(is_at_foot=is_at_foot)


def _without_idle_breaks(blocks: Sequence[TypedBlock], page: TypedPage) -> Iterator[TypedBlock]:
    """Drops a scene break that the merge left at a page's edge or under another."""
    prose = [block for block in blocks if block.kind not in (None, Kind.NOTE)]
    own = [block for block in page.blocks if block.kind is not Kind.NOTE]
    idle = set()
    for at, block in enumerate(prose):
        if block.kind is not Kind.BREAK:
            continue
        if at == len(prose) - 1:
            is_idle = own[-1:] != [block]
        elif at == 0:
            is_idle = own[:1] != [block]
        else:
            above = prose[at - 1]
            was_under = block.place > 0 and (above.origin, above.place + 1) == (
                block.origin,
                block.place,
            )
            is_idle = above.kind is Kind.BREAK and not was_under
        if is_idle:
            idle.add(id(block))
    for block in blocks:
        yield from private_remains(block) if id(block) in idle else [block]


def _retitled(page: TypedPage, old_title: str, renamed: dict[str, str]) -> TypedPage:
    """The page with its opening heading changed, if that is a subtitle or repeats the old title."""
    typed = Prose(page.head).title
    new = renamed.get("subtitle")
    if not new and "title" in renamed and old_title and old_title in plain_text(typed):
        new = plain_text(typed).replace(old_title, renamed["title"]).strip(" :")
    if new is None:
        return page
    if typed and typed in page.head:
        return page._replace(head=page.head.replace(typed, one_line(new or page.name), 1))
    if not new or page.has_title:
        return page
    above = f"{page.head.rstrip()}\n" if page.head.strip() else ""
    blocks = tuple(block._replace(place=-1) if block.place == 0 else block for block in page.blocks)
    return page._replace(head=f"{above}\n# {one_line(new)}", blocks=blocks, has_title=True)
