"""Turns a tree into the book's chapters and pages of matter."""

import re
from collections.abc import Iterator

from vellum.core.patterns import regex
from vellum.core.wording import slug
from vellum.desks.book.edition.edition import BACK, BODY, FRONT
from vellum.desks.book.importing.dividing.divisions import Division, divide
from vellum.desks.book.importing.pieces import Piece
from vellum.desks.book.importing.projects.cast import cast_fields
from vellum.desks.book.importing.projects.levels import (
    LONGEST_EPIGRAPH,
    is_mere_folder,
    is_page,
    matter_folder,
    settled,
)
from vellum.desks.book.importing.projects.naming import name_piece
from vellum.desks.book.importing.projects.scenes import joined, notes_of
from vellum.desks.book.importing.projects.tree import Level, Node
from vellum.desks.book.importing.source import Gathered, Matcher, Skipped
from vellum.desks.book.prose.headings import Rank

_DIVISIONS = {Level.FRONT: FRONT, Level.BACK: BACK}
_OTHER_WAYS = {
    Level.PART: "with each text as a chapter, and each folder as a part",
    Level.CHAPTER: "with each of its top folders as one chapter",
}
_TITLE_PAGES = ("title-page", "title", "half-title", "cover", "first-page-header")
_LONGEST_TITLE_PAGE = 60
_WORD_COUNT = regex(r"(?i)(about )?[\d,. ]*(words|mots|wörter|palabras|palavras|parole)")
_WHOLE_BOOK = 12_000
"""A project's only text is searched for chapters if it has more words than this."""


def assemble(book: Gathered, nodes: list[Node], file: str, is_split: Matcher | None) -> Gathered:
    """The book with the pieces that the nodes make. `file` is the project, for what is named."""
    others = []
    for level, description in _OTHER_WAYS.items() if any(n.children for n in nodes) else ():
        copies = [node.copied() for node in nodes]
        pieces = _pieces(Gathered([], [], {}, []), settled(copies, level), file, is_split)
        others.append(Division(f"folders as {level.name.lower()}s", description, pieces))
    pieces = _pieces(book, settled(nodes), file, is_split)
    # All of them share one account of what was left out.
    others = [other for other in others if _words(other.pieces) == _words(pieces)]
    return book._replace(pieces=pieces, others=others)


def _pieces(book: Gathered, nodes: list[Node], file: str, is_split: Matcher | None) -> list[Piece]:
    texts = [each for node in nodes for each in node.walk() if each.own_words]
    is_one_text = len(texts) == 1 and texts[0].own_words > _WHOLE_BOOK
    assembler = _Assembler(book, is_split, is_one_text=is_one_text)
    pieces = list(assembler.pieces(nodes, ()))
    _place_matter(pieces)
    if assembler.empty:
        book.skipped.append(_kept_as_plans(assembler.empty, pieces, file))
    return pieces


def _words(pieces: list[Piece]) -> int:
    return sum(piece.source_words + piece.heading_words for piece in pieces)


def file_by_file(nodes: list[Node], is_split: Matcher | None) -> list[Piece]:
    """Makes a chapter of each text and a part of each folder, with no regard to their shape."""

    def pieces_in(held: list[Node], parts: tuple[str, ...], division: str) -> Iterator[Piece]:
        for node in held:
            if node.children:
                matter = _DIVISIONS.get(matter_folder(node.title) or Level.UNSAID, "")
                inner = parts if matter or is_mere_folder(node) else (*parts, node.title)
                yield from pieces_in(node.children, inner, matter or division)
                continue
            if node.source and (is_split or node.holds_chapters):
                pieces = divide(node.source, is_split)
            else:
                pieces = [joined(node)]
                pieces[0].fields = dict(node.source.fields if node.source else {})
                pieces[0].division = "" if pieces[0].heading.form is Rank.MATTER else BODY
            for piece in pieces:
                piece.part = piece.part or ", ".join(parts)
                piece.division = division or piece.division
                yield piece

    pieces = list(pieces_in(nodes, (), ""))
    _place_matter(pieces)
    return pieces


def _kept_as_plans(empty: list[Node], pieces: list[Piece], file: str) -> Skipped:
    """Names the empty texts. What is noted of them goes, as comments, after the last chapter."""
    notes = [(f"Not yet written, {n.title}", text) for n in empty for _, text in n.notes]
    plans = notes_of(Node("", notes=notes))
    chapters = [piece for piece in pieces if piece.division == BODY]
    reason = f"nothing is written in {'them' if empty[1:] else 'it'} yet"
    if plans and chapters:
        chapters[-1].passages += plans
        reason += " (the notes are kept as comments at the end of the last chapter)"
    name = ", ".join(dict.fromkeys(f"“{node.title}”" for node in empty))
    return Skipped(file, reason, "", name, is_expected=True)


