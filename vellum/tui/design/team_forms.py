"""The forms that take a team from its design to its agents."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from vellum.core.settings import Settings
from vellum.core.wording import shortened
from vellum.desks.book.writing.roles import book_roles
from vellum.desks.team import (
    commands,
    decisions,
    design,
    starting,
)
from vellum.desks.team.progress import progress_of
from vellum.desks.team.summary import summary
from vellum.desks.team.team import Team
from vellum.tui.design.rows import Forms
from vellum.tui.jobs import Field, Form, Job, Values, confirmation, filled, spell
from vellum.tui.reader_fields import reader_fields, reader_options


def _run(team: Team, settings: Settings) -> Form:
    def job(values: Values) -> Job:
        reason = values.get("reason") or None
        options = reader_options(values)
        words = spell("team run", "lenses", team.name, **options, again=bool(reason), reason=reason)
        return Job(words, slow=True, seen=team)

    intro = (
        "A model reviews it through three lenses. The files go wherever your command sends them."
    )
    fields = list(reader_fields(settings))
    barred = team.again_check(*team.due).failures
    if barred or not team.due:
        judged = barred[0].issue if barred else "The lenses have reviewed this very design."
        intro = f"{judged} To have it judged again as it is, say why. {intro}"
        fields.append(Field("reason", "Why again", hint="this goes in the manifest", required=True))
    return Form(f"Review {team.name}", intro, fields, job, "Run")


def _approve(team: Team, settings: Settings) -> Form:
    gate = decisions.approval_gate(team, waived=True)
    sections = {**summary(team), "Warnings": [finding.issue for finding in gate.remarks]}
    shown = ("\n  ".join((title, *lines)) for title, lines in sections.items() if lines)
    # The form would take a backtick in a command for markup, and hide it.
    intro = "\n".join(shown).replace("`", "ˋ")

    def job(values: Values) -> Job:
        return Job(spell("team approve", team.name, waive_lenses=values.get("waiver")), seen=team)

    waive = Field("waiver", "Waive lenses", hint="why it needs no review", required=True)
    if not gate.is_open:
        intro = f"This will be refused. {progress_of(team)[1]}"
    fields = [waive] if team.unreviewed else []
    return Form(f"Approve {team.name}", intro, fields, job, "Approve")


def _reject(team: Team, settings: Settings) -> Form:
    def job(values: Values) -> Job:
        return Job(spell("team approve", team.name, reject=values["reason"]), seen=team)

    intro = "Once it is revised, the lenses are given your reason."
    return Form(
        f"Reject {team.name}", intro, [Field("reason", "Why", required=True)], job, "Reject"
    )


def _choose(team: Team, settings: Settings) -> Form:
    conflict = team.undecided[0]

    def job(values: Values) -> Job:
        choice = f"{conflict.path}={values['lens']}"
        return Job(spell("team review", team.name, choose=choice), seen=team)

    intro = "\n".join(f"{side.lens}: {shortened(side.shown, 400)}" for side in conflict.sides)
    names = [side.lens for side in conflict.sides]
    fields = [Field("lens", "Lens", names[0], choices=names)]
    return Form(f"Choose for {conflict.path}", intro, fields, job, "Choose")


def _accept(team: Team, settings: Settings) -> Form:
    def job(values: Values) -> Job:
        return Job(spell("team review", team.name, accept=values["warning"]), seen=team)

    names = decisions.acceptable(team)
    intro = "It goes in the design's constraints. That is an edit, so any approval is void."
    fields = [Field("warning", "Warning", names[0], choices=names)]
    return Form("Accept a preflight warning", intro, fields, job, "Accept")


def _emit(team: Team, settings: Settings) -> Form:
    job = Job(spell("team emit", team.name), lists_files=True, seen=team)
    intro = "Writes the agents, the launcher, the ledger and the drafts. Progress is kept."
    return confirmation(f"Emit {team.name}", intro, job, "Emit")


def _gates(team: Team, settings: Settings) -> Form:
    def job(values: Values) -> Job:
        only, confirmed = filled(values, "gate").values(), values.get("confirm") or None
        words = spell("team gate", *only, team=team.name, confirm=confirmed)
        note = f"You vouch that this holds now: {criteria[confirmed]}" if confirmed else ""
        return Job(words, slow=True, note=note, seen=team)

    known = team.design.gates.items()
    criteria = {str(n): c for n, c in known if not commands.is_runnable(c, team.design.tools)}
    fields = [Field("gate", "Only", choices=["", *team.design.gates])]
    if criteria:
        fields.append(Field("confirm", "Confirm", choices=["", *criteria]))
    return Form(
        f"Run the gates of {team.name}", "They run as you approved them.", fields, job, "Run"
    )


def _promote(name: str, team: Team, settings: Settings) -> Form:
    job = Job(spell("team promote", name, team.name, yes=True), slow=True, seen=team)
    intro = (
        "Runs its acceptance. If that passes, every session in this project will load the skill."
    )
    return confirmation(f"Promote {name}", intro, job, "Promote")


def forms_of(team: Team, part: str) -> Forms:
    """The forms that apply to a team as it stands, for the row of its `part`."""
    forms: dict[str, Callable[[Team, Settings], Form]]
    forms = {"run": _run, "approve": _approve, "decline": _reject, "handoff": _emit}
    if team.approval:
        forms["gates"] = _gates
    if team.undecided or decisions.acceptable(team):
        forms["continue"] = _choose if team.undecided else _accept
    if part.removeprefix("gap ") in team.drafts and part.startswith("gap "):
        forms["promote"] = partial(_promote, part.removeprefix("gap "))
    return {name: partial(form, team) for name, form in forms.items()}


def start_form(root: Path) -> Form:
    """The form for `team new`."""
    roles = book_roles(root)

    def job(values: Values) -> Job:
        words = spell(
            "team new",
            values["name"],
            archetype=values["archetype"],
            shape=values["shape"] if values["archetype"] == design.WORKFLOW else None,
            role=values["roles"].replace(",", " ").split(),
            **filled(values, "tracking", "budget"),
        )
        return Job(words)

    kinds = starting.KINDS if roles else design.ARCHETYPES
    fields = (
        Field("name", "Name", hint="lower-case letters, digits and hyphens", required=True),
        Field("archetype", "Kind", starting.ROOM if roles else design.TEAM, choices=kinds),
        Field("shape", "If a workflow", design.SEQUENTIAL, choices=design.SHAPES),
        Field("roles", "Extra roles", hint="researcher, editor:verify; or advisor"),
        Field("tracking", "Tracking", starting.DASHBOARD, choices=starting.TRACKING),
        Field("budget", "Token budget", hint="500k a session"),
    )
    intro = "A team is lasting peers. In a workflow, each piece of work starts fresh."
    return Form("Start a team", intro, fields, job, "Start")
