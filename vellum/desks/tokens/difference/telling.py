"""A difference in words, as lines that the terminal, the app and a judge's prompt all show."""

import json
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from vellum.core.wording import counted, listed, shortened
from vellum.desks.contrast import shown as shown_ratio
from vellum.desks.contrast import solid
from vellum.desks.tokens.difference.model import (
    ABSENT,
    Difference,
    Edit,
    FileChange,
    Kind,
    PairChange,
    TokenChange,
    notes_of,
)
from vellum.desks.tokens.difference.spelling import shown
from vellum.desks.tokens.model import Token
from vellum.desks.tokens.pairings import Pairing

USUAL_LIMIT = 12
"""How many of a change's aliases, and of the pairs that pass, are named. No edit is left out."""
_LONGEST_LOSS = 200
_PLAIN = {Kind.CHANGED, Kind.ANNOTATED}
_FILE_WORDS = {"layout": "only its layout changed", "added": "new", "removed": "gone"}


class Swatch(NamedTuple):
    """A few cells in a style such as `#ffffff on #1a1410`."""

    text: str
    style: str = ""


class Told(NamedTuple):
    """One line. Its swatches, of before and after, only repeat what its text says."""

    text: str
    depth: int = 0
    tone: Literal["", "title", "good", "bad", "quiet"] = ""
    swatches: tuple[Swatch, ...] = ()


def told(difference: Difference, limit: int | None = USUAL_LIMIT) -> Iterator[Told]:
    """Yields the summary, then each section that has anything in it."""
    yield Told(difference.summary)
    tokens = (line for change in difference.tokens for line in _token(difference, change, limit))
    sections = {
        "Would break a consumer": _breaks(difference),
        "Themes": _themes(difference),
        "Tokens": tokens,
        "Contrast": _pairs(difference, limit),
        "Other changes": (line for file in difference.files for line in _file(file, limit)),
    }
    for title, section in sections.items():
        # A line end in a name or a value must not begin a line that seems to be vellum's.
        if lines := [line._replace(text="\\n".join(line.text.splitlines())) for line in section]:
            yield from (Told(""), Told(title, tone="title"), *lines)


def as_text(difference: Difference) -> str:
    return "\n".join("  " * line.depth + line.text for line in told(difference))


def _placed(text: str, difference: Difference, themes: tuple[str, ...]) -> str:
    where = difference.where(themes)
    return f"{text} ({where})" if where else text


def _breaks(difference: Difference) -> Iterator[Told]:
    for each in difference.breaks:
        where = difference.where(each.themes)
        yield Told(f"{each.issue[:-1]} ({where})." if where else each.issue, 1, "bad")


def _themes(difference: Difference) -> Iterator[Told]:
    for name, what, base in difference.theme_changes:
        compared = f"; its tokens are compared with those of {base}" if base else ""
        yield Told(f"{name}: {what}{compared}", 1)


def _color_swatches(*tokens: Token | None) -> tuple[Swatch, ...]:
    colors = [token.color if token else None for token in tokens]
    if not any(colors):
        return ()
    return tuple(Swatch("████", solid(c, None)) if c else Swatch("    ") for c in colors)


def _token(difference: Difference, change: TokenChange, limit: int | None) -> Iterator[Told]:
    token = change.token
    details = [edit for edit in change.details if edit.name != "name"]
    said = [kind.value for kind in change.kinds if kind not in _PLAIN]
    if change.before and Kind.RENAMED in change.kinds:
        said[0] = f"renamed from {change.before.name}"
    if change.before and change.after:
        said += (str(edit) for edit in details if not edit.name)
    else:
        said.append(f"{token.type} {shown(token.value)}")
    text = f"{token.name}: {', '.join(said) or listed(change.kinds)}"
    swatches = _color_swatches(change.before, change.after)
    yield Told(_placed(text, difference, change.themes), 1, "", swatches)
    yield from (Told(str(edit), 2) for edit in details if edit.name)
    if change.before is None:
        yield from (Told(f"{name}: {note}", 2) for name, note in notes_of(token.notes).items())
    if names := list(dict.fromkeys(follower.after.name for follower in change.followers)):
        follow = counted(len(names), "alias follows", "aliases follow")
        yield Told(f"{follow}: {_some(names, limit)}", 2, "quiet")


def _some(names: Sequence[str], limit: int | None) -> str:
    left = len(names) - len(names[:limit])
    return listed([*names[:limit], f"{left:,} more"] if left else names)


def _sample(pair: Pairing | None) -> Swatch:
    if pair is None:
        return Swatch("    ")
    return Swatch(" Aa ", f"{solid(pair.color, pair.background)} on {pair.background.hex}")


def _pairs(difference: Difference, limit: int | None) -> Iterator[Told]:
    """Yields every pair that fails, is no longer measured or needs less, then the closest."""
    notable = [each for each in difference.pairs if _is_notable(each)]
    others = [each for each in difference.pairs if not _is_notable(each)]
    others.sort(key=lambda each: each.pair.ratio - each.pair.required)
    for change in (*notable, *others[:limit]):
        before, after, themes = change
        pair = change.pair
        ratios = (f"{shown_ratio(p.ratio)}:1" if p else "not measured" for p in (before, after))
        text = f"{pair.token.name} on {pair.surface.name}: {Edit('', *ratios)}"
        if after:
            text += f", {after.verdict}"
            if before and before.required != after.required:
                text += f" (it needed {before.required:g}:1)"
        tone: Literal["", "bad"] = "bad" if after and not after.passes else ""
        yield Told(_placed(text, difference, themes), 1, tone, (_sample(before), _sample(after)))
    if left := len(others) - len(others[:limit]):
        more = counted(left, "more pair passes", "more pairs pass")
        yield Told(f"{more}, with more to spare.", 1, "quiet")


def _is_notable(change: PairChange) -> bool:
    before, after, _ = change
    return not after or not after.passes or bool(before and after.required < before.required)


def _tokens_in(data: object) -> int:
    count = 0
    waiting = [data]
    while waiting:
        node = waiting.pop()
        if isinstance(node, dict) and ("$value" in node or "value" in node):
            count += 1
        elif isinstance(node, dict | list):
            waiting += node.values() if isinstance(node, dict) else node
    return count


def _in_brief(edit: Edit) -> Edit:
    """An edit that removes much, by its size. Whatever is new is always told in full."""
    if edit.after != ABSENT or len(edit.before) <= _LONGEST_LOSS:
        return edit
    tokens = _tokens_in(json.loads(edit.before))
    brief = counted(tokens, "token") if tokens else shortened(edit.before, _LONGEST_LOSS)
    return edit._replace(before=brief)


def _file(file: FileChange, limit: int | None) -> Iterator[Told]:
    words = f"moved from {file.moved_from}" if file.moved_from else _FILE_WORDS.get(file.what)
    yield Told(f"{file.path}: {words}" if words else file.path, 1)
    edits = file.edits if limit is None else tuple(map(_in_brief, file.edits))
    named = edits[:limit] if file.what == "removed" else edits
    yield from (Told(str(edit), 2) for edit in named)
    if left := len(edits) - len(named):
        yield Told(f"and {left:,} more", 2, "quiet")
    for line in file.lines:
        yield Told(line, 2, "good" if line[0] == "+" else "bad" if line[0] == "-" else "quiet")
