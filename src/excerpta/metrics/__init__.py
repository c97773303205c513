"""ROUGE, F1 against marked sentences, and the bootstrap."""
