"""Rules for links, and for the references that they make."""

from collections.abc import Iterator

from vellum.core.checks.finding import Severity
from vellum.core.checks.rule import Fault, rule
from vellum.core.wording import did_you_mean, listed, shortened, slug
from vellum.desks.board import layout
from vellum.desks.board.index_file import CARD_LAYERS, read_index
from vellum.desks.board.layout import DESK
from vellum.desks.board.model import Board
from vellum.desks.board.read.links import LinkState, Target, is_external
from vellum.desks.board.read.pages import BoardPage, subject_of
from vellum.desks.board.read.prose import Link, anchor_of
from vellum.desks.board.writing import relative
from vellum.desks.ordering import dependency_order, loop_text

_GUESSES_AMONG = 100


def _links(board: Board, state: LinkState) -> Iterator[tuple[BoardPage, Link, Target]]:
    for page, links in board.links.items():
        yield from ((page, link, target) for link, target in links if target.state == state)


def _fault(page: BoardPage, link: Link, about: str, issue: str, fix: str) -> Fault:
    return Fault(f"{page.subject}:{about}", page.at(link.line, link.target), issue, fix)


@rule("board.link-dangling", DESK, Severity.BLOCKER, dismissible=False, prefix_keys=True)
def link_dangling(board: Board) -> Iterator[Fault]:
    """A link, image, wikilink or flowchart `click` names a file that is not in the workspace.

    Letter case must match, so that the board works on every system. Mend the link or restore the
    file. A card that is gone from an index's list is only `board.index-stale`.
    """
    rebuilt = {entry.link for layer in CARD_LAYERS for entry in read_index(board, layer).listings}
    for page, link, target in _links(board, "missing"):
        if page.layer or link not in rebuilt:
            guesses = [relative(page.path, path) for path in target.choices]
            if link.kind == "wiki":  # People write the title, and the file is named after it.
                guesses = [
                    f"[[{subject_of(path)}]]" for path in board.resolver.named(slug(target.path))
                ]
            fix = f"Did you mean {listed(guesses, 'or')}? " if guesses else ""
            if "\\" in target.path:
                fix += "Part folders with /, not \\. "
            issue = f"It links “{shortened(link.target)}”, which is not there."
            yield _fault(page, link, target.path, issue, f"{fix}Mend or remove the link.")


@rule("board.link-ambiguous", DESK, Severity.BLOCKER, dismissible=False, prefix_keys=True)
def link_ambiguous(board: Board) -> Iterator[Fault]:
    """A wikilink matches several files.

    Put enough of the folder before the name to tell them apart.
    """
    for page, link, target in _links(board, "ambiguous"):
        issue = f"[[{link.target}]] could be {listed(target.choices[:5], 'or')}."
        yield _fault(page, link, target.path, issue, "Add the folder to its name.")


@rule("board.link-anchor", DESK, Severity.WARNING, dismissible=False, prefix_keys=True)
def link_anchor(board: Board) -> Iterator[Fault]:
    """A link names a heading or block that its page does not have.

    An anchor is the heading in lower case, with hyphens for spaces and no other punctuation.
    """
    for page, link, target in _links(board, "found"):
        other = board.pages.get(target.path)
        if not target.anchor or not other or other.document.problem or other.path == layout.LEDGER:
            continue
        spellings = {target.anchor, target.anchor.lower()}
        if link.kind == "wiki":
            spellings.add(anchor_of(target.anchor.rpartition("#")[2]))
        if spellings.isdisjoint(other.prose.anchors):
            guess = did_you_mean(target.anchor, sorted(other.prose.anchors)[:_GUESSES_AMONG])
            issue = f"{other.path} has no anchor “{target.anchor}”."
            yield _fault(page, link, f"{other.subject}#{target.anchor}", issue, f"{guess}Mend it.")


@rule("board.link-malformed", DESK, Severity.WARNING, dismissible=False, prefix_keys=True)
def link_malformed(board: Board) -> Iterator[Fault]:
    """Text looks like a link and is none: `[x](a b.md)`, or `[x][ref]` with no definition.

    Write a space as %20, or put the path in <angle brackets>. Define the reference.
    """
    for page in board.pages.values():
        for link in page.prose.links:
            if link.kind == "malformed" and not is_external(link.target):
                typed = shortened(page.document.body[slice(*link.whole)])
                fix = "Write each space as %20." if link.target else "Define its reference."
                yield _fault(page, link, typed, f"{typed} is not a link.", fix)


