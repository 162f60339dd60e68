"""The book's gates. Every face shows these same values, so no two can disagree."""
