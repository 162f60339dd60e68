"""Does the story agree with its bible?"""

from collections.abc import Callable, Iterator

from vellum.core.checks.finding import Severity
from vellum.core.checks.rule import Fault, rule
from vellum.core.wording import did_you_mean, shortened, slug
from vellum.desks.book.model.bible import EntryFile
from vellum.desks.book.model.book import Book
from vellum.desks.book.model.chapter import Chapter
from vellum.desks.book.model.entries import Character, Knowledge, Promise, Prop, Question
from vellum.desks.book.model.file_rules import SUBSTANTIAL_WORDS
from vellum.desks.book.model.labels import printed_name

DORMANT_AFTER = 3

Naming = Callable[[int], str]


@rule("dead-character", "continuity", Severity.WARNING)
def dead_character(book: Book) -> Iterator[Fault]:
    """A character who has died is in the cast of a later chapter.

    `characters` lists who is in the scene. Someone who is only spoken of belongs in `mentions`,
    and someone who appears in a memory also belongs in `flashback`. For a ghost, dismiss it.
    """
    dead = {p.id: p for p in book.bible.of(Character) if p.entry.status == "deceased"}
    for chapter in book.chapters.values():
        for who in chapter.characters:
            died = dead[who].entry.died_in if who in dead else None
            if died is not None and chapter.number > died and who not in chapter.flashback:
                when = f"in {book.chapter_name(died)}" if died else "before the story"
                yield Fault(
                    f"continuity:{who}",
                    chapter.document.at_item("characters", who),
                    f"{dead[who].name} died {when} but is in the cast of {chapter.name}.",
                    "Move them to `mentions`, add them to `flashback`, or change `died-in`.",
                    scope=chapter.number,
                    facts=died,
                )


@rule("promise-ordering", "continuity", Severity.WARNING)
def promise_ordering(book: Book) -> Iterator[Fault]:
    """A promise is paid off or reinforced before it is planted, or reinforced after its payoff.

    A payoff lands only if the reader has met the promise first. Correct the chapters in the
    promise's entry, or move the scenes.
    """
    for page in book.bible.of(Promise):
        promise = page.entry
        if disorder := _disorder(page, book.chapter_name):
            field, words = disorder
            yield Fault(
                f"continuity:{page.id}-ordering",
                page.document.at(field),
                f"“{page.name}” {words}.",
                f"Put its chapters in order: `vellum bible set {page.id} {field}=N`.",
                facts=(field, promise.planted_in, promise.reinforced, promise.payoff_in),
            )


def _disorder(page: EntryFile[Promise], name: Naming) -> tuple[str, str] | None:
    """The first field of a promise that is out of order, and the words for what is wrong."""
    planted, payoff = page.entry.planted_in, page.entry.payoff_in
    if planted is None and page.entry.status in ("planted", "reinforced"):
        words = f"is {page.entry.status}, but no chapter plants it"
        return ("planted-in", words) if page.has_readable("planted-in") else None
    if planted is not None and payoff is not None and planted >= payoff:
        return "payoff-in", f"is planted in {name(planted)} but paid off in {name(payoff)}"
    for again in page.entry.reinforced:
        if planted is not None and again < planted:
            return (
                "reinforced",
                f"is reinforced in {name(again)} but planted in {name(planted)}",
            )
        if payoff is not None and again >= payoff:
            return (
                "reinforced",
                f"is reinforced in {name(again)} but paid off in {name(payoff)}",
            )
    return None


@rule("promise-overdue", "continuity", Severity.SUGGESTION)
def promise_overdue(book: Book) -> Iterator[Fault]:
    """The book has reached a promise's `target-by` chapter, and there is no payoff.

    Pay it off, give it a later chapter, or set its status to `abandoned` or `next-book`.
    """
    for page in book.bible.of(Promise):
        due = page.entry.target_by
        has_no_payoff = page.entry.payoff_in is None and page.has_readable("payoff-in")
        unpaid = page.entry.is_open and has_no_payoff
        if unpaid and due is not None and book.latest >= due:
            yield Fault(
                f"continuity:{page.id}-overdue",
                page.document.at("target-by"),
                f"“{page.name}” was due by {book.chapter_name(due)}, "
                f"and the book is at {book.printed.short(book.latest)}.",
                f"Pay it off, or move it: `vellum bible set {page.id} target-by=N`.",
                facts=due,
            )


