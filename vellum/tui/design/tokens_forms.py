"""The forms that only a tokens design has."""

from functools import partial
from pathlib import Path

from vellum.core.settings import Settings
from vellum.desks.tokens.runs.change import DesignChange
from vellum.desks.tokens.runs.design import Design
from vellum.desks.tokens.runs.roles import ASSAY, PANEL
from vellum.review.seal import seal_hash
from vellum.tui.design.forms import REQUEST, name_field, words
from vellum.tui.design.rows import Forms
from vellum.tui.jobs import Field, Form, Job, Values, confirmation, dropped_path, filled, spell
from vellum.tui.reader_fields import reader_fields, reader_options

_NO_MODEL = "(no model)"
_MOST_LINES = 10


def start_form(root: Path, design: Design | None = None) -> Form:
    """The form for `tokens start`."""

    def job(values: Values) -> Job:
        source = dropped_path(values["source"]) or None
        return Job(spell("tokens start", values["name"], request=values["request"], source=source))

    fields = (
        name_field(design),
        REQUEST,
        Field("source", "Source", hint="a file or folder that the look should come from"),
    )
    intro = "Every prospector and judge is given your request and its source word for word."
    return Form("Start a design", intro, fields, job, "Start")


def _handoff_form(design: Design) -> Form:
    earlier = ", ".join(delivery.folder for delivery in design.deliveries)
    usual = "" if earlier else ",".join(design.usual_formats)

    def job(values: Values) -> Job:
        to = None if values["to"] in (usual, "") else values["to"]
        out = dropped_path(values["out"]) or None
        return Job(words(design, "handoff", to=to, out=out), lists_files=True)

    fields = (
        Field("to", "Formats", usual, "as before" if earlier else ""),
        Field("out", "Folder", hint=earlier or design.usual_folder),
    )
    intro = "Writes the exports and their manifest, if the gate is open and you have approved."
    return Form(f"Hand off {design.name}", intro, fields, job, "Hand off")


def _preview_form(design: Design) -> Form:
    job = Job(words(design, "preview"), lists_files=True)
    intro = "One web page with the palette, contrast, type scale, spacing, radii and motion."
    return confirmation(f"A specimen of {design.name}", intro, job, "Write")


def _ship_form(design: Design, settings: Settings) -> Form:
    """The form for `tokens ship`, which asks for the approval itself, after the verdicts."""
    title = f"Ship the change to {design.name}"
    seen = seal_hash(design.parts)  # An agent may be at work while the form is open.

    def job(values: Values) -> Job:
        chosen = {name: value for name, value in values.items() if value != _NO_MODEL}
        command = words(design, "ship", **(filled(values, "judge") or reader_options(chosen)))
        return Job(command, lists_files=True, seen=seen, conversation=title)

    fields: list[Field] = []
    steps = "Asks for your approval, and hands it off as last time."
    if not (design.has_passed(ASSAY) and design.has_passed(PANEL)):
        steps = (
            "Seals it, has the judges review the change alone, asks for your approval, and hands "
            "it off as last time. With no judge, it goes by the reviews that are recorded."
        )
        for field in reader_fields(settings):
            choices = [*field.choices, _NO_MODEL] if field.choices else ()
            fields.append(field._replace(required=False, choices=choices))
        fields.append(Field("judge", "Or yourself", hint="your name, to judge it here and now"))
    summary = design.change.difference.summary if design.change and design.report.themes else ""
    return Form(title, f"{summary}\n{steps}".strip(), fields, job, "Ship")


def _approve_change_form(design: Design, change: DesignChange) -> Form:
    job = Job(words(design, "approve"), seen=design.run.seal.hash)
    lines = change.text.split("\n")
    if left := lines[_MOST_LINES:]:
        lines[_MOST_LINES:] = [f"And {len(left):,} more lines, on the row “change”."]
    return confirmation(f"Approve the change to {design.name}", "\n".join(lines), job, "Approve")


def _decline_whole_form(design: Design) -> Form:
    job = Job(words(design, "decline", whole=True))
    return confirmation(f"Decline all of {design.name}", design.what_declining_does, job, "Decline")


def _change_forms(design: Design) -> Forms:
    """The forms for a design that has been edited since its hand-off."""
    if not design.has_change_to_ship:
        return {}
    forms: Forms = {"ship": partial(_ship_form, design)}
    if (change := design.change) and design.gate.is_open:
        return {**forms, "approve": lambda _: _approve_change_form(design, change)}
    return forms


def design_forms(design: Design) -> Forms:
    """The forms that every row of a design offers, beside those of its review."""
    root = design.files.root

    def plan_form(_: object) -> Form:
        from vellum.tui.design import plans

        return plans.start_form(root, design=design.target if design.run.approval else "")

    whole: Forms = {}
    if design.has_hand_off_to_lose and not design.has_change_to_decline:
        whole = {"decline": lambda _: _decline_whole_form(design)}
    return {
        **whole,
        "handoff": lambda _: _handoff_form(design),
        "preview": lambda _: _preview_form(design),
        "start_design": lambda _: start_form(root, design),
        "start_plan": plan_form,
        **_change_forms(design),
    }
