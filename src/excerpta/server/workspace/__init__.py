"""What the page stores: one SQLite file and a model, in a folder that the user chose."""
