"""A team's rows and pages."""

from collections.abc import Iterator
from functools import partial

from vellum.core.checks.finding import Location
from vellum.core.checks.gate import Gate
from vellum.core.wording import counted
from vellum.desks.team import layout
from vellum.desks.team.events import GateStatus
from vellum.desks.team.gates import unpromoted_under
from vellum.desks.team.lenses import Lens, lens_of
from vellum.desks.team.lookup import all_teams
from vellum.desks.team.parts import Gap
from vellum.desks.team.progress import progress_of
from vellum.desks.team.promotion import checklist_check
from vellum.desks.team.summary import lens_state, summary
from vellum.desks.team.team import Team
from vellum.review.rounds.open_findings import numbered
from vellum.tui.design.rows import DesignRow, Page, listed_findings
from vellum.tui.design.team_forms import forms_of
from vellum.tui.project_view import ProjectView
from vellum.tui.text import (
    BLANK,
    QUIET,
    Block,
    Hanging,
    dotted,
    heading,
    joined,
    labelled,
    line,
    mark,
    plain,
    sentence,
)

_PASSES: dict[str, bool] = {
    GateStatus.PASSED: True,
    GateStatus.CONFIRMED: True,
    GateStatus.FAILED: False,
}


def rows(snapshot: ProjectView) -> Iterator[DesignRow]:
    """The rows of every team in the project."""
    return (row for team in all_teams(snapshot.files).values() for row in _rows(team))


def _rows(team: Team) -> Iterator[DesignRow]:
    def row(
        part: str, ok: bool | None, state: str, at: Location, page: Page, verb: str
    ) -> DesignRow:
        title, shown = part or team.name, plain(state, QUIET if part else "")
        command = ["team", verb, team.name]
        return DesignRow(team.file, part, title, ok, shown, at, page, forms_of(team, part), command)

    here, checks = Location(team.file), Gate(layout.DESK, team.checks)
    yield row(
        "", team.gate.is_open, progress_of(team)[0], here, partial(_team_page, team), "review"
    )
    state = dotted(counted(len(checks.failures), "error"), counted(len(checks.remarks), "warning"))
    first = next((finding.location for finding in checks.findings), here)
    yield row("checks", checks.is_open, state, first, partial(_checks_page, checks), "check")
    for lens in team.lenses:
        clashes = sum(any(side.lens == lens.name for side in c.sides) for c in team.undecided)
        is_settled = lens.name in team.current and not clashes
        ok = is_settled if lens.name in team.reports else None
        state = dotted(lens_state(team, lens.name), clashes and counted(clashes, "conflict"))
        at, page = Location(team.hub.lens(lens.name)), partial(_lens_page, team, lens)
        yield row(f"lens {lens.name}", ok, state, at, page, "review")
    if gates := _last_runs(team):
        passes = [_PASSES.get(status) for status, _ in gates.values()]
        ok = False if False in passes else all(passes) or None
        state, page = f"{passes.count(True)} of {len(passes)} passed", partial(_gates_page, team)
        yield row("gates", ok, state, next(iter(team.design.gates)).at, page, "review")
    for gap in {gap.name: gap for gap in team.design.gaps if layout.is_slug(gap.name)}.values():
        ok, state, at = _gap_state(team, gap)
        yield row(f"gap {gap.name}", ok, state, at, partial(_gap_page, team, gap), "review")


def _last_runs(team: Team) -> dict[str, tuple[str, str]]:
    """Each gate's newest status, and when it ran."""
    results = team.history.gate_results(team.design.source.hash).items()
    newest = {gate: run for (_, gate), run in sorted(results, key=lambda item: item[1][1])}
    return {name: newest.get(name, ("not run", "")) for name in team.design.gates}


def _has_draft(team: Team, gap: Gap) -> bool:
    return (team.files.root / team.hub.draft(gap.name)).is_file()


