"""A difference as HTML: each change before and after, with what it touches."""

from collections.abc import Iterable, Iterator, Sequence

from vellum.core.wording import counted, listed
from vellum.desks.tokens.contract import ContractCheck
from vellum.desks.tokens.difference.model import Difference, PairChange, TokenChange
from vellum.desks.tokens.difference.telling import Told, told
from vellum.desks.tokens.export.sheet import Naming
from vellum.desks.tokens.export.tailwind_names import TailwindNames
from vellum.desks.tokens.model import Token
from vellum.desks.tokens.pages import samples
from vellum.desks.tokens.pages.listing import folded
from vellum.desks.tokens.pages.looks import default_number
from vellum.desks.tokens.pages.samples import text
from vellum.desks.tokens.pairings import Pairing

_UNFOLDED = 20


def difference_html(difference: Difference, report: ContractCheck) -> str:
    """All of a difference. `report` is of the later version."""
    return "\n".join(_sections(difference, report))


def _sections(difference: Difference, report: ContractCheck) -> Iterator[str]:
    name_of = TailwindNames(report.themes[default_number(report.themes)], report.config)
    yield f'<p class="lead">{text(difference.summary)}</p>'
    yield from _in_words(difference._replace(tokens=(), pairs=(), files=()))
    tokens = [_token(difference, change, name_of, report) for change in difference.tokens]
    yield from _cards("Tokens", tokens)
    pairs = sorted(difference.pairs, key=_urgency)
    yield from _cards("Contrast", [_pair(difference, change) for change in pairs])
    yield from _in_words(Difference(difference.themes, files=difference.files))


def _urgency(change: PairChange) -> tuple[bool, float]:
    """Orders pairs: those that fail or are no longer measured, then the closest."""
    return bool(change.after and change.after.passes), change.pair.ratio - change.pair.required


def _in_words(difference: Difference) -> Iterator[str]:
    """Its sections as the terminal tells them, less the summary."""
    _summary, *lines = told(difference, None)
    yield from (_line(line) for line in lines if line.text)


def _line(line: Told) -> str:
    if line.tone == "title":
        return f"<h3>{text(line.text)}</h3>"
    return f'<p class="told depth-{line.depth} {line.tone}">{text(line.text)}</p>'


def lines_html(lines: Iterable[str]) -> str:
    """The lines of a unified diff."""
    tones = {"+": "good", "-": "bad"}
    return "".join(
        f'<p class="told depth-2 {tones.get(line[:1], "quiet")}">{text(line)}</p>' for line in lines
    )


def _cards(title: str, cards: Sequence[str]) -> Iterator[str]:
    if cards:
        yield f'<h3>{title}</h3><ul class="changes">{"".join(cards[:_UNFOLDED])}</ul>'
    if rest := cards[_UNFOLDED:]:
        body = f'<ul class="changes">{"".join(rest)}</ul>'
        yield folded("The other changes", len(rest), body, is_open=False)


def _sides(before: str, after: str) -> str:
    sides = (("Before", before), ("After", after))
    shown = "".join(f"<div><small>{title}</small>{side}</div>" for title, side in sides)
    return f'<div class="sides">{shown}</div>'


def _side(token: Token | None, name_of: Naming) -> str:
    if token is None:
        return "<code>not there</code>"
    return samples.sample(token, name_of) + samples.value_lines(token)


def _token(
    difference: Difference, change: TokenChange, name_of: Naming, report: ContractCheck
) -> str:
    said = f"{listed(change.kinds)} {difference.where(change.themes)}".strip()
    parts = [f"<b>{text(change.name)}</b><small>{text(said)}</small>"]
    if change.token.description:
        parts.append(f"<small>{text(change.token.description)}</small>")
    parts.append(_sides(_side(change.before, name_of), _side(change.after, name_of)))
    # A long value is cut short above, so its edit is spelt out.
    edits = (edit for edit in change.details if edit.name or len(str(edit)) > samples.VALUE_LENGTH)
    parts += (f"<code>{text(str(edit))}</code>" for edit in edits)
    if names := list(dict.fromkeys(follower.after.name for follower in change.followers)):
        follow = counted(len(names), "alias follows", "aliases follow")
        listing = "".join(f"<code>{text(name)}</code>" for name in names)
        parts.append(f"<details><summary>{follow}</summary>{listing}</details>")
    return f"<li>{''.join(parts)}{_neighbours(change, report)}</li>"


def _neighbours(change: TokenChange, report: ContractCheck) -> str:
    """A button that shows the token's group in the specimen, in a theme in which it changed."""
    if change.token.is_source:
        return ""
    group = change.name.rpartition(".")[0]
    themes = (at for at, theme in enumerate(report.themes) if theme.name in change.themes)
    return (
        '<button type="button" class="if-scripted" data-act="neighbours" '
        f'data-group="{text(f"{group}." if group else "")}" data-in="{next(themes, 0)}">'
        "See its neighbours</button>"
    )


def _measured(pair: Pairing | None) -> str:
    if pair is None:
        return "<code>not measured</code>"
    return samples.pair_sample(pair) + samples.pair_verdict(pair)


def _pair(difference: Difference, change: PairChange) -> str:
    where = f"<small>{text(difference.where(change.themes))}</small>"
    sides = _sides(_measured(change.before), _measured(change.after))
    return f"<li>{samples.pair_name(change.pair)}{where}{sides}</li>"
