"""The forms that act on chapters, findings and the book as a whole."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from vellum.core.checks.finding import Finding
from vellum.core.checks.outcome import Outcome
from vellum.desks.book.model import layout
from vellum.desks.book.model.book import Book
from vellum.desks.book.model.dismissals import Dismissal
from vellum.desks.book.model.genres import Genre
from vellum.desks.book.proofing.choosing_genre import set_genre
from vellum.desks.book.state.rebuild import rebuild_state
from vellum.desks.book.writing import cast, chapters, dismiss
from vellum.tui.jobs import Field, Form, Job, Values, option


class Verb(NamedTuple):
    """Something done to a range of chapters."""

    title: str
    intro: str
    command: str
    """`N` stands for the chapters."""
    run: Callable[[Path, Sequence[int]], Outcome]
    on_outlines: bool = False


VERBS = {
    "approve": Verb(
        "Approve outlines",
        "An agent may write a chapter only once its outline is approved.",
        "outline approve N",
        chapters.approve_outlines,
        on_outlines=True,
    ),
    "mark": Verb(
        "Mark as pivotal",
        "A pivotal chapter needs a blind read before it is accepted.",
        "outline pivotal N",
        chapters.mark_pivotal,
    ),
    "unmark": Verb(
        "Unmark as pivotal",
        "It will no longer need a blind read.",
        "outline pivotal N --off",
        partial(chapters.mark_pivotal, pivotal=False),
    ),
    "accept": Verb("Accept chapters", "Their prose is done.", "chapter accept N", chapters.accept),
    "finalize": Verb(
        "Finalize chapters",
        "Their prose is done, and their facts are in the bible.",
        "chapter finalize N",
        chapters.finalize,
    ),
    "reopen": Verb(
        "Reopen chapters", "They go back to `revised`.", "chapter reopen N", chapters.reopen
    ),
    "recount": Verb(
        "Update word counts",
        "Sets `word-count` to today's length.",
        "wordcount N --write",
        partial(chapters.write_counts, counts=True, targets=False),
    ),
    "sync": Verb(
        "Fill in the cast",
        "Adds to `characters` and `mentions` from the prose, and sets `word-count`.",
        "chapter sync N --write",
        lambda root, numbers: cast.sync(root, numbers)[1],
    ),
    "retarget": Verb(
        "Keep these lengths",
        "Sets `word-target` to today's length.",
        "wordcount N --retarget",
        partial(chapters.write_counts, counts=False, targets=True),
    ),
}


def chapters_form(root: Path, verb: Verb, number: int) -> Form:
    def job(values: Values) -> Job:
        typed = values["chapters"].replace(",", " ").split()
        every = [word.lower() for word in typed] == ["all"]

        def run(_: object) -> Outcome:
            book = Book.at(root)
            existing: Iterable[int] = book.outlines if verb.on_outlines else book.chapters
            wanted = map(str, list(existing) or [1]) if every else typed or [values["chapters"]]
            noun = "outline" if verb.on_outlines else "chapter"
            return verb.run(root, layout.select(wanted, existing, noun))

        before, _, after = verb.command.partition(" N")
        # These two take every chapter when none is named.
        named = typed if not every else [] if before in ("wordcount", "chapter sync") else ["--all"]
        return Job([*before.split(), *named, *after.split()], run)

    fields = [Field("chapters", "Chapters", str(number), required=True)]
    intro = f"{verb.intro}\nName one, a range such as 3-7, or all."
    return Form(verb.title, intro, fields, job, verb.title.split()[0])


def new_chapter_form(root: Path, number: int) -> Form:
    def job(values: Values) -> Job:
        typed, title = values["number"], values["title"]
        return Job(
            ["chapter", "new", typed, *option("title", title)],
            lambda _: chapters.new_chapters(root, layout.numbers_in([typed]), title),
        )

    fields = [Field("title", "Title"), Field("number", "Number", str(number), required=True)]
    return Form("New chapter", "A file with its frontmatter filled in.", fields, job, "Add")


def new_outline_form(root: Path, number: int) -> Form:
    job = Job(["outline", "new", str(number)], lambda _: chapters.new_outline(root, number))
    intro = f"Chapter {number} has no outline. You need none if you write alone."
    return Form("New outline", intro, (), lambda _: job, "Add")


def dismiss_form(root: Path, finding: Finding) -> Form:
    def job(values: Values) -> Job:
        reason, chapter = values["reason"], finding.scope if values.get("here") else None
        words = [*option("reason", reason), *_in_chapter(chapter)]
        return Job(
            ["dismiss", finding.key, *words],
            lambda _: dismiss.dismiss(root, finding.key, reason, chapter),
        )

    fields = [Field("reason", "Reason", hint="this goes in the manifest", required=True)]
    if finding.scope is not None:
        fields.append(Field("here", "Only", hint=f"in chapter {finding.scope}", is_box=True))
    intro = f"{finding.issue}\nIt comes back if the facts behind it change."
    return Form("Dismiss", intro, fields, job, "Dismiss")


def undo_form(root: Path, dismissal: Dismissal) -> Form:
    job = Job(
        ["dismiss", dismissal.key, "--undo", *_in_chapter(dismissal.chapter)],
        lambda _: dismiss.undo(root, dismissal.key, dismissal.chapter),
    )
    intro = f"It was dismissed because: {dismissal.reason}"
    return Form("Take the dismissal back", intro, (), lambda _: job, "Undo")


def _in_chapter(chapter: int | None) -> list[str]:
    return option("chapter", "" if chapter is None else str(chapter))


def genre_form(root: Path, names: Sequence[str], present: Genre | None) -> Form:
    def job(values: Values) -> Job:
        return Job(["genre", "set", values["genre"]], lambda _: set_genre(root, values["genre"]))

    fields = [Field("genre", "Genre", present.name if present else names[0], choices=names)]
    intro = "Chapter length, dialogue and scenes are measured against it. It shuts no gate."
    return Form("Pick the genre", intro, fields, job, "Set")


def rebuild_form(root: Path) -> Form:
    job = Job(["state", "rebuild"], lambda _: rebuild_state(root))
    intro = "Writes the files in state/ again from the book."
    return Form("Rebuild the state", intro, (), lambda _: job, "Rebuild")
