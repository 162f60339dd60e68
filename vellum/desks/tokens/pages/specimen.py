"""The specimen: the tokens at work, in every theme, on a page that needs nothing else."""

from collections.abc import Iterator, Sequence
from string import Template

from vellum.core.checks.finding import Finding
from vellum.core.wording import counted, listed, slug
from vellum.desks.tokens.contract import ContractCheck
from vellum.desks.tokens.csstext import color_text
from vellum.desks.tokens.export.filtering import with_deprecation
from vellum.desks.tokens.export.sheet import Stamp
from vellum.desks.tokens.export.tailwind_names import TailwindNames
from vellum.desks.tokens.model import Theme, Token
from vellum.desks.tokens.pages import samples
from vellum.desks.tokens.pages.listing import Entry, folded, groups, items
from vellum.desks.tokens.pages.looks import default_number, theme_styles
from vellum.desks.tokens.pages.samples import text
from vellum.review.web.resources import resource

_FINDINGS_SHOWN = 50
_MOST_UNFOLDED = 150
"""A system with more tokens than this opens with its groups folded."""
_FEW = 12


def specimen(report: ContractCheck, stamp: Stamp, title: str) -> str:
    """Returns the HTML of the specimen as a page of its own."""
    errors = report.check.failures
    verdict = counted(len(errors), "contract error") if errors else "meets the contract"
    return Template(resource(__package__, "specimen.html")).substitute(
        notice=stamp.notice,
        style=specimen_style(report),
        title=text(title),
        summary=f"{extent(report)} · {verdict} · source {stamp.source[:12]}",
        specimen=specimen_section(report),
        script=resource(__package__, "script/filter.js"),
    )


def extent(report: ContractCheck) -> str:
    """How much there is, as in `1,579 tokens in 5 themes`."""
    tokens = counted(report.token_count, "token")
    return f"{tokens} in {len(report.themes)} themes" if len(report.themes) > 1 else tokens


def specimen_style(report: ContractCheck) -> str:
    sheets = (resource(__package__, name) for name in ("frame.css", "specimen.css"))
    return "\n".join((*sheets, theme_styles(report)))


def specimen_section(report: ContractCheck) -> str:
    """What fails, in any theme; then the switch and the filter; then the chosen theme."""
    return "\n".join(
        (
            '<div id="specimen">',
            *_problems(report),
            _controls(report.themes),
            "<article>",
            *_sections(report),
            '<p id="nothing" hidden>No token in this theme matches.</p>',
            "</article>",
            f'<p class="hint">{_small_print(report)}</p>',
            "</div>",
        )
    )


def _controls(themes: Sequence[Theme]) -> str:
    first = default_number(themes)
    options = "".join(
        f'<option value="{number}"{" selected" if number == first else ""}>{text(theme.name)}'
        "</option>"
        for number, theme in enumerate(themes)
    )
    switch = f'<label>Theme<select id="theme">{options}</select></label>' if themes[1:] else ""
    return (
        f'<div class="controls">{switch}<label id="finding" hidden>Filter<input id="filter" '
        'type="search" placeholder="Name or value" autocomplete="off" autocapitalize="off" '
        'spellcheck="false"></label><button type="button" id="fold" hidden></button>'
        '<span id="matches" class="unseen" role="status"></span></div>'
    )


def _small_print(report: ContractCheck) -> str:
    tokens = [token for theme in report.themes for token in theme.tokens.values()]
    sources = {token.name for token in tokens} - {t.name for t in tokens if not t.is_source}
    fonts = "Typefaces show only if they are installed here; otherwise their fallbacks do."
    if not sources:
        return fonts
    return f"Left out: {counted(len(sources), 'source token')}, for others to refer to. {fonts}"


# What needs attention


def _problems(report: ContractCheck) -> Iterator[str]:
    failing = _failing_pairs(report)
    errors = report.check.failures
    if failing:
        body = items(failing, 1, "cards")
        title = "<strong>Pairs with too little contrast</strong>"
        yield folded(title, len(failing), body, is_open=len(failing) <= _FEW)
    if errors:
        title = "<strong>Contract errors</strong>"
        yield folded(title, len(errors), _findings(errors), is_open=len(errors) <= _FEW)
    if left_out := report.left_out_findings:
        yield folded("Excluded or dismissed", len(left_out), _findings(left_out), is_open=False)
    told = {id(finding) for finding in (*errors, *left_out)}
    if remarks := [finding for finding in report.findings if id(finding) not in told]:
        yield folded("Warnings and remarks", len(remarks), _findings(remarks), is_open=False)


