"""Answers in: a reader for each kind of file, and the one way into the record."""
