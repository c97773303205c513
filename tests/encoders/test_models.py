import os
import shutil
import subprocess
import sys

import numpy as np
import pytest

from excerpta.encoders import Encoders, models
from excerpta.encoders.cache import prepared
from excerpta.encoders.download import download
from excerpta.encoders.threads import thread_count
from excerpta.encoders.transformer import Transformer
from excerpta.errors import ModelError

TEXTS = [
    "The ferry leaves at noon.",
    "Rent is due on the first day of each month, and a late payment costs twenty pounds more.",
    "Dogs are welcome.",
]


def torch_model(kind, folder):
    transformers = pytest.importorskip("transformers")
    return getattr(transformers, kind).from_pretrained(folder).eval()


def torch_inputs(folder, *texts):
    tokenizer = pytest.importorskip("transformers").AutoTokenizer.from_pretrained(folder)
    return tokenizer(*texts, padding=True, return_tensors="pt")


def test_default_encoder_agrees_with_transformers():
    folder = download(models.ENGLISH_ENCODER)
    inputs = torch_inputs(folder, TEXTS)
    states = torch_model("AutoModel", folder)(**inputs).last_hidden_state.detach().numpy()
    expected = models.unit((states * inputs["attention_mask"].numpy()[..., None]).sum(axis=1))
    assert (Encoders().encoder().encode(TEXTS) * expected).sum(axis=1).min() > 0.98  # int8


@pytest.mark.parametrize("language", ["en", "de"])
def test_default_rerankers_agree_with_transformers(language):
    reranker = Encoders().reranker(language)
    folder = download(reranker.name)
    inputs = torch_inputs(folder, ["When is the rent due?"] * 3, TEXTS)
    expected = torch_model("AutoModelForSequenceClassification", folder)(**inputs).logits
    found = reranker.raw_logits("When is the rent due?", TEXTS)
    assert found == pytest.approx(expected.detach().numpy()[:, 0], abs=0.5)


@pytest.mark.parametrize("family", ["Bert", "DistilBert", "Roberta", "MPNet"])
def test_each_family_matches_transformers_from_a_folder(family, tmp_path, monkeypatch):
    transformers = pytest.importorskip("transformers")
    tokenizer = prepared(models.ENGLISH_ENCODER, int8=True) / "tokenizer.json"
    monkeypatch.setenv("EXCERPTA_CACHE", str(tmp_path / "cache"))
    transformers.set_seed(0)
    sizes = {"hidden_size": 16, "num_hidden_layers": 2, "num_attention_heads": 2}
    config = getattr(transformers, f"{family}Config")(
        vocab_size=30522, intermediate_size=32, initializer_range=0.3, **sizes
    )
    reference = getattr(transformers, f"{family}Model")(config).eval()
    reference.save_pretrained(tmp_path / "model")
    shutil.copy(tokenizer, tmp_path / "model")

    ours = Transformer(str(tmp_path / "model"), "cpu", int8=False)
    encodings = [ours.tokenize(text) for text in TEXTS]
    torch = pytest.importorskip("torch")
    states = [reference(torch.tensor([e.ids])).last_hidden_state[0].detach() for e in encodings]
    means = np.array([rows.mean(axis=0).numpy() for rows in states])
    assert ours.pooled(encodings, first_token=False) == pytest.approx(means, abs=1e-3)
    firsts = np.array([rows[0].numpy() for rows in states])
    assert ours.pooled(encodings, first_token=True) == pytest.approx(firsts, abs=1e-3)


def test_multilingual_vectors_meet_across_languages():
    vectors = Encoders().encoder("de").encode(["Hunde sind willkommen.", *TEXTS])
    assert (vectors[1:] @ vectors[0]).argmax() == 2


def test_no_texts_and_overlong_texts():
    encoder = Encoders().encoder()
    assert encoder.encode([]).shape == (0, 384)
    assert np.linalg.norm(encoder.encode(["word " * 100_000])) == pytest.approx(1)


def test_related_words_are_close():
    dog, dogs, invoice = Encoders().encoder().word_vectors(["dog", "dogs", "invoice"])
    assert dog @ dogs > dog @ invoice + 0.3


def offline(*arguments, **environment):
    command = [sys.executable, "-m", "excerpta", *map(str, arguments)]
    environment = os.environ | {"HF_HUB_OFFLINE": "1", **environment}
    return subprocess.run(command, env=environment, capture_output=True, text=True, check=False)


def test_cached_models_need_neither_the_hub_nor_its_cache(write, tmp_path):
    Encoders().encoder(), Encoders().reranker()
    lease = write("lease.txt", " ".join(TEXTS))
    done = offline("summarize", lease, "-t", "rent", HF_HOME=str(tmp_path / "hub"))
    assert "Rent is due" in done.stdout


def test_a_failed_download_names_a_method_without_a_model(write, tmp_path):
    lease = write("lease.txt", " ".join(TEXTS))
    empty = {"HF_HOME": str(tmp_path / "hub"), "EXCERPTA_CACHE": str(tmp_path / "cache")}
    done = offline("summarize", lease, "-t", "rent", **empty)
    assert done.returncode == 1
    assert "could not be downloaded" in done.stderr and "Traceback" not in done.stderr
    done = offline("summarize", lease, "-t", "rent", "--method", "biased-lexrank", **empty)
    assert "Rent is due" in done.stdout


def test_a_folder_that_is_no_model(tmp_path):
    with pytest.raises(ModelError, match=r"lacks config\.json"):
        Encoders(tmp_path).encoder()


def test_an_encoder_is_no_reranker():
    with pytest.raises(ModelError, match="not a cross-encoder"):
        Encoders(reranker=models.ENGLISH_ENCODER).reranker()


def test_cuda_without_its_runtime():
    with pytest.raises(ModelError, match="onnxruntime-gpu"):
        Encoders(device="cuda").encoder().encode(TEXTS)


def test_threads_follow_a_container_quota(tmp_path, monkeypatch):
    monkeypatch.delenv("EXCERPTA_THREADS", raising=False)
    (tmp_path / "cpu.max").write_text("50000 100000\n")
    assert thread_count(tmp_path) == 1
    (tmp_path / "cpu.max").write_text("max 100000\n")
    assert thread_count(tmp_path) == thread_count(tmp_path / "none")
    monkeypatch.setenv("EXCERPTA_THREADS", "7")
    assert thread_count(tmp_path) == 7


def test_telemetry_is_off_before_the_runtime_loads():
    script = """
import os, sys
os.environ.pop("ORT_DISABLE_TELEMETRY", None)
def watch(event, arguments):
    if event == "import" and arguments[0] == "onnxruntime":
        print(os.environ.get("ORT_DISABLE_TELEMETRY"), flush=True)
        os._exit(0)
sys.addaudithook(watch)
import excerpta
excerpta.summarize("The rent is due.", "rent")
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout == "1\n"
