"""The sparse methods against their formulas written out in full, and what each is for."""

import random
from collections import Counter

import numpy as np
import pytest
from scipy.stats import entropy
from sklearn.feature_extraction.text import TfidfVectorizer

import excerpta
from excerpta.corpus import cutoffs
from excerpta.corpus.bags import document_bags, passage_bags, sentence_bags
from excerpta.corpus.pool import Pool
from excerpta.corpus.retrieval_models import gold, lavrenko_croft, tfidf_cosine
from excerpta.reading import from_record, from_text
from excerpta.scoring.bag_of_words import DocumentRelevance
from excerpta.scoring.lexrank import BiasedLexRank, LexRank
from excerpta.scoring.textrank import TextRank
from excerpta.selection.klsum import KLSum
from excerpta.selection.mmr import MarginalRelevance
from excerpta.topic import Focus

QUESTION = Focus.question("w3 w7", ["w3 w3 w7 w9 w11"])
BY_QUERY = ["mmr", "biased-lexrank", "relsum", "kl-threshold", "tfidf-klsum", "two-stage-tfidf"]


def pool_of(*documents):
    return Pool([from_record({"sentences": list(d)}, str(n)) for n, d in enumerate(documents)])


@pytest.fixture(params=range(3))
def pool(request):
    draw = random.Random(request.param)

    def sentence():
        numbers = draw.choices(range(1, 40), [1 / n for n in range(1, 40)], k=draw.randint(1, 15))
        return " ".join(f"w{number}" for number in numbers)

    return pool_of(*([sentence() for _ in range(draw.randint(2, 12))] for _ in range(8)))


class Unlimited:
    def admits(self, position):
        return True


def cosines(pool):
    vectors = TfidfVectorizer(analyzer=list).fit_transform(pool.terms)
    return (vectors @ vectors.T).toarray()


def stationary(weights, prior, restart):
    prior = prior / prior.sum()
    steps = np.array([row / row.sum() if row.any() else prior for row in weights])
    visits = np.linalg.solve(np.eye(len(prior)) - (1 - restart) * steps.T, restart * prior)
    return pytest.approx(visits / visits.max(), abs=1e-6)


def test_lexrank_is_the_walk_on_the_full_matrix(pool):
    assert LexRank().score(QUESTION, pool) == stationary(cosines(pool), np.ones(len(pool)), 0.15)


def test_biased_lexrank_restarts_at_the_query(pool):
    bags = sentence_bags(pool)
    idf = {term: bags.idf[bags.columns[term]] for term in ("w3", "w7")}
    prior = np.array([sum(np.log1p(row.count(t)) * idf[t] for t in idf) for row in pool.terms])
    assert BiasedLexRank().score(QUESTION, pool) == stationary(cosines(pool), prior, 0.7)


def test_textrank_is_the_walk_on_the_full_matrix(pool):
    rows = [(set(row), np.log(max(len(row), 2))) for row in pool.terms]
    weights = np.array([[len(a & b) / (m + n) for b, n in rows] for a, m in rows])
    np.fill_diagonal(weights, 0)
    assert TextRank().score(QUESTION, pool) == stationary(weights, np.ones(len(pool)), 0.15)


@pytest.mark.parametrize("weighted", [False, True])
def test_each_step_of_klsum_has_the_lowest_divergence(pool, weighted):
    scores = np.linspace(0.1, 1, len(pool)) if weighted else np.ones(len(pool))
    counts = sentence_bags(pool).counts.toarray()
    summary, left = np.zeros(counts.shape[1]), set(range(len(pool)))
    for position in KLSum().select(QUESTION, pool, scores, Unlimited()):
        divergences = entropy(summary + counts, scores @ counts, axis=1)
        assert divergences[position] == pytest.approx(divergences[sorted(left)].min())
        summary += counts[position]
        left.remove(position)
    assert not left


def test_each_step_of_mmr_has_the_best_margin(pool):
    scores, alike, taken = np.linspace(0, 1, len(pool)), cosines(pool), []
    for position in MarginalRelevance().select(QUESTION, pool, scores, Unlimited()):
        margins = 0.7 * scores - 0.3 * alike[:, taken].max(axis=1, initial=0)
        assert margins[position] == pytest.approx(np.delete(margins, taken).max())
        taken.append(position)


