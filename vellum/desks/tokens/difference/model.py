"""A difference, as every view of it is given it. `compare.compare` makes one."""

import json
from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple

from vellum.core.wording import counted, listed
from vellum.desks.tokens.difference.spelling import members, resolved, shown, written
from vellum.desks.tokens.model import Token
from vellum.desks.tokens.pairings import Pairing

ABSENT = "(none)"


class Kind(StrEnum):
    """What happened to a token."""

    ADDED = "added"
    REMOVED = "removed"
    RENAMED = "renamed"
    RETYPED = "type changed"
    RETARGETED = "alias retargeted"
    CHANGED = "value changed"
    DEPRECATED = "deprecated"
    RESTORED = "no longer deprecated"
    WITHHELD = "no longer exported"
    EXPORTED = "now exported"
    ANNOTATED = "notes changed"


_CHANGED = (Kind.RETYPED, Kind.RETARGETED, Kind.CHANGED, Kind.ANNOTATED)


class Edit(NamedTuple):
    """A named thing's text before and after. `ABSENT` stands where there was or is none."""

    name: str
    before: str
    after: str

    def __str__(self) -> str:
        return f"{self.name}{': ' if self.name else ''}{self.before} → {self.after}"


def edits(before: Mapping[str, str], after: Mapping[str, str]) -> list[Edit]:
    """The entries in which two tables differ."""
    every = (Edit(k, before.get(k, ABSENT), after.get(k, ABSENT)) for k in {**before, **after})
    return [edit for edit in every if before.get(edit.name) != after.get(edit.name)]


def notes_of(notes: Mapping[str, object]) -> dict[str, str]:
    """Each note as JSON, in which the order of keys makes no difference."""
    return {
        name: json.dumps(note, ensure_ascii=False, sort_keys=True) for name, note in notes.items()
    }


class Follower(NamedTuple):
    """A token that was not edited, but refers to one that was."""

    before: Token
    after: Token
    themes: tuple[str, ...]


class TokenChange(NamedTuple):
    """One token's change, in all the themes in which it changed alike."""

    kinds: tuple[Kind, ...]
    before: Token | None
    after: Token | None
    themes: tuple[str, ...]
    followers: tuple[Follower, ...] = ()
    elsewhere: tuple[tuple[Token | None, Token | None], ...] = ()
    """`before` and `after` in each theme but the first, which may have files of their own."""

    @property
    def token(self) -> Token:
        """The token as it is, or as it was if it is gone."""
        token = self.after or self.before
        assert token
        return token

    @property
    def name(self) -> str:
        return self.token.name

    @property
    def details(self) -> list[Edit]:
        """What differs in it: name, type, value (whose edit has no name) or members, and notes."""
        old, new = self.before, self.after
        if not (old and new):
            return []
        found = edits({"name": old.name, "type": old.type}, {"name": new.name, "type": new.type})
        if written(old.value) != written(new.value) or resolved(old.value) != resolved(new.value):
            old_members, new_members = members(old.value), members(new.value)
            by_member = edits(old_members, new_members) if old_members and new_members else []
            found += by_member or [Edit("", shown(old.value), shown(new.value))]
        return found + edits(notes_of(old.notes), notes_of(new.notes))


class ThemeChange(NamedTuple):
    name: str
    what: str
    """`added`, `removed`, or `made the default`."""
    base: str = ""
    """For an added theme, the earlier theme that its tokens are compared with."""


class PairChange(NamedTuple):
    """A contrast pair that is new, gone, or measures otherwise than it did."""

    before: Pairing | None
    after: Pairing | None
    themes: tuple[str, ...]

    @property
    def pair(self) -> Pairing:
        pair = self.after or self.before
        assert pair
        return pair


class Break(NamedTuple):
    """Something that would break code which uses the exports."""

    issue: str
    """A whole sentence."""
    names: tuple[str, ...] = ()
    """The exported names that it concerns, as they were."""
    themes: tuple[str, ...] = ()


class FileChange(NamedTuple):
    """What changed in a file, apart from the token changes that are listed by name."""

    path: str
    what: str
    """`added`, `removed`, `changed`, or `layout` if it says what it said before."""
    edits: tuple[Edit, ...] = ()
    """For JSON, such as the config: each setting that differs."""
    lines: tuple[str, ...] = ()
    """For prose, such as the spec: a unified diff without its header."""
    moved_from: str = ""
    """Its earlier path, if it has been moved or renamed."""


class Difference(NamedTuple):
    """Everything in which two versions differ."""

    themes: tuple[str, ...]
    """The names of the later version's themes."""
    tokens: tuple[TokenChange, ...] = ()
    theme_changes: tuple[ThemeChange, ...] = ()
    pairs: tuple[PairChange, ...] = ()
    breaks: tuple[Break, ...] = ()
    files: tuple[FileChange, ...] = ()
    """Empty when only the tokens were compared."""

    @property
    def _has_substance(self) -> bool:
        said = any(file.what != "layout" for file in self.files)
        return bool(self.tokens or self.theme_changes or self.pairs or self.breaks or said)

    @property
    def is_empty(self) -> bool:
        return not (self._has_substance or self.files)

    @property
    def is_layout_only(self) -> bool:
        return bool(self.files) and not self._has_substance

    def where(self, themes: tuple[str, ...]) -> str:
        """Words for some themes, such as `in dark`. Nothing if there is only one theme."""
        if len(self.themes) < 2 or not themes:
            return ""
        others = [name for name in self.themes if name not in themes]
        if not others:
            return "in every theme"
        if len(others) * 2 < len(themes):
            return f"in every theme but {listed(others)}"
        return f"in {listed(themes)}"

    @property
    def summary(self) -> str:
        """One sentence, such as `1 token changed, 3 aliases follow and 1 file changed.`"""
        if self.is_empty:
            return "Nothing has changed."
        if self.is_layout_only:
            return "Only the layout has changed: every token, setting and word is as it was."
        names: dict[str, set[str]] = {}
        for change in self.tokens:
            what = "changed" if change.kinds[0] in _CHANGED else change.kinds[0].value
            names.setdefault(what, set()).add(change.name)
        parts = [f"{counted(len(each), 'token')} {what}" for what, each in names.items()]
        for what in dict.fromkeys(theme.what for theme in self.theme_changes):
            number = sum(theme.what == what for theme in self.theme_changes)
            parts.append(f"{counted(number, 'theme')} {what}")
        followers = {each.after.name for change in self.tokens for each in change.followers}
        files = [file for file in self.files if file.what != "layout"]
        for number, one, many in (
            (len(followers), "alias follows", "aliases follow"),
            (len(self.pairs), "contrast pair is touched", "contrast pairs are touched"),
            (len(files), "file has other changes", "files have other changes"),
            (len(self.breaks), "change would break a consumer", "changes would break a consumer"),
        ):
            if number:
                parts.append(counted(number, one, many))
        return f"{listed(parts)}."
