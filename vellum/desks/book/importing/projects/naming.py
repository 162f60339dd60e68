"""Gives a chapter its heading: from its node's title, or from the top of its text."""

from vellum.core.wording import slug
from vellum.desks.book.importing.dividing.openings import as_heading
from vellum.desks.book.importing.passages import Passage
from vellum.desks.book.importing.pieces import Piece
from vellum.desks.book.importing.projects.levels import numbers_a_scene
from vellum.desks.book.importing.projects.tree import Node
from vellum.desks.book.prose.headings import Heading, Rank, looks_like_title, read_heading


def name_piece(piece: Piece, node: Node) -> None:
    """Takes the piece's heading out of its passages, if they begin with one."""
    for _ in ("label", "title"):
        first = next((passage for passage in piece.passages if passage.words), None)
        if first is None or not _is_heading(first, piece, node):
            break
        heading, before = as_heading(first.text), piece.heading
        if not heading.label:
            break
        piece.passages.remove(first)
        piece.take_heading(first)
        if first not in node.passages and numbers_a_scene(heading):
            heading = heading._replace(title="")
        if heading.form is Rank.OTHER and before.number is not None:
            heading = before._replace(title=" ".join(first.text.split()))
        elif heading.word and not (heading.title or node.is_file_name):
            heading = heading._replace(title=_title_in(before))
        piece.heading = heading
        if heading.title or heading.form is Rank.OTHER:
            break
    named = piece.heading
    if node.is_file_name and not named.word and not piece.heading_words:
        piece.heading = Heading(Rank.CHAPTER, "", named.title if named.numeral else named.label)


def _title_in(heading: Heading) -> str:
    return heading.title if heading.word or heading.numeral else heading.label


def _is_heading(first: Passage, piece: Piece, node: Node) -> bool:
    said = read_heading(first.text)
    is_said = bool(said and (said.word or not said.title)) and len(piece.passages) > 1
    if first not in node.passages:  # It opens a scene, whose heading is seldom the chapter's.
        is_chapters = bool(said and said.form in (Rank.CHAPTER, Rank.NAMED))
        return (is_said and is_chapters) or repeats(first, node.title)
    if node.is_file_name:
        return bool(first.rank) or is_said or _is_title(first)
    # A title that the author gave in a binder gives way only to a plainer statement.
    is_untitled = not _title_in(piece.heading)
    return is_said or repeats(first, node.title) or (is_untitled and bool(first.rank))


def repeats(passage: Passage, title: str) -> bool:
    """Whether a line only says the title again."""
    names = {slug(title), slug(as_heading(title).title)} - {""}
    is_line = bool(passage.rank) or not passage.text.endswith((".", "!", "?", "”", '"'))
    return is_line and slug(passage.text) in names


def _is_title(passage: Passage) -> bool:
    """Whether a passage is an unstyled title, and not an epigraph or a bold opening sentence."""
    text = " ".join(passage.text.split())
    is_sentence = text.endswith((".", "!")) and not read_heading(text)
    return passage.stands_out and looks_like_title(text) and not is_sentence
