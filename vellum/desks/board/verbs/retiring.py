"""Archiving an idea, and the two verbs that end in that: settling a conflict, and merging."""

import re
from collections.abc import Iterator, Sequence

from vellum.core.checks.errors import VellumError
from vellum.core.formats.document import parse_document
from vellum.core.formats.editing import set_fields
from vellum.core.storage.change import Change
from vellum.core.wording import slug
from vellum.desks.board import layout
from vellum.desks.board.check import BoardCheck
from vellum.desks.board.index_file import index_path, read_index
from vellum.desks.board.ledger import MERGE, NOTHING, RELINK, Deed
from vellum.desks.board.model import Board
from vellum.desks.board.read.pages import BoardPage, subject_of
from vellum.desks.board.verbs.acting import Done, Verb
from vellum.desks.board.verbs.relink import Edit, applied, edited, relinked
from vellum.desks.board.writing import append, encoded, quoted, relative, staged_text

BOTH = "both"


def _idea(board: Board, name: str) -> BoardPage:
    """Finds a live idea, and raises if it cannot be read."""
    idea = board.find(name, layout.IDEAS)
    if idea.document.problem:
        raise idea.document.problem
    return idea


def _set_conflicts(change: Change, idea: BoardPage, names: Sequence[str]) -> None:
    """Sets an idea's `conflicts` field, or removes the field if no name is left."""
    if tuple(name.lower() for name in names) == idea.conflicts:
        return
    set_fields(change, idea.file, {"conflicts": list(names)})
    if not names:
        text = staged_text(change, idea.file)
        span = parse_document(text, idea.file).spans["conflicts",]
        lines = text.lines
        rows = slice(span.key_line - 1, span.end_line)
        if re.fullmatch(r"\s*conflicts\s*:\s*\[\]\s*", "".join(lines[rows]), re.IGNORECASE):
            del lines[rows]
            change.edit(idea.file, encoded(text, "".join(lines)))


def _without(idea: BoardPage, rival: BoardPage) -> list[str]:
    """Lists the ids that an idea conflicts with, except this rival's."""
    return [name for name in idea.conflicts if name != rival.stem.lower()]


def _retire(
    change: Change, board: Board, idea: BoardPage, heir: BoardPage | None = None
) -> list[Deed]:
    """Moves an idea to the archive, and returns a deed for each layer that was relinked.

    Links to it follow it there, or go to its `heir`, the idea that it is merged into.
    """
    archived = f"{layout.IDEAS}/{layout.ARCHIVE}/{idea.stem}.md"
    goal = heir.path if heir else archived
    touched: dict[str, dict[str, None]] = {}
    # Its entry in the index goes, and must not pass for the heir's.
    listings = read_index(board, layout.IDEAS).listings
    entries = {listing.link for listing in listings if listing.path == idea.path}
    for page in board.pages.values():
        home = archived if page is idea else page.path
        moves = {idea.path: archived if page is idea else goal}
        spared = entries if page.path == index_path(layout.IDEAS) else set()
        edits = list(relinked(board, page, home, moves, spared))
        if edits:
            change.edit(page.file, edited(change, page, edits))
        is_rival = page.is_live and page is not heir and idea.stem.lower() in page.conflicts
        if is_rival and page is not idea:
            names = _without(page, idea)
            if heir and page.stem.lower() not in (*heir.conflicts, *idea.conflicts):
                names.append(heir.stem.lower())
            _set_conflicts(change, page, list(dict.fromkeys(names)))
        is_logged = page.layer or page.path == layout.TARGET
        if (edits or is_rival) and is_logged and page not in (idea, heir):
            touched.setdefault(page.layer, {})[page.subject] = None
    _set_conflicts(change, idea, [])
    change.create(board.workspace.file(archived), change.staged(idea.file) or b"")
    change.remove(idea.file)
    delta = f"{idea.subject} → {subject_of(goal)}"
    return [Deed(tuple(subjects), RELINK, delta) for subjects in touched.values()]


def archive(name: str) -> Verb:
    """Returns the verb that archives an idea."""

    def verb(change: Change, report: BoardCheck) -> Done:
        idea = _idea(report.board, name)
        deed = Deed((idea.subject,), "archive", "live → archived")
        return Done(f"Archived {idea.stem}.", [deed, *_retire(change, report.board, idea)])

    return verb


