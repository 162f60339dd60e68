"""The forms that undo a change, and that take and restore snapshots."""

from pathlib import Path

from vellum.core.checks.errors import VellumError
from vellum.core.wording import counted
from vellum.desks.book.revising.snapshots import Snapshot
from vellum.desks.book.revising.undoing.action import preview
from vellum.tui.book.chapter_words import chapter_word
from vellum.tui.jobs import Field, Form, Job, Values, confirmation, spell
from vellum.tui.project_view import ProjectView, attempt


def undo_form(root: Path) -> Form:
    """The form for `undo`. It works out the whole undo, so call it in a thread."""
    planned = preview(root)
    size = counted(len(planned.contents), "file")
    intro = " ".join((f"This takes back {planned.last.name}, in {size}.", *planned.remarks))
    return confirmation("Undo", intro, Job(spell("undo"), seen=planned.last.record.hash), "Undo")


def take_form() -> Form:
    """The form for `snapshot take`."""

    def job(values: Values) -> Job:
        return Job(spell("snapshot take", *filter(None, [values["name"]])))

    fields = [Field("name", "Name", hint="second-draft, or blank for a number")]
    return Form("Take a snapshot", "It keeps the book as it is now.", fields, job, "Take")


def restore_form(view: ProjectView, snapshot: Snapshot) -> Form:
    """The form for `snapshot restore`, which must open even if the book cannot be read."""
    book = attempt(lambda: view.status.book)

    def job(values: Values) -> Job:
        typed = values["chapter"]
        word = typed if isinstance(book, VellumError) else chapter_word(book, typed)
        return Job(spell("snapshot restore", snapshot.name, *filter(None, [word])))

    intro = "All that has been written since is replaced. `z` takes the restore back."
    fields = [Field("chapter", "Chapter", hint="blank for the whole book")]
    return Form(f"Restore {snapshot.name}", intro, fields, job, "Restore")
