"""The material of a design's roles."""

from collections.abc import Iterator

from vellum.core.storage import objects
from vellum.review.rounds.prompts import block, prompt
from vellum.review.rounds.reviewer import Reviewer


def _material(reviewer: Reviewer) -> Iterator[tuple[str, str]]:
    """The title and the object of everything that the role reads."""
    design = reviewer.work
    yield from ((f"source {name}", kept) for name, kept in design.run.start.sources or ())
    for report in design.reports_for(reviewer):
        if report.standing:
            yield f"the {report.role.name}'s report", report.standing.reply
    for part in design.run.seal.parts if reviewer.role.checks else ():
        yield f"{design.target}/{part.name}", part.object


def command_prompt(reviewer: Reviewer) -> str:
    texts = ((t, objects.fetch_text(reviewer.work.files, kept)) for t, kept in _material(reviewer))
    return prompt(reviewer, *(block(title, text) for title, text in texts))


def host_prompt(reviewer: Reviewer) -> str:
    design = reviewer.work
    use = "read every file in it" if reviewer.role.checks else "you need not read it"
    lines = (
        f"Paths are from {design.files.root.as_posix()}.",
        f"Design directory ({use}): {design.target}",
        *(
            f"Source {name}: {objects.FOLDER}/{kept}"
            for name, kept in design.run.start.sources or ()
        ),
        *(f"Report to read: {report.path}" for report in design.reports_for(reviewer)),
        f"Evidence path: {reviewer.path}",
    )
    return prompt(reviewer, "\n".join(lines))
