"""Scores and a budget become excerpts."""
