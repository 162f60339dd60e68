"""Pages for people: the specimen, and the page on which a person reviews a design."""
