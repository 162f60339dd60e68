"""The five kinds of bible entry."""

from collections.abc import Callable, Iterator
from typing import Any, ClassVar, NamedTuple, TypeVar

from vellum.core.formats.datafile import Trail
from vellum.core.formats.document import Document
from vellum.core.formats.field_reader import FieldReader
from vellum.core.formats.fields import (
    as_fields,
    as_flag,
    as_name,
    as_separated,
    as_text,
    as_texts,
    is_nothing,
    one_of,
)
from vellum.core.formats.values import Value
from vellum.desks.book.model.layout import as_chapter

T = TypeVar("T")

CHARACTER_STATUSES = ("alive", "deceased", "unknown")
PROMISE_STATUSES = ("planned", "planted", "reinforced", "paid-off", "abandoned", "next-book")
QUESTION_STATUSES = ("open", "answered", "dormant")
CERTAINTIES = ("knows", "half-glimpse", "audience-only")
PROP_STATUSES = ("in-play", "destroyed", "lost", "resolved")


def _as_chapters(value: Value) -> tuple[int, ...]:
    return tuple(n for item in as_separated(value) if (n := as_chapter(item)) is not None)


def _as_link(value: Value) -> str:
    return "" if is_nothing(value) else as_name(value)


def _as_owner(value: Value) -> str:
    """Reads a prop's owner: a character's id, or anyone else in plain words."""
    return as_text(value) if isinstance(value, str) and " " in value else _as_link(value)


def stated(read: FieldReader) -> FieldReader:
    """A reader of the same mapping without its `null` and blank fields, which mean "not yet"."""
    fields = {} if read.value is None else read.read(as_fields, {})
    given = {name: value for name, value in fields.items() if value or hasattr(value, "as_typed")}
    return read.holding(given)


def _rows(read: FieldReader, as_row: Callable[[FieldReader], T]) -> tuple[T, ...]:
    """Reads a list of mappings. Empty if one is wrong, as a rule could not tell what is missing."""
    bad_before = len(read.bad)
    typed = [] if is_nothing(read.value) else [item for item in read.items() if item.value]
    rows = tuple(as_row(stated(item)) for item in typed if item.read(as_fields, None))
    return rows if len(read.bad) == bad_before else ()


class Reference(NamedTuple):
    """An id in an entry, with the way to its field and the kind of entry that it should name."""

    trail: Trail
    id: str
    kind: str


class Entry:
    """What the five kinds of entry have in common.

    Each attribute is the field of that name, in the order that a new entry lists them.
    """

    kind: ClassVar[str]
    folder: ClassVar[str]
    statuses: ClassVar[tuple[str, ...]] = ()

    def __init__(self, read: FieldReader) -> None:
        self.id = read.get("id", _as_link, "")
        self.type = read.get("type", _as_link, "")
        self.title = read.get("title", as_text, "")
        self.former_names = read.get("former-names", as_texts, ())
        """Only an entry that was renamed has these."""

    @property
    def display_name(self) -> str:
        return self.title

    @property
    def state(self) -> str:
        """The status that an index shows."""
        return str(getattr(self, "status", ""))

    def references(self) -> Iterator[Reference]:
        """The other entries that its fields name."""
        return iter(())

    def fields(self) -> dict[str, Any]:
        """Its values, under the names that they have in its file."""
        return {
            name.replace("_", "-"): value._asdict() if isinstance(value, Custody) else value
            for name, value in vars(self).items()
        }

    @classmethod
    def blank_fields(cls) -> dict[str, Any]:
        """What a new entry starts with, after its id and type."""
        fields = cls(FieldReader(Document(""))).fields()
        del fields["id"], fields["type"], fields["former-names"]
        if cls.statuses:
            fields["status"] = cls.statuses[0]
        return {name: None if value == "" else value for name, value in fields.items()}


class Character(Entry):
    """A person in the story."""

    kind = "character"
    folder = "kb/characters"
    statuses = CHARACTER_STATUSES

    def __init__(self, read: FieldReader) -> None:
        super().__init__(read)
        self.name = read.get("name", as_text, "")
        self.status = read.get("status", one_of(*self.statuses), "")
        self.died_in = read.get("died-in", as_chapter, None)
        self.aliases = read.get("aliases", as_texts, ())
        self.pov_eligible = read.get("pov-eligible", as_flag, False)

    @property
    def display_name(self) -> str:
        return self.name or self.title


