"""Sentences and a focus become scores."""
