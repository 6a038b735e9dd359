"""The network of `segmenting/auto/network.py` in PyTorch, and how it is trained."""

from collections import Counter
from typing import NamedTuple

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from textseam.segmenting.auto.cues import CLASSES, cues_of, knows_words
from textseam.segmenting.auto.features import Features, Sections
from textseam.segmenting.auto.network import CUE_GROUPS, DILATIONS, OUTPUTS
from textseam.segmenting.method import Units

WORDS = 4000
CUE_SIZE, STATE_SIZE = 12, 64
EPOCHS, BATCH_SIZE = 3, 12
LEARNING_RATE, WEIGHT_DECAY = 3e-3, 0.3
DROPOUT = 0.15
PARAGRAPH_WEIGHT = 0.5  # of that output in the loss

# One network serves with and without an encoder, and in languages whose words it doesn't know.
NO_ENCODER = 0.4
NO_WORDS = {True: 0.1, False: 0.4}  # with an encoder, and without
WORD_DROPOUT = 0.3


class Tensors(NamedTuple):
    """Of one example, per unit."""

    features: np.ndarray
    meaning_columns: int  # the last so many features
    cues: np.ndarray
    wordless_cues: np.ndarray
    targets: np.ndarray
    target_weights: np.ndarray


class Network(nn.Module):
    def __init__(self, words, features):
        super().__init__()
        self.cues = nn.EmbeddingBag(words, CUE_SIZE)
        nn.init.normal_(self.cues.weight, std=0.2)
        self.input = nn.Linear(features + len(CUE_GROUPS) * CUE_SIZE, STATE_SIZE)
        self.layers = nn.ModuleList(nn.Linear(3 * STATE_SIZE, STATE_SIZE) for _ in DILATIONS)
        self.output = nn.Linear(STATE_SIZE, len(OUTPUTS))

    def forward(self, features, cues, is_unit):
        """The examples of a batch stand in a row, with blank units between them."""
        words = [self.cues(cues[:, group].contiguous()) for group in CUE_GROUPS]
        state = self.input(torch.cat([features, *words], dim=1)).relu() * is_unit
        for layer, reach in zip(self.layers, DILATIONS, strict=True):
            dropped = functional.dropout(state, DROPOUT, self.training)
            padded = functional.pad(dropped, (0, 0, reach, reach))
            around = torch.cat([padded[: len(state)], dropped, padded[2 * reach :]], dim=1)
            state = state + layer(around).relu() * is_unit
        return self.output(state)


def vocabulary_of(corpora):
    """The words that are common in many corpora."""
    commonness = Counter()
    for texts in corpora:
        units = (Units("en", text.sentences, text.opens_paragraph, text.levels) for text in texts)
        counts = Counter(word for own in units for word in own.tokens.vocabulary)
        commonness.update({word: (count / len(texts)) ** 0.5 for word, count in counts.items()})
    words = [word for word, _ in commonness.most_common() if not word[0].isdigit()]
    return {word: number for number, word in enumerate([*CLASSES, *words[:WORDS]])}


def tensors_of(example, vocabulary):
    units, levels, opens = example.units, example.source.levels, example.source.opens_paragraph
    sections = Sections.of(units)
    features = Features.of(units, sections, width=1)
    # An output has nothing to learn where the input tells it, or the text doesn't.
    hides_paragraphs = units.opens_paragraph.all() and not opens.all()
    has_paragraphs = (opens & (levels == 0))[1:].any()
    asked = [
        not units.heading_levels.any(),
        1,
        PARAGRAPH_WEIGHT * (hides_paragraphs and has_paragraphs),
    ]
    return Tensors(
        features.of_gaps().astype(np.float16),
        features.views["meanings"].gaps.shape[1],
        cues_of(units, vocabulary, knows_words(units.language)).astype(np.int16),
        cues_of(units, vocabulary, lexical=False).astype(np.int16),
        np.column_stack([levels == 1, levels > 0, opens]),
        np.outer(sections.before > 0, asked).astype(np.float16),
    )


def train(examples, words, seed):
    """The weights, by name."""
    torch.manual_seed(seed)
    rng = np.random.default_rng(seed)
    network = Network(words, examples[0].features.shape[1])
    optimizer = torch.optim.AdamW(network.parameters(), weight_decay=WEIGHT_DECAY, fused=True)
    order = np.concatenate([rng.permutation(len(examples)) for _ in range(EPOCHS)])
    batches = np.array_split(order, len(order) // BATCH_SIZE)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimizer, LEARNING_RATE, len(batches), pct_start=0.1
    )
    for batch in batches:
        *inputs, targets, weights = in_a_row([with_dropout(examples[at], rng) for at in batch])
        loss = functional.binary_cross_entropy_with_logits(
            network(inputs[0], inputs[1].long(), inputs[2]), targets, weights, reduction="sum"
        )
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        schedule.step()
    return {name: tensor.numpy() for name, tensor in network.state_dict().items()}


def with_dropout(example, rng):
    features, has_encoder = example.features.copy(), rng.random() >= NO_ENCODER
    features[:, -example.meaning_columns :] *= has_encoder
    dropout = 1 if rng.random() < NO_WORDS[has_encoder] else WORD_DROPOUT
    cues = np.where(rng.random(example.cues.shape) < dropout, example.wordless_cues, example.cues)
    return features, cues, np.ones((len(cues), 1)), example.targets, example.target_weights


def in_a_row(examples):
    for arrays in zip(*examples, strict=True):
        blank = np.zeros((max(DILATIONS), arrays[0].shape[1]))
        pieces = [piece for array in arrays for piece in (array, blank)]
        yield torch.from_numpy(np.concatenate(pieces, dtype=np.float32))
