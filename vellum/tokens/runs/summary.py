"""A design in a few lines, for the person who must decide on it."""

from vellum.core.wording import counted
from vellum.tokens.runs.design import APPROVED, Design
from vellum.tokens.runs.roles import ASSAY, PANEL, PROSPECT
from vellum.tokens.runs.writeup import entries


def standing(design: Design) -> str:
    if not design.is_opened:
        return f"{design.name}: no run yet"
    return f"{design.name}: run {design.run.number}, {design.status}"


def next_step(design: Design) -> str:
    if design.run.is_ended:
        return "The run was declined, and is over."
    if design.gate.is_open:
        return f"Next: `vellum tokens {'handoff' if design.run.approval else 'approve'}`."
    if design.run.deadlocked:
        return "The run is deadlocked, and waits for you."
    if design.run.rejections_stand and design.seal_check.passed and not design.has_passed(ASSAY):
        return "Next: revise the design, then `vellum tokens run assay`."
    due = next((s for s in (PROSPECT, ASSAY, PANEL) if not design.has_passed(s)), PANEL)
    if all(check.passed for check in design.prerequisites(design.stage(due)[0].role)):
        return f"Next: `vellum tokens run {due}`."
    if design.is_opened and design.is_inside and not all(c.passed for c in design.file_checks):
        return "Next: write the design; `vellum tokens gate` lists what it lacks."
    return f"Next: {design.gate.failures[0].fix}"


def facts(design: Design) -> dict[str, str]:
    """By their labels, less any that are not known yet."""
    found = {"Path": design.folder}
    if design.is_inside:
        counts = next((theme.counts for theme in design.report.themes), {})
        rounds = design.run.rounds
        found = {
            "Direction": design.spec.direction,
            "References": counted(len(list(entries(design.references))), "entry", "entries"),
            "Tokens": ", ".join(f"{group} {number}" for group, number in counts.items()),
            "Rounds": f"assay {rounds[ASSAY]}, panel {rounds[PANEL]}",
            **found,
        }
    return {label: fact for label, fact in found.items() if fact}


def to_json(design: Design) -> dict[str, object]:
    state = {key: value for key, value in design.state.items() if key != "phase"}
    return {
        "run": design.run.id or None,
        "number": design.run.number or None,
        **state,
        "approved": design.status == APPROVED,
        "receipts": [seat.to_json() for seat in design.seats.values()],
    }
