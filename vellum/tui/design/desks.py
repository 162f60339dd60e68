"""The design desks' parts of the app. Each is imported only when it is wanted."""

from pkgutil import resolve_name
from typing import Any

ROWS = {
    "tokens": "tokens_rows:rows",
    "plan": "plans:rows",
    "board": "boards:rows",
    "team": "teams:rows",
}
"""For each desk, the function that makes its rows from a snapshot."""
STARTS = {
    "start_design": "tokens_forms:start_form",
    "start_plan": "plans:start_form",
    "start_team": "team_forms:start_form",
    "start_board": "board_forms:start_form",
}
"""The forms that need no row, each made from the project's root."""


def resolved(name: str) -> Any:
    return resolve_name(f"vellum.tui.design.{name}")
