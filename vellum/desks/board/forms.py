"""Output forms that are laid out from the live cards: a choice, and a review of evidence.

They hold links and empty places. Cards stand in the order of their titles, which favours none.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from vellum.core.checks.errors import VellumError
from vellum.core.wording import did_you_mean
from vellum.desks.board import layout
from vellum.desks.board.model import Board
from vellum.desks.board.read.pages import BoardPage
from vellum.desks.board.read.prose import nfc
from vellum.desks.board.writing import escaped, link_to, one_line

CHOICE = "choice"
REVIEW = "evidence-review"
_ANY_PAGE = f"{layout.OUTPUT}/page.md"  # Links are the same from every page of that folder.


class Scope(NamedTuple):
    """Which cards a form is about, and what its page is called. Each may be left empty."""

    ideas: Sequence[str] = ()
    tag: str = ""
    title: str = ""


class CardForm(NamedTuple):
    title: str
    verdict: str
    """The heading under which the person must write before the output can be synced."""
    blocks: Callable[[Board, Scope], Iterator[str]]


def _by_title(cards: Iterable[BoardPage]) -> list[BoardPage]:
    return sorted(set(cards), key=lambda card: (card.title.casefold(), card.path))


def _link(card: BoardPage) -> str:
    return link_to(_ANY_PAGE, card.path, card.title)


def _links(cards: Iterable[BoardPage]) -> str:
    return "; ".join(map(_link, _by_title(cards)))


def _list(cards: Iterable[BoardPage]) -> str:
    return "\n".join(f"- {_link(card)}" for card in _by_title(cards))


def _listing(lead: str, cards: Sequence[BoardPage], otherwise: str) -> tuple[str, ...]:
    return (lead, _list(cards)) if cards else (otherwise,)


def _table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = (header, ["---"] * len(header), *rows)
    cells = ((cell.replace("|", "\\|") for cell in line) for line in lines)
    return "\n".join(f"| {' | '.join(line)} |" for line in cells)


def _cited(board: Board, idea: BoardPage) -> list[BoardPage]:
    return [card for card in board.references[idea] if card.is_card]


def _named(board: Board, scope: Scope) -> list[BoardPage]:
    """Lists the ideas that were named, and the cards that have the tag."""
    cards = [board.find(name, layout.IDEAS) for name in scope.ideas]
    if tag := nfc(one_line(scope.tag)):
        tagged = [card for card in board.cards if card.tag == tag]
        if not tagged:
            guess = did_you_mean(tag, {card.tag for card in board.cards})
            raise VellumError(f"No live card has the tag {tag}.", f"{guess}The indexes list them.")
        cards += tagged
    return _by_title(cards)


def _in_one_dispute(board: Board) -> list[BoardPage]:
    """Lists the ideas in open conflicts, or none if those are about separate matters."""
    joined = set(board.conflicts[0]) if board.conflicts else set()
    while more := [pair for pair in board.conflicts if len(joined.intersection(pair)) == 1]:
        joined.update(*more)
    return _by_title(joined) if all(one in joined for one, _ in board.conflicts) else []


def _choice(board: Board, scope: Scope) -> Iterator[str]:
    cards = _named(board, scope) if scope.ideas or scope.tag.strip() else _in_one_dispute(board)
    options = [card for card in cards if card.layer == layout.IDEAS]
    if len(options) < 2:
        cause = "A choice needs two or more ideas as its options."
        raise VellumError(cause, "Name them with `--ideas ID,ID` or `--tag TAG`.")
    yield f"The options, in alphabetical order: {_links(options)}."
    yield from ("## The question", "<!-- What must be decided, and by when? -->")
    yield from ("## What matters", "<!-- One row for each thing that you will judge them by. -->")
    yield _table(["Criterion", *map(_link, options)], [[""] * (len(options) + 1)])
    for idea in options:
        yield f"## Option: {_link(idea)}"
        yield from _listing("It cites:", _cited(board, idea), "It cites no card.")
        if rivals := [a if b is idea else b for a, b in board.conflicts if idea in (a, b)]:
            yield f"Marked as conflicting with {_links(rivals)}."
        yield from ("### For", "<!-- What speaks for it? -->")
        yield from ("### Against", "<!-- What would it cost? -->")
    yield from (
        "## Decision",
        "<!-- Which, and why? `vellum board resolve` settles a conflict. -->",
    )
    yield from ("## What would change it", "<!-- What would make you decide again? -->")


def _review(board: Board, scope: Scope) -> Iterator[str]:
    cards = _named(board, scope) or board.cards
    tagged = {card for card in cards if card.layer == layout.SOURCES}
    citing: dict[BoardPage, list[BoardPage]] = {}
    for idea in board.live(layout.IDEAS):
        for card in _cited(board, idea):
            citing.setdefault(card, []).append(idea)
    # An idea that draws on one of the tag's sources belongs here, whatever its own tag.
    drawing = (idea for source in tagged for idea in citing.get(source, ()))
    ideas = _by_title(card for card in (*cards, *drawing) if card.layer == layout.IDEAS)
    cited = (card for idea in ideas for card in _cited(board, idea))
    sources = _by_title(card for card in (*tagged, *cited) if card.layer == layout.SOURCES)
    if not sources:
        fix = "File one with `vellum board add-source`, or name ideas that cite one."
        raise VellumError("There is no source to review.", fix)
    yield "What each source shows, and which ideas stand on it. Cards are in alphabetical order."
    yield from ("## The question", "<!-- What should this evidence answer? -->")
    yield "## The sources"
    for source in sources:
        yield f"### {_link(source)} ({escaped(source.badge)})"
        yield from _listing("Cited by:", citing.get(source, ()), "No idea cites it.")
        yield from ("**What it shows:**", "**How far to trust it:**")
    if ideas:
        yield "## The ideas"
    for idea in ideas:
        yield f"### {_link(idea)}"
        yield from _listing("It cites:", _cited(board, idea), "It cites no card.")
        yield "**How well it holds:**"
    if disputes := [pair for pair in board.conflicts if not set(pair).isdisjoint(ideas)]:
        yield "## Marked as conflicting"
        yield "\n".join(f"- {_links(pair)}" for pair in disputes)
    yield from ("## Gaps", "<!-- What is missing, and where might it be found? -->")
    if bare := [idea for idea in ideas if not _cited(board, idea)]:
        yield from ("Ideas that cite no card:", _list(bare))
    if unused := [source for source in sources if source not in citing]:
        yield from ("Sources that no idea cites:", _list(unused))
    yield from ("## Conclusion", "<!-- What does it add up to, and how sure are you? -->")


CARD_FORMS = {
    CHOICE: CardForm("Choice", "Decision", _choice),
    REVIEW: CardForm("Evidence review", "Conclusion", _review),
}


def title_of(form: str, scope: Scope) -> str:
    usual = ": ".join(filter(None, (CARD_FORMS[form].title, one_line(scope.tag))))
    return one_line(scope.title) or usual


def page_for(board: Board, form: str, scope: Scope) -> str:
    """Returns a form's page. Raises if the scope does not give it the cards that it needs."""
    head = f"---\nform: {form}\n---", f"# {escaped(title_of(form, scope))}"
    return "\n\n".join((*head, *CARD_FORMS[form].blocks(board, scope))) + "\n"
