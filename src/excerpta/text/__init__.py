"""Language: sentence ends, words and stems."""
