"""Seals: exactly which text a reader was given."""

from collections.abc import Iterable
from typing import NamedTuple

from vellum.core.storage import objects
from vellum.core.storage.change import Change
from vellum.core.text.decoding import digest


class Part(NamedTuple):
    """One piece of the work, such as a chapter."""

    name: str
    text: str
    hash: str
    """The hash of the text less whatever its desk says does not count, such as wrapping."""


class SealedPart(NamedTuple):
    """A `Part` as the journal stores it."""

    name: str
    hash: str
    object: str
    """The text as it was read, in the object store."""


class Seal(NamedTuple):
    """The hashes of exactly the text that a reader was given."""

    parts: tuple[SealedPart, ...]

    @property
    def hash(self) -> str:
        return seal_hash(self.parts)


def seal_hash(parts: Iterable[Part | SealedPart]) -> str:
    """One hash for these texts in this order, whatever they are named."""
    return digest("\n".join(part.hash for part in parts))


def seal(change: Change, parts: Iterable[Part]) -> Seal:
    """Keep the texts as they stand, so that a later change can be shown."""
    return Seal(tuple(SealedPart(p.name, p.hash, objects.keep(change, p.text)) for p in parts))
