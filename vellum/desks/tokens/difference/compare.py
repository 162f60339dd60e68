"""The difference between two reports on tokens. It reads no file."""

from collections.abc import Iterator, Mapping, Sequence

from vellum.desks.tokens.contract import ContractCheck
from vellum.desks.tokens.difference.breaks import find_breaks
from vellum.desks.tokens.difference.matching import Match, find_renames, match_themes
from vellum.desks.tokens.difference.model import (
    Difference,
    Follower,
    Kind,
    PairChange,
    ThemeChange,
    TokenChange,
    notes_of,
)
from vellum.desks.tokens.difference.spelling import resolved, shown, targets, written
from vellum.desks.tokens.model import Token
from vellum.desks.tokens.pairings import Pairing

_PASSED_ON = {Kind.RENAMED, Kind.RETYPED, Kind.RETARGETED, Kind.CHANGED}
"""The changes that reach a token's aliases."""


def compare(before: ContractCheck, after: ContractCheck) -> Difference:
    """Compares the tokens in every theme, with their aliases, contrast pairs and exported names."""
    matches = match_themes(before.themes, after.themes)
    renames = find_renames(matches)
    changes = (change for match in matches for change in _token_changes(match, renames))
    changes = (_told_if_set_aside(change, before, after) for change in changes)
    return Difference(
        themes=tuple(theme.name for theme in after.themes),
        tokens=_merged(changes),
        theme_changes=tuple(_theme_changes(before, matches)),
        pairs=_pair_changes(before, after, matches, renames),
        breaks=find_breaks(before, after, matches, renames),
    )


def _theme_changes(before: ContractCheck, matches: Sequence[Match]) -> Iterator[ThemeChange]:
    for old, new, _ in matches:
        if new.name != old.name and new.name:
            yield ThemeChange(new.name, "added", old.name)
        if new.name and old.name and new.is_default and not old.is_default:
            yield ThemeChange(new.name, "made the default")
    names = {match.after.name for match in matches}
    for theme in before.themes:
        if theme.name and theme.name not in names:
            yield ThemeChange(theme.name, "removed")


def _token_changes(match: Match, renames: Mapping[str, str]) -> list[TokenChange]:
    """The changes in one theme, each with the aliases that it reaches."""
    themes = (match.after.name,)
    now = match.after.tokens
    earlier = {renames.get(name, name): token for name, token in match.before.tokens.items()}
    changes: dict[str, TokenChange] = {}
    moved: dict[str, Follower] = {}
    for name, new in now.items():
        old = earlier.get(name)
        if old is None:
            changes[name] = TokenChange((Kind.ADDED,), None, new, themes)
            continue
        if kinds := tuple(_kinds(old, new, renames)):
            changes[name] = TokenChange(kinds, old, new, themes)
        if _follows(old, new) and _PASSED_ON.isdisjoint(kinds):
            moved[name] = Follower(old, new, themes)
    edited = {name for name, change in changes.items() if not _PASSED_ON.isdisjoint(change.kinds)}
    followers: dict[str, list[Follower]] = {}
    for name, follower in moved.items():
        causes = _causes(name, moved, edited)
        for cause in causes:
            followers.setdefault(cause, []).append(follower)
        if not causes:
            # Whatever moved it, a value must not change unseen.
            others = changes[name].kinds if name in changes else ()
            changes[name] = TokenChange((Kind.CHANGED, *others), *follower)
    found = [c._replace(followers=tuple(followers.get(name, ()))) for name, c in changes.items()]
    gone = (old for name, old in earlier.items() if name not in now)
    return found + [TokenChange((Kind.REMOVED,), old, None, themes) for old in gone]


def _told_if_set_aside(
    change: TokenChange, before: ContractCheck, after: ContractCheck
) -> TokenChange:
    """A token that the config leaves out is still in its file, so it did not come or go."""
    if change.after is None and change.name in after.set_aside.left_out:
        return change._replace(kinds=(Kind.WITHHELD,))
    if change.before is None and change.name in before.set_aside.left_out:
        return change._replace(kinds=(Kind.EXPORTED,))
    return change


