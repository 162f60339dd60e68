"""The forms by which a person reviews a design: their page, and what they send back."""

from vellum.desks.tokens import layout
from vellum.desks.tokens.runs.design import Design
from vellum.review.rounds.events import details_of
from vellum.tui.design.forms import words
from vellum.tui.design.rows import Forms
from vellum.tui.jobs import PATH_HINT, Field, Form, Job, Values, dropped_path, spell

_ALL_DUE = "every judge that is due"
_AS_THE_FILE_SAYS = "as their page's answers say"


def _packet_form(design: Design, part: str) -> Form:
    def job(values: Values) -> Job:
        roles = [] if values["role"] == _ALL_DUE else [values["role"]]
        out = dropped_path(values["out"]) or None
        command = words(design, "packet", *roles, reader=values["reader"], out=out)
        return Job(command, lists_files=True)

    due = design.due_judges
    fields = (
        Field("reader", "Reviewer", hint="their name", required=True),
        Field("role", "As", part if part in due else _ALL_DUE, choices=[_ALL_DUE, *due]),
        Field("out", "Folder", hint=layout.PACKETS),
    )
    intro = "One web page with the changes, the specimen and the questions. It works offline."
    return Form(f"A page to review {design.name} on", intro, fields, job, "Write")


def _record_form(design: Design, part: str) -> Form:
    def job(values: Values) -> Job:
        reader, file = values["reader"], dropped_path(values["file"]) or "FILE"
        if values["role"] == _AS_THE_FILE_SAYS:
            command = spell("tokens record", file, reader=reader or None)
            return Job(command, note="You vouch that these answers are theirs.")
        return Job(
            words(design, "record", values["role"], file, reader=reader or None),
            note=f"You vouch that {reader or 'they'} saw the design exactly as it is now.",
        )

    roles = list(design.roles)
    due = (name for name, reviewer in design.reviewers.items() if not reviewer.holds)
    role = part if part in roles else next(due, roles[0])
    reader = Field("reader", "Reader", hint="their name, unless they answered on a page")
    file = Field("file", "File", hint=PATH_HINT, required=True)
    fields = [reader, file]
    if _awaits_a_page(design):
        role, fields = _AS_THE_FILE_SAYS, [file, reader]
    fields.append(Field("role", "Role", role, choices=[*roles, _AS_THE_FILE_SAYS]))
    intro = "The answers that their page saved, or their report or receipt."
    return Form(f"Record a review of {design.name}", intro, fields, job, "Record")


def _awaits_a_page(design: Design) -> bool:
    reviews = design.run.reviews
    waiting = (sent for role in design.roles for sent in reviews.unanswered(role))
    return any(details_of(sent).page and design.run.is_current(sent) for sent in waiting)


def people_forms(design: Design, part: str) -> Forms:
    """The forms for the row of one `part` of a design."""
    if design.is_over:
        return {}
    return {
        "packet": lambda _: _packet_form(design, part),
        "record": lambda _: _record_form(design, part),
    }
