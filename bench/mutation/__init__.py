"""Breaks the gates' conditions one at a time, and looks for a test that fails for each."""