class Promise(Entry):
    """Something set up for the reader, which a later chapter should pay off."""

    kind = "promise"
    folder = "kb/promises"
    statuses = PROMISE_STATUSES

    def __init__(self, read: FieldReader) -> None:
        super().__init__(read)
        self.status = read.get("status", one_of(*self.statuses), "")
        self.planted_in = read.get("planted-in", as_chapter, None)
        self.reinforced = read.get("reinforced", _as_chapters, ())
        self.payoff_in = read.get("payoff-in", as_chapter, None)
        self.target_by = read.get("target-by", as_chapter, None)
        self.abandoned_reason = read.get("abandoned-reason", as_text, "")

    @property
    def is_open(self) -> bool:
        return self.status in ("planned", "planted", "reinforced")


class Question(Entry):
    """Something that the story makes the reader ask."""

    kind = "question"
    folder = "kb/questions"
    statuses = QUESTION_STATUSES

    def __init__(self, read: FieldReader) -> None:
        super().__init__(read)
        self.status = read.get("status", one_of(*self.statuses), "")
        self.raised_in = read.get("raised-in", as_chapter, None)
        self.answered_in = read.get("answered-in", as_chapter, None)
        self.answer = read.get("answer", as_text, "")


class Holder(NamedTuple):
    """Someone who knows a fact, since when, and how surely."""

    character: str
    learned_in: int | None
    certainty: str


def _holder(read: FieldReader) -> Holder:
    if "character" not in read:
        read["character"].should_be("given")
    return Holder(
        read.get("character", _as_link, ""),
        read.get("learned-in", as_chapter, None),
        read.get("certainty", one_of(*CERTAINTIES), "knows"),
    )


class Knowledge(Entry):
    """A fact, and who learns it in which chapter."""

    kind = "knowledge"
    folder = "kb/knowledge"

    def __init__(self, read: FieldReader) -> None:
        super().__init__(read)
        self.statement = read.get("statement", as_text, "")
        self.holders = _rows(read["holders"], _holder)
        self.audience_learned_in = read.get("audience-learned-in", as_chapter, None)
        self.superseded_by = read.get("superseded-by", _as_link, "")

    @property
    def state(self) -> str:
        return "superseded" if self.superseded_by else "current"

    def references(self) -> Iterator[Reference]:
        for index, holder in enumerate(self.holders):
            yield Reference(("holders", index, "character"), holder.character, Character.kind)
        if self.superseded_by:
            yield Reference(("superseded-by",), self.superseded_by, Knowledge.kind)


class Custody(NamedTuple):
    """Who has a prop now, and where."""

    owner: str = ""
    location: str = ""
    status: str = "in-play"


def _custody(read: FieldReader) -> Custody:
    bad_before = len(read.bad)
    read = stated(read)
    custody = Custody(
        read.get("owner", _as_owner, ""),
        read.get("location", as_text, ""),
        read.get("status", one_of(*PROP_STATUSES), "in-play"),
    )
    return custody if len(read.bad) == bad_before else Custody()


class Handover(NamedTuple):
    """One step in a prop's history."""

    chapter: int | None
    change: str


def _handover(read: FieldReader) -> Handover:
    return Handover(read.get("chapter", as_chapter, None), read.get("change", as_text, ""))


class Prop(Entry):
    """An object that the story keeps track of."""

    kind = "prop"
    folder = "kb/props"

    def __init__(self, read: FieldReader) -> None:
        super().__init__(read)
        self.introduced_in = read.get("introduced-in", as_chapter, None)
        self.custody = _custody(read["custody"])
        self.history = _rows(read["history"], _handover)

    @property
    def state(self) -> str:
        return self.custody.status

    def references(self) -> Iterator[Reference]:
        if self.custody.owner and " " not in self.custody.owner:
            yield Reference(("custody", "owner"), self.custody.owner, Character.kind)


KINDS: dict[str, type[Entry]] = {
    model.kind: model for model in (Character, Promise, Question, Knowledge, Prop)
}
