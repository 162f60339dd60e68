"""Merges trees of tokens, applies `$extends`, and lays the result out flat."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any
from urllib.parse import unquote

from vellum.core import limits
from vellum.core.checks.errors import LimitError
from vellum.desks.ordering import dependency_order, loop_text
from vellum.desks.tokens.read import notation
from vellum.desks.tokens.read.notation import Flaws
from vellum.desks.tokens.read.tree import TokenGroup, WrittenToken

NamePath = tuple[str, ...]
"""The names that lead to a token or a group, such as `("color", "text")`."""
Node = TokenGroup | WrittenToken


def pointer_steps(pointer: Any) -> list[str] | None:
    """The steps of an RFC 6901 pointer into this document, or None for any other reference."""
    if not isinstance(pointer, str) or not pointer.startswith("#/"):
        return None
    steps = unquote(pointer[2:]).split("/")
    return [step.replace("~1", "/").replace("~0", "~") for step in steps]


def _handed_down(group: TokenGroup) -> dict[str, Node]:
    """A group's children, each with its `$deprecated` unless it says otherwise itself."""
    if not group.notes.get("$deprecated"):
        return group.children
    children: dict[str, Node] = {}
    for name, child in group.children.items():
        notes = {"$deprecated": group.notes["$deprecated"]} | child.notes
        if isinstance(child, TokenGroup):
            children[name] = replace(child, notes=notes)
        else:
            children[name] = child._replace(notes=notes)
    return children


class GroupMerger:
    """Merges, extends and walks trees of tokens, up to a limit.

    It counts its steps, since groups that extend each other can double at every level.
    """

    def __init__(self, flaws: Flaws) -> None:
        self._flaws = flaws
        self._steps = 0

    def _count(self, group: TokenGroup, path: NamePath) -> None:
        self._steps += len(group.children)
        if self._steps > limits.TOKENS or len(path) > limits.JSON_DEPTH:
            limit = f"{limits.TOKENS:,} tokens and groups, {limits.JSON_DEPTH} levels deep"
            cause = f"With its groups extended, it is past the limit of {limit}."
            raise LimitError(cause, "Split it.", file=group.place.source.file)

    def merged(
        self,
        base: TokenGroup,
        over: TokenGroup,
        clash: Callable[[NamePath, Node, Node], None] | None = None,
        path: NamePath = (),
    ) -> TokenGroup:
        """Returns a tree with `over` laid on `base`, and changes neither.

        Groups are merged. Anything else in `over` replaces what `base` has, and `clash` is told.
        """
        self._count(over, path)
        children = dict(base.children)
        for name, child in over.children.items():
            below = children.get(name)
            if isinstance(below, TokenGroup) and isinstance(child, TokenGroup):
                children[name] = self.merged(below, child, clash, (*path, name))
                continue
            if below is not None and clash:
                clash((*path, name), below, child)
            children[name] = child
        return TokenGroup(
            place=over.place,
            type=over.type or base.type,
            extends=over.extends or base.extends,
            notes=base.notes | over.notes,
            children=children,
        )

    def walk(self, group: TokenGroup, path: NamePath = ()) -> Iterator[tuple[NamePath, Node]]:
        """Yields every group and token in order. Each inherits a `$type` and a `$deprecated`."""
        self._count(group, path)
        yield path, group
        for name, child in _handed_down(group).items():
            if isinstance(child, TokenGroup):
                if group.type and not child.type:
                    child = replace(child, type=group.type)
                yield from self.walk(child, (*path, name))
            elif group.type and not child.group_type:
                yield (*path, name), child._replace(group_type=group.type)
            else:
                yield (*path, name), child

    def extended(self, root: TokenGroup) -> TokenGroup:
        """Returns the tree with every `$extends`, and every `$ref` to a group, filled in."""
        targets = dict(self._targets(root, root, ()))
        if not targets:
            return root
        root = self._copied(root)
        order, loops = dependency_order(_prerequisites(targets))
        for loop in loops:
            names = [".".join(path) for path in loop]
            issue = f"Groups extend one another in a loop: {loop_text(names)}."
            place = (_at(root, loop[0]) or root).place
            self._flaws.add(notation.token_cycle, names[0], place, issue, "Remove one `$extends`.")
        looped = {path for loop in loops for path in loop}
        for path in order:
            if path not in looped:
                self._extend(root, path, targets[path])
        return root

    def _targets(
        self, root: TokenGroup, group: TokenGroup, path: NamePath
    ) -> Iterator[tuple[NamePath, NamePath]]:
        """Yields the path of each group that extends another, with the path of that other."""
        if group.extends is not None:
            written = group.extends
            if isinstance(written, dict):
                written = written.get("$ref")
            if isinstance(written, str) and written.startswith("{") and written.endswith("}"):
                yield path, tuple(written[1:-1].split("."))
            elif steps := pointer_steps(written):
                yield path, tuple(steps)
            else:
                name = ".".join(path)
                issue = f"{name} extends something that is not a group of these files."
                fix = 'Name the group as "{a.b}". vellum fetches nothing.'
                self._flaws.add(notation.token_unsupported, name, group.place, issue, fix)
        for name, child in group.children.items():
            if isinstance(child, TokenGroup):
                yield from self._targets(root, child, (*path, name))
            elif isinstance(child.raw, dict):
                steps = pointer_steps(child.raw.get("$ref"))
                if steps and isinstance(_at(root, tuple(steps)), TokenGroup):
                    yield (*path, name), tuple(steps)

    def _copied(self, group: TokenGroup) -> TokenGroup:
        """Copies the groups of a tree, since `_extend` changes them and themes share them."""
        children = {
            name: self._copied(child) if isinstance(child, TokenGroup) else child
            for name, child in group.children.items()
        }
        return replace(group, children=children)

    def _extend(self, root: TokenGroup, path: NamePath, target: NamePath) -> None:
        """Replaces what is at `path` with itself laid over the group at `target`."""
        parent = _at(root, path[:-1])
        own = _at(root, path)
        base = _at(root, target)
        assert isinstance(parent, TokenGroup)
        assert own is not None
        if not isinstance(base, TokenGroup):
            name = ".".join(path)
            why = "is a token" if base else "does not exist"
            issue = f"{name} extends {'.'.join(target)}, which {why}."
            self._flaws.add(notation.token_alias, name, own.place, issue, "Name a group.")
            return
        if not isinstance(own, TokenGroup):  # A `$ref` to a group was read as a token.
            own = TokenGroup(own.place, own.own_type, notes=own.notes)
        parent.children[path[-1]] = self.merged(base, own)


def _prerequisites(targets: dict[NamePath, NamePath]) -> dict[NamePath, list[NamePath]]:
    """For each group that extends another, the paths that must be filled in before it."""
    extending_within: dict[NamePath, list[NamePath]] = {}
    for path in targets:
        for length in range(len(path) + 1):
            extending_within.setdefault(path[:length], []).append(path)

    def needs(path: NamePath, target: NamePath) -> Iterator[NamePath]:
        yield from (inner for inner in extending_within[path] if inner != path)
        yield from extending_within.get(target, ())
        # The target may itself be inherited by a group above it.
        for length in range(len(target)):
            if target[:length] != path[:length]:
                yield target[:length]
        # To extend itself, or a group inside itself, is a loop.
        if target[: len(path)] == path:
            yield path

    return {path: list(needs(path, target)) for path, target in targets.items()}


def _at(root: TokenGroup, path: NamePath) -> Node | None:
    node: Node | None = root
    for name in path:
        node = node.children.get(name) if isinstance(node, TokenGroup) else None
    return node
