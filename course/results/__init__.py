"""Marks out: the sheets and pages that are written from the record."""
