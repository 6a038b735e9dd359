"""Scores each reply as built-in weights + the corpus's wording + what the export says."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from functools import cache
from importlib import resources
from typing import Any, Self

import numpy as np

from textseam._core.arrays import Floats, Ints, offsets_of, ranges
from textseam.splitting.auto.evidence import KINDS
from textseam.splitting.auto.features import features_of
from textseam.splitting.auto.teachers import fingerprints_of
from textseam.splitting.log_linear import scores_of
from textseam.splitting.method import State
from textseam.splitting.threads.acts import lexicon_of
from textseam.splitting.threads.corpus import Threads
from textseam.splitting.threads.features import features_of_replies
from textseam.splitting.threads.labels import Verdict
from textseam.splitting.threads.learning import learn_by_em, wording_scores
from textseam.splitting.threads.marks import mark_scores
from textseam.splitting.threads.templates import find_templates

_STORED_AS = "thread_"  # before each field's name, among those of the other methods


@dataclass(frozen=True)
class FixModel:
    feature_names: list[str]
    feature_weights: Floats
    keys: Ints  # of the corpus's words and word pairs
    weights: Floats  # shape (keys, 1, 3); see `learning.contrasts`
    templates: Ints
    # The threads that taught the model keep the scores that they got with themselves held out.
    teachers: Ints
    teacher_lengths: Ints
    teacher_scores: Floats

    @classmethod
    def built_in(cls, language: str) -> Self:
        named, no_keys = built_in_weights(lexicon_of(language)), np.zeros(0, dtype=np.int64)
        no_weights = np.zeros((0, 1, len(KINDS)), dtype=np.float32)
        weights = np.array(list(named.values()))
        return cls(
            list(named), weights, no_keys, no_weights, no_keys, no_keys, no_keys, np.zeros(0)
        )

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
            fingerprints_of(threads.rows),
            threads.rows.lengths,
            fitted.held_out_scores,
        )

    def posterior(self, threads: Threads, verdicts: Sequence[Verdict | None]) -> Floats:
        """Per row: the chance that this message tells the fix, or that none does."""
        names, design = features_of_replies(threads)
        scores = scores_of(design, self._weights_of(names))
        return threads.rows.posterior(
            scores + self._wording(threads) + mark_scores(threads, verdicts)
        )

    def state(self) -> State:
        return {_STORED_AS + field.name: getattr(self, field.name) for field in fields(self)}

    @classmethod
    def restore(cls, state: Mapping[str, Any], language: str) -> Self:
        """Raises ValueError or KeyError where the arrays don't add up."""
        if state["version"] == 1:
            return cls.built_in(language)
        model = cls(**{field.name: state[_STORED_AS + field.name] for field in fields(cls)})
        expected = [
            (model.feature_weights, (len(model.feature_names),)),
            (model.weights, (*model.keys.shape, 1, len(KINDS))),
            (model.teacher_lengths, model.teachers.shape),
            (model.teacher_scores, (model.teacher_lengths.sum(),)),
        ]
        if not all(array.shape == shape and np.isfinite(array).all() for array, shape in expected):
            raise ValueError("the model's arrays don't fit each other")
        return model

    def _weights_of(self, names: Sequence[str]) -> Floats:
        """By name, so that a stored model outlasts new features."""
        known = dict(zip(self.feature_names, self.feature_weights, strict=True))
        return np.array([known.get(name, 0.0) for name in names])

    def _wording(self, threads: Threads) -> Floats:
        rows = threads.rows
        number = {key: index for index, key in enumerate(self.teachers.tolist())}
        teacher = np.array([number.get(key, -1) for key in fingerprints_of(rows).tolist()], int)
        has_taught = teacher >= 0
        scores: Floats = np.zeros(len(threads.messages))
        if not has_taught.all():
            scores = wording_scores(threads, features_of(rows.terms).weigh(self.keys, self.weights))
        starts = offsets_of(self.teacher_lengths)[teacher[has_taught]]
        held_out = self.teacher_scores[ranges(starts, rows.lengths[has_taught])]
        scores[has_taught[rows.report_of]] = held_out
        return scores


@cache
def built_in_weights(lexicon: str) -> dict[str, float]:
    """`training/train_fix.py` makes them."""
    source = resources.files(__package__).joinpath("weights.json").read_text(encoding="utf-8")
    return dict(json.loads(source)[lexicon])
