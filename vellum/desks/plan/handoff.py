"""The hand-off: the sealed plan, its tasks as JSON, and a manifest of what the gate rested on."""

from contextlib import suppress
from pathlib import Path

from vellum.core.checks.errors import VellumError, not_ours
from vellum.core.checks.outcome import Outcome
from vellum.core.formats.jsonfile import load_object, to_json_bytes
from vellum.core.storage.files import Files
from vellum.desks.plan.plan import Plan
from vellum.review.rounds.handoff import chosen_folder, manifest_of, stage_handoff
from vellum.review.rounds.layout import MANIFEST
from vellum.review.rounds.lookup import working_on
from vellum.review.rounds.ownership import take_folder

TEXT = "plan.md"
TASKS = "tasks.json"
_VERSION = {"schema_version": 1}


def hand_off(
    root: Path, out: Path | None = None, wanted: str | None = None, *, replace: bool = False
) -> Outcome:
    """Writes the plan, its tasks and a manifest for the run `wanted` (default: the newest).

    Refuses unless the gate is open and the person has approved, and refuses another plan's folder
    unless it is to `replace` that plan there.
    """
    with working_on(Plan, root, wanted) as (change, plan):
        plan.refuse_unless("Nothing was handed off.", *plan.handoff_gate.checks)
        # The gate stops asking this after the first hand-off, but another must be as sound.
        plan.refuse_unless("Nothing was handed off.", plan.presence_check)
        assert plan.part
        folder = chosen_folder(root, out) or plan.usual_folder
        taken = take_folder(change, plan, folder, replace=replace)
        outputs = {TEXT: plan.part.text.encode(), TASKS: to_json_bytes(_tasks(plan))}
        manifest = {
            **_VERSION,
            **manifest_of(plan, outputs),
            "generation": plan.history.generation,
            "baseline_sha256": plan.history.baseline_id,
            "design": plan.design or None,
        }
        if not _holds_handoff(change.files, folder):
            for name in (*outputs, MANIFEST):
                if change.staged(f"{folder}/{name}") is not None:
                    raise not_ours(f"{folder}/{name}")
        done = stage_handoff(change, plan, folder, outputs, manifest)
    said = f"Handed off {plan.name}, generation {plan.history.generation}."
    return done._replace(message=" ".join((said, *(each.replaced for each in taken), done.message)))


def _holds_handoff(files: Files, folder: str) -> bool:
    """Whether a folder has the manifest of a plan's hand-off, so its files may be replaced."""
    with suppress(VellumError):
        return "baseline_sha256" in (load_object(files, f"{folder}/{MANIFEST}") or {})
    return False


def _tasks(plan: Plan) -> dict[str, object]:
    """The contents of `tasks.json`."""
    outline = plan.draft.outline
    graph = plan.draft.graph
    assert graph
    header = {name.lower().replace(" ", "_"): field.text for name, field in outline.header.items()}
    return {
        **_VERSION,
        "plan": plan.target,
        "header": header,
        "strategy": outline.strategy._asdict(),
        **graph.to_json(),
        "baseline": plan.baseline,
    }
