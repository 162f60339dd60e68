"""The book's tabs."""

from vellum.tui.screens import Screens, Tab

SCREENS = Screens(
    tabs=(
        Tab("overview", "book.overview:Overview"),
        Tab("chapters", "book.chapters:Chapters"),
        Tab("ledger", "book.ledger:LedgerTab"),
        Tab("threads", "book.threads:Threads"),
        Tab("reads", "book.reads:Reads"),
        Tab("export", "book.export:Export"),
        Tab("history", "book.history:History"),
        Tab("notes", "book.notes:NotesTab", is_last=True),
    )
)
