"""The book's text as the map sets it: the marked words highlighted, and the notes beside them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from vellum.desks.book.notes.heat_map.atlas import Atlas, Leaf
from vellum.desks.book.notes.heat_map.margins import margin
from vellum.desks.book.notes.kinds import feeling_of
from vellum.desks.book.notes.note import Anchor, Group, Note, Span
from vellum.desks.book.notes.wording import heading_of
from vellum.desks.book.prose.inline import TextRun, parse_runs
from vellum.desks.book.prose.matching import SCENE_BREAK
from vellum.desks.book.prose.typography import typeset
from vellum.desks.book.prose.xhtml import tags_of, text_of

_Marks = Sequence[tuple[Span, Note]]


def articles(atlas: Atlas) -> Iterator[str]:
    """The notes that are on no page of the book, and then every page."""
    for heading, groups in groupby(atlas.unplaced, lambda each: heading_of(atlas.book, each.place)):
        header = f'<header><h3 lang="en">{text_of(heading)}</h3></header>'
        yield f'<article class="unplaced">{header}{margin(groups)}</article>'
    marks: dict[int, list[tuple[Span, Note]]] = defaultdict(list)
    for note in atlas.notes:
        for span in note.place.spans:
            marks[span.passage].append((span, note))
    for leaf in atlas.leaves:
        yield "\n".join(_article(atlas, leaf, marks))


def _article(atlas: Atlas, leaf: Leaf, marks: dict[int, list[tuple[Span, Note]]]) -> Iterator[str]:
    """A page. Each noted paragraph opens a stretch, so that its notes can run on beside it."""
    beside: dict[int | None, list[Group]] = defaultdict(list)
    for group in leaf.groups:
        first = group.spans[0].passage if group.spans else None
        beside[first if first in leaf.passages else None].append(group)
    yield f'<article id="page-{leaf.page}"><header><h3>{text_of(leaf.heading)}</h3></header>'
    yield '<div class="stretch"><div class="rest">'
    for passage, follows_break in _with_breaks(atlas, leaf):
        if follows_break:
            yield "<hr>"
        paragraph = _paragraph(atlas, passage, marks.get(passage, ()))
        if passage in beside:
            yield f'</div></div><div class="stretch">{paragraph}{margin(beside[passage])}'
            yield '<div class="rest">'
        else:
            yield paragraph
    yield "</div></div>"
    if None in beside:
        heading = '<h4 lang="en">On no one passage</h4>'
        yield f'<div class="unplaced">{heading}{margin(beside[None])}</div>'
    yield "</article>"


def _with_breaks(atlas: Atlas, leaf: Leaf) -> Iterator[tuple[int, bool]]:
    """Each passage of a page, and whether a scene break stands before it."""
    text = atlas.printed.text
    page = text.pages[leaf.page]
    pieces = pairwise(zip(page.prose.split("\n\n"), page.lines, strict=False))
    openers = {line for (above, _), (_, line) in pieces if above == SCENE_BREAK}
    return ((at, text.passages[at].line in openers) for at in leaf.passages)


def _paragraph(atlas: Atlas, index: int, marks: _Marks) -> str:
    passage, words = atlas.printed.text.passages[index], atlas.printed.words(index)
    styled = list(_styled(passage.text, words))
    edges = {0, len(words)}
    edges.update(edge for span, _ in marks for edge in (span.start, span.end))
    edges.update(edge for start, end, _ in styled for edge in (start, end))
    cuts = list(pairwise(sorted(edges)))
    runs = typeset([TextRun(words[start:end]) for start, end in cuts], atlas.book.story.language)
    pieces = []
    for (start, _), run in zip(cuts, runs, strict=True):
        piece = "<br>".join(map(text_of, run.text.split("\n")))
        for tag in (tag for first, last, tag in styled if first <= start < last):
            piece = piece.join(tags_of(tag))
        notes = [note for span, note in marks if span.start <= start < span.end]
        pieces.append(_highlighted(piece, notes) if notes else piece)
    role = "footnote" if passage.kind == "footnote" else ""
    if passage.text.startswith("> "):
        role = "quoted"
    elif passage.text.startswith("#") and not words.startswith("#"):
        role = "subhead"
    return f'<p dir="auto" class="{role}" data-line="{passage.line}">{"".join(pieces)}</p>'


def _styled(markdown: str, words: str) -> Iterator[tuple[int, int, str]]:
    """Where a passage's printed words are in italics or the like, and the tag for it."""
    at = 0
    for run in parse_runs(markdown):
        start = words.find(run.text.strip(), at)
        if start >= 0:
            at = start + len(run.text.strip())
            yield from ((start, at, tag) for tag in run.styles)


def _highlighted(piece: str, notes: Sequence[Note]) -> str:
    classes: list[str] = sorted({feeling_of(note.label) for note in notes})
    if len({note.reader for note in notes}) > 1:
        classes.append("shared")
    if all(note.place.anchor is not Anchor.EXACT for note in notes):
        classes.append("changed")
    ids = text_of(" ".join(note.id for note in notes))
    said = text_of(", ".join(f"{note.reader}: {note.label}" for note in notes))
    return f'<mark class="{" ".join(classes)}" data-notes="{ids}" title="{said}">{piece}</mark>'
