"""Tells, before any desk is loaded, that a write to a book's notes is none of the hooks' business.

It only ever saves time: whatever it is unsure of gets the full check.
"""

import os
from collections.abc import Iterator, Mapping, Sequence

from vellum.agents.events import Foresight
from vellum.agents.hosts.registry import all_hosts
from vellum.desks.registry import DESKS, DeskEntry, desks_in

_GIT_HOOK = ".git/hooks/pre-commit"
_LARGEST_BYTES = 1 << 20
_PLAIN_TEXT = (".md", ".txt")
"""No settings file ends in these, unless the person has chosen it with `VELLUM_CONFIG`."""


def hooks_places() -> Iterator[str]:
    """The files and folders in a project that set up the hooks."""
    # Every host's, so that an agent in one cannot free the agents in another.
    for host in all_hosts():
        yield from (*host.project_settings, host.shim, host.skill, *host.shared_folders)
        yield from (path for path in host.other_settings if not path.startswith("~/"))
    yield _GIT_HOOK


def are_unguarded(
    paths: Sequence[str], roots: Sequence[str], changes: Mapping[str, Foresight] | None = None
) -> bool:
    """Whether it is certain that no guard minds a write to these full paths, under any name.

    `roots` are the projects that the agent works in, or that the paths lie in. `changes` are given
    before the write, when it may still take the words of one of the author's texts.
    """
    if len(set(roots)) != 1:
        return False
    root = roots[0]
    if not all(_is_plain_file_in(root, path) for path in paths):
        return False
    places = [".vellum/journal"]
    for desk in desks_in(root):
        guarded = DESKS[desk].guarded
        if guarded is None:
            return False
        places += guarded
        for path, foresee in (changes or {}).items():
            if _lies_in(root, path, DESKS[desk].texts) and _may_gut(DESKS[desk], path, foresee):
                return False
    if any(_lies_in(root, path, (".vellum", *places)) for path in paths):
        return False
    places += hooks_places()
    if any(_lies_in(root, path, places) for path in paths):
        return False
    return not any(_has_link(root, place) for place in places)


def _may_gut(desk: DeskEntry, path: str, foresee: Foresight) -> bool:
    if not os.path.exists(path):
        return False
    if not os.path.isfile(path) or os.path.getsize(path) > _LARGEST_BYTES:
        return True
    try:
        with open(path, "rb") as stream:
            old = stream.read()
        new = foresee(old)
        return not isinstance(new, bytes) or desk.guts(old.decode(), new.decode())
    except Exception:  # The full check says what is wrong, or copes with the encoding.
        return True


def _is_plain_file_in(root: str, path: str) -> bool:
    """Whether this is a text in the project that has no other name."""
    real = os.path.realpath(path)
    if real != os.path.abspath(path) or not real.startswith(os.path.join(root, "")):
        return False
    settings = os.path.realpath(os.path.expanduser(os.environ.get("VELLUM_CONFIG", "")))
    if not real.endswith(_PLAIN_TEXT) or real.casefold() == settings.casefold():
        return False
    return not os.path.exists(real) or os.stat(real).st_nlink == 1


def _lies_in(root: str, path: str, places: Sequence[str]) -> bool:
    within = os.path.relpath(path, root).replace(os.sep, "/").casefold()
    return any(f"{within}/".startswith(f"{place.casefold()}/") for place in places)


def _has_link(root: str, place: str) -> bool:
    """Whether a place, or anything in it, may lead elsewhere."""
    full = os.path.normpath(os.path.join(root, place))
    if os.path.realpath(full) != full:
        return True
    for folder, folders, names in os.walk(full):
        if any(os.path.islink(os.path.join(folder, name)) for name in (*folders, *names)):
            return True
    return False
