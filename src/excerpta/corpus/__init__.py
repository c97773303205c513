"""Many documents as one body of sentences: passages, retrieval and the stored index."""
