"""Follows the `$ref`s of a resolver, into the same file or into others. Nothing is fetched."""

import posixpath
from urllib.parse import unquote

from vellum.core import limits
from vellum.core.patterns import regex
from vellum.core.wording import did_you_mean, shortened
from vellum.desks.tokens.read.groups import pointer_steps
from vellum.desks.tokens.read.shelf import Part, Shelf

_REMOTE = regex(r"[A-Za-z][A-Za-z0-9+.-]+:|[/\\]{2}")


class ResolverError(Exception):
    """A part of a resolver cannot be used. With no predicate, a finding already says why."""

    def __init__(self, part: Part, predicate: str = "", fix: str = "") -> None:
        self.part = part
        self.predicate = predicate
        self.fix = fix


def followed(shelf: Shelf, part: Part) -> list[Part]:
    """The object that a part stands for, then each reference on the way there, last to first.

    What is written beside a `$ref` overrides the member of that name, so later parts win.
    """
    chain = [part]
    while isinstance(chain[-1].value, dict) and "$ref" in chain[-1].value:
        reference = chain[-1] / "$ref"
        target = _target(shelf, reference)
        if any(target.place == earlier.place for earlier in chain):
            raise ResolverError(reference, "leads back to itself", "Break the loop.")
        if len(chain) > limits.REF_DEPTH:
            predicate = f"goes through more references than the limit of {limits.REF_DEPTH}"
            raise ResolverError(part, predicate, "Refer to the last of them directly.")
        chain.append(target)
    if not isinstance(chain[-1].value, dict):
        fix = 'Write an object, such as {"$ref": "base.json"}.'
        raise ResolverError(part, "is not an object, nor a reference to one", fix)
    return chain[::-1]


def members_of(chain: list[Part]) -> dict[str, Part]:
    """The members of an object that was reached by references, with their overrides."""
    return {key: member for part in chain for key, member in part.named() if key != "$ref"}


def _target(shelf: Shelf, reference: Part) -> Part:
    written = reference.value
    if not isinstance(written, str) or not written or "\0" in unquote(written):
        raise ResolverError(reference, "is not a path or a pointer", "Write one, in quotes.")
    shown = shortened(written, 120)
    address, _, pointer = written.partition("#")
    if _REMOTE.match(unquote(address)):
        fix = "vellum fetches nothing: save the file beside the resolver, and give its path."
        raise ResolverError(reference, f"is the remote address {shown}", fix)
    steps = pointer_steps(f"#{pointer}") if pointer else []
    if steps is None:
        fix = "A pointer starts with #/, as in #/sets/base."
        raise ResolverError(reference, f"is {shown}, which is no pointer", fix)
    if steps[:1] == ["resolutionOrder"]:
        fix = "Declare it under `sets` or `modifiers`, and point there."
        raise ResolverError(reference, "points into `resolutionOrder`", fix)
    part = _document(shelf, reference, unquote(address))
    for step in steps:
        keys: dict[str, str | int] = {}
        if isinstance(part.value, dict):
            keys = {key: key for key in part.value}
        elif isinstance(part.value, list):
            keys = {str(number): number for number in range(len(part.value))}
        if step not in keys:
            fix = f"{did_you_mean(step[:80], keys)}Correct the pointer."
            raise ResolverError(reference, f"points at {shown}, which does not exist", fix)
        part = part / keys[step]
    return part


def _document(shelf: Shelf, reference: Part, address: str) -> Part:
    """The file at an address, which is a path from the file that holds the reference."""
    path = reference.place.source.file
    if address:
        path = posixpath.join(posixpath.dirname(path), address.replace("\\", "/"))
        path = posixpath.normpath(path)
    if not shelf.has(path):
        predicate = f"names {shortened(address, 120)}, but there is no file {shortened(path, 200)}"
        raise ResolverError(reference, predicate, "Correct the path, which starts at the resolver.")
    document = shelf.open(path)
    if document is None:
        raise ResolverError(reference)
    return document
