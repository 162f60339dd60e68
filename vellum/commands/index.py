"""Which commands there are. A command's module is imported only when its word is asked for."""

from collections.abc import Iterable
from importlib import import_module
from typing import NamedTuple

from vellum.commands.command import Command


class Word(NamedTuple):
    """A command's first word."""

    modules: str
    """Where in this package its commands are declared, with spaces between several."""
    summary: str = ""
    """Its line in the help. Only a word that takes a second word has one."""


# In the order of `vellum --help`.
WORDS = {
    "init": Word("book.start"),
    "import": Word("book.importing"),
    "conflict": Word("book.conflict", "Choose where you and a returned file both made changes."),
    "status": Word("status"),
    "readiness": Word("book.readiness"),
    "export": Word("book.export", "Export the book, or check an export."),
    "outline": Word("book.chapter", "Plan a chapter, approve the plan, mark it pivotal."),
    "chapter": Word(
        "book.cast book.chapter book.restructuring",
        "Start, accept, finalize, split, join or move chapters.",
    ),
    "scene": Word("book.scene", "List the scenes, or move one."),
    "undo": Word("book.undo"),
    "snapshot": Word(
        "book.snapshot",
        "Keep the book as it is now; compare with that, or go back to it.",
    ),
    "wordcount": Word("book.wordcount"),
    "genre": Word("book.genre", "Pick or describe the genre that chapters are measured against."),
    "ledger": Word("book.ledger", "Check the chapters against the story bible."),
    "bible": Word("book.cast book.ledger book.entry_verbs", "Check and keep the story bible."),
    "knowledge": Word("book.knowledge"),
    "pack": Word("book.knowledge"),
    "prose": Word("book.prose", "Check the words themselves."),
    "style": Word("book.style", "Measure the prose, and keep a baseline to hold it to."),
    "dismiss": Word("book.dismiss"),
    "read": Word(
        "book.read book.recording book.coverage book.verdicts",
        "Get a blind or beta read, and see what has changed since.",
    ),
    "reader": Word("book.reader", "List your readers; set one aside, or mend a name."),
    "notes": Word(
        "book.notes book.notes_map", "Work through what readers, editors and critics have noted."
    ),
    "provenance": Word("provenance"),
    "findings": Word("findings"),
    "critique": Word("book.critique", "Hand in what a critic or a continuity checker has found."),
    "cold-read": Word("book.cold_read", "Have a stranger read the book through, in sittings."),
    "role": Word("book.critique"),
    "journal": Word("journal", "Mend the record of who read what."),
    "state": Word("book.state", "Check that work may go on; rebuild the generated state."),
    "gate": Word("book.state", "Ask whether a chapter may be written."),
    "tokens": Word("tokens", "Check design tokens, get them reviewed, and hand them off."),
    "plan": Word("plan", "Check an implementation plan, get it reviewed, and hand it off."),
    "team": Word("team", "Design an agent team or workflow, get it approved, and emit its files."),
    "board": Word("board", "Keep decisions with their evidence, and draw them on a canvas."),
    "hook": Word("hooks"),
    "hooks": Word("hooks", "Install the hooks that hold a coding agent to the gates."),
    "doctor": Word("doctor"),
    "debt": Word("book.debt", "List or clear the prose faults that the hooks have noted."),
    "rubric": Word("manual"),
    "explain": Word("manual"),
    "config": Word("config", "Your own settings: theme, editor and reader commands."),
    "completion": Word("manual"),
}
USUAL_VERBS = {"snapshot": "take"}
"""Second words that may be left out."""


def commands(words: Iterable[str] = WORDS) -> list[Command]:
    """The commands that begin with these words, in the order in which they are declared."""
    found: list[Command] = []
    for word in words:
        for module in WORDS[word].modules.split():
            declared = vars(import_module(f"vellum.commands.{module}")).values()
            found += (each for each in declared if isinstance(each, Command) and each.word == word)
    return found
