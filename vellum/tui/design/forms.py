"""The forms that take any design work through review."""

from functools import partial

from vellum.core.settings import Settings
from vellum.review.rounds.streams import has_twin
from vellum.review.rounds.work import Work
from vellum.tui.design.rows import Forms
from vellum.tui.jobs import (
    PATH_HINT,
    Field,
    Form,
    Job,
    OptionValue,
    Values,
    confirmation,
    dropped_path,
    spell,
)
from vellum.tui.reader_fields import reader_fields, reader_options

REQUEST = Field("request", "Request", hint="what you want, in your own words", required=True)


def words(work: Work, verb: str, /, *arguments: str, **options: OptionValue) -> list[str]:
    """A command of the work's desk, on this work's run."""
    return spell(f"{work.KIND.desk} {verb}", *arguments, **options, run=run_name(work))


def run_name(work: Work) -> str:
    """What a command finds this work by: its run's number, unless a merge gave two runs that."""
    if work.is_opened and not has_twin(work.files, work.run.stream):
        return str(work.run.number)
    return work.handle


def name_field(work: Work | None) -> Field:
    """The field for a name. It offers the selected work, if that has no live run."""
    is_free = work and (not work.is_opened or work.is_over) and not work.run.start.in_place
    offered = work.target if work and is_free else ""
    return Field("name", "Name", offered, required=True)


def _run_form(work: Work, settings: Settings) -> Form:
    def job(values: Values) -> Job:
        return Job(words(work, "run", values["stage"], **reader_options(values)), slow=True)

    stages = [stage.name for stage in work.KIND.stages]
    due = next((stage for stage in stages if not work.has_passed(stage)), stages[-1])
    fields = [*reader_fields(settings), Field("stage", "Stage", due, choices=stages)]
    intro = "A model judges, through a command of yours. The files go wherever that sends them."
    return Form(f"Review {work.name}", intro, fields, job, "Run")


def _record_form(work: Work, part: str) -> Form:
    noun = work.KIND.noun

    def job(values: Values) -> Job:
        reader, file = values["reader"], dropped_path(values["file"]) or "FILE"
        return Job(
            words(work, "record", values["role"], file, reader=reader),
            note=f"You vouch that {reader or 'they'} saw the {noun} exactly as it is now.",
        )

    due = next(
        (name for name, r in work.reviewers.items() if not (r.holds or work.is_excused(r))),
        next(iter(work.KIND.roles)),
    )
    fields = (
        Field("reader", "Reader", hint="their name", required=True),
        Field("file", "File", hint=PATH_HINT, required=True),
        Field(
            "role", "Role", part if part in work.KIND.roles else due, choices=list(work.KIND.roles)
        ),
    )
    return Form(
        f"Record a review of {work.name}", "Their report or receipt.", fields, job, "Record"
    )


def _decision(work: Work, verb: str, intro: str, seen: str | None = None) -> Form:
    button = verb.capitalize()
    return confirmation(f"{button} {work.name}", intro, Job(words(work, verb), seen=seen), button)


def _for_approval(work: Work) -> str:
    if not work.gate.is_open:
        return f"The gate is shut, so this will be refused. {work.next_step}"
    return "\n".join(f"{label}: {fact}" for label, fact in work.facts.items())


def _approve_form(work: Work) -> Form:
    seen = work.run.seal.hash  # An agent may be at work while the form is open.
    return _decision(work, "approve", _for_approval(work), seen)


def _continue_form(work: Work) -> Form:
    def job(values: Values) -> Job:
        return Job(words(work, "continue", reason=values["reason"]))

    fields = [Field("reason", "Why", hint="this goes in the manifest", required=True)]
    intro = "Allows three more rounds."
    if not work.deadlocked:
        intro = f"Lets a rejected {work.KIND.noun} be judged again as it is."
    return Form(f"Continue {work.name}", intro, fields, job, "Continue")


def review_forms(work: Work, part: str) -> Forms:
    """The forms that review and decide on a piece of work, for the row of its `part`."""
    if work.is_over:
        return {}
    sealing = "Registers your edits, which voids the approvals."
    return {
        "run": partial(_run_form, work),
        "record": lambda _: _record_form(work, part),
        "approve": lambda _: _approve_form(work),
        "continue": lambda _: _continue_form(work),
        "seal": lambda _: _decision(work, "seal", sealing),
        "decline": lambda _: _decision(work, "decline", work.what_declining_does),
    }
