"""Template text: sentences that recur word for word around messages that differ otherwise."""

import numpy as np

from textseam._core.arrays import Ints, offsets_of, owners_of
from textseam.splitting.auto.features import hash_names, pair
from textseam.splitting.threads.corpus import Threads

_FEWEST_THREADS = 3
_LARGEST_SHARE = 0.5  # of a message's words; if more of it recurs, it is a canned answer


def sentence_keys(threads: Threads) -> Ints:
    terms = threads.terms
    place = np.arange(len(terms.ids)) - terms.offsets[owners_of(terms.offsets)]
    hashed = pair(hash_names(terms.vocabulary)[terms.ids] + place, place)
    return np.diff(offsets_of(hashed)[terms.offsets])


def find_templates(threads: Threads) -> Ints:
    """Their `sentence_keys`, sorted."""
    keys, lengths = sentence_keys(threads), np.diff(threads.terms.offsets)
    thread = threads.rows.report_of[threads.row_of]
    is_reply = threads.is_reply[threads.row_of]
    recurs = np.isin(keys, _in_several(keys[is_reply], thread[is_reply]))
    is_frame = threads.sums(lengths * recurs) <= _LARGEST_SHARE * threads.sums(lengths)
    frames = is_reply & recurs & is_frame[threads.row_of]
    return _in_several(keys[frames], thread[frames])


def _in_several(keys: Ints, threads: Ints) -> Ints:
    distinct = np.unique(np.column_stack([keys, threads]), axis=0)[:, 0]
    found, counts = np.unique(distinct, return_counts=True)
    return np.asarray(found[counts >= _FEWEST_THREADS])
