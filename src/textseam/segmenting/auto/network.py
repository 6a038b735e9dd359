"""How much each gap looks like a boundary, by a small convolutional network over the units.

`training/train_segmenter.py` makes its weights.
"""

from collections.abc import Mapping
from functools import cache
from importlib import resources

import numpy as np

from textseam._core.arrays import Floats, Ints
from textseam.segmenting.auto.cues import OPENING_TOKENS, cues_of, knows_words
from textseam.segmenting.method import Units

OUTPUTS = "top heading", "any heading", "paragraph"  # what it has learnt to expect before a unit
DILATIONS = 1, 2, 4, 8, 1
# The cues that are averaged into each input: the first three and last two tokens, and either end.
CUE_GROUPS = (
    *(slice(place, place + 1) for place in (0, 1, 2, OPENING_TOKENS, OPENING_TOKENS + 1)),
    slice(OPENING_TOKENS),
    slice(OPENING_TOKENS, None),
)


def boundary_odds(units: Units, features: Floats) -> Floats:
    """Per unit: the log-odds of each of `OUTPUTS`."""
    vocabulary, networks = _load()
    cues = cues_of(units, vocabulary, knows_words(units.language))
    return np.asarray(np.mean([forward(weights, features, cues) for weights in networks], axis=0))


def forward(weights: Mapping[str, Floats], features: Floats, cues: Ints) -> Floats:
    def dense(name: str, inputs: Floats) -> Floats:
        return np.asarray(inputs @ weights[f"{name}.weight"].T + weights[f"{name}.bias"])

    words = [weights["cues.weight"][cues[:, group]].mean(axis=1) for group in CUE_GROUPS]
    state = dense("input", np.hstack([features, *words])).clip(min=0)
    for layer, reach in enumerate(DILATIONS):
        padded = np.pad(state, ((reach, reach), (0, 0)))
        around = np.hstack([padded[: len(state)], state, padded[2 * reach :]])
        state = state + dense(f"layers.{layer}", around).clip(min=0)
    return dense("output", state)


@cache
def _load() -> tuple[dict[str, int], list[dict[str, Floats]]]:
    """The cue words, and several networks that were trained alike: their mean errs less."""
    with resources.files(__package__).joinpath("network.npz").open("rb") as file:
        arrays = dict(np.load(file))
    vocabulary = {word: number for number, word in enumerate(arrays.pop("vocabulary").tolist())}
    stacks = (stack.astype(np.float32) for stack in arrays.values())
    return vocabulary, [dict(zip(arrays, own, strict=True)) for own in zip(*stacks, strict=True)]