def resolve(first: str, second: str, keep: str) -> Verb:
    """Returns the verb that settles a conflict, archiving the idea that is not kept."""

    def verb(change: Change, report: BoardCheck) -> Done:
        board = report.board
        one, other = pair = _idea(board, first), _idea(board, second)
        if {one, other} not in map(set, board.conflicts):
            cause = f"{one.stem} and {other.stem} are not marked as conflicting."
            raise VellumError(cause, "`vellum board status` lists the open conflicts.")
        subjects = (one.subject, other.subject)
        kept = _kept(pair, keep)
        if kept is None:
            _set_conflicts(change, one, _without(one, other))
            _set_conflicts(change, other, _without(other, one))
            deed = Deed(subjects, "resolve", f"conflict → {NOTHING}, both kept")
            return Done(f"Kept both {one.stem} and {other.stem}.", [deed])
        loser = other if kept is one else one
        deed = Deed(subjects, "resolve", f"conflict → {kept.stem} kept, {loser.stem} archived")
        # The winner is in this entry already.
        relinks = _besides(_retire(change, board, loser), kept)
        return Done(f"Kept {kept.stem}, and archived {loser.stem}.", [deed, *relinks])

    return verb


def _kept(pair: tuple[BoardPage, BoardPage], keep: str) -> BoardPage | None:
    """Returns the idea that `--keep` names by letter, id or title, or None for both."""
    choices = {"a": pair[0], "b": pair[1], **{idea.stem.lower(): idea for idea in pair}}
    choices |= {"A": pair[0], "B": pair[1]}  # Capitals are letters even if an idea's id is `a`.
    if keep.lower() == BOTH:
        return None
    if kept := choices.get(keep) or choices.get(subject_of(keep).rpartition("/")[2].lower()):
        return kept
    titled = [idea for idea in pair if slug(idea.title) == slug(keep)]
    if len(titled) == 1:
        return titled[0]
    fix = f"Use `--keep` with {pair[0].stem}, {pair[1].stem} or {BOTH}."
    raise VellumError(f"{keep} is not one of the two.", fix)


def _besides(deeds: list[Deed], page: BoardPage) -> Iterator[Deed]:
    """Yields the deeds with this page taken out of their subjects."""
    for deed in deeds:
        if subjects := tuple(subject for subject in deed.subjects if subject != page.subject):
            yield deed._replace(subjects=subjects)


def merge(keep: str, drop: str) -> Verb:
    """Returns the verb that adds one idea to another, and archives it."""

    def verb(change: Change, report: BoardCheck) -> Done:
        board = report.board
        heir, idea = _idea(board, keep), _idea(board, drop)
        if heir is idea:
            raise VellumError("An idea cannot be merged with itself.", "Name two ideas.")
        relinks = _retire(change, board, idea, heir)
        names = dict.fromkeys((*_without(heir, idea), *_without(idea, heir)))
        names_heir = {page.stem.lower() for page in board.cards if heir in board.rivals_named(page)}
        own = [n for n in names if n in heir.conflicts or n not in {*names_heir, idea.stem.lower()}]
        _set_conflicts(change, heir, own)
        if idea.tag and not heir.tag:
            set_fields(change, heir.file, {"tags": [idea.tag]})
        append(change, heir.file, _as_section(board, idea, heir), paragraph=True)
        deed = Deed((heir.subject, idea.subject), MERGE, f"{idea.stem} → {heir.stem}")
        return Done(f"Merged {idea.stem} into {heir.stem}, and archived it.", [deed, *relinks])

    return verb


def _as_section(board: Board, idea: BoardPage, heir: BoardPage) -> str:
    """Returns an idea's body as a section for its heir's page, with its links mended."""
    body = idea.document.body
    edits = list(relinked(board, idea, heir.path, {idea.path: heir.path}))
    # Of two definitions with one label the first would win, so these links are spelt out.
    taken = {link.definition for link in heir.prose.links}
    spans = {edit.span for edit in edits}
    for link, target in board.links[idea]:
        tail = link.label[1], link.whole[1]
        if link.definition and link.definition in taken and tail not in spans:
            address = relative(heir.path, target.path) if target.path else f"<{link.target}>"
            if target.anchor:
                address += f"#{quoted(target.anchor)}"
            opening = Edit((link.whole[0], link.label[0]), "![" if link.embeds else "[")
            edits += opening, Edit(tail, f"]({address})")
    text = applied(body, edits).strip("\n")
    text = re.sub(r"\A#(?=\s)", "##", text) if idea.prose.title else f"## {idea.stem}\n\n{text}"
    return f"{text}\n"
