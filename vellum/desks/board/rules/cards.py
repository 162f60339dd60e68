"""Rules for a board's files, and for the fields of its cards."""

import re
from collections.abc import Iterator

from vellum.core.checks.finding import Location, Severity
from vellum.core.checks.rule import Fault, rule
from vellum.core.storage.copies import has_conflict_mark, original_of
from vellum.core.storage.garbled_files import load_garbled_outside_code
from vellum.core.text.decoding import CONFLICT_MARKERS, LEGACY_ENCODING
from vellum.core.wording import as_typed, did_you_mean, listed
from vellum.desks.board import layout
from vellum.desks.board.layout import DESK
from vellum.desks.board.model import Board
from vellum.desks.board.read.pages import BoardPage
from vellum.desks.ordering import dependency_order, loop_text

_TOP_NAMES = {layout.LEDGER, layout.TARGET, *(f"{layer}/" for layer in layout.LAYERS)}
_GUESSES_AMONG = 500
"""Past this many ideas, guessing at a misspelt id for each fault would take too long."""


def _sound(pages: list[BoardPage]) -> Iterator[BoardPage]:
    """Yields the pages whose text and frontmatter could be read."""
    return (page for page in pages if not page.document.problem)


@rule("board.registry", DESK, Severity.WARNING, dismissible=False, prefix_keys=True)
def registry(board: Board) -> Iterator[Fault]:
    """.design-harness/config.json is malformed, is another tool's, or names no board here.

    vellum goes on to look in docs/design-harness/. `vellum board init` writes the right path and
    keeps the file's other keys.
    """
    for error in board.workspace.complaints:
        yield Fault("", Location(error.file, error.line), error.cause, error.fix)


@rule("board.conflict-copy", DESK, Severity.BLOCKER, dismissible=False, prefix_keys=True)
def conflict_copy(board: Board) -> Iterator[Fault]:
    """A sync tool or a file manager has left a second copy of a page or of a folder.

    It may hold changes that the real one lacks. A name such as `notes 2.md` beside `notes.md`
    counts as a copy, unless each has an `id` of its own. Merge and delete it, or rename it.
    """
    names: dict[str, set[str]] = {}
    for path in board.paths:
        folder, name = _split(path)
        names.setdefault(folder, set()).add(name)
    for path, file in board.paths.items():
        folder, name = _split(path)
        original = original_of(name, names[folder] if folder else _TOP_NAMES)
        if folder and folder.partition("/")[0] not in layout.LAYERS:
            continue
        is_certain = has_conflict_mark(name) and bool(folder or original)
        if is_certain or (original and _is_second_version(board, path, folder + original)):
            yield Fault(
                path,
                Location(file),
                f"“{name}” looks like a conflict copy.",
                "If it is one, merge what you want from it and delete it. If not, rename it.",
            )


def _split(path: str) -> tuple[str, str]:
    """Splits a path into its folder, with the slash, and the name within it."""
    start = path.rstrip("/").rfind("/") + 1
    return path[:start], path[start:]


def _is_second_version(board: Board, path: str, original: str) -> bool:
    """Whether what is named like a copy of `original` is one, and has no id of its own."""
    if path not in board.pages:
        return path.endswith("/")
    own_id = board.pages[path].id
    return not own_id or original not in board.pages or own_id == board.pages[original].id


@rule("board.encoding", DESK, Severity.BLOCKER, dismissible=False, prefix_keys=True)
def encoding(board: Board) -> Iterator[Fault]:
    """A Markdown file cannot be read as text, or its letters look garbled.

    Save it as UTF-8, settle its git conflict markers, or download it from the cloud. One in
    Windows-1252 is read, with a note. Garbled letters between backticks are taken as meant.
    """
    for page in board.pages.values():
        if not page.is_readable and (problem := page.document.problem):
            is_merge = page.path == layout.LEDGER and problem.cause == CONFLICT_MARKERS
            both_sides = "Keep the entries of both sides, and delete the marker lines."
            fix = both_sides if is_merge else problem.fix
            yield Fault(page.subject, page.at(problem.line), problem.cause, fix)
        elif garbled := board.files.load(page.file, load_garbled_outside_code):
            issue = f"It has garbled text. {garbled.cause}"
            yield Fault(page.subject, page.at(garbled.line), issue, garbled.fix)
        elif page.document.encoding == LEGACY_ENCODING:
            issue = "It is not UTF-8, and was read as Windows-1252."
            yield Fault(page.subject, page.at(), issue, "Save it as UTF-8.", severity=Severity.NOTE)
    for path, file in board.paths.items():
        if path.endswith(".md.icloud"):
            yield Fault(path, Location(file), "It is still in the cloud.", "Download it.")


