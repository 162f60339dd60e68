"""The forms that take a tokens design through review."""

from collections.abc import Callable
from pathlib import Path

from vellum.core.outcome import Outcome
from vellum.core.runner import Supervision
from vellum.core.settings import Settings
from vellum.tokens import drafts, layout
from vellum.tokens.export.formats import HANDED_OFF, parse_formats
from vellum.tokens.runs import decisions, handoff, reviews, summary
from vellum.tokens.runs.design import Design
from vellum.tokens.runs.roles import PANEL, ROLES, STAGES
from vellum.tokens.runs.start import start
from vellum.tui.design.rows import Row
from vellum.tui.jobs import PATH_HINT, Field, Form, Job, Values, dropped_path, option
from vellum.tui.reader_fields import chosen_reader, reader_fields, reader_options


def _wanted(design: Design) -> str:
    return design.run.stream if design.is_opened else design.folder


def _words(design: Design, *words: str) -> list[str]:
    run = str(design.run.number) if design.is_opened else design.name
    return ["tokens", *words, *option("run", run)]


def start_form(root: Path, row: Row | None) -> Form:
    def job(values: Values) -> Job:
        name, request = values["name"], values["request"]
        source = dropped_path(root, values["source"])
        folder = str(root / name) if "/" in name else name
        return Job(
            [
                "tokens",
                "start",
                name,
                *option("request", request),
                *option("source", str(source or "")),
            ],
            lambda _: start(root, folder, request, [source] if source else []),
        )

    has_no_run = row and (not row.work.is_opened or row.work.run.is_ended)
    fields = (
        Field("name", "Name", row.work.folder if row and has_no_run else "", required=True),
        Field("request", "Request", hint="what you want, in your own words", required=True),
        Field("source", "Source", hint="a file or folder that the look should come from"),
    )
    intro = "Every prospector and judge is given your request and its source word for word."
    return Form("Start a design", intro, fields, job, "Start")


def _run_form(row: Row, settings: Settings) -> Form:
    design = row.work

    def job(values: Values) -> Job:
        def run(supervision: Supervision) -> Outcome:
            root, reader = design.files.root, chosen_reader(settings, values)
            return reviews.run_stage(root, values["stage"], reader, supervision, _wanted(design))

        return Job(_words(design, "run", values["stage"], *reader_options(values)), run, slow=True)

    stages = [stage.name for stage in STAGES]
    due = next((stage for stage in stages if not design.has_passed(stage)), PANEL)
    fields = [*reader_fields(settings), Field("stage", "Stage", due, choices=stages)]
    intro = "A model judges, through a command of yours. The files go wherever that sends them."
    return Form(f"Review {design.name}", intro, fields, job, "Run")


def _record_form(row: Row, settings: Settings) -> Form:
    design, root = row.work, row.work.files.root

    def job(values: Values) -> Job:
        role, reader, path = values["role"], values["reader"], dropped_path(root, values["file"])
        return Job(
            _words(design, "record", role, *option("reader", reader), str(path or "FILE")),
            lambda _: reviews.record_review(root, role, reader, path or root, _wanted(design)),
            note=f"You vouch that {reader or 'they'} saw the design exactly as it is now.",
        )

    due = next((name for name, seat in design.seats.items() if not seat.holds), next(iter(ROLES)))
    fields = (
        Field("reader", "Reader", hint="their name", required=True),
        Field("file", "File", hint=PATH_HINT, required=True),
        Field("role", "Role", row.part if row.part in ROLES else due, choices=list(ROLES)),
    )
    return Form(
        f"Record a review of {design.name}", "Their report or receipt.", fields, job, "Record"
    )


def _decision(
    verb: str, act: Callable[[Path, str], Outcome], intro: Callable[[Design], str]
) -> Callable[[Row, Settings], Form]:
    def form(row: Row, settings: Settings) -> Form:
        design, button = row.work, verb.capitalize()
        job = Job(_words(design, verb), lambda _: act(design.files.root, _wanted(design)))
        return Form(f"{button} {design.name}", intro(design), (), lambda _: job, button)

    return form


def _for_approval(design: Design) -> str:
    if not design.gate.is_open:
        return f"The gate is shut, so this will be refused. {summary.next_step(design)}"
    return "\n".join(f"{label}: {fact}" for label, fact in summary.facts(design).items())


def _approve_form(row: Row, settings: Settings) -> Form:
    seen = row.work.run.seal.hash  # An agent may be at work while the form is open.
    act = _decision("approve", lambda root, run: decisions.approve(root, run, seen), _for_approval)
    return act(row, settings)


def _continue_form(row: Row, settings: Settings) -> Form:
    design = row.work

    def job(values: Values) -> Job:
        return Job(
            _words(design, "continue", *option("reason", values["reason"])),
            lambda _: decisions.continue_run(design.files.root, values["reason"], _wanted(design)),
        )

    fields = [Field("reason", "Why", hint="this goes in the manifest", required=True)]
    return Form(f"Continue {design.name}", "Allows three more rounds.", fields, job, "Continue")


def _handoff_form(row: Row, settings: Settings) -> Form:
    design, root, usual = row.work, row.work.files.root, ",".join(HANDED_OFF)

    def job(values: Values) -> Job:
        to, out = values["to"], dropped_path(root, values["out"])
        given = (*option("to", "" if to == usual else to), *option("out", values["out"]))
        return Job(
            _words(design, "handoff", *given),
            lambda _: handoff.hand_off(root, parse_formats(to), out, _wanted(design)),
            lists_files=True,
        )

    fields = (
        Field("to", "Formats", usual, required=True),
        Field("out", "Folder", hint=f"{layout.HANDOFFS}/{design.name}"),
    )
    intro = "Writes the exports and their manifest, if the gate is open and you have approved."
    return Form(f"Hand off {design.name}", intro, fields, job, "Hand off")


def _preview_form(row: Row, settings: Settings) -> Form:
    design = row.work
    job = Job(
        _words(design, "preview"),
        lambda _: drafts.preview(design.files, design.report, design.files.root / layout.DRAFTS),
        lists_files=True,
    )
    intro = "One web page with the palette, contrast, type scale, spacing, radii and motion."
    return Form(f"A specimen of {design.name}", intro, (), lambda _: job, "Write")


FORMS: dict[str, Callable[[Row, Settings], Form]] = {
    "run": _run_form,
    "record": _record_form,
    "approve": _approve_form,
    "continue": _continue_form,
    "handoff": _handoff_form,
    "preview": _preview_form,
    "seal": _decision(
        "seal", decisions.seal_design, lambda _: "Registers your edits, which voids the approvals."
    ),
    "decline": _decision(
        "decline", decisions.decline, lambda _: "Ends the run for good. The design's files stay."
    ),
}
