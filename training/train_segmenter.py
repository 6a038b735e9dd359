"""Train `auto` of `segment`: the boundary network, and then the weights of the named features.

    python training/train_segmenter.py DATA_FOLDER [--keep-network]

It needs PyTorch, and takes half an hour on two cores. The network learns from
DATA_FOLDER/train/sections alone. The weights are fitted to a part of that text which the network
has not seen, and to the corpora in DATA_FOLDER/topics*.
"""

import argparse
import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import span_weights
from sections import examples_from, holds_out, read_texts

from textseam.segmenting.auto import model, network
from textseam.segmenting.auto.evidence import Evidence
from textseam.segmenting.auto.features import Sections
from textseam.segmenting.method import Units
from textseam.text.encoder import choose_encoder
from textseam.text.languages import detect_language

FOLDER = Path(network.__file__).parent
NETWORKS = 3
EXAMPLES, HELD_OUT_EXAMPLES = 16_000, 150
# Each corpus weighs so many boundaries, however many it has.
SUITE_WEIGHTS = {"topics": 100, "topics-spoken": 100, "topics-world": 50}
HELD_OUT_WEIGHT = 150
PRECISION = 0.1  # of the prior, which only keeps the optimum unique


def read_sections(folder, encoder):
    """The corpora for the network, and the part of each that is held out."""
    parts = {False: [], True: []}
    for path in sorted(folder.glob("*.jsonl")):
        texts = list(read_texts(path, encoder))
        for is_held_out, corpora in parts.items():
            corpora.append([text for id_, text in texts if holds_out(id_) == is_held_out])
    return parts[False], list(filter(None, parts[True]))


def train_network(corpora):
    import boundary_network  # only this step needs PyTorch

    vocabulary = boundary_network.vocabulary_of(corpora)
    examples = examples_from(corpora, EXAMPLES, seed=0)
    tensors = [boundary_network.tensors_of(example, vocabulary) for example in examples]
    networks = [boundary_network.train(tensors, len(vocabulary), seed) for seed in range(NETWORKS)]
    stacks = {name: np.float16([weights[name] for weights in networks]) for name in networks[0]}
    np.savez_compressed(FOLDER / "network.npz", vocabulary=list(vocabulary), **stacks)


def read_corpus(path, encoder):
    """Each document's units, and those that open a segment."""
    for row in map(json.loads, path.read_bytes().splitlines()):
        texts = row["sentences"]
        language = detect_language([" ".join(texts)])
        vectors = encoder.encode(texts) if language == "en" else None
        plain = np.ones(len(texts), bool), np.zeros(len(texts), int)
        yield Units(language, texts, *plain, vectors), row["boundaries"]


def examples_of(documents, weight):
    """Each document in the ways that it may come: with a count or none, an encoder or none."""
    documents = list(documents)
    weight /= sum(len(cuts) for _, cuts in documents)
    for units, cuts in documents:
        offsets = np.array([0, *cuts, len(units)])
        width = model.width_for(Sections.of(units), None)
        if np.diff(offsets).max() > width:
            continue
        evidence = Evidence.of(units, width)
        forms = [evidence, replace(evidence, mean_length=np.diff(offsets).mean())]
        if units.vectors is not None:
            forms.append(Evidence.of(replace(units, vectors=None), width))
        yield from (span_weights.Example(form, offsets, weight) for form in forms)


def fit_weights(examples):
    names = {name for example in examples for name in example.evidence.names()}
    # The likelihood has one optimum, and the last weights are a short way from it.
    start = {name: model.shipped_weights().get(name, 0.0) for name in sorted(names)}
    weights = span_weights.fit(examples, start, dict.fromkeys(start, PRECISION))
    return {name: round(weight, 3) for name, weight in weights.items()}


def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--keep-network", action="store_true")
    arguments = parser.parse_args()
    encoder = choose_encoder("all-MiniLM-L6-v2", "en")
    corpora, held_out = read_sections(arguments.data / "train" / "sections", encoder)
    if not arguments.keep_network:
        train_network(corpora)
    unseen = examples_from(held_out, HELD_OUT_EXAMPLES, seed=1)
    documents = ((example.units, np.flatnonzero(example.cuts)[1:]) for example in unseen)
    examples = list(examples_of(documents, HELD_OUT_WEIGHT))
    for suite, weight in SUITE_WEIGHTS.items():
        for path in sorted((arguments.data / suite).glob("*.jsonl")):
            examples += examples_of(read_corpus(path, encoder), weight)
    text = json.dumps(fit_weights(examples), indent=2)
    (FOLDER / "weights.json").write_text(text + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
