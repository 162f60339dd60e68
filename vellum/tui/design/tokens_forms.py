"""The forms that only a tokens design has."""

from pathlib import Path

from vellum.desks.tokens import drafts, layout
from vellum.desks.tokens.export.formats import HANDED_OFF, parse_formats
from vellum.desks.tokens.runs import handoff
from vellum.desks.tokens.runs.design import Design
from vellum.desks.tokens.runs.start import start
from vellum.tui.design.forms import REQUEST, name_field, words
from vellum.tui.design.rows import Forms
from vellum.tui.jobs import Field, Form, Job, Values, dropped_path, option


def start_form(root: Path, design: Design | None = None) -> Form:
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

    fields = (
        name_field(design),
        REQUEST,
        Field("source", "Source", hint="a file or folder that the look should come from"),
    )
    intro = "Every prospector and judge is given your request and its source word for word."
    return Form("Start a design", intro, fields, job, "Start")


def _handoff_form(design: Design) -> Form:
    root, usual = design.files.root, ",".join(HANDED_OFF)

    def job(values: Values) -> Job:
        to, out = values["to"], dropped_path(root, values["out"])
        given = (*option("to", "" if to == usual else to), *option("out", values["out"]))
        return Job(
            words(design, "handoff", *given),
            lambda _: handoff.hand_off(root, parse_formats(to), out, design.handle),
            lists_files=True,
        )

    fields = (
        Field("to", "Formats", usual, required=True),
        Field("out", "Folder", hint=f"{layout.HANDOFFS}/{design.name}"),
    )
    intro = "Writes the exports and their manifest, if the gate is open and you have approved."
    return Form(f"Hand off {design.name}", intro, fields, job, "Hand off")


def _preview_form(design: Design) -> Form:
    job = Job(
        words(design, "preview"),
        lambda _: drafts.preview(design.files, design.report, design.files.root / layout.DRAFTS),
        lists_files=True,
    )
    intro = "One web page with the palette, contrast, type scale, spacing, radii and motion."
    return Form(f"A specimen of {design.name}", intro, (), lambda _: job, "Write")


def design_forms(design: Design) -> Forms:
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
