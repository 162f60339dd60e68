"""The material of a design's roles."""

from collections.abc import Iterator

from vellum.core import objects
from vellum.core.work.prompts import block, prompt
from vellum.core.work.seats import Seat


def _material(seat: Seat) -> Iterator[tuple[str, str]]:
    """The title and the object of everything that the role reads."""
    design = seat.work
    yield from ((f"source {name}", kept) for name, kept in design.run.start["sources"])
    for report in design.reports_for(seat):
        if report.standing:
            yield f"the {report.role.name}'s report", report.standing.reply
    for part in design.run.seal.parts if seat.role.checks else ():
        yield f"{design.target}/{part.name}", part.object


def command_prompt(seat: Seat) -> str:
    texts = ((t, objects.fetch_text(seat.work.files, kept)) for t, kept in _material(seat))
    return prompt(seat, *(block(title, text) for title, text in texts))


def host_prompt(seat: Seat) -> str:
    design = seat.work
    use = "read every file in it" if seat.role.checks else "you need not read it"
    lines = (
        f"Paths are from {design.files.root.as_posix()}.",
        f"Design directory ({use}): {design.target}",
        *(f"Source {name}: {objects.FOLDER}/{kept}" for name, kept in design.run.start["sources"]),
        *(f"Report to read: {report.path}" for report in design.reports_for(seat)),
        f"Evidence path: {seat.path}",
    )
    return prompt(seat, "\n".join(lines))
