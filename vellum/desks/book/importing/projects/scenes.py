"""Joins a chapter's scenes into one text."""

import re
from itertools import count

from vellum.core.wording import slug
from vellum.desks.book.importing.dividing.openings import as_heading
from vellum.desks.book.importing.passages import Passage, remains_of
from vellum.desks.book.importing.pieces import Piece
from vellum.desks.book.importing.projects.levels import names_a_scene, numbers_a_scene
from vellum.desks.book.importing.projects.naming import name_piece, repeats
from vellum.desks.book.importing.projects.tree import Node, private_passage
from vellum.desks.book.prose.blocks import Kind

_BREAK = Passage(Kind.BREAK, "* * *", "", 0)


def joined(chapter: Node) -> Piece:
    """A chapter's own text and then its scenes, with a break between each two."""
    piece = Piece(chapter.heading)
    scenes = list(chapter.walk())
    opening = next((scene for scene in scenes if scene.own_words), chapter)
    piece.passages = list(opening.passages)
    name_piece(piece, chapter)
    opening.passages, piece.passages = piece.passages, []
    has_prose = False
    for scene in scenes:
        passages = _with_own_labels(scene.passages, piece)
        notes = notes_of(scene)
        if scene is not chapter:
            title, passages = _working_title(scene, passages, piece)
            is_new = slug(title) not in ("", slug(chapter.title))
            notes[:0] = [private_passage(f"Scene: {title}")] if is_new else []
        is_shown = any(passage.words or "](" in passage.markdown for passage in passages)
        piece.passages += [_BREAK] if is_shown and has_prose else []
        piece.passages += notes + passages
        has_prose = has_prose or is_shown
    return piece


def notes_of(node: Node) -> list[Passage]:
    """Its synopsis and other notes, as private comments."""
    return [private_passage(f"{kind}: {text}") for kind, text in node.notes if text.strip()]


def _working_title(scene: Node, passages: list[Passage], piece: Piece) -> tuple[str, list[Passage]]:
    """A scene's title, if it has one worth keeping, and its passages without a line for that."""
    title = "" if scene.is_file_name else scene.title
    first = next((passage for passage in passages if passage.words), None)
    if first and first.rank and _heads(first, scene):
        at = passages.index(first)
        passages = [*passages[:at], *remains_of(first), *passages[at + 1 :]]
        piece.heading_words += first.words
        title = first.text
    is_blank = re.fullmatch(r"(?i)(scene|untitled|new scene)?[\d\W]*", title)
    says_nothing = bool(is_blank) or numbers_a_scene(as_heading(title))
    return "" if says_nothing else title, passages


def _heads(line: Passage, scene: Node) -> bool:
    """Whether a heading only names the scene that it opens."""
    is_numbered = names_a_scene(line.text) or numbers_a_scene(as_heading(line.text))
    return is_numbered or repeats(line, scene.title)


def _with_own_labels(passages: list[Passage], piece: Piece) -> list[Passage]:
    """The passages with a new label for each footnote whose label an earlier scene has used."""
    used = {passage.note for passage in piece.passages if passage.note}
    own = {passage.note for passage in passages if passage.note}
    for label in sorted(own & used):
        new = next(name for n in count(2) if (name := f"{label}-{n}") not in used | own)
        own.add(new)
        passages = [
            passage._replace(
                markdown=passage.markdown.replace(f"[^{label}]", f"[^{new}]"),
                note=new if passage.note == label else passage.note,
            )
            for passage in passages
        ]
    return passages
