"""Optional dependencies."""

from importlib.util import find_spec

from excerpta.errors import ExcerptaError


def require(extra: str, *modules: str, purpose: str) -> None:
    """Fail with the install command unless the top-level `modules` of an extra are there."""
    if missing := [module for module in modules if find_spec(module) is None]:
        raise ExcerptaError(
            f"{purpose} needs {' and '.join(missing)}. "
            f'In your clone of Excerpta, run: pip install ".[{extra}]"'
        )
