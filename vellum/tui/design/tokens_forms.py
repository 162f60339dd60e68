"""The forms that only a tokens design has."""

from pathlib import Path

from vellum.desks.tokens import layout
from vellum.desks.tokens.export.formats import HANDED_OFF
from vellum.desks.tokens.runs.design import Design
from vellum.tui.design.forms import REQUEST, name_field, words
from vellum.tui.design.rows import Forms
from vellum.tui.jobs import Field, Form, Job, Values, confirmation, dropped_path, spell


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
    usual = ",".join(HANDED_OFF)

    def job(values: Values) -> Job:
        to = None if values["to"] == usual else values["to"]
        out = dropped_path(values["out"]) or None
        return Job(words(design, "handoff", to=to, out=out), lists_files=True)

    fields = (
        Field("to", "Formats", usual, required=True),
        Field("out", "Folder", hint=f"{layout.HANDOFFS}/{design.name}"),
    )
    intro = "Writes the exports and their manifest, if the gate is open and you have approved."
    return Form(f"Hand off {design.name}", intro, fields, job, "Hand off")


def _preview_form(design: Design) -> Form:
    job = Job(words(design, "preview"), lists_files=True)
    intro = "One web page with the palette, contrast, type scale, spacing, radii and motion."
    return confirmation(f"A specimen of {design.name}", intro, job, "Write")


def design_forms(design: Design) -> Forms:
    """The forms that every row of a design offers, beside those of its review."""
    root = design.files.root

    def plan_form(_: object) -> Form:
        from vellum.tui.design import plans

        return plans.start_form(root, design=design.target if design.run.approval else "")

    return {
        "handoff": lambda _: _handoff_form(design),
        "preview": lambda _: _preview_form(design),
        "start_design": lambda _: start_form(root, design),
        "start_plan": plan_form,
    }
