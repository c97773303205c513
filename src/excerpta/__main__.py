"""`python -m excerpta` is the command."""

from excerpta.cli import main

if __name__ == "__main__":
    main()
