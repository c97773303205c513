"""A BERT-like encoder with one linear layer on its [CLS] vectors. Needs the `train` extra."""

import json
import logging
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path
from typing import Any

import torch
from huggingface_hub import try_to_load_from_cache
from numpy.typing import NDArray
from tokenizers import Tokenizer
from transformers import AutoConfig, AutoModel, AutoTokenizer
from transformers.utils import logging as transformers_logging

from excerpta.errors import ModelError

MAX_TOKENS = 512
_NAMES_CODE = ("auto_map", "attn_implementation", "experts_implementation", "quantization_config")
Tokens = Sequence[int]


class Network(torch.nn.Module):
    """Gives one logit for each sentence. It runs on a GPU if there is one."""

    def __init__(self, body: Any, tokenizer: Tokenizer) -> None:
        super().__init__()
        self.body, self.tokenizer = body, tokenizer
        self.head = torch.nn.Linear(body.config.hidden_size, 1)
        self.dropout = torch.nn.Dropout(0.1)
        self.device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
        self.to(self.device)

    def tokenize(self, texts: Sequence[str]) -> list[Tokens]:
        """Each text between [CLS] and [SEP], cut to the encoder's limit."""
        return [encoding.ids for encoding in self.tokenizer.encode_batch(list(texts))]

    def apart(self, sentences: Sequence[Tokens]) -> torch.Tensor:
        """Logits of sentences that do not see each other."""
        encode = self._packed if self.body.config.model_type == "bert" else self._padded
        return self._logits(torch.cat([encode(batch) for batch in _batches(sentences)]))

    def together(self, sentences: Sequence[Tokens]) -> torch.Tensor:
        """Logits of sentences read as one text, in alternating segments, as in BERTSUM.

        Only those that start within the encoder's limit get one.
        """
        limit = (self.tokenizer.truncation or {}).get("max_length", MAX_TOKENS)
        ids = [token for tokens in sentences for token in tokens]
        ids = ids[:-1][: limit - 1] + ids[-1:]
        inputs = {"input_ids": self._tensor([ids])}
        if getattr(self.body.config, "type_vocab_size", 0) > 1:
            segments = [i % 2 for i, tokens in enumerate(sentences) for _ in tokens]
            inputs["token_type_ids"] = self._tensor([segments[: len(ids)]])
        starts = [start for start in _starts(sentences) if start < len(ids) - 1]
        return self._logits(self.body(**inputs).last_hidden_state[0, starts])

    def arrays(self, prefix: str) -> dict[str, NDArray[Any]]:
        return {f"{prefix}/{k}": value.cpu().numpy() for k, value in self.state_dict().items()}

    def texts(self) -> dict[str, str]:
        """What `restore` needs beside the arrays, so that a model loads without the network."""
        config = self.body.config.to_json_string(use_diff=False)
        return {"config": config, "tokenizer": self.tokenizer.to_str()}

    def _packed(self, sentences: Sequence[Tokens]) -> torch.Tensor:
        """One row without padding, where a mask keeps the sentences apart: half the work."""
        owners = self._tensor([i for i, tokens in enumerate(sentences) for _ in tokens])
        mask = torch.where(owners[:, None] == owners, 0.0, torch.finfo(torch.float32).min)
        states: torch.Tensor = self.body(
            input_ids=self._tensor([[token for tokens in sentences for token in tokens]]),
            position_ids=self._tensor([[i for tokens in sentences for i in range(len(tokens))]]),
            attention_mask=mask[None, None],
        ).last_hidden_state
        return states[0, _starts(sentences)]

    def _padded(self, sentences: Sequence[Tokens]) -> torch.Tensor:
        width, pad = max(map(len, sentences)), self.body.config.pad_token_id or 0
        states: torch.Tensor = self.body(
            input_ids=self._tensor([[*s, *[pad] * (width - len(s))] for s in sentences]),
            attention_mask=self._tensor([[1] * len(s) + [0] * (width - len(s)) for s in sentences]),
        ).last_hidden_state
        return states[:, 0]

    def _logits(self, vectors: torch.Tensor) -> torch.Tensor:
        with torch.autocast(self.device.type, enabled=False):  # the loss needs all their digits
            logits: torch.Tensor = self.head(self.dropout(vectors.float()))
        return logits[:, 0]

    def _tensor(self, values: Sequence[Any]) -> torch.Tensor:
        return torch.tensor(values, device=self.device)


@dataclass(frozen=True)
class Pretrained:
    """An encoder by its Hugging Face name or folder."""

    name: str

    def network(self) -> Network:
        """A fresh copy to train, with a seeded head."""
        transformers_logging.set_verbosity(logging.ERROR)  # it would list the unused heads
        transformers_logging.disable_progress_bar()  # type: ignore[no-untyped-call]
        torch.manual_seed(0)
        try:
            body = AutoModel.from_pretrained(
                self.name, dtype=torch.float32, trust_remote_code=False
            )
            loaded: Any = AutoTokenizer.from_pretrained(self.name, trust_remote_code=False)
            tokenizer = Tokenizer.from_str(loaded.backend_tokenizer.to_str())
        except Exception as error:  # transformers and the hub raise many unrelated kinds
            cause = str(error).strip().split("\n")[0]
            raise ModelError(
                f"{self.name}: the encoder cannot be loaded ({cause}). Give the Hugging Face name "
                "or the folder of a BERT-like model."
            ) from error
        if body.config.is_encoder_decoder or len(tokenizer.encode("").ids) != 2:
            raise ModelError(
                f"{self.name}: has no [CLS] vector to learn from. Give a BERT-like encoder."
            )
        positions = getattr(body.config, "max_position_embeddings", MAX_TOKENS)
        # RoBERTa's kind starts its positions after the padding's index.
        positions -= getattr(getattr(body, "embeddings", None), "padding_idx", -1) + 1
        tokenizer.no_padding()
        tokenizer.enable_truncation(min(MAX_TOKENS, positions, loaded.model_max_length))
        return Network(body, tokenizer)

    @property
    def revision(self) -> str | None:
        """The commit that was downloaded; a folder has none."""
        if Path(self.name).is_dir():
            return None
        config = try_to_load_from_cache(self.name, "config.json")
        return Path(config).parent.name if isinstance(config, str) else None


def restore(texts: Mapping[str, str], arrays: Mapping[str, NDArray[Any]], prefix: str) -> Network:
    """The network that `Network.texts` and `Network.arrays` describe, ready to score."""
    settings = json.loads(texts["config"])
    config = AutoConfig.for_model(
        **{k: v for k, v in settings.items() if k not in _NAMES_CODE and not k.startswith("_")}
    )
    body = AutoModel.from_config(config, trust_remote_code=False)  # type: ignore[no-untyped-call]
    network = Network(body, Tokenizer.from_str(texts["tokenizer"]))
    state = {name: torch.from_numpy(arrays[f"{prefix}/{name}"]) for name in network.state_dict()}
    network.load_state_dict(state, assign=network.device.type == "cpu")
    return network.eval()


def _starts(sentences: Sequence[Tokens]) -> list[int]:
    return list(accumulate(map(len, sentences[:-1]), initial=0))


def _batches(sentences: Sequence[Tokens]) -> Iterator[list[Tokens]]:
    """Runs of sentences with at most `MAX_TOKENS` in all."""
    batch: list[Tokens] = []
    for tokens in sentences:
        if batch and sum(map(len, batch)) + len(tokens) > MAX_TOKENS:
            yield batch
            batch = []
        batch.append(tokens)
    yield batch
