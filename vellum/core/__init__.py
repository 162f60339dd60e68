"""What everything else stands on. It knows nothing of books, reviews or agents."""
