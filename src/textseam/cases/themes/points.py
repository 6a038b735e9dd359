"""Texts as points, whose dot product is their similarity."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from textseam._core.arrays import Floats, Ints, owners_of


@dataclass(frozen=True)
class Points:
    """Each row has sparse coordinates for its words, and dense ones (or none) for its meaning."""

    words: sparse.csr_array
    meanings: Floats

    @classmethod
    def of_words(cls, words: sparse.csr_array) -> "Points":
        return cls(words, np.zeros((words.shape[0], 0), np.float32))

    def __len__(self) -> int:
        return len(self.meanings)

    def take(self, rows: Ints) -> "Points":
        """Only these rows, over only the words that they use."""
        return Points(used_columns(self.words[rows])[0], self.meanings[rows])

    def scaled(self, factors: Floats) -> "Points":
        words, factors = self.words.copy(), factors.astype(np.float32)
        words.data *= np.repeat(factors, np.diff(words.indptr))
        return Points(words, self.meanings * factors[:, None])

    def means(self, labels: Ints, weights: Floats) -> "Points":
        """A row for each label. The product of two means is the mean product of their points."""
        shares = weights / np.bincount(labels, weights)[labels]
        mixture = sparse.csr_array((shares.astype(np.float32), (labels, np.arange(len(self)))))
        return Points(mixture @ self.words, mixture @ self.meanings)

    def similarities(self, others: "Points") -> Floats:
        by_words = (self.words @ others.words.T).toarray()
        return np.asarray(by_words + self.meanings @ others.meanings.T)

    def normalized(self) -> "Points":
        squares = np.bincount(owners_of(self.words.indptr), self.words.data**2, len(self))
        return self.scaled((squares + (self.meanings**2).sum(axis=1)).clip(min=1e-12) ** -0.5)

    def similarity_to_mean(self, labels: Ints, weights: Floats) -> Floats:
        """Of each point with the mean of those that have its label."""
        means, owners = self.means(labels, weights), owners_of(self.words.indptr)
        by_meaning = np.einsum("ij,ij->i", self.meanings, means.meanings[labels])
        if not len(owners):
            return np.asarray(by_meaning)
        means.words.sort_indices()  # for a binary search
        products = self.words.data * means.words[labels[owners], self.words.indices]
        return np.asarray(by_meaning + np.bincount(owners, products, len(self)))


def used_columns(matrix: sparse.csr_array) -> tuple[sparse.csr_array, Ints]:
    """The matrix without its empty columns, and the numbers that the others had."""
    used, columns = np.unique(matrix.indices, return_inverse=True)
    shape = matrix.shape[0], len(used)
    return sparse.csr_array((matrix.data, columns.astype(np.int32), matrix.indptr), shape), used


def members_of(labels: Ints) -> list[Ints]:
    """The rows that have each label, in the order of the labels."""
    order = np.argsort(labels, kind="stable")
    return np.split(order, np.flatnonzero(np.diff(labels[order])) + 1)
