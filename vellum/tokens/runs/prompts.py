"""What a role is told: its material, the person's own words, and nothing else."""

from collections.abc import Iterator

from vellum.core import objects
from vellum.tokens.runs.design import Design
from vellum.tokens.runs.roles import ASSAY, BRIEF, PROSPECT
from vellum.tokens.runs.seats import Seat


def reports_for(design: Design, seat: Seat) -> list[Seat]:
    if seat.role.stage == ASSAY:
        return design.stage(PROSPECT)
    return [] if seat.role.name == BRIEF else [design.seats[BRIEF]]


def _block(title: str, text: str) -> str:
    return f"===== BEGIN {title} =====\n{text.strip(chr(10))}\n===== END {title} ====="


def _prompt(design: Design, seat: Seat, *material: str) -> str:
    request = _block("the user's request", design.run.request or "(None was recorded.)")
    sign_off = f"End your reply with this line:\nEVIDENCE_RECORDED: {seat.path}\n"
    opening = f"Your role is {seat.role.name}."
    return "\n\n".join((opening, seat.role.instructions, request, *material, sign_off))


def _material(design: Design, seat: Seat) -> Iterator[tuple[str, str]]:
    """The title and the object of everything that the role reads."""
    yield from ((f"source {name}", kept) for name, kept in design.run.start["sources"])
    for report in reports_for(design, seat):
        if report.standing:
            yield f"the {report.role.name}'s report", report.standing.reply
    for part in design.run.seal.parts if seat.role.checks else ():
        yield f"{design.folder}/{part.name}", part.object


def command_prompt(design: Design, seat: Seat) -> str:
    """For a reader that has no files: everything is in the prompt."""
    texts = ((t, objects.fetch_text(design.files, kept)) for t, kept in _material(design, seat))
    return _prompt(design, seat, *(_block(title, text) for title, text in texts))


def host_prompt(design: Design, seat: Seat) -> str:
    """For a subagent, which opens the files itself."""
    use = "read every file in it" if seat.role.checks else "you need not read it"
    lines = (
        f"Paths are from {design.files.root.as_posix()}.",
        f"Design directory ({use}): {design.folder}",
        *(f"Source {name}: {objects.FOLDER}/{kept}" for name, kept in design.run.start["sources"]),
        *(f"Report to read: {report.path}" for report in reports_for(design, seat)),
        f"Evidence path: {seat.path}",
    )
    return _prompt(design, seat, "\n".join(lines))
