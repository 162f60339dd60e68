"""One package for each kind of work, and what only some of them share."""
