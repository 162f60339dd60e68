"""The forms for tokens that exist already: review them in place, waive the prospects, verify."""

from contextlib import suppress
from pathlib import Path
from shlex import join

from vellum.core.checks.errors import VellumError
from vellum.core.settings import split_command
from vellum.desks.tokens import layout
from vellum.desks.tokens.runs.design import Design
from vellum.desks.tokens.runs.roles import PROSPECT
from vellum.tui.design.forms import REQUEST, words
from vellum.tui.design.rows import Forms
from vellum.tui.jobs import Field, Form, Job, Values, confirmation, dropped_path, spell


def _paths(typed: str) -> list[str]:
    with suppress(VellumError):  # A quote is still open.
        return list(split_command(typed))
    return [typed]


def start_form(root: Path, design: Design | None = None) -> Form:
    """The form for `tokens start --in-place`. It offers the selected design's files."""
    place = design.in_place if design else None

    def job(values: Values) -> Job:
        return Job(
            spell(
                "tokens start",
                *filter(None, [values["name"]]),
                in_place=_paths(values["paths"]) or ["PATH"],
                config=dropped_path(values["config"]) or None,
                request=values["request"],
                waive_prospects=values["waiver"] or None,
            )
        )

    paths = join(place.paths) if place else ""
    fields = (
        Field("paths", "Files", paths, "in order; or a resolver, or a folder", required=True),
        REQUEST._replace(value=design.run.request if design and place else ""),
        Field("waiver", "Waiver", hint="a reason to do without the prospects, if any"),
        Field("name", "Name", design.name if design and place else "", "from the files"),
        Field(
            "config", "Config", place.other_config if place else "", f"{layout.CONFIG} beside them"
        ),
    )
    intro = "Seals your token files where they are, and changes none of them."
    return Form("Review tokens in place", intro, fields, job, "Start")


def _waive_form(design: Design) -> Form:
    def job(values: Values) -> Job:
        return Job(words(design, "waive", reason=values["reason"]))

    fields = [Field("reason", "Why", design.waiver or "", "this goes in the manifest", True)]
    intro = "For tokens that exist already. The judges are told your reason."
    return Form(f"Waive the prospects of {design.name}", intro, fields, job, "Waive")


def _verify_form() -> Form:
    intro = "Checks that every design is approved, and is as it was handed off. It writes nothing."
    return confirmation(
        "Verify the designs", intro, Job(spell("tokens verify"), shows_view=True), "Verify"
    )


def in_place_forms(design: Design) -> Forms:
    """The forms that every row of a design offers, for tokens that exist already."""
    root = design.files.root
    forms: Forms = {
        "start_in_place": lambda _: start_form(root, design),
        "verify": lambda _: _verify_form(),
    }
    if design.is_opened and not design.is_over and not design.run.has_passed(PROSPECT):
        forms = {**forms, "waive": lambda _: _waive_form(design)}
    return forms
