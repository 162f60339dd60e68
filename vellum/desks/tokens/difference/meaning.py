"""What a design comes to, however it is spelt and whichever file holds each token."""

import json
from collections.abc import Iterable, Mapping

from vellum.core.text.decoding import digest
from vellum.desks.tokens.config import ROLES
from vellum.desks.tokens.contract import ContractCheck
from vellum.desks.tokens.difference.spelling import resolved, written
from vellum.desks.tokens.model import Theme, Token
from vellum.desks.tokens.pairings import Pairing
from vellum.review.rounds.content import data_pieces, pieces_of
from vellum.review.seal import Part


def meaning_of(report: ContractCheck, parts: Iterable[Part]) -> str:
    """One hash for all that would be exported, what was measured, and the prose among `parts`.

    Empty if the tokens fail their checks, since some of them may then not have been read.
    """
    if not (report.themes and report.check.passed):
        return ""
    measured = zip(report.themes, report.pairings, strict=True)
    meaning = {
        "themes": {theme.name: _theme(theme, pairs) for theme, pairs in measured},
        "roles": {role: report.config.group(role) for role in ROLES},
        "export": report.config.export._asdict(),
        "media": list(report.config.export.media),  # Of two queries that match, the later wins.
        "dismissed": {each.key: each.reason for each in report.config.dismissed},
        "prose": [pieces_of(part) for part in parts if part.name.endswith(".md")],
    }
    return digest(json.dumps(meaning, sort_keys=True))


def _theme(theme: Theme, pairs: Iterable[Pairing]) -> dict[str, object]:
    groups = {name: _notes(notes) for name, notes in theme.groups.items()}
    return {
        "is_default": theme.is_default,
        "contexts": dict(theme.contexts),
        "tokens": {name: _token(token) for name, token in theme.tokens.items()},
        "groups": {name: notes for name, notes in groups.items() if notes},
        "pairs": sorted((pair.token.name, pair.surface.name, pair.required) for pair in pairs),
    }


def _token(token: Token) -> tuple[object, ...]:
    color = token.color
    # Beside a colour that hex can spell, a `hex` only says it again.
    fallback = color.fallback if color and not color.has_exact_hex else None
    value = (written(token.value), resolved(token.value), fallback)
    return token.type, value, token.is_source, _notes(token.notes)


def _notes(notes: Mapping[str, object]) -> list[str]:
    """An empty description, or `$deprecated: false`, says nothing."""
    said = {name: note for name, note in notes.items() if note}
    return list(data_pieces(said)) if said else []
