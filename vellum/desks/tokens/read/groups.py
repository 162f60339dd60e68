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

Path = tuple[str, ...]
Node = TokenGroup | WrittenToken


def pointer_steps(pointer: Any) -> list[str] | None:
    """The steps of an RFC 6901 pointer into this document, or None for any other reference."""
    if not isinstance(pointer, str) or not pointer.startswith("#/"):
        return None
    steps = unquote(pointer[2:]).split("/")
    return [step.replace("~1", "/").replace("~0", "~") for step in steps]


class Assembly:
    """Counts its steps, since groups that extend each other can double at every level."""

    def __init__(self, flaws: Flaws) -> None:
        self._flaws = flaws
        self._steps = 0

    def _step(self, group: TokenGroup, path: Path) -> None:
        self._steps += len(group.children)
        if self._steps > limits.TOKENS or len(path) > limits.JSON_DEPTH:
            limit = f"{limits.TOKENS:,} tokens and groups, {limits.JSON_DEPTH} levels deep"
            cause = f"With its groups extended, it is past the limit of {limit}."
            raise LimitError(cause, "Split it.", file=group.place.source.file)

    def merged(
        self,
        base: TokenGroup,
        over: TokenGroup,
        clash: Callable[[Path, Node, Node], None] | None = None,
        path: Path = (),
    ) -> TokenGroup:
        """`over` wins, and a token wins whole. Neither tree is changed."""
        self._step(over, path)
        children = dict(base.children)
        for name, child in over.children.items():
            below = children.get(name)
            if isinstance(below, TokenGroup) and isinstance(child, TokenGroup):
                children[name] = self.merged(below, child, clash, (*path, name))
                continue
            if below is not None and clash:
                clash((*path, name), below, child)
            children[name] = child
        notes = base.notes | over.notes
        return TokenGroup(
            over.place, over.type or base.type, over.extends or base.extends, notes, children
        )

    def walk(self, group: TokenGroup, path: Path = ()) -> Iterator[tuple[Path, Node]]:
        """Every group and token in order. A token gets the type of its nearest typed group."""
        self._step(group, path)
        yield path, group
        for name, child in group.children.items():
            if isinstance(child, TokenGroup):
                typed = child if child.type or not group.type else replace(child, type=group.type)
                yield from self.walk(typed, (*path, name))
            elif group.type and not child.group_type:
                yield (*path, name), child._replace(group_type=group.type)
            else:
                yield (*path, name), child

    def extended(self, root: TokenGroup) -> TokenGroup:
        """The tree with every `$extends`, and every `$ref` to a group, filled in."""
        targets = dict(self._targets(root, root, ()))
        if not targets:
            return root
        root = self._copied(root)
        inside: dict[Path, list[Path]] = {}
        for path in targets:
            for length in range(len(path) + 1):
                inside.setdefault(path[:length], []).append(path)

        def needs(path: Path, target: Path) -> Iterator[Path]:
            yield from (inner for inner in inside[path] if inner != path)
            yield from inside.get(target, ())
            # The target may itself be inherited by a group above it.
            yield from (target[:n] for n in range(len(target)) if target[:n] != path[:n])
            if target[: len(path)] == path:
                yield path

        order, loops = dependency_order({p: list(needs(p, t)) for p, t in targets.items()})
        for loop in loops:
            names = [".".join(path) for path in loop]
            issue = f"Groups extend one another in a loop: {loop_text(names)}."
            place = (_at(root, loop[0]) or root).place
            self._flaws.add(notation.CYCLE, names[0], place, issue, "Remove one `$extends`.")
        looped = {path for loop in loops for path in loop}
        for path in order:
            if path not in looped:
                self._extend(root, path, targets[path])
        return root

    def _targets(
        self, root: TokenGroup, group: TokenGroup, path: Path
    ) -> Iterator[tuple[Path, Path]]:
        if group.extends is not None:
            typed = group.extends.get("$ref") if isinstance(group.extends, dict) else group.extends
            if isinstance(typed, str) and typed[:1] + typed[-1:] == "{}":
                yield path, tuple(typed[1:-1].split("."))
            elif steps := pointer_steps(typed):
                yield path, tuple(steps)
            else:
                name = ".".join(path)
                issue = f"{name} extends something that is not a group of these files."
                fix = 'Name the group as "{a.b}". vellum fetches nothing.'
                self._flaws.add(notation.UNSUPPORTED, name, group.place, issue, fix)
        for name, child in group.children.items():
            if isinstance(child, TokenGroup):
                yield from self._targets(root, child, (*path, name))
            elif isinstance(child.raw, dict):
                steps = pointer_steps(child.raw.get("$ref"))
                if steps and isinstance(_at(root, tuple(steps)), TokenGroup):
                    yield (*path, name), tuple(steps)

    def _copied(self, group: TokenGroup) -> TokenGroup:
        """Groups are filled in where they stand, and themes share the trees of their sets."""
        children = {
            name: self._copied(child) if isinstance(child, TokenGroup) else child
            for name, child in group.children.items()
        }
        return replace(group, children=children)

    def _extend(self, root: TokenGroup, path: Path, target: Path) -> None:
        parent, local, base = _at(root, path[:-1]), _at(root, path), _at(root, target)
        assert isinstance(parent, TokenGroup)
        assert local is not None
        if isinstance(base, TokenGroup):
            own = (
                local
                if isinstance(local, TokenGroup)
                else TokenGroup(local.place, notes=local.notes)
            )
            parent.children[path[-1]] = self.merged(base, own)
            return
        name, wanted = ".".join(path), ".".join(target)
        issue = f"{name} extends {wanted}, which {'is a token' if base else 'does not exist'}."
        self._flaws.add(notation.ALIAS, name, local.place, issue, "Name a group.")


def _at(root: TokenGroup, path: Path) -> Node | None:
    node: Node | None = root
    for name in path:
        node = node.children.get(name) if isinstance(node, TokenGroup) else None
    return node
