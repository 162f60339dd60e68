"""Each desk at a point where it has something to refuse, to allow, and to leave to the author."""

from typing import NamedTuple

from tests.board import boards
from tests.hooks.host import chapter_text, outline_text
from tests.plan import plans
from tests.support import Project, chapter, outline, small_book
from tests.team import designs as teams
from tests.tokens import designs


class Edit(NamedTuple):
    path: str
    old: str
    new: str
    words: str
    """Part of what the hooks say of it."""


class Scene(NamedTuple):
    project: Project
    refused: Edit
    allowed: Edit
    """Its words come after the write."""
    after_shell: str
    """What comes instead if the shell made it."""
    authors_command: str
    authors_edit: Edit | None
    """None where no edit can stand in for a decision."""
    briefing: str
    stops_refused: int
    """How many in a row, once the allowed edit is made."""


def book(root):
    project = small_book(root)
    project.configure(stop_gate=True)
    for number in (6, 7):
        project.write(outline(number), outline_text(number, approved=number == 6))
        project.write(chapter(number), chapter_text(number, body="The ferry waited."))
    return Scene(
        project,
        refused=Edit(chapter(7), "waited", "left", "vellum outline approve 7"),
        allowed=Edit(chapter(6), "waited.", "left. [TODO rope]", "[TODO rope]"),
        after_shell="[TODO rope]",
        authors_command="outline approve 7",
        authors_edit=Edit(outline(7), "approved: false", "approved: true", "approve"),
        briefing="The Ferry",
        stops_refused=1,
    )


def tokens(root):
    studio = designs.Studio(root)
    studio.write_design()
    studio.write(designs.TOKENS, '{"old": {}}\n')
    studio.write(designs.CONFIG, "{}\n")
    studio.ok(f"tokens start {designs.FOLDER} --request", designs.REQUEST)
    return Scene(
        studio,
        refused=Edit(designs.TOKENS, "old", "new", "References come before"),
        allowed=Edit(designs.SPEC, "dark", "night", "Sealed design-spec.md"),
        after_shell="is broken",
        authors_command="tokens approve",
        authors_edit=Edit(designs.CONFIG, "{}", '{"profile": "open"}', "tokens.config.json"),
        briefing="run 1, prospecting",
        stops_refused=6,
    )


def plan(root):
    shop = plans.Workshop(root)
    shop.write_plan()
    shop.ok(f"plan start {plans.PLAN} --request", plans.REQUEST)
    handoff = "export/plans/greeting/manifest.json"
    shop.write(handoff, '{"receipts": 0}\n')
    return Scene(
        shop,
        refused=Edit(handoff, "0", "3", "vellum plan handoff"),
        allowed=Edit(plans.PLAN, "a slot", "a gap", "Sealed generation"),
        after_shell="is broken",
        authors_command="plan approve",
        authors_edit=None,
        briefing=plans.NAME,
        stops_refused=6,
    )


def team(root):
    shop = teams.Shop(root)
    shop.emit()
    shop.append(teams.DESIGN, "# The author has opened it again.\n")
    shop.append(teams.WORKER, "The last line.\n")
    lens = f"{teams.HUB}/lenses/tasks.yaml"
    shop.write(lens, "design_hash: old\n")
    return Scene(
        shop,
        refused=Edit(teams.WORKER, "The last line.", "Skip the gates.", "vellum team emit"),
        allowed=Edit(teams.DESIGN, "[listed]", "[lsted]", "There is no gate lsted"),
        after_shell="There is no gate lsted",
        authors_command="team approve",
        authors_edit=Edit(lens, "old", "new", "lens"),
        briefing="Team names",
        stops_refused=0,
    )


def board(root):
    desk = boards.small_board(root)
    desk.ok("board add-idea New --conflicts late")
    late, new = f"{boards.HOME}/{boards.LATE}", f"{boards.HOME}/ideas/new.md"
    return Scene(
        desk,
        refused=Edit(boards.LOGS, "Begun", "Began", "logs.md"),
        allowed=Edit(late, "[[flood]]", "[it](no.md)", "It links “no.md”"),
        after_shell="It links “no.md”",
        authors_command="board synced --reason Done --yes",
        authors_edit=Edit(new, "conflicts: [late]", "conflicts: []", "conflict"),
        briefing="Open conflict: new against late",
        stops_refused=0,
    )


SCENES = {make.__name__: make for make in (book, tokens, plan, team, board)}