def _gap_state(team: Team, gap: Gap) -> tuple[bool | None, str, Location]:
    if gap.name in team.promoted:
        return True, "promoted", Location(layout.skill_file(gap.name))
    if _has_draft(team, gap):
        return False, "draft", Location(team.hub.draft(gap.name))
    return None, "not emitted", gap.at


def _team_page(team: Team) -> Iterator[Block]:
    status, next_step = progress_of(team)
    yield joined(heading(team.design.title or team.name), "  ", mark(team.gate.is_open), status)
    yield from (sentence(next_step), BLANK)
    yield from (Hanging(mark(check.mark), plain(check.label)) for check in team.gate.checks)
    yield from listed_findings("team review", "To do", team.gate.failures)
    for title, lines in summary(team).items():
        yield from (BLANK, heading(title))
        yield from (Hanging(plain("· ", QUIET), plain(each)) for each in lines)


def _checks_page(checks: Gate) -> Iterator[Block]:
    yield from (Hanging(mark(check.mark), plain(check.label)) for check in checks.checks)
    yield from listed_findings("team check", "Errors", checks.failures)
    yield from listed_findings("team check", "Warnings", checks.remarks)


def _lens_page(team: Team, lens: Lens) -> Iterator[Block]:
    yield joined(heading(lens.title), "  ", line(lens_state(team, lens.name), QUIET))
    yield line(lens.questions, QUIET)
    for conflict in (c for c in team.conflicts if any(s.lens == lens.name for s in c.sides)):
        chosen = team.choice(conflict)
        yield from (BLANK, joined(mark(bool(chosen)), heading(f"Conflict: {conflict.path}")))
        for side in conflict.sides:
            yield labelled(
                side.lens, line(dotted(side.shown, side.lens == chosen and "chosen")), 12
            )
        if not chosen:
            yield sentence("`c` chooses.", QUIET)
    if report := team.current.get(lens.name):
        yield from (BLANK, heading("Report"))
        yield from (Hanging(mark(None), line(issue)) for issue in report.issues)
        yield from (Hanging(plain("→ "), line(f"{p.path}: {p.shown}")) for p in report.proposals)
        if not report.issues and not report.proposals:
            yield plain("Nothing to change.")
    elif findings := numbered(team.past.open_findings(lens.name)):
        yield from (BLANK, heading("Open findings"))
        yield from (Hanging(mark(False), line(each)) for each in findings.splitlines())
    found = [f for check in team.checks for f in check.findings if lens_of(f, team.lenses) is lens]
    found += [
        f for f in team.lens_check().findings if f.key.partition(":")[2].split(".")[0] == lens.name
    ]
    yield from listed_findings("team review", "Findings", found)


def _gates_page(team: Team) -> Iterator[Block]:
    yield joined(heading("Gates"), "  ", line("as they last ran", QUIET))
    for (name, command), (status, time) in zip(
        team.design.gates.items(), _last_runs(team).values(), strict=True
    ):
        drafts = (f"rests on the draft {draft}" for draft in unpromoted_under(team, name))
        about = line(dotted(status, time[:16].replace("T", " "), *drafts), QUIET)
        yield from (
            BLANK,
            Hanging(mark(_PASSES.get(status)), joined(line(name, "bold"), "  ", about)),
        )
        yield Hanging(plain("  "), plain(command))


def _gap_page(team: Team, gap: Gap) -> Iterator[Block]:
    yield from (joined(heading(gap.name), "  ", line(_gap_state(team, gap)[1], QUIET)), BLANK)
    facts = {"Backs": gap.backing, "Trigger": gap.trigger, "Purpose": gap.purpose}
    yield from (labelled(label, line(fact)) for label, fact in facts.items())
    yield labelled("Acceptance", plain(gap.acceptance))
    if gap.name not in team.promoted and _has_draft(team, gap):
        yield from listed_findings(
            "team promote", "To do", checklist_check(team, gap.name).failures
        )