@rule("board.link-outside", DESK, Severity.WARNING, dismissible=False, prefix_keys=True)
def link_outside(board: Board) -> Iterator[Fault]:
    """A link leaves the workspace.

    It is not checked, makes no edge, and nothing from there is put into the canvas. Move the file
    in, or file it as a source.
    """
    for page, link, _ in _links(board, "outside"):
        issue = f"“{shortened(link.target)}” lies outside the board."
        yield _fault(page, link, link.target, issue, "Move the file in, or file it as a source.")


@rule("board.ref-cycle", DESK, Severity.BLOCKER, dismissible=False, prefix_keys=True)
def ref_cycle(board: Board) -> Iterator[Fault]:
    """Live cards cite each other in a loop.

    A card cites what it stands on, and the canvas derives “cited by”. Remove the link that points
    back.
    """
    _, loops = dependency_order({card: board.references[card] for card in board.cards})
    for loop in loops:
        issue = f"These cards cite each other in a loop: {loop_text([c.subject for c in loop])}."
        link = board.linked(loop[0])[loop[1]]
        where = loop[0].at(link.line, link.target)
        yield Fault(min(c.subject for c in loop), where, issue, "Remove the link that points back.")


@rule("board.ref-to-board", DESK, Severity.BLOCKER, dismissible=False, prefix_keys=True)
def ref_to_board(board: Board) -> Iterator[Fault]:
    """A source, idea or output document links into board/.

    board/ is scratch, which nothing may stand on. Make its conclusion an idea, and cite that.
    """
    for page, link, target in _links(board, "found"):
        if page.layer not in ("", layout.SCRATCH) and target.path.startswith(f"{layout.SCRATCH}/"):
            issue = f"It links {target.path}, which is scratch."
            yield _fault(page, link, target.path, issue, "Make that an idea, and cite the idea.")


@rule("board.ref-backward", DESK, Severity.WARNING, dismissible=False, prefix_keys=True)
def ref_backward(board: Board) -> Iterator[Fault]:
    """A source links an idea, or a card links output.

    References run from output to ideas to sources. Put the link on the other page.
    """
    for card in board.cards:
        for other, link in board.linked(card).items():
            is_source_to_idea = card.layer == layout.SOURCES and other.layer == layout.IDEAS
            if is_source_to_idea or other.layer == layout.OUTPUT:
                issue = f"It links {other.path}, which should stand on it instead."
                yield _fault(card, link, other.subject, issue, "Put the link on that page.")


@rule("board.cites-archived", DESK, Severity.NOTE, dismissible=False, prefix_keys=True)
def cites_archived(board: Board) -> Iterator[Fault]:
    """A live card or document cites an archived card.

    That is right for history. If it still stands on that card, cite what replaced it.
    """
    for page in board.live():
        for other, link in board.linked(page).items():
            if not other.is_live:
                issue = f"It cites {other.stem}, which is archived."
                yield _fault(page, link, other.stem, issue, "Cite what replaced it, if anything.")


@rule("board.output-unanchored", DESK, Severity.WARNING, dismissible=False, prefix_keys=True)
def output_unanchored(board: Board) -> Iterator[Fault]:
    """An output document reaches no card, directly or through other output. Clicks count.

    Link the ideas that it comes from, so that a reader can ask why.
    """
    documents = board.live(layout.OUTPUT)
    cited_by: dict[BoardPage, list[BoardPage]] = {}
    for document in documents:
        for other in board.linked(document, clicks=True):
            cited_by.setdefault(other, []).append(document)
    pending = [page for page in cited_by if page.is_card]
    anchored: set[BoardPage] = set()
    while pending:
        reached = set(cited_by.get(pending.pop(), ())) - anchored
        anchored |= reached
        pending += reached
    for document in documents:
        if document not in anchored and document.is_readable:
            fix = "Link the ideas that it comes from."
            yield Fault(document.subject, document.at(), "It reaches no card.", fix)
