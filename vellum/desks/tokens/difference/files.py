"""What changed in the files besides the tokens, so that nothing in them changes unseen."""

import json
import posixpath
import re
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from difflib import unified_diff
from typing import Any, NamedTuple

from vellum.core.patterns import regex
from vellum.core.storage.files import Files
from vellum.core.text.decoding import decode_roughly
from vellum.desks.tokens.contract import ContractCheck
from vellum.desks.tokens.difference.compare import compare
from vellum.desks.tokens.difference.model import (
    ABSENT,
    Difference,
    Edit,
    FileChange,
    Kind,
    TokenChange,
)
from vellum.desks.tokens.model import Token
from vellum.desks.tokens.read.notation import Flaws
from vellum.desks.tokens.read.shelf import load_json

Trail = tuple[str, ...]
_MISSING = object()
_TOLD_WITH_A_TOKEN = ("$value", "value", "$type", "type", "$description", "$deprecated")
"""The members of a token that its own entry in the difference accounts for."""
_STRING_OR_COMMENT = regex(
    r"""
      " (?: [^"\\] | \\. )*+ " | ' (?: [^'\\] | \\. )*+ '
    | (?P<comment> // [^\n]*+ | /\* .*? \*/ )
    """,
    re.DOTALL | re.VERBOSE,
)


class Version(NamedTuple):
    """Some tokens at one time, with every file that belongs to them."""

    files: Files
    paths: Sequence[str]
    report: ContractCheck

    def text(self, path: str) -> str:
        return decode_roughly(self.files.data(path)) if path else ""

    def data(self, path: str) -> dict[str, Any] | None:
        """What a JSON file holds. None for prose, and for a file that cannot be parsed."""
        if not path:
            return {}
        parsed = None if path.endswith(".md") else load_json(self.files, path, Flaws())
        return parsed[1] if parsed else None


def difference_between(before: Version, after: Version, *, tells_moves: bool = False) -> Difference:
    """The whole difference: the tokens, then whatever else is not the same in the files.

    `tells_moves` is for two versions of one design, in which another path is itself a change.
    """
    difference = compare(before.report, after.report)
    found = []
    pairs = _paired(before, after)
    now_at = dict(pairs)
    for old, new in pairs:
        moved_from = old if tells_moves and new and old != new else ""
        if old and new and before.text(old) == after.text(new):
            if moved_from:
                found.append(FileChange(new, "layout", moved_from=moved_from))
            continue
        told = set(_told_trails(difference.tokens, old, new))
        change = _file_change(before, old, after, new, told)
        edits = tuple(each for each in change.edits if not _follows_a_move(each, old, new, now_at))
        is_retargeted = edits != change.edits
        if is_retargeted and not (edits or change.lines):
            change = change._replace(what="layout")
        # A file whose every change is told under a token's name needs no entry of its own.
        is_told = change.what == "layout" and before.data(old) != after.data(new)
        if moved_from or is_retargeted or not is_told:
            found.append(change._replace(edits=edits, moved_from=moved_from))
    return difference._replace(files=tuple(found))


def _follows_a_move(edit: Edit, old: str, new: str, now_at: Mapping[str, str]) -> bool:
    """Whether it only keeps a `$ref` in the file `old`, now `new`, on the file that it named."""
    if not edit.name.endswith("$ref") or ABSENT in (edit.before, edit.after):
        return False

    def named(spelt: str, file: str) -> tuple[str, str]:
        path, _, pointer = str(json.loads(spelt)).partition("#")
        return posixpath.normpath(posixpath.join(posixpath.dirname(file), path)), pointer

    path, pointer = named(edit.before, old)
    return (now_at.get(path), pointer) == named(edit.after, new)


def _paired(before: Version, after: Version) -> list[tuple[str, str]]:
    """Each file's earlier and later path, matched by how they end or what they hold.

    "" stands for none.
    """
    olds, news = list(before.paths), list(after.paths)
    pairs = []
    steps = {path: path.split("/") for path in (*olds, *news)}
    for length in range(max(map(len, steps.values()), default=0), 0, -1):
        for new in list(news):
            ending = steps[new][-length:]
            if old := next((path for path in olds if steps[path][-length:] == ending), None):
                pairs.append((old, new))
                olds.remove(old)
                news.remove(new)
    unnamed = {_held(before, old): old for old in olds} if news else {}
    for new in list(news):
        if unnamed and (old := unnamed.pop(_held(after, new), None)):
            pairs.append((old, new))
            olds.remove(old)
            news.remove(new)
    for old, new in zip(_sole_tokens(olds, before), _sole_tokens(news, after), strict=False):
        pairs.append((old, new))
        olds.remove(old)
        news.remove(new)
    return [*pairs, *(("", new) for new in news), *((old, "") for old in olds)]