def _findings(findings: Sequence[Finding]) -> str:
    sentences = [f"{finding.issue} {finding.fix}" for finding in findings[:_FINDINGS_SHOWN]]
    if len(findings) > _FINDINGS_SHOWN:
        sentences.append("`vellum tokens check` lists the rest.")
    return f'<ul class="findings">{"".join(f"<li>{text(each)}</li>" for each in sentences)}</ul>'


def _failing_pairs(report: ContractCheck) -> list[Entry]:
    """Each way in which a pair fails, the faintest first, with the themes in which it does."""
    found: dict[tuple[float, str, str], tuple[str, list[str]]] = {}
    for theme, pairs in zip(report.themes, report.pairings, strict=True):
        for pair in pairs:
            if pair.passes:
                continue
            key = (pair.ratio, samples.pair_name(pair), samples.pair_sample(pair))
            if key not in found:
                found[key] = (samples.pair_verdict(pair), [])
            found[key][1].append(theme.name)
    entries = []
    for (_, name, sample), (verdict, themes) in sorted(found.items()):
        where = "every theme" if len(themes) == len(report.themes) else listed(themes)
        look = sample + verdict + (f"<small>in {text(where)}</small>" if report.themes[1:] else "")
        entries.append(Entry("", name, {look: [0]}))
    return entries


# The tokens


def _sections(report: ContractCheck) -> Iterator[str]:
    count = len(report.themes)
    tokens = _tokens(report)
    every = {
        samples.PALETTE: tokens.pop(samples.PALETTE),
        "Contrast": _pairs(report),
        **tokens,
        "Deprecated": _deprecated(report),
    }
    sections = {title: entries for title, entries in every.items() if entries}
    is_small = sum(map(len, sections.values())) <= _MOST_UNFOLDED
    if not is_small:
        links = "".join(f'<a href="#of-{slug(title)}">{title}</a>' for title in sections)
        yield f'<nav aria-label="Kinds of token">{links}</nav>'
    for title, entries in sections.items():
        layout = "cards" if title in (samples.PALETTE, "Contrast") else "rows"
        if title in ("Deprecated", samples.OTHER):
            layout = "cards bare"
        hint = " <small>point at a track, or tap it, to play</small>" if title == "Motion" else ""
        yield f'<section id="of-{slug(title)}"><h3>{title}{hint}</h3>'
        if is_small or len(entries) <= _FEW:
            yield items(entries, count, layout)
        else:
            yield from groups(entries, count, layout, is_open=False)
        yield "</section>"


def _tokens(report: ContractCheck) -> dict[str, list[Entry]]:
    """The entries of each section."""
    sections: dict[str, dict[str, Entry]] = {title: {} for title in samples.SECTIONS}
    for number, theme in enumerate(report.themes):
        name_of = TailwindNames(theme, report.config)
        for token in theme.tokens.values():
            if token.is_source:
                continue
            entries = sections[samples.section_of(token, name_of)]
            if token.name not in entries:
                entries[token.name] = Entry(token.name, _heading(token))
            entry = entries[token.name]
            look = samples.sample(token, name_of) + samples.value_lines(token)
            if _deprecation(theme, token):
                look += '<small class="tag">deprecated</small>'
            entry.add(number, look)
            if token.color:
                entry.colors[number] = color_text(token.color)
    return {title: list(entries.values()) for title, entries in sections.items()}


def _heading(token: Token) -> str:
    about = f'<small class="about">{text(token.description)}</small>' if token.description else ""
    return f"<b>{text(token.name)}</b>{about}"


def _deprecation(theme: Theme, token: Token) -> str:
    """What is said of a deprecated token, by itself or by its nearest group. Otherwise nothing."""
    said = with_deprecation(token, theme).notes.get("$deprecated")
    if not said:
        return ""
    return said if isinstance(said, str) else "No reason is given."


def _deprecated(report: ContractCheck) -> list[Entry]:
    entries: dict[str, Entry] = {}
    for number, theme in enumerate(report.themes):
        for token in theme.tokens.values():
            reason = "" if token.is_source else _deprecation(theme, token)
            if reason:
                entry = Entry(token.name, f"<b>{text(token.name)}</b>")
                entries.setdefault(token.name, entry).add(number, f"<small>{text(reason)}</small>")
    return list(entries.values())


def _pairs(report: ContractCheck) -> list[Entry]:
    entries: dict[str, Entry] = {}
    for number, pairs in enumerate(report.pairings):
        for name, pair in {samples.pair_name(pair): pair for pair in pairs}.items():
            entry = entries.setdefault(name, Entry(pair.token.name, name))
            entry.add(number, samples.pair_sample(pair) + samples.pair_verdict(pair))
    return list(entries.values())
