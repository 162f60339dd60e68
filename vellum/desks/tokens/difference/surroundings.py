"""What stands around a change and is itself unchanged: just enough to judge it by."""

from collections.abc import Iterator

from vellum.core.wording import counted, shortened
from vellum.desks.tokens.contract import ContractCheck
from vellum.desks.tokens.difference.model import Difference, TokenChange
from vellum.desks.tokens.difference.spelling import shown
from vellum.desks.tokens.model import Theme

_NEIGHBOURS = 5
"""On each side of a changed token."""
_MOST_GROUPS = 12
_MOST_PASSAGES = 8


def surroundings(difference: Difference, report: ContractCheck, spec: str) -> str:
    """The size of the system, the changed tokens' neighbours, and the spec's lines about them."""
    named = [theme.name for theme in report.themes if theme.name]
    themes = f" in {counted(len(named), 'theme')}" if named else ""
    lines = [f"The whole design has {counted(report.token_count, 'token')}{themes}."]
    by_name = {theme.name: theme for theme in report.themes}
    groups: dict[tuple[str, str], list[TokenChange]] = {}
    for change in difference.tokens:
        groups.setdefault((change.name.rpartition(".")[0], change.themes[0]), []).append(change)
    for (group, theme), changes in list(groups.items())[:_MOST_GROUPS]:
        lines += _neighbours(group, by_name[theme], changes)
    if len(groups) > _MOST_GROUPS:
        lines += ("", f"{counted(len(groups) - _MOST_GROUPS, 'more group')} not shown.")
    if passages := list(_passages(difference, spec)):
        lines += ("", "The spec says:", *(f"  {each}" for each in passages[:_MOST_PASSAGES]))
    return "\n".join(lines)


def _neighbours(group: str, theme: Theme, changes: list[TokenChange]) -> Iterator[str]:
    """Yields the tokens that stand next to the changed ones in their group, as they are now."""
    changed = {change.name for change in changes}
    tokens = [token for name, token in theme.tokens.items() if name.rpartition(".")[0] == group]
    if len(tokens) < 2 and group:  # A group of one, such as a colour with only a `default`.
        group = group.rpartition(".")[0] or group
        tokens = theme.within(group)
    places = [index for index, token in enumerate(tokens) if token.name in changed] or [0]
    near = {index + step for index in places for step in range(-_NEIGHBOURS, _NEIGHBOURS + 1)}
    chosen = [token for index, token in enumerate(tokens) if index in near]
    if not chosen:
        return
    part = f"{len(chosen)} of {len(tokens):,} tokens" if len(chosen) < len(tokens) else ""
    remarks = ", ".join(filter(None, (part, theme.name and f"in {theme.name}")))
    title = f"{group or 'The top level'} as it is now"
    yield from ("", shortened(f"{title} ({remarks}):" if remarks else f"{title}:", 300))
    for token in chosen:
        line = f"{token.name}: {shown(token.value)}"
        if token.name in changed:
            line += f"  ← changed. {token.description}"
        yield f"  {shortened(line, 300)}"


def _passages(difference: Difference, spec: str) -> Iterator[str]:
    """Yields the spec's paragraphs that name a changed token, its group or one of its aliases."""
    names: set[str] = set()
    for change in difference.tokens:
        own = [token.name for token in (change.before, change.after) if token]
        names.update(own, (name.rpartition(".")[0] or name for name in own))
        names.update(follower.after.name for follower in change.followers)
    for paragraph in spec.replace("\n- ", "\n\n- ").replace("\n|", "\n\n|").split("\n\n"):
        if any(name in paragraph for name in names):
            yield shortened(paragraph, 500)
