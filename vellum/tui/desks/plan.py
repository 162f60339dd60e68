"""The plan desk's part of the Design tab."""

from vellum.tui.screens import Screens, StartForm

SCREENS = Screens(
    rows="design.plans:rows",
    start=StartForm(
        "start_plan",
        "design.plans:start_form",
        in_empty_folder=("N", "Start a plan"),
        in_design_tab=("N", "Start a plan, or open a run on this one"),
    ),
)
