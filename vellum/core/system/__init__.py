"""The operating system: processes, time and crash reports."""
