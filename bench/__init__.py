"""Measures whole processes of the installed command against a baseline, as ratios in one run."""
