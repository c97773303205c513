"""`excerpta fetch`."""

import click

from excerpta.cli import flags


@click.command(
    "fetch",
    epilog="""\b
Examples:
  excerpta fetch
  EXCERPTA_CACHE=models excerpta fetch --multilingual""",
)
@click.option("--multilingual", is_flag=True, help="Also the models for other languages (1 GB).")
@flags.encoder_flags
def command(multilingual: bool, encoder: str | None, reranker: str | None, device: str) -> int:
    """Download the models now, and print the folder that holds them.

    For a machine without a network, copy that folder there and point EXCERPTA_CACHE at it.
    """
    from excerpta.encoders import Encoders
    from excerpta.encoders.cache import cache_folder

    encoders = Encoders(encoder, reranker, device)
    for language in ("en", "other") if multilingual else ("en",):
        encoders.encoder(language).encode(["It works."])
        encoders.reranker(language).judge("Does it work?", ["It works."])
    click.echo(cache_folder())
    return 0
