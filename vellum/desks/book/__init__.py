"""The book desk: a novel, its story bible, and the gates on the way to export."""
