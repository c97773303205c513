import random
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pytest

from excerpta import ExcerptaError, Summarizer, load_topics, read
from excerpta.corpus.pool import Pool
from excerpta.learning import learn
from excerpta.progress import watched_by
from excerpta.reading import from_record
from excerpta.scoring.bertsum import block_trigrams
from excerpta.scoring.stored import read_model

torch = pytest.importorskip("torch")
transformers = pytest.importorskip("transformers")

TINY_BERT = "cross-encoder/ms-marco-TinyBERT-L2-v2"
EXAMPLES = Path(__file__).parents[2] / "examples" / "learning"
NEW = (EXAMPLES / "new-incident.txt").read_text()


@pytest.fixture(autouse=True)
def one_thread():
    torch.set_num_threads(1)  # on so small a model, more threads only wait for each other


def train(folder, learner, steps, encoder=TINY_BERT):
    documents = list(read(EXAMPLES / "marked.jsonl"))
    topics = load_topics(EXAMPLES / "topics.toml")
    return learn(documents, topics, folder, learner=learner, encoder=encoder, steps=steps)


def test_bert_learns_a_model_for_each_topic(tmp_path):
    record = {
        "sentences": [
            "The team met.",
            "A leak caused it.",
            "Users were locked out.",
            "We fixed it.",
        ],
        "labels": {"cause": [1], "fix": [3]},
    }
    learn([record], ["cause", "fix"], tmp_path, learner="bert", encoder=TINY_BERT, steps=40)
    summary = Summarizer(model=tmp_path).summarize(record, sentences=1, context=False)
    assert {t: e.sentence for e in summary for t in e.topics} == {"cause": 1, "fix": 3}
    model = read_model(tmp_path)
    assert (model.encoder, len(model.revision)) == (TINY_BERT, 40)
    assert sorted(path.suffix for path in tmp_path.iterdir()) == [".json", ".safetensors"]


def test_bertsum_learns_general_summaries_of_the_first_512_tokens(tmp_path):
    report = learn(
        read(EXAMPLES / "pairs.jsonl"), None, tmp_path, learner="bertsum", encoder=TINY_BERT
    )
    assert report.topics[0].checked == 1
    summarizer = Summarizer(model=tmp_path)
    assert len(summarizer.summarize(NEW, sentences=3, context=False)) == 3
    long = {"sentences": [f"Server {n} failed." for n in range(200)]}
    scores = summarizer.summarize(long, scores=True).scores["summary"]
    assert scores[0] > 0 == scores[-1]


@pytest.mark.parametrize(("learner", "stop_at"), [("bert", 6), ("bertsum", 2)])
def test_an_interrupted_run_resumes_to_the_same_weights(tmp_path, learner, stop_at):
    steps = []

    @contextmanager
    def watcher(label, total):
        def advance(_):
            if label.startswith("Training"):
                steps.append(label)
                if len(steps) == stop_at:
                    raise KeyboardInterrupt

        yield advance

    with watched_by(watcher):
        with pytest.raises(KeyboardInterrupt):
            train(tmp_path / "resumed", learner, 4)
        with pytest.raises(ExcerptaError, match="interrupted"):
            Summarizer(model=tmp_path / "resumed")
        report = train(tmp_path / "resumed", learner, 4)
    assert len(steps) == 4 * len(report.topics)
    train(tmp_path / "straight", learner, 4)
    resumed, straight = (read_model(tmp_path / name).arrays for name in ("resumed", "straight"))
    assert all(np.array_equal(resumed[name], straight[name]) for name in straight)


@pytest.mark.parametrize("family", ["distilbert", "roberta"])
@pytest.mark.parametrize("learner", ["bert", "bertsum"])
def test_another_family_trains_from_a_folder_and_loads_without_it(tmp_path, family, learner):
    encoder = tmp_path / "encoder"
    sizes = {"hidden_size": 8, "num_hidden_layers": 1, "num_attention_heads": 1}
    config = transformers.AutoConfig.for_model(family, vocab_size=30522, **sizes)
    transformers.AutoModel.from_config(config).save_pretrained(encoder)
    transformers.AutoTokenizer.from_pretrained(TINY_BERT).save_pretrained(encoder)
    train(tmp_path / "model", learner, 2, encoder)
    encoder.rename(tmp_path / "gone")
    record = {"sentences": ["word " * 600, "A short one."]}
    assert Summarizer(model=tmp_path / "model").summarize(record, sentences=1)


def test_an_unknown_encoder_is_named(tmp_path):
    with pytest.raises(ExcerptaError, match="the encoder cannot be loaded"):
        train(tmp_path / "model", "bert", 1, tmp_path)


def test_packing_sentences_changes_no_vector():
    from excerpta.scoring.network import Pretrained

    network = Pretrained(TINY_BERT).network().eval()
    sentences = network.tokenize(["One.", "A longer sentence than the first.", "The third."])
    assert torch.allclose(network._packed(sentences), network._padded(sentences), atol=1e-4)


@pytest.mark.parametrize(("count", "wanted"), [(40, 39), (400, 10)])
def test_only_a_long_document_is_cut_for_training(count, wanted):
    from excerpta.learning.bert import choices

    sentences = [f"Wall {n} of the old mill fell." for n in range(count)]
    pool = Pool([from_record({"id": "mill", "sentences": sentences}, "")])
    found = choices(pool, 7, (3, 7), random.Random(0))
    assert (found[0], len(set(found))) == (sentences[7], wanted)
    assert sentences[3] not in found


def test_the_published_schedule():
    from excerpta.learning.bertsum import learning_rates

    expected = [2e-3 * min(s**-0.5, s * 10_000**-1.5) for s in range(1, 50_001)]
    assert np.allclose(learning_rates(50_000), expected, atol=0)


def test_a_shared_trigram_demotes_the_lesser_sentence():
    scores = block_trigrams(["a b c d", "x b c d", "e f g"], np.array([0.8, 0.9, 0.1]))
    assert np.argsort(-scores).tolist() == [1, 2, 0]
