import pickle
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

from textseam import CaseBase, InputError
from textseam.text.encoder import check_encoder, choose_encoder, load_encoder


def letters(texts):
    return [[text.count("a"), text.count("b")] for text in texts]


def langchain():
    class Letters(pytest.importorskip("langchain_core.embeddings").Embeddings):
        embed_documents, embed_query = staticmethod(letters), None

    return Letters()


def llamaindex():
    class Letters(pytest.importorskip("llama_index.core.embeddings").BaseEmbedding):
        def _get_text_embedding(self, text):
            return letters([text])[0]

        _get_query_embedding = _aget_query_embedding = _get_text_embedding

    return Letters()


@pytest.mark.parametrize(
    "make", [lambda: letters, lambda: SimpleNamespace(encode=letters), langchain, llamaindex]
)
def test_any_embedder_gives_unit_vectors(make):
    steps = []
    encoder = choose_encoder(make(), "de")
    vectors = encoder.encode(["aaabbbb", "b", "c", "b"], steps.append)
    assert vectors == pytest.approx(np.array([[0.6, 0.8], [0, 1], [0, 0], [0, 1]]))
    assert (vectors.dtype, sum(steps), encoder.encode([]).shape) == (np.float32, 4, (0, 2))


@pytest.mark.parametrize(
    ("result", "message"),
    [
        ([1, 2], r"shape \(2,\) for 2 texts"),
        ([[1, 2]], r"shape \(1, 2\) for 2 texts"),
        ([[], []], r"shape \(2, 0\)"),
        (None, r"shape \(\)"),
        ([[1, 2], [1]], "no table of numbers"),
        ({"dense": [[1], [2]]}, "no table of numbers"),
        ([[1, np.nan], [1, 2]], "NaN"),
    ],
)
def test_a_wrong_result_is_refused(result, message):
    with pytest.raises(InputError, match=f"the encoder <lambda> gave .*{message}"):
        choose_encoder(lambda texts: result, "en").encode(["a", "b"])


def test_vectors_must_keep_their_length():
    encoder = choose_encoder(lambda texts: np.eye(len(texts)), "en")
    encoder.encode(["a", "b"])
    with pytest.raises(InputError, match="vectors of 2 and of 1 numbers"):
        encoder.encode(["a"])


@pytest.mark.parametrize("choice", [3, True, b"auto", ["auto"], SimpleNamespace])
def test_a_wrong_type_is_refused(choice):
    with pytest.raises(InputError, match="encoder must be a name"):
        check_encoder(choice)


def test_none_is_no_encoder_and_a_path_is_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert choose_encoder(None, "en") is None
    with pytest.raises(InputError, match="none: no such folder"):
        choose_encoder(Path("none"), "en")
    Path("none").mkdir()
    with pytest.raises(InputError, match="the folder holds no"):
        choose_encoder(Path("none"), "en")


def test_it_can_be_pickled_but_is_neither_cached_nor_loaded_by_name(tmp_path, monkeypatch):
    monkeypatch.setenv("TEXTSEAM_CACHE", str(tmp_path))
    encoder = pickle.loads(pickle.dumps(choose_encoder(letters, "en")))
    assert encoder.encode(["a"]).tolist() == [[1, 0]]
    assert not encoder.is_loadable
    assert not list(tmp_path.iterdir())
    with pytest.raises(InputError, match="<letters> was a Python object"):
        load_encoder(encoder.name)


def storage(texts):
    return np.eye(2)[[int("disk" in text or "space" in text) for text in texts]]


def test_a_case_base_knows_its_object(tmp_path, caplog):
    path = tmp_path / "kb.db"
    CaseBase(path, encoder=storage).add({"problem": "The disk is full.", "solution": "Cleaned."})
    assert len(CaseBase(path, encoder=storage).search("no space")) == 1
    with pytest.raises(InputError, match="embeddings are from <storage>, and <letters> gives"):
        CaseBase(path, encoder=letters).search("no space")
    without = CaseBase(path)
    assert (len(without.search("no space")), len(without.search("disk"))) == (0, 1)
    assert caplog.text.count("<storage> was a Python object") == 1
