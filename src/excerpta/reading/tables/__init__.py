"""Spreadsheets, in which a row is a document."""
