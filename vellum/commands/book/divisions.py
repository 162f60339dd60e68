"""Shows the ways in which a manuscript could be divided, and lets the author pick one."""

from collections.abc import Iterator, Sequence

from vellum.commands.choices import choose
from vellum.commands.command import Call
from vellum.commands.result import Block, Line
from vellum.core.checks.errors import VellumError
from vellum.core.wording import counted, listed, shortened
from vellum.desks.book.importing.dividing.offers import Offer, Pick
from vellum.desks.book.importing.manuscript import Manuscript

CHOICES = ("1", "2", "3", "ask")
"""What `--division` takes."""

_LONGEST_HEADING = 22


def picker(call: Call) -> Pick:
    """Picks as `--division` says, or else asks about a doubted division if someone is there.

    `--yes` is no pick, since nobody has seen what it would take.
    """
    said = call.args.division
    if said == "ask" and not call.can_ask:
        fix = "Run it in a terminal without `--json`, or give a number that `--dry-run` shows."
        raise VellumError("`--division ask` needs someone to ask.", fix)
    may_ask = call.can_ask and not (call.args.yes or call.args.dry_run)

    def pick(offers: Sequence[Offer], is_doubted: bool) -> int:
        if said not in (None, "ask"):
            return int(said)
        if said is None and not (is_doubted and may_ask):
            return 0
        title = "This may not be divided rightly." if is_doubted else "It can be divided like this."
        call.face.show([Line(title, "title"), *shown(offers)])
        keys = {str(o.number): f"as {counted(len(o.shape.sizes), 'chapter')}" for o in offers}
        key = choose(call, "How should it come in?", keys | {"n": "not at all"})
        if key == "n":
            fix = "Mark the chapters in the file, or say how they begin: `--split '^Day \\d+'`."
            raise VellumError("Nothing was imported.", fix)
        return int(key)

    return pick


def shown(offers: Sequence[Offer]) -> Iterator[Block]:
    for offer in offers:
        yield Line(f"{offer.number}. {offer.summary}")
        yield Line(f"   {_sizes(offer)}", "quiet")
        if any(offer.headings):
            names = (shortened(name, _LONGEST_HEADING) or "(untitled)" for name in offer.headings)
            more = " / …" if len(offer.shape.sizes) > len(offer.headings) else ""
            yield Line(f"   {' / '.join(names)}{more}", "quiet")
        if doubts := offer.shape.doubts:
            yield Line(f"   Doubtful: {listed(doubts)}.", "bad")


def _sizes(offer: Offer) -> str:
    sizes = offer.sizes
    said = counted(sizes["longest"], "word")
    if sizes["shortest"] < sizes["longest"]:
        said = f"{sizes['shortest']:,} to {said}, typically {sizes['median']:,}"
    return f"{said}; {sizes['matter']:,} in front and back matter" if sizes["matter"] else said


def divisions_json(manuscript: Manuscript, *, is_taken: bool) -> list[dict[str, object]]:
    return [
        {
            "number": offer.number,
            "name": offer.division.name,
            "description": offer.division.description,
            "chapters": len(offer.shape.sizes),
            "words": offer.sizes,
            "headings": offer.headings,
            "doubts": offer.shape.doubts,
            "taken": is_taken and offer.division.pieces is manuscript.pieces,
        }
        for offer in manuscript.offers
    ]
