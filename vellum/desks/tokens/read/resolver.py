"""The DTCG 2025.10 resolver: a file that says which token files make which theme."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple

from vellum.core import limits
from vellum.core.checks.errors import LimitError
from vellum.core.checks.finding import Severity
from vellum.core.wording import did_you_mean, listed, shortened
from vellum.desks.tokens.model import TokenPlace
from vellum.desks.tokens.read.file_rules import token_resolver
from vellum.desks.tokens.read.pointers import ResolverError, followed, members_of
from vellum.desks.tokens.read.shelf import Part, Shelf
from vellum.desks.tokens.read.stacks import Choice, Layer, LeftOut, Modifier, Stack
from vellum.desks.tokens.read.tree import TokenGroup

_VERSION = "2025.10"
_DRAFT_VERSIONS = ("2025-10-01", "2025-11-01")
"""What drafts of the same module had their examples say."""
_ABOUT = ("name", "description")
_MEMBERS = {
    "resolver": (*_ABOUT, "version", "sets", "modifiers", "resolutionOrder"),
    "set": (*_ABOUT, "type", "sources"),
    "modifier": (*_ABOUT, "type", "contexts", "default"),
}
_KINDS = {"sets": "set", "modifiers": "modifier"}


class _Step(NamedTuple):
    """One entry of `resolutionOrder`. A set has no modifier, and one context with no name."""

    modifier: Modifier | None
    trees: Mapping[str, Sequence[TokenGroup]]


def has_resolver_name(path: str) -> bool:
    return path.rpartition("/")[2].lower().split(".")[-2:-1] == ["resolver"]


def is_resolver(document: Part) -> bool:
    """Whether a file is meant as a resolver, even a faulty one."""
    members = document.value
    if has_resolver_name(document.place.source.file):
        return True
    if "resolutionOrder" in members and not isinstance(members["resolutionOrder"], dict):
        return True
    return isinstance(members.get("version"), str) and any(key in members for key in _KINDS)


def resolver_stack(shelf: Shelf, document: Part) -> Stack:
    """Reads a resolver and all its sources. If it is faulty, the shelf is no longer whole."""
    reader = _ResolverReader(shelf, document)
    steps = reader.steps()

    def layers(choice: Choice) -> list[Layer]:
        taken = (trees[choice[modifier.name] if modifier else ""] for modifier, trees in steps)
        return [Layer(tree) for trees in taken for tree in trees]

    modifiers = list(dict.fromkeys(step.modifier for step in steps if step.modifier))
    return Stack(document.place, modifiers, layers, reader.left_out())


class _ResolverReader:
    """Reads a resolver. It goes on after a fault, so that all are reported at once."""

    def __init__(self, shelf: Shelf, document: Part) -> None:
        self._shelf = shelf
        self._document = document
        self._used: set[TokenPlace] = set()
        self._names: dict[tuple[str, str], TokenPlace] = {}
        self._sources_read = 0

    def _report(self, part: Part, predicate: str, fix: str, is_error: bool = True) -> None:
        name = "/".join(map(str, part.place.trail))
        subject = f"In the resolver, {shortened(name, 120)}" if name else "The resolver"
        severity = None if is_error else Severity.WARNING
        issue = f"{subject} {predicate}."
        self._shelf.flaws.add(token_resolver, name, part.place, issue, fix, severity)
        self._shelf.is_whole &= not is_error

    @contextmanager
    def _going_on(self) -> Iterator[None]:
        try:
            yield
        except ResolverError as fault:
            if fault.predicate:
                self._report(fault.part, fault.predicate, fault.fix)

    def steps(self) -> list[_Step]:
        top = dict(self._document.named())
        self._check_members(top, "resolver")
        version = top.get("version")
        fix = f'Write "version": "{_VERSION}".'
        if version is None:
            self._report(self._document, "has no `version`", fix)
        elif version.value != _VERSION:
            is_error = version.value not in _DRAFT_VERSIONS
            self._report(version, f"is not “{_VERSION}”, which vellum reads", fix, is_error)
        for key in _KINDS:
            if key in top and not isinstance(top[key].value, dict):
                self._report(top[key], "is not an object", f"Give each {_KINDS[key]} by its name.")
        order = top.get("resolutionOrder")
        if order is None or not isinstance(order.value, list) or not order.value:
            predicate = "lists nothing" if order else "has no `resolutionOrder`"
            fix = 'List the sets and modifiers in order, as in [{"$ref": "#/sets/base"}].'
            self._report(order or self._document, predicate, fix)
            return []
        steps = []
        for entry in order.listed():
            with self._going_on():
                steps.append(self._step(entry))
        return steps

    def left_out(self) -> list[LeftOut]:
        """Reads the sets and modifiers that the order does not reach, since they may be missed."""
        if not self._shelf.is_whole:
            return []
        found = []
        for key, kind in _KINDS.items():
            for name, part in (self._document / key).named() if key in self._document.value else ():
                if part.place in self._used:
                    continue
                with self._going_on():
                    step = self._declared(kind, name, part, members_of(followed(self._shelf, part)))
                    trees = [tree for trees in step.trees.values() for tree in trees]
                    found.append(LeftOut(f"{key}/{name}", part.place, trees))
        return found

    def _check_members(self, members: Mapping[str, Part], kind: str) -> None:
        """Warns of unknown members: a misspelt `default` would change every page."""
        for key, part in members.items():
            if key not in _MEMBERS[kind] and not key.startswith("$"):
                fix = f"{did_you_mean(key[:40], _MEMBERS[kind])}Correct it, or delete it."
                self._report(part, f"is no part of a {kind}, and is not read", fix, is_error=False)

    def _step(self, entry: Part) -> _Step:
        chain = followed(self._shelf, entry)
        self._used.update(part.place for part in chain)
        members = members_of(chain)
        for part in reversed(chain):
            match part.place.trail:
                case ("sets" | "modifiers" as key, str(name)):
                    kind = _KINDS[str(key)]
                    break
        else:
            part = entry
            kind, name = _inline_kind_and_name(entry, members)
        if self._names.setdefault((kind, name), part.place) != part.place:
            raise ResolverError(entry, f"is a second {kind} called “{name}”", "Rename one.")
        if part is not entry and kind == "modifier" and len(entry.value) > 1:
            # With overrides it is no longer the modifier that a second entry would name.
            self._names[kind, name] = entry.place
        return self._declared(kind, name, part, members)

    def _declared(self, kind: str, name: str, part: Part, members: dict[str, Part]) -> _Step:
        self._check_members(members, kind)
        if kind == "modifier":
            return self._modifier(name, part, members)
        if "sources" not in members:
            raise ResolverError(part, "is a set with no `sources`", "List its token files there.")
        return _Step(None, {"": self._sources(members["sources"], ())})

    def _modifier(self, name: str, part: Part, members: dict[str, Part]) -> _Step:
        written = members.get("contexts")
        contexts = {}
        if written and isinstance(written.value, dict):
            contexts = members_of(followed(self._shelf, written))
        if not contexts:
            fix = 'Give it some, as in "contexts": {"light": [], "dark": [{"$ref": "dark.json"}]}.'
            raise ResolverError(part, "is a modifier with no `contexts`", fix)
        if not all(word.strip() for word in (name, *contexts)):
            raise ResolverError(part, "has a blank name, or a context with one", "Name it.")
        if len(contexts) == 1:
            self._report(part, "has only one context", "Make it a set.", is_error=False)
        trees = {context: self._sources(sources, ()) for context, sources in contexts.items()}
        names = tuple(contexts)
        default = members["default"].value if "default" in members else names[0]
        if default not in names:
            fix = f"Make it {listed(names, 'or')}."
            raise ResolverError(members["default"], "is not one of the modifier's contexts", fix)
        return _Step(Modifier(name, names, default), trees)

    def _sources(self, sources: Part, within: tuple[TokenPlace, ...]) -> list[TokenGroup]:
        """The trees in a list of sources. `within` holds the lists that led to this one."""
        if not isinstance(sources.value, list):
            self._report(sources, "is not a list of sources", 'Write [{"$ref": "file.json"}].')
            return []
        trees = []
        for source in sources.listed():
            self._sources_read += 1
            if self._sources_read > limits.RESOLVER_SOURCES:
                cause = f"The resolver is past the limit of {limits.RESOLVER_SOURCES:,} sources."
                raise LimitError(cause, "Split it.", file=self._document.place.source.file)
            with self._going_on():
                trees += self._source(source, (*within, sources.place))
        return trees

    def _source(self, source: Part, within: tuple[TokenPlace, ...]) -> list[TokenGroup]:
        chain = followed(self._shelf, source)
        target = chain[0]
        if target.place.trail[:1] == ("modifiers",) and len(target.place.trail) <= 2:
            fix = "Only `resolutionOrder` may name a modifier."
            raise ResolverError(source, "refers to a modifier", fix)
        if not target.place.trail and is_resolver(target):
            fix = "Point at one of its sets, as in other.resolver.json#/sets/base."
            raise ResolverError(source, "refers to a whole resolver", fix)
        self._used.update(part.place for part in chain)
        inner = members_of(chain).get("sources")
        if inner is None or not isinstance(inner.value, list):
            return [self._tokens(chain)]
        if inner.place in within:
            raise ResolverError(source, "leads back to its own set", "Break the loop.")
        if len(within) > limits.REF_DEPTH:
            predicate = f"is in more sets within sets than the limit of {limits.REF_DEPTH}"
            raise ResolverError(source, predicate, "List the files directly.")
        return self._sources(inner, within)

    def _tokens(self, chain: Sequence[Part]) -> TokenGroup:
        """The tokens that a source holds. A member beside its `$ref` replaces one whole."""
        if "$value" in chain[0].value:
            raise ResolverError(chain[-1], "is one token, with no name", "Give a group of tokens.")
        tree = self._shelf.tree(chain[0])
        for part in chain[1:]:
            beside = {key: value for key, value in part.value.items() if key != "$ref"}
            if beside:
                over = self._shelf.tree(Part(beside, part.place))
                children = tree.children | over.children
                notes = tree.notes | over.notes
                tree = replace(tree, type=over.type or tree.type, notes=notes, children=children)
        return tree


def _inline_kind_and_name(entry: Part, members: Mapping[str, Part]) -> tuple[str, str]:
    kind, name = (members[key].value if key in members else None for key in ("type", "name"))
    if kind not in ("set", "modifier") or not isinstance(name, str):
        fix = 'Give it a "name" and a "type" of "set" or "modifier", or point at #/sets/NAME.'
        raise ResolverError(entry, "is neither a named set nor a named modifier", fix)
    return kind, name
