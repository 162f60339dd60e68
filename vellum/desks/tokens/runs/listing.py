"""A design system as a judge reads it: its resolved tokens, in a text of bounded length."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import zip_longest

from vellum.core.wording import counted, shortened
from vellum.desks.contrast import shown
from vellum.desks.tokens.contract import ContractCheck
from vellum.desks.tokens.csstext import color_text, css_text
from vellum.desks.tokens.model import Composite, Series, Theme, Token, Value
from vellum.desks.tokens.pairings import Pairing

# Characters, which come to about 30,000 of a model's tokens in all.
_FOR_TOKENS, _FOR_THEMES, _FOR_CONTRAST, _FOR_THE_REST = 60_000, 24_000, 10_000, 3_000
_LONGEST_LINE = 260
_LONGEST_DESCRIPTION = 90
_SAMPLED = (
    "This is a sample, spread over every group. vellum has checked the rest by rule. "
    "Judge what is shown, and take nothing for missing only because it is not listed."
)


def listing(report: ContractCheck, config_text: str) -> str:
    """The files, the default theme, what the others change, the contrast, and the warnings."""
    themes = report.themes
    if not themes:
        return "The tokens cannot be read."
    default = next((theme for theme in themes if theme.is_default), themes[0])
    groups = [f"{name} ({count})" for name, count in default.counts.items()]
    names = [theme.name for theme in themes if theme.name]
    set_aside = report.left_out_findings
    warnings = [finding.issue for finding in report.findings if finding not in set_aside]
    title = f"Tokens in the default theme, {default.name}" if names else "Tokens"
    lines = [
        f"{counted(report.token_count, 'token')} in {counted(len(themes), 'theme')}. "
        "`name: value ← other` means that the token is an alias of the other.",
        *_section("Files", report.paths, _FOR_THE_REST),
        *_section("Themes", names, _FOR_THE_REST),
        *_section("Groups", groups, _FOR_THE_REST),
        *_section("Config", config_text.splitlines(), _FOR_THE_REST),
        *_section("Dismissed or left out", [each.issue for each in set_aside], _FOR_CONTRAST),
        *_tokens(title, list(default.tokens.values()), _FOR_TOKENS),
        *_other_themes(themes, default),
        *_section("Contrast, the closest to failing first", _contrast(report), _FOR_CONTRAST),
        *_section("What the checks remarked on", warnings, _FOR_THE_REST),
    ]
    return "\n".join(lines)


def _fitting(lines: Sequence[str], room: int) -> int:
    """How many of the first lines there is room for."""
    for index, line in enumerate(lines):
        room -= len(line) + 1
        if room < 0:
            return index
    return len(lines)


def _section(title: str, lines: Sequence[str], room: int) -> Iterator[str]:
    if not lines:
        return
    short = [shortened(line, _LONGEST_LINE) for line in lines]
    fitting = _fitting(short, room)
    yield from ("", f"## {title}", *short[:fitting])
    if fitting < len(lines):
        yield f"… and {len(lines) - fitting} more."


def _tokens(title: str, tokens: Sequence[Token], room: int) -> Iterator[str]:
    """Yields a line for each token or, if there is no room, for some of each group."""
    groups: dict[str, list[Token]] = {}
    for token in tokens:
        groups.setdefault(token.name.rpartition(".")[0], []).append(token)
    in_turn = [token for turn in zip_longest(*_by_family(groups)) for token in turn if token]
    lines = {token.name: _line(token) for token in in_turn}
    chosen = set(list(lines)[: _fitting(list(lines.values()), room)])
    yield from ("", f"## {shortened(title, _LONGEST_LINE)}")
    if len(chosen) < len(tokens):
        yield f"{len(chosen)} of {len(tokens)} are shown. {_SAMPLED}"
    yield from (lines[token.name] for token in tokens if token.name in chosen)


def _by_family(groups: Mapping[str, list[Token]]) -> list[list[Token]]:
    """The tokens of each top-level group, taking one from each of its own groups in turn."""
    families: dict[str, list[list[Token]]] = {}
    for name, members in groups.items():
        # A flat file has no groups, so the first word of a name stands for one.
        for part in [members] if name else ([token] for token in members):
            top = part[0].name.partition(".")[0]
            families.setdefault(top if name else top.partition("-")[0], []).append(part)
    return [
        [token for turn in zip_longest(*family) for token in turn if token]
        for family in families.values()
    ]


def _other_themes(themes: Sequence[Theme], default: Theme) -> Iterator[str]:
    """Yields what each theme changes, less what a theme before it has shown."""
    # A theme that makes one choice explains those that combine it with others.
    others = sorted(
        (theme for theme in themes if theme is not default),
        key=lambda theme: len(theme.contexts.items() - default.contexts.items()),
    )
    seen = {(token.name, _shown(token)) for token in default.tokens.values()}
    news: dict[str, list[Token]] = {}
    for theme in others:
        now = {(token.name, _shown(token)): token for token in theme.tokens.values()}
        if fresh := [token for key, token in now.items() if key not in seen]:
            news[theme.name] = fresh
        seen.update(now)
    most = _FOR_THEMES // (4 * _LONGEST_LINE)
    # The smallest go first, so that the others share the room that those do not need.
    waiting = sorted(list(news)[:most], key=lambda name: len(news[name]))
    room = _FOR_THEMES
    for index, name in enumerate(waiting):
        share = room // (len(waiting) - index)
        lines = list(_tokens(f"Values that are new in the theme {name}", news[name], share))
        room -= sum(map(len, lines))
        yield from lines
    if len(news) > most:
        yield f"… and {len(news) - most} more themes with values of their own."
    if len(others) > len(news):
        yield f"\nThemes with only values that an earlier one has: {len(others) - len(news)}."


def _shown(token: Token) -> str:
    return _value_text(token.value) if token.value else "(no value)"


def _value_text(value: Value) -> str:
    data = value.data
    if isinstance(data, Composite):
        return "{" + ", ".join(f"{k}: {_value_text(v)}" for k, v in data.members.items()) + "}"
    if isinstance(data, Series):
        return f"[{', '.join(map(_value_text, data.items))}]"
    return css_text(value)


def _line(token: Token) -> str:
    line = f"{token.name}: {_shown(token)}"
    if token.value and token.value.alias:
        line += f" ← {token.value.alias}"
    if token.notes.get("$deprecated"):
        line += " (deprecated)"
    if token.description:
        line += f" — {shortened(token.description, _LONGEST_DESCRIPTION)}"
    return shortened(" ".join(line.split()), _LONGEST_LINE)


def _contrast(report: ContractCheck) -> list[str]:
    """A line for each pair of colours, with the first theme that has it."""
    found: dict[str, tuple[Pairing, str]] = {}
    for theme, pairs in zip(report.themes, report.pairings, strict=True):
        for pair in pairs:
            front = f"{pair.token.name} {color_text(pair.color)}"
            back = f"{pair.surface.name} {color_text(pair.background)}"
            found.setdefault(f"{front} on {back}", (pair, theme.name and f" ({theme.name})"))
    ordered = sorted(found.items(), key=lambda each: -each[1][0].required / each[1][0].ratio)
    return [
        f"{colors}: {shown(pair.ratio)}, {pair.verdict}{theme}" for colors, (pair, theme) in ordered
    ]
