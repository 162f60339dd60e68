"""`vellum status`."""

from collections import Counter
from datetime import date

from vellum.commands.command import Call, command
from vellum.commands.result import Block, Checklist, Line, Result
from vellum.core.wording import counted, listed
from vellum.desks.book.gates.status import Status
from vellum.desks.registry import find_project

_STEPS_SHOWN = 3


@command("status", example="vellum status", personal=False)
def status(call: Call) -> Result:
    """Show where the book stands, and the next step.

    It exits 0 whether or not the book is ready; `vellum readiness` is the gate. In a project
    with no book, it shows where each design and plan stands.
    """
    if find_project(call.folder, "book") is None and find_project(call.folder):
        from vellum.commands.reviewing import work_status

        return work_status(call.project)
    book, book_status = call.book, Status(call.book)
    story, gate, steps = book.story, book_status.readiness.gate, book_status.steps
    statuses = Counter(chapter.status or "without a status" for chapter in book.chapters.values())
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
    data = {
        "title": story.title,
        "genre": story.genre or None,
        "words": book.words,
        "chapters": len(book.chapters),
        "statuses": dict(statuses),
        "ready": gate.is_open,
        "state_ok": book_status.state.is_open,
        "gates": {
            line.name.lower(): {"ok": line.ok, "summary": line.summary}
            for line in book_status.gates
        },
        "word_goal": story.word_goal,
        "deadline": story.deadline and story.deadline.isoformat(),
        "words_a_day": progress and progress.words_a_day,
        "next": [{"issue": step.issue, "fix": step.fix} for step in steps],
    }
    return Result(True, view, gate.findings, data)
