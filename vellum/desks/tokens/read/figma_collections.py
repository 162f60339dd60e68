"""Puts Figma's files together as collections, names those, and keeps their variables apart."""

import posixpath
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Any

from vellum.core.wording import slug
from vellum.desks.tokens.read.figma import (
    ALIAS,
    SCOPES,
    VARIABLE_ID,
    alias_data,
    alias_target,
    is_per_cent,
)
from vellum.desks.tokens.read.file_rules import token_figma
from vellum.desks.tokens.read.notation import Flaws
from vellum.desks.tokens.read.stacks import Layer, Modifier, Stack, likely_default, plain_stack
from vellum.desks.tokens.read.tree import TokenGroup, WrittenToken, extensions_of
from vellum.desks.tokens.schemes import scheme_called

_Variables = dict[str, WrittenToken]


@dataclass(eq=False)
class _Collection:
    modes: dict[str, TokenGroup]
    variables: _Variables
    """As its first mode has them."""
    name: str = ""
    prefix: str = ""
    """The group that its variables move into, if they must."""

    @property
    def first(self) -> TokenGroup:
        return next(iter(self.modes.values()))


def mode_name(tree: TokenGroup) -> str:
    """The mode that a file was exported from, or nothing if it is not such a file."""
    name = extensions_of(tree.notes).get("com.figma.modeName")
    return name.strip() if isinstance(name, str) else ""


def collection_stacks(trees: Sequence[TokenGroup], flaws: Flaws) -> list[Stack]:
    """A stack for each collection. The files do not name theirs, but share its variables."""
    collections = _gathered(trees)
    for collection in collections:
        collection.name = _name(collection, collections)
    _give_prefixes(collections, flaws)
    with_modes = [each for each in collections if len(each.modes) > 1]
    return [_stack(each, _modifier_name(each, with_modes), collections) for each in collections]


def _walk(group: TokenGroup, prefix: str = "") -> Iterator[tuple[str, WrittenToken]]:
    for name, child in group.children.items():
        if isinstance(child, TokenGroup):
            yield from _walk(child, f"{prefix}{name}.")
        else:
            yield f"{prefix}{name}", child


def _folder(tree: TokenGroup) -> str:
    return posixpath.dirname(tree.place.source.file)


def _said(entry: WrittenToken, key: str) -> Any:
    return extensions_of(entry.notes).get(key)


def _gathered(trees: Sequence[TokenGroup]) -> list[_Collection]:
    collections: list[_Collection] = []
    for tree in trees:
        variables = dict(_walk(tree))
        fitting = [each for each in collections if _is_mode_of(each, tree, variables)]
        beside = [each for each in fitting if _folder(each.first) == _folder(tree)]
        if fitting:
            (beside or fitting)[0].modes[mode_name(tree)] = tree
        else:
            collections.append(_Collection({mode_name(tree): tree}, variables))
    return collections


def _is_mode_of(collection: _Collection, tree: TokenGroup, variables: _Variables) -> bool:
    known = collection.variables
    shared = variables.keys() & known.keys()
    if mode_name(tree) in collection.modes or 2 * len(shared) <= min(len(variables), len(known)):
        return False
    # Two scales may both be `sm`, `md` and `lg`. One sign of that alone may be an edit or a copy.
    signs = [
        all(_said(variables[name], key) != _said(known[name], key) for name in shared)
        for key in (VARIABLE_ID, SCOPES)
    ]
    return sum(signs) + (_folder(tree) != _folder(collection.first)) < 2


def _name(collection: _Collection, collections: Sequence[_Collection]) -> str:
    """The name of a folder of its own, or else what aliases call it. Empty if neither tells."""
    others = [each for each in collections if each is not collection]
    folder = _folder(collection.first)
    if all(_folder(each.first) != folder for each in others):
        return slug(posixpath.basename(folder))
    called: Counter[str] = Counter()
    for other in others:
        for entry in other.variables.values():
            target, owner = alias_data(entry)
            is_only_owner = all(target not in each.variables for each in others)
            if owner and target in collection.variables and is_only_owner:
                called[slug(owner)] += 1
    return called.most_common(1)[0][0] if called else ""


def _modifier_name(collection: _Collection, with_modes: Sequence[_Collection]) -> str:
    if len(with_modes) == 1:
        return "mode"
    has_dark = "dark" in map(scheme_called, collection.modes)
    return collection.name or ("mode" if has_dark else slug(" ".join(list(collection.modes)[:2])))


def _clash(one: _Variables, other: _Variables) -> str:
    """A name that means different things in the two. A second export of a variable does not."""
    for name in one:
        if name in other:
            identity = _said(one[name], VARIABLE_ID)
            if identity is None or identity != _said(other[name], VARIABLE_ID):
                return name
    for tokens, grouped in ((one, other), (other, one)):
        for name in grouped:
            group = name
            while group := group.rpartition(".")[0]:
                if group in tokens:
                    return group
    return ""


