"""What a change would break in code that uses the exports."""

from collections.abc import Container, Iterator, Mapping, Sequence

from vellum.core.wording import counted, listed
from vellum.desks.tokens.contract import ContractCheck
from vellum.desks.tokens.difference.matching import Match
from vellum.desks.tokens.difference.model import Break
from vellum.desks.tokens.export.sheet import Stamp, TokenSheet
from vellum.desks.tokens.model import Theme

Exported = dict[tuple[str, str], str]
"""The exported name of each token and member."""


def find_breaks(
    before: ContractCheck,
    after: ContractCheck,
    matches: Sequence[Match],
    renames: Mapping[str, str],
) -> tuple[Break, ...]:
    """The themes and exported names that go, and the names whose type changes."""
    kept = [match for match in matches if not match.is_new]
    found: dict[str, Break] = {}
    lasting = {match.before.name for match in kept}
    for theme in before.themes:
        if theme.name and theme.name not in lasting:
            issue = f"The theme {theme.name} is gone."
            found[issue] = Break(issue)
    # If every theme is new, the names that they share are still what a consumer uses.
    for match in kept or matches:
        old, new = _exported(before, match.before), _exported(after, match.after)
        for each in (
            *_lost_names(match, old, new, renames, after.set_aside.left_out),
            *_new_types(match, old, new),
        ):
            themes = found[each.issue].themes if each.issue in found else ()
            found[each.issue] = each._replace(themes=(*themes, match.after.name))
    return (*_changed_options(before, after), *found.values())


def _changed_options(before: ContractCheck, after: ContractCheck) -> Iterator[Break]:
    """Yields the export options, besides those of names, that a consumer's own code repeats."""
    old, new = before.config.export, after.config.export
    kept_queries = old.media.items() <= new.media.items()
    choosing = (old.themes, old.selector, old.selectors) == (
        new.themes,
        new.selector,
        new.selectors,
    )
    if len(before.themes) > 1 and not (choosing and kept_queries):
        yield Break("A page chooses its theme in another way.")
    if old.package != new.package:
        yield Break(f"The package {old.package} is now {new.package}.")


def _exported(report: ContractCheck, theme: Theme) -> Exported:
    sheet = TokenSheet(theme, report.config, Stamp("", reviewed=False), "")
    return {(each.token.name, each.member): f"--{each.name}" for each in sheet.variables()}


def _lost_names(
    match: Match, old: Exported, new: Exported, renames: Mapping[str, str], left_out: Container[str]
) -> Iterator[Break]:
    names = set(new.values())
    lost: dict[str, list[str]] = {}
    respelt = {}
    for (token, member), name in old.items():
        still = match.after.tokens.get(token)
        # A token whose value is wrong is a finding of its own, and nothing is exported meanwhile.
        if name in names or (still and not still.value):
            continue
        if (token, member) in new:
            respelt[name] = new[token, member]
        else:
            lost.setdefault(token, []).append(name)
    if respelt:
        was, now = next(iter(respelt.items()))
        spelt = counted(len(respelt), "exported name is", "exported names are")
        yield Break(f"{spelt} spelt otherwise: {was} is now {now}.", tuple(respelt))
    for token, gone in lost.items():
        if token in renames:
            cause = f"{token} was renamed {renames[token]}"
        elif token in left_out:
            cause = f"{token} is now left out"
        elif token not in match.after.tokens:
            cause = f"{token} was removed"
        else:
            cause = f"{token} no longer exports {'it' if len(gone) == 1 else 'them'}"
        verb = "is" if len(gone) == 1 else "are"
        yield Break(f"{listed(gone)} {verb} gone: {cause}.", tuple(gone))


def _new_types(match: Match, old: Exported, new: Exported) -> Iterator[Break]:
    types = {
        name: match.after.tokens[token].type for (token, member), name in new.items() if not member
    }
    for (token, member), name in old.items():
        was = match.before.tokens[token].type
        if not member and types.get(name, was) != was:
            yield Break(f"{name} was a {was}, and is now a {types[name]}.", (name,))
