"""Says once what was found in several themes, and names those themes."""

from collections.abc import Iterable, Iterator, Sequence

from vellum.core.checks.finding import Finding
from vellum.core.wording import listed
from vellum.desks.tokens.model import Theme

_NAMES_SHOWN = 6


def said_once(themes: Sequence[Theme], found: Iterable[Iterable[Finding]]) -> Iterator[Finding]:
    """Joins the findings of each theme, with the themes in their text and key."""
    themes_of: dict[Finding, dict[str, Theme]] = {}
    for theme, findings in zip(themes, found, strict=True):
        for finding in findings:
            themes_of.setdefault(finding, {})[theme.name] = theme
    for finding, named in themes_of.items():
        if "" in named:
            yield finding
            continue
        words, mark = _described(list(named.values()), themes)
        yield finding._replace(issue=f"In {words}: {finding.issue}", key=f"{finding.key}{mark}")


def _described(some: Sequence[Theme], every: Sequence[Theme]) -> tuple[str, str]:
    """Words for some of the themes, and what they add to a finding's key."""
    names = [theme.name for theme in some]
    if len(some) == 1:
        return f"the theme {names[0]}", f"@{names[0]}"
    if len(some) == len(every):
        return f"all {len(some)} themes" if len(some) > 2 else f"the themes {listed(names)}", ""
    mark = f"@{','.join(names)}"
    for modifier in some[0].contexts if len(some[0].contexts) > 1 else ():
        contexts = dict.fromkeys(theme.contexts[modifier] for theme in some)
        if sum(theme.contexts[modifier] in contexts for theme in every) == len(some):
            return f"every theme with {modifier}={listed(contexts, 'or')}", mark
    if len(names) > _NAMES_SHOWN:
        names[_NAMES_SHOWN - 1 :] = [f"{len(names) - _NAMES_SHOWN + 1} more"]
    return f"the themes {listed(names)}", mark
