"""`vellum status`."""

from datetime import date

from vellum.commands.command import Call, command
from vellum.commands.result import Block, Checklist, Findings, Line, Result
from vellum.commands.survey import DeskAnswers
from vellum.core.wording import counted, listed
from vellum.desks.book.gates.status import Status
from vellum.desks.no_project import how_to_start
from vellum.desks.registry import DESKS, desks_in

_STEPS_SHOWN = 3


@command("status", example="vellum status", personal=False)
def status(call: Call) -> Result:
    """Show where the work stands, and the next step.

    It shows the book, and each design, plan, board and team. It exits 0 whether or not they are
    ready; `vellum readiness` is the book's gate.
    """
    survey = DeskAnswers(call, lambda desk: desk.summaries())
    lines = [(work.ok, f"{work.headline}. {work.next_step}") for work in survey.answers]
    if survey.book is None:
        start = how_to_start([DESKS[name].load() for name in desks_in(call.project)])
        shown = Checklist(lines) if lines else Line(f"There is no work here yet. {start}")
        return Result(True, [shown], data=survey.lists)
    view = _book_view(survey.book.status)
    if lines:
        view += (Line(""), Line("Beside the book", "title"), Checklist(lines))
    if survey.unchecked:
        view += (Line(""), Findings(survey.unchecked))
    [book] = survey.book.summaries()
    findings = (*survey.book.status.readiness.gate.findings, *survey.unchecked)
    return Result(True, view, findings, {**book.data, **survey.lists})


def _book_view(book_status: Status) -> list[Block]:
    book = book_status.book
    story, gate, steps = book.story, book_status.readiness.gate, book_status.steps
    statuses = book_status.chapter_statuses
    progress = book_status.progress(date.today())
    title = filter(None, (story.title, story.genre, counted(book.words, "word")))
    tally = f": {listed(f'{n} {name}' for name, n in statuses.items())}" if statuses else ""
    export = "ready" if gate.is_open else f"{counted(len(gate.failures), 'thing')} to do"
    gates = [(line.ok, f"{line.name}: {line.summary}") for line in book_status.gates]
    view: list[Block] = [
        Line(" · ".join(title), "title"),
        Line(counted(len(book.chapters), "chapter") + tally),
        *([Line(progress.summary)] if progress else []),
        Line(""),
        Checklist([*gates, (gate.is_open, f"Export: {export}")]),
        Line(""),
        Line("Next", "title"),
        *(Line(f"{n}. {step.issue} {step.fix}") for n, step in enumerate(steps[:_STEPS_SHOWN], 1)),
    ]
    if len(steps) > _STEPS_SHOWN:
        view.append(Line("`vellum readiness` lists the rest.", "quiet"))
    return view
