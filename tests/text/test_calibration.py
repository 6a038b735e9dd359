import numpy as np
import pytest

from textseam import CaseBase, link
from textseam.text.encoder import choose_encoder

OFF_TOPIC = "recipe for lemon cake"


@pytest.fixture
def narrow(encoder):
    """The default model with all its cosines squeezed into 0.75 to 1, as some models' are."""
    return lambda texts: np.pad(encoder.encode(texts), [(0, 0), (0, 1)], constant_values=3**0.5)


def test_only_a_related_query_is_close(narrow, tmp_path):
    base = CaseBase(tmp_path / "kb.db", encoder=narrow)
    base.add({"problem": "The disk is full.", "solution": "Deleted old logs."})
    base.add({"problem": "VPN drops after sleeping.", "solution": "Updated the driver."})
    before = base.evaluate()
    assert base.search(OFF_TOPIC) == []
    (match,) = base.search("hard drive out of space")
    assert (match.problem, match.close) == ("The disk is full.", True)
    assert base.evaluate() == before


def test_only_a_real_topic_is_covered(narrow, examples):
    targets = link(examples / "handbook.md", [OFF_TOPIC, "disk space"], encoder=narrow)
    assert {target.topic for target in targets} == {"disk space"}


def test_the_default_model_is_the_scale_under_any_name(encoder):
    vectors, cosines = encoder.encode(["Cats purr."]), np.array([0.1, 0.7])
    for same in encoder, choose_encoder(encoder.encode, "en"):
        assert np.array_equal(same.calibration.vectors(vectors), vectors)
        assert np.array_equal(same.calibration.cosines(cosines), cosines)


def test_a_model_that_knows_none_of_the_texts_is_left_as_it_is():
    calibration = choose_encoder(lambda texts: np.zeros((len(texts), 64)), "en").calibration
    assert np.array_equal(calibration.vectors(np.eye(64)), np.eye(64))
    assert calibration.cosines(np.array([0.3])).tolist() == [0.3]