@rule("promise-dormant", "continuity", Severity.SUGGESTION)
def promise_dormant(book: Book) -> Iterator[Fault]:
    """A planted promise has not moved for more than three chapters.

    Readers forget. Touch it again and list it in that chapter's `promises-advanced`, or give it a
    `target-by` that is still ahead to say that the wait is planned.
    """
    last_advanced: dict[str, int] = {}
    for chapter in book.chapters.values():
        if chapter.number <= book.latest:
            last_advanced.update(dict.fromkeys(chapter.promises_advanced, chapter.number))
    for page in book.bible.of(Promise):
        promise = page.entry
        advanced_in = last_advanced.get(page.id)
        moves = (promise.planted_in, *promise.reinforced, promise.payoff_in, advanced_in)
        last = max((move for move in moves if move is not None), default=book.latest)
        waiting = promise.target_by is not None and promise.target_by > book.latest
        quiet = book.latest - last > DORMANT_AFTER and page.has_readable("reinforced", "target-by")
        if promise.status in ("planted", "reinforced") and quiet and not waiting:
            yield Fault(
                f"continuity:{page.id}-dormant",
                page.document.at("status"),
                f"“{page.name}” has not moved since {book.chapter_name(last)}.",
                f"Touch it again, or plan the wait: `vellum bible set {page.id} target-by=N`.",
                facts=(last, promise.target_by),
            )


@rule("question-state", "continuity", Severity.SUGGESTION)
def question_state(book: Book) -> Iterator[Fault]:
    """A question's status does not match its other fields.

    An answered question needs `answered-in` and `answer`. An open one has no `answered-in`, and
    none is answered before it is raised.
    """
    name = book.chapter_name
    for page in book.bible.of(Question):
        question = page.entry
        raised, answered = question.raised_in, question.answered_in
        if not page.has_readable("answered-in", "answer"):
            continue
        if question.status == "answered" and (answered is None or not question.answer):
            words = "is marked answered, but not where or how"
            change = "answered-in=N answer=TEXT"
        elif question.status == "open" and answered is not None:
            words = f"is marked open, but answered in {name(answered)}"
            change = "status=answered"
        elif raised is not None and answered is not None and answered < raised:
            words = f"is answered in {name(answered)} but raised in {name(raised)}"
            change = "answered-in=N"
        else:
            continue
        yield Fault(
            f"continuity:{page.id}-state",
            page.document.at("status"),
            f"“{page.name}” {words}.",
            f"Run `vellum bible set {page.id} {change}`.",
            facts=(question.status, raised, answered, bool(question.answer)),
        )


@rule("pov-not-in-cast", "continuity", Severity.WARNING)
def pov_not_in_cast(book: Book) -> Iterator[Fault]:
    """A chapter of 200 words or more is told by someone who is not in its cast.

    Add them to `characters`, or correct `pov`. A narrator outside the story is `omniscient`.
    """
    for chapter in book.chapters.values():
        absent = chapter.pov not in chapter.characters
        known = chapter.has_cast() and chapter.pov in book.bible.by_id
        if absent and known and chapter.prose.words >= SUBSTANTIAL_WORDS:
            yield Fault(
                f"continuity:{chapter.id}-pov-not-in-cast",
                chapter.document.at("pov", quote=chapter.pov),
                f"{book.bible.name_of(chapter.pov)} tells {chapter.name} but is not in its cast.",
                f"Add {chapter.pov} to `characters`, or change `pov`.",
                scope=chapter.number,
                facts=chapter.pov,
            )


@rule("prop-custody", "continuity", Severity.WARNING)
def prop_custody(book: Book) -> Iterator[Fault]:
    """A chapter's `custody` lists a prop that is unknown, not yet introduced, or already gone.

    A prop that is destroyed, lost or resolved is gone after the last chapter in its `history`;
    with no history, it is gone throughout. If it turns up again, add that chapter to its history.
    """
    for chapter in book.chapters.values():
        for prop_id in chapter.custody:
            page = book.bible.find(prop_id, Prop)
            fix = "Take it out of `custody`, or correct the prop's entry."
            if page is None:
                words: str | None = "the bible has no such prop"
                hint = did_you_mean(prop_id, (prop.id for prop in book.bible.of(Prop)))
                fix = f"{hint}Correct the id, or add it with `vellum bible new prop NAME`."
            else:
                words = _why_absent(page, chapter, book.chapter_name)
            if words:
                yield Fault(
                    f"continuity:{prop_id}-custody",
                    chapter.document.at_item("custody", prop_id),
                    f"“{book.bible.name_of(prop_id)}” is held in {chapter.name}, but {words}.",
                    fix,
                    scope=chapter.number,
                    facts=_why_absent(page, chapter, _by_file) if page else words,
                )


