"""The book desk's tabs."""
