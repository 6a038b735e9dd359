import gc
import zlib

import numpy as np
import pytest
from sklearn.base import clone

import textseam
from textseam import InputError, Linker, Segmenter, Splitter


class WordCounts:
    """An encoder of the caller's own."""

    def __init__(self):
        self.seen = []

    def encode(self, texts):
        self.seen += texts
        words = ([zlib.crc32(word.encode()) % 64 for word in text.split()] for text in texts)
        return np.array([np.bincount(own, minlength=64) + 0.01 for own in words])


@pytest.mark.parametrize(
    ("estimator", "shown"),
    [
        (
            Splitter("ccs", parts=["a", "b"], seed=3),
            "Splitter(method='ccs', parts=['a', 'b'], seed=3)",
        ),
        (Segmenter(max_chars=90), "Segmenter(max_chars=90)"),
        (Linker("window", top=1, encoder=None), "Linker(method='window', top=1, encoder=None)"),
    ],
)
def test_a_clone_has_the_same_settings(estimator, shown):
    assert repr(clone(estimator)) == repr(estimator) == shown
    assert clone(estimator).get_params() == estimator.get_params()


def test_a_clone_has_learnt_nothing_and_takes_new_settings(tickets):
    texts = [ticket["text"] for ticket in tickets[:20]]
    copy = clone(Splitter().fit(texts)).set_params(method="ccs", max_iterations=1)
    with pytest.raises(InputError, match="learnt nothing"):
        copy.predict(texts)
    assert len(copy.fit(texts).log_likelihoods_) == 1


def test_a_reading_option_goes_with_the_input():
    with pytest.raises(InputError, match="give it to fit or predict"):
        Splitter(text_column="body").fit([])


def test_a_linker_encodes_its_documents_once(examples):
    handbook, encoder = examples / "handbook.md", WordCounts()
    linker = Linker(encoder=encoder).fit(handbook)
    sentences = set(encoder.seen)
    for topic in "backups", "printer", "password":
        encoder.seen.clear()
        targets = linker.predict(topic)
        assert sentences.isdisjoint(encoder.seen)
        assert targets == textseam.link(handbook, topic, encoder=WordCounts())
    assert targets


def test_a_saved_model_asks_for_its_encoder_object(tickets, tmp_path):
    texts = [ticket["text"] for ticket in tickets[:30]]
    splitter = Splitter(encoder=WordCounts()).fit(texts)
    splitter.save(path := tmp_path / "model")
    with pytest.raises(InputError, match="give it again"):
        Splitter.load(path).predict(texts)
    assert Splitter.load(path, encoder=WordCounts()).predict(texts) == splitter.predict(texts)


def test_the_garbage_collector_is_left_alone():
    def reports():
        seen.append((gc.isenabled(), gc.get_threshold()))
        yield "It leaks. Replaced the seal."

    seen = []
    textseam.split(reports())
    assert seen == [(True, gc.get_threshold())]
