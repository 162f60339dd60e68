"""The forms that take any design work through review."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from vellum.core.checks.outcome import Outcome
from vellum.core.settings import Settings
from vellum.review.rounds import decisions, reviews
from vellum.review.rounds.work import Work
from vellum.review.runner import Supervision
from vellum.tui.design.rows import Forms
from vellum.tui.jobs import PATH_HINT, Field, Form, Job, Values, dropped_path, option
from vellum.tui.reader_fields import chosen_reader, reader_fields, reader_options

REQUEST = Field("request", "Request", hint="what you want, in your own words", required=True)


def words(work: Work, *given: str) -> list[str]:
    run = str(work.run.number) if work.is_opened else work.name
    return [work.DESK, *given, *option("run", run)]


def name_field(work: Work | None) -> Field:
    """Offers the selected work, if that has no live run."""
    offered = work.target if work and (not work.is_opened or work.is_over) else ""
    return Field("name", "Name", offered, required=True)


def _run_form(work: Work, settings: Settings) -> Form:
    def job(values: Values) -> Job:
        def run(supervision: Supervision) -> Outcome:
            root, reader = work.files.root, chosen_reader(settings, values)
            return reviews.run_stage(
                type(work), root, values["stage"], reader, supervision, work.handle
            )

        return Job(words(work, "run", values["stage"], *reader_options(values)), run, slow=True)

    stages = [stage.name for stage in work.STAGES]
    due = next((stage for stage in stages if not work.has_passed(stage)), stages[-1])
    fields = [*reader_fields(settings), Field("stage", "Stage", due, choices=stages)]
    intro = "A model judges, through a command of yours. The files go wherever that sends them."
    return Form(f"Review {work.name}", intro, fields, job, "Run")


def _record_form(work: Work, part: str) -> Form:
    root = work.files.root

    def job(values: Values) -> Job:
        role, reader, path = values["role"], values["reader"], dropped_path(root, values["file"])
        return Job(
            words(work, "record", role, *option("reader", reader), str(path or "FILE")),
            lambda _: reviews.record_review(
                type(work), root, role, reader, path or root, work.handle
            ),
            note=f"You vouch that {reader or 'they'} saw the {work.NOUN} exactly as it is now.",
        )

    due = next(
        (name for name, reviewer in work.reviewers.items() if not reviewer.holds),
        next(iter(work.ROLES)),
    )
    fields = (
        Field("reader", "Reader", hint="their name", required=True),
        Field("file", "File", hint=PATH_HINT, required=True),
        Field("role", "Role", part if part in work.ROLES else due, choices=list(work.ROLES)),
    )
    return Form(
        f"Record a review of {work.name}", "Their report or receipt.", fields, job, "Record"
    )


def _decision(
    work: Work, verb: str, act: Callable[[type[Work], Path, str], Outcome], intro: str
) -> Form:
    button = verb.capitalize()
    job = Job(words(work, verb), lambda _: act(type(work), work.files.root, work.handle))
    return Form(f"{button} {work.name}", intro, (), lambda _: job, button)


def _for_approval(work: Work) -> str:
    if not work.gate.is_open:
        return f"The gate is shut, so this will be refused. {work.next_step}"
    return "\n".join(f"{label}: {fact}" for label, fact in work.facts.items())


def _approve_form(work: Work) -> Form:
    seen = work.run.seal.hash  # An agent may be at work while the form is open.
    return _decision(work, "approve", partial(decisions.approve, seen=seen), _for_approval(work))


def _continue_form(work: Work) -> Form:
    def job(values: Values) -> Job:
        return Job(
            words(work, "continue", *option("reason", values["reason"])),
            lambda _: decisions.continue_run(
                type(work), work.files.root, values["reason"], work.handle
            ),
        )

    fields = [Field("reason", "Why", hint="this goes in the manifest", required=True)]
    return Form(f"Continue {work.name}", "Allows three more rounds.", fields, job, "Continue")


def review_forms(work: Work, part: str) -> Forms:
    """`part` is that of the selected row."""
    if work.is_over:
        return {}
    sealing = "Registers your edits, which voids the approvals."
    declining = "Ends the run for good. The files stay."
    return {
        "run": partial(_run_form, work),
        "record": lambda _: _record_form(work, part),
        "approve": lambda _: _approve_form(work),
        "continue": lambda _: _continue_form(work),
        "seal": lambda _: _decision(work, "seal", decisions.seal_work, sealing),
        "decline": lambda _: _decision(work, "decline", decisions.decline, declining),
    }
