"""Applies the contract to loaded themes, less what the config excludes or dismisses."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from vellum.core.checks.finding import Finding, Location, Severity
from vellum.desks.tokens.config import TokensConfig
from vellum.desks.tokens.csstext import css_text, has_text
from vellum.desks.tokens.dismissals import TokenDismissal
from vellum.desks.tokens.leaving_out import without
from vellum.desks.tokens.model import Profile, Theme
from vellum.desks.tokens.name_patterns import matching_or_within
from vellum.desks.tokens.pairings import Measured, Pairing, measure
from vellum.desks.tokens.read import file_rules, notation
from vellum.desks.tokens.read.notation import Flaws
from vellum.desks.tokens.rules import contract as rules
from vellum.desks.tokens.rules import contrast, set_aside
from vellum.desks.tokens.themed import said_once

_ABOUT_FILES = (notation.token_json.id, file_rules.token_resolver.id, file_rules.token_set.id)
_WAYS_OUT = "To go on as it is, use `exclude` or `vellum tokens dismiss`."
_WAY_OUT = "To go on without it, use `exclude`."


class Ruling(NamedTuple):
    """A finding as its rule made it, in one theme, and the dismissal that covers it if any."""

    theme: str
    finding: Finding
    dismissal: TokenDismissal | None


class SetAside(NamedTuple):
    """What does not count, and the findings that could be dismissed."""

    left_out: Mapping[str, str] = {}
    """Each token that is not exported, and why: `excluded`, `dismissed` or `no value`."""
    rulings: Sequence[Ruling] = ()

    def to_json(self) -> dict[str, object]:
        dismissed = [
            {"key": found.key, "theme": theme or None, "issue": found.issue, "reason": by.reason}
            for theme, found, by in self.rulings
            if by
        ]
        return {"left_out": dict(self.left_out), "dismissed": dismissed}


class Judged(NamedTuple):
    themes: tuple[Theme, ...]
    """Without the tokens that are left out."""
    pairings: list[list[Pairing]]
    findings: list[Finding]
    set_aside: SetAside


def judge(
    themes: Sequence[Theme],
    file_findings: Sequence[Finding],
    config: TokensConfig,
    profile: Profile,
    whole: bool,
) -> Judged:
    """Judges every theme.

    Only a `whole` theme must have every group, since loose files may be a part of a design.
    """
    if not themes:
        return Judged((), [], list(file_findings), SetAside())
    excluded, findings = _exclusions(themes, file_findings, config)
    findings += (
        _with_ways_out(finding._replace(dismissible=False))
        for finding in file_findings
        if _subject(finding) not in excluded
    )
    rulings: list[Ruling] = []
    for theme in themes:
        misread = (*theme.findings, *rules.out_of_range(theme, config))
        rulings += _rulings(theme, (f for f in misread if _subject(f) not in excluded), config)
    left_out = _left_out(themes, rulings, excluded)
    unvalued = [name for name, why in left_out.items() if why == "no value"]
    findings += set_aside.token_left_out(
        next(theme.tokens[name] for theme in themes if name in theme.tokens) for name in unvalued
    )
    if config.pairs:
        colors = {n for theme in themes for n, t in theme.tokens.items() if t.type == "color"}
        findings += contrast.token_pair(config, colors)
    known = {name for theme in themes for name in theme.tokens} if config.pairs else set()
    kept = tuple(without(theme, left_out) for theme in themes)
    pairings = []
    for theme in kept:
        measured = measure(theme, config, profile)
        pairings.append(measured.pairs)
        rulings += _rulings(theme, _against_contract(theme, config, measured, known, whole), config)
    reported = _as_reported(rulings, config, left_out)
    findings += said_once(themes, (reported.get(theme.name, ()) for theme in themes))
    return Judged(kept, pairings, findings, SetAside(left_out, rulings))


def _subject(finding: Finding) -> str:
    """The token or group that a finding is about. Empty if it is about a file, or the whole."""
    name = finding.key.partition(":")[2]
    is_about_file = finding.technique in _ABOUT_FILES
    return name if name == finding.location.quote and not is_about_file else ""


def _exclusions(
    themes: Sequence[Theme], file_findings: Sequence[Finding], config: TokensConfig
) -> tuple[dict[str, None], list[Finding]]:
    """The names that are excluded, and a finding on each pattern."""
    if not config.exclude:
        return {}, []
    known = dict.fromkeys(name for theme in themes for name in theme.tokens)
    # What is too malformed to be a token has only a finding to show for it.
    faulty = (*file_findings, *(found for theme in themes for found in theme.findings))
    names = [*(known | dict.fromkeys(filter(None, map(_subject, faulty))))]
    excluded: dict[str, None] = {}
    findings = []
    for pattern in dict.fromkeys(config.exclude):
        matches = matching_or_within(pattern, names)
        excluded |= dict.fromkeys(matches)
        where = config.location("exclude") if config.file else Location(themes[0].place.source.file)
        findings += set_aside.token_exclude(pattern, matches, names, where)
    return excluded, findings


def _rulings(theme: Theme, findings: Iterable[Finding], config: TokensConfig) -> list[Ruling]:
    rulings = []
    for found in findings:
        token = theme.tokens.get(_subject(found))
        finding = found._replace(dismissible=found.dismissible and token is not None)
        if token and token.value and not finding.facts and has_text(token.value):
            finding = finding._replace(facts=f"is {css_text(token.value)}")
        covering = (each for each in config.dismissed if each.covers(theme.name, finding))
        rulings.append(Ruling(theme.name, finding, next(covering, None)))
    return rulings


def _left_out(
    themes: Sequence[Theme], rulings: Sequence[Ruling], excluded: Iterable[str]
) -> dict[str, str]:
    """Why each token is left out. It goes from every theme, lest one show another's value."""
    left_out = dict.fromkeys(excluded, "excluded")
    errors = [ruling for ruling in rulings if ruling.finding.severity is Severity.BLOCKER]
    left_out |= {_subject(error.finding): "dismissed" for error in errors if error.dismissal}
    # While an error stands, a token without a value may be waiting for that to be mended.
    if left_out and all(error.dismissal for error in errors):
        for theme in themes:
            for name, token in theme.tokens.items():
                if token.value is None:
                    left_out.setdefault(name, "no value")
    return left_out


