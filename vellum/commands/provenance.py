"""`vellum provenance`."""

from vellum.commands.command import Call, command
from vellum.commands.desk_answers import DeskAnswers
from vellum.commands.result import Block, Checklist, Findings, Line, Result
from vellum.desks.desk import Provenance


@command("provenance", example="vellum provenance", personal=False)
def provenance(call: Call) -> Result:
    """Show who read what, how that is known, and whether it still holds.

    It shows the book's reads, and the reviews of each design, plan and team. Exits 1 if one that
    a gate needs does not hold. Where there is a book, only the book's reads decide that.
    """
    desks = DeskAnswers(call, lambda desk: desk.provenance())
    others: list[Block] = []
    for work in desks.answers:
        others += (Line(work.headline, "title"), _checklist(work))
    others_hold = all(work.holds for work in desks.answers)
    if desks.book is None:
        nothing = Line("There is no work here that has readers, so nothing has been reviewed.")
        return Result(others_hold, others or [nothing], data=desks.lists)
    [book] = desks.book.provenance()
    findings = (*book.findings, *desks.unchecked)
    view: list[Block] = [_checklist(book)]
    if others:
        view += (Line(""), *others)
    if findings:  # Last, because a terminal or a team's gate may show only the end.
        view += (Line(""), Findings(findings))
    return Result(book.holds, view, findings, {**book.data, **desks.lists})


def _checklist(work: Provenance) -> Checklist:
    items = []
    for review in work.reviews:
        details = " · ".join(filter(None, review.details))
        items.append((review.ok, f"{review.role}: {details}"))
    return Checklist(items)
