"""A page's blocks just as they were typed, so that they can be rearranged and put back together.

Whatever stays beside its old neighbour keeps every byte. Footnotes follow the paragraphs that
cite them, verse keeps its fences, and private text stays private.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from typing import NamedTuple

from vellum.core.patterns import regex
from vellum.core.text.decoding import digest
from vellum.desks.book.prose.addresses import with_references_resolved
from vellum.desks.book.prose.blocks import Block, Kind
from vellum.desks.book.prose.comments import GAP, blanked, find_comments
from vellum.desks.book.prose.demolition import split_off_logs
from vellum.desks.book.prose.markdown import one_line
from vellum.desks.book.prose.understanding import understood

NOTE_LABEL = regex(r"(?<!\\)\[\^([^\]\s]{1,100})\]")

_FRAME = regex(r"`{3,}+\w*|>[> \t]*")
"""A line that only holds blocks together: a fence, or a quotation's blank line."""
_FROM = "\ue000"
"""Parts a footnote's label from its origin. The character is for private use, so is never typed."""


class TypedBlock(NamedTuple):
    """One block of a page, or with no `kind` a piece of private text on its own."""

    kind: Kind | None
    typed: str
    """Its own lines, with any comments in them or directly under them."""
    text: str = ""
    """Its inline Markdown, as a reader is given it."""
    label: str = ""
    """A footnote's label, or a heading's `#` marks."""
    origin: str = ""
    """Stands for the page that it was typed in, whose footnotes it cites."""
    place: int = -1
    """Its index in that page."""
    line: int = 0
    """From 0, within the body."""
    before: str = "\n\n"
    """All that stood between it and the block above."""
    is_at_foot: bool = False
    """It is a footnote with no prose below it."""

    @property
    def above(self) -> str:
        """The private text that stands above it, and goes where it goes."""
        return _private_in(self.before)

    @property
    def comments(self) -> list[str]:
        """The comments within its own lines."""
        return comments_in(self.typed)


class TypedPage(NamedTuple):
    """A page's body in parts. Change `blocks`, and give it to `bodies_of`."""

    head: str
    """Its title heading and the comments that open it."""
    blocks: tuple[TypedBlock, ...]
    tail: str = "\n"
    logs: tuple[str, ...] = ()
    name: str = ""
    """What to call it if it comes to open with a heading, which would be taken for its title."""
    origin: str = ""
    length: int = 0
    """How many blocks it had as typed."""
    has_title: bool = False


def comments_in(typed: str) -> list[str]:
    return [typed[span.start : span.end] for span in find_comments(typed) if span.is_closed]


def private_block(text: str) -> TypedBlock:
    return TypedBlock(None, text)


def scene_break() -> TypedBlock:
    return TypedBlock(Kind.BREAK, "* * *")


def private_remains(block: TypedBlock) -> list[TypedBlock]:
    """The private text to leave in the place of a block that is dropped."""
    return [private_block(text) for text in (block.above, "\n".join(block.comments)) if text]


def label_from(label: str, origin: str) -> str:
    """A label that cites this page's footnote from a block of any origin."""
    return label if _FROM in label else f"{label}{_FROM}{origin}"


def notes_cited(block: TypedBlock) -> list[str]:
    """The footnotes that a block cites or is, each as `label_from` names it."""
    labels = NOTE_LABEL.findall(block.typed) if "[^" in block.typed else []
    return [label_from(label, block.origin) for label in labels]


def typed_page(body: str, name: str = "") -> TypedPage:
    """Takes a page's body apart."""
    story, logs = split_off_logs(body)
    visible = understood(blanked(story, find_comments(story)))
    found = with_references_resolved(visible.blocks(0))
    origin = digest(body)[:12]
    lines = story.split("\n")
    last_prose = max(
        (i for i, block in enumerate(found) if block.kind is not Kind.NOTE), default=-1
    )
    blocks, done = [], 0
    for index, (block, span) in enumerate(_spans(found, visible.text.split("\n"))):
        typed = "\n".join(lines[span.start : span.stop])
        before = "\n".join([*([""] if index else []), *lines[done : span.start], ""])
        place = origin, index, span.start, before, index > last_prose
        blocks.append(TypedBlock(block.kind, typed, block.text, block.label, *place))
        done = span.stop
    if not blocks:
        return TypedPage(story, (), "", tuple(logs), name, origin)
    tail = "\n".join(["", *lines[done:]])
    head, has_title = blocks[0].before, blocks[0].kind is Kind.HEADING
    if has_title:
        head += blocks.pop(0).typed
        blocks = [block._replace(place=block.place - 1) for block in blocks]
    elif blocks[0].kind is Kind.VERSE:
        fence = head.rindex("\n", 0, head.rindex("`")) + 1 if "\n" in head.rstrip() else 0
        head, blocks[0] = head[:fence], blocks[0]._replace(before=head[fence:])
    else:
        blocks[0] = blocks[0]._replace(before="")
    return TypedPage(head, tuple(blocks), tail, tuple(logs), name, origin, len(blocks), has_title)


def _spans(blocks: Sequence[Block], shown: list[str]) -> Iterator[tuple[Block, range]]:
    """Yields each block with its own lines. `shown` has a `GAP` for each line of a comment."""
    starts: list[int] = []
    for block in blocks:
        start, earliest = block.line, starts[-1] + 1 if starts else 0
        while start > earliest and shown[start][:1] == shown[start - 1][-1:] == GAP:
            start -= 1  # It begins where a comment of several lines ends.
        starts.append(start)
    for block, start, limit in zip(blocks, starts, [*starts[1:], len(shown)], strict=False):
        stop = block.line + 1
        while stop < limit and shown[stop].strip() and not _FRAME.fullmatch(shown[stop].strip()):
            stop += 1
        yield block, range(start, stop)


