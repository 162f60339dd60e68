"""The plan desk: a plan is handed on when three critics have approved that very text."""
