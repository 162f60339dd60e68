"""Opening a run on token files where they are."""

import os
import posixpath
from collections.abc import Sequence
from pathlib import Path

from vellum.core.checks.errors import VellumError
from vellum.core.checks.outcome import Outcome
from vellum.core.storage import objects
from vellum.core.storage.files import Files, really_inside
from vellum.core.wording import counted, listed, slug
from vellum.desks.tokens import layout
from vellum.desks.tokens.runs.design import Design
from vellum.desks.tokens.runs.in_place import InPlace, paths_read
from vellum.desks.tokens.runs.moving import move, moved_design, news_to_judges
from vellum.desks.tokens.runs.start import source_texts
from vellum.desks.tokens.runs.waiver import with_waiver
from vellum.review.rounds.events import GivenSource
from vellum.review.rounds.handoff import is_record
from vellum.review.rounds.lookup import all_of
from vellum.review.rounds.sealed_work import part_of
from vellum.review.rounds.starting import checked_request, opened, opening
from vellum.review.rounds.streams import start_run

_LONGEST_NAME = 80


def start_in_place(
    root: Path,
    given: Sequence[Path],
    request: str,
    *,
    name: str | None = None,
    config: Path | None = None,
    sources: Sequence[Path] = (),
    waiver: str | None = None,
) -> Outcome:
    """Opens a run on token files, and seals every file that they lead to. It changes none.

    If they are a handed-off design's that has only moved, that design's run goes on instead.
    """
    request = checked_request(Design, request)
    place = _place(root, given, config)
    files = Files(root)
    name = _chosen_name(files, name) if name else _own_name(files, place)
    texts = list(source_texts(root, sources))
    why = ""
    if moved := moved_design(files, name, place):
        news = news_to_judges(moved, request, [text for _, text in texts], waiver)
        if not news:
            return move(root, moved, place)
        why = f" With a change to {listed(news)}, the whole design is judged again."
    with opening(Design, root, name) as change:
        kept = [GivenSource(shown, objects.keep(change, text)) for shown, text in texts]
        stream = start_run(
            change,
            layout.DESK,
            place.paths[0],
            request,
            sources=kept,
            name=name,
            in_place=list(place.paths),
            config=place.config,
        )
        design = Design.sealed_afresh(change, stream)
        if waiver is not None:
            design = with_waiver(change, design, waiver)
    sealed = counted(len(design.run.seal.parts), "file")
    message = f"{opened(design)}{why} Its name is {name}. Sealed {sealed} in place."
    return Outcome(f"{message} {design.next_step}", change.written)


def _place(root: Path, given: Sequence[Path], config: Path | None) -> InPlace:
    """The paths from the root. Unless a config is named, it is the one beside the first."""
    paths = list(dict.fromkeys(_from_root(root, path) for path in given))
    # A shell's *.json takes in the config too.
    configs = [path for path in paths if posixpath.basename(path) == layout.CONFIG]
    paths = [path for path in paths if path not in configs]
    if not paths:
        raise VellumError(f"{given[0]} is a config, not tokens.", "Name the token files.")
    for path in paths:
        if (root / path / layout.SPEC).is_file():
            raise VellumError(f"{path} is a design directory.", "Leave out `--in-place`.")
    if config:
        return InPlace(tuple(paths), _from_root(root, config))
    folder = paths[0] if (root / paths[0]).is_dir() else posixpath.dirname(paths[0])
    return InPlace(tuple(paths), configs[0] if configs else posixpath.join(folder, layout.CONFIG))


def _from_root(root: Path, path: Path) -> str:
    if not os.path.exists(path):
        raise VellumError(f"There is no file {path}.", "Check its name and folder.")
    own = really_inside(root, path)
    if not own or is_record(own):
        cause = f"{path} is not a file or a folder of its own inside the project, {root}."
        raise VellumError(cause, "Name the token files, from the repository that holds them.")
    return own


def _chosen_name(files: Files, typed: str) -> str:
    """The name that the person gave, unless it is a design directory's."""
    name = slug(typed)[:_LONGEST_NAME]
    if not name:
        raise VellumError(f"“{typed}” cannot name a design.", "Use some letters or digits.")
    if typed.lower().endswith((".json", ".json5")) or "/" in typed:
        raise VellumError(f"{typed} is a path, not a name.", "Put every path after `--in-place`.")
    if any(not each.in_place and each.name == name for each in all_of(Design, files)):
        raise VellumError(f"A design directory is called {name}.", "Give another name.")
    return name


def _own_name(files: Files, place: InPlace) -> str:
    """The name of the design that has one of these paths already, or else a new one."""
    designs = all_of(Design, files)
    placed = {each.name: each.in_place.paths for each in designs if each.in_place}
    same = [name for name, paths in placed.items() if set(paths) == set(place.paths)]
    sharing = same or [name for name, paths in placed.items() if set(paths) & set(place.paths)]
    if len(sharing) > 1:
        cause = f"These files are part of {listed(sharing)}."
        raise VellumError(cause, "Say which, or give a new name: `start NAME --in-place PATH…`.")
    if sharing:
        return sharing[0]
    if moved := _moved_here(files, place, designs):
        return moved.name
    # A design whose files are gone has been moved, so its name is free for them.
    taken = {each.name for each in designs if each.is_inside or not each.in_place}
    for title in _titles(files.root, place.paths):
        name = slug(title)[:_LONGEST_NAME]
        if name and name not in taken:
            return name
    raise VellumError("These files need a name.", "Give one: `start NAME --in-place PATH…`.")


def _moved_here(files: Files, place: InPlace, designs: Sequence[Design]) -> Design | None:
    """The design in place whose paths are gone, and one of whose sealed files is among these."""
    gone = [each for each in designs if each.in_place and not each.is_inside]
    if not gone:
        return None
    parts = (part_of(files, path, path) for path in paths_read(place.check(files)))
    here = {part.hash for part in parts if part and part.name != place.config}
    return next((each for each in gone if here & {p.hash for p in each.run.seal.parts}), None)


def _titles(root: Path, paths: Sequence[str]) -> list[str]:
    """Names for some files, the shortest first: one file's own, or else their folder's."""
    common = posixpath.commonpath(paths)
    title = posixpath.basename(common).partition(".")[0]
    return [title or root.resolve().name, common.partition(".")[0].replace("/", " ")]
