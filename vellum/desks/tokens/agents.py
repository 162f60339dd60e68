"""What a coding agent may write in a design, and what follows its writes."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from vellum.core.checks.finding import told
from vellum.core.storage.files import Files, is_under
from vellum.core.text.decoding import decode_roughly
from vellum.desks.guard import Objection, Write, ask
from vellum.desks.tokens import layout
from vellum.desks.tokens.places import places_of
from vellum.desks.tokens.runs.design import Design
from vellum.desks.tokens.runs.roles import PROSPECT
from vellum.review.rounds.agents import untracked
from vellum.review.rounds.faults import rejected
from vellum.review.rounds.lookup import all_of, has_run_or_will, working_on


def _design_of(files: Files, path: str) -> tuple[Design, str] | None:
    """Returns the design that a sealed file belongs to, and that file's name in lower case.

    The design may not exist yet. Returns None for any other path.
    """
    folder, _, name = path.rpartition("/")
    if name.casefold() not in layout.SEALED:
        return None
    for design in all_of(Design, files):
        if not design.in_place and design.folder.casefold() == folder.casefold():
            return design, name.casefold()
    if folder.rpartition("/")[0].casefold() != layout.DESIGNS:
        return None
    return Design(files, folder), name.casefold()


def _in_place_at(files: Files, path: str) -> Iterator[Design]:
    """Yields each design in place that reads this file, or may come to."""
    for design in all_of(Design, files):
        if any(is_under(path, place) for place in places_of(design.run)):
            yield design


def objections(write: Write) -> Iterator[Objection]:
    """Asks the person about a write to the config, and refuses tokens before the prospects."""
    found = _design_of(write.before, write.path)
    configs = (each.run.start.config or "" for each in _in_place_at(write.before, write.path))
    if (found and found[1] == layout.CONFIG) or write.path.casefold() in map(str.casefold, configs):
        yield ask(f"{write.path} decides which tokens the contract checks, and how strictly.")
    if found is None:
        return
    design, name = found
    if name != layout.TOKENS or design.has_passed(PROSPECT):
        return
    # `vellum tokens start` leaves an empty file, which is no breach when it is seen afterwards.
    is_new = write.before.data(write.path) is None
    if is_new and write.after and decode_roughly(write.after.data(write.path)).strip() == "{}":
        return
    missing = [reviewer.role.name for reviewer in design.stage(PROSPECT) if not reviewer.holds]
    issue = f"References come before tokens, and {len(missing)} of the five prospects are not in."
    if has_run_or_will(design):
        fix = f"Run `vellum tokens dispatch {missing[0]}`, and give that subagent the prompt."
    else:
        fix = f"Open a run with `vellum tokens start {design.folder} --request TEXT`."
    yield Objection(issue, fix)


def after_writes(
    root: Path, paths: Sequence[str], *, tracked: bool
) -> Iterator[tuple[str, list[str]]]:
    """Yields the stream of each run whose files were written, with lines to tell the agent.

    A `tracked` write, one made with the agent's editing tools, is resealed.
    """
    files = Files(root)
    for handle, names in _written(files, paths):
        with working_on(Design, root, handle) as (change, design):
            if tracked and design.state_check.passed:
                news = design.reseal(change, _with_what_follows(design, names))
                lines = [news] if news else []
            else:
                lines = untracked(design.seal_check)
        if tracked:
            lines.extend(map(told, rejected(design.refreshed(change.view()))))
        if tracked and (design.in_place or names[0] in (layout.TOKENS, layout.CONFIG)):
            for check in design.token_checks:
                lines.extend(told(finding) for finding in check.findings)
        yield design.run.stream, lines


def _written(files: Files, paths: Sequence[str]) -> Iterator[tuple[str, list[str]]]:
    """Yields the handle of each design that was written to, and its seal's names for the files."""
    in_place: dict[str, list[str]] = {}
    for path in paths:
        found = _design_of(files, path)
        if found and has_run_or_will(found[0]):
            yield found[0].handle, [found[1]]
        for design in _in_place_at(files, path):
            own = dict.fromkeys((*design.paths, *design.hashes))
            if names := [name for name in own if name.casefold() == path.casefold()]:
                in_place.setdefault(design.handle, []).extend(names)
    yield from in_place.items()


def _with_what_follows(design: Design, names: Sequence[str]) -> set[str]:
    """These files, and those that are read or no longer read now that they have been written."""
    if not design.in_place:
        return set(names)
    sealed = {part.name for part in design.run.seal.parts}
    # The config is the person's to allow, so it is never sealed in passing.
    return {*names, *((sealed ^ design.hashes.keys()) - {design.in_place.config})}
