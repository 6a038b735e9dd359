"""One cut per report, from that report alone (Deepak et al. 2012, section 5.3)."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields, replace
from typing import Any, Self

import numpy as np
from scipy import sparse

from textseam._core.arrays import Bools, Floats, Ints
from textseam._core.checks import check_whole
from textseam.segmenting.texttiling import block_similarity, depth_scores
from textseam.splitting.corpus import Corpus
from textseam.splitting.method import State, UnsupervisedMethod
from textseam.text.terms import content_mask

_HEAD_START = 3  # more than any depth, so a candidate beats every other cut
_DECIMALS = 10  # rounding errors must not break ties


@dataclass(frozen=True, kw_only=True)
class TextTilingCut(UnsupervisedMethod):
    """Cuts in the deepest dip of similarity between blocks of sentences. It learns nothing."""

    block_sentences: int = 3

    def __post_init__(self) -> None:
        check_whole("block_sentences", self.block_sentences, 1, 100)

    def fit(self, corpus: Corpus) -> Self:
        return self

    def predict(self, corpus: Corpus) -> Floats:
        return self.choose(corpus, corpus.allowed)

    def choose(self, corpus: Corpus, is_candidate: Bools) -> Floats:
        """Weights that rank the cuts by depth, with the candidates before all others."""
        if not len(corpus):
            return np.zeros(0)
        return corpus.posterior(self._depths(corpus) + _HEAD_START * is_candidate)

    def state(self) -> State:
        return asdict(self)

    def restore(self, state: Mapping[str, Any]) -> Self:
        return replace(self, **{field.name: state[field.name] for field in fields(self)})

    def _depths(self, corpus: Corpus) -> Floats:
        """All reports as one text, with a block of empty sentences before each."""
        counts = content_counts(corpus).tocoo()
        rows = np.arange(len(corpus.allowed)) + self.block_sentences * (corpus.report_of + 1)
        entries = counts.data, (rows[counts.row], counts.col)
        spaced = sparse.csr_array(entries, shape=(rows[-1] + 1, counts.shape[1]))
        similarity = block_similarity(spaced, self.block_sentences)[rows - 1].round(_DECIMALS)
        # A trench before each report ends any climb towards its neighbours.
        depths = depth_scores(np.where(corpus.position > 0, similarity, -1))
        return depths.round(_DECIMALS)


def random_cuts(corpus: Corpus, seed: int) -> Ints:
    """Per report: one of its allowed cuts, each as likely as another."""
    return corpus.best(np.random.default_rng(seed).random(len(corpus.allowed)))


def content_counts(corpus: Corpus) -> sparse.csr_array:
    """Term counts without stop words and punctuation, shape (sentences, content terms)."""
    return corpus.terms.counts()[:, content_mask(corpus.terms.vocabulary, corpus.language)]
