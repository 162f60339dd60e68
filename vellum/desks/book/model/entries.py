"""The five kinds of bible entry."""

from collections.abc import Iterator
from typing import Annotated, Any, ClassVar, NamedTuple

from pydantic import BaseModel, BeforeValidator, ConfigDict

from vellum.core.formats.fields import (
    as_flag,
    as_items,
    as_name,
    as_separated,
    as_text,
    as_texts,
    is_nothing,
    one_of,
)
from vellum.core.formats.frontmatter import Trail, Value
from vellum.desks.book.model.layout import as_chapter

CHARACTER_STATUSES = ("alive", "deceased", "unknown")
PROMISE_STATUSES = ("planned", "planted", "reinforced", "paid-off", "abandoned", "next-book")
QUESTION_STATUSES = ("open", "answered", "dormant")
CERTAINTIES = ("knows", "half-glimpse", "audience-only")
PROP_STATUSES = ("in-play", "destroyed", "lost", "resolved")


def _as_chapters(value: Value) -> list[int]:
    return [n for item in as_separated(value) if (n := as_chapter(item)) is not None]


def _as_link(value: Value) -> str:
    return "" if is_nothing(value) else as_name(value)


def _as_owner(value: Value) -> str:
    """A character's id, or anyone else in plain words."""
    return as_text(value) if isinstance(value, str) and " " in value else _as_link(value)


def stated(fields: Value) -> Value:
    """A mapping without its `null` and blank fields, which mean "not yet"."""
    if not isinstance(fields, dict):
        return fields
    return {name: value for name, value in fields.items() if value or hasattr(value, "as_typed")}


def _as_rows(value: Value) -> list[Value]:
    return [stated(row) for row in as_items(value)]


Text = Annotated[str, BeforeValidator(as_text)]
Link = Annotated[str, BeforeValidator(_as_link)]
ChapterNumber = Annotated[int | None, BeforeValidator(as_chapter)]


class Reference(NamedTuple):
    trail: Trail
    id: str
    kind: str


class _Fields(BaseModel):
    model_config = ConfigDict(
        frozen=True, alias_generator=lambda name: name.replace("_", "-"), defer_build=True
    )


class Entry(_Fields):
    kind: ClassVar[str]
    folder: ClassVar[str]
    statuses: ClassVar[tuple[str, ...]] = ()

    id: Link = ""
    type: Link = ""
    title: Text = ""

    @property
    def display_name(self) -> str:
        return self.title

    @property
    def state(self) -> str:
        """The status that an index shows."""
        return str(getattr(self, "status", ""))

    def references(self) -> Iterator[Reference]:
        return iter(())

    @classmethod
    def blank_fields(cls) -> dict[str, Any]:
        """What a new entry starts with, after its id and type."""
        fields = cls().model_dump(by_alias=True, mode="json", exclude={"id", "type"})
        if cls.statuses:
            fields["status"] = cls.statuses[0]
        return {name: None if value == "" else value for name, value in fields.items()}


class Character(Entry):
    kind = "character"
    folder = "kb/characters"
    statuses = CHARACTER_STATUSES

    name: Text = ""
    status: Annotated[str, BeforeValidator(one_of(*CHARACTER_STATUSES))] = ""
    died_in: ChapterNumber = None
    aliases: Annotated[tuple[str, ...], BeforeValidator(as_texts)] = ()
    pov_eligible: Annotated[bool, BeforeValidator(as_flag)] = False

    @property
    def display_name(self) -> str:
        return self.name or self.title


class Promise(Entry):
    kind = "promise"
    folder = "kb/promises"
    statuses = PROMISE_STATUSES

    status: Annotated[str, BeforeValidator(one_of(*PROMISE_STATUSES))] = ""
    planted_in: ChapterNumber = None
    reinforced: Annotated[tuple[int, ...], BeforeValidator(_as_chapters)] = ()
    payoff_in: ChapterNumber = None
    target_by: ChapterNumber = None
    abandoned_reason: Text = ""

    @property
    def is_open(self) -> bool:
        return self.status in ("planned", "planted", "reinforced")


class Question(Entry):
    kind = "question"
    folder = "kb/questions"
    statuses = QUESTION_STATUSES

    status: Annotated[str, BeforeValidator(one_of(*QUESTION_STATUSES))] = ""
    raised_in: ChapterNumber = None
    answered_in: ChapterNumber = None
    answer: Text = ""


class Holder(_Fields):
    character: Link
    learned_in: ChapterNumber = None
    certainty: Annotated[str, BeforeValidator(one_of(*CERTAINTIES))] = "knows"


class Knowledge(Entry):
    kind = "knowledge"
    folder = "kb/knowledge"

    statement: Text = ""
    holders: Annotated[tuple[Holder, ...], BeforeValidator(_as_rows)] = ()
    audience_learned_in: ChapterNumber = None
    superseded_by: Link = ""

    @property
    def state(self) -> str:
        return "superseded" if self.superseded_by else "current"

    def references(self) -> Iterator[Reference]:
        for index, holder in enumerate(self.holders):
            yield Reference(("holders", index, "character"), holder.character, Character.kind)
        if self.superseded_by:
            yield Reference(("superseded-by",), self.superseded_by, Knowledge.kind)


class Custody(_Fields):
    owner: Annotated[str, BeforeValidator(_as_owner)] = ""
    location: Text = ""
    status: Annotated[str, BeforeValidator(one_of(*PROP_STATUSES))] = "in-play"


class Handover(_Fields):
    chapter: ChapterNumber = None
    change: Text = ""


class Prop(Entry):
    kind = "prop"
    folder = "kb/props"

    introduced_in: ChapterNumber = None
    custody: Annotated[Custody, BeforeValidator(stated)] = Custody.model_construct()
    history: Annotated[tuple[Handover, ...], BeforeValidator(_as_rows)] = ()

    @property
    def state(self) -> str:
        return self.custody.status

    def references(self) -> Iterator[Reference]:
        if self.custody.owner and " " not in self.custody.owner:
            yield Reference(("custody", "owner"), self.custody.owner, Character.kind)


KINDS: dict[str, type[Entry]] = {
    model.kind: model for model in (Character, Promise, Question, Knowledge, Prop)
}
