"""The team desk's part of the Design tab."""

from vellum.tui.screens import Screens, StartForm

SCREENS = Screens(
    rows="design.teams:rows",
    start=StartForm(
        "start_team",
        "design.team_forms:start_form",
        in_empty_folder=("T", "Start an agent team"),
        in_design_tab=("T", "Start a team or workflow"),
    ),
)