@rule("board.unknown-dir", DESK, Severity.BLOCKER, dismissible=False, prefix_keys=True)
def unknown_dir(board: Board) -> Iterator[Fault]:
    """Markdown lies in a top-level folder other than sources/, ideas/, output/ and board/.

    It would be in no index and not on the canvas. Move it into a layer, or out of the workspace.
    """
    for page in board.pages.values():
        top, slash, _ = page.path.partition("/")
        if slash and top not in layout.LAYERS:
            fix = f"{did_you_mean(top, layout.LAYERS)}Move it into {listed(layout.LAYERS, 'or')}."
            yield Fault(page.subject, page.at(), f"{top}/ is not a layer of the board.", fix)


@rule("board.frontmatter", DESK, Severity.BLOCKER, dismissible=False, prefix_keys=True)
def frontmatter(board: Board) -> Iterator[Fault]:
    """A card's frontmatter is unclosed, is not YAML, repeats a key, or is not a list of fields.

    Mend the line that is named. Until then the card's fields and links are unknown.
    """
    for page in board.pages.values():
        if page.is_readable and (problem := page.document.problem):
            yield Fault(page.subject, page.at(problem.line), problem.cause, problem.fix)
        if not page.is_card:
            continue
        for bad in page.bad_fields:
            yield Fault(f"{page.subject}:{bad.name}", bad.location, bad.issue, "Mend that field.")


@rule("board.idea-fields", DESK, Severity.BLOCKER, dismissible=False, prefix_keys=True)
def idea_fields(board: Board) -> Iterator[Fault]:
    """An idea lacks `id` or `type: idea`, or has a `status`.

    An idea is live in ideas/ and archived in ideas/archive/; a status could only disagree.
    """
    for idea in _sound(board.every_idea):
        fields = idea.document.fields
        at = idea.document.at
        where = "" if fields else " at the very top, between two lines of `---`"
        if not fields.get("id"):
            fix = f"Add `id: {idea.stem}`{where}."
            yield Fault(f"{idea.subject}:id", at("id"), "It has no `id`.", fix)
        if str(fields.get("type")).strip().lower() != "idea":
            issue = "Its `type` is not `idea`." if fields.get("type") else "It has no `type`."
            yield Fault(f"{idea.subject}:type", at("type"), issue, f"Write `type: idea`{where}.")
        if "status" in fields:
            fix = f"Delete the line. `vellum board archive {as_typed(idea.stem)}` retires the idea."
            yield Fault(f"{idea.subject}:status", at("status"), "An idea has no `status`.", fix)


@rule("board.id-mismatch", DESK, Severity.BLOCKER, dismissible=False, prefix_keys=True)
def id_mismatch(board: Board) -> Iterator[Fault]:
    """An idea's `id` is not the name of its file.

    Change one to match the other.
    """
    for idea in board.every_idea:
        if idea.id and idea.id != idea.stem:
            issue = f"Its `id` is “{idea.id}”, but its file is named {idea.stem}."
            fix = f"Write `id: {idea.stem}`, or rename the file."
            yield Fault(idea.subject, idea.document.at("id", quote=idea.id), issue, fix)


@rule("board.id-duplicate", DESK, Severity.BLOCKER, dismissible=False, prefix_keys=True)
def id_duplicate(board: Board) -> Iterator[Fault]:
    """Two ideas have one id. Archived ideas count.

    The ledger and `conflicts` name ideas by id, so give one of them another id and file name.
    """
    first: dict[str, BoardPage] = {}
    for idea in sorted(board.every_idea, key=lambda page: (page.id != page.stem, page.is_live)):
        if not idea.id:
            continue
        other = first.setdefault(idea.id.lower(), idea)
        if other is not idea:
            issue = f"{other.path} has the id “{idea.id}” too."
            fix = "Give this card another id and file name."
            yield Fault(idea.subject, idea.document.at("id", quote=idea.id), issue, fix)


