"""What a coding agent may write in a design, what follows its writes, and what it is told."""

from collections.abc import Container, Iterator, Sequence
from pathlib import Path

from vellum.core.change import changing
from vellum.core.files import Files
from vellum.core.guard import Objection, Write, ask, rough_text, told
from vellum.tokens import layout
from vellum.tokens.runs import summary
from vellum.tokens.runs.decisions import reseal
from vellum.tokens.runs.design import APPROVED, AWAITING, DONE, Design
from vellum.tokens.runs.lookup import all_designs, project_state, unopened_in_state, working_on
from vellum.tokens.runs.roles import PROSPECT

MOST_STOP_BLOCKS = 6
_TOLD_AT_STOP = 4


def _design_of(files: Files, path: str) -> tuple[Design, str] | None:
    """The design, which may not exist yet, and which of its sealed files this is."""
    folder, _, name = path.rpartition("/")
    if name.casefold() not in layout.SEALED:
        return None
    known = next((d for d in all_designs(files) if d.folder.casefold() == folder.casefold()), None)
    if known is None and folder.rpartition("/")[0].casefold() != layout.DESIGNS:
        return None
    return known or Design(files, folder), name.casefold()


def objections(write: Write) -> Iterator[Objection]:
    design, name = _design_of(write.before, write.path) or (None, "")
    if name == layout.CONFIG:
        yield ask(f"{write.path} decides which tokens the contract checks, and how strictly.")
    if design is None or name != layout.TOKENS or design.has_passed(PROSPECT):
        return
    # `vellum tokens start` leaves an empty file, which is no breach when it is seen afterwards.
    is_new = write.before.data(write.path) is None
    if is_new and write.after and rough_text(write.after.data(write.path)).strip() == "{}":
        return
    missing = [seat.role.name for seat in design.stage(PROSPECT) if not seat.holds]
    is_live = design.is_opened or design.folder == unopened_in_state(write.before)
    yield Objection(
        f"References come before tokens, and {len(missing)} of the five prospects are not in.",
        f"Run `vellum tokens dispatch {missing[0]}`, and give that subagent the prompt."
        if is_live
        else f"Open a run with `vellum tokens start {design.folder} --request TEXT`.",
    )


def after_writes(
    root: Path, paths: Sequence[str], *, tracked: bool
) -> Iterator[tuple[str, list[str]]]:
    """Each run whose files were written, with lines for the agent. A tracked write is resealed."""
    files = Files(root)
    for design, name in filter(None, (_design_of(files, path) for path in paths)):
        if not (design.is_opened or design.folder == unopened_in_state(files)):
            continue
        with working_on(root, design.folder) as (change, design):
            if tracked and design.state_check.passed:
                lines = list(filter(None, [reseal(change, design, [name])]))
            else:
                lines = [
                    f"{broken.location.file}: {broken.issue} No verdict counts until it is put "
                    "back, or written with Write or Edit, which reseals it."
                    for broken in design.seal_check.failures
                ]
        if tracked and name in (layout.TOKENS, layout.CONFIG):
            lines += (told(f) for check in design.file_checks[:2] for f in check.findings)
        yield design.run.stream, lines


def left_open(root: Path, streams: Container[str], blocked: int) -> tuple[list[str], bool]:
    """What is left of these runs when the agent stops, and whether it should go on with them."""
    lines, must_go_on = [], False
    with changing(root) as change:
        for design in all_designs(change.files):
            if design.run.stream not in streams or design.status in (APPROVED, DONE):
                continue
            lines.append(f"{summary.standing(design)}. {summary.next_step(design)}")
            if design.status != AWAITING:
                must_go_on = True
                project_state(change, design, min(blocked + 1, MOST_STOP_BLOCKS))
                lines.append("If it needs the user, ask them and run `vellum tokens pause`.")
                lines += map(told, (*design.open_findings, *design.gate.failures)[:_TOLD_AT_STOP])
    return lines, must_go_on


def reset_stop_blocks(root: Path) -> None:
    with changing(root) as change:
        for design in all_designs(change.files)[:1]:
            if design.is_opened:
                project_state(change, design, stop_blocks=0)


def briefing(files: Files) -> str:
    live = [d for d in all_designs(files) if d.is_opened and d.status not in (APPROVED, DONE)]
    lines = (f"- {summary.standing(d)}, in {d.folder}. {summary.next_step(d)}" for d in live)
    return "\n".join(("## Open design runs", *lines)) if live else ""
