"""Which commands there are. A command's module is imported only when its word is asked for."""

from collections.abc import Iterable
from importlib import import_module

from vellum.commands.command import Command

# Each first word, the module that declares its commands, and a summary if it has several.
WORDS = {
    "init": ("book.start", ""),
    "import": ("book.importing", ""),
    "status": ("status", ""),
    "readiness": ("book.readiness", ""),
    "export": ("book.export", "Export the book, or check an export."),
    "outline": ("book.chapter", "Plan a chapter, approve the plan, mark it pivotal."),
    "chapter": ("book.chapter", "Start, accept, finalize, reopen or renumber chapters."),
    "snapshot": (
        "book.snapshot",
        "Keep the book as it is now; compare with that, or go back to it.",
    ),
    "wordcount": ("book.length", ""),
    "genre": ("book.length", "Pick or describe the genre that chapters are measured against."),
    "ledger": ("book.ledger", "Check the chapters against the story bible."),
    "bible": ("book.ledger", "Check and keep the story bible."),
    "knowledge": ("book.knowledge", ""),
    "pack": ("book.knowledge", ""),
    "prose": ("book.prose", "Check the words themselves."),
    "style": ("book.style", "Measure the prose, and keep a baseline to hold it to."),
    "dismiss": ("book.dismiss", ""),
    "read": ("book.read", "Get a blind or beta read, and see what has changed since."),
    "provenance": ("evidence", ""),
    "findings": ("evidence", ""),
    "journal": ("evidence", "Mend the record of who read what."),
    "state": ("book.state", "Check that work may go on; rebuild the generated state."),
    "gate": ("book.state", "Ask whether a chapter may be written."),
    "tokens": ("tokens", "Check design tokens, get them reviewed, and hand them off."),
    "plan": ("plan", "Check an implementation plan, get it reviewed, and hand it off."),
    "team": ("team", "Design an agent team or workflow, get it approved, and emit its files."),
    "board": ("board", "Keep decisions with their evidence, and draw them on a canvas."),
    "hook": ("hooks", ""),
    "hooks": ("hooks", "Install the hooks that hold a coding agent to the gates."),
    "doctor": ("hooks", ""),
    "debt": ("book.debt", "List or clear the prose faults that the hooks have noted."),
    "rubric": ("manual", ""),
    "explain": ("manual", ""),
    "config": ("config", "Your own settings: theme, editor and reader commands."),
    "completion": ("manual", ""),
}
USUAL_VERBS = {"snapshot": "take"}
"""Second words that may be left out."""


def commands(words: Iterable[str] = WORDS) -> list[Command]:
    found: list[Command] = []
    for word in words:
        declared = vars(import_module(f"vellum.commands.{WORDS[word][0]}")).values()
        found += (c for c in declared if isinstance(c, Command) and c.name.split()[0] == word)
    return found
