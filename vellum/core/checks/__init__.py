"""Findings, the rules that make them, and the gates that they shut."""