def _placed(collection: _Collection) -> _Variables:
    if not collection.prefix:
        return collection.variables
    return {f"{collection.prefix}.{name}": entry for name, entry in collection.variables.items()}


def _give_prefixes(collections: Sequence[_Collection], flaws: Flaws) -> None:
    """Gives each collection that shares a name with another a group of its own, and says so."""
    clashes: dict[_Collection, tuple[str, _Collection]] = {}
    for one, other in combinations(collections, 2):
        if name := _clash(one.variables, other.variables):
            clashes.setdefault(one, (name, other))
            clashes.setdefault(other, (name, one))
    settled = [each for each in collections if each not in clashes]
    for collection, (name, other) in clashes.items():
        stem = posixpath.basename(collection.first.place.source.file).partition(".")[0]
        wanted = collection.name or slug(stem) or "collection"
        collection.prefix = wanted
        number = 1
        while any(_is_in_the_way(each, collection) for each in settled):
            number += 1
            collection.prefix = f"{wanted}-{number}"
        settled.append(collection)
        issue = (
            f"{other.first.place.source.file} has `{name}` too, so this collection's variables "
            f"are put in a group, as in `{collection.prefix}.{name}`."
        )
        fix = "To choose the name, put its files in a folder of that name, or group them in Figma."
        flaws.add(token_figma, collection.prefix, collection.first.place, issue, fix)


def _is_in_the_way(settled: _Collection, moved: _Collection) -> bool:
    is_taken = settled.prefix == moved.prefix or moved.prefix in _placed(settled)
    return is_taken or bool(_clash(_placed(settled), _placed(moved)))


def _stack(collection: _Collection, modifier_name: str, every: Sequence[_Collection]) -> Stack:
    modes = collection.modes
    trees = modes.values()
    has_per_cents = any(is_per_cent(name, entry) for tree in trees for name, entry in _walk(tree))
    in_per_cent = [tree.place.source.file for tree in trees] if has_per_cents else []
    if any(each.prefix for each in every):
        modes = {name: _moved(tree, collection, every) for name, tree in modes.items()}
    names = tuple(modes)
    stack = plain_stack(modes[names[0]])
    if len(names) > 1:
        modifier = Modifier(modifier_name or "mode", names, likely_default(names))
        stack = Stack(stack.place, [modifier], lambda choice: [Layer(modes[choice[modifier.name]])])
    return stack._replace(in_per_cent=in_per_cent)


def _moved(tree: TokenGroup, collection: _Collection, every: Sequence[_Collection]) -> TokenGroup:
    """A mode under its collection's prefix, with its aliases following what has moved."""
    tree = _mapped(tree, lambda entry: _repointed(entry, collection, every))
    if not collection.prefix:
        return tree
    inner = replace(tree, notes={})
    return TokenGroup(tree.place, notes=tree.notes, children={collection.prefix: inner})


def _mapped(group: TokenGroup, change: Callable[[WrittenToken], WrittenToken]) -> TokenGroup:
    children: dict[str, TokenGroup | WrittenToken] = {
        name: _mapped(child, change) if isinstance(child, TokenGroup) else change(child)
        for name, child in group.children.items()
    }
    return replace(group, children=children)


def _repointed(entry: WrittenToken, own: _Collection, every: Sequence[_Collection]) -> WrittenToken:
    if target := alias_target(entry):
        owners = [each for each in every if target in each.variables]
        owners = [own] if own in owners else owners
        if len(owners) == 1 and owners[0].prefix:
            return entry._replace(raw=f"{{{owners[0].prefix}.{target}}}")
        return entry
    target, called = alias_data(entry)
    owners = [each for each in every if each is not own and target in each.variables]
    named = [each for each in owners if slug(called) in (each.name or None, each.prefix or None)]
    owners = named or [each for each in owners if _may_give(each, target, entry.raw)]
    # An alias whose collection cannot be told keeps the value that Figma wrote for it.
    if len(owners) != 1 or not owners[0].prefix:
        return entry
    path = f"{owners[0].prefix}.{target}".replace(".", "/")
    data = _said(entry, ALIAS) | {"targetVariableName": path}
    extensions = extensions_of(entry.notes) | {ALIAS: data}
    return entry._replace(notes=entry.notes | {"$extensions": extensions})


def _may_give(collection: _Collection, name: str, raw: Any) -> bool:
    """Whether a variable has this value in some mode."""
    for tree in collection.modes.values():
        node: TokenGroup | WrittenToken | None = tree
        for step in name.split("."):
            node = node.children.get(step) if isinstance(node, TokenGroup) else None
        if isinstance(node, WrittenToken) and node.raw == raw:
            return True
    return False