def _against_contract(
    theme: Theme, config: TokensConfig, measured: Measured, known: Collection[str], whole: bool
) -> Iterator[Finding]:
    if whole:
        yield from rules.token_group(theme, config)
        yield from rules.token_scale(theme, config)
    elif theme.tokens:
        yield from contrast.contrast_unchecked(theme, config, measured)
    else:
        flaws = Flaws()
        flaws.add(
            notation.token_shape, "", theme.place, "There are no tokens here.", "Name a token file."
        )
        yield from flaws.findings
    yield from rules.token_role(theme, config, known, whole)
    yield from rules.token_group_type(theme, config)
    yield from contrast.token_surface(theme, config, measured)
    yield from contrast.contrast_text(measured.pairs)
    yield from contrast.contrast_accent(measured.pairs)
    yield from contrast.contrast_graphic(measured.pairs)
    yield from contrast.contrast_unmeasured(measured, config, known, whole)


def _as_reported(
    rulings: Iterable[Ruling], config: TokensConfig, left_out: Collection[str]
) -> dict[str, list[Finding]]:
    """Each theme's findings as the person reads them. A dismissed one becomes a note."""
    reported: dict[str, list[Finding]] = {}
    dismissed = {(each.key, theme) for each in config.dismissed for theme in each.seen}
    for theme, found, dismissal in rulings:
        if dismissal:
            [finding] = set_aside.token_dismissed(found, dismissal, _subject(found) in left_out)
        elif (found.key, theme) in dismissed:
            lapsed = f"{found.issue} It has got worse or changed since it was dismissed."
            finding = _with_ways_out(found._replace(issue=lapsed))
        else:
            finding = _with_ways_out(found)
        reported.setdefault(theme, []).append(finding._replace(facts=""))
    return reported


def _with_ways_out(finding: Finding) -> Finding:
    """Adds to the fix of an error on one token how to get past it."""
    if finding.severity is not Severity.BLOCKER or not _subject(finding):
        return finding
    if finding.technique in (rules.token_scale.id, contrast.token_surface.id):
        return finding
    return finding._replace(fix=f"{finding.fix} {_WAYS_OUT if finding.dismissible else _WAY_OUT}")
