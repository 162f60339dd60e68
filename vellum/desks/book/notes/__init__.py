"""What critics and cold readers have noted, and whether it still stands."""