@rule("board.one-tag", DESK, Severity.BLOCKER, dismissible=False, prefix_keys=True)
def one_tag(board: Board) -> Iterator[Fault]:
    """A card has several tags.

    A tag is the one place where a card stands, in the index and on the canvas. Keep one.
    """
    for page in board.pages.values():
        if page.is_card and len(page.tags) > 1:
            issue = f"It has {len(page.tags)} tags: {listed(page.tags)}."
            yield Fault(page.subject, page.document.at("tags"), issue, "Keep one.")


@rule("board.conflict-target", DESK, Severity.BLOCKER, dismissible=False, prefix_keys=True)
def conflict_target(board: Board) -> Iterator[Fault]:
    """A live idea's `conflicts` names the idea itself, an unknown id or an archived idea.

    Correct the id, or remove the entry.
    """
    for idea in board.live(layout.IDEAS):
        for name in idea.conflicts:
            rival = board.ideas.get(name)
            fix = "Remove the entry."
            if rival is None:
                issue = f"It conflicts with “{name}”, which is no idea's id."
                fix = did_you_mean(name, board.ideas if len(board.ideas) < _GUESSES_AMONG else ())
                fix += "Correct or remove the entry."
            elif rival is idea:
                issue = "It conflicts with itself."
            elif not rival.is_live:
                issue = f"It conflicts with {name}, which is archived."
            else:
                continue
            where = idea.at_conflict(name)
            yield Fault(f"{idea.subject}:{name}", where, issue, fix)


@rule("board.conflict-layer", DESK, Severity.BLOCKER, dismissible=False, prefix_keys=True)
def conflict_layer(board: Board) -> Iterator[Fault]:
    """A file outside ideas/ has `conflicts`.

    Only judgments conflict. Record the disagreement as two ideas that cite their sources.
    """
    for page in board.pages.values():
        if page.layer != layout.IDEAS and "conflicts" in page.document.fields:
            fix = "Remove the field, and record the conflict between two ideas."
            yield Fault(page.subject, page.document.at("conflicts"), "Only ideas conflict.", fix)


@rule("board.conflict-cycle", DESK, Severity.BLOCKER, dismissible=False, prefix_keys=True)
def conflict_cycle(board: Board) -> Iterator[Fault]:
    """`conflicts` entries form a loop, as when two ideas name each other.

    The entry belongs on the newer card alone; the index and the canvas show both sides.
    """
    named = {idea: list(board.rivals_named(idea)) for idea in board.live(layout.IDEAS)}
    _, loops = dependency_order(named)
    for loop in loops:
        issue = f"These conflicts form a loop: {loop_text([idea.stem for idea in loop])}."
        fix = "Keep each entry on the newer card only."
        yield Fault(min(i.subject for i in loop), loop[0].document.at("conflicts"), issue, fix)


@rule("board.conflict-open", DESK, Severity.WARNING, dismissible=False, prefix_keys=True)
def conflict_open(board: Board) -> Iterator[Fault]:
    """Two live ideas are marked as conflicting.

    vellum picks no side. When you have, say so with `vellum board resolve`.
    """
    for idea, rival in board.conflicts:
        yield Fault(
            f"{idea.subject}:{rival.stem}",
            idea.at_conflict(rival.stem.lower()),
            f"“{idea.title}” conflicts with “{rival.title}”.",
            f"Decide with `vellum board resolve {as_typed(idea.stem)} {as_typed(rival.stem)} "
            "--keep A --reason TEXT`: A keeps the first, B the second, and `both` both.",
        )


@rule("board.idea-unsupported", DESK, Severity.NOTE, dismissible=False, prefix_keys=True)
def idea_unsupported(board: Board) -> Iterator[Fault]:
    """A live idea cites no card.

    A judgment may stand alone. If evidence led to it, link that card.
    """
    for idea in _sound(board.live(layout.IDEAS)):
        if not any(page.is_card for page in board.linked(idea)):
            yield Fault(idea.subject, idea.at(), "It cites no card.", "Link what it stands on.")


@rule("board.source-no-origin", DESK, Severity.NOTE, dismissible=False, prefix_keys=True)
def source_no_origin(board: Board) -> Iterator[Fault]:
    """A source holds no URL.

    A book or an interview may have none. Otherwise add it, so that others can check the source.
    """
    for source in _sound(board.live(layout.SOURCES)):
        if not re.search(r"://\S", f"{source.document.fields} {source.document.body}"):
            yield Fault(source.subject, source.at(), "It holds no URL.", "Add where it came from.")