def _private_in(between: str) -> str:
    """What stands between two blocks, less blank lines and fences."""
    if not between.strip():
        return ""
    shown = blanked(between, find_comments(between)).split("\n")
    lines = zip(between.split("\n"), shown, strict=True)
    return "\n".join(line for line, seen in lines if not _FRAME.fullmatch(seen.strip())).strip("\n")


def private_text(page: TypedPage) -> list[TypedBlock]:
    """The comments above and below a page's prose, to keep when it is joined to another."""
    texts = ("\n".join(comments_in(page.head)), _private_in(page.tail))
    return [private_block(text) for text in texts if text]


def bodies_of(pages: Sequence[TypedPage]) -> list[str]:
    """Puts pages back together, with each footnote in the page or pages that cite it."""
    notes: dict[str, list[TypedBlock]] = {}
    for page in pages:
        for block in page.blocks:
            if block.kind is Kind.NOTE:
                own = notes.setdefault(_note_of(block), [])
                own += [] if block in own else [block]
    cited = [_cited_in(page.blocks, notes) for page in pages]
    cited_anywhere = {note for each in cited for note in each}
    bodies = []
    for page, wanted in zip(pages, cited, strict=True):
        blocks = [
            block
            for block in page.blocks
            if block.kind is not Kind.NOTE
            or _note_of(block) in wanted
            or _note_of(block) not in cited_anywhere
        ]
        present = {_note_of(block) for block in blocks if block.kind is Kind.NOTE}
        blocks.sort(key=lambda block: block.is_at_foot)
        blocks += (block for note in wanted if note not in present for block in notes.get(note, ()))
        bodies.append(_body(page, _relabelled(blocks, page.origin)))
    return bodies


def _note_of(block: TypedBlock) -> str:
    return label_from(block.label, block.origin)


def _cited_in(blocks: Iterable[TypedBlock], notes: dict[str, list[TypedBlock]]) -> dict[str, None]:
    """The footnotes that a page's prose cites, in order, and then those that they cite."""
    cited = [note for block in blocks if block.kind is not Kind.NOTE for note in notes_cited(block)]
    within = [
        each for note in cited for block in notes.get(note, ()) for each in notes_cited(block)
    ]
    return dict.fromkeys((*cited, *within))


def _relabelled(blocks: list[TypedBlock], origin: str) -> list[TypedBlock]:
    """Gives a new label to each footnote from elsewhere whose own is taken here."""
    notes = dict.fromkeys(note for block in blocks for note in notes_cited(block))
    typed = {note: note.partition(_FROM)[0] for note in notes}
    in_use = set(typed.values())
    free = (str(number) for number in count(1) if str(number) not in in_use)
    labels: dict[str, str] = {}
    given: set[str] = set()
    for note in sorted(notes, key=lambda note: not note.endswith(f"{_FROM}{origin}")):
        labels[note] = next(free) if typed[note] in given else typed[note]
        given.add(labels[note])

    def relabelled(block: TypedBlock) -> TypedBlock:
        def marker(match: re.Match[str]) -> str:
            return f"[^{labels[label_from(match[1], block.origin)]}]"

        return block._replace(typed=NOTE_LABEL.sub(marker, block.typed))

    return [relabelled(block) if "[^" in block.typed else block for block in blocks]


def _body(page: TypedPage, blocks: list[TypedBlock]) -> str:
    body = _joined(page, blocks, keeps_spacing=True)
    expected = [block.kind for block in blocks if block.kind]
    has_tight_lines = any(block.before.count("\n") == 1 for block in blocks)
    # Lines with no blank line between them are paragraphs only in enough of each other's company.
    if has_tight_lines and [block.kind for block in typed_page(body).blocks] != expected:
        body = _joined(page, blocks, keeps_spacing=False)
    return "\n\n".join((body.rstrip(), *page.logs)) + "\n" if page.logs else body


def _joined(page: TypedPage, blocks: list[TypedBlock], *, keeps_spacing: bool) -> str:
    head = page.head
    opening = next((block.kind for block in blocks if block.kind), None)
    if opening is Kind.HEADING and not page.has_title:
        above = f"{head.rstrip()}\n" if head.strip() else ""
        head = f"{above}\n# {one_line(page.name) or 'Untitled'}"
    pieces = [head]
    last = TypedBlock(None, "", origin=page.origin if head == page.head else "")
    for block in blocks:
        is_in_place = (block.origin, block.place - 1) == (last.origin, last.place)
        if is_in_place and keeps_spacing and (last.kind or len(pieces) == 1):
            pieces.append(block.before)
        else:
            pieces.append(_between(last, block, "".join(pieces) if len(pieces) == 1 else "text"))
        pieces.append(block.typed)
        last = block
    if (last.origin, last.place) == (page.origin, page.length - 1):
        return "".join(pieces) + page.tail
    closing = "\n```" if last.kind is Kind.VERSE else ""
    return "\n\n".join(filter(None, ("".join(pieces) + closing, _private_in(page.tail)))) + "\n"


def _between(last: TypedBlock, block: TypedBlock, text_above: str) -> str:
    """What to put between two blocks that were not typed one under the other."""
    was_verse, is_verse = last.kind is Kind.VERSE, block.kind is Kind.VERSE
    gap = ""
    if text_above.strip():
        gap = "\n\n"[min(len(text_above) - len(text_above.rstrip("\n")), 2) :]
    above = f"{block.above}\n\n" if block.above else ""
    closing = "\n```" if was_verse and not is_verse else ""
    fences = ["```", *re.findall(r"(?m)^`{3,}\w*$", block.before)]
    opening = f"{fences[-1]}\n" if is_verse and not was_verse else ""
    return f"{closing}{gap}{above}{opening}"
