"""`vellum team new`, `check` and `discover`."""

from collections.abc import Iterator, Sequence

from vellum.commands.command import Call, arg, command
from vellum.commands.result import Block, Findings, Line, Result, Table, outcome_result
from vellum.commands.team.shared import TEAM, project_files, team_of
from vellum.core.question import FormQuestion
from vellum.core.wording import counted, listed, shortened
from vellum.desks.book.writing.roles import book_roles
from vellum.desks.team import design, starting
from vellum.desks.team.discovery.assets import Asset
from vellum.desks.team.lookup import all_teams, check_gate
from vellum.desks.team.survey import Survey, survey

_KINDS_EXPLAINED = "A team is lasting peers. In a workflow, each piece of work starts fresh."


def _pick(call: Call, name: str, question: str, choices: Sequence[str], default: str) -> str:
    """Asks the person for one of the choices. Typing the start of a choice is enough."""

    def meant(typed: str) -> list[str]:
        return [choice for choice in choices if choice.startswith(typed.lower() or default)]

    text = f"{question} ({listed(choices, 'or')}) [{default}]"
    answers = call.face.ask([FormQuestion(name, text, lambda typed: len(meant(typed)) == 1)])
    return meant(answers[name])[0]


def _answers(call: Call, has_book: bool) -> starting.TeamAnswers:
    """Gathers what `team new` needs. In a terminal, it asks unless the archetype is known."""
    args = call.args
    shape = args.shape
    roles = args.role
    tracking = args.tracking
    budget = args.budget
    archetype = args.archetype
    if shape and not archetype:
        archetype = design.WORKFLOW
    if call.can_ask and not archetype:
        call.face.show([Line(_KINDS_EXPLAINED)])
        kinds = starting.KINDS if has_book else design.ARCHETYPES
        usual = starting.ROOM if has_book else design.TEAM
        archetype = _pick(call, "archetype", "Which kind?", kinds, usual)
        if archetype == design.WORKFLOW:
            question = "A list of tasks, or a queue?"
            shape = _pick(call, "shape", question, design.SHAPES, design.SEQUENTIAL)
        example = "advisor" if shape else "researcher, editor:verify"
        if not roles:
            typed = call.ask("roles", f"Extra roles? ({example}; Enter for none)")
            roles = typed.replace(",", " ").split()
        if not tracking:
            question = "Track it with?"
            tracking = _pick(call, "tracking", question, starting.TRACKING, starting.DASHBOARD)
        if not budget:
            budget = call.ask("budget", "Token budget? (such as 500k a session; Enter for none)")
    return starting.TeamAnswers(
        args.name,
        archetype or design.TEAM,
        shape or "",
        roles,
        tracking or starting.DASHBOARD,
        budget.strip(),
    )


@command(
    "team new",
    arg("name", "lower-case letters, digits and hyphens", metavar="NAME"),
    arg(
        "--archetype",
        "lasting peers, fresh workers, or a ready team for a book",
        choices=starting.KINDS,
    ),
    arg("--shape", "a workflow's: a list of tasks, or a queue", choices=design.SHAPES),
    arg(
        "--role",
        "an extra teammate, or a workflow's advisor",
        action="append",
        default=[],
        metavar="NAME[:ROLE]",
    ),
    arg(
        "--tracking",
        "a ledger alone, a dashboard too, or agents that keep both",
        choices=starting.TRACKING,
    ),
    arg("--budget", "a token budget, kept in the constraints", default="", metavar="TEXT"),
    example="vellum team new room --archetype writers-room",
    personal=False,
)
def new(call: Call) -> Result:
    """Write a contract and a design to fill in, or a writers' room that is ready.

    In a terminal it asks, unless you give `--archetype`. A team always has a dashboard.
    """
    root = project_files(call).root
    roles = book_roles(root)
    return outcome_result(starting.start(root, _answers(call, bool(roles)), roles))


@command(
    "team check",
    arg(
        "team",
        "a design, a contract or a team's name (default: every team)",
        nargs="?",
        metavar="FILE",
    ),
    example="vellum team check design.yaml",
    personal=False,
)
def check(call: Call) -> Result:
    """Check a design or a contract. It needs no project, and runs no command of theirs."""
    files = project_files(call)
    names: Sequence[str | None] = [call.args.team] if call.args.team else [*all_teams(files)]
    gates = dict(check_gate(files, name, call.folder) for name in names or [None])
    view: list[Block] = []
    for file, gate in gates.items():
        tally = f"{counted(len(gate.failures), 'error')}, {counted(len(gate.remarks), 'warning')}"
        view += [
            Findings(gate.findings),
            Line(f"{file}: {tally}.", "good" if gate.is_open else "bad"),
        ]
    findings = [finding for gate in gates.values() for finding in gate.findings]
    return Result(all(gate.is_open for gate in gates.values()), view, findings, {"files": [*gates]})


def _section(
    title: str, header: Sequence[str], rows: Sequence[Sequence[object]]
) -> Iterator[Block]:
    yield Line(title, "title")
    yield Table(header, rows) if rows else Line("Nothing was found.", "quiet")
    yield Line("")


def _survey_view(found: Survey) -> Iterator[Block]:
    def rows(assets: Sequence[Asset]) -> list[Sequence[object]]:
        return [
            (a.name, a.kind, a.source, shortened(", ".join(a.shared_words), 50)) for a in assets
        ]

    assets = found.assets
    header = ("name", "kind", "from", "shared words")
    gates = [(each.name, each.command, f"{each.file}:{each.line}") for each in found.gates]
    yield from _section("Gates", ("name", "command", "from"), gates)
    if found.gaps:
        gaps = [(g.name, g.command, f"{g.file}:{g.line}", g.missing_script) for g in found.gaps]
        yield from _section("Verification gaps", ("name", "command", "from", "missing"), gaps)
    yield from _section(
        "To reuse, unless tied to another project", header, rows(assets.reuse_candidates)
    )
    yield from _section("To adapt and cite, never to copy", header, rows(assets.adapt_candidates))
    for title, names in (
        ("Names taken", assets.collision_list),
        ("Patterns", assets.pattern_references),
    ):
        yield Line(f"{title}: {listed(names) or 'none'}.")
    yield from (Line(note, "quiet") for note in found.notes)


@command(
    "team discover",
    TEAM,
    arg("--about", "words to match, beside the design's own", default="", metavar="TEXT"),
    example="vellum team discover --about 'fiction continuity'",
    personal=False,
)
def discover(call: Call) -> Result:
    """List the gates, agents and skills that exist already. It writes nothing.

    Agents and skills come from the repository's .claude/, your own, your installed plugins and the
    design's local reference libraries.
    """
    files = project_files(call)
    team = team_of(call) if call.args.team or all_teams(files) else None
    found = survey(files, team, call.args.about)
    assets = found.assets
    data = {
        "gates": [each._asdict() for each in found.gates],
        "verification_gaps": [each._asdict() for each in found.gaps],
        "reuse_candidates": [each._asdict() for each in assets.reuse_candidates],
        "adapt_candidates": [each._asdict() for each in assets.adapt_candidates],
        "collision_list": assets.collision_list,
        "pattern_references": assets.pattern_references,
        "notes": found.notes,
    }
    return Result(True, list(_survey_view(found)), data=data)
