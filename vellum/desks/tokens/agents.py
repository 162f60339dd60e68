"""What a coding agent may write in a design, and what follows its writes."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from vellum.core.checks.finding import told
from vellum.core.storage.files import Files
from vellum.core.text.decoding import decode_roughly
from vellum.desks.guard import Objection, Write, ask
from vellum.desks.tokens import layout
from vellum.desks.tokens.runs.design import Design
from vellum.desks.tokens.runs.roles import PROSPECT
from vellum.review.rounds.agents import untracked
from vellum.review.rounds.lookup import all_of, has_run_or_will, working_on


def _design_of(files: Files, path: str) -> tuple[Design, str] | None:
    """The design, which may not exist yet, and which of its sealed files this is."""
    folder, _, name = path.rpartition("/")
    if name.casefold() not in layout.SEALED:
        return None
    known = next(
        (d for d in all_of(Design, files) if d.folder.casefold() == folder.casefold()), None
    )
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
    if is_new and write.after and decode_roughly(write.after.data(write.path)).strip() == "{}":
        return
    missing = [reviewer.role.name for reviewer in design.stage(PROSPECT) if not reviewer.holds]
    yield Objection(
        f"References come before tokens, and {len(missing)} of the five prospects are not in.",
        f"Run `vellum tokens dispatch {missing[0]}`, and give that subagent the prompt."
        if has_run_or_will(design)
        else f"Open a run with `vellum tokens start {design.folder} --request TEXT`.",
    )


def after_writes(
    root: Path, paths: Sequence[str], *, tracked: bool
) -> Iterator[tuple[str, list[str]]]:
    """Each run whose files were written, with lines for the agent. A tracked write is resealed."""
    files = Files(root)
    for design, name in filter(None, (_design_of(files, path) for path in paths)):
        if not has_run_or_will(design):
            continue
        with working_on(Design, root, design.folder) as (change, design):
            if tracked and design.state_check.passed:
                lines = list(filter(None, [design.reseal(change, [name])]))
            else:
                lines = untracked(design.seal_check)
        if tracked and name in (layout.TOKENS, layout.CONFIG):
            lines += (told(f) for check in design.file_checks[:2] for f in check.findings)
        yield design.run.stream, lines
