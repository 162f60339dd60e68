"""Which theme and which token of a later version answer to those of an earlier one."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from vellum.desks.tokens.difference.spelling import resolved, targets
from vellum.desks.tokens.model import Theme


class Match(NamedTuple):
    """A later theme, and the earlier one that it is compared with."""

    before: Theme
    after: Theme
    is_new: bool
    """The later theme has no earlier self, so `before` is only the nearest there was."""


def match_themes(before: Sequence[Theme], after: Sequence[Theme]) -> list[Match]:
    """Matches by name. Tokens without themes are the same as the other version's default theme."""
    if not before:
        return [
            Match(theme._replace(name="", tokens={}, groups={}), theme, True) for theme in after
        ]
    named = {theme.name: theme for theme in before}
    matches = []
    for theme in after:
        if theme.name in named:
            matches.append(Match(named[theme.name], theme, False))
            continue
        nearest = max(before, key=lambda old: (_shared_choices(old, theme), old.is_default))
        is_same = theme.is_default and not (theme.name and nearest.name)
        matches.append(Match(nearest, theme, not is_same))
    return matches


def _shared_choices(one: Theme, other: Theme) -> int:
    return len(one.contexts.items() & other.contexts.items())


def find_renames(matches: Sequence[Match]) -> dict[str, str]:
    """The new name of each renamed token, by its old one.

    A token is taken to be renamed if it is gone, and a new one has its type and its value in every
    theme. Values repeat by chance, so the names must also be akin, or an alias must have moved.
    """
    kept = [match for match in matches if not match.is_new]
    olds = [match.before for match in kept]
    news = [match.after for match in kept]
    old_names = dict.fromkeys(name for theme in olds for name in theme.tokens)
    new_names = dict.fromkeys(name for theme in news for name in theme.tokens)
    gone = [name for name in old_names if name not in new_names]
    fresh: dict[str, list[str]] = {}
    for name in new_names:
        if gone and name not in old_names:
            fresh.setdefault(_signature(name, news), []).append(name)
    if not fresh:
        return {}
    moved = _moved_aliases(kept)
    candidates = []
    for old in gone:
        for new in fresh.get(_signature(old, olds), ()):
            if (old, new) in moved or _are_akin(old, new):
                candidates.append(((old, new) in moved, _likeness(old, new), old, new))
    renames: dict[str, str] = {}
    taken = set()
    for _, _, old, new in sorted(candidates, reverse=True):
        if old not in renames and new not in taken:
            renames[old] = new
            taken.add(new)
    return renames


def _signature(name: str, themes: Sequence[Theme]) -> str:
    tokens = (theme.tokens.get(name) for theme in themes)
    return repr([token and (token.type, sorted(resolved(token.value).items())) for token in tokens])


def _moved_aliases(matches: Sequence[Match]) -> set[tuple[str, str]]:
    """The old and the new target of each alias."""
    moved: set[tuple[str, str]] = set()
    for before, after, _ in matches:
        for name in before.tokens.keys() & after.tokens.keys():
            old, new = before.tokens[name].value, after.tokens[name].value
            if old != new:
                moved.update(zip(targets(old), targets(new), strict=False))
    return moved


def _are_akin(old: str, new: str) -> bool:
    """Whether two names have their group or their last step in common."""
    old_group, _, old_step = old.rpartition(".")
    new_group, _, new_step = new.rpartition(".")
    return old_group == new_group or old_step == new_step


def _likeness(old: str, new: str) -> float:
    return SequenceMatcher(None, old.split("."), new.split(".")).ratio()
