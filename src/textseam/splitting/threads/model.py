"""Scores each reply as built-in weights + the corpus's wording + what the export says."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib import resources
from typing import Any, Self

import numpy as np

from textseam._core.arrays import Floats, Ints
from textseam.splitting.auto.evidence import KINDS
from textseam.splitting.auto.features import features_of
from textseam.splitting.log_linear import scores_of
from textseam.splitting.method import State, check_shapes
from textseam.splitting.threads.acts import lexicon_of
from textseam.splitting.threads.corpus import Threads
from textseam.splitting.threads.em import learn_by_em, wording_scores
from textseam.splitting.threads.features import features_of_replies
from textseam.splitting.threads.labels import Verdict
from textseam.splitting.threads.marks import mark_scores
from textseam.splitting.threads.templates import find_templates
from textseam.splitting.training_set import HeldOut, fingerprints_of

_STORED_AS = "thread_"  # before each field's name, among those of the other methods
_FIELDS = "feature_names", "feature_weights", "keys", "weights", "templates"
_HELD_OUT_FIELDS = "teachers", "teacher_lengths", "teacher_scores"  # as the model file has them


@dataclass(frozen=True)
class FixModel:
    feature_names: list[str]
    feature_weights: Floats
    keys: Ints  # of the corpus's words and word pairs
    weights: Floats  # shape (keys, 1, 3); see `em.contrasts`
    templates: Ints
    held_out: HeldOut

    @classmethod
    def built_in(cls, language: str) -> Self:
        named, no_keys = built_in_weights(lexicon_of(language)), np.zeros(0, dtype=np.int64)
        no_weights = np.zeros((0, 1, len(KINDS)), dtype=np.float32)
        weights, held_out = np.array(list(named.values())), HeldOut(no_keys, no_keys, np.zeros(0))
        return cls(list(named), weights, no_keys, no_weights, no_keys, held_out)

    @classmethod
    def learn(cls, threads: Threads, verdicts: Sequence[Verdict | None]) -> Self:
        prior = cls.built_in(threads.rows.language)
        if not threads.outlines:
            return prior
        names, design = features_of_replies(threads)
        fitted = learn_by_em(threads, verdicts, design, prior._weights_of(names))
        return cls(
            names,
            fitted.feature_weights,
            fitted.keys,
            fitted.weights,
            find_templates(threads),
            HeldOut(fingerprints_of(threads.rows), threads.rows.lengths, fitted.held_out_scores),
        )

    def posterior(self, threads: Threads, verdicts: Sequence[Verdict | None]) -> Floats:
        """Per row: the chance that this message tells the fix, or that none does."""
        names, design = features_of_replies(threads)
        scores = scores_of(design, self._weights_of(names))
        return threads.rows.posterior(
            scores + self._wording(threads) + mark_scores(threads, verdicts)
        )

    def state(self) -> State:
        own = {name: getattr(self, name) for name in _FIELDS}
        own |= zip(_HELD_OUT_FIELDS, self.held_out, strict=True)
        return {_STORED_AS + name: value for name, value in own.items()}

    @classmethod
    def restore(cls, state: Mapping[str, Any], language: str) -> Self:
        """Raises ValueError or KeyError where the arrays don't add up."""
        if state["version"] == 1:
            return cls.built_in(language)
        held_out = HeldOut(*(state[_STORED_AS + name] for name in _HELD_OUT_FIELDS))
        model = cls(**{name: state[_STORED_AS + name] for name in _FIELDS}, held_out=held_out)
        check_shapes(
            [
                (model.feature_weights, (len(model.feature_names),)),
                (model.weights, (*model.keys.shape, 1, len(KINDS))),
                *held_out.expected_shapes(),
            ]
        )
        return model

    def _weights_of(self, names: Sequence[str]) -> Floats:
        """By name, so that a stored model outlasts new features."""
        known = dict(zip(self.feature_names, self.feature_weights, strict=True))
        return np.array([known.get(name, 0.0) for name in names])

    def _wording(self, threads: Threads) -> Floats:
        is_known, held_out = self.held_out.look_up(threads.rows)
        scores: Floats = np.zeros(len(threads.messages))
        if not is_known.all():
            evidence = features_of(threads.rows.terms).weigh(self.keys, self.weights)
            scores = wording_scores(threads, evidence)
        scores[is_known] = held_out
        return scores


@cache
def built_in_weights(lexicon: str) -> dict[str, float]:
    """`training/train_fix.py` makes them."""
    source = resources.files(__package__).joinpath("weights.json").read_text(encoding="utf-8")
    return dict(json.loads(source)[lexicon])