class _Assembler:
    def __init__(self, book: Gathered, is_split: Matcher | None, *, is_one_text: bool) -> None:
        self._book = book
        self._is_split, self._is_one_text = is_split, is_one_text
        self.empty: list[Node] = []
        """The texts with nothing in them, which make no chapter."""

    def pieces(self, nodes: list[Node], parts: tuple[str, ...]) -> Iterator[Piece]:
        for node in nodes:
            if node.level is Level.PART:
                yield from self._part(node, parts)
            elif node.level in _DIVISIONS:
                yield from self._matter(node)
            else:
                for piece in self._chapter(node):
                    piece.part = piece.part or ", ".join(parts)
                    yield piece

    def _part(self, part: Node, outer: tuple[str, ...]) -> Iterator[Piece]:
        """Yields a part's chapters. Its epigraph and its notes go to the first of them."""
        opening = Piece(part.heading, list(part.passages))
        name_piece(opening, part)
        parts = (*outer, opening.name if opening.heading_words else part.title)
        held, part.children = part.children, []
        pieces = list(self.pieces(held, parts))
        if part.own_words > LONGEST_EPIGRAPH or not pieces:
            part.level = Level.CHAPTER
            yield from self.pieces([part], parts if pieces else outer)
        else:
            notes = [(f"{part.title}, {kind.lower()}", text) for kind, text in part.notes]
            pieces[0].passages[:0] = [*notes_of(Node("", notes=notes)), *opening.passages]
            pieces[0].heading_words += opening.heading_words
        yield from pieces

    def _matter(self, folder: Node) -> Iterator[Piece]:
        division = _DIVISIONS[folder.level]
        for page in list(folder.walk()):
            page.children = []
            for piece in self._chapter(page) if page.passages else ():
                piece.division = division
                yield piece

    def _chapter(self, node: Node) -> list[Piece]:
        """The piece that a node is, or those that its text holds. Matter has no division yet."""
        if self._is_title_page(node):
            return []
        if several := self._divided(node):
            return several
        is_planned = node.is_folder or node.children or node.heading.form is Rank.CHAPTER
        is_stated = node.level is Level.CHAPTER and node.source is None and not node.is_file_name
        if not (node.passages or is_planned or is_stated):
            self.empty.append(node)
            return []
        piece = joined(node)
        if node.source and not node.children and _is_bare_page(piece, node):
            node.source.left_out["the headings of empty pages"] += piece.heading_words
            self.empty.append(node)
            return []
        first = next((each.source for each in node.walk() if each.source), None)
        piece.fields = dict(first.fields if first else {})
        if node.children and first is not node.source:
            piece.fields = {k: v for k, v in piece.fields.items() if k not in ("title", "label")}
        is_matter = piece.heading.form is Rank.MATTER or (is_page(node) and not piece.heading.word)
        piece.division = "" if is_matter else BODY
        piece.fields |= {} if is_matter else cast_fields(node)
        return [piece]

    def _is_title_page(self, node: Node) -> bool:
        """Whether it is a title page, which an export makes again. If so, it is accounted for."""
        is_called_so = slug(node.title) in _TITLE_PAGES and not node.children
        if not (is_called_so and node.source and 0 < node.own_words <= _LONGEST_TITLE_PAGE):
            return False
        node.source.left_out["the title page"] += node.own_words
        node.source.lost.clear()
        lines = [" ".join(passage.text.split()) for passage in node.passages if passage.words]
        for name, value in _said_by_title_page(lines).items():
            self._book.facts.setdefault(name, value)
        return True

    def _divided(self, node: Node) -> list[Piece]:
        """The chapters in its text, if it is to be divided."""
        source = node.source
        if source is None or node.children:
            return []
        is_long = self._is_one_text and sum(bool(p.rank) for p in node.passages) > 2
        if not (self._is_split or node.holds_chapters or is_long):
            return []
        source.passages = notes_of(node) + node.passages
        return divide(source, self._is_split)


def _is_bare_page(piece: Piece, node: Node) -> bool:
    """Whether it is only a heading such as “Contents”, as a template's pages are at first."""
    heading = piece.heading
    is_named_so = heading.form in (Rank.MATTER, Rank.CONTENTS) and not heading.title
    return is_named_so and piece.passages == notes_of(node)


def _said_by_title_page(lines: list[str]) -> dict[str, str]:
    """The title and the author, if that is all that its lines can be."""
    lines = [line for line in lines if not _WORD_COUNT.fullmatch(line) and line.lower() != "by"]
    if len(lines) != 2:  # With more, it may begin with an address.
        return {}
    return {"title": lines[0], "author": re.sub(r"(?i)^by ", "", lines[1])}


def _place_matter(pieces: list[Piece]) -> None:
    """Gives each piece that has no division one, by where it stands among the chapters."""
    story = [index for index, piece in enumerate(pieces) if piece.division == BODY] or [0]
    for index, piece in enumerate(pieces):
        if piece.division:
            continue
        if index < story[0]:
            piece.division = FRONT
        elif index > story[-1]:
            piece.division = BACK
        else:
            piece.division = BODY
