"""The tokens desk's part of the Design tab."""

from vellum.tui.screens import Screens, StartForm

SCREENS = Screens(
    rows="design.tokens_rows:rows",
    start=StartForm(
        "start_design",
        "design.tokens_forms:start_form",
        in_empty_folder=("D", "Start a design"),
        in_design_tab=("n", "Start a design, or open a run on this one"),
    ),
    other_starts=(
        StartForm(
            "start_in_place",
            "design.in_place_forms:start_form",
            in_empty_folder=("t", "Review design tokens where they are"),
            in_design_tab=("t", "Review tokens that exist already, where they are"),
        ),
    ),
)
