"""Work that goes from a seal, through rounds of judges, to a hand-off: tokens and plans."""
