"""Other writing tools' projects, and the one tree that they and plain folders are read into."""
