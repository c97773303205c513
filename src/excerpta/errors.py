"""Excerpta's exceptions. Each message names the file or value, the fault and the fix."""


class ExcerptaError(Exception):
    """Anything that the user can put right. The command prints it as one line."""


class InputError(ExcerptaError):
    """A file, record or stored index cannot be read or written."""


class UsageError(ExcerptaError, ValueError):
    """An argument makes no sense: a budget, a topic, a method's name."""


class ModelError(ExcerptaError):
    """A model cannot be fetched, loaded or run."""