def _by_file(number: int) -> str:
    """A chapter in the facts that a dismissal rests on, which no change of label may touch."""
    return printed_name(number, "")


def _why_absent(page: EntryFile[Prop], chapter: Chapter, name: Naming) -> str | None:
    """Why a prop cannot be in this chapter, or None if it can."""
    prop = page.entry
    if not page.has_readable("introduced-in", "custody", "history"):
        return None
    if prop.introduced_in is None:
        return "it has not been introduced"
    if prop.introduced_in > chapter.number:
        return f"it is not introduced until {name(prop.introduced_in)}"
    last = max((step.chapter for step in prop.history if step.chapter is not None), default=None)
    if prop.custody.status == "in-play" or (last is not None and last >= chapter.number):
        return None
    when = "" if last is None else f" in {name(last)}"
    return f"it was {prop.custody.status}{when}"


@rule("knowledge-learned-in", "continuity", Severity.WARNING)
def knowledge_learned_in(book: Book) -> Iterator[Fault]:
    """Someone learns a fact in a chapter that does not exist, or that they are not in.

    Correct `learned-in`, or add them to that chapter's cast. Chapter 0 means that they knew it
    before the story, and an `audience-only` holder need not be present.
    """
    for page in book.bible.of(Knowledge):
        for index, holder in enumerate(page.entry.holders):
            if not holder.learned_in or holder.character not in book.bible.by_id:
                continue
            chapter = book.chapters.get(holder.learned_in)
            if chapter and (
                holder.character in chapter.characters
                or holder.certainty == "audience-only"
                or not chapter.has_cast()
            ):
                continue
            words = "but is not in its cast" if chapter else "which does not exist"
            who = book.bible.name_of(holder.character)
            yield Fault(
                f"continuity:{page.id}-learned-in",
                page.document.at("holders", index, "learned-in", quote=holder.character),
                f"{who} learns “{page.name}” in {book.chapter_name(holder.learned_in)}, {words}.",
                "Correct `learned-in`, or add them to that chapter's `characters`.",
                scope=holder.learned_in,
                facts=(holder.character, holder.learned_in, words),
            )


@rule("clock-non-monotonic", "continuity", Severity.WARNING)
def clock_non_monotonic(book: Book) -> Iterator[Fault]:
    """A thread in `kb/clock.md` starts after its last chapter.

    Correct one of the two cells.
    """
    for thread in book.clock.threads:
        started, last = thread.started, thread.last_chapter
        if started is not None and last is not None and started > last:
            yield Fault(
                f"continuity:clock-{slug(thread.name)}",
                thread.location,
                f"The thread “{thread.name}” starts in {book.chapter_name(started)} "
                f"but ends in {book.printed.short(last)}.",
                "Correct `started` or `last chapter`.",
                facts=(started, last),
            )


@rule("outline-verbatim-missing", "continuity", Severity.WARNING)
def outline_verbatim_missing(book: Book) -> Iterator[Fault]:
    """An accepted or final chapter lacks a line that its outline requires word for word.

    Quote style, dashes, emphasis and wrapping do not matter. Put the line back, or take it out
    of the outline's `verbatim`.
    """
    for number, outline in book.outlines.items():
        chapter = book.chapters.get(number)
        for index, line in enumerate(outline.verbatim):
            if chapter and chapter.is_settled and not chapter.prose.contains(line):
                yield Fault(
                    f"continuity:{chapter.id}-verbatim",
                    outline.document.at("verbatim", index, quote=line),
                    f"The line “{shortened(line)}” is missing from {chapter.name}.",
                    f"Put it back in {chapter.file}, or take it out of `verbatim`.",
                    scope=number,
                    facts=line,
                )
