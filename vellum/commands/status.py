"""`vellum status`."""

from datetime import date

from vellum.commands.command import Call, command
from vellum.commands.desk_answers import DeskAnswers
from vellum.commands.result import Block, Checklist, Findings, Line, Result
from vellum.core.wording import counted, listed, sentence_case
from vellum.desks.book.gates.status import Status
from vellum.desks.book.reads.in_brief import dissent, remark, set_aside_in_words
from vellum.desks.book.reads.rules import read_waived
from vellum.desks.no_project import how_to_start
from vellum.desks.registry import DESKS, desks_in

_STEPS_SHOWN = 3


@command("status", example="vellum status", personal=False)
def status(call: Call) -> Result:
    """Show where the work stands, and the next step.

    It shows the book, and each design, plan, board and team. It exits 0 whether or not they are
    ready; `vellum readiness` is the book's gate.
    """
    desks = DeskAnswers(call, lambda desk: desk.summaries())
    lines = [(work.ok, f"{work.headline}. {work.next_step}") for work in desks.answers]
    if desks.book is None:
        start = how_to_start([DESKS[name].load() for name in desks_in(call.project)])
        shown = Checklist(lines) if lines else Line(f"There is no work here yet. {start}")
        return Result(True, [shown], data=desks.lists)
    view = _book_view(desks.book.status)
    if lines:
        view += (Line(""), Line("Beside the book", "title"), Checklist(lines))
    if desks.unchecked:
        view += (Line(""), Findings(desks.unchecked))
    [book] = desks.book.summaries()
    findings = (*desks.book.status.readiness.gate.findings, *desks.unchecked)
    return Result(True, view, findings, {**book.data, **desks.lists})


def _book_view(book_status: Status) -> list[Block]:
    book = book_status.book
    title = " · ".join(
        filter(None, (book.story.title, book.story.genre, counted(book.words, "word")))
    )
    chapters = counted(len(book.chapters), "chapter")
    if statuses := book_status.chapter_statuses:
        chapters += ": " + listed(f"{count} {name}" for name, count in statuses.items())
    view: list[Block] = [Line(title, "title"), Line(chapters)]
    if progress := book_status.progress(date.today()):
        view.append(Line(progress.summary))

    gate = book_status.readiness.gate
    export = "ready" if gate.is_open else f"{counted(len(gate.failures), 'thing')} to do"
    gates = [(line.ok, f"{line.name}: {line.summary}") for line in book_status.gates]
    for name, each in gate.not_done.items():
        if name != "blind":  # It has a line already.
            gates.append((None, f"{_named(name)}: not done. {each.issue}"))
    view += (Line(""), Checklist([*gates, (gate.is_open, f"Export: {export}")]))

    reads = [read for read in book_status.readiness.reads if read.required]
    # A blind read that one reader has simply passed needs no line.
    told = [read for read in reads if read.subject.is_beta or dissent(read)]
    said = [remark(read) for read in told]
    said += dict.fromkeys(set_aside_in_words(r, s) for r in reads for s in r.set_aside)
    said += (finding.issue for read in book_status.readiness.reads for finding in read_waived(read))
    if any(said):
        view += (Line(""), *(Line(text) for text in said if text))

    steps = book_status.steps
    view += (Line(""), Line("Next", "title"))
    for number, step in enumerate(steps[:_STEPS_SHOWN], 1):
        view.append(Line(f"{number}. {step.issue} {step.fix}"))
    if len(steps) <= _STEPS_SHOWN and len(steps) < len(gate.failures):
        view.append(Line(f"That settles all {len(gate.failures)}.", "quiet"))
    if len(steps) > _STEPS_SHOWN:
        view.append(Line("`vellum readiness` lists the rest.", "quiet"))
    elif gate.not_done:
        view.append(Line("`vellum readiness` says more about what is not done.", "quiet"))
    return view


def _named(check_id: str) -> str:
    return sentence_case(check_id.replace("-", " "))
