"""What the design desks share: work that goes from a seal, past its judges, to a hand-off."""
