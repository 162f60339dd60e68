"""The programs that run agents. All that is particular to one of them lives here."""
