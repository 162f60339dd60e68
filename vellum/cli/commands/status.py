"""`vellum status`."""

from collections import Counter
from datetime import date
from pathlib import Path

from vellum.book.status import Status
from vellum.cli.command import Call, command
from vellum.cli.result import Block, Checklist, Line, Result
from vellum.core.wording import counted, listed
from vellum.desks import find_project

_STEPS_SHOWN = 3


@command("status", example="vellum status", personal=False)
def status(call: Call) -> Result:
    """Show where the book stands, and the next step.

    It exits 0 whether or not the book is ready; `vellum readiness` is the gate. In a project
    with no book, it shows where each design and plan stands.
    """
    if find_project(Path.cwd(), "book") is None and find_project(Path.cwd()):
        from vellum.cli.reviewing import work_status

        return work_status(call.project)
    book, standing = call.book, Status(call.book)
    story, gate, steps = book.story, standing.readiness.gate, standing.steps
    statuses = Counter(chapter.status or "without a status" for chapter in book.chapters.values())
    progress = standing.progress(date.today())
    title = filter(None, (story.title, story.genre, counted(book.words, "word")))
    tally = f": {listed(f'{n} {name}' for name, n in statuses.items())}" if statuses else ""
    export = "ready" if gate.is_open else f"{counted(len(gate.failures), 'thing')} to do"
    gates = [(line.ok, f"{line.name}: {line.summary}") for line in standing.gates]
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
        "state_ok": standing.state.is_open,
        "gates": {
            line.name.lower(): {"ok": line.ok, "summary": line.summary} for line in standing.gates
        },
        "word_goal": story.word_goal,
        "deadline": story.deadline and story.deadline.isoformat(),
        "words_a_day": progress and progress.words_a_day,
        "next": [{"issue": step.issue, "fix": step.fix} for step in steps],
    }
    return Result(True, view, gate.findings, data)
