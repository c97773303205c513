"""Fetching a model from Hugging Face: the only use that Excerpta makes of the network."""

import logging
from contextlib import nullcontext
from pathlib import Path

from huggingface_hub import snapshot_download
from huggingface_hub.utils.tqdm import disable_progress_bars

from excerpta.encoders.checkpoint import FILES
from excerpta.errors import ModelError

logger = logging.getLogger(__name__)


def download(name: str) -> Path:
    """The model's folder in Hugging Face's cache, named after its revision."""
    logger.info("Fetching the model %s. This happens once.", name)
    # A library must not print, so the hub's own progress bars follow our log level.
    watched = logger.isEnabledFor(logging.INFO)
    try:
        with nullcontext() if watched else disable_progress_bars("huggingface_hub"):
            return Path(snapshot_download(name, allow_patterns=list(FILES)))
    except Exception as error:  # the hub's HTTP library, and so its errors, differ by version
        cause = str(error).strip().partition("\n")[0][:120] or type(error).__name__
        raise ModelError(
            f"The model {name} is not a folder and could not be downloaded ({cause}). "
            "Check the name and the network, or use a method that needs no model, "
            "such as --method biased-lexrank."
        ) from error
