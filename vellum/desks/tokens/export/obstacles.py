"""Finds what would make an export wrong: names that coincide, and options that fit nothing."""

from collections.abc import Callable, Iterator, Sequence

from vellum.core.checks.finding import Finding
from vellum.core.wording import did_you_mean, listed
from vellum.desks.tokens.export.apps import PLATFORMS, platform_module
from vellum.desks.tokens.export.apps.identifiers import property_name, resource_name
from vellum.desks.tokens.export.cascade import queries_for, selector_for
from vellum.desks.tokens.export.sheet import Naming, TokenSheet, Variable
from vellum.desks.tokens.export.themes import ThemeSet
from vellum.desks.tokens.name_patterns import matching_or_within
from vellum.desks.tokens.names import kebab
from vellum.desks.tokens.rules.export import (
    Collision,
    export_collision,
    export_inexact,
    export_option,
    export_theme,
)

_Misfit = tuple[str, str, str]
"""A finding's key, issue and fix."""

_NAMINGS: dict[str, Callable[[TokenSheet], Naming]] = {
    "plain": lambda sheet: sheet.plain_name,
    "scss": lambda sheet: sheet.scss_name,
    "tailwind": lambda sheet: sheet.tailwind_name,
    "swift": lambda sheet: sheet.naming(property_name),
    "compose": lambda sheet: sheet.naming(property_name),
    "android": lambda sheet: sheet.naming(resource_name),
}


def obstacles(themes: ThemeSet, formats: Sequence[str]) -> Iterator[Finding]:
    """Yields the findings on an export of these themes in these formats."""
    # DTCG keeps the tokens' own paths, so its names cannot clash.
    namings = [name if name in _NAMINGS else "plain" for name in formats if name != "dtcg"]
    for sheet in themes.sheets.values():
        for naming in dict.fromkeys(namings):
            yield from export_collision(_collisions(sheet, naming))
        if "textual" in formats:
            yield from export_theme(sheet.theme, sheet.config)
    if namings or all(token.value for token in themes.default.theme.tokens.values()):
        yield from export_option(themes.default.theme, _filter_misfits(themes))
    if not {"css", "tailwind"}.isdisjoint(formats) and themes.options.themes != "files":
        yield from export_option(themes.default.theme, _theme_misfits(themes))
    for name in formats:
        if name in PLATFORMS:
            losses = platform_module(name).listing(themes).losses
            yield from export_inexact(themes.default.theme, name, losses)


def _collisions(sheet: TokenSheet, naming: str) -> Iterator[Collision]:
    owners: dict[str, Variable] = {}
    for variable in sheet.variables(_NAMINGS[naming](sheet)):
        name = _as_read(variable.name, naming)
        first = owners.setdefault(name, variable)
        if first is not variable:
            settled = _differ_as_paths(sheet, naming, first, variable)
            yield Collision(name, first.token, variable.token, settled)


def _differ_as_paths(sheet: TokenSheet, naming: str, first: Variable, second: Variable) -> bool:
    if sheet.options.naming == "path" or naming == "tailwind":
        return False
    config = sheet.config._replace(export=sheet.options._replace(naming="path"))
    name_of = _NAMINGS[naming](TokenSheet(sheet.theme, config, sheet.stamp, sheet.title))
    names = {_as_read(name_of(each.token, each.member), naming) for each in (first, second)}
    return len(names) > 1


def _as_read(name: str, naming: str) -> str:
    """To Sass, a hyphen and an underscore are the same."""
    return name.replace("_", "-") if naming == "scss" else name


def _filter_misfits(themes: ThemeSet) -> Iterator[_Misfit]:
    """Yields each pattern, type and renamed token that names nothing."""
    options = themes.options
    if not (options.only or options.omit or options.rename or options.types):
        return
    sheets = themes.sheets.values()
    tokens = {name: token for sheet in sheets for name, token in sheet.theme.tokens.items()}
    known = {*tokens, *(group for sheet in sheets for group in sheet.theme.groups)}
    unmatched = [("rename", name) for name in options.rename if not name or name not in known]
    for option, patterns in (("only", options.only), ("omit", options.omit)):
        for pattern in patterns:
            if not matching_or_within(pattern, list(tokens)):
                unmatched.append((option, pattern))
    for option, typed in unmatched:
        fix = f"{did_you_mean(typed, sorted(known))}Name a token or a group by its dotted path."
        yield f"{option}:{typed}", f"`{option}` has “{typed}”, which names no token.", fix
    types = sorted({token.type.strip("“”") for token in tokens.values()} - {""})
    for typed in options.types:
        if typed not in types:
            issue = f"`types` has “{typed}”, but no token is of that type."
            yield f"types:{typed}", issue, f"Choose from {listed(types, 'or')}."
    if not unmatched and not any(sheet.exported.tokens for sheet in sheets):
        yield "empty", "The filters leave no token to export.", "Widen `only`, `omit` or `types`."


def _theme_misfits(themes: ThemeSet) -> Iterator[_Misfit]:
    """Yields each way in which the options would leave a theme out of a page's reach."""
    # One theme may have been picked from a set for which the options were written.
    if not themes.modifiers:
        return
    options = themes.options
    contexts = [(each, context) for each in themes.modifiers for context in each.contexts]
    names = [f"{modifier.name}.{context}" for modifier, context in contexts]
    picked = {kebab(name) for name in themes.default.theme.contexts}
    picked -= {modifier.name for modifier in themes.modifiers}
    for option, table in (("media", options.media), ("selectors", options.selectors)):
        for typed in table:
            is_known = any(modifier.is_called(context, typed) for modifier, context in contexts)
            if not is_known and not picked:
                issue = f"`{option}` has “{typed}”, which is no theme's context."
                yield f"{option}:{typed}", issue, f"Choose from {listed(names, 'or')}."
    has_query = any(queries_for(themes, place) for place in range(len(themes.modifiers)))
    if options.themes == "media" and not has_query:
        issue = "Themes are to follow media queries, but no context is called dark."
        fix = (
            'Say which is, as in `--media "CONTEXT=(prefers-color-scheme: dark)"`, or give another '
            f"query. CONTEXT is {listed(names, 'or')}."
        )
        yield "media", issue, fix
    owners: dict[str, str] = {}
    for name, (modifier, context) in zip(names, contexts, strict=True):
        selector = selector_for(themes, modifier, context)
        if owners.setdefault(selector, name) != name:
            issue = f"{owners[selector]} and {name} would both be chosen by {selector}."
            yield f"selector:{name}", issue, "Put {modifier} in `selector`, or change `selectors`."
