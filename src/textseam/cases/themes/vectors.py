"""The embeddings of all cases' problems."""

from collections.abc import Mapping, Sequence

import numpy as np

from textseam._core.arrays import Floats, unit_rows
from textseam._core.database import decoding
from textseam._core.observer import current_observer
from textseam.cases.result import Case
from textseam.text.encoder import Encoder


def problem_vectors(cases: Sequence[Case], stored: Mapping[str, bytes], encoder: Encoder) -> Floats:
    """`stored` has a byte a dimension, by id. It lacks the cases without a solution."""
    is_stored = np.array([case.id in stored for case in cases], dtype=bool)
    lacking = [case.problem for case in cases if case.id not in stored]
    with current_observer().task("Encoding", len(lacking)) as advance:
        encoded = encoder.encode(lacking, advance)
    vectors = np.empty((len(cases), encoded.shape[1]), np.float32)
    vectors[~is_stored] = encoded
    with decoding():
        packed = np.frombuffer(b"".join(stored.get(case.id, b"") for case in cases), np.int8)
        vectors[is_stored] = packed.reshape(is_stored.sum(), vectors.shape[1])
    return encoder.calibration.vectors(unit_rows(vectors))
