"""What the faces ask of all the desks together. A new desk is added here.

Every hook loads this module, so whatever costs time to import is imported where it is used.
"""

import os

from vellum.desks.book.model.marks import holds_book
from vellum.marks import holds_board, holds_design, holds_plan, holds_team

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pathlib import Path

    from vellum.core.checks.rule import Rule
    from vellum.core.storage.files import Files
    from vellum.desks.board.check import BoardCheck
    from vellum.desks.guard import AgentDefinition
    from vellum.desks.team.team import Team
    from vellum.review.rounds.work import Work

_HOLDS = {
    "book": holds_book,
    "tokens": holds_design,
    "plan": holds_plan,
    "board": holds_board,
    "team": holds_team,
}
_WORK = {"tokens": "vellum.desks.tokens.runs.design:Design", "plan": "vellum.desks.plan.plan:Plan"}


def desks_in(folder: str | os.PathLike[str]) -> list[str]:
    return [desk for desk, holds in _HOLDS.items() if holds(folder)]


def find_root(start: str | os.PathLike[str], desk: str = "") -> str | None:
    """The nearest folder upward that holds work of this desk, or of any."""
    tests = [_HOLDS[desk]] if desk else _HOLDS.values()
    folder = os.path.abspath(start)
    while not any(holds(folder) for holds in tests):
        folder, below = os.path.dirname(folder), folder
        if folder == below:
            return None
    return folder


def find_project(start: "Path", desk: str = "") -> "Path | None":
    root = find_root(start, desk)
    return None if root is None else type(start)(root)


def require_project(start: "Path", desk: str = "") -> "Path":
    from vellum.core.checks.errors import VellumError
    from vellum.desks.projects_below import way_in

    root = find_project(start, desk)
    if root is not None:
        return root
    book = "`vellum init`, or try `vellum init --sample DIR`"
    design = "`vellum tokens start NAME --request TEXT`"
    missing, fix = {
        "book": ("book", f"Start one with {book}. For design work, see `vellum --help`."),
        "tokens": ("design", f"Start one with {design}."),
        "plan": ("plan", "Start one with `vellum plan start NAME --request TEXT`."),
        "": ("book or design", f"Start a book with {book}; start a design with {design}."),
    }[desk]
    fix = way_in(start, [_HOLDS[desk]] if desk else _HOLDS.values()) or fix
    raise VellumError(f"There is no {missing} in {start} or above it.", fix)


def holds_work(folder: str | os.PathLike[str]) -> bool:
    """Whether any design desk has work here."""
    return any(holds(folder) for desk, holds in _HOLDS.items() if desk != "book")


def work_kind(desk: str) -> "type[Work]":
    from pkgutil import resolve_name

    kind: type[Work] = resolve_name(_WORK[desk])
    return kind


def design_desks(files: "Files") -> list[str]:
    """Those of the project but the book. The one that `state.json` is about comes first."""
    desks = (desk for desk in desks_in(files.root) if desk != "book")
    return sorted(desks, key=lambda desk: not (desk in _WORK and work_kind(desk).in_state(files)))


def all_work(files: "Files") -> "list[Work]":
    """Of every desk that has runs."""
    from vellum.review.rounds.lookup import all_of

    kinds = [work_kind(desk) for desk in design_desks(files) if desk in _WORK]
    return [work for kind in kinds for work in all_of(kind, files)]


def teams_in(files: "Files") -> "list[Team]":
    if not holds_team(files.root):
        return []
    from vellum.desks.team.lookup import all_teams

    return list(all_teams(files).values())


def book_roles(root: "Path") -> "tuple[AgentDefinition, ...]":
    """What a writers' room is made from. There are none without a book."""
    from vellum.desks.book.writing.roles import ROLES

    return ROLES if holds_book(root) else ()


def all_boards(files: "Files") -> "list[BoardCheck]":
    if not holds_board(files.root):
        return []
    from vellum.desks.board.check import BoardCheck
    from vellum.desks.board.workspace import workspaces_in

    return [BoardCheck(workspace, files) for workspace in workspaces_in(files)]


def all_rules() -> "dict[str, Rule[...]]":
    from vellum.core.checks.rule import rules_in
    from vellum.core.storage import interruption, journal, outputs
    from vellum.desks.board import catalogue as board
    from vellum.desks.book import catalogue as book
    from vellum.desks.plan import catalogue as plan
    from vellum.desks.team import catalogue as team
    from vellum.desks.tokens import catalogue as tokens

    desks = (
        book.RULES,
        rules_in(interruption, journal, outputs),
        tokens.RULES,
        plan.RULES,
        board.RULES,
        team.RULES,
    )
    return {rule.id: rule for rules in desks for rule in rules}