def _kinds(old: Token, new: Token, renames: Mapping[str, str]) -> Iterator[Kind]:
    """What was done to the token itself, as opposed to a token that it refers to."""
    if old.name != new.name:
        yield Kind.RENAMED
    if old.type != new.type:
        yield Kind.RETYPED
    if old.value != new.value:
        as_it_was = written(old.value, lambda name: f"{{{renames.get(name, name)}}}")
        if as_it_was != written(new.value):
            is_alike = written(old.value, lambda _: "{}") == written(new.value, lambda _: "{}")
            yield Kind.RETARGETED if is_alike else Kind.CHANGED
    if old.is_source != new.is_source:
        yield Kind.WITHHELD if new.is_source else Kind.EXPORTED
    if old.notes or new.notes:
        was_deprecated = bool(old.notes.get("$deprecated"))
        is_deprecated = bool(new.notes.get("$deprecated"))
        if was_deprecated != is_deprecated:
            yield Kind.DEPRECATED if is_deprecated else Kind.RESTORED
        elif notes_of(old.notes) != notes_of(new.notes):
            yield Kind.ANNOTATED


def _follows(old: Token, new: Token) -> bool:
    """Whether its value, or the name that it refers to, is other than it was."""
    if old.value == new.value:
        return False
    return resolved(old.value) != resolved(new.value) or targets(old.value) != targets(new.value)


def _causes(name: str, moved: Mapping[str, Follower], edited: set[str]) -> list[str]:
    """The edited tokens that an alias leads to, through any others that only follow."""
    seen = {name}
    waiting = [name]
    causes = []
    while waiting:
        for target in targets(moved[waiting.pop()].after.value):
            if target in seen:
                continue
            seen.add(target)
            if target in edited:
                causes.append(target)
            elif target in moved:
                waiting.append(target)
    return causes


def _identity(token: Token | None) -> object:
    return token and (token.name, token.type, shown(token.value))


def _merged(changes: Iterator[TokenChange]) -> tuple[TokenChange, ...]:
    """Makes one change of those that are alike in several themes."""
    alike: dict[object, list[TokenChange]] = {}
    for change in changes:
        key = (change.kinds, _identity(change.before), _identity(change.after), *change.details)
        alike.setdefault(key, []).append(change)
    merged = []
    for group in alike.values():
        followers: dict[object, Follower] = {}
        for each in (follower for change in group for follower in change.followers):
            same = (_identity(each.before), _identity(each.after))
            earlier = followers[same].themes if same in followers else ()
            followers[same] = each._replace(themes=earlier + each.themes)
        themes = tuple(theme for change in group for theme in change.themes)
        kinds, before, after = group[0][:3]
        elsewhere = tuple((change.before, change.after) for change in group[1:])
        merged.append(
            TokenChange(kinds, before, after, themes, tuple(followers.values()), elsewhere)
        )
    # A token's changes in different themes belong together.
    order = {name: n for n, name in enumerate(dict.fromkeys(change.name for change in merged))}
    return tuple(sorted(merged, key=lambda change: order[change.name]))


def _measure(pair: Pairing | None) -> object:
    return pair and (pair.color, pair.background, pair.level, pair.is_guess)


def _pairs_by_theme(
    report: ContractCheck, renames: Mapping[str, str]
) -> dict[str, dict[tuple[str, ...], Pairing]]:
    def key(pair: Pairing) -> tuple[str, ...]:
        return tuple(renames.get(token.name, token.name) for token in (pair.token, pair.surface))

    measured = zip(report.themes, report.pairings, strict=True)
    return {theme.name: {key(pair): pair for pair in pairs} for theme, pairs in measured}


def _pair_changes(
    before: ContractCheck,
    after: ContractCheck,
    matches: Sequence[Match],
    renames: Mapping[str, str],
) -> tuple[PairChange, ...]:
    earlier, later = _pairs_by_theme(before, renames), _pairs_by_theme(after, {})
    found: dict[object, PairChange] = {}
    for match in matches:
        olds, news = earlier.get(match.before.name, {}), later[match.after.name]
        for names in {**news, **olds}:
            old, new = olds.get(names), news.get(names)
            if _measure(old) != _measure(new):
                key = (names, _measure(old), _measure(new))
                themes = found[key].themes if key in found else ()
                found[key] = PairChange(old, new, (*themes, match.after.name))
    # What fails comes first, so that a view which must cut the list keeps it.
    return tuple(sorted(found.values(), key=lambda each: not each.after or each.after.passes))