def _held(version: Version, path: str) -> str:
    data = version.data(path)
    return version.text(path) if data is None else _spelt(data)


def _sole_tokens(paths: Sequence[str], version: Version) -> list[str]:
    """The version's token file, if it has only one and that is among these paths."""
    own = [path for path in version.report.paths if path != version.report.config.file]
    return own if len(own) == 1 and own[0] in paths else []


def _told_trails(changes: Iterable[TokenChange], old: str, new: str) -> Iterator[Trail]:
    """Where in one file stands what the token changes already tell."""

    def trails(token: Token | None, path: str, is_whole: bool) -> Iterator[Trail]:
        if token and token.place.source.file == path:
            trail = tuple(map(str, token.place.trail))
            # What could not be read is told only by the file's own text.
            if token.value and is_whole:
                yield trail
            elif token.value:
                yield from ((*trail, key) for key in (*_TOLD_WITH_A_TOKEN, *token.notes))

    for change in changes:
        if change.kinds in ((Kind.WITHHELD,), (Kind.EXPORTED,)):
            continue
        is_whole = not (change.before and change.after and change.before.name == change.after.name)
        for before, after in ((change.before, change.after), *change.elsewhere):
            yield from trails(before, old, is_whole)
            yield from trails(after, new, is_whole)
        if is_whole:  # The aliases of a renamed token are written anew.
            for follower in change.followers:
                yield from trails(follower.after, new, is_whole=False)


def _file_change(
    before: Version, old: str, after: Version, new: str, told: set[Trail]
) -> FileChange:
    old_text, new_text = before.text(old), after.text(new)
    old_data, new_data = before.data(old), after.data(new)
    edits: tuple[Edit, ...] = ()
    if old_data is None or new_data is None:
        is_same = old_text.split() == new_text.split()
        lines = () if is_same else _changed_lines(old_text.splitlines(), new_text.splitlines())
    else:
        leading = {trail[:length] for trail in told for length in range(len(trail))}
        edits = tuple(_edits(old_data, new_data, (), told, leading))
        lines = _changed_lines(_comments(old_text), _comments(new_text))
    if not (old and new):
        return FileChange(old or new, "added" if new else "removed", edits, lines)
    return FileChange(new, "changed" if edits or lines else "layout", edits, lines)


def _changed_lines(before: Sequence[str], after: Sequence[str]) -> tuple[str, ...]:
    return tuple(unified_diff(before, after, n=1, lineterm=""))[2:]


def _comments(text: str) -> list[str]:
    found = (each["comment"] for each in _STRING_OR_COMMENT.finditer(text))
    return [" ".join(comment.split()) for comment in found if comment]


def _spelt(data: object) -> str:
    return ABSENT if data is _MISSING else json.dumps(data, ensure_ascii=False, sort_keys=True)


def _edits(
    old: object, new: object, trail: Trail, told: Container[Trail], leading: Container[Trail]
) -> Iterator[Edit]:
    """Yields where two JSON values differ, except at the trails that are `told` elsewhere."""
    if trail in told or _spelt(old) == _spelt(new):
        return
    if trail in leading:  # A group that came or went is looked into, for what is told of it.
        old, new = ({} if each is _MISSING else each for each in (old, new))
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        old, new = dict(enumerate(old)), dict(enumerate(new))
    name = ".".join(trail)
    if isinstance(old, dict) and isinstance(new, dict):
        for key in {**old, **new}:
            below = (*trail, str(key))
            yield from _edits(old.get(key, _MISSING), new.get(key, _MISSING), below, told, leading)
    elif isinstance(old, list) and isinstance(new, list):
        yield from _list_edits(name, list(map(_spelt, old)), list(map(_spelt, new)))
    else:
        yield Edit(name, _spelt(old), _spelt(new))


def _list_edits(name: str, old: list[str], new: list[str]) -> Iterator[Edit]:
    """Yields the items that went and came or, if the others' order changed too, the whole list."""
    if [item for item in old if item in new] != [item for item in new if item in old]:
        yield Edit(name, f"[{', '.join(old)}]", f"[{', '.join(new)}]")
        return
    yield from (Edit(name, item, ABSENT) for item in old if item not in new)
    yield from (Edit(name, ABSENT, item) for item in new if item not in old)