def test_the_retrieval_models_follow_their_formulas(pool):
    passages = passage_bags(pool)
    counts = passages.counts.toarray()
    rows = [[term for at in span for term in pool.terms[at]] for span in passages.spans]
    vectorizer = TfidfVectorizer(analyzer=list).fit(rows)
    expected = vectorizer.transform(rows) @ vectorizer.transform([["w3", "w7"]]).T
    assert tfidf_cosine(QUESTION, passages) == pytest.approx(expected.toarray().ravel())

    models = 0.6 * counts / counts.sum(axis=1, keepdims=True) + 0.4 * counts.sum(0) / counts.sum()
    relevant = (models ** passages.query(QUESTION)).prod(axis=1) @ models
    offsets = lavrenko_croft(QUESTION, passages) + entropy(relevant, models, axis=1)
    assert offsets == pytest.approx(offsets[0])

    wanted = passages.bag(QUESTION.references) + 0.001
    assert gold(QUESTION, passages) == pytest.approx(-entropy(counts, wanted, axis=1))


def test_passages_are_five_sentences_of_one_document():
    spans = passage_bags(pool_of(["ferry"] * 7, ["market"] * 5)).spans
    assert spans == [range(5), range(5, 7), range(7, 12)]


@pytest.mark.parametrize("words", [1, 60, 150])
def test_the_first_stage_keeps_the_best_passages_that_fit(pool, words):
    kept = set(cutoffs.TopPassages(tfidf_cosine, words).retrieve(QUESTION, pool))
    passages = passage_bags(pool)
    ranked = [passages.spans[i] for i in np.argsort(-tfidf_cosine(QUESTION, passages))]
    count = sum(span.start in kept for span in ranked)
    assert kept == {at for span in ranked[:count] for at in span}
    assert count == 1 or pool.lengths[sorted(kept)].sum() <= words
    assert pool.lengths[sorted(kept | set(ranked[count]))].sum() > words


def test_tfidf_klsum_keeps_five_documents(pool):
    best = np.argsort(-tfidf_cosine(QUESTION, document_bags(pool)))[:5]
    assert set(pool.owners[cutoffs.TopDocuments().retrieve(QUESTION, pool)]) == set(best)


def test_kl_threshold_ends_with_the_first_document_that_adds_little():
    best_first = ["w3 w3 w3 w1", "w3 w2", "w3 w1 w2", "w3 w4 w5 w6 w8", "w9"]
    pool = pool_of(*([text] for text in best_first))
    assert list(cutoffs.WhileDivergent(1).retrieve(QUESTION, pool)) == [0, 1, 2]
    assert list(cutoffs.WhileDivergent(0).retrieve(QUESTION, pool)) == [0, 1, 2, 3]


def test_relsum_weighs_whole_documents():
    scores = DocumentRelevance().score(QUESTION, pool_of(["w3 w7", "w1"], ["w3 w2 w4"], ["w5"]))
    assert scores[0] == scores[1] == 1 > scores[2] > scores[3] == 0


def test_a_heading_helps_to_find_its_document():
    texts = ["Opening Hours\n\nWe are here from nine to five.", "Prices\n\nA ticket costs a crown."]
    documents = [from_text(text, str(number)) for number, text in enumerate(texts)]
    answer = excerpta.ask("prices", documents, method="tfidf-klsum")
    assert [excerpt.text for excerpt in answer] == ["A ticket costs a crown."]


@pytest.mark.parametrize("method", [*BY_QUERY, "two-stage-lavrenko-croft"])
def test_a_question_with_no_term_in_the_documents_is_not_covered(method, pool):
    assert excerpta.ask("zebra", pool.documents, method=method).not_covered == ("zebra",)
    assert len(excerpta.ask("zebra", pool.documents, method=method, always_answer=True)) > 1


@pytest.mark.parametrize("method", BY_QUERY)
def test_topics_of_one_document_get_their_own_sentences(method):
    subjects = ("ferry", "library", "market")
    sentences = [f"The {s} {s}{n} is {s}{n + 1}." for s in subjects for n in range(5)]
    method += ":25" * method.startswith("two")
    summary = excerpta.summarize({"sentences": sentences}, subjects, method=method)
    found = Counter((topic, e.text.split()[1]) for e in summary for topic in e.topics)
    assert found == {(subject, subject): 2 for subject in subjects}


def test_gold_retrieval_without_a_reference_names_the_record():
    with pytest.raises(excerpta.ExcerptaError, match="memo-7: gold retrieval needs a reference"):
        excerpta.summarize({"id": "memo-7", "text": "It rained."}, method="two-stage-gold")
