"""The board desk's part of the Design tab."""

from vellum.tui.screens import Screens, StartForm

SCREENS = Screens(
    rows="design.boards:rows",
    start=StartForm(
        "start_board",
        "design.board_forms:start_form",
        in_empty_folder=("B", "Start a board of decisions"),
        in_design_tab=("B", "Start a board"),
    ),
)
