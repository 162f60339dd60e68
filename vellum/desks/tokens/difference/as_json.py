"""A difference as `--json` gives it. Nothing is left out."""

from collections.abc import Iterable

from vellum.desks.tokens.difference.model import Difference, Edit, PairChange, TokenChange
from vellum.desks.tokens.difference.spelling import shown
from vellum.desks.tokens.model import Token
from vellum.desks.tokens.pairings import Pairing


def as_json(difference: Difference) -> dict[str, object]:
    return {
        "changed": not difference.is_empty,
        "layout_only": difference.is_layout_only,
        "summary": difference.summary,
        "tokens": [_token_change(change) for change in difference.tokens],
        "themes": [
            {"theme": name, "change": what, "compared_with": base or None}
            for name, what, base in difference.theme_changes
        ],
        "contrast": [_pair_change(change) for change in difference.pairs],
        "breaking": [
            {"issue": issue, "names": names, "themes": _named(themes)}
            for issue, names, themes in difference.breaks
        ],
        "files": [
            {"file": path, "change": what, "edits": _edits(edits), "lines": lines}
            | ({"moved_from": moved_from} if moved_from else {})
            for path, what, edits, lines, moved_from in difference.files
        ],
    }


def _named(themes: Iterable[str]) -> list[str]:
    return [name for name in themes if name]


def _edits(edits: Iterable[Edit]) -> list[dict[str, str]]:
    return [edit._replace(name=edit.name or "value")._asdict() for edit in edits]


def _token(token: Token | None) -> dict[str, object] | None:
    if token is None:
        return None
    value = token.value
    return {
        "name": token.name,
        "type": token.type,
        "value": shown(value._replace(alias="")) if value else None,
        "alias": (value.alias or None) if value else None,
        "file": token.place.source.file,
    }


def _token_change(change: TokenChange) -> dict[str, object]:
    return {
        "token": change.name,
        "changes": change.kinds,
        "themes": _named(change.themes),
        "before": _token(change.before),
        "after": _token(change.after),
        "details": _edits(change.details),
        "aliases": [
            {"before": _token(before), "after": _token(after), "themes": _named(themes)}
            for before, after, themes in change.followers
        ],
    }


def _measure(pair: Pairing | None) -> dict[str, object] | None:
    if pair is None:
        return None
    return {"ratio": pair.ratio, "required": pair.required, "ok": pair.passes, "wcag": pair.wcag}


def _pair_change(change: PairChange) -> dict[str, object]:
    return {
        "token": change.pair.token.name,
        "on": change.pair.surface.name,
        "themes": _named(change.themes),
        "before": _measure(change.before),
        "after": _measure(change.after),
    }
