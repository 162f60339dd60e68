"""The part of a theme that is exported: no source tokens, and only what the filters let by."""

from collections.abc import Iterable, Mapping

from vellum.desks.tokens.export_options import ExportOptions
from vellum.desks.tokens.model import Composite, Css, Series, Theme, Token, Value
from vellum.desks.tokens.name_patterns import matching_or_within


def exported_part(theme: Theme, options: ExportOptions) -> Theme:
    """The theme without the tokens that are not exported, and with no alias of one of those.

    Each token also takes on the deprecation of the groups that it is in.
    """
    tokens = _wanted(theme, options)
    if len(tokens) < len(theme.tokens):
        hidden = {name: token for name, token in theme.tokens.items() if name not in tokens}
        for name, token in tokens.items():
            if token.value:
                tokens[name] = token._replace(value=_bypassing(token.value, hidden))
    if any("$deprecated" in notes for notes in theme.groups.values()):
        tokens = {name: with_deprecation(token, theme) for name, token in tokens.items()}
    return theme._replace(tokens=tokens)


def _wanted(theme: Theme, options: ExportOptions) -> dict[str, Token]:
    names = list(theme.tokens)
    only, omitted = _matching(options.only, names), _matching(options.omit, names)
    wanted = {}
    for name, token in theme.tokens.items():
        if token.is_source or name in omitted or (options.only and name not in only):
            continue
        if not options.types or token.type.strip("“”") in options.types:
            wanted[name] = token
    return wanted


def _matching(patterns: Iterable[str], names: list[str]) -> set[str]:
    return {name for pattern in patterns for name in matching_or_within(pattern, names)}


def _bypassing(value: Value, hidden: Mapping[str, Token]) -> Value:
    """Points each alias of a hidden token at the next exported one in its chain, or at none."""
    alias = value.alias
    while alias in hidden:
        target = hidden[alias].value
        alias = target.alias if target else ""
    match data := value.data:
        case Composite(members):
            data = Composite({name: _bypassing(part, hidden) for name, part in members.items()})
        case Series(items):
            data = Series(tuple(_bypassing(item, hidden) for item in items))
        case Css(text, written):
            names = (part.partition("}")[0] for part in written.split("{")[1:])
            if any(name in hidden for name in names):
                data = Css(text)
    return value._replace(data=data, alias=alias)


def with_deprecation(token: Token, theme: Theme) -> Token:
    """Gives a token the `$deprecated` of the nearest group that has one, unless it has its own."""
    group = token.name
    while group and "$deprecated" not in token.notes:
        group = group.rpartition(".")[0]
        notes = theme.groups.get(group, {})
        if "$deprecated" in notes:
            return token._replace(notes={**token.notes, "$deprecated": notes["$deprecated"]})
    return token
