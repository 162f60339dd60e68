"""The team desk: a checked, approved design before any agent file is written."""
