import numpy as np

import excerpta
from excerpta.methods import Method
from excerpta.selection.cover import WeightedCover

ECHOED = "The wall fell after the winter storm {}."
SCORES = {
    "Nobody was hurt.": 0.9,
    "Dredging had deepened the channel by two metres.": 0.75,
    **{ECHOED.format(ending): 0.6 for ending in ("ended", "passed", "eased", "cleared")},
}


class Given:
    def score(self, focus, pool):
        return np.array([SCORES[text] for text in pool.texts])


def second_choice(documents):
    method = Method(scorer=Given(), selector=WeightedCover(), calibrated=True)
    answer = excerpta.Summarizer(method).ask("wall", documents, sentences=2, context=False)
    return answer.excerpts[1].text


def test_what_several_documents_say_goes_before_a_somewhat_better_sentence():
    assert second_choice(list(SCORES)).startswith("The wall fell")


def test_one_document_gains_less_by_repeating_itself():
    assert second_choice(" ".join(SCORES)).startswith("Dredging")
